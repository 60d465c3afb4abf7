package formula

import (
	"maps"
	"slices"

	"github.com/expr-lang/expr/ast"

	"github.com/houserule-dev/houserule/lang/words"
)

func (c *Checker) change(n *Node, args []ast.Node) *Node {
	place := c.place(args[0])
	switch t := place.Type; {
	case n.Op == OpRemove && !t.List && t.Kind != Invalid:
		return c.fail(place.At, "remove takes entries out of a list, but this is %s; to lower a number, add a negative one", t)
	case n.Op == OpAddTo && !t.List && !t.Is(Duration) && !t.Is(Dice) && !fits(t, Of(Fraction)):
		return c.fail(place.At, "add works on numbers, dice and lists, but this is %s; use set", t)
	}
	n.Args = []*Node{place, c.expect(args[1], place.Type)}
	return n
}

// place types something that an effect can change.
func (c *Checker) place(tree ast.Node) *Node {
	n := c.infer(tree, Type{})
	switch {
	case n.Op == OpStatNamed && n.Args[1].Op == OpRowStat && c.Schema.StatSigns[n.Args[1].Value.List()[0].Index()].Derived:
		return c.derived(n.Args[1].Name, n.At)
	case n.Type.Kind == Invalid, n.Op == OpStatNamed, n.Op == OpDetail, n.Op == OpFeatureDetail && n.Index != DetailName:
		return n
	case n.Op == OpStat && c.Schema.StatSigns[n.Index].Derived:
		return c.derived(n.Name, n.At)
	case n.Op == OpStat:
		return n
	case n.Op == OpHasFeature:
		return c.fail(n.At, "this is a feature; give it with grant(…) and take it away with revoke(…)")
	case n.Op == OpHas:
		return c.fail(n.At, "this is a condition; turn it on with gain(…) and off with lose(…)")
	case n.Op == OpVar:
		if v, _ := c.Scope.Find(n.Name); v.Settable {
			return n
		}
	}
	return c.fail(n.At, "this cannot be changed; name a stat (as in target.x), a param or a let")
}

func (c *Checker) derived(name string, at Span) *Node {
	return c.fail(at, "%s is worked out from other values, so it cannot be changed; change those, or use a modify block", name)
}

func (c *Checker) gain(n *Node, args []ast.Node) *Node {
	condition := c.expect(args[1], c.Schema.Conditions.Type())
	n.Args = []*Node{c.expect(args[0], Of(Character)), condition, nil}
	var entries []ast.Node
	for i, arg := range args[2:] {
		if details, ok := arg.(*ast.MapNode); ok {
			entries = append(entries, details.Pairs...)
		} else if i == 0 {
			n.Args[2] = c.expect(arg, Of(Duration))
		} else {
			return c.fail(c.span(arg), "after the duration come the condition's details, as in { level = 2 }")
		}
	}
	if condition.Type.Kind == Invalid || len(c.Schema.Details) == 0 {
		return n
	}
	fields, owner := c.Schema.Details[0][:OwnDetails], "a condition chosen during play"
	if i := condition.Value.Index(); condition.Op == OpConst && i >= 0 {
		fields, owner = c.Schema.Details[i], c.Schema.Conditions.Members[i].Name
	}
	return c.withDetails(n, entries, fields, owner, Use{Kind: "detail", Owner: owner})
}

// withDetails adds the entries of a map to a gain or a grant, which must give all the details that are needed.
func (c *Checker) withDetails(n *Node, entries []ast.Node, fields []Field, owner string, means Use) *Node {
	details, ok := c.given(entries, fields, owner, means)
	if !ok {
		return &Node{At: n.At}
	}
	n.Args = append(n.Args, details...)
	for i, field := range fields {
		if field.Needed && !n.Broken() && !slices.ContainsFunc(details, func(given *Node) bool { return given.Index == i }) {
			return c.fail(n.At, "%s needs its %s; give it last, as in { %[2]s = … }", owner, field.Name)
		}
	}
	return n
}

