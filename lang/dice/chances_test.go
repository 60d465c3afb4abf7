package dice_test

import (
	"errors"
	"math"
	"testing"

	"github.com/houserule-dev/houserule/lang/dice"
)

var errMore = errors.New("more faces are needed")

// everyWay rolls e with each sequence of faces in turn. It returns the chance of those too unlikely to follow.
func everyWay(e *dice.Expr, thrown []int64, p float64, totals map[int64]float64) (unfollowed float64) {
	var next dice.Die
	rest := thrown
	total, err := e.Roll(func(d dice.Die) (face int64, _ error) {
		if len(rest) == 0 {
			next = d
			return 0, errMore
		}
		face, rest = rest[0], rest[1:]
		return face, nil
	})
	switch {
	case err == nil:
		totals[total] += p
		return 0
	case p < 1e-9:
		return p
	}
	for face := next.Low; face <= next.High; face++ {
		unfollowed += everyWay(e, append(thrown, face), p/float64(next.High-next.Low+1), totals)
	}
	return unfollowed
}

func TestChancesMatchEveryWayToRoll(t *testing.T) {
	for _, text := range []string{
		"7", "3d6", "0d6", "4d6kh3", "4d6dh1", "3d4kl1", "2d6dl2", "4dF", "4dFkl2", "1d6!", "2d4!kh1", "(2d4-3)*1d3", "1d20/3", "1d10!-1d10!", "3-2d4", "1d4*2-1d3",
		"5d4dh1dl2", "5d4dh2dl1", "3d6kh2dl1", "d20+5 adv", "d20ro1 dis", "2d6ro<3", "1d6rr<3", "2d6rr1", "3d4ro1kh2", "2d6ro1ro2",
		"2d6mi2", "3d6ma4kl2", "3d6kh2mi3", "2d6mi3ro<4", "2d6mi9", "4d6>=5", "4d6<2", "4d4kh2>2", "4d4dl1=2", "2d6>6",
		"1d10!>=9", "2d6!1", "2d6!cs>=5", "2d6!!cs>=8", "2d6!cs<3", "2d4ro1!", "2d4!ro1", "1d6!ro6", "2d4!mi2", "2d4!!ma6", "1d4!!ro>5",
		"1d4mi4!", "1d4!!rr<2", "3d4!kh2cs>=3", "2d4!kl1cs2", "2dF!", "2d6!7", "2d6[fire] x 2",
	} {
		e := parse(t, text)
		want := map[int64]float64{}
		unfollowed := everyWay(e, nil, 1, want)
		chances, err := e.Chances()
		var sum, difference float64
		for i, c := range chances {
			sum += c.P
			difference += math.Abs(c.P - want[c.Total])
			if i > 0 && chances[i-1].Total >= c.Total || c.P <= 0 {
				t.Errorf("%s: %v is out of place", text, c)
			}
		}
		if err != nil || math.Abs(sum-1) > 1e-10 || difference > unfollowed+1e-10 || unfollowed > 1e-4 {
			t.Errorf("%s: the chances add up to %v, and are out by %v with %v unfollowed (%v)", text, sum, difference, unfollowed, err)
		}
	}
}

// The mean of the highest of n dice is the sum, over each face and rank, of the chance that so many dice reach that face.
func meanOfHighest(keep, n, sides int) (mean float64) {
	for face := 1; face <= sides; face++ {
		p := float64(sides-face+1) / float64(sides)
		ways := 1.0
		for reach := 0; reach <= n; reach++ {
			mean += float64(min(reach, keep)) * ways * math.Pow(p, float64(reach)) * math.Pow(1-p, float64(n-reach))
			ways *= float64(n-reach) / float64(reach+1)
		}
	}
	return mean
}

var largePools = map[string]float64{
	"100d20": 1050, "1000d6": 3500, "20d6!": 20 * 3.5 * 6 / 5, "200d10!cs>=8": 200 * 0.3 / 0.9,
	"300d20-200d20": 1050, "100d6!+100d8!": 100*3.5*6/5 + 100*4.5*8/7,
	"60d20kh30": meanOfHighest(30, 60, 20), "100d6dl1": meanOfHighest(99, 100, 6), "1000d100kh3": meanOfHighest(3, 1000, 100),
}

func TestLargePools(t *testing.T) {
	for text, want := range largePools {
		chances, err := parse(t, text).Chances()
		var mean float64
		for _, c := range chances {
			mean += float64(c.Total) * c.P
		}
		if err != nil || !(math.Abs(mean/want-1) < 1e-9) {
			t.Errorf("%s: the mean is %v, want %v (%v)", text, mean, want, err)
		}
	}
}

func TestTooWide(t *testing.T) {
	for _, text := range []string{"d1000000000", "10000d1000", "5000d100kh2500", "d100000*d100000", "d1000!>1", "2d6!ro6mi1000000000"} {
		if _, err := parse(t, text).Chances(); !errors.Is(err, dice.ErrTooWide) {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func BenchmarkChances(b *testing.B) {
	for text := range largePools {
		e, _ := dice.Parse(text)
		b.Run(text, func(b *testing.B) {
			for b.Loop() {
				_, _ = e.Chances()
			}
		})
	}
}
