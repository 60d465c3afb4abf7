package lsp

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/cmd/internal/watch"
	"github.com/houserule-dev/houserule/lang/words"
)

// mostEntries bounds the search of a tree, since an editor may be opened on a whole home folder.
const mostEntries = 20_000

// nearby finds the HCL files that could extend those in the editor, and watches whatever it reads.
type nearby struct {
	// trees are the editor's folders, and folders those of the files that it has opened.
	trees, folders []string
	watcher        *watch.Watcher    // may be nil
	texts          map[string]string // by path; nil until the next search
}

func mayHoldRules(path string) bool {
	return watch.IsHCL(path) || filepath.Ext(path) == ""
}

func (n *nearby) addFolder(folder string) {
	if !slices.Contains(n.folders, folder) {
		n.folders = append(n.folders, folder)
		n.forget()
	}
}

func (n *nearby) forget() { n.texts = nil }

func (n *nearby) read(path string) ([]byte, error) {
	n.watch(filepath.Dir(path))
	return words.ReadFile(path)
}

func (n *nearby) watch(folder string) {
	if n.watcher != nil {
		_ = n.watcher.Add(folder) // see Serve
	}
}

// files gives the text of each HCL file. What cannot be read is left out.
func (n *nearby) files() map[string]string {
	if n.texts != nil {
		return n.texts
	}
	n.texts = map[string]string{}
	for _, tree := range n.trees {
		n.search(tree, true)
	}
	for _, folder := range n.folders {
		n.search(folder, false)
	}
	return n.texts
}

func (n *nearby) search(root string, deep bool) {
	n.watch(root)
	entries := 0
	_ = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		entries++
		path := filepath.Join(root, name)
		switch {
		case entries > mostEntries:
			return fs.SkipAll
		case err != nil, name == ".":
		case entry.IsDir() && (!deep || strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules"):
			return fs.SkipDir
		case watch.IsHCL(path):
			data, _ := n.read(path)
			n.texts[path], _ = words.Decode(data)
		}
		return nil
	})
}
