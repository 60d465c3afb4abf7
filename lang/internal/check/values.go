package check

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

// A reader turns the values of attributes into text, constants and typed expressions, and reports those that do
// not fit.
type reader struct {
	report   *syntax.Report
	schema   *formula.Schema
	info     *Info
	typed    map[*syntax.Value]*formula.Node
	wordSets map[string]*formula.Set
}

func (r *reader) require(block *syntax.Block, name, example string) *syntax.Value {
	v := block.Get(name)
	if v == nil {
		r.report.Errorf(block.At, "this %s has no %s; add one, as in %s", block.Kind, name, example)
	}
	return v
}

// oneOf lists all the words that are allowed, even if one is near.
func oneOf(word string, allowed []string) *words.Hint {
	return words.Among(word, allowed).Saying("; use " + words.Or(allowed))
}

// quoted gives a value if it is text. Any other is reported, and counts as missing.
func (r *reader) quoted(v *syntax.Value) *syntax.Value {
	if v != nil && v.Form != syntax.Quoted {
		r.report.Errorf(v.At, "this must be text; put it in quotes")
		return nil
	}
	return v
}

// text reads an attribute that is prose, on one line however it was laid out.
func (r *reader) text(block *syntax.Block, name string) string { return r.prose(block.Get(name)) }

func (r *reader) prose(v *syntax.Value) string { return source(r.quoted(v)) }

func (r *reader) texts(v *syntax.Value) (texts []string) {
	for _, item := range v.List() {
		texts = append(texts, r.prose(item))
	}
	return texts
}

// entries reads a map, less any entry that repeats a name.
func (r *reader) entries(v *syntax.Value) (entries []*syntax.Attr) {
	if v == nil {
		return nil
	}
	if v.Form != syntax.Map {
		r.report.Errorf(v.At, "write this as { name = value, … }")
	}
	entries = make([]*syntax.Attr, 0, len(v.Entries))
	seen := make(map[string]bool, len(v.Entries))
	for _, e := range v.Entries {
		if seen[e.Name] {
			r.report.Errorf(e.At, "%s is given twice; keep one of the two", words.Clip(e.Name, 60))
		} else {
			entries = append(entries, e)
			seen[e.Name] = true
		}
	}
	return entries
}

func (r *reader) checker(scope *formula.Scope, acting bool) *formula.Checker {
	return &formula.Checker{Schema: r.schema, Scope: scope, Acting: acting}
}

func selfScope() *formula.Scope {
	scope := &formula.Scope{}
	scope.Declare("self", character, false)
	return scope
}

// expr types a value, or gives nil for a missing one. Quotes hold an expression, except where the slot wants
// text, a name or a duration.
func (r *reader) expr(c *formula.Checker, v *syntax.Value, want formula.Type) *formula.Node {
	if v == nil {
		return nil
	}
	check, source := c.Check, v.Text()
	if v.Form == syntax.Quoted && (want.Kind == formula.Text || want.Kind == formula.Duration || want.Kind == formula.Dice || want.Kind == formula.Name && !strings.ContainsAny(source, "?.([")) {
		check = c.Literal
	}
	c.Info = r.info.expression(v)
	node, problems := check(source, want)
	if problems != nil {
		locate := v.Locator()
		for _, p := range problems {
			r.report.Errorf(locate(p.At), "%v", p.Err())
		}
	}
	for part := range node.All() {
		r.schema.ReadsTurn = r.schema.ReadsTurn || part.Op == formula.OpActing
		r.schema.ReadsRound = r.schema.ReadsRound || part.Op == formula.OpRoundNumber
	}
	r.typed[v] = node
	return node
}

// read types a value that can only look, and act one that can also roll dice and change things.
func (r *reader) read(scope *formula.Scope, v *syntax.Value, want formula.Type) *formula.Node {
	return r.expr(r.checker(scope, false), v, want)
}

func (r *reader) act(scope *formula.Scope, v *syntax.Value, want formula.Type) *formula.Node {
	return r.expr(r.checker(scope, true), v, want)
}

// framed types a value that has a frame of its own, or gives nil for a missing one.
func (r *reader) framed(about *model.About, c *formula.Checker, v *syntax.Value, want formula.Type) *model.Formula {
	if v == nil {
		return nil
	}
	value := r.expr(c, v, want)
	return &model.Formula{About: about, Value: value, Text: source(v), Slots: c.Scope.Slots}
}

// nodes visits every part of every expression that has been typed.
func (r *reader) nodes(yield func(*formula.Node) bool) {
	for _, root := range r.typed {
		for n := range root.All() {
			if !yield(n) {
				return
			}
		}
	}
}

// source is a value as it is written, on one line.
func source(v *syntax.Value) string {
	if v == nil {
		return ""
	}
	return words.Line(strings.Join(strings.Fields(v.Text()), " "))
}

// constant reads a value that must be known at load.
func (r *reader) constant(v *syntax.Value, want formula.Type) (formula.Value, bool) {
	value, _, ok := r.typedConstant(v, want)
	return value, ok
}

func (r *reader) typedConstant(v *syntax.Value, want formula.Type) (formula.Value, formula.Type, bool) {
	if want.Kind == formula.Invalid && v.Form == syntax.Quoted || want == text && v.Form == syntax.Quoted {
		return formula.String(r.prose(v)), text, true
	}
	scope := &formula.Scope{}
	node := r.read(scope, v, want)
	value, fixed, err := formula.Constant(node, scope.Slots)
	switch {
	case err != nil:
		r.report.Errorf(v.At, "%v", err)
	case !fixed && !node.Broken():
		r.report.Errorf(v.At, "this must be a fixed value; it can use options, but nothing that changes during play")
	}
	return value, node.Type, fixed && err == nil
}

