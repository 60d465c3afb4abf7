package check

import (
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/model"
)

// Info is what checking learns about the names in a game, whether or not it has errors. A nil Info records nothing.
type Info struct {
	// Rules is the model as far as it could be built. Its Index and Schema are sound, but it cannot be played.
	Rules *model.Ruleset
	// Declarations lists the names that are not simply those of blocks, and the types of variables.
	Declarations []Declaration
	// References lists the uses of names outside expressions.
	References  []Reference
	Expressions map[*syntax.Value]*formula.Info
}

// A Declaration is where a member of a set, a column or a variable gets its name.
type Declaration struct {
	At syntax.Range
	// Means is what a use of it will say.
	Means formula.Use
	Doc   string
	// Block is a variable's param, let or rule.
	Block *syntax.Block
}

// A Reference is a use of a name.
type Reference struct {
	At    syntax.Range
	Means formula.Use
}

func (i *Info) finish(rules *model.Ruleset) {
	if i != nil {
		i.Rules = rules
	}
}

// expression gives the place for what a Checker learns of a value.
func (i *Info) expression(v *syntax.Value) *formula.Info {
	if i == nil {
		return nil
	}
	if i.Expressions == nil {
		i.Expressions = map[*syntax.Value]*formula.Info{}
	}
	i.Expressions[v] = &formula.Info{}
	return i.Expressions[v]
}

func (i *Info) declare(d Declaration) {
	if i != nil {
		i.Declarations = append(i.Declarations, d)
	}
}

func (i *Info) declareMember(set *formula.Set, member formula.Member, at syntax.Range) {
	i.declare(Declaration{At: at, Means: formula.Use{Kind: "member", Set: set, Name: member.Name}, Doc: member.Doc})
}

func (i *Info) declareVariable(block *syntax.Block, name string, at syntax.Range, t formula.Type) {
	i.declare(Declaration{At: at, Means: formula.Use{Kind: "variable", Name: name, Type: t}, Block: block})
}

// declareColumn records a column, which its block or else its first cell declares, and the cells that use it.
func (i *Info) declareColumn(set *formula.Set, c column, rows []row) {
	if i == nil {
		return
	}
	means := formula.Use{Kind: "column", Set: set, Name: c.Name, Type: c.Type}
	i.declare(Declaration{At: c.first, Means: means})
	for _, r := range rows {
		cell := syntax.Find(r.cells, c.Name)
		if cell != nil && cell.At != c.first {
			i.refer(cell.At, means)
		}
	}
}

func (i *Info) refer(at syntax.Range, means formula.Use) {
	if i != nil {
		i.References = append(i.References, Reference{at, means})
	}
}

func (i *Info) referToMember(at syntax.Range, set *formula.Set, member int) {
	i.refer(at, formula.Use{Kind: "member", Set: set, Name: set.Members[member].Name})
}

// referWithin records a use that is the last such word of a value.
func (i *Info) referWithin(v *syntax.Value, word string, means formula.Use) {
	offset := strings.LastIndex(v.At.Text(), word)
	if offset >= 0 {
		from := v.At.From + offset
		i.refer(syntax.Range{File: v.At.File, From: from, To: from + len(word)}, means)
	}
}
