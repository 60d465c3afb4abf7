package engine

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// MostRounds is how long a fight is played out before it is taken for one that cannot end.
const MostRounds = 1000

// Sides is who fights whom.
type Sides [2][]int64

type tactic struct {
	*model.Tactic
	// place is its position among the tactics.
	place   int
	routine *routine
	// needsUse is set if it uses the feature that it belongs to.
	needsUse bool
	// owner has the state.Bit of that feature, if there is one.
	owner uint64
}

// addTactic adds one to those that share a frame, so that the sides are worked out once a turn.
func (p *Program) addTactic(t *model.Tactic) {
	body := p.newRoutine(t.About, &t.Body)
	body.tested, body.isTactic = true, true // in choosing the tactic
	var bit uint64
	if t.Feature >= 0 {
		body.selfSlot, body.owner, bit = model.SlotBearer, &owner{model.OfFeature, t.Feature}, state.Bit(t.Feature)
	}
	p.tactics = append(p.tactics, &tactic{t, len(p.tactics), body, usesOwnFeature(t), bit})
	p.tacticSlots = max(p.tacticSlots, t.Slots)
}

func usesOwnFeature(t *model.Tactic) bool {
	for n := range nodesOf(t.Rules) {
		if n.Op == formula.OpUseFeature && n.Args[1].Op == formula.OpConst && n.Args[1].Value.Index() == t.Feature {
			return true
		}
	}
	return false
}

// tactics plays the turns that nobody types.
type tactics struct {
	x *Execution
	// ArePlaying is set in a move that they play.
	ArePlaying bool
	// asked is the playout that the sentence at hand has asked for.
	asked      *Playout
	lastLineup lineup
	// ownOrder is a turn order that this execution has made, and so may mark in place.
	ownOrder []state.Place
	// sideAtHand is 1 or 2, while that side is being told which it is.
	sideAtHand formula.Value
	// lists has the allies, enemies and fallen of whoever is choosing a tactic, where compiled code can find them.
	lists [3]formula.Value
}

// PlayOut gets two sides fighting. Their turns are left to Begin and Continue, so that odds can take them singly.
func (t *tactics) PlayOut(sides Sides) { t.playOut(sides, nil) }

var coin, _ = dice.Parse("1d2") // it is good notation

// TossAndPlayOut is PlayOut for a simulation, in which the order of adding must favour neither side. A fight that is
// under way keeps its order.
func (t *tactics) TossAndPlayOut(sides Sides) {
	winners := sides[1]
	if t.x.Fight.Round == 0 && t.x.Dice.Roll(coin) == 1 {
		winners = sides[0]
	}
	t.playOut(sides, winners)
	if t.asked != nil {
		t.asked.simulated = true
	}
}

func (t *tactics) playOut(sides Sides, tossWinners []int64) {
	x := t.x
	if x.Program.Rules.Defeated == nil {
		x.Abort(errors.New("these rules do not say who is defeated, so no fight can end; give the ruleset block defeated = TEST"))
	}
	t.needApart(sides)
	if !x.OK() {
		return
	}
	if t.isDecided(sides) {
		t.tellOutcome(sides)
		return
	}
	fighters := x.Fight.Fighters()
	newcomers := slices.DeleteFunc(slices.Concat(sides[0], sides[1]), func(id int64) bool { return slices.Contains(fighters, id) })
	slices.Sort(newcomers)
	t.takeSides(sides)
	x.hooks.raiseFor(model.PlayOut, newcomers...)
	if x.Fight.Round == 0 {
		x.Turns.startFight(newcomers, tossWinners)
	} else {
		x.Turns.Join(newcomers, noScore)
	}
	x.Choices.answerByDefault()
	t.asked = &Playout{Sides: sides, LastRound: x.Fight.Round + MostRounds - 1}
}

func (t *tactics) takeSides(sides Sides) {
	t.ArePlaying = true
	for i, ids := range sides {
		t.sideAtHand = formula.Nth(i)
		t.x.hooks.raiseFor(model.TakeSides, ids...)
	}
}

