package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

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

// lastWord finds the last place in a range where some text stands by itself, and not as part of a name.
func (r Range) lastWord(word string) (Range, bool) {
	text := r.Text()
	for end := len(text); end > 0; {
		from := strings.LastIndex(text[:end], word)
		if from < 0 || word == "" {
			break
		}
		before, _ := utf8.DecodeLastRuneInString(text[:from])
		after, _ := utf8.DecodeRuneInString(text[from+len(word):])
		if !InName(before) && !InName(after) {
			return Range{r.File, r.From + from, r.From + from + len(word)}, true
		}
		end = from + len(word) - 1
	}
	return r, false
}

// InName reports whether a character can be part of a name.
func InName(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// IsName reports whether a text can be written without quotes.
func IsName(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return strings.TrimFunc(text, InName) == "" && text != "" && !unicode.IsDigit(first)
}
