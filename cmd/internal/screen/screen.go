// Package screen owns how replies and findings look in a terminal: indent, wrapping and colour. Colour is used
// only on a terminal, and never if NO_COLOR is set.
package screen

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/mattn/go-colorable"
	"golang.org/x/term"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime"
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
var runnerCommand = words.Pattern(`(?m)^[\s\pZ]*::|##(vso)?\[`)

// Inert makes text safe to print, whoever wrote it.
func Inert(text string) string {
	text = words.Printable(text)
	if !strings.Contains(text, "::") && !strings.Contains(text, "##") {
		return text
	}
	return runnerCommand().ReplaceAllStringFunc(text, strings.NewReplacer("::", ": :", "##", "# #").Replace)
}

// Println writes plain text.
func (s *Screen) Println(text string) { s.write(text, nil) }

// Printf is Println with a format.
func (s *Screen) Printf(format string, args ...any) { s.Println(fmt.Sprintf(format, args...)) }

// Clear empties a terminal's window, and elsewhere leaves a blank line.
func (s *Screen) Clear() {
	if s.coloured {
		fmt.Fprint(s.out, "\x1b[H\x1b[2J")
	} else {
		fmt.Fprintln(s.out)
	}
}

// Echo writes a command that is about to be answered.
func (s *Screen) Echo(line string) { s.write(line, styled("result", line)) }

// Verdict writes ok or FAIL, and what it is about.
func (s *Screen) Verdict(ok bool, text string) {
	if ok {
		s.write("ok   "+text, styled("good", "ok"))
	} else {
		s.write("FAIL "+text, styled("error", "FAIL"))
	}
}

// Findings writes diagnostics, the message of each in the colour of its severity.
func (s *Screen) Findings(diagnostics ...lang.Diagnostic) {
	for _, d := range diagnostics {
		s.write(d.String(), styled(d.Severity, lang.Diagnostic{Severity: d.Severity, Message: d.Message, File: d.File, Line: d.Line, Column: d.Column}.String()))
	}
}

// Answer writes the reply to a command.
func (s *Screen) Answer(reply runtime.Reply) { s.write(s.indented(reply.Text), reply.Spans) }

// Reply writes plain text where the reply to a command goes.
func (s *Screen) Reply(text string) { s.write(s.indented(text), nil) }

// Warning writes something that wants the GM's attention where the reply to a command goes.
func (s *Screen) Warning(text string) {
	s.write(s.indented("warning: "+text), styled("warning", "warning: "+text))
}

// Error writes why a command failed.
func (s *Screen) Error(err error) {
	text := "✗ " + err.Error()
	first, _, _ := strings.Cut(text, "\n")
	s.write(s.indented(text), styled("error", first))
}

// Suggestions writes the commands that would work in place of one that failed, and what each would do. how
// follows the first.
func (s *Screen) Suggestions(lines, previews []string, how string) {
	for i, line := range lines {
		lead, preview, hint := " or: ", "", ""
		if i == 0 {
			lead, hint = "try: ", how
		}
		if previews[i] != "" {
			preview = "  [" + previews[i] + "]"
		}
		spans := []runtime.Span{{Text: lead}, {Text: line, Style: "result"}, {Text: preview}, {Text: hint, Style: "faint"}}
		s.write(s.indented(lead+line+preview+hint), spans)
	}
}

// indented sets text in under its command, and wraps it to the terminal.
func (s *Screen) indented(text string) string {
	width, _, err := term.GetSize(int(s.file.Fd()))
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = "  " + line
		if err == nil && width > 30 && words.Width(lines[i]) > width {
			indent := min(width/2, 4+len(line)-len(strings.TrimLeft(line, " ")))
			lines[i] = words.Wrap(lines[i], width, strings.Repeat(" ", indent))
		}
	}
	return strings.Join(lines, "\n")
}

// write prints text, which starts with some spans and differs from them only in its spacing.
func (s *Screen) write(text string, spans []runtime.Span) {
	text = Inert(text)
	if s.coloured {
		text = paint(text, spans)
	}
	fmt.Fprintln(s.out, text)
}
