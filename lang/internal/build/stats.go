package build

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
)

func (b *builder) nameStat(block *syntax.Block) {
	about := b.abouts[block]
	if block.Get("label") == nil {
		if about.Label = words.Capital(about.Label); len(about.Label) == 2 {
			about.Label = strings.ToUpper(about.Label)
		}
	}
	stat := b.addStat(about, block)
	stat.Tracked = b.flag(block, "tracked")
	if block.Kind != "pool" {
		return
	}
	half := *about
	half.Name, half.Label, half.Aliases = "max_"+about.Name, "max "+about.Label, nil
	for _, alias := range about.Aliases {
		half.Aliases = append(half.Aliases, "max "+alias)
	}
	stat.Maximum = len(b.Stats)
	b.addStat(&half, block).IsMaximum = true
}

func (b *builder) addStat(about *model.About, block *syntax.Block) *model.Stat {
	stat := &model.Stat{About: about, Maximum: -1, Hidden: b.flag(block, "hidden")}
	b.enrol(b.Schema.Stats, formula.Member{Name: about.Name, Aliases: about.Aliases}, block.NameAt)
	b.Schema.StatSigns = append(b.Schema.StatSigns, &formula.Signature{Index: len(b.Stats), Result: number})
	b.Stats = append(b.Stats, stat)
	return stat
}

func (b *builder) stat(block *syntax.Block) {
	i, _ := b.Schema.Stats.Find(block.Name)
	if b.Stats[i].About != b.abouts[block] {
		return // a clash of names, already reported
	}
	stat, sign, scope := b.Stats[i], b.Schema.StatSigns[i], selfScope()
	read := func(name string, t formula.Type) *formula.Node {
		defer func() { stat.Slots = scope.Slots }()
		return b.expr(b.checker(scope, false), block.Get(name), t)
	}
	if block.Kind == "pool" {
		b.pool(block, stat, read)
		return
	}
	field, declared := b.field(block)
	stat.Among, sign.Derived = field.Among, block.Get("value") != nil
	if sign.Derived && block.Get("default") != nil {
		b.report.Errorf(block.Get("default").At, "a stat with a value is always worked out, so it has no default; keep one of the two")
	}
	switch {
	case declared:
		sign.Result = field.Type
	case sign.Derived:
		b.lazily(sign, block, func() formula.Type { stat.Value = read("value", formula.Type{}); return stat.Value.Type })
	case block.Get("default") != nil:
		b.lazily(sign, block, func() formula.Type { return b.typeOfDefault(block.Get("default"), scope) })
	}
	b.then(func() {
		t := sign.Type()
		if t.Kind == formula.Fraction {
			b.report.Errorf(firstOf(block, "value", "default", "type"), "a stat is a whole number, but this can be a fraction; use floor(…), ceil(…) or round(…)")
			sign.Result = formula.Type{}
		}
		if stat.Value == nil {
			stat.Value = read("value", t)
		}
		stat.Default, stat.Min, stat.Max = read("default", t), read("min", number), read("max", number)
		if stat.Min != nil && stat.Max != nil && stat.Min.Op == formula.OpConst && stat.Max.Op == formula.OpConst && stat.Min.Value.N > stat.Max.Value.N && !stat.Max.Broken() {
			b.report.Errorf(block.Get("max").At, "max is below min, which is %d here; change one of them", stat.Min.Value.N)
		}
		if (stat.Min != nil || stat.Max != nil) && t != number && t.Kind != formula.Invalid {
			b.report.Errorf(firstOf(block, "min", "max"), "only a number has a min or a max, and this stat is %s; take it out", t)
		}
	})
}

func (b *builder) pool(block *syntax.Block, current *model.Stat, read func(string, formula.Type) *formula.Node) {
	maximum := b.Stats[current.Maximum]
	b.Schema.StatSigns[current.Maximum].Derived = block.Get("max") != nil
	b.then(func() {
		current.Default, current.Min = read("start", number), read("min", number)
		maximum.Default, maximum.Value = read("default", number), read("max", number)
		maximum.Min, maximum.Slots = &formula.Node{Type: number}, current.Slots
	})
}

