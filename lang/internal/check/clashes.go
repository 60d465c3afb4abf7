package check

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/roster"
)

// warnPhrases says each phrase aloud, with and without its optional parts, and sees who else answers to it.
func (l linter) warnPhrases(builtins []*command.Phrase) {
	const mostTries = 2_000_000 // thousands of phrases with the very same words must each be tried against the rest
	binder := command.NewBinder(l.Schema, roster.New([]roster.Person{{ID: 1, Name: "Xyzzy"}}, nil))
	own, builtin := command.IndexPhrases(l.Phrases), command.IndexPhrases(builtins)
	tries := 0
	for _, phrase := range l.Phrases {
		action := l.Actions[phrase.Owner]
		at := blockOf(action.About).Get("phrases").List()[slices.Index(action.Phrases, phrase)].At
		if !l.inLastLayer(at) || tries > mostTries {
			continue
		}
		for _, all := range []bool{false, true} {
			sample := phrase.Spell(sampleValue, func([]command.Slot) bool { return all })
			steps, err := command.Parse(sample)
			if err != nil || len(steps) == 0 || steps[0].Form != command.Plain {
				l.report.Warnf(at, "this phrase can never be used, because the built-in command %s is read first; start it with another word", strings.Fields(sample + " ?")[0])
				continue
			}
			sentence := steps[0].Words
			rivals := slices.DeleteFunc(own.Candidates(sentence), func(p *command.Phrase) bool {
				return p.Owner == phrase.Owner || p.OfHouseRule != phrase.OfHouseRule
			})
			tries += len(rivals)
			rival, hidden := readAs(binder, sentence, rivals), readAs(binder, sentence, builtin.Candidates(sentence))
			switch {
			case rival != nil:
				l.report.Warnf(at, `this phrase clashes with "%s" of %s, so the sentence would be refused; reword one of them`, rival.Text, l.Actions[rival.Owner].Address)
			case hidden != nil:
				l.report.Warnf(at, `this phrase hides the built-in command "%s"; reword it`, hidden.Usage())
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

func sampleValue(slot command.Slot) string {
	switch slot.Type.Kind {
	case formula.Character:
		return "Xyzzy"
	case formula.Name:
		return strings.Join(slot.Type.Set.Names(slot.Among...)[:min(1, len(slot.Type.Set.Names(slot.Among...)))], "")
	case formula.Dice:
		return "1d6"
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
