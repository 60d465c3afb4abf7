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
	if !s.linesFit() {
		return false
	}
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

// value looks over the value that starts at a token, and returns the token after it.
func (s *scanner) value(start int) (end int) {
	before := s.report.Errors
	var open []int
scan:
	for end = start; !s.is(end, hclsyntax.TokenEOF) && end < len(s.tokens); end++ {
		switch kind, inner := s.tokens[end].Type, len(open)-1; {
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
	if len(open) > 0 && s.report.Errors == before {
		at := s.at(open[len(open)-1])
		s.report.Errorf(at, "this %s is never closed; add the missing %c", at.Text(), rune(closers[s.tokens[open[len(open)-1]].Type]))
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

var (
	diceSides = regexp.MustCompile(`^[dD](\d|F)`)
	divisor   = regexp.MustCompile(`^//\s*(\d+|\w+\.\w+|\(.*\))\s*($|[-+*/)\],#])`)
	bareWords = map[string]string{
		"and": "write && here, or put the whole expression in quotes to use and",
		"or":  "write || here, or put the whole expression in quotes to use or",
		"not": "write ! here, or put the whole expression in quotes to use not",
		"in":  "to use in, put the whole expression in quotes; or write has(list, entry)",
		"if":  "write test ? this : that here, or put the whole expression in quotes to use if",
		"let": "to use let, put the whole expression in quotes",
	}
)

// slip words what is wrong with a token of a bare expression, if it is a mistake that people often make.
func (s *scanner) slip(i int, inMap bool) string {
	t := s.tokens[i]
	text := string(t.Bytes)
	touching := s.at(i).To == s.at(i+1).From
	switch t.Type {
	case hclsyntax.TokenIdent:
		if !s.is(i-1, hclsyntax.TokenDot) && !s.is(i+1, hclsyntax.TokenEqual) {
			return bareWords[text]
		} else if s.is(i-1, hclsyntax.TokenDot) && s.is(i+1, hclsyntax.TokenOParen) {
			return "a call cannot follow a dot; write " + text + "(who, …) instead"
		}
	case hclsyntax.TokenNumberLit:
		if touching && diceSides.Match(s.tokens[i+1].Bytes) {
			return `dice must be rolled; write roll("` + words.Clip(text+s.at(i+1).Text(), 30) + `")`
		}
	case hclsyntax.TokenComment:
		s.division(i)
	case hclsyntax.TokenEqual:
		if !inMap {
			return "write == to compare two things; to change one, use set(…); and put each setting on a line of its own"
		}
	case hclsyntax.TokenQuestion:
		if touching && (s.is(i+1, hclsyntax.TokenQuestion) || s.is(i+1, hclsyntax.TokenDot)) {
			return "to use ?? or ?., put the whole expression in quotes"
		}
	case hclsyntax.TokenDot:
		if !s.is(i-1, hclsyntax.TokenIdent) && !s.is(i-1, hclsyntax.TokenCParen) && !s.is(i-1, hclsyntax.TokenCBrack) && !s.endsLine(i-1) {
			return "to use .name or a range such as 1..3, put the whole expression in quotes; a fraction is written 0.5"
		}
	case hclsyntax.TokenStar, hclsyntax.TokenBitwiseXor:
		if text == "^" || s.is(i+1, hclsyntax.TokenStar) {
			return "to raise to a power, put the whole expression in quotes"
		}
	case hclsyntax.TokenBitwiseAnd, hclsyntax.TokenBitwiseOr:
		return "write " + text + text + " here"
	case hclsyntax.TokenApostrophe, hclsyntax.TokenBacktick:
		if !s.opensQuote(i) {
			return `write double quotes here: "`
		}
	case hclsyntax.TokenSemicolon:
		return "there is no ; here; put several effects in a list: [a, b]"
	case hclsyntax.TokenTemplateInterp:
		return "write {name}, without the $, to fill a value into text"
	case hclsyntax.TokenCParen, hclsyntax.TokenCBrack:
		return "this " + text + " closes nothing; look for a missing or extra bracket before it"
	case hclsyntax.TokenInvalid, hclsyntax.TokenBadUTF8, hclsyntax.TokenBitwiseNot:
		return stranger(text)
	}
	return ""
}

// opensQuote reports whether another quote like this one follows on the line, which will be reported instead.
func (s *scanner) opensQuote(i int) bool {
	for next := i + 1; next < len(s.tokens) && !s.endsLine(next); next++ {
		if s.is(next, s.tokens[i].Type) {
			return true
		}
	}
	return false
}

func stranger(text string) string {
	switch {
	case strings.ContainsAny(text, "–—−"):
		return "a long dash from a word processor cannot be used here; write a plain minus: -"
	case strings.ContainsAny(text, "‘’"):
		return `curly quotes from a word processor cannot be used here; write straight ones: "`
	case strings.ContainsAny(text, "×÷≤≥≠"):
		return "write " + strings.NewReplacer("×", "*", "÷", "/", "≤", "<=", "≥", ">=", "≠", "!=").Replace(text) + " instead of " + text
	}
	return words.Quote(text) + " has no meaning here; take it out, or put the text in quotes"
}

// division warns of a // 2, which reads as a and a comment.
func (s *scanner) division(i int) {
	afterValue := s.is(i-1, hclsyntax.TokenIdent) || s.is(i-1, hclsyntax.TokenNumberLit) || s.is(i-1, hclsyntax.TokenCParen)
	if afterValue && divisor.Match(bytes.TrimSpace(s.tokens[i].Bytes)) {
		s.report.Warnf(s.at(i), "// starts a comment, so this does not divide; write floor(a / b), or start the comment with #")
	}
}
