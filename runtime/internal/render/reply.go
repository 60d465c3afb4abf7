package render

import (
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
		if role == change && e.Depth > 0 && cause != "" && !slices.Contains(last.causes, cause) {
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
