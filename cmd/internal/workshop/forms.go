package workshop

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"text/template"

	"github.com/houserule-dev/houserule/cmd/internal/convert"
	"github.com/houserule-dev/houserule/cmd/internal/pages"
	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
)

// A field is a value of some type, for the GM to fill in.
type field struct {
	Name, Label, Value, Example string
	Options                     []string
	IsFlag, IsList, IsRequired  bool

	of formula.Field
}

// fieldOf makes a field that holds a value, or is empty if that is nil.
func fieldOf(rules *model.Ruleset, of formula.Field, value *formula.Value) field {
	t := of.Type
	f := field{Name: of.Name, Label: words.Spaced(of.Name), IsFlag: t.Is(formula.Flag), IsList: t.List, IsRequired: !of.Optional, of: of}
	f.Example = map[formula.Kind]string{formula.Dice: "1d8+3", formula.Duration: "3 rounds"}[t.Kind]
	if value != nil && (t.Numeric() || *value != formula.Nil(t)) {
		f.Value = rules.Schema.Show(*value, t, nil)
	}
	if t.Kind == formula.Name {
		f.Options = t.Set.Names(of.Among...)
	}
	return f
}

var plainFraction = words.Pattern(`^-?\d+([./]\d+)?$`)

// written gives what was typed in a field as a rule file has it. What does not fit is left for the check to word.
func written(typed string, t formula.Type) string {
	typed = strings.TrimSpace(typed)
	bare := strings.TrimPrefix(strings.ReplaceAll(typed, "−", "-"), "+")
	switch {
	case t.List:
		entries := strings.FieldsFunc(typed, func(r rune) bool { return r == ',' })
		for i, entry := range entries {
			entries[i] = written(entry, t.Elem())
		}
		return "[" + strings.Join(entries, ", ") + "]"
	case t.Is(formula.Flag):
		return fmt.Sprint(typed == "true")
	case typed == "" && !t.Is(formula.Text):
		return "null"
	case t.Numeric() && plainFraction().MatchString(bare):
		return bare
	case t.Numeric():
		return "roll(" + convert.Literal(typed) + ")"
	case t.Is(formula.Dice) || t.Is(formula.Duration):
		return convert.Literal(typed)
	}
	return convert.Quote(typed)
}

// A form makes one kind of block, from what the game has to offer. Both its page and its block are written from it.
type form struct {
	Kind  string
	Rules *model.Ruleset
	typed url.Values
	// Fields is a monster's stats, and Cells the columns of a row: a new one of Table, or a monster's own in the stat Holder.
	Fields, Cells []field
	Table, Holder string
}

func formOf(rules *model.Ruleset, typed url.Values) form {
	f := form{Kind: typed.Get("kind"), Rules: rules, typed: typed}
	name, isRow := strings.CutPrefix(f.Kind, "table.")
	var table *formula.Set
	if isRow {
		f.Table, table = name, rules.Schema.Tables[name]
	} else if f.Kind == "template" {
		table = f.addStats()
	}
	if table == nil {
		return f
	}
	if table.Ranged {
		for _, end := range []string{"from", "to"} {
			f.Cells = append(f.Cells, fieldOf(rules, formula.Field{Name: end, Type: formula.Of(formula.Number), Optional: true}, nil))
		}
	}
	for _, column := range table.Columns {
		cell := fieldOf(rules, column, nil)
		cell.Name, cell.IsRequired = "cell-"+cell.Name, cell.IsRequired && isRow && !cell.IsFlag
		f.Cells = append(f.Cells, cell)
	}
	return f
}

// addStats offers the stats that most of the game's templates give, or if it has none, its pools and numbers. It
// gives the table, if there is one, of which a monster has its own rows.
func (f *form) addStats() (table *formula.Set) {
	given, isTrue := map[int]int{}, map[int]bool{}
	for _, t := range f.Rules.Templates {
		for _, entry := range t.Stats {
			given[entry.Index]++
			isTrue[entry.Index] = entry.Value.Op.Fixed() && entry.Value.Value.True()
		}
	}
	for i, stat := range f.Rules.Stats {
		isUsual := 2*given[i] > len(f.Rules.Templates) || f.Rules.Templates == nil && stat.Type.Numeric() && !stat.Hidden && !stat.Tracked
		switch {
		case !isUsual && i != f.Rules.Health || stat.Value != nil || stat.Shared || stat.IsMaximum || stat.Family != nil:
		case stat.Type.List && stat.Type.Kind == formula.Name && stat.Type.Set.Open:
			table, f.Holder = stat.Type.Set, stat.Name
		case !stat.Type.List:
			made := fieldOf(f.Rules, formula.Field{Name: stat.Name, Type: stat.Type, Among: stat.Among, Optional: true}, nil)
			made.Name, made.Label = "stat-"+stat.Name, stat.Label
			if made.IsFlag && isTrue[i] {
				made.Value = "true"
			}
			f.Fields = append(f.Fields, made)
		}
	}
	return table
}

// Get gives what was typed in a field.
func (f form) Get(name string) string { return strings.TrimSpace(f.typed.Get(name)) }

// Amount gives a field of a number or dice as an expression.
func (f form) Amount(name string) string { return written(f.Get(name), formula.Of(formula.Number)) }

