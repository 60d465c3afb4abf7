package syntax

import "github.com/hashicorp/hcl/v2/hclsyntax"

// An outline is what the tokens tell of a stretch, for use if the parser rejects it.
type outline struct {
	values []Range // those with no common mistake
	starts []int   // of the top-level statements
}

// lookOver reports the common mistakes in the stretch's values, and blanks those values out.
func (s *scanner) lookOver() (found outline) {
	depth, indented := 0, false
	var flush []int // blocks at the left margin, since the last start
	for i := 0; i < len(s.tokens) && !s.report.Full(); i++ {
		t := s.tokens[i]
		startsLine := t.Type == hclsyntax.TokenIdent && (i == 0 || s.endsLine(i-1))
		switch {
		case t.Type == hclsyntax.TokenOBrace:
			depth++
		case t.Type == hclsyntax.TokenCBrace:
			depth = max(0, depth-1)
		case t.Type == hclsyntax.TokenEqual:
			i = s.lookOverValue(i+1, &found) - 1
		case !startsLine:
		case t.Range.Start.Column > 1:
			indented = true
		case depth == 0:
			found.starts = append(found.starts, t.Range.Start.Byte)
			flush = nil
		case s.is(i+1, hclsyntax.TokenOQuote):
			flush = append(flush, t.Range.Start.Byte)
		}
	}
	// A block that is never closed would swallow all that follow it, but the margin tells where it was meant to end.
	if depth > 0 && indented {
		found.starts = append(found.starts, flush...)
	}
	return found
}

var closers = map[hclsyntax.TokenType]hclsyntax.TokenType{
	hclsyntax.TokenOParen: hclsyntax.TokenCParen, hclsyntax.TokenOBrack: hclsyntax.TokenCBrack, hclsyntax.TokenOBrace: hclsyntax.TokenCBrace,
}

// lookOverValue looks over the value that starts at a token, and returns the token after it.
func (s *scanner) lookOverValue(start int, found *outline) int {
	before := s.report.Errors
	end, open := s.scanValue(start)
	if len(open) > 0 && s.report.Errors == before {
		last := open[len(open)-1]
		closer := rune(closers[s.tokens[last].Type])
		s.report.Errorf(s.at(last), "this %s is never closed; add the missing %c (whatever follows # or // is a comment)", s.at(last).Text(), closer)
	}
	value := Range{s.file, s.at(start - 1).To, s.at(end).From}
	switch {
	case s.report.Errors > before:
		s.blankValue(value)
	case end > start && s.is(end-1, hclsyntax.TokenComma): // the parser has a word for this
	default:
		found.values = append(found.values, value)
	}
	return max(end, start)
}

// scanValue reports the mistakes of a value's tokens. It gives the token after it, and the brackets left open.
func (s *scanner) scanValue(start int) (end int, open []int) {
	before := s.report.Errors
	for end = start; end < len(s.tokens) && !s.is(end, hclsyntax.TokenEOF); end++ {
		kind, innermost := s.tokens[end].Type, hclsyntax.TokenNil
		if len(open) > 0 {
			innermost = s.tokens[open[len(open)-1]].Type
		}
		s.warnOfDivision(end)
		switch {
		case s.endsLine(end) && len(open) == 0 && s.runsOn(end):
			if s.report.Errors == before {
				s.report.Errorf(s.at(end-1), "to go on over several lines, put the whole expression in ( )")
			}
		case s.endsLine(end) && len(open) == 0:
			return end, open
		case s.endsLine(end) && innermost != hclsyntax.TokenOBrace && s.startsStatement(end+1):
			return end, open
		case closers[kind] != hclsyntax.TokenNil:
			open = append(open, end)
		case kind == closers[innermost]:
			open = open[:len(open)-1]
		case kind == hclsyntax.TokenCBrace:
			for end > start && s.endsLine(end-1) {
				end--
			}
			return end, open
		default:
			remedy := s.commonMistake(end, innermost == hclsyntax.TokenOBrace)
			if remedy != "" {
				s.reportMistake(end, remedy)
			}
		}
	}
	return end, open
}

func (s *scanner) startsStatement(i int) bool {
	return s.is(i, hclsyntax.TokenIdent) && (s.is(i+1, hclsyntax.TokenEqual) || s.is(i+1, hclsyntax.TokenOQuote))
}
