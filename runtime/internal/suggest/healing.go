package suggest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/english"
	"github.com/houserule-dev/houserule/runtime/internal/event"
)

// readHealing reads an amount of healing, and uses up the item or the feature that gave it.
func readHealing(r *reading) bool {
	if r.heals == nil {
		return false
	}
	amount, remedy := r.take(r.isOfHealth), r.take(r.isRemedy)
	isRisen, isHealing := r.finds(english.Rising), r.takeHealingWords(amount, remedy)
	doer, who := r.castOfHealing(remedy)
	size := amount.amount
	if amount == none && r.last.kind == harmStep && r.takeAll(english.Repeating, english.Half) {
		size = r.halved(r.last.amount, r.has(ofClass(english.Half)))
	}
	if !isHealing || size == "" || who == nil || len(doer.who) > 1 || !r.useRemedyUp(remedy, doer, who) {
		return false
	}
	if r.find(func(c *chunk) bool { return c.is(english.Harming) && c.isVerbOfSomeone() && c.at < amount.at }) != none {
		r.doubt += unlikely // the amount is of a blow
	}
	r.takeAll(english.More, english.Upwards, english.Receiving, english.Consuming, english.Reversing, english.Blocking, english.Giving)
	r.use(r.find(r.isHealth), r.find(saying("damage")))
	if isRisen && r.last.kind == actionStep && r.Rules.Health >= 0 {
		return r.say("set", r.spell(who), r.statName(r.Rules.Health), size)
	}
	r.weighRepetition(who, true)
	return r.add(r.heals.step(healStep, who, r.partOf(size, who, nil), map[string]string{})) && (!isRisen || r.rouse(who))
}

// castOfHealing is who gives some healing, which may be none, and who gets it.
func (r *reading) castOfHealing(remedy *chunk) (doer *chunk, who []int64) {
	doer, target := r.cast()
	switch {
	case doer != none && target.next == remedy && remedy.prev.prev.is(english.Preposition, english.Consuming) && !remedy.next.says("down", "into"): // Ana drinks Bo's
		return target, doer.who
	case target == none && r.last.kind == harmStep && r.subject != nil && !first(r.clause, ofClass(english.Healing)).next.is(english.Object): // Ana bites Bo and heals
		return doer, r.subject
	case target != none && (doer != none || remedy == none || r.object == nil || !target.next.is(english.Healing)):
		return doer, r.sideOf(target)
	case r.antecedent() == nil && remedy != none:
		return doer, r.userOf(remedy.meanings[0], nil)
	case r.last.spending != "" && r.last.who != nil:
		return doer, r.last.who
	}
	return doer, r.antecedent()
}

// takeHealingWords takes the words that say that an amount is healing, and reports whether they are enough.
func (r *reading) takeHealingWords(amount, remedy *chunk) bool {
	if r.find(r.isHealingRow) != none {
		r.doubt += doubtful // the row may have an action of its own
	}
	isUndoing := r.undoesHarm()
	isSuffered := amount.prev.is(english.Receiving) && amount.prev.prev.who != nil && r.find(ofClass(english.Rising)).segment < amount.segment && r.finds(english.Rising)
	isMeasured := slices.ContainsFunc([]*chunk{amount.prev, amount.next, amount.after()}, ofClass(english.Upwards)) ||
		r.isHealth(amount.next) && amount.next.next.is(english.Upwards)
	hasVerb := r.takeAll(english.Healing, english.Rising) || r.takeName(r.heals) || isMeasured || isUndoing || r.take(r.isHealingRow) != none
	switch {
	case amount.prev.says("to", "=") && !r.isLabelOf(r.heals, amount.prev.prev), r.finds(english.Less) && !isUndoing, isSuffered, r.finds(english.Finding) && amount.next.is(english.Healing):
		return false
	case hasVerb:
		return true
	case remedy != none: // unless the amount is how many, or a price
		return !r.finds(english.Buying, english.Selling, english.Finding, english.Creating) && (!r.finds(english.Giving) || amount.prev != remedy)
	case r.last.kind == goodsStep && r.clause[0].says("and") && r.way.to != nil: // regains 10 mana and 30 hp
		return r.isHealth(amount.next)
	case r.last.spending != "":
		return r.finds(english.Receiving, english.More)
	}
	isSigned := r.find(saying("+")) != none && r.last.kind != harmStep && r.last.kind != goodsStep && !amount.prev.prev.isUnknown() && !amount.next.isUnknown()
	return r.finds(english.More) && !r.finds(english.Harming) && (isSigned || r.find(r.isHealth) != none)
}

