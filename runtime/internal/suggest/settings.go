package suggest

import (
	"slices"
	"strconv"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/lang/words"
)

// settings reads a stat being given a value, or being moved by an amount.
func (l *line) settings(p *pattern) (found []reading) {
	stats := slices.Clone(l.members[l.Rules.Schema.Stats])
	if pool := l.firstPool(); pool >= 0 {
		stats = append(stats, mention{text: words.Spaced(l.Rules.Stats[pool].Name), index: pool, doubt: doubtful})
	}
	for _, stat := range stats {
		owners := slices.Concat(l.people, l.actor())
		if l.Rules.Stats[stat.index].Shared {
			owners = []mention{{who: []int64{formula.Shared}}}
		}
		for _, who := range owners {
			for _, value := range l.valuesFor(who, stat) {
				if len(l.amounts) > 1 && value.first() != stat.end() && value.end() != stat.first() {
					value.doubt += light
				}
				found = append(found, l.compose(p, "set", who, stat, value))
			}
		}
	}
	return cheapest(found, 2*mostOffered)
}

// actor is whoever's turn it is, for a line that names nobody.
func (l *line) actor() []mention {
	acting := l.State.Fight.Acting()
	// An unknown word where a name would stand is somebody who is not at the table.
	isName := func(m mention) bool { return m.first() <= 1 || l.isExactly(l.before(m.span), towards...) }
	if acting == 0 || slices.ContainsFunc(l.strangers, isName) || l.capitalised() != nil {
		return nil
	}
	return []mention{{text: roster.Spelt(l.State.Name(acting)), who: []int64{acting}, doubt: unlikely}}
}

// company is who passes the time together, for a line that names nobody.
func (l *line) company() []mention {
	name := "everyone"
	if l.State.Roster.Group("party") >= 0 {
		name = "party"
	}
	return []mention{{text: name, who: l.resolve(name), doubt: doubtful}}
}

// firstPool is the stat that "down to 5" is taken to be about.
func (l *line) firstPool() int {
	return slices.IndexFunc(l.Rules.Stats, func(s *model.Stat) bool { return s.Maximum >= 0 && !s.Shared })
}

// valuesFor lists what the line may be setting a stat to.
func (l *line) valuesFor(who, stat mention) (values []mention) {
	declared := l.Rules.Stats[stat.index]
	emptied := slices.IndexFunc(l.tokens, func(t *token) bool { return slices.ContainsFunc(emptying, t.resembles) })
	switch {
	case emptied >= 0 && stat.span != 0 && declared.Type.List:
		return []mention{{span: run(emptied, emptied+1), text: "none"}}
	case emptied >= 0 && stat.span != 0 && declared.Type.Numeric() && !l.hasAmount():
		return []mention{{span: run(emptied, emptied+1), text: "0"}}
	case declared.Type.Is(formula.Flag):
		isOff := l.sign < 0 || slices.ContainsFunc(l.tokens, func(t *token) bool { return isAmong(t.key, denials) || t.key == "no" || t.key == "false" })
		return []mention{{text: strconv.FormatBool(!isOff), doubt: slight}}
	case !declared.Type.Numeric():
		return l.valuesOf(l.Rules.Sheet.Slots[stat.index])
	}
	if l.hasSignMark() && stat.span != 0 && len(l.amounts) == 0 {
		values = l.moved(who, stat, mention{text: "1", doubt: doubtful})
	}
	for _, m := range l.amounts {
		isTarget := m.span != 0 && l.isExactly(m.first()-1, arriving...)
		switch {
		case isTarget, l.sign == 0 && stat.span != 0:
			values = append(values, m)
		case stat.span != 0:
			values = append(values, l.moved(who, stat, m)...)
		}
	}
	for at := range l.tokens {
		if declared.Maximum >= 0 && len(who.who) == 1 && l.isExactly(at, fullness...) {
			full, err := l.Reader.Stat(who.who[0], declared.Maximum)
			if err == nil {
				values = append(values, mention{span: run(at, at+1) | l.signWords(), text: strconv.FormatInt(full.N, 10), doubt: slight})
			}
		}
	}
	return values
}

// signWords finds the verbs of the actions that raise something, which "to full" makes a setting of.
func (l *line) signWords() (s span) {
	for _, p := range l.patterns {
		for _, c := range l.cued[p] {
			if p.sign > 0 {
				s |= c.span
			}
		}
	}
	return s
}

// moved works out where a stat ends up. An action that does the same comes first, since it has rules.
func (l *line) moved(who, stat, by mention) []mention {
	n, err := strconv.ParseInt(by.text, 10, 48)
	if err != nil || len(who.who) != 1 {
		return nil
	}
	now := l.State.Character(who.who[0]).Base[stat.index]
	if now.Denominator() != 1 {
		return nil
	}
	by.text = strconv.FormatInt(now.N+int64(l.sign)*n, 10)
	by.doubt += light
	return []mention{by}
}
