package lang

import (
	"maps"
	"slices"
	"sync"

	"github.com/houserule-dev/houserule/lang/internal/check"
	"github.com/houserule-dev/houserule/lang/internal/layers"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/model"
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
	cache       *Cache
	index       func() *index
}

// A Position is a place in a file. Line and Column count from 1; Column counts characters.
type Position struct{ Line, Column int }

// A Range is a stretch of a file, up to but not including End. A built-in game's file is NAME.hcl, and
// those of what it has gained are NAME/*.hcl.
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
	a := &Analysis{cache: l.Cache}
	source := layers.Source{
		Names: append([]string{nameOrPath}, l.With...), Read: l.read, Builtins: l.builtins, Parsed: l.Cache.files(),
		Tests: l.Tests, TestsOf: l.testsOf, Plan: l.plan,
	}
	loaded := load(source, check.Config{Settings: l.Options, Lint: l.Lint})
	report, err := loaded.report, loaded.err
	if loaded.game != nil {
		l.Files, l.Lint, l.Read, l.Cache = loaded.game.Files, false, nil, nil
		a.rules = &Ruleset{model: loaded.model, source: nameOrPath, loader: l.clone(), contested: loaded.game.Contested, plan: loaded.game.Followed()}
		blame(source, loaded.game, report)
	}
	a.diagnostics, a.files = diagnosticsOf(report), report.Files
	a.findings, a.source = report.Findings(), source
	a.source.Plan, a.options = loaded.plan, maps.Clone(l.Options)
	a.index = sync.OnceValue(func() *index {
		x, _ := a.indexOf(a.Files(), model.Position{})
		return x
	})
	switch {
	case report.Errors > 0:
		a.rules, a.err = nil, a.Diagnostics()
	case err != nil:
		a.rules, a.err = nil, err
	default:
		a.rules.findings = a.diagnostics
	}
	return a
}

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
	source.Read, source.Parsed, source.Typing = Loader{Files: files}.read, a.cache.files(), typing
	report := loadOnce(source, check.Config{Settings: a.options, Info: info}).report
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
