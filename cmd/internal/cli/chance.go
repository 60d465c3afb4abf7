package cli

import (
	"context"
	"errors"
	"os"
	"os/signal"

	"github.com/houserule-dev/houserule/cmd/internal/screen"
	"github.com/houserule-dev/houserule/runtime"
)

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

// A question works something out at an empty table, and tells of its progress.
type question func(ctx context.Context, table *runtime.Table, progress func(done, total int)) error

// askEach puts a question about a script to each of the rulesets, until Ctrl-C.
func (f chanceFlags) askEach(c console, script string, ask question) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	for _, from := range f.rulesets() {
		rules, err := c.load(from)
		if err != nil {
			return err
		}
		bar := screen.NewProgress(rules.Name())
		err = ask(ctx, runtime.New(rules, runtime.Options{Folder: "."}), bar.Show)
		bar.Clear()
		if err != nil {
			c.err.Printf("%s: error: %v", script, err)
			return errFinding
		}
	}
	return nil
}
