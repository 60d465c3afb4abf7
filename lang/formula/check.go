package formula

import (
	"fmt"
	"slices"

	"github.com/expr-lang/expr/ast"

	"github.com/houserule-dev/houserule/lang/words"
)

// A Checker types expressions, and collects every problem instead of stopping at the first.
type Checker struct {
	Schema *Schema
	Scope  *Scope
	// Acting allows dice and effects.
	Acting bool
	// Character, if set, resolves names of characters, which only the prompt has.
	Character func(name string) (int64, error)
	// Modifying, inside a modify block, is the stat whose name means the variable of that name.
	Modifying string
	// Info, if set, is filled in with what each name and part means, whether or not there are problems.
	Info *Info

	problems []Problem
	source   *source
	extent   Span // of the part being typed, so far
	visits   int
	acted    map[ast.Node]bool
	depth    int
}

// Check parses and types text. The result is never nil; if there are problems it is Broken.
func (c *Checker) Check(text string, want Type) (*Node, []Problem) {
	c.begin(text)
	tree, problem := c.parse(text)
	if problem != nil {
		c.checkUnfinished(text, want)
		return &Node{}, []Problem{*problem}
	}
	node := c.expect(tree, want)
	return node, c.problems
}

// Literal types text as if it stood in quotes where want is expected.
func (c *Checker) Literal(text string, want Type) (*Node, []Problem) {
	c.begin(text)
	if c.Info != nil {
		c.Info.Literal = true
	}
	node := c.literal(text, want, Span{})
	c.recordPart(Span{}, node.Type, want)
	node = c.fit(node, want)
	return node, c.problems
}

func (c *Checker) begin(text string) {
	c.problems, c.visits, c.acted, c.source = nil, 0, nil, &source{text: text}
	if c.Info != nil {
		c.Info.Scope, c.Info.Acting = c.Scope.Variables(), c.Acting
	}
}

func (c *Checker) fail(at Span, format string, args ...any) *Node {
	const mostProblems = 50
	problem := Problem{at, fmt.Sprintf(format, args...), words.HintIn(args)}
	same := func(p Problem) bool { return p.At == at && p.Message == problem.Message }
	if len(c.problems) < mostProblems && !slices.ContainsFunc(c.problems, same) {
		c.problems = append(c.problems, problem)
	}
	if c.Info != nil && problem.hint != nil {
		c.Info.Hints = append(c.Info.Hints, problem.hint)
	}
	return &Node{At: at}
}

func (c *Checker) expect(tree ast.Node, want Type) *Node { return c.fit(c.infer(tree, want), want) }

func fits(have, want Type) bool {
	switch {
	case have == want, have.Kind == Invalid, want.Kind == Invalid:
		return true
	case have.Kind == Nothing:
		return have.List && want.List || !have.List && want.Optional()
	}
	return have.Kind == Number && want.Kind == Fraction && have.List == want.List
}

func (c *Checker) fit(n *Node, want Type) *Node {
	switch have := n.Type; {
	case (n.Op == OpCall || n.Op == OpAsk) && want.Is(Effect):
		return n
	case have.Is(Effect) && !want.Is(Effect):
		return c.fail(n.At, "this is an effect and gives no value; it can only stand on its own in a do")
	case have.Kind == Nothing && n.Op == OpConst && fits(have, want) && want.Kind != Invalid:
		return constant(Nil(want), want, n.At)
	case fits(have, want):
		return n
	case want.Is(Dice) && have.Is(Number):
		return diceOf(n)
	case want.List && fits(have, want.Elem()):
		return &Node{Op: OpList, Type: want, Args: []*Node{n}, At: n.At}
	case want.Is(Effect):
		return c.fail(n.At, "this works out %s but does nothing with it; write an effect such as set(…), add(…) or gain(…)", have)
	case have.Kind == Fraction && want.Kind == Number:
		return c.fail(n.At, "this can be a fraction, but a whole number is needed; wrap it in floor(…), ceil(…) or round(…)")
	case want.Is(Flag) && have.Numeric():
		return c.fail(n.At, "this is a number, but a test (true or false) is needed; compare it with something, as in … > 0")
	case want.Is(Flag) && have.Optional():
		return c.fail(n.At, "this is %s, but a test (true or false) is needed; write … != nil", have)
	case want.Is(Fraction):
		return c.fail(n.At, "this is %s, but a number is needed here", have)
	default:
		return c.fail(n.At, "this is %s, but %s is needed here", have, want)
	}
}

// Nil is the value of type t that stands for nothing.
func Nil(t Type) Value {
	if t.Is(Duration) {
		return Lasting(Never, 0)
	}
	return Value{}
}

// infer types a tree. hint is the wanted type, which decides what a quoted word or a list means.
func (c *Checker) infer(tree ast.Node, hint Type) *Node {
	const mostVisits = 1_000_000 // expr puts the a of a ?: b in its tree twice, so nesting them doubles the work each time
	c.visits++
	if c.visits > mostVisits {
		return c.fail(Span{}, "%s", tooManyParts)
	}
	outer := c.extent
	c.extent, c.source.searched = c.span(tree), 0
	node := c.inferByForm(tree, hint)
	c.recordPart(c.extent, node.Type, hint)
	c.extent = outer.join(c.extent)
	return node
}

