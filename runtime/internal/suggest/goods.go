package suggest

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/english"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
)

// Goods are what is counted on a sheet and can come, go or change hands: items, things, and stats such as money.

// A transfer is where goods go. Either end may be nobody.
type transfer struct{ from, to []int64 }

func (l *line) statName(index int) string { return words.Spoken(l.Rules.Stats[index].Name) }

// takeStat takes a stat, with the rank or the row that picks it out of its family. Its set is nil if there is none.
func (r *reading) takeStat(passes test) (*chunk, meaning) {
	c := r.take(passes)
	m := c.in(r.Rules.Schema.Stats)
	if m.family == nil {
		return c, m
	}
	row := r.takeRow(m.family.Table)
	for i, stat := range r.Rules.Stats {
		if stat.Family == m.family && !stat.IsMaximum && row.set != nil && stat.Row == formula.Nth(row.index) {
			return c, meaning{set: m.set, index: i, text: r.statName(i)}
		}
	}
	return c, meaning{}
}

// takeGoods takes an item, a stat other than health, or else some words that could name a new thing.
func (r *reading) takeGoods() (*chunk, meaning) {
	items := r.Rules.Schema.Items
	isStat := func(c *chunk) bool {
		return r.isStat(c) && !r.isHealth(c) && !r.Rules.Stats[c.in(r.Rules.Schema.Stats).index].Type.List
	}
	isCounted := func(c *chunk) bool {
		isPrice := (c.prev.prev.says("for") || c.is(english.Money)) && r.finds(english.Buying, english.Selling) || c.prev.isAside
		isAdjective := c.prev.says("the") && c.next.is(english.Common) && !c.next.is(english.Verb) && c.next.next.tokens[0].isPlural() // the rope bridge snaps
		isVerb := c.is(english.Verb) && c.isVerbOfSomeone() && !c.next.says("+", "-", "=")
		return (c.isIn(items) || isStat(c) && !c.next.is(english.Saving)) && !isPrice && !isAdjective && !isVerb && !c.prev.says("to")
	}
	switch c := r.find(isCounted); {
	case c.isIn(items) && (!isStat(c) || !c.in(items).isPart):
		r.use(c)
		return c, c.in(items)
	case c != none:
		return r.takeStat(func(other *chunk) bool { return other == c })
	}
	if verb := r.find(ofClass(english.Paying)); verb != none && r.money.set != nil && r.find(isAmount).next.segment != r.find(isAmount).segment {
		return verb, r.money
	}
	return r.takeNewThing()
}

// takeNewThing takes some words that are given, found or counted, and so could name a thing.
func (r *reading) takeNewThing() (*chunk, meaning) {
	isNoun := func(c *chunk) bool {
		isOnlyANoun := c.who == nil && c.is(english.Open) && !c.is(english.Verb, english.Little)
		isGoods := c.is(english.Money) || c.is(english.Gear) && c.prev.is(english.Article)
		return c.isUnknown() || c.tokens[0].key == quotation || c.meanings == nil && (isOnlyANoun || isGoods)
	}
	start := r.find(func(c *chunk) bool { return isNoun(c) && isAcquired(c) })
	end := start
	for end != none && (isNoun(end.next) || end.next.is(english.Gear) || end.next.says("of") && isNoun(end.next.next)) && end.next.segment == end.segment {
		end = end.next
	}
	if start == none {
		return none, meaning{}
	}
	r.use(r.chunks[start.at : end.at+1]...)
	r.doubt += doubtful + slight
	isSurelyGoods := start.is(english.Money, english.Gear) || start.tokens[0].key == quotation
	hasVerb := r.has(ofClass(english.Finding, english.Giving, english.Buying, english.Taking, english.Receiving)) || r.has(saying("+", "gains"))
	if isPurpose := start.before().prev.says("to"); isPurpose || !isSurelyGoods && !hasVerb {
		r.doubt += unlikely
	}
	return start, meaning{set: r.Rules.Schema.Items, index: -1, text: `"` + strings.Trim(r.typed(start, end), `"“”„`) + `"`}
}

