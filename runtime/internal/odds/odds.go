// Package odds owns the chances of a question's answers after some commands. It plays the real rules over every
// outcome of every roll, merging equal states, or samples when those are too many.
//
// In a trial, a command that the rules refuse changes nothing and the next one follows; a question that nobody
// answers stays open. Both are counted.
package odds

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/runtime/internal/chart"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/play"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// A Question asks for the chances of some expressions after some steps from a state.
type Question struct {
	Rules *model.Ruleset
	From  state.State
	Steps []*command.Step
	Of    []string
	// Trials, if not 0, asks for that many samples instead of an exact answer.
	Trials int
	Seed   uint64
	// Progress, if set, is told how many trials are done. It is called from one goroutine at a time.
	Progress func(done, total int)
}

// An Answer has the outcomes of each expression, in order of value.
type Answer struct {
	Trials            int // 0 if exact
	Outcomes          [][]Outcome
	Refused, Unsolved float64
}

// An Outcome is a value and its chance. If sampled, Low to High is a 95% interval for the chance.
type Outcome struct {
	Value        formula.Value
	Type         formula.Type
	Text         string
	State        *state.State // one in which it came about, for the names in it
	P, Low, High float64
}

// Solve answers exactly if it can within the step budget, and by sampling otherwise.
func Solve(ctx context.Context, q Question) (Answer, error) {
	if q.Trials == 0 {
		t := newTrial(ctx, &q)
		t.paths, t.budget = &paths{}, engine.Budget
		sums := newTally(len(q.Of))
		if t.finish(t.run([]world{{State: q.From, weight: 1}}, q.Steps), sums); t.err == nil && sums.total > 1-unexplored {
			return sums.answer(0), nil
		}
		if t.err != nil && !errors.Is(t.err, engine.ErrBudget) && !errors.Is(t.err, dice.ErrTooWide) {
			return Answer{}, t.err
		}
	}
	return sample(ctx, &q)
}

// unexplored is the most probability that an exact answer may leave out.
const unexplored = 1e-9

// A tally sums weights: probabilities when exact, and counts when sampling, which add up exactly in any order.
type tally struct {
	outcomes                 []map[outcomeKey]*Outcome
	total, refused, unsolved float64
}

type outcomeKey struct {
	n    int64
	text string
}

func newTally(expressions int) *tally {
	t := &tally{}
	for range expressions {
		t.outcomes = append(t.outcomes, map[outcomeKey]*Outcome{})
	}
	return t
}

func (t *tally) merge(other *tally) {
	t.total, t.refused, t.unsolved = t.total+other.total, t.refused+other.refused, t.unsolved+other.unsolved
	for i, outcomes := range other.outcomes {
		for key, o := range outcomes {
			if have := t.outcomes[i][key]; have != nil {
				have.P += o.P
			} else {
				t.outcomes[i][key] = o
			}
		}
	}
}

func (t *tally) answer(trials int) Answer {
	a := Answer{Trials: trials, Refused: t.refused / t.total, Unsolved: t.unsolved / t.total}
	for _, outcomes := range t.outcomes {
		var list []Outcome
		for o := range maps.Values(outcomes) {
			o.P /= t.total
			if o.Low, o.High = o.P, o.P; trials > 0 {
				o.Low, o.High = chart.Interval(o.P, trials)
			}
			list = append(list, *o)
		}
		slices.SortFunc(list, func(x, y Outcome) int { return cmp.Or(formula.Compare(x.Value, y.Value), cmp.Compare(x.Text, y.Text)) })
		a.Outcomes = append(a.Outcomes, list)
	}
	return a
}

const mostOutcomes = 100_000

var errOutcomes = fmt.Errorf("the expression is over the limit of %d different values; ask about something coarser", mostOutcomes)

// finish works out the expressions in each world.
func (t *trial) finish(worlds []world, sums *tally) {
	for _, w := range worlds {
		t.look(w, func(p *play.Player) {
			for i, text := range t.Of {
				query := p.Query(text, formula.Type{})
				v := p.Value(query)
				if !p.OK() {
					return
				}
				key := outcomeKey{n: v.N}
				if v != formula.Int(v.N) || query.Node.Type.Is(formula.Character) {
					key.text = p.ShowValue(v, query.Node.Type)
				}
				if sums.outcomes[i][key] == nil {
					sums.outcomes[i][key] = &Outcome{Value: v, Type: query.Node.Type, Text: p.ShowValue(v, query.Node.Type), State: new(w.State)}
				}
				if sums.outcomes[i][key].P += w.weight; len(sums.outcomes[i]) > mostOutcomes {
					p.Abort(errOutcomes)
				}
			}
		})
		if sums.total += w.weight; w.refused {
			sums.refused += w.weight
		}
		if len(w.Questions) > 0 {
			sums.unsolved += w.weight
		}
	}
}
