package odds

import (
	"slices"

	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
)

// A sight is all that the rules can see of one roll. If a d20 is only ever compared with 9 and with 20, they cannot
// tell an 11 from a 12, and the command need not be run for both.
type sight struct {
	// views are the largest expressions that hold the roll, and otherwise only constants.
	views []*formula.Node
	// call is the roll, and slots is the size of the frame that it is rolled in.
	call  *formula.Node
	slots int
	// isWhole is set if the rules may see everything, and isOrderless if they cannot see the order of a pool's faces.
	isWhole, isOrderless bool
}

// A block is the expressions that share a frame.
type block struct {
	roots []*formula.Node
	slots int
	// private is the first slot whose value does not outlive the block.
	private int
}

func blocksOf(rules *model.Ruleset) (blocks []block) {
	add := func(body *model.Body, private int, result *formula.Node) {
		roots := []*formula.Node{body.When, result}
		for _, rule := range body.Rules {
			roots = append(roots, rule.Each, rule.When, rule.Do)
		}
		blocks = append(blocks, block{roots, body.Slots, private})
	}
	addHooks := func(hooks []*model.Hook, private int) {
		for _, hook := range hooks {
			add(&hook.Body, private, nil)
		}
	}
	addHooks(rules.On, 0)
	for _, a := range rules.Actions {
		add(&a.Body, 0, a.Result)
	}
	for _, t := range rules.Thresholds {
		add(&t.Body, 0, nil)
	}
	for _, t := range rules.Tactics {
		add(&t.Body, 0, nil)
	}
	for _, item := range rules.Items {
		add(&item.Body, 0, nil)
		addHooks(item.On, 0)
	}
	for _, condition := range rules.Conditions {
		addHooks(condition.On, 1+len(condition.Details))
	}
	for _, choice := range rules.Choices {
		for _, a := range choice.Answers {
			add(&a.Body, 0, nil)
		}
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

// sightOf works out what the rules can see of a call of roll or rolls.
func sightOf(rules *model.Ruleset, call *formula.Node) *sight {
	isCall := func(n *formula.Node) bool { return n == call }
	for _, b := range blocksOf(rules) {
		if b.find(isCall) == nil {
			continue
		}
		s := &sight{call: call, slots: b.slots, isOrderless: call.Op == formula.OpRolls}
		holds := isCall
		naming := b.find(func(n *formula.Node) bool { return slotGiven(n, call) >= b.private })
		if naming != nil {
			holds = isVariable(slotGiven(naming, call))
		}
		for _, root := range b.roots {
			if call.Op == formula.OpRolls {
				s.lookAtPool(root, holds, false)
			} else {
				s.look(root, holds)
			}
		}
		return s
	}
	return &sight{isWhole: true}
}

func isVariable(slot int) func(*formula.Node) bool {
	return func(n *formula.Node) bool { return n.Op == formula.OpVar && n.Index == slot }
}

// slotGiven gives the variable that n puts a roll in, just as it fell, or -1.
func slotGiven(n, call *formula.Node) int {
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
	case slices.Contains([]formula.Op{formula.OpSay, formula.OpStop, formula.OpRefuse}, n.Op) && n.Args[0].Op == formula.OpFill:
		return slices.DeleteFunc(slices.Clone(n.Args[0].Args), func(part *formula.Node) bool { return part.Op == formula.OpVar })
	}
	return n.Args
}

// look finds the views in an expression. holds tells the nodes whose value is the roll.
func (s *sight) look(n *formula.Node, holds func(*formula.Node) bool) {
	if n == nil {
		return
	}
	isClosed, sees := restsOn(n, holds)
	switch {
	case isClosed && sees:
		s.views = append(s.views, n)
		s.isWhole = s.isWhole || holds(n)
	case sees:
		for _, arg := range operands(n) {
			s.look(arg, holds)
		}
	}
}

// restsOn reports whether an expression's value follows from the roll alone, and whether the roll is in it.
func restsOn(n *formula.Node, holds func(*formula.Node) bool) (isClosed, sees bool) {
	if n == nil {
		return true, false
	}
	if holds(n) {
		return true, true
	}
	// A roll that is made for each entry of a list has a total of its own each time.
	rollsAgain := n.Op.Folds() && acts(n.Args[1])
	isClosed = n.Op.Pure() && n.Op != formula.OpVar && n.Op != formula.OpLet && !rollsAgain
	for _, arg := range n.Args {
		argIsClosed, argSees := restsOn(arg, holds)
		isClosed = isClosed && argIsClosed
		sees = sees || argSees
	}
	return isClosed, sees
}

// lookAtPool is look for a list of faces. isBlind says that whatever takes n's value cannot see its order.
func (s *sight) lookAtPool(n *formula.Node, holds func(*formula.Node) bool, isBlind bool) {
	if n == nil {
		return
	}
	if holds(n) {
		s.isWhole = true
		s.isOrderless = s.isOrderless && isBlind
		return
	}
	isCalm := n.Op.Folds() && !acts(n.Args[1])
	sums := isCalm && slices.Contains([]formula.Op{formula.OpCount, formula.OpSum, formula.OpAny, formula.OpAll}, n.Op)
	sifts := isCalm && isBlind && (n.Op == formula.OpFilter || n.Op == formula.OpMap)
	measures := slices.Contains([]formula.Op{formula.OpLen, formula.OpMin, formula.OpMax}, n.Op)
	for i, arg := range operands(n) {
		switch {
		case i == 0 && sums && holds(arg):
			s.look(n.Args[1], isVariable(n.Index))
		case i == 0 && n.Op == formula.OpLen && holds(arg):
		default:
			s.lookAtPool(arg, holds, i == 0 && (sums || sifts || measures) || i == 1 && n.Op == formula.OpIn)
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
func (s *sight) cost() (steps int) {
	for _, view := range s.views {
		steps += 20 + view.Size()
	}
	return steps
}

// merge joins the totals that look alike in every view, and lets the lowest stand for them.
func (s *sight) merge(chances []dice.Chance) (merged []dice.Chance) {
	if s.isWhole {
		return chances
	}
	v := newViewer(s)
	index := map[string]int{}
	for _, chance := range chances {
		look, ok := v.lookOf(chance.Total)
		if !ok {
			return chances
		}
		at, found := index[look]
		if !found {
			at = len(merged)
			index[look] = at
			merged = append(merged, dice.Chance{Total: chance.Total})
		}
		merged[at].P += chance.P
	}
	return merged
}
