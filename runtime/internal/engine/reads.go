package engine

import (
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// Most reads are like self.x or target.x. Those go straight to the variable's slot, which halves their cost.

// isStoredStat reports whether n is such a read, of a stat that is simply its base while nothing modifies it.
func (l *layout) isStoredStat(n *formula.Node) bool {
	return n.Op == formula.OpStat && n.Args[0].Op == formula.OpVar && l.stats[n.Index].stored
}

func (c *compiler) stat(n *formula.Node) code {
	subject, index := n.Args[0], n.Index
	if !c.program.isStoredStat(n) {
		who := c.operand(subject)
		return func(x *Execution, vars formula.Vars) formula.Value { return x.Stats.Get(who.of(x, vars).N, index) }
	}
	slot, bit := subject.Index, state.Bit(index)
	return func(x *Execution, vars formula.Vars) formula.Value {
		character := x.Character(vars[slot].N)
		switch {
		case character == nil:
			return nobodyIn(x, subject)
		case character.Modified&bit == 0:
			return character.Base[index]
		}
		return x.Stats.Get(character.ID, index)
	}
}

func (c *compiler) has(n *formula.Node) code {
	subject, key := n.Args[0], n.Args[1]
	if subject.Op != formula.OpVar || key.Op != formula.OpConst {
		return c.keyed(n, func(_ *Execution, character *state.Character, condition int) formula.Value {
			return formula.Bool(character.Find(condition) >= 0)
		})
	}
	slot, condition := subject.Index, key.Value.Index()
	return func(x *Execution, vars formula.Vars) formula.Value {
		character := x.Character(vars[slot].N)
		if character != nil {
			return formula.Bool(character.Find(condition) >= 0)
		}
		return nobodyIn(x, subject)
	}
}

// detail compiles a detail of a condition's first copy.
func (c *compiler) detail(n *formula.Node) code {
	subject, condition, index := n.Args[0], n.Args[1].Value.Index(), n.Index
	off := c.program.detailWhileOff(condition, index)
	if subject.Op != formula.OpVar {
		return c.keyed(n, func(_ *Execution, character *state.Character, _ int) formula.Value {
			return character.Detail(condition, index, off)
		})
	}
	slot := subject.Index
	return func(x *Execution, vars formula.Vars) formula.Value {
		character := x.Character(vars[slot].N)
		if character != nil {
			return character.Detail(condition, index, off)
		}
		return nobodyIn(x, subject)
	}
}

// detailWhileOff is 0 for the level, and the default for any other.
func (p *Program) detailWhileOff(condition, index int) formula.Value {
	if index == formula.DetailLevel {
		return formula.Value{}
	}
	return p.Rules.Conditions[condition].Details[index]
}

// keyed compiles the reading of a stat, condition or item that is chosen in play. Nil chooses none, and reads as
// 0 or false.
func (c *compiler) keyed(n *formula.Node, read func(*Execution, *state.Character, int) formula.Value) code {
	who, which := c.operand(n.Args[0]), c.operand(n.Args[1])
	return func(x *Execution, vars formula.Vars) formula.Value {
		id := who.of(x, vars).N
		key := which.of(x, vars).Index()
		character := x.need(id)
		if character == nil || key < 0 {
			return formula.Value{}
		}
		return read(x, character, key)
	}
}

func (c *compiler) initiative(n *formula.Node, read func(state.Score) formula.Value) code {
	who := c.compile(n.Args[0])
	return func(x *Execution, vars formula.Vars) formula.Value {
		character := x.need(who(x, vars).N)
		if character == nil {
			return formula.Value{}
		}
		return read(x.Turns.scoreOf(character))
	}
}

func statNamed(x *Execution, c *state.Character, stat int) formula.Value {
	return x.Stats.of(c, stat)
}

func baseNamed(x *Execution, c *state.Character, stat int) formula.Value {
	return x.Stats.base(c, stat)
}

func carried(_ *Execution, c *state.Character, item int) formula.Value {
	return formula.Int(c.Carried(item).Count)
}

func equipped(_ *Execution, c *state.Character, item int) formula.Value {
	return formula.Bool(c.Carried(item).Worn)
}

func everyone(x *Execution, _ formula.Vars) formula.Value {
	x.Spend(2 * len(x.Characters))
	list := make([]formula.Value, 0, x.Roster.Len())
	for _, c := range x.Characters {
		if c != nil {
			list = append(list, formula.Int(c.ID))
		}
	}
	return formula.List(list)
}
