package lang

import (
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
)

// A Token is a stretch of one line that is to have one colour.
type Token struct {
	At Range
	// Kind is as in Symbol, or else keyword, number, text or operator.
	Kind string
}

// Tokens lists, in order, the names in one of Files and the parts of its quoted expressions, which to HCL are all text.
func (a *Analysis) Tokens(file string) (tokens []Token) {
	start, ok := a.place(file, Position{})
	if !ok {
		return nil
	}
	x, f := a.index(), start.File
	kinds := make([]string, len(f.Text)+1) // of each byte
	paint := func(at syntax.Range, kind string) {
		for i := at.From; i < at.To && at.File == f; i++ {
			kinds[i] = kind
		}
	}
	for _, e := range x.expressions {
		if e.value.At.File == f && e.value.Form == syntax.Quoted && !e.Literal {
			for token := range formula.Tokens(e.value.Text()) {
				paint(e.locate(token.At), kindOfToken(token.Text))
			}
		}
	}
	for _, m := range x.uses {
		paint(m.at, m.symbol.Kind)
	}
	from := 0
	for i := range kinds {
		if i < len(f.Text) && f.Text[i] == '\n' {
			kinds[i] = ""
		}
		if kinds[i] != kinds[from] && kinds[from] != "" {
			tokens = append(tokens, Token{rangeOf(syntax.Range{File: f, From: from, To: i}), kinds[from]})
		}
		if kinds[i] != kinds[from] {
			from = i
		}
	}
	return tokens
}

// kindOfToken tells the kind of a word or a sign from its look.
func kindOfToken(word string) string {
	switch {
	case strings.ContainsAny(word[:1], `"'`):
		return "text"
	case strings.ContainsAny(word[:1], "0123456789"):
		return "number"
	case formula.Reserved(word):
		return "keyword"
	case syntax.IsName(word):
		return "variable"
	}
	return "operator"
}
