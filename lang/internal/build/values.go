package build

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
)

var (
	number    = formula.Of(formula.Number)
	flag      = formula.Of(formula.Flag)
	text      = formula.Of(formula.Text)
	character = formula.Of(formula.Character)
	effect    = formula.Of(formula.Effect)
)

func (b *builder) require(block *syntax.Block, name, example string) *syntax.Value {
	v := block.Get(name)
	if v == nil {
		b.report.Errorf(block.At, "this %s has no %s; add one, as in %s", block.Kind, name, example)
	}
	return v
}

// oneOf lists all the words that are allowed, even if one is near.
func oneOf(word string, allowed []string) *words.Hint {
	return words.Among(word, allowed).Saying("; use " + words.Or(allowed))
}

// quoted gives a value if it is text. Any other is reported, and counts as missing.
func (b *builder) quoted(v *syntax.Value) *syntax.Value {
	if v != nil && v.Form != syntax.Quoted {
		b.report.Errorf(v.At, "this must be text; put it in quotes")
		return nil
	}
	return v
}

// text reads an attribute that is prose, on one line however it was laid out.
func (b *builder) text(block *syntax.Block, name string) string { return b.prose(block.Get(name)) }

func (b *builder) prose(v *syntax.Value) string {
	v = b.quoted(v)
	if v == nil {
		return ""
	}
	return words.Line(strings.Join(strings.Fields(v.Text()), " "))
}

func (b *builder) texts(v *syntax.Value) (texts []string) {
	for _, item := range v.List() {
		texts = append(texts, b.prose(item))
	}
	return texts
}

// entries reads a map, less any entry that repeats a name.
func (b *builder) entries(v *syntax.Value) (entries []*syntax.Attr) {
	if v == nil {
		return nil
	}
	if v.Form != syntax.Map {
		b.report.Errorf(v.At, "write this as { name = value, … }")
	}
	entries = make([]*syntax.Attr, 0, len(v.Entries))
	seen := make(map[string]bool, len(v.Entries))
	for _, e := range v.Entries {
		if seen[e.Name] {
			b.report.Errorf(e.At, "%s is given twice; keep one of the two", words.Clip(e.Name, 60))
		} else {
			entries = append(entries, e)
			seen[e.Name] = true
		}
	}
	return entries
}

func (b *builder) checker(scope *formula.Scope, acting bool) *formula.Checker {
	return &formula.Checker{Schema: b.Schema, Scope: scope, Acting: acting}
}

func selfScope() *formula.Scope {
	scope := &formula.Scope{}
	scope.Declare("self", character, false)
	return scope
}

// expr types a value, or gives nil for a missing one. Quotes hold an expression, except where the slot wants
// text, a name or a duration.
func (b *builder) expr(c *formula.Checker, v *syntax.Value, want formula.Type) *formula.Node {
	if v == nil {
		return nil
	}
	check, source := c.Check, v.Text()
	if v.Form == syntax.Quoted && (want.Kind == formula.Text || want.Kind == formula.Duration || want.Kind == formula.Dice || want.Kind == formula.Name && !strings.ContainsAny(source, "?.([")) {
		check = c.Literal
	}
	c.Info, c.Trees = b.info.expression(v), v.At.File.Trees
	node, problems := check(source, want)
	if problems != nil {
		locate := v.Locator()
		for _, p := range problems {
			b.report.Errorf(locate(p.At), "%v", p.Err())
		}
	}
	b.typed[v] = node
	return node
}

func (b *builder) aboutSelf(about *model.About, v *syntax.Value, want formula.Type, acting bool) *model.Formula {
	scope := selfScope()
	return &model.Formula{About: about, Value: b.expr(b.checker(scope, acting), v, want), Text: source(v), Slots: scope.Slots}
}

func source(v *syntax.Value) string {
	if v == nil {
		return ""
	}
	return words.Line(strings.Join(strings.Fields(v.Text()), " "))
}

// constant reads a value that must be known at load.
func (b *builder) constant(v *syntax.Value, want formula.Type) (formula.Value, bool) {
	value, _, ok := b.typedConstant(v, want)
	return value, ok
}

func (b *builder) typedConstant(v *syntax.Value, want formula.Type) (formula.Value, formula.Type, bool) {
	if want.Kind == formula.Invalid && v.Form == syntax.Quoted || want == text && v.Form == syntax.Quoted {
		return formula.String(b.prose(v)), text, true
	}
	scope := &formula.Scope{}
	node := b.expr(b.checker(scope, false), v, want)
	value, fixed, err := formula.Constant(node, scope.Slots)
	switch {
	case err != nil:
		b.report.Errorf(v.At, "%v", err)
	case !fixed && !node.Broken():
		b.report.Errorf(v.At, "this must be a fixed value; it can use options, but nothing that changes during play")
	}
	return value, node.Type, fixed && err == nil
}

