package formula

import (
	"fmt"
	"slices"
)

// ErrLongList says that a list would pass MaxList.
var ErrLongList = fmt.Errorf("a list is over the limit of %d entries", MaxList)

// overList compiles the operations that make or go through lists. These are the only ones whose work is not
// bounded by the size of the expression, so they are charged as they go.
func overList(h Host, n *Node) Code {
	args := make([]Code, len(n.Args))
	for i, arg := range n.Args {
		args[i] = h.Compile(arg)
	}
	switch n.Op {
	case OpList:
		return func(vars Vars) Value {
			list := make([]Value, len(args))
			for i, arg := range args {
				list[i] = arg(vars)
			}
			return listOf(list, n.Type)
		}
	case OpRange:
		return func(vars Vars) Value { return numbers(h, args[0](vars), args[1](vars)) }
	case OpLen:
		return func(vars Vars) Value { return Int(int64(len(args[0](vars).List()))) }
	case OpIn:
		return func(vars Vars) Value {
			entry, list := args[0](vars), args[1](vars)
			return Bool(h.Spend(len(list.List())) && list.Contains(entry))
		}
	case OpEntry:
		return func(vars Vars) Value { return entry(h, args[0](vars).List(), args[1](vars).N) }
	}
	return fold(h, n, args[0], args[1])
}

// listOf makes a list that holds no nil.
func listOf(entries []Value, t Type) Value {
	if t.Kind == Character || t.Kind == Name {
		entries = slices.DeleteFunc(entries, Value{}.Equal)
	}
	return List(entries)
}

func numbers(h Host, from, to Value) Value {
	gap, err := minus(to, from)
	if err != nil || gap.N >= MaxList {
		h.Fail(ErrLongList)
	}
	if gap.N < 0 || !h.Spend(int(gap.N)) {
		return Value{}
	}
	list := make([]Value, gap.N+1)
	for i := range list {
		list[i] = Int(from.N + int64(i))
	}
	return List(list)
}

func entry(h Host, list []Value, i int64) Value {
	if size := int64(len(list)); i >= -size && i < size {
		return list[(i+size)%size]
	}
	h.Fail(fmt.Errorf("a list of %d has no entry [%d]; the first is [0]", len(list), i))
	return Value{}
}

func fold(h Host, n *Node, list, body Code) Code {
	op, slot, cost := n.Op, n.Index, n.Args[1].Size()+1
	return func(vars Vars) Value {
		var total Value
		var kept []Value
		for _, entry := range list(vars).List() {
			if !h.Spend(cost) {
				return Value{}
			}
			vars[slot] = entry
			switch v := body(vars); {
			case op == OpAny && v.True(), op == OpAll && !v.True():
				return v
			case op == OpFind && v.True():
				return entry
			case op == OpFilter && v.True():
				kept = append(kept, entry)
			case op == OpMap:
				kept = append(kept, v)
			case op == OpCount, op == OpSum:
				var err error
				if total, err = Plus(total, v); err != nil {
					h.Fail(err)
				}
			}
		}
		switch op {
		case OpAll:
			return Bool(true)
		case OpFilter, OpMap:
			return listOf(kept, n.Type)
		}
		return total
	}
}