// needApart rejects sides that share a character.
func (t *tactics) needApart(sides Sides) {
	x := t.x
	x.Spend(len(sides[0]) * len(sides[1]) / 4)
	if !x.OK() {
		return
	}
	for _, id := range sides[0] {
		if slices.Contains(sides[1], id) {
			x.Abort(fmt.Errorf("%s is on both sides; name each character once", x.Name(id)))
		}
	}
}

func (t *tactics) remedy() string {
	if t.x.Program.Rules.Tactics == nil {
		return `these rules have no tactics, so write one, as in tactic "attack" { do = … }`
	}
	return "see that someone can harm the other side, or type play turn to watch one turn"
}

// PlayTurn plays the current turn and begins the next. The GM is there, so questions stay open.
func (t *tactics) PlayTurn(sides Sides) {
	x := t.x
	if x.Program.Rules.Tactics == nil {
		x.Reject("%s", t.remedy())
	}
	if x.OK() {
		t.takeSides(sides)
		t.act(t.decide(sides), sides)
		x.Turns.Next()
	}
}

// An intent is what is to be done on a turn. The zero intent is nothing, and goes untold.
type intent struct {
	who int64
	// hindrance is what costs them the turn. Failing that, tactic is what they play, or nil if none fits.
	hindrance               *model.Condition
	tactic                  *tactic
	feature                 state.FeatureKey // the copy whose tactic it is, if it is a feature's
	allies, enemies, fallen formula.Value
}

// decide finds the first tactic that fits whoever is acting, if they are on a side and able.
func (t *tactics) decide(sides Sides) intent { return t.decideFrom(0, false, sides) }

func (t *tactics) decideFrom(place int, onlyExtras bool, sides Sides) intent {
	x := t.x
	id := x.Fight.Acting()
	if id == 0 {
		return intent{}
	}
	m := t.lineup(sides)
	side := m.fighters[x.Fight.Turn].side
	if side < 0 || m.fighters[x.Fight.Turn].isDown {
		return intent{}
	}
	decided := intent{who: id, hindrance: x.Turns.hindrance(id)}
	if decided.hindrance == nil {
		frame := t.frame(id, m, side)
		decided.tactic, decided.feature = t.choose(place, onlyExtras, frame)
		decided.allies = frame[model.SlotAllies]
		decided.enemies = frame[model.SlotEnemies]
		decided.fallen = frame[model.SlotFallen]
		x.pop(frame)
	}
	return decided
}

// act does what was decided, and the rest of that turn: each extra tactic that fits, and the first of the others.
func (t *tactics) act(decided intent, sides Sides) {
	x := t.x
	switch {
	case decided.who == 0:
	case decided.hindrance != nil:
		t.note(decided.who, event.Skipped{Label: decided.hindrance.Label})
	case decided.tactic == nil:
		t.note(decided.who, event.Tactic{})
	}
	onlyExtras := false
	for decided.tactic != nil && x.OK() {
		frame := x.frameOf(decided.who, max(decided.tactic.Slots, model.SlotFallen+1))
		frame[model.SlotAllies] = decided.allies
		frame[model.SlotEnemies] = decided.enemies
		frame[model.SlotFallen] = decided.fallen
		t.perform(decided, frame)
		x.pop(frame)
		x.Settle()
		onlyExtras = onlyExtras || !decided.tactic.Extra
		next := decided.tactic.place + 1
		if onlyExtras && !t.hasExtra(decided.who, next) {
			return // with no look at the others, which exact odds would have to allow for
		}
		decided = t.decideFrom(next, onlyExtras, sides)
	}
}

func (t *tactics) hasExtra(id int64, from int) bool {
	return slices.ContainsFunc(t.x.tacticsOf(id), func(other *tactic) bool {
		return other.place >= from && other.Extra && other.owner&^t.x.Characters[id].Featured == 0
	})
}

func (t *tactics) note(id int64, fact event.Fact) {
	if t.x.tracing {
		t.x.recorder.note(id, fact)
	}
}

