package formula

import (
	"cmp"
	"errors"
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