// Name is the new block's.
func (f form) Name() string { return convert.LabelFor(f.Get("name")) }

// Doc is the description that was typed, or else the lines of the form that were filled in.
func (f form) Doc() string {
	var doc []string
	once := map[bool]string{true: ", once a turn"}[f.Get("once") != ""]
	for _, line := range [][2]string{
		{"heals", "Heals %s."}, {"harms", "Does %s damage."}, {"inflicts", "Inflicts %s."}, {"cures", "Cures %s."},
		{"more", "Deals %s more damage" + once + "."}, {"less", "Takes %s less damage."}, {"by", "Adds %s to " + words.Spaced(f.Get("stat")) + "."},
		{"bleeds", "Takes %s damage each turn."}, {"mends", "Heals %s each turn."},
	} {
		if f.Get(line[0]) != "" {
			doc = append(doc, strings.Replace(line[1], "%s", words.Spaced(f.Get(line[0])), 1))
		}
	}
	if f.Get("skips") != "" {
		doc = append(doc, "Loses their turns.")
	}
	return cmp.Or(f.Get("doc"), strings.Join(doc, " "))
}

// Has reports whether the game has all of some addresses.
func (f form) Has(addresses ...string) bool {
	return !slices.ContainsFunc(addresses, func(address string) bool { return aboutOf(f.Rules.Index, address) == nil })
}

// Harms is the game's action for that, if it takes a target and an amount.
func (f form) Harms() *model.Action { return ifPlain(f.Rules.Harms) }

// Heals is the same for healing.
func (f form) Heals() *model.Action { return ifPlain(f.Rules.Heals) }

func ifPlain(action *model.Action) *model.Action {
	if action == nil || len(action.Params) < 2 || !action.Params[0].Type.Is(formula.Character) || !action.Params[1].Type.Is(formula.Number) {
		return nil
	}
	return action
}

// AddsDamage reports whether the game knows who deals its damage.
func (f form) AddsDamage() bool { return f.Harms() != nil && f.Has(f.Harms().Address+".param.source") }

// Numbers lists the stats that a modifier can add to.
func (f form) Numbers() []*model.Stat {
	return slices.DeleteFunc(slices.Clone(f.Rules.Stats), func(s *model.Stat) bool {
		return !s.Type.Is(formula.Number) || s.Hidden || s.Shared || s.Maximum >= 0 || s.Family != nil
	})
}

// Conditions lists those that a rule can give without more ado.
func (f form) Conditions() []*model.Condition {
	return slices.DeleteFunc(slices.Clone(f.Rules.Conditions), func(c *model.Condition) bool {
		return c.Hidden || slices.ContainsFunc(c.Params, func(p *model.Param) bool { return p.Field.Needed })
	})
}

// Entries writes the fields that were filled in, as name = value.
func (f form) Entries(fields []field) (entries []string) {
	for _, one := range fields {
		if f.Get(one.Name) != "" || one.IsFlag && !one.of.Optional {
			entries = append(entries, one.of.Name+" = "+written(f.Get(one.Name), one.of.Type))
		}
	}
	return entries
}

func (b *bench) form(r *http.Request) (pages.Answer, error) {
	rules, err := b.rules()
	if err != nil {
		return pages.Answer{}, err
	}
	return templates.Page("form", formOf(rules.Model(), r.Form))
}

var blocks = sync.OnceValue(func() *template.Template {
	functions := template.FuncMap{"quote": convert.Quote, "literal": convert.Literal, "join": strings.Join, "spaced": words.Spaced}
	return template.Must(template.New("").Funcs(functions).ParseFS(files, "templates/blocks.txt"))
})

// makeBlock adds what a form describes.
func (b *bench) makeBlock(rules *lang.Ruleset, typed url.Values) error {
	f := formOf(rules.Model(), typed)
	b.opens = f.Kind + "." + f.Name()
	switch {
	case f.Get("name") == "":
		return errors.New("give it a name")
	case f.Table != "":
		return b.addRow(rules, f)
	case !slices.Contains([]string{"item", "condition", "feature", "template"}, f.Kind):
		return errGone
	case (f.Get("by") == "") != (f.Get("stat") == ""):
		return errors.New("to add to a stat, give both the amount and the stat")
	case f.Kind != "template" && f.Has(b.opens):
		return fmt.Errorf("there is %s called %s already; find it and change it, or use another name", words.A(f.Kind), words.Quote(f.Get("name")))
	}
	var block strings.Builder
	err := blocks().ExecuteTemplate(&block, f.Kind, f)
	b.add(block.String())
	return err
}

func (b *bench) addRow(rules *lang.Ruleset, f form) error {
	about := aboutOf(f.Rules.Index, f.Kind)
	if about == nil || about.Kind != "table" {
		return errGone
	}
	if _, taken := f.Rules.Schema.Tables[about.Name].Find(f.Name()); taken {
		return fmt.Errorf("the table has a row called %s already; change its cells there, or use another name", words.Quote(f.Get("name")))
	}
	b.opens = about.Address
	b.takeUp(rules, about)
	b.set(about.Address, []string{"rows", f.Name()}, "{ "+strings.Join(f.Entries(f.Cells), ", ")+" }")
	return nil
}
