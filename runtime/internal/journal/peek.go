package journal

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/houserule-dev/houserule/lang/disk"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// Peek reads a campaign's parts as some commit left them. It takes no lock and writes nothing, so another program may
// be playing that campaign. A reading counts only if no commit was under way at either end of it, and none came between.
func Peek(path string) (state.Parts, error) {
	const tries, pause = 300, 10 * time.Millisecond
	c, ctx := &Campaign{path: path, chunks: chunks{}}, context.Background()
	_, err := os.Stat(path)
	if err == nil {
		err = c.checkPath()
	}
	if err != nil {
		return nil, words.CannotOpen(path, err)
	}
	before, _, _ := c.glance(ctx) // the next glance reports any failure
	for range tries {
		wasStill := !c.isBeingWritten()
		_, parts, err := c.glance(ctx)
		isStill := !c.isBeingWritten()
		after, _, _ := c.glance(ctx)
		switch {
		case !wasStill || !isStill || before != after:
			before = after
			time.Sleep(pause)
		case err != nil:
			return nil, words.CannotOpen(path, explain(err))
		default:
			return parts, nil
		}
	}
	return nil, words.CannotOpen(path, errors.New("it is half written; try again or, if the program that had it crashed, open it once with houserule --campaign"))
}

// glance reads the file afresh, whatever is being done to it.
func (c *Campaign) glance(ctx context.Context) (f fingerprint, parts state.Parts, err error) {
	c.lastRows = nil
	c.db, err = connect(c.absolute, "immutable=1")
	if err != nil {
		return f, nil, err
	}
	defer c.db.Close()
	pages, err := c.identify(ctx)
	if err != nil || pages == 0 {
		return f, nil, err
	}
	f = c.fingerprint(ctx)
	parts, err = c.readParts(ctx)
	return f, parts, err
}

// isBeingWritten goes by the rollback journal, whose first byte is set from before a commit touches the file until
// after it has finished.
func (c *Campaign) isBeingWritten() bool {
	target, _ := filepath.EvalSymlinks(c.absolute)  // SQLite keeps the journal beside the file itself
	start, _ := disk.ReadUpTo(target+"-journal", 0) // with no journal, nothing is being written
	return len(start) > 0 && start[0] != 0
}
