package lang

import (
	"cmp"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/internal/check"
	"github.com/houserule-dev/houserule/lang/internal/help"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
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

func newIndex(loaded loading) *index {
	info := cmp.Or(loaded.info, &check.Info{})
	x := &index{
		Info: info, files: loaded.report.Files, ofBlock: map[*syntax.Block]*Symbol{}, blockOf: map[*Symbol]*syntax.Block{},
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
	x.findUses()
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
	return x.define(symbol, block.OwnNameAt(), block.Whole)
}

// describe gives a block's symbol what the schema knows of it.
func (x *index) describe(symbol *Symbol) {
	schema := x.Rules.Schema
	signatures := map[string]map[string]*formula.Signature{"action": schema.Actions, "formula": schema.Formulas}
	if sign := signatures[symbol.Kind][symbol.Name]; sign != nil {
		symbol.Type, symbol.Usage = typeName(sign.Result), sign.Usage(symbol.Name)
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
	case set == x.Rules.Schema.Features: // a template's copy
		symbol.Kind = "feature"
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

// An expression is a value that was typed.
type expression struct {
	*formula.Info
	value  *syntax.Value
	locate func(formula.Span) syntax.Range
	owner  *Symbol // the block that it stands in, if that is a declaration
	// variables holds the symbols of Scope.
	variables []*Symbol
}

func (x *index) findUses() {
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
	slices.SortFunc(x.expressions, func(a, b *expression) int { return a.value.At.Compare(b.value.At) })
	for _, e := range x.expressions {
		x.usesInExpression(e)
	}
	for _, file := range x.files {
		x.usesInHouseRules(file.Written)
	}
	x.usesInScripts()
	slices.SortStableFunc(x.uses, func(a, b mention) int { return a.at.Compare(b.at) })
	x.uses = slices.Compact(x.uses) // some values are typed twice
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
		return x.variableOf(x.ownerAt(use.Owner), use.Name)
	case "joined":
		return x.variableOf(x.joinedBy(block), use.Name)
	case "variable":
	default:
		return x.byMeaning[meaning{kind: use.Kind, name: use.Name, set: use.Set}]
	}
	for owner := block; owner != nil; owner = owner.Parent {
		if symbol := x.variableOf(owner, use.Name); symbol != nil {
			return symbol
		}
	}
	if symbol := x.variableOf(x.joinedBy(block), use.Name); symbol != nil {
		return symbol
	}
	// In a block per row, the name of the table stands for the row at hand.
	if table := x.byAddress["table."+use.Name]; table != nil && use.Type.Set == x.Rules.Schema.Tables[use.Name] {
		return table
	}
	// In a modify block, the name of the stat stands for its value so far. A condition's level is no stat.
	stat := x.byMeaning[meaning{kind: "member", name: use.Name, set: x.Rules.Schema.Stats}]
	if stat != nil && block != nil && block.Kind == "modify" && (use.Name != "level" || block.Parent.Kind != "condition") {
		return stat
	}
	return x.provided(Symbol{Kind: "variable", Name: use.Name, Type: typeName(use.Type)})
}

// variableOf finds a param or let of a block, which may be nil. An action also has the params that words_of lends it.
func (x *index) variableOf(owner *Symbol, name string) *Symbol {
	if owner == nil {
		return nil
	}
	if own := x.byMeaning[meaning{kind: "variable", name: name, owner: owner}]; own != nil {
		return own
	}
	if sign := x.Rules.Schema.Actions[owner.Name]; sign != nil && owner.Kind == "action" {
		for _, param := range x.Rules.Actions[sign.Index].Params {
			if param.Name == name {
				return x.ofBlock[blockOf(param.About)]
			}
		}
	}
	return nil
}

// ownerAt gives the block at an address, where a template's copy of a feature stands for the feature.
func (x *index) ownerAt(address string) *Symbol {
	schema := x.Rules.Schema
	name, isFeature := strings.CutPrefix(address, "feature.")
	if i, known := schema.Features.Find(name); isFeature && known && schema.FeatureLike[i] >= 0 {
		address = x.Rules.Features[schema.FeatureLike[i]].Address
	}
	return x.byAddress[address]
}

// joinedBy gives the action of the during that a block is or stands in, or nil.
func (x *index) joinedBy(block *Symbol) *Symbol {
	for ; block != nil; block = block.Parent {
		if block.Kind == "during" {
			return x.byAddress["action."+x.blockOf[block].Labels[0]]
		}
	}
	return nil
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

// usesInSettings finds the action that a during joins, the neighbour that a block is placed by, the copies of features
// in a template, the answers in a default, and the params in phrases and in distinct.
func (x *index) usesInSettings(block *syntax.Block) {
	neighbours := strings.TrimSuffix(block.Address, block.Name)
	switch block.Kind {
	case "during":
		x.use(block.NameAt, x.byAddress["action."+block.Labels[0]])
		neighbours = "action." + block.Labels[0] + "."
	case "tactic":
		neighbours = "tactic."
	}
	if anchor := block.Anchor(); anchor != nil {
		x.useAddress(anchor.At, anchor.Text())
		x.use(anchor.At, x.byAddress[neighbours+anchor.Text()])
	}
	for _, e := range block.Get("features").Map() {
		named := x.byMeaning[meaning{kind: "member", name: e.Name, set: x.Rules.Schema.Features}]
		if named != nil && named.Address == "" && named.At != rangeOf(e.At.Unquoted()) {
			x.use(e.At, named)
		}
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
		for _, entry := range head.Get("options").Map() {
			x.use(entry.At, x.byAddress["option."+entry.Name])
		}
	}
}

// useAddress records each name in an address as a use of its block.
func (x *index) useAddress(at syntax.Range, address string) {
	at = at.Unquoted()
	if at.Text() != address {
		return
	}
	for end := len(address); end > 0; end = strings.LastIndexByte(address[:end], '.') {
		symbol := x.byAddress[address[:end]]
		if symbol != nil && symbol.Kind == "during" && len(x.blockOf[symbol].Labels) == 1 {
			symbol = x.joinedBy(symbol) // it is named after its action, perhaps with a number
		}
		from := at.From + strings.LastIndexByte(address[:end], '.') + 1
		if symbol != nil {
			x.use(syntax.Range{File: at.File, From: from, To: min(from+len(symbol.Name), at.To)}, symbol)
		}
	}
}

// What a script's words mean is settled only as it is played. Until then, a word is taken for a name if just one
// thing that can be typed has that name, and no phrase has that word.

var (
	typedKinds = []string{"stat", "pool", "condition", "feature", "item", "template", "option", "unit", "row", "word", "answer"}
	// readKinds are typed only in an expression, before a dot or a bracket.
	readKinds    = []string{"formula", "table"}
	scriptWord   = words.Pattern(`[\pL\d_]+|"[^"\n]*"|#.*`)
	wordOfPhrase = words.Pattern(`\{[^}]*\}|[\pL\d_]+`)
)

func (x *index) usesInScripts() {
	named, inPhrases := map[string][]*Symbol{}, map[string]bool{}
	for _, symbol := range x.symbols {
		key := words.Fold(symbol.Name)
		named[key] = append(named[key], symbol)
		if block := x.blockOf[symbol]; block != nil {
			for _, phrase := range block.Get("phrases").List() {
				for _, word := range wordOfPhrase().FindAllString(phrase.Text(), -1) {
					inPhrases[words.Fold(word)] = true
				}
			}
		}
	}
	meant := func(at syntax.Range) *Symbol {
		key, after := words.Fold(at.Text()), at.File.Text[at.To:]
		afterDot, isRead := strings.HasSuffix(at.File.Text[:at.From], "."), strings.IndexAny(after, "(.[") == 0
		fitting := slices.DeleteFunc(slices.Clone(named[key]), func(s *Symbol) bool {
			isDetail := s.Kind == "param" && (s.Parent.Kind == "feature" || s.Parent.Kind == "condition")
			fits := slices.Contains(typedKinds, s.Kind) || isDetail || isRead && slices.Contains(readKinds, s.Kind)
			return !fits
		})
		if len(fitting) != 1 || inPhrases[key] && !afterDot && !isRead {
			return nil
		}
		return fitting[0]
	}
	for _, test := range x.symbolsWithin(nil, "test") {
		if script := x.blockOf[test].Get("script"); script != nil && script.Form == syntax.Quoted {
			x.usesInScript(script.Inside(), meant)
		}
	}
}

// usesInScript takes the longest run of words that is a name.
func (x *index) usesInScript(script syntax.Range, meant func(syntax.Range) *Symbol) {
	const mostWords = 4
	found := scriptWord().FindAllStringIndex(script.Text(), -1)
	for first := 0; first < len(found); first++ {
		for last := min(first+mostWords, len(found)) - 1; last >= first; last-- {
			at := syntax.Range{File: script.File, From: script.From + found[first][0], To: script.From + found[last][1]}
			if strings.ContainsAny(at.Text(), "\n\"#.") {
				continue
			}
			if symbol := meant(at); symbol != nil {
				x.use(at, symbol)
				first = last
			}
		}
	}
}
