package odds

import (
	"context"
	"errors"
	"runtime"
	"sync"

	"github.com/houserule-dev/houserule/runtime/internal/engine"
)

const (
	usualTrials  = 100_000
	fewestTrials = 100
	batch        = 256
)

var errTooHeavy = errors.New("these commands are over the step limit even for a sample; ask about fewer of them, or use houserule odds --trials N")

// once plays trial number n, whose dice depend on nothing but the seed and n.
func (t *trial) once(n int, sums *tally) {
	t.dice, t.budget = engine.NewGenerator(t.Seed, uint64(n)), engine.Budget //nolint:gosec // n counts up from 0
	t.finish(t.run([]world{{State: t.From, weight: 1}}, t.Steps), sums)
}

// affordable finds how many trials fit the step budget, from the cost of the first few.
func affordable(ctx context.Context, q *Question) (int, error) {
	pilot, spent := newTrial(ctx, q), 0
	for n := range fewestTrials {
		if pilot.once(n, newTally(len(q.Of))); pilot.err != nil {
			return 0, pilot.err
		}
		if spent += engine.Budget - pilot.budget; spent > engine.Budget {
			return 0, errTooHeavy
		}
	}
	return min(usualTrials, engine.Budget/max(1, spent)*fewestTrials), nil
}

func sample(ctx context.Context, q *Question) (_ Answer, err error) {
	trials := q.Trials
	if trials == 0 {
		if trials, err = affordable(ctx, q); err != nil {
			return Answer{}, err
		}
	}
	work := &queue{total: trials, progress: q.Progress, sums: newTally(len(q.Of))}
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			t := newTrial(ctx, q)
			for from, to := work.take(); from < to; from, to = work.take() {
				sums := newTally(len(q.Of))
				for n := from; n < to && t.err == nil; n++ {
					t.once(n, sums)
				}
				work.report(from, sums, t.err)
			}
		})
	}
	workers.Wait()
	if work.err != nil {
		return Answer{}, work.err
	}
	return work.sums.answer(trials), nil
}

// A queue hands out batches of trials and adds up their results. Of several errors it keeps the earliest
// trial's, so that even a failure is the same on any number of cores.
type queue struct {
	sync.Mutex
	next, total int
	progress    func(done, total int)
	sums        *tally
	err         error
	failedAt    int
}

func (q *queue) take() (from, to int) {
	q.Lock()
	defer q.Unlock()
	if from = q.next; q.err == nil {
		q.next = min(q.total, q.next+batch)
	}
	return from, q.next
}

func (q *queue) report(from int, sums *tally, err error) {
	q.Lock()
	defer q.Unlock()
	q.sums.merge(sums)
	for _, outcomes := range q.sums.outcomes {
		if err == nil && len(outcomes) > mostOutcomes {
			err = errOutcomes
		}
	}
	if err != nil && (q.err == nil || from < q.failedAt) {
		q.err, q.failedAt = err, from
	}
	if q.progress != nil {
		q.progress(int(q.sums.total), q.total)
	}
}
