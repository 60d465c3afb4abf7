package lsp

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/cmd/internal/watch"
	"github.com/houserule-dev/houserule/lang/disk"
	"github.com/houserule-dev/houserule/lang/words"
)

// mostEntries bounds the search of a folder while the GM types, since an editor may be opened on a whole home folder.
// Past mostWatched, a folder is watched only if it holds HCL, since the system has few watches to give.
const (
	mostEntries = 20_000
	mostWatched = 2000
)

// nearby finds the HCL files that could extend those in the editor, and watches whatever it reads.
type nearby struct {
	// folders are the editor's own, and those of the files that it has opened. All below them is searched too.
	folders []string
	watcher *watch.Watcher    // may be nil
	texts   map[string]string // by path; nil until the next search
}

func mayHoldRules(path string) bool {
	info, err := os.Stat(path)
	return watch.IsHCL(path) || err == nil && info.IsDir() || err != nil && filepath.Ext(path) == "" // a folder that has gone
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
	return disk.Read(path)
}

func (n *nearby) watch(folder string) {
	if n.watcher != nil {
		_ = n.watcher.Add(folder) // see Serve
	}
}

// files gives the text of each HCL file. What cannot be read is left out.
func (n *nearby) files() map[string]string {
	if n.texts == nil {
		n.search(mostEntries)
	}
	return n.texts
}

// searchAll is for a request that must miss no file, however long it takes and whatever the watcher has missed.
func (n *nearby) searchAll() { n.search(math.MaxInt) }

// search reads the HCL files in and below each folder, the nearest first, until it has seen so many entries there.
func (n *nearby) search(most int) {
	n.texts = map[string]string{}
	searched := map[string]bool{}
	for _, root := range slices.Backward(n.folders) {
		seen := 0
		for queue := []string{root}; len(queue) > 0 && seen < most; queue = queue[1:] {
			folder := queue[0]
			if searched[folder] {
				continue
			}
			searched[folder] = true
			if seen < mostWatched {
				n.watch(folder) // a watch does not reach into folders
			}
			entries, _ := os.ReadDir(folder)
			seen += len(entries)
			for _, entry := range entries {
				path := filepath.Join(folder, entry.Name())
				switch {
				case entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") && entry.Name() != "node_modules":
					queue = append(queue, path)
				case watch.IsHCL(path):
					data, _ := n.read(path)
					n.texts[path], _ = words.Decode(data)
				}
			}
		}
	}
}
