// Package english owns what the prompt knows of English: the forms of words, numbers in words, and a lexicon. Everyday
// wording and suggestions both read by it. None of it is about a game: a ruleset brings its own words.
package english

import (
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/words"
)

// plurals pairs the ending of a plural noun or a singular verb with what stands in its place, the likeliest last.
var plurals = [][2]string{{"s", ""}, {"es", ""}, {"ies", "y"}, {"ves", "f"}, {"men", "man"}}

var pluralVerbs = map[string]string{"is": "are", "isn't": "aren't", "has": "have", "does": "do", "goes": "go"}

// shortestStem keeps as from being a, and its from being it.
const shortestStem = 3

// Singulars lists what a folded word may be without the ending of a plural noun or a singular verb. Most are no words,
// which does no harm: they are only looked up.
func Singulars(word string) (found []string) {
	if plural, ok := pluralVerbs[word]; ok {
		return []string{plural}
	}
	for _, ending := range plurals {
		stem, cut := strings.CutSuffix(word, ending[0])
		if cut && len(stem+ending[1]) >= shortestStem {
			found = append(found, stem+ending[1])
		}
	}
	return found
}

// Singular is the likeliest singular of a noun that nothing here knows.
func Singular(noun string) string {
	for _, ending := range [][2]string{{"lves", "lf"}, {"rves", "rf"}, {"ieves", "ief"}, {"ss", "ss"}, {"us", "us"}, {"ches", "ch"}, {"xes", "x"}, {"s", ""}} {
		if stem, found := strings.CutSuffix(noun, ending[0]); found {
			return stem + ending[1]
		}
	}
	return noun
}

// DifferOnlyInNumber reports whether two folded words are the singular and the plural of one.
func DifferOnlyInNumber(a, b string) bool {
	if a == "" || b == "" || a[0] != b[0] && a[0] != 'i' && b[0] != 'i' { // only is changes its first letter
		return false
	}
	return slices.Contains(Singulars(a), b) || slices.Contains(Singulars(b), a)
}

// IsSaidOfSubject reports whether a folded verb is in the form that follows a name: loses, or is hit, but not bless.
func IsSaidOfSubject(verb string) bool {
	first, _, _ := strings.Cut(verb, " ")
	return strings.HasSuffix(first, "s") && Singular(first) != first
}

// Stem takes any ending off a folded word, so that its forms compare equal. The result need not be a word.
func Stem(word string) string {
	if plain, ok := lexicon().irregular[word]; ok {
		word = plain
	}
	for _, ending := range [...][2]string{{"ies", "y"}, {"ied", "y"}, {"lves", "lf"}, {"ness", ""}, {"ss", "ss"}, {"ing", "e"}, {"ed", "e"}, {"s", ""}} {
		if stem, found := strings.CutSuffix(word, ending[0]); found && len(stem+strings.TrimSuffix(ending[1], "e")) >= shortestStem {
			word = stem + ending[1]
			break
		}
	}
	if len(word) > shortestStem && !needsItsE().MatchString(word) {
		word = strings.TrimSuffix(word, "e")
	}
	if n := len(word); n > shortestStem && word[n-1] == word[n-2] {
		return word[:n-1]
	}
	return word
}

// needsItsE matches a short word that would be another without its last letter: note, here, same.
var needsItsE = words.Pattern(`^[^aeiou]+[aeiou][^aeiouwxys]e$`)

// Number reads the number that some folded words start with: three, twenty one or two hundred. A word may be two that a
// hyphen joined. size counts the words that it takes, and is 0 if there is no number.
func Number(words ...string) (n int64, size int) {
	if len(words) == 0 {
		return 0, 0
	}
	if ten, unit, joined := strings.Cut(words[0], " "); joined {
		n, size = Number(ten, unit)
		return n, size / 2
	}
	next := strings.Join(words[1:min(2, len(words))], "")
	numerals := lexicon().classes[Numeral] // which has those below twenty, and then the tens
	small, ten := int64(slices.Index(numerals[:20], words[0])), int64(slices.Index(numerals[20:28], words[0]))
	unit := int64(slices.Index(numerals[:10], next))
	switch {
	case next == "hundred" && (small > 0 || words[0] == "a"):
		return 100 * max(small, 1), 2
	case small >= 0:
		return small, 1
	case ten >= 0 && unit > 0:
		return 20 + 10*ten + unit, 2
	case ten >= 0:
		return 20 + 10*ten, 1
	}
	return 0, 0
}

// Ordinal gives the number of third or 3rd, or 0.
func Ordinal(word string) int64 {
	if digits := strings.TrimRight(word, "stndrh"); len(word) == len(digits)+2 {
		if n, err := strconv.ParseInt(digits, 10, 48); err == nil {
			return n
		}
	}
	return int64(slices.Index(lexicon().classes[Ordinals], word) + 1)
}
