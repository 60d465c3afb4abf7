package lang

import (
	"cmp"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/words"
)

// An Edit is some text to write in place of a range.
type Edit struct {
	At   Range
	Text string
	// Title, in a fix, says what it does.
	Title string
}

// Fixes lists the edits of which any one may mend one of Diagnostics. Every "did you mean" has one.
func (a *Analysis) Fixes(d Diagnostic) (edits []Edit) {
	i := slices.Index(a.diagnostics, d)
	if i < 0 {
		return nil
	}
	for _, fix := range a.findings[i].Fixes() {
		edits = append(edits, Edit{rangeOf(fix.At), fix.Text, cmp.Or(fix.Title, "Change to "+fix.Text)})
	}
	return edits
}

// Rename lists the edits that give another name to what is declared at a place, which may have been found by another
// Analysis of the same file. A use of an alias stays as it is. Whether the name is free is for the next check to say.
func (a *Analysis) Rename(declared Range, name string) (edits []Edit) {
	x := a.index()
	for _, m := range slices.Concat(x.definitions, x.uses) {
		if m.symbol.At != declared {
			continue
		}
		written, renamed := m.at.Text(), name
		if m.symbol.Parent != nil && m.symbol.Parent.At == declared { // the maximum of a pool
			renamed = strings.TrimSuffix(m.symbol.Name, m.symbol.Parent.Name) + name
		}
		if strings.Contains(written, " ") && syntax.IsName(m.symbol.Name) {
			renamed = words.Spaced(renamed)
		}
		if words.Fold(written) == words.Fold(m.symbol.Name) {
			edits = append(edits, Edit{At: rangeOf(m.at), Text: renamed})
		}
	}
	return edits
}
