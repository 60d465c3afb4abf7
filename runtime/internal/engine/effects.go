package engine

import (
	"errors"
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// done is what an effect gives.
var done formula.Value

func (c *compiler) sequence(n *formula.Node) code {
	effects := c.all(n.Args)
	return func(x *Execution, vars formula.Vars) formula.Value {
		for i := 0; i < len(effects) && x.OK(); i++ {
			effects[i](x, vars)
		}
		return done
	}
}

// effect compiles an effect of one argument.
func (c *compiler) effect(n *formula.Node, do func(*Execution, formula.Value)) code {
	arg := c.compile(n.Args[0])
	return func(x *Execution, vars formula.Vars) formula.Value {
		v := arg(x, vars)
		if x.OK() {
			do(x, v)
		}
		return done
	}
}

// remark is effect for one that only speaks. If nobody is listening its text is not put together, and only the parts
// that could fail or act are worked out.
func (c *compiler) remark(n *formula.Node, do func(*Execution, formula.Value)) code {
	if !c.quiet {
		return c.effect(n, do)
	}
	parts := c.all(riskyParts(n.Args[0]))
	return func(x *Execution, vars formula.Vars) formula.Value {
		for _, part := range parts {
			part(x, vars)
		}
		if x.OK() {
			do(x, formula.Value{})
		}
		return done
	}
}

// tell reads its arguments apart from play, so that nothing in a remark can fail a command or change its odds.
func (c *compiler) tell(n *formula.Node) code {
	if c.quiet {
		return func(*Execution, formula.Vars) formula.Value { return done }
	}
	args := c.all(n.Args)
	return func(x *Execution, vars formula.Vars) formula.Value {
		if x.recorder == nil || !x.OK() {
			return done
		}
		var who, text, numbers formula.Value
		r := x.Read()
		err := r.try(func() { who, text, numbers = args[0](r.x, vars), args[1](r.x, vars), args[2](r.x, vars) })
		if err == nil {
			x.recorder.tellPlayers(who.N, text.Text(), numbers.Text())
		}
		return done
	}
}

func riskyParts(text *formula.Node) (parts []*formula.Node) {
	switch {
	case isFree(text):
		return nil
	case text.Op != formula.OpFill && text.Op != formula.OpIf:
		return []*formula.Node{text}
	}
	for _, arg := range text.Args {
		parts = append(parts, riskyParts(arg)...)
	}
	if text.Op == formula.OpIf && parts != nil {
		return []*formula.Node{text}
	}
	return parts
}

func say(x *Execution, text formula.Value) {
	if text.Text() != "" {
		x.Tell(0, event.Said{Text: text.Text()})
	}
}

func stop(x *Execution, text formula.Value) {
	say(x, text)
	x.flow = stopped
}

func refuse(x *Execution, text formula.Value) { x.Refuse(words.Clip(text.Text(), 1000)) }

var errPassing = errors.New("pass cannot be used under a timer, event, threshold or tactic; move it to an action or item")

func pass(x *Execution, span formula.Value) {
	switch {
	case x.rules.automatic:
		x.Fail(errPassing)
	case span.Until() != formula.TimeIsUp:
		x.Reject("%s is not a length of time; give one such as 8 hours", x.Show(span, formula.Of(formula.Duration)))
	default:
		x.Time.Pass(span.N)
	}
}

func (c *compiler) gain(n *formula.Node) code {
	named := n.Args[1]
	if named.Op.Fixed() && n.Args[2] == nil && len(n.Args) == 3 && c.program.isPlain(named.Value.Index()) {
		who, condition := c.operand(n.Args[0]), named.Value.Index()
		return func(x *Execution, vars formula.Vars) formula.Value {
			x.Conditions.gainPlain(who.of(x, vars).N, condition)
			return done
		}
	}
	who, condition, duration := c.compile(n.Args[0]), c.compile(n.Args[1]), c.compile(n.Args[2])
	details := c.all(n.Args[3:])
	return func(x *Execution, vars formula.Vars) formula.Value {
		id := who(x, vars).N
		grant := Grant{Condition: condition(x, vars).Index(), Timed: duration != nil}
		if grant.Timed {
			grant.Duration = duration(x, vars)
		}
		for i, detail := range details {
			grant.Given = append(grant.Given, Given{n.Args[3+i].Index, detail(x, vars)})
		}
		x.Conditions.Gain(id, grant)
		return done
	}
}

func (c *compiler) lose(n *formula.Node) code {
	who, which, howMany := c.compile(n.Args[0]), c.compile(n.Args[1]), c.compile(n.Args[2])
	return func(x *Execution, vars formula.Vars) formula.Value {
		id := who(x, vars).N
		conditions := which(x, vars)
		levels := int64(allLevels)
		if howMany != nil {
			levels = howMany(x, vars).N
		}
		x.Conditions.lose(id, conditions.Index(), levels, nil)
		for _, condition := range conditions.List() {
			if x.OK() && x.Character(id).Find(condition.Index()) >= 0 {
				x.Conditions.lose(id, condition.Index(), levels, nil)
			}
		}
		return done
	}
}

func loseThis(x *Execution, _ formula.Vars) formula.Value {
	x.hooks.loseThis()
	return done
}

func (c *compiler) setInitiative(n *formula.Node) code {
	who, score := c.compile(n.Args[0]), c.explained(n.Args[1], &formula.Node{Name: "initiative"})
	return func(x *Execution, vars formula.Vars) formula.Value {
		id := who(x, vars).N
		v := score(x, vars)
		if x.need(id) != nil {
			x.Turns.SetInitiative([]int64{id}, state.ScoreOf(v))
		}
		return done
	}
}

func (c *compiler) give(n *formula.Node, sign int64) code {
	who, item, count := c.compile(n.Args[0]), c.compile(n.Args[1]), c.compile(n.Args[2])
	return func(x *Execution, vars formula.Vars) formula.Value {
		x.Items.Give(who(x, vars).N, item(x, vars).Index(), sign*count(x, vars).N)
		return done
	}
}

func (c *compiler) ask(n *formula.Node) code {
	choice := c.program.Rules.Choices[n.Index]
	who, args := c.compile(n.Args[0]), c.arguments(choice.Params, n.Args[1:])
	fixed := fixedValues(n.Args[1:])
	if len(fixed) == len(choice.Params) && !choice.Waits { // every such question can share them
		return func(x *Execution, vars formula.Vars) formula.Value {
			x.Choices.ask(state.Question{Choice: n.Index, Who: who(x, vars).N, Args: fixed})
			return done
		}
	}
	return func(x *Execution, vars formula.Vars) formula.Value {
		q := state.Question{Choice: n.Index, Who: who(x, vars).N}
		frame := x.frameOf(q.Who, choice.Slots)
		args.pass(x, frame, vars)
		q.Args = slices.Clone(frame[1 : 1+len(choice.Params)])
		x.pop(frame)
		if !choice.Waits {
			x.Choices.ask(q)
			return done
		}
		result := x.Choices.await(q)
		if x.tracing {
			x.recorder.answers[n] = result
		}
		return result
	}
}

// fixedValues gives the values of the arguments that are fixed.
func fixedValues(args []*formula.Node) (values []formula.Value) {
	for _, arg := range args {
		if arg != nil && arg.Op.Fixed() {
			values = append(values, arg.Value)
		}
	}
	return slices.Clip(values)
}

// An update gives the new value of a place of type t from its old one and an effect's argument.
type update func(x *Execution, old, v formula.Value, t formula.Type) formula.Value

// change compiles set, add and remove.
func (c *compiler) change(n *formula.Node, updated update) code {
	place := n.Args[0]
	index, t := place.Index, place.Type
	if place.Op == formula.OpVar {
		value := c.operand(n.Args[1])
		return func(x *Execution, vars formula.Vars) formula.Value {
			v := value.of(x, vars)
			v = updated(x, vars[index], v, t)
			if !x.OK() {
				return done
			}
			if x.tracing {
				x.recorder.assigned(n, v, vars)
			}
			vars[index] = v
			return done
		}
	}
	who, value := c.operand(place.Args[0]), c.explainedOperand(n.Args[1], place)
	if place.Op == formula.OpStat && t.Is(formula.Number) && n.Op == formula.OpAddTo {
		return func(x *Execution, vars formula.Vars) formula.Value {
			id := who.of(x, vars).N
			amount := value.of(x, vars).N
			character := x.need(id)
			if character != nil {
				x.Stats.addTo(character, index, amount)
			}
			return done
		}
	}
	setsStat := n.Op == formula.OpSet && place.Op != formula.OpDetail && place.Op != formula.OpFeatureDetail
	var which code
	if place.Op != formula.OpStat {
		which = c.compile(place.Args[1])
	}
	return func(x *Execution, vars formula.Vars) formula.Value {
		id, key := who.of(x, vars).N, index
		if which != nil {
			key = which(x, vars).Index()
		}
		v := value.of(x, vars)
		character := x.need(id)
		if character == nil || key < 0 {
			return done
		}
		if setsStat {
			x.Stats.write(character, key, v)
		} else if place.Op == formula.OpFeatureDetail {
			x.Features.update(character, key, place, updated, v)
		} else if place.Op != formula.OpDetail {
			x.Stats.write(character, key, updated(x, x.Stats.stored(character, key), v, t))
		} else if at := character.Find(key); at >= 0 {
			x.Conditions.setDetail(character, at, index, updated(x, character.Held[at].Details[index], v, t))
		}
		return done
	}
}

func replaced(_ *Execution, _, v formula.Value, _ formula.Type) formula.Value { return v }

func without(x *Execution, old, v formula.Value, _ formula.Type) formula.Value {
	x.Spend(1 + len(old.List())*len(v.List()))
	if !x.OK() {
		return old
	}
	return formula.List(slices.DeleteFunc(slices.Clone(old.List()), v.Contains))
}

// plus adds numbers or dice, or joins lists.
func plus(x *Execution, old, v formula.Value, t formula.Type) formula.Value {
	if t.Is(formula.Dice) {
		return x.Dice.joined(old.Text(), v.Text())
	}
	if !t.List {
		sum, err := formula.Plus(old, v)
		if err != nil {
			x.Fail(err)
		}
		return sum
	}
	list := old.List()
	for _, entry := range v.List() {
		x.Spend(4 + len(list))
		if !x.OK() {
			break
		}
		at := positionIn(list, entry, t)
		switch {
		case at < 0:
			list = append(list, entry)
		case !entry.Equal(list[at]):
			list = slices.Clone(list)
			list[at] = entry
		}
	}
	if len(list) > formula.MaxList {
		x.Fail(formula.ErrLongList)
	}
	return formula.List(list)
}

// positionIn finds the entry that a new one takes the place of. Only a list of numbers or dice holds one twice, and
// a row of an open table replaces any of its name.
func positionIn(list []formula.Value, entry formula.Value, t formula.Type) int {
	switch {
	case t.Elem().Numeric() || t.Kind == formula.Dice:
		return -1
	case t.Kind == formula.Name && t.Set.Open:
		name := words.Fold(t.Set.NameOf(entry))
		return slices.IndexFunc(list, func(row formula.Value) bool { return words.Fold(t.Set.NameOf(row)) == name })
	}
	return slices.IndexFunc(list, entry.Equal)
}

// add is plus for two whole numbers.
func add(x *Execution, a, b int64) int64 {
	sum, err := formula.Plus(formula.Int(a), formula.Int(b))
	if err != nil {
		x.Fail(err)
	}
	return sum.N
}
