package suggest

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/english"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
)

// isOfHealth reports whether a chunk is an amount that could be harm or healing, and not a count of anything else.
func (r *reading) isOfHealth(c *chunk) bool {
	isTimes := c.prev.says("x") || c.next.says("x", "times", "hits", "swings")
	// A number in words is more often a figure of speech: down one, cut in two.
	followsVerb := c.prev.is(english.Receiving, english.Harming, english.Healing) || c.prev.says("for", "-", "+")
	hasUnit := r.isHealth(c.next) || r.harms != nil && c.next.isIn(r.harms.kindSet()) || c.next.says("damage", "point", "points", "each")
	isPronoun := c.says("one") && !followsVerb && !hasUnit && !c.next.is(english.Towards) || c.says("two") && c.prev.says("in")
	return isAmount(c) && !strings.Contains(c.amount, "/") && !isTimes && !isPronoun && !r.countsWhatFollows(c) && !r.countsWhatPrecedes(c)
}

// isCountable reports whether a chunk is an item, a stat other than health, or some of a family.
func (r *reading) isCountable(c *chunk) bool {
	isKind := r.harms != nil && r.harms.kindIn(c) != ""
	return !isKind && !r.isHealth(c) && (r.isStat(c) && !c.is(english.Verb) || c.isIn(r.Rules.Schema.Items) || c.is(english.Money) || c.isVague)
}

func (r *reading) countsWhatFollows(amount *chunk) bool {
	next := amount.next
	isPastFiller := next.is(english.Little) && !next.is(english.Preposition, english.Conjunction)
	return r.isCountable(next) || isPastFiller && r.isCountable(next.next) || strings.EqualFold(next.tokens[0].text, "shots") || amount.after().is(english.Counter)
}

func (r *reading) countsWhatPrecedes(amount *chunk) bool {
	prev := amount.prev
	if prev.says("+", "-", "=") {
		return r.isCountable(prev.prev) && !r.isRemedy(prev.prev)
	}
	if _, isUnit := r.Rules.Schema.Unit(prev.tokens[0].key); prev.tokens[0].isPlural() && isUnit {
		return prev.who == nil && prev.prev.amount == ""
	}
	return r.isStat(prev) && r.isCountable(prev) || prev.is(english.Counter) && !prev.tokens[0].isPlural()
}

// isHealth reports whether a chunk names what harm takes away or, in a game that counts harm up, what it marks.
func (l *line) isHealth(c *chunk) bool {
	stat := c.in(l.Rules.Schema.Stats)
	if l.Rules.Health < 0 && l.harms != nil && stat.set != nil {
		return l.harms.effects().Stats[stat.index] || stat.family != nil && stat.family.Table == l.harms.kindSet()
	}
	return stat.set != nil && stat.index == l.Rules.Health
}

func (l *line) isStat(c *chunk) bool {
	return c.isIn(l.Rules.Schema.Stats) && l.Rules.Stats[c.in(l.Rules.Schema.Stats).index].Type.Elem().Numeric()
}

// readHarm reads an amount of harm, of what kind, to whom and from whom.
func readHarm(r *reading) bool {
	p := r.harms
	if p == nil || r.rulesOutHarm() {
		return false
	}
	amount, size := r.takeSize()
	doer, target := r.castOfBlow()
	if target.next.is(english.Receiving) {
		r.subject = target.who
	}
	isTwoClauses := doer.next.is(english.Receiving) && doer.next.next.amount != ""
	r.useWeaponUp(doer)
	who, values := r.struck(target), map[string]string{}
	if target.is(english.Everyone) && doer != none && r.party != nil && !slices.Contains(r.party, doer.who[0]) {
		who = r.sideOf(target) // a foe's everyone
	}
	isNamedLater := r.has(func(c *chunk) bool { return isPeople(c) && c.at > amount.at })
	if size == "" || isTwoClauses || who == nil && !isNamedLater || r.isNoBlow(amount) || r.isAtAStranger(amount, doer, target) {
		return false
	}
	hasKind := r.takeKind(p, amount, values) || r.takeKindOfCause(who, values)
	for _, s := range p.slots {
		switch {
		case s.Type.Is(formula.Flag) && !slices.Contains(stemsOf(s.labels), "half") && r.takeWords(s.labels):
			values[s.Name] = "true"
		case s.role == doerRole && len(doer.who) == 1:
			values[s.Name] = r.spell(doer.who)
		}
	}
	isMore := who != nil && r.steps == nil && !r.has(isPeople) && (r.finds(english.Adding) || r.chunks[0].says("and", "plus")) // of what the last step did
	r.doubt += r.doubtOfHarm(amount, doer, target, r.takeCause(target) || hasKind || isMore)
	r.weighRepetition(who, true)
	r.take(r.isHealth)
	return r.addBlows(p.step(harmStep, who, r.partOf(size, who, values), values), amount)
}

