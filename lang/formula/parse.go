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
	return &conf.Config{MaxNodes: conf.DefaultMaxNodes, Functions: own}
}

// parse runs expr's parser, and rewords its complaint for someone who has never met a parser.
func (c *Checker) parse(text string) (ast.Node, *Problem) {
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
	readable, config := c.Schema.withStandIns(text), c.Schema.config()
	tree, err := parser.ParseWithConfig(readable, config)
	if err != nil && strings.Contains(text, "{") {
		if second, secondErr := parser.ParseWithConfig(withColons(readable), config); secondErr == nil {
			tree, err = second, nil
		}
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

func (s *Schema) declares(name string) bool { return s.Actions[name] != nil || s.Formulas[name] != nil }

// withStandIns gives the text for expr's parser.
func (s *Schema) withStandIns(text string) string {
	isCalled := func(name string) bool { return strings.Contains(text, name) && !s.declares(name) }
	if !slices.ContainsFunc(ourListFunctions, isCalled) {
		return text
	}
	spare := slices.DeleteFunc([]string{"one", "none", "all", "any", "map"}, s.declares)
	runes, previous := []rune(text), Token{}
	for token := range Tokens(text) {
		if token.Text == "(" && slices.Contains(ourListFunctions, previous.Text) && isCalled(previous.Text) && len(spare) > 0 {
			copy(runes[previous.At.From:], []rune(fmt.Sprintf("%-*s", len(previous.Text), spare[0])))
		}
		previous = token
	}
	return string(runes)
}

// restoreName gives a call that was parsed under a stand-in the name that is written.
func (s *source) restoreName(call *ast.BuiltinNode) {
	from, runes := call.Location().From, s.characters()
	for _, name := range ourListFunctions {
		if to := from + len(name); to <= len(runes) && string(runes[from:to]) == name {
			call.Name = name
			call.SetLocation(file.Location{From: from, To: to})
		}
	}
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
