package handout

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/words"
)

// The headings of the sections.
const (
	commands   = "Commands"
	items      = "Items"
	conditions = "Conditions"
	features   = "Features"
	thresholds = "Thresholds"
	questions  = "Questions"
	tactics    = "Tactics"
	clock      = "Time"
	tables     = "Tables"
	options    = "Options"
	stats      = "Stats"
	terms      = "Terms"
	templates  = "Templates"
)

// A page is all that the template shows. Every field is plain text, so the template escapes all of it.
type page struct {
	Title, Doc, Base string
	// Changes is what house rules did. It is the whole page if there are no Sections.
	Changes []entry
	// Terms holds what Changes refers to, when there are no Sections to look it up in.
	Terms    []entry
	Sections []section
	Credits  []string
}

type section struct {
	Heading, Intro string
	Entries        []entry
}

var sections = []section{
	{Heading: commands, Intro: "What can be done. WHO is a character, N is a number or dice, and parts in [brackets] can be left out."},
	{Heading: items},
	{Heading: conditions},
	{Heading: features, Intro: "What some characters can do, or have for good."},
	{Heading: thresholds, Intro: "What happens by itself, each time something becomes true of a character."},
	{Heading: questions, Intro: "What the rules may ask you to decide."},
	{Heading: tactics, Intro: "What a character does on a turn that nobody plays: the first of these that fits."},
	{Heading: clock}, {Heading: tables}, {Heading: options}, {Heading: stats},
	{Heading: terms, Intro: "Steps and values that other rules refer to."},
	{Heading: templates},
}

// summary is a page with only what house rules change.
func (h history) summary() page {
	rules := h.now.Ruleset
	p := page{Doc: rules.Doc, Credits: rules.Credits}
	var titles []string
	for _, layer := range rules.Layers {
		if layer.Top {
			titles = append(titles, titleOf(layer))
		}
	}
	p.Title = words.And(titles)
	if len(h.earlier) > 0 {
		p.Base = rules.Layers[0].Title
	}
	for _, s := range sections {
		for _, e := range slices.Concat(h.changes(s.Heading), h.gone(s.Heading)) {
			e.Kind = strings.ToLower(strings.TrimSuffix(s.Heading, "s"))
			p.Changes = append(p.Changes, e)
		}
	}
	for _, about := range rules.Disabled {
		switch {
		case about.Kind == "chapter" && about.Layer > 0: // the base is compared without it
			p.Changes = append(p.Changes, entry{
				Title: words.Capital(about.Label), Kind: about.Kind, Mark: disabled, By: h.authors(about.Address),
				Lines: []string{strings.TrimSpace("Nothing in this chapter is used. " + about.Doc)},
			})
		case h.base() == nil && about.Parent == nil && !isHidden(about): // only the ruleset itself knows what was taken out
			p.Changes = append(p.Changes, entry{Title: words.Capital(about.Label), Kind: about.Kind, Mark: disabled})
		}
	}
	return p
}

// changesPage is the summary, with what a player needs to read it without the rest.
func (h history) changesPage() page {
	p := h.summary()
	used := map[string]bool{}
	var visit func(entries []entry)
	visit = func(entries []entry) {
		for i, e := range entries {
			visit(e.Parts)
			b := h.now.blocks[e.ID]
			switch {
			case e.Mark == disabled && h.base() != nil && e.Kind != "chapter":
				old := h.base().blocks[e.ID]
				entries[i].Was = sentences(old.rules)
				if old.Doc != "" {
					entries[i].Was = []string{old.Doc}
				}
			case b != nil && e.Lines != nil && h.doc(b) == "":
				for _, name := range b.formulas {
					used["formula."+name] = true
				}
				for _, name := range b.actions {
					used["action."+name] = true
				}
			}
		}
	}
	visit(p.Changes)
	for _, b := range h.now.sections[terms] {
		if used[b.Address] && h.mark(b) != added {
			e := h.entry(b)
			e.ID = "" // a changed term has its anchor already
			p.Terms = append(p.Terms, e)
		}
	}
	return p
}

// wholePage holds the changes, and then all the rules in force.
func (h history) wholePage() page {
	p := h.summary()
	for i, e := range p.Changes {
		p.Changes[i].ID, p.Changes[i].Link = "", e.ID
	}
	for _, s := range sections {
		for _, b := range h.now.sections[s.Heading] {
			s.Entries = append(s.Entries, h.entry(b))
		}
		s.Entries = append(s.Entries, h.gone(s.Heading)...)
		if s.Entries != nil {
			p.Sections = append(p.Sections, s)
		}
	}
	return p
}
