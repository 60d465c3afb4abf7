package suggest

import (
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/english"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
)

// read reads a clause as the pattern.
func (p *pattern) read(r *reading) bool {
	values, isNamed := map[string]string{}, r.takeEvidence(p)
	isAboutAMiss := r.has(ofClass(english.Missing)) && (p.slot(func(s *slot) bool { return s.role == doerRole }) != nil || r.has(ofClass(english.Harming)))
	if isAboutAMiss {
		return false
	}
	verb := first(r.clause, r.used.has)
	who, isCast := r.fillCast(p, values)
	if cast := where(r.clause, isPeople); len(cast) == 2 && cast[1].at < verb.at && verb.prev.says("to") {
		r.doubt += unlikely // one tells the other to do it
	}
	for _, isOptional := range []bool{false, true} {
		for _, s := range where(p.slots, func(s *slot) bool { return s.isOptional == isOptional && s.role == noRole }) {
			if values[s.Name] = r.fill(p, s); values[s.Name] == "" && !isOptional {
				return false
			}
		}
	}
	r.take(func(c *chunk) bool { return r.isHealth(c) && r.used.has(c.prev) && c.prev.amount != "" })
	text := p.Write(values)
	if !isCast || text == "" || !isNamed && !r.isToldByRow(p, values) {
		return false
	}
	r.weighPattern(p, verb)
	r.forbidsDice = r.forbidsDice || r.find(func(c *chunk) bool { return c.isRoll }) != none
	text = p.opening + text + p.closing
	if p.action != nil && p.effects().PassesTime && r.find(isDuration).prev.says("sleep", "sleeps", "for") {
		r.take(isDuration)
	}
	if r.take(saying("twice")) != none {
		r.say(text)
	}
	kind := actionStep
	if p.sign != 0 {
		kind = goodsStep
	}
	return r.add(step{who: who, write: func(string, string) string { return text }, kind: kind})
}

// weighPattern doubts a pattern whose words may be there for another reason. verb is the first of them.
func (r *reading) weighPattern(p *pattern, verb *chunk) {
	if p.action != nil && p.Phrase != p.action.Phrases[0] {
		r.doubt++ // an action's first phrase is its plainest
	}
	if verb.isIn(r.Rules.Schema.Conditions) && verb.next.says("on") && verb.at == 0 {
		r.doubt += doubtful // sleep on Bo
	}
	if p.nouns != nil && r.find(func(c *chunk) bool { return c.is(english.Harming) && c.tokens[0].isPlural() }) != none {
		r.doubt += unlikely
	}
}

// takeEvidence takes the words that point to a pattern, and reports whether they are enough.
func (r *reading) takeEvidence(p *pattern) bool {
	hasAll := r.takeWords(p.needs)
	missing := where(p.needs, func(word string) bool { return !hasAll && !r.takeWords([]string{word}) })
	for _, c := range where(r.clause, r.isStat) { // any name of a stat will do for the one that the phrase uses
		if name := strings.Fields(c.in(r.Rules.Schema.Stats).text); without(name, p.needs) == nil && name != nil {
			missing = without(missing, name)
			r.use(c)
		}
	}
	isNamed := r.takeName(p)
	// With no verb, as in "Ana 2 luck", the nouns of a phrase can be enough.
	hasVerb := r.finds(english.Being, english.Having, english.Changing) || p.sign > 0 && r.has(ofClass(english.Casting))
	areNounsEnough := p.sign > 0 && p.nouns != nil || len(p.nouns) > 1 && !r.find(isAmount).prev.is(english.Arriving)
	switch ours, theirs := signWords(p.sign), signWords(-p.sign); {
	case slices.ContainsFunc(missing, func(word string) bool { return slices.Contains(p.nouns, word) }):
		return false
	case p.sign != 0 && (r.finds(theirs...) || r.find(isAmount).prev.is(english.Arriving)):
		return false
	case p.sign != 0 && r.takeAll(ours...), isNamed:
		return true
	case areNounsEnough && !hasVerb:
		r.doubt += slight * cost(len(missing))
		r.takeAll(english.Receiving, english.Giving)
		return true
	}
	return missing == nil && (p.needs != nil || p.action == nil)
}

func signWords(sign int) []english.Class {
	if sign < 0 {
		return []english.Class{english.Less}
	}
	return []english.Class{english.More}
}

// isToldByRow reports whether a row says which action is meant, as a spell does: this is the first that needs one of its table.
func (r *reading) isToldByRow(p *pattern, values map[string]string) bool {
	s := p.slot(func(s *slot) bool { return !s.isOptional && s.Type.Is(formula.Name) && values[s.Name] != "" })
	if s == nil || p.nouns != nil || slices.Index(r.sets, s.Type.Set) < 4 || r.harms != nil && s.Type.Set == r.harms.kindSet() {
		return false
	}
	row := first(r.clause, inSet(s.Type.Set))
	isEveryday := row.is(english.Common, english.Gear, english.Healing, english.Harming, english.Changing)
	isCondition := row.isIn(r.Rules.Schema.Conditions) && !row.isVerbOfSomeone()
	r.doubt += 2 * slight
	if isEveryday || isCondition {
		r.doubt += unlikely
	}
	needsSet := func(other *pattern) bool {
		return other.slot(func(o *slot) bool { return !o.isOptional && o.Type.Set == s.Type.Set }) != nil
	}
	return r.patterns[slices.IndexFunc(r.patterns, needsSet)].action == p.action
}

