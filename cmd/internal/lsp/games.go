package lsp

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/houserule-dev/houserule/lang/disk"
)

// A gameFolder holds read-only copies of the built-in games' files, which is how every editor can show one. Each is
// under a hash of its text, so that two releases can share the folder.
type gameFolder string

// copyOf gives the path of a file's copy, which it makes if there is none.
func (g gameFolder) copyOf(file, text string) (string, error) {
	hash := sha256.Sum256([]byte(text))
	path := filepath.Join(string(g), fmt.Sprintf("%x", hash[:6]), "built-in", filepath.FromSlash(file))
	have, err := os.ReadFile(path)
	if err == nil && string(have) == text {
		return path, nil
	}
	_ = os.Remove(path) // somebody has written over it, or it is not there
	err = os.MkdirAll(filepath.Dir(path), 0o700)
	if err == nil {
		err = disk.Write(path, []byte(text))
	}
	if err == nil {
		err = os.Chmod(path, 0o400)
	}
	if err != nil {
		return "", fmt.Errorf("cannot make a copy of the built-in %s to show: %w", file, err)
	}
	return path, nil
}

// original gives the built-in file that a path is a copy of.
func (g gameFolder) original(path string) (file string, isCopy bool) {
	within, err := filepath.Rel(string(g), path)
	if err != nil || !filepath.IsLocal(within) {
		return "", false
	}
	_, file, isCopy = strings.Cut(filepath.ToSlash(within), "/built-in/")
	return file, isCopy
}
