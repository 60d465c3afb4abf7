package dice

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/houserule-dev/houserule/lang/words"
)

const (
	mostModifiers = 12
	// Longer names stand first, since the first that fits is taken.
	modifierNames = `disadvantage|advantage|disadv|adv|dis|min|max|kh|kl|dh|dl|ro|rr|mi|ma|cs|k|d`
)

var (
	// One modifier is a name, a comparison and a number, any of which may be missing.
	modifierParts = words.Pattern(`^(!!|!|[a-z]*)([<>=]*)(-?\d*)`)
	// Names with no number between them run together, as in 3d6khro1.
	firstName = words.Pattern(`^(` + modifierNames + `)(?:` + modifierNames + `)*$`)
)

var shortNames = map[string]string{"k": "kh", "d": "dl", "min": "mi", "max": "ma", "": "cs"}

// A modifier is one of those after the dice, as it was written.
type modifier struct{ name, comparison, number string }

func (m modifier) String() string { return m.name + m.comparison + m.number }

func nextModifier(written string) modifier {
	parts := modifierParts().FindStringSubmatch(written)
	if first := firstName().FindStringSubmatch(parts[1]); first != nil && first[1] != parts[1] {
		return modifier{name: first[1]}
	}
	return modifier{parts[1], parts[2], parts[3]}
}

// modify gives a pool its modifiers, from left to right.
func (b *builder) modify(p *pool, written string) {
	for count := 0; written != "" && b.err == nil; count++ {
		m := nextModifier(written)
		written = written[len(m.String()):]
		switch {
		case count == mostModifiers:
			b.fail(fmt.Errorf("that is over the limit of %d modifiers on the same dice", mostModifiers))
		case p.success != nil:
			b.misspelt("successes are counted last, so %s must come before the count, as in 5d10!cs>=8", words.Quote(m.String()))
		default:
			b.add(p, m)
		}
	}
}

func (b *builder) add(p *pool, m modifier) {
	name := cmp.Or(shortNames[m.name], m.name)
	switch name {
	case "kh", "kl", "dh", "dl":
		if m.comparison != "" && m.number != "" { // a count follows, as in 2d20kh>=15
			b.choose(p, name, "")
			b.add(p, modifier{"cs", m.comparison, m.number})
			return
		}
		b.refuseComparison(m)
		b.choose(p, name, m.number)
	case "ro", "rr":
		b.reroll(p, step{stepKind(name), b.interval(m)})
	case "mi":
		b.refuseComparison(m)
		p.steps = append(p.steps, step{atLeast, from(b.face(m))})
	case "ma":
		b.refuseComparison(m)
		p.steps = append(p.steps, step{atMost, upTo(b.face(m))})
	case "!", "!!":
		b.explode(p, m)
	case "cs":
		p.success = new(b.interval(m))
	case "adv", "advantage", "dis", "disadv", "disadvantage":
		if m.String() != name {
			b.unknown(m.String())
		}
		b.noteAdvantage(name)
	case "r":
		faces := cmp.Or(m.comparison+m.number, "1")
		b.misspelt("r rerolls once in some tools and again and again in others; write %[1]sro%[2]s to reroll once, "+
			"or %[1]srr%[2]s to reroll until it no longer fits", p, words.Clip(faces, 30))
	default:
		b.unknown(m.name)
	}
}

func (b *builder) unknown(name string) {
	remedy := "the modifiers are kh, kl, dh and dl to keep or drop, ro and rr to reroll, mi and ma for limits, ! to explode, and cs to count"
	if name == "e" || strings.HasPrefix(name, "x") {
		remedy = "to explode, write ! as in 2d6! or 2d10!>=9"
	}
	b.misspelt("dice have no modifier called %s; %s", words.Quote(name), remedy)
}

func (b *builder) refuseComparison(m modifier) {
	if m.comparison != "" {
		b.misspelt("%[1]s takes a plain number, as in %[1]s2", m.name)
	}
}

// face reads the number that a modifier must have.
func (b *builder) face(m modifier) int64 {
	if strings.TrimPrefix(m.number, "-") == "" {
		b.misspelt("%s needs a number after it", words.Quote(m.name+m.comparison))
		return 0
	}
	n := b.number(m.number, 0)
	if n > maxSides || n < -maxSides {
		b.fail(fmt.Errorf("%s is beyond any face of a die (the limit is %d)", words.Clip(m.number, 30), maxSides))
	}
	return n
}

func (b *builder) interval(m modifier) interval {
	n := b.face(m)
	switch m.comparison {
	case ">=":
		return from(n)
	case ">":
		return from(n + 1)
	case "<=":
		return upTo(n)
	case "<":
		return upTo(n - 1)
	case "", "=", "==":
	default:
		b.misspelt("%s is not a comparison; use >=, >, <=, < or =", words.Quote(m.comparison))
	}
	return exactly(n)
}

// choose narrows the stretch of the ranking that is kept.
func (b *builder) choose(p *pool, name, number string) {
	p.selections += name + number
	n := b.howMany(number)
	if n > p.keep {
		b.fail(fmt.Errorf("%s keeps or drops more dice than it has", words.Clip(p.String(), 30)))
		return
	}
	switch name {
	case "kh":
		p.keep = n
	case "kl":
		p.skip += p.keep - n
		p.keep = n
	case "dh":
		p.skip += n
		p.keep -= n
	case "dl":
		p.keep -= n
	}
}

func (b *builder) reroll(p *pool, s step) {
	late := p.selections != ""
	p.steps = append(p.steps, s)
	switch {
	case late: // tools disagree on whether the dropped dice are rerolled too
		b.fail(fmt.Errorf("each die is rerolled before any is kept or dropped, so write %s", words.Clip(p.String(), 60)))
	case s.kind == rerollAll && s.on.covers(p.die):
		b.fail(fmt.Errorf("%s would reroll for ever, since every face fits; use ro to reroll once", words.Clip(p.String(), 60)))
	}
}

func (b *builder) explode(p *pool, m modifier) {
	s := step{stepKind(m.name), exactly(p.die.High)}
	if m.String() != m.name {
		s.on = b.interval(m)
	}
	switch {
	case m.comparison == "=":
		b.misspelt("dice have no comparison !=; to explode on one face, write it straight after the !, as in 2d6!5")
	case p.selections != "" && len(p.steps) == 1 && p.steps[0] == s:
		// 4d6!kh3! says the same thing twice.
	case p.has(explode) || p.has(compound):
		b.misspelt("dice explode in one way only; for several faces write a comparison, as in 2d10!>=9")
	case s.on.covers(p.die):
		b.fail(fmt.Errorf("%s would explode for ever; drop the ! or leave a face that does not explode", words.Clip(p.String()+m.String(), 60)))
	default:
		p.steps = append(p.steps, s)
	}
}
