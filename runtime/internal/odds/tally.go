package odds

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/view"
)

const mostOutcomes = 100_000

var errOutcomes = fmt.Errorf("the expression is over the limit of %d different values; ask about something coarser", mostOutcomes)

// A tally sums weights: probabilities when exact, and counts when sampling, which add up exactly in any order.
type tally struct {
	outcomes                   []map[outcomeKey]*outcome // for each expression
	total, refused, unanswered float64
	fight                      fightTally
	doubt                      view.Doubt
}

type outcomeKey struct {
	n    int64
	text string
}

type outcome struct {
	value   formula.Value
	numeric bool
	shown   event.Value
	weight  float64
}

func newTally(expressions int) *tally {
	t := &tally{fight: fightTally{rounds: map[int64]float64{}, fighters: map[string]*fighterTally{}}}
	for range expressions {
		t.outcomes = append(t.outcomes, map[outcomeKey]*outcome{})
	}
	return t
}

// add works out the expressions in a world that has reached the end.
func (t *tally) add(r *runner, w *world) error {
	r.begin(w.State, nil)
	for i, text := range r.Of {
		v, query := r.player.Eval(r.x, text, formula.Type{})
		if !r.x.OK() {
			break
		}
		key := outcomeKey{n: v.N}
		if v != formula.Int(v.N) || query.Node.Type.Is(formula.Character) {
			key.text = r.x.Show(v, query.Node.Type)
		}
		if t.outcomes[i][key] == nil {
			t.outcomes[i][key] = &outcome{value: v, numeric: query.Node.Type.Numeric(), shown: r.x.Value(v, query.Node.Type)}
		}
		t.outcomes[i][key].weight += w.weight
	}
	if r.Contest != nil {
		t.fight.add(r.x, r.player.Sides(r.x, r.Contest), cmp.Or(w.beforeFight, &r.From), w.weight)
	}
	t.total += w.weight
	if w.refused {
		t.refused += w.weight
	}
	if len(w.Questions) > 0 {
		t.unanswered += w.weight
	}
	_, err := r.end()
	if err == nil && r.Plan.IsExpectation {
		t.addDoubt(r, w)
	}
	return cmp.Or(err, t.overflow())
}

// addDoubt counts a game whose result is not settled: a fight in it never ended, or an answer that nobody gave could
// change the result.
func (t *tally) addDoubt(r *runner, w *world) {
	if !w.endless && len(w.Questions) == 0 {
		return
	}
	defer func(budget int) { r.budget = budget }(r.budget) // an expectation gets the same figures as a question
	r.begin(w.State, nil)
	holds := r.holds()
	switch {
	case w.endless:
		t.doubt.Endless += w.weight
	case r.answersMatter(w, holds):
		t.doubt.Unanswered += w.weight
	default:
		return
	}
	if holds {
		t.doubt.Held += w.weight
	}
}

// holds reports whether the question's test is true, or the first side has won, in the execution at hand.
func (r *runner) holds() bool {
	if r.Contest != nil {
		sides := r.player.Sides(r.x, r.Contest)
		return r.x.Tactics.Standing(sides[0]) && !r.x.Tactics.Standing(sides[1])
	}
	v, _ := r.player.Eval(r.x, r.Of[0], formula.Type{})
	return v.True()
}

// answersMatter tries every answer to a world's open questions, and reports whether one changes the result.
func (r *runner) answersMatter(w *world, holds bool) bool {
	const fewestTries = 8 // since an answer may roll dice
	for n, tries := 0, fewestTries; n < tries; n++ {
		dice := engine.NewGenerator(0, uint64(n))
		r.budget = engine.Budget / 1000
		r.begin(w.State, &dice)
		tries = max(tries, r.x.Choices.TryAnswers(n))
		changed := r.holds() != holds || len(r.x.Questions) > 0
		_, err := r.end()
		if err == nil && changed {
			return true
		}
	}
	return false
}

func (t *tally) overflow() error {
	for _, outcomes := range t.outcomes {
		if len(outcomes) > mostOutcomes {
			return errOutcomes
		}
	}
	return nil
}

func (t *tally) merge(other *tally) {
	t.total += other.total
	t.refused += other.refused
	t.unanswered += other.unanswered
	t.doubt.Endless += other.doubt.Endless
	t.doubt.Unanswered += other.doubt.Unanswered
	t.doubt.Held += other.doubt.Held
	t.fight.merge(&other.fight)
	for i, outcomes := range other.outcomes {
		for key, o := range outcomes {
			have := t.outcomes[i][key]
			if have != nil {
				have.weight += o.weight
			} else {
				t.outcomes[i][key] = o
			}
		}
	}
}

func (t *tally) odds(q *Question, trials int) (all []view.Odds) {
	for i, outcomes := range t.outcomes {
		odds := view.Odds{
			Of: words.Line(q.Of[i]), Rules: words.Line(q.Program.Rules.Name), Exact: trials == 0, Trials: trials,
			Refused: t.refused / t.total, Unanswered: t.unanswered / t.total, Doubt: t.doubt.Over(t.total),
		}
		sorted := slices.SortedFunc(maps.Values(outcomes), func(a, b *outcome) int {
			return cmp.Or(formula.Compare(a.value, b.value), cmp.Compare(a.shown.Text, b.shown.Text))
		})
		for _, o := range sorted {
			odds.Add(o.shown, o.weight/t.total)
		}
		if sorted[0].numeric {
			odds.Summarise()
		}
		all = append(all, odds)
	}
	return all
}
