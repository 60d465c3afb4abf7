package suggest

import (
	"cmp"
	"maps"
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
	// mostForStory is the most that such other words cost together, past which it is only a longer story.
	mostForStory = 3 * light

	// The cost of what a candidate assumes.
	slight   cost = 10
	doubtful cost = 40
	unlikely cost = 70

	// A change that costs more than sure is never offered first, and one that costs tooFar is not offered.
	sure   cost = 145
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

// isSameAs reports whether two candidates are one command, even in two phrases. The same text may be two, if it divides
// into names in two ways.
func (c candidate) isSameAs(other candidate) bool {
	if c.values == nil || other.values == nil || strings.Contains(c.text+other.text, ";") {
		return c.text == other.text
	}
	isOneCommand := c.pattern == other.pattern || c.pattern.action != nil && c.pattern.action == other.pattern.action
	return isOneCommand && maps.Equal(c.pattern.texts(c.values), other.pattern.texts(other.values))
}

func cheapest(all []candidate) (kept []candidate) {
	slices.SortStableFunc(all, func(a, b candidate) int { return int(a.cost - b.cost) })
	for _, c := range all {
		if c.cost < tooFar && len(kept) < mostTried && !slices.ContainsFunc(kept, c.isSameAs) {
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
	suspects := l.suspects(p, said, doubt, used)
	c := candidate{pattern: p, worst: sum + doubt + l.leftOver(used), unread: l.unread(p, used, suspects)}
	c.cost = c.worst + doubtful*cost(len(c.unread))
	if suspects != 0 {
		c.cost += doubtful
	}
	if l.contradicts(p, used, doubt) || p.Verb == command.Remove && c.unread != nil {
		c.cost = tooFar
	}
	// With no names to bear it out, or with much to lose, a command takes a plainer line.
	isBare := doubt >= light && p.isOneOf(command.Undo, command.Wait, command.NextTurn, command.StartFight, command.EndFight)
	if doubt >= misspelt && said != 0 && !l.knows(l.tokens[said.first()].key) && slices.ContainsFunc(values, isAssumed) {
		c.worst += unlikely // the verb is a guess, and so is who does it
	}
	if isBare || p.Verb == command.Remove {
		c.worst += 2 * (doubt + l.weight(^used))
	}
	return c
}

func isAssumed(m mention) bool { return m.who != nil && m.span == 0 && m.doubt > light }

// leftOver is the cost of the tokens that a command does not use. An opening clause that gives it only a name is a story,
// whatever its words: Zell fails the save and is blind.
func (l *line) leftOver(used span) cost {
	story := l.segment(0) &^ l.required
	if story&used != 0 {
		return l.weight(^used)
	}
	most := telling
	if l.segment(0)&l.required == 0 {
		most = doubtful
	}
	return l.weight(^used&^story) + min(l.weight(story), most)
}

// evidence finds a pattern's keywords among the tokens that its values leave, and the cost of going by them.
func (l *line) evidence(p *pattern, values []mention, used span) (said span, doubt cost) {
	doubt = l.unsaidCost(p, values)
	missing, isNamed := p.needs, doubt < tooFar
	for _, m := range l.keywords[p] {
		isLabel := p.has(func(s *slot) bool { return s.Type.Numeric() && (slices.Contains(s.labels, m.text) || m.text == s.Name) })
		if m.span&used != 0 && !isLabel || l.isNarrated(p, m) {
			continue
		}
		said |= m.span
		missing, isNamed = without(missing, strings.Fields(m.text)), isNamed || m.isName
		switch {
		case m.isName || p.sign == 0 || !slices.Contains(p.nouns, m.text):
			doubt = min(doubt, m.doubt)
		case !p.heals && len(p.needs) == 1:
			doubt = min(doubt, m.doubt+doubtful) // what is moved does not say which way
		}
	}
	for _, m := range l.stats() { // any name of a stat will do for the one that the phrase uses
		if keys := strings.Fields(m.text); m.doubt <= contracted && m.span&used == 0 && without(keys, p.needs) == nil {
			said |= m.span
			missing = without(missing, keys)
		}
	}
	for _, word := range missing {
		if slices.Contains(p.nouns, word) || !isNamed && !english.Prepositions.Has(word) {
			return 0, tooFar
		}
		doubt += inflected
	}
	return said, doubt
}

// isNarrated reports whether the keyword of one of the GM's own orders only tells what a character does: Pim hides.
func (l *line) isNarrated(p *pattern, keyword mention) bool {
	isOrder := p.isOneOf(command.Hide, command.Reveal, command.Remove, command.Rename, command.MakeGroup, command.Undo, command.Quit, command.Show)
	isOrder = isOrder || p.Verb == command.Take && keyword.text == "take" && l.where("from") == 0
	at := keyword.first()
	return isOrder && keyword.doubt > 0 && l.names.has(at-1) && english.IsSaidOfSubject(l.tokens[at].key)
}

// unsaidCost is the cost of a command of which the line has no word.
func (l *line) unsaidCost(p *pattern, values []mention) cost {
	switch {
	case slices.ContainsFunc(values, func(m mention) bool { return m.sign < 0 }):
		return 0 // Zell wakes up
	case p.action != nil && l.rowsTell(p, values):
		return doubtful
	case l.earlier != nil && l.earlier.pattern == p && l.people != nil && l.unknown == nil:
		return slight // Zell takes 5, Squall 7
	case p.harms && l.isBlow(p, values):
		return unlikely
	case p.heals:
		if item, feature := l.remedy(); feature.span != 0 || item.span != 0 && l.verbsOf(command.Use) != 0 {
			return doubtful
		}
	case p.sign > 0 && (p.Verb == command.Gain || p.nouns != nil) && l.isHandout(), p.sign > 0 && p.nouns != nil && l.weight(^l.required) == 0:
		return doubtful
	}
	if p.Verb == command.UseFeature && p.has(func(s *slot) bool { return s.Type.Numeric() }) {
		return tooFar // a number is more likely what the feature does than how many uses it takes
	}
	return cmp.Or(unsaid[p.Verb], tooFar)
}

// verbsOf finds the words that mean a built-in command.
func (l *line) verbsOf(verb command.Verb) span {
	return l.where(string(verb)) | l.where(english.Wordings[string(verb)].Says...)
}

// isHandout reports whether a line with no verb gives something out: 200 xp each, 5 gold for Vex.
func (l *line) isHandout() bool {
	return l.sign() == 0 && (l.where(english.Shares...)|l.where("each") != 0 || l.isExactly(l.before(l.names), "to", "for"))
}

// rowsTell reports whether an action's values say which it is: a kind of harm, as in "9 fire Zell", or a row of a table
// that this action is the first to need, as in "Pim stealth".
func (l *line) rowsTell(p *pattern, values []mention) bool {
	for i, s := range p.slots {
		set := s.Type.Set
		needsSet := func(other *pattern) bool {
			return other.has(func(o *slot) bool { return o.Type.Set == set && (!o.optional || other.harms) })
		}
		switch {
		case values[i].span == 0:
		case p.harms && (set != nil || s.Type.Is(formula.Flag)):
			return true
		case set == nil || slices.Index(l.sets, set) < sheetSets || s.optional || values[i].doubt > inflected:
		case l.patterns[slices.IndexFunc(l.patterns, needsSet)].action == p.action:
			return true
		}
	}
	return false
}

// isBlow reports whether a number can only be harm: it follows a roll or a fall, one side does it to the other, or it
// goes to someone with no verb.
func (l *line) isBlow(p *pattern, values []mention) bool {
	roles := map[role][]int64{}
	for i, s := range p.slots {
		if values[i].who != nil {
			roles[s.role] = values[i].who
		}
	}
	source, target := roles[doer], roles[doneTo]
	if l.asides&union(l.amounts, tooFar) != 0 && (source != nil || len(l.cast) == 1 && l.where(english.Measures...) != 0) {
		return true
	}
	if l.party == nil || target == nil {
		return false
	}
	isFriend := slices.Contains(l.party, target[0])
	if source != nil {
		return slices.Contains(l.party, source[0]) != isFriend && l.where("for") != 0
	}
	hasVerb := slices.ContainsFunc(l.unknown, func(m mention) bool { return isFriend || m.first() > l.names.first() })
	return !hasVerb && (!isFriend || l.isExactly(l.before(l.names), english.Towards...))
}

// implied finds what a command accounts for without a slot.
func (l *line) implied(p *pattern, values []mention, used span) (s span) {
	hasReflexive := l.required&l.where(english.Reflexives...) != 0
	for _, m := range slices.Concat(l.people, l.stats(), l.conditions(), l.items()) {
		isSame := func(value mention) bool { return value.text == m.text && value.span != 0 }
		switch {
		case m.span&used != 0:
		case slices.ContainsFunc(values, isSame) && !hasReflexive,
			p.Verb == command.RemoveDefeated && len(m.who) > 1,
			p.Verb == command.NextTurn && slices.Equal(m.who, []int64{l.State.Fight.Acting()}),
			p.Verb == command.Roll && m.who != nil && l.is(m.end(), "roll"):
			s |= m.span
		}
	}
	if p.action == nil {
		return s
	}
	for _, m := range l.stats() {
		if m.doubt < partial && (m.span&used == 0 || p.sign != 0) && l.isAbout(p, m.index) {
			s |= m.span
		}
	}
	for _, m := range l.conditions() { // as the cause of harm, or its verb: 6 from the poison, Bomb burns Zell for 6
		if p.harms && (l.isExactly(l.before(m.span), "from") || l.names.has(m.first()-1) && l.names.has(m.end())) {
			s |= m.span
		}
	}
	for other, keywords := range l.keywords { // Ana shoots Bo for 6
		if p.harms && other.action != nil && other.needsDoer() && l.effectsOf(other.action).Calls[p.action] {
			s |= union(unless(keywords, func(m mention) bool { return !m.isName }), inflected)
		}
	}
	return s | l.where("roll", "use")
}

// isAbout reports whether an action moves a stat. Harm and healing are about health, whatever else they touch on the way.
func (l *line) isAbout(p *pattern, stat int) bool {
	isMain := p.sign == 0 || p.nouns != nil || stat == l.Rules.Health || l.Rules.Health < 0 && l.sign() == 0
	return isMain && l.effectsOf(p.action).Stats[stat]
}

// idleSubject finds a subject whom a command has no use for, as Ana in "Ana shakes Bo awake".
func (l *line) idleSubject(p *pattern, used span) span {
	hasTarget := slices.ContainsFunc(l.people, func(m mention) bool { return m.role == doneTo && m.span&^used == 0 })
	caresWho := p.isOneOf(command.Use, command.Set, command.Gain, command.Lose, command.Spend, command.Remove) || p.has(func(s *slot) bool { return s.role == doer })
	if !hasTarget || caresWho {
		return 0
	}
	for _, m := range l.cast {
		hasVerb := m.end() < len(l.tokens) && l.tokens[m.end()].isWord && !l.startsClause(m.end()) && !l.names.has(m.end())
		isSubject := hasVerb && (l.before(m.span) < 0 || l.segment(m.first())&used != 0) || l.isExactly(l.before(m.span), english.Source...)
		if m.role == doer && m.span&used == 0 && isSubject {
			return m.span
		}
	}
	return 0
}

// suspects finds the unused words that may be what a line is really about, where little points to a command: the verb
// of "Zell is immune to poison", the gold of "Zell +5 gold", or a subject who is not at the table.
func (l *line) suspects(p *pattern, said span, doubt cost, used span) (s span) {
	isOnlySigns := said != 0 && said&^(l.less|l.more) == 0
	isWeak := doubt >= light || l.isExactly(said.first()-1, "to")
	isBareBlow := p.harms && doubt >= unlikely && len(l.cast) == 1 && l.asides == 0
	if isBareBlow || isWeak && !p.harms && !p.heals && p.Verb != command.Add || isOnlySigns && l.where("+", "-") != 0 {
		s = l.verbAfterName(used)
	}
	for _, m := range l.unknown {
		isCounted := isOnlySigns && (union(l.amounts, 0).has(m.first()-1) || l.isExactly(m.end(), "+", "-"))
		isSubject := m.first() == 0 && said.has(m.end()) && l.isCapitalised(0) && p.needsDoer()
		if isCounted || isSubject {
			s |= m.span
		}
	}
	return s &^ used
}

// verbAfterName finds an unused word where the verb would stand: after the first name, and before the rest of a command.
func (l *line) verbAfterName(used span) span {
	at := l.names.first()
	for at < len(l.tokens) && (l.names.has(at) || isLight(l.tokens[at].key) || english.Filler.Has(l.tokens[at].key) && !l.startsClause(at)) {
		at++
	}
	rest := used &^ l.names &^ run(0, min(at, len(l.tokens)))
	if rest == 0 || l.weights[at] == 0 || l.where(english.Conjunctions...)&run(at, rest.first()) != 0 {
		return 0
	}
	people := l.cast
	if len(people) > 1 && l.isExactly(l.before(people[1].span), "on", "at") && l.isExactly(at+1, english.Articles...) {
		return 0 // whatever the verb, Ana does a thing on Bo
	}
	if slices.ContainsFunc(l.sets[1:], func(set *formula.Set) bool { return union(l.members[set], 0).has(at) }) {
		return 0
	}
	return only(at)
}

// unread lists what a command leaves out that it must not: a word that is required or suspect, a row that it has a slot
// for, or a whole clause.
func (l *line) unread(p *pattern, used, suspects span) (left []string) {
	required := l.required | suspects
	for _, s := range p.slots {
		required |= union(l.members[s.Type.Set], misspelt)
	}
	for at := 0; at < len(l.tokens); at = l.segment(at).end() {
		segment := l.segment(at)
		isClause := l.isExactly(at, english.Conjunctions...) && l.weight(segment) > 0 || at > 0 && l.weight(segment) > mostForStory ||
			segment&union(l.amounts, 0) != 0
		if segment&(used|l.asides) == 0 && isClause {
			left = append(left, strings.TrimLeft(l.typed(segment), ", "))
		} else if missed := segment & required &^ used &^ l.asides; missed != 0 {
			left = append(left, l.typed(missed))
		}
	}
	return left
}

// contradicts reports whether what a command leaves out says that the opposite is meant. If it rests on weak words, any
// word of the opposite is enough: Zell takes 5 healing.
func (l *line) contradicts(p *pattern, used span, doubt cost) bool {
	var against span
	switch {
	case p.harms && l.undoesHarm(p):
		return true
	case p.sign > 0:
		against = l.less
	case p.sign < 0:
		against = l.more
	}
	if doubt < light {
		against &= l.where("-", "+")
	}
	if p.harms {
		against |= l.where(english.Reversals...) &^ l.less
	}
	for other, keywords := range l.keywords {
		for _, m := range keywords {
			isSure := m.isName && m.doubt < light && m.text != "-" && m.text != "+"
			if isSure && p.opposes(other) && (doubt >= light || !l.isNoun(p, m.first())) {
				against |= m.span
			}
		}
	}
	return (against|l.denials())&^used&^l.asides != 0
}

// isNoun reports whether a word follows an amount, an article or a command's verb, and so is no verb itself: heal 5 damage.
func (l *line) isNoun(p *pattern, at int) bool {
	return union(l.amounts, 0).has(at-1) || l.isExactly(at-1, "of", "the") || union(l.keywords[p], 0).has(at-1)
}

// undoesHarm reports whether the line takes harm away: remove 5 damage, or in a game that counts harm up, stress -1.
func (l *line) undoesHarm(p *pattern) bool {
	isTally := func(other *pattern) bool { return other.harms && other.nouns != nil && l.where(other.nouns[0]) != 0 }
	if l.less != 0 && l.Rules.Health < 0 && slices.ContainsFunc(l.patterns, isTally) {
		return true
	}
	return l.where("take_away", "take_off", "take_back")|l.where(english.Reversals...) != 0 && l.where(p.action.Name) != 0
}
