package sheet

import (
	"math/big"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/houserule-dev/houserule/lang/words"
)

var (
	fullWidth    = words.Pattern(`^－?[０-９]+(／[０-９]+)?$`)
	zeroFraction = words.Pattern(`^(-?\d+)[.,]00?$`)
	scientific   = words.Pattern(`^-?\d([.,]\d{1,20})?[eE][-+]\d\d?$`)
)

// Whole undoes a spreadsheet's number format: 30.00, '30, ３０ and 3.0E+01 are 30. Anything else stays as it
// is, so that 1,000 and 1.000, which mean different things in different countries, can be refused.
func Whole(cell string) string {
	cell = strings.TrimPrefix(cell, "'")
	if fullWidth().MatchString(cell) {
		return norm.NFKC.String(cell)
	}
	if !scientific().MatchString(cell) {
		return zeroFraction().ReplaceAllString(cell, "$1")
	}
	number, ok := new(big.Rat).SetString(strings.Replace(cell, ",", ".", 1))
	if !ok || !number.IsInt() {
		return cell
	}
	return number.RatString()
}
