package suggest

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/english"
)

// unread lists what a parse leaves out that it must not, as typed: a required chunk, or a whole clause that tells of a change.
func (l *line) unread(p *parse) (left []string) {
	isUsed := func(c *chunk) bool { return p.used.has(c) && c.who == nil }
	for start := 0; start < len(l.chunks); {
		segment := where(l.chunks[start:], func(c *chunk) bool { return c.segment == l.chunks[start].segment })
		start += len(segment)
		missed := where(segment, func(c *chunk) bool { return !p.used.has(c) && l.isRequired(p, c) })
		isOwnCommand := segment[0].says(";") && len(segment) > 1
		isMoreGoods := p.last.kind == goodsStep && segment[0].says("and") && segment[0].next.is(english.Article) && first(segment, ofClass(english.Verb)) == none
		if !slices.ContainsFunc(segment, isUsed) && (missed != nil || isOwnCommand || isMoreGoods || l.tellsOfAChange(p, segment) && slices.ContainsFunc(l.chunks[:segment[0].at], isUsed)) {
			missed = segment
		}
		if missed != nil {
			left = append(left, strings.TrimLeft(l.typed(missed[0], missed[len(missed)-1]), ",.:!;( "))
		}
	}
	return left
}

// tellsOfAChange reports whether a segment has someone do something that changes a sheet, which the step before does not imply.
func (l *line) tellsOfAChange(p *parse, segment []*chunk) bool {
	verb := first(segment, func(c *chunk) bool { return c.is(english.Changing, english.Harming) && c.is(english.Verb) })
	sharesSubject := verb.prev.is(english.Conjunction) && !strings.HasSuffix(verb.tokens[0].key, "ed")
	hasSubject := verb.prev.who != nil || verb.prev.is(english.Subject) || sharesSubject
	isImplied := p.last.kind == departureStep || p.last.kind == actionStep && verb.is(english.Less) && len(verb.tokens) == 3 // drinks it and crosses it off
	return verb.is(english.Changing) && hasSubject && !isImplied && !l.isRemark(p, verb.segment)
}

// leftOver is the cost of what a parse leaves out of the first chunks of the line.
func (l *line) leftOver(p *parse, count int) (sum cost) {
	for _, c := range l.chunks[:count] {
		switch {
		case p.used.has(c):
			if c.tokens[0].isGuess {
				sum += storyCost
			}
		case l.isRequired(p, c):
			sum += requiredCost
		case c.is(english.Changing) || c.meanings != nil && !c.isLittle():
			sum += verbCost
		case !c.isLittle():
			sum += storyCost
		}
	}
	return sum
}

// isRequired reports whether a chunk says something that a parse must not leave out.
func (l *line) isRequired(p *parse, c *chunk) bool {
	switch {
	case c.is(english.Conditional):
		return true
	case l.isRemark(p, c.segment):
		return false
	case c.isVague && c.next.is(english.Harming) && c.next.tokens[0].isPlural() && isPeople(c.next.next) && p.last.kind != otherStep:
		return false // it does not matter which of them strikes
	case c.who != nil:
		isCovered := func(other *chunk) bool {
			isAnother := other.isVague && c.prev.says("and") || c.isCrowd && other.isCrowd && len(c.who) != len(other.who)
			return p.used.has(other) && without(c.who, other.who) == nil && !isAnother
		}
		return !l.has(isCovered)
	case p.last.kind == goodsStep && (c.is(english.Gear, english.Money) || c.isUnknown()) && c.isInAList():
		return true
	}
	return isAmount(c) || isDuration(c) || c.rank > 0 && c.meanings == nil || l.isGameVerb(c) ||
		c.isUnknown() && l.isTelling(p, c) || l.isRequiredName(p, c) || l.isRequiredWord(p, c)
}

func (c *chunk) isInAList() bool {
	return c.next.says("and") && c.next.next.amount != "" || c.prev.says("a") && c.prev.prev.says("and", "for")
}

// isRequiredName is isRequired for a name in the rules. Many are everyday words too, which a story may use.
func (l *line) isRequiredName(p *parse, c *chunk) bool {
	schema, isCause := l.Rules.Schema, c.before().is(english.Source)
	switch {
	case c.isIn(schema.Conditions) && !c.is(english.Little):
		if c.prev.says("for", "+", "and") && c.prev.prev.isIn(schema.Conditions) {
			return true
		}
		return !isCause && !c.in(schema.Conditions).isPart && !c.is(english.Common, english.Harming, english.Element)
	case c.classes == nil && (c.isIn(schema.Features) || c.isIn(l.Rules.TemplateNames) && !isCause):
		return true
	case len(c.tokens) > 1 && c.meanings != nil && (p.last.kind == clearStep || l.harms != nil && c.isIn(l.harms.kindSet())):
		return true
	case c.isIn(schema.Items):
		return !c.is(english.Gear) || c.prev.amount != ""
	}
	return l.isStat(c) && !c.before().is(english.Failing) && !c.is(english.Open, english.Little, english.Verb) && !l.Rules.Stats[c.in(schema.Stats).index].Type.List
}

