package cli

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"strings"

	"github.com/houserule-dev/houserule/cmd/internal/screen"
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

// rulesets lists the rules to play by, and then any to compare them with.
func (f chanceFlags) rulesets() []sources {
	if f.Against.String() == "" {
		return []sources{f.Rules}
	}
	return []sources{f.Rules, f.Against}
}

// tableFor sets an empty table or, given the copy of a campaign, moves that to any rules that are named.
func tableFor(c console, from sources, campaign *runtime.Table) (*runtime.Table, error) {
	if campaign != nil {
		_, err := switchRules(campaign, from)
		return campaign, err
	}
	rules, err := c.load(from.orDefault())
	if err != nil {
		return nil, err
	}
	return runtime.New(rules, runtime.Options{Folder: "."}), nil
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

// A question works something out at a table, and tells of its progress.
type question func(ctx context.Context, table *runtime.Table, progress func(done, total int)) error

// askEach puts a question about a script to each of the rulesets, until Ctrl-C.
func (f chanceFlags) askEach(c console, script string, ask question) (err error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	var campaign *runtime.Table
	if f.Campaign != "" {
		campaign, err = runtime.OpenCopy(f.Campaign, runtime.Options{Folder: "."})
		if err != nil {
			return err
		}
		if warnings := campaign.Warnings(); warnings != "" {
			c.err.Println(warnings)
		}
	}
	for _, from := range f.rulesets() {
		table, err := tableFor(c, from, campaign)
		if err != nil {
			return err
		}
		bar := screen.NewProgress(table.Ruleset().Name())
		err = ask(ctx, table, bar.Show)
		bar.Clear()
		if err != nil {
			c.err.Printf("%s: error: %v", script, err)
			return errFinding
		}
	}
	return nil
}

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

type simulateCommand struct {
	Script string   `arg:"" help:"The commands that set the table, or - for standard input."`
	Fight  []string `arg:"" optional:"" name:"who-against-who" help:"The sides. If left out, those of the script's last simulate or play out, or else the campaign's party and whoever the script adds."`
	Rested bool     `help:"Have the campaign's party rest first."`
	chanceFlags
}

func (simulateCommand) Help() string {
	return `Everyone plays the rules' tactics until a side is defeated. Dice in the script are rolled afresh for each fight.

Examples:

    houserule simulate goblins.play --rules srd5e
    houserule simulate trolls.play --campaign friday.campaign --rested
    houserule simulate goblins.play party against "Goblin *" --rules srd5e --against gritty.hcl --svg fight.svg`
}

// simulations is what --json prints.
type simulations struct {
	Simulations []runtime.Simulation `json:"simulations"`
	Difference  *runtime.Comparison  `json:"difference,omitzero"`
}

func (s simulateCommand) Run(c console) error {
	trials, err := s.trials()
	if err != nil {
		return err
	}
	script, err := c.readScript(s.Script)
	if err != nil {
		return err
	}
	if s.Fight != nil {
		script = strings.TrimSuffix(script, "\n") + "\nsimulate " + strings.Join(s.Fight, " ")
	}
	query := runtime.SimulationQuery{Script: script, Rested: s.Rested, Trials: trials, Seed: seedOr(s.Seed)}
	var all []runtime.Simulation
	err = s.askEach(c, s.Script, func(ctx context.Context, table *runtime.Table, progress func(done, total int)) error {
		query.Progress = progress
		given := words.Line(table.Ruleset().Name())
		simulation, err := table.Simulate(ctx, query)
		if err == nil && len(s.rulesets()) > 1 && simulation.Rules != given {
			return errors.New("the script picks its own rules, so there is nothing to compare; take out its rules line, and give --rules instead")
		}
		all = append(all, simulation)
		return err
	})
	if err != nil {
		return err
	}
	return s.report(c, all)
}

func (s simulateCommand) report(c console, all []runtime.Simulation) error {
	if s.SVG != "" {
		err := writeChart(s.SVG, runtime.SimulationSVG(all[0], all[1:]...))
		if err != nil {
			return err
		}
	}
	if !s.JSON {
		c.out.Println(runtime.SimulationReport(all[0], all[1:]...))
		return nil
	}
	data := simulations{Simulations: all}
	if len(all) > 1 {
		data.Difference = new(runtime.Compare(all[0], all[1]))
	}
	return printJSON(data)
}