// rulesOutHarm reports whether the words of a clause show that it is about something else.
func (r *reading) rulesOutHarm() bool {
	isMiss := r.has(func(c *chunk) bool { return c.is(english.Missing) && !r.isEarlierMiss(c) }) && !r.has(ofClass(english.Half))
	isMoreGained := r.last.kind == goodsStep && r.clause[0].says("and") && r.way.from == nil && r.way.to != nil && !r.finds(english.Verb)
	return isMiss || isMoreGained || r.finds(english.Healing, english.Rising) || r.undoesHarm()
}

// isNoBlow reports whether an amount is someone's health, or how much of a blow is kept off.
func (r *reading) isNoBlow(amount *chunk) bool {
	isStated := amount.prev != none && r.isHealth(amount.prev) && !r.finds(english.Less)
	isNewcomers := r.clause[0].is(english.Creating) && r.clause[0].next.is(english.Article) && r.isHealth(amount.next)
	return isStated || isNewcomers || r.isWhereItEnds(amount) || r.isSoaked(amount)
}

// isAtAStranger reports whether a blow may be aimed at someone whom the table does not know by that word, and not at target.
func (r *reading) isAtAStranger(amount, doer, target *chunk) bool {
	isAfter := amount.next.says("on", "to") && amount.next.next.says("the") && amount.after().who == nil
	isBefore := r.has(func(c *chunk) bool { return isStranger(c) && c.before().says("on", "at") && c.at < amount.at })
	isSurelyTarget := target != none && (doer != none || target.before().is(english.Towards) || r.finds(english.Receiving))
	return (isAfter || isBefore) && !isSurelyTarget
}

// takeSize takes how much harm there is: an amount, a level in a game that has no health, or one point. Otherwise size is "".
func (r *reading) takeSize() (c *chunk, size string) {
	if c = r.take(r.isOfHealth); c != none {
		return c, c.amount
	}
	if c = r.take(func(c *chunk) bool { return c.rank > 0 && r.Rules.Health < 0 }); c != none {
		return c, strconv.FormatInt(c.rank, 10)
	}
	if health := r.find(r.isHealth); health.prev.says("a") || health.next.tokens[0].text == "--" {
		return none, "1"
	}
	return none, ""
}

// castOfBlow is cast, with the wordings in which the order of the names misleads: "Ana hits for 5", "Ana drains 5 from Bo"
// and "Ana steps before Bo and takes the 5".
func (r *reading) castOfBlow() (doer, target *chunk) {
	subject := r.subject
	doer, target = r.cast()
	verb := target.next
	if doer == none && verb.next.is(english.Object) && r.last.kind == harmStep && r.areOpposed(target.who, subject) { // Ana hits an orc, and Orc 2 hits her
		return target, &chunk{tokens: none.tokens, prev: none, next: none, who: subject}
	}
	if doer == none && verb.is(english.Harming) && !verb.is(english.Receiving, english.Less) && !target.before().is(english.Towards) && r.dealsIt(verb) {
		return target, none
	}
	isDrained := doer.before().says("from") && r.find(func(c *chunk) bool { return c.is(english.Taking) && c.is(english.Harming) }) != none
	isInTheWay := doer != none && r.find(func(c *chunk) bool { return c.says("takes") && c.prev.says("and") && c.next.says("the", "it") }) != none
	if isDrained || isInTheWay {
		doer, target, r.subject = target, doer, target.who
	}
	return doer, target
}

// areOpposed reports whether one of two sets of characters is of the party, and the other is not.
func (v *vocabulary) areOpposed(some, others []int64) bool {
	return some != nil && others != nil && slices.Contains(v.party, some[0]) != slices.Contains(v.party, others[0])
}

