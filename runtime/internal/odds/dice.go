package odds

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/view"
)

// OfDice gives the chances of a roll by itself. One with too many totals to list is sampled.
func OfDice(ctx context.Context, notation, rules string, seed uint64) (view.Odds, error) {
	odds := view.Odds{Of: words.Line(notation), Rules: words.Line(rules)}
	roll, err := dice.Parse(notation)
	if err != nil {
		return odds, err
	}
	chances, err := roll.Chances()
	if errors.Is(err, dice.ErrTooWide) || len(chances) > mostOutcomes {
		odds.Trials = max(fewestTrials, min(usualTrials, engine.Budget/roll.Size()))
		chances, err = sampleDice(ctx, roll, odds.Trials, seed)
	}
	odds.Exact = odds.Trials == 0
	for _, chance := range chances {
		value := engine.ValueOf(&formula.Schema{}, formula.Int(chance.Total), formula.Of(formula.Number))
		odds.Add(value, chance.P)
	}
	odds.Summarise()
	return odds, err
}

func sampleDice(ctx context.Context, roll *dice.Expr, trials int, seed uint64) (chances []dice.Chance, err error) {
	generator, counts := engine.NewGenerator(seed, 0), map[int64]int{}
	for range trials {
		result, err := generator.Roll(roll, false)
		if err != nil {
			return nil, err
		}
		if ctx.Err() != nil {
			return nil, engine.ErrCancelled
		}
		counts[result.Total]++
	}
	for _, total := range slices.Sorted(maps.Keys(counts)) {
		chances = append(chances, dice.Chance{Total: total, P: float64(counts[total]) / float64(trials)})
	}
	return chances, nil
}
