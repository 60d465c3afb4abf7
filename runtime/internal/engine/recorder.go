package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/term"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

const (
	mostEvents = 2000
	mostTold   = mostEvents + 200
)

// A recorder turns what an execution does into events. It only reads, so a command does the same with or without
// one. Once it has taken many events, or explaining them has cost too much, it takes only what must be told.
type recorder struct {
	x      *Execution
	events []event.Event
	public []event.Remark
	// told is how many events there were at the last public remark.
	told int
	// rule is the one that is running.
	rule *model.About
	// effects is that rule's do.
	effects *formula.Node
	ran     []string
	seen    map[*model.About]bool
	// answers is the latest result of each roll and call.
	answers map[*formula.Node]formula.Value

	start, current *Reader
	// values and places are the stats and the turn order as the events so far leave them.
	values map[int64][]formula.Value
	places []state.Place
	// moments is when each condition last came or went. It is nil until a long wait begins.
	moments map[heldName]int64
}

func newRecorder(x *Execution) *recorder {
	return &recorder{
		x: x, start: x.Read(), current: x.Read(), places: x.Fight.Order,
		seen: map[*model.About]bool{}, answers: map[*formula.Node]formula.Value{}, values: map[int64][]formula.Value{},
	}
}

// now gives a Reader of the table so far.
func (r *recorder) now() *Reader {
	r.current.x.State = r.x.State
	return r.current
}

func (r *recorder) tell(who int64, fact event.Fact) {
	if len(r.events) >= mostTold {
		return
	}
	if r.moments != nil {
		fact = r.stamped(fact, r.x.Clock)
	}
	e := event.Event{Who: person(r.x, who), Depth: r.x.depth, What: fact}
	if r.rule != nil {
		e.Rule = r.rule.Address
	}
	r.events = append(r.events, e)
}

// tellPlayers keeps a remark with everyone whom it names, since any of them may be hidden now or renamed later.
func (r *recorder) tellPlayers(who int64, text, numbers string) {
	const most, longest = 40, 300
	if numbers == formula.LatestRoll {
		numbers = latestRoll(r.events[r.told:])
	}
	r.told = len(r.events)
	if len(r.public) == most || text+numbers == "" {
		return
	}
	remark := event.Remark{Who: person(r.x, who), Text: words.Line(words.Clip(text, longest)), Numbers: words.Line(words.Clip(numbers, longest))}
	for _, c := range r.x.Characters {
		if c != nil && strings.Contains(text+" "+numbers, c.Name) {
			remark.Named = append(remark.Named, person(r.x, c.ID))
		}
	}
	r.public = append(r.public, remark)
}

func latestRoll(events []event.Event) string {
	for _, e := range slices.Backward(events) {
		roll, isRoll := e.What.(event.Roll)
		if isRoll {
			return fmt.Sprint(roll.Result.String(), " = ", roll.Result.Total)
		}
	}
	return ""
}

// note is tell for what a long command can do without.
func (r *recorder) note(who int64, facts ...event.Fact) {
	for _, fact := range facts {
		if r.x.tracing && r.x.flow != failed {
			r.tell(who, fact)
		}
	}
	r.charge(0)
}

func (r *recorder) charge(steps int) {
	r.current.spent += steps
	if r.current.spent > Budget/50 || len(r.events) >= mostEvents {
		r.x.tracing = false
	}
}

func (r *recorder) finish() event.Record {
	r.elsewhere()
	r.order()
	record := Compare(r.start, r.x.Read())
	r.stampNet(record.Net)
	record.Events, record.Public = r.events, r.public
	record.Partial = !r.x.tracing
	if record.Open == nil && event.Has[event.Asked](r.events) {
		record.Open = new(r.x.Read().Backlog(questionsTold))
	}
	return record
}

// cover records that a rule ran. r may be nil.
func (r *recorder) cover(rule *model.Rule) {
	if r != nil && !r.seen[rule.About] {
		r.seen[rule.About] = true
		r.ran = append(r.ran, rule.Address)
	}
}

