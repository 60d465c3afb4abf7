package suggest

import (
	"cmp"
	"slices"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
)

// A questionReader reads a line as show or help.
type questionReader struct{ judge }

// sheets answers a question about someone, whatever it asks about them.
func (r questionReader) sheets() (found []reading) {
	var topics mention
	for _, set := range []*formula.Set{r.Rules.Schema.Stats, r.Rules.Schema.Conditions, r.Rules.Schema.Items} {
		for _, m := range r.members[set] {
			if r.isSaid(r.pattern) || set == r.Rules.Schema.Stats && m.doubt <= contracted {
				topics.span |= m.span
			}
		}
	}
	isChange := r.hasAmount() || r.find([]string{"="}) != nil
	if isChange && !r.isAsking() {
		return nil
	}
	if topics.span != 0 && !r.isAsking() {
		topics.doubt = doubtful
	}
	for _, who := range append(slices.Clone(r.people), mention{doubt: inflected}) {
		if who.text == "everyone" {
			who.text = ""
		}
		named := who.span | topics.span
		if !r.isSaid(r.pattern) && (named == 0 || r.weight(^named&^r.askingWord()) > 0) {
			continue // it takes a line of nothing but names to mean show without saying so
		}
		found = append(found, r.compose("show", who, mention{span: topics.span &^ who.span, doubt: topics.doubt}))
	}
	return found
}

// askingWord is a first word that asks after what follows it: get Zell.hp, is Zell ok.
func (r questionReader) askingWord() span {
	if r.isExactly(0, "get", "is", "are") {
		return run(0, 1)
	}
	return 0
}

// topics offers help on each thing that the line names.
func (r questionReader) topics() []reading {
	found := []reading{r.compose("help")}
	for _, m := range helpTopics(r.line) {
		found = append(found, r.compose("help", m))
	}
	return found
}

// helpTopics lists the commands, conditions and items that a line names, surest first.
func helpTopics(l *line) (topics []mention) {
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
	slices.SortStableFunc(topics, func(a, b mention) int { return cmp.Or(int(a.doubt-b.doubt), a.first()-b.first()) })
	return topics
}
