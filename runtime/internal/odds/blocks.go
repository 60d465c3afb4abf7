package odds

import (
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
)

// A block is the expressions that share a frame.
type block struct {
	roots []*formula.Node
	slots int
	// firstLocal is the first slot whose value does not outlive the block.
	firstLocal int
}

// blocksOf lists the blocks that can keep a roll in a variable. A roll anywhere else is taken to need its total.
func blocksOf(rules *model.Ruleset) (blocks []block) {
	add := func(body *model.Body, firstLocal int, result *formula.Node) {
		roots := []*formula.Node{body.When, result}
		for _, rule := range body.Rules {
			roots = append(roots, rule.Each, rule.When, rule.Do)
		}
		blocks = append(blocks, block{roots, body.Slots, firstLocal})
	}
	addHooks := func(hooks []*model.Hook, firstLocal int) {
		for _, hook := range hooks {
			add(&hook.Body, firstLocal, nil)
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
