package suggest

import (
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/lang/words"
)

// This file fills a slot with what the line does not name as such.

// assumed lists what could fill a slot though the line does not name it as such.
func (f slotFiller) assumed() (options []mention) {
	schema := f.Rules.Schema
	switch {
	case f.slot.Mode == command.Several && f.pattern.verb == command.Clear:
		return f.bearers()
	case f.slot.Type.Is(formula.Number) && !f.slot.optional && f.pattern.nouns != nil && len(f.amounts) == 0 && f.isCounting():
		return []mention{{text: "1", doubt: doubtful}}
	case f.slot.Mode == command.Several && f.pattern.action != nil && f.effectsOf(f.pattern.action).PassesTime:
		return f.wholeParty()
	case f.slot.Type.Kind == formula.Character && !f.slot.optional && f.pattern.mayBeActor(f.slot):
		return f.actor()
	case f.slot.Type.Is(formula.Duration) && f.pattern.verb == command.Inflict:
		for _, m := range f.amounts {
			n, err := strconv.Atoi(m.text)
			if err == nil && n > 0 && m.end() == len(f.tokens) && !f.isAfterUnknownVerb(m) {
				options = append(options, mention{span: m.span, text: words.Count(n, "round"), doubt: m.doubt + doubtful})
			}
		}
	case f.slot.Mode == command.Label && f.pattern.verb == command.Inflict:
		return f.lastWords()
	case f.slot.Type.Set == schema.Conditions && f.pattern.verb == command.Clear:
		return f.onlyCondition()
	case f.slot.Type.Set == schema.Conditions && f.pattern.verb == command.Inflict, f.slot.Type.Set == schema.Items && f.pattern.verb == command.Give:
		return f.improvised()
	}
	return options
}

// improvised offers the words that the rules lack as the name of a marker or a thing.
func (f slotFiller) improvised() (options []mention) {
	for _, m := range f.quoted {
		options = append(options, mention{span: m.span, text: `"` + m.text + `"`, index: -1, doubt: doubtful})
	}
	for _, m := range f.strangers {
		hasVerb := slices.ContainsFunc(f.cued[f.pattern], func(c mention) bool { return c.span&m.span == 0 && c.doubt < tooFar })
		isMarker := f.pattern.verb == command.Inflict && (hasVerb || f.durations != nil && f.endsName(m.first()-1))
		if isMarker || hasVerb && !strings.HasSuffix(m.text, "ed") {
			options = append(options, mention{span: m.span, text: `"` + m.text + `"`, index: -1, doubt: unlikely})
		}
	}
	return options
}

// lastWords offers as a label the unknown words that end a line after a condition: Ana mild cracked ribs.
func (f slotFiller) lastWords() []mention {
	conditions := f.members[f.Rules.Schema.Conditions]
	if conditions == nil {
		return nil
	}
	from := f.afterSeparator(conditions[0].end())
	label := run(from, len(f.tokens))
	isKnown := func(t *token) bool { return !t.isWord || t.amount != "" || f.isKnown(t) || t.isSurelyMisspelt() }
	if label == 0 || f.isPartOfName(label) || slices.ContainsFunc(f.tokens[from:], isKnown) {
		return nil
	}
	return []mention{{span: label, text: `"` + f.typed(label) + `"`, doubt: light}}
}

// isCounting reports whether a line has both the verb of a phrase and what it counts, as "Zell spends luck" has.
func (f slotFiller) isCounting() bool {
	isNoun := func(c mention) bool { return isAmong(c.text, f.pattern.nouns) }
	isVerb := func(c mention) bool { return !isNoun(c) && f.isPlain(c, false) }
	return slices.ContainsFunc(f.cued[f.pattern], isNoun) && slices.ContainsFunc(f.cued[f.pattern], isVerb)
}

// bearers lists who has the condition that a line names, for a line that names nobody.
func (f slotFiller) bearers() (options []mention) {
	named := f.members[f.Rules.Schema.Conditions]
	for _, id := range f.State.Everyone() {
		if len(named) > 0 && len(f.people) == 0 && f.State.Character(id).Find(named[0].index) >= 0 {
			options = append(options, mention{text: roster.Spelt(f.State.Name(id)), who: []int64{id}, doubt: doubtful})
		}
	}
	return options
}

// onlyCondition is what someone who wakes up or stands must be rid of, if they have just the one.
func (f slotFiller) onlyCondition() (options []mention) {
	isPlain := slices.ContainsFunc(f.cued[f.pattern], func(c mention) bool {
		return c.doubt <= inflected && isAmong(c.text, recovering) || isAmong(c.text, f.pattern.kinds) && f.members[f.Rules.Schema.Conditions] == nil
	})
	people := f.inOrder(f.people)
	if !isPlain || f.hasAmount() || len(people) == 0 || len(people[len(people)-1].who) != 1 {
		return nil
	}
	for _, held := range f.State.Character(people[len(people)-1].who[0]).Held {
		c := f.Rules.Conditions[held.Condition]
		if !c.Hidden {
			options = append(options, mention{text: strings.Join(keysOf(c.Name), " "), index: held.Condition, doubt: doubtful})
		}
	}
	if len(options) > 1 {
		return nil
	}
	return options
}

// wholeParty is who passes the time together, for a line that names nobody.
func (f slotFiller) wholeParty() []mention {
	if f.sides == nil {
		return []mention{{text: "everyone", who: f.State.Everyone(), doubt: doubtful}}
	}
	return []mention{{text: f.sides[0].text, who: f.sides[0].who, doubt: doubtful}}
}

// isAfterUnknownVerb reports whether a number is like that in "gets fried for 12", which is no count of rounds.
func (f slotFiller) isAfterUnknownVerb(m mention) bool {
	return f.isExactly(m.first()-1, "for") && len(f.members[f.Rules.Schema.Conditions]) == 0
}
