package dice_test

import (
	"encoding/json"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/houserule-dev/houserule/lang/dice"
)

func faces(queue ...int64) dice.Throw {
	return func(dice.Die) (face int64, _ error) {
		if len(queue) == 0 {
			return 0, errors.New("out of faces")
		}
		face, queue = queue[0], queue[1:]
		return face, nil
	}
}

func TestRoll(t *testing.T) {
	for _, c := range []struct {
		text    string
		faces   []int64
		total   int64
		working string
	}{
		{"4d6kh3", []int64{1, 5, 3, 6}, 14, "4d6kh3 [(1), 5, 3, 6]"},
		{"2d20kl", []int64{17, 4}, 4, "2d20kl [(17), 4]"},
		{"3d6dh1", []int64{2, 6, 3}, 5, "3d6dh1 [2, (6), 3]"},
		{"3d6dl2", []int64{2, 6, 3}, 6, "3d6dl2 [(2), 6, (3)]"},
		{"2d6!", []int64{6, 2, 6, 6, 1}, 21, "2d6! [6+2, 6+6+1]"},
		{"(2D6 + d4) * 2", []int64{5, 3, 4}, 24, "(2d6 [5, 3] + 1d4 [4]) × 2"},
		{"d%", []int64{100}, 100, "1d100 [100]"},
		{"4dF+2", []int64{-1, 0, 1, -1}, 1, "4dF [-1, 0, 1, -1] + 2"},
		{"2+3*4", nil, 14, "2 + 3 × 4"},
		{"10-2-3", nil, 5, "10 − 2 − 3"},
		{"-15/2", nil, -8, "-15 ÷ 2"},
		{"1d6+-2", []int64{6}, 4, "1d6 [6] − 2"},
		{"1d6 – 1", []int64{6}, 5, "1d6 [6] − 1"},
		{"2d4kh1!", []int64{4, 1, 3}, 5, "2d4!kh1 [4+1, (3)]"},
		{"2d4!kh1!", []int64{4, 1, 3}, 5, "2d4!kh1 [4+1, (3)]"},
		{"4d6k3", []int64{1, 5, 3, 6}, 14, "4d6kh3 [(1), 5, 3, 6]"},
		{"2d20k", []int64{4, 17}, 17, "2d20kh [(4), 17]"},
		{"4d6d1", []int64{1, 5, 3, 6}, 14, "4d6dl1 [(1), 5, 3, 6]"},
		{"3d6kh2dl1", []int64{2, 6, 3}, 6, "3d6kh2dl1 [(2), 6, (3)]"},
		{"3d6dhdl", []int64{2, 6, 3}, 3, "3d6dhdl [(2), (6), 3]"},
		{"d20+5 adv", []int64{4, 17}, 22, "2d20kh1 [(4), 17] + 5"},
		{"1d4 + 1d20 With Disadvantage", []int64{2, 4, 17}, 6, "1d4 [2] + 2d20kl1 [4, (17)]"},
		{"d20dis - 1", []int64{4, 17}, 3, "2d20kl1 [4, (17)] − 1"},
		{"d20ro1 adv", []int64{1, 9, 7}, 9, "2d20ro1kh1 [1→9, (7)] (rerolling 1 once)"},
		{"2d6ro<3", []int64{1, 2, 5}, 7, "2d6ro<=2 [1→2, 5] (rerolling 2 or less once)"},
		{"2d6rr<3", []int64{1, 2, 4, 5}, 9, "2d6rr<=2 [1→2→4, 5] (rerolling every 2 or less)"},
		{"1dFro=-1", []int64{-1, 1}, 1, "1dFro==-1 [-1→1] (rerolling -1 once)"},
		{"2d6min2max5", []int64{1, 6}, 7, "2d6mi2ma5 [1↑2, 6↓5]"},
		{"1d6mi2ro1", []int64{1}, 2, "1d6mi2ro1 [1↑2] (rerolling 1 once)"},
		{"1d6ro1!", []int64{1, 6, 1}, 7, "1d6ro1! [1→6+1] (rerolling 1 once)"},
		{"1d6!ro1", []int64{6, 1, 6}, 12, "1d6!ro1 [6+1→6] (rerolling 1 once)"},
		{"1d6!mi3", []int64{6, 1}, 9, "1d6!mi3 [6+1↑3]"},
		{"1d6!!ma8", []int64{6, 5}, 8, "1d6!!ma8 [6+5↓8]"},
		{"5d10>7", []int64{8, 3, 10, 7, 9}, 3, "5d10cs>=8 [8*, 3, 10*, 7, 9*] (counting each 8 or more)"},
		{"2d6=6+1", []int64{6, 5}, 2, "2d6cs6 [6*, 5] (counting each 6) + 1"},
		{"2d10!cs>=8", []int64{10, 9, 2}, 2, "2d10!cs>=8 [10*+9*, 2] (counting each 8 or more)"},
		{"2d10!!cs>=8", []int64{10, 9, 2}, 1, "2d10!!cs>=8 [10+9*, 2] (counting each 8 or more)"},
		{"2d20kl>=10", []int64{12, 15}, 1, "2d20klcs>=10 [12*, (15)] (counting each 10 or more)"},
		{"2d10!>=9", []int64{9, 10, 1, 2}, 22, "2d10!>=9 [9+10+1, 2] (exploding on 9 or more)"},
		{"2d6[Fire] + 1d4 [bitter cold] - 1[ward]", []int64{2, 3, 4}, 8, "2d6 [2, 3] Fire + 1d4 [4] bitter cold − 1 ward"},
		{"(1d6+1)[fire]x2", []int64{2}, 6, "(1d6 [2] + 1) fire × 2"},
		{"3d6x10", []int64{1, 2, 4}, 70, "3d6 [1, 2, 4] × 10"},
		{"d4 X 1,000 ÷ 3", []int64{2}, 666, "1d4 [2] × 1000 ÷ 3"},
	} {
		e, err := dice.Parse(c.text)
		if err != nil {
			t.Fatalf("%s: %v", c.text, err)
		}
		result, err := e.Throw(faces(c.faces...))
		if err != nil || result.Total != c.total {
			t.Errorf("%s = %d, %v; want %d", c.text, result.Total, err, c.total)
		}
		if result.String() != c.working || !slices.Equal(result.Faces(), c.faces) {
			t.Errorf("%s: the result reads %q, with the faces %v", c.text, result, result.Faces())
		}
	}
}

