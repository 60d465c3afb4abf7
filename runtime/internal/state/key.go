package state

import (
	"bytes"
	"encoding/binary"
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
)

// Keys spells states as bytes that are equal when the same can happen next in both. Rules cannot read the clock, so
// a key holds no moment: only how long until each thing is due.
type Keys struct {
	root  State
	rules *model.Ruleset
	keep  Keep
	// spelt has each of the root's characters as a key would have it, or nil if that changes as time passes.
	spelt [][]byte
}

// Keep says which parts of a state a key must hold, since they may matter.
type Keep struct {
	// Round is the number of a fight's round.
	Round bool
	// Timers is how long until the timers that belong to no condition.
	Timers bool
	// Scores is the initiatives in a fight, beyond the order that they have given it.
	Scores bool
}

// NewKeys makes keys for the states that descend from root. What they still share with it is not spelt out.
func NewKeys(root State, rules *model.Ruleset, keep Keep) *Keys {
	keys := &Keys{root: root, rules: rules, keep: keep}
	for id, c := range root.Characters {
		var now, later keyWriter
		keys.character(&now, id, c, root.Clock)
		keys.character(&later, id, c, root.Clock+1)
		if !bytes.Equal(now, later) {
			now = nil
		}
		keys.spelt = append(keys.spelt, now)
	}
	return keys
}

// AllStats is the Bit of every stat.
const AllStats = ^uint64(0)

// Append appends the key of a state: its Shape, and then the Stats of each character.
func (keys *Keys) Append(key []byte, s *State) []byte {
	key = keys.Shape(key, s)
	for _, c := range s.Characters {
		key = keys.Stats(key, c, AllStats)
	}
	return key
}

// Stats appends those of a character's stats that have their Bit in a mask, and are not as in the root. c may be nil.
func (keys *Keys) Stats(key []byte, c *Character, mask uint64) []byte {
	if c == nil || mask == 0 {
		return key
	}
	original := keys.root.Character(c.ID)
	if c == original {
		return key
	}
	k := keyWriter(key)
	for i, v := range c.Base {
		if mask&Bit(i) != 0 && (original == nil || !v.Equal(original.Base[i])) {
			k.ints(c.ID, int64(i))
			k.values(c.Base[i : i+1])
		}
	}
	return k
}

// Shape appends all of a state but its characters' stats.
func (keys *Keys) Shape(key []byte, s *State) []byte {
	k := keyWriter(key)
	keys.time(&k, s)
	k.ints(int64(s.Fight.Turn), int64(len(s.Fight.Order)), int64(len(s.Questions)), int64(len(s.Standing)), int64(len(s.Roster.Groups)))
	keys.order(&k, s)
	for _, q := range s.Questions {
		k.ints(int64(q.Choice), q.Who)
		k.values(q.Args)
	}
	for _, g := range s.Roster.Groups {
		k.text(g.Name)
		k.ints(int64(len(g.Members)))
		k.ints(g.Members...)
	}
	if s.Shared != nil {
		k.values(s.Shared.Base)
	}
	for id, c := range s.Characters {
		isSteady := id < len(keys.spelt) && keys.spelt[id] != nil
		if isSteady && c == keys.root.Characters[id] {
			continue
		}
		start := len(k)
		keys.character(&k, id, c, s.Clock)
		// A character that was changed and changed back is the root's again.
		if isSteady && bytes.Equal(k[start:], keys.spelt[id]) {
			k = k[:start]
		}
	}
	k.ints(-1)
	return k
}

func (keys *Keys) time(k *keyWriter, s *State) {
	round := s.Fight.Round
	if !keys.keep.Round {
		round = min(round, 1)
	}
	k.ints(round, phase(s.Clock-s.RoundsFrom, keys.rules.Schema.Round()))
	if keys.keep.Timers {
		k.timers(keys.rules.Timers, s.Clock)
	}
}

