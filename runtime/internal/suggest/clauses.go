package suggest

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/english"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
)

// wrapper is the start of a command that holds another.
var wrapper = words.Pattern(`(?i)^(what if|force|repeat \d+ times|amend \d+) `)

// parse lists all that a line may mean, cheapest first. One that starts with a word of the grammar is that command.
func (l *line) parse() []candidate {
	if opening := wrapper().FindString(l.text); opening != "" {
		inner := l.read(l.text[len(opening):]).parse()
		for i := range inner {
			inner[i].text = opening + inner[i].text
		}
		return inner
	}
	first := l.skip(0, english.Filler...)
	switch {
	case l.tokens == nil:
		return nil
	case command.Split(l.text).Is(0, command.Keywords()...):
		return l.respelt()
	case l.isExactly(first, english.Notes...) && first+1 < len(l.tokens):
		rest := min(l.skip(first+1, ",", "that", "to", "me", "self"), len(l.tokens)-1)
		return []candidate{{text: "note " + l.text[l.tokens[rest].from:]}}
	case l.isQuestion():
		return nil
	}
	if corrections := l.corrections(); corrections != nil {
		return corrections
	}
	// What follows a correction is its reason, unless it has a number or is a command: no 16, I misread the die.
	if last := l.segment(len(l.tokens) - 1); last.first() > 0 && l.isExactly(last.first(), ",") && union(l.amounts, 0)&last == 0 {
		head := l.readClause(sentence{l.text, l.tokens[:last.first()]}, nil).parse()
		tail := l.readClause(sentence{l.text, l.tokens[last.first():]}, nil).commands()
		if head != nil && command.Split(head[0].text).Is(0, "amend", "undo") && (tail == nil || tail[0].cost > unlikely) {
			return head
		}
	}
	return cheapest(slices.Concat(l.respelt(), l.turns(), l.commands(), l.clauses()))
}

// commands lists the single commands that the line may be.
func (l *line) commands() (all []candidate) {
	for _, p := range l.patterns {
		isNamed := func(s *slot) bool { return !s.optional && l.members[s.Type.Set] != nil }
		if l.keywords[p] == nil && unsaid[p.Verb] == 0 && !p.harms && !p.heals && !p.has(isNamed) && (p.nouns == nil || l.stats() == nil) && (l.earlier == nil || l.earlier.pattern != p) {
			continue
		}
		switch reader := readers[p.Verb]; {
		case reader != nil:
			all = append(all, reader(l, p)...)
		case p.isOneOf(command.Dice, command.Option, command.Rules):
		case p.Verb == command.Rename || !p.has(func(s *slot) bool { return s.Mode == command.Rest }):
			all = append(all, l.fit(p)...)
		}
	}
	return cheapest(all)
}

// clauses reads the line as several commands, trying each place where it could be cut. A clause is read in the light of
// the best reading of all that comes before it.
func (l *line) clauses() []candidate {
	const mostCuts = 7
	cuts := []int{0}
	for at := 1; at < len(l.tokens)-1; at++ {
		if l.startsClause(at) && !l.startsClause(at-1) || l.isPrice(at) {
			cuts = append(cuts, at)
		}
	}
	if len(cuts) == 1 || len(cuts) > mostCuts {
		return nil
	}
	cuts = append(cuts, len(l.tokens))
	best := make([][]candidate, len(cuts)) // for the tokens before each cut
	for end := 1; end < len(cuts); end++ {
		for start := range end {
			if start > 0 && best[start] != nil {
				best[end] = append(best[end], l.continued(&best[start][0], cuts[start], cuts[end])...)
			} else if start == 0 && end < len(cuts)-1 {
				best[end] = l.continued(nil, 0, cuts[end])
			}
		}
		best[end] = cheapest(best[end])
	}
	return best[len(cuts)-1]
}

// isPrice reports whether a token is the for of "buys a rope for 5 gold".
func (l *line) isPrice(at int) bool {
	return l.isExactly(at, "for", ",") && l.tokens[at+1].amount != "" && l.where(english.Buying...)|l.where(english.Selling...) != 0
}