// fillCast fills the slots of those who do it and have it done to them. It gives the latter, and whether all that are needed were found.
func (r *reading) fillCast(p *pattern, values map[string]string) (who []int64, isCast bool) {
	doerSlot, targetSlot := p.slot(func(s *slot) bool { return s.role == doerRole }), p.slot(func(s *slot) bool { return s.role == targetRole })
	if targetSlot == nil {
		if p.action == nil {
			r.take(isPeople)
		}
		return nil, true
	}
	subject := r.subject
	doer, target := r.cast()
	if doerSlot != nil && doer == none && doerSlot.isOptional {
		doerSlot = nil
	} else if doerSlot != nil && doer == none {
		r.subject = subject
	}
	isFirst := !target.before().is(english.Towards) && first(r.clause, func(c *chunk) bool { return r.used.has(c) || c.meanings != nil && !c.isLittle() }) == target
	if doerSlot != nil && doer == none && isFirst {
		doer, target = target, none
	}
	doers, who := doer.who, target.who
	switch {
	case doerSlot == nil && who == nil:
		who = r.unnamedSubject(p)
	case doerSlot == nil && doer != none && p.Elements()[0].Slot != nil:
		return nil, false // the phrase is about its subject, and the clause is about another
	case doerSlot == nil:
		if p.sign > 0 || p.effects().PassesTime {
			who = r.sideOf(target)
		}
	case doers == nil:
		doers = r.unnamedSubject(p)
		fallthrough
	default:
		if who == nil && !targetSlot.isOptional && !slices.Equal(r.object, doers) {
			who = r.object
		}
		values[doerSlot.Name], r.subject = r.spell(doers), doers
	}
	values[targetSlot.Name] = r.spell(who)
	return who, (who != nil || targetSlot.isOptional) && (doerSlot == nil || doers != nil)
}

// unnamedSubject is who does an action when the clause does not say.
func (r *reading) unnamedSubject(p *pattern) []int64 {
	isRest := p.action != nil && p.effects().PassesTime || slices.ContainsFunc(p.needs, english.Resting.Has) && r.subject == nil
	opening := r.clause[0]
	mayNameAnother := opening.isUnknown() || opening.tokens[0].isWord && opening.next.amount != "" && !r.used.has(opening)
	switch bearer, acting := r.onlyBearer(p), r.State.Fight.Acting(); {
	case isRest, r.finds(english.Every), r.find(saying("they", "we")) != none:
		if r.party == nil {
			return r.State.Everyone()
		}
		return r.party
	case r.subject != nil:
		return r.subject
	case bearer != nil:
		r.doubt += slight
		return bearer
	case acting == 0, mayNameAnother, r.has(func(c *chunk) bool { return c.isVague }):
		return nil
	default:
		r.doubt += doubtful + slight
		return []int64{acting}
	}
}

// onlyBearer is the one character whose sheet lists a row that the pattern needs, such as a spell, or else nil.
func (r *reading) onlyBearer(p *pattern) (bearers []int64) {
	for i, stat := range r.Rules.Stats {
		row := first(r.clause, inSet(stat.Type.Set)).in(stat.Type.Set)
		if stat.Type.List && stat.Value == nil && row.set != nil && p.slot(func(s *slot) bool { return s.Type.Set == row.set && !s.isOptional }) != nil {
			bearers = append(bearers, where(r.State.Everyone(), func(id int64) bool { return r.State.Character(id).Base[i].Contains(formula.Nth(row.index)) })...)
		}
	}
	if len(bearers) != 1 {
		return nil
	}
	return bearers
}

// fill takes a value for a slot, or gives "".
func (r *reading) fill(p *pattern, s *slot) string {
	isLabel := func(c *chunk) bool {
		return len(c.tokens) == 1 && (slices.Contains(stemsOf(s.labels), c.tokens[0].stem) || c.says(s.Name))
	}
	switch kind := s.Type.Kind; {
	case kind == formula.Flag && r.find(func(c *chunk) bool {
		return c.tokens[0].stem == english.Stem(strings.Join(s.labels[max(0, len(s.labels)-1):], ""))
	}) != none && r.takeWords(s.labels):
		return "true"
	case kind == formula.Duration:
		return r.take(isDuration).duration
	case s.Type.Elem().Numeric() || kind == formula.Dice:
		return r.fillNumber(p, s, isLabel)
	case s.isOptional && s.labels != nil && r.find(isLabel) == none && (kind != formula.Name || !s.Type.Set.Ranged):
	case kind == formula.Name:
		if s.Type.List && r.find(inSet(s.Type.Set)).prev.says("the") {
			return "" // to resist the fire is not to resist fire
		}
		row := r.takeRow(s.Type.Set)
		own := r.find(func(c *chunk) bool { return c.before().says(s.before) && !c.isLittle() && c.who == nil })
		if row.set == nil && s.Type.Set.Open && s.before != "" && (!s.isOptional || r.ownRows[own.tokens[0].key]) {
			r.use(own)
			return own.tokens[0].key // a dry run tells whether anyone has such a row
		}
		return row.text
	case kind == formula.Text:
		if quoted := r.take(func(c *chunk) bool { return c.tokens[0].key == quotation }); quoted != none {
			return `"` + quoted.tokens[0].text + `"`
		}
	}
	return ""
}