func (c *Checker) inferByForm(tree ast.Node, hint Type) *Node {
	at := c.span(tree)
	switch n := tree.(type) {
	case *ast.IntegerNode:
		return constant(Int(int64(n.Value)), Of(Number), at)
	case *ast.FloatNode:
		return c.decimal(n)
	case *ast.BoolNode:
		return constant(Bool(n.Value), Of(Flag), at)
	case *ast.NilNode:
		return constant(Value{}, Of(Nothing), at)
	case *ast.StringNode:
		return c.literal(n.Value, hint, at)
	case *ast.IdentifierNode:
		return c.identifier(n.Value, hint, at)
	case *ast.PointerNode:
		return c.identifier("#"+n.Name, hint, at)
	case *ast.MemberNode:
		return c.member(n)
	case *ast.ChainNode:
		return c.fail(at, "?. needs a value to fall back on; write it as (who?.name ?? 0)")
	case *ast.PredicateNode:
		return c.infer(n.Node, hint)
	case *ast.UnaryNode:
		return c.nested(at, func() *Node { return c.unary(n) })
	case *ast.BinaryNode:
		return c.binary(n, hint)
	case *ast.ConditionalNode:
		return c.nested(at, func() *Node { return c.conditional(n, hint) })
	case *ast.VariableDeclaratorNode:
		return c.let(n, hint)
	case *ast.ArrayNode:
		return c.list(n.Nodes, hint, at)
	case *ast.MapNode:
		if hint.Kind == Name {
			return c.row(n, hint.Set, at)
		}
	case *ast.SequenceNode:
		if hint.Is(Effect) {
			return c.list(n.Nodes, hint, at)
		}
	case *ast.BuiltinNode:
		c.source.restoreName(n)
		return c.call(call{n, n.Name, n.Arguments, c.span(n)})
	case *ast.CallNode:
		if name, ok := n.Callee.(*ast.IdentifierNode); ok {
			return c.call(call{n, name.Value, n.Arguments, at})
		}
		return c.fail(at, "a call cannot follow a dot; write name(who, …) instead of who.name(…)")
	}
	return c.fail(at, "this form of expression is not part of the rules language; see the list of operators and functions")
}

// nested bounds the chains that deepen a tree without any bracket.
func (c *Checker) nested(at Span, check func() *Node) *Node {
	c.depth++
	defer func() { c.depth-- }()
	if c.depth > words.MaxNesting {
		return c.fail(at, "%v", words.ErrDeep)
	}
	return check()
}

func (c *Checker) let(n *ast.VariableDeclaratorNode, hint Type) *Node {
	value := c.expect(n.Value, Type{})
	v := c.Scope.declare(Variable{Name: n.Name, Type: value.Type, Declared: c.span(n)})
	c.record(Use{At: v.Declared, Kind: "variable", Name: v.Name, Type: v.Type, Declared: v.Declared})
	defer c.Scope.Forget()
	body := c.infer(n.Expr, hint)
	t := body.Type
	if hint.Is(Effect) {
		body, t = c.fit(body, hint), hint
	}
	return &Node{Op: OpLet, Type: t, Index: v.Slot, Name: v.Name, Args: []*Node{value, body}, At: body.At}
}

func (c *Checker) list(entries []ast.Node, hint Type, at Span) *Node {
	if hint.Is(Effect) {
		do := &Node{Op: OpDo, Type: hint, At: at}
		for _, entry := range entries {
			do.Args = append(do.Args, c.expect(entry, hint))
		}
		return do
	}
	if len(entries) == 0 {
		return constant(Value{}, Of(Nothing).ListOf(), at)
	}
	args, t := c.alike(hint.Elem(), entries...)
	if t.List {
		return c.fail(at, "a list cannot hold other lists")
	}
	return &Node{Op: OpList, Type: t.ListOf(), Args: args, At: at}
}

func (c *Checker) conditional(n *ast.ConditionalNode, hint Type) *Node {
	test := c.expect(n.Cond, Of(Flag))
	if hint.Is(Effect) {
		return &Node{Op: OpIf, Type: hint, Args: []*Node{test, c.expect(n.Exp1, hint), c.expect(n.Exp2, hint)}, At: test.At}
	}
	branches, t := c.alike(hint, n.Exp1, n.Exp2)
	return &Node{Op: OpIf, Type: t, Args: append([]*Node{test}, branches...), At: test.At}
}

// alike types trees that must agree. Those that can speak for themselves go first, so that in kind == "fire"
// and "fire" == kind alike the word is read as a kind.
func (c *Checker) alike(hint Type, trees ...ast.Node) ([]*Node, Type) {
	nodes, common := make([]*Node, len(trees)), Of(Nothing)
	for _, literals := range []bool{false, true} {
		for i, tree := range trees {
			if isLiteral(tree) != literals {
				continue
			}
			nodes[i] = c.infer(tree, hint)
			if t := nodes[i].Type; common.Is(Nothing) || common.Kind != Invalid && fits(common, t) {
				common = t
			}
			if common.Kind != Nothing {
				hint = common
			}
		}
	}
	for i, n := range nodes {
		nodes[i] = c.fit(n, common)
		if nodes[i].Type.Kind == Invalid {
			common = Type{}
		}
	}
	return nodes, common
}

func isLiteral(tree ast.Node) bool {
	switch n := tree.(type) {
	case *ast.StringNode, *ast.NilNode:
		return true
	case *ast.ArrayNode:
		return len(n.Nodes) == 0 || isLiteral(n.Nodes[0])
	}
	return false
}