// isRequiredWord is isRequired for a word of the lexicon.
func (l *line) isRequiredWord(p *parse, c *chunk) bool {
	switch {
	case c.is(english.Missing):
		return p.last.kind != goodsStep && !l.isEarlierMiss(c) // a miss still uses up the arrow
	case c.is(english.Saving):
		return p.last.kind != goodsStep && !c.before().is(english.Failing) && !c.next.is(english.Failing)
	case c.is(english.Supposing) && c.is(english.Verb): // it makes talk only of what follows
		return !slices.ContainsFunc(l.chunks[:c.at], func(other *chunk) bool { return p.used.has(other) && other.who == nil && other.segment == c.segment })
	case c.is(english.Except) && !c.is(english.Denial):
		return !c.says("but") && (isPeople(c.after()) || l.has(func(c *chunk) bool { return c.isCrowd }))
	case c.is(english.Freeing):
		return c.isVerbOfSomeone() && p.last.kind == harmStep
	case c.is(english.Other):
		return c.prev.isCrowd || c.next.isCrowd || c.prev.is(english.Every)
	case c.is(english.Renaming):
		return c.at == 0 || c.next.is(english.Object)
	case c.next == none && c.is(english.Full), c.is(english.Blocking, english.After) && l.isStat(c.after()), c.says("nevermind", "reset"):
		return true
	}
	return english.Affliction.Has(c.tokens[0].key) && c.meanings == nil ||
		c.is(english.Denial, english.Supposing, english.Half, english.Double, english.Sharing, english.Healing, english.Until)
}

// isTelling reports whether an unknown word may be a name or an abbreviation, by how it is written or where it stands.
func (l *line) isTelling(p *parse, c *chunk) bool {
	word := c.tokens[0]
	isSubject := c.before().is(english.Conjunction) || c.before() == none
	isProperName := word.isCapitalised() && c.at > 0 && !c.prev.says(",") && p.last.kind != otherStep
	isAbbreviation := len(word.key) <= 3 && (!word.isGlued || word.key == "o") && !c.prev.is(english.Article)
	switch {
	case l.dictionary[word.stem].standing != unknownWord || !l.has(func(other *chunk) bool { return p.used.has(other) && other.segment == c.segment }):
		return false
	case l.standingOf(word.key) != unknownWord:
		return p.last.kind == goodsStep && isSubject && p.used.has(c.next) && c.next.tokens[0].isPlural()
	case isProperName, isAbbreviation, c.prev.is(english.Giving):
		return true
	}
	return p.last.kind == goodsStep && (c.before().is(english.Towards) || isSubject && p.used.has(c.next) && c.next.tokens[0].isPlural())
}

// isGameVerb reports whether a chunk says that someone does one of the game's own actions, and not just that they do harm.
func (l *line) isGameVerb(c *chunk) bool {
	isOrdinary := c.is(english.Harming, english.Inflicting, english.Light, english.Rolling, english.Missing, english.Changing)
	return c.isVerbOfSomeone() && !isOrdinary && !c.next.next.isIn(l.Rules.Schema.Conditions) &&
		slices.ContainsFunc(l.patterns, func(p *pattern) bool { return len(p.needs) == 1 && english.Stem(p.needs[0]) == c.tokens[0].stem })
}

// isRemark reports whether a segment that a parse does nothing with only denies or supposes, or says how things stand: "but she
// is not blinded", "who is already down".
func (l *line) isRemark(p *parse, segment int) bool {
	isTalk, hasFailed := false, false
	for _, c := range l.chunks {
		switch {
		case c.segment != segment:
		case p.used.has(c) && c.who == nil && !c.is(english.Conjunction), isAmount(c), c.is(english.Missing, english.Half):
			return false
		case p.last.kind == harmStep && (c.says("damage") || c.is(english.Denial) && c.prev.is(english.Receiving) || c.is(english.Saving)):
			return false
		case c.is(english.Failing) && c.prev.who != nil:
			hasFailed = true
		case c.is(english.Denial, english.Supposing) && !c.next.is(english.Everyone) && c.next.who == nil, c.says("who") && c.prev.excepted != nil:
			isTalk = true
		}
	}
	return isTalk && segment > 0 || hasFailed && p.last.kind == inflictStep
}

// isEarlierMiss reports whether a miss is followed by someone else's blow: "Ana misses, Bo hits the orc for 5".
func (l *line) isEarlierMiss(miss *chunk) bool {
	next := miss.next.next
	if isPeople(miss.next) {
		next = next.next
	}
	return miss.prev.who != nil && next.prev.is(english.Conjunction) && isPeople(next) && next.next.is(english.Harming, english.Receiving)
}
