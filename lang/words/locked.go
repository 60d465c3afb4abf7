package words

import (
	"errors"
	"io/fs"
	"os"
	"sync"
)

var errLocked = errors.New("it is the campaign that is being played")

// locked is a set of fs.FileInfo. It belongs to the process, as POSIX locks do.
var locked sync.Map

// KeepClosed makes ReadFile refuse a file, under any of its names, until release is called. Closing any descriptor
// of a file drops every POSIX lock that the process has on it, so a locked file must not even be opened.
func KeepClosed(file fs.FileInfo) (release func()) {
	locked.Store(&file, nil)
	return func() { locked.Delete(&file) }
}

func isLocked(file fs.FileInfo) bool {
	for other := range locked.Range {
		if os.SameFile(file, *other.(*fs.FileInfo)) {
			return true
		}
	}
	return false
}
