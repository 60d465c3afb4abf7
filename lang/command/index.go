package command

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/words"
)

// A PhraseIndex lets a sentence be tried against a few phrases and not against all.
type PhraseIndex struct {
	phrases []*Phrase
	// byWord files each phrase's position under the rarest word that it cannot do without, or under "" if it has none.
	byWord map[string][]int
}

// IndexPhrases makes a PhraseIndex, which never changes.
func IndexPhrases(phrases []*Phrase) PhraseIndex {
	required, count := make([][]string, len(phrases)), map[string]int{}
	for i, phrase := range phrases {
		required[i] = strings.Fields(phrase.Spell(func(Slot) string { return "" }, func([]Slot) bool { return false }))
		for _, word := range required[i] {
			count[word]++
		}
	}
	index := PhraseIndex{phrases, map[string][]int{}}
	for i := range phrases {
		rarest := ""
		if len(required[i]) > 0 {
			rarest = slices.MinFunc(required[i], func(x, y string) int { return count[x] - count[y] })
		}
		index.byWord[rarest] = append(index.byWord[rarest], i)
	}
	return index
}

// Candidates lists, in their order, the phrases that a sentence might fit word for word.
func (index PhraseIndex) Candidates(sentence Sentence) (phrases []*Phrase) {
	keys := []string{""}
	for _, token := range sentence.Tokens {
		keys = append(keys, token.key)
		keys = append(keys, strings.Fields(words.Fold(token.Text))...)
	}
	slices.Sort(keys)
	var positions []int
	for _, key := range slices.Compact(keys) {
		positions = append(positions, index.byWord[key]...)
	}
	slices.Sort(positions)
	for _, at := range positions {
		phrases = append(phrases, index.phrases[at])
	}
	return phrases
}
