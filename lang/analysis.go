package lang

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/houserule-dev/houserule/lang/internal/check"
	"github.com/houserule-dev/houserule/lang/internal/layers"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
)

// An Analysis is all that could be learnt from some rule files, however many mistakes they have. It never
// changes, and is safe for concurrent use.
type Analysis struct {
	rules       *Ruleset
	err         error
	diagnostics Diagnostics
	findings    []syntax.Finding // one for each diagnostic
	files       []*syntax.File
	source      layers.Source
	options     map[string]string
	game        string
	index       func() *index
}

// A Position is a place in a file. Line and Column count from 1; Column counts characters.
type Position struct{ Line, Column int }

// A Range is a stretch of a file, up to but not including End. A built-in game's file is NAME.hcl, and
// those of its chapters are NAME/*.hcl.
type Range struct {
	File       string
	Start, End Position
}

// A Symbol is something that has a name.
type Symbol struct {
	// Kind is the kind of its block, or else row, column, word (one of some values), variable or function.
	Kind string
	Name string
	// Address is empty for what is not a block.
	Address string
	// Type is worded as in messages: "a whole number". It is empty if there is none, or a mistake hides it.
	Type string
	// Usage is how to call an action, formula or function.
	Usage             string
	Doc, Book, Ruling string
	// At is the name where it is declared, and Whole the declaration. What the language provides has neither.
	At, Whole Range
	Parent    *Symbol
}

// A Use is a mention of a Symbol, by its name or an alias.
type Use struct {
	At     Range
	Symbol *Symbol
}

// Analyze reads a built-in game or a rule file as Load does, and keeps what it learns on the way.
func (l Loader) Analyze(nameOrPath string) *Analysis {
	a := &Analysis{options: maps.Clone(l.Options), source: layers.Source{
		Names: append([]string{nameOrPath}, l.With...), Read: l.read, Copies: l.Games, Parsed: l.Cache.files(),
		Tests: l.Tests, TestsOf: l.testsOf,
	}}
	report := &syntax.Report{}
	game, rules, err := load(a.source, check.Config{Settings: l.Options, Lint: l.Lint}, report)
	a.files = report.Files
	a.index = sync.OnceValue(func() *index {
		x, _ := a.indexOf(a.Files(), model.Position{})
		return x
	})
	if game != nil {
		a.game = game.Heads[0].At.File.Source()
		game.Blame(report, ownErrors(a.source, game))
	}
	if rules != nil && l.Lint {
		a.warnOfMissingNeeds(game, report)
	}
	a.diagnostics, a.findings = diagnosticsOf(report), report.Findings()
	switch {
	case report.Errors > 0:
		a.err = a.Diagnostics()
	case err != nil:
		a.err = err
	default:
		l.Files, l.Games, l.Lint, l.Read, l.Cache = game.Files, game.Builtins, false, nil, nil
		a.rules = &Ruleset{model: rules, source: nameOrPath, loader: l.clone(), findings: a.diagnostics, contested: game.Contested}
	}
	return a
}

// load takes some files from syntax, through layers, to a checked model. What is wrong with them is in the report.
func load(source layers.Source, config check.Config, report *syntax.Report) (*layers.Game, *model.Ruleset, error) {
	game, err := layers.Load(source, report)
	isPointless := report.Muted() && config.Info == nil // since nothing that it found would be shown
	if game == nil || isPointless {
		return game, nil, err
	}
	rules, err := check.Ruleset(game, config, report)
	return game, rules, err
}

// ownErrors gives a test of whether an error is there even without the layers above and beside its file. Only loading
// that layer alone can tell, and a built-in game has none.
func ownErrors(source layers.Source, game *layers.Game) func(syntax.Finding) bool {
	alone := map[int]*syntax.Report{}
	return func(f syntax.Finding) bool {
		layer := f.At.File.Layer
		if f.At.File.Builtin {
			return false
		}
		if alone[layer] == nil {
			source.Names, source.TestsOf, alone[layer] = []string{game.Heads[layer].At.File.Name}, 0, &syntax.Report{}
			_, _, _ = load(source, check.Config{}, alone[layer]) // only the report matters
		}
		return slices.ContainsFunc(alone[layer].ErrorsFound(), f.Same)
	}
}

