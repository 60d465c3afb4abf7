package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// features grants features, counts their uses, and uses them.
//
// Rules and commands name a member of the schema's set of features: either one that is declared, which stands for any
// copy of it, or the name that a template gave to its own copy.
type features struct{ x *Execution }

// find gives the position of the copy that a member means, or -1. Within a feature, its name means the copy at hand.
func (fs features) find(c *state.Character, member int) int {
	x := fs.x
	switch {
	case member < 0:
		return -1
	case member >= len(x.Program.Rules.Features):
		return fs.findNamed(c, member)
	case fs.isAtHand(c, member):
		return c.LocateFeature(x.hooks.feature)
	}
	return c.FindFeature(member)
}

func (fs features) isAtHand(c *state.Character, feature int) bool {
	return fs.x.hooks.featured == c.ID && fs.x.hooks.feature.Feature == feature
}

// findNamed gives the position of the copy whose own name or label is a member, or -1.
func (fs features) findNamed(c *state.Character, member int) int {
	return slices.IndexFunc(c.Features, func(f state.Feature) bool {
		return slices.ContainsFunc([]string{f.Name, f.Label}, func(name string) bool {
			named, ok := fs.x.Program.Rules.Schema.Features.Find(name)
			return ok && named == member
		})
	})
}

// Has reports whether a typed name means any of a character's features.
func (fs features) Has(c *state.Character, member int) bool {
	return fs.findNamed(c, member) >= 0 || fs.find(c, member) >= 0
}

// Meant gives the one of a character's features that a typed name means. It refuses a name that means none or several.
func (fs features) Meant(id int64, member int) (key state.FeatureKey, ok bool) {
	x := fs.x
	c := x.need(id)
	if c == nil {
		return key, false
	}
	if at := fs.findNamed(c, member); at >= 0 {
		return c.Features[at].FeatureKey, true
	}
	var labels []string
	for i := range c.Features {
		f := &c.Features[i]
		if f.Feature == member && f.Name == "" {
			return f.FeatureKey, true
		}
		if f.Feature == member {
			key, labels = f.FeatureKey, append(labels, words.Spaced(f.Name))
		}
	}
	switch {
	case labels == nil:
		x.Refuse(fmt.Sprintf("%s does not have %s; type grant %[2]s to %[1]s first", c.Name, fs.nameOf(member)))
		key = fs.KeyOf(member)
	case len(labels) > 1:
		x.Reject("%s has more than one %s; say %s", c.Name, fs.nameOf(member), words.Or(labels))
	}
	return key, x.OK()
}

func (fs features) nameOf(member int) string {
	return words.Spaced(fs.x.Program.Rules.Schema.Features.Members[member].Name)
}

// KeyOf gives what granting a member gives, and fails the command if templates disagree on that.
func (fs features) KeyOf(member int) state.FeatureKey {
	x, schema := fs.x, fs.x.Program.Rules.Schema
	switch {
	case member < 0:
		x.Fail(errNoFeature)
	case schema.FeatureLike[member] < 0:
		x.Reject("templates give the name %s to copies of different features; grant the feature that it is like", fs.nameOf(member))
	case schema.FeatureLike[member] != member:
		return state.FeatureKey{Feature: schema.FeatureLike[member], Name: schema.Features.Members[member].Name}
	}
	return state.FeatureKey{Feature: member}
}

var errNoFeature = errors.New("there is no feature here; test that it is not nil first")