func (r *reader) flag(block *syntax.Block, name string) bool {
	return r.number(block.Get(name), flag, 0) != 0
}

func (r *reader) number(v *syntax.Value, t formula.Type, absent int64) int64 {
	if v == nil {
		return absent
	}
	value, ok := r.constant(v, t)
	if !ok {
		return absent
	}
	return value.N
}

func (r *reader) bounds(block *syntax.Block, lowest int64) (low, high int64) {
	low, high = r.number(block.Get("min"), number, lowest), r.number(block.Get("max"), number, math.MaxInt64)
	if low > high {
		r.report.Errorf(block.Get("max").At, "max is below min, which is %d here; change one of them", low)
	}
	return low, high
}

// field reads the type of a stat, option, param or column from its type and values. If it has neither, the
// Kind is Invalid and declared is false.
func (r *reader) field(block *syntax.Block) (f formula.Field, declared bool) {
	f.Name = block.Name
	named, values := block.Get("type"), block.Get("values")
	f.Type = r.typeNamed(r.quoted(named))
	switch {
	case values == nil:
	case named == nil || f.Type.Kind == formula.Text:
		f.Type = formula.Type{Kind: formula.Name, Set: r.wordSet(block.Name, values), List: f.Type.List}
	case f.Type.Kind == formula.Name:
		if f.Type.Set == r.schema.Stats && slices.ContainsFunc(values.List(), r.namesDiceStat) {
			f.Type.Set = r.schema.DiceStats
		}
		list, _ := r.constant(values, f.Type.ListOf())
		for _, member := range list.List() {
			if member.N != 0 {
				f.Among = append(f.Among, member.Index())
			}
		}
	case f.Type.Kind != formula.Invalid:
		r.report.Errorf(values.At, "values lists the words that are allowed; for numbers use min and max")
	}
	return f, named != nil || values != nil
}

func (r *reader) namesDiceStat(v *syntax.Value) bool {
	i, ok := r.schema.Stats.Find(v.Text())
	return ok && r.schema.StatSigns[i].Result.Is(formula.Dice)
}

// wordSet gives the same Set for the same words, so that such values can be passed from one block to another.
func (r *reader) wordSet(name string, values *syntax.Value) *formula.Set {
	names := r.texts(values)
	key := strings.Join(names, "\n")
	set, isKnown := r.wordSets[key]
	if !isKnown {
		set = &formula.Set{Name: name}
		r.wordSets[key] = set
	}
	for i, item := range values.List() {
		if isKnown {
			r.info.referToMember(item.At, set, i)
		} else {
			r.addMember(set, formula.Member{Name: names[i]}, item.At)
		}
	}
	if names == nil {
		r.report.Errorf(values.At, `values needs at least one word, as in values = ["a", "b"]`)
	}
	return set
}

func (r *reader) addMember(set *formula.Set, member formula.Member, at syntax.Range) {
	r.info.declareMember(set, member, at)
	clash := set.Add(member)
	if clash != "" {
		first, _ := set.Find(clash)
		r.report.Errorf(at, "%s already means the %s %s; choose another name", clash, words.Spaced(set.Name), set.Members[first].Name)
	}
}

func (r *reader) typeNamed(v *syntax.Value) formula.Type {
	if v == nil {
		return formula.Type{}
	}
	types := map[string]formula.Type{
		"number": number, "fraction": formula.Of(formula.Fraction), "flag": flag, "text": text, "character": character,
		"dice": formula.Of(formula.Dice), "duration": formula.Of(formula.Duration), "stat": r.schema.Stats.Type(), "dice stat": r.schema.DiceStats.Type(), "condition": r.schema.Conditions.Type(), "item": r.schema.Items.Type(),
		"feature": r.schema.Features.Type(),
	}
	name, list := strings.CutPrefix(v.Text(), "list of ")
	for _, spelling := range []string{name, strings.TrimSuffix(name, "s")} {
		t, ok := types[spelling]
		if table, declared := r.schema.Tables[spelling]; declared {
			t, ok = table.Type(), true
			r.info.referWithin(v, spelling, formula.Use{Kind: "table", Name: spelling})
		}
		t.List = list
		if ok && list && (t.Kind == formula.Duration || t.Kind == formula.Fraction) {
			r.report.Errorf(v.At, "there are no lists of %ss to declare; use a list of number", spelling)
			return formula.Type{}
		} else if ok {
			return t
		}
	}
	known := slices.Concat(slices.Sorted(maps.Keys(types)), slices.Sorted(maps.Keys(r.schema.Tables)))
	r.report.Unknown(v.At, "type or table", name, known)
	return formula.Type{}
}

// typeOfDefault infers a type from a default value, which is reported on when it is read in earnest.
func (r *reader) typeOfDefault(v *syntax.Value, scope *formula.Scope) formula.Type {
	if v == nil {
		return formula.Type{}
	}
	if v.Form == syntax.Quoted {
		return text
	}
	node, problems := r.checker(scope, false).Check(v.Text(), formula.Type{})
	switch {
	case problems != nil:
		return formula.Type{}
	case node.Type.Kind == formula.Nothing:
		r.report.Errorf(v.At, `this default does not tell what belongs here; add a type, as in type = "character" or type = "list of number"`)
		return formula.Type{}
	}
	return node.Type
}