func (c *Checker) lose(n *Node, args []ast.Node) *Node {
	switch {
	case len(args) == 0 && c.Scope.InCondition:
		n.Op = OpLoseThis
		return n
	case len(args) < 2:
		c.recordOnly(args...)
		return c.fail(n.At, `write lose(who, "condition"); only inside a condition does lose() alone end the copy at hand`)
	}
	conditions := c.infer(args[1], c.Schema.Conditions.Type())
	if conditions.Type != c.Schema.Conditions.Type() {
		conditions = c.fit(conditions, c.Schema.Conditions.Type().ListOf())
	}
	n.Args = []*Node{c.expect(args[0], Of(Character)), conditions, nil}
	if len(args) > 2 {
		n.Args[2] = c.expect(args[2], Of(Number))
	}
	return n
}

func (c *Checker) inventory(n *Node, args []ast.Node) *Node {
	n.Args = []*Node{c.expect(args[0], Of(Character)), c.expect(args[1], c.Schema.Items.Type())}
	switch {
	case n.Op == OpCarried:
		n.Type = Of(Number)
	case n.Op == OpEquipped:
		n.Type = Of(Flag)
	case len(args) > 2:
		n.Args = append(n.Args, c.expect(args[2], Of(Number)))
	default:
		n.Args = append(n.Args, constant(Int(1), Of(Number), n.At))
	}
	return n
}

func (c *Checker) tell(n *Node, args []ast.Node) *Node {
	n.Args = []*Node{constant(Value{}, Of(Text), n.At)}
	if len(args) > 0 {
		n.Args[0] = c.expect(args[0], Of(Text))
	}
	return n
}

// tellPlayers takes only what changes nothing, since it is not even worked out where no player is listening.
func (c *Checker) tellPlayers(n *Node, args []ast.Node) *Node {
	n.Args = []*Node{c.expect(args[0], Of(Character)), c.expect(args[1], Of(Text)), constant(Value{}, Of(Text), n.At)}
	if len(args) > 2 {
		n.Args[2] = c.expect(args[2], Of(Text))
	}
	for i, arg := range n.Args {
		for part := range arg.All() {
			if part.Op.Acts() {
				return c.fail(c.span(args[i]), "tell only speaks, so it cannot roll dice or call an action; do that in a let, and use its name here")
			}
		}
	}
	return n
}

// LatestRoll stands in a remark's numbers for the dice that were rolled last, which only the log knows.
const LatestRoll = "\x00roll"

func (c *Checker) tellRoll(n *Node, args []ast.Node) *Node {
	n.Args = []*Node{c.expect(args[0], Of(Character)), constant(Value{}, Of(Text), n.At), constant(String(LatestRoll), Of(Text), n.At)}
	return n
}

func (c *Checker) question(n *Node, args []ast.Node) *Node {
	n.Args, n.Index = []*Node{c.expect(args[0], Of(Character))}, -1
	if len(args) == 1 {
		return n
	}
	name, ok := c.quoted(args[1], "the name of the choice")
	if !ok {
		return &Node{}
	}
	choice, ok := c.Schema.Choices[name]
	if !ok {
		return c.fail(c.span(args[1]), "there is no choice called %s%s", words.Quote(name), words.Among(name, slices.Sorted(maps.Keys(c.Schema.Choices))))
	}
	c.record(Use{At: c.span(args[1]), Kind: "choice", Name: name})
	n.Index, n.Name = choice.Index, name
	if n.Op == OpAsk {
		n.Type = choice.Type()
		n.Args = append(n.Args, c.arguments(choice, call{name: name, args: args[2:], at: n.At}, "choice")...)
	}
	return n
}

func (c *Checker) announce(n *Node, args []ast.Node) *Node {
	n.Args = []*Node{c.expect(args[0], Of(Character).ListOf())}
	name, ok := c.quoted(args[1], "the name of the event")
	if !ok {
		return &Node{}
	}
	n.Index, n.Name = slices.Index(c.Schema.Events, name), name
	if n.Index < 0 {
		hint := words.Among(name, c.Schema.Events)
		if hint.Likely == nil {
			hint = hint.Saying("; declare it with event " + words.Quote(name) + " {}")
		}
		return c.fail(c.span(args[1]), "the game has no event of its own called %s%s", words.Quote(name), hint)
	}
	c.record(Use{At: c.span(args[1]), Kind: "event", Name: name})
	return n
}
