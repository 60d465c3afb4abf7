package dice

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/words"
)

// NotationError says that a text is not dice at all, as opposed to dice that cannot be rolled.
// An error that can say which part is wrong wraps one.
type NotationError struct{ Text string }

func (e NotationError) Error() string {
	return words.Quote(e.Text) + " is not a whole number or dice; write something like 7, 2d6+3 or 4d6kh3"
}

// A misspelling is a NotationError with a better message.
type misspelling struct{ text, message string }

func (e misspelling) Error() string { return e.message }
func (e misspelling) Unwrap() error { return NotationError{e.text} }

const (
	numberPattern = `(?:[1-9]\d{0,2}(?:,\d{3})+|\d+)`
	// A pool's token takes in anything that might be meant as a modifier, so that one we lack can be named.
	// An x is a times sign if an amount could follow it.
	modifiersPattern = `(?:max|x(?:[a-ce-z<>=]|$)|[a-wyz!\d]|[<>=]+-?)*`
)

var (
	poolToken      = words.Pattern(`^(?i)(` + numberPattern + `?)d(` + numberPattern + `|%|f)(` + modifiersPattern + `)`)
	numberToken    = words.Pattern(`^` + numberPattern)
	labelToken     = words.Pattern(`^\[[^\[\]\pC]*\]`)
	advantageToken = words.Pattern(`^(?i)(?:with )?(?:(?:dis)?adv(?:antage)?|dis)\b`)
)

var plainSigns = strings.NewReplacer("−", "-", "–", "-", "—", "-", "×", "*", "÷", "/", "≥", ">=", "≤", "<=")

// Parse reads a number or dice, such as 14, 2d6+3, 4d6kh3, 5d10>=8 or (d10! - d10!) * 2.
func Parse(text string) (*Expr, error) {
	n, err := strconv.ParseUint(text, 10, 63)
	if err == nil {
		return Number(int64(n)), nil
	}
	r := reader{text: text, rest: strings.Join(strings.Fields(plainSigns.Replace(text)), " ")}
	e := r.sum()
	if r.advantage != "" {
		e.dice += r.rollTwice()
	}
	switch {
	case r.depth > words.MaxNesting:
		return nil, words.ErrDeep
	case strings.IndexAny(r.rest, "<>=") == 0:
		return nil, misspelling{text, "a comparison counts single dice, not a total, so it goes straight after them with no spaces, as in 5d10>=8"}
	case r.isStuck || r.rest != "":
		return nil, NotationError{text}
	case r.err != nil:
		return nil, r.err
	case e.dice > MaxDice:
		return nil, errTooMany
	}
	return e, nil
}

// A reader reads notation by recursive descent.
type reader struct {
	text, rest string
	depth      int // of brackets
	// isStuck is set once the text has turned out not to be notation. Nothing more is read.
	isStuck bool
	// err is the first thing wrong with the dice, which matters only if the rest is notation.
	err       error
	pools     []*pool
	advantage string // the selection that it stands for
}

func (r *reader) fail(err error) { r.err = cmp.Or(r.err, err) }

func (r *reader) misspelt(format string, args ...any) {
	r.fail(misspelling{r.text, fmt.Sprintf(format, args...)})
}

// sign reads the next character if it is one of some signs, and otherwise gives 0.
func (r *reader) sign(signs string) (sign byte) {
	if !r.isStuck && strings.IndexAny(r.rest, signs) == 0 {
		sign, r.rest = r.rest[0], strings.TrimPrefix(r.rest[1:], " ")
	}
	return sign
}

// token reads what a pattern matches next, and gives it with its groups, or nil.
func (r *reader) token(pattern *regexp.Regexp) []string {
	match := pattern.FindStringSubmatch(r.rest)
	if match != nil {
		r.rest = strings.TrimPrefix(r.rest[len(match[0]):], " ")
	}
	return match
}

func join(left *Expr, op byte, right *Expr) *Expr {
	return &Expr{op: op, left: left, right: right, dice: left.dice + right.dice, signs: left.signs + right.signs + 1}
}

func (r *reader) sum() *Expr {
	e := r.product()
	for op := r.sign("+-"); op != 0; op = r.sign("+-") {
		e = join(e, op, r.product())
	}
	return e
}

