package formula

import (
	"maps"
	"slices"

	"github.com/expr-lang/expr/ast"

	"github.com/houserule-dev/houserule/lang/words"
)

// A function is one that the language provides.
type function struct {
	usage       string
	op          Op
	least, most int
	check       func(*Checker, *Node, []ast.Node) *Node
}

// functions is filled in by init, because checking a call checks its arguments, which may be calls.
var functions map[string]function

func init() {
	const many = 1 << 20
	functions = map[string]function{
		"floor":    {"floor(number)", OpFloor, 1, 1, (*Checker).rounding},
		"ceil":     {"ceil(number)", OpCeil, 1, 1, (*Checker).rounding},
		"round":    {"round(number)", OpRound, 1, 1, (*Checker).rounding},
		"abs":      {"abs(number)", OpAbs, 1, 1, (*Checker).rounding},
		"min":      {"min(a, b, …)", OpMin, 1, many, (*Checker).extreme},
		"max":      {"max(a, b, …)", OpMax, 1, many, (*Checker).extreme},
		"len":      {"len(list)", OpLen, 1, 1, (*Checker).length},
		"has":      {"has(list, entry)", OpIn, 2, 2, (*Checker).has},
		"any":      {"any(list, test)", OpAny, 2, 2, (*Checker).overList},
		"all":      {"all(list, test)", OpAll, 2, 2, (*Checker).overList},
		"count":    {"count(list, test)", OpCount, 1, 2, (*Checker).overList},
		"sum":      {"sum(list, number)", OpSum, 1, 2, (*Checker).overList},
		"filter":   {"filter(list, test)", OpFilter, 2, 2, (*Checker).overList},
		"map":      {"map(list, value)", OpMap, 2, 2, (*Checker).overList},
		"find":     {"find(list, test)", OpFind, 2, 2, (*Checker).overList},
		"least":    {"least(list, number)", OpLeast, 2, 2, (*Checker).overList},
		"greatest": {"greatest(list, number)", OpGreatest, 2, 2, (*Checker).overList},
		"random":   {"random(list)", OpRandom, 1, 1, (*Checker).random},
		"tagged":   {`tagged("tag")`, OpConst, 1, 1, (*Checker).tagged},
		"base":     {"base(who.stat)", OpBase, 1, 1, (*Checker).base},
		"carried":  {`carried(who, "item")`, OpCarried, 2, 2, (*Checker).inventory},
		"equipped": {`equipped(who, "item")`, OpEquipped, 2, 2, (*Checker).inventory},
		"max_roll": {`max_roll("2d6")`, OpMaxRoll, 1, 1, (*Checker).roll},
		"roll":     {`roll("2d6")`, OpRoll, 1, 1, (*Checker).roll},
		"rolls":    {`rolls("3d6")`, OpRolls, 1, 1, (*Checker).roll},

		"set":     {"set(place, value)", OpSet, 2, 2, (*Checker).change},
		"add":     {"add(place, amount)", OpAddTo, 2, 2, (*Checker).change},
		"remove":  {"remove(list, entry)", OpRemove, 2, 2, (*Checker).change},
		"gain":    {`gain(who, "condition", "3 rounds", { level = 2 })`, OpGain, 2, 4, (*Checker).gain},
		"lose":    {`lose(who, "condition", levels)`, OpLose, 0, 3, (*Checker).lose},
		"give":    {`give(who, "item", count)`, OpGive, 2, 3, (*Checker).inventory},
		"take":    {`take(who, "item", count)`, OpTake, 2, 3, (*Checker).inventory},
		"use":     {`use(who, "item", target)`, OpUse, 2, 3, (*Checker).use},
		"say":     {`say("text")`, OpSay, 1, 1, (*Checker).tell},
		"stop":    {`stop("text")`, OpStop, 0, 1, (*Checker).tell},
		"refuse":  {`refuse("text")`, OpRefuse, 1, 1, (*Checker).tell},
		"ask":     {`ask(who, "choice", …)`, OpAsk, 2, many, (*Checker).question},
		"dismiss": {`dismiss(who, "choice")`, OpDismiss, 1, 2, (*Checker).question},
		"pass":    {`pass("8 hours")`, OpPass, 1, 1, (*Checker).pass},

		"double_dice":    {`double_dice("2d6+1")`, OpDoubleDice, 1, 1, (*Checker).doubleDice},
		"announce":       {`announce(who, "event")`, OpAnnounce, 2, 2, (*Checker).announce},
		"initiative":     {"initiative(who)", OpInitiative, 1, 1, (*Checker).initiative},
		"has_initiative": {"has_initiative(who)", OpHasInitiative, 1, 1, (*Checker).initiative},
		"set_initiative": {"set_initiative(who, number)", OpSetInitiative, 2, 2, (*Checker).setInitiative},
	}
}

