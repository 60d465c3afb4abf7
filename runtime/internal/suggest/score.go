package suggest

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/english"
	"github.com/houserule-dev/houserule/lang/formula"
)

// A cost is how far a candidate is from saying just what the line says. The cheapest comes first.
type cost int

const (
	// The cost of taking a token for a word that it only resembles.
	inflected  cost = 3  // heals for heal
	misspelt   cost = 20 // hael
	shortened  cost = 25 // init
	contracted cost = 30 // dmg
	partial    cost = 60 // one word of a longer name

	// The cost of leaving a token out, by what it is.
	essential cost = 120 // a character, an amount or a duration
	telling   cost = 100 // a condition or an item
	noun      cost = 60  // a keyword, a stat or a row
	light     cost = 20  // any other word

	// The cost of what a candidate assumes.
	slight   cost = 10
	doubtful cost = 40
	unlikely cost = 70

	// A change that costs more than sure is never offered first, and one that costs tooFar is not offered.
	sure   cost = 150
	tooFar cost = 300
	// margin is how much more than the best candidate another may cost.
	margin cost = 60
)

// A candidate is a command that the line may mean.
type candidate struct {
	text string
	cost cost
	// worst is the cost of its costliest clause, and unread what it does not account for, as typed.
	worst  cost
	unread []string

	// The rest is of its last clause, for the next to go on from.
	pattern *pattern
	values  []mention
	// subject and object are the first and the last to be named, and named is everyone so far.
	subject, object, named []int64
}

func cheapest(all []candidate) (kept []candidate) {
	slices.SortStableFunc(all, func(a, b candidate) int { return int(a.cost - b.cost) })
	for _, c := range all {
		isSame := func(other candidate) bool {
			return other.text == c.text && (len(c.values) == 0 || len(other.values) == 0 || c.values[0].text == other.values[0].text)
		}
		if c.cost < tooFar && len(kept) < mostTried && !slices.ContainsFunc(kept, isSame) {
			kept = append(kept, c)
		}
	}
	return kept
}

// score completes the cost of a command whose values take up some tokens: for how little in the rest of the line points
// to it, and for all that is then left over.
func (l *line) score(p *pattern, values []mention, used span, sum cost) candidate {
	said, doubt := l.evidence(p, values, used)
	if doubt >= tooFar {
		return candidate{cost: tooFar}
	}
	used |= said
	used |= l.implied(p, values, used)
	if idle := l.idleSubject(p, used); idle != 0 {
		used |= idle
		sum += doubtful
	}
	if p.action != nil && p.Phrase != p.action.Phrases[0] {
		sum += slight / 2 // an action's first phrase is its plainest
	}
	c := candidate{pattern: p, cost: sum + doubt + l.weight(^used), unread: l.unread(p, used)}
	if verb := l.verbAfterName(used); doubt >= light && !l.isHarmOrHealing(p) && p.Verb != command.Add && verb&^l.required != 0 {
		c.unread = append(c.unread, l.typed(verb)) // Zell is immune to poison
	}
	for _, m := range l.unknown { // with only a sign to go by, an unknown word beside the amount may be what it counts
		if said != 0 && said&^(l.less|l.more) == 0 && m.span&used == 0 && (union(l.amounts, 0).has(m.first()-1) || l.isExactly(m.end(), "+", "-")) {
			c.unread = append(c.unread, m.text)
			c.cost += doubtful
		}
	}
	if l.contradicts(p, used, doubt) || p.Verb == command.Remove && c.unread != nil {
		c.cost = tooFar
	}
	c.worst = c.cost
	c.cost += doubtful * cost(len(c.unread))
	if doubt >= light && !slices.ContainsFunc(values, func(m mention) bool { return m.who != nil }) && p.isOneOf(command.Undo, command.NextTurn, command.StartFight, command.EndFight) || p.Verb == command.Remove {
		c.worst += 2 * (doubt + l.weight(^used)) // with no values to bear it out, or much to lose, it takes a plainer line
	}
	return c
}

