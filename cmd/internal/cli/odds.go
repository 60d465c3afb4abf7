package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"

	"github.com/houserule-dev/houserule/cmd/internal/screen"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime"
)

type oddsCommand struct {
	Script string   `arg:"" help:"The commands of one game, or - for standard input."`
	Of     []string `required:"" sep:"none" placeholder:"EXPR" help:"What to ask about at the end. Repeat it for more."`
	chanceFlags
}

// chanceFlags are those that odds and simulate share.
type chanceFlags struct {
	Rules   sources `sep:"none" placeholder:"R" help:"A built-in game (${games}) or a rule file; ffviii by default. Repeat it to combine house rules."`
	Against sources `sep:"none" placeholder:"R2" help:"Other rules to compare with. Repeat it to combine house rules."`
	Trials  *int    `placeholder:"N" help:"Sample N games, instead of working the odds out exactly where that can be done."`
	Seed    *uint64 `placeholder:"N" help:"Make a sample repeatable, on any number of cores."`
	JSON    bool    `name:"json" help:"Print JSON."`
	SVG     string  `name:"svg" placeholder:"FILE" help:"Also draw the chart in a file."`
}

// rulesets lists the rules to play by, and then any to compare them with.
func (f chanceFlags) rulesets() []sources {
	if f.Against.String() == "" {
		return []sources{f.Rules.orDefault()}
	}
	return []sources{f.Rules.orDefault(), f.Against}
}

// trials is 0 unless a sample is asked for.
func (f chanceFlags) trials() (int, error) {
	switch {
	case f.Trials == nil:
		return 0, nil
	case *f.Trials < 1:
		return 0, errors.New("--trials must be 1 or more")
	}
	return *f.Trials, nil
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
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	var all []runtime.Odds
	for _, from := range o.rulesets() {
		rules, err := c.load(from)
		if err != nil {
			return err
		}
		bar := screen.NewProgress(rules.Name())
		query.Progress = bar.Show
		odds, err := runtime.New(rules, runtime.Options{Folder: "."}).Odds(ctx, query)
		bar.Clear()
		if err != nil {
			c.err.Printf("%s: error: %v", o.Script, err)
			return errFinding
		}
		all = append(all, odds...)
	}
	if o.SVG != "" {
		if err := writeChart(o.SVG, runtime.HistogramSVG(all...)); err != nil {
			return err
		}
	}
	if o.JSON {
		return printJSON(map[string][]runtime.Odds{"odds": all})
	}
	c.out.Println(runtime.Histogram(all...))
	return nil
}

// readScript gives the whole text of a script.
func (c console) readScript(path string) (text string, err error) {
	script, err := openScript(path)
	if err != nil {
		return "", err
	}
	defer script.Close()
	data, err := io.ReadAll(io.LimitReader(script, words.MaxFile+1))
	if err == nil {
		c.noteEncoding(path, data)
		text, err = words.Decode(data)
	}
	if err != nil {
		return "", words.CannotOpen(path, err)
	}
	return text, nil
}
