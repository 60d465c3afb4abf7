package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
)

// The most templates that are listed with their descriptions, and by name alone.
const (
	mostDescribed = 40
	mostNamed     = 150
)

// templateSearch tells whether a folded topic is "templates", and gives the words that follow that.
func templateSearch(key string) (sought []string, ok bool) {
	first, rest, _ := strings.Cut(key, " ")
	return strings.Fields(strings.NewReplacer(",", " ", `"`, " ").Replace(rest)), singular(first) == "template"
}

// templateHelp lists the templates that have all of some words, in a page or so however many there are.
func templateHelp(rules *model.Ruleset, sought []string) (Text, error) {
	p, found := &page{}, findTemplates(rules, sought)
	asked := strings.Join(sought, " ")
	switch {
	case len(rules.Templates) == 0:
		p.add(0, "these rules have no templates")
	case found == nil:
		return nil, fmt.Errorf("no template has %s in its name or description%s", words.Quote(asked), words.Suggest(asked, wordsOfTemplates(rules)))
	case len(found) <= mostDescribed:
		for _, t := range found {
			p.add(0, strings.TrimSuffix(templateName(t)+": "+t.Doc, ": "))
		}
	default:
		var names []string
		for _, t := range found {
			names = append(names, words.Spaced(strings.TrimPrefix(t.Name, "_")))
		}
		if len(found) > mostNamed {
			names = append(names[:mostDescribed], "…")
		}
		p.add(0, words.Count(len(found), "template")+": "+strings.Join(names, ", "))
		p.add(0, "Type "+strings.TrimSpace("help templates "+asked)+" WORD for those with that word in their name or description.")
	}
	return Plain(p.String()), nil
}

// templateName prefers an alias that is the name with its punctuation, as a converted bestiary gives it.
func templateName(t *model.Template) string {
	for _, alias := range t.Aliases {
		if lettersOf(alias) == lettersOf(t.Name) {
			return `"` + alias + `"`
		}
	}
	return strings.TrimSpace(words.Spaced(t.Name))
}

func lettersOf(name string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(` ,.:;'’/()!?&`, r) {
			return -1
		}
		return r
	}, words.Fold(name))
}

// findTemplates puts first those that have the words in their names. A word of a description must match whole, or
// "cr 1" would find CR 1/4 and CR 10.
func findTemplates(rules *model.Ruleset, sought []string) []*model.Template {
	var byName, byDoc []*model.Template
	for _, t := range rules.Templates {
		name := words.Fold(t.Name + " " + strings.Join(t.Aliases, " "))
		doc := strings.FieldsFunc(words.Fold(t.Doc), func(r rune) bool { return strings.ContainsRune(" ,.:;()", r) })
		notInName := func(word string) bool {
			return !strings.Contains(name, word) && !strings.Contains(name+" ", singular(word)+" ")
		}
		nowhere := func(word string) bool {
			return notInName(word) && !slices.Contains(doc, word) && !slices.Contains(doc, singular(word))
		}
		switch {
		case !slices.ContainsFunc(sought, notInName):
			byName = append(byName, t)
		case !slices.ContainsFunc(sought, nowhere):
			byDoc = append(byDoc, t)
		}
	}
	slices.SortFunc(byName, func(a, b *model.Template) int { return strings.Compare(a.Name, b.Name) })
	return append(byName, byDoc...)
}

func wordsOfTemplates(rules *model.Ruleset) (all []string) {
	for _, t := range rules.Templates {
		all = append(append(all, words.Fold(t.Name)), strings.Fields(words.Fold(t.Name))...)
	}
	slices.Sort(all)
	return slices.Compact(all)
}