// verbAfterName finds an unused word where the verb would stand: after the first name, and before the rest of a command.
func (l *line) verbAfterName(used span) span {
	at := l.names().first()
	for at < len(l.tokens) && (l.names().has(at) || english.Filler.Has(l.tokens[at].key) && !l.startsClause(at) || isLight(l.tokens[at].key)) {
		at++
	}
	if at >= len(l.tokens) || used.has(at) || l.weights[at] == 0 || (used&^l.names()&l.segment(at)).end() < at {
		return 0
	}
	for set, found := range l.members {
		if set != l.Rules.Schema.Stats && union(found, inflected).has(at) {
			return 0
		}
	}
	return only(at)
}

// evidence finds a pattern's keywords among the tokens that its values leave, and the cost of going by them.
func (l *line) evidence(p *pattern, values []mention, used span) (said span, doubt cost) {
	doubt = l.unsaidCost(p, values)
	missing := slices.Clone(p.needs)
	found := func(words ...string) {
		missing = slices.DeleteFunc(missing, func(word string) bool { return slices.Contains(words, word) })
	}
	isNamed := doubt < tooFar
	for _, m := range slices.Concat(l.keywords[p], l.borrowed(p)) {
		isLabel := p.has(func(s *slot) bool { return s.Type.Numeric() && (slices.Contains(s.labels, m.text) || m.text == s.Name) })
		// These are the GM's orders, and not what a character does: Pim hides.
		isStory := p.isOneOf(command.Hide, command.Reveal, command.Remove, command.Rename, command.MakeGroup, command.Undo, command.Quit, command.Show) &&
			l.names().has(m.first()-1) && english.IsSaidOfSubject(l.tokens[m.first()].key) && m.doubt > 0
		if m.span&used != 0 && !isLabel && m.text != "0" || isStory {
			continue
		}
		said |= m.span
		found(strings.Fields(m.text)...)
		isNamed = isNamed || m.isName
		if m.isName || !slices.Contains(p.nouns, m.text) || p.sign == 0 {
			doubt = min(doubt, m.doubt)
		} else if p.action != l.Rules.Heals && len(p.needs) == 1 {
			doubt = min(doubt, m.doubt+doubtful) // what is moved does not say which way
		}
	}
	for _, m := range l.stats() { // any name of a stat will do for the one that the phrase uses
		if keys := strings.Fields(m.text); m.doubt <= contracted && m.span&used == 0 && len(without(keys, p.needs)) == 0 {
			said |= m.span
			found(keys...)
		}
	}
	for _, word := range missing {
		switch {
		case slices.Contains(p.nouns, word), !isNamed && !english.Prepositions.Has(word):
			return 0, tooFar
		case p.action != nil || len(missing) == len(p.needs):
			doubt += inflected
		}
	}
	return said, doubt
}

func (v *vocabulary) isHarmOrHealing(p *pattern) bool {
	return p.action != nil && (p.action == v.Rules.Harms || p.action == v.Rules.Heals)
}

func (v *vocabulary) isStat(name string) bool {
	_, found := v.Rules.Schema.Stats.Find(name)
	return found
}

