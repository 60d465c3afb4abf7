package engine

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

const (
	mostCoined = 1000
	mostNotes  = 1000
)

// improvised keeps what the GM makes up at the table: markers, things, notes and secrets. No rule can read them.
type improvised struct{ x *Execution }

// coin gives some made-up names with one more, unless they have it.
func (im improvised) coin(names []string, name string) []string {
	const longest = 80
	switch {
	case slices.Contains(names, name):
		return names
	case words.Fold(name) == "" || strings.ContainsFunc(name, words.Unprintable):
		im.x.Abort(fmt.Errorf("%s cannot be a name; it needs a letter or digit, and no control characters", words.Quote(name)))
	case utf8.RuneCountInString(name) > longest:
		im.x.Abort(fmt.Errorf("a name is over the limit of %d characters; shorten it", longest))
	case len(names) == mostCoined:
		im.x.Abort(fmt.Errorf("the table is over the limit of %d made-up names of one kind; use an old one", mostCoined))
	}
	return append(slices.Clip(names), name)
}

// Mark puts a marker on. If it is on already, it lasts for the longer of the two times.
func (im improvised) Mark(id int64, name string, duration formula.Value) {
	x, coined := im.x, im.x.Roster.Coined
	coined.Markers = im.coin(coined.Markers, name)
	c := x.need(id)
	if c == nil {
		return
	}
	x.Spend(40 + len(coined.Markers))
	if !x.OK() {
		return
	}
	if !coined.Equal(x.Roster.Coined) {
		x.Roster = x.Roster.Coining(coined)
	}
	im.setMarker(c, state.Marker{Name: name, Ends: c.Marker(name).Ends.Later(x.endings.of(id, duration))})
}

// Unmark takes a marker off, and reports whether it was on.
func (im improvised) Unmark(id int64, name string) bool {
	c := im.x.need(id)
	if c == nil || c.Marker(name).Ends.Over() {
		return false
	}
	im.setMarker(c, state.Marker{Name: name})
	return true
}

func (im improvised) setMarker(c *state.Character, marker state.Marker) {
	x, old := im.x, c.Marker(marker.Name)
	if !x.OK() || marker.Ends.Equal(old.Ends) {
		return
	}
	x.draft.edit(c).Mark(marker)
	x.recorder.timed(c.ID, marker.Name)
	if x.tracing {
		x.recorder.note(c.ID, markerChange(x, old, marker))
	}
}

// crossOff takes something out of what a character's markers are waiting for.
func (im improvised) crossOff(id int64, rest func(state.Ending) state.Ending) {
	x := im.x
	if x.Character(id) == nil {
		return
	}
	for _, marker := range x.Character(id).Markers {
		remains := state.Marker{Name: marker.Name, Ends: rest(marker.Ends)}
		x.Spend(2)
		switch {
		case !x.OK() || remains.Ends.Equal(marker.Ends):
		case remains.Ends.Over():
			im.setMarker(x.Character(id), remains)
		default:
			x.draft.edit(x.Character(id)).Mark(remains)
		}
	}
}

// Give changes how many of a thing a character carries. Taking more than there are is refused.
func (im improvised) Give(id int64, name string, count int64) {
	x, coined := im.x, im.x.Roster.Coined
	coined.Things = im.coin(coined.Things, name)
	c := x.need(id)
	if c == nil {
		return
	}
	x.Spend(40 + len(coined.Things))
	if !x.OK() {
		return
	}
	if !coined.Equal(x.Roster.Coined) {
		x.Roster = x.Roster.Coining(coined)
	}
	had := c.Thing(name).Count
	total := x.Items.countAfter(c, name, had, count)
	if !x.OK() || total == had {
		return
	}
	x.draft.edit(c).Keep(state.Thing{Name: name, Count: total})
	if x.tracing {
		x.recorder.note(id, event.Item{Name: name, Label: name, From: had, To: total})
	}
}

// Note writes a line on a character's sheet.
func (im improvised) Note(id int64, text string) {
	x := im.x
	c := x.need(id)
	if c == nil {
		return
	}
	x.Spend(40 + len(c.Notes))
	if !x.OK() {
		return
	}
	if len(c.Notes) == mostNotes {
		x.Abort(fmt.Errorf("%s is over the limit of %d notes; clear some first", c.Name, mostNotes))
	}
	x.draft.edit(c).Notes = append(slices.Clip(c.Notes), text)
	x.Tell(id, event.Jotted{Text: text})
}

// Erase takes a character's notes off its sheet: one, counted from 1, or with 0 all of them.
func (im improvised) Erase(id, number int64) {
	x := im.x
	c := x.need(id)
	if c == nil {
		return
	}
	if number > int64(len(c.Notes)) {
		x.Reject("%s has %s; show %[1]s numbers them", c.Name, words.Count(len(c.Notes), "note"))
		return
	}
	var kept []string
	for i, text := range c.Notes {
		if number == 0 || number == int64(i+1) {
			x.Tell(id, event.Jotted{Text: text, Erased: true})
		} else {
			kept = append(kept, text)
		}
	}
	x.draft.edit(c).Notes = kept
}

// Show sets how much the players see of a character.
func (im improvised) Show(id int64, sight event.Sight) {
	x := im.x
	c := x.need(id)
	if c == nil || c.Sight == string(sight) {
		return
	}
	x.Spend(40)
	if !x.OK() {
		return
	}
	change := event.Shown{From: event.Sight(c.Sight), To: sight}
	x.draft.edit(c).Sight = string(sight)
	x.Tell(id, change)
}
