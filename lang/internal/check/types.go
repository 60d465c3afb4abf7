package check

import (
	"maps"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/words"
)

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

// wordSet gives the same Set for the same words, so that such values can be passed from one block to another.
func (r *reader) wordSet(name string, values *syntax.Value) *formula.Set {
	names := r.texts(values)
	key := strings.Join(names, "\n")
	if r.wordSets[key] == nil {
		r.wordSets[key] = &formula.Set{Name: name}
		for i, item := range values.List() {
			r.addMember(r.wordSets[key], formula.Member{Name: names[i]}, item.At)
		}
	}
	if names == nil {
		r.report.Errorf(values.At, `values needs at least one word, as in values = ["a", "b"]`)
	}
	return r.wordSets[key]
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
		"dice": formula.Of(formula.Dice), "duration": formula.Of(formula.Duration), "stat": r.schema.Stats.Type(), "condition": r.schema.Conditions.Type(), "item": r.schema.Items.Type(),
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
	r.report.Errorf(v.At, "there is no type or table called %s%s", words.Quote(name), words.Among(name, known))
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
