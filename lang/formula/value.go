package formula

import (
	"cmp"
	"errors"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/internal/whole"
	"github.com/houserule-dev/houserule/lang/words"
)

// A Value is immutable and means something only together with its Type. The zero Value is 0, false, empty
// text, the empty list and nil.
type Value struct {
	// N is a number or numerator, 1 for true, a character's id, a member's position from 1, or milliseconds.
	N    int64
	more *more
}

type more struct {
	denominator int64
	text        string
	list        []Value
	until       Until
}

// MaxList is the most entries in a list.
const MaxList = 100_000

// Int is a whole number.
func Int(n int64) Value { return Value{N: n} }

// Bool is a flag.
func Bool(b bool) Value {
	if b {
		return Value{N: 1}
	}
	return Value{}
}

// Nth is the member at position i of a set.
func Nth(i int) Value { return Value{N: int64(i) + 1} }

// String is a text.
func String(text string) Value {
	if text == "" {
		return Value{}
	}
	return Value{more: &more{text: text}}
}

// List is a list. The caller gives up the slice.
func List(entries []Value) Value {
	if len(entries) == 0 {
		return Value{}
	}
	return Value{more: &more{list: slices.Clip(entries)}}
}

// Lists makes short lists in memory that it takes a block at a time, which costs far less than taking it for each.
type Lists struct {
	entries []Value
	headers []more
}

// Copy makes a list of a type from entries that the caller keeps.
func (l *Lists) Copy(entries []Value, t Type) Value {
	const perBlock = 32
	entries = withoutNil(entries, t)
	if len(entries) == 0 {
		return Value{}
	}
	if len(l.entries) < len(entries) {
		l.entries = make([]Value, max(4*perBlock, len(entries)))
	}
	if len(l.headers) == 0 {
		l.headers = make([]more, perBlock)
	}
	header, size := &l.headers[0], copy(l.entries, entries)
	header.list = l.entries[:size:size]
	l.entries, l.headers = l.entries[size:], l.headers[1:]
	return Value{more: header}
}

// withoutNil deletes any entry that is nobody or nil, which no list holds.
func withoutNil(entries []Value, t Type) []Value {
	if t.Kind != Character && t.Kind != Name {
		return entries
	}
	return slices.DeleteFunc(entries, func(v Value) bool { return v == Value{} })
}

var errUnnamedRow = errors.New("a row of its own needs a name that is not empty")

// ownRow is the N of a row that is in no table. It has its name and cells with it.
const ownRow = -1

// OwnRow is a row of an open table that belongs to whoever has the value. The caller gives up the cells. With none,
// it is only a name that was typed, still to be looked for among a character's rows.
func OwnRow(name string, cells []Value) Value { return Value{ownRow, &more{text: name, list: cells}} }

// IsOwnRow reports whether a member of a set was made by OwnRow.
func (v Value) IsOwnRow() bool { return v.N == ownRow && v.more != nil }

// True reads a flag.
func (v Value) True() bool { return v.N != 0 }

// Index is a member's position in its set, or -1 for nil.
func (v Value) Index() int { return int(v.N) - 1 }

// Text reads a text.
func (v Value) Text() string {
	if v.more == nil {
		return ""
	}
	return v.more.text
}

// List reads a list, which the caller must not change.
func (v Value) List() []Value {
	if v.more == nil {
		return nil
	}
	return v.more.list
}

// Equal compares two values of one type.
func (v Value) Equal(w Value) bool {
	return v == w || v.N == w.N && v.more != nil && w.more != nil && v.more.equal(w.more)
}

func (m *more) equal(o *more) bool {
	return m.denominator == o.denominator && m.text == o.text && m.until == o.until &&
		slices.EqualFunc(m.list, o.list, Value.Equal)
}

// Contains reports whether the list v holds entry.
func (v Value) Contains(entry Value) bool {
	if entry.more == nil {
		return slices.Contains(v.List(), entry)
	}
	return slices.ContainsFunc(v.List(), entry.Equal)
}

// Show words a value for a person. who gives the name of a character.
func (s *Schema) Show(v Value, t Type, who func(id int64) string) string {
	switch {
	case t.List:
		entries := make([]string, len(v.List()))
		for i, entry := range v.List() {
			entries[i] = s.Show(entry, t.Elem(), who)
		}
		if len(entries) == 0 {
			return "none"
		}
		return strings.Join(entries, ", ")
	case t.Kind == Flag:
		return strconv.FormatBool(v.True())
	case t.Kind == Text, t.Kind == Dice && v.Text() != "":
		return v.Text()
	case t.Kind == Duration:
		return s.showDuration(v, who)
	case t.Kind == Character && v.N == 0:
		return "nobody"
	case t.Kind == Character:
		return who(v.N)
	case t.Kind == Name && v.N == 0, t.Kind == Nothing, t.Kind == Dice:
		return "none"
	case t.Kind == Name && s.NamesStats(t.Set):
		return words.Spoken(t.Set.NameOf(v))
	case t.Kind == Name:
		return words.Spaced(t.Set.NameOf(v))
	case v.Denominator() == 1:
		return strconv.FormatInt(v.N, 10)
	case 1_000_000%v.Denominator() == 0:
		return strconv.FormatFloat(v.Float(), 'f', -1, 64)
	}
	return strconv.FormatInt(v.N, 10) + "/" + strconv.FormatInt(v.Denominator(), 10)
}

