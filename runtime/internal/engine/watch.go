package engine

import (
	"slices"

	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// A Footprint has, by character id, the state.Bit of each stat that was read. A character that was changed has them all.
type Footprint []uint64

// LeavesAlone reports whether a character was there from the start, and is surely unchanged.
func (f Footprint) LeavesAlone(id int) bool { return id < len(f) && f[id] != state.AllStats }

// A Watch learns which stats some executions read, all of which begin with the same characters.
//
// It costs other executions nothing on their short cuts. Each character is replaced by a proxy on which every stat
// seems to be modified, so that reading any takes the long way, past look. Code that reads a Base without
// regard to Modified must call look itself.
type Watch struct {
	Footprint
	originals, proxies []*state.Character
}

// NewWatch makes a watch for executions that begin with some characters.
func NewWatch(characters []*state.Character) *Watch {
	w := &Watch{Footprint: make(Footprint, len(characters)), originals: characters, proxies: slices.Clone(characters)}
	for id, c := range characters {
		if c != nil {
			w.proxies[id] = new(*c)
			w.proxies[id].Modified = state.AllStats
		}
	}
	return w
}

// look notes that some of a character's stats are read, and gives the true character. w may be nil.
func (w *Watch) look(c *state.Character, stats uint64) *state.Character {
	if w == nil {
		return c
	}
	return w.note(c, stats)
}

func (w *Watch) note(c *state.Character, stats uint64) *state.Character {
	if c.ID < 0 || c.ID >= int64(len(w.proxies)) || w.proxies[c.ID] != c && w.originals[c.ID] != c {
		return c
	}
	w.Footprint[c.ID] |= stats
	return w.originals[c.ID]
}

// lift gives the characters that an execution ended with, without the proxies.
func (w *Watch) lift(ended []*state.Character) []*state.Character {
	characters := slices.Clone(ended)
	for id, proxy := range w.proxies {
		if characters[id] == proxy {
			characters[id] = w.originals[id]
		} else {
			w.Footprint[id] = state.AllStats
		}
	}
	return characters
}
