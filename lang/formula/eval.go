package formula

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/words"
)

// Vars is the frame of slots that a block's variables live in.
type Vars []Value

// A Host is what an expression is worked out for. It keeps the first failure, and knows the game.
type Host interface {
	// Fail records an error.
	Fail(error)
	// Spend charges steps to the budget, and reports whether work may go on.
	Spend(steps int) bool
	// Play works out an operation that is not Pure.
	Play(*Node, Vars) Value
}

// An Evaluator works out expressions by walking their trees. When one fails it tells the Host and gives the zero
// Value, so a caller looks for failure once, before it acts on the result.
type Evaluator struct {
	Host Host
	// Steps counts down as work is done. The Host is asked whether to go on once it is below zero, and in every loop.
	Steps int
}

// Eval works out an expression.
func (e *Evaluator) Eval(n *Node, vars Vars) Value {
	e.Steps--
	switch {
	case n.Op == OpVar:
		return vars[n.Index]
	case n.Op.Fixed():
		return n.Value
	case e.Steps < 0 && !e.Host.Spend(0):
		return Value{}
	case !n.Op.Pure():
		return e.Host.Play(n, vars)
	case n.Op.Folds():
		return e.Fold(n, e.Eval(n.Args[0], vars).List(), func(entry Value) Value {
			vars[n.Index] = entry
			return e.Eval(n.Args[1], vars)
		})
	}
	return e.combine(n, vars)
}

// combine works out an operation on values, with only those of its arguments that it needs.
func (e *Evaluator) combine(n *Node, vars Vars) Value {
	if n.Op == OpList {
		return List(withoutNil(e.each(n.Args, vars), n.Type))
	}
	first := e.Eval(n.Args[0], vars)
	switch {
	case n.Op == OpLet:
		vars[n.Index] = first
		return e.Eval(n.Args[1], vars)
	case n.Op == OpIf && !first.True():
		return e.Eval(n.Args[2], vars)
	case n.Op == OpAnd && !first.True(), n.Op == OpOr && first.True(), n.Op == OpElse && first != Nil(n.Type):
		return first
	case n.Op == OpIf, n.Op == OpAnd, n.Op == OpOr, n.Op == OpElse:
		return e.Eval(n.Args[1], vars)
	case n.Op == OpOwnRow:
		return e.ownRow(first, e.each(n.Args[1:], vars))
	case len(n.Args) == 1:
		return e.Apply(n, first, Value{})
	}
	return e.Apply(n, first, e.Eval(n.Args[1], vars))
}

func (e *Evaluator) each(nodes []*Node, vars Vars) []Value {
	values := make([]Value, len(nodes))
	for i, n := range nodes {
		values[i] = e.Eval(n, vars)
	}
	return values
}

func (e *Evaluator) ownRow(name Value, cells []Value) Value {
	text := strings.Join(strings.Fields(words.Line(name.Text())), " ")
	if text == "" {
		e.Host.Fail(errUnnamedRow)
	}
	return OwnRow(text, cells)
}

// Apply works out an operation that always needs the values of its one or two arguments, from those values.
func (e *Evaluator) Apply(n *Node, a, b Value) (v Value) {
	var err error
	switch {
	case n.Op == OpEq || n.Op == OpNe:
		e.Steps -= len(a.List())
		return Bool(a.Equal(b) == (n.Op == OpEq))
	case n.Op >= OpCell || n.Op >= OpMin && len(n.Args) == 1:
		v, err = e.look(n, a, b)
	case a.Until() != TimeIsUp || len(n.Args) == 2 && b.Until() != TimeIsUp:
		err = errNotTime
	default:
		e.Steps -= 2
		v, err = calculate(n.Op, a, b)
	}
	if err != nil {
		e.Host.Fail(err)
		return Value{}
	}
	return v
}

var errNotTime = errors.New(`a duration such as "until end of scene" has no length to calculate with`)

func calculate(op Op, a, b Value) (v Value, err error) {
	switch op {
	case OpAdd:
		return Plus(a, b)
	case OpSub:
		return Plus(a, negate(b))
	case OpMul:
		return Times(a, b)
	case OpDiv:
		return divide(a, b)
	case OpMod:
		return remainder(a, b)
	case OpPow:
		return power(a, b)
	case OpNeg:
		return negate(a), nil
	case OpNot:
		return Bool(!a.True()), nil
	case OpFloor:
		return floor(a), nil
	case OpCeil:
		return negate(floor(negate(a))), nil
	case OpRound:
		return round(a), nil
	case OpAbs:
		return Value{max(a.N, -a.N), a.more}, nil
	default:
		return compare(op, a, b), nil
	}
}

func compare(op Op, a, b Value) Value {
	order := Compare(a, b)
	switch {
	case op == OpMin && order > 0, op == OpMax && order < 0:
		return b
	case op == OpMin, op == OpMax:
		return a
	case order < 0:
		return Bool(op == OpLt || op == OpLe)
	case order > 0:
		return Bool(op == OpGt || op == OpGe)
	}
	return Bool(op == OpLe || op == OpGe)
}

// look works out an operation on a table or a list.
func (e *Evaluator) look(n *Node, a, b Value) (Value, error) {
	switch n.Op {
	case OpCell:
		set := n.Args[0].Type.Set
		if a.N == 0 {
			return a, fmt.Errorf("there is no %s here to read %s from; test that it is not nil first", words.Spaced(set.Name), n.Name)
		}
		return set.CellsOf(a)[n.Index], nil
	case OpLookup:
		e.Steps -= len(n.Type.Set.Members) / 4
		return rowFor(n.Type.Set, a.N)
	case OpRowStat:
		if a.Index() < 0 {
			return Value{}, nil
		}
		return n.Value.List()[a.Index()], nil
	case OpRange:
		list, err := numbers(a, b)
		e.Steps -= len(list.List())
		return list, err
	case OpIn:
		e.Steps -= len(b.List())
		return Bool(b.Contains(a)), nil
	case OpLen:
		return Int(int64(len(a.List()))), nil
	case OpEntry:
		return entry(a.List(), b.N)
	default:
		e.Steps -= len(a.List())
		return extreme(n, a.List())
	}
}

