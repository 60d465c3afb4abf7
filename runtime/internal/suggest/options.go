package suggest

import (
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/lang/words"
)

// optionsFor lists what could fill a slot, each at the cost of its standing there.
func (l *line) optionsFor(p *pattern, s *slot) (options []mention) {
	if s.Mode == command.Rest {
		return l.tailsFor(p, s)
	}
	for _, m := range l.valuesOf(s.Slot) {
		switch {
		case s.Type.Is(formula.Flag):
			m.text = "true"
		case s.Type.Kind == formula.Character:
			m.doubt += l.miscast(p, s, m)
		case s.Type.Numeric():
			m.doubt += l.misplaced(p, s, m)
			m = l.labelled(s, m)
		}
		isOneTooMany := len(m.who) > 1 && s.Mode != command.Several && !s.Type.List
		isMereArticle := s.optional && l.isExactly(m.first(), "a", "an") && s.Type.Numeric()
		isPair := s.Type.Numeric() && strings.Contains(m.text, "/")
		if !isOneTooMany && !isMereArticle && !isPair {
			options = append(options, m)
		}
	}
	options = append(options, l.assumedFor(p, s)...)
	slices.SortStableFunc(options, func(a, b mention) int { return int(a.doubt - l.weight(a.span) - b.doubt + l.weight(b.span)) })
	const most = 10
	return options[:min(len(options), most)]
}

// miscast is the cost of a character in a slot that their place in the line does not point to.
func (l *line) miscast(p *pattern, s *slot, m mention) cost {
	isSubject := p.parts[0].slot == s
	switch {
	case s.before != "" && l.is(l.before(m.span), s.before), isSubject && s.after != "" && l.is(m.end(), s.after):
		return 0
	case s.optional && s.role == doer && !l.takesTwo() && slices.ContainsFunc(l.people, func(next mention) bool { return next.first() == l.afterSeparator(m.end()) }):
		return unlikely // the first of a list
	case m.role != anyRole && m.role != s.role:
		return unlikely
	case s.optional && m.role == anyRole, isSubject && l.isExactly(l.before(m.span), towards...):
		return slight
	case !isSubject && p.verb == command.Use:
		return slight // it is their own, unless they have none
	}
	return inflected
}

// labelled takes in the word beside a number that says what it is. Some numbers are nothing without it: aim 2.
func (l *line) labelled(s *slot, m mention) mention {
	if m.span == 0 {
		return m
	}
	before := m.first() - 1
	if l.isExactly(before, "=", "of", "+") {
		before--
	}
	for _, at := range []int{before, m.end()} {
		if l.is(at, s.labels...) || l.is(at, s.Name) {
			m.span |= run(at, at+1)
			return m
		}
	}
	switch {
	case s.optional && s.labels != nil && s.before != "", isAmong(s.before, s.labels) && l.isExactly(before, "for"):
		m.doubt += essential + slight
	case s.optional || s.labels != nil:
		m.doubt += slight
	}
	return m
}

// misplaced is the cost of taking a length of time for an amount, or where a stat ends up for how far it moves: hp = 3, down to 3.
func (l *line) misplaced(p *pattern, s *slot, m mention) cost {
	if slices.ContainsFunc(l.durations, func(d mention) bool { return d.doubt == 0 && d.span&m.span != 0 }) {
		return essential
	}
	at := m.first() - 1
	if l.isExactly(at, "to") && s.before != "to" || l.isExactly(at, "=", "at") && l.statsMovedBy(p, 0) != 0 {
		return essential + doubtful
	}
	return 0
}

