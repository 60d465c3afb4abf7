package dice_test

import (
	"testing"

	"github.com/houserule-dev/houserule/lang/dice"
)

func TestDoubledAndPlain(t *testing.T) {
	for _, c := range []struct {
		text, doubled string
		count, sides  int64 // 0 if the dice are not plain
	}{
		{"3d10", "6d10", 3, 10},
		{"1d8+3", "2d8+3", 1, 8},
		{"2d6-2", "4d6-2", 2, 6},
		{"5", "5", 0, 0},
		{"1d8+2d6+1", "2d8+4d6+1", 0, 0},
		{"2d6ro1", "4d6ro1", 0, 0},
		{"4dF", "8dF", 0, 0},
		{"2*4d6kh3", "2*(4d6kh3+4d6kh3)", 0, 0},
	} {
		e, err := dice.Parse(c.text)
		if err != nil {
			t.Fatal(err)
		}
		if got := e.Doubled(); got.String() != c.doubled || got.Dice() != 2*e.Dice() {
			t.Errorf("%s doubled is %s, of %d dice; want %s", c.text, got, got.Dice(), c.doubled)
		}
		if count, sides, ok := e.Plain(); count != c.count || sides != c.sides || ok != (c.count > 0) {
			t.Errorf("%s has %d dice of %d sides (%t); want %d of %d", c.text, count, sides, ok, c.count, c.sides)
		}
	}
}
