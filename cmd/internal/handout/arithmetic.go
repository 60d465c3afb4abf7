package handout

import (
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
)

// How tightly a worded value holds together. One that is looser than its place needs is put in brackets.
const (
	loose = iota // a phrase whose end a reader could not tell
	additive
	multiplicative
	single
)

func tightness(n *formula.Node) int {
	switch n.Op {
	case formula.OpAdd, formula.OpSub:
		return additive
	case formula.OpMul, formula.OpDiv:
		return multiplicative
	case formula.OpRound:
		if n.Type.Is(formula.Duration) {
			return single
		}
		return loose
	case formula.OpRoll: // the notation may hold a sum
		return additive
	case formula.OpConst, formula.OpOption, formula.OpVar, formula.OpNeg, formula.OpCell, formula.OpLookup, formula.OpList,
		formula.OpLen, formula.OpStat, formula.OpStatNamed, formula.OpDetail, formula.OpCarried, formula.OpEveryone,
		formula.OpFormula, formula.OpFill, formula.OpUntil, formula.OpMaxRoll, formula.OpRolls, formula.OpCall:
		return single
	}
	return loose
}

func (s *speaker) operand(n *formula.Node, need int) string {
	if tightness(n) < need {
		return "(" + s.value(n) + ")"
	}
	return s.value(n)
}

// arithmetic keeps the signs that everyone learnt at school, and words the rest.
func (s *speaker) arithmetic(n *formula.Node) string {
	between := func(left int, sign string, right int) string {
		return s.operand(n.Args[0], left) + sign + s.operand(n.Args[1], right)
	}
	switch n.Op {
	case formula.OpNeg:
		return "−" + s.operand(n.Args[0], single)
	case formula.OpAdd:
		return between(additive, " + ", additive)
	case formula.OpSub:
		return between(additive, " − ", multiplicative)
	case formula.OpMul:
		return between(multiplicative, " × ", multiplicative)
	case formula.OpDiv:
		return between(multiplicative, " ÷ ", single)
	case formula.OpMod:
		return "the remainder of " + between(single, " ÷ ", single)
	case formula.OpPow:
		return between(single, " to the power of ", single)
	case formula.OpFloor:
		return s.operand(n.Args[0], additive) + ", rounded down"
	case formula.OpCeil:
		return s.operand(n.Args[0], additive) + ", rounded up"
	case formula.OpRound:
		if n.Type.Is(formula.Duration) {
			return s.time(n.Args[0].Args[0], n.Args[0].Args[1].Value.N)
		}
		return s.operand(n.Args[0], additive) + ", rounded to the nearest"
	case formula.OpAbs:
		return s.operand(n.Args[0], additive) + ", ignoring its sign"
	case formula.OpMin:
		return s.extreme(n.Args, "the lowest of ", ", but at most ")
	case formula.OpMax:
		return s.extreme(n.Args, "the highest of ", ", but at least ")
	}
	return ""
}

func (s *speaker) extreme(args []*formula.Node, of, bound string) string {
	switch {
	case len(args) == 1:
		return of + s.operand(args[0], single)
	case args[0].Op == formula.OpConst:
		return s.operand(args[1], additive) + bound + s.value(args[0])
	}
	return s.operand(args[0], additive) + bound + s.operand(args[1], additive)
}

// time words a count of the unit that is millis long, which is how a written duration is typed.
func (s *speaker) time(count *formula.Node, millis int64) string {
	amount := s.operand(count, single)
	i := slices.IndexFunc(s.Schema.Units, func(u formula.Unit) bool { return u.Millis == millis })
	switch {
	case i < 0:
		return amount + " × " + s.Schema.ShowClock(millis)
	case amount == "1":
		return "1 " + words.Spaced(s.Schema.Units[i].Name)
	}
	return amount + " " + s.Schema.UnitNames()[i]
}
