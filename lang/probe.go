package lang

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/internal/help"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/words"
)

// Whatever reports an unknown name knows all the names that would have done. So to learn what can stand at a place,
// the rules are checked again with a name there that nothing has, and completion needs no grammar of its own.
const unknownWord = "xqzjxqzj"

// A probe is what came of such a check.
type probe struct {
	index *index
	hint  *words.Hint
	// expression is the one that holds the unknown word, if one does, and cursor describes the word.
	expression *expression
	cursor     Cursor
}

// probe checks the rules with some text in place of all from a spot's word up to an offset.
func (a *Analysis) probe(s spot, text string, to int) probe {
	texts := a.Files()
	texts[s.word.File.Name] = s.before() + text + s.word.File.Text[to:]
	x, report := a.indexOf(texts, s.word.Position())
	p, hints := probe{index: x}, report.Hints
	for _, file := range report.Files {
		at := s.word.From + strings.Index(text, unknownWord) + 1
		here := syntax.Range{File: file, From: at, To: at}
		if file.Name == s.word.File.Name && at < len(file.Text) {
			p.cursor, p.expression = p.index.at(here), p.index.expressionAt(here)
		}
	}
	if p.expression != nil {
		hints = slices.Concat(p.expression.Hints, hints)
	}
	if i := slices.IndexFunc(hints, func(h *words.Hint) bool { return strings.HasSuffix(h.Typed, unknownWord) }); i >= 0 {
		p.hint = hints[i]
	}
	return p
}

// probeValue ends the value at a spot with some text, and closes all that is open.
func (a *Analysis) probeValue(s spot, text string) probe {
	if s.InQuotes() && strings.HasSuffix(s.before(), "{") {
		text += "}"
	}
	for _, closer := range slices.Backward(s.Open) {
		text += closer
	}
	end := syntax.ValueEnd(s.word.File, s.offset)
	line := s.before()[strings.LastIndexByte(s.before(), '\n')+1:]
	// A block on one line may lack its } as yet, or have lost it to a quote that is still open.
	_, statement, _ := strings.Cut(line, "{")
	isOneLine := strings.HasPrefix(strings.TrimSpace(statement), s.Setting) && s.ValueFrom > len(s.before())-len(statement)
	if isOneLine && !strings.HasPrefix(s.word.File.Text[end:], "}") {
		text += "}"
	}
	return a.probe(s, text, end)
}

// names lists what could stand in place of the unknown word.
func (p probe) names(s spot) (list []Completion) {
	if p.hint == nil && p.cursor.candidates == nil {
		return nil
	}
	at, begun := s.replacing("", ""), ""
	if p.hint != nil {
		begun = strings.TrimSuffix(p.hint.Typed, unknownWord)
	}
	if strings.HasSuffix(s.before(), begun) && !strings.Contains(begun, "\n") {
		at = s.replacing(begun, s.restOfName(begun))
	}
	afterDot := begun == "" && strings.HasSuffix(s.before(), ".")
	for _, symbol := range p.symbols() {
		c := symbol.completion(at)
		if afterDot {
			c.Snippet = strings.ReplaceAll(c.Snippet, " ", "_")
		}
		if p.isOperand() && !afterDot {
			c = symbol.asOperand(c, s)
		}
		list = append(list, c)
	}
	return list
}

// restOfName gives what is left of a name of several words, or of an address, after the word at a spot.
func (s spot) restOfName(begun string) string {
	rest, _, closed := strings.Cut(s.restOfLine(), `"`)
	inName := func(r rune) bool { return syntax.InName(r) || r == '.' }
	if !closed || !strings.HasSuffix(s.before(), `"`+begun) || strings.TrimFunc(rest, inName) != "" || !s.InQuotes() {
		return ""
	}
	return rest
}

// isOperand reports whether the unknown word was read as a variable.
func (p probe) isOperand() bool {
	return p.expression != nil && p.hint != nil && p.hint.Typed == unknownWord && slices.Contains(p.hint.Known, "everyone")
}

func (p probe) symbols() (symbols []*Symbol) {
	switch {
	case p.cursor.candidates != nil:
		return p.cursor.candidates
	case p.isOperand():
		return p.operands()
	}
	for _, name := range p.hint.Known {
		symbols = append(symbols, p.index.named(name, p.cursor.setting))
	}
	return symbols
}

// named finds the symbol for one of the names in a hint, as far as the name alone tells.
func (x *index) named(name, setting string) *Symbol {
	if symbol := x.byAddress[name]; symbol != nil {
		byAddress := *symbol
		byAddress.Name = name
		return &byAddress
	}
	if setting == "extends" {
		return &Symbol{Kind: "game", Name: name}
	}
	namesakes := x.byName[name]
	if len(namesakes) != 1 || setting == "stacking" || setting == "type" && namesakes[0].Kind != "table" {
		return &Symbol{Kind: "word", Name: name}
	}
	return namesakes[0]
}

// operands lists what an expression can start with. Effects come first where one is wanted, and otherwise last.
func (p probe) operands() []*Symbol {
	x, schema := p.index, p.index.Rules.Schema
	var variables, functions, effects, others []*Symbol
	for _, name := range p.hint.Known {
		inScope := slices.IndexFunc(p.cursor.scope, func(v *Symbol) bool { return v.Name == name })
		switch {
		case name == "#", name == "shared" && schema.SharedStats() == nil, name == "options" && len(schema.Options) == 0:
		case inScope >= 0:
			variables = append(variables, p.cursor.scope[inScope])
		case schema.Tables[name] != nil:
			others = append(others, x.byAddress["table."+name])
		default:
			others = append(others, &Symbol{Kind: "variable", Name: name, Doc: help.Word(name).Text})
		}
	}
	for _, name := range formula.Functions() {
		_, acts := formula.Usage(name)
		callee := x.callee(name)
		switch {
		case callee.Kind != "function":
		case acts:
			effects = append(effects, callee)
		default:
			functions = append(functions, callee)
		}
	}
	flags := []*Symbol{{Kind: "word", Name: "true"}, {Kind: "word", Name: "false"}}
	values := slices.Concat(variables, flags, functions, x.symbolsWithin(nil, "formula"), others)
	effects = append(effects, x.symbolsWithin(nil, "action")...)
	switch {
	case !p.expression.Acting:
		return values
	case p.wantsEffect():
		return append(effects, values...)
	}
	return append(values, effects...)
}

func (p probe) wantsEffect() bool {
	return slices.ContainsFunc(p.expression.Parts, func(part formula.Part) bool {
		return part.Want.Is(formula.Effect) && p.expression.locate(part.At).Text() == unknownWord
	})
}

func (s *Symbol) completion(at Range) Completion {
	detail := s.Kind
	switch {
	case s.Usage != "":
		detail = s.Usage
	case s.Kind == "word":
		detail = ""
	case s.Type != "":
		detail += ", " + s.Type
	}
	return Completion{Label: s.Name, Kind: s.Kind, Detail: detail, Doc: s.Doc, At: at, Snippet: literally(s.Name)}
}

// asOperand adds what always follows a name.
func (s *Symbol) asOperand(c Completion, at spot) Completion {
	switch {
	case strings.HasPrefix(at.restOfLine(), "("), strings.HasPrefix(at.restOfLine(), "."):
	case s.Usage != "":
		c.Snippet, c.More = c.Snippet+"($1)", true
	case s.At.File == "" && (s.Name == "options" || s.Name == "shared"):
		c.Snippet, c.More = c.Snippet+".", true
	}
	return c
}
