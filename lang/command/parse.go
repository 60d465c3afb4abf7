package command

import (
	"errors"
	"io"
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/lang/words"
)

// Form tells which production a Step is.
type Form uint8

// The forms. Plain is a sentence for the Binder; the others hold commands or expressions.
const (
	Plain   Form = iota
	WhatIf       // Body
	Force        // Body
	Amend        // Words is the number; Body
	Repeat       // Words is the count and Expr the test, either of which may be empty; Body
	Odds         // Expr; Body, which is empty if Expr is dice
	Refused      // Body
	Said         // Words
	Eval         // Expr
	Expect       // Expr
	Note         // Words
	Chance       // Words is the range; Body
)

// A Step is one command of a line.
type Step struct {
	Form  Form
	Words Sentence
	Expr  string
	Body  []*Step
	Text  string // the whole step as typed
}

// Parse is ParseAmong at an empty table.
func Parse(line string) ([]*Step, error) { return ParseAmong(line, &roster.Roster{}) }

// ParseAmong reads a line into its steps. A blank line or a comment has none. The names at the table tell a
// comment from the end of a name such as Goblin #2.
func ParseAmong(line string, names *roster.Roster) ([]*Step, error) {
	if len(line) > words.MaxLine {
		return nil, words.ErrLongLine
	}
	return ParseBare(BareAmong(line, names))
}

// ParseBare reads a line that BareAmong has stripped, as a log keeps it. Each # left is part of a name, whoever is
// at the table by now.
func ParseBare(line string) ([]*Step, error) {
	if len(line) > words.MaxLine {
		return nil, words.ErrLongLine
	}
	s := Split(line)
	if len(s.Tokens) == 0 {
		return nil, nil
	}
	depth := 0
	for at := range s.Tokens {
		if s.Is(at, "what", "force", "refused", "amend", "repeat", "odds") && !s.Is(0, "note") {
			depth++
		}
	}
	if depth > words.MaxNesting {
		return nil, words.ErrDeep
	}
	tokens, err := lexer.Upgrade(&stream{sentence: s})
	if err != nil {
		return nil, err
	}
	tree, err := grammar().ParseFromLexer(tokens)
	if err != nil {
		return nil, errors.New("this until has no repeat of its own; write repeat COMMAND until TEST")
	}
	return s.steps(tree)
}

func (s Sentence) covering(tokens []lexer.Token) Sentence {
	if len(tokens) == 0 {
		return Sentence{}
	}
	return s.Slice(tokens[0].Pos.Offset, tokens[len(tokens)-1].Pos.Offset+1)
}

func (s Sentence) steps(tree *sequence) (steps []*Step, err error) {
	if tree == nil {
		return nil, nil
	}
	for _, p := range tree.Steps {
		step, body := s.step(p)
		step.Text = s.covering(p.Tokens).String()
		step.Body, err = s.steps(body)
		if err != nil {
			return nil, err
		}
		err := step.checkDice()
		if err != nil {
			return nil, err
		}
		if step.isIncomplete() {
			return nil, errors.New("something is missing; write " + usageOf(step.Form))
		}
		steps = append(steps, step)
	}
	return steps, nil
}

func (s Sentence) step(p *production) (*Step, *sequence) {
	switch {
	case p.WhatIf != nil:
		return &Step{Form: WhatIf}, p.WhatIf.Body
	case p.Force != nil:
		return &Step{Form: Force}, p.Force.Body
	case p.Refused != nil:
		return &Step{Form: Refused}, p.Refused.Body
	case p.Said != nil:
		return &Step{Form: Said, Words: s.covering(p.Said.rest())}, nil
	case p.Chance != nil:
		return &Step{Form: Chance, Words: s.covering(p.Chance.Range.Tokens)}, p.Chance.Body
	case p.Amend != nil:
		return &Step{Form: Amend, Words: s.covering(p.Amend.Number)}, p.Amend.Body
	case p.Repeat != nil:
		return &Step{Form: Repeat, Words: s.covering(p.Repeat.Count), Expr: s.covering(p.Repeat.Until.rest()).String()}, p.Repeat.Body
	case p.Odds != nil && p.Odds.Of == nil:
		return &Step{Form: Odds}, nil
	case p.Odds != nil:
		return &Step{Form: Odds, Expr: s.covering(p.Odds.Of.Tokens).String()}, p.Odds.Body
	case p.Eval != nil:
		return &Step{Form: Eval, Expr: s.covering(p.Eval.rest()).String()}, nil
	case p.Expect != nil:
		return &Step{Form: Expect, Expr: s.covering(p.Expect.rest()).String()}, nil
	case p.Note != nil:
		return &Step{Form: Note, Words: s.covering(p.Note.rest())}, nil
	}
	return &Step{Words: s.covering(p.Tokens)}, nil
}

func (s *Step) isOddsOfDice() bool {
	return s.Form == Odds && s.Body == nil && strings.HasSuffix(s.Text, s.Expr) && Split(s.Expr).isNotation(0)
}

func (s *Step) checkDice() error {
	if !s.isOddsOfDice() {
		return nil
	}
	_, err := dice.Parse(s.Expr)
	return err
}

func (s *Step) isIncomplete() bool {
	switch s.Form {
	case Plain, Note, Said:
		return len(s.Words.Tokens) == 0
	case Eval, Expect:
		return s.Expr == ""
	case Odds:
		return s.Expr == "" || s.Body == nil && !s.isOddsOfDice()
	case Repeat:
		return s.Expr == "" && len(s.Words.Tokens) == 0 || s.Body == nil
	case WhatIf, Force, Amend, Refused, Chance:
		return s.Body == nil
	}
	return false
}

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
