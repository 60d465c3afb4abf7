package engine

import (
	"sync"
	"sync/atomic"

	"github.com/houserule-dev/houserule/lang/dice"
)

// notations remembers the dice that rules have rolled, since notation can be put together in play and parsing it
// costs far more than rolling it.
type notations struct {
	parsed sync.Map // of *dice.Expr, by text
	count  atomic.Int32
}

func (n *notations) parse(x *Execution, text string) (*dice.Expr, error) {
	const mostKept, parseCost = 10_000, 3000
	known, ok := n.parsed.Load(text)
	if ok {
		return known.(*dice.Expr), nil
	}
	e, err := dice.Parse(text)
	switch {
	case err != nil:
	case n.count.Load() < mostKept:
		n.count.Add(1)
		n.parsed.Store(text, e)
	default:
		x.Spend(parseCost)
	}
	return e, err
}