// continued reads some tokens as one more command after an earlier one.
func (l *line) continued(earlier *candidate, from, to int) (found []candidate) {
	s := sentence{l.text, l.tokens[from:to]}
	if from > 0 && l.isPrice(from) {
		verb := *l.tokens[from]
		verb.key = map[bool]string{true: "pays", false: "receives"}[l.where(english.Buying...) != 0]
		verb.like = l.candidates(&verb)
		s.tokens = append([]*token{&verb}, s.tokens[1:]...)
	}
	clause := l.readClause(s, earlier)
	if from > 0 && l.isPrice(from) {
		clause.required |= clause.where("each", "apiece") // a price for one is not what is paid
	}
	for _, c := range slices.Concat(clause.commands(), clause.halved(), clause.turns()) {
		if people := clause.cast; people != nil {
			c.subject, c.object = people[0].who, people[0].who
			for _, m := range unless(people, func(m mention) bool { return m.role == doer }) {
				c.object = m.who
			}
		} else if earlier != nil {
			c.subject, c.object = earlier.subject, earlier.object
		}
		if c.named = c.object; c.object == nil && c.slotOf(isTarget) >= 0 && c.pattern.sign < 0 {
			continue // whoever is acting is no target of a line that goes on to others
		}
		if c.pattern != nil && (c.pattern.isOneOf(command.Show, command.Help, command.Undo) || earlier != nil && l.isOutcome(c.pattern, earlier.pattern)) {
			continue
		}
		if earlier != nil && clause.people == nil && clause.amounts != nil && earlier.pattern != nil && l.isOutcome(earlier.pattern, c.pattern) {
			continue // the 9 of "6 plus 9 sneak attack" is no attack of its own
		}
		if earlier != nil {
			c.text = l.except(earlier, &c) + "; " + c.text
			c.cost += earlier.cost + slight
			c.worst, c.unread = max(c.worst, earlier.worst, c.cost*2/3), slices.Concat(earlier.unread, c.unread)
			c.named = slices.Concat(earlier.named, c.named)
		}
		found = append(found, c)
	}
	return found
}

// isOutcome reports whether harm or healing is what came of an earlier clause, and so no second command: the 7 of
// "drinks a potion and heals 7".
func (l *line) isOutcome(p, earlier *pattern) bool {
	if earlier == nil || !p.harms && !p.heals {
		return false
	}
	return earlier.isOneOf(command.Use, command.UseFeature) || earlier.action != nil && earlier.sign == 0 && l.effectsOf(earlier.action).Calls[p.action]
}

// slotOf is the position of the first slot that passes a test, or -1.
func (c *candidate) slotOf(test func(*slot) bool) int {
	if c.pattern == nil || len(c.values) != len(c.pattern.slots) {
		return -1
	}
	return slices.IndexFunc(c.pattern.slots, test)
}

func isTarget(s *slot) bool { return s.Mode == command.Several }

// except is the text of a candidate without the targets that the next clause gives another amount: 8 to all, 4 to Vex.
func (l *line) except(c, next *candidate) string {
	mine, theirs := c.slotOf(isTarget), next.slotOf(isTarget)
	if mine < 0 || theirs < 0 || c.pattern.action == nil || c.pattern.action != next.pattern.action {
		return c.text
	}
	all := c.values[mine]
	left := without(all.who, next.values[theirs].who)
	if len(left) == 0 || len(left) == len(all.who) {
		return c.text
	}
	at := strings.LastIndex(c.text, all.text)
	return c.text[:at] + l.person(0, 0, left...).text + c.text[at+len(all.text):]
}

// halved reads "Vex takes half" as the clause before it again, for Vex and with half its amount.
func (l *line) halved() []candidate {
	half, people := l.where(english.Halves...), l.cast
	if l.earlier == nil || half == 0 || len(people) != 1 || union(l.amounts, 0) != 0 {
		return nil
	}
	p, values := l.earlier.pattern, slices.Clone(l.earlier.values)
	target, amount := l.earlier.slotOf(isTarget), l.earlier.slotOf(func(s *slot) bool { return s.Type.Numeric() })
	flag := l.earlier.slotOf(func(s *slot) bool { return s.Type.Is(formula.Flag) && l.flags(s) != nil })
	if target < 0 || amount < 0 || slices.Equal(values[target].who, people[0].who) {
		return nil
	}
	n, err := strconv.Atoi(values[amount].text)
	switch {
	case err != nil:
		return nil // the dice would be rolled twice
	case flag >= 0:
		values[flag].text = "true"
	default:
		values[amount].text = strconv.Itoa(n / 2)
	}
	values[target] = people[0]
	return []candidate{{text: p.write(values), cost: light, pattern: p, values: values, unread: l.unread(p, half|people[0].span, 0)}}
}

// respelt is the line with its slips put right, and without the mark that a chat bot wants before a command. It keeps
// the line's own wording, and so serves for any command however it is built.
func (l *line) respelt() []candidate {
	text, sum := l.text, doubtful
	for at, t := range slices.Backward(l.tokens) {
		known, least := "", shortened+1
		for _, key := range slices.Sorted(maps.Keys(t.like)) {
			if doubt := t.like[key]; doubt > 0 && doubt < least && (doubt > inflected || l.names.has(at) && l.isCapitalised(at)) {
				known, least = key, doubt
			}
		}
		if known == "" || union(l.quoted, 0).has(at) {
			continue
		}
		for _, f := range l.families {
			if i := slices.Index(f.keys, known); i >= 0 && len(strings.Fields(f.name)) == len(f.keys) {
				known = strings.Fields(f.name)[i]
			}
		}
		text, sum = text[:t.from]+known+text[t.to:], sum+least
	}
	if text = strings.TrimLeft(text, "!/. "); text == l.text {
		return nil
	}
	return []candidate{{text: text, cost: sum, worst: sum}}
}
