package formula

import (
	"github.com/expr-lang/expr/ast"

	"github.com/houserule-dev/houserule/lang/words"
)

// Info is what a Checker learnt of one expression. In it, the empty Span stands for the whole text.
type Info struct {
	Scope []Variable // outermost first
	Uses  []Use
	Parts []Part // each after the parts within it
	// Hints has one for each unknown name, even where another mistake is reported instead.
	Hints []*words.Hint
	// Acting is as in Checker. Literal is set if the text was a name, a duration or the like, and no expression.
	Acting, Literal bool
}

// A Use is a name, and what it was found to mean.
type Use struct {
	At Span
	// Kind is member or column (of Set), detail (of the condition Owner), param (of the block at the address Owner),
	// joined (a variable of the action that a during joins),
	// variable, table, option, formula, action, choice, event, function, or unit (somewhere in the duration at At).
	Kind string
	// Name is the declared name, even where an alias is written.
	Name  string
	Set   *Set
	Owner string
	// Type is that of a variable or a detail, and Declared is as in Variable.
	Type     Type
	Declared Span
}

// A Part is an expression within an expression. At runs from its first word to its last, so it may lack
// brackets at either end.
type Part struct {
	At         Span
	Type, Want Type
}

func (c *Checker) recording() bool { return c.Info != nil && c.source.within == nil }

func (c *Checker) record(use Use) {
	if c.recording() {
		c.Info.Uses = append(c.Info.Uses, use)
	}
}

func (c *Checker) recordMember(at Span, set *Set, i int) {
	c.record(Use{At: at, Kind: "member", Name: set.Members[i].Name, Set: set})
}

func (c *Checker) recordPart(at Span, t, want Type) {
	if c.recording() {
		c.Info.Parts = append(c.Info.Parts, Part{at, t, want})
	}
}

// recordOnly types trees for the sake of Info alone, where a mistake around them has been reported.
func (c *Checker) recordOnly(trees ...ast.Node) {
	if !c.recording() {
		return
	}
	problems := c.problems
	for _, tree := range trees {
		c.infer(tree, Type{})
	}
	c.problems = problems
}

// checkUnfinished fills in Info for a text that does not parse, if it only wants finishing, as while it is typed.
func (c *Checker) checkUnfinished(text string, want Type) {
	if c.Info == nil {
		return
	}
	finished := finish(text)
	tree, problem := c.parse(finished)
	if problem != nil {
		return
	}
	problems := c.problems
	c.source = &source{text: finished, start: c.source.start, within: c.source.within}
	c.infer(tree, want)
	c.problems = problems
}

// recordOpenBrace fills in Info for what follows a { that is not closed yet.
func (c *Checker) recordOpenBrace(text string, at Span) {
	if c.Info != nil {
		problems := c.problems
		c.embedded(text, at, Type{})
		c.problems = problems
	}
}
