// Package command owns the language of the prompt: a participle grammar gives a line its structure, and a
// Binder fits each sentence to the built-in commands and a ruleset's phrases.
package command

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/houserule-dev/houserule/lang/english"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/lang/words"
)

// A Token is a word, a quoted name, a comma or a semicolon. It keeps its spelling: the slot that it lands in
// decides whether D20 is a name or a die.
type Token struct {
	Text     string // without its quotes
	Quoted   bool
	key      string // Text as names are compared, or empty if it is quoted
	from, to int    // offsets in the line
}

// A Sentence is a run of tokens from one line.
type Sentence struct {
	line   string
	Tokens []Token
}

// Split reads text as one sentence.
func Split(text string) Sentence {
	s := Sentence{line: text}
	for at := 0; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		if unicode.IsSpace(r) {
			at += size
			continue
		}
		token := readToken(text, at)
		s.Tokens = append(s.Tokens, token)
		at = token.to
	}
	return s
}

// readToken reads the token that starts at an offset. A quote that is never closed is part of a word.
func readToken(line string, from int) Token {
	first, size := utf8.DecodeRuneInString(line[from:])
	rest := line[from+size:]
	if isQuote(first) {
		if closing := strings.IndexFunc(rest, isQuote); closing >= 0 {
			_, closingSize := utf8.DecodeRuneInString(rest[closing:])
			return Token{Text: rest[:closing], Quoted: true, from: from, to: from + size + closing + closingSize}
		}
	}
	to := from + size
	if first != ',' && first != ';' {
		to += wordLength(rest)
	}
	return Token{Text: line[from:to], key: words.Fold(line[from:to]), from: from, to: to}
}

func isQuote(r rune) bool { return r == '"' || r == '“' || r == '”' || r == '„' }

func wordLength(text string) int {
	end := strings.IndexFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == ';' || isQuote(r) })
	if end < 0 {
		return len(text)
	}
	return end
}

// Slice is the tokens from one position up to another.
func (s Sentence) Slice(from, to int) Sentence { return Sentence{s.line, s.Tokens[from:to]} }

// From is the tokens from a position on.
func (s Sentence) From(from int) Sentence { return s.Slice(from, len(s.Tokens)) }

// String is the sentence as it was typed.
func (s Sentence) String() string {
	if len(s.Tokens) == 0 {
		return ""
	}
	return s.line[s.Tokens[0].from:s.Tokens[len(s.Tokens)-1].to]
}

// Text is the sentence as a name or a path: as typed, but without quotes if it is one quoted token.
func (s Sentence) Text() string {
	if len(s.Tokens) == 1 {
		return s.Tokens[0].Text
	}
	return s.String()
}

// Is reports whether the token at a position is one of the given plain words.
func (s Sentence) Is(at int, keys ...string) bool {
	for _, key := range keys {
		if at < len(s.Tokens) && s.Tokens[at].key == key && !s.Tokens[at].Quoted {
			return true
		}
	}
	return false
}

func (s Sentence) isIn(at int, class english.Class) bool {
	return at < len(s.Tokens) && class.Has(s.Tokens[at].key)
}

// separator is the position after a comma, an "and" or both, or at itself if there is none.
func (s Sentence) separator(at int) int {
	if s.Is(at, ",") {
		at++
	}
	if s.Is(at, "and", "&") {
		at++
	}
	return at
}

func (s Sentence) countWords() (n int) {
	for at := range s.Tokens {
		if !s.Is(at, ",") {
			n++
		}
	}
	return n
}

// Start is where in its line the sentence starts.
func (s Sentence) Start() int {
	if len(s.Tokens) == 0 {
		return 0
	}
	return s.Tokens[0].from
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func (t Token) startsWithDigit() bool { return t.Text != "" && isDigit(t.Text[0]) }
func (t Token) endsWithDigit() bool   { return t.Text != "" && isDigit(t.Text[len(t.Text)-1]) }
func (t Token) isNegative() bool      { return len(t.Text) > 1 && t.Text[0] == '-' }

// isNumbering reports whether a token could be the number that tells namesakes apart.
func (t Token) isNumbering() bool { return t.endsWithDigit() && roster.Numbering().MatchString(t.Text) }
