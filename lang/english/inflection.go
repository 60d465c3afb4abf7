// Package english owns what the prompt knows of English: the forms of words, numbers in words, and the classes of
// little words. None of it is about a game.
package english

import (
	"slices"
	"strings"
)

var irregularVerbs = map[string]string{"is": "are", "isn't": "aren't", "has": "have", "does": "do", "goes": "go"}

var endings = [][2]string{{"s", ""}, {"es", ""}, {"ies", "y"}, {"ves", "f"}, {"men", "man"}}

// Singulars lists what a folded word may be without the ending of a plural noun or a singular verb. Most are no words,
// which does no harm: they are only looked up.
func Singulars(word string) (found []string) {
	const shortest = 3 // as is not a, and its is not it
	if plural, ok := irregularVerbs[word]; ok {
		return []string{plural}
	}
	for _, ending := range endings {
		stem, cut := strings.CutSuffix(word, ending[0])
		if cut && len(stem+ending[1]) >= shortest {
			found = append(found, stem+ending[1])
		}
	}
	return found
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
	return strings.HasSuffix(first, "s") && !strings.HasSuffix(first, "ss") && !strings.HasSuffix(first, "us")
}
