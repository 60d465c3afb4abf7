package engine

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

const (
	allLevels = math.MaxInt64
	mostHeld  = 1000
)

var errManyHeld = fmt.Errorf("a character is over the limit of %d conditions", mostHeld)

// conditions puts conditions on, stacks them, and takes them off.
type conditions struct{ x *Execution }

// A Grant is a condition being given. Details that are not among Given take their defaults.
type Grant struct {
	Condition int
	Duration  formula.Value
	Timed     bool // whether Duration was given
	Given     []Given
}

// put puts a condition on, or stacks it as the condition declares.
func (cs conditions) put(id int64, g Grant) {
	x, declared := cs.x, cs.x.Program.Rules.Conditions[g.Condition]
	cs.needDetails(g)
	fresh := state.Held{Condition: g.Condition, Details: detailed(declared.Details, g.Given), Ends: x.endings.of(id, cs.duration(id, g))}
	if declared.Timers != nil {
		fresh.Since = x.Clock
	}
	c := x.need(id)
	if c == nil || fresh.Ends.Over() || fresh.Level() < 1 {
		return
	}
	x.Spend(40 + len(c.Held))
	if !x.OK() {
		return
	}
	at := cs.stacksOn(c, &fresh)
	if at >= 0 {
		cs.replace(c, at, cs.stacked(c.Held[at], fresh, g.Given))
	} else {
		cs.insert(c, new(cs.capped(fresh)))
	}
}

// needDetails fails a grant that lacks a detail which has no default.
func (cs conditions) needDetails(g Grant) {
	x, declared := cs.x, cs.x.Program.Rules.Conditions[g.Condition]
	for i, p := range declared.Params {
		switch {
		case !p.Field.Needed || slices.ContainsFunc(g.Given, func(given Given) bool { return given.Index == formula.OwnDetails+i }):
		case x.depth == 0:
			x.Abort(fmt.Errorf("%s needs its %s; end the command with: with%s", declared.Label, p.Label, neededDetails(declared)))
		default:
			// The checker has seen to every gain that names its condition, so this one was the GM's choice.
			x.Abort(fmt.Errorf("%s needs its %s, and this command cannot give that; use inflict, and end with: with%s", declared.Label, p.Label, neededDetails(declared)))
		}
	}
}

func neededDetails(declared *model.Condition) (usage string) {
	for _, p := range declared.Params {
		if p.Field.Needed {
			usage += " " + p.Label + " VALUE"
		}
	}
	return usage
}

func (cs conditions) duration(id int64, g Grant) formula.Value {
	usual := cs.x.Program.Rules.Conditions[g.Condition].Duration
	switch {
	case g.Timed:
		return g.Duration
	case usual != nil:
		return cs.x.evalFor(id, usual.About, usual.Value, usual.Slots)
	}
	return formula.Lasting(formula.Never, 0)
}

func (cs conditions) insert(c *state.Character, fresh *state.Held) {
	x := cs.x
	if len(c.Held) == mostHeld {
		x.Fail(errManyHeld)
		return
	}
	at := 0
	for ; at < len(c.Held) && c.Held[at].Condition <= fresh.Condition; at++ {
		if c.Held[at].Condition == fresh.Condition {
			fresh.Copy = c.Held[at].Copy + 1
		}
	}
	// What still has the key of a dropped copy must not find this one, or play would depend on how copies are numbered.
	declared := x.Program.Rules.Conditions[fresh.Condition]
	if declared.Stacking == model.Separate || declared.Distinct != 0 {
		fresh.Copy = max(fresh.Copy, x.draft.unusedCopy)
	}
	c = x.draft.editCondition(c, fresh.Condition)
	c.Held = slices.Insert(c.Held, at, *fresh)
	cs.changed(c, nil, fresh)
	x.hooks.ofCondition(c.ID, fresh, model.Gained)
}

// replace changes a condition that stays on.
func (cs conditions) replace(c *state.Character, at int, h state.Held) {
	old := c.Held[at]
	h = cs.capped(h)
	if h.Ends.Equal(old.Ends) && h.Since == old.Since && slices.EqualFunc(h.Details, old.Details, formula.Value.Equal) {
		return
	}
	if h.Level() != old.Level() {
		h.StoredLevel = 0
	}
	c = cs.x.draft.editCondition(c, h.Condition)
	c.Held[at] = h
	cs.changed(c, &old, &h)
}

