package suggest

import (
	"slices"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
)

// A judge prices the readings of a line as one command.
type judge struct {
	*line
	pattern *pattern
}

// price completes the cost of a reading whose values take up some tokens: for how little in the rest of the line
// points to its command, and for all that is then left over.
func (j judge) price(used span, sum cost) reading {
	said, doubt := j.cuesLeft(used)
	used |= said | j.statsMovedBy(j.pattern, used|said)
	used |= j.repeats(used)
	used |= j.understood()
	idle := j.idleDoer(used)
	if idle != 0 {
		used |= idle
		sum += doubtful
	}
	sum += doubt + j.weight(^used)
	if j.pattern.action != nil && j.isOnlySigns(said) && (j.pattern.tally != "" || j.countsSomethingElse(used)) {
		sum += telling
	}
	if (j.pattern.action != nil || j.pattern.verb == command.Inflict || j.pattern.verb == command.Give) && j.namedNumber(^used) {
		sum += telling // the line is about a stat that the command does not touch
	}
	isRash := j.isRash(said, doubt, j.weight(^used))
	isUnasked := j.isAsking() && !slices.Contains([]command.Verb{command.Show, command.Help, command.Why, command.Time}, j.pattern.verb)
	if isRash || isUnasked || j.contradicts(used, doubt >= light) {
		sum = tooFar
	}
	return reading{cost: sum, used: used, pattern: j.pattern}
}

// compose makes a reading of some words and mentions.
func (j judge) compose(opening string, values ...mention) reading {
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
	r := j.price(used, sum)
	r.text = opening
	return r
}

// isRash reports whether a reading leaves out too much for what it does, or for how little points to it.
func (j judge) isRash(said span, doubt, leftOut cost) bool {
	switch {
	case j.pattern.verb == command.Remove, j.pattern.verb == command.RemoveDefeated:
		return leftOut > noun || doubt >= light && (leftOut > 0 || len(j.members[j.Rules.Schema.Conditions]) > 0)
	case j.pattern.verb == command.Undo, j.pattern.verb == command.Add:
		return doubt >= light && leftOut >= telling
	case j.pattern.verb == command.ClearNotes:
		return doubt >= doubtful
	case j.pattern.action != nil && said == 0:
		return leftOut > essential
	}
	return false
}

// understood finds the names that a command implies: a crowd in "remove the dead soldiers", and in "Zell is done,
// over to Squall" those whose turns end and start.
func (j judge) understood() (s span) {
	fighters := j.State.Fight.Fighters()
	turn := slices.Index(fighters, j.State.Fight.Acting())
	for _, m := range j.people {
		isOne := len(m.who) == 1 && turn >= 0
		changesTurn := isOne && (m.who[0] == fighters[turn] || m.who[0] == fighters[(turn+1)%len(fighters)])
		if j.pattern.verb == command.RemoveDefeated && len(m.who) > 1 || j.pattern.verb == command.NextTurn && changesTurn && m.doubt <= contracted {
			s |= m.span
		}
	}
	return s
}

// idleDoer finds a subject whom a reading has no use for, as Ana in "Ana shakes Bo awake".
func (j judge) idleDoer(used span) span {
	hasTarget := slices.ContainsFunc(j.people, func(m mention) bool { return m.role == doneTo && m.span&^used == 0 })
	hasDoer := j.pattern.parts[0].slot != nil || slices.ContainsFunc(j.pattern.slots, func(s *slot) bool { return s.role == doer })
	for _, m := range j.people {
		hasVerb := m.end() < len(j.tokens) && j.tokens[m.end()].isWord && !j.isExactly(m.end(), "and") && !j.isPartOfName(run(m.end(), m.end()+1))
		if hasTarget && !hasDoer && hasVerb && m.role == doer && j.before(m.span) < 0 && m.span&used == 0 && m.doubt <= contracted {
			return m.span
		}
	}
	return 0
}

// countsSomethingElse reports whether a reading leaves out the word between a name and a sign: Zell.gold += 5.
func (j judge) countsSomethingElse(used span) bool {
	for at, t := range j.tokens {
		if !used.has(at) && t.weight >= strange && j.endsName(at-1) && j.isExactly(at+1, "-", "+") {
			return true
		}
	}
	return false
}

