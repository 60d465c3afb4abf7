package layers

import (
	"slices"

	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/words"
)

// A during belongs to a feature, a condition or an item, and is a step of an action. While layers are applied it
// stands in both, so that it is placed, and stood beside, as any rule is. In the end it is left only in its owner, and
// Game.Steps has the order.

// ownDo is the anchor that stands for an action's own do.
const ownDo = "do"

// A joiner is a during that is still to be placed in its action, with the file that says where.
type joiner struct {
	block *syntax.Block
	file  *syntax.File
}

func isDuring(b *syntax.Block) bool { return b.Kind == "during" }

func actionOf(during *syntax.Block) string { return "action." + during.Labels[0] }

// queueToJoin takes a during out of its action, if it is in it, to be placed by joinActions.
func (l *loader) queueToJoin(b *syntax.Block) {
	if action := l.index[actionOf(b)].block; action != nil {
		l.detach(entry{b, action})
	}
	l.joiners = slices.DeleteFunc(l.joiners, func(j joiner) bool { return j.block == b })
	l.joiners = append(l.joiners, joiner{b, l.file})
}

// joinActions places each during whose action and anchor are there by now. The rest wait for a later block or chapter.
func (l *loader) joinActions() {
	applying := l.file
	for before := -1; before != len(l.joiners); {
		before = len(l.joiners)
		var waiting []joiner
		for _, j := range l.joiners {
			l.file = j.file
			action, anchor := l.actionFor(j), j.block.Anchor()
			if action != nil && (anchor == nil || hasStep(action, anchor.Text()) || isBesideOwnDo(action, j.block)) {
				l.place(action, j.block)
			} else {
				waiting = append(waiting, j)
			}
		}
		l.joiners = waiting
	}
	l.file = applying
}

// actionFor finds the action of a during, or gives nil. One that a later layer declares is only its namesake.
func (l *loader) actionFor(j joiner) *syntax.Block {
	action := l.index[actionOf(j.block)].block
	if action == nil || !j.file.Sees(action.At.File) || l.isGone(action) {
		return nil
	}
	return action
}

func hasStep(action *syntax.Block, name string) bool {
	return slices.ContainsFunc(action.Blocks, func(b *syntax.Block) bool { return isStep(b) && (b.Name == name && !isUnnamed(b) || b.Address == name) })
}

// isBesideOwnDo reports whether a step's anchor is the do of the block that it is put in.
func isBesideOwnDo(parent, step *syntax.Block) bool {
	anchor := step.Anchor()
	return isStep(step) && anchor != nil && anchor.Text() == ownDo && parent.Get("do") != nil && !hasStep(parent, ownDo)
}

// placeByOwnDo is where a step goes that stands beside a block's own do: after those that took the same side earlier.
func placeByOwnDo(parent, step *syntax.Block) int {
	for i, b := range parent.Blocks {
		isBeside := isBesideOwnDo(parent, b)
		switch {
		case slices.ContainsFunc(parent.Blocks[i:], IsBeforeOwnDo):
		case isBeside && IsBeforeOwnDo(step), !isBeside && b.Kind == "rule":
			return i
		}
	}
	return len(parent.Blocks)
}

// IsBeforeOwnDo reports whether a step asks to go before the do of the block that it is in.
func IsBeforeOwnDo(step *syntax.Block) bool {
	return step.Get("before") != nil && step.Get("before").Text() == ownDo
}

// dropUnjoined takes out each during that found no place, and reports it unless its action is rightly gone.
func (l *loader) dropUnjoined() {
	for _, j := range l.joiners {
		l.file = j.file
		b, action := j.block, l.actionFor(j)
		switch {
		case !l.isLive(b) || slices.ContainsFunc(l.outwards(b), func(outer *syntax.Block) bool { return l.removed[outer].File != nil }):
		case action != nil && l.leftOutWith(action.Address+"."+b.Anchor().Text()) == nil:
			anchor := b.Anchor()
			l.report.Errorf(anchor.At, "%s has no step called %s%s", action.Name, words.Quote(anchor.Text()), words.Among(anchor.Text(), stepNames(action)))
		case action == nil && l.leftOutWith(actionOf(b)) == nil:
			l.report.Unknown(b.NameAt, "action", b.Labels[0], syntax.Names(l.Root.Children("action")))
		}
		l.forget(b)
	}
}

func stepNames(action *syntax.Block) (names []string) {
	if action.Get("do") != nil {
		names = []string{ownDo}
	}
	for _, step := range action.Blocks {
		if isStep(step) && !isUnnamed(step) {
			names = append(names, step.Name)
		}
	}
	return names
}

func (l *loader) isLive(b *syntax.Block) bool { return l.index[b.Address].block == b }

// listSteps fills in Game.Steps, and leaves each during only in its owner. One goes if either of the two has gone.
func (l *loader) listSteps() {
	l.Steps = map[*syntax.Block][]*syntax.Block{}
	for _, b := range l.Root.Blocks {
		b.Blocks = slices.DeleteFunc(b.Blocks, func(child *syntax.Block) bool { return isDuring(child) && !l.isLive(child) })
		if b.Kind == "action" {
			l.Steps[b] = b.Children("rule", "let", "during")
			b.Blocks = slices.DeleteFunc(b.Blocks, isDuring)
		}
	}
}
