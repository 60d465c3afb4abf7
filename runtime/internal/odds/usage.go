package odds

import (
	"slices"

	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// A usage is all that the rules do with one roll. If a d20 is only ever compared with 9 and with 20, they cannot
// tell an 11 from a 12, and the command need not be run for both.
type usage struct {
	// uses are the largest expressions that hold the roll, and otherwise only constants.
	uses []*formula.Node
	// call is the roll, and slots is the size of the frame that it is rolled in.
	call  *formula.Node
	slots int
	// needsTotal is set if the rules may use the total itself, and isOrderless if they cannot see a pool's order.
	needsTotal, isOrderless bool
}

// usageOf works out what the rules do with a call of roll or rolls.
func usageOf(rules *model.Ruleset, call *formula.Node) *usage {
	isCall := func(n *formula.Node) bool { return n == call }
	for _, b := range blocksOf(rules) {
		if b.find(isCall) == nil {
			continue
		}
		u := &usage{call: call, slots: b.slots, isOrderless: call.Op == formula.OpRolls}
		isRoll := isCall
		assignment := b.find(func(n *formula.Node) bool { return b.isLocal(slotAssigned(n, call)) })
		if assignment != nil {
			isRoll = isVariable(slotAssigned(assignment, call))
		}
		for _, root := range b.readers(assignment) {
			if call.Op == formula.OpRolls {
				u.findPoolUses(root, isRoll, false)
			} else {
				u.findUses(root, isRoll)
			}
		}
		return u
	}
	return &usage{needsTotal: true}
}

func isVariable(slot int) func(*formula.Node) bool {
	return func(n *formula.Node) bool { return n.Op == formula.OpVar && n.Index == slot }
}

// slotAssigned gives the variable that n puts a roll in, just as it fell, or -1.
func slotAssigned(n, call *formula.Node) int {
	switch {
	case n.Op == formula.OpLet && mayBe(n.Args[0], call):
		return n.Index
	case setsVariable(n) && mayBe(n.Args[1], call):
		return n.Args[0].Index
	}
	return -1
}

func setsVariable(n *formula.Node) bool {
	return n.Op == formula.OpSet && n.Args[0].Op == formula.OpVar
}

func mayBe(n, call *formula.Node) bool {
	return n == call || n != nil && n.Op == formula.OpIf && (mayBe(n.Args[1], call) || mayBe(n.Args[2], call))
}

// operands lists the arguments whose values can make a difference to the game. Words that are only said cannot.
func operands(n *formula.Node) []*formula.Node {
	switch {
	case setsVariable(n):
		return n.Args[1:]
	case n.Op == formula.OpTell:
		return nil
	case slices.Contains([]formula.Op{formula.OpSay, formula.OpStop, formula.OpRefuse}, n.Op) && n.Args[0].Op == formula.OpFill:
		return slices.DeleteFunc(slices.Clone(n.Args[0].Args), func(part *formula.Node) bool { return part.Op == formula.OpVar })
	}
	return n.Args
}

// findUses collects the uses in an expression. isRoll tells the nodes whose value is the roll.
func (u *usage) findUses(n *formula.Node, isRoll func(*formula.Node) bool) {
	if n == nil {
		return
	}
	isClosed, hasRoll := dependence(n, isRoll)
	switch {
	case isClosed && hasRoll:
		u.uses = append(u.uses, n)
		u.needsTotal = u.needsTotal || isRoll(n)
	case hasRoll:
		for _, arg := range operands(n) {
			u.findUses(arg, isRoll)
		}
	}
}

// dependence reports whether an expression's value follows from the roll alone, and whether the roll is in it.
func dependence(n *formula.Node, isRoll func(*formula.Node) bool) (isClosed, hasRoll bool) {
	if n == nil {
		return true, false
	}
	if isRoll(n) {
		return true, true
	}
	// A roll that is made for each entry of a list has a total of its own each time.
	rollsAgain := n.Op.Folds() && acts(n.Args[1])
	isClosed = n.Op.Pure() && n.Op != formula.OpVar && n.Op != formula.OpLet && !rollsAgain
	for _, arg := range n.Args {
		argIsClosed, argHasRoll := dependence(arg, isRoll)
		isClosed = isClosed && argIsClosed
		hasRoll = hasRoll || argHasRoll
	}
	return isClosed, hasRoll
}

// findPoolUses is findUses for a list of faces. ignoresOrder says that whatever takes n's value cannot see its order.
func (u *usage) findPoolUses(n *formula.Node, isRoll func(*formula.Node) bool, ignoresOrder bool) {
	if n == nil {
		return
	}
	if isRoll(n) {
		u.needsTotal = true
		u.isOrderless = u.isOrderless && ignoresOrder
		return
	}
	// A fold that acts can tell the order by what it does first.
	isQuietFold := n.Op.Folds() && !acts(n.Args[1])
	isTotalled := isQuietFold && slices.Contains([]formula.Op{formula.OpCount, formula.OpSum, formula.OpAny, formula.OpAll}, n.Op)
	isSifted := isQuietFold && ignoresOrder && (n.Op == formula.OpFilter || n.Op == formula.OpMap)
	isMeasured := slices.Contains([]formula.Op{formula.OpLen, formula.OpMin, formula.OpMax}, n.Op)
	for i, arg := range operands(n) {
		switch {
		case i == 0 && isTotalled && isRoll(arg):
			u.findUses(n.Args[1], isVariable(n.Index))
		case i == 0 && n.Op == formula.OpLen && isRoll(arg):
		default:
			u.findPoolUses(arg, isRoll, i == 0 && (isTotalled || isSifted || isMeasured) || i == 1 && n.Op == formula.OpIn)
		}
	}
}

func acts(n *formula.Node) bool {
	for part := range n.All() {
		if part.Op.Acts() {
			return true
		}
	}
	return false
}

// cost is the steps that merge takes for each total.
func (u *usage) cost() (steps int) {
	for _, use := range u.uses {
		steps += 20 + use.Size()
	}
	return steps
}

// merge joins the totals for which every use has the same value, and lets the lowest stand for them.
func (u *usage) merge(chances []dice.Chance) (merged []dice.Chance) {
	if u.needsTotal {
		return chances
	}
	const budget = 1_000_000 // small, since a use is worked out even for totals that the rules would never take to it
	sandbox := formula.NewSandbox(budget)
	index := map[string]int{}
	for _, chance := range chances {
		key, ok := u.keyOf(chance.Total, sandbox)
		if !ok {
			return chances
		}
		at, found := index[key]
		if !found {
			at = len(merged)
			index[key] = at
			merged = append(merged, dice.Chance{Total: chance.Total})
		}
		merged[at].P += chance.P
	}
	return merged
}

// A block is the expressions that share a frame.
type block struct {
	roots []*formula.Node
	slots int
	// The slots from keptFrom up to keptTo hold details, whose values outlive the block.
	keptFrom, keptTo int
	// The first sharedSlots are an action's, and sharers is all that can read them: its rules, and the steps that join it.
	sharedSlots int
	sharers     []*formula.Node
}

func (b block) isLocal(slot int) bool { return slot >= 0 && (slot < b.keptFrom || slot >= b.keptTo) }

// readers lists the expressions that can see what an assignment, which may be nil, puts in its variable.
func (b block) readers(assignment *formula.Node) []*formula.Node {
	if assignment != nil && setsVariable(assignment) && assignment.Args[0].Index < b.sharedSlots {
		return b.sharers
	}
	return b.roots
}

// blockOf gives the block of a body that has some details after the slot of self.
func blockOf(body *model.Body, result *formula.Node, self, details int) block {
	roots := []*formula.Node{body.When, body.Spends, body.Unasked, result}
	for _, rule := range body.Rules {
		roots = append(roots, rule.Each, rule.When, rule.Do)
	}
	return block{roots: roots, slots: body.Slots, keptFrom: self + 1, keptTo: self + 1 + details}
}

// blocksOf lists the blocks that can keep a roll in a variable. A roll anywhere else is taken to need its total.
func blocksOf(rules *model.Ruleset) (blocks []block) {
	add := func(body *model.Body, details int, hooks ...*model.Hook) {
		blocks = append(blocks, blockOf(body, nil, 0, details))
		for _, hook := range hooks {
			blocks = append(blocks, blockOf(&hook.Body, nil, 0, details))
		}
	}
	add(&model.Body{}, 0, rules.On...)
	for _, a := range rules.Actions {
		blocks = append(blocks, blocksOfAction(rules, a)...)
	}
	for _, t := range rules.Thresholds {
		add(&t.Body, 0)
	}
	for _, t := range rules.Tactics {
		details := 0
		if t.Feature >= 0 {
			details = len(rules.Features[t.Feature].Details)
		}
		blocks = append(blocks, blockOf(&t.Body, nil, model.SlotBearer, details))
	}
	for _, item := range rules.Items {
		add(&item.Body, 0, item.On...)
	}
	for _, condition := range rules.Conditions {
		add(&model.Body{}, len(condition.Details), condition.On...)
	}
	for _, f := range rules.Features {
		add(&f.Body, len(f.Details), f.On...)
	}
	for _, choice := range rules.Choices {
		for _, a := range choice.Answers {
			blocks = append(blocks, blockOf(&a.Body, a.Result, 0, 0))
		}
	}
	return blocks
}

// blocksOfAction lists an action and the steps that join it.
func blocksOfAction(rules *model.Ruleset, a *model.Action) []block {
	blocks := []block{blockOf(&a.Body, a.Result, 0, 0)}
	for _, d := range a.During {
		details := 0
		switch d.OwnerKind {
		case model.OfFeature:
			details = len(rules.Features[d.Owner].Details)
		case model.OfCondition:
			details = len(rules.Conditions[d.Owner].Details)
		case model.OfItem:
		}
		blocks = append(blocks, blockOf(&d.Body, nil, d.SelfSlot, details))
	}
	var sharers []*formula.Node
	slots := 0
	for _, b := range blocks {
		sharers, slots = append(sharers, b.roots...), max(slots, b.slots)
	}
	for i := range blocks {
		blocks[i].slots, blocks[i].sharedSlots, blocks[i].sharers = slots, a.Slots, sharers
	}
	return blocks
}

func (b block) find(match func(*formula.Node) bool) *formula.Node {
	for _, root := range b.roots {
		for n := range root.All() {
			if match(n) {
				return n
			}
		}
	}
	return nil
}

// keyOf spells what the uses make of a total, and reports whether all of them could be worked out.
func (u *usage) keyOf(total int64, e *formula.Sandbox) (key string, ok bool) {
	e.Given = formula.Int(total)
	vars := slices.Repeat(formula.Vars{e.Given}, u.slots) // the only variable in a use is the one that holds the roll
	values := make([]formula.Value, len(u.uses))
	for i, use := range u.uses {
		values[i] = e.Eval(use, vars)
	}
	return string(state.AppendValues(nil, values)), e.Err == nil
}
