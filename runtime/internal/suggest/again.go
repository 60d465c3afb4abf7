package suggest

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/english"
)

// readAgain reads a clause that only does the one before it again, for others or with another amount: "and 5 to Bo", "Ana saves".
func readAgain(r *reading) bool {
	s := r.last
	if s.amount == "" || s.kind == actionStep || r.finds(english.Healing, english.Spending) {
		return false
	}
	amount, target := r.take(r.isOfHealth), r.take(isPeople)
	if r.isSoaked(amount) {
		return target == none && r.lessen(amount)
	}
	saved, next := r.find(isException), amount.next.next
	switch {
	case target.before().is(english.Source), amount.prev.says("to", "minus", "less"):
		return false
	case s.kind == goodsStep && (target == none || amount.prev.says("for") || r.way.to == nil && target.before().is(english.Towards)):
		return false
	case saved != none && s.who == nil && r.finds(english.Failing) && r.takeAll(english.Saving): // all fail but Bo, who saves
		r.steps = r.stepsWithout(nil)
		return r.add(s.with(target.who, s.amount)) && r.add(s.with(saved.excepted, r.halved(s.amount, true))) && r.last.amount != ""
	case r.isLevelOf(amount.prev):
		return false
	case target != none:
	case r.isAtAStranger(amount, none, none):
		return false
	case amount.amount == s.amount && r.takeAll(english.Every): // it only says it again
		return true
	case amount.prev.says(",") && amount.next.says("and") && isAmount(next) && next.next.is(english.Towards) && isPeople(next.after()): // 3 and 5 on Bo
		target = next.after()
	}
	return r.addAgain(amount, target)
}

// readSaver reads that one of several is spared the condition that they have just been given.
func readSaver(r *reading) bool {
	saver := r.take(isPeople)
	if r.last.kind != inflictStep || saver == none || !saver.next.is(english.Saving) || len(saver.who) >= len(r.last.who) {
		return false
	}
	r.use(saver.next)
	r.steps = r.stepsWithout(saver.who)
	return true
}

// isSoaked reports whether an amount is how much of the last blow is kept off: "the shield stops 3".
func (r *reading) isSoaked(amount *chunk) bool {
	return r.last.kind == harmStep && (amount.prev.is(english.Blocking) || amount.prev.says("stops", "minus"))
}

// lessen takes an amount off the last blow, unless the rules would soften that blow themselves.
func (r *reading) lessen(amount *chunk) bool {
	blow, _ := strconv.ParseInt(r.last.amount, 10, 48)
	soaked, _ := amount.number()
	trial, err := r.try(r.last.write(r.spell(r.last.who), "1"))
	if err != nil || r.Rules.Health < 0 || len(r.last.who) != 1 || soaked == 0 || soaked >= blow {
		return false
	}
	had, _ := r.Reader.Stat(r.last.who[0], r.Rules.Health) // one that cannot be worked out has failed the trial
	has, _ := trial.After.Stat(r.last.who[0], r.Rules.Health)
	r.use(amount.prev, r.find(r.isStat), r.find(ofClass(english.Gear)))
	r.steps = r.stepsWithout(r.last.who)
	return had.N-has.N == 1 && r.add(r.last.with(r.last.who, strconv.FormatInt(blow-soaked, 10)))
}

// addAgain repeats the last step with another amount or target. Those who get it instead no longer have the first.
func (r *reading) addAgain(amount, target *chunk) bool {
	s, who := r.last, r.othersIn(target)
	isSaved := r.finds(english.Saving) && !r.finds(english.Denial, english.Failing) && (len(s.who) != 1 || r.has(ofClass(english.Half)) || amount != none)
	isHalved := r.finds(english.Half) || isSaved
	if isHalved && (amount.next.is(english.Saving) || target == none && r.find(func(c *chunk) bool { return c.isAside }) != none) {
		return false // it is the number of the one who saves
	}
	if who == nil && (r.subject == nil || len(s.who) == 1 || !isHalved) {
		who = s.who
	}
	if who == nil || amount == none && !isHalved && (target == none || s.who != nil) {
		return false
	}
	if isHalved || r.find(saying("only", "so", "just")) != none || target != none && len(who) != len(s.who) {
		r.steps = r.stepsWithout(who)
	}
	r.takeAll(english.Receiving, english.Failing, english.Repeating)
	r.take(saying("damage"))
	r.takeAll(english.Everything, english.Full)
	switch {
	case isHalved: // the rest only says why
		r.use(where(r.clause, func(c *chunk) bool { return c.who == nil })...)
	case amount == none:
		r.takeAll(english.Saving, english.Denial, english.Missing)
	}
	end := r.clause[len(r.clause)-1]
	r.weighGap(r.clause[0], end.next.or(end))
	size := cmp.Or(amount.amount, r.halved(s.amount, isHalved))
	r.add(s.with(who, size))
	if amount == none {
		r.last = s
	}
	return size != ""
}

// othersIn is who a chunk names, less those that the line has named already if it says "everyone else" or "the other two".
func (r *reading) othersIn(target *chunk) []int64 {
	other := r.take(ofClass(english.Other))
	if other == none || r.object == nil {
		return target.who
	}
	all := target.who
	if target == none {
		all, _ = r.State.Roster.Resolve(strings.TrimRight(r.State.Name(r.object[0]), "0123456789") + "*")
	}
	for _, s := range r.steps {
		all = without(all, s.who)
	}
	return all
}

// stepsWithout takes some characters out of the latest steps of one kind.
func (r *reading) stepsWithout(who []int64) (steps []step) {
	for _, s := range r.steps {
		isSame := s.kind == r.last.kind && s.amount == r.last.amount
		if isSame {
			s.who = without(s.who, who)
		}
		if s.who != nil || !isSame || s.amount == "" {
			steps = append(steps, s)
		}
	}
	return steps
}

func (r *reading) halved(amount string, isHalved bool) string {
	n, err := strconv.Atoi(amount)
	switch {
	case !isHalved:
		return amount
	case err != nil:
		return "" // the dice would be rolled twice
	}
	return strconv.Itoa(n / 2)
}
