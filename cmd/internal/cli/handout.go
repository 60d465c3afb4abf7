package cli

import (
	"errors"
	"slices"

	"github.com/houserule-dev/houserule/cmd/internal/handout"
)

type handoutCommand struct {
	Rules   sources `arg:"" optional:"" sep:"none" name:"R" help:"A built-in game (${games}) or a rule file, or several house rules to combine."`
	More    sources `name:"rules" sep:"none" placeholder:"R" help:"The same, as other commands take them."`
	Changes bool    `help:"Only what the house rules change."`
	Output  string  `short:"o" placeholder:"FILE" help:"Write the page to this file instead of standard output."`
}

func (handoutCommand) Help() string {
	return `The page is one HTML file that needs nothing else, to print or to read on a phone. House rules are marked against the base game.

Examples:

    houserule handout fate > fate.html
    houserule handout friday.hcl -o friday.html
    houserule handout friday.hcl --changes -o changes.html`
}

func (h handoutCommand) Run(c console) error {
	from := slices.Concat(h.Rules, h.More)
	if len(from) == 0 {
		return errors.New("name a built-in game or a rule file, as in houserule handout fate")
	}
	rules, err := c.load(from)
	if err != nil {
		return err
	}
	write := handout.HTML
	if h.Changes {
		write = handout.Changes
	}
	page, err := write(rules)
	if err != nil {
		return err
	}
	if h.Output != "" {
		return writeHandout(h.Output, []byte(page))
	}
	c.out.Println(page)
	return nil
}
