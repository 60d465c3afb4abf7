package check

import (
	"cmp"
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
)

// This file builds the blocks that run without being called: on, every, threshold and tactic.

var (
	clockEvents = []string{"turn_start", "turn_end", "round_start", "round_end", "fight_start", "play_out", "take_sides", "scene_end", "session_end"}
	wearEvents  = []string{"equip", "unequip"}
	// eventsIn lists what an on block can name, by the kind of block that it stands in.
	eventsIn = map[string][]string{
		"":          slices.Concat(clockEvents, []string{"item_used"}, wearEvents),
		"condition": slices.Concat(clockEvents, []string{"gain", "lose", "expire"}, wearEvents),
		"feature":   slices.Concat(clockEvents, []string{"gain", "lose"}, wearEvents),
		"item":      wearEvents,
	}
)

// event declares an event of the game's own.
func (b *builder) event(block *syntax.Block) {
	if slices.Contains(model.EventNames[:], block.Name) {
		b.report.Errorf(block.NameAt, "%s is an event that the language has already; choose another name", block.Name)
	}
	b.Events = append(b.Events, b.abouts[block])
	b.Schema.Events = append(b.Schema.Events, block.Name)
}

// eventNamed gives the event of a name that is known.
func (b *builder) eventNamed(name string, at syntax.Range) model.Event {
	b.info.refer(at, formula.Use{Kind: "event", Name: name})
	return model.Event(slices.Index(slices.Concat(model.EventNames[:], b.Schema.Events), name))
}

// hook builds an on or every block. within is the scope of its condition or feature, if it has one.
func (b *builder) hook(block *syntax.Block, within *formula.Scope) *model.Hook {
	hook := &model.Hook{About: b.abouts[block], Event: model.Timer, Shared: b.flag(block, "shared")}
	valid := eventsIn[""]
	if hook.Parent != nil {
		valid = eventsIn[hook.Parent.Kind]
	}
	label, valid := block.Labels[0], slices.Concat(valid, b.Schema.Events)
	switch {
	case block.Kind == "every" && block.NameAt.Text()[0] == '"':
		hook.Interval = b.length(cmp.Or(block.Get("interval"), &syntax.Value{Form: syntax.Quoted, At: block.NameAt}))
	case block.Kind == "every":
		b.report.Errorf(block.NameAt, `write how often in quotes, as in every "1 hour"`)
	case slices.Contains(valid, label):
		hook.Event = b.eventNamed(label, block.NameAt)
	default:
		b.report.Errorf(block.NameAt, "there is no event called %s here%s", words.Quote(label), oneOf(label, valid))
	}
	if hook.Shared && (hook.Parent != nil || hook.Event != model.Timer && hook.Event < model.OwnEvents && !slices.Contains(clockEvents, label)) {
		b.report.Errorf(block.Get("shared").At, "this is always about one character, so it cannot be shared; take that out")
	}
	scope := b.hookScope(hook, within)
	b.afterNames(func() { hook.Body = b.body(block, scope, block.Get("spends") == nil) })
	return hook
}

func (b *builder) hookScope(hook *model.Hook, within *formula.Scope) *formula.Scope {
	if hook.Event == model.ItemUsed {
		return b.itemScope()
	}
	scope := b.scopeOf(blockOf(hook.About), nil)
	if within != nil {
		scope = within
		scope.InCondition = hook.Parent.Kind == "condition"
	}
	if hook.Event == model.Equipped || hook.Event == model.Unequipped {
		hook.ItemSlot = scope.Declare("item", b.Schema.Items.Type(), false).Slot
	}
	if hook.Event == model.TakeSides {
		hook.SideSlot = scope.Declare("side", number, false).Slot
	}
	return scope
}

func timersAmong(hooks []*model.Hook) (timers []*model.Hook) {
	for _, hook := range hooks {
		if hook.Event == model.Timer {
			timers = append(timers, hook)
		}
	}
	return timers
}

func (b *builder) threshold(block *syntax.Block) {
	b.require(block, "when", "when = self.x <= 0")
	table := b.perTable(block)
	var thresholds []*model.Threshold
	for _, row := range rowsOf(table) {
		thresholds = append(thresholds, &model.Threshold{About: b.abouts[block], Shared: b.flag(block, "shared"), Row: row, Table: table})
	}
	b.Thresholds = append(b.Thresholds, thresholds...)
	b.afterNames(func() {
		body := b.body(block, b.scopeOf(block, table), true)
		for _, t := range thresholds {
			t.Body = body
			t.When = atRow(body.When, table, t.Row, rowSlot) // the rules that follow it share its frame
		}
	})
}

func (b *builder) tactic(block *syntax.Block) { b.Tactics = append(b.Tactics, b.newTactic(block, -1)) }

// newTactic builds a tactic of a feature, or with -1 one of the game's own.
func (b *builder) newTactic(block *syntax.Block, feature int) *model.Tactic {
	tactic, scope := &model.Tactic{About: b.abouts[block], Feature: feature, Extra: b.flag(block, "extra")}, selfScope()
	for _, side := range []string{"allies", "enemies", "fallen"} { // in the order of their slots
		scope.Declare(side, character.ListOf(), false)
	}
	if feature >= 0 {
		b.featureAsOwner(feature).scope(scope)
	}
	b.afterNames(func() { tactic.Body = b.body(block, scope, true) })
	return tactic
}
