package explore

import (
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime"
)

var cast = []string{"Ana", "Bo", "Cy"}

// An author writes the lines of random games. It never uses set or force, and inflicts only the conditions that
// are the GM's to give, since a GM who overrules the rules can break any invariant.
type author struct {
	*rand.Rand
	rules      *model.Ruleset
	phrases    []*command.Phrase
	conditions []*model.Condition
}

func newAuthor(rules *model.Ruleset) *author {
	a := &author{rules: rules}
	for _, action := range rules.Actions {
		a.phrases = append(a.phrases, action.Phrases...)
	}
	for _, c := range rules.Conditions {
		if c.ByHand {
			a.conditions = append(a.conditions, c)
		}
	}
	return a
}

func pick[T any](a *author, from []T) T { return from[a.IntN(len(from))] }

func (a *author) line(n int, questions []runtime.Question) string {
	switch roll := a.IntN(100); {
	case n < len(cast):
		return a.add(cast[n])
	case roll < 40 && questions != nil && questions[0].Answers != nil:
		return "choose " + a.answer(pick(a, questions[0].Answers))
	case roll < 30 && a.phrases != nil: // a game's first phrases are its everyday ones, and lead to the rest
		return a.sentence(a.phrases[a.IntN(min(2, len(a.phrases)))])
	case roll < 60 && a.phrases != nil:
		return a.sentence(pick(a, a.phrases))
	case roll < 75 && a.rules.Items != nil:
		return a.item(pick(a, a.rules.Items))
	case roll < 83 && a.conditions != nil:
		name := words.Spaced(pick(a, a.conditions).Name)
		return pick(a, []string{"inflict " + name + " on ", "inflict " + name + " on ", "clear " + name + " from "}) + pick(a, cast)
	}
	return pick(a, []string{"start fight", "next turn", "next turn", "next round", "end fight", "end scene", "end session", "wait " + a.duration(), "wait " + a.duration()})
}

func (a *author) add(name string) string {
	if a.rules.Templates != nil && a.IntN(5) == 0 {
		return "add " + name + " as " + pick(a, a.rules.Templates).Name
	}
	line := "add " + name
	for i, stat := range a.rules.Stats {
		// What rules change is theirs to set: a counter or a link that starts anywhere proves nothing.
		switch given := a.IntN(3) == 0 && stat.Value == nil && !stat.IsMaximum && !stat.Hidden && !stat.Tracked; {
		case given && stat.Type.Is(formula.Flag):
			line += ", " + stat.Name
		case given && stat.Maximum >= 0:
			line += ", " + stat.Name + " " + strconv.Itoa(1+a.IntN(40))
		case given && stat.Type.Kind != formula.Character && !stat.Written:
			line += ", " + stat.Name + " " + a.value(a.rules.Sheet.Slots[i])
		}
	}
	return line
}

func (a *author) item(item *model.Item) string {
	name, who, details := words.Spaced(item.Name), pick(a, cast), ""
	for _, p := range item.Params {
		details += " " + p.Name + " " + a.value(command.Slot{Field: p.Field})
	}
	if details != "" {
		details = " with" + details
	}
	give := "give " + name + " to " + who
	switch roll := a.IntN(4); {
	case item.Modifiers != nil:
		return pick(a, []string{give + "; " + who + " equips " + name, who + " unequips " + name})
	case roll == 0:
		return give
	case roll == 1:
		return give + "; " + who + " uses " + name + " on " + pick(a, cast) + details
	}
	return "use " + name + " on " + who + details
}

func (a *author) sentence(phrase *command.Phrase) string {
	return phrase.Spell(a.value, func([]command.Slot) bool { return a.IntN(3) == 0 })
}

// answer fills in an answer that was offered as a pattern, such as soak N.
func (a *author) answer(offer string) string {
	for _, choice := range a.rules.Choices {
		if i := slices.IndexFunc(choice.Phrases, func(p *command.Phrase) bool { return p.Usage() == offer }); i >= 0 {
			return a.sentence(choice.Phrases[i])
		}
	}
	return offer
}

func (a *author) value(slot command.Slot) string {
	switch slot.Type.Kind {
	case formula.Character:
		return pick(a, cast)
	case formula.Name:
		return words.Spaced(pick(a, append(slot.Type.Set.Names(slot.Among...), "none")))
	case formula.Flag:
		return pick(a, []string{"true", "false"})
	case formula.Duration:
		return a.duration()
	case formula.Text:
		return `"text"`
	default:
		return strconv.Itoa(a.IntN(1 + pick(a, []int{1, 4, 4, 12, 25, 25, 60})))
	}
}

func (a *author) duration() string {
	unit := pick(a, []string{"rounds", "rounds", "minutes", "minutes", "hours", "days"})
	return strconv.Itoa(1+a.IntN(6)) + " " + unit
}
