package state

import (
	"encoding/binary"

	"github.com/houserule-dev/houserule/lang/formula"
)

// Key appends bytes that are equal for two states exactly when the states are. Both must descend from root; what
// they still share with it is not spelt out.
func (s *State) Key(key []byte, root *State) []byte {
	k := keyWriter(key)
	k.ints(s.Clock, s.RoundsFrom, s.Fight.Round, int64(s.Fight.Turn), int64(len(s.Fight.Seats)), int64(len(s.Questions)), int64(len(s.Roster.Groups)))
	for _, seat := range s.Fight.Seats {
		k.ints(seat.Who, seat.Rank, bit(seat.Gone), bit(seat.Delayed))
		k.score(seat.Score)
	}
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
		original := root.Character(int64(id))
		if c == original && id < len(root.Characters) {
			continue
		}
		// A character that was changed and changed back is the root's again.
		start := len(k)
		k.character(id, c)
		end := len(k)
		k.character(id, original)
		if id < len(root.Characters) && string(k[start:end]) == string(k[end:]) {
			end = start
		}
		k = k[:end]
	}
	return k
}

type keyWriter []byte

func bit(b bool) int64 { return formula.Bool(b).N }

func (k *keyWriter) ints(ns ...int64) {
	for _, n := range ns {
		*k = binary.AppendVarint(*k, n)
	}
}

func (k *keyWriter) text(s string) {
	k.ints(int64(len(s)))
	*k = append(*k, s...)
}

func (k *keyWriter) values(vs []formula.Value) {
	for _, v := range vs {
		if plain := v == formula.Int(v.N); plain {
			*k = binary.AppendVarint(append(*k, 0), v.N)
			continue
		}
		k.ints(1, v.N, v.Denominator(), int64(v.Until()), int64(len(v.List())))
		k.text(v.Text())
		k.values(v.List())
	}
}

func (k *keyWriter) character(id int, c *Character) {
	k.ints(int64(id), bit(c == nil))
	if c == nil {
		return
	}
	k.text(c.Name)
	k.score(c.Initiative)
	k.ints(int64(len(c.Held)), int64(len(c.Items)))
	k.values(c.Base)
	for _, h := range c.Held {
		k.ints(int64(h.Condition), h.Since)
		k.values(h.Details)
		k.ending(h.Ends)
	}
	for _, s := range c.Items {
		k.ints(int64(s.Item), s.Count, bit(s.Worn))
	}
	k.improvised(c.Improvised)
}

func (k *keyWriter) score(s Score) { k.ints(bit(s.Set), s.N, s.Millionths) }

func (k *keyWriter) ending(e Ending) {
	k.ints(e.At, bit(e.Never), bit(e.Scene), bit(e.Fight), int64(len(e.Turns)))
	for _, turn := range e.Turns {
		k.ints(turn.Who, bit(turn.End), bit(turn.Begun))
	}
}

// improvised leaves out the notes, on which nothing depends.
func (k *keyWriter) improvised(im Improvised) {
	k.ints(int64(len(im.Markers)), int64(len(im.Things)))
	for _, marker := range im.Markers {
		k.text(marker.Name)
		k.ending(marker.Ends)
	}
	for _, thing := range im.Things {
		k.text(thing.Name)
		k.ints(thing.Count)
	}
}