// Grant gives a character a feature, with all its uses. Of one that they have, the params that are not given stay.
func (fs features) Grant(id int64, key state.FeatureKey, label string, given []Given) {
	x := fs.x
	c := x.need(id)
	if c == nil || !x.Spend(40+len(c.Features)) {
		return
	}
	declared := x.Program.Rules.Features[key.Feature]
	at, had := slices.BinarySearchFunc(c.Features, key, func(f state.Feature, key state.FeatureKey) int { return f.Compare(key) })
	f := state.Feature{FeatureKey: key, Label: label, Details: declared.Details}
	if had {
		f = c.Features[at]
	} else if declared.Timers != nil {
		f.Since = x.Clock
	}
	for i, p := range declared.Params {
		isGiven := slices.ContainsFunc(given, func(g Given) bool { return g.Index == formula.OwnDetails+i })
		if p.Field.Needed && !isGiven && !had {
			x.Abort(fmt.Errorf("%s needs its %s; grant it with %[2]s VALUE", declared.Label, p.Label))
			return
		}
	}
	f.Details = detailed(detailed(f.Details, given), []Given{{state.Spent, formula.Int(0)}})
	f.Details[state.OwnUses].N = max(0, f.Details[state.OwnUses].N)
	for _, g := range given {
		if g.Index == formula.DetailUsesLeft {
			f.Details[state.Spent].N = fs.spentWith(id, &f, g.Value.N)
		}
	}
	if had {
		fs.replace(c, at, f)
		return
	}
	c = x.draft.editFor(c, x.Program.watchers.ofFeatures)
	c.Features = slices.Insert(c.Features, at, f)
	fs.changed(c, nil, &f)
	x.hooks.ofFeature(id, f, model.Gained)
}

// Revoke takes away a feature, with all its copies, or the copy of that name or at hand. It reports whether there was any.
func (fs features) Revoke(id int64, member int) bool {
	c := fs.x.need(id)
	if c == nil || member < 0 || !fs.Has(c, member) {
		return false
	}
	one := fs.findNamed(c, member)
	if one < 0 && fs.isAtHand(c, member) {
		one = c.LocateFeature(fs.x.hooks.feature)
	}
	if one >= 0 {
		fs.Drop(id, c.Features[one].FeatureKey)
	} else {
		fs.each(id, func(f *state.Feature) bool { return f.Feature == member }, func(f state.Feature) { fs.Drop(id, f.FeatureKey) })
	}
	return true
}

// Drop takes away one copy, if the character has it.
func (fs features) Drop(id int64, key state.FeatureKey) {
	x := fs.x
	c := x.need(id)
	if c == nil || c.LocateFeature(key) < 0 || !x.Spend(40+len(c.Features)) {
		return
	}
	at := c.LocateFeature(key)
	f := c.Features[at]
	c = x.draft.editFor(c, x.Program.watchers.ofFeatures)
	c.Features = slices.Delete(c.Features, at, at+1)
	fs.changed(c, &f, nil)
	x.hooks.ofFeature(id, f, model.Lost)
}

func (fs features) replace(c *state.Character, at int, f state.Feature) {
	x, old := fs.x, c.Features[at]
	if x.flow == failed || slices.EqualFunc(old.Details, f.Details, formula.Value.Equal) {
		return
	}
	var stale uint64
	if x.Program.Rules.Features[f.Feature].Modifiers != nil {
		stale = x.Program.watchers.ofFeatures
	}
	c = x.draft.editFor(c, stale)
	c.Features[at] = f
	fs.changed(c, &old, &f)
}

// changed follows a change from one form of a feature to another, either of which may be nil.
func (fs features) changed(c *state.Character, from, to *state.Feature) {
	x := fs.x
	if from == nil || to == nil {
		x.index(c)
		x.noteBorne(c, owner{model.OfFeature, cmp.Or(from, to).Feature})
	} else {
		x.noteDetails(c, from, to)
	}
	if x.tracing {
		x.recorder.note(c.ID, featureChanges(x.recorder.now(), x.recorder.now(), c.ID, from, to)...)
	}
	if x.Program.featureMasks[cmp.Or(from, to).Feature] != 0 {
		x.Stats.refit(c, x.Program.watchers.ofFeatures)
	}
}

// isCounted reports whether a copy has a limit on its uses.
func (p *Program) isCounted(f *state.Feature) bool {
	return p.Rules.Features[f.Feature].Uses != nil || f.Details[state.OwnUses].N > 0
}

// uses gives how many uses a copy has left, and how many when it is full. One with no limit always has one.
func (fs features) uses(id int64, f *state.Feature) (left, most int64) {
	declared := fs.x.Program.Rules.Features[f.Feature].Uses
	most = f.Details[state.OwnUses].N
	switch {
	case most > 0:
	case declared == nil:
		return 1, 1
	default:
		most = fs.count(id, f, declared)
	}
	return max(0, most-f.Details[state.Spent].N), most
}