// under makes a block the cause of what happens until restore is called. r may be nil.
func (r *recorder) under(block *model.About) (restore func()) {
	if r == nil {
		return func() {}
	}
	outer := r.rule
	r.rule = block
	return func() { r.rule = outer }
}

func (r *recorder) added(id int64, given []bool) {
	now, newcomer := r.now(), event.Added{}
	for _, i := range r.x.Program.StatsOf(id) {
		stat := &r.x.Program.stats[i]
		switch {
		case stat.IsMaximum || stat.Value != nil:
		case given[i] || stat.Maximum >= 0 && given[stat.Maximum] || i == r.x.Program.Rules.Health:
			newcomer.Given = append(newcomer.Given, now.Trait(id, i))
		}
	}
	r.values[id] = allStats(now, id)
	r.note(id, newcomer)
	r.charge(100 * len(newcomer.Given))
}

func allStats(reader *Reader, id int64) []formula.Value {
	values := make([]formula.Value, len(reader.Program().stats))
	for _, i := range reader.Program().StatsOf(id) {
		values[i] = reader.statOrZero(id, i)
	}
	return values
}

// compare records a change to a stat's effective value, and reports whether there was one.
func (r *recorder) compare(id int64, index int, indirect bool) bool {
	if r.values[id] == nil {
		r.values[id] = allStats(r.start, id)
	}
	from, to := r.values[id][index], r.now().statOrZero(id, index)
	if from.Equal(to) {
		return false
	}
	r.values[id][index] = to
	change := statChange(r.x, id, index, from, to)
	change.Indirect = indirect
	r.note(id, change)
	return true
}

// written records the setting of a stat: a change to the value in effect or, if a modifier hides that, to the base.
func (r *recorder) written(id int64, index int, from, to formula.Value) {
	r.current.x.recorder = r // the modifiers of a stat that is set count among the rules that ran
	visible := r.compare(id, index, false)
	r.current.x.recorder = nil
	if !visible {
		change := statChange(r.x, id, index, from, to)
		change.Base = true
		r.note(id, change)
	}
	r.consequences(id)
}

// consequences records the stats that a change to one character has moved, under the rule that made the change.
func (r *recorder) consequences(id int64) {
	r.sweep(id, r.x.Program.StatsOf(id))
	r.elsewhere()
}

// elsewhere records the stats that have moved because they read other characters, or the fight.
func (r *recorder) elsewhere() {
	for id := int64(formula.Shared); r.x.Program.Rules.Watchful && id < int64(len(r.x.Characters)); id++ {
		r.sweep(id, r.x.Program.sheetOf(id).outward)
	}
}

func (r *recorder) sweep(id int64, indexes []int) {
	if !r.x.tracing || indexes == nil || r.x.Character(id) == nil {
		return
	}
	for _, index := range indexes {
		r.compare(id, index, true)
	}
	r.charge(4 * len(indexes))
}

func (r *recorder) condition(id int64, from, to *state.Held) {
	r.note(id, conditionChanges(r.x, from, to)...)
}

func (r *recorder) item(id int64, from, to state.Stack) {
	to.Worn = to.Worn || to.Count == 0 && from.Worn // the last one going is not also told as its being taken off
	r.note(id, itemChanges(r.x, from, to)...)
}

func (r *recorder) turn(id int64) {
	r.order()
	r.note(id, event.Turn{Round: r.x.Fight.Round})
	r.elsewhere()
}

// decided records how a fight that was played out has ended, however much went before.
func (r *recorder) decided(standing []int64) {
	r.events = append(r.events, event.Event{What: event.Decided{Standing: people(r.x, standing), Round: r.x.Fight.Round}})
}

// order records the turn order if it has changed. It waits for the next turn, since one command can move many.
func (r *recorder) order() {
	f := r.x.Fight
	if !r.x.tracing || f.Round == 0 || slices.EqualFunc(f.Order, r.places, samePlace) {
		return
	}
	r.places = f.Order
	r.note(0, event.Order{Members: people(r.x, f.Fighters())})
	r.charge(100 * len(f.Order))
}

func samePlace(a, b state.Place) bool {
	return a.Who == b.Who && a.Score == b.Score && a.Gone == b.Gone
}

