package engine

import (
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
)

// A term is arithmetic as a person would write it: "14 piercing − 10 Toughness". Whatever made no difference is
// left out: the branch not taken, a limit not reached, adding a bonus of 0, multiplying by 1.
type term struct {
	text    string
	binding int  // how tightly it holds together
	worked  bool // whether there is any arithmetic in it
	named   bool
}

const (
	remark = iota
	sum
	product
	atom
)

var operators = map[formula.Op]struct {
	sign    string
	binding int
}{
	formula.OpAdd: {" + ", sum}, formula.OpSub: {" − ", sum}, formula.OpMul: {" × ", product},
	formula.OpDiv: {" ÷ ", product}, formula.OpMod: {" mod ", product}, formula.OpPow: {" ^ ", product},
}

var roundings = map[formula.Op]string{formula.OpFloor: "rounded down", formula.OpCeil: "rounded up", formula.OpRound: "rounded", formula.OpAbs: "without its sign"}

func (t term) within(binding int) string {
	if t.binding < binding {
		return "(" + t.text + ")"
	}
	return t.text
}

func (x *explainer) term(n *formula.Node) term {
	switch n.Op {
	case formula.OpIf:
		return x.term(x.branch(n))
	case formula.OpLet:
		return x.term(n.Args[1])
	case formula.OpAdd, formula.OpSub, formula.OpMul, formula.OpDiv, formula.OpMod, formula.OpPow:
		if !n.Args[0].Type.Is(formula.Duration) {
			return x.operation(n)
		}
	case formula.OpFloor, formula.OpCeil, formula.OpRound, formula.OpAbs:
		t := x.term(n.Args[0])
		if !x.value(n).Equal(x.value(n.Args[0])) {
			t = term{text: t.text + ", " + roundings[n.Op], binding: remark, worked: true}
		}
		return t
	case formula.OpMin, formula.OpMax:
		if len(n.Args) == 2 {
			return x.limited(n)
		}
	case formula.OpFormula:
		var t term
		if x.within(n, func(body *formula.Node) { t = x.term(body) }); t.worked || t.named {
			return t
		}
	default:
	}
	name := x.caption(n)
	return term{text: strings.TrimSpace(x.show(n) + " " + name), binding: atom, named: name != ""}
}

func (x *explainer) operation(n *formula.Node) term {
	left, right, op := n.Args[0], n.Args[1], operators[n.Op]
	// A stat of 0 is shown all the same: that it was counted is what the reader wants to know.
	idle := func(side *formula.Node) bool {
		neutral := formula.Bool(op.binding == product)
		return n.Op != formula.OpMod && x.value(side).Equal(neutral) && (op.binding == product || !readsStat(side))
	}
	switch {
	case idle(right):
		return x.term(left)
	case idle(left) && (n.Op == formula.OpAdd || n.Op == formula.OpMul):
		return x.term(right)
	}
	second, sign := x.term(right), op.sign
	if op.binding == sum && second.binding == atom && strings.HasPrefix(second.text, "-") {
		second.text, sign = second.text[1:], operators[formula.OpAdd+formula.OpSub-n.Op].sign
	}
	return term{text: x.term(left).within(op.binding) + sign + second.within(op.binding+1), binding: op.binding, worked: true}
}

func readsStat(n *formula.Node) bool {
	if _, rounds := roundings[n.Op]; rounds || n.Op == formula.OpMul {
		return readsStat(n.Args[0])
	}
	return n.Op == formula.OpStat || n.Op == formula.OpStatNamed
}

func (x *explainer) limited(n *formula.Node) term {
	main, limit, phrase := n.Args[0], n.Args[1], ", at least "
	if main.Op == formula.OpConst || main.Op == formula.OpOption {
		main, limit = limit, main
	}
	if n.Op == formula.OpMin {
		phrase = ", at most "
	}
	t := x.term(main)
	if x.value(n).Equal(x.value(main)) {
		return t
	}
	return term{text: t.text + phrase + x.term(limit).within(sum), binding: remark, worked: true}
}

// caption is the word that follows a number.
func (x *explainer) caption(n *formula.Node) string {
	switch n.Op {
	case formula.OpVar:
		if n.Caption != nil {
			return x.show(n.Caption)
		}
		if n.Name != "amount" {
			return words.Spaced(n.Name)
		}
	case formula.OpStat:
		return x.stats[n.Index].Label
	case formula.OpStatNamed:
		if stat := x.value(n.Args[1]).Index(); stat >= 0 {
			return x.stats[stat].Label
		}
	case formula.OpCell:
		if n.Args[0].Op == formula.OpLookup {
			return words.Spaced(n.Args[0].Type.Set.Name)
		}
		return x.show(n.Args[0])
	case formula.OpRoll:
		return "rolled"
	case formula.OpDetail, formula.OpFormula, formula.OpCall:
		return words.Spaced(n.Name)
	default:
	}
	return ""
}
