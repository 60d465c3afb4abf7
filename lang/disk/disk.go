// Package disk owns files. It reads none past a limit, nor an open campaign. It writes whole or not at all, synced,
// and never over something that a user made.
package disk

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"github.com/moby/sys/atomicwriter"

	"github.com/houserule-dev/houserule/lang/words"
)

// Create writes a new file. If the name is taken, the error is fs.ErrExist.
func Create(path string, data []byte) error {
	// Claiming the name first also lets the umask choose the mode.
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666) //nolint:gosec // an ordinary document
	if err != nil {
		return cannotWrite(path, err)
	}
	err = errors.Join(file.Close(), replace(path, data))
	if err != nil {
		_ = os.Remove(path) // the first error is the one to report
		return cannotWrite(path, err)
	}
	return nil
}

// Write creates a file or replaces it. A file keeps its mode, and a symbolic link stays one. A device or a pipe,
// such as /dev/stdout, is written to as it is.
func Write(path string, data []byte) error {
	_, err := os.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Create(path, data)
	}
	err = overwrite(path, data)
	if err != nil {
		return cannotWrite(path, err)
	}
	return nil
}

// WriteReport is Write for a file that can be made again. It replaces only an empty file, or one that earlier
// matches. kind names the report in the refusal.
func WriteReport(path string, data []byte, kind string, earlier *regexp.Regexp) error {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || standardStream(info) != nil {
		return Write(path, data)
	}
	old, err := Read(path)
	if err != nil {
		return err
	}
	if len(bytes.TrimSpace(old)) > 0 && !earlier.Match(old) {
		return fmt.Errorf("%s already exists and is not %s, so it was left as it is; give another name", words.Line(path), kind)
	}
	return Write(path, data)
}

func overwrite(path string, data []byte) error {
	info, err := os.Stat(path)
	if err == nil && standardStream(info) != nil {
		_, err := standardStream(info).Write(data)
		return err
	}
	// Renaming would get past a file's being read-only, and opening does not.
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666) //nolint:gosec // an ordinary document
	if err != nil {
		return err
	}
	info, err = file.Stat()
	if err == nil && !info.Mode().IsRegular() {
		_, err := file.Write(data)
		return errors.Join(err, file.Close())
	}
	err = file.Close()
	if err != nil {
		return err
	}
	return replace(path, data)
}

// standardStream gives standard output or error if that is what a file is. The shell may have pointed either at
// an ordinary file, which must not be swapped for another.
func standardStream(info fs.FileInfo) *os.File {
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		other, err := stream.Stat()
		if err == nil && os.SameFile(info, other) {
			return stream
		}
	}
	return nil
}

func replace(path string, data []byte) error {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	info, err := os.Stat(target)
	if err != nil {
		return err
	}
	return atomicwriter.WriteFile(target, data, info.Mode())
}

func cannotWrite(path string, err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return fmt.Errorf("cannot write %s: %w", words.Line(words.Clip(path, 300)), err)
}
