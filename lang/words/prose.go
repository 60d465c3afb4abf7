package words

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mattn/go-runewidth"
)

// Spaced turns a declared name into the words a person types: phoenix_down becomes phoenix down.
func Spaced(name string) string { return strings.ReplaceAll(name, "_", " ") }

// Spoken is Spaced for the name of a stat, which may be that of one row's: resist.fire becomes resist fire.
func Spoken(stat string) string { return Spaced(strings.ReplaceAll(stat, ".", " ")) }

// Capital puts the first letter in upper case.
func Capital(text string) string {
	r, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return text
	}
	return string(unicode.ToUpper(r)) + text[size:]
}

// Or lists alternatives: a, b or c.
func Or(items []string) string { return list(items, " or ") }

// And lists items: a, b and c.
func And(items []string) string { return list(items, " and ") }

func list(items []string, last string) string {
	const most = 16
	switch n := len(items); {
	case n < 2:
		return strings.Join(items, "")
	case n > most:
		return fmt.Sprintf("%s%s%d more", strings.Join(items[:most-1], ", "), last, n-most+1)
	default:
		return strings.Join(items[:n-1], ", ") + last + items[n-1]
	}
}

// Count gives a number with its noun: 1 round, 3 rounds.
func Count[N int | int64](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// A puts the indefinite article before a noun.
func A(noun string) string {
	if noun != "" && strings.ContainsRune("aeio", rune(noun[0])) {
		return "an " + noun
	}
	return "a " + noun
}

// Clip shortens text to at most n characters, so that quoting a mistake never floods the screen.
func Clip(text string, n int) string {
	for i := range text {
		n--
		if n == 0 && utf8.RuneCountInString(text[i:]) > 1 {
			return text[:i] + "…"
		}
	}
	return text
}

// Quote puts someone's text into a message.
func Quote(text string) string { return `"` + Line(Clip(text, 60)) + `"` }

// Printable replaces whatever could drive a terminal or reorder its text with a visible stand-in. Line
// breaks stay.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n':
			return r
		case r == '\t':
			return ' '
		case r < ' ':
			return '␀' + r
		case Unprintable(r):
			return utf8.RuneError
		}
		return r
	}, text)
}

// Line is Printable for text that must stay on one line.
func Line(text string) string { return strings.ReplaceAll(Printable(text), "\n", " ") }

// Unprintable reports whether r controls a display instead of appearing on it.
func Unprintable(r rune) bool {
	return unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// Width is the number of terminal columns that text takes.
func Width(text string) int { return columns.StringWidth(text) }

// Pad fills text with spaces to a width, or cuts it down to that width.
func Pad(text string, width int) string {
	return columns.FillRight(columns.Truncate(text, width, "…"), width)
}

// The same text has the same width in every locale, so that replies do not depend on the machine.
var columns = runewidth.Condition{StrictEmojiNeutral: true}

// Wrap breaks text into lines of at most width columns, each after the first starting with indent.
func Wrap(text string, width int, indent string) string {
	var out strings.Builder
	used := 0
	for i, word := range strings.Split(text, " ") {
		size := Width(word)
		if i > 0 && used+1+size > width && used > len(indent) {
			out.WriteString("\n" + indent)
			used = len(indent)
		} else if i > 0 {
			out.WriteByte(' ')
			used++
		}
		out.WriteString(word)
		used += size
	}
	return out.String()
}
