package handout

import (
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
)

var moments = [...]string{
	model.TurnStart: "at the start of the character’s turn", model.TurnEnd: "at the end of the character’s turn",
	model.RoundEnd: "at the end of each round", model.FightStart: "when a fight starts",
	model.SceneEnd: "when the scene ends", model.SessionEnd: "when the session ends", model.ItemUsed: "when an item is used",
	model.Gained: "when this condition is gained", model.Lost: "when this condition is lost", model.Expired: "when this condition runs out", model.Timer: "every ",
}

func (o *outline) hooks(hooks model.Hooks) (blocks []*block) {
	for event, list := range hooks {
		for _, hook := range list {
			lead := moments[event]
			if event == int(model.Timer) {
				lead += interval(o.Schema.ShowTime(hook.Interval))
			}
			blocks = append(blocks, o.body(&block{About: hook.About, lead: lead}, "if ", hook.Body))
		}
	}
	return blocks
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
		blocks = append(blocks, setting("defeated", "if "+o.phrase(o.Defeated.Value)))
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
	return append(blocks, o.hooks(o.Hooks)...)
}
