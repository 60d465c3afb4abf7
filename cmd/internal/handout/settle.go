package handout

import (
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
)

// settle gives an expression with whatever the options have already decided taken out: a player wants the rule
// in force, and the number rather than where it is kept. It notes the options that it reads. n may be nil.
func (s *speaker) settle(n *formula.Node) *formula.Node {
	switch {
	case n == nil || n.Op == formula.OpConst:
		return n
	case n.Op == formula.OpOption:
		s.options = append(s.options, n.Name)
		value := fixed(n.Value, n.Type)
		if i, ok := s.optionAt[n.Name]; ok {
			s.figureAt[value] = i
		}
		return value
	case n.Op == formula.OpIf:
		return s.settleBranches(n)
	}
	settled := *n
	settled.Args = make([]*formula.Node, len(n.Args))
	for i, arg := range n.Args {
		settled.Args[i] = s.settle(arg)
	}
	return shortened(&settled)
}

func (s *speaker) settleBranches(n *formula.Node) *formula.Node {
	test := s.settle(n.Args[0])
	switch {
	case isAlways(test, true):
		return s.settle(n.Args[1])
	case isAlways(test, false):
		return s.settle(n.Args[2])
	}
	yes, no := s.settle(n.Args[1]), s.settle(n.Args[2])
	if same(yes, no) {
		return yes
	}
	return &formula.Node{Op: formula.OpIf, Type: n.Type, Args: []*formula.Node{test, yes, no}}
}

// shortened takes one operation out, if its arguments decide it.
func shortened(n *formula.Node) *formula.Node {
	args := n.Args
	switch op := n.Op; {
	case op == formula.OpAnd, op == formula.OpOr:
		decisive := op == formula.OpOr
		if isAlways(args[0], decisive) || isAlways(args[1], !decisive) {
			return args[0]
		}
		if isAlways(args[1], decisive) || isAlways(args[0], !decisive) {
			return args[1]
		}
	case op == formula.OpMul && isNumber(args[1], 1) && args[0].Type.Numeric():
		return args[0]
	case op == formula.OpMul && args[0].Type.Is(formula.Number) && args[1].Op.Fixed() && args[1].Type.Numeric() && args[1].Value.Denominator() == 1:
		n.Type = args[0].Type // an option that could have been a fraction is whole, so there is nothing to round
	case (op == formula.OpFloor || op == formula.OpCeil) && args[0].Type.Is(formula.Number):
		return args[0]
	case op == formula.OpAddTo && isNumber(args[1], 0):
		return &formula.Node{Op: formula.OpDo, Type: n.Type}
	case (op == formula.OpStop || op == formula.OpRefuse) && onlyNames(args[0]):
		args[0] = fixed(formula.String(""), args[0].Type)
	case !slices.ContainsFunc(args, func(arg *formula.Node) bool { return arg == nil || !arg.Op.Fixed() }):
		return lookedUp(n)
	}
	return n
}

// lookedUp works out a test or a table's entry whose arguments are all fixed. Arithmetic is left to be read.
func lookedUp(n *formula.Node) *formula.Node {
	args := n.Args
	switch op := n.Op; {
	case op == formula.OpNot:
		return fixed(formula.Bool(!args[0].Value.True()), n.Type)
	case (op == formula.OpEq || op == formula.OpNe) && !args[0].Type.Numeric():
		return fixed(formula.Bool(args[0].Value.Equal(args[1].Value) == (op == formula.OpEq)), n.Type)
	case op == formula.OpCell && args[0].Value.Index() >= 0:
		return fixed(args[0].Type.Set.Members[args[0].Value.Index()].Cells[n.Index], n.Type)
	case op == formula.OpLookup && args[0].Type.Is(formula.Number):
		key := args[0].Value.N
		if i := slices.IndexFunc(n.Type.Set.Members, func(m formula.Member) bool { return m.From <= key && key <= m.To }); i >= 0 {
			return fixed(formula.Nth(i), n.Type)
		}
	}
	return n
}

// onlyNames reports whether a message is one like "{target} is dead", which repeats the test that led to it.
func onlyNames(message *formula.Node) bool {
	return message.Op == formula.OpFill && !slices.ContainsFunc(message.Args, func(part *formula.Node) bool {
		return !part.Op.Fixed() && !part.Type.Is(formula.Character)
	})
}

func fixed(v formula.Value, t formula.Type) *formula.Node {
	return &formula.Node{Op: formula.OpConst, Value: v, Type: t}
}

func isAlways(n *formula.Node, value bool) bool {
	return n != nil && n.Op.Fixed() && n.Value.True() == value
}

func isNumber(n *formula.Node, number int64) bool {
	return n.Op.Fixed() && n.Type.Numeric() && n.Value.Equal(formula.Int(number))
}

// isNothing reports whether n is nobody, nil or an empty list.
func isNothing(n *formula.Node) bool {
	if n.Type.List {
		return n.Op == formula.OpList && len(n.Args) == 0 || n.Op.Fixed() && len(n.Value.List()) == 0
	}
	optional := n.Type.Is(formula.Character) || n.Type.Is(formula.Name) || n.Type.Is(formula.Dice) || n.Type.Is(formula.Nothing)
	return n.Op.Fixed() && optional && n.Value.Equal(formula.Value{})
}

// same reports whether two expressions are written alike.
func same(a, b *formula.Node) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Op == b.Op && a.Index == b.Index && a.Name == b.Name && a.Value.Equal(b.Value) && slices.EqualFunc(a.Args, b.Args, same)
}

func isIdle(n *formula.Node) bool {
	for part := range n.All() {
		if part.Op.Acts() && part.Op != formula.OpDo && part.Op != formula.OpTell {
			return false
		}
	}
	return true
}
