package screen

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/houserule-dev/houserule/runtime"
)

// colours has the terminal's code for each style: red, yellow, bold, magenta, green and faint.
var colours = map[string]string{"error": "31", "warning": "33", "result": "1", "gained": "35", "good": "32", "faint": "2"}

func styled(style, text string) []runtime.Span { return []runtime.Span{{Text: text, Style: style}} }

// paint colours text as its spans say. Indenting and wrapping have moved only spaces, so each span is found by
// counting the rest.
func paint(text string, spans []runtime.Span) string {
	var out strings.Builder
	for _, span := range spans {
		start := len(text) - len(strings.TrimLeftFunc(text, unicode.IsSpace))
		end := len(text) - len(after(text, span))
		if code := colours[span.Style]; code != "" && start < end {
			out.WriteString(text[:start] + "\x1b[" + code + "m" + text[start:end] + "\x1b[0m")
		} else {
			out.WriteString(text[:end])
		}
		text = text[end:]
	}
	return out.String() + text
}

// after gives what follows a span at the start of a text.
func after(text string, span runtime.Span) string {
	for range strings.Join(strings.Fields(span.Text), "") {
		text = strings.TrimLeftFunc(text, unicode.IsSpace)
		_, size := utf8.DecodeRuneInString(text)
		text = text[size:]
	}
	return text
}
