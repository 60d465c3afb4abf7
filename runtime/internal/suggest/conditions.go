package suggest

import (
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/english"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/lang/words"
)

// readCondition reads a condition or a marker coming on or going off.
func readCondition(r *reading) bool {
	c := r.findCondition()
	condition := c.in(r.Rules.Schema.Conditions)
	switch {
	case c != none:
	case r.finds(english.Curing) && r.finds(english.Everything, english.State) && r.find(saying("damage")).or(r.find(r.isStat)) == none:
		return readClearingAll(r)
	case r.finds(english.Freeing):
		return readFreeing(r)
	default:
		c, condition = r.newMarker()
	}
	if c == none || c.prev.amount != "" && r.harms != nil && r.harms.kindIn(c) != "" {
		return false
	}
	if r.find(func(item *chunk) bool { return item.isIn(r.Rules.Schema.Items) && item.before().is(english.Consuming) }) != none {
		r.doubt += doubtful + slight // the item may do it
	}
	r.use(c)
	r.take(func(cause *chunk) bool { // Ana is afraid of Bo
		return isPeople(cause) && cause.prev == c.next && c.next.says("by", "of") && r.find(isPeople) != cause
	})
	doer, target := r.cast()
	who := target.who
	if target == none {
		who = r.antecedent()
	}
	if excepted := first(r.clause, isException).excepted; excepted != nil && without(excepted, r.party) == nil {
		who = r.sideOf(target)
	}
	if doer != none && len(c.meanings) > 1 {
		r.doubt += doubtful // it may be the name of what the doer does
	}
	switch {
	case r.goesOff(c, condition, who, target):
		return r.addClearing(c, condition, who, doer, target)
	case who == nil && r.has(ofClass(english.Object, english.Subject)) && len(r.Log) > 0:
		who = r.lastTarget()
	}
	return who != nil && !condition.isPart && !c.next.is(english.Failing) && r.addInflicting(c, condition, who, target)
}

// findCondition finds the chunk that most surely names one, or none.
func (r *reading) findCondition() *chunk {
	set := r.Rules.Schema.Conditions
	return r.find(func(c *chunk) bool {
		isVerb := c.is(english.Common) && c.tokens[0].isPlural() && c.next.isIn(set) // turns invisible
		return c.isIn(set) && !c.in(set).isPart && !c.isLittle() && !isVerb
	}).or(r.find(inSet(set)))
}

// goesOff reports whether a clause ends a condition. In "drops prone" and "a mild broken arm" the words for that mean otherwise.
func (r *reading) goesOff(c *chunk, condition meaning, who []int64, target *chunk) bool {
	isContinued := r.last.kind == clearStep && target == none && !r.finds(english.Verb, english.Subject) && !c.prev.says("now", "but")
	denial := r.find(ofClass(english.Denial))
	isOff := denial != none && !denial.says("nothing", "nobody") || r.finds(english.Curing, english.Less, english.Healing) || r.find(saying("0")) != none
	mayComeOn := c.is(english.Grade) || r.finds(english.Felling) && (english.Affliction.Has(c.tokens[0].key) || c.says("dead"))
	return condition.isOpposite || isContinued || isOff && (!mayComeOn || without(who, r.holders(condition)) == nil)
}

// newMarker finds some words that could name a marker, since the rules have no such condition.
func (r *reading) newMarker() (*chunk, meaning) {
	c := r.find(func(c *chunk) bool {
		return c.is(english.Affliction) && (len(c.tokens) > 1 || c.next.says("on") && c.prev == none || english.Affliction.Has(c.tokens[0].key))
	}).or(r.find(func(c *chunk) bool {
		isSaid := c.prev.says("inflict", "afflict", "+") || c.next.says("on") && r.find(isDuration) != none || c.next.duration != "" || c.next.next.duration != ""
		return c.tokens[0].key == quotation && !r.finds(english.Supposing, english.Turn) || c.isUnknown() && isSaid
	}))
	r.doubt += doubtful
	return c, meaning{set: r.Rules.Schema.Conditions, index: -1, text: `"` + strings.Trim(r.typed(c, c), `"“”„`) + `"`}
}

func (r *reading) addClearing(c *chunk, condition meaning, who []int64, doer, target *chunk) bool {
	holders := r.holders(condition)
	switch {
	case who == nil && len(holders) == 1 && !isStranger(r.clause[0].next):
		who = holders
	case doer != none && without(who, holders) != nil:
		who = doer.who
	case len(who) > 1:
		who = without(who, without(who, holders))
	}
	if who == nil || without(who, holders) != nil {
		return false
	}
	r.takeAll(english.Curing, english.Denial, english.Less, english.Healing, english.Saving)
	r.use(r.find(saying("0")), r.find(func(other *chunk) bool { return other.in(condition.set).text == condition.text }))
	r.weighGap(target, c)
	if r.last.kind == actionStep && !r.stillHas(who[0], condition) {
		return true
	}
	return r.add(step{who: who, write: func(who, _ string) string { return joined("clear", condition.text, "from", who) }, kind: clearStep})
}

// stillHas reports whether someone has a condition after the steps so far.
func (r *reading) stillHas(id int64, condition meaning) bool {
	trial, err := r.try(r.textOf(&r.parse))
	return err != nil || condition.index < 0 || trial.After.State().Character(id).Find(condition.index) >= 0
}

