// Package build owns the step from a tree of blocks to a model.Ruleset: it declares every name, types every
// expression, and warns of what is legal but surely wrong.
package build

import (
	"cmp"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/internal/layers"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
)

type builder struct {
	*model.Ruleset
	report *syntax.Report
	game   *layers.Game
	root   *syntax.Block
	abouts map[*syntax.Block]*model.About
	// later holds the typing of expressions, which waits until every name is declared.
	later     []func()
	wordSets  map[string]*formula.Set
	inferring []string
	typed     map[*syntax.Value]*formula.Node // kept for the warnings
	info      *Info
	// declared has the stats of each stat or pool block, less the maxima.
	declared map[*syntax.Block][]*model.Stat
	signs    map[*model.Stat]*formula.Signature
	// tooDeep is set once a chain of declarations has been reported, since every link past it would be too.
	tooDeep bool
	// allNamed is set once every block is declared.
	allNamed bool
}

// Config is how to build a game.
type Config struct {
	// Settings are options changed at the table.
	Settings map[string]string
	Lint     bool
	// Info, if not nil, is filled in, whether or not the game has errors.
	Info *Info
}

// Ruleset builds the model of a game, or gives nil if the report has errors. The error returned is for a setting
// that does not fit.
func Ruleset(game *layers.Game, config Config, report *syntax.Report) (*model.Ruleset, error) {
	b := &builder{
		report: report, game: game, root: game.Root, info: config.Info,
		declared: map[*syntax.Block][]*model.Stat{}, signs: map[*model.Stat]*formula.Signature{},
		abouts: map[*syntax.Block]*model.About{}, wordSets: map[string]*formula.Set{}, typed: map[*syntax.Value]*formula.Node{},
	}
	b.Ruleset = &model.Ruleset{TemplateNames: &formula.Set{Name: "template"}, Schema: &formula.Schema{
		Stats: &formula.Set{Name: "stat"}, Conditions: &formula.Set{Name: "condition"}, Items: &formula.Set{Name: "item"},
		Tables: map[string]*formula.Set{}, Options: map[string]*formula.Node{}, Tags: map[string][]formula.Value{},
		Actions: map[string]*formula.Signature{}, Choices: map[string]*formula.Signature{}, Formulas: map[string]*formula.Signature{},
		Units: formula.StandardUnits(), Families: map[string]*formula.Family{},
	}}
	b.Index = b.describe(game.Root.Blocks, nil)
	b.Disabled = b.describe(game.Disabled, nil)
	b.Waived, b.LeftOut = b.describe(game.Waived, nil), game.LeftOut

	// Names come first, then what types and constants depend on, then everything else.
	b.each(b.nameTable, "table")
	b.each(b.nameStat, "stat", "pool")
	b.each(b.nameCondition, "condition")
	b.each(b.nameItem, "item")
	b.each(b.unit, "unit")
	b.each(b.stat, "stat", "pool")
	b.each(b.option, "option")
	badSetting := b.applySettings(config.Settings)
	b.heads(game.Heads)
	b.tops(game.Tops)
	b.each(b.table, "table")
	b.facts(b.Schema.Conditions, "condition")
	b.facts(b.Schema.Items, "item")
	b.each(b.formula, "formula")
	b.each(b.condition, "condition")
	b.each(b.item, "item")
	b.each(b.action, "action")
	b.each(b.choice, "choice")
	b.each(b.threshold, "threshold")
	b.each(b.tactic, "tactic")
	b.each(func(block *syntax.Block) { b.On = append(b.On, b.hook(block, nil)) }, "on", "every")
	b.each(b.template, "template")
	b.each(b.invariant, "invariant")
	b.each(b.test, "test")
	b.allNamed = true
	for i := 0; i < len(b.later) && !report.Full(); i++ {
		b.later[i]()
	}
	b.info.finish(b.Ruleset)
	if report.Errors == 0 {
		b.checkChains()
	}
	if report.Errors > 0 {
		return nil, nil
	}
	if badSetting != nil {
		return nil, badSetting
	}
	b.Hooks = byEvent(b.On)
	b.finishStats()
	b.markOwners()
	builtins, err := command.BuiltinPhrases(b.Schema)
	if config.Lint && report.Errors == 0 {
		b.lint(builtins)
	}
	b.Phrases = append(b.Phrases, builtins...)
	return b.Ruleset, err
}

