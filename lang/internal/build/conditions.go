package build

import (
	"cmp"
	"math"
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
)

func (b *builder) nameCondition(block *syntax.Block) {
	c := &model.Condition{About: b.abouts[block], Tags: b.texts(block.Get("tags"))}
	if i, clash := b.Schema.Stats.Find(c.Name); clash {
		later := block.NameAt
		if stat := blockOf(b.Stats[i].About).NameAt; cmp.Or(stat.File.Layer-later.File.Layer, stat.From-later.From) > 0 {
			later = stat
		}
		b.report.Errorf(later, "%s is both a stat (at %s) and a condition (at %s), so self.%[1]s could mean either; rename one of them", c.Name, b.Stats[i].At, c.At)
	}
	for _, tag := range c.Tags {
		b.Schema.Tags[tag] = append(b.Schema.Tags[tag], formula.Nth(len(b.Conditions)))
	}
	b.addMember(b.Schema.Conditions, formula.Member{Name: c.Name, Aliases: c.Aliases}, block.NameAt)
	b.Conditions = append(b.Conditions, c)
	b.Schema.Details = append(b.Schema.Details, []formula.Field{{Name: "level", Type: number}, {Name: "label", Type: text}})
}

var stackings = []string{string(model.Refresh), string(model.AddUp), string(model.Highest), string(model.Replace), string(model.Separate)}

func (b *builder) condition(block *syntax.Block) {
	i, _ := b.Schema.Conditions.Find(block.Name)
	c := b.Conditions[i]
	c.SkipsTurn, c.Hidden = b.flag(block, "skips_turn"), b.flag(block, "hidden")
	c.Stacking = model.Stacking(cmp.Or(b.text(block, "stacking"), string(model.Refresh)))
	if !slices.Contains(stackings, string(c.Stacking)) {
		b.report.Errorf(block.Get("stacking").At, "stacking cannot be %s; use %s", words.Quote(string(c.Stacking)), words.Or(stackings))
	}
	if c.Stacking == model.AddUp || c.Stacking == model.Highest {
		c.MaxLevel = math.MaxInt64
	}
	c.MaxLevel = b.number(block.Get("max_level"), number, c.MaxLevel)
	if c.MaxLevel < 1 && block.Get("max_level") != nil {
		b.report.Errorf(block.Get("max_level").At, "max_level must be at least 1; leave it out for a condition without levels")
	}
	c.Details = []formula.Value{formula.DetailLevel: formula.Int(1), formula.DetailLabel: {}}
	scope := selfScope()
	scope.Declare("level", number, true)
	scope.Declare("label", text, true)
	c.Params = b.params(block, scope)
	for _, p := range c.Params {
		value := formula.Nil(p.Type)
		if v := blockOf(p.About).Get("default"); v != nil {
			value, _ = b.constant(v, p.Type)
		}
		c.Details = append(c.Details, value)
		b.Schema.Details[i] = append(b.Schema.Details[i], p.Field)
	}
	for _, child := range block.Children("on", "every") {
		b.hook(child, &c.Hooks, scope)
	}
	b.afterNames(func() {
		c.Modifiers = b.modify(block, scope)
		if v := block.Get("duration"); v != nil {
			c.Duration = b.aboutSelf(c.About, v, formula.Of(formula.Duration), true)
		}
	})
}

// eventsBut names all the events but some.
func eventsBut(excluded ...model.Event) []string {
	return slices.DeleteFunc(slices.Clone(model.EventNames), func(name string) bool {
		return slices.ContainsFunc(excluded, func(e model.Event) bool { return model.EventNames[e] == name })
	})
}

