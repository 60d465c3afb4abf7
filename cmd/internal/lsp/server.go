// Package lsp owns the language server: it keeps an editor's files, and puts what lang's Analysis says of them in
// the terms of the Language Server Protocol. It knows nothing of the rules language itself.
package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"path/filepath"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/houserule-dev/houserule/cmd/internal/watch"
)

type server struct {
	protocol.UnimplementedServer
	client protocol.Client
	// changed wakes the publisher, and exited ends Serve.
	changed, exited chan struct{}

	// busy is held for the whole of each message, and of each publishing. It guards all below.
	busy      sync.Mutex
	editor    abilities
	workspace *workspace
	published map[string][]protocol.Diagnostic // by path
	isShut    bool
}

// Serve answers an editor until it says to exit, or goes away. Copies of the built-in games, for the editor to show,
// are kept in a folder.
func Serve(ctx context.Context, editor io.ReadWriteCloser, games string) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	conn := jsonrpc2.NewConn(jsonrpc2.NewStream(editor), jsonrpc2.WithCodec(codec{}))
	s := &server{
		client: protocol.ClientDispatcher(conn), workspace: newWorkspace(gameFolder(games)),
		changed: make(chan struct{}, 1), exited: make(chan struct{}, 1),
	}
	watcher, err := watch.New()
	if err == nil { // without one, only what is changed outside the editor goes unseen
		defer watcher.Close()
		s.workspace.nearby.watcher = watcher
		go s.followDisk(ctx, watcher)
	}
	go s.keepPublishing(ctx)
	conn.Go(ctx, s.inOrder(ctx, protocol.ServerHandler(s, jsonrpc2.MethodNotFoundHandler)))
	select {
	case <-conn.Done():
		return ignoringEOF(conn.Err())
	case <-s.exited:
		if !s.isShut {
			return errors.New("the editor said to exit without shutting down")
		}
		return nil
	}
}