func (cs conditions) drop(c *state.Character, at int, expired bool) {
	x, h := cs.x, c.Held[at]
	c = x.draft.editCondition(c, h.Condition)
	c.Held = slices.Delete(c.Held, at, at+1)
	x.draft.unusedCopy = max(x.draft.unusedCopy, h.Copy+1)
	cs.changed(c, &h, nil)
	if expired {
		x.hooks.ofCondition(c.ID, &h, model.Expired)
	}
	x.hooks.ofCondition(c.ID, &h, model.Lost)
}

// changed follows a change from one form of a condition to another, either of which may be nil.
func (cs conditions) changed(c *state.Character, from, to *state.Held) {
	x := cs.x
	x.noteBorne(c, owner{model.OfCondition, cmp.Or(to, from).Condition})
	if to == nil {
		x.Program.index(c)
	} else {
		x.noteKind(to)
		x.Program.indexCondition(c, to.Condition)
		x.joiners.unborne &^= c.Joins
	}
	if x.recorder != nil && (from == nil || to == nil || from.Level() != to.Level()) {
		x.recorder.timed(c.ID, x.Program.Rules.Conditions[cmp.Or(to, from).Condition].Name)
	}
	if x.tracing {
		x.recorder.condition(c.ID, from, to)
	}
	x.Stats.refit(c, x.Program.watchers.ofCondition[cmp.Or(to, from).Condition])
}

// Clear takes off the copies of a condition that have some details, or all of them. It reports whether any was on.
func (cs conditions) Clear(id int64, condition int, with []Given) bool {
	before := cs.x.draft.changes
	cs.lose(id, condition, allLevels, with)
	return cs.x.draft.changes > before
}

// ClearCopy takes off one copy of a condition, counting from 1 in the order of the sheet.
func (cs conditions) ClearCopy(id int64, condition int, number int64) {
	c := cs.x.need(id)
	if c == nil {
		return
	}
	copies := slices.DeleteFunc(slices.Clone(c.Held), func(h state.Held) bool { return h.Condition != condition })
	if number < 1 || number > int64(len(copies)) {
		cs.x.Reject("%s has no copy %d of %s; show %[1]s lists them in order", c.Name, number, cs.x.Program.Rules.Conditions[condition].Label)
		return
	}
	cs.each(id, func(h *state.Held) bool { return h.Key() == copies[number-1].Key() }, func(c *state.Character, at int) { cs.drop(c, at, false) })
}

func (cs conditions) lose(id int64, condition int, levels int64, with []Given) {
	c := cs.x.need(id)
	if c == nil || condition < 0 || levels <= 0 || c.Find(condition) < 0 {
		return
	}
	meant := func(h *state.Held) bool {
		return h.Condition == condition && !slices.ContainsFunc(with, func(g Given) bool { return !alike(g, h) })
	}
	cs.each(id, meant, func(c *state.Character, at int) {
		h := c.Held[at]
		if h.Level() > levels {
			cs.replace(c, at, withLevel(h, h.Level()-levels))
		} else {
			cs.drop(c, at, false)
		}
	})
}

// alike reports whether a copy has a detail. A label may be spelt any way.
func alike(detail Given, h *state.Held) bool {
	if detail.Index == formula.DetailLabel {
		return words.Fold(detail.Value.Text()) == words.Fold(h.Label())
	}
	return detail.Value.Equal(h.Details[detail.Index])
}

func (cs conditions) setDetail(c *state.Character, at, index int, v formula.Value) {
	h := c.Held[at]
	switch {
	case v.Equal(h.Details[index]) || cs.x.flow == failed:
	case index == formula.DetailLevel && v.N < 1:
		cs.drop(c, at, false)
	default:
		h.Details = detailed(h.Details, []Given{{index, v}})
		cs.replace(c, at, h)
	}
}

// each visits the conditions that are on and match now, skipping any that an earlier visit took off.
func (cs conditions) each(id int64, match func(*state.Held) bool, visit func(c *state.Character, at int)) {
	x, c := cs.x, cs.x.Character(id)
	if c == nil {
		return
	}
	matches := make([]state.HeldKey, 0, 8)
	for i := range c.Held {
		if match(&c.Held[i]) {
			matches = append(matches, c.Held[i].Key())
		}
	}
	x.Spend(1 + len(c.Held)*(1+len(matches)))
	for _, key := range matches {
		c := x.Characters[id]
		at := c.Locate(key)
		if at >= 0 && x.OK() {
			visit(c, at)
		}
	}
}

