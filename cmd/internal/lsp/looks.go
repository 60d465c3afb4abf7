package lsp

import (
	"context"
	"slices"

	"go.lsp.dev/protocol"
)

// A look is how editors are to draw one kind of thing.
type look struct {
	colour     string
	completion protocol.CompletionItemKind
	outline    protocol.SymbolKind
}

var colourNames = []string{"variable", "parameter", "property", "enumMember", "function", "type", "keyword", "number", "string", "operator"}

func lookOf(kind string) look {
	switch kind {
	case "stat", "pool", "column":
		return look{"property", protocol.CompletionItemKindField, protocol.SymbolKindField}
	case "condition", "feature", "item", "row", "word", "template", "option", "unit", "answer":
		return look{"enumMember", protocol.CompletionItemKindEnumMember, protocol.SymbolKindEnumMember}
	case "action", "formula", "function", "choice":
		return look{"function", protocol.CompletionItemKindFunction, protocol.SymbolKindFunction}
	case "table":
		return look{"type", protocol.CompletionItemKindStruct, protocol.SymbolKindStruct}
	case "param":
		return look{"parameter", protocol.CompletionItemKindVariable, protocol.SymbolKindVariable}
	case "variable", "let":
		return look{"variable", protocol.CompletionItemKindVariable, protocol.SymbolKindVariable}
	case "keyword", "number", "operator":
		return look{colour: kind}
	case "text":
		return look{colour: "string"}
	case "block":
		return look{completion: protocol.CompletionItemKindSnippet}
	case "setting":
		return look{completion: protocol.CompletionItemKindProperty}
	case "ruleset", "chapter", "override", "game":
		return look{completion: protocol.CompletionItemKindModule, outline: protocol.SymbolKindModule}
	}
	return look{"function", protocol.CompletionItemKindEvent, protocol.SymbolKindEvent}
}

func (s *server) SemanticTokensFull(_ context.Context, p *protocol.SemanticTokensParams) (*protocol.SemanticTokens, error) {
	tokens := &protocol.SemanticTokens{}
	v := s.workspace.view(p.TextDocument.URI)
	if v == nil {
		return tokens, nil
	}
	var last protocol.Position
	for _, token := range v.Tokens(v.file) {
		at := v.text.rangeOf(token.At)
		if at.Start.Line != last.Line {
			last.Character = 0
		}
		colour := unsigned(max(0, slices.Index(colourNames, lookOf(token.Kind).colour)))
		tokens.Data = append(tokens.Data, at.Start.Line-last.Line, at.Start.Character-last.Character, at.End.Character-at.Start.Character, colour, 0)
		last = at.Start
	}
	return tokens, nil
}
