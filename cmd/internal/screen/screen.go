// Package screen owns how replies and findings look in a terminal: indent, wrapping and colour. Colour is used
// only on a terminal, and never if NO_COLOR is set.
package screen

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"sync"

	"github.com/fatih/color"
	"github.com/mattn/go-colorable"
	"golang.org/x/term"

	"github.com/houserule-dev/houserule/lang/words"
)

// A Screen writes to standard output or standard error.
type Screen struct {
	out      io.Writer
	file     *os.File
	coloured bool
}

// New makes a Screen for a file.
func New(file *os.File) *Screen {
	coloured := IsTerminal(file) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	return &Screen{colorable.NewColorable(file), file, coloured}
}

// IsTerminal reports whether a person is at the other end of a file.
func IsTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// A CI runner takes a line that starts with :: or holds ##[ as a command to itself, whoever wrote it.
var runnerCommand = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^[\s\pZ]*::|##(vso)?\[`) })

// Inert makes text safe to print, whoever wrote it.
func Inert(text string) string {
	if text = words.Printable(text); !strings.Contains(text, "::") && !strings.Contains(text, "##") {
		return text
	}
	return runnerCommand().ReplaceAllStringFunc(text, strings.NewReplacer("::", ": :", "##", "# #").Replace)
}

// Println writes text, with its findings and verdicts in colour.
func (s *Screen) Println(text string) { s.write(Inert(text)) }

// Printf is Println with a format.
func (s *Screen) Printf(format string, args ...any) { s.Println(fmt.Sprintf(format, args...)) }

// Reply writes the answer to a command, indented under it and wrapped to the terminal.
func (s *Screen) Reply(text string) {
	width, _, err := term.GetSize(int(s.file.Fd()))
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if lines[i] = "  " + line; err == nil && width > 30 && words.Width(lines[i]) > width {
			lines[i] = words.Wrap(lines[i], width, strings.Repeat(" ", min(width/2, 4+len(line)-len(strings.TrimLeft(line, " ")))))
		}
	}
	s.Println(strings.Join(lines, "\n"))
}

// Error writes why a command failed.
func (s *Screen) Error(err error) { s.Reply("✗ " + err.Error()) }

func (s *Screen) write(text string) {
	if s.coloured {
		text = paint(text)
	}
	fmt.Fprintln(s.out, text)
}

// styles go with the groups of marks, in order.
var (
	marks = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)(^ *✗ .*|\berror:|^FAIL\b|\^+$)|(^ *\? .*|\bwarning:|overruled:)|(→ -?\w+|= -?\d+$|^ *Round \d+.*|▶|^> .*)|(  \+ \S+(?: \S+)*)|(  − \S+(?: \S+)*|█+|^ok\b)|(^ *by default: .*|░+|\S+\.hcl:\d+\b)`)
	})
	styles = []color.Attribute{color.FgRed, color.FgYellow, color.Bold, color.FgMagenta, color.FgGreen, color.Faint}
)

func paint(text string) string {
	var out strings.Builder
	done := 0
	for _, m := range marks().FindAllStringSubmatchIndex(text, -1) {
		for group, style := range styles {
			if m[2+2*group] >= 0 {
				c := color.New(style)
				c.EnableColor()
				out.WriteString(text[done:m[0]] + c.Sprint(text[m[0]:m[1]]))
				done = m[1]
			}
		}
	}
	return out.String() + text[done:]
}