// Left gives how many uses a copy has left.
func (fs features) Left(id int64, f *state.Feature) int64 {
	left, _ := fs.uses(id, f)
	return left
}

// usesRead is uses as rules read them, to which one with no limit has 0 in all.
func (fs features) usesRead(id int64, f *state.Feature) (left, most int64) {
	if !fs.x.Program.isCounted(f) {
		return 1, 0
	}
	return fs.uses(id, f)
}

// cost gives how many uses it takes to use a copy.
func (fs features) cost(id int64, f *state.Feature) int64 {
	declared := fs.x.Program.Rules.Features[f.Feature].Cost
	if declared == nil || !fs.x.Program.isCounted(f) {
		return 1
	}
	return fs.count(id, f, declared)
}

// count works out a number of uses for a copy.
func (fs features) count(id int64, f *state.Feature, declared *model.Formula) int64 {
	if declared.Value.Op.Fixed() {
		return max(0, declared.Value.Value.N)
	}
	x, flow := fs.x, fs.x.flow
	frame := x.frameOf(id, declared.Slots)
	copy(frame[1:], f.Details)
	if flow == stopped { // what a block set is still kept once it has stopped
		x.flow = running
	}
	x.descend(4)
	n := x.eval(declared.About, declared.Value, frame).N
	x.ascend()
	x.flow = max(x.flow, flow)
	x.pop(frame)
	return max(0, n)
}

// spentWith gives how many uses are spent when some are left.
func (fs features) spentWith(id int64, f *state.Feature, left int64) int64 {
	if !fs.x.Program.isCounted(f) {
		return 0
	}
	_, most := fs.uses(id, f)
	return most - max(0, min(left, most))
}

// detail reads a detail of a copy as rules see it.
func (fs features) detail(id int64, f *state.Feature, index int) formula.Value {
	if index >= formula.OwnDetails {
		return f.Details[index]
	}
	if index == formula.DetailName {
		if member, named := fs.x.Program.Rules.Schema.Features.Find(f.Name); named {
			return formula.Nth(member)
		}
		return formula.Nth(f.Feature)
	}
	left, most := fs.usesRead(id, f)
	if index == formula.DetailUses {
		return formula.Int(most)
	}
	return formula.Int(left)
}

// load puts a copy's details, as rules see them, at the start of some slots.
func (fs features) load(slots formula.Vars, id int64, f *state.Feature) {
	copy(slots, f.Details)
	slots[formula.DetailUsesLeft].N, slots[formula.DetailUses].N = fs.usesRead(id, f)
}

// detailsFor gives a copy's details to one of its modifiers. The uses are worked out only for one that reads them, since
// they may rest on the very stat that it modifies.
func (fs features) detailsFor(m *model.Modifier, id int64, f *state.Feature) []formula.Value {
	if !fs.x.Program.readsUses[m] {
		return f.Details
	}
	details := make([]formula.Value, len(f.Details))
	fs.load(details, id, f)
	return details
}

// Set changes a detail of a copy, if the character still has it.
func (fs features) Set(id int64, key state.FeatureKey, index int, v formula.Value) {
	c := fs.x.Character(id)
	at := c.LocateFeature(key)
	if at < 0 {
		return
	}
	f := c.Features[at]
	switch index {
	case formula.DetailUsesLeft:
		v.N = fs.spentWith(id, &f, v.N)
	case formula.DetailUses:
		v.N = max(0, v.N)
	}
	if !v.Equal(f.Details[index]) {
		f.Details = detailed(f.Details, []Given{{index, v}})
		fs.replace(c, at, f)
	}
}

