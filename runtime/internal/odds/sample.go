package odds

import (
	"cmp"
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

// play plays game number n, whose dice depend on nothing but the seed and n. Its states are good until the next.
func (r *runner) play(n int) (world, error) {
	dice := engine.NewGenerator(r.Seed, uint64(n)) //nolint:gosec // n counts up from 0
	w := world{State: r.From, weight: 1}
	r.budget = engine.Budget
	r.x.Recycle()
	for !r.Plan.Done(w.at) {
		if r.Contest != nil && w.beforeFight == nil && r.Contest.Reached(w.at) {
			w.beforeFight = new(w.State)
		}
		err := r.move(&w, &dice)
		if err == nil && w.at.InPlayout() {
			err = r.finishBout(&w, &dice)
		}
		if err != nil {
			return w, err
		}
	}
	return w, nil
}

// finishBout plays the rest of a fight as one transaction, which copies each fighter once. If that does not succeed,
// it is played again a turn at a time, since only the turn that is refused must be undone.
func (r *runner) finishBout(w *world, dice *engine.Generator) (err error) {
	unrolled := *dice
	r.begin(w.State, dice)
	at := r.player.FinishPlayout(r.x, r.Plan, w.at)
	if r.x.OK() {
		w.at = at
		w.State, err = r.end()
		return err
	}
	*dice = unrolled
	for w.at.InPlayout() && err == nil {
		err = r.move(w, dice)
	}
	return err
}

func (r *runner) trial(n int, sums *tally) error {
	w, err := r.play(n)
	if err != nil {
		return err
	}
	return sums.add(r, &w)
}

// affordable finds how many trials fit the step budget, from the cost of the first few.
func affordable(ctx context.Context, q *Question) (int, error) {
	pilot, spent := newRunner(ctx, q), 0
	for n := range fewestTrials {
		if err := pilot.trial(n, newTally(len(q.Of))); err != nil {
			return 0, err
		}
		spent += engine.Budget - pilot.budget
		if spent > engine.Budget {
			return 0, errTooHeavy
		}
	}
	return min(usualTrials, engine.Budget/max(1, spent)*fewestTrials), nil
}

func sample(ctx context.Context, q *Question, trials int) (*tally, error) {
	work := &queue{total: trials, progress: q.Progress, sums: newTally(len(q.Of))}
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() { work.serve(newRunner(ctx, q)) })
	}
	workers.Wait()
	return work.sums, work.err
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

func (q *queue) serve(r *runner) {
	for from, to := q.take(); from < to; from, to = q.take() {
		sums := newTally(len(r.Of))
		var err error
		for n := from; n < to && err == nil; n++ {
			err = r.trial(n, sums)
		}
		q.report(from, sums, err)
	}
}

func (q *queue) take() (from, to int) {
	q.Lock()
	defer q.Unlock()
	from = q.next
	if q.err == nil {
		q.next = min(q.total, q.next+batch)
	}
	return from, q.next
}

func (q *queue) report(from int, sums *tally, err error) {
	q.Lock()
	defer q.Unlock()
	q.sums.merge(sums)
	err = cmp.Or(err, q.sums.overflow())
	if err != nil && (q.err == nil || from < q.failedAt) {
		q.err = err
		q.failedAt = from
	}
	if q.progress != nil {
		q.progress(int(q.sums.total), q.total)
	}
}
