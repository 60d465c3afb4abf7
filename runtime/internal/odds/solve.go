package odds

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