// SetLeft sets the uses that are left as the GM does, and says so if it cannot be that many.
func (fs features) SetLeft(id int64, key state.FeatureKey, left int64) {
	x, c := fs.x, fs.x.Characters[id]
	if c.LocateFeature(key) < 0 { // it was forced
		return
	}
	f := c.Features[c.LocateFeature(key)]
	label := x.Program.featureLabel(&f)
	if !x.Program.isCounted(&f) {
		x.Reject("%s has no limit on its uses; to give it one, type grant %s to %s with uses %d", label, words.Spaced(key.NameIn(x.Program.Rules)), c.Name, left)
		return
	}
	fs.Set(id, key, formula.DetailUsesLeft, formula.Int(left))
	if _, most := fs.uses(id, &f); left > most {
		x.Tell(id, event.Limited{Label: label, At: most})
	}
}

// refill gives back the uses of a character's features that an event restores.
func (fs features) refill(id int64, by model.Event) {
	x := fs.x
	for i := 0; i < len(x.Characters[id].Features) && x.Spend(1); i++ {
		f := &x.Characters[id].Features[i]
		if f.Details[state.Spent].N != 0 && slices.Contains(x.Program.Rules.Features[f.Feature].RestoredBy, by) {
			full := *f
			full.Details = detailed(f.Details, []Given{{state.Spent, formula.Int(0)}})
			restore := x.recorder.under(x.Program.Rules.Features[f.Feature].About)
			fs.replace(x.Characters[id], i, full)
			restore()
		}
	}
}

// Use spends a use of a feature, and runs its rules for each target. The params that are given hold for this use only.
func (fs features) Use(id int64, key state.FeatureKey, targets formula.Value, given []Given) {
	x, declared := fs.x, fs.x.Program.Rules.Features[key.Feature]
	f := state.Feature{FeatureKey: key, Details: detailed(declared.Details, given)} // as it is if the GM forces one that they lack
	refresh := func() {
		if at := x.Characters[id].LocateFeature(key); at >= 0 {
			f = x.Characters[id].Features[at]
			f.Details = detailed(f.Details, given)
		}
	}
	refresh()
	fs.pay(id, &f, len(targets.List()))
	frame, later, kept := x.push(declared.Slots), x.rules.laterTarget, x.rules.kept
	frame[declared.TargetSlot+1] = targets
	for i, target := range targets.List() {
		if x.need(target.N) == nil {
			break
		}
		refresh()
		x.rules.turnTo(i > 0)
		frame[declared.TargetSlot] = target
		x.hooks.runAs(bearing{id: id, feature: &f}, x.Program.routines[&declared.Body], frame, false)
		x.Settle()
	}
	x.rules.laterTarget, x.rules.kept = later, kept
	x.pop(frame)
}

// pay takes the uses that it costs to use a copy, or refuses to use it on so many.
func (fs features) pay(id int64, f *state.Feature, targets int) {
	x, declared := fs.x, fs.x.Program.Rules.Features[f.Feature]
	left, _ := fs.uses(id, f)
	cost := fs.cost(id, f)
	switch {
	case declared.Rules == nil && !x.Program.isCounted(f):
		x.Refuse(x.Program.featureLabel(f) + " works by itself, so there is nothing to use")
	case left == 0 && cost > 0:
		x.Refuse(fmt.Sprintf("%s has no uses of %s left", x.Name(id), x.Program.featureLabel(f)))
	case left < cost:
		x.Refuse(fmt.Sprintf("that takes %d uses of %s, and %s has %d left", cost, x.Program.featureLabel(f), x.Name(id), left))
	case int64(targets) > declared.Targets:
		x.Refuse(fmt.Sprintf("%s can be used on at most %d at once, and that is %d", x.Program.featureLabel(f), declared.Targets, targets))
	}
	if x.OK() {
		restore := x.recorder.under(declared.About)
		fs.Set(id, f.FeatureKey, formula.DetailUsesLeft, formula.Int(left-cost))
		restore()
	}
}

// featureLabel is what replies call a copy.
func (p *Program) featureLabel(f *state.Feature) string {
	return cmp.Or(f.Label, words.Spaced(f.Name), p.Rules.Features[f.Feature].Label)
}

// readsUses reports whether a feature's modifier reads its uses.
func readsUses(m *model.Modifier) bool {
	for n := range (&formula.Node{Args: []*formula.Node{m.When, m.By, m.To}}).All() {
		if n.Op == formula.OpVar && (n.Index == 1+formula.DetailUsesLeft || n.Index == 1+formula.DetailUses) {
			return true
		}
	}
	return false
}

