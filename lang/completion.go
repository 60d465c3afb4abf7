package lang

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/internal/help"
	"github.com/houserule-dev/houserule/lang/internal/layers"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/words"
)

// A Completion is something that could be written at a place.
type Completion struct {
	Label string
	// Kind is as in Symbol, or else block, setting, or game (where a rule file can stand too).
	Kind        string
	Detail, Doc string
	// Snippet replaces At. Its stops are marked as editors mark them: $1, ${2:text}, and $0 for the last.
	At      Range
	Snippet string
	// More is set if there is something to pick at the first stop.
	More bool
}

// Complete lists what could be written at a place in one of Files, however unfinished the file is, with the likeliest
// first. The list is not narrowed to the letters that are typed so far. For a test's script, see Cursor.Script.
func (a *Analysis) Complete(file string, p Position) []Completion {
	here, ok := a.place(file, p)
	if !ok {
		return nil
	}
	s := spotAt(here, p)
	switch {
	case s.InComment, s.Setting == "script":
		return nil
	case s.Setting != "":
		return a.completeValue(s)
	case s.InQuotes():
		return a.completeLabel(s)
	case len(s.Header) == 0, len(s.Header) == 1 && s.word.From < here.From:
		return a.completeStatement(s)
	}
	return nil
}

// A spot is a place at which something is being typed.
type spot struct {
	syntax.Surroundings
	// word is the name that the place is in or at the end of, which may be empty.
	word     syntax.Range
	offset   int
	position Position
}

func spotAt(here syntax.Range, p Position) spot {
	return spot{syntax.Around(here.File, here.From), wordAround(here), here.From, p}
}

func wordAround(here syntax.Range) syntax.Range {
	text := here.File.Text
	from := len(strings.TrimRightFunc(text[:here.From], syntax.InName))
	to := len(text) - len(strings.TrimLeftFunc(text[here.To:], syntax.InName))
	return syntax.Range{File: here.File, From: from, To: to}
}

func (s spot) before() string { return s.word.File.Text[:s.word.From] }

func (s spot) restOfLine() string {
	rest, _, _ := strings.Cut(s.word.File.Text[s.word.To:], "\n")
	return rest
}

// replacing gives the range of the word and some text on either side. It counts from the position that was asked
// about, which may be in the empty lines that a File leaves off.
func (s spot) replacing(before, after string) Range {
	text := s.word.File.Text
	r := Range{s.word.File.Name, s.position, s.position}
	r.Start.Column -= utf8.RuneCountInString(before + text[s.word.From:s.offset])
	r.End.Column += utf8.RuneCountInString(text[s.offset:s.word.To] + after)
	return r
}

// completeStatement lists the settings that a block lacks, and the blocks that it can hold.
func (a *Analysis) completeStatement(s spot) (list []Completion) {
	kind, written := a.index().kindOf(s.Blocks), innermostBlock(s.word)
	attrs, blocks := layers.Holds(kind)
	offer := func(entry help.Entry, kind, between string) {
		summary, _, _ := strings.Cut(entry.Text, ". ")
		c := Completion{Label: entry.Name, Kind: kind, Detail: strings.TrimSuffix(summary, "."), Doc: entry.Text, At: s.replacing("", ""), Snippet: entry.Name}
		if strings.Trim(s.restOfLine(), " \t}") == "" {
			c.Snippet += between + entry.Form
			c.More = picksFirst(entry.Form)
		}
		list = append(list, c)
	}
	for _, name := range attrs {
		given := syntax.Find(written.Attrs, name)
		if given == nil || given.At == s.word {
			offer(help.Setting(kind, name), "setting", " = ")
		}
	}
	needsHead := s.word.File.Written.Children("ruleset", "chapter") == nil && !s.word.File.Tests
	for _, name := range blocks {
		switch {
		case name == "ruleset" && (!needsHead || s.word.File.Chapter != ""):
		case name == "chapter" && (!needsHead || s.word.File.Chapter == ""):
		case s.word.File.Tests && kind == "" && !layers.StandsInTestFile(name):
		default:
			offer(help.Block(name), "block", " ")
		}
	}
	return list
}

// kindOf gives the kind of the innermost of some blocks, or of what it overrides.
func (x *index) kindOf(blocks []*syntax.Block) string {
	if len(blocks) == 0 {
		return ""
	}
	block := blocks[len(blocks)-1]
	target := x.overridden(block)
	if target != nil {
		return target.Kind
	}
	return block.Kind
}

func (x *index) overridden(block *syntax.Block) *Symbol {
	if block.Kind != "override" || len(block.Labels) == 0 {
		return nil
	}
	return x.byAddress[block.Labels[0]]
}

var bareFirstStop = words.Pattern(`^[^$]*\$[01]`)

func picksFirst(snippet string) bool { return bareFirstStop().MatchString(snippet) }

// literally writes a text as a snippet.
func literally(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, `\`, `\\`), "$", `\$`)
}

// completeLabel lists what a block's first label can be, where that names something else.
func (a *Analysis) completeLabel(s spot) []Completion {
	if len(s.Header) != 2 {
		return nil
	}
	label, rest, closed := strings.Cut(s.restOfLine(), `"`)
	hasBody := closed && strings.Contains(rest, "{")
	if !hasBody {
		rest = " {}"
	}
	p := a.probe(s, unknownWord+`"`+rest, s.word.To+len(s.restOfLine()))
	list := p.names(s)
	if hasBody || s.Header[0] != "override" {
		return list
	}
	if closed {
		label += `"`
	}
	for i, c := range list {
		list[i].At.End = s.replacing("", label).End
		list[i].Snippet = c.Snippet + `" ` + p.index.original(c.Label)
	}
	return list
}

// original gives the body of an override that restates a block, as a snippet.
func (x *index) original(address string) string {
	block := x.blockOf[x.byAddress[address]]
	if block == nil {
		return "{\n  $0\n}"
	}
	body := strings.TrimSuffix(layers.Restated(block), "\n}")
	if strings.HasSuffix(body, "\n") {
		body += "  "
	}
	return literally(body) + "$0\n}"
}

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
	loaded := a.checkAgain(texts, s.word.Position())
	p, hints := probe{index: newIndex(loaded)}, loaded.report.Hints
	for _, file := range p.index.files {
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
			others = append(others, languageWord(name))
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
