package cli

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/words"
)

type fmtCommand struct {
	Check bool     `help:"Change nothing; fail if a file is not laid out."`
	Diff  bool     `help:"Change nothing; show what would change, and fail if anything would."`
	Paths []string `arg:"" sep:"none" name:"path" help:"Rule files, or folders of them."`
}

func (fmtCommand) Help() string {
	return `Comments are kept, and a file with a syntax error is never touched.

Examples:

    houserule fmt friday.hcl
    houserule fmt --check --diff rules/`
}

func (f fmtCommand) Run(c console) (verdict error) {
	files, err := findFiles(f.Paths)
	if err != nil {
		return err
	}
	for _, path := range files {
		data, err := words.ReadFile(path)
		if err != nil {
			return err
		}
		formatted, err := lang.Format(path, data)
		text, _ := words.Decode(data)
		switch {
		case err != nil:
			c.err.Println(err.Error())
			verdict = errFinding
		case text == string(formatted): // its encoding and line endings are the editor's business
		case f.Diff:
			c.out.Println(strings.TrimSuffix(udiff.Unified(path, path+" (formatted)", text, string(formatted)), "\n"))
			verdict = errFinding
		case f.Check:
			c.out.Println(path + " is not formatted; run houserule fmt on it")
			verdict = errFinding
		default:
			if bytes.Contains(data, []byte("\r\n")) || bytes.Contains(data, []byte("\r\x00\n")) {
				formatted = bytes.ReplaceAll(formatted, []byte("\n"), []byte("\r\n"))
			}
			if err := replaceFile(path, formatted); err != nil {
				return words.CannotOpen(path, err)
			}
			c.out.Println("formatted " + path)
		}
	}
	return verdict
}

// replaceFile writes beside a file and then renames, so that a full disk cannot cost the GM the rules.
func replaceFile(path string, data []byte) error {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), ".houserule-*")
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Close(), os.Chmod(file.Name(), info.Mode())); err == nil {
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		_ = os.Remove(file.Name()) // the first error is the one to report
	}
	return err
}
