package dice_test

import (
	"errors"
	"math"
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
	} {
		e, err := dice.Parse(c.text)
		if err != nil {
			t.Fatalf("%s: %v", c.text, err)
		}
		if total, working, err := e.Show(faces(c.faces...)); err != nil || total != c.total || working != c.working {
			t.Errorf("%s = %d, %q, %v; want %d, %q", c.text, total, working, err, c.total, c.working)
		}
		result, _ := e.Throw(faces(c.faces...))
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

// everyWay rolls e with each sequence of faces in turn, down to a chance too small to matter.
func everyWay(e *dice.Expr, thrown []int64, p float64, totals map[int64]float64) {
	var next *dice.Die
	at := 0
	total, err := e.Roll(func(d dice.Die) (int64, error) {
		if at++; at > len(thrown) {
			next = &d
			return 0, errors.New("more")
		}
		return thrown[at-1], nil
	})
	if err == nil {
		totals[total] += p
	}
	for face := int64(0); next != nil && p > 1e-13 && face <= next.High-next.Low; face++ {
		everyWay(e, append(thrown, next.Low+face), p/float64(next.High-next.Low+1), totals)
	}
}

func TestChancesMatchEveryWayToRoll(t *testing.T) {
	for _, text := range []string{"7", "3d6", "4d6kh3", "4d6dh1", "3d4kl1", "2d6dl2", "4dF", "1d6!", "2d4!kh1", "(2d4-3)*1d3", "1d20/3", "1d10!-1d10!"} {
		e, _ := dice.Parse(text)
		want := map[int64]float64{}
		everyWay(e, nil, 1, want)
		chances, err := e.Chances()
		sum := 0.0
		for _, c := range chances {
			if sum += c.P; math.Abs(c.P-want[c.Total]) > 1e-9 {
				t.Errorf("%s: P(%d) = %v, want %v", text, c.Total, c.P, want[c.Total])
			}
		}
		if err != nil || math.Abs(sum-1) > 1e-10 {
			t.Errorf("%s: chances add up to %v (%v)", text, sum, err)
		}
	}
}

func FuzzDice(f *testing.F) {
	for _, seed := range []string{"4d6kh3", "(2D6 + d4) * 2", "1d10!-1d10!", "4dF!", "d%/0", "0d6dl0", "-(-1)"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		e, err := dice.Parse(text)
		if err != nil {
			return
		}
		total, _, err := e.Show(func(d dice.Die) (int64, error) { return d.Low, nil })
		chances, wide := e.Chances()
		for _, c := range chances {
			if c.Total == total {
				return
			}
		}
		if err == nil && wide == nil {
			t.Errorf("%q rolled %d, which its chances leave out", text, total)
		}
	})
}