// hook builds an on or every block. within is the scope of its condition, or nil if it is for all characters.
func (b *builder) hook(block *syntax.Block, hooks *model.Hooks, within *formula.Scope) {
	hook, event := &model.Hook{About: b.abouts[block]}, model.Timer
	scope, valid := selfScope(), eventsBut(model.Gained, model.Lost, model.Expired)
	if within != nil {
		scope, valid = within.Branch(), eventsBut(model.ItemUsed)
	}
	switch label := block.Labels[0]; {
	case block.Kind == "every" && block.NameAt.Text()[0] == '"':
		hook.Interval = b.length(cmp.Or(block.Get("interval"), &syntax.Value{Form: syntax.Quoted, At: block.NameAt}))
	case block.Kind == "every":
		b.report.Errorf(block.NameAt, `write how often in quotes, as in every "1 hour"`)
	case slices.Contains(valid, label):
		event = model.Event(slices.Index(model.EventNames, label)) //nolint:gosec // a short list
	default:
		b.report.Errorf(block.NameAt, "there is no event called %s here; use %s", words.Quote(label), words.Or(valid))
	}
	if event == model.ItemUsed {
		scope = b.itemScope()
	}
	hooks[event] = append(hooks[event], hook)
	b.afterNames(func() { hook.Body = b.body(block, scope, true) })
}

func (b *builder) modify(owner *syntax.Block, within *formula.Scope) (modifiers []*model.Modifier) {
	for _, block := range owner.Children("modify") {
		m, scope := &model.Modifier{Rule: b.newRule(b.abouts[block]), Stat: -1}, within.Branch()
		c, name, t := b.checker(scope, false), block.Labels[0], number
		detail, isDetail := scope.Find(name)
		switch i, isStat := b.Schema.Stats.Find(name); {
		case isDetail && detail.Type.Set == b.Schema.Stats:
			b.info.refer(block.NameAt, formula.Use{Kind: "detail", Owner: owner.Name, Name: name})
			m.Detail, name = detail.Slot-1, "value"
		case isStat:
			m.Stat, name, t = i, b.Stats[i].Name, b.Schema.StatSigns[i].Type()
			c.Modifying = name
			b.info.referToMember(block.NameAt, b.Schema.Stats, i)
		default:
			b.report.Errorf(block.NameAt, "there is no stat called %s%s", words.Quote(name), words.Suggest(name, b.Schema.Stats.Names()))
			t = formula.Type{}
		}
		m.Slot = scope.Declare(name, t, false).Slot
		m.When = b.expr(c, block.Get("when"), flag)
		m.By = b.expr(c, block.Get("by"), t)
		m.To = b.expr(c, block.Get("to"), t)
		m.WhenText, m.Slots = source(block.Get("when")), scope.Slots
		switch {
		case m.By == nil && m.To == nil:
			b.report.Errorf(block.At, "this modify changes nothing; give it by = … to add to the stat, or to = … to replace it")
		case m.By != nil && t != number && !t.List && t.Kind != formula.Invalid:
			b.report.Errorf(block.Get("by").At, "by adds to a number or a list, and %s is %s; use to", name, t)
		}
		modifiers = append(modifiers, m)
	}
	return modifiers
}

func (b *builder) nameItem(block *syntax.Block) {
	item := &model.Item{About: b.abouts[block]}
	b.addMember(b.Schema.Items, formula.Member{Name: item.Name, Aliases: item.Aliases}, block.NameAt)
	b.Items = append(b.Items, item)
}

func (b *builder) itemScope() *formula.Scope {
	scope := &formula.Scope{}
	scope.Declare("target", character, false)
	scope.Declare("user", character, false)
	scope.Declare("item", b.Schema.Items.Type(), false)
	return scope
}

func (b *builder) item(block *syntax.Block) {
	i, _ := b.Schema.Items.Find(block.Name)
	item, scope := b.Items[i], b.itemScope()
	item.Targets = b.number(block.Get("targets"), number, 1)
	if item.Targets < 1 {
		b.report.Errorf(block.Get("targets").At, "targets is the most characters that the item can be used on at once; make it at least 1")
	}
	item.Params = b.params(block, scope)
	b.afterNames(func() {
		item.Body = b.body(block, scope, false)
		item.Modifiers = b.modify(block, selfScope())
	})
}