// fillNumber takes the number that has a slot's label beside it or, if it has no label, the first that is left.
func (r *reading) fillNumber(p *pattern, s *slot, isLabel test) string {
	isOtherLabel := func(c *chunk) bool {
		return !isLabel(c) && p.slot(func(o *slot) bool { return o.Type.Numeric() && o.isOptional && c.says(o.labels...) }) != nil
	}
	fits := func(c *chunk) bool {
		return c.amount != "" && !c.isAside && (!s.Fixed || !c.isDice()) && !strings.Contains(c.amount, "/")
	}
	if c := r.take(func(c *chunk) bool {
		return fits(c) && (isLabel(c.before()) || isLabel(c.next))
	}); c != none {
		r.use(first([]*chunk{c.before(), c.next, c.prev.prev}, isLabel))
		return c.amount
	}
	switch c := r.find(func(c *chunk) bool { return fits(c) && !isOtherLabel(c.prev) }); {
	case s.Mode == command.Signed && c.prev.says("+", "-"):
		r.use(c, c.prev)
		return c.prev.tokens[0].key + c.amount
	case s.Mode == command.Signed || s.labels != nil:
		return ""
	case c == none && !s.isOptional:
		if rank := r.take(func(c *chunk) bool { return c.rank > 0 }); rank != none {
			return strconv.FormatInt(rank.rank, 10)
		}
		if r.find(func(c *chunk) bool { return c.says("a", "an", "once") && c.next.amount == "" }) != none || r.has(saying("+", "-")) {
			return "1"
		}
		return ""
	case c.prev.is(english.Arriving) && p.sign != 0 || c.isRoll && p.sign != 0:
		return ""
	default:
		r.use(c)
		r.forbidsDice = r.forbidsDice || s.isOptional && c != none && !c.isDice()
		return c.amount
	}
}

// mayBe reports whether a line has any word of a pattern, or a row for it.
func (l *line) mayBe(p *pattern) bool {
	whole := reading{line: l, clause: l.chunks}
	hasRow := p.slot(func(s *slot) bool { return !s.isOptional && s.Type.Set != nil && l.has(inSet(s.Type.Set)) }) != nil
	return hasRow || p.needs == nil && p.action == nil || whole.takeName(p) || slices.ContainsFunc(p.needs, func(word string) bool { return whole.takeWords([]string{word}) }) ||
		p.nouns != nil && l.has(l.isStat)
}

// takeWords uses some words if the clause has them all, in any of their forms, and none is only part of a longer name.
func (r *reading) takeWords(keys []string) bool {
	keys = where(keys, func(key string) bool {
		return len(keys) == 1 || !english.Little.Has(key) || english.Particle.Has(key) || english.Being.Has(key)
	})
	stems, used := stemsOf(keys), r.used
	isOurs := func(t *token) bool { return slices.Contains(stems, t.stem) }
	for _, stem := range stems {
		c := first(r.clause, func(c *chunk) bool {
			isWhole := c.meanings == nil || !slices.ContainsFunc(c.tokens, func(t *token) bool { return !isOurs(t) })
			return c.who == nil && isWhole && slices.ContainsFunc(c.tokens, func(t *token) bool { return t.stem == stem })
		})
		if c == none {
			r.used = used
			return false
		}
		r.use(c)
	}
	return stems != nil
}

// takeName is takeWords for any name of a pattern's action that says more than a light verb does.
func (r *reading) takeName(p *pattern) (found bool) {
	for _, name := range p.names {
		isLight := len(name) == 1 && english.Light.Has(english.Singular(name[0])) && p.nouns == nil
		found = !isLight && r.takeWords(name) || found
	}
	return found
}

// takeRow takes a member of a set, by its name or by its rank. Its set is nil if there is none.
func (r *reading) takeRow(set *formula.Set) meaning {
	if c := r.take(func(c *chunk) bool { return c.isIn(set) && c.who == nil && !c.in(set).isOpposite }); c != none || set == nil || !set.Ranged {
		return c.in(set)
	}
	for i, row := range set.Members {
		if r.take(func(c *chunk) bool { return c.rank > 0 && row.From <= c.rank && c.rank <= row.To }) != none {
			return meaning{set: set, index: i, text: words.Spoken(row.Name)}
		}
	}
	return meaning{}
}
