package engine

import (
	"errors"
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// ErrSurprised ends a command that has changed something which its code took for a constant. That code is dropped, and the
// fight must be played again from its start.
var ErrSurprised = errors.New("the fight changed something that no fight before it had")

// assumptions lets code take for constants all that no fight has yet changed, which is most of every sheet.
type assumptions struct {
	// fights counts those that have begun.
	fights int
	// start is the table as the first fight began. everyone is its characters, and sheets has the table's own too.
	start    state.State
	sheets   []*state.Character
	everyone []operand
	stats    []fact
	// borne is for having a feature, condition or item, and for all about the last two. details is for those of features.
	borne   [model.OfItem + 1][]fact
	details [][]fact
	// kinds has, for each condition whose copies are told apart by a row of a table, the rows that there have been.
	kinds []kinds
}

type kinds struct {
	seen      []formula.Value
	isAssumed bool
}

// A fact is what is known of one thing that a fight might change, as the state.Bit of each character.
type fact struct{ changesFor, assumedFor uint64 }

// holds reports whether a character's can be taken for a constant, which it is from then on.
func (s *fact) holds(c *state.Character) bool {
	bit := state.Bit(int(c.ID)) &^ s.changesFor
	s.assumedFor |= bit
	return bit != 0
}

// Assume is for each of many fights that begin alike, with the state that this one begins in. The first few are only
// watched, to see what fights change. In the rest, any command may fail with ErrSurprised. isAsBefore says that the state
// is the very same each time.
func (x *Execution) Assume(start state.State, isAsBefore bool) {
	const fightsWatched = 100 // which take about as long as compiling again after one surprise
	if x.fightCode == nil {
		x.fightCode = newCodeCache(x, newAssumptions(x.Program.Rules, start))
	}
	a := x.fightCode.assumptions
	if !slices.EqualFunc(a.start.Characters, start.Characters, func(a, b *state.Character) bool { return (a == nil) == (b == nil) }) {
		return
	}
	x.assumed, x.code = a, nil
	for i := 0; i < len(a.sheets) && (!isAsBefore || a.fights == 0); i++ {
		x.noteDifferences(a.sheets[i], start.Character(a.sheets[i].ID))
	}
	a.fights++
	if a.fights > fightsWatched {
		x.code = x.fightCode
	}
}

func newAssumptions(rules *model.Ruleset, start state.State) *assumptions {
	a := &assumptions{start: start, stats: make([]fact, len(rules.Stats))}
	a.start.Characters = slices.Clone(start.Characters) // whose memory is used again for the next fight
	for _, id := range start.Everyone() {
		a.start.Characters[id], a.everyone = start.Characters[id].Clone(), append(a.everyone, constant(formula.Int(id)))
	}
	if start.Shared != nil {
		a.start.Shared = start.Shared.Clone()
	}
	for _, id := range start.Holders() {
		a.sheets = append(a.sheets, a.start.Character(id))
	}
	a.borne[model.OfFeature] = make([]fact, len(rules.Features))
	a.borne[model.OfCondition] = make([]fact, len(rules.Conditions))
	a.kinds = make([]kinds, len(rules.Conditions))
	a.borne[model.OfItem] = make([]fact, len(rules.Items))
	for _, f := range rules.Features {
		a.details = append(a.details, make([]fact, len(f.Details)))
	}
	return a
}

// noteDifferences takes in how a character of this fight differs from the first fight's, as by rolled hit points.
func (x *Execution) noteDifferences(first, c *state.Character) {
	for i := range c.Base {
		if !c.Base[i].Equal(first.Base[i]) {
			x.noteStat(c, i)
		}
	}
	for i := range c.Held {
		x.noteKind(&c.Held[i])
	}
	isSameHeld := func(a, b state.Held) bool {
		return a.Key() == b.Key() && slices.EqualFunc(a.Details, b.Details, formula.Value.Equal)
	}
	isSameFeature := func(a, b state.Feature) bool {
		return a.FeatureKey == b.FeatureKey && slices.EqualFunc(a.Details, b.Details, formula.Value.Equal)
	}
	if slices.EqualFunc(first.Held, c.Held, isSameHeld) && slices.EqualFunc(first.Features, c.Features, isSameFeature) && slices.Equal(first.Items, c.Items) {
		return
	}
	for _, h := range slices.Concat(first.Held, c.Held) {
		x.noteBorne(c, owner{model.OfCondition, h.Condition})
	}
	for _, f := range slices.Concat(first.Features, c.Features) {
		x.noteBorne(c, owner{model.OfFeature, f.Feature})
	}
	for _, stack := range slices.Concat(first.Items, c.Items) {
		x.noteBorne(c, owner{model.OfItem, stack.Item})
	}
}

// The engine calls these for every change that it makes to a sheet.

func (x *Execution) noteStat(c *state.Character, index int) {
	if x.assumed != nil {
		x.noteChange(c, &x.assumed.stats[index])
	}
}

func (x *Execution) noteBorne(c *state.Character, o owner) {
	if x.assumed != nil {
		x.noteChange(c, &x.assumed.borne[o.kind][o.index])
	}
}

func (x *Execution) noteDetails(c *state.Character, from, to *state.Feature) {
	for i := 0; i < len(to.Details) && x.assumed != nil; i++ {
		if from.Details[i] != to.Details[i] {
			x.noteChange(c, &x.assumed.details[to.Feature][i])
		}
	}
}

func (x *Execution) noteKind(h *state.Held) {
	if x.assumed == nil {
		return
	}
	k, at := &x.assumed.kinds[h.Condition], x.Program.kindDetail(h.Condition)
	if at > 0 && !slices.ContainsFunc(k.seen, h.Details[at].Equal) {
		k.seen = append(k.seen, h.Details[at])
		if k.isAssumed {
			x.beSurprised()
		}
	}
}

func (x *Execution) noteChange(c *state.Character, f *fact) {
	f.changesFor |= state.Bit(int(c.ID))
	if f.changesFor&f.assumedFor != 0 {
		*f = fact{changesFor: everybody} // so as not to be surprised by each in turn
		x.beSurprised()
	}
}

func (x *Execution) beSurprised() {
	x.fightCode = newCodeCache(x, x.assumed)
	x.flow, x.err = failed, ErrSurprised
}
