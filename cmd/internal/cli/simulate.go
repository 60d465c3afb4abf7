package cli

import (
	"context"
	"errors"
	"strings"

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