// Fractions are exact, so that ceil(10 * 1.1) is 11, as on paper. A whole number is a fraction over 1.

// Everyday fractions share their denominators, and so cost no allocation.
var denominators = func() (table [101]more) {
	for d := range table {
		table[d].denominator = int64(d)
	}
	return table
}()

// Ratio is n ÷ d in lowest terms; d is not zero.
func Ratio(n, d int64) Value {
	g, rest := max(n, -n), max(d, -d)
	for rest != 0 {
		g, rest = rest, g%rest
	}
	if d < 0 {
		g = -g
	}
	n, d = n/g, d/g
	switch {
	case d == 1:
		return Value{N: n}
	case d < int64(len(denominators)):
		return Value{n, &denominators[d]}
	}
	return Value{n, &more{denominator: d}}
}

// Decimal reads a number such as 1.5 or 2/3 exactly.
func Decimal(text string) (Value, bool) {
	for _, c := range text {
		if (c < '0' || c > '9') && c != '.' && c != '-' && c != '/' {
			return Value{}, false
		}
	}
	// Read as one, 010/3 would be octal.
	above, below, divided := strings.Cut(text, "/")
	if divided {
		n, nErr := strconv.ParseInt(above, 10, 64)
		d, dErr := strconv.ParseInt(below, 10, 64)
		if nErr != nil || dErr != nil || d <= 0 {
			return Value{}, false
		}
		return fromRat(big.NewRat(n, d))
	}
	exact, _ := new(big.Rat).SetString(text)
	return fromRat(exact)
}

func fromRat(r *big.Rat) (Value, bool) {
	if r == nil || r.Num().BitLen() > 63 || r.Denom().BitLen() > 63 {
		return Value{}, false
	}
	return Ratio(r.Num().Int64(), r.Denom().Int64()), true
}

// Denominator is 1 for everything but a true fraction.
func (v Value) Denominator() int64 {
	if v.more == nil || v.more.denominator == 0 {
		return 1
	}
	return v.more.denominator
}

// Float approximates a number.
func (v Value) Float() float64 { return float64(v.N) / float64(v.Denominator()) }

// Compare orders two numbers.
func Compare(a, b Value) int {
	if a.more == b.more {
		return cmp.Compare(a.N, b.N)
	}
	left, leftFits := whole.Mul(a.N, b.Denominator())
	right, rightFits := whole.Mul(b.N, a.Denominator())
	if leftFits && rightFits {
		return cmp.Compare(left, right)
	}
	return big.NewRat(a.N, a.Denominator()).Cmp(big.NewRat(b.N, b.Denominator()))
}

// WholeSum adds two whole numbers, and reports whether the sum fits.
func WholeSum(a, b int64) (Value, bool) {
	sum, fits := whole.Add(a, b)
	return Value{N: sum}, fits
}

// Plus adds two numbers.
func Plus(a, b Value) (Value, error) {
	if a.more == nil && b.more == nil {
		sum, fits := whole.Add(a.N, b.N)
		return Value{N: sum}, overflow(fits)
	}
	left, leftFits := whole.Mul(a.N, b.Denominator())
	right, rightFits := whole.Mul(b.N, a.Denominator())
	n, nFits := whole.Add(left, right)
	d, dFits := whole.Mul(a.Denominator(), b.Denominator())
	return ratio(n, d, leftFits && rightFits && nFits && dFits)
}

func negate(v Value) Value { return Value{-v.N, v.more} }

// Times multiplies two numbers.
func Times(a, b Value) (Value, error) {
	n, nFits := whole.Mul(a.N, b.N)
	if a.more == nil && b.more == nil {
		return Value{N: n}, overflow(nFits)
	}
	d, dFits := whole.Mul(a.Denominator(), b.Denominator())
	return ratio(n, d, nFits && dFits)
}

func divide(a, b Value) (Value, error) {
	if b.N == 0 {
		return Value{}, whole.ErrZero
	}
	return Times(a, Ratio(b.Denominator(), b.N))
}

func remainder(a, b Value) (Value, error) {
	if b.N == 0 {
		return Value{}, whole.ErrZero
	}
	return Int(a.N % b.N), nil
}

func power(base, exponent Value) (result Value, err error) {
	if exponent.N < 0 {
		base, err = divide(Int(1), base)
	}
	result = Int(1)
	for n := max(exponent.N, -exponent.N); n > 0 && err == nil; n /= 2 {
		if n%2 == 1 {
			result, err = Times(result, base)
		}
		if n > 1 && err == nil {
			base, err = Times(base, base)
		}
	}
	return result, err
}

func floor(v Value) Value {
	if v.more == nil {
		return v
	}
	return Int(whole.FloorDiv(v.N, v.Denominator()))
}

// round takes halves away from zero.
func round(v Value) Value {
	if v.N < 0 {
		return negate(round(negate(v)))
	}
	d := v.Denominator()
	if rest := v.N % d; rest >= d-rest {
		return Int(v.N/d + 1)
	}
	return Int(v.N / d)
}

func ratio(n, d int64, fits bool) (Value, error) {
	if !fits {
		return Value{}, whole.ErrOverflow
	}
	return Ratio(n, d), nil
}

func overflow(fits bool) error {
	if fits {
		return nil
	}
	return whole.ErrOverflow
}