// enter records that a block has started.
func (r *recorder) enter(body *routine, vars formula.Vars) {
	block := body.block
	test, consulted := r.test(body.When, body.WhenText, vars)
	entered, who := event.Entered{Block: SourceOf(block), Test: test}, int64(0)
	if block.Kind == "action" {
		entered.Arguments = r.arguments(block.Name, vars)
	} else {
		who = vars[body.selfSlot].N
	}
	if block.Kind == "on" || block.Kind == "every" || block.Kind == "during" {
		entered.Cause = block.Label
		if block.Parent != nil {
			entered.Cause = block.Parent.Label
		}
	}
	r.note(who, entered)
	r.note(0, consulted...)
}

func (r *recorder) arguments(action string, vars formula.Vars) (given []event.Named) {
	declared := r.x.Program.Rules
	for _, p := range declared.Actions[declared.Schema.Actions[action].Index].Params {
		v := vars[p.Slot]
		if !p.Field.Optional || v != (formula.Value{}) {
			given = append(given, event.Named{Name: p.Name, Value: briefly(r.x, v, p.Type)})
		}
	}
	return given
}

// fire makes a rule the one that is running.
func (r *recorder) fire(rule *model.Rule, vars formula.Vars) {
	r.cover(rule)
	if r.x.tracing && (rule.Kind == "rule" || rule.Kind == "let") { // a block's own do was told by enter
		test, consulted := r.test(rule.When, rule.WhenText, vars)
		r.note(0, event.Fired{Block: SourceOf(rule.About), Test: test})
		r.note(0, consulted...)
	}
	r.rule, r.effects = rule.About, rule.Do
}

func (r *recorder) test(when *formula.Node, text string, vars formula.Vars) (*event.Test, []event.Fact) {
	if when == nil {
		return nil, nil
	}
	e := explain(r.now(), vars, r.answers)
	_ = r.current.try(func() { e.collect(when) }) // the command reports any failure itself
	return &event.Test{Text: text, Read: e.read}, e.consulted
}

// working records how the value v of n came about.
func (r *recorder) working(n, place *formula.Node, v formula.Value, vars formula.Vars) {
	total := v
	if n.Op == formula.OpNeg { // the change itself shows which way the stat went
		n, total.N = n.Args[0], -v.N
	}
	if worked := r.termOf(n, vars); worked.Op != term.Leaf {
		r.note(0, event.Sum{Label: r.labelOf(place), Term: worked, Total: r.x.Value(total, n.Type), Hidden: r.isHidden(place)})
	}
}

// termOf gives the arithmetic of an expression that has just been worked out, and notes what that consulted.
func (r *recorder) termOf(n *formula.Node, vars formula.Vars) (worked term.Term) {
	e := explain(r.now(), vars, r.answers)
	_ = r.current.try(func() { // a part that fails is shown as zero
		e.collect(n)
		if n.Type.Numeric() {
			worked = e.term(n)
		}
	})
	r.note(0, e.consulted...)
	return worked
}

// assigned records that a set, add or remove is about to make a param or a let v. Whatever changes one that already has
// its value is shown with its source, or the figures of the reply would not follow from one another.
func (r *recorder) assigned(change *formula.Node, v formula.Value, vars formula.Vars) {
	place, value, old := change.Args[0], change.Args[1], vars[change.Args[0].Index]
	source, isAddition := r.source()
	isAdjustment := r.rule.Kind != "let" && !v.Equal(old) && r.storedParam(place) == nil
	if change.Op == formula.OpAddTo && place.Type.Numeric() && isAdjustment {
		value, isAddition = sumOf(place, value), true
	}
	worked := r.termOf(value, vars)
	switch {
	case worked.Op != term.Leaf && (change.Op == formula.OpSet || isAdjustment):
		sum := event.Sum{Label: r.labelOf(place), Term: worked, Total: r.x.Value(v, value.Type), Hidden: r.isHidden(place)}
		if isAdjustment && isAddition {
			sum.Source = source
		}
		r.note(0, sum)
	case isAdjustment && r.isNews(place, value, old, isAddition):
		name := cmp.Or(fixedCaption(place), place.Name)
		r.note(0, event.Assigned{Name: name, Value: briefly(r.x, v, place.Type), From: briefly(r.x, old, place.Type), Source: source})
	case r.rule.Kind == "let" && (value.Op == formula.OpConst || place.Type.Numeric() && v.N == 0): // it explains nothing
	default:
		r.note(0, event.Assigned{Name: place.Name, Value: briefly(r.x, v, place.Type)})
	}
}

