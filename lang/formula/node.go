package formula

import (
	"iter"
	"slices"
)

// Op is what a Node does.
type Op uint8

// Operations on values alone. Compiler.Pure knows these.
const (
	OpConst  Op = iota // Value
	OpOption           // Value, of the option Name
	OpVar              // the variable in slot Index
	OpLet              // put Args[0] in slot Index, then Args[1]
	OpNeg
	OpNot
	OpAdd
	OpSub
	OpMul
	OpDiv
	OpMod
	OpPow
	OpEq
	OpNe
	OpLt
	OpLe
	OpGt
	OpGe
	OpAnd
	OpOr
	OpIf
	OpElse // Args[0] unless it is nil, else Args[1]
	OpFloor
	OpCeil
	OpRound
	OpAbs
	OpMin // of two numbers, or of one list
	OpMax
	OpCell   // column Index of the member Args[0]
	OpLookup // the member of Type.Set whose range holds Args[0]
	OpList
	OpRange
	OpIn
	OpLen
	OpEntry
	OpAny // this and the rest go through the list Args[0], with each entry in slot Index for Args[1]
	OpAll
	OpCount
	OpSum
	OpFilter
	OpMap
	OpFind
)

// Operations that read the game. Args[0] is the character, where there is one.
const (
	OpStat      Op = iota + OpFind + 1 // stat Index
	OpStatNamed                        // the stat Args[1]
	OpHas                              // whether condition Args[1] is on
	OpDetail                           // detail Index of condition Args[1]
	OpCarried
	OpEquipped
	OpEveryone
	OpInFight
	OpFormula // formula Index
	OpFill    // Args worded and joined
	OpUntil   // the duration Until(Index)
	OpMaxRoll // of the dice text Args[0]
	OpRoll
	OpRolls
)

// Operations that change the game.
const (
	OpDo     Op = iota + OpRolls + 1 // Args in order
	OpCall                           // action Index
	OpSet                            // the place Args[0]
	OpAddTo                          //
	OpRemove                         //
	OpGain                           // who, condition, duration or nil, then OpGiven details
	OpGiven                          // detail Index is Args[0]
	OpLose                           // who, list of conditions, levels or nil
	OpGive
	OpTake
	OpSay
	OpStop
	OpRefuse
	OpAsk     // who, then the arguments of choice Index
	OpDismiss // choice Index, or every choice if it is -1
	OpPass
)

// More operations. An Op keeps its number for good, so each new one goes last, whatever its class.
const (
	OpBase    Op = iota + OpPass + 1 // the stat Args[1] of the character Args[0], before any modifier
	OpRowStat                        // the entry of the list of stats Value that belongs to the row Args[0]
	OpOwnRow                         // a row called Args[0], with the rest as its cells
	OpDice                           // the text Args[0], checked as dice
	OpActing
	OpRoundNumber
	OpSetInitiative
	OpLoseThis // the copy of a condition whose hook is running
	OpInitiative
	OpHasInitiative
	OpDoubleDice
	OpLeast // these two go through a list as OpAny does
	OpGreatest
	OpRandom        // an entry of the list Args[0]
	OpUse           // who, item, on whom
	OpAnnounce      // the game's own event Index, for each of the characters Args[0]
	OpHasFeature    // whether Args[0] has the feature Args[1]
	OpFeatureDetail // its detail Index
	OpGrant         // who, feature, then OpGiven details
	OpRevoke
	OpUseFeature // who, feature, on whom or nil
)

type class uint8

const (
	onValues class = iota
	readsGame
	actsOnGame
)

func (op Op) class() class {
	switch op {
	case OpConst, OpOption, OpVar, OpLet, OpNeg, OpNot, OpAdd, OpSub, OpMul, OpDiv, OpMod, OpPow, OpEq, OpNe, OpLt, OpLe, OpGt, OpGe,
		OpAnd, OpOr, OpIf, OpElse, OpFloor, OpCeil, OpRound, OpAbs, OpMin, OpMax, OpCell, OpLookup, OpList, OpRange, OpIn, OpLen, OpEntry,
		OpAny, OpAll, OpCount, OpSum, OpFilter, OpMap, OpFind, OpRowStat, OpOwnRow, OpLeast, OpGreatest:
		return onValues
	case OpStat, OpStatNamed, OpBase, OpHas, OpDetail, OpCarried, OpEquipped, OpEveryone, OpInFight, OpFormula, OpFill, OpUntil, OpMaxRoll,
		OpDice, OpActing, OpRoundNumber, OpInitiative, OpHasInitiative, OpDoubleDice, OpHasFeature, OpFeatureDetail:
		return readsGame
	case OpRoll, OpRolls, OpDo, OpCall, OpSet, OpAddTo, OpRemove, OpGain, OpGiven, OpLose, OpGive, OpTake, OpSay, OpStop, OpRefuse,
		OpAsk, OpDismiss, OpPass, OpSetInitiative, OpLoseThis, OpRandom, OpUse, OpAnnounce, OpGrant, OpRevoke, OpUseFeature:
	}
	return actsOnGame
}

// Pure reports whether the operation needs nothing but its arguments.
func (op Op) Pure() bool { return op.class() == onValues }

// Acts reports whether the operation rolls dice or changes something, so that doing it twice is not doing it once.
func (op Op) Acts() bool { return op.class() == actsOnGame }

// Fixed reports whether the node holds its own value.
func (op Op) Fixed() bool { return op == OpConst || op == OpOption }

// Compares reports whether the operation is one of == != < <= > >=.
func (op Op) Compares() bool { return slices.Contains([]Op{OpEq, OpNe, OpLt, OpLe, OpGt, OpGe}, op) }

// Folds reports whether the operation goes through a list, working out its second argument for each entry.
func (op Op) Folds() bool {
	return slices.Contains([]Op{OpAny, OpAll, OpCount, OpSum, OpFilter, OpMap, OpFind, OpLeast, OpGreatest}, op)
}

// Changes reports whether the operation writes to the place that is its first argument.
func (op Op) Changes() bool { return op == OpSet || op == OpAddTo || op == OpRemove }

// A Span is a stretch of an expression's text, in characters.
type Span struct{ From, To int }

// A Node is one operation of a typed expression. An argument that was left out is nil.
type Node struct {
	Op    Op
	Type  Type
	Args  []*Node
	Value Value
	Index int
	Name  string
	At    Span
	// Caption, on a variable, is the text that follows its value when arithmetic is shown.
	Caption *Node
}

// All visits n and everything under it. n may be nil.
func (n *Node) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.walk(yield) }
}

func (n *Node) walk(yield func(*Node) bool) bool {
	if n == nil {
		return true
	}
	if !yield(n) {
		return false
	}
	for _, arg := range n.Args {
		if !arg.walk(yield) {
			return false
		}
	}
	return true
}

// Size is about the number of operations in n, which is what running it once is charged.
func (n *Node) Size() (size int) {
	for part := range n.All() {
		size++
		if part.Type.Is(Fraction) {
			size += 4 // for bringing it to lowest terms
		}
	}
	return size
}

// Broken reports whether a mistake was found anywhere in n.
func (n *Node) Broken() bool {
	for part := range n.All() {
		if part.Type.Kind == Invalid {
			return true
		}
	}
	return false
}

func constant(v Value, t Type, at Span) *Node { return &Node{Op: OpConst, Value: v, Type: t, At: at} }
