package engine

import (
	"errors"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// Play works out an operation that reads or changes the game. It implements formula.Host.
func (x *Execution) Play(n *formula.Node, vars formula.Vars) (v formula.Value) {
	if x.answers != nil && n.Op.Acts() {
		return x.answers[n]
	}
	switch n.Op {
	case formula.OpFormula:
		return x.callFormula(n, vars)
	case formula.OpFill:
		return x.fill(n, vars)
	case formula.OpDo:
		for i := 0; i < len(n.Args) && x.OK(); i++ {
			x.Eval(n.Args[i], vars)
		}
	case formula.OpCall:
		v = x.rules.callWalking(n, vars)
	case formula.OpAsk:
		v = x.ask(n, vars)
	case formula.OpSet, formula.OpAddTo, formula.OpRemove:
		x.assign(n, vars)
	case formula.OpGain:
		id, grant := x.Eval(n.Args[0], vars).N, Grant{Condition: x.Eval(n.Args[1], vars).Index(), Timed: n.Args[2] != nil}
		if grant.Timed {
			grant.Duration = x.Eval(n.Args[2], vars)
		}
		grant.Given = x.details(n.Args[3:], vars)
		x.Conditions.Gain(id, grant)
	case formula.OpGrant:
		id, key := x.Eval(n.Args[0], vars).N, x.Features.KeyOf(x.Eval(n.Args[1], vars).Index())
		x.Features.Grant(id, key, "", x.details(n.Args[2:], vars))
	case formula.OpSetInitiative:
		id, score := x.Eval(n.Args[0], vars).N, x.explained(n.Args[1], initiativePlace, vars)
		if x.need(id) != nil {
			x.Turns.SetInitiative([]int64{id}, state.ScoreOf(score))
		}
	case formula.OpTell:
		x.tellPlayers(n, vars)
	default:
		var args [3]formula.Value
		for i, arg := range n.Args {
			if arg != nil {
				args[i] = x.Eval(arg, vars)
			}
		}
		v = x.apply(n, args[0], args[1], args[2])
	}
	if x.tracing && n.Op.Acts() {
		x.recorder.answers[n] = v
	}
	return v
}

var initiativePlace = &formula.Node{Name: "initiative"}

// apply works out an operation from the values of its arguments.
func (x *Execution) apply(n *formula.Node, a, b, c formula.Value) formula.Value {
	switch {
	case n.Op.Pure():
		return x.Apply(n, a, b)
	case n.Op < formula.OpEveryone:
		return x.readSheet(n, x.Character(a.N), b.Index())
	case !n.Op.Acts():
		return x.readTable(n, a)
	case x.OK():
		return x.act(n, a, b, c)
	}
	return done
}

// readSheet reads something of a character's. key is the stat, condition, feature or item; nil reads as 0 or false.
func (x *Execution) readSheet(n *formula.Node, c *state.Character, key int) (v formula.Value) {
	switch {
	case c == nil:
		x.Fail(errNobodyIn(n.Args[0]))
	case n.Op == formula.OpStat:
		return x.Stats.of(c, n.Index)
	case key < 0:
	case n.Op == formula.OpStatNamed:
		return x.Stats.of(c, key)
	case n.Op == formula.OpHas:
		return formula.Bool(c.Find(key) >= 0)
	case n.Op == formula.OpCarried:
		return formula.Int(c.Carried(key).Count)
	case n.Op == formula.OpHasFeature:
		return formula.Bool(x.Features.find(c, key) >= 0)
	case n.Op == formula.OpFeatureDetail:
		return x.Features.read(c, key, n.Index)
	case n.Op == formula.OpDetail:
		return c.Detail(key, n.Index, x.Program.whileOff(n))
	case n.Op == formula.OpBase:
		return x.Stats.base(c, key)
	case n.Op == formula.OpEquipped:
		return formula.Bool(c.Carried(key).Worn)
	}
	return v
}

// whileOff is what a reading of a condition gives for someone who lacks it: false, a level of 0, or a param's default.
func (p *Program) whileOff(n *formula.Node) formula.Value {
	if n.Op == formula.OpHas || n.Index == formula.DetailLevel {
		return formula.Value{}
	}
	return p.Rules.Conditions[n.Args[1].Value.Index()].Details[n.Index]
}

// readTable works out the other operations that change nothing.
func (x *Execution) readTable(n *formula.Node, a formula.Value) formula.Value {
	switch n.Op {
	case formula.OpEveryone:
		return x.everyone()
	case formula.OpInFight:
		return formula.Bool(x.Fight.Round > 0)
	case formula.OpByTactics:
		return formula.Bool(x.Tactics.ArePlaying)
	case formula.OpActing:
		return formula.Int(x.Fight.Acting())
	case formula.OpRoundNumber:
		return formula.Int(x.Fight.Round)
	case formula.OpInitiative:
		return x.Turns.scoreOf(a.N).Value()
	case formula.OpHasInitiative:
		return formula.Bool(x.Turns.scoreOf(a.N).Set)
	case formula.OpUntil:
		x.need(a.N)
		return formula.Lasting(formula.Until(n.Index), a.N) //nolint:gosec // it was an Until
	default:
		return x.Dice.use(n, x.Dice.read(n, a))
	}
}

func (x *Execution) everyone() formula.Value {
	x.Spend(2 * len(x.Characters))
	ids := make([]formula.Value, 0, len(x.Characters))
	for _, c := range x.Characters {
		if c != nil {
			ids = append(ids, formula.Int(c.ID))
		}
	}
	return formula.List(ids)
}

func (x *Execution) callFormula(n *formula.Node, vars formula.Vars) formula.Value {
	f := x.Program.Rules.Formulas[n.Index]
	frame := x.reserve(f.Slots)
	x.rules.pass(f.Params, n.Args, frame, vars)
	x.descend(4)
	result := x.eval(f.About, f.Value, frame)
	x.ascend()
	x.pop(frame)
	return result
}

var errLongText = errors.New("a text is over the limit of 64 KiB")

func (x *Execution) fill(n *formula.Node, vars formula.Vars) formula.Value {
	if only := soleText(n); only != nil {
		return x.Eval(only, vars)
	}
	var text strings.Builder
	for _, part := range n.Args {
		text.WriteString(x.Show(x.Eval(part, vars), part.Type))
		if text.Len() > words.MaxLine {
			x.Fail(errLongText)
			return formula.Value{}
		}
	}
	x.Spend(40 + 8*text.Len())
	return formula.String(text.String())
}

// soleText gives the one part of a text such as "{name}", if that is text already; or else nil.
func soleText(fill *formula.Node) (only *formula.Node) {
	for _, part := range fill.Args {
		switch {
		case !part.Type.Is(formula.Text):
			return nil
		case part.Op.Fixed() && part.Value.Text() == "":
		case only != nil:
			return nil
		default:
			only = part
		}
	}
	return only
}

// explained works out a value that an effect uses, and records its arithmetic. place is what receives it.
func (x *Execution) explained(n, place *formula.Node, vars formula.Vars) formula.Value {
	v := x.Eval(n, vars)
	if x.tracing && x.OK() && n.Op != formula.OpConst && n.Op != formula.OpVar {
		x.recorder.working(n, place, v, vars)
	}
	return v
}
