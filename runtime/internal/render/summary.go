package render

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/houserule-dev/houserule/runtime/internal/event"
)

// summary stands in for a story that is too long to tell.
func summary(record event.Record) (text Text) {
	passed, ok := event.First[event.Time](record.Net)
	if ok {
		text, _ = tell(event.Event{What: passed})
	}
	if event.Has[event.Decided](record.Events) { // its first few hits and misses would tell nothing
		ends := slices.DeleteFunc(slices.Clone(record.Events), func(e event.Event) bool { return !is[event.Decided](e) })
		return Join(text, net(record.Net), sayings(ends))
	}
	text = Join(text, sayings(record.Events))
	if !ok { // over time, rules may deal a new order every round
		text = Join(text, standings(record.Events))
	}
	return Join(text, net(record.Net))
}

// standings gives each new initiative, highest first, and the order that a fight is left in.
func standings(events []event.Event) Text {
	const most = 40
	var people []event.Person
	var order Text
	scores := map[int64]event.Value{}
	for _, e := range events {
		given, _ := e.What.(event.Initiative)
		for _, who := range given.Members {
			if _, again := scores[who.ID]; !again {
				people = append(people, who)
			}
			scores[who.ID] = given.Score
		}
		if is[event.Order](e) {
			order, _ = tell(e)
		}
	}
	slices.SortStableFunc(people, func(a, b event.Person) int { return cmp.Compare(scores[b.ID].Number(), scores[a.ID].Number()) })
	var lines Text
	for _, who := range people {
		line, _ := tell(event.Event{What: event.Initiative{Members: []event.Person{who}, Score: scores[who.ID]}})
		lines = append(lines, line...)
	}
	return Join(lines.atMost(most, andMore), order)
}

// sayings lists what the table was told, each thing once. It leaves the order to standings.
func sayings(events []event.Event) (text Text) {
	const most = 10
	var first []event.Event
	times := map[string]int{}
	for _, e := range events {
		_, role := tell(e)
		if role != saying || is[event.Initiative](e) || is[event.Order](e) {
			continue
		}
		times[timeless(e)]++
		if times[timeless(e)] == 1 {
			first = append(first, e)
		}
	}
	for _, e := range first {
		told, _ := tell(e)
		again := times[timeless(e)] > 1
		text = append(text, told...)
		if again {
			text[len(text)-1] = text[len(text)-1].then(Ordinary, " (again and again)")
		}
	}
	return text.atMost(most, func(int) string { return "…" })
}

// timeless words an event without saying when it happened.
func timeless(e event.Event) string {
	said, ok := e.What.(event.Said)
	if ok {
		return said.Text
	}
	return Sentence(e)
}

// Differences words only how the table differs from before, and what is now being asked.
func Differences(record event.Record) Text { return Join(net(record.Net), open(record)) }

// net gives a line for each character that differs, between the rules and whose turn it is.
func net(events []event.Event) Text {
	const most = 40
	var added, removed []event.Person
	var rules, characters, turn Text
	for len(events) > 0 {
		e, taken := events[0], 1
		text, role := tell(e)
		switch {
		case role == change:
			taken = changesTo(e.Who, events)
			characters = append(characters, changeLine(events[:taken], nil)...)
		case is[event.Renamed](e):
			characters = append(characters, text...)
		case is[event.Added](e):
			added = append(added, e.Who)
		case is[event.Removed](e):
			removed = append(removed, e.Who)
		case is[event.Turn](e):
			turn = text
		case is[event.Option](e), is[event.RulesChanged](e):
			rules = append(rules, text...)
		}
		events = events[taken:]
	}
	characters = characters.atMost(most, andMore)
	return Join(rules, listOfPeople("removed ", removed), listOfPeople("added ", added), characters, turn)
}

func andMore(left int) string { return fmt.Sprintf("… and %d more", left) }

// changesTo counts the events at the start that are changes to one character.
func changesTo(who event.Person, events []event.Event) int {
	for n, e := range events {
		_, role := tell(e)
		if role != change || e.Who != who {
			return n
		}
	}
	return len(events)
}

func listOfPeople(lead string, people []event.Person) Text {
	if people == nil {
		return nil
	}
	return Plain(lead + names(people))
}

// imported words a roster or a script: its notes, what it rolled, which thresholds fired, and where that led.
func imported(record event.Record) Text {
	const most = 20
	var lead, rolls, fired Text
	for _, e := range record.Events {
		text, role := tell(e)
		entered, isThreshold := e.What.(event.Entered)
		switch {
		case isThreshold:
			fired = append(fired, plain(Fired(e.Who, entered.Block)))
		case role == working && e.Who.Name != "":
			rolls = append(rolls, append(plain(e.Who.Name+"  "), text[0]...))
		case role == working:
			rolls = append(rolls, text...)
		default:
			lead = append(lead, text...)
		}
	}
	return Join(lead, rolls.atMost(most, andMore), fired.atMost(most, andMore), Differences(record))
}

// Fired says that a threshold went off for someone.
func Fired(who event.Person, threshold event.Source) string {
	return who.Name + "  " + threshold.Address + " fired"
}
