package event

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/houserule-dev/houserule/lang/words"
)

// These words are the same in a reply, on a sheet and on a screen.

// Wording is a stat with its value: "Armor 2", "HP 12/30", or for a flag its name.
func (t Trait) Wording() string {
	switch {
	case t.Problem != "":
		return t.Label + " ?"
	case t.Shape == Pool:
		return fmt.Sprintf("%s %d/%d", t.Label, t.N, t.Max)
	case t.Shape == Flag && t.N != 0:
		return t.Label
	case t.Shape == Flag:
		return "not " + t.Label
	}
	return t.Label + " " + words.Clip(t.Value.Text, 200)
}

// Title is a condition's label, with what tells this copy from others.
func (h Held) Title() string {
	if h.Kind != "" {
		h.Label += " [" + words.Line(words.Clip(h.Kind, 60)) + "]"
	}
	if h.Note == "" {
		return h.Label
	}
	return h.Label + " " + words.Quote(h.Note)
}

// Wording is the Title with the level.
func (h Held) Wording() string {
	if h.Level > 0 {
		h.Label += fmt.Sprintf(" %d", h.Level)
	}
	return h.Title()
}

// Wording is what a condition is waiting for, or "" if it lasts until it is cleared.
func (left Left) Wording() string {
	var parts []string
	if left.Time.Text != "" {
		parts = append(parts, left.Time.Text)
	}
	if left.Scene {
		parts = append(parts, "until end of scene")
	}
	if left.Fight {
		parts = append(parts, "until end of fight")
	}
	for _, t := range left.Turns {
		switch {
		case t.Begun:
			parts = append(parts, "until end of this turn")
		case t.End:
			parts = append(parts, "until end of "+t.Who.Name+"'s next turn")
		default:
			parts = append(parts, "until "+t.Who.Name+"'s next turn")
		}
	}
	return strings.Join(parts, " and ")
}

// Wording is what is being asked.
func (q Question) Wording() string {
	text := cmp.Or(q.Text, q.Who.Name+": "+q.Label+"?")
	if q.Problem != "" {
		text += " (" + q.Problem + ")"
	}
	return text
}
