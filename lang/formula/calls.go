package formula

import (
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/lang/words"
)

type call struct {
	tree ast.Node
	name string
	args []ast.Node
	at   Span
}

func (c *Checker) call(call call) *Node {
	if !IsCore(call.name) {
		if formula, ok := c.Schema.Formulas[call.name]; ok {
			c.record(Use{At: call.at, Kind: "formula", Name: call.name})
			return &Node{Op: OpFormula, Type: formula.Type(), Index: formula.Index, Name: call.name, Args: c.arguments(formula, call, "formula"), At: call.at}
		}
		if action, ok := c.Schema.Actions[call.name]; ok {
			c.record(Use{At: call.at, Kind: "action", Name: call.name})
			node := &Node{Op: OpCall, Type: action.Type(), Index: action.Index, Name: call.name, Args: c.arguments(action, call, "action"), At: call.at}
			return c.act(node, call)
		}
	}
	f, ok := functions[call.name]
	if !ok {
		c.recordOnly(call.args...)
		known := slices.Concat(slices.Sorted(maps.Keys(c.Schema.Actions)), slices.Sorted(maps.Keys(c.Schema.Formulas)), Functions())
		return c.fail(call.at, "there is no action, formula or function called %s%s", words.Quote(call.name), words.Among(call.name, known))
	}
	c.record(Use{At: call.at, Kind: "function", Name: call.name})
	if n := len(call.args); n < f.least || n > f.most {
		c.recordOnly(call.args...)
		return c.fail(call.at, "%s is given %s here; write it as %s", call.name, words.Count(n, "value"), f.usage)
	}
	node := f.check(c, &Node{Op: f.op, Type: Of(Effect), Name: call.name, At: call.at}, call.args)
	if node.Op.Acts() {
		return c.act(node, call)
	}
	return node
}

// act admits a call that rolls or changes something.
func (c *Checker) act(node *Node, call call) *Node {
	switch {
	case !c.Acting && c.Character != nil:
		return c.fail(call.at, "%s(…) cannot be used at the prompt; an expression here only reads", call.name)
	case !c.Acting:
		return c.fail(call.at, "%s(…) can only be used in a do or a let; tests and values must give the same answer each time", call.name)
	case c.acted[call.tree]: // expr reads a < x < b and x ?: y as if x were written twice
		return c.fail(call.at, "written this way, %s(…) would happen twice; put it in a let first", call.name)
	case c.acted == nil:
		c.acted = map[ast.Node]bool{}
	}
	c.acted[call.tree] = true
	return node
}

// arguments types what a call gives: values in order, then perhaps a map of values by name. The result has one for
// each param up to the last that is given, and nil for those that are left out.
func (c *Checker) arguments(callee *Signature, call call, kind string) []*Node {
	inOrder := callee.InOrder()
	values, named := splitNamed(call.args, inOrder)
	if len(values) > len(inOrder) {
		c.recordOnly(values...)
		if i := slices.IndexFunc(callee.Params, func(param Field) bool { return param.ByName }); i >= 0 {
			return []*Node{c.fail(call.at, "%s is given too many values; write it as %s, and give a param with words by name, as in { %s = … }", call.name, callee.Usage(call.name), callee.Params[i].Name)}
		}
		return []*Node{c.fail(call.at, "%s is given too many values; write it as %s", call.name, callee.Usage(call.name))}
	}
	args := make([]*Node, len(callee.Params))
	for i, param := range callee.Params {
		if !param.ByName && len(values) > 0 {
			args[i], values = c.argument(values[0], param), values[1:]
		}
	}
	byName, ok := c.given(named, callee.Params, call.name, Use{Kind: "param", Owner: kind + "." + call.name})
	if !ok {
		return []*Node{{At: call.at}}
	}
	for _, given := range byName {
		if args[given.Index] != nil {
			return []*Node{c.fail(given.At, "%s is given its %s twice; keep one of the two", call.name, given.Name)}
		}
		args[given.Index] = given.Args[0]
	}
	for i, param := range callee.Params {
		if args[i] == nil && !param.Optional {
			return []*Node{c.fail(call.at, "%s is missing its %s; write it as %s", call.name, param.Name, callee.Usage(call.name))}
		}
	}
	for len(args) > 0 && args[len(args)-1] == nil {
		args = args[:len(args)-1]
	}
	return args
}

