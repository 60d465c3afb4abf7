package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/view"
)

func sightWords(sight event.Sight) string {
	switch sight {
	case event.UsualSight:
		return "revealed to the players"
	case event.NameSight, event.HealthSight, event.NumbersSight:
		return string(sight) + " revealed to the players"
	case event.NoSight:
	}
	return "hidden from the players"
}

// Happening words a command for the players: a line for each character whom it touched.
func Happening(h view.Happening) Text {
	const most = 8
	var people []event.Person
	var arrived []event.Person
	var closing Text
	lines := map[event.Person]Line{}
	add := func(who event.Person, change Line) {
		if lines[who] == nil {
			people = append(people, who)
			lines[who] = plain(who.Name)
		}
		lines[who] = slices.Concat(lines[who], plain("  "), change)
	}
	for _, drift := range h.Drifts {
		add(drift.Who, plain(drift.Label+" ").then(Result, [...]string{"falls", "changes", "rises"}[drift.Way+1]))
	}
	for _, e := range h.Events {
		text, role := tell(e)
		switch {
		case is[event.Added](e):
			arrived = append(arrived, e.Who)
		case role == change:
			add(e.Who, text[0])
		default:
			closing = append(closing, text...)
		}
	}
	var text Text
	switch {
	case len(arrived) == 1:
		text = Plain(arrived[0].Name + " arrives")
	case len(arrived) > most:
		text = Plain(fmt.Sprintf("%s and %d more arrive", strings.Join(spelt(arrived[:3]), ", "), len(arrived)-3))
	case len(arrived) > 1:
		text = Plain(names(arrived) + " arrive")
	}
	for _, who := range people {
		text = append(text, lines[who])
	}
	return Join(remarks(h.Remarks).atMost(2*most, andMore), text.atMost(most, andMore), closing.atMost(most, andMore))
}

// remarks has a line for each. Numbers alone join the words that follow about the same character, as a die does what
// came of it.
func remarks(all []view.Remark) (text Text) {
	var numbers []string
	for i, remark := range all {
		if remark.Numbers != "" {
			numbers = append(numbers, remark.Numbers)
		}
		if remark.Text == "" && i+1 < len(all) && all[i+1].Who == remark.Who {
			continue
		}
		line := plain(words.Capital(cmp.Or(remark.Text, remark.Who.Name)))
		if numbers != nil {
			line = line.then(Ordinary, ": ").then(Result, strings.Join(numbers, ", "))
		}
		text, numbers = append(text, line), nil
	}
	return text
}
