package sheet_test

import (
	"testing"

	"github.com/houserule-dev/houserule/runtime/internal/sheet"
)

func TestWholeUndoesNumberFormats(t *testing.T) {
	for cell, want := range map[string]string{
		"30.00": "30", "30,0": "30", "-4.0": "-4", "'12/30": "12/30", "１２／３０": "12/30",
		"4.0E+01": "40", "4,00E+01": "40", "-1.25e+02": "-125", "4E+00": "4", "0.00E+00": "0",
		"1.25E+01": "12.5", "1E-01": "0.1",
	} {
		if got := sheet.Whole(cell); got != want {
			t.Errorf("%s: got %s, want %s", cell, got, want)
		}
	}
	for _, cell := range []string{"1,000", "1.000", "2.5", "1E+999", "2d6+1", "1E5", ""} {
		if got := sheet.Whole(cell); got != cell {
			t.Errorf("%s became %s", cell, got)
		}
	}
}