func ignoringEOF(err error) error {
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// inOrder stands in for protocol.NewServer, which lets a request overtake the edit before it. Handlers get the
// server's context: the library reuses a request's own once it is answered, and whatever still watches it then panics.
func (s *server) inOrder(ctx context.Context, handle jsonrpc2.Handler) jsonrpc2.Handler {
	return func(_ context.Context, request *jsonrpc2.Request) (any, error) {
		s.busy.Lock()
		defer s.busy.Unlock()
		result, err := handle(ctx, request)
		if !request.IsCall() { // an error would end the connection, and there is nobody to tell
			return nil, nil
		}
		return result, err
	}
}

type codec struct{}

func (codec) Marshal(v any) ([]byte, error)      { return protocol.Marshal(v) }
func (codec) Unmarshal(data []byte, v any) error { return protocol.Unmarshal(data, v) }

func signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

func (s *server) Shutdown(context.Context) error {
	s.isShut = true
	return nil
}

func (s *server) Exit(context.Context) error {
	signal(s.exited)
	return nil
}

func (s *server) DidOpen(_ context.Context, p *protocol.DidOpenTextDocumentParams) error {
	s.setText(p.TextDocument.URI, p.TextDocument.Version, p.TextDocument.Text)
	return nil
}

func (s *server) DidChange(_ context.Context, p *protocol.DidChangeTextDocumentParams) error {
	for _, change := range p.ContentChanges {
		if whole, ok := change.(*protocol.TextDocumentContentChangeWholeDocument); ok {
			s.setText(p.TextDocument.URI, p.TextDocument.Version, whole.Text)
		}
	}
	return nil
}

func (s *server) setText(address uri.URI, version int32, text string) {
	if address.IsFile() {
		s.workspace.edit(&document{uri: address, version: version, text: text})
		signal(s.changed)
	}
}

func (s *server) DidClose(_ context.Context, p *protocol.DidCloseTextDocumentParams) error {
	s.workspace.close(pathOf(p.TextDocument.URI))
	signal(s.changed)
	return nil
}

func (s *server) followDisk(ctx context.Context, watcher *watch.Watcher) {
	for {
		paths := watcher.Wait(ctx, mayHoldRules)
		if paths == nil {
			return
		}
		s.busy.Lock()
		for _, path := range paths {
			s.workspace.changedOnDisk(path)
		}
		s.busy.Unlock()
		signal(s.changed)
	}
}

// abilities is what the editor can do beyond the least.
type abilities struct {
	snippets, refreshesLenses, refreshesColours bool
	// suggest is the editor's command for opening the list of completions, if it has told of one.
	suggest string
}

func (s *server) Initialize(_ context.Context, p *protocol.InitializeParams) (*protocol.InitializeResult, error) {
	s.editor = abilitiesOf(p)
	folders, _ := p.WorkspaceFolders.Get()
	s.addFolders(folders)
	// Outside a repository, some editors name their folder only in these older ways.
	if p.RootURI != nil && p.RootURI.IsFile() { //nolint:staticcheck // see above
		s.workspace.nearby.addFolder(pathOf(*p.RootURI)) //nolint:staticcheck // see above
	}
	if root, _ := p.RootPath.Get(); filepath.IsAbs(root) { //nolint:staticcheck // see above
		s.workspace.nearby.addFolder(filepath.Clean(root))
	}
	yes := protocol.Boolean(true)
	return &protocol.InitializeResult{ServerInfo: protocol.ServerInfo{Name: "houserule"}, Capabilities: protocol.ServerCapabilities{
		TextDocumentSync:           &protocol.TextDocumentSyncOptions{OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindFull)},
		CompletionProvider:         &protocol.CompletionOptions{TriggerCharacters: []string{".", `"`, "'"}},
		SignatureHelpProvider:      &protocol.SignatureHelpOptions{TriggerCharacters: []string{"(", ","}},
		HoverProvider:              yes,
		DefinitionProvider:         yes,
		ReferencesProvider:         yes,
		DocumentSymbolProvider:     yes,
		DocumentFormattingProvider: yes,
		CodeActionProvider:         yes,
		RenameProvider:             &protocol.RenameOptions{PrepareProvider: new(true)},
		CodeLensProvider:           &protocol.CodeLensOptions{},
		ExecuteCommandProvider:     protocol.ExecuteCommandOptions{Commands: []string{runTests}},
		Workspace: &protocol.WorkspaceOptions{
			WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{Supported: new(true), ChangeNotifications: yes},
		},
		SemanticTokensProvider: &protocol.SemanticTokensOptions{
			Legend: protocol.SemanticTokensLegend{TokenTypes: colourNames, TokenModifiers: []string{}}, Full: yes,
		},
	}}, nil
}

func (s *server) addFolders(folders []protocol.WorkspaceFolder) {
	for _, folder := range folders {
		if folder.URI.IsFile() {
			s.workspace.nearby.addFolder(pathOf(folder.URI))
		}
	}
}

func (s *server) DidChangeWorkspaceFolders(_ context.Context, p *protocol.DidChangeWorkspaceFoldersParams) error {
	s.addFolders(p.Event.Added)
	signal(s.changed)
	return nil
}

func abilitiesOf(p *protocol.InitializeParams) abilities {
	var options struct {
		SuggestCommand string `json:"suggestCommand"`
	}
	_ = json.Unmarshal(p.InitializationOptions, &options) // most editors give none
	workspace := orZero(p.Capabilities.Workspace)
	completion := orZero(orZero(p.Capabilities.TextDocument).Completion)
	return abilities{
		snippets:         orZero(orZero(completion.CompletionItem).SnippetSupport),
		refreshesLenses:  orZero(orZero(workspace.CodeLens).RefreshSupport),
		refreshesColours: orZero(orZero(workspace.SemanticTokens).RefreshSupport),
		suggest:          options.SuggestCommand,
	}
}

func orZero[T any](p *T) (value T) {
	if p != nil {
		value = *p
	}
	return value
}