// isAcquired reports whether the words around a chunk have it counted, given or got.
func isAcquired(c *chunk) bool {
	lead := c.before()
	isCounted := lead.amount != "" || c.next.says("+")
	isGiven := lead.is(english.Giving) || lead.who != nil && lead.prev.is(english.Giving)
	isGot := lead.is(english.Finding, english.Buying) || lead.is(english.Taking) && c.prev.says("the") || lead.says("gets") && c.is(english.Gear)
	return isCounted || isGiven || isGot
}

// readGoods reads goods being gained, lost, used or handed over.
func readGoods(r *reading) bool {
	c, goods := r.takeGoods()
	if goods.set == nil {
		return false
	}
	r.clause = where(r.clause, func(w *chunk) bool { // what falls or is thrown in an earlier segment is something else
		isOfOtherGoods := w.segment > c.segment && w.is(english.Less, english.More) && w.next.amount != "" && r.isCountable(w.next.next)
		return !isOfOtherGoods && w.segment >= c.segment || w.segment < c.segment && !w.is(english.Downwards, english.Upwards, english.Throwing, english.Discarding)
	})
	isItem, isNew := goods.set == r.Rules.Schema.Items, !c.isIn(goods.set) && goods != r.money
	isBought, isSold, amount := r.takeAll(english.Buying), r.takeAll(english.Selling), r.takeAmountOf(c, goods)
	switch {
	case isItem && !isNew && amount.prev.says("on", "="):
		return r.addRecount(goods, amount)
	case amount.or(r.find(ofClass(english.Half))).prev.says("to", "at", "on", "="), amount == none && r.finds(english.Full, english.Empty) && !r.finds(english.Less):
		return false // it is for readSetting
	}
	way, isUsed := r.wayOf(c, goods, amount, isBought, isSold)
	switch {
	case isUsed:
		return r.addUse(goods, way)
	case way.from == nil && way.to == nil, isNew && (way.from != nil || r.finds(english.Harming) || len(goods.text) < len(`"key"`)):
		return false
	case !isItem:
		r.weighRepetition(slices.Concat(way.from, way.to), false)
	}
	count := r.countOfGoods(amount, goods, way)
	r.addTransfer(goods, way, count)
	if isBought || isSold || goods == r.money && way.to == nil && c.next.says("on", "for") {
		r.addPrice(way, count)
	}
	r.way = way
	return count != "" && count != "0"
}

// takeAmountOf takes the number that counts some goods, and is no price.
func (r *reading) takeAmountOf(c *chunk, goods meaning) *chunk {
	amount := r.take(func(n *chunk) bool {
		mayBeOurs := (n.after() == c || !n.prev.says("for", "at")) && n.next.meanings == nil && (n.segment == c.segment || n.next.segment != n.segment)
		isInName := n.prev.says("+") && n.prev.prev.is(english.Article) // a +1 sword
		return isAmount(n) && !isInName && (n.next == c || mayBeOurs)
	})
	switch n, _ := amount.number(); {
	case goods.set == r.Rules.Schema.Stats && amount != none && amount.at < c.at && amount.after() != c:
		r.weighGap(amount, c)
		r.doubt += doubtful + slight
	case goods.set == r.Rules.Schema.Items && goods.index >= 0 && (n > 9 || c.prev.is(english.Possessive, english.Article) && r.finds(english.Consuming)) && amount.at > c.at:
		r.doubt += unlikely // it may be what the item does
	}
	return amount
}

// addRecount gives or takes what leaves someone with so many of an item.
func (r *reading) addRecount(goods meaning, amount *chunk) bool {
	who := r.take(isPeople).who
	n, isNumber := amount.number()
	if !isNumber || len(who) != 1 {
		return false
	}
	way, change := transfer{to: who}, n-r.countOf(who[0], goods)
	if change < 0 {
		way, change = transfer{from: who}, -change
	}
	r.takeAll(english.Being)
	r.addTransfer(goods, way, fmt.Sprint(change))
	return true
}