// Gain puts a condition on for a rule, a template or a roster. If the character is immune, it only says so.
func (cs conditions) Gain(id int64, g Grant) {
	switch {
	case g.Condition < 0 || cs.needless(id, g):
	case cs.immune(id, g.Condition):
		cs.x.Tell(0, event.Said{Text: cs.immunityText(id, g.Condition)})
	default:
		cs.put(id, g)
	}
}

// Inflict is Gain for a typed command, which immunity refuses unless it is forced.
func (cs conditions) Inflict(id int64, g Grant) {
	if cs.immune(id, g.Condition) {
		cs.x.Refuse(cs.immunityText(id, g.Condition))
	}
	if cs.x.OK() && !cs.needless(id, g) {
		cs.put(id, g)
	}
}

func (cs conditions) immune(id int64, condition int) bool {
	x, test := cs.x, cs.x.Program.Rules.Immune
	if test == nil || x.Character(id) == nil || !x.OK() {
		return false
	}
	frame := x.frameOf(id, test.Slots)
	frame[model.SlotCondition] = formula.Nth(condition)
	answer := x.eval(test.About, test.Value, frame)
	x.pop(frame)
	return answer.True()
}

func (cs conditions) immunityText(id int64, condition int) string {
	return cs.x.Name(id) + " is immune to " + cs.x.Program.Rules.Conditions[condition].Label
}

// stacksOn finds the copy that a fresh one stacks with, or gives -1.
func (cs conditions) stacksOn(c *state.Character, fresh *state.Held) int {
	declared := cs.x.Program.Rules.Conditions[fresh.Condition]
	switch {
	case declared.Stacking == model.Separate:
		return -1
	case declared.Distinct == 0:
		return c.Find(fresh.Condition)
	}
	return slices.IndexFunc(c.Held, func(h state.Held) bool { return sameKind(declared, &h, fresh) })
}

// sameKind reports whether two copies are of one condition, and are not told apart by its distinct param.
func sameKind(declared *model.Condition, a, b *state.Held) bool {
	return a.Condition == b.Condition && (declared.Distinct == 0 || a.Details[declared.Distinct].Equal(b.Details[declared.Distinct]))
}

// needless reports whether a grant would only refresh a condition that is on for good.
func (cs conditions) needless(id int64, g Grant) bool {
	declared, c := cs.x.Program.Rules.Conditions[g.Condition], cs.x.Character(id)
	if c == nil || g.Given != nil || declared.Stacking != model.Refresh || declared.Duration != nil || declared.Distinct != 0 {
		return false
	}
	at := c.Find(g.Condition)
	return at >= 0 && c.Held[at].Ends.Never
}

func (cs conditions) stacked(old, fresh state.Held, given []Given) state.Held {
	fresh.Copy = old.Copy
	level := max(old.Level(), fresh.Level())
	switch cs.x.Program.Rules.Conditions[old.Condition].Stacking {
	case model.Replace:
		return fresh
	case model.Highest:
		if fresh.Level() > old.Level() {
			return fresh
		}
		if fresh.Level() < old.Level() {
			return old
		}
	case model.AddUp:
		level = add(cs.x, old.Level(), fresh.Level())
	case model.Refresh, model.Separate:
	}
	old.Details = detailed(old.Details, given)
	old.Ends = old.Ends.Later(fresh.Ends)
	return withLevel(old, level)
}

func (cs conditions) capped(h state.Held) state.Held {
	return withLevel(h, min(h.Level(), max(1, cs.x.Program.Rules.Conditions[h.Condition].MaxLevel)))
}

func withLevel(h state.Held, level int64) state.Held {
	if h.Level() != level {
		h.Details = detailed(h.Details, []Given{{formula.DetailLevel, formula.Int(level)}})
	}
	return h
}

func detailed(details []formula.Value, given []Given) []formula.Value {
	if given != nil {
		details = slices.Clone(details)
	}
	for _, g := range given {
		details[g.Index] = g.Value
	}
	return details
}