// isWhereItEnds reports whether an amount is what someone has left, and not what they lose: "Bo is down to 5".
func (r *reading) isWhereItEnds(amount *chunk) bool {
	lead := amount.prev.prev
	if amount.prev.says("=") {
		return !r.isLabelOf(r.harms, lead)
	}
	isArrival := amount.prev.says("to", "at") || amount.prev.says("on") && lead.is(english.Being)
	return isArrival && (lead.who != nil || lead.is(english.Being, english.Particle, english.Felling) || r.isHealth(lead))
}

// takeCause takes what only says where harm came from: a condition of the target's that hurts, or a kind of attack.
func (r *reading) takeCause(target *chunk) (isCondition bool) {
	cause := r.take(func(c *chunk) bool {
		condition := c.in(r.Rules.Schema.Conditions)
		isActing := c.at < target.at && c.next.is(english.Verb, english.Counter)
		return isActing && target != none && !condition.isOpposite && without(target.who, r.holders(condition)) == nil
	})
	r.take(func(c *chunk) bool {
		return c.isIn(r.Rules.Schema.Features) && c.tokens[len(c.tokens)-1].stem == english.Stem("attack")
	})
	return cause != none
}

// weighRepetition doubts an amount that may only tell what the action before it did, which would then be done twice.
func (r *reading) weighRepetition(who []int64, isHealth bool) {
	switch {
	case r.last.kind != actionStep && r.last.spending == "" || without(who, slices.Concat(r.last.who, r.subject)) != nil:
	case r.last.spending != "" && !isHealth && r.last.kind == goodsStep:
	case r.last.spending != "":
		r.steps = r.steps[:len(r.steps)-1]
		r.say(r.last.spending)
	case isHealth && r.leaveHealthAlone(who):
	default:
		r.doubt += unlikely
	}
}

// leaveHealthAlone reports whether the steps so far surely neither harm nor heal some characters.
func (r *reading) leaveHealthAlone(who []int64) bool {
	const mostTried = 12 // a spell on a horde takes too long to try
	if len(who) > mostTried {
		return false
	}
	trial, err := r.try("force " + r.textOf(&r.parse))
	return err == nil && !trial.Rolls && r.Rules.Health >= 0 && !slices.ContainsFunc(who, func(id int64) bool {
		after := trial.After.State().Character(id)
		return after == nil || after.Base[r.Rules.Health] != r.State.Character(id).Base[r.Rules.Health]
	})
}

// isLabelOf reports whether a chunk is the name of one of a pattern's slots, as in amount=7.
func (r *reading) isLabelOf(p *pattern, c *chunk) bool {
	return p.slot(func(s *slot) bool { return c.says(s.Name) }) != nil
}

// dealsIt reports whether a verb after a name says that they do harm, and not that they come to it: Ana hits, but Bo hit.
func (r *reading) dealsIt(verb *chunk) bool {
	return english.IsSaidOfSubject(strings.ToLower(verb.tokens[0].text)) && !verb.says("damages") && verb.next.amount == "" || verb.says("hits", "deals", "does")
}

// struck is who is harmed or healed: whoever is named, or was in the clause before, or in the step before.
func (r *reading) struck(target *chunk) []int64 {
	switch {
	case target != none:
		return target.who
	case r.object != nil:
		return r.object
	case r.has(func(c *chunk) bool { return c.who != nil }) || len(r.Log) == 0:
	case r.chunks[0].says("and", "plus", "another") || r.has(ofClass(english.Subject, english.Adding)):
		r.doubt += slight
		return r.lastTarget()
	}
	return nil
}

// undoesHarm reports whether a clause takes harm away: remove 5 damage or, in a game that counts harm up, stress -1.
func (r *reading) undoesHarm() bool {
	if r.Rules.Health < 0 {
		return r.finds(english.Less, english.Empty) && r.find(r.isHealth) != none
	}
	isTakenOff := r.has(saying("take")) && r.has(func(c *chunk) bool { return c.says("off") && c.prev.says("damage") })
	return r.finds(english.Reversing, english.Blocking) && r.find(saying("damage")) != none || isTakenOff
}

