package cli

import (
	"os"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/rulesets"
)

type rulesCommand struct {
	Rules   string `arg:"" optional:"" name:"R" help:"A built-in game or a rule file."`
	Address string `arg:"" optional:"" help:"The address of a rule to print."`
}

func (rulesCommand) Help() string {
	return `Examples:

    houserule rules
    houserule rules friday.hcl
    houserule rules ffviii action.damage.soak`
}

func (r rulesCommand) Run(c console) error {
	if r.Rules == "" {
		for _, name := range rulesets.Names() {
			rules, err := lang.Load(name)
			if err != nil {
				return err
			}
			c.out.Printf("%-8s%s", name, rules.Title())
		}
		return nil
	}
	if _, err := os.Stat(r.Rules); err != nil && r.Address == "" && strings.Contains(r.Rules, ".") && !strings.HasSuffix(r.Rules, ".hcl") {
		r.Rules, r.Address = defaultRules, r.Rules
	}
	rules, err := c.load(r.Rules)
	if err != nil {
		return err
	}
	if r.Address != "" {
		return printRule(c, rules.Model(), r.Address)
	}
	for _, about := range rules.Model().Index {
		if about.Kind != "param" && about.Kind != "column" || about.Layer > 0 {
			c.out.Printf("%-48s %s", about.Address, about.Origin())
		}
	}
	for _, about := range rules.Model().Disabled {
		c.out.Printf("%-48s disabled at %s", about.Address, about.At)
	}
	return nil
}

func printRule(c console, rules *model.Ruleset, address string) error {
	i := slices.IndexFunc(rules.Index, func(a *model.About) bool { return a.Address == address })
	if i < 0 {
		var known []string
		for _, about := range rules.Index {
			known = append(known, about.Address)
		}
		return model.NoSuchAddress(address, known)
	}
	about := rules.Index[i]
	c.out.Printf("# %s\n# To change it, copy what should differ into: override %q { … }\n%s", about.Origin(), about.Address, strings.TrimSpace(about.Source.Text()))
	return nil
}
