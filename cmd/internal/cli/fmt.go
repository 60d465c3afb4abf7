package cli

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"

	"github.com/houserule-dev/houserule/cmd/internal/screen"
	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/disk"
	"github.com/houserule-dev/houserule/lang/words"
)

type fmtCommand struct {
	Check bool     `help:"Change nothing; fail if a file is not laid out."`
	Diff  bool     `help:"Change nothing; show what would change, and fail if anything would."`
	Paths []string `arg:"" sep:"none" name:"path" help:"Rule files, or folders of them."`
}

func (f fmtCommand) Run(c console) (verdict error) {
	files, err := findFiles(f.Paths)
	if err != nil {
		return err
	}
	for _, path := range files {
		err := f.format(c, path)
		if errors.Is(err, errFinding) {
			verdict = err
		} else if err != nil {
			return err
		}
	}
	return verdict
}

func (f fmtCommand) format(c console, path string) error {
	data, err := disk.Read(path)
	if err != nil {
		return err
	}
	text, err := words.Decode(data)
	if err == nil && isFormatted(path, text) { // its encoding and line endings are the editor's business
		c.noteEncoding(path, data)
		return nil
	}
	formatted, err := lang.Format(path, data)
	if err != nil {
		c.err.Println(err.Error())
		return errFinding
	}
	formatted = withLineEndsOf(data, formatted)
	switch {
	case f.Diff && patchable(data) && !screen.IsTerminal(os.Stdout):
		// The tabs and line ends that patch compares are kept. The rest is made as harmless as any other output.
		fmt.Print(betweenTabsAndLineEnds().ReplaceAllStringFunc(unified(path, string(data), string(formatted)), screen.Inert))
	case f.Diff:
		c.out.Println(strings.TrimSuffix(unified(path, text, strings.ReplaceAll(string(formatted), "\r\n", "\n")), "\n"))
	case f.Check:
		c.out.Println(path + " is not formatted; run houserule fmt on it")
	default:
		err = disk.Write(path, formatted)
		if err == nil {
			c.out.Println("formatted " + path)
		}
		return err
	}
	return errFinding
}

// isFormatted takes decoded text, because lang.Format refuses a file whose encoding is a guess.
func isFormatted(path, text string) bool {
	formatted, err := lang.Format(path, []byte(text))
	return err == nil && string(formatted) == text
}

func withLineEndsOf(original, text []byte) []byte {
	if bytes.Contains(original, []byte("\r\n")) || bytes.Contains(original, []byte("\r\x00\n")) {
		return bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n"))
	}
	return text
}

// patchable reports whether patch can read a file as lines, which UTF-16 and the old Mac's line ends prevent.
func patchable(data []byte) bool {
	return utf8.Valid(data) && bytes.Count(data, []byte("\r")) == bytes.Count(data, []byte("\r\n"))
}

// unified ends each file name with a tab, so that it may hold spaces.
func unified(path, before, after string) string {
	name := words.Line(path)
	return udiff.Unified(name+"\t(as it is)", name+"\t(formatted)", before, after)
}

var betweenTabsAndLineEnds = words.Pattern(`[^\t\r\n]+`)
