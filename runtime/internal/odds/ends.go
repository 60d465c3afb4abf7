package odds

// An end is a node at the end of the plan, and the round in which a game got there.
type end struct {
	node  *node
	round int64
}

// ends sums the weight of each end. They stay in the order of finding, so that every run adds them up alike.
type ends struct {
	index   map[end]int
	all     []end
	weights []float64
}

func (e *ends) add(reached end, weight float64) {
	at, found := e.index[reached]
	if !found {
		at = len(e.all)
		e.index[reached] = at
		e.all = append(e.all, reached)
		e.weights = append(e.weights, 0)
	}
	e.weights[at] += weight
}

func (e *ends) tally(r *runner) (*tally, error) {
	sums := newTally(len(r.Of))
	for i, reached := range e.all {
		w := *reached.node.world
		w.Fight.Round = reached.round
		w.weight = e.weights[i]
		err := sums.add(r, &w)
		if err != nil {
			return nil, err
		}
	}
	return sums, nil
}