// sumOf is add(place, amount) as an expression.
func sumOf(place, amount *formula.Node) *formula.Node {
	soFar := *place
	soFar.Name, soFar.Caption = "", nil // the sum has it as its label
	if amount.Op == formula.OpNeg {
		return &formula.Node{Op: formula.OpSub, Type: place.Type, Args: []*formula.Node{&soFar, amount.Args[0]}}
	}
	return &formula.Node{Op: formula.OpAdd, Type: place.Type, Args: []*formula.Node{&soFar, amount}}
}

// source names the running rule as a reply does: by the feature, condition or item whose step it is, or else by
// itself. A condition that comes in distinct copies could be any of them, so its step goes by its own name if it has one.
// isAddition is set unless it is a step of the game's own action.
func (r *recorder) source() (name string, isAddition bool) {
	for block := r.rule; block != nil; block = block.Parent {
		if block.Kind != "during" {
			continue
		}
		i, ok := r.within("condition", r.x.Program.Rules.Schema.Conditions)
		if ok && r.x.Program.Rules.Conditions[i].Distinct > 0 && strings.HasPrefix(block.Address, "action.") {
			return block.Label, true
		}
		return block.Parent.Label, true
	}
	return r.rule.Label, r.rule.Layer > 0
}

// isNews reports whether a reply should tell of a set that has no arithmetic. It always should of a number that
// an addition to the game replaces. Otherwise it need not of a first number, an action's result, one of the game's own
// flags, or a rule that says something or has just shown a sum of its own.
func (r *recorder) isNews(place, value *formula.Node, old formula.Value, isAddition bool) bool {
	switch {
	case isAddition && place.Type.Numeric():
		return true
	case place.Type.Numeric() && old.N <= 0, value.Op == formula.OpCall, place.Type.Is(formula.Flag) && !isAddition:
		return false
	}
	if last := r.events[len(r.events)-1]; !isAddition && last.Rule == r.rule.Address && event.Has[event.Sum]([]event.Event{last}) {
		return false
	}
	for n := range r.effects.All() {
		if n.Op == formula.OpSay || n.Op == formula.OpStop && n.Args[0].Op == formula.OpFill {
			return false
		}
	}
	return true
}

// result records what a typed action gave, and for whom.
func (r *recorder) result(a *model.Action, v formula.Value, vars formula.Vars) {
	defer r.under(a.About)()
	if r.x.tracing && r.x.OK() {
		r.working(a.Result, &formula.Node{}, v, vars)
	}
	who := int64(0)
	i := slices.IndexFunc(a.Params, func(p *model.Param) bool { return p.Type.Is(formula.Character) })
	if i >= 0 {
		who = vars[a.Params[i].Slot].N
	}
	r.x.Tell(who, event.Result{Name: a.Name, Label: a.Label, Value: r.x.Value(v, a.Result.Type), Evident: r.evident(a)})
}

// evident reports whether an action's result is only the amount that it was given or that it changed a stat by, or
// a verdict that it has put into words.
func (r *recorder) evident(a *model.Action) bool {
	if a.Result.Type.Is(formula.Flag) {
		return event.Has[event.Said](r.events)
	}
	if a.Result.Op != formula.OpVar || !a.Result.Type.Is(formula.Number) {
		return false
	}
	given := slices.ContainsFunc(a.Params, func(p *model.Param) bool { return p.Slot == a.Result.Index })
	return given || slices.ContainsFunc(r.events, func(e event.Event) bool {
		_, changed := e.What.(event.Stat)
		return changed
	})
}

