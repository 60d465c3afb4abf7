package cli

import (
	"errors"
	"strings"

	"github.com/houserule-dev/houserule/lang"
)

// sources is the built-in games and rule files that make up one ruleset, in the order in which they apply.
type sources []string

func (s sources) String() string { return strings.Join(s, " + ") }

func (s sources) loadBy(loader lang.Loader) (*lang.Ruleset, error) {
	loader.With = s[1:]
	return loader.Load(s[0])
}

// orDefault is for a command that needs no rules named.
func (s sources) orDefault() sources {
	if len(s) == 0 || len(s) == 1 && s[0] == "" {
		return sources{defaultRules}
	}
	return s
}

// targets is the rulesets that check and test go through.
type targets struct {
	Combined sources  `name:"rules" sep:"none" placeholder:"R" help:"A house rule to combine with others. Repeat it for each."`
	Each     []string `arg:"" optional:"" sep:"none" name:"R" help:"Built-in games, rule files, or folders of them, each taken by itself."`
	Watch    bool     `help:"Do it again whenever one of the files changes, until Ctrl-C."`
}

func (t targets) list() (all []sources, err error) {
	names, err := findRulesets(t.Each)
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		all = append(all, sources{name})
	}
	if t.Combined != nil {
		all = append(all, t.Combined)
	}
	if all == nil {
		return nil, errors.New("name a built-in game, a rule file or a folder, or combine some with --rules A --rules B")
	}
	return all, nil
}
