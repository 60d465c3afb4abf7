package formula

import (
	"cmp"
	"math/big"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/internal/whole"
)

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

func minus(a, b Value) (Value, error) { return Plus(a, negate(b)) }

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

func ceil(v Value) Value { return negate(floor(negate(v))) }

func abs(v Value) Value { return Value{max(v.N, -v.N), v.more} }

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