func (r *reader) product() *Expr {
	e := r.factor()
	for op := r.sign("*/xX"); op != 0; op = r.sign("*/xX") {
		if op != '/' {
			op = '*'
		}
		e = join(e, op, r.factor())
	}
	return e
}

// factor reads dice, a number or a bracket, with its sign, label and advantage.
func (r *reader) factor() (e *Expr) {
	isNegated := r.sign("+-") == '-'
	if parts := r.token(poolToken()); parts != nil {
		e = exprOf(r.pool(parts[1], strings.ToLower(parts[2]), strings.ToLower(parts[3])))
	} else if number := r.token(numberToken()); number != nil {
		e = Number(r.number(number[0], 0))
		if isNegated {
			e.number, isNegated = -e.number, false
		}
	} else {
		e = r.bracket()
	}
	if label := r.token(labelToken()); label != nil {
		e.label = cmp.Or(strings.Trim(label[0], "[ ]"), e.label)
	}
	if word := r.token(advantageToken()); word != nil {
		r.noteAdvantage(word[0])
	}
	if isNegated {
		return join(Number(0), '-', e)
	}
	return e
}

func (r *reader) bracket() *Expr {
	r.depth++
	if r.depth <= words.MaxNesting && r.sign("(") != 0 {
		e := r.sum()
		if r.sign(")") != 0 {
			r.depth--
			return e
		}
	}
	r.isStuck = true
	return Number(0)
}

func (r *reader) number(written string, absent int64) int64 {
	if written == "" {
		return absent
	}
	n, err := strconv.ParseInt(strings.ReplaceAll(written, ",", ""), 10, 64)
	if err != nil {
		r.fail(fmt.Errorf("%s is too large a number (the limit is about 9 quintillion)", words.Clip(written, 30)))
	}
	return n
}

// howMany reads a number of dice. Any number over the limit is as wrong as another.
func (r *reader) howMany(written string) int { return int(min(r.number(written, 1), MaxDice+1)) }

func (r *reader) pool(count, sides, modifiers string) *pool {
	p := &pool{count: r.howMany(count)}
	p.keep = p.count
	switch sides {
	case "%":
		p.die = Die{1, 100}
	case "f":
		p.die = Die{-1, 1}
	default:
		p.die = Die{1, r.number(sides, 0)}
	}
	if p.die.High < 1 || p.die.High > maxSides {
		r.fail(fmt.Errorf("a die needs from 1 to %d sides, not %s", maxSides, words.Clip(sides, 30)))
	}
	r.modify(p, modifiers)
	r.pools = append(r.pools, p)
	return p
}

func (r *reader) noteAdvantage(word string) {
	if r.advantage != "" {
		r.misspelt("a roll has advantage or disadvantage once at most; if they cancel out, leave out both")
	}
	r.advantage = "kh"
	if strings.Contains(strings.ToLower(word), "dis") {
		r.advantage = "kl"
	}
}

// rollTwice gives advantage or disadvantage to the roll's d20, and says how many dice that adds.
func (r *reader) rollTwice() int {
	d20s := slices.DeleteFunc(r.pools, func(p *pool) bool { return p.die != Die{1, 20} })
	if len(d20s) != 1 || d20s[0].count != 1 || d20s[0].selections != "" {
		r.fail(errors.New("advantage and disadvantage need a roll with a single d20; " +
			"for other dice, keep the higher or lower of two, as in 2d8kh1 or 2d8kl1"))
		return 0
	}
	d20s[0].count, d20s[0].keep = 2, 2
	r.choose(d20s[0], r.advantage, "1")
	return 1
}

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
func (r *reader) modify(p *pool, written string) {
	for count := 0; written != "" && r.err == nil; count++ {
		m := nextModifier(written)
		written = written[len(m.String()):]
		switch {
		case count == mostModifiers:
			r.fail(fmt.Errorf("that is over the limit of %d modifiers on the same dice", mostModifiers))
		case p.success != nil:
			r.misspelt("successes are counted last, so %s must come before the count, as in 5d10!cs>=8", words.Quote(m.String()))
		default:
			r.add(p, m)
		}
	}
}

