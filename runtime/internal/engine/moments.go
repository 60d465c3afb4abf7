package engine

import "github.com/houserule-dev/houserule/runtime/internal/event"

// A wait of more than a round says when things happened in it. Conditions are timed even once the recorder has
// stopped taking events, so that the summary of a long wait can say so too.

// A heldName is a condition or a marker, by name, on one character.
type heldName struct {
	who  int64
	name string
}

// startTiming is called as a long wait begins. r may be nil.
func (r *recorder) startTiming() {
	if r != nil && r.moments == nil {
		r.moments = map[heldName]int64{}
	}
}

// timed records that a condition has just come or gone. r may be nil.
func (r *recorder) timed(id int64, name string) {
	if r != nil && r.moments != nil {
		r.moments[heldName{id, name}] = r.x.Clock
	}
}

// since words how far into the command a moment is, in two units, or gives "" if that is not worth saying.
func (r *recorder) since(moment int64) string {
	if r.moments == nil || moment <= r.start.State().Clock {
		return ""
	}
	const minute, hour, day = 60_000, 60 * 60_000, 24 * 60 * 60_000
	passed := moment - r.start.State().Clock
	switch {
	case passed > day:
		passed -= passed % hour
	case passed > hour:
		passed -= passed % minute
	}
	return spanOf(r.x, passed).Text
}

// stamped gives a fact with the moment at which it happened, if it is of a kind that has one.
func (r *recorder) stamped(fact event.Fact, moment int64) event.Fact {
	switch f := fact.(type) {
	case event.Condition:
		f.After = r.since(moment)
		return f
	case event.Said:
		f.After = r.since(moment)
		return f
	default:
		return fact
	}
}

// stampNet gives each condition in a command's net effect the moment at which it last came or went.
func (r *recorder) stampNet(net []event.Event) {
	for i, e := range net {
		f, ok := e.What.(event.Condition)
		if ok {
			net[i].What = r.stamped(f, r.moments[heldName{e.Who.ID, f.Held.Name}])
		}
	}
}