// assumedFor lists what could fill a slot though the line does not name it as such.
func (l *line) assumedFor(p *pattern, s *slot) (options []mention) {
	schema := l.Rules.Schema
	switch {
	case s.Mode == command.Several && p.verb == command.Clear:
		return l.bearers()
	case s.Type.Is(formula.Number) && !s.optional && p.nouns != nil && len(l.amounts) == 0 && l.isCounting(p):
		return []mention{{text: "1", doubt: doubtful}}
	case s.Type.Is(formula.Flag):
		for at, t := range l.tokens {
			if root := stem(t.key); len(root) > 3 && strings.HasPrefix(s.Name, root) {
				options = append(options, mention{span: run(at, at+1), text: "true", doubt: slight})
			}
		}
	case s.Mode == command.Several && p.action != nil && l.effectsOf(p.action).passesTime:
		return l.company()
	case s.Type.Kind == formula.Character && !s.optional && p.mayBeActor(s):
		return l.actor()
	case s.Type.Is(formula.Duration) && p.verb == command.Inflict:
		for _, m := range l.amounts {
			if n, err := strconv.Atoi(m.text); err == nil && n > 0 && m.end() == len(l.tokens) {
				options = append(options, mention{span: m.span, text: words.Count(n, "round"), doubt: m.doubt + doubtful})
			}
		}
	case s.Type.Set == schema.Conditions && p.verb == command.Clear:
		return l.onlyCondition(p)
	case s.Type.Set == schema.Conditions && p.verb == command.Inflict, s.Type.Set == schema.Items && p.verb == command.Give:
		return l.improvised(p)
	}
	return options
}

// improvised offers the words that the rules lack as the name of a marker or a thing.
func (l *line) improvised(p *pattern) (options []mention) {
	if !l.isSaid(p) {
		return nil
	}
	for _, m := range l.quoted {
		options = append(options, mention{span: m.span, text: `"` + m.text + `"`, index: -1, doubt: doubtful})
	}
	for _, m := range l.strangers {
		hasVerb := slices.ContainsFunc(l.cued[p], func(c mention) bool { return c.span&m.span == 0 && c.doubt < tooFar })
		if hasVerb && (p.verb == command.Inflict || !strings.HasSuffix(m.text, "ed")) {
			options = append(options, mention{span: m.span, text: `"` + m.text + `"`, index: -1, doubt: unlikely})
		}
	}
	return options
}

// mayBeActor reports whether a slot can be taken to be whoever is acting, when the line does not say.
func (p *pattern) mayBeActor(s *slot) bool {
	return (!p.needsDoer() || s.role == doer) && !slices.Contains([]command.Verb{command.Remove, command.Rename, command.Move}, p.verb)
}

func (p *pattern) needsDoer() bool {
	return slices.ContainsFunc(p.slots, func(s *slot) bool { return s.role == doer && !s.optional })
}

// isCounting reports whether a line has both the verb of a phrase and what it counts, as "Zell spends luck" has.
func (l *line) isCounting(p *pattern) bool {
	isNoun := func(c mention) bool { return isAmong(c.text, p.nouns) }
	isVerb := func(c mention) bool { return !isNoun(c) && l.isPlain(c, false) }
	return slices.ContainsFunc(l.cued[p], isNoun) && slices.ContainsFunc(l.cued[p], isVerb)
}

// takesTwo reports whether the line has the verb of a command that one character must do to another.
func (l *line) takesTwo() bool {
	return slices.ContainsFunc(l.patterns, func(p *pattern) bool {
		isItsName := func(c mention) bool { return c.doubt == 0 && c.text == p.names[0] }
		return p.action != nil && p.needsDoer() && slices.ContainsFunc(l.cued[p], isItsName)
	})
}

// bearers lists who has the condition that a line names, for a line that names nobody.
func (l *line) bearers() (options []mention) {
	named := l.members[l.Rules.Schema.Conditions]
	for _, id := range l.State.Everyone() {
		if len(named) > 0 && len(l.people) == 0 && l.State.Character(id).Find(named[0].index) >= 0 {
			options = append(options, mention{text: roster.Spelt(l.State.Name(id)), who: []int64{id}, doubt: doubtful})
		}
	}
	return options
}

