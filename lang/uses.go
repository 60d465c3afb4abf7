package lang

import (
	"cmp"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/internal/help"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
)

// An expression is a value that was typed.
type expression struct {
	*formula.Info
	value  *syntax.Value
	locate func(formula.Span) syntax.Range
	owner  *Symbol // the block that it stands in, if that is a declaration
	// variables holds the symbols of Scope.
	variables []*Symbol
}

func (x *index) findUses(files []*syntax.File) {
	for _, r := range x.References {
		x.use(r.At, x.resolve(r.Means, nil))
	}
	owners := map[*syntax.Value]*Symbol{}
	for _, about := range x.Rules.Index {
		block := blockOf(about)
		for _, attr := range block.Attrs {
			noteOwner(owners, attr.Value, x.ofBlock[block])
		}
		x.usesInSettings(block)
	}
	for value, info := range x.Expressions {
		x.expressions = append(x.expressions, &expression{Info: info, value: value, locate: value.Locator(), owner: owners[value]})
	}
	slices.SortFunc(x.expressions, func(a, b *expression) int { return inFileOrder(a.value.At, b.value.At) })
	for _, e := range x.expressions {
		x.usesInExpression(e)
	}
	for _, file := range files {
		x.usesInHouseRules(file.Written)
	}
	x.usesInScripts()
	slices.SortStableFunc(x.uses, func(a, b mention) int { return inFileOrder(a.at, b.at) })
	x.uses = slices.Compact(x.uses) // some values are typed twice
}

func inFileOrder(a, b syntax.Range) int {
	return cmp.Or(cmp.Compare(a.File.Layer, b.File.Layer), cmp.Compare(a.File.Name, b.File.Name), cmp.Compare(a.From, b.From))
}

func noteOwner(owners map[*syntax.Value]*Symbol, v *syntax.Value, owner *Symbol) {
	owners[v] = owner
	for _, item := range v.Items {
		noteOwner(owners, item, owner)
	}
	for _, entry := range v.Entries {
		noteOwner(owners, entry.Value, owner)
	}
}

func (x *index) use(at syntax.Range, symbol *Symbol) {
	if symbol != nil {
		x.uses = append(x.uses, mention{at.Unquoted(), symbol})
	}
}

func (x *index) usesInExpression(e *expression) {
	for _, v := range e.Scope {
		e.variables = append(e.variables, x.resolve(formula.Use{Kind: "variable", Name: v.Name, Type: v.Type}, e.owner))
	}
	lets := map[formula.Span]*Symbol{}
	for _, use := range e.Uses {
		at := e.locate(use.At)
		switch {
		case use.Kind == "unit":
			if from := strings.LastIndex(at.Text(), " "+use.Name) + 1; from > 0 {
				x.use(syntax.Range{File: at.File, From: at.From + from, To: at.From + from + len(use.Name)}, x.resolve(use, nil))
			}
		case use.Declared == formula.Span{}:
			x.use(at, x.resolve(use, e.owner))
		case use.Declared != use.At:
			x.use(at, lets[use.Declared])
		case lets[use.At] == nil:
			lets[use.At] = x.define(&Symbol{Kind: "variable", Name: use.Name, Type: typeName(use.Type), Parent: e.owner}, at, at)
		}
	}
}

