package lsp

import (
	"flag"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/houserule-dev/houserule/rulesets"
)

var stride = flag.Int("stride", 0, "cut the games at every so many bytes, and not just at a few places")

// cuts are the ways in which a text is damaged at a byte. Each gives what is left before and after the cursor.
var cuts = map[string]func(before, after string) (string, string){
	"end":   func(before, _ string) (string, string) { return before, "" },
	"start": func(_, after string) (string, string) { return overFFVIII[:len(`ruleset "`)], after },
	"line's end": func(before, after string) (string, string) {
		return before, after[strings.IndexByte(after, '\n'):]
	},
	"line's start": func(before, after string) (string, string) {
		return before[:strings.LastIndexByte(before, '\n')+1], after
	},
	"character": func(before, after string) (string, string) {
		_, size := utf8.DecodeRuneInString(after)
		return before, after[size:]
	},
	"block's end": func(before, after string) (string, string) {
		_, rest, _ := strings.Cut(after, "\n}\n")
		return before, "\n" + rest
	},
}

// A shipped file is edited as a GM's copy of it would be, with the rest of its game in the folder.
type shipped struct{ path, text string }

func shippedFiles() (files []shipped) {
	for _, pattern := range []string{"*.hcl", "*/*.hcl"} {
		for _, path := range must(fs.Glob(rulesets.Files(), pattern)) {
			files = append(files, shipped{path, string(must(fs.ReadFile(rulesets.Files(), path)))})
		}
	}
	return files
}

func TestTruncatedGames(t *testing.T) {
	for i, file := range shippedFiles() {
		random := rand.New(rand.NewPCG(1, uint64(i))) //nolint:gosec // seeded on purpose
		if isChapter := strings.Contains(file.path, "/"); *stride == 0 && isChapter && random.IntN(8) > 0 {
			continue
		}
		t.Run(file.path, func(t *testing.T) {
			s, folder := newBareServer(t)
			err := os.CopyFS(folder, rulesets.Files())
			if err != nil {
				t.Fatal(err)
			}
			places := []int{random.IntN(len(file.text))}
			for at := random.IntN(max(*stride, 1)); *stride > 0 && at < len(file.text); at += *stride {
				places = append(places, at)
			}
			for _, at := range places {
				for !utf8.RuneStart(file.text[at]) {
					at--
				}
				for kind, cut := range cuts {
					before, after := cut(file.text[:at], file.text[at:])
					askEverything(t, s, filepath.Join(folder, file.path), before, after)
					if t.Failed() {
						t.Fatalf("that was without the %s from byte %d", kind, at)
					}
				}
			}
		})
	}
}

func FuzzEditing(f *testing.F) {
	f.Add(base+"item \"i\" { do = \"gain(target, '🔥", "')\" }\r\n")
	f.Add(base+"override \"action.h", "")
	f.Add(base+"test \"t\" {\n script = <<-EOT\n add Ana\n expect Ana.", "\n EOT\n}")
	f.Add(base+"table \"t\" {\n rows = { a = { b = \"2d6\", ", "} }\n}\n/* c */ stat \"s\" { value = \"if true { 1 } else { 2 }\" }")
	f.Add(base+"condition \"c\" {\n duration = \"until end of {self", "}'s next turn\"\n modify \"hp\" { by = 1 }\n}")
	f.Fuzz(func(t *testing.T, before, after string) {
		if !utf8.ValidString(before) || !utf8.ValidString(after) || strings.Contains(before+after, "extends") {
			t.Skip("the protocol carries only Unicode, and the disk is not to be read")
		}
		s, folder := newBareServer(t)
		askEverything(t, s, filepath.Join(folder, "a.hcl"), before, after)
	})
}

// newBareServer has no connection, which would turn a panic into an error.
func newBareServer(t *testing.T) (s *server, folder string) {
	t.Helper()
	folder = t.TempDir()
	return &server{workspace: newWorkspace(gameFolder(filepath.Join(folder, ".games")))}, folder
}

// askEverything makes every request at the place between two texts. Each range in an answer must lie in the file.
func askEverything(t *testing.T, s *server, path, before, after string) {
	t.Helper()
	ctx, id, lines := t.Context(), protocol.TextDocumentIdentifier{URI: uri.File(path)}, textOf(before+after)
	at := protocol.TextDocumentPositionParams{TextDocument: id, Position: textOf(before).end()}
	within := func(r protocol.Range) {
		fits := func(p protocol.Position) bool {
			return int(p.Line) < len(lines) && p.Character <= unitsIn(lines[p.Line])
		}
		if !fits(r.Start) || !fits(r.End) || r.End.Line < r.Start.Line || r.End.Line == r.Start.Line && r.End.Character < r.Start.Character {
			t.Errorf("%v is not a range of the file", r)
		}
	}
	s.setText(id.URI, 1, before+after)
	for _, p := range s.recheck(ctx) {
		for _, d := range p.Diagnostics {
			if p.URI == id.URI {
				within(d.Range)
			}
		}
	}
	for _, item := range must(s.Completion(ctx, &protocol.CompletionParams{TextDocumentPositionParams: at})).(*protocol.CompletionList).Items {
		within(item.TextEdit.(*protocol.TextEdit).Range)
	}
	for _, symbol := range must(s.DocumentSymbol(ctx, &protocol.DocumentSymbolParams{TextDocument: id})).(protocol.DocumentSymbolSlice) {
		within(symbol.Range)
		within(protocol.Range{Start: symbol.Range.Start, End: symbol.SelectionRange.Start})
		within(protocol.Range{Start: symbol.SelectionRange.End, End: symbol.Range.End})
	}
	must(s.CodeAction(ctx, &protocol.CodeActionParams{TextDocument: id, Range: protocol.Range{End: lines.end()}}))
	must(s.Hover(ctx, &protocol.HoverParams{TextDocumentPositionParams: at}))
	must(s.SignatureHelp(ctx, &protocol.SignatureHelpParams{TextDocumentPositionParams: at}))
	must(s.Definition(ctx, &protocol.DefinitionParams{TextDocumentPositionParams: at}))
	must(s.References(ctx, &protocol.ReferenceParams{TextDocumentPositionParams: at}))
	must(s.CodeLens(ctx, &protocol.CodeLensParams{TextDocument: id}))
	must(s.SemanticTokensFull(ctx, &protocol.SemanticTokensParams{TextDocument: id}))
	must(s.Formatting(ctx, &protocol.DocumentFormattingParams{TextDocument: id}))
	_, _ = s.Rename(ctx, &protocol.RenameParams{TextDocumentPositionParams: at, NewName: "renamed"}) // it may well refuse
}
