package build

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
)

// warnPhrases says each phrase aloud, with and without its optional parts, and sees who else answers to it.
func (b *builder) warnPhrases(builtins []*command.Phrase) {
	const mostTries = 2_000_000 // thousands of phrases with the very same words must each be tried against the rest
	binder := command.Binder{Schema: b.Schema, Roster: command.NewRoster([]command.Person{{ID: 1, Name: "Xyzzy"}}, nil)}
	own, builtin := indexPhrases(b.Phrases), indexPhrases(builtins)
	tries := 0
	for _, phrase := range b.Phrases {
		action := b.Actions[phrase.Owner]
		at := blockOf(action.About).Get("phrases").List()[slices.Index(action.Phrases, phrase)].At
		if !b.inLastLayer(at) || tries > mostTries {
			continue
		}
		for _, all := range []bool{false, true} {
			sample := phrase.Spell(sampleValue, func([]command.Slot) bool { return all })
			steps, err := command.Parse(sample)
			if err != nil || len(steps) == 0 || steps[0].Form != command.Plain {
				b.report.Warnf(at, "this phrase can never be used, because the built-in command %s is read first; start it with another word", strings.Fields(sample + " ?")[0])
				continue
			}
			sentence := steps[0].Words
			rivals := slices.DeleteFunc(own.candidates(sentence), func(p *command.Phrase) bool {
				return p.Owner == phrase.Owner || p.Gained && !phrase.Gained
			})
			tries += len(rivals)
			rival, hidden := readAs(binder, sentence, rivals), readAs(binder, sentence, builtin.candidates(sentence))
			switch {
			case rival != nil:
				b.report.Warnf(at, `this phrase clashes with "%s" of %s, so the sentence would be refused; reword one of them`, rival.Text, b.Actions[rival.Owner].Address)
			case hidden != nil:
				b.report.Warnf(at, `this phrase hides the built-in command "%s"; reword it`, hidden.Usage())
			}
		}
	}
}

// readAs gives the phrase that a sentence would be read as, or nil.
func readAs(binder command.Binder, sentence command.Sentence, phrases []*command.Phrase) *command.Phrase {
	if len(phrases) == 0 {
		return nil
	}
	binding, err := binder.Bind(sentence, phrases)
	if err != nil {
		return nil
	}
	return binding.Phrase
}

// A phraseIndex files each phrase under the rarest word that it cannot do without, or under "" if it has none,
// so that a sentence is tried against a few phrases and not against all.
type phraseIndex map[string][]*command.Phrase

func indexPhrases(phrases []*command.Phrase) phraseIndex {
	required, count := make([][]string, len(phrases)), map[string]int{}
	for i, phrase := range phrases {
		required[i] = strings.Fields(phrase.Spell(func(command.Slot) string { return "" }, func([]command.Slot) bool { return false }))
		for _, word := range required[i] {
			count[word]++
		}
	}
	index := phraseIndex{}
	for i, phrase := range phrases {
		rarest := ""
		if len(required[i]) > 0 {
			rarest = slices.MinFunc(required[i], func(x, y string) int { return count[x] - count[y] })
		}
		index[rarest] = append(index[rarest], phrase)
	}
	return index
}

func (index phraseIndex) candidates(sentence command.Sentence) (phrases []*command.Phrase) {
	keys := []string{""}
	for _, token := range sentence.Tokens {
		keys = append(keys, strings.Fields(words.Fold(token.Text))...)
	}
	slices.Sort(keys)
	for _, key := range slices.Compact(keys) {
		phrases = append(phrases, index[key]...)
	}
	return phrases
}

func sampleValue(slot command.Slot) string {
	switch slot.Type.Kind {
	case formula.Character:
		return "Xyzzy"
	case formula.Name:
		return strings.Join(slot.Type.Set.Names(slot.Among...)[:min(1, len(slot.Type.Set.Names(slot.Among...)))], "")
	case formula.Flag:
		return "true"
	case formula.Duration:
		return "1 hour"
	case formula.Text:
		return `"text"`
	case formula.Number, formula.Fraction, formula.Invalid, formula.Nothing, formula.Effect:
	}
	return "1"
}
