package lsp

import (
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"go.lsp.dev/protocol"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/words"
)

// A text is a file's lines as the editor has them. It converts places: the protocol counts from 0 and in UTF-16,
// and lang from 1, in the characters that decoding keeps.
type text []string

var lineBreaks = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func textOf(content string) text { return strings.Split(lineBreaks.Replace(content), "\n") }

// textOnDisk is a file as an editor would show it.
func textOnDisk(data []byte) text {
	if utf8.Valid(data) {
		return textOf(strings.TrimPrefix(string(data), "\ufeff"))
	}
	decoded, _ := words.Decode(data) // what is not text has only its start to point at
	return textOf(decoded)
}

func isKept(r rune) bool {
	if r < utf8.RuneSelf || !unicode.Is(unicode.Cf, r) {
		return true
	}
	decoded, _ := words.Decode([]byte(string(r)))
	return decoded != ""
}

func (t text) fromEditor(p protocol.Position) lang.Position {
	line := min(int(p.Line), len(t)-1)
	column, units := 1, 0
	for _, r := range t[line] {
		units += utf16.RuneLen(r)
		if units > int(p.Character) {
			break
		}
		if isKept(r) {
			column++
		}
	}
	return lang.Position{Line: line + 1, Column: column}
}

func (t text) toEditor(p lang.Position) protocol.Position {
	if p.Line > len(t) { // lang ends every file with a line break
		return t.end()
	}
	line := max(p.Line-1, 0)
	column, units := 1, 0
	for _, r := range t[line] {
		if isKept(r) {
			column++
		}
		if column > p.Column {
			break
		}
		units += utf16.RuneLen(r)
	}
	return protocol.Position{Line: unsigned(line), Character: unsigned(units)}
}

func (t text) end() protocol.Position {
	return protocol.Position{Line: unsigned(len(t) - 1), Character: unitsIn(t[len(t)-1])}
}

func (t text) rangeOf(r lang.Range) protocol.Range {
	return protocol.Range{Start: t.toEditor(r.Start), End: t.toEditor(r.End)}
}

// line is the range of a line's words. Its number counts from 1.
func (t text) line(number int) protocol.Range {
	i := max(min(number, len(t)), 1) - 1
	written := strings.TrimRightFunc(t[i], unicode.IsSpace)
	end := protocol.Position{Line: unsigned(i), Character: unitsIn(written)}
	start := protocol.Position{Line: end.Line, Character: end.Character - unitsIn(strings.TrimSpace(written))}
	return protocol.Range{Start: start, End: end}
}

func unitsIn(s string) uint32 { return unsigned(len(utf16.Encode([]rune(s)))) }

func unsigned(n int) uint32 { return uint32(n) } //nolint:gosec // a count within one file