// readHalving reads that someone loses half of their health. It is harm, unless the rules would soften that.
func readHalving(r *reading) bool {
	health, who := r.take(r.isHealth), r.take(isPeople).who
	isLost := r.takeAll(english.Less) && r.find(r.isStat) == none || health != none && r.takeAll(english.Receiving)
	if !isLost || !r.takeAll(english.Half) || len(who) != 1 || r.Rules.Health < 0 || r.harms == nil {
		return false
	}
	had, _ := r.Reader.Stat(who[0], r.Rules.Health) // one that cannot be worked out is refused when it is tried
	left, blow := had.N-had.N/2, r.harms.step(harmStep, who, fmt.Sprint(had.N/2), map[string]string{})
	if trial, err := r.try(blow.write(r.spell(who), blow.amount)); err == nil {
		if has, _ := trial.After.Stat(who[0], r.Rules.Health); has.N == left {
			return r.add(blow)
		}
	}
	return r.say("set", r.spell(who), r.statName(r.Rules.Health), fmt.Sprint(left))
}

// takeKind finds the kind of an amount: beside it, elsewhere in the clause, or given by a row such as a spell. It takes a second
// amount and kind too, if the phrase has room. It reports whether the words say that this is harm.
func (r *reading) takeKind(p *pattern, amount *chunk, values map[string]string) (isKnown bool) {
	kinds := where(p.slots, func(s *slot) bool { return s.Type.Is(formula.Name) })
	numbers := where(p.slots, func(s *slot) bool { return s.Type.Numeric() })
	isKind := func(c *chunk) bool { return p.kindIn(c) != "" && !strings.HasSuffix(c.tokens[0].text, "ed") }
	isPlainKind := func(c *chunk) bool {
		isVerb := c.tokens[0].isPlural() && len(c.tokens) == 1
		isCondition := c.isIn(r.Rules.Schema.Conditions) && !c.next.says("damage") && c.next != amount
		return isKind(c) && c.prev.amount == "" && !isVerb && !isCondition
	}
	kind := r.take(func(c *chunk) bool { return c == amount.after() && isKind(c) }).or(r.find(isPlainKind))
	r.use(kind)
	if kind == none && (r.last.kind != harmStep || !slices.Equal(r.object, r.last.who) || r.find(isPeople) == none) {
		kind = first(r.chunks, func(c *chunk) bool {
			return isPlainKind(c) && c.prev.is(english.Every) || c == r.chunks[len(r.chunks)-1].prev && isKind(c) && c.next.says("damage")
		})
		r.use(kind)
	}
	if kind != none {
		values[kinds[0].Name] = p.kindIn(kind)
	}
	extra := r.find(r.isOfHealth)
	if len(kinds) > 1 && len(numbers) > 1 && extra.prev.says("plus", "+", "and") && isKind(extra.next) {
		values[numbers[1].Name], values[kinds[1].Name] = extra.amount, p.kindIn(extra.next)
		r.use(extra, extra.prev, extra.next)
	}
	return kind != none || r.take(func(c *chunk) bool { return c.is(english.Element) && c == amount.next }) != none
}

// takeKindOfCause takes a condition that the line blames for some harm, if its own rules say what kind of harm it does.
func (r *reading) takeKindOfCause(who []int64, values map[string]string) bool {
	cause := first(r.clause, func(c *chunk) bool {
		condition := c.in(r.Rules.Schema.Conditions)
		return condition.index >= 0 && !condition.isOpposite && who != nil && without(who, r.holders(condition)) == nil
	})
	at := slices.IndexFunc(r.harms.action.Params, func(p *model.Param) bool { return p.Type.Set != nil && p.Type.Set == r.harms.kindSet() })
	if cause == none || at < 0 || cause.next.is(english.Curing) {
		return false
	}
	for _, hook := range r.Rules.Conditions[cause.in(r.Rules.Schema.Conditions).index].On {
		for _, rule := range hook.Rules {
			call := rule.Do
			if call.Op == formula.OpCall && r.Rules.Actions[call.Index] == r.harms.action && at < len(call.Args) && call.Args[at] != nil && call.Args[at].Op == formula.OpConst {
				values[r.harms.action.Params[at].Name] = words.Spoken(r.harms.kindSet().NameOf(call.Args[at].Value))
				r.use(cause)
				return true
			}
		}
	}
	return false
}