func (b *builder) flag(block *syntax.Block, name string) bool {
	return b.number(block.Get(name), flag, 0) != 0
}

func (b *builder) number(v *syntax.Value, t formula.Type, absent int64) int64 {
	if v == nil {
		return absent
	}
	value, ok := b.constant(v, t)
	if !ok {
		return absent
	}
	return value.N
}

func (b *builder) bounds(block *syntax.Block, lowest int64) (low, high int64) {
	low, high = b.number(block.Get("min"), number, lowest), b.number(block.Get("max"), number, math.MaxInt64)
	if low > high {
		b.report.Errorf(block.Get("max").At, "max is below min, which is %d here; change one of them", low)
	}
	return low, high
}

// field reads the type of a stat, option, param or column from its type and values. If it has neither, the
// Kind is Invalid and declared is false.
func (b *builder) field(block *syntax.Block) (f formula.Field, declared bool) {
	f.Name = block.Name
	named, values := block.Get("type"), block.Get("values")
	f.Type = b.typeNamed(b.quoted(named))
	switch {
	case values == nil:
	case named == nil || f.Type.Kind == formula.Text:
		f.Type = formula.Type{Kind: formula.Name, Set: b.wordSet(block.Name, values), List: f.Type.List}
	case f.Type.Kind == formula.Name:
		list, _ := b.constant(values, f.Type.ListOf())
		for _, member := range list.List() {
			if member.N != 0 {
				f.Among = append(f.Among, member.Index())
			}
		}
	case f.Type.Kind != formula.Invalid:
		b.report.Errorf(values.At, "values lists the words that are allowed; for numbers use min and max")
	}
	return f, named != nil || values != nil
}

// wordSet gives the same Set for the same words, so that such values can be passed from one block to another.
func (b *builder) wordSet(name string, values *syntax.Value) *formula.Set {
	names := b.texts(values)
	key := strings.Join(names, "\n")
	if b.wordSets[key] == nil {
		b.wordSets[key] = &formula.Set{Name: name}
		for i, item := range values.List() {
			b.addMember(b.wordSets[key], formula.Member{Name: names[i]}, item.At)
		}
	}
	if names == nil {
		b.report.Errorf(values.At, `values needs at least one word, as in values = ["a", "b"]`)
	}
	return b.wordSets[key]
}

func (b *builder) addMember(set *formula.Set, member formula.Member, at syntax.Range) {
	b.info.declareMember(set, member, at)
	clash := set.Add(member)
	if clash != "" {
		first, _ := set.Find(clash)
		b.report.Errorf(at, "%s already means the %s %s; choose another name", clash, words.Spaced(set.Name), set.Members[first].Name)
	}
}

func (b *builder) typeNamed(v *syntax.Value) formula.Type {
	if v == nil {
		return formula.Type{}
	}
	types := map[string]formula.Type{
		"number": number, "fraction": formula.Of(formula.Fraction), "flag": flag, "text": text, "character": character,
		"dice": formula.Of(formula.Dice), "duration": formula.Of(formula.Duration), "stat": b.Schema.Stats.Type(), "condition": b.Schema.Conditions.Type(), "item": b.Schema.Items.Type(),
	}
	name, list := strings.CutPrefix(v.Text(), "list of ")
	for _, spelling := range []string{name, strings.TrimSuffix(name, "s")} {
		t, ok := types[spelling]
		if table, declared := b.Schema.Tables[spelling]; declared {
			t, ok = table.Type(), true
			b.info.referWithin(v, spelling, formula.Use{Kind: "table", Name: spelling})
		}
		t.List = list
		if ok && list && (t.Kind == formula.Duration || t.Kind == formula.Fraction) {
			b.report.Errorf(v.At, "there are no lists of %ss to declare; use a list of number", spelling)
			return formula.Type{}
		} else if ok {
			return t
		}
	}
	known := slices.Concat(slices.Sorted(maps.Keys(types)), slices.Sorted(maps.Keys(b.Schema.Tables)))
	b.report.Errorf(v.At, "there is no type or table called %s%s", words.Quote(name), words.Among(name, known))
	return formula.Type{}
}

// typeOfDefault infers a type from a default value, which is reported on when it is read in earnest.
func (b *builder) typeOfDefault(v *syntax.Value, scope *formula.Scope) formula.Type {
	if v == nil {
		return formula.Type{}
	}
	if v.Form == syntax.Quoted {
		return text
	}
	node, problems := b.checker(scope, false).Check(v.Text(), formula.Type{})
	switch {
	case problems != nil:
		return formula.Type{}
	case node.Type.Kind == formula.Nothing:
		b.report.Errorf(v.At, `this default does not tell what belongs here; add a type, as in type = "character" or type = "list of number"`)
		return formula.Type{}
	}
	return node.Type
}
