package syntax

import (
	"bytes"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/houserule-dev/houserule/lang/words"
)

// A scanner looks over a file's tokens before the parser sees them.
type scanner struct {
	file   *File
	report *Report
	work   []byte // the text, with reported mistakes mended or blanked out
	mended bool
	tokens hclsyntax.Tokens
	values []Range // the values that passed
	tops   []int   // where each top-level statement starts
}

// prepare reports whether the working copy is fit for the parser.
func (s *scanner) prepare() bool {
	// A slip with quotes garbles every token after it, so each one mended calls for a fresh look.
	for work := 0; ; work += len(s.work) + 1000 {
		if s.tokens, _ = hclsyntax.LexConfig(s.work, "", hcl.InitialPos); !s.mendQuotes() {
			break
		}
		if s.mended = true; work > words.MaxFile/4 {
			return false
		}
	}
	if !s.shallow() {
		return false
	}
	depth := 0
	for i := 0; i < len(s.tokens) && !s.report.Full(); i++ {
		switch t := s.tokens[i]; {
		case t.Type == hclsyntax.TokenOBrace:
			depth++
		case t.Type == hclsyntax.TokenCBrace:
			depth = max(0, depth-1)
		case t.Type == hclsyntax.TokenEqual:
			i = s.value(i+1) - 1
		case t.Type == hclsyntax.TokenIdent && t.Range.Start.Column == 1 && depth == 0:
			s.tops = append(s.tops, t.Range.Start.Byte)
		}
	}
	s.tokens = nil
	return !s.report.Full()
}

func (s *scanner) at(i int) Range { return s.file.span(s.tokens[min(i, len(s.tokens)-1)].Range) }

func (s *scanner) is(i int, kind hclsyntax.TokenType) bool {
	return i >= 0 && i < len(s.tokens) && s.tokens[i].Type == kind
}

func (s *scanner) endsLine(i int) bool {
	return s.is(i, hclsyntax.TokenNewline) || s.is(i, hclsyntax.TokenComment) && bytes.HasSuffix(s.tokens[i].Bytes, []byte("\n"))
}

// mendQuotes reports and mends the first line that has curly quotes, or a quote that is never closed.
func (s *scanner) mendQuotes() bool {
	for i, t := range s.tokens {
		if t.Type != hclsyntax.TokenQuotedNewline && (t.Type != hclsyntax.TokenInvalid || !bytes.ContainsAny(t.Bytes, "“”„")) {
			continue
		}
		at := s.at(i)
		start := bytes.LastIndexByte(s.work[:at.From], '\n') + 1
		line, _, _ := bytes.Cut(s.work[start:], []byte("\n"))
		if curly := bytes.IndexAny(line, "“”„"); curly >= 0 {
			s.report.Errorf(Range{s.file, start + curly, start + curly + len("“")}, `curly quotes from a word processor cannot be used here; write straight ones: "`)
			copy(line, strings.NewReplacer("“", `  "`, "„", `  "`, "”", `"  `).Replace(string(line)))
			return true
		}
		open := max(0, bytes.LastIndexByte(line, '"'))
		s.report.Errorf(Range{s.file, start + open, start + len(line)}, `a quote on this line is never closed; add the missing ", or use <<-EOT … EOT for several lines`)
		// Keep the braces, so that the blocks around still balance.
		kept := strings.Repeat("x {", max(0, min(1, bytes.Count(line, []byte("{"))-bytes.Count(line, []byte("}")))))
		copy(line, kept+strings.Repeat(" ", len(line)))
		return true
	}
	return false
}

