package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/houserule-dev/houserule/cmd/internal/screen"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime"
)

type oddsCommand struct {
	Script  string   `arg:"" help:"The commands of one game, or - for standard input."`
	Of      []string `required:"" sep:"none" placeholder:"EXPR" help:"What to ask about at the end. Repeat it for more."`
	Rules   sources  `sep:"none" placeholder:"R" help:"A built-in game (${games}) or a rule file; ffviii by default. Repeat it to combine house rules."`
	Against sources  `sep:"none" placeholder:"R2" help:"Other rules to compare with. Repeat it to combine house rules."`
	Trials  *int     `placeholder:"N" help:"Sample N games, instead of working the odds out exactly where that can be done."`
	Seed    *uint64  `placeholder:"N" help:"Make a sample repeatable, on any number of cores."`
	JSON    bool     `name:"json" help:"Print JSON."`
	SVG     string   `name:"svg" placeholder:"FILE" help:"Also draw the chart in a file."`
}

func (oddsCommand) Help() string {
	return `A command that the rules refuse is skipped, and a question that the script does not answer stays open. Both are counted.

Examples:

    houserule odds ambush.play --of Ehlric.dead --of Ehlric.hp
    houserule odds ambush.play --of Ehlric.dead --against friday.hcl --svg odds.svg`
}

func (o oddsCommand) Run(c console) error {
	query, err := o.query(c)
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	var all []runtime.Odds
	for _, from := range []sources{o.Rules.orDefault(), o.Against} {
		if from.String() == "" {
			continue
		}
		rules, err := c.load(from)
		if err != nil {
			return err
		}
		bar := &progress{name: rules.Name(), started: time.Now()}
		query.Progress = bar.show
		odds, err := runtime.New(rules, runtime.Options{Folder: "."}).Odds(ctx, query)
		bar.clear()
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

func (o oddsCommand) query(c console) (query runtime.OddsQuery, err error) {
	query.Of, query.Seed = o.Of, seedOr(o.Seed)
	if o.Trials != nil {
		query.Trials = *o.Trials
		if query.Trials < 1 {
			return query, errors.New("--trials must be 1 or more")
		}
	}
	script, err := openScript(o.Script)
	if err != nil {
		return query, err
	}
	defer script.Close()
	data, err := io.ReadAll(io.LimitReader(script, words.MaxFile+1))
	if err == nil {
		c.noteEncoding(o.Script, data)
		query.Script, err = words.Decode(data)
	}
	if err != nil {
		return query, words.CannotOpen(o.Script, err)
	}
	return query, nil
}

// progress is a bar that appears only on a terminal, and only once a run turns out to be long.
type progress struct {
	name    string
	started time.Time
	bar     *progressbar.ProgressBar
}

func (p *progress) show(done, total int) {
	if p.bar == nil && time.Since(p.started) > time.Second/2 && screen.IsTerminal(os.Stderr) {
		p.bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription(words.Line(p.name)), progressbar.OptionThrottle(time.Second/10))
	}
	if p.bar != nil {
		_ = p.bar.Set(done) // a bar that cannot be drawn is no reason to stop
	}
}

func (p *progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
