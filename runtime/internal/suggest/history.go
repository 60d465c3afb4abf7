package suggest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/english"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/runtime/internal/event"
)

// A Step is a command of the log.
type Step struct {
	Number int
	Line   string
	Record event.Record
}

// turn is the fighter whose turn the step began, or 0.
func (s Step) turn() int64 {
	for _, e := range slices.Backward(s.Record.Events) {
		if _, isTurn := e.What.(event.Turn); isTurn {
			return e.Who.ID
		}
	}
	return 0
}

func (s Step) concerns(id int64) bool {
	return slices.ContainsFunc(slices.Concat(s.Record.Net, s.Record.Events), func(e event.Event) bool { return e.Who.ID == id })
}

// lastStep is the position of the step that "that was 9" is about, or -1: the last that did more than pass the turn.
func (l *line) lastStep() int {
	for i, step := range slices.Backward(l.Log) {
		if step.turn() == 0 || strings.Contains(step.Line, ";") {
			return i
		}
	}
	return -1
}

// lastTarget is whom the last step harmed, if it did just that.
func (l *line) lastTarget() []int64 {
	bound := l.bind(l.Log[len(l.Log)-1].Line)
	if bound == nil || bound.Phrase.Verb != "" || l.Rules.Actions[bound.Phrase.Owner] != l.Rules.Harms {
		return nil
	}
	return bound.Arg("target").Who()
}

// aboutEarlierSteps reads a line that corrects the last step, does it again or takes it back. Otherwise it gives "".
func (l *line) aboutEarlierSteps() string {
	if l.lastStep() < 0 {
		return l.undoing(nil)
	}
	step := l.Log[l.lastStep()]
	c := &correction{reading: reading{line: l, clause: l.chunks}, was: l.read(step.Line)}
	isRepeat := c.isRepeat()
	isCorrection := !isRepeat && c.takeOpening()
	c.editAll()
	text := c.edited()
	switch isWhole := !c.isLost && c.unread(&c.parse) == nil; {
	case isRepeat && isWhole && !l.has((*chunk).isUnknown) && !strings.Contains(step.Line, ";"):
		return text
	case isCorrection && isWhole && text != step.Line && (c.refersBack || c.hasRejected || len(c.edits) == 1 && !strings.Contains(step.Line, ";")):
		return fmt.Sprintf("amend %d %s", step.Number, text)
	}
	return l.undoing(c.was)
}

// undoing reads a line that takes steps back, in so many words or by denying the last one, which may be nil. The rest is its reason.
func (l *line) undoing(last *line) string {
	verb := first(l.chunks, ofClass(english.Undoing))
	isOnlyRegret := !l.has(func(c *chunk) bool {
		return !c.is(english.Correcting, english.Little, english.Conjunction, english.Denial, english.Earlier) && c.tokens[0].key != "back"
	})
	count := first(l.chunks, isAmount)
	hasOtherSense := len(verb.tokens) == 1 && verb.is(english.Harming, english.Changing) && verb.after().segment == verb.segment && !verb.next.says("that")
	switch {
	case verb.is(english.Earlier) && verb.tokens[0].isPlural(), verb.is(english.Earlier) && l.has(func(c *chunk) bool {
		return c.is(english.Turn, english.Ending) || c.who != nil && c.segment >= verb.segment || isDuration(c)
	}):
		return ""
	case verb != none && count != none && count.segment == verb.segment && count.next.segment != count.segment:
		return strings.TrimSuffix("undo "+count.amount, " 1")
	case count != none:
		return ""
	case verb != none && !hasOtherSense:
		return "undo"
	case isOnlyRegret && l.has(func(c *chunk) bool { return c.is(english.Earlier) || c.says("oops", "whoops", "mistake") }):
		return "undo"
	case last != nil && l.lastStep() == len(l.Log)-1 && l.denies(last):
		return "undo"
	}
	return ""
}

// denies reports whether a line says that just what another did has not happened.
func (l *line) denies(last *line) bool {
	isRepeated := func(c *chunk) bool {
		return last.has(func(old *chunk) bool {
			return c.who != nil && slices.Equal(c.who, old.who) || c.meanings != nil && slices.Equal(c.meanings, old.meanings) || c.says("damage") && old.says("apply")
		})
	}
	named := where(l.chunks, func(c *chunk) bool {
		return c.who != nil || c.meanings != nil && !c.is(english.Little, english.Verb) || c.says("damage")
	})
	return l.has(ofClass(english.Denial)) && len(named) > 1 && len(where(named, isRepeated)) == len(named) && !strings.Contains(last.text, ";")
}

