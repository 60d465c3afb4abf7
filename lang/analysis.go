package lang

import (
	"cmp"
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
		Tests: l.Tests, TestsOf: l.testsOf, Without: l.without,
	}}
	loaded := load(a.source, check.Config{Settings: l.Options, Lint: l.Lint})
	game, report := loaded.game, loaded.report
	a.files = report.Files
	a.index = sync.OnceValue(func() *index {
		if loaded.info != nil {
			return newIndex(loaded)
		}
		return newIndex(a.checkAgain(a.Files(), model.Position{}))
	})
	if game != nil {
		a.game = game.Heads[0].At.File.Source()
		game.Blame(report, ownErrors(a.source, game))
	}
	if loaded.rules != nil && loaded.info != nil {
		a.warnOfMissingNeeds(game, report)
	}
	a.findings = report.Findings()
	a.diagnostics = diagnosticsOf(a.findings)
	switch {
	case report.Errors > 0:
		a.err = a.Diagnostics()
	case loaded.err != nil:
		a.err = loaded.err
	default:
		l.Files, l.Games, l.Lint, l.Read, l.Cache = game.Files, game.Builtins, false, nil, nil
		a.rules = &Ruleset{model: loaded.rules, source: nameOrPath, loader: l.clone(), findings: a.diagnostics, contested: game.Contested}
	}
	return a
}

// A loading is what came of one pass over some files. What is wrong with them is in the report, which is never nil.
type loading struct {
	report *syntax.Report
	game   *layers.Game
	rules  *model.Ruleset
	info   *check.Info
	err    error
}

// load takes some files from syntax, through layers, to a checked model.
func load(source layers.Source, config check.Config) loading {
	report := &syntax.Report{}
	game, err := layers.Load(source, report)
	isPointless := report.Muted() && config.Info == nil // since nothing that it found would be shown
	if game == nil || isPointless {
		return loading{report: report, game: game, err: err}
	}
	if config.Lint && game.HasOwnChapters() {
		config.Info = &check.Info{} // for warnOfMissingNeeds
	}
	rules, err := check.Ruleset(game, config, report)
	return loading{report, game, rules, config.Info, err}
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
			source.Names, source.TestsOf = []string{game.Heads[layer].At.File.Name}, 0
			alone[layer] = load(source, check.Config{}).report
		}
		return slices.ContainsFunc(alone[layer].ErrorsFound(), f.Same)
	}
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

// checkAgain checks some texts of the analysis's files, and notes what each name means. That takes longer than
// finding the mistakes, and is often not wanted, so it is left until it is.
func (a *Analysis) checkAgain(texts map[string]string, typing model.Position) loading {
	files := map[string][]byte{}
	for name, text := range texts {
		files[name] = []byte(text)
	}
	source := a.source
	source.Read, source.Typing = Loader{Files: files}.read, typing
	return load(source, check.Config{Settings: a.options, Info: &check.Info{}})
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

// Outline lists the blocks of one of Files as they are written, each before those in it. Its symbols have only a
// Kind, a Name, their places and a Parent.
func (a *Analysis) Outline(file string) []*Symbol {
	start, ok := a.place(file, Position{})
	if !ok {
		return nil
	}
	return outline(start.File.Written, nil)
}

func outline(block *syntax.Block, parent *Symbol) (symbols []*Symbol) {
	for _, child := range block.Blocks {
		symbol := &Symbol{Kind: child.Kind, Name: strings.Join(child.Labels, " "), At: rangeOf(child.NameAt.Unquoted()), Whole: rangeOf(child.Whole), Parent: parent}
		symbols = append(append(symbols, symbol), outline(child, symbol)...)
	}
	return symbols
}

// An Edit is some text to write in place of a range.
type Edit struct {
	At   Range
	Text string
	// Title, in a fix, says what it does.
	Title string
}

// Fixes lists the edits of which any one may mend one of Diagnostics. Every "did you mean" has one.
func (a *Analysis) Fixes(d Diagnostic) (edits []Edit) {
	i := slices.Index(a.diagnostics, d)
	if i < 0 {
		return nil
	}
	for _, fix := range a.findings[i].Fixes() {
		edits = append(edits, Edit{rangeOf(fix.At), fix.Text, cmp.Or(fix.Title, "Change to "+fix.Text)})
	}
	return edits
}

// Sides gives the two house rules to choose from, if one of Diagnostics is a disagreement that choosing settles.
func (a *Analysis) Sides(d Diagnostic) []model.Side {
	i := slices.Index(a.diagnostics, d)
	if i < 0 {
		return nil
	}
	return a.findings[i].Sides
}

// Rename lists the edits that give another name to what is declared at a place, which may have been found by another
// Analysis of the same file. A use of an alias stays as it is. Whether the name is free is for the next check to say.
func (a *Analysis) Rename(declared Range, name string) (edits []Edit) {
	x := a.index()
	for _, m := range slices.Concat(x.definitions, x.uses) {
		if m.symbol.At != declared {
			continue
		}
		written, renamed := m.at.Text(), name
		if m.symbol.Parent != nil && m.symbol.Parent.At == declared { // the maximum of a pool
			renamed = strings.TrimSuffix(m.symbol.Name, m.symbol.Parent.Name) + name
		}
		if strings.Contains(written, " ") && syntax.IsName(m.symbol.Name) {
			renamed = words.Spaced(renamed)
		}
		if words.Fold(written) == words.Fold(m.symbol.Name) {
			edits = append(edits, Edit{At: rangeOf(m.at), Text: renamed})
		}
	}
	return edits
}
