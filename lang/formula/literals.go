package formula

import (
	"math/big"
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/houserule-dev/houserule/lang/words"
)

// decimal reads a number from its digits, since the float that expr makes of them has lost some.
func (c *Checker) decimal(n *ast.FloatNode) *Node {
	digits := strings.ToLower(strings.ReplaceAll(c.source.token(n), "_", ""))
	mantissa, _, _ := strings.Cut(digits, "e")
	if strings.Trim(mantissa, "0.") == "" {
		return constant(Int(0), Of(Fraction), c.span(n))
	}
	if n.Value != 0 { // or its exponent is one that would take long to work out
		exact, _ := new(big.Rat).SetString(digits)
		if v, ok := fromRat(exact); ok {
			return constant(v, Of(Fraction), c.span(n))
		}
	}
	return c.fail(c.span(n), "this number has too many digits; use at most 18")
}

// literal types quoted text, which is a name, dice or a duration where one is wanted.
func (c *Checker) literal(text string, hint Type, at Span) *Node {
	switch hint.Kind {
	case Duration:
		return c.duration(text, at)
	case Dice:
		return c.notation(text, at)
	case Name:
		return c.memberNamed(text, hint.Set, at)
	case Invalid, Number, Fraction, Flag, Text, Character, Nothing, Effect:
	}
	return c.template(text, at)
}

func (c *Checker) memberNamed(name string, set *Set, at Span) *Node {
	i, ok := set.Find(name)
	if !ok {
		return c.fail(at, "there is no %s called %s%s", words.Spaced(set.Name), words.Quote(name), words.Among(name, set.Names()))
	}
	if !c.Schema.NamesStats(set) {
		c.recordMember(at, set, i)
	} else {
		c.recordMember(at, c.Schema.Stats, i)
		sign := c.Schema.StatSigns[i]
		switch {
		case sign.unsettled():
		case set == c.Schema.DiceStats && !fits(sign.Type(), Of(Dice)):
			return c.fail(at, `%s does not hold dice; give it type = "dice"`, name)
		case set == c.Schema.Stats && sign.Type().Is(Dice):
			return c.fail(at, `%s holds dice; to name such a stat, use type = "dice stat"`, name)
		case set == c.Schema.Stats && !fits(sign.Type(), Of(Number)):
			return c.fail(at, "%s is not a number; only stats that are numbers or dice can be chosen by name", name)
		}
		if sign.Shared {
			return c.fail(at, "%s belongs to the table; only a character's stats can be chosen by name", name)
		}
	}
	return constant(Nth(i), set.Type(), at)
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
			c.recordOpenBrace(rest, at)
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

// embedded types an expression that stands between braces in the string at a span.
func (c *Checker) embedded(text string, at Span, want Type) *Node {
	outer := c.source
	c.source = outer.embedded(text, at)
	defer func() { c.source = outer }()
	tree, problem := c.parse(text)
	if problem != nil {
		c.checkUnfinished(text, want)
		return c.fail(at, "in {%s}: %s", words.Clip(text, 40), problem.Message)
	}
	return c.expect(tree, want)
}

// row types { name = "bite", column = … }, where a row of an open table is wanted.
func (c *Checker) row(given *ast.MapNode, table *Set, at Span) *Node {
	if !table.Open {
		return c.fail(at, "this makes a row of its own, but %s has only the rows that it lists; add open = true to the table", words.Spaced(table.Name))
	}
	fields := append([]Field{{Name: "name", Type: Of(Text)}}, table.Columns...)
	for _, entry := range given.Pairs {
		pair, _ := entry.(*ast.PairNode)
		key, isName := pair.Key.(*ast.StringNode)
		if _, isMap := pair.Value.(*ast.MapNode); isName && isMap {
			return c.fail(c.span(key), `write a row of its own as { name = "%s", … }, and several in a list`, key.Value)
		}
	}
	cells, ok := c.given(given.Pairs, fields, words.A(words.Spaced(table.Name)), Use{Kind: "column", Set: table})
	if !ok {
		return &Node{At: at}
	}
	node := &Node{Op: OpOwnRow, Type: table.Type(), Args: make([]*Node, len(fields)), At: at}
	for _, cell := range cells {
		node.Args[cell.Index] = cell.Args[0]
	}
	for i, field := range fields {
		switch {
		case node.Args[i] != nil:
		case field.Optional:
			node.Args[i] = constant(table.Defaults[i-1], field.Type, at)
		default:
			return c.fail(at, "this row has no %s; give it one, as in { %s = … }", field.Name, strings.Join(FieldNames(fields[:i+1]), " = …, "))
		}
	}
	return node
}
