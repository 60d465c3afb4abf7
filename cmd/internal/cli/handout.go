package cli

import (
	"errors"
	"slices"

	"github.com/houserule-dev/houserule/cmd/internal/handout"
	"github.com/houserule-dev/houserule/lang/disk"
	"github.com/houserule-dev/houserule/lang/words"
)

type handoutCommand struct {
	Rules   sources `arg:"" optional:"" sep:"none" name:"R" help:"A built-in game (${games}) or a rule file, or several house rules to combine."`
	More    sources `name:"rules" sep:"none" placeholder:"R" help:"The same, as other commands take them."`
	Changes bool    `help:"Only what the house rules change."`
	Output  string  `short:"o" placeholder:"FILE" help:"Write the page to this file instead of standard output."`
}

// earlierHandout is how every release has begun one. A page that the GM made is never replaced.
var earlierHandout = words.Pattern(`\A<!DOCTYPE html>\s*<html lang="en">\s*<head>\s*(<meta [^>]*>\s*)*<meta http-equiv="Content-Security-Policy" content="default-src 'none';`)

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
		return disk.WriteReport(h.Output, []byte(page), "a handout", earlierHandout())
	}
	c.out.Println(page)
	return nil
}
