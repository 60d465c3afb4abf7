package suggest

import (
	"slices"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
)

// composers read the built-in commands whose phrases do not tell all that they take.
var composers = map[command.Verb]func(*line, *pattern) []reading{
	command.Add:        (*line).newcomers,
	command.Set:        (*line).settings,
	command.Initiative: (*line).scores,
	command.Show:       (*line).sheets,
	command.Help:       (*line).topics,
}

// compose makes a reading of some words and mentions.
func (l *line) compose(p *pattern, opening string, values ...mention) reading {
	var used span
	var sum cost
	for _, m := range values {
		if m.span&used != 0 {
			return reading{cost: tooFar}
		}
		used |= m.span
		sum += m.doubt
		if m.text != "" {
			opening += " " + m.text
		}
	}
	r := l.judge(p, used, sum)
	r.text = opening
	return r
}

// sheets answers a question about someone, whatever it asks about them.
func (l *line) sheets(p *pattern) (found []reading) {
	var topics mention
	for _, set := range []*formula.Set{l.Rules.Schema.Stats, l.Rules.Schema.Conditions, l.Rules.Schema.Items} {
		for _, m := range l.members[set] {
			if l.isSaid(p) || set == l.Rules.Schema.Stats && m.doubt <= contracted {
				topics.span |= m.span
			}
		}
	}
	isChange := l.hasAmount() || l.find([]string{"="}) != nil
	if isChange && !l.isAsking() {
		return nil
	}
	if topics.span != 0 && !l.isAsking() {
		topics.doubt = doubtful
	}
	for _, who := range append(slices.Clone(l.people), mention{doubt: inflected}) {
		if who.text == "everyone" {
			who.text = ""
		}
		if named := who.span | topics.span; !l.isSaid(p) && (named == 0 || l.weight(^named&^l.getter()) > 0) {
			continue // it takes a line of nothing but names to mean show without saying so
		}
		found = append(found, l.compose(p, "show", who, mention{span: topics.span &^ who.span, doubt: topics.doubt}))
	}
	return found
}

// getter is a first word that asks after what follows it: get Zell.hp, is Zell ok.
func (l *line) getter() span {
	if l.isExactly(0, "get", "is", "are") {
		return run(0, 1)
	}
	return 0
}

func (l *line) isPartOfName(s span) bool {
	return slices.ContainsFunc(l.people, func(m mention) bool { return m.span&s != 0 })
}

// topics offers help on each thing that the line names.
func (l *line) topics(p *pattern) []reading {
	found := []reading{l.compose(p, "help")}
	for _, m := range l.helpTopics() {
		found = append(found, l.compose(p, "help", m))
	}
	return found
}

// helpTopics lists the commands, conditions and items that a line names, surest first.
func (l *line) helpTopics() (topics []mention) {
	if l.isExactly(0, command.Keywords()...) {
		return []mention{{span: run(0, 1), text: l.tokens[0].key}}
	}
	for _, p := range l.patterns {
		for _, c := range l.cued[p] {
			c.text = string(p.verb)
			if p.action != nil {
				c.text = words.Spaced(p.action.Name)
			}
			if p.verb != command.Help && c.doubt <= contracted && l.weight(c.span) >= noun {
				topics = append(topics, c)
			}
		}
	}
	topics = slices.Concat(topics, l.members[l.Rules.Schema.Conditions], l.members[l.Rules.Schema.Items])
	slices.SortStableFunc(topics, func(a, b mention) int { return int(a.doubt - b.doubt) })
	return topics
}

// scores pairs each character with the number after them, or else the one before.
func (l *line) scores(p *pattern) []reading {
	var values []mention
	var used span
	for _, who := range l.inOrder(l.people) {
		used |= who.span
		values = append(values, who)
	}
	numbers := slices.DeleteFunc(l.inOrder(l.amounts), func(m mention) bool { return m.span&used != 0 || m.doubt > 0 })
	if len(values) == 0 || len(numbers) != len(values) {
		return nil
	}
	for i, n := range numbers {
		values[i].span |= n.span
		values[i].text += " " + n.text
		if i < len(numbers)-1 {
			values[i].text += ","
		}
	}
	return []reading{l.compose(p, "initiative", values...)}
}

// inOrder picks mentions that do not overlap, the weightiest first, and lists them as they stand in the line.
func (l *line) inOrder(all []mention) (picked []mention) {
	all = slices.Clone(all)
	slices.SortStableFunc(all, func(a, b mention) int { return int(l.weight(b.span) - b.doubt - l.weight(a.span) + a.doubt) })
	var used span
	for _, m := range all {
		if m.span&used == 0 && m.span != 0 && m.doubt < unlikely {
			used |= m.span
			picked = append(picked, m)
		}
	}
	slices.SortFunc(picked, func(a, b mention) int { return a.first() - b.first() })
	return picked
}
