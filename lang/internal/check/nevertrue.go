package check

import (
	"fmt"
	"math"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
)

func (l linter) warnNeverTrue() {
	for _, about := range l.Index {
		v := blockOf(about).Get("when")
		if v == nil || !l.inLastLayer(v.At) {
			continue
		}
		canHold := l.possible(l.typed[v], true, facts{})
		if !canHold {
			l.report.Warnf(v.At, "this when is always false, so %s never happens; mend the test, or take the %s out", about.Address, about.Kind)
		}
	}
}

// facts holds the range that each value is known to lie in, given the parts of a test seen so far.
type facts map[string][2]int64

// possible reports whether a test could come out as want. It errs towards yes, and treats options as unknown,
// since another table may set them otherwise.
func (l linter) possible(n *formula.Node, want bool, known facts) bool {
	switch {
	case n == nil:
		return true
	case n.Op == formula.OpConst:
		return n.Value.True() == want
	case n.Op == formula.OpNot:
		return l.possible(n.Args[0], !want, known)
	case n.Op == formula.OpAnd && want, n.Op == formula.OpOr && !want:
		return l.possible(n.Args[0], want, known) && l.possible(n.Args[1], want, known)
	case n.Op == formula.OpAnd, n.Op == formula.OpOr:
		return l.possible(n.Args[0], want, facts{}) || l.possible(n.Args[1], want, facts{})
	case n.Op.Compares() && want:
		return l.canCompare(n.Op, n.Args[0], n.Args[1], known)
	case n.Op.Compares():
		return l.canCompare(opposites[n.Op], n.Args[0], n.Args[1], known)
	}
	return l.narrow(n, formula.Bool(want).N, formula.Bool(want).N, known)
}

var (
	opposites = map[formula.Op]formula.Op{
		formula.OpEq: formula.OpNe, formula.OpNe: formula.OpEq, formula.OpLt: formula.OpGe,
		formula.OpGe: formula.OpLt, formula.OpGt: formula.OpLe, formula.OpLe: formula.OpGt,
	}
	mirrors = map[formula.Op]formula.Op{
		formula.OpEq: formula.OpEq, formula.OpNe: formula.OpNe, formula.OpLt: formula.OpGt,
		formula.OpGt: formula.OpLt, formula.OpLe: formula.OpGe, formula.OpGe: formula.OpLe,
	}
)

func (l linter) canCompare(op formula.Op, left, right *formula.Node, known facts) bool {
	if left.Op == formula.OpConst || op == formula.OpLt && right.Op != formula.OpConst {
		op, left, right = mirrors[op], right, left
	}
	switch k, t := right.Value.N, left.Type; {
	case fingerprint(left) == fingerprint(right):
		return op == formula.OpEq || op == formula.OpLe || op == formula.OpGe
	case op == formula.OpGt && left.Op == formula.OpStat && right.Op == formula.OpStat && l.Stats[left.Index].Maximum == right.Index:
		return fingerprint(left.Args[0]) != fingerprint(right.Args[0])
	case right.Op != formula.OpConst || right.Type != t || !t.Is(formula.Number) && !t.Is(formula.Name) && !t.Is(formula.Flag) || op == formula.OpNe:
		return true
	case op == formula.OpEq:
		return l.narrow(left, k, k, known)
	case op == formula.OpLt:
		return l.narrow(left, math.MinInt64, k-1, known)
	case op == formula.OpLe:
		return l.narrow(left, math.MinInt64, k, known)
	case op == formula.OpGt:
		return k < math.MaxInt64 && l.narrow(left, k+1, math.MaxInt64, known)
	default:
		return l.narrow(left, k, math.MaxInt64, known)
	}
}

// narrow records that n lies between low and high, and reports whether it still can.
func (l linter) narrow(n *formula.Node, low, high int64, known facts) bool {
	key := fingerprint(n)
	if before, ok := known[key]; ok {
		low, high = max(low, before[0]), min(high, before[1])
	}
	floor, ceiling := n, n
	switch {
	case n.Op == formula.OpStat:
		floor, ceiling = l.Stats[n.Index].Min, l.Stats[n.Index].Max
	case n.Op == formula.OpStatNamed && n.Args[1].Op == formula.OpRowStat: // a fixed limit is the same for every row
		first := l.Stats[n.Args[1].Value.List()[0].Index()]
		floor, ceiling = first.Min, first.Max
	}
	if floor != nil && floor.Op == formula.OpConst {
		low = max(low, floor.Value.N)
	}
	if ceiling != nil && ceiling.Op == formula.OpConst {
		high = min(high, ceiling.Value.N)
	}
	known[key] = [2]int64{low, high}
	return low <= high
}

// fingerprint is the same for expressions that are written the same.
func fingerprint(n *formula.Node) string {
	var key strings.Builder
	for part := range n.All() {
		fmt.Fprint(&key, part.Op, part.Index, len(part.Args), part.Value.N, part.Value.Denominator(), part.Value.List(), " ", part.Name, part.Value.Text(), ";")
	}
	return key.String()
}
