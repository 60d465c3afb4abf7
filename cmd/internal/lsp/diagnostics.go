package lsp

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/houserule-dev/houserule/lang"
)

var severities = map[string]protocol.DiagnosticSeverity{
	"error":   protocol.DiagnosticSeverityError,
	"warning": protocol.DiagnosticSeverityWarning,
	"note":    protocol.DiagnosticSeverityInformation,
}

// keepPublishing has a goroutine of its own, so that edits that come faster than it can check them are checked as one.
func (s *server) keepPublishing(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-s.changed:
		}
		s.busy.Lock()
		news, editor, several := s.recheck(ctx), s.editor, len(s.workspace.open) > 1
		s.busy.Unlock()
		// If these fail the editor has gone, which ends Serve.
		for _, params := range news {
			_ = s.client.PublishDiagnostics(ctx, params)
		}
		if editor.refreshesLenses {
			go func() { _ = s.client.CodeLensRefresh(ctx) }()
		}
		if editor.refreshesColours && several { // an edit of one file can change what another's names mean
			go func() { _ = s.client.SemanticTokensRefresh(ctx) }()
		}
	}
}

// recheck checks the open files and all that extend them, and gives each list of diagnostics that the editor lacks.
func (s *server) recheck(ctx context.Context) (news []*protocol.PublishDiagnosticsParams) {
	w, found := s.workspace, map[string][]protocol.Diagnostic{}
	for path := range s.published {
		found[path] = nil
	}
	for _, r := range w.inUse() {
		r.history.retry(ctx, r)
		for _, f := range w.findings(r) {
			same := func(d protocol.Diagnostic) bool { return reflect.DeepEqual(d, f.Diagnostic) }
			if !slices.ContainsFunc(found[f.path], same) { // several files may extend the same broken one
				found[f.path] = append(found[f.path], f.Diagnostic)
			}
		}
	}
	// An editor moves its marks as text is typed, so an edited file's are sent again even if they are the same.
	for path, doc := range w.open {
		if !doc.isChecked && w.rulesetOf(path) != "" {
			found[path] = append([]protocol.Diagnostic{}, found[path]...)
			delete(s.published, path)
		}
		doc.isChecked = true
	}
	for _, path := range slices.Sorted(maps.Keys(found)) {
		old, known := s.published[path]
		if known && len(old)+len(found[path]) == 0 || known && reflect.DeepEqual(old, found[path]) {
			continue
		}
		params := &protocol.PublishDiagnosticsParams{URI: w.uriOf(path), Diagnostics: found[path]}
		if doc := w.open[path]; doc != nil {
			params.Version.Set(doc.version)
		}
		news = append(news, params)
	}
	s.published = found
	return news
}

// inUse lists the rulesets that an open file is part of, and lets go of the others.
func (w *workspace) inUse() []*ruleset {
	used := w.using(slices.Collect(maps.Keys(w.open))...)
	maps.DeleteFunc(w.rulesets, func(name string, r *ruleset) bool { return !isBuiltin(name) && !slices.Contains(used, r) })
	maps.DeleteFunc(w.histories, func(name string, _ *history) bool { return w.rulesets[name] == nil })
	return used
}

// A finding is a diagnostic, with the edits that may mend it.
type finding struct {
	protocol.Diagnostic
	path  string
	fixes func() []lang.Edit
}

func newFinding(path string, at protocol.Range, severity protocol.DiagnosticSeverity, message string) finding {
	d := protocol.Diagnostic{Range: at, Severity: severity, Message: protocol.String(message), Source: protocol.NewOptional("houserule")}
	return finding{d, path, func() []lang.Edit { return nil }}
}

func (w *workspace) findings(r *ruleset) (findings []finding) {
	// The paths in a message are shorter to read from where the file is.
	nearer := strings.NewReplacer(filepath.Dir(r.name)+string(filepath.Separator), "")
	if filepath.Dir(r.name) == "/" {
		nearer = strings.NewReplacer()
	}
	for _, d := range r.Diagnostics() {
		at := lang.Range{File: d.File, Start: lang.Position{Line: d.Line, Column: d.Column}, End: lang.Position{Line: d.EndLine, Column: d.EndColumn}}
		message, fixes := nearer.Replace(d.Message), r.Fixes(d)
		if fixes != nil && fixes[0].Text != "" && fixes[0].At.File == at.File && fixes[0].At.Start.Line == at.Start.Line { // the one word of a text
			at = fixes[0].At
		}
		if isBuiltin(d.File) { // which has no place in the editor
			at, message = lang.Range{File: r.name}, fmt.Sprintf("in the built-in %s:%d, %s", d.File, d.Line, message)
		}
		text := w.textOf(r, at.File)
		marked := text.rangeOf(at)
		if marked.Start == marked.End && marked.Start.Character == 0 {
			marked = text.line(at.Start.Line)
		}
		f := newFinding(filepath.Clean(at.File), marked, severities[d.Severity], message)
		f.fixes = func() []lang.Edit { return fixes }
		findings = append(findings, f)
	}
	return append(findings, w.failures(r)...)
}

func (s *server) CodeAction(_ context.Context, p *protocol.CodeActionParams) (actions []protocol.CommandOrCodeAction, _ error) {
	w, path := s.workspace, pathOf(p.TextDocument.URI)
	offered := map[lang.Edit]bool{}
	for _, r := range w.using(path) {
		for _, f := range w.findings(r) {
			if f.path != path || !sharesLines(f.Range, p.Range) {
				continue
			}
			for i, fix := range f.fixes() {
				if !offered[fix] && !isBuiltin(fix.At.File) {
					actions = append(actions, w.quickFix(r, f, fix, i == 0 && fix.Text != ""))
				}
				offered[fix] = true
			}
		}
	}
	v := w.view(p.TextDocument.URI)
	if v != nil && len(p.Context.Only) == 0 {
		actions = append(actions, testActions(v, p.Range)...)
	}
	return actions, nil
}

func (w *workspace) quickFix(r *ruleset, f finding, fix lang.Edit, isBest bool) *protocol.CodeAction {
	action := &protocol.CodeAction{
		Title: fix.Title, Kind: new(protocol.CodeActionKindQuickFix), IsPreferred: &isBest,
		Diagnostics: []protocol.Diagnostic{f.Diagnostic}, Edit: &protocol.WorkspaceEdit{},
	}
	if fix.At.File != f.path {
		action.Title += " in " + filepath.Base(fix.At.File)
	}
	w.addEdits(action.Edit, r, fix)
	return action
}

func sharesLines(a, b protocol.Range) bool {
	return a.Start.Line <= b.End.Line && b.Start.Line <= a.End.Line
}
