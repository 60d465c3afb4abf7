package lsp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf16"

	"go.lsp.dev/protocol"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/rulesets"
)

// Formatting leaves a file with a syntax error alone, and says nothing, since the error is marked already.
func (s *server) Formatting(_ context.Context, p *protocol.DocumentFormattingParams) ([]protocol.TextEdit, error) {
	v := s.workspace.view(p.TextDocument.URI)
	if v == nil || isBuiltin(v.file) {
		return nil, nil
	}
	content := s.workspace.open[v.file].text
	formatted, err := lang.Format(v.file, []byte(content))
	if err != nil || slices.Equal(textOf(string(formatted)), v.text) {
		return nil, nil
	}
	edit := protocol.TextEdit{Range: protocol.Range{End: v.text.end()}, NewText: string(formatted)}
	if strings.Contains(content, "\r\n") {
		edit.NewText = strings.ReplaceAll(edit.NewText, "\n", "\r\n")
	}
	return []protocol.TextEdit{edit}, nil
}

func (s *server) PrepareRename(_ context.Context, p *protocol.PrepareRenameParams) (protocol.PrepareRenameResult, error) {
	v, c := s.workspace.cursor(p.TextDocumentPositionParams)
	if v == nil {
		return nil, nil
	}
	err := canRename(c.Symbol)
	if err != nil {
		return nil, err
	}
	return &protocol.PrepareRenamePlaceholder{Range: v.text.rangeOf(c.Name), Placeholder: c.Symbol.Name}, nil
}

func canRename(symbol *lang.Symbol) error {
	switch {
	case symbol == nil:
		return errors.New("there is no name here to change; put the cursor on one")
	case !isDeclared(symbol):
		return refusal("%s is part of the language, so it keeps its name", symbol.Name)
	case isBuiltin(symbol.At.File):
		return refusal("%s belongs to the built-in %s, so it keeps its name", symbol.Name, rulesets.NameOf(symbol.At.File))
	case symbol.Kind == "chapter":
		return refusal("a chapter has the name of its file; rename the file, and then follow the errors")
	case symbol.Parent != nil && symbol.Parent.At == symbol.At:
		return refusal("%s is named after %s; rename that", symbol.Name, symbol.Parent.Name)
	}
	return nil
}

func refusal(format string, args ...any) error {
	return errors.New(withoutLinks(fmt.Sprintf(format, args...)))
}

// Rename tries the new name first, and changes nothing if the rules would then have a mistake.
func (s *server) Rename(_ context.Context, p *protocol.RenameParams) (*protocol.WorkspaceEdit, error) {
	w := s.workspace
	v, c := w.cursor(p.TextDocumentPositionParams)
	if v == nil {
		return nil, nil
	}
	err := canRename(c.Symbol)
	if err != nil {
		return nil, err
	}
	edit, affected := &protocol.WorkspaceEdit{}, w.seeing(v, c.Symbol)
	for _, r := range affected {
		if mistake, found := firstError(r); found { // some uses may be hidden behind it
			return nil, refusal("mend the mistake at %s:%d first, so that no use of the name is missed", filepath.Base(mistake.File), mistake.Line)
		}
		w.addEdits(edit, r, r.Rename(c.Symbol.At, strings.TrimSpace(p.NewName))...)
	}
	for _, r := range affected {
		if mistake, found := firstError(w.analyze(r.name, w.readingWith(r, edit))); found {
			return nil, refusal("nothing was renamed, since with the name %s: %s", words.Quote(p.NewName), mistake.Message)
		}
	}
	return edit, nil
}

func firstError(r *ruleset) (lang.Diagnostic, bool) {
	for _, d := range r.Diagnostics() {
		if d.Severity == "error" {
			return d, true
		}
	}
	return lang.Diagnostic{}, false
}

// readingWith reads a ruleset's files as they would be after some edits, each of which is within a line.
func (w *workspace) readingWith(r *ruleset, edit *protocol.WorkspaceEdit) func(path string) ([]byte, error) {
	return func(path string) ([]byte, error) {
		changes := edit.Changes[w.uriOf(path)]
		if changes == nil {
			return w.read(path)
		}
		lines := slices.Clone(w.textOf(r, path))
		lastFirst := func(a, b protocol.TextEdit) int { return cmp.Compare(b.Range.Start.Character, a.Range.Start.Character) }
		for _, change := range slices.SortedFunc(slices.Values(changes), lastFirst) {
			start, end := change.Range.Start, change.Range.End
			units := utf16.Encode([]rune(lines[start.Line]))
			lines[start.Line] = string(utf16.Decode(units[:start.Character])) + change.NewText + string(utf16.Decode(units[end.Character:]))
		}
		return []byte(strings.Join(lines, "\n")), nil
	}
}
