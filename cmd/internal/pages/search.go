package pages

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/words"
)

var (
	marks = strings.NewReplacer(",", " ", ". ", " ", ";", " ", ":", " ", "(", " ", ")", " ")
	// A term is a word with any numbers that follow it, so that cr 5 does not find cr 1 with speed 5.
	term = words.Pattern(`\S+( [\d/]+\b)*`)
	// The stem of a plural is found in the singular too: wol in wolf, harp in harpy.
	plural = words.Pattern(`^(\S{3,}?)(ves|ies|es|s)$`)
)

func searchable(text string) string { return words.Fold(marks.Replace(text+" ")) + " " }

// Search keeps the things that have every word of a query, in the singular or the plural. Those that have them in their
// name come first, the shortest name first of all.
func Search[T any](all []T, query string, name, otherWords func(T) string) []T {
	var terms []string
	for _, wanted := range term().FindAllString(searchable(query), -1) {
		if strings.Contains(wanted, " ") {
			wanted += " " // its number must end there
		}
		terms = append(terms, plural().ReplaceAllString(wanted, "$1"))
	}
	if terms == nil {
		return all
	}
	fits := func(text string) bool {
		text = searchable(text)
		return !slices.ContainsFunc(terms, func(wanted string) bool { return !strings.Contains(text, wanted) })
	}
	var byName, byOtherWords []T
	for _, one := range all {
		if fits(name(one)) {
			byName = append(byName, one)
		} else if fits(name(one) + " " + otherWords(one)) {
			byOtherWords = append(byOtherWords, one)
		}
	}
	slices.SortStableFunc(byName, func(a, b T) int { return len(name(a)) - len(name(b)) })
	return append(byName, byOtherWords...)
}
