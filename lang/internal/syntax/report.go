package syntax

import (
	"fmt"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
)

const (
	mostDiagnostics = 200
	mostMuted       = 1000 // each error costs a search for a near name, even if nobody sees it
)

// A Report accumulates diagnostics.
type Report struct {
	Errors int
	// Files lists every file that was parsed.
	Files []*File
	// Hints has one for each unknown name, even once the report is muted.
	Hints []*words.Hint
	found []Finding
	muted bool
}

// Mute is for when part of the rules could not be read. Checking goes on, but what it finds may only follow from
// the missing part, so it is counted and not shown.
func (r *Report) Mute() { r.muted = true }

// Muted reports whether findings are being left out.
func (r *Report) Muted() bool { return r.muted }

// A Finding is an error, a warning or a note about a place in a File.
type Finding struct {
	At                Range
	Severity, Message string
	// hint is about a word within hintAt, which is At unless the finding was moved.
	hint   *words.Hint
	hintAt Range
	// fixes, if set, stands in for those that the hint gives.
	fixes []Fix
	// Sides, for a disagreement that choosing can settle, is the two to choose from.
	Sides []model.Side
}

// Same reports whether two findings, perhaps from different loads, are the same.
func (f Finding) Same(g Finding) bool { return f.At.Same(g.At) && f.Message == g.Message }

// UnknownName is the name that the finding says nothing has, if that is what it says.
func (f Finding) UnknownName() string {
	if f.hint == nil {
		return ""
	}
	return f.hint.Typed
}

// ErrorsFound lists the errors.
func (r *Report) ErrorsFound() []Finding {
	return slices.DeleteFunc(slices.Clone(r.found), func(f Finding) bool { return f.Severity != "error" })
}

// Withdraw takes findings back.
func (r *Report) Withdraw(findings ...Finding) {
	r.found = slices.DeleteFunc(r.found, func(f Finding) bool { return slices.ContainsFunc(findings, f.Same) })
}

// Errorf records an error.
func (r *Report) Errorf(at Range, format string, args ...any) {
	r.add(finding(at, "error", format, args))
}

// Unknown records that nothing of some kind has a name, and offers those that would do.
func (r *Report) Unknown(at Range, kind, name string, known []string) {
	r.Errorf(at, "there is no %s called %s%s", kind, words.Quote(name), words.Among(name, known))
}

// Mendable records an error, with the edits of which any one mends it.
func (r *Report) Mendable(at Range, fixes []Fix, format string, args ...any) {
	f := finding(at, "error", format, args)
	f.fixes = fixes
	r.add(f)
}

// Disputef records an error that choosing one of some sides mends.
func (r *Report) Disputef(at Range, sides []model.Side, format string, args ...any) {
	f := finding(at, "error", format, args)
	f.Sides = sides
	r.add(f)
}

// Because records an error that ends in the message of another, and keeps its hint.
func (r *Report) Because(cause Finding, at Range, format string, args ...any) {
	cause.At, cause.Message = at, fmt.Sprintf(format, args...)+cause.Message
	r.add(cause)
}

func finding(at Range, severity, format string, args []any) Finding {
	return Finding{At: at, Severity: severity, Message: fmt.Sprintf(format, args...), hint: words.HintIn(args), hintAt: at}
}

// Warnf records something legal that is surely wrong.
func (r *Report) Warnf(at Range, format string, args ...any) {
	r.add(finding(at, "warning", format, args))
}

// Notef records something that the reader should know, though nothing is wrong.
func (r *Report) Notef(at Range, format string, args ...any) {
	r.add(finding(at, "note", format, args))
}

func (r *Report) add(f Finding) {
	if f.Severity == "error" {
		r.Errors++
	} else if len(r.found) >= mostDiagnostics/2 { // the rest of the room is for errors
		return
	}
	if f.hint != nil {
		r.Hints = append(r.Hints, f.hint)
	}
	repeats := func(g Finding) bool { return g.At == f.At && g.Message == f.Message }
	if r.muted || r.Full() || slices.ContainsFunc(r.found, repeats) {
		return
	}
	r.found = append(r.found, f)
	if len(r.found) == mostDiagnostics {
		r.found = append(r.found, Finding{At: f.At, Severity: "error", Message: fmt.Sprintf("stopping at the limit of %d problems; mend these and check again", mostDiagnostics)})
	}
}

// Full reports whether there is no point in looking further.
func (r *Report) Full() bool {
	return len(r.found) > mostDiagnostics || r.muted && r.Errors > mostMuted
}

// Findings lists all that was found, in the order of the files.
func (r *Report) Findings() []Finding {
	return slices.SortedStableFunc(slices.Values(r.found), func(a, b Finding) int { return a.At.Compare(b.At) })
}

// A Fix is what to write in place of a mistake.
type Fix struct {
	At   Range
	Text string
	// Title says what the fix does, where Text does not say enough.
	Title string
}

// Fixes lists the likely ways to mend what was found.
func (f Finding) Fixes() (fixes []Fix) {
	if f.hint == nil || f.hint.Likely == nil {
		return f.fixes
	}
	at, found := f.hintAt.lastWord(f.hint.Typed)
	if !found {
		at, found = f.hintAt.File.Line(f.hintAt.Position().Line).lastWord(f.hint.Typed)
	}
	if !found { // it is written with escapes
		at = f.hintAt.Unquoted()
	}
	quotes := Around(at.File, at.From).InQuotes()
	for _, text := range f.hint.Likely {
		switch {
		case strings.HasSuffix(at.File.Text[:at.From], "."), !quotes && IsName(strings.ReplaceAll(text, " ", "_")):
			text = strings.ReplaceAll(text, " ", "_")
		case quotes:
			text = strings.ReplaceAll(text, `"`, "'")
		}
		fixes = append(fixes, Fix{At: at, Text: text})
	}
	return fixes
}
