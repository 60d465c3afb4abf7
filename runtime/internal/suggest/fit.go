package suggest

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
)

// A reading is a command that the line may mean.
type reading struct {
	text string
	cost cost
	used span
	// quoted is text with its names in quotes, in case it too could mean two things.
	quoted  string
	pattern *pattern
}

// readings lists the commands that a line may mean, cheapest first.
func readings(l *line) (all []reading) {
	for _, p := range l.patterns {
		j := judge{l, p}
		if !l.isSaid(p) && j.unsaidCost() == 0 {
			continue
		}
		read, hasOwn := readers[p.verb]
		if !hasOwn {
			read = fit
		}
		all = append(all, read(j)...)
	}
	return cheapest(all, mostTried)
}

// readers are for the built-in commands whose phrases do not tell all that they take.
var readers = map[command.Verb]func(judge) []reading{
	command.Add:        func(j judge) []reading { return newcomerReader{j}.newcomers() },
	command.Set:        func(j judge) []reading { return settingReader{j}.settings() },
	command.Show:       func(j judge) []reading { return questionReader{j}.sheets() },
	command.Help:       func(j judge) []reading { return questionReader{j}.topics() },
	command.Initiative: scores,
}

func cheapest(all []reading, most int) (kept []reading) {
	slices.SortStableFunc(all, func(a, b reading) int { return int(a.cost - b.cost) })
	for _, r := range all {
		isSame := func(other reading) bool { return other.text == r.text && other.quoted == r.quoted }
		if r.cost < tooFar && len(kept) < most && !slices.ContainsFunc(kept, isSame) {
			kept = append(kept, r)
		}
	}
	return kept
}

// A fitting tries each way to put a line's mentions in a pattern's slots.
type fitting struct {
	judge
	options [][]mention // for each slot
	values  []mention
	tries   int
	found   []reading
}

func fit(j judge) []reading {
	f := &fitting{judge: j, values: make([]mention, len(j.pattern.slots))}
	for _, s := range j.pattern.slots {
		options := slotFiller{j.line, j.pattern, s}.options()
		if options == nil && !s.optional {
			return nil
		}
		f.options = append(f.options, options)
	}
	f.fill(0, 0, 0)
	return cheapest(f.found, 2*mostOffered)
}

func (f *fitting) fill(at int, used span, sum cost) {
	const mostTries = 600
	f.tries++
	if f.tries > mostTries || sum >= tooFar {
		return
	}
	if at == len(f.values) {
		f.finish(used, sum)
		return
	}
	for _, m := range f.options[at] {
		if m.span&used == 0 {
			f.values[at] = m
			f.fill(at+1, used|m.span, sum+m.doubt)
		}
	}
	f.values[at] = mention{}
	if f.pattern.slots[at].optional {
		f.fill(at+1, used, sum)
	}
}

func (f *fitting) finish(used span, sum cost) {
	values, extra, ok := f.settle()
	if !ok {
		return
	}
	r := f.price(used, sum+extra)
	if r.cost >= tooFar {
		return
	}
	text, whole := write(f.pattern.parts, values)
	if !whole {
		return
	}
	r.text = strings.Join(text, " ")
	for i, m := range values {
		isName := len(m.who) == 1 && m.text == f.State.Name(m.who[0])
		if isName || m.text != "" && m.text[0] != '"' && f.pattern.slots[i].Type.Is(formula.Text) {
			values[i].text = `"` + m.text + `"`
		}
	}
	text, _ = write(f.pattern.parts, values)
	r.quoted = strings.Join(text, " ")
	f.found = append(f.found, r)
}

// settle weighs what the values say of each other.
func (f *fitting) settle() (values []mention, extra cost, ok bool) {
	values = slices.Clone(f.values)
	isVague := f.pattern.action != nil && !f.isSaid(f.pattern)
	var cast []int64
	for i, s := range f.pattern.slots {
		m := values[i]
		switch {
		case m.text == "":
		case f.pattern.verb == command.Take && s.Type.Kind == formula.Name && m.index >= 0 && f.says(command.Use):
			return nil, 0, false // to use a thing is only to have one less, but an item has rules
		case s.Type.Kind == formula.Name && m.doubt > unlikely && !f.isSaid(f.pattern):
			return nil, 0, false // half a name is too little to go by
		case s.Type.Set == f.Rules.Schema.Conditions && f.pattern.action == nil:
			extra += f.needless(m, values)
		case s.Type.Kind == formula.Name, s.Type.Is(formula.Flag):
			isVague = false
		case m.span == 0 && slices.ContainsFunc(f.people, func(other mention) bool { return slices.Equal(other.who, m.who) }):
			extra += doubtful // whoever is acting is named, and so has another part
		case len(m.who) == 1 && slices.Contains(cast, m.who[0]):
			extra += unlikely
		case f.pattern.verb == command.Roll && !strings.ContainsAny(m.text, "dD"):
			return nil, 0, false
		case s.Name == "level" && f.pattern.verb == command.Inflict && !f.hasLevels(values):
			return nil, 0, false
		}
		cast = append(cast, m.who...)
	}
	// Going by a character and a number alone, harm is as likely as help.
	return values, extra, !isVague
}

func (f *fitting) hasLevels(values []mention) bool {
	at := slices.IndexFunc(f.pattern.slots, func(s *slot) bool { return s.Type.Set == f.Rules.Schema.Conditions })
	return at >= 0 && values[at].index >= 0 && f.Rules.Conditions[values[at].index].MaxLevel > 0
}

// needless is the cost of clearing a condition that is not there, or of putting on one that is when an unknown verb
// comes before it. That verb may well mean the opposite: Zell purges the poison.
func (f *fitting) needless(condition mention, values []mention) cost {
	if condition.index < 0 {
		return 0
	}
	has := func(id int64) bool { return f.State.Character(id).Find(condition.index) >= 0 }
	isThere := slices.ContainsFunc(values, func(m mention) bool { return slices.ContainsFunc(m.who, has) })
	hasUnknownVerb := slices.ContainsFunc(f.strangers, func(m mention) bool { return m.first() < condition.first() && !f.isPartOfName(m.span) })
	switch {
	case f.pattern.verb == command.Clear && !isThere:
		return doubtful
	case f.pattern.verb == command.Inflict && isThere && hasUnknownVerb && !f.isSaid(f.pattern):
		return tooFar
	}
	return 0
}
