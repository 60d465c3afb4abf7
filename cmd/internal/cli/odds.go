package cli

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"strings"

	"github.com/houserule-dev/houserule/cmd/internal/screen"
	"github.com/houserule-dev/houserule/lang/disk"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime"
)

// chanceFlags are those that odds and simulate share.
type chanceFlags struct {
	Rules    sources `sep:"none" placeholder:"R" help:"A built-in game (${games}) or a rule file; ffviii by default. Repeat it to combine house rules."`
	Campaign string  `placeholder:"FILE" help:"Start from a copy of this campaign's table, by its own rules. It may be open, and is not changed."`
	Against  sources `sep:"none" placeholder:"R2" help:"Other rules to compare with. Repeat it to combine house rules."`
	Trials   *int    `placeholder:"N" help:"Sample N games, instead of working the odds out exactly where that can be done."`
	Seed     *uint64 `placeholder:"N" help:"Make a sample repeatable, on any number of cores."`
	JSON     bool    `name:"json" help:"Print JSON."`
	SVG      string  `name:"svg" placeholder:"FILE" help:"Also draw the chart in a file."`
}

// A question works something out at a table. Its query has all that these flags and the script settle.
type question func(ctx context.Context, table *runtime.Table, query runtime.OddsQuery) error

// askEach puts a question about a script to the rules, and then to any that they are compared with, until Ctrl-C.
func (f chanceFlags) askEach(c console, path string, ask question) (err error) {
	query := runtime.OddsQuery{Seed: seedOr(f.Seed)}
	if f.Trials != nil {
		query.Trials = *f.Trials
		if query.Trials < 1 {
			return errors.New("--trials must be 1 or more")
		}
	}
	query.Script, err = c.readScript(path)
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	var table *runtime.Table
	for _, from := range f.rulesets() {
		table, err = f.tableUnder(c, from, table)
		if err != nil {
			return err
		}
		bar := screen.NewProgress(table.Ruleset().Name())
		query.Progress = bar.Show
		err = ask(ctx, table, query)
		bar.Clear()
		if err != nil {
			c.err.Printf("%s: error: %v", path, err)
			return errFinding
		}
	}
	return nil
}

func (f chanceFlags) rulesets() []sources {
	if f.Against.String() == "" {
		return []sources{f.Rules}
	}
	return []sources{f.Rules, f.Against}
}

// tableUnder sets an empty table, or moves the copy of the campaign to some rules. That is copied only for the first of
// them, since it may be in play, and all must start from the same table.
func (f chanceFlags) tableUnder(c console, from sources, copied *runtime.Table) (_ *runtime.Table, err error) {
	options := runtime.Options{Folder: "."}
	if f.Campaign == "" {
		return c.newTable(from, options)
	}
	if copied == nil {
		copied, err = runtime.OpenCopy(f.Campaign, options)
		if err != nil {
			return nil, err
		}
		c.printWarnings(copied)
	}
	_, err = switchRules(copied, from)
	return copied, err
}

// earlierChart is how every release has begun one. A picture that the GM made is never replaced.
var earlierChart = words.Pattern(`\A<svg xmlns="http://www.w3.org/2000/svg" [^>]* role="img" font-family="sans-serif" `)

// report gives one answer in the forms that were asked for.
func (f chanceFlags) report(c console, text string, chart []byte, data chances) error {
	if f.SVG != "" {
		err := disk.WriteReport(f.SVG, chart, "a chart of odds", earlierChart())
		if err != nil {
			return err
		}
	}
	if f.JSON {
		return printJSON(data)
	}
	c.out.Println(text)
	return nil
}

// chances is what --json prints: the odds, or else the rest.
type chances struct {
	Odds        []runtime.Odds       `json:"odds,omitzero"`
	Simulations []runtime.Simulation `json:"simulations,omitzero"`
	Difference  *runtime.Comparison  `json:"difference,omitzero"`
}

type oddsCommand struct {
	Script string   `arg:"" help:"The commands of one game, or - for standard input."`
	Of     []string `required:"" sep:"none" placeholder:"EXPR" help:"What to ask about at the end. Repeat it for more."`
	chanceFlags
}

func (o oddsCommand) Run(c console) error {
	var all []runtime.Odds
	err := o.askEach(c, o.Script, func(ctx context.Context, table *runtime.Table, query runtime.OddsQuery) error {
		query.Of = o.Of
		odds, err := table.Odds(ctx, query)
		all = append(all, odds...)
		return err
	})
	if err != nil {
		return err
	}
	return o.report(c, runtime.Histogram(all...), runtime.HistogramSVG(all...), chances{Odds: all})
}

type simulateCommand struct {
	Script string   `arg:"" help:"The commands that set the table, or - for standard input."`
	Fight  []string `arg:"" optional:"" name:"who-against-who" help:"The sides. If left out, those of the script's last simulate or play out, or else the campaign's party and whoever the script adds."`
	Rested bool     `help:"Have the campaign's party rest first."`
	chanceFlags
}

func (s simulateCommand) Run(c console) error {
	var all []runtime.Simulation
	err := s.askEach(c, s.Script, func(ctx context.Context, table *runtime.Table, q runtime.OddsQuery) error {
		if s.Fight != nil {
			q.Script = strings.TrimSuffix(q.Script, "\n") + "\nsimulate " + strings.Join(s.Fight, " ")
		}
		given := words.Line(table.Ruleset().Name())
		simulation, err := table.Simulate(ctx, runtime.SimulationQuery{Script: q.Script, Rested: s.Rested, Trials: q.Trials, Seed: q.Seed, Progress: q.Progress})
		if err == nil && len(s.rulesets()) > 1 && simulation.Rules != given {
			return errors.New("the script picks its own rules, so there is nothing to compare; take out its rules line, and give --rules instead")
		}
		all = append(all, simulation)
		return err
	})
	if err != nil {
		return err
	}
	data := chances{Simulations: all}
	if len(all) > 1 {
		data.Difference = new(runtime.Compare(all[0], all[1]))
	}
	return s.report(c, runtime.SimulationReport(all[0], all[1:]...), runtime.SimulationSVG(all[0], all[1:]...), data)
}
