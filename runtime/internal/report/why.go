package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
)

// Why words a trace in full: each block and rule that ran, where it is written, what its test read, and what it did.
func Why(m *engine.Machine, trace *engine.Trace) string {
	const longest = 300
	var out strings.Builder
	lines, ruled := 0, map[*model.About]bool{}
	write := func(indent int, text string) {
		for line := range strings.SplitSeq(text, "\n") {
			if line != "" {
				out.WriteString(strings.Repeat("  ", min(indent, 12)) + line + "\n")
				lines++
			}
		}
	}
	ruling := func(indent int, about *model.About) {
		if about.Ruling != "" && !ruled[about] {
			write(indent, "ruling: "+about.Ruling)
			ruled[about] = true
		}
	}
	inRule := map[int]bool{} // by depth
	for _, e := range telling(trace.Events) {
		if lines > longest {
			break
		}
		indent := max(0, 2*e.Depth-1)
		if inRule[e.Depth] {
			indent++
		}
		switch e.Kind {
		case engine.Entered, engine.Fired:
			inRule[e.Depth], indent = e.Kind == engine.Fired, 2*e.Depth-2
			if e.Kind == engine.Fired {
				indent++
			}
			write(indent, Cite(e.About))
			write(indent+1, e.Text)
			ruling(indent+1, e.About)
		case engine.Cited:
			if e.Text != "" {
				write(indent, e.About.Address+" = "+e.Text+"  "+e.About.Origin())
			}
			ruling(indent, e.About)
		case engine.Forced:
			write(indent, "overruled: "+e.Text)
		case engine.Asked:
			write(indent, "asks "+m.Name(e.Who)+": "+Cite(e.About))
			ruling(indent, e.About)
		case engine.Changed, engine.Gained, engine.Renewed, engine.Adjusted, engine.Lost, engine.Carried, engine.Worn:
			write(indent, m.Name(e.Who)+"  "+change(m, e))
			if e.Kind == engine.Gained {
				ruling(indent, e.About)
			}
		default:
			write(indent, e.Text)
		}
	}
	if trace.Cut || lines > longest {
		write(0, "… and more than is worth listing")
	}
	return cmp.Or(strings.TrimSuffix(out.String(), "\n"), "no rule ran")
}

// telling drops what explains nothing: a rule with no test that did nothing, as most guards do, an inner block
// left empty by that, and an option that was just cited.
func telling(events []engine.Event) (kept []engine.Event) {
	for _, e := range slices.Backward(events) {
		next := engine.Event{Depth: -1}
		if len(kept) > 0 {
			next = kept[len(kept)-1]
		}
		empty := next.Depth < e.Depth || next.Depth == e.Depth && (next.Kind == engine.Entered || e.Kind == engine.Fired && next.Kind == engine.Fired)
		idle := e.Kind == engine.Fired && e.Text == "" || e.Kind == engine.Entered && e.Depth > 1
		if idle && empty && e.About.Ruling == "" && e.About.Layer == 0 || e.Kind == engine.Cited && e == next {
			continue
		}
		kept = append(kept, e)
	}
	slices.Reverse(kept)
	return kept
}

// Cite gives a rule's address, where it is written, and the rulebook's section.
func Cite(about *model.About) string {
	text := about.Address + "  " + about.Origin()
	if about.Book != "" {
		text += "  (" + about.Book + ")"
	}
	return text
}
