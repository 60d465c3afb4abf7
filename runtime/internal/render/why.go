package render

import (
	"cmp"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/event"
)

// why words a record in full: each block and rule that ran, where it is written, what its test read, and what it did.
// addresses has, for each line, the address of the block that it tells of.
func why(record event.Record) (text Text, addresses []string) {
	running := map[int]string{} // by depth
	const longest, deepest = 300, 24
	ruled := map[string]bool{}
	inRule := map[int]bool{} // by depth
	var steps []int          // the depths of the during blocks that are running, which stand level with their actions' rules
	for _, e := range withoutIdle(record.Events) {
		if len(text) > longest {
			break
		}
		entered, isEntered := e.What.(event.Entered)
		steps = slices.DeleteFunc(steps, func(depth int) bool { return depth > e.Depth || depth == e.Depth && (isEntered || isOffer(e)) })
		if isEntered && entered.Block.Kind == "during" {
			steps = append(steps, e.Depth)
		}
		indent := max(0, 2*e.Depth-1-len(steps))
		switch {
		case isEntered:
			indent = max(0, indent-1)
			inRule[e.Depth] = false
		case is[event.Fired](e):
			inRule[e.Depth] = true
		case isOffer(e): // it comes before the step, which may not follow
			indent = max(0, 2*e.Depth-3-len(steps))
		case inRule[e.Depth]:
			indent++
		}
		text = append(text, explained(e, ruled).indented(min(2*indent, deepest))...)
		if isEntered || is[event.Fired](e) {
			running[e.Depth] = blockOf(e).Address
		}
		for len(addresses) < len(text) {
			addresses = append(addresses, cmp.Or(blockOf(e).Address, running[e.Depth]))
		}
	}
	if record.Partial || len(text) > longest {
		text = append(text, plain("… and more than is worth listing"))
	}
	if text == nil {
		return Plain("no rule ran"), nil
	}
	return text, addresses
}

// isOffer reports whether an event is the answer to the offer of a during.
func isOffer(e event.Event) bool {
	answered, ok := e.What.(event.Answered)
	return ok && answered.Choice.Kind == "during"
}

// explained words an event for why, with its ruling unless that has been ruled already.
func explained(e event.Event, ruled map[string]bool) Text {
	text, role := tell(e)
	if role == change {
		text = Text{append(plain(e.Who.Name+"  "), text[0]...)}
	}
	ruling, indent := blockOf(e).Ruling, 0
	switch f := e.What.(type) {
	case event.Entered, event.Fired:
		indent = 2
	case event.Asked:
		ruling = f.Choice.Ruling
	case event.Condition:
		ruling = f.Ruling
	default:
	}
	if ruling == "" || ruled[ruling] {
		return text
	}
	ruled[ruling] = true
	return Join(text, Plain("ruling: "+ruling).indented(indent))
}

// withoutIdle drops what explains nothing: a rule with no test that did nothing, as most guards do, an inner block
// or an untested on left empty by that, an option that was just cited, and the turn order.
func withoutIdle(events []event.Event) (kept []event.Event) {
	next := event.Event{Depth: -1}
	for _, e := range slices.Backward(events) {
		empty := next.Depth < e.Depth || next.Depth == e.Depth && (is[event.Entered](next) || is[event.Fired](e) && is[event.Fired](next))
		repeated := is[event.Consulted](e) && is[event.Consulted](next) && e.What == next.What && e.Depth == next.Depth
		idle := empty && routine(e)
		if !idle && !repeated && !is[event.Order](e) {
			kept = append(kept, e)
			next = e
		}
	}
	slices.Reverse(kept)
	return kept
}

// routine reports whether a block is of no interest unless it does something.
func routine(e event.Event) bool {
	switch f := e.What.(type) {
	case event.Fired:
		return f.Test == nil && f.Block.Ruling == "" && !f.Block.House
	case event.Entered:
		return (e.Depth > 1 || f.Block.Kind == "on" && f.Test == nil) && f.Block.Ruling == "" && !f.Block.House
	default:
		return false
	}
}

func origin(block event.Source) string {
	if block.Replaces != "" {
		return block.At + ", replacing " + block.Replaces
	}
	return block.At
}

// cite gives a block's address, where it is written, and the rulebook's section.
func cite(block event.Source) Line {
	line := plain(block.Address+"  ").then(Faint, origin(block))
	if block.Book != "" {
		line = line.then(Ordinary, "  ("+block.Book+")")
	}
	return line
}

func subject(who event.Person, entered event.Entered) Text {
	if who.Name != "" && who.ID != formula.Shared {
		return Plain("for " + who.Name)
	}
	var given []string
	for _, argument := range entered.Arguments {
		given = append(given, argument.Name+" "+words.Clip(argument.Value.Text, 100))
	}
	return Plain(strings.Join(given, ", "))
}

func test(t *event.Test) Text {
	if t == nil {
		return nil
	}
	return Plain("when " + t.Text + Readings("   [", t.Read, "]"))
}

func optionRead(f event.Consulted) Text {
	if f.Value.Text == "" {
		return nil
	}
	return Text{plain(f.Block.Address+" = "+f.Value.Text+"  ").then(Faint, origin(f.Block))}
}

// blockOf gives the block that an event is about, if it is about one.
func blockOf(e event.Event) event.Source {
	switch f := e.What.(type) {
	case event.Entered:
		return f.Block
	case event.Fired:
		return f.Block
	case event.Consulted:
		return f.Block
	default:
		return event.Source{}
	}
}
