package journal

import (
	"cmp"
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
	_, err := os.Stat(path)
	absolute, unfit := checkPath(path)
	if err != nil || unfit != nil {
		return nil, words.CannotOpen(path, cmp.Or(err, unfit))
	}
	for range tries {
		before := afresh(absolute)
		wasStill := !isBeingWritten(absolute)
		alone := connect(absolute, "immutable=1")
		parts, err := alone.readParts()
		_ = alone.db.Close() // it has written nothing
		switch {
		case !wasStill || isBeingWritten(absolute) || afresh(absolute) != before:
			time.Sleep(pause)
		case err != nil:
			return nil, words.CannotOpen(path, explain(err))
		default:
			return parts, nil
		}
	}
	return nil, words.CannotOpen(path, errors.New("it is half written; try again or, if the program that had it crashed, open it once with houserule --campaign"))
}

// afresh takes a file's fingerprint, whatever is being done to it.
func afresh(absolute string) fingerprint {
	alone := connect(absolute, "immutable=1")
	defer alone.db.Close()
	return alone.fingerprint()
}

// isBeingWritten goes by the rollback journal, whose first byte is set from before a commit touches the file until
// after it has finished.
func isBeingWritten(absolute string) bool {
	target, _ := filepath.EvalSymlinks(absolute)    // SQLite keeps the journal beside the file itself
	start, _ := disk.ReadUpTo(target+"-journal", 0) // with no journal, nothing is being written
	return len(start) > 0 && start[0] != 0
}
