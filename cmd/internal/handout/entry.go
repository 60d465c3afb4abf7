package handout

import (
	"slices"

	"github.com/houserule-dev/houserule/lang/words"
)

// An entry is a block as it is shown.
type entry struct {
	// ID is the entry's own anchor, and Link that of the entry which it sums up.
	ID, Link                           string
	Title, Kind, Book                  string
	Value, OldValue                    string // of an option
	Mark                               mark
	By                                 string // the house rules behind the Mark, where there are several
	Usages, Lines, Facts, Was, Rulings []string
	Parts                              []entry
	Grid                               *grid
}

func (h history) title(b *block) string {
	if b.Label == words.Spaced(b.Name) {
		return h.now.title(b.Name)
	}
	return words.Capital(b.Label)
}

// head shows a block without its parts.
func (h history) head(b *block) entry {
	e := entry{ID: b.Address, Title: h.title(b), Book: b.Book, Mark: h.mark(b), Usages: b.usages, Grid: b.grid}
	e.Lines, e.Facts = sentences(b.rules), sentences(b.facts)
	if e.Mark != "" {
		e.By = h.authors(b.Address)
	}
	doc := h.doc(b)
	if doc != "" {
		e.Lines = []string{clauses(": ", either(b.Kind == "answer", words.Capital(b.lead), ""), doc)}
	}
	ruling := h.ruling(b)
	if ruling != "" {
		e.Rulings = []string{ruling}
	}
	old := h.original(b)
	switch {
	case b.Kind == "option":
		e.Value, e.Facts = b.facts[0], nil
		if old != nil && old.facts[0] != e.Value {
			e.OldValue = old.facts[0]
		}
	case old != nil:
		notes := h.optionsInForce(b)
		e.Facts = append(e.Facts, notes...)
		if notes == nil || edited(b) {
			e.Was = h.was(b, old)
		}
		if b.grid != nil && old.grid != nil {
			e.Grid = b.grid.markedAgainst(old.grid)
		}
	}
	return e
}

// was tells what no longer holds. A new doc is set against the old one, which a player can compare it with.
func (h history) was(b, old *block) []string {
	now := slices.Concat(b.rules, b.facts)
	rules, facts := sentences(without(old.rules, now)), sentences(without(old.facts, now))
	if len(rules) > 0 && old.Doc != "" && b.Doc != old.Doc && h.doc(b) != "" {
		rules = []string{h.base().withOptions(old.Doc)}
	}
	return slices.Concat(rules, facts)
}

// entry shows all of a block.
func (h history) entry(b *block) entry {
	e := h.head(b)
	// A doc stands for the parts that have none, until a house rule needs them around it to make sense.
	whole := h.doc(b) == "" || b.Kind == "choice" || h.original(b) != nil && slices.ContainsFunc(b.parts, h.marked)
	for _, part := range b.parts {
		shown := h.entry(part)
		if e.Mark == added {
			shown.Mark, shown.By = "", ""
		}
		if whole || part.Doc != "" || shown.Mark == changed {
			e.Parts = append(e.Parts, shown)
		} else {
			e.Rulings = append(e.Rulings, shown.allRulings()...)
		}
	}
	e.Parts = append(e.Parts, h.goneParts(b)...)
	return e
}

func (e entry) allRulings() []string {
	rulings := slices.Clone(e.Rulings)
	for _, part := range e.Parts {
		rulings = append(rulings, part.allRulings()...)
	}
	return rulings
}

func (h history) changes(heading string) (entries []entry) {
	for _, b := range h.now.sections[heading] {
		if h.marked(b) {
			entries = append(entries, h.change(b))
		}
	}
	return entries
}

// change shows what house rules did to a block, leaving out what is as it was.
func (h history) change(b *block) entry {
	old := h.original(b)
	if old == nil || b.Kind == "option" {
		return h.entry(b)
	}
	e := h.head(b)
	e.Usages, e.Facts = without(e.Usages, old.usages), without(e.Facts, sentences(old.facts))
	if b.Ruling == old.Ruling {
		e.Rulings = nil
	}
	// A hook's "every hour:" stays, since its parts make no sense without it.
	if b.Doc == old.Doc && slices.Equal(b.rules, old.rules) && (b.lead == "" || h.doc(b) != "") {
		e.Lines = nil
	}
	if b.Label != old.Label {
		e.Facts = append(e.Facts, "Was called "+words.Capital(old.Label)+".")
	}
	if e.Grid != nil {
		e.Grid = e.Grid.changes()
	}
	for i, part := range b.parts {
		if !h.marked(part) {
			continue
		}
		shown := h.change(part)
		if shown.Mark == added {
			shown.Facts = append(shown.Facts, h.position(b, i)...)
		}
		e.Parts = append(e.Parts, shown)
	}
	e.Parts = append(e.Parts, h.goneParts(b)...)
	return e
}

// position says where a new rule stands among those that a player knows, since their order decides the sum.
func (h history) position(b *block, at int) []string {
	isKnown := func(part *block) bool { return part.Kind == "rule" && part.Label != "" && h.original(part) != nil }
	next := slices.IndexFunc(b.parts[at:], isKnown)
	earlier := slices.ContainsFunc(b.parts[:at], isKnown)
	switch {
	case b.parts[at].Kind != "rule" && b.parts[at].Kind != "let", next < 0 && !earlier:
		return nil
	case next < 0:
		return []string{"This comes after the other steps."}
	case !earlier:
		return []string{"This comes before the other steps."}
	}
	following := b.parts[at+next]
	doc := h.doc(following)
	if doc != "" {
		return []string{"This comes just before “" + doc + "”"}
	}
	return []string{"This comes just before the step “" + following.Label + "”."}
}

func (h history) gone(heading string) (entries []entry) {
	if h.base() == nil {
		return nil
	}
	for _, old := range h.base().sections[heading] {
		if h.now.blocks[old.Address] == nil {
			entries = append(entries, entry{ID: old.Address, Title: h.title(old), Mark: disabled, By: h.authors(old.Address), Lines: []string{"Not used in this game."}})
		}
	}
	return entries
}

func (h history) goneParts(b *block) (entries []entry) {
	for _, part := range h.removed(b) {
		entries = append(entries, entry{ID: part.Address, Mark: disabled, By: h.authors(part.Address), Lines: []string{"The rule “" + part.Label + "” is not used."}})
	}
	return entries
}

// optionsInForce names the changed options that a block reads, which its wording gives only as bare values.
func (h history) optionsInForce(b *block) (notes []string) {
	for _, name := range slices.Compact(slices.Sorted(slices.Values(b.options))) {
		option := h.now.blocks["option."+name]
		old := h.original(option)
		if old != nil && !sameWords(option, old) {
			notes = append(notes, "The option "+h.now.quoted(name)+" is "+option.facts[0]+" (was "+old.facts[0]+").")
		}
	}
	return notes
}

func without(lines, others []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return slices.Contains(others, line) })
}
