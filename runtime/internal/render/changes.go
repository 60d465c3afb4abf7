package render

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/runtime/internal/event"
)

// changeLine words some changes to one character, or gives nothing if none of them is to be seen.
func changeLine(changes []event.Event, causes []string) Text {
	line := plain(changes[0].Who.Name)
	listing := false // features that are granted
	for _, fact := range slices.DeleteFunc(netChanges(changes), func(fact event.Fact) bool { return !visible(fact) }) {
		granted, ok := fact.(event.Granted)
		if ok && !granted.Revoked && listing {
			line = line.then(Ordinary, ", "+granted.Feature.Wording())
			continue
		}
		listing = ok && !granted.Revoked
		text, _ := tell(event.Event{What: fact})
		line = slices.Concat(line, plain("  "), text[0])
	}
	if len(line) == 1 {
		return nil
	}
	if causes != nil {
		line = line.then(Ordinary, "  ("+strings.Join(causes, ", ")+")")
	}
	return Text{line}
}

// netChanges joins the changes to one value. Stats that only followed from the rest go last.
func netChanges(changes []event.Event) []event.Fact {
	var facts []event.Fact
	for _, e := range changes {
		at := slices.IndexFunc(facts, func(earlier event.Fact) bool { return joined(earlier, e.What) != nil })
		if at < 0 {
			facts = append(facts, e.What)
		} else {
			facts[at] = joined(facts[at], e.What)
		}
	}
	var direct, indirect []event.Fact
	for _, fact := range facts {
		stat, ok := fact.(event.Stat)
		if ok && stat.Indirect {
			indirect = append(indirect, fact)
		} else {
			direct = append(direct, fact)
		}
	}
	return append(direct, indirect...)
}

// joined gives one change that stands for two, or nil if they are about different things.
func joined(first, second event.Fact) event.Fact {
	if a, b, ok := both[event.Stat](first, second); ok && a.Name == b.Name && a.Base == b.Base {
		a.To = b.To
		a.Indirect = a.Indirect && b.Indirect
		return a
	}
	if a, b, ok := both[event.Item](first, second); ok && a.Name == b.Name {
		a.To = b.To
		return a
	}
	if a, b, ok := both[event.FeatureDetail](first, second); ok && a.Feature.Name == b.Feature.Name && a.Name == b.Name {
		a.To = b.To
		return a
	}
	a, b, ok := both[event.Detail](first, second)
	if ok && a.Held.Name == b.Held.Name && a.Held.Kind == b.Held.Kind && a.Name == b.Name && a.To == b.From {
		a.To = b.To
		return a
	}
	return nil
}

func both[F event.Fact](first, second event.Fact) (a, b F, ok bool) {
	a, firstIs := first.(F)
	b, secondIs := second.(F)
	return a, b, firstIs && secondIs
}

// visible reports whether a reply shows a change: not if it is hidden, or came back to where it started.
func visible(fact event.Fact) bool {
	switch f := fact.(type) {
	case event.Stat:
		return !f.Hidden && f.From != f.To
	case event.Condition:
		return !f.Held.Hidden
	case event.Granted:
		return !f.Feature.Hidden
	case event.FeatureDetail:
		return !f.Hidden && !f.Feature.Hidden && f.From != f.To
	case event.Detail:
		return !f.Hidden && !f.Held.Hidden && f.From != f.To
	default:
		return true
	}
}