func (r *reading) addInflicting(c *chunk, condition meaning, who []int64, target *chunk) bool {
	var level, label string
	hasLevels := condition.index >= 0 && r.Rules.Conditions[condition.index].MaxLevel > 0
	duration := r.take(isDuration).duration
	if n, isNumber := r.find(isAmount).number(); isNumber && hasLevels {
		if amount := r.take(isAmount); amount.prev.says("by", "+") && r.Rules.Conditions[condition.index].Stacking != model.AddUp && len(who) == 1 {
			n += r.State.Character(who[0]).Detail(condition.index, formula.DetailLevel, formula.Value{}).N
		}
		level = strconv.FormatInt(n, 10)
	} else if last := r.clause[len(r.clause)-1]; isNumber && duration == "" && r.find(isAmount).next.next == none && last.next.amount == "" && r.find(isAmount).prev.says(",") {
		r.take(isAmount)
		duration, r.doubt = words.Count(int(n), "round"), r.doubt+doubtful
	}
	label = r.takeLabel(c)
	r.takeAll(english.More, english.Receiving, english.Giving, english.Felling, english.Inflicting, english.Rank, english.State)
	r.weighInflicting(c, condition, target)
	isNothingNew := without(who, r.holders(condition)) == nil && !hasLevels && duration == "" && label == ""
	if isNothingNew || r.last.kind == actionStep && condition.index >= 0 && duration == "" && r.hasGained(who[0], condition) {
		return r.steps != nil
	}
	if duration != "" && !strings.HasPrefix(duration, "until") {
		duration = "for " + duration
	}
	write := func(who, _ string) string {
		return joined("inflict", condition.text, level, label, "on", who, duration)
	}
	return r.add(step{who: who, write: write, kind: inflictStep})
}

// weighInflicting doubts the name of a condition that may be only a word of the story.
func (r *reading) weighInflicting(c *chunk, condition meaning, target *chunk) {
	if c.is(english.Common, english.Element) && !strings.HasSuffix(c.tokens[0].text, "ed") {
		r.doubt += slight
		if strings.HasSuffix(condition.text, "ed") {
			r.doubt += doubtful
		}
	}
	if target.next != c && c.next != target && !c.tokens[0].isCapitalised() && c.prev.says("the") && !c.before().is(english.Receiving) {
		r.doubt += unlikely // it is only spoken of: to resist the poison
	}
	isNoun := c.prev.who == nil && c.at > 0 && !c.prev.is(english.Conjunction) && !c.next.is(english.Object) && c.next.who == nil
	isDoneToAStranger := c.prev == target && c.next.is(english.Article) // Ana blinds the snake
	if c.tokens[0].isPlural() && !strings.HasSuffix(condition.text, "s") && (isNoun || isDoneToAStranger) {
		r.doubt += unlikely
	}
	r.weighGap(target.or(r.clause[0]), c)
}

func (r *reading) hasGained(id int64, condition meaning) bool {
	trial, err := r.try(r.textOf(&r.parse))
	r.forbidsDice = r.forbidsDice || trial.Rolls && r.last.kind == actionStep && len(r.steps) == 1 && r.clause[0].segment == r.clause[0].prev.segment
	return err == nil && r.stillHas(id, condition)
}

// takeLabel takes what a condition is called: some text in quotes or, if its own name only says how bad it is, the words after that.
func (r *reading) takeLabel(condition *chunk) string {
	if quoted := r.take(func(c *chunk) bool { return c.tokens[0].key == quotation }); quoted != none {
		return `"` + quoted.tokens[0].text + `"`
	}
	if row := condition.next.next; condition.next.says("on") && row.meanings != nil && !r.used.has(row) { // concentrating on bless
		r.use(row)
		return `"` + r.typed(row, row) + `"`
	}
	if word := r.find(ofClass(english.Affliction)); word != none && word.at < condition.at && condition.is(english.Grade) {
		r.use(word)
		return `"` + word.tokens[0].text + `"`
	}
	end, start := r.clause[len(r.clause)-1], condition.next
	for start != none && start.at <= end.at && (r.used.has(start) || start.isLittle()) {
		start = start.next
	}
	for end.at > start.at && (r.used.has(end) || end.isLittle() || end.is(english.Conjunction)) {
		end = end.prev
	}
	if !condition.is(english.Grade) || start == none || start.at > end.at || start.segment != end.segment {
		return ""
	}
	words := r.chunks[start.at : end.at+1]
	if slices.ContainsFunc(words, func(c *chunk) bool { return c.who != nil || c.amount != "" }) {
		return ""
	}
	r.use(words...)
	return `"` + r.typed(start, end) + `"`
}

// readClearingAll reads that every condition goes.
func readClearingAll(r *reading) bool {
	_, target := r.cast()
	who, before := target.or(&chunk{who: r.object}).who, len(r.steps)
	r.takeAll(english.Curing, english.Everything, english.State)
	if r.last.kind == actionStep {
		return true
	}
	for _, id := range who {
		for _, name := range r.curable(id) {
			r.say("clear", name, "from", r.spell([]int64{id}))
		}
	}
	return len(r.steps) > before
}

// readFreeing reads that someone is rid of the only condition that they have.
func readFreeing(r *reading) bool {
	named := r.take(isPeople)
	r.takeAll(english.Freeing, english.Curing)
	if len(named.who) != 1 || len(r.curable(named.who[0])) != 1 {
		return false
	}
	r.doubt += doubtful
	return r.say("clear", r.curable(named.who[0])[0], "from", r.spell(named.who))
}

// curable names the conditions and markers that a command could clear from someone.
func (v *vocabulary) curable(id int64) (names []string) {
	for _, held := range v.State.Character(id).Held {
		if declared := v.Rules.Conditions[held.Condition]; !declared.Hidden {
			names = append(names, words.Spoken(declared.Name))
		}
	}
	for _, marker := range v.State.Character(id).Markers {
		names = append(names, roster.Spelt(marker.Name))
	}
	return names
}
