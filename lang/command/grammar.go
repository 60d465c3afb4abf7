package command

import (
	"io"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// The grammar accepts commands with parts missing, so that the message about them is ours and not a parser's.
type (
	sequence struct {
		Steps []*production `parser:"( @@ | ';' )+"`
	}
	production struct {
		Tokens   []lexer.Token
		WhatIf   *wrapped    `parser:"  (?= 'what' 'if') 'what' @@"`
		Force    *wrapped    `parser:"| (?= 'force') @@"`
		Refused  *wrapped    `parser:"| (?= 'expect' 'refused') 'expect' @@"`
		Said     *tail       `parser:"| (?= 'expect' 'said' Quoted) 'expect' @@"`
		Chance   *bounded    `parser:"| (?= 'expect' ((?! 'from') Word)+ 'from' ('odds' | 'simulate')) 'expect' @@"`
		Amend    *amendment  `parser:"| (?= 'amend') @@"`
		Repeat   *repetition `parser:"| (?= 'repeat') @@"`
		Odds     *question   `parser:"| (?= 'odds') @@"`
		Eval     *tail       `parser:"| (?= 'eval') @@"`
		Expect   *tail       `parser:"| (?= 'expect') @@"`
		Note     *tail       `parser:"| (?= 'note') @@"`
		Sentence []string    `parser:"| @(Word | Quoted)+"`
	}
	wrapped struct {
		Body *sequence `parser:"Word @@?"`
	}
	bounded struct {
		Range *bounds   `parser:"@@"`
		Body  *sequence `parser:"'from' @@"`
	}
	bounds struct {
		Tokens []lexer.Token
		Words  []string `parser:"( (?! 'from') @Word )+"`
	}
	amendment struct {
		Number []lexer.Token `parser:"Word @Word?"`
		Body   *sequence     `parser:"@@?"`
	}
	repetition struct {
		Count []lexer.Token `parser:"Word ( (?= Word (',' Word)* ('times' | 'time')) @(Word (',' Word)*) Word )?"`
		Body  *sequence     `parser:"@@?"`
		Until *tail         `parser:"( (?= Until) @@ )?"`
	}
	question struct {
		Of   *subject  `parser:"Word 'of'? @@?"`
		Body *sequence `parser:"( 'after' @@? )?"`
	}
	subject struct {
		Tokens []lexer.Token
		Words  []string `parser:"( (?! 'after') @(Word | Quoted | ';') )+"`
	}
	// A tail is a keyword and the rest of the line.
	tail struct {
		Tokens []lexer.Token
		Words  []string `parser:"@(Word | Quoted | Until | ';')+"`
	}
)

func (t *tail) rest() []lexer.Token {
	if t == nil {
		return nil
	}
	return t.Tokens[1:]
}

const (
	wordToken lexer.TokenType = iota + 1
	quotedToken
	untilToken
	breakToken
)

// stream feeds a Sentence to participle. A token's offset is its position in the sentence.
type stream struct {
	sentence  Sentence
	next      int
	repeating bool
}

func (*stream) Symbols() map[string]lexer.TokenType {
	return map[string]lexer.TokenType{"Word": wordToken, "Quoted": quotedToken, "Until": untilToken, "Break": breakToken, "EOF": lexer.EOF}
}

func (*stream) Lex(_ string, r io.Reader) (lexer.Lexer, error) {
	text, err := io.ReadAll(r)
	return &stream{sentence: Split(string(text))}, err
}

func (s *stream) Next() (lexer.Token, error) {
	at := s.next
	if at == len(s.sentence.Tokens) {
		return lexer.EOFToken(lexer.Position{Offset: at}), nil
	}
	s.next++
	token := lexer.Token{Type: wordToken, Value: s.sentence.Tokens[at].key, Pos: lexer.Position{Offset: at}}
	s.repeating = s.repeating || token.Value == "repeat"
	switch {
	case s.sentence.Tokens[at].Quoted:
		token.Type = quotedToken
	case token.Value == ";":
		token.Type = breakToken
	case token.Value == "until" && s.repeating && !s.sentence.Is(at+1, "start", "end", "the") && !s.sentence.isDelay(at):
		token.Type = untilToken // and not the until of a duration
	}
	return token, nil
}

func (s Sentence) isDelay(until int) bool {
	return until > 0 && s.Is(until-1, "delays") && s.Is(until+1, "after")
}

var grammar = sync.OnceValue(func() *participle.Parser[sequence] {
	return participle.MustBuild[sequence](participle.Lexer(&stream{}))
})
