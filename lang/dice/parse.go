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
