package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/runtime/internal/event"
)

const (
	// A reply longer than this becomes a summary. One about passing time is held to half of it.
	longestReply = 30
	// So does one with a line of more conditions than this.
	mostConditions = 12
)

// Reply words what a command did: the arithmetic, and each character's before → after.
func Reply(record event.Record) Text {
	if event.Has[event.Imported](record.Events) {
		return imported(record)
	}
	passed, _ := event.First[event.Time](record.Net)
	longest := longestReply
	if passed.To-passed.From > passed.Round {
		longest /= 2
	}
	var text Text
	var told []*paragraph
	if !record.Partial {
		told = paragraphs(record.Events)
		text = story(told)
	}
	if record.Partial || len(text) > longest || slices.ContainsFunc(told, (*paragraph).hasTooManyConditions) {
		text = summary(record)
	}
	text = Join(losses(record.Net), text, open(record))
	onlyWorking := !slices.ContainsFunc(told, func(p *paragraph) bool { return p.role != working })
	switch {
	case text == nil && (record.Net != nil || record.Partial):
		return Plain("done; no stat, condition or item that is shown changes")
	case text == nil || onlyWorking && record.Net == nil && !record.Partial && record.Open == nil:
		return append(text, plain("nothing changes"))
	}
	return text
}

func open(record event.Record) Text {
	if record.Open == nil {
		return nil
	}
	return Warn(strings.Join(backlog(*record.Open), "\n"))
}

// A paragraph is one event, or a run of changes to one character with what set them off.
type paragraph struct {
	role   role
	text   Text
	events []event.Event
	causes []string
}

func (p *paragraph) hasTooManyConditions() bool {
	gained := 0
	for _, e := range p.events {
		f, ok := e.What.(event.Condition)
		if ok && f.To > 0 && !f.Held.Hidden {
			gained++
		}
	}
	return gained > mostConditions
}

func paragraphs(events []event.Event) (told []*paragraph) {
	last, cause := &paragraph{events: []event.Event{{}}}, ""
	for _, e := range events {
		entered, ok := e.What.(event.Entered)
		if ok && e.Depth == 1 {
			cause = entered.Cause
		}
		if isReason(e) {
			continue
		}
		text, role := tell(e)
		switch {
		case role == change && last.role == change && last.events[0].Who.ID == e.Who.ID:
			last.events = append(last.events, e)
		case is[event.Turn](last.events[0]) && (is[event.Turn](e) || is[event.Skipped](e)): // nothing happened in that turn
			*last = paragraph{role: role, text: text, events: []event.Event{e}}
		case is[event.Turn](last.events[0]) && is[event.Order](e): // that turn may still prove idle
			told = slices.Insert(told, len(told)-1, &paragraph{role: role, text: text, events: []event.Event{e}})
		default:
			last = &paragraph{role: role, text: text, events: []event.Event{e}}
			told = append(told, last)
		}
		if role == change && visible(e.What) && e.Depth > 0 && cause != "" && !slices.Contains(last.causes, cause) {
			last.causes = append(last.causes, cause)
		}
	}
	return told
}

func is[F event.Fact](e event.Event) bool {
	_, ok := e.What.(F)
	return ok
}

func isReason(e event.Event) bool {
	_, role := tell(e)
	return role == reason
}

func story(told []*paragraph) (text Text) {
	for _, p := range told {
		if p.role == change {
			text = append(text, changeLine(p.events, p.causes)...)
		} else {
			text = append(text, p.text...)
		}
	}
	return text
}

// losses names those who were put out for good during a long wait, which nobody must overlook.
func losses(net []event.Event) (text Text) {
	const most = 10
	for _, e := range net {
		f, ok := e.What.(event.Condition)
		if ok && f.Held.Final && f.From == 0 && f.After != "" && !f.Held.Hidden {
			text = append(text, Warn(e.Who.Name+" is "+f.Held.Label+" after "+f.After)...)
		}
	}
	return text.atMost(most, andMore)
}

// Roll words a roll that is made for its own sake. One of no dice has no events.
func Roll(events []event.Event, total event.Value) Text {
	if events == nil {
		return Plain(total.Text)
	}
	return story(paragraphs(events))
}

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

// Preview words on one line what a command did to a copy of the table, given its reply. Dice make it only an example.
func Preview(reply Text, record event.Record, rolled bool) string {
	changes := Differences(record).String()
	switch {
	case rolled && changes == "":
		return "rolls dice"
	case rolled:
		changes = "e.g. " + changes
	}
	lines := strings.ReplaceAll(strings.TrimSpace(cmp.Or(changes, reply.String(), "nothing changes")), "\n", "; ")
	return strings.Join(strings.Fields(lines), " ")
}
