package suggest

import (
	"maps"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/words"
)

// This file makes commands that keep the line's own wording, and so serve for any command however it is built.

// mended is the line with its slips put right, and without the mark that a chat bot wants before a command.
func mended(l *line) []reading {
	text, sum := l.text, doubtful
	for _, t := range slices.Backward(l.tokens) {
		known, doubt := meant(l, t)
		if known != "" && !l.isQuoted(t) {
			text = text[:t.from] + known + text[t.to:]
			sum += doubt
		}
	}
	text = strings.TrimLeft(text, "!/. ")
	if text == l.text {
		return nil
	}
	return []reading{{text: text, cost: sum}}
}

// meant gives the known word that a token is a slip for, spelt as it was declared if it is a character's.
func meant(l *line, t *token) (known string, doubt cost) {
	if isAmong(t.key, l.lexicon[stem(t.key)]) {
		return "", 0
	}
	doubt = shortened + 1
	for _, key := range slices.Sorted(maps.Keys(t.like)) {
		c := t.like[key]
		if c > 0 && c < doubt && key != "-" && key != "+" {
			known, doubt = key, c
		}
	}
	for _, f := range l.families {
		for word := range strings.FieldsSeq(f.name) {
			if words.Fold(word) == known {
				return word, doubt
			}
		}
	}
	if doubt == inflected {
		return "", 0
	}
	return known, doubt
}
