package formula

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/conf"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"
	"github.com/expr-lang/expr/parser/lexer"

	"github.com/houserule-dev/houserule/lang/words"
)

// A Problem is a mistake in an expression, worded with its remedy.
type Problem struct {
	At      Span
	Message string
	hint    *words.Hint
}

// Err gives the message as a *words.Hint, which has what was probably meant if a name is unknown.
func (p Problem) Err() error { return cmp.Or(p.hint, &words.Hint{}).Saying(p.Message) }

var (
	diceWord   = words.Pattern(`\b\d*d\d+\w*`)
	longNumber = words.Pattern(`\d{19,}`)
	// expr's parser has a grammar of its own for calls of these names.
	listFunctions = strings.Fields("all none any one filter map count sum find findIndex findLast findLastIndex groupBy sortBy reduce")
	plainConfig   = &conf.Config{MaxNodes: conf.DefaultMaxNodes}
)

const tooManyParts = "the expression is over the limit of 10000 parts; break it into formulas"

// config tells the parser which of its special names are this ruleset's own actions and formulas.
func (s *Schema) config() *conf.Config {
	own := conf.FunctionsTable{}
	for _, name := range listFunctions {
		if s.declares(name) {
			own[name] = nil
		}
	}
	if len(own) == 0 {
		return plainConfig
	}
	return &conf.Config{MaxNodes: conf.DefaultMaxNodes, Functions: own}
}

// Trees keeps parsed expressions for Checkers, on one goroutine at a time. The zero Trees is ready to use.
type Trees struct{ byText map[string]ast.Node }

func (t *Trees) add(text string, tree ast.Node) {
	if t.byText == nil {
		t.byText = map[string]ast.Node{}
	}
	t.byText[text] = tree
}

// parse runs expr's parser, and rewords its complaint for someone who has never met a parser.
func (c *Checker) parse(text string, kept *Trees) (ast.Node, *Problem) {
	// Half of a ruleset's values are these, and not worth a parser.
	number, err := strconv.ParseUint(text, 10, 31)
	if err == nil {
		return &ast.IntegerNode{Value: int(number)}, nil
	}
	if text == "true" || text == "false" {
		return &ast.BoolNode{Value: text == "true"}, nil
	}
	if list := parsePlainList(text); list != nil {
		return list, nil
	}
	if words.TooDeep(text) {
		return nil, &Problem{Message: words.ErrDeep.Error()}
	}
	readable, replaced := c.Schema.withStandIns(text)
	config := c.Schema.config()
	if replaced != nil || config != plainConfig { // the tree depends on the ruleset
		kept = nil
	}
	if kept != nil && kept.byText[text] != nil {
		return kept.byText[text], nil
	}
	tree, err := parser.ParseWithConfig(readable, config)
	if err != nil && strings.Contains(text, "{") {
		if second, secondErr := parser.ParseWithConfig(withColons(readable), config); secondErr == nil {
			tree, err = second, nil
		}
	}
	if err == nil && kept != nil {
		kept.add(text, tree.Node)
	}
	if err == nil && replaced != nil {
		ast.Walk(&tree.Node, replaced)
	}
	if err == nil {
		return tree.Node, nil
	}
	fault, ok := errors.AsType[*file.Error](err)
	if !ok {
		fault = &file.Error{}
	}
	runes := []rune(text)
	at := Span{min(max(fault.From, 0), len(runes)), min(max(fault.To, fault.From, 0), len(runes))}
	found := string(runes[at.From:at.To])
	return nil, &Problem{At: at, Message: reword(fault.Message, found, text)}
}

var stringOrKey = words.Pattern(`"(\\.|[^"\\])*"|'(\\.|[^'\\])*'|[{,]\s*\w+\s*==?`)

// withColons spells { name = value } as expr does, so that a map reads the same in quotes and at the prompt as bare.
func withColons(text string) string {
	return stringOrKey().ReplaceAllStringFunc(text, func(found string) string {
		if key, isKey := strings.CutSuffix(found, "="); isKey && !strings.HasSuffix(key, "=") {
			return key + ":"
		}
		return found
	})
}

