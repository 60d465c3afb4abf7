package check

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
)

func (b *builder) heads(heads []*syntax.Block) {
	settings := map[string]*syntax.Value{} // each as the last layer to give it has it
	for _, head := range heads {
		b.Name, b.Title, b.Doc = head.Name, cmp.Or(b.text(head, "title"), head.Name), b.text(head, "doc")
		b.Layers = append(b.Layers, model.Layer{Name: b.Name, Title: b.Title, File: head.At.File.Name, Source: head.At.File.Source(), Builtin: head.At.File.Builtin})
		credit := b.text(head, "credit")
		if credit != "" {
			b.Credits = append(b.Credits, credit)
		}
		for _, a := range head.Attrs {
			settings[a.Name] = a.Value
		}
	}
	if round := settings["round"]; round != nil {
		b.Schema.Units[1].Millis = b.length(round)
	}
	// Units were named early, for the sake of options; only now is the round known that they may be measured in.
	for i, block := range b.root.Children("unit") {
		length := b.require(block, "length", `length = "10 minutes"`)
		if length != nil && !b.report.Full() {
			b.Schema.Units[len(formula.StandardUnits())+i].Millis = b.length(length)
		}
	}
	b.afterNames(func() {
		b.Initiative = b.setting("initiative", settings["initiative"], number)
		b.Health = b.health(settings["health"])
		b.Harms, b.Heals = b.declaredAction(settings["harms"]), b.declaredAction(settings["heals"])
		if b.Harms == nil && b.Heals == nil {
			b.Harms, b.Heals = b.actionWithAlias("-"), b.actionWithAlias("+")
		}
		b.Rests = b.restingAction(settings["rests"])
		b.Defeated = b.setting("defeated", settings["defeated"], flag)
		b.Killed = b.setting("killed", settings["killed"], flag)
		b.Ignored, b.Assumed = b.textsAboutSelf("ignored", heads), b.textsAboutSelf("assumed", heads)
		b.Immune = b.setting("immune", settings["immune"], flag)
	})
}

// health finds the pool that the ruleset names, or the first that could be meant if it names none.
func (b *builder) health(v *syntax.Value) int {
	fits := func(s *model.Stat) bool { return s.Maximum >= 0 && !s.Hidden && !s.Shared }
	if v == nil {
		return slices.IndexFunc(b.Stats, func(s *model.Stat) bool { return fits(s) && s.Family == nil })
	}
	named, ok := b.constant(v, b.Schema.Stats.Type())
	if ok && named.N != 0 && !fits(b.Stats[named.Index()]) {
		b.report.Errorf(v.At, "health names a pool that is not hidden, and %s is not one; name one, or write health = null", b.Stats[named.Index()].Name)
	}
	return named.Index()
}

// declaredAction finds the action that a setting names. A house rule may have disabled the one that its game names.
func (b *builder) declaredAction(v *syntax.Value) *model.Action {
	if v == nil {
		return nil
	}
	action := b.actionNamed(v.Text())
	b.info.refer(v.At, formula.Use{Kind: "action", Name: v.Text()})
	if action == nil && v.At.File.Layer == len(b.Layers)-1 {
		b.report.Unknown(v.At, "action", v.Text(), slices.Sorted(maps.Keys(b.Schema.Actions)))
	}
	return action
}

// restingAction finds the action that rests names, which is given one character and nothing else.
func (b *builder) restingAction(v *syntax.Value) *model.Action {
	action := b.declaredAction(v)
	if action == nil {
		return nil
	}
	isNeeded := func(p *model.Param) bool { return !p.Field.Optional }
	if action.Params == nil || action.Params[0].Type != character || slices.ContainsFunc(action.Params[1:], isNeeded) {
		b.report.Errorf(v.At, "%s cannot rest someone by itself; make its first param a character, and give any others a default", action.Name)
	}
	return action
}

func (b *builder) actionWithAlias(alias string) *model.Action {
	if at := slices.IndexFunc(b.Actions, func(a *model.Action) bool { return slices.Contains(a.Aliases, alias) }); at >= 0 {
		return b.Actions[at]
	}
	return nil
}

// setting types an expression about self in the ruleset block, if it is there. Only an initiative may roll dice.
func (b *builder) setting(name string, v *syntax.Value, t formula.Type) *model.Formula {
	if v == nil {
		return nil
	}
	scope := selfScope()
	if name == "immune" {
		scope.Declare("condition", b.Schema.Conditions.Type(), false)
	}
	about := &model.About{Kind: "ruleset", Address: "ruleset." + name, At: v.At.Position()}
	return b.framed(about, b.checker(scope, name == "initiative"), v, t)
}

// textsAboutSelf types a setting to which each layer and chapter can add a list of texts.
func (b *builder) textsAboutSelf(name string, heads []*syntax.Block) (lists []*model.Formula) {
	for _, head := range slices.Concat(heads[:1], b.root.Children("chapter"), heads[1:]) {
		if v := head.Get(name); v != nil {
			lists = append(lists, b.setting(name, v, text.ListOf()))
		}
	}
	return lists
}

// tops marks the layers that nothing extends, and names the ruleset after them.
func (b *builder) tops(tops []int) {
	var names, titles []string
	for _, i := range tops {
		b.Layers[i].Top = true
		names, titles = append(names, b.Layers[i].Name), append(titles, b.Layers[i].Title)
	}
	if len(tops) > 1 {
		b.Name, b.Title, b.Doc = strings.Join(names, "+"), words.And(titles), ""
	}
}

func (b *builder) unit(block *syntax.Block) {
	if unit, taken := b.Schema.Unit(block.Name); taken && unit.Name == block.Name {
		b.report.Errorf(block.NameAt, `%s is built in; choose another name (the length of a round is set in the ruleset block: round = "…")`, block.Name)
	}
	b.Schema.Units = append(b.Schema.Units, formula.Unit{Name: block.Name, Aliases: b.abouts[block].Aliases})
}

// length reads a fixed, positive length of time.
func (b *builder) length(v *syntax.Value) int64 {
	length, ok := b.constant(v, formula.Of(formula.Duration))
	if ok && (length.Until() != formula.TimeIsUp || length.N <= 0) {
		b.report.Errorf(v.At, `this must be a length of time of at least a millisecond, such as "6 seconds", in units declared above it`)
	}
	return max(length.N, 1)
}
