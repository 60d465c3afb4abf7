package dice

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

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

type (
	sum struct {
		First product `parser:"@@"`
		Rest  []struct {
			Op   string  `parser:"@('+' | '-')"`
			Term product `parser:"@@"`
		} `parser:"@@*"`
	}
	product struct {
		First factor `parser:"@@"`
		Rest  []struct {
			Op   string `parser:"@('*' | '/' | 'x' | 'X')"`
			Term factor `parser:"@@"`
		} `parser:"@@*"`
	}
	factor struct {
		Sign      string `parser:"@('+' | '-')?"`
		Pool      string `parser:"( @Pool"`
		Number    string `parser:"| @Number"`
		Bracket   *sum   `parser:"| '(' @@ ')' )"`
		Label     string `parser:"@Label?"`
		Advantage string `parser:"@Advantage?"`
	}
)

const (
	numberPattern = `(?:[1-9]\d{0,2}(?:,\d{3})+|\d+)`
	// A pool's token takes in anything that might be meant as a modifier, so that one we lack can be named.
	// An x is a times sign if an amount could follow it.
	modifiersPattern = `(?:max|x(?:[a-ce-z<>=]|$)|[a-wyz!\d]|[<>=]+-?)*`
	poolPattern      = `(?i)(` + numberPattern + `?)d(` + numberPattern + `|%|f)(` + modifiersPattern + `)`
)

var (
	grammar = sync.OnceValue(func() *participle.Parser[sum] {
		return participle.MustBuild[sum](participle.Lexer(lexer.MustSimple([]lexer.SimpleRule{
			{Name: "Mark", Pattern: `[-+*/()xX]`},
			{Name: "Pool", Pattern: poolPattern},
			{Name: "Number", Pattern: numberPattern},
			{Name: "Label", Pattern: `\[[^\[\]\pC]*\]`},
			{Name: "Advantage", Pattern: `(?i)(?:with )?(?:(?:dis)?adv(?:antage)?|dis)\b`},
			{Name: "space", Pattern: ` `},
		})))
	})
	poolParts = words.Pattern(poolPattern)
)

var plainSigns = strings.NewReplacer("−", "-", "–", "-", "—", "-", "×", "*", "÷", "/", "≥", ">=", "≤", "<=")

// Parse reads a number or dice, such as 14, 2d6+3, 4d6kh3, 5d10>=8 or (d10! - d10!) * 2.
func Parse(text string) (*Expr, error) {
	n, err := strconv.ParseUint(text, 10, 63)
	if err == nil {
		return Number(int64(n)), nil
	}
	if words.TooDeep(text) {
		return nil, words.ErrDeep
	}
	plain := strings.Join(strings.Fields(plainSigns.Replace(text)), " ")
	tree, err := grammar().ParseString("", plain)
	if err != nil {
		return nil, unreadable(text, plain, err)
	}
	b := builder{text: text}
	e := b.sum(tree)
	if b.advantage != "" {
		e.dice += b.rollTwice()
	}
	if e.dice > MaxDice {
		b.fail(errTooMany)
	}
	if b.err != nil {
		return nil, b.err
	}
	return e, nil
}

func unreadable(text, plain string, err error) error {
	problem, ok := errors.AsType[participle.Error](err)
	if ok && strings.IndexAny(plain[problem.Position().Offset:], "<>=") == 0 {
		return misspelling{text, "a comparison counts single dice, not a total, so it goes straight after them with no spaces, as in 5d10>=8"}
	}
	return NotationError{text}
}

// A builder turns the grammar's lists into a tree, keeping the first thing wrong.
type builder struct {
	text      string
	pools     []*pool
	advantage string // the selection that it stands for
	err       error
}

func (b *builder) fail(err error) {
	if b.err == nil {
		b.err = err
	}
}

func (b *builder) misspelt(format string, args ...any) {
	b.fail(misspelling{b.text, fmt.Sprintf(format, args...)})
}

func join(left *Expr, op string, right *Expr) *Expr {
	if strings.EqualFold(op, "x") {
		op = "*"
	}
	return &Expr{op: op[0], left: left, right: right, dice: left.dice + right.dice, signs: left.signs + right.signs + 1}
}

func (b *builder) sum(s *sum) *Expr {
	e := b.product(s.First)
	for _, next := range s.Rest {
		e = join(e, next.Op, b.product(next.Term))
	}
	return e
}

func (b *builder) product(p product) *Expr {
	e := b.factor(p.First)
	for _, next := range p.Rest {
		e = join(e, next.Op, b.factor(next.Term))
	}
	return e
}

func (b *builder) factor(f factor) *Expr {
	var e *Expr
	switch {
	case f.Pool != "":
		p := b.pool(strings.ToLower(f.Pool))
		e = &Expr{pool: p, dice: p.count}
	case f.Bracket != nil:
		e = b.sum(f.Bracket)
	default:
		e = Number(b.number(f.Sign+f.Number, 0))
	}
	e.label = cmp.Or(strings.Trim(f.Label, "[ ]"), e.label)
	if f.Advantage != "" {
		b.noteAdvantage(f.Advantage)
	}
	if f.Sign == "-" && f.Number == "" {
		return join(Number(0), "-", e)
	}
	return e
}

func (b *builder) number(written string, absent int64) int64 {
	if written == "" {
		return absent
	}
	digits := strings.TrimLeft(written, "+-")
	n, err := strconv.ParseInt(strings.ReplaceAll(digits, ",", ""), 10, 64)
	if err != nil {
		b.fail(fmt.Errorf("%s is too large a number (the limit is about 9 quintillion)", words.Clip(digits, 30)))
	}
	if written[0] == '-' {
		return -n
	}
	return n
}

// howMany reads a number of dice. Any number over the limit is as wrong as another.
func (b *builder) howMany(written string) int { return int(min(b.number(written, 1), MaxDice+1)) }

func (b *builder) pool(written string) *pool {
	parts := poolParts().FindStringSubmatch(written)
	count, sides, modifiers := b.howMany(parts[1]), parts[2], parts[3]
	p := &pool{count: count, keep: count}
	switch sides {
	case "%":
		p.die = Die{1, 100}
	case "f":
		p.die = Die{-1, 1}
	default:
		p.die = Die{1, b.number(sides, 0)}
	}
	if p.die.High < 1 || p.die.High > maxSides {
		b.fail(fmt.Errorf("a die needs from 1 to %d sides, not %s", maxSides, words.Clip(sides, 30)))
	}
	b.modify(p, modifiers)
	b.pools = append(b.pools, p)
	return p
}

func (b *builder) noteAdvantage(word string) {
	if b.advantage != "" {
		b.misspelt("a roll has advantage or disadvantage once at most; if they cancel out, leave out both")
	}
	b.advantage = "kh"
	if strings.Contains(strings.ToLower(word), "dis") {
		b.advantage = "kl"
	}
}

// rollTwice gives advantage or disadvantage to the roll's d20, and says how many dice that adds.
func (b *builder) rollTwice() int {
	var d20s []*pool
	for _, p := range b.pools {
		if p.die == (Die{1, 20}) {
			d20s = append(d20s, p)
		}
	}
	if len(d20s) != 1 || d20s[0].count != 1 || d20s[0].selections != "" {
		b.fail(errors.New("advantage and disadvantage need a roll with a single d20; " +
			"for other dice, keep the higher or lower of two, as in 2d8kh1 or 2d8kl1"))
		return 0
	}
	d20s[0].count, d20s[0].keep = 2, 2
	b.choose(d20s[0], b.advantage, "1")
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
