package formula

import "iter"

// Op is what a Node does.
type Op uint8

// The operations, in three runs that Pure and Acts tell apart. The first is on values alone, and an Evaluator works it out.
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
	OpCell    // column Index of the member Args[0]
	OpLookup  // the member of Type.Set whose range holds Args[0]
	OpRowStat // the entry of the list of stats Value that belongs to the row Args[0]
	OpOwnRow  // a row called Args[0], with the rest as its cells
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
	OpLeast
	OpGreatest

	// These read the game. Args[0] is the character, where there is one.

	OpStat          // stat Index
	OpBase          // the stat Args[1], before any modifier
	OpStatNamed     // the stat Args[1]
	OpHas           // whether condition Args[1] is on
	OpDetail        // detail Index of condition Args[1]
	OpHasFeature    // whether they have the feature Args[1]
	OpFeatureDetail // its detail Index
	OpCarried
	OpEquipped
	OpEveryone
	OpInFight
	OpByTactics
	OpActing
	OpRoundNumber
	OpInitiative
	OpHasInitiative
	OpFormula // formula Index
	OpFill    // Args worded and joined
	OpUntil   // the duration Until(Index)
	OpMaxRoll // of the dice text Args[0]
	OpDice    // the text Args[0], checked as dice
	OpDoubleDice

	// These roll dice or change the game.

	OpRoll
	OpRolls
	OpRandom // an entry of the list Args[0]
	OpDo     // Args in order
	OpCall   // action Index
	OpSet    // the place Args[0]
	OpAddTo
	OpRemove
	OpGain     // who, condition, duration or nil, then OpGiven details
	OpGiven    // detail Index is Args[0]
	OpLose     // who, list of conditions, levels or nil
	OpLoseThis // the copy of a condition whose hook is running
	OpGrant    // who, feature, then OpGiven details
	OpRevoke
	OpUseFeature // who, feature, on whom or nil
	OpGive
	OpTake
	OpUse      // who, item, on whom
	OpAnnounce // the game's own event Index, for each of the characters Args[0]
	OpSetInitiative
	OpSay
	OpTell // whom it is about, the words for the players, and that character's own numbers
	OpStop
	OpRefuse
	OpAsk     // who, then the arguments of choice Index
	OpDismiss // choice Index, or every choice if it is -1
	OpPass
)

// Pure reports whether the operation needs nothing but its arguments.
func (op Op) Pure() bool { return op < OpStat }

// Acts reports whether the operation rolls dice or changes something, so that doing it twice is not doing it once.
func (op Op) Acts() bool { return op >= OpRoll }

// Fixed reports whether the node holds its own value.
func (op Op) Fixed() bool { return op == OpConst || op == OpOption }

// Compares reports whether the operation is one of == != < <= > >=.
func (op Op) Compares() bool { return OpEq <= op && op <= OpGe }

// Folds reports whether the operation goes through a list, working out its second argument for each entry.
func (op Op) Folds() bool { return OpAny <= op && op <= OpGreatest }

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
