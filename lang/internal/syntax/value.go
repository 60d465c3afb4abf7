package syntax

import (
	"iter"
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

// List reads a value as a list: a single value stands for a list of one, and nil for an empty one.
func (v *Value) List() []*Value {
	switch {
	case v == nil:
		return nil
	case v.Form == List:
		return v.Items
	}
	return []*Value{v}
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
	raw, _ := v.inside()
	if !strings.ContainsAny(raw, `\$%`) {
		return raw
	}
	var text strings.Builder
	for _, r := range v.characters() {
		text.WriteRune(r)
	}
	return text.String()
}

// Locator gives a function that maps a span of Text, which counts characters, back to the file, which counts
// bytes. The empty span stands for the whole value.
func (v *Value) Locator() func(formula.Span) Range {
	var offsets []int
	for offset := range v.characters() {
		offsets = append(offsets, offset)
	}
	raw, start := v.inside()
	offsets = append(offsets, start+len(raw))
	last := len(offsets) - 1
	return func(span formula.Span) Range {
		if span == (formula.Span{}) {
			return v.At
		}
		return Range{v.At.File, offsets[min(span.From, last)], offsets[min(max(span.From, span.To), last)]}
	}
}

// Inside is the value's place less its quotes, or the first and last lines of its heredoc.
func (v *Value) Inside() Range {
	raw, start := v.inside()
	return Range{v.At.File, start, start + len(raw)}
}

// inside gives the value without its quotes, and the byte of the file at which that starts.
func (v *Value) inside() (raw string, start int) {
	raw = v.At.Text()
	switch {
	case v.Form != Quoted:
		return forExpr(raw), v.At.From
	case raw[0] == '"':
		return raw[1 : len(raw)-1], v.At.From + 1
	}
	first := strings.IndexByte(raw, '\n') + 1
	last := strings.LastIndexByte(strings.TrimRight(raw, "\n"), '\n')
	return raw[first:max(first, last)], v.At.From + first
}

// characters gives each character of Text, with the byte of the file at which it is written. The backslashes
// of a bare expression are left for expr to read, but $${ and %%{ are HCL's wherever they stand.
func (v *Value) characters() iter.Seq2[int, rune] {
	raw, start := v.inside()
	escapes := v.Form == Quoted && v.At.Text()[0] == '"'
	return func(yield func(int, rune) bool) {
		for rest := raw; rest != ""; {
			offset := start + len(raw) - len(rest)
			if strings.HasPrefix(rest, "$${") || strings.HasPrefix(rest, "%%{") {
				rest = rest[1:]
			}
			r, size := utf8.DecodeRuneInString(rest)
			tail := rest[size:]
			if escapes && r == '\\' {
				escaped, _, after, err := strconv.UnquoteChar(rest, '"')
				if err == nil {
					r, tail = escaped, after
				}
			}
			if !yield(offset, r) {
				return
			}
			rest = tail
		}
	}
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
