package suggest

import (
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/english"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
)

// findDuration has the commands' own reader try the words from a chunk on, and keeps the most that it takes.
func (l *line) findDuration(c *chunk) {
	if c.amount == "" && !c.says("a", "an", "until") || c.who != nil {
		return
	}
	binder := command.NewBinder(l.Rules.Schema, l.State.Roster)
	binder.Everyday = true
	slot := command.Slot{Field: formula.Field{Type: formula.Of(formula.Duration)}}
	text, longest := "", none
	for part := c; part != none && part.at < c.at+8 && !part.says(","); part = part.next {
		text = strings.TrimSpace(text + " " + l.inDuration(part))
		if _, err := binder.Value(slot, command.Split(text)); err == nil {
			c.duration, longest = text, part
		}
	}
	isRank := c.says("a") && c.next.says("second") || c.next.isIn(l.Rules.Schema.Stats) && (len(c.next.tokens) > 1 || c.prev.is(english.Verb))
	isDistance := c.next.says("m") && c.prev.says("from", "at")
	if longest != none && !isRank && !isDistance {
		c.amount = ""
		l.absorb(c, c, longest)
	} else {
		c.duration = ""
	}
}

// inDuration spells a chunk as a duration has it.
func (l *line) inDuration(c *chunk) string {
	if len(c.who) == 1 {
		return l.spell(c.who) + "'s"
	}
	unit, isUnit := l.Rules.Schema.Unit(c.tokens[0].key)
	name := english.Units[english.Singular(c.tokens[0].key)]
	switch isCounted := c.prev.amount != ""; {
	case c.amount != "":
		return c.amount
	case c.says("a", "an"):
		return "1"
	case c.says("more", "the"):
		return ""
	case isCounted && isUnit:
		name = words.Spaced(unit.Name)
		fallthrough
	case isCounted && name != "":
		if c.prev.amount != "1" {
			name += "s"
		}
		return name
	}
	var keys []string
	for _, t := range c.tokens {
		keys = append(keys, t.key)
	}
	return strings.ReplaceAll(strings.Join(keys, " "), " the ", " ")
}

// findAmount joins a number to the words that belong to it, and tells what kind it is.
func (l *line) findAmount(c *chunk) {
	if c.rank > 0 && c.next.is(english.Rank) {
		l.absorb(c, c, c.next)
	}
	n, isNumber := c.number()
	isGlued := c.tokens[0].isGlued
	switch {
	case c.amount == "" || c.who != nil:
	case c.amount == "1/2":
		c.amount, c.classes = "", []english.Class{english.Half}
	case c.says("one", "two", "three") && c.prev.is(english.Other),
		c.says("one") && (c.prev.is(english.Article, english.Earlier) || c.prev.says("last", "next", "nice", "sleeping", "wrong", "big") || c.next.says("of")):
		c.amount, c.classes = "", []english.Class{english.Little}
	case isNumber && c.prev.is(english.Rank) && (c.prev.prev.amount == "" || isGlued || l.isStat(c.next)):
		c.amount, c.rank = "", n
		l.absorb(c, c.prev, c)
	case isNumber && isGlued && c.prev.says("-") && c.prev.prev.says("at", "to"):
		c.amount = "-" + c.amount
		l.absorb(c, c.prev, c)
	case c.next.is(english.Measure) || c.prev.says("worth") || c.prev.is(english.Numbered) && !l.isStat(c.prev):
		c.isAside = true
	case isNumber && c.next.amount == "" && c.tellsOfDice() && (!l.isHealth(c.next) || c.next.next != none):
		c.isRoll = true
	default:
		l.findSum(c)
	}
}

// findSeries joins three or more numbers in a row that are all aimed at someone.
func (l *line) findSeries(c *chunk) {
	var series []string
	last := c
	for next := c; isAmount(next) && !next.isDice(); {
		series, last, next = append(series, next.amount), next, next.next
		if next.says(",", "and") {
			next = next.next
		}
	}
	if len(series) > 2 && (last.next.is(english.Towards) && isPeople(last.after()) || c.prev.says("for") && last.next == none) {
		c.series, c.amount = series, strings.Join(series, "+")
		l.absorb(c, c, last)
	}
}

// tellsOfDice reports whether a number is what the dice showed: "rolled 17", "19 to hit", "swings, 19 hits".
func (c *chunk) tellsOfDice() bool {
	isHit := c.next.says("hit", "hits") || c.next.says(",") && c.next.next.says("hit", "hits")
	return c.before().is(english.Rolling) || c.next.says("to") && c.next.next.says("hit") || isHit && c.prev.says(",") && c.next.next.amount == ""
}

// findSum reads the dice or the sum that an amount starts: 2 d6, two six-sided dice, d20 plus 5, 7 plus 11, d20 with advantage.
func (l *line) findSum(c *chunk) {
	_, isCount := c.number()
	switch next := c.next; {
	case isCount && strings.HasPrefix(next.amount, "d"):
		c.amount += next.amount
		l.absorb(c, c, next)
	case isCount && next.amount != "" && next.next.says("sided"):
		c.amount += "d" + next.amount
		l.absorb(c, c, next.next.next.or(next.next))
	}
	sign := c.next
	for c.isDice() && sign.says("and", "with", "a") {
		sign = sign.next
	}
	if added := sign.next; (sign.says("plus", "+") || c.isDice() && sign.says("add", "minus")) && added.amount != "" && added.next.meanings == nil {
		operator := "+"
		if sign.says("minus") {
			operator = "-"
		}
		c.amount += operator + added.amount
		l.absorb(c, c, added)
	}
	if isCount {
		l.findAfterthought(c)
	}
	if edge := c.after(); edge.is(english.Advantage) && strings.Contains(c.amount, "d20") {
		c.amount += " " + edge.tokens[0].key
		l.absorb(c, c, edge)
	}
}

// findAfterthought reads what changes a number just after it: "9 minus 2", "6, sorry 4", "5 doubled".
func (l *line) findAfterthought(c *chunk) {
	whole, _ := c.number()
	if less, isNumber := c.next.next.number(); isNumber && c.next.says("minus", "less") && less < whole && whole > 0 {
		last := c.next.next
		if last.next.says("armor", "armour") {
			last = last.next
		}
		c.amount = strconv.FormatInt(whole-less, 10)
		l.absorb(c, c, last)
	}
	last := c.next
	for last.says(",", "no") || last.is(english.Correcting) && !last.says("only") {
		last = last.next
	}
	switch {
	case last.prev.is(english.Correcting) && last.amount != "" && c.prev != none && last.next == none && !l.chunks[0].is(english.Correcting): // takes 6, sorry 4
		c.amount = last.amount
		l.absorb(c, c, last)
	case c.next.says("doubled"):
		c.amount = strconv.FormatInt(2*whole, 10)
		l.absorb(c, c, c.next)
	}
}
