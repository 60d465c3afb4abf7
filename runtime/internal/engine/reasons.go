package engine

import (
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/term"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/event"
)

// enter records that a block has started.
func (r *recorder) enter(block *model.About, body *model.Body, vars formula.Vars) {
	test, consulted := r.test(body.When, body.WhenText, vars)
	entered, who := event.Entered{Block: SourceOf(block), Test: test}, int64(0)
	if block.Kind == "action" {
		entered.Arguments = r.arguments(block.Name, vars)
	} else {
		who = vars[0].N
	}
	if block.Kind == "on" || block.Kind == "every" {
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

// fire makes a rule the one that is running, and returns the one that was.
func (r *recorder) fire(rule *model.Rule, vars formula.Vars) (caller *model.About) {
	r.cover(rule)
	if r.x.tracing && (rule.Kind == "rule" || rule.Kind == "let") { // a block's own do was told by enter
		test, consulted := r.test(rule.When, rule.WhenText, vars)
		r.note(0, event.Fired{Block: SourceOf(rule.About), Test: test})
		r.note(0, consulted...)
	}
	caller = r.rule
	r.rule = rule.About
	return caller
}

func (r *recorder) test(when *formula.Node, text string, vars formula.Vars) (*event.Test, []event.Fact) {
	if when == nil {
		return nil, nil
	}
	e := explain(r.now(), vars, r.answers)
	_ = r.current.try(func() { e.collect(when) }) // the command reports any failure itself
	return &event.Test{Text: text, Read: e.read}, e.consulted
}

// explained compiles a value that an effect uses, such that its arithmetic is recorded. place is what receives it.
func (c *compiler) explained(n, place *formula.Node) code {
	value := c.compile(n)
	if c.needsNoWorking(n, place) {
		return value
	}
	return func(x *Execution, vars formula.Vars) formula.Value {
		v := value(x, vars)
		if x.tracing && x.OK() {
			x.recorder.working(n, place, v, vars)
		}
		return v
	}
}

// explainedOperand is explained as an operand.
func (c *compiler) explainedOperand(n, place *formula.Node) operand {
	if c.needsNoWorking(n, place) {
		return c.operand(n)
	}
	return operand{code: c.explained(n, place)}
}

func (c *compiler) needsNoWorking(n, place *formula.Node) bool {
	return c.quiet || (n.Op == formula.OpConst || n.Op == formula.OpVar) && place.Op != formula.OpVar
}

// working records how the value v of n came about.
func (r *recorder) working(n, place *formula.Node, v formula.Value, vars formula.Vars) {
	e, total := explain(r.now(), vars, r.answers), v
	var worked term.Term
	_ = r.current.try(func() { // a part that fails is shown as zero
		e.collect(n)
		if n.Op == formula.OpNeg { // the change itself shows which way the stat went
			worked = e.term(n.Args[0])
			total.N = -total.N
		} else if n.Type.Numeric() {
			worked = e.term(n)
		}
	})
	r.note(0, e.consulted...)
	switch {
	case worked.Op != term.Leaf:
		r.note(0, event.Sum{Label: r.labelOf(place), Term: worked, Total: r.x.Value(total, n.Type), Hidden: r.isHiddenParam(place)})
	case place.Op == formula.OpVar:
		r.note(0, event.Assigned{Name: place.Name, Value: briefly(r.x, v, place.Type)})
	}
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

// evident reports whether an action's result is only the amount that it was given or that it changed a stat by.
func (r *recorder) evident(a *model.Action) bool {
	if a.Result.Op != formula.OpVar || !a.Result.Type.Is(formula.Number) {
		return false
	}
	given := slices.ContainsFunc(a.Params, func(p *model.Param) bool { return p.Slot == a.Result.Index })
	return given || slices.ContainsFunc(r.events, func(e event.Event) bool {
		_, changed := e.What.(event.Stat)
		return changed
	})
}

// isHiddenParam reports whether a place is a hidden param: of a condition that it names, or whose rule is running.
func (r *recorder) isHiddenParam(place *formula.Node) bool {
	condition := -1
	if place.Op == formula.OpDetail {
		condition = place.Args[1].Value.Index()
	}
	for block := r.rule; place.Op == formula.OpVar && block != nil; block = block.Parent {
		if block.Kind == "condition" {
			condition = r.x.hooks.copy.Condition
		}
	}
	isPlace := func(p *model.Param) bool { return p.Hidden && p.Name == place.Name }
	return condition >= 0 && slices.ContainsFunc(r.x.Program.Rules.Conditions[condition].Params, isPlace)
}

func (r *recorder) labelOf(place *formula.Node) string {
	if place.Op == formula.OpStat {
		return r.x.Program.stats[place.Index].Label
	}
	return variableLabel(place.Name)
}

// variableLabel is what to call a param or a let beside its number. An amount speaks for itself.
func variableLabel(name string) string {
	if name == "amount" {
		return ""
	}
	return words.Spaced(name)
}
