// Package check owns the step from a tree of blocks to a model.Ruleset: it declares every name, types every
// expression, and warns of what is legal but surely wrong.
package check

import (
	"cmp"
	"slices"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/internal/layers"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
)

// A builder declares a game's blocks in a Ruleset.
type builder struct {
	*model.Ruleset
	reader
	game   *layers.Game
	root   *syntax.Block
	abouts map[*syntax.Block]*model.About
	// later holds the typing of expressions, which waits until every name is declared.
	later []func()
	// inferring lists the addresses whose types are being worked out, each for the sake of the one before.
	inferring []string
	// declared has the stats of each stat or pool block, less the maxima.
	declared map[*syntax.Block][]*model.Stat
	signs    map[*model.Stat]*formula.Signature
	// actionScopes has the variables of each action.
	actionScopes map[*model.Action]*formula.Scope
	// owners has the owner of each during.
	owners map[*syntax.Block]owner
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
	b := newBuilder(game, config.Info, report)
	b.Index = b.describe(game.Root.Blocks, nil)
	b.Disabled = b.describe(game.Disabled, nil)
	b.Waived = b.describe(game.Waived, nil)

	// Names come first, then what types and constants depend on, then everything else.
	b.each(b.nameTable, "table")
	b.each(b.nameStat, "stat", "pool")
	b.Schema.DiceStats = new(*b.Schema.Stats)
	b.Schema.DiceStats.Name = "dice_stat"
	b.each(b.nameCondition, "condition")
	b.each(b.nameItem, "item")
	b.tagItems(game.Disabled)
	b.each(b.nameFeature, "feature")
	b.each(b.unit, "unit")
	b.each(b.event, "event")
	b.each(b.stat, "stat", "pool")
	b.each(b.option, "option")
	badSetting := b.applySettings(config.Settings)
	b.heads(game.Heads)
	b.tops(game.Tops)
	b.each(b.table, "table")
	b.facts(b.Schema.Conditions, "condition")
	b.facts(b.Schema.Items, "item")
	b.facts(b.Schema.Features, "feature")
	b.each(b.formula, "formula")
	b.each(b.condition, "condition")
	b.each(b.item, "item")
	b.each(b.feature, "feature")
	b.each(b.action, "action")
	b.each(b.borrowWords, "action")
	b.each(b.phrases, "action")
	b.each(b.choice, "choice")
	b.each(b.threshold, "threshold")
	b.each(b.tactic, "tactic")
	b.featureTactics()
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
	b.Timers = timersAmong(b.On)
	b.finishStats()
	b.markOwners()
	builtins, err := command.BuiltinPhrases(b.Schema)
	if config.Lint && report.Errors == 0 {
		linter{b.Ruleset, &b.reader}.lint(builtins)
	}
	b.Phrases = append(b.Phrases, builtins...)
	return b.Ruleset, err
}

func newBuilder(game *layers.Game, info *Info, report *syntax.Report) *builder {
	schema := &formula.Schema{
		Stats: &formula.Set{Name: "stat"}, Conditions: &formula.Set{Name: "condition"}, Items: &formula.Set{Name: "item"},
		Tables: map[string]*formula.Set{}, Options: map[string]*formula.Node{},
		Tags: map[string][]formula.Value{}, ItemTags: map[string][]formula.Value{},
		Actions: map[string]*formula.Signature{}, Choices: map[string]*formula.Signature{}, Formulas: map[string]*formula.Signature{},
		Units: formula.StandardUnits(), Families: map[string]*formula.Family{}, Features: &formula.Set{Name: "feature"},
	}
	return &builder{
		Ruleset: &model.Ruleset{TemplateNames: &formula.Set{Name: "template"}, Schema: schema},
		reader:  reader{report: report, schema: schema, info: info, typed: map[*syntax.Value]*formula.Node{}, wordSets: map[string]*formula.Set{}},
		game:    game, root: game.Root, abouts: map[*syntax.Block]*model.About{},
		declared: map[*syntax.Block][]*model.Stat{}, signs: map[*model.Stat]*formula.Signature{},
		actionScopes: map[*model.Action]*formula.Scope{}, owners: map[*syntax.Block]owner{},
	}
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

// holdBack builds something, and gives the steps that it put off, for the caller to run when it is ready.
func (b *builder) holdBack(build func()) (run func()) {
	queued := len(b.later)
	build()
	steps := slices.Clone(b.later[queued:])
	b.later = b.later[:queued]
	return func() {
		for _, step := range steps {
			step()
		}
	}
}

func (b *builder) describe(blocks []*syntax.Block, parent *model.About) (index []*model.About) {
	typed := b.typed
	for _, block := range blocks {
		about := &model.About{
			Kind: block.Kind, Name: block.Name, Address: block.Address, Parent: parent, Source: block,
			Label: cmp.Or(b.text(block, "label"), words.Spaced(block.Name)), Aliases: b.texts(block.Get("aliases")), Public: b.flag(block, "public"),
			Doc: b.text(block, "doc"), Book: b.text(block, "book"), Ruling: b.text(block, "ruling"),
			At: block.At.Position(), Layer: block.At.File.Layer,
			Figures: func() []model.Figure { return figuresOf(block, typed) },
		}
		if block.Changed != nil {
			about.At, about.Replaces, about.Layer = block.Changed.Position(), new(block.At.Position()), block.Changed.File.Layer
		}
		b.abouts[block] = about
		index = append(append(index, about), b.describe(block.Blocks, about)...)
	}
	return index
}

func blockOf(about *model.About) *syntax.Block {
	block, _ := about.Source.(*syntax.Block)
	return block
}