// unsaidCost is the cost of a command of which the line has no word.
func (l *line) unsaidCost(p *pattern, values []mention) cost {
	var target, source []int64
	for i, m := range values {
		switch {
		case m.sign < 0:
			return 0 // Zell wakes up
		case i >= len(p.slots) || m.text == "":
		case p.slots[i].role == doer:
			source = m.who
		case p.slots[i].role == doneTo:
			target = m.who
		case p.action != nil && p.action == l.Rules.Harms && m.span != 0 && (p.slots[i].Type.Set != nil || p.slots[i].Type.Is(formula.Flag)):
			return doubtful // 9 fire Zell
		case p.action != nil && !p.slots[i].optional && m.doubt <= inflected && l.isOwnSet(p, p.slots[i].Type.Set):
			return noun // Pim stealth
		}
	}
	switch {
	case l.earlier != nil && l.earlier.pattern == p && l.people != nil && l.unknown == nil:
		return slight // Zell takes 5, Squall 7
	case p.action != nil && p.action == l.Rules.Harms && (l.isBlow(source, target) || l.where(english.Measures...)&l.asides != 0):
		return unlikely
	case p.action != nil && p.action == l.Rules.Heals && l.items() != nil && l.where(english.Wordings[string(command.Use)].Says...) != 0,
		p.Verb == command.Gain && (l.where(english.Shares...) != 0 || l.isExactly(l.before(l.names()), "to", "for") && l.sign() == 0):
		return doubtful
	case unsaid[p.Verb] > 0:
		return unsaid[p.Verb]
	}
	return tooFar
}

// isOwnSet reports whether a set is a table that only one action needs, whose rows then say which is meant.
func (v *vocabulary) isOwnSet(p *pattern, set *formula.Set) bool {
	return set != nil && set != v.Rules.Schema.Stats && set != v.Rules.Schema.Conditions && !slices.ContainsFunc(v.patterns, func(other *pattern) bool {
		return other.action != p.action && other.has(func(s *slot) bool { return s.Type.Set == set })
	})
}

// isBlow reports whether a number can only be harm: one side does it to the other, or it goes to someone with no verb.
func (l *line) isBlow(source, target []int64) bool {
	if l.party == nil || target == nil {
		return false
	}
	isFriend := slices.Contains(l.party, target[0])
	if source != nil {
		return slices.Contains(l.party, source[0]) != isFriend && l.where("for") != 0
	}
	hasVerb := slices.ContainsFunc(l.unknown, func(m mention) bool { return isFriend || m.first() > l.names().first() })
	return !hasVerb && (!isFriend || l.isExactly(l.before(l.names()), english.Towards...))
}

// borrowed lets the verbs of an action that harms, such as to shoot, point to the harm itself where the amount is given.
func (l *line) borrowed(p *pattern) (found []mention) {
	if p.action == nil || p.action != l.Rules.Harms {
		return nil
	}
	for _, other := range l.patterns {
		if other.action == nil || other.sign != 0 || l.keywords[other] == nil || !l.effectsOf(other.action).Calls[p.action] {
			continue
		}
		for _, m := range l.keywords[other] {
			if m.doubt < light && (m.isName || len(other.needs) == 1) {
				m.doubt = tooFar
				if other.needsDoer() && !l.effectsOf(other.action).Calls[l.Rules.Heals] {
					m.doubt, m.isName = doubtful, true
				}
				found = append(found, m)
			}
		}
	}
	return found
}

// implied finds what a command accounts for without a slot: the stat that it moves, a name said twice, the crowd that
// remove defeated takes, or the fighter whose turn ends.
func (l *line) implied(p *pattern, values []mention, used span) (s span) {
	for _, m := range l.stats() {
		if p.action != nil && m.doubt < partial && (m.span&used == 0 || p.sign != 0) && l.effectsOf(p.action).Stats[m.index] && (p.sign == 0 || p.nouns != nil || l.isMainStat(p, m)) {
			s |= m.span
		}
	}
	for _, m := range slices.Concat(l.people, l.stats(), l.conditions(), l.items()) {
		isRepeated := slices.ContainsFunc(values, func(value mention) bool { return value.text == m.text && value.span != 0 })
		isActing := slices.Equal(m.who, []int64{l.State.Fight.Acting()})
		if m.span&used == 0 && (isRepeated || p.Verb == command.RemoveDefeated && len(m.who) > 1 || p.Verb == command.NextTurn && isActing ||
			p.Verb == command.Roll && m.who != nil && l.is(m.end(), "roll")) {
			s |= m.span
		}
	}
	if p.action != nil {
		s |= l.where("roll", "use")
	}
	if p.action != nil && p.action == l.Rules.Harms {
		for _, m := range l.conditions() { // as its cause or its verb: 6 from the poison, Bomb burns Zell for 6
			if l.isExactly(l.before(m.span), "from") || l.names().has(m.first()-1) && l.names().has(m.end()) {
				s |= m.span
			}
		}
	}
	return s
}