func TestMistakes(t *testing.T) {
	for text, want := range map[string]string{
		"1d1!": "for ever", "6d0": "sides", "10001d6": "limit of 10000", "6000d6+6000d6": "limit of 10000", "2d6kh3": "more dice",
		"99999999999999999999": "too large", "2 d6": "not a whole number", "d": "not a whole number", "": "not a whole number",
		"1/0": "zero", "9223372036854775807+1": "too large", "1d2!": "limit of 10000", strings.Repeat("(", 200000): "limit of 100",
		strings.Repeat("(1[))]+", 200): "limit of 100",
		"2d6r1":                        "2d6ro1 to reroll once, or 2d6rr1", "2d6r<3": "2d6rr<3", "2d6ro": "needs a number", "2d6>=": "needs a number",
		"2d6keep1": `"keep"`, "2d6!p": `"p"`, "5d10ra10": `"ra"`, "2d6x": "write !", "2d6e6": "write !", "2d6=>3": "not a comparison",
		"2d6rr<7": "for ever", "2d6!>=1": "for ever", "2d6!5!6": "one way", "5d10!=1": "no comparison !=", "2d6mi>2": "plain number",
		"4d6kh3ro1": "write 4d6ro1kh3", "3d6kh2dl3": "more dice", "5d10>=8!": "counted last", "3d6 >= 15": "not a total", "d20+5>=15": "not a total",
		"2d6 adv": "single d20", "2d20 adv": "single d20", "d20+d20 dis": "single d20", "d20 adv + 1 dis": "once at most",
		"1,00": "not a whole number", "1,0000": "not a whole number", "d6[a\x1b]": "not a whole number", "d6[fire": "not a whole number",
		"d6mi9999999999": "beyond any face", "d6" + strings.Repeat("mi1", 13): "12 modifiers", "10000d20rr20": "limit of 10000",
	} {
		e, err := dice.Parse(text)
		if err == nil {
			_, err = e.Roll(func(d dice.Die) (int64, error) { return d.High, nil })
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20s: got %v, want an error with %q", text, err, want)
		}
	}
}

