package lang

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/internal/help"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
)

// A Cursor is what is known about one place in a file. A place at the very end of something is still in it.
type Cursor struct {
	// Symbol is what the name here declares or means, and Name is that name.
	Symbol *Symbol
	Name   Range
	// Expression is the innermost expression, and Type is its type, as in Symbol.
	Expression Range
	Type       string
	// Help says what the word means, if it is the kind of a block or the name of a setting. Name is then that word.
	Help string
	// Call is the innermost call that is open, and Dice the dice that are written here.
	Call *Call
	Dice *dice.Expr
	// Script, in a test's script, has its lines so far. The last one ends at the place.
	Script []string

	// The rest is for completion. setting is the name of the setting that the place is in.
	setting string
	// scope lists the variables that the block gives to the expression, outermost first.
	scope []*Symbol
	// candidates lists the names that could follow the dot before the place, or stand in the quotes around it.
	candidates []*Symbol
}

// At describes a place in one of Files. It works in an unfinished expression too, such as add(target.
func (a *Analysis) At(file string, p Position) Cursor {
	here, ok := a.place(file, p)
	if !ok {
		return Cursor{}
	}
	x, around := a.index(), syntax.Around(here.File, here.From)
	c := x.at(here)
	if around.Setting != "" && !around.InComment {
		c.Script, c.Dice = scriptBefore(around, here), diceAt(here)
		c.Call = x.callAround(here.File.Text[around.ValueFrom:here.From])
	}
	return c
}

func (x *index) at(here syntax.Range) (c Cursor) {
	x.describeStatement(&c, here)
	holds := func(m mention) bool { return m.at.Holds(here) }
	for _, mentions := range [][]mention{x.definitions, x.uses} {
		if i := slices.IndexFunc(mentions, holds); i >= 0 {
			c.Symbol, c.Name = mentions[i].symbol, rangeOf(mentions[i].at)
		}
	}
	e := x.expressionAt(here)
	if e != nil {
		x.describeExpression(&c, e, here)
	}
	return c
}

func (x *index) expressionAt(here syntax.Range) *expression {
	for _, e := range slices.Backward(x.expressions) {
		if e.value.At.Holds(here) {
			return e
		}
	}
	return nil
}

// blocksAround lists the blocks that hold a place, as they are written: the whole file, and then inwards.
func blocksAround(here syntax.Range) []*syntax.Block {
	blocks := []*syntax.Block{here.File.Written}
	for {
		inner := blocks[len(blocks)-1].Blocks
		i := slices.IndexFunc(inner, func(b *syntax.Block) bool { return b.Whole.Holds(here) })
		if i < 0 {
			return blocks
		}
		blocks = append(blocks, inner[i])
	}
}

func innermostBlock(here syntax.Range) *syntax.Block {
	blocks := blocksAround(here)
	return blocks[len(blocks)-1]
}

func (x *index) describeStatement(c *Cursor, here syntax.Range) {
	block := innermostBlock(here)
	kind := block.Kind
	target := x.overridden(block)
	if target != nil && here.From >= block.NameAt.To {
		kind = target.Kind
	}
	if block.Kind != "" && block.At.Holds(here) {
		c.Help, c.Name = help.Block(block.Kind).Text, rangeOf(block.At)
	}
	for _, attr := range block.Attrs {
		if attr.Whole().Holds(here) {
			c.setting = attr.Name
		}
		if attr.At.Holds(here) {
			c.Help, c.Name = help.Setting(kind, attr.Name).Text, rangeOf(attr.At)
		}
	}
}