// read works out who.features.f.name. Of a feature that they lack, there are no uses and a param is its default.
func (fs features) read(c *state.Character, member, index int) formula.Value {
	rules, at := fs.x.Program.Rules, fs.findWith(c, member, index)
	switch {
	case at >= 0:
		return fs.detail(c.ID, &c.Features[at], index)
	case index >= formula.OwnDetails:
		return rules.Features[rules.Schema.FeatureLike[member]].Details[index]
	}
	return formula.Value{}
}

// findWith is find for the sake of a detail. A stored copy may have the name of one that is like another feature.
func (fs features) findWith(c *state.Character, member, detail int) int {
	at := fs.find(c, member)
	if at >= 0 && detail >= formula.OwnDetails && c.Features[at].Feature != fs.x.Program.Rules.Schema.FeatureLike[member] {
		return -1
	}
	return at
}

// useByRule is Use for the copy that a rule means by a member.
func (fs features) useByRule(member int, user int64, targets formula.Value) {
	c := fs.x.need(user)
	switch {
	case c == nil:
	case member < 0:
		fs.x.Fail(errNoFeature)
	case fs.find(c, member) < 0:
		fs.x.Refuse(c.Name + " does not have " + fs.nameOf(member))
	default:
		fs.Use(user, c.Features[fs.find(c, member)].FeatureKey, targets, nil)
	}
}

// Feature describes one that a character has.
func (r *Reader) Feature(id int64, f *state.Feature) event.Feature {
	p := r.x.Program
	declared := p.Rules.Features[f.Feature]
	feature := event.Feature{Name: f.NameIn(p.Rules), Label: p.featureLabel(f), Hidden: declared.Hidden, Counted: p.isCounted(f)}
	if f.Name != "" {
		feature.Like = declared.Name
	}
	if feature.Counted {
		err := r.try(func() { feature.Left, feature.Uses = r.x.Features.uses(id, f) })
		if err != nil { // it cannot be used, and using it is what says why
			feature.Left, feature.Uses = 0, 0
		}
	}
	return feature
}

// featureChanges lists how one form of a feature differs from another. Nil stands for not having it.
func featureChanges(before, after *Reader, id int64, from, to *state.Feature) (facts []event.Fact) {
	switch {
	case from == nil:
		return []event.Fact{event.Granted{Feature: after.Feature(id, to)}}
	case to == nil:
		return []event.Fact{event.Granted{Feature: before.Feature(id, from), Revoked: true}}
	}
	was, is := before.Feature(id, from), after.Feature(id, to)
	differ := func(name, label string, from, to formula.Value, t formula.Type, hidden bool) {
		if !from.Equal(to) {
			facts = append(facts, event.FeatureDetail{Feature: is, Name: name, Label: label, From: before.Value(from, t), To: after.Value(to, t), Hidden: hidden})
		}
	}
	differ("uses", "uses in all", formula.Int(was.Uses), formula.Int(is.Uses), formula.Of(formula.Number), false)
	differ("uses_left", "uses", formula.Int(was.Left), formula.Int(is.Left), formula.Of(formula.Number), false)
	for i, p := range after.Program().Rules.Features[to.Feature].Params {
		differ(p.Name, p.Label, from.Details[formula.OwnDetails+i], to.Details[formula.OwnDetails+i], p.Type, p.Hidden)
	}
	return facts
}

// each visits the features that a character has and that match now, skipping any that an earlier visit took away.
func (fs features) each(id int64, match func(*state.Feature) bool, visit func(state.Feature)) {
	x, c := fs.x, fs.x.Characters[id]
	matches := make([]state.FeatureKey, 0, 4)
	for i := range c.Features {
		if match(&c.Features[i]) {
			matches = append(matches, c.Features[i].FeatureKey)
		}
	}
	x.Spend(1 + len(c.Features)*(1+len(matches)))
	for _, key := range matches {
		c := x.Characters[id]
		at := c.LocateFeature(key)
		if at >= 0 && x.OK() {
			visit(c.Features[at])
		}
	}
}
