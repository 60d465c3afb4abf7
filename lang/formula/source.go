package formula

import (
	"slices"

	"github.com/expr-lang/expr/ast"
)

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