// perform runs a tactic. Nobody is there to overrule a refusal, so it stops only its own block.
func (t *tactics) perform(decided intent, frame formula.Vars) {
	x, tactic, bearer := t.x, decided.tactic, bearing{id: decided.who}
	if c := x.Characters[decided.who]; tactic.Feature >= 0 {
		f := c.Features[c.LocateFeature(decided.feature)]
		bearer.feature = &f
	}
	if x.tracing {
		restore := x.recorder.under(tactic.About)
		t.note(frame[0].N, event.Tactic{Name: tactic.Name, Label: tactic.Label})
		restore()
	}
	x.rules.automatic = true
	x.hooks.runAs(bearer, tactic.routine, frame, false)
	x.rules.automatic = false
}

// frame pushes what a tactic sees, for a character of one side.
func (t *tactics) frame(id int64, m *lineup, side int) formula.Vars {
	frame := t.x.reserve(t.x.Program.tacticSlots)
	frame[0] = formula.Int(id)
	frame[model.SlotAllies] = m.standing[side]
	frame[model.SlotEnemies] = m.standing[1-side]
	frame[model.SlotFallen] = m.fallen[side]
	return frame
}

// choose gives the first tactic from some place on whose when holds, or nil. With no enemy left there is nothing to play.
func (t *tactics) choose(from int, onlyExtras bool, frame formula.Vars) (*tactic, state.FeatureKey) {
	if len(frame[model.SlotEnemies].List()) == 0 {
		return nil, state.FeatureKey{}
	}
	c := t.x.Characters[frame[0].N]
	copy(t.lists[:], frame[model.SlotAllies:])
	for _, tactic := range t.x.tacticsOf(c.ID) {
		if tactic.place < from || tactic.owner&^c.Featured != 0 || onlyExtras && !tactic.Extra {
			continue
		}
		if tactic.Feature < 0 && t.fits(tactic, nil, frame) {
			return tactic, state.FeatureKey{}
		}
		for at := c.FindFeature(tactic.Feature); at >= 0 && at < len(c.Features) && c.Features[at].Feature == tactic.Feature; at++ {
			if t.fits(tactic, &c.Features[at], frame) {
				return tactic, c.Features[at].FeatureKey
			}
		}
	}
	return nil, state.FeatureKey{}
}

// fits reports whether a tactic can be played, with one copy of its feature if it has one.
func (t *tactics) fits(tactic *tactic, f *state.Feature, frame formula.Vars) bool {
	x, id := t.x, frame[0].N
	if tactic.needsUse && f != nil && x.Features.Left(id, f) < x.Features.cost(id, f) {
		return false
	}
	if v := x.wouldRun(tactic.routine, id); v != might || tactic.When == nil {
		return v != wouldNot
	}
	if f != nil {
		frame[model.SlotBearer] = frame[0]
		x.Features.load(frame[model.SlotBearer+1:], id, f)
	}
	return x.eval(tactic.About, tactic.When, frame).True()
}

// Idle lists the undefeated of a fight whom no tactic fits just now.
func (t *tactics) Idle(sides Sides) (ids []int64) {
	for side := range sides {
		for _, id := range sides[side] {
			frame := t.frame(id, t.lineup(sides), side)
			if !t.x.Turns.Defeated(id) && t.Standing(sides[1-side]) {
				if tactic, _ := t.choose(0, false, frame); tactic == nil {
					ids = append(ids, id)
				}
			}
			t.x.pop(frame)
		}
	}
	return ids
}

// A Playout is a fight that is being played out. It never changes.
//
// Each turn is played in two halves: the tactic, and then all that leads up to the next one. The first has most of the
// dice, and the second looks at everyone, so exact odds can reuse the first far more often if it stands alone.
type Playout struct {
	Sides Sides
	// LastRound is the last that will be played.
	LastRound int64
	// next is what is about to be done, unless hasActed.
	next     intent
	hasActed bool
	// simulated is set if it is played for a report, for which the places of the defeated are marked.
	simulated bool
}