// warnOfMissingNeeds finds where a file counts on a chapter that could be left out without it.
func (a *Analysis) warnOfMissingNeeds(game *layers.Game, report *syntax.Report) {
	files := map[string]*syntax.File{}
	hasChapters := false
	for _, file := range a.files {
		files[file.Name] = file
		hasChapters = hasChapters || file.Chapter != "" && slices.Contains(game.Tops, file.Layer)
	}
	if !hasChapters {
		return
	}
	warned := map[[2]*syntax.File]bool{}
	for _, use := range a.index().uses {
		user, declarer := files[use.at.File.Name], files[use.symbol.At.File]
		if declarer == nil || warned[[2]*syntax.File{user, declarer}] || !game.Lacks(user, declarer) || canDoWithout(use) {
			continue
		}
		warned[[2]*syntax.File{user, declarer}] = true
		remedy := "add " + words.Quote(declarer.Chapter) + " to this chapter's needs = […]"
		if user.Chapter == "" {
			remedy = "move this rule into that chapter, with an override if it is part of a block"
		}
		at := syntax.Range{File: user, From: use.at.From, To: use.at.To}
		report.Warnf(at, "%s is in the chapter %s, so leaving that out would break this; %s", use.symbol.Name, declarer.Chapter, remedy)
	}
}

// canDoWithout reports whether a use is in a block that is sound even if what it names is left out.
func canDoWithout(use mention) bool {
	for _, b := range use.at.File.Written.Blocks {
		if b.Whole.Holds(use.at) {
			isEntry := strings.HasPrefix(strings.TrimSpace(use.at.File.Text[use.at.To:]), "=") && use.symbol.Parent == nil
			return b.Kind == "ruleset" && use.symbol.Kind == "chapter" || b.Kind == "test" || b.Kind == "template" && isEntry
		}
	}
	return false
}

// Game names the base game, as Load would be given it. It is "" if that could not be found.
func (a *Analysis) Game() string { return a.game }

// Ruleset gives what Load would.
func (a *Analysis) Ruleset() (*Ruleset, error) { return a.rules, a.err }

// Diagnostics lists the errors, warnings and notes.
func (a *Analysis) Diagnostics() Diagnostics { return slices.Clone(a.diagnostics) }

// Files gives the text of each file that was read, by name, as positions count it: decoded, and with \n for
// every line break.
func (a *Analysis) Files() map[string]string {
	texts := map[string]string{}
	for _, file := range a.files {
		texts[file.Name] = file.Text
	}
	return texts
}

// Uses lists every mention of a symbol but its declaration, in the order of the files.
func (a *Analysis) Uses() (uses []Use) {
	for _, m := range a.index().uses {
		uses = append(uses, Use{rangeOf(m.at), m.symbol})
	}
	return uses
}

// indexOf checks some texts of the analysis's files, and notes what each name means. That takes longer than
// finding the mistakes, and is often not wanted, so it is a check of its own.
func (a *Analysis) indexOf(texts map[string]string, typing model.Position) (*index, *syntax.Report) {
	files := map[string][]byte{}
	for name, text := range texts {
		files[name] = []byte(text)
	}
	source, info := a.source, &check.Info{}
	source.Read, source.Typing = Loader{Files: files}.read, typing
	report := &syntax.Report{}
	_, _, _ = load(source, check.Config{Settings: a.options, Info: info}, report) // Info has all that is wanted
	return newIndex(report.Files, info), report
}

// place finds a position in one of the files.
func (a *Analysis) place(file string, p Position) (syntax.Range, bool) {
	files := a.index().files
	i := slices.IndexFunc(files, func(f *syntax.File) bool { return f.Name == file })
	if i < 0 {
		return syntax.Range{}, false
	}
	offset := files[i].Offset(p.Line, p.Column)
	return syntax.Range{File: files[i], From: offset, To: offset}, true
}

func rangeOf(r syntax.Range) Range {
	public := Range{File: r.File.Name}
	public.Start.Line, public.Start.Column = r.File.Place(r.From)
	public.End.Line, public.End.Column = r.File.Place(r.To)
	return public
}