func (keys *Keys) order(k *keyWriter, s *State) {
	for _, place := range s.Fight.Order {
		k.ints(place.Who, place.Rank, bit(place.Gone), bit(place.Delayed)+2*bit(place.Dropped))
	}
	if !keys.keep.Scores && s.Fight.Round > 0 && slices.IsSortedFunc(s.Fight.Order, ByInitiative) {
		k.ints(-1)
		return
	}
	for _, place := range s.Fight.Order {
		k.score(place.Score)
		k.ints(bit(place.WonToss))
	}
	for id, c := range s.Characters {
		original := keys.root.Character(int64(id))
		if c != original && c != nil && (original == nil || c.Initiative != original.Initiative) {
			k.ints(int64(id))
			k.score(c.Initiative)
		}
	}
	k.ints(-1)
}

func (keys *Keys) character(k *keyWriter, id int, c *Character, clock int64) {
	k.ints(int64(id), bit(c == nil))
	if c == nil {
		return
	}
	k.text(c.Name)
	k.ints(bit(c.Initiative.Set), int64(len(c.Held)), int64(len(c.Items)), int64(len(c.Features)))
	for i := range c.Held {
		h := &c.Held[i]
		k.ints(int64(h.Condition))
		k.timers(keys.rules.Conditions[h.Condition].Timers, clock-h.Since)
		k.values(h.Details)
		k.ending(h.Ends, clock)
	}
	for i := range c.Features {
		f := &c.Features[i]
		k.ints(int64(f.Feature))
		k.text(f.Name)
		k.timers(keys.rules.Features[f.Feature].Timers, clock-f.Since)
		k.values(f.Details)
	}
	for _, s := range c.Items {
		k.ints(int64(s.Item), s.Count, bit(s.Worn))
	}
	k.improvised(c.Improvised, clock)
	for i := 0; c.Overdue && i < len(c.Fired); i++ {
		k.ints(bit(c.Fired[i]))
	}
}

// phase is how far into its current interval something of this age is.
func phase(age, interval int64) int64 {
	if age < interval {
		return age
	}
	return age % interval
}

type keyWriter []byte

func bit(b bool) int64 { return formula.Bool(b).N }

func (k *keyWriter) ints(ns ...int64) {
	key := *k
	for _, n := range ns {
		key = binary.AppendVarint(key, n)
	}
	*k = key
}

func (k *keyWriter) text(s string) {
	k.ints(int64(len(s)))
	*k = append(*k, s...)
}

func (k *keyWriter) values(vs []formula.Value) {
	for _, v := range vs {
		if v == formula.Int(v.N) {
			k.ints(0, v.N)
			continue
		}
		k.ints(1, v.N, v.Denominator(), int64(v.Until()), int64(len(v.List())))
		k.text(v.Text())
		k.values(v.List())
	}
}

func (k *keyWriter) score(s Score) { k.ints(bit(s.Set), s.N, s.Millionths) }

func (k *keyWriter) timers(timers []*model.Hook, age int64) {
	for _, timer := range timers {
		k.ints(phase(age, timer.Interval))
	}
}

func (k *keyWriter) ending(e Ending, clock int64) {
	k.ints(bit(e.At != 0), bit(e.Never), bit(e.Scene), bit(e.Fight), int64(len(e.Turns)))
	if e.At != 0 {
		k.ints(e.At - clock)
	}
	for _, turn := range e.Turns {
		k.ints(turn.Who, bit(turn.End), bit(turn.Begun))
	}
}

// improvised leaves out the notes and the sight, on which nothing depends.
func (k *keyWriter) improvised(im Improvised, clock int64) {
	k.ints(int64(len(im.Markers)), int64(len(im.Things)))
	for _, marker := range im.Markers {
		k.text(marker.Name)
		k.ending(marker.Ends, clock)
	}
	for _, thing := range im.Things {
		k.text(thing.Name)
		k.ints(thing.Count)
	}
}

// AppendValues appends bytes that are equal for two lists of the same length and types exactly when the lists are.
func AppendValues(key []byte, values []formula.Value) []byte {
	k := keyWriter(key)
	k.values(values)
	return k
}
