package suggest

import (
	"slices"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
)

// judge completes the cost of a reading whose values take up some tokens: for how little in the rest of the line
// points to its command, and for all that is then left over.
func (l *line) judge(p *pattern, used span, sum cost) reading {
	said, doubt := l.cuesLeft(p, used)
	used |= said | l.statsMovedBy(p, used|said)
	used |= l.repeats(used)
	if p.verb == command.RemoveDefeated {
		used |= l.crowds()
	}
	sum += doubt + l.weight(^used)
	if p.action != nil && l.namedNumber(^used) {
		sum += telling // the line is about a stat that the action does not touch
	}
	isRash := l.isRash(p, said, doubt, l.weight(^used))
	isUnasked := l.isAsking() && !slices.Contains([]command.Verb{command.Show, command.Help, command.Why, command.Time}, p.verb)
	if isRash || isUnasked || l.contradicts(p, used, doubt >= light) {
		sum = tooFar
	}
	return reading{cost: sum, used: used, pattern: p}
}

// isRash reports whether a reading leaves out too much for what it does, or for how little points to it.
func (l *line) isRash(p *pattern, said span, doubt, leftOut cost) bool {
	switch {
	case p.verb == command.Remove, p.verb == command.RemoveDefeated:
		return leftOut > noun || doubt >= light && (leftOut > 0 || len(l.members[l.Rules.Schema.Conditions]) > 0)
	case p.action != nil && said == 0:
		return leftOut > essential
	}
	return false
}

// crowds finds the names that stand for several characters, as in "remove the dead soldiers".
func (l *line) crowds() (s span) {
	for _, m := range l.people {
		if len(m.who) > 1 {
			s |= m.span
		}
	}
	return s
}

// repeats finds where the line names again a character, a stat or a condition that a reading has.
func (l *line) repeats(used span) (again span) {
	named := slices.Concat(l.people, l.members[l.Rules.Schema.Stats], l.members[l.Rules.Schema.Conditions])
	for _, m := range named {
		isRepeated := func(first mention) bool { return first.span&^used == 0 && first.text == m.text }
		if m.span&used == 0 && slices.ContainsFunc(named, isRepeated) {
			again |= m.span
		}
	}
	return again
}

// weight is the cost of leaving some tokens out.
func (l *line) weight(s span) (sum cost) {
	const mostStrange = 2 * strange // past which it is only a longer story
	var unknown cost
	for at, t := range l.tokens {
		switch {
		case !s.has(at):
		case t.weight == strange:
			unknown += strange
		default:
			sum += t.weight
		}
	}
	return sum + min(unknown, mostStrange)
}

// cuesLeft finds a pattern's words among the tokens that its values leave, and the cost of going by them.
func (l *line) cuesLeft(p *pattern, used span) (said span, doubt cost) {
	doubt = tooFar
	if unsaid := l.unsaidCost(p); unsaid > 0 {
		doubt = unsaid
	}
	isNamed := false
	missing := slices.Clone(p.needs)
	for _, c := range l.cued[p] {
		isLabel := slices.ContainsFunc(p.slots, func(s *slot) bool { return s.Type.Numeric() && (isAmong(c.text, s.labels) || c.text == s.Name) })
		if c.span&used != 0 && !isLabel {
			continue
		}
		said |= c.span
		if p.sign != 0 && isAmong(c.text, p.nouns) && !isAmong(c.text, p.names) {
			doubt = min(doubt, c.doubt+unlikely) // what is moved does not say which way
		} else {
			doubt = min(doubt, c.doubt)
		}
		isNamed = isNamed || isAmong(c.text, p.names)
		missing = slices.DeleteFunc(missing, func(word string) bool { return word == c.text })
	}
	switch {
	case (doubt >= light || l.strangers != nil && l.isOnlySigns(said)) && slices.ContainsFunc(missing, func(word string) bool { return isAmong(word, p.nouns) }):
		return said, tooFar
	case isNamed || len(p.needs) < 2:
		for _, word := range missing {
			if isAmong(word, p.nouns) {
				doubt += doubtful
			}
		}
		return said, doubt + inflected*cost(min(1, len(missing)))
	case p.action == nil:
		return said, doubt + doubtful*cost(len(missing))
	}
	for _, word := range missing {
		if isLight(word) {
			doubt += slight
		} else {
			doubt += unlikely
		}
	}
	return said, doubt
}

func (l *line) isOnlySigns(s span) bool {
	for at := range l.tokens {
		if s.has(at) && !l.is(at, "-", "+") {
			return false
		}
	}
	return true
}

// unsaidCost is the cost of a command of which the line has no word, or 0 if that cannot be.
func (l *line) unsaidCost(p *pattern) cost {
	isNamed := func(s *slot) bool {
		return len(l.members[s.Type.Set]) > 0 || s.Type.Is(formula.Flag) && len(l.optionsFor(p, s)) > 0
	}
	if p.action != nil && slices.ContainsFunc(p.slots, isNamed) {
		return telling
	}
	return p.unsaid
}

// isSaid reports whether the line has a word of the command.
func (l *line) isSaid(p *pattern) bool {
	return slices.ContainsFunc(l.cued[p], func(c mention) bool { return c.doubt < tooFar })
}

// says reports whether the line has a sure word for a built-in command.
func (l *line) says(verb command.Verb) bool {
	return slices.ContainsFunc(l.patterns, func(p *pattern) bool {
		return p.verb == verb && slices.ContainsFunc(l.cued[p], func(c mention) bool { return l.isPlain(c, false) })
	})
}

// contradicts reports whether what a reading leaves out says that the opposite is meant. If it rests on weak
// words, a noun is enough for that: Zell takes 5 healing.
func (l *line) contradicts(p *pattern, used span, isWeak bool) bool {
	for at, t := range l.tokens {
		if used.has(at) {
			continue
		}
		isOtherSign := t.key == "-" && p.sign > 0 || t.key == "+" && p.sign < 0
		if isOtherSign || isAmong(t.key, denials) || p.sign < 0 && l.is(at, reversals...) {
			return true
		}
	}
	if l.reversed(p) != 0 {
		return true
	}
	for _, other := range l.patterns {
		if p.opposes(other) && slices.ContainsFunc(l.cued[other], func(c mention) bool {
			return c.span&used == 0 && (l.isPlain(c, isWeak) || c.text == "-" && p.action == nil)
		}) {
			return true
		}
	}
	return false
}

func (l *line) namesStat(s span) bool {
	return slices.ContainsFunc(l.members[l.Rules.Schema.Stats], func(m mention) bool { return m.span&s != 0 && m.doubt <= slipped })
}

// isPlain reports whether a cue leaves no doubt of what is meant.
func (l *line) isPlain(c mention, asNoun bool) bool {
	if c.text == "-" || c.text == "+" {
		return !l.tokens[c.first()].isWord
	}
	return c.doubt < light && (asNoun || !l.isNoun(c.first()))
}

func (p *pattern) opposes(other *pattern) bool {
	return p.sign*other.sign < 0 || p.undoes != "" && p.undoes == other.verb || other.undoes != "" && other.undoes == p.verb
}

// statsMovedBy finds the stats that a line names and an action can change, as hp is in "hp Zell -4".
func (l *line) statsMovedBy(p *pattern, used span) (named span) {
	if p.action == nil {
		return 0
	}
	for _, m := range l.members[l.Rules.Schema.Stats] {
		if m.span&^used != 0 && l.effectsOf(p.action).stats[m.index] {
			named |= m.span
		}
	}
	return named
}
