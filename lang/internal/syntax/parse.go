package syntax

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"

	"github.com/houserule-dev/houserule/lang/words"
)

// Read decodes a file, or reports why it cannot and returns nil.
func Read(name string, data []byte, report *Report) *File {
	text, err := words.Decode(data)
	file := &File{Name: name, Text: strings.TrimRight(text, "\n") + "\n"}
	if err != nil {
		report.Errorf(Range{File: file}, "%v", err)
		return nil
	}
	return file
}

// Formatted lays out a file that Parse accepts.
func (f *File) Formatted() []byte { return hclwrite.Format([]byte(f.Text)) }

// Parse reads a file into its root block, or reports every syntax error and returns nil.
//
// HCL's parser recurses without limit, and says little after its first error. So the tokens are looked over
// first; each faulty value is reported and blanked out of a working copy; and only then is the parser asked
// about what is left.
func Parse(f *File, report *Report) *Block {
	before := report.Errors
	s := &scanner{file: f, report: report, work: []byte(f.Text)}
	if !s.linesFit() || s.startsTooDeep() {
		return nil
	}
	root := f.inPieces()
	if root == nil && s.prepare() {
		var diagnostics hcl.Diagnostics
		if root, diagnostics = f.parse(s.work, 0); root == nil {
			s.explain(diagnostics)
		}
	}
	if report.Errors > before {
		return nil
	}
	root.At = Range{File: f}
	return root
}

// parse runs HCL's parser on a working copy of the file's text from some byte on.
func (f *File) parse(work []byte, from int) (*Block, hcl.Diagnostics) {
	parsed, diagnostics := hclsyntax.ParseConfig(work, "", hcl.Pos{Byte: from, Line: 1, Column: 1})
	if body, ok := parsed.Body.(*hclsyntax.Body); ok && !diagnostics.HasErrors() {
		return f.block(body), nil
	}
	return nil, diagnostics
}

// explain reports what the parser rejects: each value on its own, then each top-level block on its own.
func (s *scanner) explain(whole hcl.Diagnostics) {
	before := s.report.Errors
	for _, value := range s.values {
		if _, diagnostics := hclsyntax.ParseExpression(s.work[value.From:value.To], "", hcl.Pos{Byte: value.From}); diagnostics.HasErrors() {
			s.reword(diagnostics[0], value)
			s.blank(value)
		}
	}
	for i, from := range s.tops {
		to := len(s.work)
		if i+1 < len(s.tops) {
			to = s.tops[i+1]
		}
		_, diagnostics := s.file.parse(s.work[from:to], from)
		for i, d := range diagnostics {
			if i == 0 || d.Summary == "Attribute redefined" {
				s.reword(d, Range{s.file, from, to})
			}
		}
	}
	if s.report.Errors == before && !s.mended {
		s.reword(whole[0], Range{s.file, 0, len(s.work)})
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

// blank replaces a value that has been reported with a harmless one of the same length.
func (s *scanner) blank(value Range) {
	if value.To > value.From {
		s.mended = true
		blank(s.work[value.From:value.To])
		s.work[value.From] = '0'
	}
}

// startsTooDeep refuses a file of endless brackets without reading all of it. Counting bytes says where to look;
// only the tokens up to there can say whether those brackets are real, or stand in text or comments.
func (s *scanner) startsTooDeep() bool {
	at := words.DeepFrom(s.file.Text)
	if at < 0 {
		return false
	}
	s.tokens, _ = hclsyntax.LexConfig(s.work[:at+1], "", hcl.InitialPos)
	return !s.shallow()
}

// linesFit reports the first line that is over the limit.
func (s *scanner) linesFit() bool {
	from := 0
	for line := range strings.Lines(s.file.Text) {
		if len(line) > words.MaxLine+1 {
			if words.TooDeep(line) {
				s.report.Errorf(Range{s.file, from, from}, "%v (and %v)", words.ErrDeep, words.ErrLongLine)
			} else {
				s.report.Errorf(Range{s.file, from, from}, "%v", words.ErrLongLine)
			}
			return false
		}
		from += len(line)
	}
	return true
}