// Key appends bytes that are equal for two playouts of one command when the same is about to be done in both. Their sides
// follow from the names at the table.
func (b *Playout) Key(key []byte) []byte {
	if b.hasActed {
		return append(key, 0)
	}
	key = append(key, 1)
	if b.next.tactic != nil {
		key = append(key, b.next.tactic.Address+" "+b.next.feature.Name...)
	}
	key = binary.AppendVarint(append(key, 0), b.next.who)
	return state.AppendValues(key, []formula.Value{b.next.allies, b.next.enemies, b.next.fallen})
}

// Begin gives the playout that a sentence asked for, or nil if there is none or it is over before its first turn.
func (t *tactics) Begin() *Playout {
	playout := t.asked
	t.asked = nil
	if playout == nil || !t.x.OK() {
		return nil
	}
	if t.isDecided(playout.Sides) {
		t.tellOutcome(playout.Sides)
		return nil
	}
	playout.next = t.decide(playout.Sides)
	return playout
}

// Continue plays half a turn of a playout. It gives nil once a side is defeated, and leaves the fight at the turn in which
// that happened.
func (t *tactics) Continue(playout *Playout) *Playout {
	next := *playout
	goesOn := t.playHalf(&next)
	if !goesOn {
		return nil
	}
	return &next
}

// Finish plays all the rest of a playout.
func (t *tactics) Finish(playout Playout) {
	for goesOn := true; goesOn && t.x.OK(); {
		goesOn = t.playHalf(&playout)
		t.x.Settle()
	}
}

// playHalf moves a playout on in place, and reports whether there is more of it.
func (t *tactics) playHalf(playout *Playout) bool {
	x := t.x
	if x.Fight.Round > playout.LastRound {
		x.Reject("neither side is defeated after %d rounds, so this fight cannot be played out; %s", MostRounds, t.remedy())
		return false
	}
	if !playout.hasActed {
		t.act(playout.next, playout.Sides)
		playout.next, playout.hasActed = intent{}, true
		return true
	}
	if t.takeStock(playout) {
		return false
	}
	x.Turns.close()
	if x.Fight.Between && t.takeStock(playout) {
		if !playout.simulated { // a report counts this round as the last, but at a table it is always someone's turn
			x.Turns.openNext()
		}
		return false
	}
	x.Turns.openNext()
	if t.takeStock(playout) {
		return false
	}
	playout.next, playout.hasActed = t.decide(playout.Sides), false
	return true
}

// takeStock answers what is open and counts the sides. It reports whether the fight is over.
func (t *tactics) takeStock(playout *Playout) (over bool) {
	t.x.Choices.answerByDefault()
	m := t.lineup(playout.Sides)
	if playout.simulated && m.unmarked {
		t.markDropped(m)
	}
	over = (m.standing[0].List() == nil || m.standing[1].List() == nil) && t.isDecided(playout.Sides)
	if over {
		t.tellOutcome(playout.Sides)
	}
	return over
}

func (t *tactics) markDropped(m *lineup) {
	if !identical(t.ownOrder, t.x.Fight.Order) {
		t.ownOrder = slices.Clone(t.x.Fight.Order)
	}
	order := t.ownOrder
	for i := range order {
		order[i].Dropped = order[i].Dropped || m.fighters[i].isDown
	}
	t.x.Fight.Order, m.places, m.unmarked = order, order, false
}

// A lineup is who is standing and who has fallen on each side, in turn order. Every turn asks, and few change it.
type lineup struct {
	standing, fallen [2]formula.Value
	// unmarked is set if the place of one of the fallen does not say that they have dropped.
	unmarked bool
	// It was made for these sides and places, and has a fighter for each place.
	sides    Sides
	places   []state.Place
	fighters []fighter
}

type fighter struct {
	id     int64
	side   int // or -1 for neither
	isDown bool
}

// identical reports whether two slices are the very same one, and not empty.
func identical[T any](a, b []T) bool { return len(a) == len(b) && len(a) > 0 && &a[0] == &b[0] }

