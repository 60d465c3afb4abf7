package syntax

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Parse reads a file into its root block, which is never nil. If there are syntax errors it reports them all,
// mutes the report, and gives what could be read. A faulty value is in the tree as a Bare one.
func Parse(f *File, report *Report) *Block { return parseWith(readPlain, f, report) }

// A shortcut reads what blocks it can from a byte on into root, and gives the byte where HCL must take over.
type shortcut func(file *File, from int, root *Block) int

func parseWith(readAhead shortcut, f *File, report *Report) *Block {
	s := &scanner{file: f, report: report, errorsBefore: report.Errors, work: []byte(f.Text), blanked: map[int]int{}}
	muted := report.muted
	report.muted = false // a syntax error never follows from another file's
	root := s.readFile(readAhead)
	report.muted = muted || s.failed()
	root.At, root.Whole = Range{File: f}, Range{f, 0, len(f.Text)}
	f.Written = root.remember()
	report.Files = append(report.Files, f)
	return root
}

// readFile puts each stretch of the file before the parser once its tokens have been looked over, because HCL's
// parser recurses without limit, and has no words for the mistakes that people really make.
func (s *scanner) readFile(readAhead shortcut) *Block {
	root := &Block{}
	for from, more := 0, s.checkLines(); more && !s.report.Full(); {
		if !s.failed() { // or the working copy may differ from the file
			from = readAhead(s.file, from, root)
		}
		if from == len(s.work) {
			break
		}
		var stretch Range
		stretch, more = s.lexStretch(from)
		found := s.lookOver()
		part, diagnostics := s.parse(stretch)
		if diagnostics.HasErrors() {
			part = s.salvage(stretch, found, diagnostics[0])
		}
		root.take(part)
		from = stretch.To
	}
	return root
}

// parse runs HCL's parser on part of the working copy. After an error, the block holds what the parser kept.
func (s *scanner) parse(r Range) (*Block, hcl.Diagnostics) {
	parsed, diagnostics := hclsyntax.ParseConfig(s.work[r.From:r.To], "", hcl.Pos{Byte: r.From, Line: 1, Column: 1})
	body, _ := parsed.Body.(*hclsyntax.Body)
	return s.block(body), diagnostics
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

func (f *File) span(r hcl.Range) Range {
	from := min(max(r.Start.Byte, 0), len(f.Text))
	return Range{f, from, min(max(r.End.Byte, from), len(f.Text))}
}

func (s *scanner) block(body *hclsyntax.Body) *Block {
	f, b := s.file, &Block{}
	if body == nil {
		return b
	}
	byPosition := func(x, y *hclsyntax.Attribute) int { return x.NameRange.Start.Byte - y.NameRange.Start.Byte }
	for _, a := range slices.SortedFunc(maps.Values(body.Attributes), byPosition) {
		b.Attrs = append(b.Attrs, &Attr{a.Name, f.span(a.NameRange), s.valueOf(a)})
	}
	for _, inner := range body.Blocks {
		child := s.block(inner.Body)
		child.Kind, child.Labels, child.Whole = inner.Type, inner.Labels, f.span(inner.Range())
		child.At, child.NameAt = f.span(inner.TypeRange), f.span(inner.TypeRange)
		if len(inner.Labels) > 0 {
			child.NameAt = f.span(inner.LabelRanges[0])
		}
		if len(inner.Labels) > 0 && child.NameAt.Text() == "" { // a label that the parser gave up on
			continue
		}
		b.Blocks = append(b.Blocks, child)
	}
	return b
}

func (s *scanner) valueOf(a *hclsyntax.Attribute) *Value {
	from := a.EqualsRange.End.Byte
	at := Range{s.file, from, max(from, s.file.span(a.SrcRange).To, s.blanked[from])}
	at.From = at.To - len(strings.TrimLeft(at.Text(), " \t"))
	return s.file.value(a.Expr, at)
}

func (f *File) value(expr hclsyntax.Expression, at Range) *Value {
	v := &Value{At: at}
	switch e := expr.(type) {
	case *hclsyntax.TemplateExpr:
		v.At = f.span(e.Range())
		if len(v.At.Text()) >= len(`""`) {
			v.Form = Quoted
		}
	case *hclsyntax.TupleConsExpr:
		v.Form = List
		for _, item := range e.Exprs {
			v.Items = append(v.Items, f.value(item, f.span(item.Range())))
		}
	case *hclsyntax.ObjectConsExpr:
		v.Form = Map
		for _, item := range e.Items {
			key := f.span(item.KeyExpr.Range())
			v.Entries = append(v.Entries, &Attr{strings.Trim(key.Text(), `"`), key, f.value(item.ValueExpr, f.span(item.ValueExpr.Range()))})
		}
	}
	return v
}
