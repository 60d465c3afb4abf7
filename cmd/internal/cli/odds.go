package cli

import (
	"context"

	"github.com/houserule-dev/houserule/runtime"
)

type oddsCommand struct {
	Script string   `arg:"" help:"The commands of one game, or - for standard input."`
	Of     []string `required:"" sep:"none" placeholder:"EXPR" help:"What to ask about at the end. Repeat it for more."`
	chanceFlags
}

func (oddsCommand) Help() string {
	return `A command that the rules refuse is skipped, and a question that the script does not answer stays open. Both are counted.

Examples:

    houserule odds ambush.play --of Ehlric.dead --of Ehlric.hp
    houserule odds ambush.play --of Ehlric.dead --against friday.hcl --svg odds.svg`
}

func (o oddsCommand) Run(c console) error {
	trials, err := o.trials()
	if err != nil {
		return err
	}
	script, err := c.readScript(o.Script)
	if err != nil {
		return err
	}
	query := runtime.OddsQuery{Script: script, Of: o.Of, Trials: trials, Seed: seedOr(o.Seed)}
	var all []runtime.Odds
	err = o.askEach(c, o.Script, func(ctx context.Context, table *runtime.Table, progress func(done, total int)) error {
		query.Progress = progress
		odds, err := table.Odds(ctx, query)
		all = append(all, odds...)
		return err
	})
	if err != nil {
		return err
	}
	if o.SVG != "" {
		err := writeChart(o.SVG, runtime.HistogramSVG(all...))
		if err != nil {
			return err
		}
	}
	if o.JSON {
		return printJSON(map[string][]runtime.Odds{"odds": all})
	}
	c.out.Println(runtime.Histogram(all...))
	return nil
}
