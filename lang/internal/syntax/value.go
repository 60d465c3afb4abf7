package syntax

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/houserule-dev/houserule/lang/formula"
)

// Form is how a value is written.
type Form uint8

// The forms. A List or a Map can also be read as a bare expression.
const (
	Bare   Form = iota
	Quoted      // a string or a heredoc
	List
	Map
)

// A Value is the right-hand side of an attribute.
type Value struct {
	Form    Form
	At      Range
	Items   []*Value
	Entries []*Attr
	// Merged marks a List or Map that house rules have added to, so that At no longer covers it.
	Merged bool
}

func (v *Value) source() string {
	var parts []string
	switch {
	case !v.Merged:
		return v.At.Text()
	case v.Form == List:
		for _, item := range v.Items {
			parts = append(parts, item.source())
		}
		return "[" + strings.Join(parts, ", ") + "]"
	}
	open, between, end := "{ ", ", ", " }"
	for _, entry := range v.Entries {
		parts = append(parts, entry.At.Text()+" = "+entry.Value.source())
		if entry.Value.Form == Map {
			open, between, end = "{\n", "\n", "\n}"
		}
	}
	return open + strings.Join(parts, between) + end
}

// Text is the value as expr is to read it: the inside of a string, or a bare expression without comments.
func (v *Value) Text() string {
	text, _ := v.decode(-1)
	return text
}

// Locate maps a span of Text, which counts characters, back to the file, which counts bytes.
func (v *Value) Locate(span formula.Span) Range {
	if span == (formula.Span{}) {
		return v.At
	}
	_, from := v.decode(span.From)
	_, to := v.decode(span.To)
	return Range{v.At.File, from, max(from, to)}
}

// decode gives the text, and the byte of the file at which its character number seek was written.
func (v *Value) decode(seek int) (text string, offset int) {
	raw, start := v.At.Text(), v.At.From
	escapes := v.Form == Quoted && raw[0] == '"'
	switch {
	case escapes:
		raw, start = raw[1:len(raw)-1], start+1
	case v.Form == Quoted:
		first := strings.IndexByte(raw, '\n') + 1
		raw, start = raw[first:max(first, strings.LastIndexByte(strings.TrimRight(raw, "\n"), '\n'))], start+first
	default:
		raw = forExpr(raw)
	}
	if seek < 0 && (v.Form != Quoted || !strings.ContainsAny(raw, `\$%`)) {
		return raw, 0
	}
	var out strings.Builder
	for rest := raw; rest != ""; seek-- {
		if seek == 0 {
			return "", start + len(raw) - len(rest)
		}
		if v.Form == Quoted && (strings.HasPrefix(rest, "$${") || strings.HasPrefix(rest, "%%{")) {
			rest = rest[1:]
		}
		r, size := utf8.DecodeRuneInString(rest)
		tail := rest[size:]
		if escapes && r == '\\' {
			if escaped, _, after, err := strconv.UnquoteChar(rest, '"'); err == nil {
				r, tail = escaped, after
			}
		}
		out.WriteRune(r)
		rest = tail
	}
	return out.String(), start + len(raw)
}

// forExpr rewrites, byte for byte, what HCL allows in a bare expression and expr does not: comments, and maps
// written with = or with an entry on each line.
func forExpr(raw string) string {
	if !strings.ContainsAny(raw, "#/{") {
		return raw
	}
	out := []byte(raw)
	var open []byte
	last := byte(0)
	for i := 0; i < len(out); i++ {
		inMap := len(open) > 0 && open[len(open)-1] == '{'
		switch c, rest := out[i], raw[i:]; {
		case c == '"':
			for i++; i < len(out)-1 && out[i] != '"'; i++ {
				if out[i] == '\\' {
					i++
				}
			}
			last = c
		case c == '#', strings.HasPrefix(rest, "//"):
			comment, _, _ := strings.Cut(rest, "\n")
			i += copy(out[i:], strings.Repeat(" ", len(comment))) - 1
		case strings.HasPrefix(rest, "/*"):
			comment, _, _ := strings.Cut(rest, "*/")
			i += copy(out[i:], strings.Repeat(" ", len(comment)+2)) - 1
		case c == '\n' && inMap && last != '{' && last != ',':
			out[i], last = ',', ','
		case c == '=' && inMap && !strings.HasPrefix(rest, "==") && !strings.ContainsRune("=!<>", rune(raw[i-1])):
			out[i], last = ':', ':'
		case c == '(' || c == '[' || c == '{':
			open, last = append(open, c), c
		case (c == ')' || c == ']' || c == '}') && len(open) > 0:
			open, last = open[:len(open)-1], c
		case c > ' ':
			last = c
		}
	}
	return string(out)
}
