package runtime_test

import (
	"context"
	"errors"
	"fmt"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/runtime"
)

// A chat bot keeps one Table for each channel, and hands it every message.
func Example() {
	rules, err := lang.Load("ffviii")
	if err != nil {
		panic(err)
	}
	table := runtime.New(rules, runtime.Options{Seed: 1})
	if _, err := table.Do(context.Background(), "add Ehlric hp 30 toughness 10"); err != nil {
		panic(err)
	}
	for _, message := range []string{"apply 14 piercing to Ehlric", "finish off Ehlric", "heal Elric 5"} {
		switch reply, err := table.Do(context.Background(), message); {
		case errors.Is(err, runtime.ErrRefused):
			fmt.Println("The rules say no.")
		case err != nil:
			fmt.Println(err)
		default:
			fmt.Println(reply.Text)
		}
	}
	// Output:
	// 14 piercing − 10 Toughness = 4
	// Ehlric  HP 30 → 26
	// The rules say no.
	// no character named Elric; did you mean Ehlric?
}

func ExampleTable_Odds() {
	rules, err := lang.Load("srd5e")
	if err != nil {
		panic(err)
	}
	odds, err := runtime.New(rules, runtime.Options{}).Odds(context.Background(), runtime.OddsQuery{
		Script: "add Cleric hp 0/12\nwait 1 minute",
		Of:     []string{"Cleric.dead"},
	})
	if err != nil {
		panic(err)
	}
	for _, outcome := range odds[0].Outcomes {
		fmt.Printf("%v %.6f\n", outcome.Value, outcome.P)
	}
	// Output:
	// false 0.595125
	// true 0.404875
}
