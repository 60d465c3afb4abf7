package engine

import (
	"errors"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// A compiler turns typed trees into closures.
type compiler struct {
	program *Program
	// answers, if not nil, is what each roll and call gave when it ran. They then give that again and do nothing.
	answers map[*formula.Node]formula.Value
	// quiet is set if the code will only run without a recorder.
	quiet         bool
	junctionCount int
	// These are set once the Program's fields of the same names should be.
	readsTurn, readsRound bool
}

// compile names every operation and has no default, so that the linter finds one that is forgotten.
func (c *compiler) compile(n *formula.Node) code {
	if n == nil {
		return nil
	}
	if c.answers != nil && n.Op.Acts() {
		return func(*Execution, formula.Vars) formula.Value { return c.answers[n] }
	}
	switch n.Op {
	case formula.OpConst, formula.OpOption, formula.OpVar, formula.OpNeg, formula.OpAdd, formula.OpSub,
		formula.OpMul, formula.OpDiv, formula.OpMod, formula.OpPow, formula.OpEq, formula.OpNe, formula.OpLt, formula.OpLe, formula.OpGt,
		formula.OpGe, formula.OpElse, formula.OpFloor, formula.OpCeil, formula.OpRound,
		formula.OpAbs, formula.OpMin, formula.OpMax, formula.OpCell, formula.OpLookup, formula.OpList, formula.OpRange, formula.OpIn,
		formula.OpLen, formula.OpEntry, formula.OpAll, formula.OpCount, formula.OpSum, formula.OpFilter, formula.OpMap,
		formula.OpFind, formula.OpRowStat, formula.OpOwnRow, formula.OpLeast, formula.OpGreatest:
		return formula.Compiler[*Execution](c.compile).Pure(n)
	case formula.OpNot, formula.OpAnd, formula.OpOr, formula.OpIf, formula.OpLet:
		return c.charted(n)
	case formula.OpAny:
		if isTagTest(n) {
			return c.charted(&formula.Node{Op: formula.OpIf, Args: []*formula.Node{n, truth(true), truth(false)}})
		}
		return formula.Compiler[*Execution](c.compile).Pure(n)
	case formula.OpStat:
		return c.stat(n)
	case formula.OpStatNamed:
		return c.keyed(n, statNamed)
	case formula.OpBase:
		return c.keyed(n, baseNamed)
	case formula.OpHas:
		return c.has(n)
	case formula.OpDetail:
		return c.detail(n)
	case formula.OpCarried:
		return c.keyed(n, carried)
	case formula.OpEquipped:
		return c.keyed(n, equipped)
	case formula.OpEveryone:
		return everyone
	case formula.OpInFight:
		return func(x *Execution, _ formula.Vars) formula.Value { return formula.Bool(x.Fight.Round > 0) }
	case formula.OpActing:
		c.readsTurn = true
		return func(x *Execution, _ formula.Vars) formula.Value { return formula.Int(x.Fight.Acting()) }
	case formula.OpRoundNumber:
		c.readsRound = true
		return func(x *Execution, _ formula.Vars) formula.Value { return formula.Int(x.Fight.Round) }
	case formula.OpInitiative:
		return c.initiative(n, state.Score.Value)
	case formula.OpHasInitiative:
		return c.initiative(n, func(score state.Score) formula.Value { return formula.Bool(score.Set) })
	case formula.OpDoubleDice:
		return c.dice(n, (*rolls).doubled)
	case formula.OpDice:
		return c.dice(n, (*rolls).kept)
	case formula.OpFormula:
		return c.formula(n)
	case formula.OpFill:
		return c.fill(n)
	case formula.OpUntil:
		return c.until(n)
	case formula.OpMaxRoll:
		return c.dice(n, (*rolls).highest)
	case formula.OpRoll:
		return c.dice(n, (*rolls).total)
	case formula.OpRolls:
		return c.dice(n, (*rolls).faces)
	case formula.OpRandom:
		return c.random(n)
	case formula.OpDo:
		return c.sequence(n)
	case formula.OpCall:
		return c.call(n)
	case formula.OpSet:
		return c.change(n, replaced)
	case formula.OpAddTo:
		return c.change(n, plus)
	case formula.OpRemove:
		return c.change(n, without)
	case formula.OpGain:
		return c.gain(n)
	case formula.OpGiven:
		return c.explained(n.Args[0], n)
	case formula.OpLose:
		return c.lose(n)
	case formula.OpGive:
		return c.give(n, 1)
	case formula.OpTake:
		return c.give(n, -1)
	case formula.OpUse:
		return c.use(n)
	case formula.OpHasFeature:
		return c.hasFeature(n)
	case formula.OpFeatureDetail:
		return c.featureDetail(n)
	case formula.OpGrant:
		return c.grant(n)
	case formula.OpRevoke:
		return c.revoke(n)
	case formula.OpUseFeature:
		return c.useFeature(n)
	case formula.OpSay:
		return c.remark(n, say)
	case formula.OpTell:
		return c.tell(n)
	case formula.OpStop:
		return c.remark(n, stop)
	case formula.OpRefuse:
		return c.effect(n, refuse)
	case formula.OpAsk:
		return c.ask(n)
	case formula.OpDismiss:
		return c.effect(n, func(x *Execution, who formula.Value) { x.Choices.dismiss(who.N, n.Index) })
	case formula.OpAnnounce:
		return c.effect(n, func(x *Execution, who formula.Value) { x.hooks.announce(n.Index, who.List()) })
	case formula.OpLoseThis:
		return loseThis
	case formula.OpSetInitiative:
		return c.setInitiative(n)
	case formula.OpPass:
		return c.effect(n, pass)
	}
	return nil
}

// An operand is compiled code or, so as to need no call, the slot of a variable.
type operand struct {
	code code
	slot int
}

func (c *compiler) operand(n *formula.Node) operand {
	if n.Op == formula.OpVar {
		return operand{slot: n.Index}
	}
	return operand{code: c.compile(n)}
}

func (o operand) of(x *Execution, vars formula.Vars) formula.Value {
	if o.code == nil {
		return vars[o.slot]
	}
	return o.code(x, vars)
}

func (c *compiler) all(nodes []*formula.Node) []code {
	codes := make([]code, len(nodes))
	for i, n := range nodes {
		codes[i] = c.compile(n)
	}
	return codes
}

func (c *compiler) formula(n *formula.Node) code {
	f, body := c.program.Rules.Formulas[n.Index], &c.program.formulas[n.Index]
	if inline := inlined(f, n.Args); c.quiet && inline != nil {
		start := chart{c, f.About}.value(inline, -1, given)
		return func(x *Execution, vars formula.Vars) formula.Value { return x.follow(start, vars) }
	}
	args := c.arguments(f.Params, n.Args)
	return func(x *Execution, vars formula.Vars) (result formula.Value) {
		frame := x.reserve(f.Slots)
		args.pass(x, frame, vars)
		x.descend(body.cost)
		if x.OK() {
			result = x.follow(body.start, frame)
			x.blame(f.About)
		}
		x.ascend()
		x.pop(frame)
		return result
	}
}

var errLongText = errors.New("a text is over the limit of 64 KiB")

func (c *compiler) fill(n *formula.Node) code {
	parts := slices.DeleteFunc(slices.Clone(n.Args), func(part *formula.Node) bool {
		return part.Op.Fixed() && part.Type.Is(formula.Text) && part.Value.Text() == ""
	})
	args := c.all(parts)
	if len(parts) == 1 && parts[0].Type.Is(formula.Text) {
		return args[0]
	}
	return func(x *Execution, vars formula.Vars) formula.Value {
		var text strings.Builder
		for i, arg := range args {
			text.WriteString(x.Show(arg(x, vars), parts[i].Type))
			if text.Len() > words.MaxLine {
				x.Fail(errLongText)
				return formula.Value{}
			}
		}
		x.Spend(40 + 8*text.Len())
		return formula.String(text.String())
	}
}

func (c *compiler) until(n *formula.Node) code {
	who, until := c.compile(n.Args[0]), formula.Until(n.Index) //nolint:gosec // it was an Until
	return func(x *Execution, vars formula.Vars) formula.Value {
		id := who(x, vars).N
		x.need(id)
		return formula.Lasting(until, id)
	}
}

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
