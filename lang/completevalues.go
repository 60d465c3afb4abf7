package lang

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/houserule-dev/houserule/lang/internal/syntax"
)

func (a *Analysis) completeValue(s spot) []Completion {
	before := strings.TrimRight(s.before(), " \t")
	inMap := len(s.Open) > 0 && s.Open[len(s.Open)-1] == "}"
	if inMap && strings.ContainsAny(before[len(before)-1:], "{,\n") {
		return a.completeKey(s)
	}
	if first, _ := utf8.DecodeRuneInString(s.word.Text()); '0' <= first && first <= '9' {
		return nil
	}
	p := a.probeValue(s, unknownWord)
	list := p.names(s)
	if s.InQuotes() || strings.HasSuffix(before, ".") {
		return list
	}
	// What needs quotes comes with them.
	quoted := a.probeValue(s, `"`+unknownWord+`"`)
	if quoted.expression != nil && !quoted.expression.Literal && quoted.expression.value.Form == syntax.Quoted {
		return list
	}
	names := quoted.names(s)
	for i := range names {
		names[i].Snippet = `"` + names[i].Snippet + `"`
	}
	if !p.isOperand() {
		return names
	}
	return append(names, list...)
}

func (a *Analysis) completeKey(s spot) []Completion {
	var list []Completion
	switch s.Setting {
	case "rows":
		list = a.completeRows(s)
	case "facts":
		list = a.completeFacts(s)
	default:
		list = a.probeValue(s, unknownWord+" = 0").names(s)
	}
	for i, c := range list {
		if !syntax.IsName(c.Label) {
			list[i].Snippet = `"` + c.Snippet + `"`
		}
		if !strings.HasPrefix(strings.TrimSpace(s.restOfLine()), "=") {
			list[i].Snippet += " = "
		}
	}
	return list
}

// completeFacts lists those that other items or conditions have.
func (a *Analysis) completeFacts(s spot) (list []Completion) {
	x := a.probeValue(s, "").index
	if x.Rules == nil {
		return nil
	}
	set := x.Rules.Schema.Items
	if x.kindOf(s.Blocks) == "condition" {
		set = x.Rules.Schema.Conditions
	}
	for _, fact := range x.columns(set) {
		list = append(list, fact.completion(s.replacing("", "")))
	}
	return list
}

// completeRows lists a table's columns within a row, and outside one the rows that an override can change.
func (a *Analysis) completeRows(s spot) (list []Completion) {
	if len(s.Blocks) == 0 || len(s.Open) > 2 {
		return nil
	}
	// The other rows tell the columns, so only the line at hand is left out if the rows go on past it.
	var p probe
	start, end := s.word, s.word.To+len(s.restOfLine())
	start.From = strings.LastIndexByte(s.before(), '\n') + 1
	if len(syntax.Around(start.File, start.From).Open) == 1 && len(syntax.Around(start.File, end).Open) > 0 {
		p = a.probe(spot{word: start}, "", end)
	} else {
		p = a.probeValue(s, unknownWord+" = 0")
	}
	block := s.Blocks[len(s.Blocks)-1]
	table, kind := p.index.overridden(block), "row"
	if len(s.Open) == 2 {
		table, kind = cmp.Or(table, p.index.byAddress["table."+strings.Join(block.Labels, "")]), "column"
	}
	for _, symbol := range p.index.symbols {
		if table != nil && symbol.Parent == table && symbol.Kind == kind && symbol.Name != unknownWord {
			list = append(list, symbol.completion(s.replacing("", "")))
		}
	}
	return list
}
