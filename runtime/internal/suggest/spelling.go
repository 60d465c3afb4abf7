package suggest

import (
	"cmp"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/english"
	"github.com/houserule-dev/houserule/lang/words"
)

// A standing is how much a word has to do with the table. Of two that a slip is equally like, the higher is meant.
type standing int

const (
	unknownWord standing = iota
	storyWord
	englishWord
	rareGameWord
	gameWord
	nameWord
)

// A dictionary has every word that a line could be made of, by its stem.
type dictionary map[string]entry

type entry struct {
	word     string
	standing standing
}

func (d dictionary) add(s standing, keys ...string) {
	for _, key := range keys {
		if stem := english.Stem(key); d[stem].standing < s {
			d[stem] = entry{key, s}
		}
	}
}

func (d dictionary) standingOf(key string) standing {
	stem := english.Stem(key)
	known, found := d[stem]
	if word := ordinaryStems()[stem]; !found && word != "" && len(key) >= len(word) && strings.HasPrefix(key, word[:len(word)-1]) {
		return storyWord
	}
	return known.standing
}

// understand gives the tokens of a line, each with the word that it is taken for.
func (d dictionary) understand(text string) []*token {
	var tokens []*token
	for _, t := range d.putPlainly(d.unquoted(text)) {
		tokens = append(tokens, d.respell(t)...)
	}
	tokens = d.putPlainly(tokens)
	for _, t := range tokens {
		t.stem = english.Stem(t.key)
	}
	return tokens
}

// unquoted scans a line, and takes the quotes off any name that the table knows.
func (d dictionary) unquoted(text string) (tokens []*token) {
	for _, t := range scan(text) {
		inner := []*token{t}
		if t.key == quotation && !slices.ContainsFunc(keysOf(t.text), func(key string) bool { return d.standingOf(key) < gameWord && key > "9" }) {
			inner = scan(t.text)
			for _, part := range inner {
				part.from, part.to = t.from, t.to
			}
		}
		tokens = append(tokens, inner...)
	}
	return tokens
}

// putPlainly replaces the words for which the lexicon has plainer ones, unless they are in someone's name.
func (d dictionary) putPlainly(tokens []*token) (plain []*token) {
	const longest = 7
	if len(tokens) == 1 && english.Ending.Has(tokens[0].key) {
		return tokens
	}
	for len(tokens) > 0 {
		typed, size, replacement := "", 1, ""
		for i := 0; i < min(longest, len(tokens)) && d.standingOf(tokens[i].key) != nameWord; i++ {
			typed = strings.TrimSpace(typed + " " + tokens[i].key)
			if rewritten := english.Rewritten(typed); rewritten != "" {
				size, replacement = i+1, rewritten
			}
		}
		for _, t := range scan(replacement) {
			t.text, t.from, t.to, t.isGlued, t.isGuess = t.key, tokens[0].from, tokens[size-1].to, tokens[0].isGlued, tokens[0].isGuess
			plain = append(plain, t)
		}
		if replacement == "" {
			plain = append(plain, tokens[0])
		}
		tokens = tokens[size:]
	}
	return plain
}

// knows reports whether a word is in the dictionary, and is not just the start of one that doubles its last letter.
func (d dictionary) knows(key string) bool {
	word, stem := d[english.Stem(key)].word, strings.TrimSuffix(key, "s")
	return d.standingOf(key) != unknownWord && (word == key || stem == "" || word != stem+stem[len(stem)-1:])
}

var letteredName = words.Pattern(`^(\p{Ll}|\pL\p{Ll}+)\p{Lu}$`)

// respell takes an unknown word for the one that it is most like, or for two that are run together.
func (d dictionary) respell(t *token) []*token {
	if parts := letteredName().FindStringSubmatch(t.text); parts != nil && (d.standingOf(words.Fold(parts[1])) == nameWord || !d.knows(t.key) && len(t.key) < 5) {
		return t.split(len(words.Fold(parts[1])))
	}
	isKnown, word := d.knows(t.key), d[english.Stem(t.key)].word
	// Cal is short for Calliope, though it has the stem of call.
	mayBeName := word == "" || len(t.key) > 2 && len(t.key) < len(word) && strings.HasPrefix(word, t.key) && !strings.HasSuffix(word, "s") && !english.Verb.Has(t.key) ||
		len(t.key) > 3 && (d.standingOf(t.key) == storyWord || !strings.HasPrefix(t.key, word))
	if !t.isWord || t.amount != "" || isKnown && !mayBeName {
		return []*token{t}
	}
	best, least := d.nearest(t.key, isKnown)
	for at := 2; at < len(t.key)-1 && least > oneSlip && best.standing != nameWord && !isKnown; at++ {
		if d.areTwoWords(t.key[:at], t.key[at:]) {
			return t.split(at)
		}
	}
	if isInitials := t.text == strings.ToUpper(t.text) && len(t.text) < 4; best.standing > englishWord || best.standing == englishWord && !isInitials {
		t.key, t.isGuess = best.word, true
	}
	return []*token{t}
}

