package syntax

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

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