// splitNamed takes the map of values by name off the end of a call. A map with a name, where a row can stand, is a row.
func splitNamed(args []ast.Node, inOrder []Field) (values, named []ast.Node) {
	if len(args) == 0 {
		return nil, nil
	}
	last := len(args) - 1
	closing, isMap := args[last].(*ast.MapNode)
	if !isMap {
		return args, nil
	}
	hasName := slices.ContainsFunc(closing.Pairs, func(entry ast.Node) bool {
		key, ok := entry.(*ast.PairNode).Key.(*ast.StringNode)
		return ok && key.Value == "name"
	})
	if hasName && last < len(inOrder) && inOrder[last].Type.Kind == Name {
		return args, nil
	}
	return args[:last], closing.Pairs
}

// given types the entries of a map as values for some fields, each in an OpGiven, and records each name as a use like
// means. ok is false if a name is not one of the fields.
func (c *Checker) given(entries []ast.Node, fields []Field, owner string, means Use) (nodes []*Node, ok bool) {
	for _, entry := range entries {
		pair, _ := entry.(*ast.PairNode)
		name, isQuoted := c.quoted(pair.Key, "the name")
		if !isQuoted {
			continue
		}
		node := c.field(&Node{Op: OpGiven, At: c.span(pair.Key)}, fields, name, owner)
		if node.Op == OpGiven {
			means.At, means.Name, means.Type = node.At, name, node.Type
			c.record(means)
			node.Args = []*Node{c.argument(pair.Value, fields[node.Index])}
			nodes = append(nodes, node)
		}
	}
	return nodes, len(nodes) == len(entries)
}