// rouse clears whatever would keep someone out of the fight after the steps so far, for a line that says that they get up.
func (r *reading) rouse(who []int64) bool {
	isDown := func(text string) bool {
		trial, err := r.try(text)
		return err != nil || trial.After.Defeated(who[0])
	}
	if up := first(r.clause, func(c *chunk) bool { return c.in(r.Rules.Schema.Conditions).isOpposite }); up != none && r.stillHas(who[0], up.in(r.Rules.Schema.Conditions)) {
		r.say("clear", up.in(r.Rules.Schema.Conditions).text, "from", r.spell(who))
	}
	if text := r.textOf(&r.parse); len(who) == 1 && isDown(text) {
		for _, name := range r.curable(who[0]) {
			if clearing := joined("clear", name, "from", r.spell(who)); !isDown(text + "; " + clearing) {
				return r.say(clearing)
			}
		}
	}
	return true
}

// isRemedy reports whether a chunk is an item or a feature that heals.
func (r *reading) isRemedy(c *chunk) bool {
	item, feature := c.in(r.Rules.Schema.Items), c.in(r.Rules.Schema.Features)
	itemHeals := item.set != nil && (strings.Contains(item.text, "heal") || item.index >= 0 && r.calls(r.Rules.Items[item.index].Body, r.heals))
	featureHeals := feature.set != nil && feature.index < len(r.Rules.Features) && r.calls(r.Rules.Features[feature.index].Body, r.heals)
	isCounted := c.prev.says("+") || c.prev.amount != ""
	return itemHeals && !isCounted || featureHeals
}

// isHealingRow reports whether a chunk is a row of a table, such as a spell, whose name says that it heals.
func (r *reading) isHealingRow(c *chunk) bool {
	return c.meanings != nil && slices.ContainsFunc(c.tokens, func(t *token) bool { return english.Healing.Has(t.key) || t.stem == english.Stem("heal") })
}

// userOf picks who uses an item or a feature: the first of some who has it, or else whoever is acting, or the only one who has it.
func (r *reading) userOf(m meaning, named []int64) []int64 {
	holders := r.holders(m)
	for _, id := range slices.Concat(named, r.subject, []int64{r.State.Fight.Acting()}) {
		if slices.Contains(holders, id) {
			return []int64{id}
		}
	}
	if len(holders) == 1 && named == nil {
		return holders
	}
	return nil
}

// useRemedyUp spends what healed someone, since the line has said how much it did. It reports whether anyone can have.
func (r *reading) useRemedyUp(remedy, doer *chunk, healed []int64) bool {
	m := cmp.Or(remedy.in(r.Rules.Schema.Items), remedy.in(r.Rules.Schema.Features))
	if remedy == none {
		return true
	}
	owner := r.userOf(m, slices.Concat(doer.who, healed))
	switch {
	case owner == nil:
		return false
	case m.set == r.Rules.Schema.Items:
		return r.say("take", m.text, "from", r.spell(owner))
	}
	uses := r.usesOf(owner[0], m)
	return !uses.Counted || r.Rules.Features[m.index].Cost == nil && r.say("set", r.spell(owner), m.text, "uses", fmt.Sprint(max(0, uses.Left-1)))
}

func (r *reading) usesOf(id int64, feature meaning) event.Feature {
	c := r.State.Character(id)
	return r.Reader.Feature(id, &c.Features[c.FindFeature(feature.index)])
}
