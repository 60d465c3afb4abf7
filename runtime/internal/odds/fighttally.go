package odds

import (
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// A fightTally sums how fights have ended. Its zero value is empty.
type fightTally struct {
	wins             [2]float64
	allFell, endless float64
	// rounds has the weight of the fights that ended after each number of rounds.
	rounds map[int64]float64
	// fighters goes by name, since a rolled number of monsters gives those added after them other ids.
	fighters map[string]*fighterTally
	shared   fighterTally
}

type fighterTally struct {
	name                      string
	id                        int64 // the lowest that it had
	side                      int
	present, defeated, killed float64
	pools, items              amounts
}

// amounts is what was spent of each stat or item, by its index.
type amounts map[int]*moments

// moments is enough to give a mean and its spread.
type moments struct{ sum, squares float64 }

func (m *moments) add(x, weight float64) {
	m.sum += weight * x
	m.squares += weight * x * x
}

func (a *amounts) at(index int) *moments {
	if *a == nil {
		*a = amounts{}
	}
	if (*a)[index] == nil {
		(*a)[index] = &moments{}
	}
	return (*a)[index]
}

func (a *amounts) merge(other amounts) {
	for index, m := range other {
		a.at(index).sum += m.sum
		a.at(index).squares += m.squares
	}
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
		t.addRounds(x.Fight.Round-max(1, before.Fight.Round)+1, weight)
	}
	start := x.Program.Read(*before)
	for side, ids := range sides {
		for _, id := range ids {
			sums := t.fighter(x.Name(id), id, side)
			sums.addSpending(x, start, id, weight)
			if x.Turns.Defeated(id) {
				sums.defeated += weight
			}
			if x.Tactics.Killed(id) {
				sums.killed += weight
			}
		}
	}
	if x.Shared != nil {
		t.shared.addSpending(x, start, formula.Shared, weight)
	}
}

func (t *fightTally) addRounds(rounds int64, weight float64) {
	if t.rounds == nil {
		t.rounds = map[int64]float64{}
	}
	t.rounds[rounds] += weight
}

func (t *fightTally) fighter(name string, id int64, side int) *fighterTally {
	if t.fighters == nil {
		t.fighters = map[string]*fighterTally{}
	}
	if t.fighters[name] == nil {
		t.fighters[name] = &fighterTally{name: name, id: id, side: side}
	}
	sums := t.fighters[name]
	sums.id = min(sums.id, id)
	return sums
}

func (t *fighterTally) addSpending(x *engine.Execution, start *engine.Reader, id int64, weight float64) {
	t.present += weight
	for _, index := range x.Program.PoolsOf(id) {
		had, _ := start.Stat(id, index) // if it cannot be worked out, reading it now says so
		spent := float64(had.N) - float64(x.Stats.Get(id, index).N)
		if spent != 0 && !x.Program.Rules.Stats[index].Hidden {
			t.pools.at(index).add(spent, weight)
		}
	}
	for _, stack := range start.State().Character(id).Items {
		spent := stack.Count - x.Character(id).Carried(stack.Item).Count
		if spent != 0 {
			t.items.at(stack.Item).add(float64(spent), weight)
		}
	}
}

func (t *fightTally) merge(other *fightTally) {
	t.wins[0] += other.wins[0]
	t.wins[1] += other.wins[1]
	t.allFell += other.allFell
	t.endless += other.endless
	for rounds, weight := range other.rounds {
		t.addRounds(rounds, weight)
	}
	for name, sums := range other.fighters {
		t.fighter(name, sums.id, sums.side).merge(sums)
	}
	t.shared.merge(&other.shared)
}

func (t *fighterTally) merge(other *fighterTally) {
	t.present += other.present
	t.defeated += other.defeated
	t.killed += other.killed
	t.pools.merge(other.pools)
	t.items.merge(other.items)
}