// resolve finds the symbol that a use in some block means, or gives nil if a mistake has left it without one.
func (x *index) resolve(use formula.Use, block *Symbol) *Symbol {
	switch use.Kind {
	case "function":
		usage, _ := formula.Usage(use.Name)
		return x.provided(Symbol{Kind: "function", Name: use.Name, Usage: usage})
	case "detail":
		block = x.byAddress["condition."+use.Owner]
	case "param":
		return x.byAddress[use.Owner+".param."+use.Name]
	case "variable":
	default:
		return x.byMeaning[meaning{kind: use.Kind, name: use.Name, set: use.Set}]
	}
	for owner := block; owner != nil; owner = owner.Parent {
		if symbol := x.byMeaning[meaning{kind: "variable", name: use.Name, owner: owner}]; symbol != nil {
			return symbol
		}
	}
	// In a block per row, the name of the table stands for the row at hand.
	if table := x.byAddress["table."+use.Name]; table != nil && use.Type.Set == x.Rules.Schema.Tables[use.Name] {
		return table
	}
	// In a modify block, the name of the stat stands for its value so far.
	stat := x.byMeaning[meaning{kind: "member", name: use.Name, set: x.Rules.Schema.Stats}]
	if stat != nil && block != nil && block.Kind == "modify" {
		return stat
	}
	// In a stat with per, the name of the table stands for the row at hand.
	if table := x.Rules.Schema.Tables[use.Name]; table != nil && use.Type.Set == table {
		return x.byAddress["table."+use.Name]
	}
	return x.provided(Symbol{Kind: "variable", Name: use.Name, Type: typeName(use.Type)})
}

// provided gives the one symbol for something that the language provides, such as self or floor.
func (x *index) provided(symbol Symbol) *Symbol {
	key := meaning{kind: "provided " + symbol.Kind + symbol.Type, name: symbol.Name}
	if x.byMeaning[key] == nil {
		symbol.Doc = help.Word(symbol.Name).Text
		x.byMeaning[key] = &symbol
	}
	return x.byMeaning[key]
}

// usesInSettings finds the neighbour that a block is placed by, the answers in its default, and the params
// in its phrases and its distinct.
func (x *index) usesInSettings(block *syntax.Block) {
	if anchor := cmp.Or(block.Get("before"), block.Get("after")); anchor != nil {
		x.useAddress(anchor.At, anchor.Text())
		x.use(anchor.At, x.byAddress[strings.TrimSuffix(block.Address, block.Name)+anchor.Text()])
	}
	for _, answer := range block.Get("default").List() {
		if block.Kind == "choice" {
			x.use(answer.At, x.byAddress[block.Address+"."+answer.Text()])
		}
	}
	if distinct := block.Get("distinct"); distinct != nil {
		x.use(distinct.At, x.byAddress[block.Address+".param."+distinct.Text()])
	}
	phrases := slices.Clip(block.Get("phrases").List())
	for _, param := range block.Children("param") {
		phrases = append(phrases, param.Get("words").List()...)
	}
	for _, phrase := range phrases {
		for _, param := range block.Children("param") {
			for _, brackets := range []string{"{}", "[]"} { // a flag is typed as its name
				offset := strings.Index(phrase.At.Text(), brackets[:1]+param.Name+brackets[1:])
				if offset >= 0 {
					from := phrase.At.From + offset + len("{")
					x.use(syntax.Range{File: phrase.At.File, From: from, To: from + len(param.Name)}, x.ofBlock[param])
				}
			}
		}
	}
}

// usesInHouseRules finds what a file overrides, disables and sets, of which the combined game keeps no trace.
func (x *index) usesInHouseRules(root *syntax.Block) {
	for _, override := range root.Children("override") {
		if len(override.Labels) > 0 {
			x.useAddress(override.NameAt, override.Labels[0])
		}
	}
	for _, head := range root.Children("ruleset", "chapter") {
		for _, name := range slices.Concat(head.Get("chapters").List(), head.Get("needs").List()) {
			x.use(name.At, x.byAddress["chapter."+name.Text()])
		}
		for _, disabled := range head.Get("disable").List() {
			x.useAddress(disabled.At, disabled.Text())
		}
		if options := head.Get("options"); options != nil {
			for _, entry := range options.Entries {
				x.use(entry.At, x.byAddress["option."+entry.Name])
			}
		}
	}
}

// useAddress records each name in an address as a use of its block.
func (x *index) useAddress(at syntax.Range, address string) {
	at = at.Unquoted()
	if at.Text() != address {
		return
	}
	for symbol := x.byAddress[address]; symbol != nil; symbol = symbol.Parent {
		end := at.From + len(symbol.Address)
		x.use(syntax.Range{File: at.File, From: end - len(symbol.Name), To: end}, symbol)
	}
}
