package lsp

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/houserule-dev/houserule/lang"
)

func (s *server) Definition(_ context.Context, p *protocol.DefinitionParams) (protocol.DefinitionResult, error) {
	v, c := s.workspace.cursor(p.TextDocumentPositionParams)
	if !isDeclared(c.Symbol) {
		return protocol.LocationSlice{}, nil
	}
	locations, err := s.workspace.locate(v.ruleset, c.Symbol.At)
	return protocol.LocationSlice(locations), err
}

func isDeclared(symbol *lang.Symbol) bool { return symbol != nil && symbol.At.File != "" }

// seeing lists the rulesets in which a symbol can be used, the view's own first.
func (w *workspace) seeing(v *view, symbol *lang.Symbol) []*ruleset {
	if !isBuiltin(symbol.At.File) {
		w.nearby.addFolder(filepath.Dir(lang.RulesetOf(symbol.At.File, w.read)))
	}
	w.nearby.searchAll()
	others := slices.DeleteFunc(w.using(symbol.At.File), func(r *ruleset) bool { return r == v.ruleset })
	return append([]*ruleset{v.ruleset}, others...)
}

func (s *server) References(_ context.Context, p *protocol.ReferenceParams) (all []protocol.Location, _ error) {
	v, c := s.workspace.cursor(p.TextDocumentPositionParams)
	if !isDeclared(c.Symbol) {
		return nil, nil
	}
	seen := map[lang.Range]bool{}
	for i, r := range s.workspace.seeing(v, c.Symbol) {
		var places []lang.Range
		if i == 0 && p.Context.IncludeDeclaration {
			places = append(places, c.Symbol.At)
		}
		for _, use := range r.Uses() {
			if use.Symbol.At == c.Symbol.At && use.Symbol.Name == c.Symbol.Name && !seen[use.At] {
				places, seen[use.At] = append(places, use.At), true
			}
		}
		locations, err := s.workspace.locate(r, places...)
		if err != nil {
			return nil, err
		}
		all = append(all, locations...)
	}
	return all, nil
}

func (s *server) DocumentSymbol(_ context.Context, p *protocol.DocumentSymbolParams) (protocol.DocumentSymbolResult, error) {
	v := s.workspace.view(p.TextDocument.URI)
	if v == nil {
		return protocol.DocumentSymbolSlice{}, nil
	}
	children := map[*lang.Symbol][]*lang.Symbol{}
	for _, symbol := range v.Outline(v.file) {
		children[symbol.Parent] = append(children[symbol.Parent], symbol)
	}
	return protocol.DocumentSymbolSlice(v.outline(children, nil)), nil
}

func (v *view) outline(children map[*lang.Symbol][]*lang.Symbol, parent *lang.Symbol) (list []protocol.DocumentSymbol) {
	for _, symbol := range children[parent] {
		name := symbol.Name
		if strings.TrimSpace(name) == "" { // which editors refuse
			name = symbol.Kind
		}
		list = append(list, protocol.DocumentSymbol{
			Name: name, Detail: &symbol.Kind, Kind: max(lookOf(symbol.Kind).outline, protocol.SymbolKindFile),
			Range: v.text.rangeOf(symbol.Whole), SelectionRange: v.text.rangeOf(symbol.At), Children: v.outline(children, symbol),
		})
	}
	return list
}