// onlyCondition is what someone who wakes up or stands must be rid of, if they have just the one.
func (l *line) onlyCondition(p *pattern) (options []mention) {
	isPlain := slices.ContainsFunc(l.cued[p], func(c mention) bool { return c.doubt <= inflected && isAmong(c.text, recovering) })
	if !isPlain || l.hasAmount() || len(l.people) == 0 || len(l.people[0].who) != 1 {
		return nil
	}
	for _, held := range l.State.Character(l.people[0].who[0]).Held {
		if c := l.Rules.Conditions[held.Condition]; !c.Hidden {
			options = append(options, mention{text: strings.Join(keysOf(c.Name), " "), index: held.Condition, doubt: unlikely})
		}
	}
	if len(options) > 1 {
		return nil
	}
	return options
}

// tailsFor offers, for free text, the rest of the line as it was typed after one of the command's own words.
func (l *line) tailsFor(p *pattern, s *slot) (options []mention) {
	if s.Name == "details" {
		return nil
	}
	for _, c := range l.cued[p] {
		if c.doubt > contracted || !isAmong(c.text, p.names) && !isAmong(c.text, p.needs) {
			continue
		}
		starts := []int{c.end()}
		for _, m := range l.people {
			if len(p.slots) > 1 {
				starts = append(starts, max(c.end(), m.end()))
			}
		}
		for _, at := range starts {
			for l.isExactly(at, "to", "that", "as", "=", ",") {
				at++
			}
			if at < len(l.tokens) {
				text := strings.Trim(l.text[l.tokens[at].from:], `"') `)
				options = append(options, mention{span: run(at, len(l.tokens)), text: text, doubt: doubtful})
			}
		}
	}
	return options
}

// valuesOf lists what a slot could be filled with.
func (l *line) valuesOf(slot command.Slot) []mention {
	switch slot.Type.Kind {
	case formula.Character:
		return l.people
	case formula.Number, formula.Fraction, formula.Dice:
		return l.amounts
	case formula.Duration:
		return l.durations
	case formula.Name:
		return l.membersFor(slot)
	case formula.Flag:
		return l.find(keysOf(slot.Name))
	case formula.Text:
		return l.textsFor(slot)
	case formula.Invalid, formula.Nothing, formula.Effect:
	}
	return nil
}

func (l *line) membersFor(slot command.Slot) (found []mention) {
	var all mention
	for _, m := range l.members[slot.Type.Set] {
		if slot.Among != nil && !slices.Contains(slot.Among, m.index) {
			continue
		}
		found = append(found, m)
		if all.span&m.span == 0 {
			all = mention{span: all.span | m.span, text: strings.TrimPrefix(all.text+", "+m.text, ", "), doubt: all.doubt + m.doubt}
		}
	}
	if slot.Type.Set.Open { // a dry run tells whether anyone has such a row
		for _, m := range l.strangers {
			found = append(found, mention{span: m.span, text: m.text, index: -1, doubt: light})
		}
	}
	if slot.Type.List && len(found) > 1 {
		return append(found, all)
	}
	return found
}

func (l *line) textsFor(slot command.Slot) (found []mention) {
	for _, m := range l.quoted {
		found = append(found, mention{span: m.span, text: `"` + m.text + `"`})
	}
	for _, m := range slices.Concat(l.capitalised(), l.strangers) {
		isTitle := m.text != strings.ToLower(m.text) || m.end()-m.first() > 1 && m.end() == len(l.tokens)
		switch {
		case slot.Mode != command.Label:
			found = append(found, mention{span: m.span, text: m.text, doubt: slight})
		case m.first() > 0 && (l.isExactly(m.first()-1, "called", "named") || isTitle && !l.isExactly(l.before(m.span), prepositions...)):
			found = append(found, mention{span: m.span, text: `"` + m.text + `"`, doubt: slight})
		}
	}
	return found
}
