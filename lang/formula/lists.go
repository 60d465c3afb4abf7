package formula

import (
	"fmt"
	"slices"
)

// ErrLongList says that a list would pass MaxList.
var ErrLongList = fmt.Errorf("a list is over the limit of %d entries", MaxList)

// overList compiles the operations that make or go through lists. These are the only ones whose work is not
// bounded by the size of the expression, so they are charged as they go.
func (compile Compiler[R]) overList(n *Node) Closure[R] {
	args := make([]Closure[R], len(n.Args))
	for i, arg := range n.Args {
		args[i] = compile(arg)
	}
	switch n.Op {
	case OpList:
		if !slices.ContainsFunc(n.Args, func(arg *Node) bool { return !arg.Op.Fixed() }) {
			return fixedList[R](n)
		}
		return func(run R, vars Vars) Value {
			list := make([]Value, len(args))
			for i, arg := range args {
				list[i] = arg(run, vars)
			}
			return listOf(list, n.Type)
		}
	case OpRange:
		return func(run R, vars Vars) Value { return numbers(run, args[0](run, vars), args[1](run, vars)) }
	case OpLen:
		return func(run R, vars Vars) Value { return Int(int64(len(args[0](run, vars).List()))) }
	case OpIn:
		return func(run R, vars Vars) Value {
			entry, list := args[0](run, vars), args[1](run, vars)
			return Bool(run.Spend(len(list.List())) && list.Contains(entry))
		}
	case OpEntry:
		return func(run R, vars Vars) Value { return entry(run, args[0](run, vars).List(), args[1](run, vars).N) }
	case OpLeast, OpGreatest:
		return best(n, args[0], args[1])
	default:
		return fold(n, args[0], args[1])
	}
}

func fixedList[R Run](n *Node) Closure[R] {
	entries := make([]Value, len(n.Args))
	for i, arg := range n.Args {
		entries[i] = arg.Value
	}
	list := listOf(entries, n.Type)
	return func(R, Vars) Value { return list }
}

// listOf makes a list that holds no nil.
func listOf(entries []Value, t Type) Value {
	if t.Kind == Character || t.Kind == Name {
		entries = slices.DeleteFunc(entries, func(v Value) bool { return v == Value{} })
	}
	return List(entries)
}

func numbers(run Run, from, to Value) Value {
	gap, err := minus(to, from)
	if err != nil || gap.N >= MaxList {
		run.Fail(ErrLongList)
	}
	if gap.N < 0 || !run.Spend(int(gap.N)) {
		return Value{}
	}
	list := make([]Value, gap.N+1)
	for i := range list {
		list[i] = Int(from.N + int64(i))
	}
	return List(list)
}

func entry(run Run, list []Value, i int64) Value {
	if size := int64(len(list)); i >= -size && i < size {
		return list[(i+size)%size]
	}
	run.Fail(fmt.Errorf("a list of %d has no entry [%d]; the first is [0]", len(list), i))
	return Value{}
}

// NoEntry is what comes of picking from an empty list: nobody or nil where there is such a thing, or else a failure.
func NoEntry(run Run, pick *Node) Value {
	if !pick.Type.optional() {
		run.Fail(fmt.Errorf("%s has nothing to pick from an empty list; test len(…) > 0 first", pick.Name))
	}
	return Value{}
}

// best finds the entry with the least or the greatest score, and the first of those that tie.
func best[R Run](n *Node, list, score Closure[R]) Closure[R] {
	slot, cost, better := n.Index, n.Args[1].Size()+1, 1
	if n.Op == OpLeast {
		better = -1
	}
	return func(run R, vars Vars) Value {
		entries := list(run, vars).List()
		if len(entries) == 0 || !run.Spend(cost*len(entries)) {
			return NoEntry(run, n)
		}
		var leader, record Value
		for i, entry := range entries {
			vars[slot] = entry
			v := score(run, vars)
			if i == 0 || Compare(v, record) == better {
				leader, record = entry, v
			}
		}
		return leader
	}
}

func fold[R Run](n *Node, list, body Closure[R]) Closure[R] {
	op, slot, cost := n.Op, n.Index, n.Args[1].Size()+1
	return func(run R, vars Vars) Value {
		var total Value
		var kept []Value
		entries := list(run, vars).List()
		if op == OpFilter || op == OpMap {
			kept = make([]Value, 0, len(entries))
		}
		for _, entry := range entries {
			if !run.Spend(cost) {
				return Value{}
			}
			vars[slot] = entry
			v := body(run, vars)
			switch {
			case op == OpAny && v.True(), op == OpAll && !v.True():
				return v
			case op == OpFind && v.True():
				return entry
			case op == OpFilter && v.True():
				kept = append(kept, entry)
			case op == OpMap:
				kept = append(kept, v)
			case op == OpCount, op == OpSum:
				sum, err := Plus(total, v)
				if err != nil {
					run.Fail(err)
				}
				total = sum
			}
		}
		switch op {
		case OpAll:
			return Bool(true)
		case OpFilter, OpMap:
			return listOf(kept, n.Type)
		default:
			return total
		}
	}
}
