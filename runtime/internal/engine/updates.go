package engine

import (
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
)

// An update gives the new value of a place of type t from its old one and an effect's argument.
type update func(x *Execution, old, v formula.Value, t formula.Type) formula.Value

// change compiles set, add and remove.
func (c *compiler) change(n *formula.Node, updated update) code {
	place := n.Args[0]
	value, index, t := c.explainedOperand(n.Args[1], place), place.Index, place.Type
	if place.Op == formula.OpVar {
		return func(x *Execution, vars formula.Vars) formula.Value {
			v := value.of(x, vars)
			vars[index] = updated(x, vars[index], v, t)
			return done
		}
	}
	who := c.operand(place.Args[0])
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
		if place.Op != formula.OpDetail {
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

// plus adds numbers, or joins lists.
func plus(x *Execution, old, v formula.Value, t formula.Type) formula.Value {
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
