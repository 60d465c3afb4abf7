package engine

import (
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// An instruction is one step of compiled code. It keeps its own result, and its operands point at the results of others or at
// constants. So code needs no frames, and belongs to one Execution.
type instruction struct {
	op opcode
	// index is a stat, a column or a condition.
	index int
	value formula.Value
	a, b  *formula.Value
	// A test goes on to next if it is true. Anything else goes to otherwise only if it stops its block. Nil ends the code.
	next, otherwise *instruction
	// slow does the work of opCall, and of the other opcodes wherever their short cut does not apply.
	slow func() formula.Value
	rule *model.About // gets the blame if it fails
}

type opcode uint8

// The opcodes are spaced out so that a switch on them compiles to comparisons. A jump through a table measured three times as
// slow, since processors foresee those badly.
const (
	opBase    opcode = 5 * iota // reads a stat of a's that nothing can modify
	opStat                      // reads one that is stored
	opCopy                      // puts a in b
	opAdd                       // of whole numbers; index is the sign of b
	opNext                      // gives the next entry of the list a, and counts it in a's N; with none left, it goes to otherwise
	opIsTrue                    // tests that a is neither zero nor empty
	opIsLess                    // of whole numbers
	opIsEqual                   // likewise
	opHas                       // tests that a has a condition
	opIsIn                      // tests that a is in the list b
	opLen
	opSettle
	opCall
)

// follow runs code until it ends or the command fails.
func (x *Execution) follow(in *instruction) {
	for in != nil {
		x.Steps--
		isQuick, isTrue := true, true
		switch in.op {
		case opBase:
			c := x.Character(in.a.N)
			if isQuick = c != nil; isQuick {
				in.value = c.Base[in.index]
			}
		case opStat:
			c := x.Character(in.a.N)
			if isQuick = c != nil && c.Modified&state.Bit(in.index) == 0; isQuick {
				in.value = c.Base[in.index]
			}
		case opCopy:
			*in.b = *in.a
		case opAdd:
			in.value, isQuick = formula.WholeSum(in.a.N, int64(in.index)*in.b.N)
		case opNext:
			entries := in.a.List()
			if isTrue = in.a.N < int64(len(entries)); isTrue {
				in.value = entries[in.a.N]
				in.a.N++
			}
			if x.Steps < 0 && !x.Spend(0) {
				return
			}
		case opIsTrue:
			isTrue = *in.a != formula.Value{}
		case opIsLess:
			isTrue = in.a.N < in.b.N
		case opIsEqual:
			isTrue = in.a.N == in.b.N
		case opHas:
			c := x.Character(in.a.N)
			if isQuick = c != nil; isQuick {
				isTrue = c.Find(in.index) >= 0
			}
		case opIsIn:
			x.Steps -= len(in.b.List())
			isTrue = in.b.Contains(*in.a)
		case opLen:
			in.value.N = int64(len(in.a.List()))
		case opSettle:
			isQuick = x.isSettled()
		default:
			isQuick = false
		}
		if !isQuick {
			in.value = in.slow()
			isTrue = x.Spend(2)
			if x.flow == failed {
				x.blame(in.rule)
				return
			}
			x.flow = running
		}
		if isTrue {
			in = in.next
		} else {
			in = in.otherwise
		}
	}
}
