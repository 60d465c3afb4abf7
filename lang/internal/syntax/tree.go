// Package syntax owns the reading of one HCL file: it finds every syntax error, in words for a GM, and gives a
// tree of blocks and values that remembers where each came from, however broken the file is.
package syntax

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclwrite"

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

// Get returns the value of an attribute, or nil.
func (b *Block) Get(name string) *Value {
	if a := Find(b.Attrs, name); a != nil {
		return a.Value
	}
	return nil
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
		switch {
		case a.Name == "rows":
			for _, row := range a.Value.Entries {
				collect("rows."+row.Name, row.Value)
			}
		case a.Name == "default" && b.Setting != nil:
			collect(a.Name, b.Setting)
		default:
			collect(a.Name, a.Value)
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
		value := a.Value
		if a.Name == "default" && b.Setting != nil {
			value = b.Setting
		}
		lines = append(lines, a.Name+" = "+value.source())
	}
	for _, child := range b.Blocks {
		lines = append(lines, "", child.source())
	}
	return strings.Join(append(lines, "}"), "\n")
}
