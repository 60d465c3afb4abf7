package lsp

import (
	"context"
	"encoding/json"
	"path/filepath"

	"go.lsp.dev/protocol"
)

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