func rowFor(table *Set, key int64) (Value, error) {
	for i := range table.Members {
		if row := &table.Members[i]; row.From <= key && key <= row.To {
			return Nth(i), nil
		}
	}
	return Value{}, fmt.Errorf("the table %s has no row for %d; add one, or widen a from or a to", table.Name, key)
}

// ErrLongList says that a list would pass MaxList.
var ErrLongList = fmt.Errorf("a list is over the limit of %d entries", MaxList)

// counts has 1..n for each small n, since that is how rules do something n times.
var counts = func() (lists [9]Value) {
	for n := 1; n < len(lists); n++ {
		lists[n] = List(append(lists[n-1].List(), Int(int64(n))))
	}
	return lists
}()

func numbers(from, to Value) (Value, error) {
	gap, err := Plus(to, negate(from))
	switch {
	case err != nil || gap.N >= MaxList:
		return Value{}, ErrLongList
	case gap.N < 0:
		return Value{}, nil
	case from.N == 1 && to.N < int64(len(counts)):
		return counts[to.N], nil
	}
	list := make([]Value, gap.N+1)
	for i := range list {
		list[i] = Int(from.N + int64(i))
	}
	return List(list), nil
}

func entry(list []Value, i int64) (Value, error) {
	size := int64(len(list))
	switch {
	case i >= size || i < -size:
		return Value{}, fmt.Errorf("a list of %d has no entry [%d]; the first is [0]", len(list), i)
	case i < 0:
		return list[size+i], nil
	}
	return list[i], nil
}

func extreme(n *Node, list []Value) (Value, error) {
	switch {
	case len(list) == 0:
		return Value{}, fmt.Errorf("an empty list has no %s; test len(…) > 0 first", n.Name)
	case n.Op == OpMin:
		return slices.MinFunc(list, Compare), nil
	}
	return slices.MaxFunc(list, Compare), nil
}

// NoEntry is what comes of picking from an empty list: nobody or nil where there is such a thing, or else a failure.
func (e *Evaluator) NoEntry(pick *Node) Value {
	if !pick.Type.Optional() {
		e.Host.Fail(fmt.Errorf("%s has nothing to pick from an empty list; test len(…) > 0 first", pick.Name))
	}
	return Value{}
}

// Fold works out an operation that goes through a list. body gives its second argument for an entry.
func (e *Evaluator) Fold(n *Node, entries []Value, body func(entry Value) Value) (result Value) {
	if len(entries) == 0 && (n.Op == OpLeast || n.Op == OpGreatest) {
		return e.NoEntry(n)
	}
	var kept []Value
	var record Value // the best score so far; the first of those that tie wins
	for i, entry := range entries {
		if !e.Host.Spend(1) {
			return Value{}
		}
		v := body(entry)
		switch {
		case n.Op == OpAny && v.True(), n.Op == OpAll && !v.True():
			return v
		case n.Op == OpFind && v.True():
			return entry
		case n.Op == OpFilter && v.True():
			kept = append(kept, entry)
		case n.Op == OpMap:
			kept = append(kept, v)
		case n.Op == OpCount, n.Op == OpSum:
			result = e.Apply(addition, result, v)
		case n.Op == OpLeast && (i == 0 || Compare(v, record) < 0), n.Op == OpGreatest && (i == 0 || Compare(v, record) > 0):
			result, record = entry, v
		}
	}
	switch n.Op {
	case OpAll:
		return Bool(true)
	case OpFilter, OpMap:
		return List(withoutNil(kept, n.Type))
	default:
		return result
	}
}

var addition = &Node{Op: OpAdd}

// Constant works out an expression that reads nothing from the game. ok is false if it does read something.
func Constant(n *Node, slots int) (v Value, ok bool, err error) {
	if n.Op == OpConst {
		return n.Value, !n.Broken(), nil
	}
	bound := map[int]bool{}
	for part := range n.All() {
		if part.Op == OpLet || part.Op.Folds() {
			bound[part.Index] = true
		}
		if !part.Op.Pure() || part.Type.Kind == Invalid || part.Op == OpVar && !bound[part.Index] {
			return Value{}, false, nil
		}
	}
	e := NewSandbox(1000 * n.Size())
	v = e.Eval(n, make(Vars, slots))
	return v, true, e.Err
}

// A Sandbox works out expressions with no game around them.
type Sandbox struct {
	Evaluator
	// Given stands for whatever an expression reads from the game or rolls.
	Given Value
	// Err is the first failure.
	Err error
}

// NewSandbox makes one that fails after so many steps.
func NewSandbox(steps int) *Sandbox {
	s := &Sandbox{}
	s.Evaluator = Evaluator{s, steps}
	return s
}

// Play implements Host.
func (s *Sandbox) Play(*Node, Vars) Value { return s.Given }

// Fail implements Host.
func (s *Sandbox) Fail(err error) {
	if s.Err == nil {
		s.Err = err
	}
}

// Spend implements Host.
func (s *Sandbox) Spend(steps int) bool {
	s.Steps -= steps
	if s.Steps < 0 {
		s.Fail(errors.New("this is over the step limit for a fixed value; write the result instead"))
	}
	return s.Err == nil
}
