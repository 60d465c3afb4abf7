package suggest

import (
	"cmp"
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
)

// A durationFinder finds the lengths of time in a sentence, and what is said to last until something.
type durationFinder struct {
	sentence
	schema            *formula.Schema
	people, durations []mention
}

func findDurations(s sentence, schema *formula.Schema, people []mention) []mention {
	f := &durationFinder{sentence: s, schema: schema, people: people}
	for at := range slices.Backward(f.tokens) { // so that 1 hour finds the 30 minutes after it
		if f.isExactly(at, untilWords...) {
			f.findUntil(at)
		}
		m, ok := f.lengthAt(at)
		if !ok {
			continue
		}
		for _, rest := range f.durations {
			if rest.first() == m.end() || rest.first() == m.end()+1 && f.isExactly(m.end(), "and", ",") {
				f.durations = append(f.durations, mention{span: m.span | rest.span, text: m.text + " " + rest.text, doubt: m.doubt + rest.doubt})
			}
		}
		f.durations = append(f.durations, m)
	}
	return f.durations
}

// lengthAt reads a count with its unit: 3 rounds, 10m, half an hour, --rounds 2.
func (f *durationFinder) lengthAt(at int) (m mention, ok bool) {
	count, unitAt := f.tokens[at].amount, at+1
	switch {
	case f.isExactly(at, "half") && f.isExactly(at+1, "a", "an"):
		count, unitAt = "0.5", at+2
	case f.isExactly(at, "a", "an") && !f.isExactly(at-1, "half"):
		count = "1"
	case count == "":
		return m, false
	case f.isExactly(at+1, "more"):
		unitAt++
	}
	unit, doubt, found := f.unitAt(unitAt)
	if !found && at > 0 && len(f.tokens[at-1].key) > 2 {
		unitAt = at - 1
		unit, doubt, found = f.unitAt(unitAt)
		doubt += doubtful
	}
	if count != "1" {
		unit += "s"
	}
	return mention{span: run(min(at, unitAt), max(at, unitAt)+1), text: count + " " + unit, doubt: doubt}, found
}

func (f *durationFinder) unitAt(at int) (name string, doubt cost, ok bool) {
	if at < 0 || at >= len(f.tokens) {
		return "", 0, false
	}
	t := f.tokens[at]
	if unit, found := f.schema.Unit(t.key); found {
		return words.Spaced(unit.Name), 0, true
	}
	if name, found := unitWords[stem(t.key)]; found {
		return name, slight, true
	}
	for _, unit := range f.schema.Units {
		doubt, like := t.like[unit.Name]
		if like {
			return unit.Name, doubt, true
		}
	}
	return "", 0, false
}

// findUntil reads the ways to say until the end of the scene, or the start of someone's next turn.
func (f *durationFinder) findUntil(from int) {
	const longest = 10
	edge, whose := "end", ""
	for at := from + 1; at < min(len(f.tokens), from+longest); at++ {
		m := mention{span: run(from, at+1)}
		if f.is(at+1, "end") {
			m.span = run(from, at+2)
		}
		named := slices.IndexFunc(f.people, func(m mention) bool { return m.first() == at && len(m.who) == 1 })
		switch {
		case f.is(at, "start", "beginning"):
			edge = "start"
		case named >= 0:
			whose = f.people[named].text + "'s"
		case f.is(at, "turn") && (whose != "" || f.is(at-1, "next")):
			m.text = "until " + edge + " of " + cmp.Or(whose, "their") + " next turn"
		case f.is(at, "scene", "round", "turn"):
			m.text = "until end of " + f.tokens[at].key
		case f.is(at, "fight", "combat", "battle", "encounter"):
			m.text = "until end of fight"
		}
		if m.text != "" {
			f.durations = append(f.durations, m)
			return
		}
	}
}
