package odds

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/state"
	"github.com/houserule-dev/houserule/runtime/internal/view"
)

const (
	// usualFights puts each chance within 0.7 of a point.
	usualFights = 20_000
	// fightsBudget is what the fights of a sample may cost between them, in steps. It is measured on the first few, which are
	// walked, and so take about four times as many as the rest.
	fightsBudget = 24 * engine.Budget
)

// Simulate reports on the fight of a question whose Contest is set: exactly if it can, and by sampling otherwise.
func Simulate(ctx context.Context, q Question) (view.Simulation, error) {
	q.Plan = q.Contest.Plan
	first, err := pilotFights(ctx, &q)
	if err != nil {
		return view.Simulation{}, err
	}
	// What is spent is measured from each game's own start, so games that start differently cannot be merged.
	var sums *tally
	if q.Trials == 0 && q.Contest.StartsAtOnce() {
		sums, err = exactly(ctx, &q)
	}
	if sums == nil && err == nil {
		q.Trials = cmp.Or(q.Trials, first.affordable)
		sums, err = sample(ctx, &q, q.Trials)
	}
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
	ignored    map[string][]string
	assumed    []string
	tossed     bool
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
	p.tossed = r.x.Fight.Round == 0
	caveats := r.x.Tactics.Caveats(sides)
	p.ignored, p.assumed = map[string][]string{}, lines(caveats.Assumed)
	for id, ignored := range caveats.Ignored {
		p.ignored[r.x.Name(id)] = lines(ignored)
	}
	r.x.Tactics.PlayOut(sides)
	for _, id := range r.x.Tactics.Idle(sides) {
		p.idle = append(p.idle, r.x.Name(id))
	}
	_, err = r.end()
	return p, err
}

// lines makes texts from the rules fit to print.
func lines(texts []string) []string {
	for i, text := range texts {
		texts[i] = words.Line(text)
	}
	return texts
}

