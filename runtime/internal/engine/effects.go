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

// act rolls dice or changes the game, with the values of its arguments. For a change, those are whose it is, which stat,
// condition or feature, and the value.
func (x *Execution) act(n *formula.Node, a, b, c formula.Value) formula.Value {
	switch n.Op {
	case formula.OpRandom:
		return x.Dice.pick(n, a.List())
	case formula.OpSet, formula.OpAddTo, formula.OpRemove:
		x.change(n, a.N, b.Index(), c)
	case formula.OpLose:
		x.lose(n, a.N, b, c.N)
	case formula.OpLoseThis:
		x.hooks.loseThis()
	case formula.OpGive:
		x.Items.Give(a.N, b.Index(), c.N)
	case formula.OpTake:
		x.Items.Give(a.N, b.Index(), -c.N)
	case formula.OpUse:
		x.Items.useByRule(b.Index(), a.N, targetsOf(n, a, c).List())
	case formula.OpUseFeature:
		x.Features.useByRule(b.Index(), a.N, targetsOf(n, a, c))
	case formula.OpRevoke:
		x.Features.Revoke(a.N, b.Index())
	case formula.OpAnnounce:
		x.hooks.announce(n.Index, a.List())
	case formula.OpDismiss:
		x.Choices.dismiss(a.N, n.Index)
	case formula.OpSay:
		x.say(a)
	case formula.OpStop:
		x.say(a)
		x.flow = stopped
	case formula.OpRefuse:
		x.Refuse(words.Clip(a.Text(), 1000))
	case formula.OpPass:
		x.pass(a)
	default:
		return x.Dice.use(n, x.Dice.read(n, a))
	}
	return done
}

// targetsOf lists whom an item or a feature is used on, which is its user if nobody is named.
func targetsOf(use *formula.Node, user, named formula.Value) formula.Value {
	switch {
	case use.Args[2] == nil:
		return formula.List([]formula.Value{user})
	case use.Args[2].Type.List:
		return named
	}
	return formula.List([]formula.Value{named})
}

func (x *Execution) say(text formula.Value) {
	if x.recorder != nil && text.Text() != "" {
		x.Tell(0, event.Said{Text: text.Text()})
	}
}

// tellPlayers reads its arguments apart from play, so that nothing in a remark can fail a command or change its odds.
func (x *Execution) tellPlayers(n *formula.Node, vars formula.Vars) {
	if x.recorder == nil || !x.OK() {
		return
	}
	var who, text, numbers formula.Value
	r := x.Read()
	err := r.try(func() {
		who, text, numbers = r.x.Eval(n.Args[0], vars), r.x.Eval(n.Args[1], vars), r.x.Eval(n.Args[2], vars)
	})
	if err == nil {
		x.recorder.tellPlayers(who.N, text.Text(), numbers.Text())
	}
}

var errPassing = errors.New("pass cannot be used under a timer, event, threshold or tactic; move it to an action or item")

func (x *Execution) pass(span formula.Value) {
	switch {
	case x.rules.automatic:
		x.Fail(errPassing)
	case span.Until() != formula.TimeIsUp:
		x.Reject("%s is not a length of time; give one such as 8 hours", x.Show(span, formula.Of(formula.Duration)))
	default:
		x.Time.Pass(span.N)
	}
}

// details works out what a gain or a grant gives for params.
func (x *Execution) details(nodes []*formula.Node, vars formula.Vars) (given []Given) {
	for _, n := range nodes {
		given = append(given, Given{n.Index, x.explained(n.Args[0], n, vars)})
	}
	return given
}

// lose takes off a condition, or each of a list of them.
func (x *Execution) lose(n *formula.Node, id int64, conditions formula.Value, levels int64) {
	if n.Args[2] == nil {
		levels = allLevels
	}
	x.Conditions.lose(id, conditions.Index(), levels, nil)
	for _, condition := range conditions.List() {
		x.Conditions.lose(id, condition.Index(), levels, nil)
	}
}

func (x *Execution) ask(n *formula.Node, vars formula.Vars) formula.Value {
	choice := x.Program.Rules.Choices[n.Index]
	q := state.Question{Choice: n.Index, Who: x.Eval(n.Args[0], vars).N}
	frame := x.frameOf(q.Who, choice.Slots)
	x.rules.pass(choice.Params, n.Args[1:], frame, vars)
	q.Args = slices.Clone(frame[1 : 1+len(choice.Params)])
	x.pop(frame)
	if choice.Waits {
		return x.Choices.await(q)
	}
	x.Choices.ask(q)
	return done
}

// assign works out the arguments of a set, add or remove, and carries it out.
func (x *Execution) assign(n *formula.Node, vars formula.Vars) {
	place := n.Args[0]
	if place.Op != formula.OpVar {
		var who, which formula.Value
		who = x.Eval(place.Args[0], vars)
		if place.Op != formula.OpStat {
			which = x.Eval(place.Args[1], vars)
		}
		x.apply(n, who, which, x.explained(n.Args[1], place, vars))
		return
	}
	v := x.Eval(n.Args[1], vars)
	v = x.updated(n.Op, vars[place.Index], v, place.Type)
	if x.tracing && x.OK() {
		x.recorder.assigned(n, v, vars)
	}
	if x.OK() {
		vars[place.Index] = v
	}
}

// change carries out a set, add or remove on something of a character's. key is the stat, condition or feature.
func (x *Execution) change(n *formula.Node, id int64, key int, v formula.Value) {
	c, place := x.need(id), n.Args[0]
	if place.Op == formula.OpStat {
		key = place.Index
	}
	switch {
	case c == nil || key < 0:
	case place.Op == formula.OpFeatureDetail:
		if at := x.Features.findWith(c, key, place.Index); at >= 0 {
			old := x.Features.detail(id, &c.Features[at], place.Index)
			x.Features.Set(id, c.Features[at].FeatureKey, place.Index, x.updated(n.Op, old, v, place.Type))
		}
	case place.Op == formula.OpDetail:
		if at := c.Find(key); at >= 0 {
			x.Conditions.setDetail(c, at, place.Index, x.updated(n.Op, c.Held[at].Details[place.Index], v, place.Type))
		}
	case n.Op == formula.OpSet:
		x.Stats.write(c, key, v)
	default:
		x.Stats.write(c, key, x.updated(n.Op, x.Stats.stored(c, key), v, place.Type))
	}
}

// updated gives the new value of a place of type t from its old one and the argument of a set, add or remove.
func (x *Execution) updated(op formula.Op, old, v formula.Value, t formula.Type) formula.Value {
	switch op { //nolint:exhaustive // those are the three
	case formula.OpAddTo:
		return plus(x, old, v, t)
	case formula.OpRemove:
		return without(x, old, v)
	}
	return v
}

func without(x *Execution, old, v formula.Value) formula.Value {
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