func firstOf(block *syntax.Block, names ...string) syntax.Range {
	for _, name := range names {
		if v := block.Get(name); v != nil {
			return v.At
		}
	}
	return block.NameAt
}

// lazily works out a type when it is first needed, and reports a declaration that needs its own.
func (b *builder) lazily(sign *formula.Signature, block *syntax.Block, infer func() formula.Type) {
	sign.Result = formula.Type{}
	sign.Infer = func() {
		switch start := slices.Index(b.inferring, block.Address); {
		case block.Suspect:
		case start >= 0:
			b.circle(block, b.inferring[start:])
		case len(b.inferring) > words.MaxNesting:
			b.report.Errorf(block.NameAt, "%v", words.ErrDeep)
		default:
			b.inferring = append(b.inferring, block.Address)
			sign.Result = infer()
			b.inferring = b.inferring[:len(b.inferring)-1]
		}
		sign.Infer = nil
	}
}

func (b *builder) circle(block *syntax.Block, addresses []string) {
	var names []string
	for _, address := range append(slices.Clone(addresses), addresses[0]) {
		_, name, _ := strings.Cut(address, ".")
		names = append(names, name)
	}
	b.report.Errorf(firstOf(block, "value", "default", "max", "min"), "%s is worked out from itself (%s); base it on something else", block.Name, strings.Join(names, " → "))
}

// finishStats does what needs every expression typed.
func (b *builder) finishStats() {
	b.Sheet.Names = b.Schema.Stats
	sources := make([][]*formula.Node, len(b.Stats))
	for i, stat := range b.Stats {
		stat.Type, sources[i] = b.Schema.StatSigns[i].Type(), []*formula.Node{stat.Value, stat.Min, stat.Max}
		slot := command.Slot{Field: formula.Field{Name: stat.Name, Type: stat.Type, Among: b.among(stat.Type, stat.Among)}, Mode: command.Clearable}
		if stat.Maximum >= 0 {
			slot.Mode = command.Pair
		}
		b.Sheet.Slots = append(b.Sheet.Slots, slot)
	}
	var watched []*formula.Node
	for _, m := range b.modifiers() {
		if watched = append(watched, m.When, m.By, m.To); m.Stat >= 0 {
			sources[m.Stat] = append(sources[m.Stat], m.When, m.By, m.To)
		}
	}
	b.findCircles(sources)
	for _, t := range b.Thresholds {
		watched = append(watched, t.When)
	}
	local := map[int]bool{}
	b.Watchful = slices.ContainsFunc(append(slices.Concat(sources...), watched...), func(n *formula.Node) bool { return !b.readsOnly(n, 1, local) })
}

func (b *builder) modifiers() (all []*model.Modifier) {
	for _, c := range b.Conditions {
		all = append(all, c.Modifiers...)
	}
	for _, item := range b.Items {
		all = append(all, item.Modifiers...)
	}
	return all
}

// findCircles reports stats that depend on themselves by way of limits or modifiers.
func (b *builder) findCircles(sources [][]*formula.Node) {
	done := make([]bool, len(b.Stats))
	var path []string
	var visit func(i int)
	visit = func(i int) {
		name := "stat." + b.Stats[i].Name
		if start := slices.Index(path, name); start >= 0 {
			b.circle(blockOf(b.Stats[i].About), path[start:])
		}
		if done[i] || len(path) > words.MaxNesting {
			return
		}
		done[i], path = true, append(path, name)
		for _, source := range sources[i] {
			for n := range source.All() {
				if n.Op == formula.OpStat && n.Args[0].Op == formula.OpVar && n.Args[0].Index == 0 {
					visit(n.Index)
				}
			}
		}
		path = path[:len(path)-1]
	}
	for i := range b.Stats {
		visit(i)
	}
}