// takeHarmVerb takes the words that say that an amount is harm, and reports whether there are any.
func (r *reading) takeHarmVerb(amount *chunk) bool {
	isMeasured := r.finds(english.Downwards) && amount.prev.is(english.Downwards)
	unit := r.take(func(c *chunk) bool {
		return c == amount.next && c.classes == nil && c.meanings == nil && slices.Contains(r.harms.stems, c.tokens[0].stem)
	})
	hasVerb := r.takeAll(english.Harming) || r.takeName(r.harms) || isMeasured || unit != none
	if r.Rules.Health >= 0 && !r.finds(english.Spending) || r.find(r.isHealth) != none {
		return r.takeAll(english.Less) || hasVerb
	}
	return hasVerb
}

// doubtOfHarm is the cost of taking an amount for harm.
func (r *reading) doubtOfHarm(amount, doer, target *chunk, hasKind bool) cost {
	hasVerb := r.takeHarmVerb(amount)
	isReceived := r.find(func(c *chunk) bool {
		return c.is(english.Receiving) && !c.says("get", "gets", "got", "receives", "receive")
	}) != none
	isGain := !hasKind && (r.finds(english.Giving) || !isReceived && r.finds(english.More, english.Upwards))
	isBonus := amount.prev.says("+") && (amount.prev.prev.who != nil && amount.next == none || r.isHealth(amount.next))
	isPenalty := amount.prev.says("minus", "less") && r.last.kind == harmStep && target == none
	switch {
	case !hasVerb && (isGain || r.finds(english.Finding, english.Spending)):
		return 2 * unlikely
	case r.isLevelOf(amount.prev), isBonus, isPenalty, amount.prev.says("roll") && amount.prev.at == 0 && !target.before().is(english.Towards):
		return unlikely
	case hasVerb || hasKind:
		r.takeAll(english.Receiving, english.More)
		return 0
	case amount.next.isUnknown() && !isReceived:
		return unlikely
	case isReceived || r.last.kind == harmStep:
		r.takeAll(english.Receiving)
		return slight
	}
	return r.doubtOfBareNumber(amount, doer, target)
}

// isLevelOf reports whether a number after a chunk would be the level of a condition.
func (r *reading) isLevelOf(c *chunk) bool {
	condition := c.in(r.Rules.Schema.Conditions)
	return condition.set != nil && condition.index >= 0 && (c.says(condition.text) && r.Rules.Conditions[condition.index].MaxLevel > 0 || c.prev.says(",") && c.next.next == none)
}

// doubtOfBareNumber goes by who is named, when no word says what a number is. Foes are mostly harmed.
func (r *reading) doubtOfBareNumber(amount, doer, target *chunk) cost {
	isFoe := func(c *chunk) bool { return c != none && r.party != nil && !slices.Contains(r.party, c.who[0]) }
	followsAside := r.has(func(c *chunk) bool { return c.isAside || c.isRoll }) && amount.prev.is(english.Conjunction)
	switch {
	case r.last.kind == actionStep && !r.leaveHealthAlone(r.last.who):
		return unlikely
	case r.areOpposed(doer.who, target.who), followsAside:
		return 2 * slight
	case target.before().is(english.Towards) && target.at > amount.at, amount.next.says("each") && amount.prev == target,
		isFoe(target) && !r.finds(english.Being, english.Having, english.Leaving),
		r.has(func(c *chunk) bool { return c.is(english.Harming) && !c.prev.is(english.Denial) }):
		return doubtful
	}
	return unlikely
}

