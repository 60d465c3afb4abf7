package odds

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/houserule-dev/houserule/runtime/internal/engine"
)

const (
	usualTrials  = 100_000
	fewestTrials = 100
	batch        = 256
)

var errTooHeavy = errors.New("these commands are over the step limit even for a sample; ask about fewer of them, or use houserule odds --trials N")

// play plays game number n, whose dice depend on nothing but the seed and n. Its states are good until the next.
func (r *runner) play(n int) (world, error) {
	dice := engine.NewGenerator(r.Seed, uint64(n)) //nolint:gosec // n counts up from 0
	w := world{State: r.From, weight: 1}
	r.budget = engine.Budget
	r.x.Recycle()
	r.x.Compile()
	for !r.Plan.Done(w.at) {
		if r.Contest != nil && w.beforeFight == nil && r.Contest.Reached(w.at) {
			w.beforeFight = new(w.State)
			r.x.Assume(w.State, r.Contest.StartsAtOnce())
		}
		err := r.wholeMove(&w, &dice)
		if errors.Is(err, engine.ErrSurprised) {
			return r.play(n)
		}
		if err != nil {
			return w, err
		}
	}
	return w, nil
}

// wholeMove makes a move and plays out any fight that it begins, as one transaction, which copies each fighter once. If that
// does not succeed, it is played again a turn at a time, since only the turn that is refused must be undone.
func (r *runner) wholeMove(w *world, dice *engine.Generator) (err error) {
	unrolled := *dice
	r.begin(w.State, dice)
	at := r.player.Move(r.x, r.Plan, w.at)
	if at.InPlayout() {
		at = r.player.FinishPlayout(r.x, r.Plan, at)
	}
	if _, err = r.x.End(); err == nil || errors.Is(err, engine.ErrSurprised) {
		w.at = at
		w.State, err = r.end()
		return err
	}
	*dice = unrolled
	err = r.move(w, dice)
	for w.at.InPlayout() && err == nil {
		err = r.move(w, dice)
	}
	return err
}

// trials plays the games from one number up to another, and adds them up.
func (r *runner) trials(from, to int) (*tally, error) {
	sums := newTally(len(r.Of))
	for n := from; n < to; n++ {
		w, err := r.play(n)
		if err == nil {
			err = sums.add(r, &w)
		}
		if err != nil {
			return sums, err
		}
	}
	return sums, nil
}

// affordable finds how many trials fit the step budget, from the cost of the first few.
func affordable(ctx context.Context, q *Question) (int, error) {
	pilot, spent := newRunner(ctx, q), 0
	for n := range fewestTrials {
		if _, err := pilot.trials(n, n+1); err != nil {
			return 0, err
		}
		spent += engine.Budget - pilot.budget
		if spent > engine.Budget {
			return 0, errTooHeavy
		}
	}
	return min(usualTrials, engine.Budget/max(1, spent)*fewestTrials), nil
}

// sample plays some games on every core. Of several errors it gives the earliest game's, so that even a failure is
// the same on any number of cores.
func sample(ctx context.Context, q *Question, trials int) (*tally, error) {
	var (
		workers sync.WaitGroup
		next    atomic.Int64

		lock     sync.Mutex // guards the rest
		sums     = newTally(len(q.Of))
		failure  error
		failedAt int
	)
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			r := newRunner(ctx, q)
			for from := int(next.Add(batch)) - batch; from < trials; from = int(next.Add(batch)) - batch {
				some, err := r.trials(from, min(trials, from+batch))
				lock.Lock()
				sums.merge(some)
				err = cmp.Or(err, sums.overflow())
				if err != nil && (failure == nil || from < failedAt) {
					failure, failedAt = err, from
					next.Store(int64(trials))
				}
				if q.Progress != nil {
					q.Progress(int(sums.total), trials)
				}
				lock.Unlock()
			}
		})
	}
	workers.Wait()
	return sums, failure
}
