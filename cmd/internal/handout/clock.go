package handout

import (
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
)

func (o *outline) hooks(hooks []*model.Hook) (blocks []*block) {
	for _, hook := range hooks {
		blocks = append(blocks, o.body(&block{About: hook.About, lead: o.moment(hook), facts: howOften(hook.Shared)}, "if ", hook.Body))
	}
	return blocks
}

func howOften(shared bool) []string {
	if !shared {
		return nil
	}
	return []string{"this happens once for the whole table"}
}

// moment says when a hook runs.
func (o *outline) moment(hook *model.Hook) string {
	turn := either(hook.Shared, "each turn", "the character’s turn")
	item := either(hook.Parent != nil && hook.Parent.Kind == "item", "this item", "an item")
	switch hook.Event {
	case model.TurnStart:
		return "at the start of " + turn
	case model.TurnEnd:
		return "at the end of " + turn
	case model.RoundStart:
		return "at the start of each round"
	case model.RoundEnd:
		return "at the end of each round"
	case model.FightStart:
		return "when a fight starts"
	case model.PlayOut:
		return "before a fight is played out by tactics"
	case model.SceneEnd:
		return "when the scene ends"
	case model.SessionEnd:
		return "when the session ends"
	case model.ItemUsed:
		return "when an item is used"
	case model.Equipped:
		return "when the character equips " + item
	case model.Unequipped:
		return "when the character takes off " + item
	case model.Gained:
		return "when this condition is gained"
	case model.Lost:
		return "when this condition is lost"
	case model.Expired:
		return "when this condition runs out"
	case model.Timer:
	}
	return "every " + interval(o.Schema.ShowTime(hook.Interval))
}

// interval turns "1 hour" into what follows "every", and leaves "1 hour 30 minutes" alone.
func interval(time string) string {
	if unit, ok := strings.CutPrefix(time, "1 "); ok && !strings.Contains(unit, " ") {
		return unit
	}
	return time
}

// clock words the round, initiative, the game's own units, and what happens to everyone as time goes by.
func (o *outline) clock() []*block {
	setting := func(name, fact string) *block {
		return o.finish(&block{About: &model.About{Kind: "ruleset", Name: name, Label: name, Address: "ruleset." + name}, facts: []string{fact}})
	}
	blocks := []*block{setting("round", "lasts "+o.Schema.ShowClock(o.Schema.Round()))}
	if o.Initiative != nil {
		blocks = append(blocks, setting("initiative", o.phrase(o.Initiative.Value)))
	}
	if o.Defeated != nil {
		blocks = append(blocks, setting("defeated", o.definition(o.Defeated.Value)))
	}
	if o.Killed != nil {
		blocks = append(blocks, setting("killed", o.definition(o.Killed.Value)))
	}
	if o.Immune != nil {
		blocks = append(blocks, setting("immune", o.definition(o.Immune.Value)+"; the character then cannot gain the condition"))
	}
	units := map[string]formula.Unit{}
	for _, unit := range o.Schema.Units {
		units[unit.Name] = unit
	}
	for _, about := range o.Index {
		if about.Kind == "unit" {
			length := words.A(about.Label) + " lasts " + o.Schema.ShowClock(units[about.Name].Millis)
			blocks = append(blocks, o.finish(&block{About: about, facts: []string{length}}))
		}
	}
	return append(blocks, o.hooks(o.On)...)
}
