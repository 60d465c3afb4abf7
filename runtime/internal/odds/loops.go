package odds

import (
	"cmp"
	"math"
	"slices"

	"github.com/houserule-dev/houserule/runtime/internal/commands"
)

// tarjan is the state of Tarjan's search for strongly connected components, among the nodes that have been passed at
// the moment in hand. A node's lowest is the least height of the stack that it is known to lead to, or 0 before it is
// visited.
type tarjan struct {
	*timeline
	stack      []*node
	components [][]*node
}

// drainAll moves on the weight that has flowed back. It takes the nodes in groups within which each leads to every
// other, and no group leads to an earlier one.
func (t *timeline) drainAll() error {
	search := tarjan{timeline: t}
	for _, n := range t.backflow {
		if n.lowest == 0 {
			search.visit(n)
		}
	}
	for _, members := range slices.Backward(search.components) {
		err := t.drain(members)
		if err != nil {
			return err
		}
	}
	t.backflow = t.backflow[:0]
	return nil
}

func (t *tarjan) visit(n *node) {
	t.budget--
	t.stack = append(t.stack, n)
	height := len(t.stack)
	n.lowest = height
	for _, e := range n.edges {
		if !t.hasPassed(e.to) || !t.stays(e) {
			continue
		}
		if e.to.lowest == 0 {
			t.visit(e.to)
		}
		n.lowest = min(n.lowest, e.to.lowest)
	}
	if n.lowest < height {
		return
	}
	members := slices.Clone(t.stack[height-1:])
	t.stack = t.stack[:height-1]
	for _, member := range members {
		member.lowest = math.MaxInt
	}
	t.components = append(t.components, members)
}

// A loop is a component, in the order in which its nodes were found. That keeps most edges short.
type loop struct {
	timeline *timeline
	members  []*node
	// back and ahead are the furthest that an edge goes among the members, each way.
	back, ahead int
	edges       int
	hasExit     bool
}

func (t *timeline) loopOf(members []*node) *loop {
	slices.SortFunc(members, func(a, b *node) int { return cmp.Compare(a.id, b.id) })
	l := &loop{timeline: t, members: members}
	for i, n := range members {
		n.slot = i
	}
	for i, n := range members {
		l.edges += len(n.edges)
		for _, e := range n.edges {
			if l.holds(e) {
				l.back = max(l.back, i-e.to.slot)
				l.ahead = max(l.ahead, e.to.slot-i)
			} else {
				l.hasExit = true
			}
		}
	}
	return l
}

// holds reports whether an edge stays within the loop.
func (l *loop) holds(e edge) bool {
	return e.to.slot < len(l.members) && l.members[e.to.slot] == e.to && l.timeline.stays(e)
}

func (l *loop) weight() (sum float64) {
	for _, n := range l.members {
		sum += n.weight
	}
	return sum
}

// drain moves all the weight out of a component. Going round is cheap if the weight soon leaves, and solving is cheap
// if the edges are short, so it goes round for only as long as solving would take.
func (t *timeline) drain(members []*node) error {
	l := t.loopOf(members)
	defer l.empty()
	switch {
	case l.hasExit:
	case l.edges > 0 && l.weight() > mostLeftOut/1000:
		return commands.ErrEndless
	default: // hardly a game gets here
		return nil
	}
	solving := l.solvingCost()
	for spent := 0; spent < solving; spent += l.edges {
		for _, n := range members {
			weight := n.weight
			n.weight = 0
			t.pass(n, weight)
		}
		err := t.spend(l.edges)
		if err != nil || l.weight() < negligible/mostNodes {
			return err
		}
	}
	err := t.spend(solving)
	if err != nil {
		return err
	}
	for i, visits := range l.visits() {
		for _, e := range members[i].edges {
			if !l.holds(e) {
				t.send(e, visits)
			}
		}
	}
	return nil
}

// empty leaves the members with no weight, and ready for the next search.
func (l *loop) empty() {
	for _, n := range l.members {
		n.weight, n.isQueued, n.lowest = 0, false, 0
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
			if l.holds(e) {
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
