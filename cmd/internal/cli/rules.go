package cli

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/rulesets"
)

type rulesCommand struct {
	Rules    string  `arg:"" optional:"" name:"R" help:"A built-in game or a rule file."`
	Address  string  `arg:"" optional:"" help:"The address of a rule to print, or words to look for."`
	Combined sources `name:"rules" sep:"none" placeholder:"R" help:"In place of R, a house rule to combine with others. Repeat it for each."`
}

func (r rulesCommand) Run(c console) error {
	if r.Rules == "" && r.Combined == nil {
		return listBuiltins(c)
	}
	from, address := r.subject()
	rules, err := c.load(from)
	if err != nil {
		return err
	}
	switch found := mentioning(rules.Model(), address); {
	case found != nil:
		c.out.Println(strings.Join(found, "\n"))
	case address != "":
		return printRule(c, rules.Model(), address)
	default:
		listRules(c, rules.Model())
	}
	return nil
}

// isDetail reports whether a block is too small a part of another to be listed.
func isDetail(about *model.About) bool { return about.Kind == "param" || about.Kind == "column" }

func listRules(c console, rules *model.Ruleset) {
	for _, about := range rules.Index {
		if !isDetail(about) || about.Layer > 0 {
			c.out.Printf("%-48s %s", about.Address, about.Origin())
		}
	}
	for _, about := range rules.Disabled {
		c.out.Printf("%-48s disabled at %s", about.Address, about.At)
	}
}

// listBuiltins names each game, with its house rules under it.
func listBuiltins(c console) error {
	loader := lang.Loader{Cache: &lang.Cache{}}
	for _, name := range slices.Sorted(slices.Values(append(rulesets.Names(), rulesets.Shelf()...))) {
		rules, err := loader.Load(name)
		if err != nil {
			return err
		}
		if len(rules.Model().Layers) == 1 {
			c.out.Printf("%-8s%s", name, rules.Title())
		} else {
			c.out.Printf("  %-26s%s", name, words.Line(cmp.Or(rules.Model().Doc, rules.Title())))
		}
	}
	return nil
}

// subject tells the rules from the address, since a lone argument may be either.
func (r rulesCommand) subject() (from sources, address string) {
	_, err := os.Stat(r.Rules)
	looksLikeAddress := err != nil && strings.Contains(r.Rules, ".") && !strings.HasSuffix(r.Rules, ".hcl")
	if r.Rules == "" || r.Address == "" && looksLikeAddress {
		return r.Combined.orDefault(), r.Rules
	}
	return append(sources{r.Rules}, r.Combined...), r.Address
}

// mentioning finds rules by the words that a GM has for them. What has a dot is an address, and finds nothing here.
func mentioning(rules *model.Ruleset, sought string) (lines []string) {
	key := words.Fold(sought)
	if key == "" || strings.Contains(sought, ".") {
		return nil
	}
	for _, about := range rules.Index {
		text := words.Fold(strings.ReplaceAll(about.Address, ".", " ") + " " + about.Doc + " " + about.Book + " " + strings.Join(about.Aliases, " "))
		if !isDetail(about) && strings.Contains(" "+text, " "+key) {
			lines = append(lines, strings.TrimSpace(fmt.Sprintf("%-48s %s", about.Address, words.Line(about.Doc))))
		}
	}
	return lines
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
	advice := fmt.Sprintf("To change it, copy what should differ into: override %q { … }", about.Address)
	if about.Kind == "chapter" {
		advice = fmt.Sprintf("To leave it out, with the chapters that need it: disable = [%q]", about.Address)
	}
	c.out.Printf("# %s\n# %s\n%s", about.Origin(), advice, strings.TrimSpace(about.Source.Text()))
	// What belongs to the block but is not written in it is all of a chapter, and the steps that join an action.
	for _, other := range rules.Index {
		declared := cmp.Or(other.Replaces, &other.At)
		if about.Kind == "chapter" && other != about && other.Parent == nil && declared.File == about.At.File {
			c.out.Println("# holds " + other.Address)
		}
	}
	for _, action := range rules.Actions {
		for _, step := range action.During {
			if action.About == about {
				c.out.Println("# joined by " + step.Address + ", of " + step.Parent.Address)
			}
		}
	}
	return nil
}
