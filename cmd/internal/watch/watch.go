// Package watch owns the waiting for rule files to change. It watches folders, because editors save a file by
// putting another in its place.
package watch

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"
)

// One save is several events, and the file may be missing or empty between them.
const settling = 100 * time.Millisecond

// A Watcher hears of changes in some folders. Its paths are absolute.
type Watcher struct{ events *fsnotify.Watcher }

// New makes a Watcher of nothing.
func New() (*Watcher, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("cannot watch for changes: %w", err)
	}
	return &Watcher{events}, nil
}

// Close ends the watching.
func (w *Watcher) Close() { _ = w.events.Close() } // nothing is lost if it fails

// Add watches a folder or, until it exists, the nearest one above it.
func (w *Watcher) Add(folder string) error {
	err := w.events.Add(folder)
	if above := filepath.Dir(folder); errors.Is(err, fs.ErrNotExist) && above != folder {
		return w.Add(above)
	}
	if err != nil {
		return fmt.Errorf("cannot watch %s for changes: %w", folder, err)
	}
	return nil
}

// Wait gives the next paths that change and matter, once all is quiet. It gives nil only when ctx is done or the
// Watcher is closed.
func (w *Watcher) Wait(ctx context.Context, matters func(path string) bool) (changed []string) {
	var settled <-chan time.Time
	note := func(path string) {
		settled = time.After(settling)
		if !slices.Contains(changed, path) {
			changed = append(changed, path)
		}
	}
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-settled:
			return changed
		case event, open := <-w.events.Events:
			if !open {
				return nil
			}
			if event.Op != fsnotify.Chmod && matters(event.Name) {
				note(event.Name)
			}
		case <-w.events.Errors: //nolint:errcheck // whichever it is, events were lost, so anything may have changed
			for _, folder := range w.events.WatchList() {
				note(folder)
			}
		}
	}
}

// Within reports whether a path is another, or lies below it.
func Within(path, outer string) bool {
	separator := string(filepath.Separator)
	return path == outer || strings.HasPrefix(path, strings.TrimSuffix(outer, separator)+separator)
}

// IsHCL reports whether a path may be that of a rule file, and is not an editor's copy of one.
func IsHCL(path string) bool {
	return strings.EqualFold(filepath.Ext(path), ".hcl") && !strings.HasPrefix(filepath.Base(path), ".")
}