// readsOnly reports whether n reads no character but those in its first slots, and not the fight.
func (b *builder) readsOnly(n *formula.Node, slots int, local map[int]bool) bool {
	for part := range n.All() {
		switch part.Op {
		case formula.OpEveryone, formula.OpInFight:
			return false
		case formula.OpFormula:
			if _, known := local[part.Index]; !known {
				f := b.Formulas[part.Index]
				local[part.Index] = false
				local[part.Index] = b.readsOnly(f.Value, len(f.Params), local) &&
					!slices.ContainsFunc(f.Params, func(p *model.Param) bool {
						return p.Default != nil && (p.Type.Kind == formula.Character || !b.readsOnly(p.Default, len(f.Params), local))
					})
			}
			if !local[part.Index] {
				return false
			}
			fallthrough
		case formula.OpStat, formula.OpStatNamed, formula.OpBase, formula.OpHas, formula.OpDetail, formula.OpCarried, formula.OpEquipped:
			if slices.ContainsFunc(part.Args, func(arg *formula.Node) bool {
				return arg.Type.Kind == formula.Character && (arg.Op != formula.OpVar || arg.Index >= slots)
			}) {
				return false
			}
		default:
		}
	}
	return true
}

// among narrows a choice of stat to the numbers, which are all that an expression can choose between.
func (b *builder) among(t formula.Type, given []int) []int {
	if given != nil || t.Set != b.Schema.Stats {
		return given
	}
	numbers := []int{}
	for i, sign := range b.Schema.StatSigns {
		if sign.Type() == number {
			numbers = append(numbers, i)
		}
	}
	return numbers
}

func (b *builder) template(block *syntax.Block) {
	t := &model.Template{About: b.abouts[block]}
	b.enrol(b.TemplateNames, formula.Member{Name: t.Name, Aliases: t.Aliases}, block.NameAt)
	b.Templates = append(b.Templates, t)
	b.then(func() {
		scope := selfScope()
		t.Stats = b.templateEntries(block.Get("stats"), b.Schema.Stats, scope)
		t.Items = b.templateEntries(block.Get("items"), b.Schema.Items, scope)
		t.Equips, t.Conditions = b.members(block.Get("equips"), b.Schema.Items), b.members(block.Get("conditions"), b.Schema.Conditions)
		t.Slots = scope.Slots
	})
}

func (b *builder) templateEntries(v *syntax.Value, set *formula.Set, scope *formula.Scope) (entries []model.Entry) {
	for _, e := range b.entries(v) {
		i, ok := set.Find(e.Name)
		switch {
		case !ok && slices.ContainsFunc(b.Disabled, func(a *model.About) bool { return a.Name == e.Name && a.Layer > e.At.File.Layer }):
			// A template simply goes without what a house rule has taken out of the game.
		case !ok:
			b.report.Errorf(e.At, "there is no %s called %s%s", set.Name, words.Quote(e.Name), words.Suggest(e.Name, set.Names()))
		case set == b.Schema.Items:
			entries = append(entries, model.Entry{Index: i, Value: b.expr(b.checker(scope, true), e.Value, number)})
		case b.Schema.StatSigns[i].Derived:
			b.report.Errorf(e.At, "%s is worked out from other values, so a template cannot give it; give those instead", e.Name)
		default:
			entries = append(entries, model.Entry{Index: i, Value: b.expr(b.checker(scope, true), e.Value, b.Schema.StatSigns[i].Type())})
		}
	}
	return entries
}

func (b *builder) members(v *syntax.Value, set *formula.Set) (positions []int) {
	for _, item := range items(v) {
		if member, ok := b.constant(item, set.Type()); ok && member.N != 0 {
			positions = append(positions, member.Index())
		}
	}
	return positions
}
