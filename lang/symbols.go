package lang

import (
	"cmp"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/internal/check"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/model"
)

// An index joins what checking recorded into symbols and their uses.
type index struct {
	*check.Info
	files       []*syntax.File
	symbols     []*Symbol
	definitions []mention
	uses        []mention
	expressions []*expression

	ofBlock   map[*syntax.Block]*Symbol
	blockOf   map[*Symbol]*syntax.Block
	byName    map[string][]*Symbol
	byAddress map[string]*Symbol
	byMeaning map[meaning]*Symbol
}

type mention struct {
	at     syntax.Range
	symbol *Symbol
}

// A meaning is what tells one symbol from another, in the terms of a formula.Use.
type meaning struct {
	kind, name string
	set        *formula.Set
	owner      *Symbol // of a variable
}

func newIndex(files []*syntax.File, info *check.Info) *index {
	x := &index{
		Info: info, files: files, ofBlock: map[*syntax.Block]*Symbol{}, blockOf: map[*Symbol]*syntax.Block{},
		byName: map[string][]*Symbol{}, byAddress: map[string]*Symbol{}, byMeaning: map[meaning]*Symbol{},
	}
	if info.Rules == nil {
		return x
	}
	for _, about := range info.Rules.Disabled {
		x.defineBlock(about)
	}
	for _, about := range info.Rules.Index {
		symbol := x.defineBlock(about)
		x.byMeaning[meaning{kind: about.Kind, name: about.Name}] = symbol
		x.describe(symbol)
	}
	x.defineOthers()
	x.findUses(files)
	return x
}

func blockOf(about *model.About) *syntax.Block {
	block, _ := about.Source.(*syntax.Block)
	return block
}

func (x *index) define(symbol *Symbol, name, whole syntax.Range) *Symbol {
	symbol.At, symbol.Whole = rangeOf(name.Unquoted()), rangeOf(whole)
	x.symbols = append(x.symbols, symbol)
	x.byName[symbol.Name] = append(x.byName[symbol.Name], symbol)
	x.definitions = append(x.definitions, mention{name.Unquoted(), symbol})
	return symbol
}

func (x *index) defineBlock(about *model.About) *Symbol {
	block := blockOf(about)
	symbol := &Symbol{Kind: about.Kind, Name: about.Name, Address: about.Address, Doc: about.Doc, Book: about.Book, Ruling: about.Ruling}
	if about.Parent != nil {
		symbol.Parent = x.ofBlock[blockOf(about.Parent)]
	}
	x.ofBlock[block], x.byAddress[about.Address], x.blockOf[symbol] = symbol, symbol, block
	return x.define(symbol, block.NameAt, block.Whole)
}

// describe gives a block's symbol what the schema knows of it.
func (x *index) describe(symbol *Symbol) {
	schema := x.Rules.Schema
	signatures := map[string]map[string]*formula.Signature{"action": schema.Actions, "formula": schema.Formulas}
	if sign := signatures[symbol.Kind][symbol.Name]; sign != nil {
		symbol.Type = typeName(sign.Result)
		symbol.Usage = symbol.Name + "(" + strings.Join(formula.FieldNames(sign.Params), ", ") + ")"
	}
	if option := schema.Options[symbol.Name]; option != nil && symbol.Kind == "option" {
		symbol.Type = typeName(option.Type)
	}
}

// defineOthers gives meanings to the members of sets, columns and variables. Those that are blocks have their
// symbols already.
func (x *index) defineOthers() {
	declaredAt := map[syntax.Range]*Symbol{}
	for _, d := range x.definitions {
		declaredAt[d.at] = d.symbol
	}
	for _, d := range x.Declarations {
		key := meaning{kind: d.Means.Kind, name: d.Means.Name, set: d.Means.Set}
		symbol := declaredAt[d.At.Unquoted()]
		// The stats of all the rows are one symbol, as they are one name in the file.
		family, _, isOfRow := strings.Cut(d.Means.Name, ".")
		isOfRow = isOfRow && d.Means.Set == x.Rules.Schema.Stats
		familyKey := meaning{kind: key.kind, name: family, set: key.set}
		if isOfRow {
			d.Means.Name = family
			symbol = cmp.Or(x.byMeaning[familyKey], symbol)
		}
		if symbol == nil || symbol.Name != d.Means.Name {
			symbol = x.define(x.newSymbol(d, symbol), d.At, d.At)
		}
		if isOfRow {
			x.byMeaning[familyKey] = symbol
		}
		if d.Block != nil {
			key.owner = symbol.Parent
		}
		x.byMeaning[key] = symbol
		symbol.Type = typeName(d.Means.Type)
	}
	for i, stat := range x.members(x.Rules.Schema.Stats) {
		if stat.Type == "" { // a family has the type of its first
			stat.Type = typeName(x.Rules.Schema.StatSigns[i].Result)
		}
	}
}

// newSymbol makes the symbol of what is not a block. sharing is the block declared by the same words, if any.
func (x *index) newSymbol(d check.Declaration, sharing *Symbol) *Symbol {
	symbol, set := &Symbol{Kind: d.Means.Kind, Name: d.Means.Name, Doc: d.Doc}, d.Means.Set
	if set != nil && x.Rules.Schema.Tables[set.Name] == set {
		symbol.Parent = x.byAddress["table."+set.Name]
	}
	switch {
	case d.Block != nil:
		symbol.Parent = x.ofBlock[d.Block]
	case symbol.Kind == "column":
	case sharing != nil: // the maximum of a pool
		symbol.Kind, symbol.Parent = "stat", sharing
	case symbol.Parent != nil:
		symbol.Kind = "row"
	default:
		symbol.Kind = "word"
	}
	return symbol
}

func (x *index) members(set *formula.Set) (symbols []*Symbol) {
	for _, member := range set.Members {
		symbols = append(symbols, x.byMeaning[meaning{kind: "member", name: member.Name, set: set}])
	}
	return symbols
}

func typeName(t formula.Type) string {
	if t.Kind == formula.Invalid {
		return ""
	}
	return t.String()
}