func (r *reader) add(p *pool, m modifier) {
	name := cmp.Or(shortNames[m.name], m.name)
	switch name {
	case "kh", "kl", "dh", "dl":
		if m.comparison != "" && m.number != "" { // a count follows, as in 2d20kh>=15
			r.choose(p, name, "")
			r.add(p, modifier{"cs", m.comparison, m.number})
			return
		}
		r.refuseComparison(m)
		r.choose(p, name, m.number)
	case "ro", "rr":
		r.reroll(p, step{stepKind(name), r.interval(m)})
	case "mi":
		r.refuseComparison(m)
		p.steps = append(p.steps, step{atLeast, from(r.face(m))})
	case "ma":
		r.refuseComparison(m)
		p.steps = append(p.steps, step{atMost, upTo(r.face(m))})
	case "!", "!!":
		r.explode(p, m)
	case "cs":
		p.success = new(r.interval(m))
	case "adv", "advantage", "dis", "disadv", "disadvantage":
		if m.String() != name {
			r.unknown(m.String())
		}
		r.noteAdvantage(name)
	case "r":
		faces := cmp.Or(m.comparison+m.number, "1")
		r.misspelt("r rerolls once in some tools and again and again in others; write %[1]sro%[2]s to reroll once, "+
			"or %[1]srr%[2]s to reroll until it no longer fits", p, words.Clip(faces, 30))
	default:
		r.unknown(m.name)
	}
}

func (r *reader) unknown(name string) {
	remedy := "the modifiers are kh, kl, dh and dl to keep or drop, ro and rr to reroll, mi and ma for limits, ! to explode, and cs to count"
	if name == "e" || strings.HasPrefix(name, "x") {
		remedy = "to explode, write ! as in 2d6! or 2d10!>=9"
	}
	r.misspelt("dice have no modifier called %s; %s", words.Quote(name), remedy)
}

func (r *reader) refuseComparison(m modifier) {
	if m.comparison != "" {
		r.misspelt("%[1]s takes a plain number, as in %[1]s2", m.name)
	}
}

// face reads the number that a modifier must have.
func (r *reader) face(m modifier) int64 {
	if strings.TrimPrefix(m.number, "-") == "" {
		r.misspelt("%s needs a number after it", words.Quote(m.name+m.comparison))
		return 0
	}
	n := r.number(m.number, 0)
	if n > maxSides || n < -maxSides {
		r.fail(fmt.Errorf("%s is beyond any face of a die (the limit is %d)", words.Clip(m.number, 30), maxSides))
	}
	return n
}

func (r *reader) interval(m modifier) interval {
	n := r.face(m)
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
		r.misspelt("%s is not a comparison; use >=, >, <=, < or =", words.Quote(m.comparison))
	}
	return exactly(n)
}

// choose narrows the stretch of the ranking that is kept.
func (r *reader) choose(p *pool, name, number string) {
	p.selections += name + number
	n := r.howMany(number)
	if n > p.keep {
		r.fail(fmt.Errorf("%s keeps or drops more dice than it has", words.Clip(p.String(), 30)))
		return
	}
	left := n
	if name == "dh" || name == "dl" {
		left = p.keep - n
	}
	if name == "kl" || name == "dh" { // those that go are the highest
		p.skip += p.keep - left
	}
	p.keep = left
}

func (r *reader) reroll(p *pool, s step) {
	late := p.selections != ""
	p.steps = append(p.steps, s)
	switch {
	case late: // tools disagree on whether the dropped dice are rerolled too
		r.fail(fmt.Errorf("each die is rerolled before any is kept or dropped, so write %s", words.Clip(p.String(), 60)))
	case s.kind == rerollAll && s.on.covers(p.die):
		r.fail(fmt.Errorf("%s would reroll for ever, since every face fits; use ro to reroll once", words.Clip(p.String(), 60)))
	}
}

func (r *reader) explode(p *pool, m modifier) {
	s := step{stepKind(m.name), exactly(p.die.High)}
	if m.String() != m.name {
		s.on = r.interval(m)
	}
	switch {
	case m.comparison == "=":
		r.misspelt("dice have no comparison !=; to explode on one face, write it straight after the !, as in 2d6!5")
	case p.selections != "" && len(p.steps) == 1 && p.steps[0] == s:
		// 4d6!kh3! says the same thing twice.
	case p.has(explode) || p.has(compound):
		r.misspelt("dice explode in one way only; for several faces write a comparison, as in 2d10!>=9")
	case s.on.covers(p.die):
		r.fail(fmt.Errorf("%s would explode for ever; drop the ! or leave a face that does not explode", words.Clip(p.String()+m.String(), 60)))
	default:
		p.steps = append(p.steps, s)
	}
}