// shallow bounds everything on which HCL's parser recurses: brackets, and chains of signs, ?s and splats.
func (s *scanner) shallow() bool {
	chains, depth, signs := []int{0}, 0, 0
	for i, t := range s.tokens {
		top := len(chains) - 1
		switch t.Type {
		case hclsyntax.TokenOParen, hclsyntax.TokenOBrack, hclsyntax.TokenOBrace, hclsyntax.TokenTemplateInterp:
			chains[top] += signs
			chains, depth, signs = append(chains, 0), depth+signs+1, 0
		case hclsyntax.TokenTemplateControl:
			s.report.Errorf(s.at(i), "%%{…} has no meaning in rules; write %%%%{ for the plain characters")
			return false
		case hclsyntax.TokenCParen, hclsyntax.TokenCBrack, hclsyntax.TokenCBrace, hclsyntax.TokenTemplateSeqEnd:
			if top > 0 {
				chains, depth = chains[:top], depth-chains[top]-1
			}
		case hclsyntax.TokenBang, hclsyntax.TokenMinus:
			signs++
		case hclsyntax.TokenQuestion:
			chains[top], depth = chains[top]+1, depth+1
		case hclsyntax.TokenStar:
			if s.is(i-1, hclsyntax.TokenOBrack) && top > 0 {
				chains[top-1], depth = chains[top-1]+1, depth+1
			}
		case hclsyntax.TokenComma, hclsyntax.TokenEqual:
			chains[top], depth = 0, depth-chains[top]
		case hclsyntax.TokenNewline, hclsyntax.TokenComment:
		default:
			signs = 0
		}
		if depth+signs > words.MaxNesting {
			s.report.Errorf(s.at(i), "%v", words.ErrDeep)
			return false
		}
	}
	return true
}

var closers = map[hclsyntax.TokenType]hclsyntax.TokenType{
	hclsyntax.TokenOParen: hclsyntax.TokenCParen, hclsyntax.TokenOBrack: hclsyntax.TokenCBrack, hclsyntax.TokenOBrace: hclsyntax.TokenCBrace,
}

// mostTokens is far more than any expression that expr accepts, and spares HCL the work of parsing one.
const mostTokens = 100_000

// value looks over the value that starts at a token, and returns the token after it.
func (s *scanner) value(start int) (end int) {
	before := s.report.Errors
	var open []int
scan:
	for end = start; !s.is(end, hclsyntax.TokenEOF) && end < len(s.tokens); end++ {
		switch kind, inner := s.tokens[end].Type, len(open)-1; {
		case s.endsLine(end) && inner < 0 && s.spills(end):
			if s.report.Errors == before {
				s.report.Errorf(s.at(end-1), "to go on over several lines, put the whole expression in ( )")
			}
		case s.endsLine(end) && inner < 0:
			s.division(end)
			break scan
		case s.endsLine(end) && !s.is(open[inner], hclsyntax.TokenOBrace) && s.is(end+1, hclsyntax.TokenIdent) &&
			(s.is(end+2, hclsyntax.TokenEqual) || s.is(end+2, hclsyntax.TokenOQuote)):
			break scan // the next statement has begun
		case closers[kind] != 0:
			open = append(open, end)
		case inner >= 0 && closers[s.tokens[open[inner]].Type] == kind:
			open = open[:inner]
		case kind == hclsyntax.TokenCBrace:
			for end > start && s.endsLine(end-1) {
				end--
			}
			break scan
		default:
			if remedy := s.slip(end, inner >= 0 && s.is(open[inner], hclsyntax.TokenOBrace)); remedy != "" {
				s.report.Errorf(s.at(end), "%s", remedy)
			}
		}
	}
	if end-start > mostTokens && !s.is(start, hclsyntax.TokenOBrace) {
		s.report.Errorf(s.at(start), "the expression is over the limit of 10000 parts; break it into formulas")
	}
	if len(open) > 0 && s.report.Errors == before {
		at := s.at(open[len(open)-1])
		s.report.Errorf(at, "this %s is never closed; add the missing %c (whatever follows # or // is a comment)", at.Text(), rune(closers[s.tokens[open[len(open)-1]].Type]))
	}
	value := Range{s.file, s.at(start - 1).To, s.at(end).From}
	switch {
	case s.report.Errors > before:
		s.blank(value)
	case end > start && s.is(end-1, hclsyntax.TokenComma): // the parser has a word for this
	default:
		s.values = append(s.values, value)
	}
	return max(end, start)
}