// nearest finds the word that another is most like, if any. A word of a story can only be the start of a name.
func (d dictionary) nearest(typed string, isOfStory bool) (best entry, least int) {
	least = unlike
	for _, known := range d {
		if isOfStory && (known.standing != nameWord || !strings.HasPrefix(known.word, typed)) {
			continue
		}
		distance := distanceTo(typed, known)
		if distance < unlike && cmp.Or(distance-least, int(best.standing-known.standing), strings.Compare(known.word, best.word)) < 0 {
			best, least = known, distance
		}
	}
	return best, least
}

func (d dictionary) areTwoWords(first, second string) bool {
	isWord := func(key string) bool {
		return len(key) > 2 && d.standingOf(key) > storyWord && !english.Little.Has(key)
	}
	return (first == "un" || isWord(first)) && isWord(second) || d.standingOf(first) > englishWord && d.standingOf(second) > englishWord
}

// The distances from what was typed to a word, nearest first.
const (
	nickname = iota
	oneSlip
	shortened
	twoSlips
	contracted
	unlike
)

// distanceTo needs the first letter to be right, or swapped with the second: deal is no slip for heal.
func distanceTo(typed string, known entry) int {
	word := known.word
	if len(typed) < 2 || len(word) < 3 || typed[0] != word[0] && (typed[0] != word[1] || typed[1] != word[0]) {
		return unlike
	}
	isStart := strings.HasPrefix(word, typed) || len(typed) > 2 && strings.HasPrefix(word, strings.TrimSuffix(typed, "s"))
	isSlip := slices.ContainsFunc([]string{word, english.Singular(word), word + "s", word + "ed", english.Stem(word) + "ing"}, func(form string) bool {
		return isSlipFor(typed, form, known.standing)
	})
	switch {
	case known.standing == nameWord && (isStart || isPetNameOf(typed, word)):
		return nickname
	case isSlip && len(typed) > 3:
		if known.standing == storyWord {
			return twoSlips
		}
		return oneSlip
	case known.standing == storyWord || known.standing == rareGameWord && len(typed) < 5:
		return unlike
	case known.standing > englishWord && (isStart && len(typed) > 2 || len(typed) > 6 && strings.HasPrefix(word, typed[:6])):
		return shortened
	case len(typed) > 6 && words.Slips(typed, word) == 2:
		return twoSlips
	case len(typed) > 2 && (!strings.ContainsAny(typed[1:], "aeiou") || len(typed) == 3 && isSlip) && holdsInOrder(word, typed):
		return contracted
	}
	return unlike
}

// petName matches the ending of Toby and Evie, and of Baz and Izzy, whose z stands for an s.
var petName = words.Pattern(`^(?:([^z]+)(z)+(?:ie|y|a)?|(.{3,}?)l?(?:ie|y|o|i)|(..)ie)s?$`)

func isPetNameOf(typed, name string) bool {
	parts := petName().FindStringSubmatch(typed)
	return parts != nil && strings.HasPrefix(name, strings.ReplaceAll(strings.Join(parts[1:], ""), "z", "s"))
}

// isSlipFor reports whether one edit parts two words. Most short words are one letter from another, so for them that
// letter must be next to the right one on the keyboard, unless the word is a name.
func isSlipFor(typed, word string, s standing) bool {
	const keyboard = "qwertyuiop asdfghjkl zxcvbnm"
	if gap := len(typed) - len(word); gap > 1 || gap < -1 || words.Slips(typed, word) != 1 {
		return false
	}
	for i := 0; len(typed) == len(word) && len(word) < 5 && s < nameWord && i < len(word); i++ {
		if typed[:i] == word[:i] && typed[i+1:] == word[i+1:] {
			return strings.Contains(keyboard, typed[i:i+1]+word[i:i+1]) || strings.Contains(keyboard, word[i:i+1]+typed[i:i+1])
		}
	}
	return true
}

func holdsInOrder(word, letters string) (found bool) {
	for _, letter := range letters {
		if _, word, found = strings.Cut(word, string(letter)); !found {
			return false
		}
	}
	return true
}