// countOfGoods is how many go to or from each: a number, a share, a half, all that there is, or one.
func (r *reading) countOfGoods(amount *chunk, goods meaning, way transfer) string {
	var had int64
	if len(way.from) == 1 {
		had = r.amountOf(way.from[0], goods)
	}
	isOne := r.has(saying("a", "an", "+")) || r.finds(english.Counter) || had == 1
	switch {
	case strings.Contains(amount.amount, "/"):
		return ""
	case amount != none:
		return r.partOf(amount.amount, way.to, nil)
	case r.takeAll(english.Half):
		return strconv.FormatInt(had/2, 10)
	case r.has(saying("one")):
	case r.takeAll(english.Everything) || first(r.clause, func(c *chunk) bool {
		return c.isIn(goods.set) && c.tokens[len(c.tokens)-1].isPlural() && !strings.HasSuffix(goods.text, "s")
	}) != none && had > 0:
		return strconv.FormatInt(had, 10)
	case goods.set == r.Rules.Schema.Stats && r.Rules.Stats[goods.index].Maximum < 0 && r.Rules.Schema.StatSigns[goods.index].ByHand && !isOne:
		return ""
	}
	return "1"
}

func (r *reading) amountOf(id int64, goods meaning) int64 {
	if goods.set == r.Rules.Schema.Stats {
		return r.State.Character(id).Base[goods.index].N
	}
	return r.countOf(id, goods)
}

// wayOf tells where goods go, by the verb and by who is named. isUsed is set if an item is used, by way.from on way.to.
func (r *reading) wayOf(c *chunk, goods meaning, amount *chunk, isBought, isSold bool) (way transfer, isUsed bool) {
	isUsable := goods.set == r.Rules.Schema.Items && goods.index >= 0 && r.Rules.Items[goods.index].Rules != nil && (amount == none || amount.amount == "1")
	owner := r.take(func(p *chunk) bool {
		isPossessive := p.next == c && strings.HasSuffix(strings.ToLower(r.typed(p, p)), "s") && p.prev != none && !p.isCrowd
		return isPeople(p) && (p.before().is(english.Origin) || isPossessive && r.finds(english.Taking, english.Consuming) && r.find(isPeople) != p)
	})
	doer, target := r.cast()
	switch isSubject := target != none && doer == none && !target.before().is(english.Towards, english.Giving, english.More) && !target.prev.says("for"); {
	case owner != none:
		return r.wayFrom(owner, target, isUsable)
	case doer != none:
		return r.wayBetween(doer, target, isUsable)
	case isSubject || target == none:
		return r.wayOfOne(target, c, goods, isUsable, isBought, isSold)
	case isUsable && target.before().says("on", "at"):
		r.takeAll(english.Consuming, english.Throwing)
		return transfer{r.userOf(goods, nil), target.who}, true
	case r.takeAll(english.Less):
		return transfer{from: r.sideOf(target)}, false
	}
	if !r.takeAll(english.Giving, english.More, english.Finding) {
		r.doubt += slight
		if !target.before().says("to", "for") {
			r.doubt += unlikely
		}
	}
	return transfer{r.way.from, r.sideOf(target)}, false
}

// sideOf is who a chunk names. Everyone who gains or spends is the party, and not its foes as well.
func (r *reading) sideOf(c *chunk) []int64 {
	if c.is(english.Everyone) && r.party != nil {
		return where(c.who, func(id int64) bool { return slices.Contains(r.party, id) })
	}
	return c.who
}