// A correction is the edits that a line asks for in an earlier one.
type correction struct {
	reading
	was   *line
	edits []edit
	// isLost is set if the line rejects what the step did not say, or does not tell which of several values it corrects.
	isLost bool
	// refersBack is set if it starts with "that was" or the like, and hasRejected if it says "not 7".
	refersBack, hasRejected bool
}

type edit struct {
	from, to int
	text     string
}

func (c *correction) isRepeat() bool {
	word := c.find(ofClass(english.Repeating))
	isBare := !c.has(func(other *chunk) bool {
		return other.amount != "" || other.meanings != nil && !other.is(english.Little, english.Verb)
	})
	if word == none || !isBare || c.finds(english.Correcting, english.Rolling, english.Denial) {
		return false
	}
	return c.takeAll(english.Repeating)
}

// takeOpening takes the words that make a line a correction, and reports whether there are any.
func (c *correction) takeOpening() bool {
	opening := first(c.chunks, func(w *chunk) bool {
		return !w.is(english.Conjunction) && !w.says("no", "wait", "sorry", "oops", "actually", "oh", "hmm", "nope")
	})
	c.refersBack = opening.tokens[0].key == "that" || opening.tokens[0].key == "it" || opening.is(english.Correcting) && len(opening.tokens) > 1 ||
		c.has(func(w *chunk) bool {
			return w.says("that", "it") && (w.prev.says("to") && !c.has(saying("another")) || w.prev.is(english.Double, english.Half))
		})
	isSaid := c.takeAll(english.Correcting) || c.chunks[0].says("no", "*", "nope") || c.chunks[len(c.chunks)-1].says("*")
	c.use(c.chunks[:max(0, opening.at)]...)
	c.isLost = c.has(saying("turn")) && !c.has(isDuration)
	amount := c.find(isAmount)
	isInReason := isSaid && amount != none && c.find(ofClass(english.Adding)).segment > amount.segment // 9, I forgot the bonus
	isAddition := c.finds(english.Adding) && !c.refersBack && !isInReason
	return !isAddition && (isSaid || c.refersBack || c.finds(english.Denial) || c.finds(english.Half) && c.find(isAmount) == none)
}

// editAll pairs each value of the line with the one of the step that it replaces, and uses the words that only say the step again.
func (c *correction) editAll() {
	c.editRelatively()
	c.edit(func(w *chunk) string { return w.duration })
	c.editRelative()
	c.edit(func(w *chunk) string {
		if w.rank > 0 && w.meanings == nil {
			return fmt.Sprint(w.rank)
		}
		if isAmount(w) {
			return w.amount
		}
		return ""
	})
	c.edit(func(w *chunk) string { return c.spell(w.who) })
	for _, set := range c.sets {
		if c.was.has(inSet(set)) && c.find(func(w *chunk) bool { return w.isIn(set) && !w.is(english.Little) && !c.isHealth(w) }) != none {
			c.edit(func(w *chunk) string { return w.in(set).text })
		}
	}
	c.editBlow()
	edited := c.used
	hasEdit := func(segment int) bool {
		return c.has(func(w *chunk) bool { return w.segment == segment && edited.has(w) && !w.is(english.Correcting) })
	}
	for _, w := range c.chunks {
		isSaidAgain := c.was.has(func(old *chunk) bool {
			return old.tokens[0].stem == w.tokens[0].stem || w.meanings != nil && slices.Equal(w.meanings, old.meanings)
		})
		isReason := !hasEdit(w.segment) && !isAmount(w) && !isPeople(w) && c.edits != nil
		if isSaidAgain && w.amount == "" || isReason || c.isHealth(w) || w.is(english.Supposing, english.Healing) && !w.is(english.Conditional) {
			c.use(w)
		} else if !c.used.has(w) && w.is(english.Changing) && !w.is(english.Spending, english.Harming, english.Light, english.Correcting, english.Ending) && !w.says("gone") {
			c.isLost = true
		}
	}
}

// editRelatively reads "add 3 to that", "double it" and "half".
func (c *correction) editRelatively() {
	amounts, by := where(c.was.chunks, isAmount), c.find(isAmount)
	if len(amounts) != 1 {
		return
	}
	n, isNumber := amounts[0].number()
	switch {
	case !isNumber:
		return
	case by == none && c.takeAll(english.Double):
		n *= 2
	case by == none && c.takeAll(english.Half):
		c.takeAll(english.Saving)
		n /= 2
	case by.prev.says("add", "plus", "+") || by.next.says("more"):
		change, _ := by.number()
		n += change
	case by.prev.says("minus", "-", "subtract") || by.next.says("less", "fewer"):
		change, _ := by.number()
		n -= change
	default:
		return
	}
	c.use(by, c.find(ofClass(english.More, english.Less)))
	c.replace(amounts[0], fmt.Sprint(max(0, n)))
}

