package formula

import (
	"errors"
	"strconv"
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/houserule-dev/houserule/lang/dice"
)

func (c *Checker) roll(n *Node, args []ast.Node) *Node {
	if text, ok := args[0].(*ast.StringNode); ok {
		return c.dice(n.Op, text.Value, c.span(text))
	}
	notation := c.infer(args[0], Of(Text))
	if notation.Type.Is(Dice) {
		return rolled(n.Op, notation)
	}
	return rolled(n.Op, c.fit(notation, Of(Text)))
}

func (c *Checker) doubleDice(n *Node, args []ast.Node) *Node {
	n.Args, n.Type = []*Node{c.expect(args[0], Of(Dice))}, Of(Dice)
	return n
}

// notation types quoted text where dice are wanted as a value.
func (c *Checker) notation(text string, at Span) *Node {
	if plainDice().MatchString(text) {
		return constant(String(text), Of(Dice), at)
	}
	checked := c.dice(OpMaxRoll, text, at)
	if checked.Type.Kind == Invalid {
		return checked
	}
	return diceOf(checked.Args[0])
}

// diceOf makes dice of a text or a whole number. They are kept as dice spell themselves, so that equal dice are equal.
func diceOf(n *Node) *Node {
	if n.Op == OpConst {
		text := n.Value.Text()
		if n.Type.Is(Number) {
			text = strconv.FormatInt(n.Value.N, 10)
		}
		parsed, err := dice.Parse(text)
		if err == nil {
			return constant(String(parsed.String()), Of(Dice), n.At)
		}
	}
	text := &Node{Op: OpFill, Type: Of(Text), Args: []*Node{n}, At: n.At}
	return &Node{Op: OpDice, Type: Of(Dice), Args: []*Node{text}, At: n.At}
}

func rolled(op Op, notation *Node) *Node {
	n := &Node{Op: op, Type: Of(Number), Args: []*Node{notation}, At: notation.At}
	n.Type.List = op == OpRolls
	return n
}

// dice checks notation at load, with a stand-in for each number that is filled in later.
func (c *Checker) dice(op Op, text string, at Span) *Node {
	notation := c.template(text, at)
	if !c.Acting && op != OpMaxRoll {
		return c.act(notation, call{name: "roll", at: at})
	}
	var sample strings.Builder
	for _, part := range notation.Args {
		switch {
		case part.Op == OpConst && part.Type.Is(Text):
			sample.WriteString(part.Value.Text())
		case part.Type.Is(Text) || part.Type.Is(Name) || part.Type.Is(Dice):
			return rolled(op, notation)
		default:
			number := c.fit(part, Of(Number))
			if number.Type.Kind == Invalid {
				return rolled(op, notation)
			}
			sample.WriteString("20")
		}
	}
	if notation.Op == OpConst {
		sample.WriteString(notation.Value.Text())
	}
	parsed, err := dice.Parse(sample.String())
	_, malformed := errors.AsType[dice.NotationError](err)
	switch {
	case notation.Type.Kind == Invalid:
		return notation
	case malformed && errors.Unwrap(err) == nil:
		return c.fail(at, "%v", dice.NotationError{Text: text})
	case malformed, err != nil && notation.Op == OpConst:
		return c.fail(at, "%v", err)
	case err == nil && op == OpRolls:
		if _, _, ok := parsed.Each(); !ok {
			return c.fail(at, `rolls gives every face of plain dice such as "3d6"; for a total use roll`)
		}
	}
	return rolled(op, notation)
}
