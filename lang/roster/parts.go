package roster

import (
	"slices"
	"strings"
	"unicode"

	"github.com/houserule-dev/houserule/lang/words"
)

// Containing lists those in whose name each word of text starts a word, in the same order: Gal 1 and Soldier 1 are
// both in Galbadian Soldier 1. A number must be whole, and is not enough by itself. If text is whole words of some
// names, only those count.
func (r *Roster) Containing(text string) []*Person {
	typed := strings.FieldsFunc(words.Fold(text), partsWords)
	if !slices.ContainsFunc(typed, func(word string) bool { return !isDigit(word[0]) }) {
		return nil
	}
	var whole, begun []*Person
	for _, p := range r.people {
		switch {
		case slices.ContainsFunc(typed, func(word string) bool { return !strings.Contains(p.key, word) }):
		case p.hasWords(typed, func(word, typed string) bool { return word == typed }):
			whole = append(whole, p)
		case p.hasWords(typed, startsWord):
			begun = append(begun, p)
		}
	}
	if whole != nil {
		return whole
	}
	return begun
}

func partsWords(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,#()"`, r) }

func startsWord(word, typed string) bool {
	rest, starts := strings.CutPrefix(word, typed)
	return starts && (rest == "" || !isDigit(typed[len(typed)-1]))
}

func (p *Person) hasWords(typed []string, fits func(word, typed string) bool) bool {
	for word := range strings.FieldsFuncSeq(p.key, partsWords) {
		if len(typed) > 0 && fits(word, typed[0]) {
			typed = typed[1:]
		}
	}
	return len(typed) == 0
}
