package lsp

import (
	"path/filepath"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/rulesets"
)

// A view is the file that a request is about, within its ruleset.
type view struct {
	*ruleset
	file string
	text text
}

// view gives nil for a file that is not open or not ours.
func (w *workspace) view(address uri.URI) *view {
	path := pathOf(address)
	doc := w.open[path]
	if doc == nil {
		return nil
	}
	if file, isCopy := w.games.original(path); isCopy && rulesets.Has(rulesets.NameOf(file)) {
		v := &view{w.ruleset(rulesets.NameOf(file)), file, textOf(doc.text)}
		if !slices.Equal(v.text, textOf(v.Files()[file])) { // it is from another release
			return nil
		}
		return v
	}
	name := w.rulesetOf(path)
	if name == "" {
		return nil
	}
	return &view{w.ruleset(name), path, textOf(doc.text)}
}

// cursor describes the place that a request is about. Of a file that is not ours it knows nothing, and the view is nil.
func (w *workspace) cursor(p protocol.TextDocumentPositionParams) (*view, lang.Cursor) {
	v := w.view(p.TextDocument.URI)
	if v == nil {
		return nil, lang.Cursor{}
	}
	return v, v.At(v.file, v.text.fromEditor(p.Position))
}

// textOf gives any file of a ruleset.
func (w *workspace) textOf(r *ruleset, file string) text {
	switch doc := w.open[file]; {
	case r.texts[file] != nil:
	case doc != nil:
		r.texts[file] = textOf(doc.text)
	case isBuiltin(file):
		r.texts[file] = textOf(r.Files()[file])
	default:
		data, _ := w.read(file) // if it has just gone, the ruleset is about to be outdated
		r.texts[file] = textOnDisk(data)
	}
	return r.texts[file]
}

// uriOf spells a path as the editor does.
func (w *workspace) uriOf(path string) uri.URI {
	if doc := w.open[path]; doc != nil {
		return doc.uri
	}
	return uri.File(path)
}

// locate gives some places in a ruleset's files as the editor can open them.
func (w *workspace) locate(r *ruleset, places ...lang.Range) (locations []protocol.Location, err error) {
	copies := map[string]string{}
	for _, at := range places {
		path := at.File
		if isBuiltin(path) && copies[at.File] == "" {
			copies[at.File], err = w.games.copyOf(at.File, r.Files()[at.File])
		}
		if err != nil {
			return nil, err
		}
		if isBuiltin(path) {
			path = copies[at.File]
		}
		locations = append(locations, protocol.Location{URI: w.uriOf(path), Range: w.textOf(r, at.File).rangeOf(at)})
	}
	return locations, nil
}

// addEdits adds to a WorkspaceEdit whatever it does not have yet.
func (w *workspace) addEdits(all *protocol.WorkspaceEdit, r *ruleset, edits ...lang.Edit) {
	if all.Changes == nil {
		all.Changes = map[uri.URI][]protocol.TextEdit{}
	}
	for _, edit := range edits {
		address := w.uriOf(filepath.Clean(edit.At.File))
		change := protocol.TextEdit{Range: w.textOf(r, edit.At.File).rangeOf(edit.At), NewText: edit.Text}
		if !slices.Contains(all.Changes[address], change) {
			all.Changes[address] = append(all.Changes[address], change)
		}
	}
}
