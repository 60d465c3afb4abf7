// Package words owns the handling of text that people type and read: how names are compared, the one
// "did you mean", how files are decoded, and how text is made safe to print.
package words

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/unicode/norm"
)

// longestName bounds the work of a comparison; nothing longer is a misspelling of anything.
const longestName = 200

var plainLetters = strings.NewReplacer("’", "'", "‘", "'", "ʼ", "'", "`", "'", "“", `"`, "”", `"`,
	"ß", "ss", "ø", "o", "ł", "l", "đ", "d", "æ", "ae", "œ", "oe", "ı", "i", "ς", "σ")

// Fold gives the form in which names are compared: case, accents, the shape of quotes, and space versus
// underscore or dash make no difference.
func Fold(name string) string {
	name = strings.ToLower(name)
	switch {
	case strings.ContainsFunc(name, func(r rune) bool { return r >= utf8.RuneSelf }):
		name = plainLetters.Replace(norm.NFKD.String(name))
	case !strings.ContainsAny(name, " \t_-"):
		return name
	case !strings.ContainsAny(name, " \t\n\v\f\r-") && !strings.Contains(name, "__"):
		return strings.ReplaceAll(strings.Trim(name, "_"), "_", " ")
	}
	name = strings.Map(func(r rune) rune {
		switch {
		case r >= '\u0300' && r <= '\u036f': // accents only: the marks of kana and Indic scripts spell other words
			return -1
		case r == '_' || unicode.Is(unicode.Pd, r):
			return ' '
		}
		return r
	}, name)
	return strings.Join(strings.Fields(name), " ")
}

// Nearest returns the known name that word most resembles, if any is close enough to suggest.
func Nearest(word string, known []string) (string, bool) {
	word = Fold(word)
	size := utf8.RuneCountInString(word)
	if name, ok := within(word, known, max(1, size*2/5)); ok {
		return name, true
	}
	for _, name := range known {
		if size >= 3 && strings.Contains(" "+Fold(name), " "+word) {
			return name, true
		}
	}
	return "", false
}

// Misspelt returns the known name that word is very likely a slip for. It is stricter than Nearest, for
// places where an unknown word could also be meant as it stands.
func Misspelt(word string, known []string) (string, bool) {
	word = Fold(word)
	return within(word, known, min(2, utf8.RuneCountInString(word)/4))
}

// Suggest ends a message about an unknown word: with the nearest known one, else with all of them if they
// are few, else with nothing.
func Suggest(word string, known []string) string { return Among(word, known).Text }

func within(word string, known []string, mostEdits int) (best string, found bool) {
	if len(word) > longestName {
		return "", false
	}
	for _, name := range known {
		folded := Fold(name)
		if gap := len(folded) - len(word); max(gap, -gap) > mostEdits*utf8.UTFMax {
			continue
		}
		if d := Slips(word, folded); d <= mostEdits && d < utf8.RuneCountInString(word) {
			best, found, mostEdits = name, true, d-1
		}
	}
	return best, found
}

// Slips counts the edits that turn one word into another. Two swapped letters are one.
func Slips(a, b string) int {
	d := levenshtein.ComputeDistance(a, b)
	if d == 2 && slices.Equal(slices.Sorted(slices.Values([]rune(a))), slices.Sorted(slices.Values([]rune(b)))) {
		return 1
	}
	return d
}
