package disk

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"sync"

	"github.com/houserule-dev/houserule/lang/words"
)

// Read reads a regular file, and no more of it than words.Decode needs to see that it is too large.
func Read(path string) ([]byte, error) { return ReadUpTo(path, words.MaxFile) }

// ReadUpTo reads a regular file, up to one byte past a limit.
func ReadUpTo(path string, limit int64) ([]byte, error) {
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() {
		err = errors.New("it is not an ordinary file")
	}
	if err == nil && isLocked(info) {
		err = errLocked
	}
	if err != nil {
		return nil, words.CannotOpen(path, err)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, words.CannotOpen(path, err)
	}
	defer file.Close()
	data := bytes.NewBuffer(make([]byte, 0, min(info.Size(), limit)+bytes.MinRead))
	_, err = data.ReadFrom(io.LimitReader(file, limit+1))
	return data.Bytes(), err
}

var errLocked = errors.New("it is the campaign that is being played")

// locked is a set of fs.FileInfo. It belongs to the process, as POSIX locks do.
var locked sync.Map

// KeepClosed makes Read refuse a file, under any of its names, until release is called. Closing any descriptor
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
