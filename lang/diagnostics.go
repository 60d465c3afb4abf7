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

func diagnosticsOf(report *syntax.Report) (ds Diagnostics) {
	for _, d := range report.Diagnostics() {
		ds = append(ds, Diagnostic(d))
	}
	return ds
}