func (r *reading) wayFrom(owner, other *chunk, isUsable bool) (way transfer, isUsed bool) {
	switch isTaken := r.takeAll(english.Taking, english.Receiving, english.Giving, english.Finding, english.Less); {
	case other == none:
		return transfer{owner.who, r.way.to}, false
	case isTaken && !r.finds(english.Consuming):
		return transfer{owner.who, other.who}, false
	}
	return transfer{owner.who, other.who}, isUsable && (other.before().says("on") || r.takeAll(english.Consuming))
}

func (r *reading) wayBetween(doer, target *chunk, isUsable bool) (way transfer, isUsed bool) {
	way = transfer{doer.who, target.who}
	if target.prev.says(",") {
		r.doubt += unlikely // it may be the subject of another clause
	}
	switch isOn := target.before().says("on", "at", "into", "in") && !r.finds(english.Giving); {
	case isUsable && (isOn || !r.finds(english.Giving, english.Throwing, english.Taking) && !target.before().says("to")):
		r.takeAll(english.Consuming, english.Throwing, english.Rising, english.Healing)
		return way, true
	case isOn && (r.takeAll(english.Throwing, english.Consuming)):
		r.object = target.who
		return transfer{from: doer.who}, false
	case r.takeAll(english.Giving, english.Throwing), r.finds(english.Sharing), target.before().says("to") && !r.finds(english.Changing) && (!isUsable || !doer.next.isUnknown()):
		return way, false
	case r.find(ofClass(english.Taking)).at < target.at && r.takeAll(english.Taking):
		return transfer{target.who, doer.who}, false
	}
	return transfer{}, false
}

// wayOfOne is wayOf for a clause that names only its subject, or nobody.
func (r *reading) wayOfOne(subject, c *chunk, goods meaning, isUsable, isBought, isSold bool) (way transfer, isUsed bool) {
	who := r.sideOf(subject)
	if subject == none {
		who = r.unnamedOwner(goods)
	}
	isCarried := who != nil && without(who, r.holders(goods)) == nil
	hasVerb := r.finds(english.Changing, english.Receiving, english.Upwards, english.Downwards)
	switch {
	case isBought:
		return transfer{to: who}, false
	case isSold:
		return transfer{from: who}, false
	case subject == none && r.last.kind == goodsStep && !hasVerb && c.next.amount == "":
		return r.way, false
	case r.finds(english.Sharing) && len(who) > 1:
		r.takeAll(english.Finding, english.More)
		return transfer{to: who}, false
	case isUsable && isCarried && (r.takeAll(english.Consuming) || !hasVerb || r.take(saying("takes")) != none):
		r.weighGap(subject, c)
		return transfer{who, who}, true
	case isUsable && r.takeAll(english.Consuming):
		return transfer{to: who}, true
	}
	return r.gainOrLoss(subject, c, goods, who), false
}

// gainOrLoss tells by its verb whether a clause has someone gain goods or lose them.
func (r *reading) gainOrLoss(subject, c *chunk, goods meaning, who []int64) transfer {
	holders := r.holders(goods)
	isCarried := who != nil && without(who, holders) == nil
	isPool := goods.set == r.Rules.Schema.Stats && r.Rules.Stats[goods.index].Maximum >= 0
	switch {
	case r.takeAll(english.Less), isCarried && c.prev.is(english.Possessive) && r.finds(english.Consuming),
		!r.finds(english.More, english.Finding) && r.takeAll(english.Consuming, english.Discarding, english.Throwing, english.Giving, english.Downwards):
		r.takeAll(english.Consuming, english.Discarding)
		return transfer{from: who}
	case isPool && who != nil && r.find(saying("takes", "take", "suffers", "damage")) != none && r.isFull(who[0], goods):
		r.takeAll(english.Receiving, english.Harming)
		return transfer{from: who}
	case len(holders) == 1 && !isCarried && goods.index < 0 && r.takeAll(english.Taking):
		return transfer{holders, who}
	case r.takeAll(english.More, english.Finding, english.Upwards, english.Healing), r.takeAll(english.Receiving, english.Taking):
		r.takeAll(english.Receiving)
		return transfer{to: who}
	case r.clause[0].says("and") && subject == none && r.last.kind == healStep:
		return transfer{to: who} // regains 4 hp and 2 mana
	case isPool && r.has(ofClass(english.Casting)), isPool && r.steps != nil && subject == none && c.next.amount == "", isPool && c.in(goods.set).family != nil:
		r.doubt += slight
		return transfer{from: who}
	case r.finds(english.Every) || subject.isCrowd:
		r.doubt += slight
		return transfer{to: who}
	}
	return transfer{}
}

