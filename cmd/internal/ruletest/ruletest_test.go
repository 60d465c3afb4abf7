package ruletest

import (
	"slices"
	"testing"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/model"
)

func TestABlockIsCoveredOnceHoweverManyRowsItHas(t *testing.T) {
	rules, err := lang.Load("../../../lang/testdata/keep.hcl")
	if err != nil {
		t.Fatal(err)
	}
	unfired := func(script string) (addresses []string) {
		result := Run(t.Context(), rules, &model.Test{About: &model.About{}, Script: script})
		if !result.OK {
			t.Fatal(result.Failure)
		}
		for _, rule := range Cover(rules.Model(), []Result{result}).Never {
			addresses = append(addresses, rule.Address)
		}
		return addresses
	}
	before := unfired("add A")
	after := unfired("add A\napply 9 to A in the leg\ngive ring to A\nA equips ring\ninflict blessed on A\nexpect A.ac == 11\napply 1 black ice to A")
	for _, address := range []string{"threshold.maimed", "item.ring.on.sting", "item.ring.modify.resist", "condition.blessed.modify.ac", "condition.blessed.modify.resist"} {
		others := slices.DeleteFunc(slices.Clone(before), func(other string) bool { return other == address })
		if len(before)-len(others) != 1 || slices.Contains(after, address) {
			t.Errorf("%s should be unfired once in %q, and not in %q", address, before, after)
		}
	}
}
