// Package render owns the words and colours that the table answers with. Replies, why and recaps are written from
// events; show from views; help from the rules. Nothing reads them back.
package render

import (
	"slices"
	"strings"
)

// A Style says why some text stands out. How it does is up to the screen.
type Style string

// The styles.
const (
	Ordinary Style = ""
	Result   Style = "result"  // the number or the turn that the eye should find first
	Gained   Style = "gained"  // a condition coming on
	Good     Style = "good"    // a condition going, or what is left of a pool
	Warning  Style = "warning" // something that wants the GM's attention
	Faint    Style = "faint"
)

// A Span is some text in one style.
type Span struct {
	Text  string
	Style Style
}

// A Line is spans with no line break between them.
type Line []Span

// A Text is lines.
type Text []Line

func (l Line) String() string {
	var out strings.Builder
	for _, span := range l {
		out.WriteString(span.Text)
	}
	return out.String()
}

func (t Text) String() string {
	lines := make([]string, len(t))
	for i, line := range t {
		lines[i] = line.String()
	}
	return strings.Join(lines, "\n")
}

// Plain is text that has no styles.
func Plain(text string) Text { return styled(Ordinary, text) }

// Warn is text that wants the GM's attention.
func Warn(text string) Text { return styled(Warning, text) }

// Join puts texts one under another.
func Join(texts ...Text) Text { return slices.Concat(texts...) }

func styled(style Style, text string) (lines Text) {
	for part := range strings.SplitSeq(text, "\n") {
		if text != "" {
			lines = append(lines, Line{{part, style}})
		}
	}
	return lines
}

func plain(text string) Line { return Line{{Text: text}} }

func (l Line) then(style Style, text string) Line { return append(slices.Clip(l), Span{text, style}) }

// indented puts spaces before every line.
func (t Text) indented(spaces int) (lines Text) {
	for _, line := range t {
		lines = append(lines, slices.Concat(plain(strings.Repeat(" ", spaces)), line))
	}
	return lines
}

// atMost keeps the first lines of a text, and lets rest stand for the others.
func (t Text) atMost(lines int, rest func(left int) string) Text {
	if len(t) <= lines {
		return t
	}
	return append(t[:lines:lines], plain(rest(len(t)-lines)))
}
