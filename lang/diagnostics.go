package lang

import (
	"fmt"
	"strings"

	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/words"
)

// A Diagnostic is one finding about a rule file.
type Diagnostic struct {
	// Severity is "error", "warning" or "note".
	Severity string `json:"severity"`
	// Message says what is wrong and how to mend it.
	Message string `json:"message"`
	File    string `json:"file"`
	// Line and Column count from 1; Column counts characters.
	Line   int `json:"line"`
	Column int `json:"column"`
	// Excerpt is the source line, and under it a line that marks the offending text.
	Excerpt string `json:"excerpt"`
	// EndLine and EndColumn are just past the offending text.
	EndLine   int `json:"-"`
	EndColumn int `json:"-"`
}

// String gives the place, the message and the excerpt.
func (d Diagnostic) String() string {
	text := fmt.Sprintf("%s:%d:%d: %s: %s", words.Line(d.File), d.Line, d.Column, d.Severity, d.Message)
	if line, marks, _ := strings.Cut(d.Excerpt, "\n"); line != "" {
		text += fmt.Sprintf("\n%5d | %s\n      | %s", d.Line, line, marks)
	}
	return text
}

// Diagnostics is every finding of a load, in the order of the files.
type Diagnostics []Diagnostic

// Error gives every finding.
func (ds Diagnostics) Error() string {
	texts := make([]string, len(ds))
	for i, d := range ds {
		texts[i] = d.String()
	}
	return strings.Join(texts, "\n")
}

// only lists the findings of one severity.
func (ds Diagnostics) only(severity string) (some Diagnostics) {
	for _, d := range ds {
		if d.Severity == severity {
			some = append(some, d)
		}
	}
	return some
}

func diagnosticsOf(findings []syntax.Finding) (ds Diagnostics) {
	for _, f := range findings {
		file := f.At.File
		d := Diagnostic{Severity: f.Severity, Message: words.Line(words.Clip(f.Message, 600)), File: file.Name}
		d.Line, d.Column = file.Place(f.At.From)
		d.EndLine, d.EndColumn = file.Place(max(f.At.From, f.At.To))
		line := file.Line(d.Line)
		from := min(f.At.From, line.To)
		to := min(max(f.At.To, from), line.To)
		d.Excerpt = excerpt(file.Text[line.From:from], file.Text[from:to], file.Text[to:line.To])
		ds = append(ds, d)
	}
	return ds
}

// excerpt shows the neighbourhood of the offending text, with a line of marks under it.
func excerpt(before, offender, after string) string {
	const context = 70
	runes := []rune(before)
	if len(runes) > context {
		before = "…" + string(runes[len(runes)-context:])
	}
	before, offender = words.Line(before), words.Line(words.Clip(offender, context))
	return strings.TrimRight(before+offender+words.Line(words.Clip(after, context)), " ") + "\n" +
		strings.Repeat(" ", words.Width(before)) + strings.Repeat("^", max(1, words.Width(offender)))
}
