package formula

import (
	"fmt"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser/lexer"
)

// expr's parser allows # and .name only in calls of its own list functions. So a call of one of ours is parsed
// under the name of one of those, padded to keep every position, and gets its name back afterwards.

var ourListFunctions = []string{"least", "greatest"}

// standIns holds the names that were replaced.
type standIns []lexer.Token

func (s *Schema) declares(name string) bool { return s.Actions[name] != nil || s.Formulas[name] != nil }

// withStandIns gives the text for expr's parser.
func (s *Schema) withStandIns(text string) (string, standIns) {
	isCalled := func(name string) bool { return strings.Contains(text, name) && !s.declares(name) }
	if !slices.ContainsFunc(ourListFunctions, isCalled) {
		return text, nil
	}
	spare := slices.DeleteFunc([]string{"one", "none", "all", "any", "map"}, s.declares)
	tokens, err := lexer.Lex(file.NewSource(text))
	if err != nil || len(spare) == 0 { // the parser will complain
		return text, nil
	}
	var replaced standIns
	runes := []rune(text)
	for i, token := range tokens {
		if token.Is(lexer.Identifier, ourListFunctions...) && isCalled(token.Value) && tokens[i+1].Is(lexer.Bracket, "(") {
			copy(runes[token.From:], []rune(fmt.Sprintf("%-*s", len(token.Value), spare[0])))
			replaced = append(replaced, token)
		}
	}
	return string(runes), replaced
}

// Visit implements ast.Visitor, and gives a call its name back.
func (replaced standIns) Visit(node *ast.Node) {
	call, ok := (*node).(*ast.BuiltinNode)
	for _, token := range replaced {
		if ok && call.Location().From == token.From {
			call.Name = token.Value
			call.SetLocation(token.Location)
		}
	}
}
