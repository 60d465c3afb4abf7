package handout

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
)

// A mark says how house rules left a block. It is empty if they did not touch it.
type mark string

const (
	added    mark = "added"
	changed  mark = "changed"
	disabled mark = "disabled"
)

// A history is the outline of the rules in force and of each layer beneath them, the base game first. A layer that
// does not load alone is nil.
type history struct {
	now      *outline
	earlier  []*outline
	authored map[string][]int // see authorsOf
}

func newHistory(rules *model.Ruleset, beneath []*model.Ruleset) history {
	labels := labelsOf(rules, false)
	h := history{now: newOutline(speaker{Ruleset: rules, labels: labels}), earlier: make([]*outline, len(beneath)), authored: authorsOf(rules)}
	for i, layer := range beneath {
		if layer != nil {
			h.earlier[i] = newOutline(speaker{Ruleset: layer, labels: labels})
		}
	}
	return h
}

func (h history) base() *outline {
	if len(h.earlier) == 0 {
		return nil
	}
	return h.earlier[0]
}

// original is the base game's version of a block, or nil.
func (h history) original(b *block) *block {
	if h.base() == nil {
		return nil
	}
	return h.base().blocks[b.Address]
}

func (h history) mark(b *block) mark {
	old := h.original(b)
	switch {
	case h.base() == nil && b.Layer == 0:
		return ""
	case h.base() == nil && b.Replaces != nil:
		return changed
	case old == nil:
		return added
	case rewritten(b, old) || !sameWords(b, old) || slices.ContainsFunc(b.parts, h.marked) || h.removed(b) != nil:
		return changed
	}
	return ""
}

func (h history) marked(b *block) bool { return h.mark(b) != "" }

// removed lists the parts that a block had in the base game and has no longer.
func (h history) removed(b *block) (parts []*block) {
	old := h.original(b)
	if old != nil {
		for _, part := range old.parts {
			if h.now.blocks[part.Address] == nil {
				parts = append(parts, part)
			}
		}
	}
	return parts
}

// rewritten tells a block that a house rule edited from one that only reads something that changed.
func rewritten(b, old *block) bool {
	return b.Source != nil && old.Source != nil && b.Layer > old.Layer && !maps.Equal(b.Source.Attributes(), old.Source.Attributes())
}

func sameWords(b, old *block) bool {
	return slices.Equal(b.rules, old.rules) && slices.Equal(b.facts, old.facts) && slices.Equal(b.usages, old.usages) && b.grid.sameCells(old.grid)
}

// doc is a block's doc if the rule is still the one that the doc was written for.
func (h history) doc(b *block) string {
	return h.stillTrue(b, func(about *model.About) string { return about.Doc })
}

// ruling is a block's ruling, on the same terms.
func (h history) ruling(b *block) string {
	return h.stillTrue(b, func(about *model.About) string { return about.Ruling })
}

func (h history) stillTrue(b *block, note func(*model.About) string) string {
	text := note(b.About)
	for _, layer := range h.earlier {
		if layer == nil && b.Replaces != nil {
			return "" // there is no telling which layer wrote it
		}
		if layer == nil {
			continue
		}
		if old := layer.blocks[b.Address]; old != nil && note(old.About) == text && h.outdates(b, old, layer, hasNumber(text)) {
			return ""
		}
	}
	return h.now.withOptions(text)
}

// outdates reports whether a doc written for old may be untrue of b. Any doc may be once what the block does has
// been changed; a change of value elsewhere in it matters only to a doc that gives numbers.
func (h history) outdates(b, old *block, layer *outline, numeric bool) bool {
	switch {
	case b.Kind == "option": // its doc says what it means, whatever its value
		return false
	case !slices.Equal(b.rules, old.rules), h.redefined(b, layer, map[string]bool{}):
		return true
	case numeric && (!slices.Equal(b.facts, old.facts) || !b.grid.sameCells(old.grid) || h.callsReplaced(b, layer, map[string]bool{})):
		return true
	}
	return slices.ContainsFunc(old.parts, func(was *block) bool {
		part := h.now.blocks[was.Address]
		return part == nil || (numeric || edited(part)) && h.outdates(part, was, layer, numeric)
	})
}

func edited(b *block) bool { return b.Layer > 0 || slices.ContainsFunc(b.parts, edited) }

// redefined reports whether a formula that b reads, at any remove, differs from what it was in layer.
func (h history) redefined(b *block, layer *outline, seen map[string]bool) bool {
	return slices.ContainsFunc(b.formulas, func(name string) bool {
		if seen[name] {
			return false
		}
		seen[name] = true
		f, old := h.now.blocks["formula."+name], layer.blocks["formula."+name]
		return old == nil || !sameWords(f, old) || h.redefined(f, layer, seen)
	})
}

// callsReplaced reports whether an action that b calls, at any remove, has another do than it had in layer.
func (h history) callsReplaced(b *block, layer *outline, seen map[string]bool) bool {
	inPart := func(part *block) bool { return h.callsReplaced(part, layer, seen) }
	return slices.ContainsFunc(b.parts, inPart) || slices.ContainsFunc(b.actions, func(name string) bool {
		called, old := h.now.blocks["action."+name], layer.blocks["action."+name]
		if seen[name] || called == nil || old == nil {
			return false
		}
		seen[name] = true
		return called.Layer > old.Layer && !slices.Equal(called.rules, old.rules) || inPart(called)
	})
}

const numberWords = " one two three four five six seven eight nine ten eleven twelve fifteen twenty thirty forty fifty hundred " +
	"half third quarter once twice double doubles halves triple "

func hasNumber(doc string) bool {
	return strings.ContainsFunc(doc, unicode.IsDigit) || slices.ContainsFunc(
		strings.FieldsFunc(strings.ToLower(doc), func(r rune) bool { return !unicode.IsLetter(r) }),
		func(word string) bool { return strings.Contains(numberWords, " "+word+" ") })
}

// authorsOf lists, for each address, the layers of house rules that have a hand in the block or in its parts.
func authorsOf(rules *model.Ruleset) map[string][]int {
	authors := map[string][]int{}
	for _, about := range slices.Concat(rules.Index, rules.Disabled) {
		layers := []int{about.Layer}
		for _, edit := range about.Edits() {
			layers = append(layers, edit.Layer)
		}
		if about.Replaces != nil {
			layers = append(layers, slices.IndexFunc(rules.Layers, func(l model.Layer) bool { return l.File == about.Replaces.File }))
		}
		layers = slices.DeleteFunc(layers, func(layer int) bool { return layer < 1 })
		for address := about.Address; strings.Contains(address, "."); address = address[:strings.LastIndexByte(address, '.')] {
			authors[address] = append(authors[address], layers...)
		}
	}
	return authors
}

// authors names the house rules that changed what is at an address, unless there is only one that could have.
func (h history) authors(address string) string {
	const baseAndOne = 2
	if len(h.now.Layers) <= baseAndOne {
		return ""
	}
	var titles []string
	for _, layer := range slices.Compact(slices.Sorted(slices.Values(h.authored[address]))) {
		titles = append(titles, titleOf(h.now.Layers[layer]))
	}
	return words.And(slices.Compact(titles))
}

func titleOf(layer model.Layer) string {
	if layer.Title == layer.Name {
		return words.Spaced(layer.Name)
	}
	return layer.Title
}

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
		e.Lines = []string{clauses(": ", either(b.Kind == "answer" || b.Kind == "param", words.Capital(b.lead), ""), doc)}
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
