package suggest

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/houserule-dev/houserule/lang/english"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
)

// readSetting reads a stat being given a value. With none named, that is health.
func readSetting(r *reading) bool {
	c, stat := r.takeStat(func(c *chunk) bool {
		return c.isIn(r.Rules.Schema.Stats) && !c.is(english.Full) && (!c.is(english.Verb) || r.isStat(c))
	})
	if c == none && r.Rules.Health >= 0 && r.last.kind != goodsStep && r.last.kind != actionStep && r.find(inSet(r.Rules.Schema.Items)) == none {
		stat = meaning{set: r.Rules.Schema.Stats, index: r.Rules.Health, text: r.statName(r.Rules.Health)}
		r.doubt += slight
		if r.find(isAmount).next.isUnknown() {
			return false
		}
	}
	if pool := slices.IndexFunc(r.Rules.Stats, func(s *model.Stat) bool { return s.Maximum == stat.index }); stat.set != nil && pool >= 0 && r.finds(english.Half) {
		stat.index, stat.text = pool, r.statName(pool) // down to half his max hp
	}
	if stat.set == nil {
		return false
	}
	owner := r.take(isPeople)
	who := owner.who
	if r.finds(english.Full) {
		who = r.sideOf(owner)
	}
	if owner == none {
		who = r.unnamedOwner(stat)
	}
	if r.subject = who; who == nil {
		return false
	}
	isRisen := r.finds(english.Rising)
	isFilled := r.finds(english.Full) || r.finds(english.Everything) && r.finds(english.Upwards, english.Healing) || r.find(ofClass(english.Half)).prev.is(english.Arriving)
	if r.Rules.Stats[stat.index].Maximum >= 0 && r.find(isAmount) == none && isFilled && !r.finds(english.Less) {
		return r.addFilling(who, stat) && (!isRisen || r.rouse(who))
	}
	value := r.takeValue(c, r.Rules.Stats[stat.index].Type)
	r.takeAll(english.Less, english.More, english.Healing, english.Rising, english.Felling, english.Downwards, english.Upwards)
	if value != "" {
		r.addSetting(who, stat.text, value)
		r.object = who
	}
	return value != "" && (!isRisen || r.rouse(who))
}

func (r *reading) addSetting(who []int64, stat, value string) {
	name := r.spell(who)
	if who[0] == formula.Shared {
		name = ""
	}
	r.say("set", name, stat, value)
}

// addFilling sets one pool or several to their maximum, or to half of it.
func (r *reading) addFilling(who []int64, pool meaning) bool {
	parts := int64(1)
	if r.takeAll(english.Half) {
		parts = 2
		r.take(r.isStat)
	}
	r.takeAll(english.Full, english.Everything, english.Healing, english.More, english.Rising, english.Upwards, english.Downwards)
	for ; pool.set != nil && r.Rules.Stats[pool.index].Maximum >= 0; _, pool = r.takeStat(r.isStat) {
		for _, id := range who {
			most, _ := r.Reader.Stat(id, r.Rules.Stats[pool.index].Maximum) // one that cannot be worked out is refused when it is tried
			r.addSetting([]int64{id}, pool.text, fmt.Sprint(most.N/parts))
		}
	}
	return true
}

// takeValue gives what a clause says that a stat of some type is to be, or "". name is none if the stat is not named.
func (r *reading) takeValue(name *chunk, t formula.Type) string {
	amount := r.find(isAmount)
	switch {
	case t.List && (r.takeAll(english.Empty) || r.take(saying("0")) != none):
		r.takeAll(english.Everything)
		return "none"
	case t.List:
		return ""
	case t.Is(formula.Flag):
		r.doubt += doubtful
		r.weighGap(r.clause[0], name)
		return strconv.FormatBool(!r.takeAll(english.Denial, english.Less) && r.take(saying("false")) == none)
	case !t.Numeric():
		r.weighGap(r.clause[0], name)
		return r.takeRow(t.Set).text
	case amount == none && name != none && r.takeAll(english.Empty):
		r.takeAll(english.Everything)
		return "0"
	}
	return r.takeNumber(name, amount)
}

// takeNumber is takeValue for an amount that a stat is at, or comes to.
func (r *reading) takeNumber(name, amount *chunk) string {
	isLeft := amount.next.says("left", "now") || name.next.says("left")
	isArrival := isLeft || amount.prev.is(english.Arriving) && (name != none || !r.finds(english.Harming) && amount.prev.prev.amount == "")
	isChange := r.finds(english.Changing, english.Harming, english.Healing, english.Receiving) ||
		r.find(func(c *chunk) bool { return c.is(english.Upwards, english.Downwards) && c.segment == name.segment }) != none
	isStatement := amount.at > name.at || r.finds(english.Being, english.Having) || r.find(saying("set")) != none || amount.amount == "0"
	isStated := name != none && isStatement && !isChange
	isSpent := name.prev.says("a") && name.prev.prev.is(english.Less) // so the number is of something else
	if amount == none || isSpent || !isArrival && !isStated {
		return ""
	}
	r.use(amount, r.find(saying("set", "change", "reset")))
	before := r.doubt
	r.weighGap(r.clause[0], amount)
	isOwned := func(c *chunk) bool {
		return c.prev.who != nil && !c.is(english.Verb, english.Little) && c.at < amount.at
	}
	if name == none && r.doubt > before && r.find(isOwned) != none {
		r.doubt += unlikely // it may be a stat that the rules lack
	}
	return amount.amount
}
