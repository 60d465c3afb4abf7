package formula

import (
	"strconv"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"

	"github.com/houserule-dev/houserule/lang/words"
)

// A plainList reads a list of texts, or of rows of constants, into the tree that expr's parser would give. Such
// lists are most of a bestiary, and that parser is slow on long texts. It gives nil for anything else.
type plainList struct {
	rest string
	at   int // in characters, as expr counts
	size int
}

func parsePlainList(text string) ast.Node {
	p := &plainList{rest: text}
	tree := p.list()
	if p.rest != "" {
		return nil
	}
	return tree
}

// pass moves over some bytes, and gives their place.
func (p *plainList) pass(bytes int) file.Location {
	from := p.at
	for range p.rest[:bytes] {
		p.at++
	}
	p.rest = p.rest[bytes:]
	return file.Location{From: from, To: p.at}
}

// take passes over spaces, and then a mark if that comes next.
func (p *plainList) take(mark string) bool {
	p.pass(len(p.rest) - len(strings.TrimLeft(p.rest, " \n")))
	found := strings.HasPrefix(p.rest, mark)
	if found {
		p.pass(len(mark))
	}
	return found
}

func placed(n ast.Node, at file.Location) ast.Node {
	n.SetLocation(at)
	return n
}

func (p *plainList) lastMark() file.Location { return file.Location{From: p.at - 1, To: p.at} }

func (p *plainList) list() ast.Node {
	if !p.take("[") {
		return nil
	}
	at := p.lastMark()
	entries := p.several("]", p.entry)
	if entries == nil {
		return nil
	}
	return placed(&ast.ArrayNode{Nodes: entries}, at)
}

// several reads one thing or more, between commas, and the mark that ends them.
func (p *plainList) several(end string, read func() ast.Node) (nodes []ast.Node) {
	const most = 3000 // well within expr's limit on a tree
	for !p.take(end) {
		p.size++
		node := read()
		if node == nil || p.size > most {
			return nil
		}
		nodes = append(nodes, node)
		if !p.take(",") && !strings.HasPrefix(p.rest, end) {
			return nil
		}
	}
	return nodes
}

func (p *plainList) entry() ast.Node {
	if !p.take("{") {
		return p.constant()
	}
	at := p.lastMark()
	pairs := p.several("}", func() ast.Node { return p.pair(at) })
	if pairs == nil {
		return nil
	}
	return placed(&ast.MapNode{Pairs: pairs}, at)
}

func (p *plainList) word() string {
	end := strings.IndexFunc(p.rest, func(r rune) bool { return r != '_' && (r < 'a' || r > 'z') && (r < '0' || r > '9') })
	return p.rest[:max(end, 0)]
}

var operators = map[string]bool{"in": true, "or": true, "and": true, "not": true, "matches": true, "contains": true, "let": true, "if": true, "else": true}

func (p *plainList) pair(brace file.Location) ast.Node {
	name := p.word()
	if name == "" || name[0] <= '9' || operators[name] {
		return nil
	}
	key := placed(&ast.StringNode{Value: name}, p.pass(len(name)))
	if !p.take(":") {
		return nil
	}
	value := p.constant()
	if value == nil {
		return nil
	}
	return placed(&ast.PairNode{Key: key, Value: value}, brace)
}

func (p *plainList) constant() ast.Node {
	p.take("")
	if inside, quoted := strings.CutPrefix(p.rest, `"`); quoted {
		text, _, closed := strings.Cut(inside, `"`)
		if !closed || strings.ContainsAny(text, "\\\n\r") {
			return nil
		}
		return placed(&ast.StringNode{Value: text}, p.pass(len(text)+len(`""`)))
	}
	word := p.word()
	if word == "true" || word == "false" {
		return placed(&ast.BoolNode{Value: word == "true"}, p.pass(len(word)))
	}
	number, err := strconv.ParseUint(word, 10, 31)
	if err != nil {
		return nil
	}
	return placed(&ast.IntegerNode{Value: int(number)}, p.pass(len(word)))
}

// plainDice matches dice that are sound, and spelt as dice spell themselves.
var plainDice = words.Pattern(`^[1-9]\d?d[1-9]\d?([-+][1-9]\d{0,2})?$`)