// repeats finds where the line names again a character, a stat or a condition that a reading has.
func (j judge) repeats(used span) (again span) {
	named := slices.Concat(j.people, j.members[j.Rules.Schema.Stats], j.members[j.Rules.Schema.Conditions])
	for _, m := range named {
		isRepeated := func(first mention) bool { return first.span&^used == 0 && first.text == m.text }
		if m.span&used == 0 && slices.ContainsFunc(named, isRepeated) {
			again |= m.span
		}
	}
	return again
}

// cuesLeft finds a pattern's words among the tokens that its values leave, and the cost of going by them.
func (j judge) cuesLeft(used span) (said span, doubt cost) {
	doubt = tooFar
	unsaid := j.unsaidCost()
	if unsaid > 0 {
		doubt = unsaid
	}
	isNamed := false
	missing := slices.Clone(j.pattern.needs)
	for _, c := range j.cued[j.pattern] {
		isLabel := slices.ContainsFunc(j.pattern.slots, func(s *slot) bool { return s.Type.Numeric() && (isAmong(c.text, s.labels) || c.text == s.Name) })
		if c.span&used != 0 && !isLabel {
			continue
		}
		said |= c.span
		if j.pattern.sign != 0 && isAmong(c.text, j.pattern.nouns) && !isAmong(c.text, j.pattern.names) && c.text != j.pattern.tally {
			doubt = min(doubt, c.doubt+unlikely) // what is moved does not say which way
		} else {
			doubt = min(doubt, c.doubt)
		}
		isNamed = isNamed || isAmong(c.text, j.pattern.names)
		missing = slices.DeleteFunc(missing, func(word string) bool { return word == c.text })
	}
	switch {
	case (doubt >= light || j.strangers != nil && j.isOnlySigns(said)) && slices.ContainsFunc(missing, func(word string) bool { return isAmong(word, j.pattern.nouns) }):
		return said, tooFar
	case isNamed || len(j.pattern.needs) < 2:
		for _, word := range missing {
			if isAmong(word, j.pattern.nouns) {
				doubt += doubtful
			}
		}
		return said, doubt + inflected*cost(min(1, len(missing)))
	case j.pattern.action == nil:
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

// unsaidCost is the cost of a command of which the line has no word, or 0 if that cannot be.
func (j judge) unsaidCost() cost {
	isNamed := func(s *slot) bool {
		return len(j.members[s.Type.Set]) > 0 || s.Type.Is(formula.Flag) && len(slotFiller{j.line, j.pattern, s}.options()) > 0
	}
	if j.pattern.action != nil && slices.ContainsFunc(j.pattern.slots, isNamed) {
		return telling
	}
	return j.pattern.unsaid
}

// contradicts reports whether what a reading leaves out says that the opposite is meant. If it rests on weak
// words, a noun is enough for that: Zell takes 5 healing.
func (j judge) contradicts(used span, isWeak bool) bool {
	for at, t := range j.tokens {
		if used.has(at) {
			continue
		}
		isOtherSign := t.key == "-" && j.pattern.sign > 0 || t.key == "+" && j.pattern.sign < 0
		if isOtherSign || isAmong(t.key, denials) || j.pattern.sign < 0 && j.is(at, reversals...) {
			return true
		}
	}
	if j.reversed(j.pattern) != 0 || isWeak && j.pattern.sign*j.sign < 0 || j.lowersTally() {
		return true
	}
	for _, other := range j.patterns {
		if j.pattern.opposes(other) && slices.ContainsFunc(j.cued[other], func(c mention) bool {
			return c.span&used == 0 && (j.isPlain(c, isWeak) || c.text == "-" && j.pattern.action == nil)
		}) {
			return true
		}
	}
	return false
}

// lowersTally reports whether the line speaks of having less of what the action adds up: Ana clears 1 stress.
func (j judge) lowersTally() bool {
	isNamed := func(p *pattern) bool {
		return p.action == j.pattern.action && slices.ContainsFunc(j.cued[p], func(c mention) bool { return c.text == p.tally })
	}
	isLess := func(t *token) bool { return slices.ContainsFunc(lessOfTally, t.resembles) }
	return j.pattern.action != nil && (j.sign < 0 || slices.ContainsFunc(j.tokens, isLess)) && slices.ContainsFunc(j.patterns, isNamed)
}
