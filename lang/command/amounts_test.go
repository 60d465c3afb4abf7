package command_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
)

func TestDiceInASentence(t *testing.T) {
	b, phrases := binder(t, among("Ana", "Bo"))
	b.Schema.Units = []formula.Unit{{Name: "round", Millis: 6000}}
	number := func(name string) command.Slot {
		return command.Slot{Field: formula.Field{Name: name, Type: formula.Of(formula.Number)}}
	}
	for text, slots := range map[string][]command.Slot{
		"resist {n} [with advantage]": {number("n"), {Field: formula.Field{Name: "with_advantage", Type: formula.Of(formula.Flag), Optional: true}}},
		"area {n} x {m}":              {number("n"), number("m")},
		"area {n}":                    {number("n")},
	} {
		phrase, err := command.NewPhrase(text, slots)
		if err != nil {
			t.Fatal(err)
		}
		phrases = append(phrases, phrase)
	}
	for line, want := range map[string]string{
		"roll 1d20+5 with advantage":           "[2d20kh1+5]",
		"roll d20 DIS - 1":                     "[2d20kl1-1]",
		"roll 3d6 x 10":                        "[3d6*10]",
		"roll 3d6 x10":                         "[3d6*10]",
		"roll 3x10 ÷ 2":                        "[3*10/2]",
		"roll 2d6[fire] + 1d4 [cold, and wet]": "[2d6[fire]+1d4[cold, and wet]]",
		"roll 3[fire] + ( 5d10>=8 )":           "[3[fire]+5d10cs>=8]",
		"roll 1,000,000 + 1":                   "[1000000+1]",
		"give 1,000 rope to Ana":               "[1000]",
		"give 2d6ro1 x 2 rope to Ana, Bo":      "[2d6ro1*2]",
		"wait 1,000 rounds":                    "[1000]",
		"wait 1d4 x 10 rounds":                 "[1d4*10]",
		"resist d20 with advantage":            "[1d20]",
		"resist d20[wits] with advantage":      "[1d20[wits]]",
		"resist d20 adv":                       "[2d20kh1]",
		"area 3 x 4":                           "[3 4]",
		"roll 2d6r1":                           "2d6ro1 to reroll once, or 2d6rr1",
		"roll 2d6 + 1d4zz":                     `no modifier called "zz"`,
		"give 2d6 adv rope to Ana":             "a single d20",
		"roll 3d6 >= 15":                       "counts single dice",
		"roll 1, 000":                          "does not fit here",
	} {
		bound, err := b.Bind(command.Split(line), phrases)
		got := fmt.Sprint(err)
		if err == nil {
			var amounts []string
			for _, arg := range bound.Args {
				for _, amount := range arg.Amounts {
					amounts = append(amounts, amount.String())
				}
			}
			got = fmt.Sprint(amounts)
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", line, got, want)
		}
	}
}

func TestDiceAmongProperties(t *testing.T) {
	b, _ := binder(t, among())
	number := formula.Of(formula.Number)
	sheet := command.SheetOf("stat", []formula.Field{{Name: "grit", Type: number}, {Name: "x", Type: number}, {Name: "adv", Type: formula.Of(formula.Flag)}})
	for text, want := range map[string]string{
		"grit 1,200, x 2d6mi2": "[1200][2d6mi2]",
		"grit 3 x 4":           "[3][4]",
		"grit d20 adv":         "[1d20][]",
		"grit d20 dis":         "[2d20kl1]",
	} {
		properties, err := b.Properties(command.Split(text), sheet)
		var got string
		for _, p := range properties {
			got += fmt.Sprint(p.Amounts)
		}
		if err != nil || got != want {
			t.Errorf("%s: got %s (%v), want %s", text, got, err, want)
		}
	}
}

func TestDiceAmongScores(t *testing.T) {
	b, _ := binder(t, among("Ana", "200 Rats", "Bo"))
	scores, err := b.Scores(command.Split("Ana 1,200 Rats d20+2 adv, Bo d6!"))
	var got string
	for _, score := range scores {
		got += fmt.Sprint(score.Arg("who").Who(), score.Arg("decimal").Amounts)
	}
	if want := "[1] [][2] [2d20kh1+2][3] [1d6!]"; err != nil || got != want {
		t.Errorf("got %s (%v), want %s", got, err, want)
	}
}

func TestACommaSeparatesInAList(t *testing.T) {
	b, _ := binder(t, among())
	arg, err := b.Value(command.Slot{Field: formula.Field{Type: formula.Of(formula.Number).ListOf()}}, command.Split("1,100, 2d6mi2 x 3"))
	if got := fmt.Sprint(arg.Amounts); err != nil || got != "[1 100 2d6mi2*3]" {
		t.Errorf("got %s (%v)", got, err)
	}
}