func (t *tally) simulation(q *Question, first pilot) view.Simulation {
	f, e := t.fight, estimator{sampled: q.Trials > 0}
	s := view.Simulation{
		Rules: words.Line(q.Program.Rules.Name), Exact: q.Trials == 0, Trials: q.Trials,
		Draw: e.chance(f.allFell+f.endless, t.total), Endless: e.chance(f.endless, t.total),
		Rounds: []view.Length{}, Unanswered: t.unanswered / t.total, Doubt: t.doubt.Over(t.total),
		Tossed: first.tossed, Assumed: first.assumed,
	}
	ended, rounds := f.wins[0]+f.wins[1]+f.allFell, moments{}
	for _, n := range slices.Sorted(maps.Keys(f.rounds)) {
		s.Rounds = append(s.Rounds, view.Length{Rounds: n, P: f.rounds[n] / ended})
		rounds = rounds.plus(momentsOf(float64(n), f.rounds[n]))
	}
	s.MeanRounds = e.mean(rounds, ended)
	s.Shared = e.spending(&f.shared)
	for side := range s.Sides {
		s.Sides[side] = view.Side{Name: words.Line(first.sideNames[side]), Wins: e.chance(f.wins[side], t.total), SomeoneDrops: e.chance(f.drops[side], t.total)}
		if q.Program.Rules.Killed != nil {
			s.Sides[side].SomeoneDies = new(e.chance(f.deaths[side], t.total))
		}
	}
	inOrder := func(a, b *fighterTally) int { return cmp.Or(cmp.Compare(a.id, b.id), cmp.Compare(a.name, b.name)) }
	for _, sums := range slices.SortedFunc(maps.Values(f.fighters), inOrder) {
		fighter := view.Fighter{
			Name: sums.name, Dropped: e.chance(sums.dropped, sums.present), Defeated: e.chance(sums.defeated, sums.present),
			Spent: e.spending(sums), Idle: slices.Contains(first.idle, sums.name), Ignored: first.ignored[sums.name],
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

// spending lists the pools, items and features of which there was ever less or more.
func (e estimator) spending(sums *fighterTally) (all []view.Spending) {
	for _, r := range slices.SortedFunc(maps.Keys(sums.spent), resource.compare) {
		spending := view.Spending{Label: words.Line(r.label), Mean: e.mean(sums.spent[r], sums.present)}
		switch r.kind {
		case aPool:
			spending.Pool = r.name
		case anItem:
			spending.Item = r.name
		case aFeature:
			spending.Feature = r.name
		}
		all = append(all, spending)
	}
	return all
}

// A fightTally sums how fights have ended.
type fightTally struct {
	// drops and deaths have the weight of the fights in which that came to anyone of a side.
	wins, drops, deaths [2]float64
	allFell, endless    float64
	// rounds has the weight of the fights that ended after each number of rounds.
	rounds map[int64]float64
	// fighters goes by name, since a rolled number of monsters gives those added after them other ids.
	fighters map[string]*fighterTally
	shared   fighterTally
	// start reads the table as the fight that is being counted began.
	start *engine.Reader
}

type fighterTally struct {
	name                               string
	id                                 int64 // the lowest that it had
	side                               int
	present, dropped, defeated, killed float64
	spent                              map[resource]moments
}

// A resource is something that a fighter can spend. Pools and items have their position in the rules.
type resource struct {
	kind, position int
	name, label    string
}

// The kinds of resource, in the order of a report.
const (
	aPool = iota
	anItem
	aFeature
)

func (r resource) compare(other resource) int {
	return cmp.Or(r.kind-other.kind, r.position-other.position, cmp.Compare(r.name, other.name), cmp.Compare(r.label, other.label))
}

// moments is enough to give a mean and its spread.
type moments struct{ sum, squares float64 }

func (m moments) plus(other moments) moments {
	return moments{m.sum + other.sum, m.squares + other.squares}
}

func momentsOf(x, weight float64) moments { return moments{weight * x, weight * x * x} }

func (t *fighterTally) spend(r resource, amount moments) {
	if t.spent == nil {
		t.spent = map[resource]moments{}
	}
	t.spent[r] = t.spent[r].plus(amount)
}

// add counts a fight that is over. x is on the state that it left.
func (t *fightTally) add(x *engine.Execution, sides engine.Sides, before *state.State, weight float64) {
	first, second := x.Tactics.Standing(sides[0]), x.Tactics.Standing(sides[1])
	switch {
	case first && second:
		t.endless += weight
	case first:
		t.wins[0] += weight
	case second:
		t.wins[1] += weight
	default:
		t.allFell += weight
	}
	if !first || !second {
		t.rounds[x.Fight.Round-max(1, before.Fight.Round)+1] += weight
	}
	if t.start == nil {
		t.start = x.Program.Read(*before)
	}
	start := t.start
	start.Reread(*before)
	for side, ids := range sides {
		var drops, deaths float64
		for _, id := range ids {
			sums := t.fighter(x.Name(id), id, side)
			sums.addSpending(x, start, id, weight)
			sums.addUses(x, start, id, weight)
			dropped, killed := weightIf(x.Tactics.Dropped(id), weight), weightIf(x.Tactics.Killed(id), weight)
			sums.dropped += dropped
			sums.defeated += weightIf(x.Turns.Defeated(id), weight)
			sums.killed += killed
			if (dropped > drops || killed > deaths) && !start.Defeated(id) {
				drops, deaths = max(drops, dropped), max(deaths, killed)
			}
		}
		t.drops[side] += drops
		t.deaths[side] += deaths
	}
	if x.Shared != nil {
		t.shared.addSpending(x, start, formula.Shared, weight)
	}
}

func weightIf(happened bool, weight float64) float64 {
	if happened {
		return weight
	}
	return 0
}

func (t *fightTally) fighter(name string, id int64, side int) *fighterTally {
	if t.fighters[name] == nil {
		t.fighters[name] = &fighterTally{name: name, id: id, side: side}
	}
	sums := t.fighters[name]
	sums.id = min(sums.id, id)
	return sums
}

func (t *fighterTally) addSpending(x *engine.Execution, start *engine.Reader, id int64, weight float64) {
	t.present += weight
	before, after := start.State().Character(id), x.Character(id)
	for _, index := range x.Program.PoolsOf(id) {
		if x.Program.ReadsAlike(before, after, index) {
			continue
		}
		had, _ := start.Stat(id, index) // if it cannot be worked out, reading it now says so
		spent := float64(had.N) - float64(x.Stats.Get(id, index).N)
		if pool := x.Program.Rules.Stats[index]; spent != 0 && !pool.Hidden {
			t.spend(resource{aPool, index, pool.Name, pool.Label}, momentsOf(spent, weight))
		}
	}
	for _, stack := range before.Items {
		spent := stack.Count - after.Carried(stack.Item).Count
		if item := x.Program.Rules.Items[stack.Item]; spent != 0 {
			t.spend(resource{anItem, stack.Item, item.Name, item.Label}, momentsOf(float64(spent), weight))
		}
	}
}

// addUses counts the uses of features. Those that come back each turn are no cost of the fight.
func (t *fighterTally) addUses(x *engine.Execution, start *engine.Reader, id int64, weight float64) {
	before, after := start.State().Character(id), x.Character(id)
	for i := range before.Features {
		f := &before.Features[i]
		at := after.LocateFeature(f.FeatureKey)
		if at < 0 || after.Features[at].Details[state.Spent] == f.Details[state.Spent] {
			continue
		}
		had := start.Feature(id, f)
		if !had.Hidden && !slices.Contains(start.Program().Rules.Features[f.Feature].RestoredBy, model.TurnStart) {
			spent := had.Left - x.Features.Left(id, &after.Features[at])
			t.spend(resource{aFeature, 0, had.Name, had.Label}, momentsOf(float64(spent), weight))
		}
	}
}

func (t *fightTally) merge(other *fightTally) {
	for side := range t.wins {
		t.wins[side] += other.wins[side]
		t.drops[side] += other.drops[side]
		t.deaths[side] += other.deaths[side]
	}
	t.allFell += other.allFell
	t.endless += other.endless
	for rounds, weight := range other.rounds {
		t.rounds[rounds] += weight
	}
	for name, sums := range other.fighters {
		t.fighter(name, sums.id, sums.side).merge(sums)
	}
	t.shared.merge(&other.shared)
}

func (t *fighterTally) merge(other *fighterTally) {
	t.present += other.present
	t.dropped += other.dropped
	t.defeated += other.defeated
	t.killed += other.killed
	for r, amount := range other.spent {
		t.spend(r, amount)
	}
}
