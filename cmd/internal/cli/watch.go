package cli

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/houserule-dev/houserule/cmd/internal/watch"
	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/disk"
	"github.com/houserule-dev/houserule/lang/words"
)

// A job goes through the targets once, with a Loader that has the rest of its settings.
type job func(lang.Loader) error

// run does a job once or, with --watch, after every change until Ctrl-C.
func (t targets) run(c console, work job) error {
	if !t.Watch {
		return work(lang.Loader{})
	}
	watcher, err := watch.New()
	if err != nil {
		return err
	}
	defer watcher.Close()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	ended := make(chan error, 1)
	go func() { ended <- t.repeat(ctx, c, watcher, work) }()
	select {
	case <-ctx.Done(): // without waiting for a long job
		return nil
	case err := <-ended:
		return err
	}
}

func (t targets) repeat(ctx context.Context, c console, watcher *watch.Watcher, work job) error {
	in, cache := &inputs{watcher: watcher}, &lang.Cache{}
	for first := true; ; first = false {
		for _, path := range t.Each {
			in.addTree(path)
		}
		err := work(lang.Loader{Read: in.read, Cache: cache})
		switch {
		case err == nil, errors.Is(err, errFinding):
		case first: // a wrong name or flag, which no edit will mend
			return err
		default:
			c.err.Printf("houserule: %v", err)
		}
		if in.err != nil {
			c.err.Printf("houserule: %v", in.err)
			in.err = nil
		}
		c.err.Println("Watching for changes; Ctrl-C stops.")
		changed := watcher.Wait(ctx, in.include)
		if changed == nil {
			return nil
		}
		c.err.Clear()
		c.err.Printf("%s  %s changed", time.Now().Format(time.TimeOnly), words.Line(filepath.Base(changed[0])))
	}
}

// inputs is all that any run has depended on. Nothing is dropped, since a run that fails may stop short of a file.
type inputs struct {
	watcher *watch.Watcher
	// files may not exist. In trees, any rule file counts.
	files, trees []string
	err          error
}

// read watches first, so that no change slips in between.
func (in *inputs) read(path string) ([]byte, error) {
	in.addFile(path)
	target, err := filepath.EvalSymlinks(path)
	if err == nil {
		in.addFile(target)
	}
	return disk.Read(path)
}

func (in *inputs) addFile(path string) {
	path = absolute(path)
	in.watch(filepath.Dir(path))
	if !slices.Contains(in.files, path) {
		in.files = append(in.files, path)
	}
}

func (in *inputs) addTree(root string) {
	root = absolute(root)
	if slices.Contains(in.trees, root) {
		in.watch(root) // it may be gone for now
	} else if isFolder(root) {
		in.trees = append(in.trees, root)
	}
	_ = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error { // the job reports what cannot be read
		switch {
		case err != nil || !entry.IsDir():
		case name != "." && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		default:
			in.watch(filepath.Join(root, name))
		}
		return nil
	})
}

func (in *inputs) watch(folder string) {
	err := in.watcher.Add(folder)
	if err != nil {
		in.err = err
	}
}

func (in *inputs) include(path string) bool {
	isOrHolds := func(input string) bool { return watch.Within(input, path) }
	inTree := slices.ContainsFunc(in.trees, func(tree string) bool { return watch.Within(path, tree) })
	isNew := inTree && (watch.IsHCL(path) || isFolder(path) && !strings.HasPrefix(filepath.Base(path), "."))
	return isNew || slices.ContainsFunc(in.files, isOrHolds) || slices.ContainsFunc(in.trees, isOrHolds)
}
