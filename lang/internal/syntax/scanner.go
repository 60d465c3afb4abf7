package syntax

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/houserule-dev/houserule/lang/words"
)

// A scanner looks over a file's tokens before the parser sees them.
type scanner struct {
	file         *File
	report       *Report
	errorsBefore int
	work         []byte           // the text, with reported mistakes mended or blanked out
	blanked      map[int]int      // where each value that was blanked out ends, by where it starts
	tokens       hclsyntax.Tokens // of the stretch at hand
	lexedAgain   int              // bytes, after mending quotes
}

func (s *scanner) failed() bool { return s.report.Errors > s.errorsBefore }

func (s *scanner) at(i int) Range { return s.file.span(s.tokens[min(i, len(s.tokens)-1)].Range) }

func (s *scanner) is(i int, kind hclsyntax.TokenType) bool {
	return i >= 0 && i < len(s.tokens) && s.tokens[i].Type == kind
}

func (s *scanner) endsLine(i int) bool {
	return s.is(i, hclsyntax.TokenNewline) || s.is(i, hclsyntax.TokenComment) && bytes.HasSuffix(s.tokens[i].Bytes, []byte("\n"))
}

// window is how much text is lexed at once. Tokens take up to a hundred times the memory of their text, so a
// large file is read a stretch at a time, and an endless expression is refused without reading to its end.
const window = 128 << 10

// lexStretch lexes one or more whole top-level blocks. more is false at the end of the file, and at a mistake
// that nothing can be read past.
func (s *scanner) lexStretch(from int) (stretch Range, more bool) {
	for size := window; ; size *= 2 {
		to := min(from+size, len(s.work)-1)
		to += bytes.IndexByte(s.work[to:], '\n') + 1
		readable := s.lex(from, to)
		if readable && to == len(s.work) {
			return Range{s.file, from, to}, false
		}
		count := s.wholeBlocks()
		if count > 0 || !readable {
			end := from
			if count > 0 {
				end = s.at(count - 1).To
			}
			eof := hcl.Pos{Byte: end}
			s.tokens = append(s.tokens[:count], hclsyntax.Token{Type: hclsyntax.TokenEOF, Range: hcl.Range{Start: eof, End: eof}})
			return Range{s.file, from, end}, readable
		}
	}
}

// lex reads the tokens of some whole lines, and reports whether the parser can be given them all. If not, it
// keeps those that come before the trouble.
func (s *scanner) lex(from, to int) bool {
	for {
		s.tokens, _ = hclsyntax.LexConfig(s.work[from:to], "", hcl.Pos{Byte: from, Line: 1, Column: 1})
		if to < len(s.work) {
			s.dropOpenComment()
		}
		// A mistake with quotes garbles every token after it, so each one mended calls for a fresh look.
		garbled := s.firstBadQuote()
		if garbled < 0 {
			break
		}
		s.mendQuotes(garbled)
		s.lexedAgain += to - from + 1000
		if s.lexedAgain > words.MaxFile/4 {
			s.tokens = nil
			return false
		}
	}
	count := s.checkLimits()
	all := count == len(s.tokens)
	s.tokens = s.tokens[:count]
	return all
}

// dropOpenComment drops the tokens from a /* on, which the lexer takes for two signs until it can see the */.
func (s *scanner) dropOpenComment() {
	for i := range s.tokens {
		if s.is(i, hclsyntax.TokenSlash) && s.is(i+1, hclsyntax.TokenStar) && s.at(i).To == s.at(i+1).From {
			if bytes.Contains(s.work[s.at(i+1).To:], []byte("*/")) {
				s.tokens = s.tokens[:i]
			}
			return
		}
	}
}

// wholeBlocks counts the tokens up to the end of the last line that closes a top-level block.
func (s *scanner) wholeBlocks() (count int) {
	depth := 0
	for i := range s.tokens {
		switch {
		case s.is(i, hclsyntax.TokenOBrace):
			depth++
		case s.is(i, hclsyntax.TokenCBrace):
			depth = max(0, depth-1)
		case depth == 0 && s.is(i-1, hclsyntax.TokenCBrace) && s.endsLine(i):
			count = i + 1
		}
	}
	return count
}

const curlyQuotes = "“”„"

var (
	straighten  = strings.NewReplacer("“", `  "`, "„", `  "`, "”", `"  `) // byte for byte
	settingName = regexp.MustCompile(`^\s*\w+\s*=`)
)

// firstBadQuote finds the first curly quote, or the end of a line whose quote is never closed, or gives -1.
func (s *scanner) firstBadQuote() int {
	for _, t := range s.tokens {
		if t.Type == hclsyntax.TokenQuotedNewline || t.Type == hclsyntax.TokenInvalid && bytes.ContainsAny(t.Bytes, curlyQuotes) {
			return t.Range.Start.Byte
		}
	}
	return -1
}

// mendQuotes reports and mends the line that holds a byte.
func (s *scanner) mendQuotes(offset int) {
	start := bytes.LastIndexByte(s.work[:offset], '\n') + 1
	line, _, _ := bytes.Cut(s.work[start:], []byte("\n"))
	curly := bytes.IndexAny(line, curlyQuotes)
	if curly >= 0 {
		s.report.Errorf(Range{s.file, start + curly, start + curly + len("“")}, `curly quotes from a word processor cannot be used here; write straight ones: "`)
		copy(line, straighten.Replace(string(line)))
		return
	}
	open := max(0, bytes.LastIndexByte(line, '"'))
	s.report.Errorf(Range{s.file, start + open, start + len(line)}, `a quote on this line is never closed; add the missing ", or use <<-EOT … EOT for several lines`)
	opensBlock := bytes.Count(line, []byte("{")) > bytes.Count(line, []byte("}"))
	name := settingName.Find(line)
	switch {
	case opensBlock: // the blocks around must still balance
		blank(line)
		copy(line, "x {")
	case name != nil && len(name) < len(line):
		s.blankValue(Range{s.file, start + len(name), start + len(line)})
	default:
		blank(line)
	}
}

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
