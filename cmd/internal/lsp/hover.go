package lsp

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/lang/words"
)

func (s *server) Hover(_ context.Context, p *protocol.HoverParams) (*protocol.Hover, error) {
	v, c := s.workspace.cursor(p.TextDocumentPositionParams)
	var paragraphs []string
	at := c.Name
	switch {
	case c.Help != "":
		paragraphs = []string{escaped(c.Help)}
	case c.Symbol != nil:
		paragraphs = describe(c.Symbol, c.Type)
	case c.Type != "" && c.Dice == nil:
		paragraphs, at = []string{escaped("This is " + c.Type + ".")}, c.Expression
	}
	if c.Dice != nil {
		paragraphs = append(paragraphs, describeDice(c.Dice))
	}
	if paragraphs == nil {
		return nil, nil
	}
	hover := &protocol.Hover{Contents: &protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: strings.Join(paragraphs, "\n\n")}}
	if at.File != "" {
		hover.Range = new(v.text.rangeOf(at))
	}
	return hover, nil
}

// describe words a symbol. typeHere is that of the expression around the name, for a function has none of its own.
func describe(symbol *lang.Symbol, typeHere string) []string {
	name, kind, typed := symbol.Name, symbol.Kind, symbol.Type
	if symbol.Usage != "" {
		name = symbol.Usage
	}
	if symbol.Kind == "function" {
		typed = typeHere
	}
	if symbol.Parent != nil && symbol.Kind != "variable" {
		kind += " of " + symbol.Parent.Name
	}
	if typed != "" {
		kind += ", " + typed
	}
	paragraphs := []string{"**" + escaped(name) + "**: " + escaped(kind)}
	for _, part := range [][2]string{{"", symbol.Doc}, {"Book: ", symbol.Book}, {"Ruling: ", symbol.Ruling}, {"Address: ", symbol.Address}} {
		if part[1] != "" {
			paragraphs = append(paragraphs, escaped(part[0]+part[1]))
		}
	}
	return paragraphs
}

func describeDice(roll *dice.Expr) string {
	name := "**" + escaped(roll.String()) + "**: "
	chances, err := roll.Chances()
	if err != nil || len(chances) == 0 {
		return name + "dice whose odds cannot be worked out here"
	}
	mean := 0.0
	for _, chance := range chances {
		mean += float64(chance.Total) * chance.P
	}
	low, high := chances[0].Total, chances[len(chances)-1].Total
	span := fmt.Sprintf("%d to %d", low, high)
	highest, err := roll.Highest()
	switch {
	case err != nil || high <= highest:
	case low < -highest && low < 0:
		span = "any number"
	default: // it explodes
		span = fmt.Sprintf("%d or more", low)
	}
	average := float64(int64(math.Round(mean*100))) / 100 // a whole number has no -0
	return name + span + ", on average " + strconv.FormatFloat(average, 'f', -1, 64)
}

// An underscore inside a word is no mark, and some editors show the backslashes.
var markdownMark = words.Pattern("[\\\\`*\\[\\]<>&~$|]|\\b_|_\\b|^[#+=-]")

// escaped keeps a rule file's words from being read as Markdown.
func escaped(text string) string { return markdownMark().ReplaceAllString(text, `\$0`) }

func (s *server) SignatureHelp(_ context.Context, p *protocol.SignatureHelpParams) (*protocol.SignatureHelp, error) {
	_, c := s.workspace.cursor(p.TextDocumentPositionParams)
	if c.Call == nil {
		return nil, nil
	}
	signature := protocol.SignatureInformation{Label: c.Call.Callee.Name + "(", Documentation: protocol.String(c.Call.Callee.Doc)}
	for i, param := range c.Call.Params {
		if i > 0 {
			signature.Label += ", "
		}
		from := unitsIn(signature.Label)
		signature.Label += param.Name
		about := slices.DeleteFunc([]string{param.Type, param.Doc}, func(part string) bool { return part == "" })
		signature.Parameters = append(signature.Parameters, protocol.ParameterInformation{
			Label: protocol.ParameterInformationLabelTuple{from, unitsIn(signature.Label)}, Documentation: protocol.String(strings.Join(about, ". ")),
		})
	}
	signature.Label += ")"
	return &protocol.SignatureHelp{Signatures: []protocol.SignatureInformation{signature}, ActiveParameter: protocol.NewNullable(unsigned(c.Call.Argument))}, nil
}
