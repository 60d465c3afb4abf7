package syntax

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
)

// A File is the text of one rule file.
type File struct {
	Name    string
	Text    string
	Layer   int
	Builtin bool
	starts  []int
}

// A Range is a stretch of a file, in bytes.
type Range struct {
	File     *File
	From, To int
}

// Text is what the range covers.
func (r Range) Text() string { return r.File.Text[r.From:r.To] }

// Same reports whether two ranges, perhaps from different loads, start at the same place.
func (r Range) Same(o Range) bool {
	return r.File != nil && o.File != nil && r.File.Name == o.File.Name && r.From == o.From
}

// Position is the line on which the range starts.
func (r Range) Position() model.Position {
	f := r.File
	if f.starts == nil {
		start := 0
		for line := range strings.SplitAfterSeq(f.Text, "\n") {
			f.starts = append(f.starts, start)
			start += len(line)
		}
	}
	return model.Position{File: f.Name, Line: sort.SearchInts(f.starts, r.From+1)}
}

// A Diagnostic is a finding about a rule file; lang.Diagnostic documents its fields.
type Diagnostic struct {
	Severity string
	Message  string
	File     string
	Line     int
	Column   int
	Excerpt  string
}

const mostDiagnostics = 200

// A Report accumulates diagnostics.
type Report struct {
	Errors int
	found  []Finding
}

// A Finding is a Diagnostic that still knows its place in a File.
type Finding struct {
	At                Range
	severity, Message string
}

// Same reports whether two findings, perhaps from different loads, are the same.
func (f Finding) Same(g Finding) bool { return f.At.Same(g.At) && f.Message == g.Message }

// ErrorsBelow lists the errors in the layers beneath one.
func (r *Report) ErrorsBelow(layer int) (found []Finding) {
	for _, f := range r.found {
		if f.severity == "error" && f.At.File.Layer < layer {
			found = append(found, f)
		}
	}
	return found
}

// Withdraw takes findings back.
func (r *Report) Withdraw(findings []Finding) {
	r.found = slices.DeleteFunc(r.found, func(f Finding) bool { return slices.Contains(findings, f) })
}

// Errorf records an error.
func (r *Report) Errorf(at Range, format string, args ...any) {
	r.Errors++
	r.add(Finding{at, "error", fmt.Sprintf(format, args...)})
}

// Warnf records something legal that is surely wrong.
func (r *Report) Warnf(at Range, format string, args ...any) {
	if len(r.found) < mostDiagnostics/2 {
		r.add(Finding{at, "warning", fmt.Sprintf(format, args...)})
	}
}

// Notef records something that the reader should know, though nothing is wrong.
func (r *Report) Notef(at Range, format string, args ...any) {
	if len(r.found) < mostDiagnostics/2 {
		r.add(Finding{at, "note", fmt.Sprintf(format, args...)})
	}
}

func (r *Report) add(f Finding) {
	if r.Full() || slices.Contains(r.found, f) {
		return
	}
	if r.found = append(r.found, f); len(r.found) == mostDiagnostics {
		r.found = append(r.found, Finding{f.At, "error", fmt.Sprintf("stopping at the limit of %d problems; mend these and check again", mostDiagnostics)})
	}
}

// Full reports whether there is no point in looking further.
func (r *Report) Full() bool { return len(r.found) > mostDiagnostics }

// Diagnostics lists the findings in the order of the files.
func (r *Report) Diagnostics() (list []Diagnostic) {
	slices.SortStableFunc(r.found, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.At.File.Layer, b.At.File.Layer), cmp.Compare(a.At.File.Name, b.At.File.Name), cmp.Compare(a.At.From, b.At.From))
	})
	for _, f := range r.found {
		at := f.At.Position()
		start := f.At.File.starts[at.Line-1]
		line, _, _ := strings.Cut(f.At.File.Text[start:], "\n")
		from := min(f.At.From-start, len(line))
		to := min(max(f.At.To-start, from), len(line))
		list = append(list, Diagnostic{
			Severity: f.severity, Message: words.Line(words.Clip(f.Message, 600)), File: at.File, Line: at.Line,
			Column: utf8.RuneCountInString(line[:from]) + 1, Excerpt: excerpt(line[:from], line[from:to], line[to:]),
		})
	}
	return list
}

// excerpt shows the neighbourhood of the offending text, with a line of marks under it.
func excerpt(before, offender, after string) string {
	const context = 70
	if runes := []rune(before); len(runes) > context {
		before = "…" + string(runes[len(runes)-context:])
	}
	before, offender = words.Line(before), words.Line(words.Clip(offender, context))
	return strings.TrimRight(before+offender+words.Line(words.Clip(after, context)), " ") + "\n" +
		strings.Repeat(" ", words.Width(before)) + strings.Repeat("^", max(1, words.Width(offender)))
}