// editRelative reads "wrong orc, I meant 1" and "no, the other one", which pick another of the target's family.
func (c *correction) editRelative() {
	old := first(c.was.chunks, func(w *chunk) bool { return w.family != nil && w.family.isNumbered() })
	name := c.find(func(w *chunk) bool { return w.isVague && w.family == old.family })
	if old != none && c.find(func(w *chunk) bool { return w.family == old.family && !w.isVague }) != none { // orc 3, not 1
		if tag := c.take(func(w *chunk) bool {
			return w.prev.is(english.Rejecting) && slices.Equal(old.family.tagged[w.amount], old.who)
		}); tag != none {
			c.use(tag.prev)
		}
	}
	if old == none || name == none && !c.finds(english.Other) {
		return
	}
	others := without(old.family.all, old.who)
	if tag := c.take(func(w *chunk) bool { return old.family.tagged[w.amount] != nil && w.amount != "" }); tag != none {
		others = old.family.tagged[tag.amount]
	}
	c.use(name, c.find(ofClass(english.Other)))
	if len(others) == 1 {
		c.replace(old, c.spell(others))
	}
}

// edit puts the new one of some values in the place of the old one that the line rejects, or else of the only one that it does not
// repeat. Of several characters, that is the target. valueOf gives "" for a chunk that is no such value.
func (c *correction) edit(valueOf func(*chunk) string) {
	olds := where(c.was.chunks, func(w *chunk) bool { return valueOf(w) != "" })
	var fresh, rejected []*chunk
	for _, w := range where(c.chunks, func(w *chunk) bool { return valueOf(w) != "" && !c.used.has(w) && !w.isVague && !w.isLittle() }) {
		old := first(olds, func(o *chunk) bool { return valueOf(o) == valueOf(w) })
		denial := first([]*chunk{w.before(), w.before().before()}, func(d *chunk) bool {
			return d.is(english.Rejecting) && (d == w.before() || w.before().is(english.Preposition))
		})
		switch {
		case denial != none || old != none && (w.next.says("to") || w.next.tokens[0].key == "should") && w.who == nil:
			c.isLost, c.hasRejected, rejected = c.isLost || old == none, true, append(rejected, old)
		case old != none:
			olds = without(olds, []*chunk{old})
		default:
			fresh = append(fresh, w)
		}
		c.use(w, denial)
	}
	if rejected != nil {
		olds = rejected
	} else if len(olds) > 1 && olds[0].who != nil {
		olds = where(olds, func(w *chunk) bool { return w.before().is(english.Towards) })
	}
	switch {
	case fresh == nil && rejected == nil:
	case len(fresh) != 1 || len(olds) != 1 || olds[0] == none:
		c.isLost = true
	default:
		c.replace(olds[0], valueOf(fresh[0]))
	}
}

// editBlow gives a blow the kind or the flag that it lacked, or makes it healing.
func (c *correction) editBlow() {
	bound, amount := c.bind(c.was.text), first(c.was.chunks, isAmount)
	if c.harms == nil || bound == nil || bound.Phrase.Verb != "" || c.Rules.Actions[bound.Phrase.Owner] != c.harms.action || amount == none {
		return
	}
	end := amount.tokens[len(amount.tokens)-1].to
	if kind := c.take(func(w *chunk) bool { return w.isIn(c.harms.kindSet()) && !w.before().is(english.Rejecting) }); kind != none && !c.was.has(inSet(c.harms.kindSet())) {
		c.edits = append(c.edits, edit{end, end, " " + kind.in(c.harms.kindSet()).text})
	}
	for _, s := range c.harms.slots {
		if s.Type.Is(formula.Flag) && c.edits == nil && c.takeWords(s.labels) {
			c.edits = append(c.edits, edit{len(c.was.text), len(c.was.text), " " + strings.Join(s.labels, " ")})
		}
	}
	if healing := c.take(ofClass(english.Healing)); healing != none && c.heals != nil && c.edits == nil && !healing.before().is(english.Rejecting) {
		c.takeAll(english.Rejecting)
		c.edits = []edit{{0, len(c.was.text), c.heals.step(healStep, nil, "", map[string]string{}).write(c.spell(bound.Arg("target").Who()), amount.amount)}}
	}
	c.takeAll(english.Harming, english.Receiving)
}

func (c *correction) replace(old *chunk, text string) {
	c.edits = append(c.edits, edit{old.tokens[0].from, old.tokens[len(old.tokens)-1].to, text})
}

func (c *correction) edited() string {
	text, limit := c.was.text, len(c.was.text)
	slices.SortStableFunc(c.edits, func(a, b edit) int { return b.from - a.from })
	for _, e := range c.edits {
		if e.to > limit { // two edits of the same words
			c.isLost = true
			break
		}
		text, limit = text[:e.from]+e.text+text[e.to:], e.from
	}
	return text
}
