package suggest

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/english"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/effects"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// A fitting tries each way to put a line's mentions in a pattern's slots.
type fitting struct {
	*line
	*pattern
	options [][]mention // for each slot
	values  []mention
	tries   int
	found   []candidate
}

func (l *line) fit(p *pattern) []candidate {
	f := &fitting{line: l, pattern: p, values: make([]mention, len(p.slots))}
	for _, s := range p.slots {
		options := slices.Concat(f.mentioned(s), f.assumed(s))
		if options == nil && !s.optional {
			return nil
		}
		const most = 10
		slices.SortStableFunc(options, func(a, b mention) int { return int(a.doubt - l.weight(a.span) - b.doubt + l.weight(b.span)) })
		f.options = append(f.options, options[:min(len(options), most)])
	}
	f.fill(0, 0, 0)
	return f.found
}

func (f *fitting) fill(at int, used span, sum cost) {
	const mostTries = 600
	f.tries++
	switch {
	case f.tries > mostTries || sum >= tooFar:
		return
	case at == len(f.values):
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
	if f.slots[at].optional {
		f.fill(at+1, used, sum)
	}
}

func (f *fitting) finish(used span, sum cost) {
	sum += f.needless()
	for at := range f.values {
		for earlier := range at {
			sum += f.clash(at, earlier)
		}
	}
	item, opening := f.spent()
	twice := f.where("twice")
	c := f.score(f.pattern, f.values, used|item|twice, sum)
	if c.cost < tooFar {
		c.values = slices.Clone(f.values)
		if c.text = f.write(c.values); c.text != "" {
			if c.text = opening + c.text; twice != 0 && (union(f.amounts, 0).end() <= twice.first() || f.where("each") != 0) {
				c.text += "; " + c.text
			}
			f.found = append(f.found, c)
		}
	}
}

// spent finds what is used up where the line gives the outcome itself, and spells using it up: the item or the feature
// of "drinks a potion for 7", or the gold of "Ana gives Bo 5 gold".
func (f *fitting) spent() (said span, opening string) {
	if people := f.cast; f.Verb == command.Gain && len(people) == 2 && people[0].span&f.values[0].span == 0 && len(f.values[0].who) == 1 {
		if f.where("give", "hand", "pay", "lend") != 0 {
			return people[0].span, people[0].text + " spends " + f.values[1].text + " " + f.values[2].text + "; "
		}
	}
	item, feature := f.remedy()
	if !f.heals || item.span|feature.span == 0 {
		return 0, ""
	}
	said = item.span | feature.span | f.verbsOf(command.Use)
	for _, m := range append(slices.Clip(f.cast), f.values[0]) {
		if len(m.who) != 1 {
			continue
		}
		owner := f.State.Character(m.who[0])
		if item.span != 0 && owner.Carried(item.index).Count > 0 {
			return said, "take " + item.text + " from " + m.text + "; "
		}
		if at := owner.FindFeature(feature.index); feature.span != 0 && at >= 0 {
			if uses := f.Rules.Features[feature.index].Uses; uses != nil && uses.Value.Op.Fixed() {
				left := max(0, uses.Value.Value.N-owner.Features[at].Details[state.Spent].N-1)
				return said, fmt.Sprintf("set %s %s uses %d; ", m.text, feature.text, left)
			}
		}
	}
	return said, ""
}

// remedy finds an item or a feature in the line that heals.
func (l *line) remedy() (item, feature mention) {
	heals := func(m mention, body model.Body) bool {
		return m.doubt <= shortened && effects.Of(l.Rules, &model.Action{Body: body}).Calls[l.Rules.Heals]
	}
	for _, m := range l.items() {
		if m.index >= 0 && heals(m, l.Rules.Items[m.index].Body) {
			return m, feature
		}
	}
	for _, m := range l.members[l.Rules.Schema.Features] {
		if m.index < len(l.Rules.Features) && heals(m, l.Rules.Features[m.index].Body) {
			return item, m
		}
	}
	return item, feature
}

// texts gives the text of each slot that some values fill, by its name.
func (p *pattern) texts(values []mention) map[string]string {
	texts := map[string]string{}
	for i, s := range p.slots {
		if values[i].text != "" {
			texts[s.Name] = values[i].text
		}
	}
	return texts
}

// write spells the pattern with some values in its slots, or gives "" if a part is only half filled.
func (p *pattern) write(values []mention) string {
	if text := p.Write(p.texts(values)); text != "" {
		return p.opening + text + p.closing
	}
	return ""
}

// clash is the cost of one value in view of an earlier slot's.
func (f *fitting) clash(at, earlier int) cost {
	m, s, other := f.values[at], f.slots[at], f.values[earlier]
	if m.text == "" || other.text == "" {
		return 0
	}
	var segment span
	if m.span != 0 {
		segment = f.segment(m.first())
	}
	isTarget, isApart := f.slots[earlier].role == doneTo, segment&other.span == 0
	switch {
	case isTarget && s.labels != nil && s.Type.List && without(m.who, other.who) != nil:
		return tooFar // whoever saved is one of those who were hit
	case isTarget && s.Type.Is(formula.Flag) && isApart && segment&f.names != 0:
		return tooFar // it is said of someone else
	case isTarget && s.optional && s.role == doer && !f.isExactly(f.before(m.span), english.Source...):
		if without(m.who, other.who) == nil || isApart && (m.first() > other.first() || segment&union(f.amounts, 0) != 0) {
			return essential // one of the targets, or the target of another amount
		}
	case s.role != anyRole && slices.Equal(m.who, other.who) && !f.isExactly(m.end()-1, english.Reflexives...):
		return unlikely
	default:
		return f.kindClash(at, earlier, isApart)
	}
	return 0
}

// kindClash is the cost of a kind that stands with another amount than the one that it is taken for.
func (f *fitting) kindClash(at, earlier int, isApart bool) cost {
	m, s, other := f.values[at], f.slots[at], f.values[earlier]
	switch {
	case f.isOneOf(command.Gain, command.Lose) && s.Type.Set != nil && earlier == at-1 && isApart:
		return tooFar // a stat that is named in another clause is not what is gained or lost
	case f.action != nil && s.Type.Set != nil && earlier == at-1 && f.slots[earlier].optional && f.slots[earlier].Type.Numeric() && m.first() < other.first():
		return tooFar // the kind of an earlier amount
	case s.Type == f.slots[earlier].Type && m.who == nil && m.first() < other.first():
		return slight // the kinds of two amounts come in their order
	}
	return 0
}

// needless is the cost of clearing a condition that is not there, or of putting on one that is. The verb may well mean
// the opposite: Zell purges the poison.
func (f *fitting) needless() cost {
	at := slices.IndexFunc(f.slots, func(s *slot) bool { return s.Type.Set == f.Rules.Schema.Conditions })
	if at < 0 || !f.isOneOf(command.Inflict, command.Clear) {
		return 0
	}
	condition := f.values[at].index
	hasLevels := condition >= 0 && f.Rules.Conditions[condition].MaxLevel > 0
	has := func(id int64) bool { return f.State.Character(id).Find(condition) >= 0 }
	isThere := slices.ContainsFunc(f.values, func(m mention) bool { return slices.ContainsFunc(m.who, has) })
	switch {
	case f.Verb == command.Inflict && f.values[at+1].text != "" && !hasLevels:
		return tooFar
	case condition < 0:
	case f.Verb == command.Clear && !isThere, f.Verb == command.Inflict && isThere && !hasLevels && f.durations == nil && f.values[at+2].text == "":
		return sure
	}
	return 0
}

// mentioned lists what in the line could fill a slot, each at the cost of its standing there.
func (f *fitting) mentioned(s *slot) (options []mention) {
	switch kind := s.Type.Kind; {
	case kind == formula.Character:
		return f.characters(s)
	case s.Type.Elem().Numeric() || kind == formula.Dice:
		return f.numbers(s)
	case kind == formula.Duration:
		return f.durations
	case kind == formula.Name:
		return f.rows(s)
	case kind == formula.Flag:
		return f.flags(s)
	}
	for _, m := range f.quoted {
		options = append(options, mention{span: m.span, text: `"` + m.text + `"`})
	}
	// All that follows a condition and a colon is its label, whatever the words: minor condition: singed hand.
	if last := f.segment(len(f.tokens) - 1); f.Verb == command.Inflict && last.first() > 0 && f.tokens[last.first()].text == ": " && last&f.required == 0 {
		options = append(options, mention{span: last, text: `"` + strings.TrimLeft(f.typed(last), ": ") + `"`, doubt: slight})
	}
	for _, m := range f.unknown {
		// A label follows its condition, and is the end of the line or has capitals.
		isKind := slices.ContainsFunc(f.keywords[f.pattern], func(k mention) bool { return k.doubt >= tooFar && k.has(m.first()-1) })
		isIntroduced := m.end()-m.first() > 1 || isKind || f.isExactly(m.first()-1, "is")
		isTitle := f.isCapitalised(m.first()) || m.end() == len(f.tokens) && isIntroduced && !f.isExactly(f.before(m.span), english.Prepositions...)
		isLabel := isTitle && slices.ContainsFunc(f.conditions(), func(c mention) bool { return c.end() <= m.first() })
		switch {
		case s.Mode != command.Label:
			options = append(options, mention{span: m.span, text: m.text, doubt: slight})
		case isLabel && f.Verb == command.Inflict && !f.isExactly(f.before(m.span), english.Source...):
			options = append(options, mention{span: m.span, text: `"` + m.text + `"`, doubt: slight})
		}
	}
	return options
}

// flags finds the words that turn a flag on.
func (l *line) flags(s *slot) (options []mention) {
	keys := unless(s.labels, english.Filler.Has)
	for at := 0; at < len(l.tokens) && len(keys) > 0; at++ {
		if m, ok := l.match(keys, at); ok && m.doubt <= shortened {
			m.text = "true"
			options = append(options, m)
		}
	}
	return options
}

func (f *fitting) characters(s *slot) (options []mention) {
	for _, m := range f.people {
		before, segment := f.before(m.span), f.segment(m.end()-1)
		label := f.where(s.labels...) & segment
		switch {
		case len(m.who) > 1 && s.Mode != command.Several && !s.Type.List && !s.isSubject:
			continue
		case s.role == anyRole && (label == 0 || segment&(f.denials()|f.where("fail")) != 0):
			continue
		case s.role == anyRole: // ogre made the save for half
			m.span |= segment &^ f.names &^ union(f.amounts, 0)
		case s.role == doneTo && f.isOneOf(command.Give, command.HandOver) && f.isOwner(m):
			continue
		case s.before != "" && f.is(before, s.before):
		case s.role == doneTo && (f.harms && f.earlier != nil && f.isExactly(before, "from") || f.Verb == command.Inflict && f.isExactly(before, "of")):
			continue // and 4 from Bo; frightened of Bo
		default:
			m.doubt += f.doubtOfRole(s, m)
		}
		options = append(options, m)
	}
	return options
}

// doubtOfRole is how unlikely it is, from where a name stands, that it has a slot's role.
func (f *fitting) doubtOfRole(s *slot, m mention) cost {
	before := f.before(m.span)
	switch {
	case s.optional && s.role == doer && f.isExactly(m.end(), "and", ","):
		return unlikely // the first of a list
	case s.isSubject && f.Verb != command.Gain && (f.isExactly(before, english.Towards...) || f.isExactly(before, "and") && f.names.has(before-1)):
		return essential
	case m.role != anyRole && m.role != s.role && (f.needsDoer() || f.has(func(s *slot) bool { return s.role == doer }) || m.role == doer):
		return unlikely
	case f.action != nil && f.needsDoer() && m.role == anyRole && (s.role == doer) == (f.verb().end() <= m.first()):
		return unlikely // whoever comes before the verb does it
	case s.optional && m.role == anyRole, !s.isSubject && f.Verb == command.Use:
		return slight
	default:
		return inflected
	}
}

// isOwner reports whether a name says whose an item is: grabs Bo's rope.
func (l *line) isOwner(m mention) bool {
	return union(l.items(), misspelt).has(m.end()) && strings.HasSuffix(l.typed(m.span), "s") && !strings.HasSuffix(m.text, "s") && len(m.who) == 1
}

// verb is the pattern's keywords or, with none, the rows that stand for them: fireball.
func (f *fitting) verb() span {
	said := union(f.keywords[f.pattern], contracted)
	for _, s := range f.slots {
		if said == 0 && !s.optional {
			said = union(f.members[s.Type.Set], inflected)
		}
	}
	return said
}

func (f *fitting) numbers(s *slot) (options []mention) {
	for _, m := range f.amounts {
		before, isDice := m.first()-1, strings.ContainsAny(m.text, "dD")
		isTime := slices.ContainsFunc(f.durations, func(d mention) bool { return d.doubt <= slight && d.span&m.span != 0 })
		switch {
		case strings.Contains(m.text, "/"), isTime, s.Fixed && isDice, f.Verb == command.Roll && !isDice, s.optional && m.doubt == doubtful:
			continue
		case (f.harms || f.heals) && m.doubt == doubtful && !f.is(m.end(), "point") && !union(f.stats(), inflected).has(m.end()):
			continue // hits like a truck
		case f.pattern.sign != 0 && m.span != 0 && f.isRoll(m.first()) && !union(f.keywords[f.pattern], inflected).has(m.end()):
			continue
		case s.Mode == command.Signed && f.isExactly(before, "+", "-"):
			m.span, m.text = m.span|only(before), f.tokens[before].key+m.text
		case s.Mode == command.Signed, f.isExactly(before, "for", "=") && f.isOneOf(command.Give, command.Take, command.HandOver):
			continue // a price, or how many there are to be
		case f.isExactly(before, english.Arriving...) && s.before != f.tokens[before].key && (f.isExactly(before, "to") || union(f.stats(), contracted) != 0):
			m.doubt += essential // where a stat ends up, and not how far it moves
		default:
			m = f.labelled(s, m)
		}
		options = append(options, m)
	}
	return options
}

// labelled takes in the word beside a number that says what it is. Some numbers are nothing without it: aim 2.
func (f *fitting) labelled(s *slot, m mention) mention {
	if m.span == 0 {
		return m
	}
	before := f.before(m.span)
	if f.isExactly(before, "=", "of", "+") && f.is(before-1, s.labels...) {
		before--
	}
	for _, at := range []int{before, m.end()} {
		if f.is(at, s.labels...) || f.is(at, s.Name) || s.before == "plus" && at == before && f.isExactly(at, "+", "and") {
			m.span |= only(at)
			return m
		}
	}
	switch {
	case s.optional && s.labels != nil:
		m.doubt += tooFar
	case s.optional || s.labels != nil:
		m.doubt += slight
	}
	return m
}

func (f *fitting) rows(s *slot) (options []mention) {
	var all mention
	for _, m := range f.members[s.Type.Set] {
		if s.Among != nil && !slices.Contains(s.Among, m.index) || m.sign < 0 && f.Verb != command.Clear || m.index < 0 && f.Verb == command.Use {
			continue
		}
		if m.span&f.asides != 0 || s.optional && s.labels != nil && f.where(s.labels...) == 0 {
			continue
		}
		if s.Type.Set == f.Rules.Schema.Conditions && m.doubt > 0 && f.Verb == command.Inflict && f.isOtherName(m) {
			m.doubt += unlikely // Kor rages is a feature before it is the condition raging
		}
		if s.Type.List && f.isExactly(m.first()-1, "the") {
			continue // to resist the fire is not to resist fire
		}
		if f.Verb == command.Take && m.index >= 0 && f.verbsOf(command.Use) != 0 {
			continue // to use a thing is only to have one less, but an item has rules
		}
		options = append(options, m)
		if all.span&m.span == 0 {
			all = mention{span: all.span | m.span, text: strings.TrimPrefix(all.text+", "+m.text, ", "), doubt: all.doubt + m.doubt}
		}
	}
	if s.Type.List && len(options) > 1 {
		options = append(options, all)
	}
	for _, m := range f.unknown {
		if s.Type.Set.Open && f.isExactly(f.before(m.span), s.before) { // a dry run tells whether anyone has such a row
			options = append(options, mention{span: m.span, text: m.text, index: -1, doubt: slight})
		}
	}
	return options
}

// isOtherName reports whether the tokens of a condition name something else as well.
func (l *line) isOtherName(condition mention) bool {
	isVerb := func(p *pattern) bool {
		return p.action != nil && p.sign == 0 && union(l.keywords[p], 0)&condition.span != 0
	}
	return slices.ContainsFunc(l.patterns, isVerb) || slices.ContainsFunc(l.sets, func(set *formula.Set) bool {
		return set != l.Rules.Schema.Conditions && condition.span&^union(l.members[set], inflected) == 0
	})
}

// assumed lists what could fill a slot though the line does not name it as such.
func (f *fitting) assumed(s *slot) (options []mention) {
	schema := f.Rules.Schema
	switch {
	case s.Type.Kind == formula.Character && !s.optional:
		return f.unnamed(s)
	case f.earlier != nil && f.earlier.pattern == f.pattern && f.isElliptical(s):
		m := f.earlier.values[slices.Index(f.slots, s)]
		if m.text != "" {
			options = append(options, mention{text: m.text, index: m.index, doubt: -inflected})
		}
	case s.Type.Is(formula.Duration) && f.Verb == command.Inflict && f.conditions() != nil && f.amounts != nil:
		m := f.amounts[len(f.amounts)-1]
		if n, err := strconv.Atoi(m.text); err == nil && m.end() == len(f.tokens) {
			options = append(options, mention{span: m.span, text: words.Count(n, "round"), doubt: m.doubt + doubtful})
		}
	case s.Type.Set == schema.Conditions && f.Verb == command.Inflict, s.Type.Set == schema.Items && f.Verb == command.Give:
		return f.improvised()
	}
	return options
}

// isElliptical reports whether a clause such as "and 5 to Nell" leaves a slot to be filled as the one before it did.
func (f *fitting) isElliptical(s *slot) bool {
	return s.Type.Kind == formula.Name && f.members[s.Type.Set] == nil && f.people != nil && f.unknown == nil &&
		!slices.ContainsFunc(f.keywords[f.pattern], func(m mention) bool { return m.doubt < light && m.isName })
}

// unnamed lists who a clause that names nobody for a slot may be about.
func (f *fitting) unnamed(s *slot) (options []mention) {
	acting := f.State.Fight.Acting()
	switch {
	case f.earlier != nil && f.earlier.subject != nil:
		return []mention{f.antecedent(f.pattern, s.role)}
	case f.hasStranger():
	case f.people == nil && (f.isExactly(0, "and", "plus", "another") || f.where("he", "she", "him", "hes", "shes") != 0):
		if !f.harms {
			return nil
		}
		if hit := f.lastTarget(); len(hit) > 0 {
			return []mention{f.person(0, doubtful, hit...)} // and 4 fire
		}
	case s.role == doer && (f.amounts == nil || f.healing() != 0) && f.onlyBearer() != 0:
		return []mention{f.person(0, light, f.onlyBearer())}
	case s.Mode == command.Several && f.action != nil && f.effectsOf(f.action).PassesTime:
		if f.party == nil {
			return []mention{f.person(0, light, f.State.Everyone()...)}
		}
		return []mention{f.person(0, light, f.party...)}
	case acting == 0 || slices.ContainsFunc(f.people, func(m mention) bool { return slices.Contains(m.who, acting) }):
	case s.role == doer && union(f.amounts, 0) != 0 && union(f.keywords[f.pattern], contracted) == 0 && f.healing() == 0:
	case s.role == doer, s.isSubject && !f.needsDoer() && f.pattern.sign == 0:
		return []mention{f.person(0, doubtful, acting)}
	case !f.needsDoer() && !f.isOneOf(command.Remove, command.Rename, command.Move):
		return []mention{f.person(0, unlikely+light, acting)}
	}
	return options
}

// hasStranger reports whether an unknown word stands where a name would, and so is somebody who is not at the table.
func (f *fitting) hasStranger() bool {
	return slices.ContainsFunc(f.unknown, func(m mention) bool {
		return f.isCapitalised(m.first()) && m.first() > 0 || m.first() <= 1 && f.people == nil || f.isExactly(f.before(m.span), english.Towards...)
	})
}

// lastTarget is whom the last step harmed, if it did just that.
func (l *line) lastTarget() []int64 {
	if len(l.Log) == 0 {
		return nil
	}
	bound := l.bind(l.Log[len(l.Log)-1].Line)
	if bound == nil || bound.Phrase.Verb != "" || l.Rules.Actions[bound.Phrase.Owner] != l.Rules.Harms {
		return nil
	}
	return bound.Arg("target").Who()
}

// onlyBearer is the one character whose sheet lists a row that the pattern needs, such as a spell, or else 0.
func (f *fitting) onlyBearer() int64 {
	var bearers []int64
	for i, stat := range f.Rules.Stats {
		rows := f.members[stat.Type.Set]
		if !stat.Type.List || rows == nil || !f.has(func(s *slot) bool { return s.Type.Set == stat.Type.Set && !s.optional }) {
			continue
		}
		for _, id := range f.State.Everyone() {
			if listed, _ := f.Reader.Stat(id, i); slices.ContainsFunc(listed.List(), formula.Nth(rows[0].index).Equal) {
				bearers = append(bearers, id)
			}
		}
	}
	if len(bearers) != 1 {
		return 0
	}
	return bearers[0]
}

// antecedent is who a clause that names nobody is about. In "hits Bo and falls" that is the earlier subject, but in
// "hits Bo and he falls", "hits Bo, prone" and "hits Bo and deals 5" it is Bo.
func (l *line) antecedent(p *pattern, part role) mention {
	first := l.skip(0, ",", "and", "then", "also", "but")
	startsWithVerb := first < len(l.tokens) && english.IsSaidOfSubject(l.tokens[first].key) && !l.isExactly(first, english.Pronouns...)
	isSubjects := startsWithVerb && (l.where("him", "her", "it", "them") == 0 || l.is(first, "cost"))
	if p.harms {
		isSubjects = isSubjects && slices.ContainsFunc(l.keywords[p], func(m mention) bool { return m.has(first) && english.IsSaidOfSubject(m.text) })
	}
	if part == doer || isSubjects && !p.needsDoer() {
		return l.person(0, slight, l.earlier.subject...)
	}
	return l.person(0, slight, l.earlier.object...)
}

// improvised offers the words that the rules lack as the name of a marker or a thing.
func (f *fitting) improvised() (options []mention) {
	for _, m := range f.quoted {
		options = append(options, mention{span: m.span, text: `"` + m.text + `"`, index: -1, doubt: light})
	}
	isSaid := f.verbsOf(f.Verb) != 0
	for _, m := range f.unknown {
		isBesideAmount := union(f.amounts, 0).has(m.first()-1) || f.isExactly(m.end(), "+") && f.amounts != nil
		isCounted := f.Verb == command.Give && isBesideAmount && !strings.HasSuffix(m.text, "ed")
		isTimed := f.Verb == command.Inflict && f.durations != nil && f.names != 0 && (f.names.first() < m.first() || f.isExactly(m.end(), "on"))
		if isSaid && !f.isExactly(f.before(m.span), english.Prepositions...) || isCounted && f.more|f.where("get", "receive") != 0 || isTimed {
			options = append(options, mention{span: m.span, text: `"` + m.text + `"`, index: -1, doubt: noun})
		}
	}
	return options
}
