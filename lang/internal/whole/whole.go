// Package whole owns whole-number arithmetic that reports overflow instead of wrapping.
package whole

import (
	"errors"
	"math"
)

// The two ways in which arithmetic fails.
var (
	ErrOverflow = errors.New("a number grew too large (the limit is about 9 quintillion)")
	ErrZero     = errors.New("division by zero")
)

// Add returns a + b and whether it fits. The lowest int64 never fits, so every result can be negated.
func Add(a, b int64) (int64, bool) {
	sum := a + b
	return sum, (sum > a) == (b > 0) && sum != math.MinInt64
}

// Mul returns a × b and whether it fits.
func Mul(a, b int64) (int64, bool) {
	product := a * b
	if a == int64(int32(a)) && b == int64(int32(b)) { //nolint:gosec // a test of size, which saves a division
		return product, true
	}
	return product, a == 0 || product/a == b && product != math.MinInt64
}

// FloorDiv returns a ÷ b rounded down; b is not zero.
func FloorDiv(a, b int64) int64 {
	q := a / b
	if a%b != 0 && (a < 0) != (b < 0) {
		q--
	}
	return q
}