// within finds the member of a set that the running rule is written in, if that is a block of this kind.
func (r *recorder) within(kind string, set *formula.Set) (index int, found bool) {
	for block := r.rule; block != nil; block = block.Parent {
		if block.Kind == kind {
			return set.Find(block.Name)
		}
	}
	return 0, false
}

// storedParam finds the param of a condition or a feature that a place is: of a condition that it names, or of the one
// whose rule is running. A change to that is an event of its own, as is one to a feature's uses.
func (r *recorder) storedParam(place *formula.Node) *model.Param {
	rules := r.x.Program.Rules
	var params []*model.Param
	if place.Op == formula.OpDetail {
		params = rules.Conditions[place.Args[1].Value.Index()].Params
	} else if i, ok := r.within("condition", rules.Schema.Conditions); ok && place.Op == formula.OpVar {
		params = rules.Conditions[i].Params
	} else if i, ok := r.within("feature", rules.Schema.Features); ok && place.Op == formula.OpVar {
		if place.Name == "uses" || place.Name == "uses_left" {
			return &model.Param{}
		}
		params = rules.Features[i].Params
	}
	if i := slices.IndexFunc(params, func(p *model.Param) bool { return p.Name == place.Name }); i >= 0 {
		return params[i]
	}
	return nil
}

// isHidden reports whether a place is only bookkeeping.
func (r *recorder) isHidden(place *formula.Node) bool {
	if place.Op == formula.OpStat {
		return r.x.Program.stats[place.Index].Hidden
	}
	param := r.storedParam(place)
	return param != nil && param.Hidden
}

func (r *recorder) labelOf(place *formula.Node) string {
	if place.Op == formula.OpStat {
		return r.x.Program.stats[place.Index].Label
	}
	return cmp.Or(fixedCaption(place), variableLabel(place.Name))
}

// fixedCaption is a variable's caption if that fills nothing in, and so can stand for its name anywhere.
func fixedCaption(n *formula.Node) string {
	if n == nil || n.Caption == nil || n.Caption.Op != formula.OpConst {
		return ""
	}
	return n.Caption.Value.Text()
}

// variableLabel is what to call a param or a let beside its number. An amount speaks for itself.
func variableLabel(name string) string {
	if name == "amount" {
		return ""
	}
	return words.Spaced(name)
}

// A wait of more than a round says when things happened in it. Conditions are timed even once the recorder has
// stopped taking events, so that the summary of a long wait can say so too.

// A heldName is a condition or a marker, by name, on one character.
type heldName struct {
	who  int64
	name string
}

// startTiming is called as a long wait begins. r may be nil.
func (r *recorder) startTiming() {
	if r != nil && r.moments == nil {
		r.moments = map[heldName]int64{}
	}
}

// timed records that a condition has just come or gone. r may be nil.
func (r *recorder) timed(id int64, name string) {
	if r != nil && r.moments != nil {
		r.moments[heldName{id, name}] = r.x.Clock
	}
}

// since words how far into the command a moment is, in two units, or gives "" if that is not worth saying.
func (r *recorder) since(moment int64) string {
	if r.moments == nil || moment <= r.start.State().Clock {
		return ""
	}
	const minute, hour, day = 60_000, 60 * 60_000, 24 * 60 * 60_000
	passed := moment - r.start.State().Clock
	switch {
	case passed > day:
		passed -= passed % hour
	case passed > hour:
		passed -= passed % minute
	}
	return spanOf(r.x, passed).Text
}

// stamped gives a fact with the moment at which it happened, if it is of a kind that has one.
func (r *recorder) stamped(fact event.Fact, moment int64) event.Fact {
	switch f := fact.(type) {
	case event.Condition:
		f.After = r.since(moment)
		return f
	case event.Said:
		f.After = r.since(moment)
		return f
	default:
		return fact
	}
}

// stampNet gives each condition in a command's net effect the moment at which it last came or went.
func (r *recorder) stampNet(net []event.Event) {
	for i, e := range net {
		f, ok := e.What.(event.Condition)
		if ok {
			net[i].What = r.stamped(f, r.moments[heldName{e.Who.ID, f.Held.Name}])
		}
	}
}
