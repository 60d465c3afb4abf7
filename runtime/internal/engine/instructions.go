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
	opSetFlag                   // sets one of a's to b, where nothing follows from that
	opCopy                      // puts a in b
	opAdd                       // of whole numbers; index is the sign of b
	opNext                      // gives the next entry of the list a, and counts it in a's N; with none left, it goes to otherwise
	opIsTrue                    // tests that a is neither zero nor empty
	opIsLess                    // of whole numbers
	opIsEqual                   // likewise
	opHas                       // tests that a has a condition
	opIsIn                      // tests that a is in the list b
	opLen
	opActing
	opSettle
	opMarkedEnd
	opCall
)

// markedEnd ends code as nil does, but so that follow can tell. That is how code says that it stopped, or that its test held.
var markedEnd = &instruction{op: opMarkedEnd}

// follow runs code until it ends or the command fails. It reports whether it came to the markedEnd.
//
// Each case goes on by itself, so that the processor learns each kind of test apart. One that breaks takes the slow way.
func (x *Execution) follow(in *instruction) bool {
	for in != nil {
		x.Steps--
		switch in.op {
		case opBase:
			if c := x.Character(in.a.N); c != nil {
				in.value, in = c.Base[in.index], in.next
				continue
			}
		case opStat:
			if c := x.Character(in.a.N); c != nil && c.Modified&state.Bit(in.index) == 0 {
				in.value, in = c.Base[in.index], in.next
				continue
			}
		case opSetFlag:
			if c := x.Characters[in.a.N]; c.Owner == x.draft.owner && c.Owner != nil {
				x.draft.changes += int(c.Base[in.index].N ^ in.b.N) // which is 1 if they differ
				c.Base[in.index].N, in = in.b.N, in.next
				continue
			}
		case opCopy:
			*in.b, in = *in.a, in.next
			continue
		case opAdd:
			if sum, fits := formula.WholeSum(in.a.N, int64(in.index)*in.b.N); fits {
				in.value.N, in = sum.N, in.next
				continue
			}
		case opNext:
			if x.Steps < 0 && !x.Spend(0) {
				return false
			}
			if entries := in.a.List(); in.a.N < int64(len(entries)) {
				in.value = entries[in.a.N]
				in.a.N++
				in = in.next
			} else {
				in = in.otherwise
			}
			continue
		case opIsTrue:
			in = in.after(*in.a != formula.Value{})
			continue
		case opIsLess:
			in = in.after(in.a.N < in.b.N)
			continue
		case opIsEqual:
			in = in.after(in.a.N == in.b.N)
			continue
		case opHas:
			if c := x.Character(in.a.N); c != nil {
				in = in.after(c.Find(in.index) >= 0)
				continue
			}
		case opIsIn:
			x.Steps -= len(in.b.List())
			in = in.after(in.b.Contains(*in.a))
			continue
		case opLen:
			in.value.N, in = int64(len(in.a.List())), in.next
			continue
		case opActing:
			in.value.N, in = x.Fight.Acting(), in.next
			continue
		case opSettle:
			if x.isSettled() {
				in = in.next
				continue
			}
		case opMarkedEnd:
			return true
		case opCall:
		}
		in.value = in.slow()
		goesOn := x.Spend(2)
		if x.flow == failed {
			x.blame(in.rule)
			return false
		}
		x.flow = running
		in = in.after(goesOn)
	}
	return false
}

// after gives where a test leads.
func (in *instruction) after(isTrue bool) *instruction {
	if isTrue {
		return in.next
	}
	return in.otherwise
}
