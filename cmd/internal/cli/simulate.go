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

type simulateCommand struct {
	Script string   `arg:"" help:"The commands that set the table, or - for standard input."`
	Fight  []string `arg:"" optional:"" name:"who-against-who" help:"The sides. If left out, those of the script's last simulate or play out."`
	chanceFlags
}

func (simulateCommand) Help() string {
	return `Everyone plays the rules' tactics until a side is defeated. Dice in the script are rolled afresh for each fight.

Examples:

    houserule simulate goblins.play --rules srd5e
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
	query := runtime.SimulationQuery{Script: script, Trials: trials, Seed: seedOr(s.Seed)}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	var all []runtime.Simulation
	for _, from := range s.rulesets() {
		rules, err := c.load(from)
		if err != nil {
			return err
		}
		bar := screen.NewProgress(rules.Name())
		query.Progress = bar.Show
		simulation, err := runtime.New(rules, runtime.Options{Folder: "."}).Simulate(ctx, query)
		bar.Clear()
		if err == nil && len(s.rulesets()) > 1 && simulation.Rules != words.Line(rules.Name()) {
			err = errors.New("the script picks its own rules, so there is nothing to compare; take out its rules line, and give --rules instead")
		}
		if err != nil {
			c.err.Printf("%s: error: %v", s.Script, err)
			return errFinding
		}
		all = append(all, simulation)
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
