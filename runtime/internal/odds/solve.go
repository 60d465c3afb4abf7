package odds

import (
	"cmp"
	"math"
	"slices"

	"github.com/houserule-dev/houserule/runtime/internal/commands"
)

// leastInLoop is the chance below which a game is not taken round a loop that has no count, since some such loops never
// run out of new states.
const leastInLoop = 1e-15

// A solver moves a chain's weight to its ends, with no regard to time. It goes forward over new ground, and then lets
// what has flowed back into known nodes drain out of them, until only the ends hold any that matters.
type solver struct {
	*chain
	// queue holds the nodes that have enough weight to be worth expanding.
	queue []*node
}

func (c *chain) solve(start *node) error {
	s := &solver{chain: c}
	s.give(start, 1)
	for len(s.queue) > 0 {
		err := s.discover()
		if err != nil {
			return err
		}
		for _, members := range s.components() {
			err = s.drain(members)
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *solver) give(n *node, weight float64) {
	n.weight += weight
	if n.isExpanded || n.isQueued || n.isEnd || n.weight < negligible {
		return
	}
	_, isOpenLap := s.Plan.Lap(n.world.at)
	if !isOpenLap || n.weight >= leastInLoop {
		n.isQueued = true
		s.queue = append(s.queue, n)
	}
}

// pass hands a node's weight on along its edges.
func (s *solver) pass(n *node) {
	weight := n.weight
	n.weight = 0
	for _, e := range n.edges {
		s.give(e.to, weight*e.p)
	}
}

func (s *solver) discover() error {
	for len(s.queue) > 0 {
		n := s.queue[0]
		s.queue = s.queue[1:]
		err := s.expand(n)
		if err != nil {
			return err
		}
		n.isQueued = false
		s.pass(n)
	}
	return nil
}

// components lists the known nodes that weight can still reach, in groups within which each leads to every other. No
// group leads to an earlier one.
func (s *solver) components() [][]*node {
	t := tarjan{lowest: make([]int, len(s.nodes))}
	for _, n := range s.nodes {
		if n.isExpanded && n.weight > 0 && t.lowest[n.id] == 0 {
			t.visit(n)
		}
	}
	s.budget -= len(s.nodes)
	slices.Reverse(t.components)
	return t.components
}

// tarjan is the state of Tarjan's search for strongly connected components.
type tarjan struct {
	// lowest is, by id, the least height of the stack that a node is known to lead to, or 0 before it is visited.
	lowest     []int
	stack      []*node
	components [][]*node
}

func (t *tarjan) visit(n *node) {
	t.stack = append(t.stack, n)
	height := len(t.stack)
	t.lowest[n.id] = height
	for _, e := range n.edges {
		if !e.to.isExpanded {
			continue
		}
		if t.lowest[e.to.id] == 0 {
			t.visit(e.to)
		}
		t.lowest[n.id] = min(t.lowest[n.id], t.lowest[e.to.id])
	}
	if t.lowest[n.id] < height {
		return
	}
	members := slices.Clone(t.stack[height-1:])
	t.stack = t.stack[:height-1]
	for _, member := range members {
		t.lowest[member.id] = math.MaxInt
	}
	t.components = append(t.components, members)
}

// A loop is a component, in the order in which its nodes were found. That keeps most edges short.
type loop struct {
	members []*node
	// back and ahead are the furthest that an edge goes among the members, each way.
	back, ahead int
	edges       int
	hasExit     bool
}

func loopOf(members []*node) *loop {
	slices.SortFunc(members, func(a, b *node) int { return cmp.Compare(a.id, b.id) })
	l := &loop{members: members}
	for i, n := range members {
		n.slot = i
	}
	for i, n := range members {
		l.edges += len(n.edges)
		for _, e := range n.edges {
			if l.has(e.to) {
				l.back = max(l.back, i-e.to.slot)
				l.ahead = max(l.ahead, e.to.slot-i)
			} else {
				l.hasExit = true
			}
		}
	}
	return l
}

func (l *loop) has(n *node) bool { return n.slot < len(l.members) && l.members[n.slot] == n }

func (l *loop) weight() (sum float64) {
	for _, n := range l.members {
		sum += n.weight
	}
	return sum
}

// drain moves all the weight out of a component. Going round is cheap if the weight soon leaves, and solving is cheap
// if the edges are short, so it goes round for only as long as solving would take.
func (s *solver) drain(members []*node) error {
	l := loopOf(members)
	if !l.hasExit {
		return l.failIfEndless()
	}
	solving := l.solvingCost()
	for spent := 0; spent < solving; spent += l.edges {
		for _, n := range members {
			s.pass(n)
		}
		err := s.spend(l.edges)
		if err != nil || l.weight() == 0 {
			return err
		}
		if l.weight() < negligible/mostNodes {
			l.empty()
			return nil
		}
	}
	err := s.spend(solving)
	if err != nil {
		return err
	}
	for i, visits := range l.visits() {
		for _, e := range members[i].edges {
			if !l.has(e.to) {
				s.give(e.to, visits*e.p)
			}
		}
	}
	l.empty()
	return nil
}

// failIfEndless gives the error for a loop that nothing leaves, unless hardly a game gets there.
func (l *loop) failIfEndless() error {
	if l.edges > 0 && l.weight() > mostLeftOut/1000 {
		return commands.ErrEndless
	}
	l.empty()
	return nil
}

func (l *loop) empty() {
	for _, n := range l.members {
		n.weight = 0
	}
}

// solvingCost is the steps that visits takes. The room that a large loop needs is charged too, to keep it in bounds.
func (l *loop) solvingCost() int {
	const small, roomCost = 64, 32
	size, back, ahead := float64(len(l.members)), float64(l.back), float64(l.ahead)
	return int(min(exactBudget, size*(back*ahead/4+1+roomCost*max(0, back+ahead-small))))
}

// visits gives how often each member will be passed through, on average, by the weight that is now in the loop. It is
// Gaussian elimination in a band. The chance of leaving a node is added up, and never taken as 1 less that of
// staying, so a loop that is seldom left loses no digits.
func (l *loop) visits() []float64 {
	size, width := len(l.members), l.back+l.ahead+1
	cells := make([]float64, size*width)
	// row gives the chances of going from one member to those from first to last.
	row := func(i, first, last int) []float64 {
		centre := i*width + l.back - i
		return cells[centre+first : centre+last+1]
	}
	exits, visits, leaving := make([]float64, size), make([]float64, size), make([]float64, size)
	for i, n := range l.members {
		visits[i] = n.weight
		exits[i] = n.unfollowed()
		for _, e := range n.edges {
			if l.has(e.to) {
				row(i, e.to.slot, e.to.slot)[0] += e.p
			} else {
				exits[i] += e.p
			}
		}
	}
	// Take out each member in turn, sending what led to it straight on.
	for k := range size {
		last := min(size-1, k+l.ahead)
		onward := row(k, k+1, last)
		leaving[k] = exits[k]
		for _, p := range onward {
			leaving[k] += p
		}
		addScaled(visits[k+1:], onward, visits[k]/leaving[k])
		for i := k + 1; i <= min(size-1, k+l.back); i++ {
			share := row(i, k, k)[0] / leaving[k]
			addScaled(row(i, k+1, last), onward, share)
			exits[i] += share * exits[k]
		}
	}
	for k := size - 1; k >= 0; k-- {
		for i := k + 1; i <= min(size-1, k+l.back); i++ {
			visits[k] += visits[i] * row(i, k, k)[0]
		}
		visits[k] /= leaving[k]
	}
	return visits
}

func addScaled(into, from []float64, scale float64) {
	if scale == 0 {
		return
	}
	for i, p := range from {
		into[i] += p * scale
	}
}

// unfollowed is the chance of the ways from a node that were too unlikely to follow.
func (n *node) unfollowed() float64 {
	const rounding = 1e-14
	rest := 1.0
	for _, e := range n.edges {
		rest -= e.p
	}
	if rest < rounding {
		return 0
	}
	return rest
}