// isMainStat reports whether a stat is what harm or healing is chiefly about, and not one that it may touch on the way.
func (l *line) isMainStat(p *pattern, m mention) bool {
	return m.index == l.Rules.Health || l.Rules.Health < 0 && p.sign < 0 && l.sign() == 0
}

// idleSubject finds a subject whom a command has no use for, as Ana in "Ana shakes Bo awake".
func (l *line) idleSubject(p *pattern, used span) span {
	hasTarget := slices.ContainsFunc(l.people, func(m mention) bool { return m.role == doneTo && m.span&^used == 0 })
	if !hasTarget || p.isOneOf(command.Use, command.Gain, command.Lose, command.Spend, command.Remove) || p.has(func(s *slot) bool { return s.role == doer }) {
		return 0
	}
	for _, m := range l.inOrder(l.people) {
		hasVerb := m.end() < len(l.tokens) && l.tokens[m.end()].isWord && !l.startsClause(m.end()) && !l.names().has(m.end())
		if m.role == doer && m.span&used == 0 && (hasVerb && l.segment(m.first())&used != 0 || l.isExactly(l.before(m.span), english.Source...) || hasVerb && l.before(m.span) < 0) {
			return m.span
		}
	}
	return 0
}

// unread lists what a command leaves out that it must not: a required word, a row that it has a slot for, or a whole clause.
func (l *line) unread(p *pattern, used span) (left []string) {
	required := l.required
	for _, s := range p.slots {
		required |= union(l.members[s.Type.Set], inflected)
	}
	for at := 0; at < len(l.tokens); at = l.segment(at).end() {
		segment := l.segment(at)
		isClause := l.isExactly(at, english.Conjunctions...) && l.weight(segment) > 0 || at > 0 && l.weight(segment) > 3*light
		if segment&used == 0 && isClause {
			left = append(left, strings.TrimLeft(l.typed(segment), ", "))
		} else if missed := segment & required &^ used; missed != 0 {
			left = append(left, l.typed(missed))
		}
	}
	return left
}

// contradicts reports whether what a command leaves out says that the opposite is meant. If it rests on weak words, any
// word of the opposite is enough: Zell takes 5 healing.
func (l *line) contradicts(p *pattern, used span, doubt cost) bool {
	against := l.denials()
	switch {
	case p.sign > 0:
		against |= l.less & (l.where("-") | map[bool]span{true: l.less}[doubt >= light])
	case p.sign < 0:
		against |= l.more & (l.where("+") | map[bool]span{true: l.more}[doubt >= light])
	}
	if p.action != nil && p.action == l.Rules.Harms {
		isTally := func(other *pattern) bool {
			return other.action == p.action && other.nouns != nil && l.where(other.nouns[0]) != 0 && l.Rules.Health < 0
		}
		if l.less != 0 && slices.ContainsFunc(l.patterns, isTally) {
			return true // harm that is counted up, such as stress, is not what less of it means
		}
		against |= l.where(english.Reversals...) &^ l.less
		if l.where("take_away", "take_off", "take_back")|l.where(english.Reversals...) != 0 && l.where(p.action.Name) != 0 {
			return true // remove 5 damage
		}
	}
	for _, other := range l.patterns {
		for _, m := range l.keywords[other] {
			isNoun := m.first() > 0 && (l.tokens[m.first()-1].amount != "" && !l.names().has(m.first()-1) || l.isExactly(m.first()-1, "of", "the") || union(l.keywords[p], 0).has(m.first()-1))
			if m.isName && m.doubt < light && m.text != "-" && m.text != "+" && (doubt >= light || !isNoun) && p.opposes(other) {
				against |= m.span
			}
		}
	}
	return against&^used != 0
}
