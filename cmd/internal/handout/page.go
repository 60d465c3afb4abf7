package handout

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
)

// The headings of the sections.
const (
	commands   = "Commands"
	items      = "Items"
	conditions = "Conditions"
	thresholds = "Thresholds"
	questions  = "Questions"
	clock      = "Time"
	tables     = "Tables"
	options    = "Options"
	stats      = "Stats"
	terms      = "Terms"
)

// A page is all that the template shows. Every field is plain text, so the template escapes all of it.
type page struct {
	Title, Doc, Base string
	Changes          []change
	Sections         []section
	Credits          []string
}

// A change is one line of the summary of house rules.
type change struct {
	ID, Title, Section string
	Mark               mark
	Details            []string
}

type section struct {
	Heading, Intro string
	Entries        []entry
}

// An entry is a block as it is shown.
type entry struct {
	ID, Title, Value, Book    string
	Mark                      mark
	Usages, Lines, Facts, Was []string
	Parts                     []entry
	Grid                      *grid
}

func newPage(rules *model.Ruleset, beneath []*model.Ruleset) page {
	h := newHistory(rules, beneath)
	p := page{Title: rules.Title, Doc: rules.Doc, Credits: rules.Credits}
	if len(beneath) > 0 {
		p.Base = rules.Layers[0].Title
	}
	for _, s := range []section{
		{Heading: commands, Intro: "What can be done. WHO is a character, N is a number or dice, and parts in [brackets] can be left out."},
		{Heading: items},
		{Heading: conditions},
		{Heading: thresholds, Intro: "What happens by itself, each time something becomes true of a character."},
		{Heading: questions, Intro: "What the rules may ask you to decide."},
		{Heading: clock}, {Heading: tables}, {Heading: options}, {Heading: stats},
		{Heading: terms, Intro: "Steps and values that other rules refer to."},
	} {
		for _, b := range h.now.sections[s.Heading] {
			e := h.entry(b)
			if e.Mark != "" {
				p.note(s.Heading, e, h.details(b, e))
			}
			if !b.hidden || e.Mark != "" {
				s.Entries = append(s.Entries, e)
			}
		}
		for _, e := range h.gone(s.Heading) {
			p.note(s.Heading, e, []string{"Not used in this game."})
			s.Entries = append(s.Entries, e)
		}
		if s.Entries != nil {
			p.Sections = append(p.Sections, s)
		}
	}
	if h.base() == nil { // with nothing to compare, only the ruleset itself knows what was taken out
		for _, about := range rules.Disabled {
			if about.Parent == nil {
				p.Changes = append(p.Changes, change{Title: words.Capital(about.Label), Section: about.Kind, Mark: disabled})
			}
		}
	}
	return p
}

func (p *page) note(heading string, e entry, details []string) {
	p.Changes = append(p.Changes, change{e.ID, e.Title, strings.ToLower(strings.TrimSuffix(heading, "s")), e.Mark, details})
}

func (h history) gone(heading string) (entries []entry) {
	if h.base() == nil {
		return nil
	}
	for _, old := range h.base().sections[heading] {
		if h.now.blocks[old.Address] == nil {
			entries = append(entries, entry{ID: old.Address, Title: words.Capital(old.Label), Mark: disabled})
		}
	}
	return entries
}

func (h history) entry(b *block) entry {
	e := entry{ID: b.Address, Title: words.Capital(b.Label), Book: b.Book, Mark: h.mark(b), Usages: b.usages, Facts: sentences(b.facts), Grid: b.grid}
	doc, old := h.doc(b), h.original(b)
	if e.Lines = sentences(b.rules); doc != "" {
		e.Lines = []string{clauses(": ", words.Capital(b.lead), doc)}
	}
	if old != nil {
		notes := h.optionsInForce(b)
		if e.Facts = append(e.Facts, notes...); notes == nil || edited(b) {
			e.Was = sentences(without(slices.Concat(old.rules, old.facts), slices.Concat(b.rules, b.facts)))
		}
	}
	if b.Kind == "option" {
		if e.Value, e.Facts = b.facts[0], nil; e.Was != nil {
			e.Was = old.facts
		}
	}
	// A doc stands for the parts that have none, until a house rule needs them around it to make sense.
	whole := doc == "" || b.Kind == "choice" || old != nil && slices.ContainsFunc(b.parts, h.marked)
	for _, part := range b.parts {
		if shown := h.entry(part); whole || part.Doc != "" || shown.Mark == changed {
			if e.Mark == added {
				shown.Mark = ""
			}
			e.Parts = append(e.Parts, shown)
		}
	}
	for _, part := range h.removed(b) {
		e.Parts = append(e.Parts, entry{Mark: disabled, Lines: []string{"The rule “" + part.Label + "” is not used."}})
	}
	return e
}

// optionsInForce names the changed options that a block reads, which its wording gives only as bare values.
func (h history) optionsInForce(b *block) (notes []string) {
	for _, name := range slices.Compact(slices.Sorted(slices.Values(b.options))) {
		option := h.now.blocks["option."+name]
		if old := h.original(option); old != nil && !sameWords(option, old) {
			notes = append(notes, "The option “"+option.Label+"” is "+option.facts[0]+" (was "+old.facts[0]+").")
		}
	}
	return notes
}

// details says for the summary what a marked entry now does, leaving out what is as it was.
func (h history) details(b *block, e entry) (lines []string) {
	old := h.original(b)
	switch {
	case b.Kind == "option" && e.Was != nil:
		return []string{"Now " + e.Value + " (was " + e.Was[0] + ")."}
	case b.Kind == "option":
		return append([]string{"Set to " + e.Value + "."}, e.Lines...)
	case old == nil:
		lines = slices.Concat(e.Usages, e.Lines, e.Facts)
	case b.grid != nil:
		return sentences(b.grid.markAgainst(old.grid))
	default:
		lines = without(b.usages, old.usages)
		if b.Doc != old.Doc || !slices.Equal(b.rules, old.rules) {
			lines = append(lines, e.Lines...)
		}
		lines = append(lines, sentences(without(b.facts, old.facts))...)
	}
	for _, part := range e.Parts {
		switch inner := h.now.blocks[part.ID]; {
		case part.Mark == disabled:
			lines = append(lines, part.Lines...)
		case part.Mark == changed && !edited(inner) && h.optionsInForce(inner) != nil:
			lines = append(lines, without(h.optionsInForce(inner), lines)...)
		case part.Mark != "" || old == nil:
			lines = append(lines, h.details(inner, part)...)
		}
	}
	return lines
}

func without(lines, others []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return slices.Contains(others, line) })
}

func sentences(lines []string) (all []string) {
	for _, line := range lines {
		stop := "."
		if strings.HasSuffix(line, ":") || strings.HasSuffix(line, "?”") {
			stop = ""
		}
		all = append(all, words.Capital(line)+stop)
	}
	return all
}