func (c *Checker) argument(tree ast.Node, param Field) *Node {
	arg := c.expect(tree, param.Type)
	if arg.Op == OpConst && arg.Type.Is(Name) && arg.Value.N != 0 && param.Among != nil && !slices.Contains(param.Among, arg.Value.Index()) {
		return c.fail(arg.At, "%s must be %s", param.Name, words.Or(arg.Type.Set.Names(param.Among...)))
	}
	return arg
}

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
		"floor":        {"floor(number)", OpFloor, 1, 1, taking(Number, Fraction)},
		"ceil":         {"ceil(number)", OpCeil, 1, 1, taking(Number, Fraction)},
		"round":        {"round(number)", OpRound, 1, 1, taking(Number, Fraction)},
		"abs":          {"abs(number)", OpAbs, 1, 1, (*Checker).abs},
		"min":          {"min(a, b, …)", OpMin, 1, many, (*Checker).extreme},
		"max":          {"max(a, b, …)", OpMax, 1, many, (*Checker).extreme},
		"len":          {"len(list)", OpLen, 1, 1, (*Checker).length},
		"has":          {"has(list, entry)", OpIn, 2, 2, (*Checker).has},
		"any":          {"any(list, test)", OpAny, 2, 2, (*Checker).overList},
		"all":          {"all(list, test)", OpAll, 2, 2, (*Checker).overList},
		"count":        {"count(list, test)", OpCount, 1, 2, (*Checker).overList},
		"sum":          {"sum(list, number)", OpSum, 1, 2, (*Checker).overList},
		"filter":       {"filter(list, test)", OpFilter, 2, 2, (*Checker).overList},
		"map":          {"map(list, value)", OpMap, 2, 2, (*Checker).overList},
		"find":         {"find(list, test)", OpFind, 2, 2, (*Checker).overList},
		"least":        {"least(list, number)", OpLeast, 2, 2, (*Checker).overList},
		"greatest":     {"greatest(list, number)", OpGreatest, 2, 2, (*Checker).overList},
		"random":       {"random(list)", OpRandom, 1, 1, (*Checker).random},
		"tagged":       {`tagged("tag")`, OpConst, 1, 1, (*Checker).tagged},
		"base":         {"base(who.stat)", OpBase, 1, 1, (*Checker).base},
		"tagged_items": {`tagged_items("tag")`, OpConst, 1, 1, (*Checker).taggedItems},
		"carried":      {`carried(who, "item")`, OpCarried, 2, 2, (*Checker).inventory},
		"equipped":     {`equipped(who, "item")`, OpEquipped, 2, 2, (*Checker).inventory},
		"max_roll":     {`max_roll("2d6")`, OpMaxRoll, 1, 1, (*Checker).roll},
		"roll":         {`roll("2d6")`, OpRoll, 1, 1, (*Checker).roll},
		"rolls":        {`rolls("3d6")`, OpRolls, 1, 1, (*Checker).roll},

		"set":       {"set(place, value)", OpSet, 2, 2, (*Checker).change},
		"add":       {"add(place, amount)", OpAddTo, 2, 2, (*Checker).change},
		"remove":    {"remove(list, entry)", OpRemove, 2, 2, (*Checker).change},
		"gain":      {`gain(who, "condition", "3 rounds", { level = 2 })`, OpGain, 2, 4, (*Checker).gain},
		"lose":      {`lose(who, "condition", levels)`, OpLose, 0, 3, (*Checker).lose},
		"give":      {`give(who, "item", count)`, OpGive, 2, 3, (*Checker).inventory},
		"take":      {`take(who, "item", count)`, OpTake, 2, 3, (*Checker).inventory},
		"use":       {`use(who, "item", target)`, OpUse, 2, 3, (*Checker).use},
		"grant":     {`grant(who, "feature", { uses = 2 })`, OpGrant, 2, 3, (*Checker).grant},
		"revoke":    {`revoke(who, "feature")`, OpRevoke, 2, 2, (*Checker).grant},
		"say":       {`say("text")`, OpSay, 1, 1, (*Checker).tell},
		"tell":      {`tell(who, "words", "their own numbers")`, OpTell, 2, 3, (*Checker).tellPlayers},
		"tell_roll": {`tell_roll(who)`, OpTell, 1, 1, (*Checker).tellRoll},
		"stop":      {`stop("text")`, OpStop, 0, 1, (*Checker).tell},
		"refuse":    {`refuse("text")`, OpRefuse, 1, 1, (*Checker).tell},
		"ask":       {`ask(who, "choice", …)`, OpAsk, 2, many, (*Checker).question},
		"dismiss":   {`dismiss(who, "choice")`, OpDismiss, 1, 2, (*Checker).question},
		"pass":      {`pass("8 hours")`, OpPass, 1, 1, taking(Effect, Duration)},

		"double_dice":    {`double_dice("2d6+1")`, OpDoubleDice, 1, 1, taking(Dice, Dice)},
		"announce":       {`announce(who, "event")`, OpAnnounce, 2, 2, (*Checker).announce},
		"initiative":     {"initiative(who)", OpInitiative, 1, 1, taking(Fraction, Character)},
		"has_initiative": {"has_initiative(who)", OpHasInitiative, 1, 1, taking(Flag, Character)},
		"set_initiative": {"set_initiative(who, number)", OpSetInitiative, 2, 2, taking(Effect, Character, Fraction)},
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

// taking checks a function whose values and result always have the same types.
func taking(result Kind, params ...Kind) func(*Checker, *Node, []ast.Node) *Node {
	return func(c *Checker, n *Node, args []ast.Node) *Node {
		for i, arg := range args {
			n.Args = append(n.Args, c.expect(arg, Of(params[i])))
		}
		n.Type = Of(result)
		return n
	}
}

func (c *Checker) abs(n *Node, args []ast.Node) *Node {
	number := c.expect(args[0], Of(Fraction))
	n.Args, n.Type = []*Node{number}, number.Type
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
		if !n.Type.Optional() && n.Type.Kind != Invalid {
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
	return c.withTag(n, args, c.Schema.Tags, c.Schema.Conditions)
}

func (c *Checker) taggedItems(n *Node, args []ast.Node) *Node {
	return c.withTag(n, args, c.Schema.ItemTags, c.Schema.Items)
}

func (c *Checker) withTag(n *Node, args []ast.Node, tags map[string][]Value, set *Set) *Node {
	tag, ok := c.quoted(args[0], "the tag")
	if !ok {
		return &Node{}
	}
	members, ok := tags[tag]
	if !ok {
		return c.fail(c.span(args[0]), "no %s has the tag %s%s", set.Name, words.Quote(tag), words.Among(tag, slices.Sorted(maps.Keys(tags))))
	}
	n.Value, n.Type, n.Name = List(members), set.Type().ListOf(), tag
	return n
}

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
