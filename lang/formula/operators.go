package formula

import "github.com/expr-lang/expr/ast"

var binaryOps = map[string]Op{
	"+": OpAdd, "-": OpSub, "*": OpMul, "/": OpDiv, "%": OpMod, "**": OpPow, "^": OpPow,
	"==": OpEq, "!=": OpNe, "<": OpLt, "<=": OpLe, ">": OpGt, ">=": OpGe,
	"&&": OpAnd, "and": OpAnd, "||": OpOr, "or": OpOr, "in": OpIn, "..": OpRange, "??": OpElse,
}

func (c *Checker) unary(n *ast.UnaryNode) *Node {
	switch n.Operator {
	case "+":
		return c.expect(n.Node, Of(Fraction))
	case "-":
		operand := c.expect(n.Node, Of(Fraction))
		if operand.Op == OpConst {
			return constant(negate(operand.Value), operand.Type, c.span(n))
		}
		return &Node{Op: OpNeg, Type: operand.Type, Args: []*Node{operand}, At: c.span(n)}
	}
	operand := c.infer(n.Node, Of(Flag))
	if operand.Type.Numeric() {
		return c.fail(c.span(n), "%s applies to the number right after it; put the whole test in brackets, as in !(a > b)", n.Operator)
	}
	return &Node{Op: OpNot, Type: Of(Flag), Args: []*Node{c.fit(operand, Of(Flag))}, At: c.span(n)}
}

func (c *Checker) binary(n *ast.BinaryNode, hint Type) *Node {
	op, known := binaryOps[n.Operator]
	if !known {
		return c.fail(c.span(n), "%s is not part of the rules language; compare with == or in", n.Operator)
	}
	both := func(t Type) []*Node { return []*Node{c.expect(n.Left, t), c.expect(n.Right, t)} }
	node := &Node{Op: op, Type: Of(Flag), At: c.span(n)}
	switch op {
	case OpAnd, OpOr:
		node.Args = both(Of(Flag))
	case OpEq, OpNe:
		node.Args, _ = c.alike(Type{}, n.Left, n.Right)
	case OpLt, OpLe, OpGt, OpGe:
		var t Type
		node.Args, t = c.alike(Type{}, n.Left, n.Right)
		if !t.Is(Duration) && !fits(t, Of(Fraction)) {
			return c.fail(node.At, "%s compares numbers or durations, not %s", n.Operator, t)
		}
	case OpMod:
		node.Args, node.Type = both(Of(Number)), Of(Number)
	case OpRange:
		node.Args, node.Type = both(Of(Number)), Of(Number).ListOf()
	case OpPow:
		node.Args, node.Type = []*Node{c.expect(n.Left, Of(Fraction)), c.expect(n.Right, Of(Number))}, Of(Fraction)
		if exponent := node.Args[1]; exponent.Op == OpConst && exponent.Value.N >= 0 {
			node.Type = node.Args[0].Type
		}
	case OpIn:
		node.Args = c.membership(n)
	case OpElse:
		return c.fallback(n, hint)
	default:
		return c.arithmetic(node, n, hint)
	}
	return node
}

func (c *Checker) arithmetic(node *Node, n *ast.BinaryNode, hint Type) *Node {
	if !hint.Is(Duration) {
		hint = Type{}
	}
	left := c.infer(n.Left, hint)
	if left.Type.Is(Duration) {
		hint = left.Type
	}
	right := c.infer(n.Right, hint)
	node.Args = []*Node{left, right}
	switch l, r := left.Type, right.Type; {
	case l.Is(Duration) && r.Is(Duration) && node.Op == OpDiv:
		node.Type = Of(Fraction)
	case l.Is(Duration) && r.Is(Duration) && node.Op != OpMul,
		node.Op == OpMul && (l.Is(Duration) && r.Is(Number) || l.Is(Number) && r.Is(Duration)):
		node.Type = Of(Duration)
	case l.Is(Text) && r.Is(Text) && node.Op == OpAdd:
		node.Op, node.Type = OpFill, l
	default:
		node.Type = c.numericResult(node)
	}
	return node
}

// numericResult requires numbers on both sides, and gives the type of the result.
func (c *Checker) numericResult(node *Node) Type {
	for _, side := range node.Args {
		fitted := c.fit(side, Of(Fraction))
		if fitted.Type.Kind == Invalid {
			return Type{}
		}
	}
	if node.Op == OpDiv || node.Args[0].Type.Is(Fraction) || node.Args[1].Type.Is(Fraction) {
		return Of(Fraction)
	}
	return Of(Number)
}

func (c *Checker) membership(n *ast.BinaryNode) []*Node {
	if isLiteral(n.Right) {
		entry := c.expect(n.Left, Type{})
		return []*Node{entry, c.expect(n.Right, entry.Type.ListOf())}
	}
	list := c.anyList(n.Right)
	return []*Node{c.expect(n.Left, list.Type.Elem()), list}
}

func (c *Checker) anyList(tree ast.Node) *Node {
	list := c.expect(tree, Type{})
	if !list.Type.List && list.Type.Kind != Invalid {
		return c.fail(list.At, "this is %s, but a list is needed here", list.Type)
	}
	return list
}

// fallback types a ?? b. Numbers and flags have no nil, so who?.x ?? b tests who instead.
func (c *Checker) fallback(n *ast.BinaryNode, hint Type) *Node {
	if chain, ok := n.Left.(*ast.ChainNode); ok {
		if member, ok := chain.Node.(*ast.MemberNode); ok && member.Optional {
			owner := c.expect(member.Node, Type{})
			test := &Node{Op: OpNe, Type: Of(Flag), Args: []*Node{owner, constant(Value{}, owner.Type, owner.At)}, At: owner.At}
			branches, t := c.alike(hint, member, n.Right)
			return &Node{Op: OpIf, Type: t, Args: append([]*Node{test}, branches...), At: c.span(n)}
		}
	}
	args, t := c.alike(hint, n.Left, n.Right)
	if t.Kind != Invalid && !t.Optional() {
		return c.fail(c.span(n), "?? is for what can be nil, such as a character; %s never is", t)
	}
	return &Node{Op: OpElse, Type: t, Args: args, At: c.span(n)}
}
