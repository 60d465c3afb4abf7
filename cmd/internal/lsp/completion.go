package lsp

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/houserule-dev/houserule/cmd/internal/ruletest"
	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/words"
)

func (s *server) Completion(ctx context.Context, p *protocol.CompletionParams) (protocol.CompletionResult, error) {
	list := &protocol.CompletionList{}
	var found []lang.Completion
	v, cursor := s.workspace.cursor(p.TextDocumentPositionParams)
	switch {
	case v == nil:
		v, found = s.workspace.completeNewFile(p.TextDocument.URI, p.Position)
	case isBuiltin(v.file):
	case cursor.Script != nil:
		found, list.IsIncomplete = v.completeCommand(ctx, cursor.Script, v.text.fromEditor(p.Position)), true
	default:
		found = v.Complete(v.file, v.text.fromEditor(p.Position))
	}
	if len(found) > 0 && found[0].Kind == "game" {
		found = append(found, s.workspace.filesLike(found[0], v.file)...)
	}
	for i, c := range found {
		item := s.editor.item(c, v.text)
		item.SortText.Set(fmt.Sprintf("%05d", i))
		list.Items = append(list.Items, item)
		// An editor shuts the list at the end of a word, unless it is told to ask again.
		list.IsIncomplete = list.IsIncomplete || strings.ContainsAny(c.Label, ". ")
	}
	return list, nil
}

// filesLike offers the other rule files, as seen from one, in the way that a built-in game is offered.
func (w *workspace) filesLike(game lang.Completion, from string) (found []lang.Completion) {
	for _, path := range slices.Sorted(maps.Keys(w.nearby.files())) {
		relative, err := filepath.Rel(filepath.Dir(from), path)
		if err != nil || path == from || w.rulesetOf(path) != path {
			continue
		}
		if filepath.IsLocal(relative) {
			relative = "./" + relative
		}
		label := filepath.ToSlash(relative)
		snippet := strings.Replace(game.Snippet, game.Label, snippetMarks.Replace(label), 1)
		found = append(found, lang.Completion{Label: label, Kind: game.Kind, Detail: "rule file", At: game.At, Snippet: snippet})
	}
	return found
}

var atMostOneWord = words.Pattern(`\A(\s*#.*\n)*\s*\w*\s*\z`)

// completeNewFile offers the block that would make a file ours, if it is nobody's yet.
func (w *workspace) completeNewFile(address uri.URI, p protocol.Position) (*view, []lang.Completion) {
	path := pathOf(address)
	doc := w.open[path]
	if doc == nil || !atMostOneWord().MatchString(doc.text) {
		return nil, nil
	}
	v := &view{w.analyze(path, w.read), path, textOf(doc.text)}
	return v, slices.DeleteFunc(v.Complete(path, v.text.fromEditor(p)), func(c lang.Completion) bool { return c.Label != "ruleset" })
}

// completeCommand plays a script so far, so that its characters are at the table, and completes as the prompt would.
func (v *view) completeCommand(ctx context.Context, script []string, p lang.Position) (found []lang.Completion) {
	if v.history.playable == nil || len(script) == 0 {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	table, last := ruletest.NewTable(v.history.playable), len(script)-1
	for _, line := range script[:last] {
		_, _ = table.Do(ctx, line) // running the test tells of a line that fails
	}
	typed := strings.TrimLeft(script[last], " \t")
	lines := table.Complete(typed)
	// Only the last word or name is offered, from where all the lines still agree with what is typed.
	kept := typed[:strings.LastIndexAny(typed, " .(![")+1]
	for slices.ContainsFunc(lines, func(line string) bool { return !strings.HasPrefix(line, kept) }) {
		kept = kept[:strings.LastIndexByte(kept[:len(kept)-1], ' ')+1]
	}
	at := lang.Range{Start: p, End: p}
	at.Start.Column -= utf8.RuneCountInString(typed[len(kept):])
	for _, line := range lines {
		word := strings.TrimSpace(line[len(kept):])
		found = append(found, lang.Completion{Label: word, Kind: "word", At: at, Snippet: snippetMarks.Replace(word)})
	}
	return found
}

var (
	snippetMarks = strings.NewReplacer(`\`, `\\`, "$", `\$`)
	snippetPart  = words.Pattern(`\\(.)|\$\d|\$\{\d:((?:\\.|[^}\\])*)\}`)
)

// plainly gives a snippet as it would be if nothing were filled in.
func plainly(snippet string) string {
	return snippetPart().ReplaceAllStringFunc(snippet, func(part string) string {
		match := snippetPart().FindStringSubmatch(part)
		return match[1] + plainly(match[2])
	})
}

func (a abilities) item(c lang.Completion, t text) protocol.CompletionItem {
	edit := &protocol.TextEdit{Range: t.rangeOf(c.At), NewText: plainly(c.Snippet)}
	item := protocol.CompletionItem{Label: c.Label, Kind: lookOf(c.Kind).completion, TextEdit: edit}
	if a.snippets && edit.NewText != c.Snippet {
		edit.NewText, item.InsertTextFormat = c.Snippet, protocol.InsertTextFormatSnippet
	}
	if c.Detail != "" {
		item.Detail.Set(c.Detail)
	}
	if c.Doc != "" {
		item.Documentation = protocol.String(c.Doc)
	}
	if c.More && a.suggest != "" {
		item.Command = protocol.Command{Title: "Suggest", Command: a.suggest}
	}
	return item
}