// isFull reports whether a pool is one that counts down from its maximum, as far as one sheet shows.
func (r *reading) isFull(id int64, pool meaning) bool {
	most, _ := r.Reader.Stat(id, r.Rules.Stats[pool.index].Maximum) // one that cannot be worked out is refused when it is tried
	return r.Rules.Stats[pool.index].Default == nil || r.amountOf(id, pool) == most.N
}

// unnamedOwner is whose goods a clause that names nobody is about.
func (r *reading) unnamedOwner(goods meaning) []int64 {
	holders := r.holders(goods)
	switch isShared := r.finds(english.Every, english.Sharing) || r.find(saying("they", "them", "we")) != none; {
	case goods.set == r.Rules.Schema.Stats && r.Rules.Stats[goods.index].Shared:
		return []int64{formula.Shared}
	case isShared && len(r.object) < 2 && r.party != nil:
		return r.party
	case r.object != nil && without(r.object, holders) == nil && without(r.subject, holders) != nil:
		return r.object
	case r.subject != nil:
		return r.subject
	case r.object != nil && r.last.kind != harmStep:
		return r.object
	case len(holders) == 1:
		r.doubt += slight
		return holders
	case r.State.Fight.Acting() != 0 && r.steps != nil:
		r.doubt += doubtful
		return []int64{r.State.Fight.Acting()}
	}
	return nil
}

func (r *reading) addUse(item meaning, way transfer) bool {
	if way.to == nil || len(way.from) > 1 && !slices.Equal(way.from, way.to) {
		return false
	}
	text := joined("use", item.text, "on", r.spell(way.to))
	if way.from != nil {
		text = joined(r.spell(way.from), "uses", item.text, "on", r.spell(way.to))
		text, r.subject = strings.TrimSuffix(text, " on "+r.spell(way.from)), way.from
	}
	s := step{who: way.to, write: func(string, string) string { return text }, kind: actionStep}
	if way.from != nil {
		s.spending = joined("take", item.text, "from", r.spell(way.from))
	}
	return r.add(s)
}

// addTransfer adds the steps that move some goods.
func (r *reading) addTransfer(goods meaning, way transfer, count string) {
	object := r.object
	add := func(who []int64, write func(who, n string) string) {
		r.add(step{who: who, amount: count, write: write, kind: goodsStep})
	}
	some := func(n string) string { return strings.TrimPrefix(n+" "+goods.text, "1 ") }
	switch {
	case goods.set == r.Rules.Schema.Stats:
		each, err := strconv.Atoi(count)
		if total := strconv.Itoa(each * max(1, len(way.to))); err == nil && len(way.from) == 1 {
			r.addChange(way.from, goods, -1, total)
		} else {
			r.addChange(way.from, goods, -1, count)
		}
		r.addChange(way.to, goods, 1, count)
	case way.from == nil:
		add(way.to, func(who, n string) string { return joined("give", some(n), "to", who) })
	case way.to == nil:
		add(way.from, func(who, n string) string { return joined("take", some(n), "from", who) })
	default:
		add(way.to, func(who, n string) string { return joined(r.spell(way.from), "gives", some(n), "to", who) })
		if goods.index >= 0 && r.Rules.Items[goods.index].Rules != nil {
			r.last.spending = joined("take", some(count), "from", r.spell(way.from))
		}
	}
	if way.to == nil && object != nil {
		r.object = object
	}
}

