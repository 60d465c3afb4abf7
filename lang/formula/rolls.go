package formula

import (
	"errors"
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/houserule-dev/houserule/lang/dice"
)

func (c *Checker) roll(n *Node, args []ast.Node) *Node {
	if text, ok := args[0].(*ast.StringNode); ok {
		return c.dice(n.Op, text.Value, c.span(text))
	}
	return rolled(n.Op, c.expect(args[0], Of(Text)))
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
		case part.Type.Is(Text) || part.Type.Is(Name):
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
