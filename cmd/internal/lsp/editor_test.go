package lsp

import (
	"context"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// An editor talks to a server over a pipe, as a real one does.
type editor struct {
	protocol.UnimplementedClient
	t         *testing.T
	server    protocol.Server
	folder    string
	texts     map[string]string
	version   int32
	published chan *protocol.PublishDiagnosticsParams
	messages  chan string
	waiting   []*protocol.PublishDiagnosticsParams
}

func newEditor(t *testing.T, files map[string]string) *editor {
	t.Helper()
	return startEditor(t, files, func(p *protocol.InitializeParams, folder string) {
		p.WorkspaceFolders = protocol.NewNullable([]protocol.WorkspaceFolder{{URI: uri.File(folder)}})
	})
}

// startEditor leaves it to nameFolder to tell the server where the files are.
func startEditor(t *testing.T, files map[string]string, nameFolder func(*protocol.InitializeParams, string)) *editor {
	t.Helper()
	e := &editor{
		t: t, folder: filepath.Join(t.TempDir(), "my rülés"), texts: map[string]string{},
		published: make(chan *protocol.PublishDiagnosticsParams, 1000), messages: make(chan string, 100),
	}
	for name, text := range files {
		e.save(name, text)
	}
	ours, theirs := net.Pipe()
	ended, games := make(chan error), t.TempDir()
	go func() { ended <- Serve(t.Context(), theirs, games) }()
	conn := jsonrpc2.NewConn(jsonrpc2.NewStream(ours), jsonrpc2.WithCodec(codec{}))
	conn.Go(context.WithoutCancel(t.Context()), protocol.ClientHandler(e, jsonrpc2.MethodNotFoundHandler))
	e.server = protocol.ServerDispatcher(conn)
	t.Cleanup(func() {
		_ = conn.Close()
		t.Log("the server ended with", <-ended)
	})
	params := &protocol.InitializeParams{}
	nameFolder(params, e.folder)
	must(e.server.Initialize(t.Context(), params))
	return e
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (e *editor) PublishDiagnostics(_ context.Context, p *protocol.PublishDiagnosticsParams) error {
	e.published <- p
	return nil
}

func (e *editor) ShowMessage(_ context.Context, p *protocol.ShowMessageParams) error {
	e.messages <- p.Message
	return nil
}

func (e *editor) path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(e.folder, name)
}

func (e *editor) id(name string) protocol.TextDocumentIdentifier {
	return protocol.TextDocumentIdentifier{URI: uri.File(e.path(name))}
}

func (e *editor) save(name, text string) {
	must(0, os.MkdirAll(filepath.Dir(e.path(name)), 0o700))
	must(0, os.WriteFile(e.path(name), []byte(text), 0o600))
}

func (e *editor) text(name string) string {
	if text, isOpen := e.texts[e.path(name)]; isOpen {
		return text
	}
	return string(must(os.ReadFile(e.path(name))))
}

// write opens or changes a file, and gives the place of the ‸ in the text.
func (e *editor) write(name, marked string) protocol.TextDocumentPositionParams {
	text, id := strings.Replace(marked, "‸", "", 1), e.id(name)
	e.version++
	if _, isOpen := e.texts[e.path(name)]; isOpen {
		must(0, e.server.DidChange(e.t.Context(), &protocol.DidChangeTextDocumentParams{
			TextDocument:   protocol.VersionedTextDocumentIdentifier{TextDocumentIdentifier: id, Version: e.version},
			ContentChanges: []protocol.TextDocumentContentChangeEvent{&protocol.TextDocumentContentChangeWholeDocument{Text: text}},
		}))
	} else {
		must(0, e.server.DidOpen(e.t.Context(), &protocol.DidOpenTextDocumentParams{TextDocument: protocol.TextDocumentItem{URI: id.URI, Version: e.version, Text: text}}))
	}
	e.texts[e.path(name)] = text
	before, _, _ := strings.Cut(marked, "‸")
	column := len(utf16.Encode([]rune(before[strings.LastIndexByte(before, '\n')+1:])))
	return protocol.TextDocumentPositionParams{TextDocument: id, Position: protocol.Position{Line: unsigned(strings.Count(before, "\n")), Character: unsigned(column)}}
}

// diagnostics waits for the next list for a file.
func (e *editor) diagnostics(name string) []protocol.Diagnostic {
	e.t.Helper()
	for i := 0; ; i++ {
		if i == len(e.waiting) {
			select {
			case p := <-e.published:
				e.waiting = append(e.waiting, p)
			case <-time.After(time.Minute):
				e.t.Fatalf("nothing was published for %s", name)
			}
		}
		if p := e.waiting[i]; p.URI == e.id(name).URI {
			e.waiting = append(e.waiting[:i], e.waiting[i+1:]...)
			return p.Diagnostics
		}
	}
}

// split cuts a text at the ends of a range, by the protocol's rules and none of the server's code.
func split(text string, r protocol.Range) (before, within, after string) {
	offset := func(p protocol.Position) int {
		lines := strings.SplitAfter(text, "\n")
		units := utf16.Encode([]rune(strings.TrimRight(lines[p.Line], "\r\n")))
		if int(p.Character) > len(units) {
			panic("a position is past the end of its line")
		}
		return len(strings.Join(lines[:p.Line], "")) + len(string(utf16.Decode(units[:p.Character])))
	}
	from, to := offset(r.Start), offset(r.End)
	return text[:from], text[from:to], text[to:]
}

func (e *editor) words(name string, r protocol.Range) string {
	_, within, _ := split(e.text(name), r)
	return within
}

// marked gives the words that some diagnostics mark.
func (e *editor) marked(name string, list []protocol.Diagnostic) string {
	var all []string
	for _, d := range list {
		all = append(all, e.words(name, d.Range))
	}
	return strings.Join(all, " | ")
}

// after gives a file as it would be after some edits that are in order.
func (e *editor) after(name string, edits ...protocol.TextEdit) string {
	text := e.text(name)
	for _, edit := range slices.Backward(edits) {
		before, _, after := split(text, edit.Range)
		text = before + edit.NewText + after
	}
	return text
}

func (e *editor) want(what, got, want string) {
	e.t.Helper()
	if got != want {
		e.t.Errorf("%s:\ngot  %q\nwant %q", what, got, want)
	}
}

func (e *editor) wantWithin(what, got string, parts ...string) {
	e.t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			e.t.Errorf("%s: %q lacks %q", what, got, part)
		}
	}
}
