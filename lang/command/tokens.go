// Package command owns the language of the prompt: a participle grammar gives a line its structure, and a
// Binder fits each sentence to the built-in commands and a ruleset's phrases.
package command

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/houserule-dev/houserule/lang/words"
)

// A Token is a word, a quoted name, a comma or a semicolon. It keeps its spelling: the slot that it lands in
// decides whether D20 is a name or a die.
type Token struct {
	Text     string // without its quotes
	Quoted   bool
	key      string
	from, to int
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
		token := Token{from: at, to: at + size}
		closing := -1
		if isQuote(r) {
			closing = strings.IndexFunc(text[token.to:], isQuote)
		}
		switch {
		case unicode.IsSpace(r):
			at += size
			continue
		case closing >= 0:
			token.Text, token.Quoted = text[token.to:token.to+closing], true
			_, size = utf8.DecodeRuneInString(text[token.to+closing:])
			token.to += closing + size
		case r == ',' || r == ';':
			token.Text, token.key = text[at:token.to], text[at:token.to]
		default:
			token.to += wordLength(text[token.to:])
			token.Text = text[at:token.to]
			token.key = words.Fold(token.Text)
		}
		s.Tokens = append(s.Tokens, token)
		at = token.to
	}
	return s
}

func isQuote(r rune) bool { return r == '"' || r == '“' || r == '”' || r == '„' }

func wordLength(text string) int {
	if end := strings.IndexFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == ';' || isQuote(r) }); end >= 0 {
		return end
	}
	return len(text)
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
