package build

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
)

// warnPhrases says each phrase aloud, with and without its optional parts, and sees who else answers to it.
func (b *builder) warnPhrases(builtins []*command.Phrase) {
	const mostPhrases = 1000 // the work grows with the square
	binder := command.Binder{Schema: b.Schema, Roster: command.NewRoster([]command.Person{{ID: 1, Name: "Xyzzy"}}, nil)}
	for i, phrase := range b.Phrases[:min(len(b.Phrases), mostPhrases)] {
		action := b.Actions[phrase.Owner]
		at := items(blockOf(action.About).Get("phrases"))[slices.Index(action.Phrases, phrase)].At
		if !b.ours(at) {
			continue
		}
		rivals := slices.DeleteFunc(slices.Concat(b.Phrases[:i], b.Phrases[i+1:]), func(p *command.Phrase) bool { return p.Owner == phrase.Owner })
		for _, all := range []bool{false, true} {
			sample := phrase.Spell(sampleValue, func([]command.Slot) bool { return all })
			if steps, err := command.Parse(sample); err != nil || len(steps) == 0 || steps[0].Form != command.Plain {
				b.report.Warnf(at, "this phrase can never be used, because the built-in command %s is read first; start it with another word", strings.Fields(sample + " ?")[0])
			} else if rival, err := binder.Bind(steps[0].Words, rivals); err == nil {
				b.report.Warnf(at, `this phrase clashes with "%s" of %s, so the sentence would be refused; reword one of them`, rival.Phrase.Text, b.Actions[rival.Phrase.Owner].Address)
			} else if rival, err := binder.Bind(steps[0].Words, builtins); err == nil {
				b.report.Warnf(at, `this phrase hides the built-in command "%s"; reword it`, rival.Phrase.Usage())
			}
		}
	}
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
	default:
		return "1"
	}
}
