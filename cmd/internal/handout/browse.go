package handout

import (
	"html/template"
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
)

// A Rule is a block in plain words for the GM, who sees what is hidden, and every step however good its doc.
type Rule struct {
	*model.About
	Title, Section string
	Usages         []string
	Sentences      [][]Piece
	// Others is the figures that are in none of its sentences.
	Others []model.Figure
	Parts  []Rule
	// Refers has the addresses of the actions, formulas and options that its sentences name.
	Refers []string
}

// A Piece is some words, or a figure as it is written.
type Piece struct {
	Text   string
	Figure *model.Figure
}

// figureMark stands on both sides of a figure's number, in a sentence that is yet to be cut into pieces.
const figureMark = "\x00"

// marked gives a mark in place of a value's words, if the value is a figure that the speaker is to point out.
func (s *speaker) marked(n *formula.Node, text string) string {
	i, ok := s.figureAt[n]
	if !ok {
		return text
	}
	return figureMark + strconv.Itoa(i) + figureMark
}

// Rules words every rule, in the order of the handout, and then the templates.
func Rules(rules *lang.Ruleset) (all []Rule) {
	s := speaker{Ruleset: rules.Model(), labels: labelsOf(rules.Model(), true), forGM: true, figureAt: map[*formula.Node]int{}, optionAt: map[string]int{}}
	var figures []model.Figure
	own, params := map[string][]int{}, map[*model.About][]*model.About{}
	for _, about := range s.Index {
		if about.Kind == "param" {
			params[about.Parent] = append(params[about.Parent], about)
		}
		for _, figure := range about.Figures() {
			s.figureAt[figure.Node] = len(figures)
			own[about.Address] = append(own[about.Address], len(figures))
			figures = append(figures, figure)
		}
	}
	delete(s.figureAt, nil)
	for _, option := range s.Options {
		if option.Type.Numeric() {
			s.optionAt[option.Name] = len(figures)
			figures = append(figures, model.Figure{Address: option.Address, Label: option.Label, Text: s.Schema.Show(option.Value, option.Type, nil)})
		}
	}
	o, shown := newOutline(s), map[int]bool{}
	var word func(b *block) Rule
	word = func(b *block) Rule {
		r := Rule{About: b.About, Title: history{now: o}.title(b), Usages: b.usages}
		for _, sentence := range sentences(slices.Concat(b.rules, b.facts)) {
			r.Sentences = append(r.Sentences, piecesOf(sentence, figures, shown))
		}
		for _, part := range b.parts {
			r.Parts = append(r.Parts, word(part))
		}
		for kind, names := range map[string][]string{"action.": b.actions, "formula.": b.formulas, "option.": b.options} {
			for _, name := range names {
				r.Refers = append(r.Refers, kind+name)
			}
		}
		r.Refers = slices.Compact(slices.Sorted(slices.Values(r.Refers)))
		for _, i := range own[b.Address] {
			if !shown[i] && b.grid == nil && b.Kind != "option" && !slices.Contains([]string{"do", "when", "value", "result"}, figures[i].Path[0]) {
				r.Others = append(r.Others, figures[i])
			}
		}
		return r
	}
	for _, section := range sections {
		for _, b := range o.sections[section.Heading] {
			rule := word(b)
			rule.Section = section.Heading
			if b.Kind == "template" { // its facts are only for telling that it has changed
				rule.Sentences = nil
			}
			for _, param := range params[b.About] {
				rule.Others = append(rule.Others, defaultsOf(param, own, figures, shown)...)
			}
			all = append(all, rule)
		}
	}
	return all
}

func defaultsOf(param *model.About, own map[string][]int, figures []model.Figure, shown map[int]bool) (defaults []model.Figure) {
	for _, i := range own[param.Address] {
		if figure := figures[i]; !shown[i] && figure.Path[0] == "default" && !strings.HasPrefix(figure.Before, "-") && figure.Text != "0" {
			figure.Label = param.Label + ", unless given"
			defaults = append(defaults, figure)
		}
	}
	return defaults
}

func piecesOf(sentence string, figures []model.Figure, shown map[int]bool) (pieces []Piece) {
	for at, text := range strings.Split(sentence, figureMark) {
		i, err := strconv.Atoi(text)
		if at%2 == 0 || err != nil || i < 0 || i >= len(figures) {
			pieces = append(pieces, Piece{Text: words.Printable(text)})
			continue
		}
		pieces, shown[i] = append(pieces, Piece{figures[i].Text, &figures[i]}), true
	}
	return pieces
}

// Differences tells the GM what some rules change in others, as articles for a page that styles them. It is empty if
// they read the same.
func Differences(before, after *lang.Ruleset) (template.HTML, error) {
	labels := labelsOf(after.Model(), true)
	h := history{
		now:     newOutline(speaker{Ruleset: after.Model(), labels: labels, forGM: true}),
		earlier: []*outline{newOutline(speaker{Ruleset: before.Model(), labels: labels, forGM: true})},
	}
	changes := slices.DeleteFunc(h.summary().Changes, func(e entry) bool { return e.Kind == "chapter" }) // their rules are listed
	if len(changes) == 0 {
		return "", nil
	}
	for i, e := range changes {
		changes[i].ID, changes[i].Link = "", e.ID
	}
	html, err := render("entries", changes)
	return template.HTML(html), err //nolint:gosec // the template has escaped it
}
