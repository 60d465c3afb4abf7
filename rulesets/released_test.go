package rulesets_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/rulesets"
)

// House rules name a game's blocks by address and give values by position, so neither may change after a release.
// testdata/GAME.txt has the released addresses, one a line, each with its params in brackets.
func TestReleasedAddressesAndParamsStay(t *testing.T) {
	for _, game := range rulesets.Names() {
		t.Run(game, func(t *testing.T) {
			released, err := os.ReadFile("testdata/" + game + ".txt")
			if err != nil {
				t.Fatal(err)
			}
			params := paramsByAddress(t, game)
			for line := range strings.Lines(string(released)) {
				address, list, _ := strings.Cut(strings.TrimRight(line, ")\r\n"), "(")
				got, exists := params[address]
				if !exists {
					t.Errorf("%s is gone", address)
				}
				want := strings.Fields(list)
				if strings.HasPrefix(address, "condition.") { // its params go by name, so it can gain some
					got = got[:min(len(got), len(want))]
				}
				// One more would shift the params that a house rule adds after them.
				if exists && !slices.Equal(got, want) {
					t.Errorf("%s takes %v by position, but was released with %v", address, got, want)
				}
			}
		})
	}
}

// paramsByAddress gives, for every address of a game, the params that take values by position.
func paramsByAddress(t *testing.T, game string) map[string][]string {
	t.Helper()
	rules, err := lang.Load(game)
	if err != nil {
		t.Fatal(err)
	}
	byName := map[string]bool{}
	for _, action := range rules.Model().Actions {
		for _, param := range action.Params {
			byName[param.Address] = param.Field.ByName
		}
	}
	params := map[string][]string{}
	for _, block := range rules.Model().Index {
		if _, seen := params[block.Address]; !seen {
			params[block.Address] = nil
		}
		if block.Kind == "param" && !byName[block.Address] {
			params[block.Parent.Address] = append(params[block.Parent.Address], block.Name)
		}
	}
	return params
}
