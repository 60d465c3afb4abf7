package odds

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/view"
)

const (
	// usualFights puts each chance within 0.7 of a point.
	usualFights = 20_000
	// fightsBudget is what the fights of a sample may cost between them, in steps.
	fightsBudget = 8 * engine.Budget
)

// Simulate reports on the fight of a question whose Contest is set: exactly if it can, and by sampling otherwise.
func Simulate(ctx context.Context, q Question) (view.Simulation, error) {
	q.Plan = q.Contest.Plan
	first, err := pilotFights(ctx, &q)
	if err != nil {
		return view.Simulation{}, err
	}
	// What is spent is measured from each game's own start, so games that start differently cannot be merged.
	if q.Trials == 0 && q.Contest.StartsAtOnce() {
		sums, err := exactly(ctx, &q)
		if err != nil {
			return view.Simulation{}, err
		}
		if sums != nil {
			return sums.simulation(&q, first), nil
		}
	}
	q.Trials = cmp.Or(q.Trials, first.affordable)
	sums, err := sample(ctx, &q, q.Trials)
	if err != nil {
		return view.Simulation{}, err
	}
	return sums.simulation(&q, first), nil
}

// A pilot is what the first few fights of a sample show.
type pilot struct {
	affordable int
	sideNames  [2]string
	idle       []string
}

func pilotFights(ctx context.Context, q *Question) (p pilot, err error) {
	const fights = 8
	r, spent := newRunner(ctx, q), 1
	var w world
	for n := range fights {
		w, err = r.play(n)
		if err != nil {
			return p, err
		}
		spent += engine.Budget - r.budget
	}
	p.affordable = max(fewestTrials, min(usualFights, fightsBudget/spent*fights/100*100))

	dice := engine.NewGenerator(q.Seed, 0)
	r.budget = engine.Budget
	r.begin(*w.beforeFight, &dice)
	sides := r.player.Sides(r.x, q.Contest)
	p.sideNames = r.player.SideNames(r.x, q.Contest)
	r.x.Tactics.PlayOut(sides)
	for _, id := range r.x.Tactics.Idle(sides) {
		p.idle = append(p.idle, r.x.Name(id))
	}
	_, err = r.end()
	return p, err
}

func (t *tally) simulation(q *Question, first pilot) view.Simulation {
	f, e := t.fight, estimator{sampled: q.Trials > 0}
	s := view.Simulation{
		Rules: words.Line(q.Program.Rules.Name), Exact: q.Trials == 0, Trials: q.Trials,
		Draw: e.chance(f.allFell+f.endless, t.total), Endless: e.chance(f.endless, t.total),
		Rounds: []view.Length{}, Unanswered: t.unanswered / t.total,
	}
	ended, rounds := f.wins[0]+f.wins[1]+f.allFell, moments{}
	for _, n := range slices.Sorted(maps.Keys(f.rounds)) {
		s.Rounds = append(s.Rounds, view.Length{Rounds: n, P: f.rounds[n] / ended})
		rounds.add(float64(n), f.rounds[n])
	}
	s.MeanRounds = e.mean(rounds, ended)
	s.Shared = e.spending(q, &f.shared)
	for side := range s.Sides {
		s.Sides[side] = view.Side{Name: words.Line(first.sideNames[side]), Wins: e.chance(f.wins[side], t.total)}
	}
	inOrder := func(a, b *fighterTally) int { return cmp.Or(cmp.Compare(a.id, b.id), cmp.Compare(a.name, b.name)) }
	for _, sums := range slices.SortedFunc(maps.Values(f.fighters), inOrder) {
		fighter := view.Fighter{
			Name: sums.name, Defeated: e.chance(sums.defeated, sums.present),
			Spent: e.spending(q, sums), Idle: slices.Contains(first.idle, sums.name),
		}
		if q.Program.Rules.Killed != nil {
			fighter.Killed = new(e.chance(sums.killed, sums.present))
		}
		s.Sides[sums.side].Fighters = append(s.Sides[sums.side].Fighters, fighter)
	}
	return s
}

// An estimator turns sums of weights into figures. In a sample, a weight is a count of fights.
type estimator struct{ sampled bool }

func (e estimator) chance(weight, total float64) view.Estimate {
	p, sample := weight/total, view.Odds{}
	if e.sampled {
		sample.Trials = int(total)
	}
	low, high := sample.Interval(p)
	return view.Estimate{Value: p, Low: min(low, p), High: max(high, p)}
}

func (e estimator) mean(m moments, total float64) view.Estimate {
	if total == 0 {
		return view.Estimate{}
	}
	mean, margin := m.sum/total, 0.0
	if e.sampled {
		margin = 1.96 * math.Sqrt(max(0, m.squares/total-mean*mean)/total)
	}
	return view.Estimate{Value: mean, Low: mean - margin, High: mean + margin}
}

// spending lists the pools and items of which there was ever less or more.
func (e estimator) spending(q *Question, sums *fighterTally) (all []view.Spending) {
	rules := q.Program.Rules
	for _, stat := range slices.Sorted(maps.Keys(sums.pools)) {
		pool := rules.Stats[stat]
		all = append(all, view.Spending{Pool: pool.Name, Label: pool.Label, Mean: e.mean(*sums.pools[stat], sums.present)})
	}
	for _, index := range slices.Sorted(maps.Keys(sums.items)) {
		item := rules.Items[index]
		all = append(all, view.Spending{Item: item.Name, Label: item.Label, Mean: e.mean(*sums.items[index], sums.present)})
	}
	return all
}
