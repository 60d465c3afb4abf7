package syntax

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/houserule-dev/houserule/lang/words"
)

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

// commonMistake words what is wrong with a token of a bare expression, if it is a mistake that people often make.
func (s *scanner) commonMistake(i int, inMap bool) string {
	t := s.tokens[i]
	text := string(t.Bytes)
	touching := s.at(i).To == s.at(i+1).From
	switch t.Type {
	case hclsyntax.TokenIdent:
		return s.misplacedWord(i, text)
	case hclsyntax.TokenNumberLit:
		if touching && diceSides.Match(s.tokens[i+1].Bytes) {
			return `dice must be rolled; write roll("` + words.Clip(text+s.at(i+1).Text(), 30) + `")`
		}
	case hclsyntax.TokenEqual:
		if !inMap {
			return s.misplacedEquals(i)
		}
	case hclsyntax.TokenLessThan:
		if s.is(i+1, hclsyntax.TokenGreaterThan) {
			return "write != here"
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
		return strayCharacter(text)
	default:
	}
	return ""
}

var replacements = map[string]string{"and": "&&", "or": "||", "not": "!", "&": "&&", "|": "||", "–": "-", "—": "-", "−": "-", "×": "*", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!="}

// reportMistake also says what to write in place of a token, where that is certain.
func (s *scanner) reportMistake(i int, remedy string) {
	at := s.at(i)
	hint := &words.Hint{Text: remedy}
	right := replacements[strings.ToLower(at.Text())]
	switch {
	case right != "":
		hint.Likely = []string{right}
	case s.is(i, hclsyntax.TokenNumberLit):
		at.To = s.at(i + 1).To
		hint.Likely = []string{`roll("` + at.Text() + `")`}
	}
	hint.Typed = at.Text()
	s.report.Errorf(at, "%s", hint)
}

func (s *scanner) misplacedEquals(i int) string {
	switch {
	case s.is(i-2, hclsyntax.TokenComma) && s.is(i-1, hclsyntax.TokenIdent):
		return "a block on one line holds a single setting; put each setting on a line of its own"
	case s.is(i+1, hclsyntax.TokenLessThan):
		return "write <= here"
	case s.is(i-1, hclsyntax.TokenPlus) || s.is(i-1, hclsyntax.TokenMinus):
		return "to change a value, write add(place, amount)"
	}
	return "write == to compare two things; to change one, use set(…)"
}

// runsOn reports whether an expression that is not in brackets goes on past the end of its line.
func (s *scanner) runsOn(end int) bool {
	joins := func(i int) bool {
		return i >= 0 && i < len(s.tokens) && slices.Contains([]string{"&&", "||", "+", "-", "*", "?", ":", "==", "<=", ">="}, string(s.tokens[i].Bytes))
	}
	return joins(end+1) || joins(end-1) && !s.is(end+1, hclsyntax.TokenCBrace) && !s.is(end+2, hclsyntax.TokenEqual)
}

func (s *scanner) misplacedWord(i int, word string) string {
	member, called := s.is(i-1, hclsyntax.TokenDot), s.is(i+1, hclsyntax.TokenOParen)
	beforeOperand := s.is(i+1, hclsyntax.TokenIdent) || s.is(i+1, hclsyntax.TokenNumberLit)
	switch {
	case member && called && strings.Contains(word, "-"), beforeOperand && strings.HasSuffix(word, "-"):
		return "without spaces, this minus is read as part of a name; write " + strings.TrimSpace(strings.ReplaceAll(word, "-", " - "))
	case word == "for" && s.isFirstIn(i, hclsyntax.TokenOBrace) && !beforeOperand:
		return `the name for needs quotes when it comes first; write "for"`
	case word == "for" && s.isFirstIn(i, hclsyntax.TokenOBrack) && !beforeOperand:
		return "a list cannot start with the name for; put this entry in ( )"
	case member && called:
		return "a call cannot follow a dot; write " + word + "(who, …) instead"
	case member || s.is(i+1, hclsyntax.TokenEqual):
		return ""
	}
	return bareWords[strings.ToLower(word)]
}

// isFirstIn reports whether a token is the first after an opening bracket. There HCL takes for to start a loop.
func (s *scanner) isFirstIn(i int, bracket hclsyntax.TokenType) bool {
	for s.is(i-1, hclsyntax.TokenNewline) || s.is(i-1, hclsyntax.TokenComment) {
		i--
	}
	return s.is(i-1, bracket)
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

func strayCharacter(text string) string {
	switch {
	case strings.ContainsAny(text, "–—−"):
		return "a long dash from a word processor cannot be used here; write a plain minus: -"
	case strings.ContainsAny(text, "‘’"):
		return `curly quotes from a word processor cannot be used here; write straight ones: "`
	case strings.ContainsAny(text, "×÷≤≥≠"):
		return "write " + replacements[text] + " instead of " + text
	}
	return words.Quote(text) + " has no meaning here; take it out, or put the text in quotes"
}

// warnOfDivision warns of a // 2, which reads as a and a comment.
func (s *scanner) warnOfDivision(i int) {
	if !s.is(i, hclsyntax.TokenComment) {
		return
	}
	afterValue := s.is(i-1, hclsyntax.TokenIdent) || s.is(i-1, hclsyntax.TokenNumberLit) || s.is(i-1, hclsyntax.TokenCParen)
	if afterValue && divisor.Match(bytes.TrimSpace(s.tokens[i].Bytes)) {
		s.report.Warnf(s.at(i), "// starts a comment, so this does not divide; write floor(a / b), or start the comment with #")
	}
}
