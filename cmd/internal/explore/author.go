package explore

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime"
)

var cast = []string{"Ana", "Bo", "Cy"}

// An author writes the lines of random games. It never uses force, and sets and inflicts only what is the GM's to
// keep, since a GM who overrules the rules can break any invariant.
type author struct {
	*rand.Rand
	rules      *model.Ruleset
	phrases    []*command.Phrase
	conditions []*model.Condition
	// shared lists the table's stats that no rule changes.
	shared []int
	// ownRows names the rows of each open table that templates and defaults give to characters.
	ownRows map[*formula.Set][]string
}

func newAuthor(rules *model.Ruleset) *author {
	a := &author{rules: rules, ownRows: ownRowsOf(rules)}
	for _, action := range rules.Actions {
		a.phrases = append(a.phrases, action.Phrases...)
	}
	for _, c := range rules.Conditions {
		if c.ByHand {
			a.conditions = append(a.conditions, c)
		}
	}
	for i, stat := range rules.Stats {
		if stat.Shared && stat.Value == nil && !stat.Written && !stat.Hidden && !stat.IsMaximum {
			a.shared = append(a.shared, i)
		}
	}
	return a
}

func pick[T any](a *author, from []T) T { return from[a.IntN(len(from))] }

func (a *author) line(n int, questions []runtime.Question) string {
	waits := questions != nil && questions[0].Waits
	roll := a.IntN(100)
	switch {
	case n < len(cast):
		return a.add(cast[n])
	case (roll < 40 || waits) && questions != nil && questions[0].Answers != nil:
		return "choose " + a.answer(pick(a, questions[0].Answers))
	case roll < 30 && a.phrases != nil: // a game's first phrases are its everyday ones, and lead to the rest
		return a.sentence(a.phrases[a.IntN(min(2, len(a.phrases)))])
	case roll < 60 && a.phrases != nil:
		return a.sentence(pick(a, a.phrases))
	case roll < 68 && a.rules.Features != nil:
		return a.feature(pick(a, a.rules.Features))
	case roll < 75 && a.rules.Items != nil:
		return a.item(pick(a, a.rules.Items))
	case roll < 83 && a.conditions != nil:
		return a.condition(pick(a, a.conditions))
	case roll < 87 && a.shared != nil:
		i := pick(a, a.shared)
		return "set " + a.rules.Sheet.Slots[i].Name + " " + a.value(a.rules.Sheet.Slots[i])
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
		given := a.IntN(3) == 0 && stat.Value == nil && !stat.IsMaximum && !stat.Hidden && !stat.Tracked && !stat.Shared
		name := a.rules.Sheet.Slots[i].Name
		switch {
		case given && stat.Type.Is(formula.Flag):
			line += ", " + name
		case given && stat.Maximum >= 0:
			line += ", " + name + " " + strconv.Itoa(1+a.IntN(40))
		case given && stat.Type.Kind != formula.Character && !stat.Written:
			line += ", " + name + " " + a.value(a.rules.Sheet.Slots[i])
		}
	}
	return line
}

func (a *author) condition(c *model.Condition) string {
	name := words.Spaced(c.Name)
	line := pick(a, []string{"inflict " + name + " on ", "inflict " + name + " on ", "clear " + name + " from "}) + pick(a, cast)
	var details []formula.Field
	for i, p := range c.Params {
		if p.Field.Needed || formula.OwnDetails+i == c.Distinct {
			details = append(details, p.Field)
		}
	}
	if strings.HasPrefix(line, "clear") && details != nil && a.IntN(2) == 0 { // every copy
		return line
	}
	return line + a.with(details)
}

// with gives a value for each of some details or columns.
func (a *author) with(fields []formula.Field) (text string) {
	for _, field := range fields {
		text += " " + field.Name + " " + a.value(command.Slot{Field: field})
	}
	if text == "" {
		return ""
	}
	return " with" + text
}

// feature grants one, and mostly uses it too, since few of many would otherwise be used by someone who has them.
func (a *author) feature(f *model.Feature) string {
	name, who := words.Spaced(f.Name), pick(a, cast)
	var needed []formula.Field
	for _, p := range f.Params {
		if !p.Field.Optional {
			needed = append(needed, p.Field)
		}
	}
	grant, use := "grant "+name+" to "+who+a.with(needed), who+" uses "+name+" on "+pick(a, cast)
	if f.Rules == nil {
		return pick(a, []string{grant, grant, "grant " + name + " to all" + a.with(needed), "revoke " + name + " from " + who})
	}
	return pick(a, []string{grant + "; " + use, grant + "; " + use, use, use, "revoke " + name + " from " + who})
}

// item may put on one that can be used too, since any rule can heed what is worn.
func (a *author) item(item *model.Item) string {
	name, who := words.Spaced(item.Name), pick(a, cast)
	give := "give " + name + " to " + who
	if item.Rules == nil || a.IntN(4) == 0 {
		return pick(a, []string{give + "; " + who + " equips " + name, who + " unequips " + name})
	}
	var params []formula.Field
	for _, p := range item.Params {
		params = append(params, p.Field)
	}
	use := "use " + name + " on " + who + a.with(params)
	return pick(a, []string{give, give + "; " + who + " uses " + name + " on " + pick(a, cast) + a.with(params), use, use})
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
		if slot.Type.Set.Open && a.IntN(2) == 0 {
			return a.ownRow(slot.Type.Set)
		}
		return words.Spoken(pick(a, append(slot.Type.Set.Names(slot.Among...), "none")))
	case formula.Dice:
		return pick(a, []string{"1d4", "1d6-2", "2d6+1", "1d20", "4dF", "3"})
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
