package rulesets_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/houserule-dev/houserule/lang"
)

// Tables often ban an item, which the tactics must not stand in the way of.
func TestAnyItemThatFFVIIIsTacticsUseCanBeDisabled(t *testing.T) {
	var banned []string
	for name := range strings.FieldsSeq("potion high_potion x_potion mega_potion ether elixir megalixir phoenix_down mega_phoenix antidote echo_screen hyper soft remedy wizard_stone") {
		banned = append(banned, strconv.Quote("item."+name))
	}
	house := "ruleset \"house\" {\n extends = \"ffviii\"\n disable = [" + strings.Join(banned, ", ") + "]\n}\n"
	_, err := lang.Loader{Files: map[string][]byte{"house.hcl": []byte(house)}}.Load("house.hcl")
	if err != nil {
		t.Error(err)
	}
}
