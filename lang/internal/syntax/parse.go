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
		stretch, found := Range{s.file, from, len(s.work)}, outline{}
		if more = false; !s.file.IsSound {
			stretch, more = s.lexStretch(from)
			found = s.lookOver()
		}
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

// salvage reports what the parser rejects in a stretch, and gives what can be read of it. The parser says little
// after its first error, so it is shown each value on its own, and then each top-level block on its own.
func (s *scanner) salvage(stretch Range, found outline, first *hcl.Diagnostic) *Block {
	for _, value := range found.values {
		_, diagnostics := hclsyntax.ParseExpression(s.work[value.From:value.To], "", hcl.Pos{Byte: value.From})
		if diagnostics.HasErrors() {
			s.reword(diagnostics[0], value)
			s.blankValue(value)
		}
	}
	saved := &Block{}
	from := stretch.From
	for _, to := range append(found.starts, stretch.To) {
		statement := Range{s.file, from, to}
		part, diagnostics := s.parse(statement)
		saved.take(part)
		for i, d := range diagnostics {
			if i == 0 || d.Summary == "Attribute redefined" {
				s.reword(d, statement)
			}
		}
		from = to
	}
	if !s.failed() {
		s.reword(first, stretch)
	}
	return saved
}

// blankValue puts a harmless value of the same length in place of one that has been reported.
func (s *scanner) blankValue(value Range) {
	if value.To > value.From {
		blank(s.work[value.From:value.To])
		s.work[value.From] = '0'
		s.blanked[value.From] = max(s.blanked[value.From], value.To)
	}
}

func blank(text []byte) {
	for i := range text {
		text[i] = ' '
	}
}

var remedies = []struct{ summary, remedy string }{
	{"Unclosed configuration block", "this block is never closed; add a } at its end"},
	{"Invalid single-argument block", "a block on one line holds a single setting and closes on that line; otherwise put each setting on a line of its own"},
	{"Argument definition required", "a block on one line holds a single name = value; put a block inside it on a line of its own"},
	{"Argument or block definition required", `expected a setting (name = value) or a block (kind "name" { … }) here; look for a missing = or a stray }`},
	{"Invalid block definition", `expected a setting (name = value) or a block (kind "name" { … }, with the { on the same line) here`},
	{"Attribute redefined", "this is set twice in one block; keep one, or join them into a list: [a, b]"},
	{"Invalid argument name", "write the name of a setting without quotes"},
	{"Unexpected comma", "settings are not separated by commas; put each on a line of its own"},
	{"Missing newline", "start a new line here"},
	{"Missing item separator", "a comma is missing between the entries of this list"},
	{"Missing argument separator", "a comma is missing between the values of this call"},
	{"Missing attribute separator", "a comma is missing between the entries here"},
	{"Missing key/value separator", "write each entry as name = value"},
	{"Missing attribute value", "write each entry as name = value"},
	{"Missing false expression", "this ? has no : part; write test ? this : that, with [] for doing nothing"},
	{"Invalid escape sequence", `a \ in quotes starts a special character; write \\ for a plain one, or / in a path`},
	{"Unterminated template", "this text is never closed; end a <<EOT with a line that holds only EOT"},
	{"Invalid attribute name", "a name must follow this dot"},
	{"Extra characters", "something is left over here; look for a missing operator, and put several effects in a list: [a, b]"},
	{"Unbalanced parentheses", "expected ) here; look for a missing operator"},
	{"Invalid expression", "a value is missing here; to go on over several lines, put the whole expression in ( )"},
	{"Missing expression", "a value is missing here; to go on over several lines, put the whole expression in ( )"},
}

func (s *scanner) reword(d *hcl.Diagnostic, within Range) {
	at := within
	if d.Subject != nil {
		at = s.file.span(*d.Subject)
		at.From = max(within.From, min(at.From, within.To-1))
	}
	for _, r := range remedies {
		if strings.HasPrefix(d.Summary, r.summary) {
			s.report.Errorf(at, "%s", r.remedy)
			return
		}
	}
	s.report.Errorf(at, "the file cannot be read from here on; look for a missing quote, comma or bracket")
}
