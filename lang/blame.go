package lang

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/internal/check"
	"github.com/houserule-dev/houserule/lang/internal/layers"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/words"
)

// A blamer finds which words of a house rule cause an error beneath it, by loading again without them.
type blamer struct {
	source layers.Source
	report *syntax.Report
	top    int              // the last layer
	errors []syntax.Finding // all that the report had at first
	loads  int              // how many more the game's size allows
	// subject is the address that the change in hand is about.
	subject string
}

// blame moves errors that a house rule causes in the game beneath it, or in one beside it, onto the house rule,
// where they can be mended.
func blame(source layers.Source, game *layers.Game, report *syntax.Report) {
	const mostText = 4 << 20 // to read again, in all
	if report.Errors == 0 || report.Muted() {
		return
	}
	size := 0
	for _, file := range report.Files {
		size += len(file.Text)
	}
	b := &blamer{source: source, report: report, top: len(game.Heads) - 1, loads: mostText/size + 1}
	b.errors = report.ErrorsBelow(b.top + 1)
	for _, change := range game.Changes {
		// A file answers for its own errors and those that follow from what it extends.
		broken := slices.DeleteFunc(report.ErrorsBelow(b.top+1), func(f syntax.Finding) bool { return f.At.File.Sees(change.File) })
		if len(broken) == 0 || b.loads <= 0 {
			continue
		}
		without := source
		without.Omit = change
		remaining, ok := b.reload(without)
		caused := missingFrom(remaining, broken)
		if ok && len(caused) > 0 {
			b.subject = subjectOf(change)
			b.narrow(culpritAt(change), caused, nil)
		}
	}
}

// reload gives the errors of a variant of the rules, if it can be checked.
func (b *blamer) reload(source layers.Source) (errors []syntax.Finding, ok bool) {
	variant := load(source, check.Config{})
	b.loads -= variant.loads
	if variant.game == nil || variant.report.Muted() {
		return nil, false
	}
	return variant.report.ErrorsBelow(b.top + 1), true
}

// missingFrom lists the findings that are not among some others.
func missingFrom(others, findings []syntax.Finding) []syntax.Finding {
	return slices.DeleteFunc(slices.Clone(findings), func(f syntax.Finding) bool { return slices.ContainsFunc(others, f.Same) })
}

// narrow finds the parts of a culprit that cause some errors, and reports each error on the smallest. It takes
// out one part after another without putting any back, since two parts may each be enough to cause one error.
func (b *blamer) narrow(c culprit, caused []syntax.Finding, removed []syntax.Range) {
	for _, part := range slices.Backward(c.parts) {
		if len(caused) == 0 || b.loads <= 0 {
			break
		}
		before := removed
		removed = append(slices.Clip(removed), part.whole)
		remaining, ok := b.reload(b.sourceWithout(removed))
		if !ok || len(missingFrom(b.errors, remaining)) > 0 {
			continue // what is left makes no sense, and a new error can hide an old one
		}
		mended := missingFrom(remaining, caused)
		if len(mended) > 0 {
			b.narrow(part, mended, before)
		}
		caused = missingFrom(mended, caused)
	}
	if len(caused) == 0 {
		return
	}
	others := ""
	if len(caused) > 1 {
		others = " (and " + words.Count(len(caused)-1, "other place") + ")"
	}
	b.report.Withdraw(caused)
	if !c.at.File.Sees(caused[0].At.File) {
		b.report.Because(caused[0], c.at, "%s and %s%s disagree on %s: what the first does to it breaks the second; settle it in a file that lists both in extends = […], by overriding or disabling either; there, ",
			c.at.Position(), caused[0].At.Position(), others, b.subject)
		return
	}
	b.report.Because(caused[0], c.at, "this breaks the rule at %s%s, so change that too or take this back; there, ", caused[0].At.Position(), others)
}

var trailingComma = words.Pattern(`^[ \t]*,`)

// sourceWithout blanks out some parts of one file, so that all else stays where it is.
func (b *blamer) sourceWithout(parts []syntax.Range) layers.Source {
	file := parts[0].File
	text := []byte(file.Text)
	for _, part := range parts {
		end := part.To + len(trailingComma().Find(text[part.To:]))
		for i := part.From; i < end; i++ {
			if text[i] != '\n' {
				text[i] = ' '
			}
		}
	}
	source := b.source
	source.Read = func(path string) ([]byte, error) {
		if path == file.Name {
			return text, nil
		}
		return b.source.Read(path)
	}
	return source
}

// A culprit is something written in a house rule: a block, a setting, or an entry of a map.
type culprit struct {
	at, whole syntax.Range // what to mark, and what to take out
	parts     []culprit
}

// culpritAt gives the change that is written at a place.
func culpritAt(change syntax.Range) culprit {
	for _, block := range change.File.Written.Blocks {
		if block.NameAt == change && !change.File.Builtin {
			return blockCulprit(block)
		}
	}
	return culprit{at: change}
}

func subjectOf(change syntax.Range) string {
	name := change.Unquoted().Text()
	for _, block := range change.File.Written.Blocks {
		if block.NameAt == change && block.Kind != "override" {
			return block.Kind + "." + name
		}
	}
	if !strings.Contains(name, ".") {
		return "option." + name
	}
	return name
}

func blockCulprit(block *syntax.Block) culprit {
	c := culprit{at: block.NameAt, whole: block.Whole}
	for _, attr := range block.Attrs {
		c.parts = append(c.parts, attrCulprit(attr))
	}
	for _, child := range block.Blocks {
		c.parts = append(c.parts, blockCulprit(child))
	}
	return c
}

func attrCulprit(attr *syntax.Attr) culprit {
	c := culprit{at: attr.Whole(), whole: attr.Whole()}
	for _, entry := range attr.Value.Entries {
		if c.whole.Holds(entry.Whole()) { // a later house rule may have added others
			c.parts = append(c.parts, attrCulprit(entry))
		}
	}
	return c
}
