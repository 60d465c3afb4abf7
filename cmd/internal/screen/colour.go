package screen

import (
	"strings"
	"unicode"

	"github.com/fatih/color"

	"github.com/houserule-dev/houserule/runtime"
)

var colours = map[string]color.Attribute{
	"error": color.FgRed, "warning": color.FgYellow, "result": color.Bold, "gained": color.FgMagenta, "good": color.FgGreen, "faint": color.Faint,
}

func styled(style, text string) []runtime.Span { return []runtime.Span{{Text: text, Style: style}} }

// paint colours text as its spans say. Indenting and wrapping have moved only spaces, so each span is found by
// counting the rest.
func paint(text string, spans []runtime.Span) string {
	var out strings.Builder
	for _, span := range spans {
		start := len(text) - len(strings.TrimLeftFunc(text, unicode.IsSpace))
		end := after(text, marks(span.Text))
		if attribute, ok := colours[span.Style]; ok && start < end {
			c := color.New(attribute)
			c.EnableColor()
			out.WriteString(text[:start] + c.Sprint(text[start:end]))
		} else {
			out.WriteString(text[:end])
		}
		text = text[end:]
	}
	return out.String() + text
}

// marks counts the characters that are not spaces.
func marks(text string) (n int) {
	for _, r := range text {
		if !unicode.IsSpace(r) {
			n++
		}
	}
	return n
}

// after is the position that follows the first n marks.
func after(text string, n int) int {
	for at, r := range text {
		if n == 0 {
			return at
		}
		if !unicode.IsSpace(r) {
			n--
		}
	}
	return len(text)
}