const everybody = ^uint64(0)

// lineup is good until something changes.
func (t *tactics) lineup(sides Sides) *lineup {
	x, m, w := t.x, &t.lastLineup, &t.x.Program.watchers
	isNew := !identical(m.places, x.Fight.Order) || !identical(m.sides[0], sides[0]) || !identical(m.sides[1], sides[1])
	if isNew {
		x.Spend(len(x.Fight.Order) * (len(sides[0]) + len(sides[1])) / 4)
		m.begin(x.Fight.Order, sides)
	}
	if isNew || w.ofAnything&w.defeat != 0 {
		x.draft.mayBeDefeated = everybody
	}
	if x.draft.mayBeDefeated != 0 {
		m.revise(x, isNew)
	}
	return m
}

func (m *lineup) begin(places []state.Place, sides Sides) {
	*m = lineup{sides: sides, places: places, fighters: make([]fighter, len(places))}
	for i, place := range places {
		side := slices.IndexFunc(sides[:], func(ids []int64) bool { return !place.Gone && slices.Contains(ids, place.Who) })
		m.fighters[i] = fighter{id: place.Who, side: side}
	}
}

// revise asks again about those who may have fallen or got up.
func (m *lineup) revise(x *Execution, isNew bool) {
	changed := [2]bool{isNew, isNew}
	x.Spend(2 * len(m.fighters))
	for i := range m.fighters {
		f := &m.fighters[i]
		if x.draft.mayBeDefeated&state.Bit(int(f.id)) != 0 && f.side >= 0 && x.Turns.Defeated(f.id) != f.isDown {
			f.isDown, changed[f.side] = !f.isDown, true
			m.unmarked = m.unmarked || f.isDown && !m.places[i].Dropped
		}
	}
	x.draft.mayBeDefeated = 0
	for side := range changed {
		if changed[side] {
			standing := m.list(make([]formula.Value, 0, len(m.sides[side])), side, false)
			m.standing[side], m.fallen[side] = formula.List(standing), formula.List(m.list(standing[len(standing):], side, true))
		}
	}
}

// list appends those of a side who are down, or those who are not.
func (m *lineup) list(ids []formula.Value, side int, down bool) []formula.Value {
	for _, f := range m.fighters {
		if f.side == side && f.isDown == down {
			ids = append(ids, formula.Int(f.id))
		}
	}
	return ids
}

// Defeated reports whether the rules count a character as out of a fight. If they do not say, nobody is.
func (t turns) Defeated(id int64) bool {
	return t.x.Program.defeated != nil && t.x.Program.defeated.isTrueOf(t.x, id)
}

// Killed reports whether the rules count a character as lost for good. If they do not say, nobody is.
func (t *tactics) Killed(id int64) bool {
	return t.x.Program.killed != nil && t.x.Program.killed.isTrueOf(t.x, id)
}

// Dropped reports whether a character is defeated, or has been at any time in the fight that is being simulated.
func (t *tactics) Dropped(id int64) bool {
	return slices.ContainsFunc(t.x.Fight.Order, func(p state.Place) bool { return p.Who == id && p.Dropped }) || t.x.Turns.Defeated(id)
}

// Standing reports whether anyone of a side is undefeated.
func (t *tactics) Standing(side []int64) bool {
	return slices.ContainsFunc(side, func(id int64) bool { return !t.x.Turns.Defeated(id) })
}

// isDecided reports whether a side is defeated.
func (t *tactics) isDecided(sides Sides) bool {
	first, second := t.Standing(sides[0]), t.Standing(sides[1])
	return !first || !second
}

// tellOutcome records who is left standing in a fight that is decided.
func (t *tactics) tellOutcome(sides Sides) {
	x := t.x
	if x.recorder != nil && x.OK() {
		standing := slices.DeleteFunc(slices.Concat(sides[0], sides[1]), x.Turns.Defeated)
		x.recorder.decided(standing)
	}
}
