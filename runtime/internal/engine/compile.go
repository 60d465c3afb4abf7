package engine

import (
	"errors"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// programs is the compiled form of the ruleset, filled in as play reaches it.
type programs struct {
	codes          map[*formula.Node]program
	routines       map[*model.Body]*routine
	thresholds     []*routine
	thresholdSlots int // the largest frame of any
	actions        []*action
	stats          []statPlan
	pools          []int
	// conditionMasks and itemMasks give the stats that each may modify.
	conditionMasks, itemMasks []uint64
	// hooked tells whether anything at all listens for an event.
	hooked [model.Timer + 1]bool
}

// A program is a compiled expression and what one run of it is charged.
type program struct {
	code formula.Code
	cost int
}

func (m *Machine) prepare() {
	m.codes, m.routines = map[*formula.Node]program{}, map[*model.Body]*routine{}
	m.actions = make([]*action, len(m.Rules.Actions))
	m.planStats()
	for _, t := range m.Rules.Thresholds {
		m.thresholds, m.thresholdSlots = append(m.thresholds, m.routine(&t.Body)), max(m.thresholdSlots, t.Slots)
	}
	for event := range m.hooked {
		m.hooked[event] = m.Rules.Hooks[event] != nil
		for _, c := range m.Rules.Conditions {
			m.hooked[event] = m.hooked[event] || c.Hooks[event] != nil
		}
	}
}

// eval runs an expression of the ruleset.
func (m *Machine) eval(n *formula.Node, vars formula.Vars) formula.Value {
	p, ok := m.codes[n]
	if !ok {
		p = program{m.Compile(n), n.Size() + 4}
		m.codes[n] = p
	}
	if !m.Spend(p.cost) {
		return formula.Value{}
	}
	return p.code(vars)
}

// evalFor is eval on behalf of a block, which gets the blame if it fails.
func (m *Machine) evalFor(about *model.About, n *formula.Node, vars formula.Vars) (v formula.Value) {
	if m.flow == running {
		if v = m.eval(n, vars); m.flow == failed {
			m.blame(about)
		}
	}
	return v
}

// Formula works out an expression about one character.
func (m *Machine) Formula(f *model.Formula, id int64) formula.Value {
	frame := m.about(id, f.Slots)
	defer m.pop(frame)
	return m.evalFor(f.About, f.Value, frame)
}

// Compile implements formula.Host.
func (m *Machine) Compile(n *formula.Node) formula.Code { return m.compile(m, n) }

// compile compiles n, with h compiling its arguments. Only the explainer passes a Host of its own.
func (m *Machine) compile(h formula.Host, n *formula.Node) formula.Code {
	switch {
	case n == nil:
		return nil
	case n.Op.Pure():
		return formula.Pure(h, n)
	case n.Op >= formula.OpDo && n.Op != formula.OpBase:
		return m.effect(n)
	}
	args := compileAll(h, n.Args)
	switch n.Op {
	case formula.OpEveryone:
		return func(formula.Vars) formula.Value { return m.everyone() }
	case formula.OpInFight:
		return func(formula.Vars) formula.Value { return formula.Bool(m.Fight.Round > 0) }
	case formula.OpFormula:
		return m.callFormula(m.Rules.Formulas[n.Index], args)
	case formula.OpFill:
		return m.fill(n, args)
	case formula.OpUntil:
		return func(vars formula.Vars) formula.Value {
			who := args[0](vars).N
			m.get(who)
			return formula.Lasting(formula.Until(n.Index), who) //nolint:gosec // it was an Until
		}
	case formula.OpRoll, formula.OpRolls, formula.OpMaxRoll:
		return m.roll(n, args[0])
	default:
		return m.read(n, args)
	}
}

func compileAll(h formula.Host, nodes []*formula.Node) []formula.Code {
	codes := make([]formula.Code, len(nodes))
	for i, n := range nodes {
		codes[i] = h.Compile(n)
	}
	return codes
}

// read compiles the reading of something that a character has.
func (m *Machine) read(n *formula.Node, args []formula.Code) formula.Code {
	who, index := args[0], n.Index
	// Most reads are like self.x or target.x. Those go straight to the slot, which halves their cost.
	if subject := n.Args[0]; subject.Op == formula.OpVar {
		slot := subject.Index
		switch {
		case n.Op == formula.OpStat && m.stats[index].stored:
			bit := state.Bit(index)
			return func(vars formula.Vars) formula.Value {
				if c := m.Character(vars[slot].N); c == nil {
					return m.missing(subject)
				} else if c.Modified&bit == 0 {
					return c.Base[index]
				}
				return m.Stat(vars[slot].N, index)
			}
		case n.Op == formula.OpHas && n.Args[1].Op == formula.OpConst:
			condition := n.Args[1].Value.Index()
			return func(vars formula.Vars) formula.Value {
				if c := m.Character(vars[slot].N); c != nil {
					return formula.Bool(c.Find(condition) >= 0)
				}
				return m.missing(subject)
			}
		case n.Op == formula.OpDetail:
			condition := n.Args[1].Value.Index()
			return func(vars formula.Vars) formula.Value {
				if c := m.Character(vars[slot].N); c != nil {
					return m.detail(c, condition, index)
				}
				return m.missing(subject)
			}
		}
	}
	if n.Op == formula.OpStat {
		return func(vars formula.Vars) formula.Value { return m.Stat(who(vars).N, index) }
	}
	return func(vars formula.Vars) formula.Value {
		id, key := who(vars).N, args[1](vars).Index()
		c := m.get(id)
		if c == nil || key < 0 { // nil names no stat, condition or item: it reads as 0 or false
			return formula.Value{}
		}
		switch n.Op {
		case formula.OpStatNamed:
			return m.Stat(id, key)
		case formula.OpBase:
			if plan := &m.stats[key]; plan.Value != nil {
				return m.clamp(c, plan, m.ofSelf(plan, plan.Value, id))
			}
			return m.clamp(c, &m.stats[key], c.Base[key])
		case formula.OpHas:
			return formula.Bool(c.Find(key) >= 0)
		case formula.OpDetail:
			return m.detail(c, key, index)
		default:
			at, found := c.Stack(key)
			if found && n.Op == formula.OpCarried {
				return formula.Int(c.Items[at].Count)
			}
			return formula.Bool(found && c.Items[at].Worn)
		}
	}
}

// missing fails the reading of a variable that holds nobody.
func (m *Machine) missing(variable *formula.Node) formula.Value {
	m.Fail(nobodyIn(variable.Name))
	return formula.Value{}
}

func (m *Machine) everyone() formula.Value {
	m.Spend(2 * len(m.Characters))
	list := make([]formula.Value, 0, m.Roster.Len())
	for _, c := range m.Characters {
		if c != nil {
			list = append(list, formula.Int(c.ID))
		}
	}
	return formula.List(list)
}

// frameFor makes the frame of a call: the arguments, then defaults for the rest.
func (m *Machine) frameFor(params []*model.Param, slots int, args []formula.Code, caller formula.Vars) formula.Vars {
	frame := m.push(slots)
	for i, arg := range args {
		frame[params[i].Slot] = arg(caller)
	}
	for _, p := range params[len(args):] {
		m.fallBack(p, frame)
	}
	return frame
}

func (m *Machine) fallBack(p *model.Param, frame formula.Vars) {
	switch {
	case p.Default == nil:
	case p.Default.Op == formula.OpConst:
		frame[p.Slot] = p.Default.Value
	default:
		if m.descend(1) { // a default can call the very formula that it belongs to
			frame[p.Slot] = m.evalFor(p.About, p.Default, frame)
		}
		m.depth--
	}
}

func (m *Machine) callFormula(f *model.Formula, args []formula.Code) formula.Code {
	var body program
	return func(vars formula.Vars) (result formula.Value) {
		if body.code == nil {
			body = program{m.Compile(f.Value), f.Value.Size() + 4}
		}
		frame := m.frameFor(f.Params, f.Slots, args, vars)
		if m.descend(body.cost) {
			if result = body.code(frame); m.flow == failed {
				m.blame(f.About)
			}
		}
		m.depth--
		m.pop(frame)
		return result
	}
}

var errLongText = errors.New("a text is over the limit of 64 KiB")

func (m *Machine) fill(n *formula.Node, args []formula.Code) formula.Code {
	return func(vars formula.Vars) formula.Value {
		var text strings.Builder
		for i, arg := range args {
			if text.WriteString(m.ShowValue(arg(vars), n.Args[i].Type)); text.Len() > words.MaxLine {
				m.Fail(errLongText)
				return formula.Value{}
			}
		}
		m.Spend(40 + 8*text.Len())
		return formula.String(text.String())
	}
}
