// Package dice owns dice notation: reading it, rolling it, and the chance of each total.
package dice

import (
	"fmt"
	"strconv"
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"github.com/houserule-dev/houserule/lang/words"
)

// MaxDice is the most dice in one roll, explosions included.
const MaxDice = 10_000

const maxSides = 1_000_000_000

var errTooMany = fmt.Errorf("that is over the limit of %d dice in a roll", MaxDice)

// NotationError says that a text is not dice at all, as opposed to dice that cannot be rolled.
type NotationError struct{ Text string }

func (e NotationError) Error() string {
	return words.Quote(e.Text) + " is not a whole number or dice; write something like 7, 2d6+3 or 4d6kh3"
}

// A Die has the faces Low to High.
type Die struct{ Low, High int64 }

func (d Die) String() string {
	if d.Low < 0 {
		return "dF"
	}
	return "d" + strconv.FormatInt(d.High, 10)
}

// A pool is like dice thrown together, of which the highest or lowest keep count.
type pool struct {
	text        string
	count, keep int
	die         Die
	lowest      bool
	explodes    bool
}

// An Expr is a number, a pool of dice, or arithmetic on two others.
type Expr struct {
	number      int64
	pool        *pool
	op          byte
	left, right *Expr
	dice, signs int
}

// Number is the Expr that always gives n.
func Number(n int64) *Expr { return &Expr{number: n} }

// Dice counts the dice thrown, before any explode.
func (e *Expr) Dice() int { return e.dice }

// Size measures the work of one roll, in operations.
func (e *Expr) Size() int { return 2 + 3*e.signs + 24*e.dice }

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
			Op   string `parser:"@('*' | '/')"`
			Term factor `parser:"@@"`
		} `parser:"@@*"`
	}
	factor struct {
		Sign    string   `parser:"@('+' | '-')?"`
		Pool    *written `parser:"( @@"`
		Number  string   `parser:"| @Number"`
		Bracket *sum     `parser:"| '(' @@ ')' )"`
	}
	written struct {
		Count    string `parser:"@Number?"`
		Sides    string `parser:"'d' @(Number | '%' | 'f')"`
		Explodes bool   `parser:"@'!'?"`
		Select   string `parser:"( @Select"`
		Selected string `parser:"  @Number?"`
		Late     bool   `parser:"  @'!'? )?"`
	}
)

var grammar = sync.OnceValue(func() *participle.Parser[sum] {
	return participle.MustBuild[sum](participle.UseLookahead(2), participle.Lexer(lexer.MustSimple([]lexer.SimpleRule{
		{Name: "Number", Pattern: `\d+`},
		{Name: "Select", Pattern: `[kd][hl]`},
		{Name: "Mark", Pattern: `[-+*/()!%df]`},
	})))
})

var plainSigns = strings.NewReplacer("−", "-", "–", "-", "—", "-", "×", "*", "÷", "/")

// Parse reads a number or dice, such as 14, 2d6+3, 4d6kh3 or (d10! - d10!) * 2.
func Parse(text string) (*Expr, error) {
	if n, err := strconv.ParseUint(text, 10, 63); err == nil {
		return Number(int64(n)), nil
	}
	if words.TooDeep(text) {
		return nil, words.ErrDeep
	}
	// Spaces may stand around signs, but "2 d6" and "1 5" are two things each.
	parts := strings.Fields(plainSigns.Replace(strings.ToLower(text)))
	for i := 1; i < len(parts); i++ {
		before := parts[i-1]
		if !strings.ContainsAny(before[len(before)-1:]+parts[i][:1], "+-*/()") {
			return nil, NotationError{text}
		}
	}
	tree, err := grammar().ParseString("", strings.Join(parts, ""))
	if err != nil {
		return nil, NotationError{text}
	}
	var b builder
	e := b.sum(tree)
	if b.err == nil && e.dice > MaxDice {
		b.err = errTooMany
	}
	return e, b.err
}

// A builder turns the grammar's lists into a tree, keeping the first thing wrong.
type builder struct{ err error }

func (b *builder) fail(err error) {
	if b.err == nil {
		b.err = err
	}
}

func join(left *Expr, op string, right *Expr) *Expr {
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
	case f.Pool != nil:
		p := b.pool(f.Pool)
		e = &Expr{pool: p, dice: p.count}
	case f.Bracket != nil:
		e = b.sum(f.Bracket)
	case f.Sign == "-":
		return Number(-b.number(f.Number, 0))
	default:
		e = Number(b.number(f.Number, 0))
	}
	if f.Sign == "-" {
		e = join(Number(0), "-", e)
	}
	return e
}

func (b *builder) number(digits string, absent int64) int64 {
	if digits == "" {
		return absent
	}
	n, err := strconv.ParseInt(digits, 10, 64)
	if err != nil {
		b.fail(fmt.Errorf("%s is too large a number (the limit is about 9 quintillion)", words.Clip(digits, 30)))
	}
	return n
}

func (b *builder) pool(w *written) *pool {
	p := &pool{explodes: w.Explodes || w.Late, count: int(min(b.number(w.Count, 1), MaxDice+1))}
	switch w.Sides {
	case "%":
		p.die = Die{1, 100}
	case "f":
		p.die = Die{-1, 1}
	default:
		p.die = Die{1, b.number(w.Sides, 0)}
	}
	p.text, p.keep = strconv.Itoa(p.count)+p.die.String(), p.count
	if p.explodes {
		p.text += "!"
	}
	if w.Select != "" {
		p.text += w.Select + w.Selected
		p.keep, p.lowest = int(min(b.number(w.Selected, 1), MaxDice+2)), w.Select == "kl" || w.Select == "dh"
		if w.Select[0] == 'd' {
			p.keep = p.count - p.keep
		}
	}
	switch {
	case p.die.High < 1 || p.die.High > maxSides:
		b.fail(fmt.Errorf("a die needs from 1 to %d sides, not %s", maxSides, words.Clip(w.Sides, 30)))
	case p.explodes && p.die.Low == p.die.High:
		b.fail(fmt.Errorf("%s would explode for ever; drop the ! or give the die more sides", p.text))
	case p.keep < 0 || p.keep > p.count:
		b.fail(fmt.Errorf("%s keeps or drops more dice than it rolls", words.Clip(p.text, 30)))
	}
	return p
}