// Functions lists the functions and effects that the language provides.
func Functions() []string { return slices.Sorted(maps.Keys(functions)) }

// Usage tells how to call one of Functions, and whether it rolls dice or changes something. It is "" for other names.
func Usage(name string) (usage string, acts bool) {
	f, ok := functions[name]
	return f.usage, ok && f.op.Acts()
}

// IsCore reports whether a function keeps its meaning beside an action or formula of the same name.
func IsCore(name string) bool { return slices.Contains(core, name) }

var core = []string{"set", "add", "gain", "lose", "say", "stop", "refuse", "ask", "roll"}

func (c *Checker) rounding(n *Node, args []ast.Node) *Node {
	n.Args, n.Type = []*Node{c.expect(args[0], Of(Fraction))}, Of(Number)
	if n.Op == OpAbs {
		n.Type = n.Args[0].Type
	}
	return n
}

func (c *Checker) extreme(n *Node, args []ast.Node) *Node {
	nodes, t := c.alike(Type{}, args...)
	if len(nodes) == 1 && t.List {
		t = t.Elem()
	} else if len(nodes) == 1 {
		return c.fail(n.At, "%s needs two numbers, or a list of them", n.Name)
	}
	if !t.Is(Duration) && !fits(t, Of(Fraction)) {
		return c.fail(n.At, "%s compares numbers or durations, not %s", n.Name, t)
	}
	n.Type, n.Args = t, nodes[:min(2, len(nodes))]
	for _, next := range nodes[len(n.Args):] {
		n = &Node{Op: n.Op, Type: t, Args: []*Node{n, next}, At: n.At}
	}
	return n
}

func (c *Checker) length(n *Node, args []ast.Node) *Node {
	n.Args, n.Type = []*Node{c.anyList(args[0])}, Of(Number)
	return n
}

// has is the operator in, for bare expressions, where HCL does not allow it.
func (c *Checker) has(n *Node, args []ast.Node) *Node {
	n.Args, n.Type = c.membership(&ast.BinaryNode{Left: args[1], Right: args[0]}), Of(Flag)
	return n
}

func (c *Checker) overList(n *Node, args []ast.Node) *Node {
	list := c.anyList(args[0])
	entry := c.Scope.Declare("#", list.Type.Elem(), false)
	defer c.Scope.Forget()
	want := Of(Flag)
	switch n.Op {
	case OpSum, OpLeast, OpGreatest:
		want = Of(Fraction)
	case OpMap:
		want = Type{}
	default:
	}
	body := entry.Node(n.At)
	if len(args) > 1 {
		body = c.infer(args[1], want)
	}
	body = c.fit(body, want)
	n.Index, n.Args = entry.Slot, []*Node{list, body}
	switch n.Op {
	case OpCount:
		n.Type = Of(Number)
	case OpFilter:
		n.Type = list.Type
	case OpMap:
		n.Type = body.Type.ListOf()
		if body.Type.List {
			return c.fail(n.At, "a list cannot hold other lists")
		}
	case OpLeast, OpGreatest:
		n.Type = entry.Type
	case OpFind:
		n.Type = entry.Type
		if !n.Type.optional() && n.Type.Kind != Invalid {
			return c.fail(n.At, "find is for lists of characters or names, where finding nothing gives nil; use filter here")
		}
	default:
		n.Type = body.Type
	}
	return n
}

func (c *Checker) random(n *Node, args []ast.Node) *Node {
	list := c.anyList(args[0])
	n.Args, n.Type = []*Node{list}, list.Type.Elem()
	return n
}

func (c *Checker) quoted(tree ast.Node, what string) (string, bool) {
	text, ok := tree.(*ast.StringNode)
	if !ok {
		c.fail(c.span(tree), "write %s in quotes here", what)
		return "", false
	}
	return text.Value, true
}

func (c *Checker) tagged(n *Node, args []ast.Node) *Node {
	tag, ok := c.quoted(args[0], "the tag")
	if !ok {
		return &Node{}
	}
	conditions, ok := c.Schema.Tags[tag]
	if !ok {
		return c.fail(c.span(args[0]), "no condition has the tag %s%s", words.Quote(tag), words.Among(tag, slices.Sorted(maps.Keys(c.Schema.Tags))))
	}
	n.Value, n.Type, n.Name = List(conditions), c.Schema.Conditions.Type().ListOf(), tag
	return n
}