// useWeaponUp takes away what is thrown or spent on a blow, if its owner carries it.
func (r *reading) useWeaponUp(doer *chunk) {
	item := r.find(inSet(r.Rules.Schema.Items))
	owners := r.holders(item.in(r.Rules.Schema.Items))
	owner := first([]*chunk{doer, {who: []int64{r.State.Fight.Acting()}}, {who: owners}}, func(c *chunk) bool { return len(c.who) == 1 && slices.Contains(owners, c.who[0]) })
	isVerb := doer != none && item.prev == doer
	isFired := doer != none && !item.before().says("with") && r.find(func(c *chunk) bool { return c.is(english.Consuming) && c.at < item.at && c.prev == doer }) != none
	isAimed := (doer != none || item.next.says("at")) && !item.is(english.Verb) && !item.before().is(english.Harming) && !r.finds(english.Source)
	isOneOfMany := owner != none && r.countOf(owner.who[0], item.in(r.Rules.Schema.Items)) > 1
	comesFirst := doer == none && item.at < r.find(isAmount).or(first(r.clause, isAmount)).at && !item.prev.is(english.Consuming)
	switch {
	case owner == none || doer != none && owner != doer:
	case !isVerb && (r.finds(english.Throwing) || isFired || isAimed && isOneOfMany):
		r.takeAll(english.Throwing)
		r.use(item)
		r.say("take", item.in(r.Rules.Schema.Items).text, "from", r.spell(owner.who))
	case r.finds(english.Harming, english.Source), isVerb, comesFirst && r.harms.kindIn(item) == "":
		r.use(item) // it is only the weapon
	}
}

// partOf halves an amount, or shares it out, if the clause says so and that comes out right.
func (r *reading) partOf(amount string, who []int64, values map[string]string) string {
	n, err := strconv.Atoi(amount)
	half := r.find(ofClass(english.Half))
	switch {
	case err != nil:
		return amount
	case r.finds(english.Sharing) && len(who) > 1 && n%len(who) == 0:
		r.takeAll(english.Sharing)
		r.take(func(c *chunk) bool { return c.amount == strconv.Itoa(len(who)) })
		n /= len(who)
	case half.next.is(english.Possessive): // the amount is that half
		r.use(half)
	case half != none && len(who) == 1 && values != nil && first(r.clause, isPeople).segment == first(r.clause, func(c *chunk) bool { return slices.Equal(c.who, who) }).segment:
		r.takeAll(english.Half, english.Saving, english.Missing)
		n /= 2
	}
	return strconv.Itoa(n)
}

// addBlows adds a step as many times as the clause says, unless it goes on to give each its own amount.
func (r *reading) addBlows(s step, amount *chunk) bool {
	if amount.series != nil {
		for _, one := range amount.series {
			r.add(s.with(s.who, one))
		}
		return true
	}
	times := r.take(func(c *chunk) bool {
		return c.says("twice") || isAmount(c) && (c.prev.says("x") || c.next.says("x", "times", "hits", "swings"))
	})
	count, _ := times.number()
	if times.says("twice") {
		count = 2
	}
	if amount.next.says(",", "and", "then") && amount.next.after().amount != "" || amount.next.amount != "" || amount.next.next.says("then") || count > 20 {
		count = 1
	}
	for range max(1, count) {
		r.add(s)
	}
	return true
}

// readFelling reads that someone goes down, with no number given.
func readFelling(r *reading) bool {
	verb := r.take(ofClass(english.Felling)).or(r.take(func(c *chunk) bool { return c.says("down") && c.prev.who != nil }))
	_, target := r.cast()
	isManner := strings.HasSuffix(verb.next.tokens[0].key, "ing") && verb.next.next == none // goes down screaming
	isAll := verb.next.segment != verb.segment || verb.after().segment != verb.segment || verb.after() == target || isManner
	if verb != none && target == none && isAll && r.last.kind == harmStep && len(r.object) == 1 { // it only tells what the blow did
		trial, err := r.try(r.textOf(&r.parse))
		return err == nil && trial.After.Defeated(r.object[0])
	}
	if verb == none || target == none || r.Rules.Health < 0 || !isAll {
		return false
	}
	r.doubt += slight
	return r.say("set", r.spell(target.who), r.statName(r.Rules.Health), "0")
}

// step gives a step that writes the pattern with its first characters and its first number, and some other values.
func (p *pattern) step(kind stepKind, who []int64, amount string, values map[string]string) step {
	return step{who: who, amount: amount, kind: kind, write: func(who, amount string) string {
		all := maps.Clone(values)
		all[p.slot(func(s *slot) bool { return s.role == targetRole }).Name] = who
		all[p.slot(func(s *slot) bool { return s.Type.Numeric() }).Name] = amount
		return p.Write(all)
	}}
}
