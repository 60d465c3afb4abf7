package formula

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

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

	problems []Problem
	inside   *Span // the string that the expression being checked is embedded in
	acted    map[ast.Node]bool
	depth    int
}

// Check parses and types text. The result is never nil; if there are problems it is Broken.
func (c *Checker) Check(text string, want Type) (*Node, []Problem) {
	c.problems = nil
	tree, problem := parse(text)
	if problem != nil {
		return &Node{}, []Problem{*problem}
	}
	return c.expect(tree, want), c.problems
}

// Literal types text as if it stood in quotes where want is expected.
func (c *Checker) Literal(text string, want Type) (*Node, []Problem) {
	c.problems = nil
	return c.fit(c.literal(text, want, Span{}), want), c.problems
}

func (c *Checker) fail(at Span, format string, args ...any) *Node {
	if c.inside != nil {
		at = *c.inside
	}
	if problem := (Problem{at, fmt.Sprintf(format, args...)}); len(c.problems) < 50 && !slices.Contains(c.problems, problem) {
		c.problems = append(c.problems, problem)
	}
	return &Node{At: at}
}

// embedded types an expression that stands between braces in a string.
func (c *Checker) embedded(text string, at Span, want Type) *Node {
	if c.inside == nil {
		c.inside = &at
		defer func() { c.inside = nil }()
	}
	tree, problem := parse(text)
	if problem != nil {
		return c.fail(at, "in {%s}: %s", words.Clip(text, 40), problem.Message)
	}
	return c.expect(tree, want)
}

func (c *Checker) expect(tree ast.Node, want Type) *Node { return c.fit(c.infer(tree, want), want) }

func fits(have, want Type) bool {
	switch {
	case have == want, have.Kind == Invalid, want.Kind == Invalid:
		return true
	case have.Kind == Nothing:
		return have.List && want.List || !have.List && want.optional()
	}
	return have.Kind == Number && want.Kind == Fraction && have.List == want.List
}

func (c *Checker) fit(n *Node, want Type) *Node {
	switch have := n.Type; {
	case n.Op == OpCall && want.Is(Effect):
		return n
	case have.Is(Effect) && !want.Is(Effect):
		return c.fail(n.At, "this is an effect and gives no value; it can only stand on its own in a do")
	case have.Kind == Nothing && n.Op == OpConst && fits(have, want) && want.Kind != Invalid:
		return constant(Nil(want), want, n.At)
	case fits(have, want):
		return n
	case want.List && fits(have, want.Elem()):
		return &Node{Op: OpList, Type: want, Args: []*Node{n}, At: n.At}
	case want.Is(Effect):
		return c.fail(n.At, "this works out %s but does nothing with it; write an effect such as set(…), add(…) or gain(…)", have)
	case have.Kind == Fraction && want.Kind == Number:
		return c.fail(n.At, "this can be a fraction, but a whole number is needed; wrap it in floor(…), ceil(…) or round(…)")
	case want.Is(Flag) && have.Numeric():
		return c.fail(n.At, "this is a number, but a test (true or false) is needed; compare it with something, as in … > 0")
	case want.Is(Flag) && have.optional():
		return c.fail(n.At, "this is %s, but a test (true or false) is needed; write … != nil", have)
	default:
		if want.Is(Fraction) {
			return c.fail(n.At, "this is %s, but a number is needed here", have)
		}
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
	at := span(tree)
	switch n := tree.(type) {
	case *ast.IntegerNode:
		return constant(Int(int64(n.Value)), Of(Number), at)
	case *ast.FloatNode:
		if v, ok := Decimal(strconv.FormatFloat(n.Value, 'f', -1, 64)); ok {
			return constant(v, Of(Fraction), at)
		}
		return c.fail(at, "this number has too many digits; use at most 18")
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
	case *ast.SequenceNode:
		if hint.Is(Effect) {
			return c.list(n.Nodes, hint, at)
		}
	case *ast.BuiltinNode:
		return c.call(call{n, n.Name, n.Arguments, at})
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

func (c *Checker) literal(text string, hint Type, at Span) *Node {
	switch hint.Kind {
	case Name:
		i, ok := hint.Set.Find(text)
		if !ok {
			return c.fail(at, "there is no %s called %s%s", words.Spaced(hint.Set.Name), words.Quote(text), words.Suggest(text, hint.Set.Names()))
		}
		if hint.Set == c.Schema.Stats && !c.Schema.StatSigns[i].unsettled() && !fits(c.Schema.StatSigns[i].Type(), Of(Number)) {
			return c.fail(at, "%s is not a number; only stats that are numbers can be chosen by name", text)
		}
		return constant(Nth(i), hint.Elem(), at)
	case Duration:
		return c.duration(text, at)
	}
	return c.template(text, at)
}

// template types a text in which {…} is filled in. A doubled brace stands for itself.
func (c *Checker) template(text string, at Span) *Node {
	fill := &Node{Op: OpFill, Type: Of(Text), At: at}
	var plain strings.Builder
	for {
		before, rest, found := strings.Cut(text, "{")
		plain.WriteString(strings.ReplaceAll(before, "}}", "}"))
		if !found {
			break
		}
		if strings.HasPrefix(rest, "{") {
			plain.WriteByte('{')
			text = rest[1:]
			continue
		}
		inner, after, closed := strings.Cut(rest, "}")
		if !closed {
			return c.fail(at, "a { in this text is never closed; write {name} to fill in a value, or {{ for a plain brace")
		}
		fill.Args = append(fill.Args, constant(String(plain.String()), Of(Text), at), c.embedded(inner, at, Type{}))
		plain.Reset()
		text = after
	}
	last := constant(String(plain.String()), Of(Text), at)
	if fill.Args == nil {
		return last
	}
	fill.Args = append(fill.Args, last)
	return fill
}

func (c *Checker) let(n *ast.VariableDeclaratorNode, hint Type) *Node {
	value := c.expect(n.Value, Type{})
	v := c.Scope.Declare(n.Name, value.Type, false)
	defer c.Scope.Forget()
	body := c.infer(n.Expr, hint)
	if hint.Is(Effect) {
		body = c.fit(body, hint)
		return &Node{Op: OpLet, Type: hint, Index: v.Slot, Name: v.Name, Args: []*Node{value, body}, At: body.At}
	}
	return &Node{Op: OpLet, Type: body.Type, Index: v.Slot, Name: v.Name, Args: []*Node{value, body}, At: body.At}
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
		if nodes[i] = c.fit(n, common); nodes[i].Type.Kind == Invalid {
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