// addChange moves a stat up or down: by the game's own action for that, or by gains and spends, or else by setting it.
func (r *reading) addChange(who []int64, stat meaning, sign int, count string) {
	at := slices.IndexFunc(r.patterns, func(p *pattern) bool { return p.sign == sign && p.moves(stat) })
	n, err := strconv.ParseInt(count, 10, 48)
	switch {
	case who == nil:
	case at >= 0:
		r.add(r.patterns[at].step(goodsStep, who, count, map[string]string{}))
	case r.Rules.Schema.StatSigns[stat.index].ByHand && who[0] != formula.Shared || err != nil:
		verb := "gains"
		if sign < 0 {
			verb = "spends"
		}
		r.add(step{who: who, amount: count, write: func(who, n string) string { return joined(who, verb, n, stat.text) }, kind: goodsStep})
	default:
		for _, id := range who {
			r.addSetting([]int64{id}, stat.text, fmt.Sprint(r.amountOf(id, stat)+int64(sign)*n))
		}
	}
}

// addPrice pays for what was bought, or is paid for what was sold.
func (r *reading) addPrice(way transfer, count string) {
	price := r.find(func(c *chunk) bool {
		return isAmount(c) && (c.next.meanings != nil || c.next.isUnknown() || c.next.is(english.Money))
	})
	n, isNumber := price.number()
	_, money := r.takeGoods()
	if money.set == nil && price == none { // for 250
		price, money = r.find(func(c *chunk) bool { return isAmount(c) && c.prev.says("for") }), r.money
		n, isNumber = price.number()
	}
	if isNumber && money.set != nil {
		if items, _ := strconv.ParseInt(count, 10, 16); r.takeAll(english.Every) {
			n *= items
		}
		r.use(price)
		r.addTransfer(money, transfer{way.to, way.from}, fmt.Sprint(n))
	}
}

// readFeature reads a feature being used, or its uses being spent or given back.
func readFeature(r *reading) bool {
	c := r.take(inSet(r.Rules.Schema.Features))
	feature := c.in(r.Rules.Schema.Features)
	doer, target := r.cast()
	if doer == none && !target.before().is(english.Towards) {
		doer, target = target, none
	}
	user := r.userOf(feature, doer.who)
	if c == none || user == nil || doer != none && !slices.Equal(user, doer.who) || feature.index >= len(r.Rules.Features) {
		return false
	}
	r.subject = user
	uses := r.usesOf(user[0], feature)
	left, most, isCounted := uses.Left, uses.Uses, uses.Counted
	if n, isNumber := r.find(isAmount).number(); isCounted && (isNumber && r.find(isAmount).next == c || r.finds(english.Less) && isNumber || r.find(saying("back")) != none) {
		if r.takeAll(english.Everything) {
			n = most
		}
		if n = max(n, 1); r.takeAll(english.Less) || !r.takeAll(english.More, english.Upwards) {
			n = -n
		}
		r.takeAll(english.Giving, english.Receiving, english.Consuming)
		r.take(isAmount)
		return r.say("set", r.spell(user), feature.text, "uses", fmt.Sprint(min(most, max(0, left+n))))
	}
	r.takeAll(english.Consuming, english.Less)
	r.weighGap(doer, c)
	text := joined(r.spell(user), "uses", feature.text)
	if target != none {
		text += " on " + r.spell(target.who)
	}
	params := where(r.Rules.Features[feature.index].Params, func(p *model.Param) bool { return p.Type.Numeric() })
	if len(params) == 1 && r.isRemedy(c) && r.find(isAmount) != none {
		text = joined(text, "with", words.Spaced(params[0].Name), r.take(isAmount).amount)
		r.takeAll(english.Healing)
		r.take(r.isHealth)
	}
	return r.add(step{who: target.or(&chunk{who: user}).who, write: func(string, string) string { return text }, kind: actionStep})
}