func parse(t *testing.T, text string) *dice.Expr {
	t.Helper()
	e, err := dice.Parse(text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return e
}

func TestAnUnknownModifierIsANotationError(t *testing.T) {
	_, err := dice.Parse("2d6zz")
	if _, ok := errors.AsType[dice.NotationError](err); !ok {
		t.Errorf("got %#v", err)
	}
}

func TestHighest(t *testing.T) {
	for text, want := range map[string]int64{
		"2d6+1": 13, "4d6kh3": 18, "2d6!": 12, "d20 dis": 20, "2d6ro6": 12, "2d6rr>4": 8, "2d6ma5": 10, "2d6mi8": 16, "2d6ma3ro3": 12,
		"5d10>=8": 5, "5d10<3": 5, "5d10=4": 5, "5d10>10": 0, "5d10rr4cs4": 0, "d1000000000rr>500": 500, "10-1d4": 6,
	} {
		if got, err := parse(t, text).Highest(); got != want || err != nil {
			t.Errorf("%s: got %d, %v; want %d", text, got, err, want)
		}
	}
}

func TestEach(t *testing.T) {
	for text, want := range map[string]string{
		"3d6": "1d6", "3d6!": "1d6!", "3d6kh3": "1d6", "3d6ro1mi2[fire]": "1d6ro1mi2[fire]", "3d6kh2": "", "3d6>4": "", "3d6+1": "",
	} {
		one, count, ok := parse(t, text).Each()
		if ok != (want != "") || ok && (count != 3 || one.String() != want) {
			t.Errorf("%s: got %d of %v; want %q", text, count, one, want)
		}
	}
}

// Campaigns hold results in this form, so it must always be read.
func TestStoredResult(t *testing.T) {
	const stored = `{"notation":"2d6ro1mi3kh1cs6[fire]+2","total":3,"groups":[{"low":1,"high":6,"total":1,"label":"fire","faces":[` +
		`{"number":1,"rerolled":true,"dropped":true},{"number":2,"again":true,"adjusted":1,"dropped":true},{"number":6,"success":true}]}]}`
	result, _ := parse(t, "2d6ro1min3k1=6 [fire] + 2").Throw(faces(1, 2, 6))
	if got, err := json.Marshal(result); string(got) != stored {
		t.Errorf("got %s, %v", got, err)
	}
	var read dice.Result
	err := json.Unmarshal([]byte(stored), &read)
	if want := "2d6ro1mi3kh1cs6 [(1→2↑3), 6*] (rerolling 1 once, counting each 6) fire + 2"; err != nil || read.String() != want {
		t.Errorf("got %q, %v", read, err)
	}
}

func FuzzDice(f *testing.F) {
	for _, seed := range []string{
		"4d6kh3", "(2D6 + d4) * 2", "1d10!-1d10!", "4dF!", "d%/0", "0d6dl0", "-(-1)", "d20+5 with advantage", "2d6ro<3mi2[fire] x 1,000",
		"5d10!>=9kh3dl1cs>=8", "3dFrr=-1!!ma2", "(1+-2[a])[b]",
	} {
		f.Add(seed, uint8(7))
	}
	f.Fuzz(func(t *testing.T, text string, seed uint8) {
		e, err := dice.Parse(text)
		if err != nil || len(text) > 100 {
			return
		}
		throws := func() dice.Throw {
			source := rand.New(rand.NewPCG(uint64(seed), 0)) //nolint:gosec // dice must repeat for a seed
			return func(d dice.Die) (int64, error) { return d.Low + source.Int64N(d.High-d.Low+1), nil }
		}
		_, _ = e.Highest()
		result, err := e.Throw(throws())
		if err != nil {
			return
		}
		again, err := parse(t, e.String()).Throw(throws())
		total := again.Total
		if err != nil || total != result.Total || again.String() != result.String() {
			t.Fatalf("%q rolled %d, but its notation %q rolled %d, %v", text, result.Total, e, total, err)
		}
		chances, err := e.Chances()
		if err == nil && !slices.ContainsFunc(chances, func(c dice.Chance) bool { return c.Total == total }) {
			t.Errorf("%q rolled %d, which its chances leave out", text, total)
		}
	})
}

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