func reword(complaint, found, text string) string {
	says := func(part string) bool { return strings.Contains(complaint, part) }
	switch {
	case strings.TrimSpace(text) == "":
		return "the expression is empty; write something like self.x > 0"
	case says("maximum allowed"):
		return tooManyParts
	case says("unrecognized character") && strings.ContainsAny(text, "“”‘’"):
		return `curly quotes from a word processor cannot be used here; write straight ones: " or '`
	case says("unrecognized character") && strings.ContainsAny(text, "–—−"):
		return "a long dash from a word processor cannot be used here; write a plain minus: -"
	case says("bad number") && diceWord().MatchString(text):
		return `dice must be rolled; write roll("` + words.Clip(diceWord().FindString(text), 30) + `")`
	case says("out of range"), says("too large"):
		return words.Clip(cmp.Or(longNumber().FindString(text), "this"), 30) + " is too large a number (the limit is about 9 quintillion)"
	case says("not terminated"):
		return "a quote is opened here and never closed"
	case says("EOF"), says("end of expression"):
		return "the expression stops too early; look for a missing value or closing bracket"
	case says("cannot be mixed"):
		return "put brackets around the part with ??, as in (a ?? b) + 1"
	case says("at least"):
		return "this needs a list and a test, as in any(everyone, .x > 0)"
	case found == "=":
		return "write == to compare two things; to change one, use set(…)"
	case found == "&" || found == "|":
		return "write " + found + found + " here"
	case !utf8.ValidString(found) || strings.TrimSpace(found) == "":
		return "the expression cannot be read from here on"
	}
	return words.Quote(found) + " does not belong here; look for a missing comma, bracket or operator before it"
}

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

// recordOpenBrace fills in Info for what follows a { that is not closed yet.
func (c *Checker) recordOpenBrace(text string, at Span) {
	if c.Info != nil {
		problems := c.problems
		c.embedded(text, at, Type{})
		c.problems = problems
	}
}

var (
	looseDot = words.Pattern(`\.([\s,)\]}]|$)`)
	marks    = words.Pattern(`"(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'?|\?[?.]|[\pL\d_]+|\S`)
)

// An awaited is a mark that must still come, and the least that can be written for it.
type awaited struct{ mark, filler string }

// awaits lists what each mark calls for, the first last.
var awaits = map[string][]awaited{
	"(":   {{")", ")"}},
	"[":   {{"]", "]"}},
	"{":   {{"}", "}"}},
	"?":   {{":", " : []"}},
	"let": {{";", "; []"}},
	"if":  {{"else", " else {[]}"}, {"{", " {[]}"}},
}

// secondPart is what expr's parser wants of a function that goes through a list.
var secondPart = awaited{",", ", true"}

// finish drops loose dots and operators and closes what is open, without moving anything.
func finish(text string) string {
	text = strings.TrimRight(looseDot().ReplaceAllString(text, " $1"), " \t\n+-*/%<>=!&|?:,)]}")
	var open []awaited
	previous := ""
	for _, mark := range marks().FindAllString(text, -1) {
		if mark == ")" && len(open) > 0 && open[len(open)-1] == secondPart { // as in sum(list)
			open = open[:len(open)-1]
		}
		if last := len(open) - 1; last >= 0 && open[last].mark == mark {
			open = open[:last]
		}
		open = append(open, awaits[mark]...)
		if mark == "(" && (slices.Contains(listFunctions, previous) || slices.Contains(ourListFunctions, previous)) {
			open = append(open, secondPart)
		}
		previous = mark
		if quote := mark[:1]; strings.ContainsAny(quote, `"'`) && !strings.HasSuffix(mark[1:], quote) {
			open = append(open, awaited{quote, quote})
		}
	}
	var finished strings.Builder
	finished.WriteString(text)
	for _, a := range slices.Backward(open) {
		finished.WriteString(a.filler)
	}
	return finished.String()
}

// A source is a text that was parsed: the whole expression, or one between braces in a string of it.
type source struct {
	text  string
	runes []rune // text, once something needs it by position
	start int    // where text starts in the whole expression
	// within is the string around text, if escapes keep text from being found in it.
	within *Span
	// searched is where to look for the next embedded expression, since one string may hold the same one twice.
	searched int
}

func (s *source) characters() []rune {
	if s.runes == nil {
		s.runes = []rune(s.text)
	}
	return s.runes
}

// token is a node's own token, as written.
func (s *source) token(node ast.Node) string {
	return string(s.characters()[node.Location().From:node.Location().To])
}

// embedded places the next {text} of the string at a span.
func (s *source) embedded(text string, at Span) *source {
	if s.within != nil {
		return &source{text: text, within: s.within}
	}
	runes, braced := s.characters(), []rune("{"+text+"}")
	from, to := at.From-s.start, at.To-s.start
	if at == (Span{}) {
		to = len(runes)
	}
	for i := max(from, s.searched); i+len(braced) <= to; i++ {
		if slices.Equal(runes[i:i+len(braced)], braced) {
			s.searched = i + len(braced)
			return &source{text: text, start: s.start + i + 1}
		}
	}
	s.searched = to
	return &source{text: text, within: &at}
}

// span is the place of a node's own token. expr gives a conditional the place of whatever follows it.
func (c *Checker) span(node ast.Node) Span {
	if c.source.within != nil {
		return *c.source.within
	}
	switch n := node.(type) {
	case *ast.ConditionalNode:
		return c.span(n.Cond)
	case *ast.PredicateNode:
		return c.span(n.Node)
	}
	return Span{c.source.start + node.Location().From, c.source.start + node.Location().To}
}

func (s Span) join(o Span) Span { return Span{min(s.From, o.From), max(s.To, o.To)} }
