package suggest

import (
	"strings"

	"github.com/houserule-dev/houserule/lang/words"
)

// endings pairs each ending with what stands for it in a stem.
var endings = [][2]string{{"ies", "y"}, {"ied", "y"}, {"lves", "lf"}, {"ness", ""}, {"ss", "ss"}, {"ing", ""}, {"ed", ""}, {"s", ""}}

// stem takes the ending off an English word, so that its forms compare equal. The result need not be a word.
func stem(word string) string {
	plain, ok := irregular[word]
	if ok {
		word = plain
	}
	for _, ending := range endings {
		rest, found := strings.CutSuffix(word, ending[0])
		if found && len(rest)+len(ending[1]) >= 3 {
			word = rest + ending[1]
			break
		}
	}
	if len(word) > 3 {
		word = strings.TrimSuffix(word, "e")
	}
	n := len(word)
	if n > 3 && word[n-1] == word[n-2] {
		return word[:n-1]
	}
	return word
}

// resemblance is the cost of taking a typed word, which is no word that we know, for a known one. The first letter
// must be right, or swapped with the second: deal is no slip for heal.
func resemblance(typed, known string) (doubt cost, ok bool) {
	if len(typed) < 2 || len(known) < 3 || typed[0] != known[0] && (typed[0] != known[1] || typed[1] != known[0]) {
		return 0, false
	}
	switch {
	case isMisspelling(typed, known), isMisspelling(stem(typed), stem(known)) && len(typed) > 4:
		return misspelt, true
	case isMisspelling(strings.TrimSuffix(typed, "s"), known), isMisspelling(typed, known+"s"), isMisspelling(typed, known+"ed"):
		return misspelt + inflected, true
	case len(typed) >= 3 && strings.HasPrefix(known, typed):
		return shortened, true
	case sharedStart(typed, known) >= 6, len(stem(typed)) > 3 && strings.HasPrefix(known, stem(typed)):
		return shortened, true
	case isContraction(typed, known), isContraction(strings.TrimSuffix(typed, "s"), known):
		return contracted, true
	}
	return 0, false
}

func isMisspelling(typed, known string) bool {
	gap := len(typed) - len(known)
	if gap > 2 || gap < -2 {
		return false
	}
	_, near := words.Misspelt(typed, []string{known})
	return near
}

func sharedStart(a, b string) (n int) {
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}

// isContraction reports whether typed is known with its vowels gone (dmg), or a short word less one letter (hel).
func isContraction(typed, known string) bool {
	if len(typed) < 3 || strings.ContainsAny(typed[1:], "aeiou") && (len(typed) != 3 || len(known) != 4) {
		return false
	}
	return holdsInOrder(known, typed)
}

func holdsInOrder(word, letters string) bool {
	for _, letter := range letters {
		_, after, found := strings.Cut(word, string(letter))
		if !found {
			return false
		}
		word = after
	}
	return true
}

// A lexicon is the words that a line could be made of, by their stems.
type lexicon map[string][]string

func (x lexicon) add(keys ...string) {
	for _, key := range keys {
		root := stem(key)
		if !isAmong(key, x[root]) {
			x[root] = append(x[root], key)
		}
	}
}

// separate makes two tokens of two known words that are run together: unpoison, endscene, takeDamage.
func (x lexicon) separate(tokens []*token) (separated []*token) {
	for _, t := range tokens {
		at := x.seam(t)
		if at > 0 {
			separated = append(separated, &token{text: t.text[:at], key: t.key[:at], from: t.from, to: t.from + at, glued: t.glued, isWord: true})
			t = &token{text: t.text[at:], key: t.key[at:], from: t.from + at, to: t.to, glued: true, isWord: true}
		}
		separated = append(separated, t)
	}
	return separated
}

// seam is where the second of two known words starts in a token, or 0.
func (x lexicon) seam(t *token) int {
	if !t.isWord || len(t.text) != len(t.key) || x[stem(t.key)] != nil {
		return 0
	}
	for at := 2; at < len(t.key)-1; at++ {
		first, second := t.key[:at], t.key[at:]
		isLittle := isAmong(first, filler) || isAmong(second, filler) || len(first) < 3 && first != "un"
		if !isLittle && isAmong(first, x[stem(first)]) && x[stem(second)] != nil {
			return at
		}
	}
	return 0
}

// likenesses lists the known words that a token may be. A known word is never taken for a slip.
func (x lexicon) likenesses(t *token) map[string]cost {
	like := map[string]cost{t.key: 0}
	forms := x[stem(t.key)]
	for _, known := range forms {
		if known != t.key {
			like[known] = inflected
		}
	}
	if forms != nil || !t.isWord || t.amount != "" {
		return like
	}
	for _, forms := range x {
		for _, known := range forms {
			doubt, ok := resemblance(t.key, known)
			if ok {
				like[known] = doubt
			}
		}
	}
	return like
}
