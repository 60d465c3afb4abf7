package syntax

import (
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/houserule-dev/houserule/lang/words"
)

// checkLines reports the first line that is over the limit, and whether there is none.
func (s *scanner) checkLines() bool {
	from := 0
	for line := range strings.Lines(s.file.Text) {
		switch {
		case len(line) <= words.MaxLine+1:
			from += len(line)
		case words.TooDeep(line):
			s.report.Errorf(Range{s.file, from, from}, "%v (and %v)", words.ErrDeep, words.ErrLongLine)
			return false
		default:
			s.report.Errorf(Range{s.file, from, from}, "%v", words.ErrLongLine)
			return false
		}
	}
	return true
}

// mostTokens is far more than any expression that expr accepts, and spares HCL the work of parsing one.
const mostTokens = 100_000

// checkLimits reports the first token that the parser must not be given, and counts the tokens before it.
func (s *scanner) checkLimits() int {
	var depth nesting
	var size expressionSize
	for i, t := range s.tokens {
		depth.add(t.Type, s.is(i-1, hclsyntax.TokenOBrack))
		size.add(t.Type, i, s.endsLine(i))
		switch {
		case t.Type == hclsyntax.TokenTemplateControl:
			s.report.Errorf(s.at(i), "%%{…} has no meaning in rules; write %%%%{ for the plain characters")
			return i
		case depth.levels+depth.signs > words.MaxNesting:
			s.report.Errorf(s.at(i), "%v", words.ErrDeep)
			return i
		case size.tokens > mostTokens:
			s.report.Errorf(s.at(size.first), "the expression is over the limit of 10000 parts; break it into formulas")
			return i
		}
	}
	return len(s.tokens)
}

// nesting follows everything on which HCL's parser recurses: brackets, and chains of signs, ?s and splats.
type nesting struct {
	levels int
	signs  int   // in a row, just before the token at hand
	chain  int   // the levels that ?s, splats and signs have added within the innermost bracket
	outer  []int // chain, for each bracket around that one
}

func (n *nesting) add(kind hclsyntax.TokenType, afterSquareBracket bool) {
	switch kind {
	case hclsyntax.TokenOParen, hclsyntax.TokenOBrack, hclsyntax.TokenOBrace, hclsyntax.TokenTemplateInterp:
		n.outer = append(n.outer, n.chain+n.signs)
		n.levels += n.signs + 1
		n.chain, n.signs = 0, 0
	case hclsyntax.TokenCParen, hclsyntax.TokenCBrack, hclsyntax.TokenCBrace, hclsyntax.TokenTemplateSeqEnd:
		if last := len(n.outer) - 1; last >= 0 {
			n.levels -= n.chain + 1
			n.chain, n.outer = n.outer[last], n.outer[:last]
		}
	case hclsyntax.TokenBang, hclsyntax.TokenMinus:
		n.signs++
	case hclsyntax.TokenQuestion:
		n.chain++
		n.levels++
	case hclsyntax.TokenStar:
		if afterSquareBracket {
			n.outer[len(n.outer)-1]++
			n.levels++
		}
	case hclsyntax.TokenComma, hclsyntax.TokenEqual:
		n.levels -= n.chain
		n.chain = 0
	case hclsyntax.TokenNewline, hclsyntax.TokenComment:
	default:
		n.signs = 0
	}
}

// expressionSize counts the tokens of the setting or map entry at hand. What stands in braces within it is
// counted by itself, since a table may have any number of rows.
type expressionSize struct {
	tally
	outer []tally
}

type tally struct{ first, tokens, brackets int }

func (e *expressionSize) add(kind hclsyntax.TokenType, index int, endsLine bool) {
	switch {
	case kind == hclsyntax.TokenOBrace:
		e.outer = append(e.outer, e.tally)
		e.tally = tally{first: index + 1}
	case kind == hclsyntax.TokenCBrace && len(e.outer) > 0:
		last := len(e.outer) - 1
		e.tally, e.outer = e.outer[last], e.outer[:last]
	case kind == hclsyntax.TokenOParen, kind == hclsyntax.TokenOBrack:
		e.brackets++
	case kind == hclsyntax.TokenCParen, kind == hclsyntax.TokenCBrack:
		e.brackets = max(0, e.brackets-1)
	case e.brackets == 0 && (endsLine || kind == hclsyntax.TokenComma):
		e.tally = tally{first: index + 1}
	}
	e.tokens++
}
