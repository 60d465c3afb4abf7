package engine

import (
	"errors"
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// done is what an effect gives.
var done formula.Value

func (m *Machine) effect(n *formula.Node) formula.Code {
	switch n.Op {
	case formula.OpSet, formula.OpAddTo, formula.OpRemove:
		return m.change(n)
	case formula.OpGain:
		return m.compileGain(n)
	case formula.OpCall:
		return m.compileCall(n)
	default:
	}
	args := compileAll(m, n.Args)
	if n.Op == formula.OpDo {
		return func(vars formula.Vars) formula.Value {
			for i := 0; i < len(args) && m.flow == running; i++ {
				args[i](vars)
			}
			return done
		}
	}
	do, onlyWords := m.simpleEffect(n, args), n.Op == formula.OpSay || n.Op == formula.OpStop
	for part := range n.Args[0].All() {
		onlyWords = onlyWords && (part.Op <= formula.OpVar || part.Op == formula.OpFill)
	}
	return func(vars formula.Vars) formula.Value {
		if onlyWords && m.Trace == nil && m.flow == running { // nobody is listening
			do(done, vars)
		} else if first := args[0](vars); m.flow == running {
			do(first, vars)
		}
		return done
	}
}

// simpleEffect gives the effect as a function of its first argument, which is the character or the text.
func (m *Machine) simpleEffect(n *formula.Node, args []formula.Code) func(formula.Value, formula.Vars) {
	switch n.Op {
	case formula.OpSay:
		return func(text formula.Value, _ formula.Vars) { m.Say(text.Text()) }
	case formula.OpStop:
		return func(text formula.Value, _ formula.Vars) { m.Say(text.Text()); m.flow = stopped }
	case formula.OpRefuse:
		return func(text formula.Value, _ formula.Vars) { m.Refuse(words.Clip(text.Text(), 1000)) }
	case formula.OpPass:
		return func(span formula.Value, _ formula.Vars) { m.pass(span) }
	case formula.OpDismiss:
		return func(who formula.Value, _ formula.Vars) { m.dismiss(who.N, n.Index) }
	case formula.OpAsk:
		var latest []formula.Value // questions from one place are mostly alike, and can share their arguments
		return func(who formula.Value, vars formula.Vars) {
			latest = m.arguments(who.N, m.Rules.Choices[n.Index], args[1:], vars, latest)
			m.ask(state.Question{Choice: n.Index, Who: who.N, Args: latest})
		}
	case formula.OpGive:
		return func(who formula.Value, vars formula.Vars) { m.Give(who.N, args[1](vars).Index(), args[2](vars).N) }
	case formula.OpTake:
		return func(who formula.Value, vars formula.Vars) { m.Give(who.N, args[1](vars).Index(), -args[2](vars).N) }
	default:
	}
	return func(who formula.Value, vars formula.Vars) {
		conditions, levels := args[1](vars), int64(allLevels)
		if args[2] != nil {
			levels = args[2](vars).N
		}
		m.lose(who.N, conditions.Index(), levels, "")
		for _, condition := range conditions.List() {
			m.lose(who.N, condition.Index(), levels, "")
		}
	}
}

var errPassing = errors.New("pass cannot be used under a timer, event or threshold; move it to an action or item")

func (m *Machine) pass(span formula.Value) {
	switch {
	case m.automatic:
		m.Fail(errPassing)
	case span.Until() != formula.TimeIsUp:
		m.Reject("%s is not a length of time; give one such as 8 hours", m.ShowValue(span, formula.Of(formula.Duration)))
	default:
		m.pending = max(m.pending, span.N)
	}
}

// change compiles set, add and remove.
func (m *Machine) change(n *formula.Node) formula.Code {
	place, update := n.Args[0], m.updater(n)
	value, index := m.explained(n.Args[1], place), place.Index
	if place.Op == formula.OpVar && n.Op == formula.OpSet {
		return func(vars formula.Vars) formula.Value {
			vars[index] = value(vars)
			return done
		}
	} else if place.Op == formula.OpVar {
		return func(vars formula.Vars) formula.Value {
			v := value(vars)
			vars[index] = update(vars[index], v)
			return done
		}
	}
	args := compileAll(m, place.Args)
	return func(vars formula.Vars) formula.Value {
		who, key := args[0](vars).N, index
		if place.Op != formula.OpStat {
			key = args[1](vars).Index()
		}
		v := value(vars)
		switch c := m.get(who); {
		case c == nil || key < 0:
		case place.Op == formula.OpDetail:
			if at := c.Find(key); at >= 0 {
				m.setDetail(c, at, index, update(c.Held[at].Details[index], v))
			}
		case m.stats[key].free:
			m.write(c, key, update(c.Base[key], v))
		default: // a base may be hidden behind a limit that has moved
			m.write(c, key, update(m.clamp(c, &m.stats[key], c.Base[key]), v))
		}
		return done
	}
}

// updater gives the new value of a place from its old one and the effect's argument.
func (m *Machine) updater(n *formula.Node) func(old, v formula.Value) formula.Value {
	t := n.Args[0].Type
	switch n.Op {
	case formula.OpSet:
		return func(_, v formula.Value) formula.Value { return v }
	case formula.OpRemove:
		return func(old, v formula.Value) formula.Value {
			if !m.Spend(1 + len(old.List())*len(v.List())) {
				return old
			}
			return formula.List(slices.DeleteFunc(slices.Clone(old.List()), v.Contains))
		}
	}
	return func(old, v formula.Value) formula.Value { return m.plus(old, v, t) }
}

// plus adds numbers, or joins lists. Only a list of numbers holds an entry twice.
func (m *Machine) plus(old, v formula.Value, t formula.Type) formula.Value {
	if !t.List {
		sum, err := formula.Plus(old, v)
		if err != nil {
			m.Fail(err)
		}
		return sum
	}
	list := old.List()
	for _, entry := range v.List() {
		if m.Spend(4+len(list)) && (t.Elem().Numeric() || !slices.ContainsFunc(list, entry.Equal)) {
			list = append(list, entry)
		}
	}
	if len(list) > formula.MaxList {
		m.Fail(formula.ErrLongList)
	}
	return formula.List(list)
}
