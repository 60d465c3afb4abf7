// Package syntax owns the reading of one HCL file: it finds every syntax error, in words for a GM, and gives a
// tree of blocks and values that remembers where each came from, however broken the file is.
package syntax

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2/hclwrite"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
)

// A Block is a declaration, or the whole file. House rules change blocks in place.
type Block struct {
	Kind   string
	Labels []string
	At     Range // the kind
	NameAt Range // the first label
	Whole  Range
	Attrs  []*Attr
	Blocks []*Block
	// Written is the block as its file has it, whatever house rules do to this one.
	Written *Block

	Name, Address string
	// Changed is where a house rule last overrode this block, and Reshaped that something in it was changed.
	Changed  *Range
	Reshaped bool
	// Suspect marks a block whose kind was misspelt and has been guessed.
	Suspect bool
	// Setting is the value that a house rule's options gives to an option block.
	Setting *Value
}

// An Attr is an attribute of a block, or an entry of a map.
type Attr struct {
	Name  string
	At    Range
	Value *Value
}

// Whole is the name and the value together.
func (a *Attr) Whole() Range { return Range{a.At.File, a.At.From, max(a.At.To, a.Value.At.To)} }

// Source is the attribute as it now stands.
func (a *Attr) Source() string {
	return a.At.Text() + " = " + strings.TrimRight(a.Value.source(), "\n")
}

// Find returns the attribute of that name, or nil.
func Find(attrs []*Attr, name string) *Attr {
	if i := slices.IndexFunc(attrs, func(a *Attr) bool { return a.Name == name }); i >= 0 {
		return attrs[i]
	}
	return nil
}

// ValueOf returns the value of the attribute of that name, or nil.
func ValueOf(attrs []*Attr, name string) *Value {
	if a := Find(attrs, name); a != nil {
		return a.Value
	}
	return nil
}

// Get returns the value of an attribute, or nil.
func (b *Block) Get(name string) *Value { return ValueOf(b.Attrs, name) }

// Anchor is a block's before or after, or nil.
func (b *Block) Anchor() *Value { return cmp.Or(b.Get("before"), b.Get("after")) }

// InForce is the value of one of a block's attributes, or what a house rule's options gives in its place.
func (b *Block) InForce(a *Attr) *Value {
	if a.Name == "default" && b.Setting != nil {
		return b.Setting
	}
	return a.Value
}

// Names lists the names of some blocks.
func Names(blocks []*Block) (names []string) {
	for _, b := range blocks {
		names = append(names, b.Name)
	}
	return names
}

// OwnNameAt is the last label, which for a block such as on "turn_end" "mend" is not the first.
func (b *Block) OwnNameAt() Range {
	if len(b.Labels) < 2 {
		return b.NameAt
	}
	rest := b.NameAt.File.Text[b.NameAt.To:]
	from := b.NameAt.To + len(rest) - len(strings.TrimLeft(rest, " \t"))
	header, _, _ := strings.Cut(b.NameAt.File.Text[from:], "{")
	return Range{b.NameAt.File, from, from + len(strings.TrimSpace(header))}
}

// Children lists the blocks of some kinds directly inside b.
func (b *Block) Children(kinds ...string) (blocks []*Block) {
	for _, child := range b.Blocks {
		if slices.Contains(kinds, child.Kind) {
			blocks = append(blocks, child)
		}
	}
	return blocks
}

// All lists the blocks inside b, however deep, each before those in it.
func (b *Block) All() (blocks []*Block) {
	for _, child := range b.Blocks {
		blocks = append(append(blocks, child), child.All()...)
	}
	return blocks
}

// Clone gives a copy that house rules can change without changing b.
func (b *Block) Clone() *Block {
	clone := *b
	clone.Attrs, clone.Blocks = cloneAttrs(b.Attrs), nil
	for _, child := range b.Blocks {
		clone.Blocks = append(clone.Blocks, child.Clone())
	}
	return &clone
}

func cloneAttrs(attrs []*Attr) (clones []*Attr) {
	for _, a := range attrs {
		value := *a.Value
		value.Items, value.Entries = slices.Clone(value.Items), cloneAttrs(value.Entries)
		clones = append(clones, &Attr{a.Name, a.At, &value})
	}
	return clones
}

func compact(v *Value) string { return strings.Join(strings.Fields(v.source()), " ") }

// Attributes gives each attribute, and each row of a table, as written but for its spacing.
func (b *Block) Attributes() map[string]string {
	attrs := map[string]string{}
	for _, a := range b.Attrs {
		if a.Name != "rows" {
			attrs[a.Name] = compact(a.Value)
			continue
		}
		for _, row := range a.Value.Entries {
			attrs["rows."+row.Name] = compact(row.Value)
		}
	}
	if b.Kind == "every" {
		attrs["interval"] = cmp.Or(attrs["interval"], `"`+b.Labels[0]+`"`)
	}
	return attrs
}

// Edits lists what house rules have set in the block, of what still stands, by the names that Attributes uses.
func (b *Block) Edits() (edits []model.Edit) {
	var collect func(name string, v *Value)
	collect = func(name string, v *Value) {
		file := v.At.File
		known := slices.ContainsFunc(edits, func(e model.Edit) bool { return e.Name == name && e.Layer == file.Layer })
		if file.Layer != b.At.File.Layer && !known {
			edits = append(edits, model.Edit{Name: name, At: v.At.Position(), Layer: file.Layer})
		}
		for _, item := range v.Items {
			collect(name, item)
		}
		for _, entry := range v.Entries {
			collect(name, entry.Value)
		}
	}
	for _, a := range b.Attrs {
		if a.Name != "rows" {
			collect(a.Name, b.InForce(a))
			continue
		}
		for _, row := range a.Value.Entries {
			collect("rows."+row.Name, row.Value)
		}
	}
	return edits
}

// Text is the block as it now stands: as written, comments and all, unless a house rule has changed it.
func (b *Block) Text() string { return LayOut(b.source()) }

// LayOut formats HCL that has no error.
func LayOut(text string) string { return string(hclwrite.Format([]byte(text))) }

func (b *Block) source() string {
	if !b.Reshaped {
		return b.Whole.Text()
	}
	head, _, _ := strings.Cut(b.Whole.Text(), "\" {")
	lines := []string{head + `" {`}
	for _, a := range b.Attrs {
		lines = append(lines, a.Name+" = "+b.InForce(a).source())
	}
	for _, child := range b.Blocks {
		lines = append(lines, "", child.source())
	}
	return strings.Join(append(lines, "}"), "\n")
}

func (b *Block) take(part *Block) {
	b.Attrs = append(b.Attrs, part.Attrs...)
	b.Blocks = append(b.Blocks, part.Blocks...)
}

// remember gives b and all in it their Written copies.
func (b *Block) remember() *Block {
	written := *b
	written.Attrs, written.Blocks = slices.Clone(b.Attrs), nil
	for _, child := range b.Blocks {
		written.Blocks = append(written.Blocks, child.remember())
	}
	b.Written = &written
	return b.Written
}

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

// Map lists the entries of a value, which may be nil.
func (v *Value) Map() []*Attr {
	if v == nil {
		return nil
	}
	return v.Entries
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