func (x *index) describeExpression(c *Cursor, e *expression, here syntax.Range) {
	c.scope = slices.Clone(e.variables)
	text := []rune(e.value.Text())
	for _, part := range e.Parts {
		at := e.locate(withBrackets(text, part.At))
		if !at.Holds(here) {
			continue
		}
		c.Expression, c.Type = rangeOf(at), typeName(part.Type)
		if part.Want.Kind == formula.Name && strings.IndexAny(at.Text(), `"'\`) == 0 {
			c.candidates = slices.Compact(x.members(part.Want.Set))
		}
		break
	}
	before := strings.TrimRightFunc(here.File.Text[:here.From], syntax.InName)
	if strings.HasSuffix(before, ".") {
		c.candidates = x.afterDot(e, text, before[:len(before)-1])
	}
}

// afterDot lists what can follow a dot in an expression, given the file up to the dot.
func (x *index) afterDot(e *expression, text []rune, before string) []*Symbol {
	schema, dot := x.Rules.Schema, len(before)
	rest := strings.TrimRightFunc(before, syntax.InName)
	name := before[len(rest):]
	if family := schema.Family(name); family != nil && strings.HasSuffix(rest, ".") {
		return x.members(family.Table)
	}
	if name == "shared" && schema.SharedStats() != nil {
		return x.stats(true)
	}
	if name == "features" && strings.HasSuffix(rest, ".") && schema.Features.Members != nil {
		return x.members(schema.Features)
	}
	for _, use := range e.Uses {
		switch {
		case e.locate(use.At).To != dot:
		case use.Kind == "table":
			return x.members(schema.Tables[use.Name])
		case use.Kind == "member" && use.Set == schema.Conditions:
			return x.symbolsWithin(x.resolve(use, nil), "param")
		case use.Kind == "member" && use.Set == schema.Features:
			details := x.symbolsWithin(x.ownerAt("feature."+use.Name), "param")
			for _, field := range formula.UsesFields() {
				details = append(details, languageWord(field.Name))
			}
			return details
		}
	}
	for _, part := range e.Parts {
		at := e.locate(withBrackets(text, part.At))
		switch {
		case at.To != dot && at.From != dot: // in any(list, .x), the dot itself is the entry
		case part.Type.Is(formula.Character):
			traits := slices.Concat(x.stats(false), x.members(schema.Conditions))
			if schema.Features.Members != nil {
				traits = append(traits, languageWord("features"))
			}
			return traits
		case part.Type.Is(formula.Name):
			return x.columns(part.Type.Set)
		}
	}
	if name == "options" {
		return x.symbolsWithin(nil, "option")
	}
	return nil
}

func languageWord(name string) *Symbol {
	return &Symbol{Kind: "variable", Name: name, Doc: help.Word(name).Text}
}

// stats lists the table's stats, or else a character's.
func (x *index) stats(shared bool) (symbols []*Symbol) {
	for i, symbol := range x.members(x.Rules.Schema.Stats) {
		if x.Rules.Schema.StatSigns[i].Shared == shared {
			symbols = append(symbols, symbol)
		}
	}
	return slices.Compact(symbols)
}

func (x *index) columns(set *formula.Set) (symbols []*Symbol) {
	for _, column := range set.Columns {
		symbols = append(symbols, x.byMeaning[meaning{kind: "column", name: column.Name, set: set}])
	}
	return symbols
}

// symbolsWithin lists the blocks of one kind that are in force directly within a block, or at the top for nil.
func (x *index) symbolsWithin(parent *Symbol, kind string) (symbols []*Symbol) {
	if x.Rules == nil {
		return nil
	}
	for _, about := range x.Rules.Index {
		if symbol := x.ofBlock[blockOf(about)]; symbol.Parent == parent && symbol.Kind == kind {
			symbols = append(symbols, symbol)
		}
	}
	return symbols
}

// withBrackets widens a span to take in the partners of its brackets, for which expr's tree keeps no place.
func withBrackets(text []rune, span formula.Span) formula.Span {
	if span == (formula.Span{}) {
		return span
	}
	from, to := min(span.From, len(text)), min(span.To, len(text))
	if to > 0 && to < len(text) && text[to] == '(' && syntax.InName(text[to-1]) {
		to++ // a call with nothing in it
	}
	end, depth, unopened := to, 0, 0
	for token := range formula.Tokens(string(text[from:])) {
		if from+token.At.From >= to && depth == -unopened {
			break
		}
		end, depth, unopened = max(to, from+token.At.To), token.Depth, max(unopened, -token.Depth)
	}
	for from > 0 && unopened > 0 {
		from--
		if text[from] == '(' {
			unopened--
		}
	}
	return formula.Span{From: from, To: end}
}

// scriptBefore gives the lines of a test's script up to a place, or nil if the place is in none.
func scriptBefore(s syntax.Surroundings, here syntax.Range) []string {
	if s.Setting != "script" || !s.InQuotes() {
		return nil
	}
	value := strings.TrimLeft(here.File.Text[s.ValueFrom:here.From], " \t")
	if line, ok := strings.CutPrefix(value, `"`); ok {
		return strings.Split(line, `\n`)
	}
	return strings.Split(value, "\n")[1:]
}

// A Call is a call whose brackets a place is within.
type Call struct {
	Callee *Symbol
	// Params has a Symbol for each value that the callee takes, named as in its Usage.
	Params []*Symbol
	// Argument is the one that the place is in, counting from 0.
	Argument int
}

// callee finds what a name calls, or gives nil.
func (x *index) callee(name string) *Symbol {
	for _, kind := range []string{"formula", "action"} {
		if own := x.byMeaning[meaning{kind: kind, name: name}]; own != nil && !formula.IsCore(name) {
			return own
		}
	}
	usage, _ := formula.Usage(name)
	if usage == "" {
		return nil
	}
	return &Symbol{Kind: "function", Name: name, Usage: usage, Doc: help.Word(name).Text}
}

// callAround finds the innermost call that is open at the end of the start of a value.
func (x *index) callAround(value string) *Call {
	value = strings.TrimSpace(value)
	if quoted, ok := strings.CutPrefix(value, `"`); ok {
		value = strings.ReplaceAll(quoted, `\"`, `"`)
	}
	var open []*Call // for each bracket, with no Callee if it is not a call's
	previous := ""
	for token := range formula.Tokens(value) {
		switch last := len(open) - 1; {
		case token.Text == "(":
			open = append(open, &Call{Callee: x.callee(previous)})
		case token.Text == "[", token.Text == "{":
			open = append(open, &Call{})
		case last < 0:
		case token.Text == ",":
			open[last].Argument++
		case token.Text == ")", token.Text == "]", token.Text == "}":
			open = open[:last]
		}
		previous = token.Text
	}
	for _, call := range slices.Backward(open) {
		if call.Callee != nil {
			call.Params = x.paramsOf(call.Callee)
			return call
		}
	}
	return nil
}

func (x *index) paramsOf(callee *Symbol) (params []*Symbol) {
	if callee.Kind != "function" {
		_, inOrder, _ := strings.Cut(strings.TrimSuffix(callee.Usage, ")"), "(")
		return slices.DeleteFunc(x.symbolsWithin(callee, "param"), func(param *Symbol) bool { return !slices.Contains(strings.Split(inOrder, ", "), param.Name) })
	}
	for name := range strings.SplitSeq(callee.Usage[len(callee.Name+"("):len(callee.Usage)-len(")")], ", ") {
		params = append(params, &Symbol{Kind: "param", Name: name})
	}
	return params
}

// diceAt finds the dice at a place: all that is in the quotes around it or in those of the call that it names, or else
// the one word, as in "1d4 hours" or in a script.
func diceAt(here syntax.Range) *dice.Expr {
	text := here.File.Text
	between := func(offset int, marks string) string {
		to := offset + max(0, strings.IndexAny(text[offset:], marks))
		return text[strings.LastIndexAny(text[:offset], marks)+1 : to]
	}
	const quotes = "\n\"'\\"
	candidates := []string{between(here.From, quotes), between(here.From, quotes+" \t;,")}
	word := wordAround(here)
	if argument, isCall := strings.CutPrefix(text[word.To:], "("); isCall {
		candidates = []string{between(len(text)-len(strings.TrimLeft(argument, `"'\`)), quotes)}
	}
	for _, candidate := range candidates {
		parsed, err := dice.Parse(candidate)
		if err == nil && parsed.Dice() > 0 {
			return parsed
		}
	}
	return nil
}