// each builds the top-level blocks of some kinds, in order.
func (b *builder) each(build func(*syntax.Block), kinds ...string) {
	for _, block := range b.root.Children(kinds...) {
		if b.report.Full() {
			return
		}
		report, queued := b.report, len(b.later)
		if block.Suspect { // its kind is a guess, so nothing in it is worth reporting
			b.report = &syntax.Report{}
		}
		build(block)
		if block.Suspect {
			b.report, b.later = report, b.later[:queued]
		}
	}
}

// afterNames puts off a step until every name is declared.
func (b *builder) afterNames(step func()) { b.later = append(b.later, step) }

func (b *builder) describe(blocks []*syntax.Block, parent *model.About) (index []*model.About) {
	for _, block := range blocks {
		about := &model.About{
			Kind: block.Kind, Name: block.Name, Address: block.Address, Parent: parent, Source: block,
			Label: cmp.Or(b.text(block, "label"), words.Spaced(block.Name)), Aliases: b.texts(block.Get("aliases")),
			Doc: b.text(block, "doc"), Book: b.text(block, "book"), Ruling: b.text(block, "ruling"),
			At: block.At.Position(), Layer: block.At.File.Layer, Gained: block.At.File.Addition,
		}
		if block.Changed != nil {
			about.At, about.Replaces, about.Layer = block.Changed.Position(), new(block.At.Position()), block.Changed.File.Layer
		}
		b.abouts[block] = about
		index = append(append(index, about), b.describe(block.Blocks, about)...)
	}
	return index
}

func (b *builder) heads(heads []*syntax.Block) {
	var round, initiative, defeated, killed, immune *syntax.Value
	for _, head := range heads {
		b.Name, b.Title, b.Doc = head.Name, cmp.Or(b.text(head, "title"), head.Name), b.text(head, "doc")
		b.Layers = append(b.Layers, model.Layer{Name: b.Name, Title: b.Title, File: head.At.File.Name, Builtin: head.At.File.Builtin})
		credit := b.text(head, "credit")
		if credit != "" {
			b.Credits = append(b.Credits, credit)
		}
		round = cmp.Or(head.Get("round"), round)
		initiative = cmp.Or(head.Get("initiative"), initiative)
		defeated = cmp.Or(head.Get("defeated"), defeated)
		killed = cmp.Or(head.Get("killed"), killed)
		immune = cmp.Or(head.Get("immune"), immune)
	}
	if round != nil {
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
		b.Initiative = b.settingAboutSelf("initiative", initiative, formula.Number)
		b.Defeated = b.settingAboutSelf("defeated", defeated, formula.Flag)
		b.Killed = b.settingAboutSelf("killed", killed, formula.Flag)
		b.Immune = b.immunity(immune)
	})
}

// settingAboutSelf types an expression in the ruleset block, if it is there. Only an initiative may roll dice.
func (b *builder) settingAboutSelf(name string, value *syntax.Value, kind formula.Kind) *model.Formula {
	if value == nil {
		return nil
	}
	about := &model.About{Kind: "ruleset", Address: "ruleset." + name, At: value.At.Position()}
	return b.aboutSelf(about, value, formula.Of(kind), name == "initiative")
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

func (b *builder) invariant(block *syntax.Block) {
	holds := b.require(block, "holds", "holds = self.x >= 0")
	if holds != nil {
		b.afterNames(func() {
			b.Invariants = append(b.Invariants, b.aboutSelf(b.abouts[block], holds, formula.Of(formula.Flag), false))
		})
	}
}

func (b *builder) test(block *syntax.Block) {
	script := b.quoted(b.require(block, "script", "script = <<-EOT … EOT"))
	if script == nil {
		return
	}
	start := script.At.Position()
	if strings.HasPrefix(script.At.Text(), "<<") {
		start.Line++
	}
	b.Tests = append(b.Tests, &model.Test{About: b.abouts[block], Script: script.Text(), Start: start})
}
