package check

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
		about.Label = words.Capital(about.Label)
		if len(about.Label) == 2 {
			about.Label = strings.ToUpper(about.Label)
		}
	}
	stats := b.addStats(about, block)
	b.declared[block] = stats
	for _, stat := range stats {
		stat.Tracked = b.flag(block, "tracked")
	}
	if block.Kind != "pool" {
		return
	}
	half := *about
	half.Name, half.Label, half.Aliases = "max_"+about.Name, "max "+about.Label, nil
	for _, alias := range about.Aliases {
		half.Aliases = append(half.Aliases, "max "+alias)
	}
	first := len(b.Stats)
	for i, maximum := range b.addStats(&half, block) {
		maximum.IsMaximum = true
		stats[i].Maximum = first + i
	}
}

// addStats declares a stat, or one for each row of a table.
func (b *builder) addStats(about *model.About, block *syntax.Block) []*model.Stat {
	table := b.perTable(block)
	if table != nil {
		return b.addFamily(about, block, table)
	}
	b.requireNoFamily(about, block)
	return []*model.Stat{b.addStat(about, block)}
}

func (b *builder) addStat(about *model.About, block *syntax.Block) *model.Stat {
	stat := &model.Stat{About: about, Maximum: -1, Hidden: b.flag(block, "hidden"), Shared: b.flag(block, "shared")}
	stat.Follows, stat.Secret = b.flag(block, "follows"), b.flag(block, "secret")
	b.addMember(b.Schema.Stats, formula.Member{Name: about.Name, Aliases: about.Aliases}, block.NameAt)
	b.signs[stat] = &formula.Signature{Index: len(b.Stats), Result: number, Shared: stat.Shared}
	b.Schema.StatSigns = append(b.Schema.StatSigns, b.signs[stat])
	b.Stats = append(b.Stats, stat)
	return stat
}

// stat types a block's expressions once, for its first stat. Any others follow that one.
func (b *builder) stat(block *syntax.Block) {
	stats := b.declared[block]
	stat, sign := stats[0], b.signs[stats[0]]
	if i, _ := b.Schema.Stats.Find(stat.Name); i != sign.Index {
		return // a clash of names, already reported
	}
	scope := b.scopeOf(block, tableOf(stat))
	read := func(name string, t formula.Type) *formula.Node {
		defer func() { stat.Slots = scope.Slots }()
		return b.read(scope, block.Get(name), t)
	}
	if block.Kind == "pool" {
		b.pool(block, stat, read)
	} else {
		b.single(block, stat, scope, read)
	}
	if stat.Family != nil {
		b.spreadOverRows(stats)
	}
	b.afterNames(func() { b.looks(block, stats) })
	if v := block.Get("sides"); v != nil {
		b.afterNames(func() { b.sides(stat, v) })
	}
}

// sides links a count of dice to the stat that holds their size.
func (b *builder) sides(count *model.Stat, v *syntax.Value) {
	named, ok := b.constant(v, b.Schema.Stats.Type())
	if !ok || named.N == 0 {
		return
	}
	size := b.Stats[named.Index()]
	storesNumber := func(stat *model.Stat) bool { return b.signs[stat].Type() == number && !b.signs[stat].Derived }
	switch {
	case !storesNumber(count) || count.Family != nil:
		b.report.Errorf(v.At, "only a number that can be set, and is not per row, can count dice; take sides out")
	case !storesNumber(size) || size == count || size.Maximum >= 0 || size.IsMaximum || size.Shared != count.Shared:
		b.report.Errorf(v.At, "%s cannot hold the sides of %s; name another stat on the same sheet that is a number, can be set and is no pool", size.Name, count.Name)
	case count.Maximum >= 0:
		count.Sides = size
		b.Stats[count.Maximum].Sides = size
	default:
		count.Sides = size
	}
}

func (b *builder) single(block *syntax.Block, stat *model.Stat, scope *formula.Scope, read func(string, formula.Type) *formula.Node) {
	sign := b.signs[stat]
	field, declared := b.field(block)
	stat.Among, sign.Derived = field.Among, block.Get("value") != nil
	if sign.Derived && block.Get("default") != nil {
		b.report.Errorf(block.Get("default").At, "a stat with a value is always worked out, so it has no default; keep one of the two")
	}
	switch {
	case declared:
		sign.Result = field.Type
	case sign.Derived:
		b.inferLazily(sign, block, func() formula.Type {
			stat.Value = read("value", formula.Type{})
			return stat.Value.Type
		})
	case block.Get("default") != nil:
		b.inferFromDefault(sign, block, scope)
	}
	b.afterNames(func() {
		t := sign.Type()
		if t.Kind == formula.Fraction {
			b.report.Errorf(firstOf(block, "value", "default", "type"), "a stat is a whole number, but this can be a fraction; use floor(…), ceil(…) or round(…)")
			sign.Result = formula.Type{}
		}
		if stat.Value == nil {
			stat.Value = read("value", t)
		}
		stat.Default = read("default", t)
		stat.Min = read("min", number)
		stat.Max = read("max", number)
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
	b.afterNames(func() {
		current.Default = read("start", number)
		current.Min = read("min", number)
		maximum.Default = read("default", number)
		maximum.Value = read("max", number)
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

// finishStats does what needs every expression typed.
func (b *builder) finishStats() {
	sources := make([][]*formula.Node, len(b.Stats))
	for i, stat := range b.Stats {
		stat.Type, sources[i] = b.Schema.StatSigns[i].Type(), []*formula.Node{stat.Value, stat.Min, stat.Max}
		b.addToSheet(stat)
	}
	b.Sheet.Names = b.Schema.Stats
	for _, m := range allModifiers(b.Ruleset) {
		if m.Stat >= 0 {
			sources[m.Stat] = append(sources[m.Stat], m.When, m.By, m.To)
		}
	}
	b.findCircles(sources)
	b.orderDefaults()
	b.Watchful = isWatchful(b.Ruleset, slices.Concat(sources...))
}

// addToSheet lets add and set read a stat.
func (b *builder) addToSheet(stat *model.Stat) {
	slot := command.Slot{Field: formula.Field{Name: stat.Name, Type: stat.Type, Among: b.among(stat.Type, stat.Among)}, Mode: command.Clearable}
	if stat.Family != nil {
		slot.Name = words.Spoken(stat.Name)
	}
	if stat.Maximum >= 0 {
		slot.Mode = command.Pair
	}
	b.Sheet.Slots = append(b.Sheet.Slots, slot)
}
