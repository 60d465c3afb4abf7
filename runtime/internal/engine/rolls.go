package engine

import (
	"errors"
	"maps"
	"math"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/runtime/internal/event"
)

// rolls rolls dice for commands and rules.
type rolls struct {
	x      *Execution
	roller Roller
	// Asking is the part of the rules that is rolling now. It is zero for dice that were typed.
	Asking Asking
}

// An Asking is a call of roll or rolls, and the dice that it was given.
type Asking struct {
	Call *formula.Node
	Dice *dice.Expr
}

// Roll gives the total of a number or dice.
func (r *rolls) Roll(e *dice.Expr) int64 {
	result := r.throw(e, r.x.tracing)
	if r.x.tracing && e.Dice() > 0 {
		r.x.recorder.note(0, event.Roll{Result: result})
	}
	return result.Total
}

func (r *rolls) throw(e *dice.Expr, inFull bool) dice.Result {
	x := r.x
	x.Spend(e.Size())
	if !x.OK() {
		return dice.Result{}
	}
	if e.Dice() == 0 {
		total, err := e.Highest()
		if err != nil {
			x.Abort(err)
		}
		return dice.Result{Total: total}
	}
	x.draft.changes++
	result, err := r.roller.Roll(e, inFull)
	if err == nil {
		return result
	}
	_, typed := errors.AsType[faceError](err)
	if typed {
		x.Abort(err)
	} else {
		x.Fail(err)
	}
	return result
}

// AtLeast raises a rolled amount that came out too low, and says so. Refusing it would be no use: the dice are
// taken back with the command, and would fall the same way again.
func (r *rolls) AtLeast(rolled, least int64, label string) int64 {
	if rolled < least && r.x.tracing {
		r.x.recorder.note(0, event.Raised{Label: label, From: rolled, To: least})
	}
	return max(rolled, least)
}

// Queue gives the faces of real dice for the next rolls to use.
func (r *rolls) Queue(faces []int64) {
	generator, ok := r.roller.(*Generator)
	if !ok || !generator.Recording {
		r.x.Abort(errors.New("dice gives the faces of real dice, so it cannot be part of odds"))
		return
	}
	generator.Queue = faces
	r.x.Tell(0, event.Queued{Faces: faces})
}

// joined gives the sum of two sets of dice, not yet rolled. Either may be none.
func (r *rolls) joined(first, second string) formula.Value {
	if first != "" && second != "" && second[0] != '-' {
		first += "+"
	}
	if first+second == "" {
		return formula.Value{}
	}
	r.x.Spend(len(first) + len(second))
	e, err := r.x.Program.notations.parse(r.x, first+second)
	if err != nil {
		r.x.Fail(err)
		return formula.Value{}
	}
	return e.spelt
}

func (r *rolls) highest(e *notation) formula.Value {
	r.x.Spend(e.Size())
	total, err := e.Highest()
	if err != nil {
		r.x.Fail(err)
	}
	return formula.Int(total)
}

func (r *rolls) faces(e *notation) formula.Value {
	one, count, ok := e.Each()
	if !ok {
		r.x.Fail(errors.New("rolls needs plain dice such as 3d6"))
	}
	list := make([]formula.Value, count)
	for i := range list {
		list[i].N = r.throw(one, false).Total
	}
	if r.x.tracing {
		told := event.Faces{Notation: e.String()}
		for _, face := range list {
			told.Faces = append(told.Faces, face.N)
		}
		r.x.recorder.note(0, told)
	}
	return formula.List(list)
}

var errNoDice = errors.New("there are no dice here to roll; set some, or have the rule test … != nil first")

// read parses the notation that an operation was given, or fails the command and gives nil.
func (r *rolls) read(n *formula.Node, text formula.Value) *notation {
	e, err := r.x.Program.notations.parse(r.x, text.Text())
	if text.Text() == "" && n.Args[0].Type.Is(formula.Dice) {
		err = errNoDice
	}
	if err != nil {
		r.x.Fail(err)
		return nil
	}
	return e
}

// use does whatever an operation does with notation, which may be nil.
func (r *rolls) use(n *formula.Node, e *notation) (v formula.Value) {
	if e == nil {
		return v
	}
	r.Asking = Asking{n, e.Expr}
	switch n.Op {
	case formula.OpRoll:
		v = formula.Int(r.Roll(e.Expr))
	case formula.OpRolls:
		v = r.faces(e)
	case formula.OpMaxRoll:
		v = r.highest(e)
	case formula.OpDoubleDice:
		r.x.Spend(e.Size())
		v = e.doubled()
	default:
		v = e.spelt
	}
	r.Asking = Asking{}
	return v
}

// pick takes an entry of a list with a die of as many sides, so that the table can roll it and odds can count it.
func (r *rolls) pick(random *formula.Node, entries []formula.Value) formula.Value {
	if len(entries) == 0 {
		return r.x.NoEntry(random)
	}
	return entries[r.oneOf(len(entries))]
}

// oneOf gives a position among some. With one to choose from, no die is rolled.
func (r *rolls) oneOf(count int) int64 {
	if count == 1 {
		return 0
	}
	die, err := r.x.Program.notations.parse(r.x, "1d"+strconv.Itoa(count))
	if err != nil {
		r.x.Fail(err)
		return 0
	}
	return max(1, r.Roll(die.Expr)) - 1
}

// notations remembers the dice that rules have rolled, since notation can be put together in play and parsing it
// costs far more than rolling it.
type notations struct {
	parsed atomic.Pointer[map[string]*notation] // which is replaced, never changed
}

type notation struct {
	*dice.Expr
	spelt   formula.Value
	doubled func() formula.Value
	// These are set if it is only some plain dice and a number.
	count, sides, bonus int64
}

func (n *notations) parse(x *Execution, text string) (*notation, error) {
	const mostKept, parseCost = 1000, 3000
	var known map[string]*notation
	if parsed := n.parsed.Load(); parsed != nil {
		known = *parsed
	}
	if e := known[text]; e != nil {
		return e, nil
	}
	parsed, err := dice.Parse(text)
	if err != nil {
		return nil, err
	}
	e := &notation{Expr: parsed, spelt: formula.String(parsed.String())}
	e.doubled = sync.OnceValue(func() formula.Value { return formula.String(parsed.Doubled().String()) })
	if highest, err := parsed.Highest(); err == nil && highest > math.MinInt32 { // or a lower roll might overflow
		e.count, e.sides, _ = parsed.Plain()
		e.bonus = highest - e.count*e.sides
	}
	if len(known) < mostKept {
		more := map[string]*notation{text: e}
		maps.Copy(more, known)
		n.parsed.Store(&more)
	} else {
		x.Spend(parseCost)
	}
	return e, nil
}
