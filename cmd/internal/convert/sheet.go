package convert

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime"
)

func (c *converter) fromSheet(path string) ([]*template, error) {
	rows, notes, err := runtime.ReadSheet(c.Rules, path, c.Roll)
	if err != nil {
		return nil, err
	}
	c.Notes = append(c.Notes, notes...)
	var templates []*template
	var passedOver []string
	for _, row := range rows {
		t, faults := c.fromRow(row)
		templates, passedOver = append(templates, t), append(passedOver, faults...)
	}
	if passedOver != nil {
		c.notef("passed over cells that name a row without its figures; write one as NAME with COLUMN VALUE …: %s", some(passedOver))
	}
	return templates, nil
}

// fromRow also lists the cells that it cannot use.
func (c *converter) fromRow(row runtime.SheetRow) (t *template, passedOver []string) {
	rules := c.Rules.Model()
	t = &template{name: row.Name}
	if row.Template != nil {
		t.copy(rules, row.Template)
	} else if c.isFifth() {
		t.stats = []entry{{"monster", "true"}}
	}
	for _, given := range row.Stats {
		if hasBareRow(given.Value, rules.Stats[given.Index].Type) {
			passedOver = append(passedOver, words.Spoken(rules.Stats[given.Index].Name)+" of "+words.Quote(row.Name))
			continue
		}
		t.setStat(rules, given)
	}
	for _, item := range row.Items {
		t.items = with(t.items, rules.Items[item.Index].Name, amount(item.Amounts[0]))
	}
	for _, i := range row.Equips {
		if name := rules.Items[i].Name; !slices.Contains(t.equips, name) {
			t.equips = append(t.equips, name)
		}
	}
	for _, i := range row.Conditions {
		if name := rules.Conditions[i].Name; !slices.Contains(t.conditions, name) {
			t.conditions = append(t.conditions, name)
		}
	}
	return t, passedOver
}

// hasBareRow reports whether a value names a row of a character's own and has none of its cells, as export writes one.
func hasBareRow(v formula.Value, t formula.Type) bool {
	if t.List {
		return slices.ContainsFunc(v.List(), func(entry formula.Value) bool { return hasBareRow(entry, t.Elem()) })
	}
	return t.Kind == formula.Name && v.IsOwnRow() && len(v.List()) != len(t.Set.Columns)
}

// copy starts from another template, since one cannot extend another.
func (t *template) copy(rules *model.Ruleset, from *model.Template) {
	written := from.Source.Attributes()
	t.doc, t.stats, t.items = from.Doc, entriesIn(written["stats"]), entriesIn(written["items"])
	t.features = entriesIn(written["features"])
	for _, i := range from.Equips {
		t.equips = append(t.equips, rules.Items[i].Name)
	}
	for _, i := range from.Conditions {
		t.conditions = append(t.conditions, rules.Conditions[i].Name)
	}
}

// entriesIn takes apart a map that has already loaded.
func entriesIn(source string) (entries []entry) {
	if source == "" {
		return nil
	}
	parsed, _ := hclsyntax.ParseExpression([]byte(source), "", hcl.InitialPos)
	pairs, _ := hcl.ExprMap(parsed)
	text := func(e hcl.Expression) string { return string(e.Range().SliceBytes([]byte(source))) }
	for _, pair := range pairs {
		entries = append(entries, entry{strings.Trim(text(pair.Key), `"`), text(pair.Value)})
	}
	return entries
}

// with sets an entry, in its old place if it has one.
func with(entries []entry, name, value string) []entry {
	at := slices.IndexFunc(entries, func(e entry) bool { return e.name == name })
	if at < 0 {
		return append(entries, entry{name, value})
	}
	entries[at].value = value
	return entries
}

func (t *template) setStat(rules *model.Ruleset, given command.Property) {
	stat := rules.Stats[given.Index]
	if stat.Maximum >= 0 && len(given.Amounts) > 1 {
		t.stats = with(t.stats, stat.Name, amount(given.Amounts[0]))
		if maximum := rules.Stats[stat.Maximum]; maximum.Value == nil {
			t.stats = with(t.stats, maximum.Name, amount(given.Amounts[1]))
		}
		return
	}
	name, value := stat.Name, typed(rules, given.Arg, stat.Type)
	if family, row, isRow := strings.Cut(name, "."); isRow {
		var rows []entry
		if at := slices.IndexFunc(t.stats, func(e entry) bool { return e.name == family }); at >= 0 {
			rows = entriesIn(t.stats[at].value)
		}
		name, value = family, inline(with(rows, row, value))
	}
	t.stats = with(t.stats, name, value)
}

func amount(e *dice.Expr) string {
	n, err := e.Highest()
	if e.Dice() == 0 && err == nil {
		return strconv.FormatInt(n, 10)
	}
	return "roll(" + Literal(e.String()) + ")"
}

func typed(rules *model.Ruleset, arg command.Arg, t formula.Type) string {
	if t.Kind != formula.Number || arg.Amounts == nil {
		return written(rules, arg.Value, t)
	}
	var amounts []string
	for _, e := range arg.Amounts {
		amounts = append(amounts, amount(e))
	}
	if t.List {
		return list(amounts)
	}
	return amounts[0]
}

// written gives a value as a rule file has it.
func written(rules *model.Ruleset, v formula.Value, t formula.Type) string {
	shown := func() string { return rules.Schema.Show(v, t, func(int64) string { return "" }) }
	switch {
	case t.List:
		var entries []string
		for _, entry := range v.List() {
			entries = append(entries, written(rules, entry, t.Elem()))
		}
		return list(entries)
	case t.Kind == formula.Number, t.Kind == formula.Fraction, t.Kind == formula.Flag:
		return shown()
	case t.Kind != formula.Text && v == formula.Value{}:
		return "null"
	case t.Kind == formula.Name && v.IsOwnRow():
		return ownRow(rules, v, t.Set)
	case t.Kind == formula.Name:
		return Quote(t.Set.NameOf(v))
	}
	return Literal(shown())
}

func ownRow(rules *model.Ruleset, row formula.Value, table *formula.Set) string {
	given := table.CellsOf(row)
	cells := []entry{{"name", Literal(row.Text())}}
	for i, c := range table.Columns {
		if c.Optional && given[i].Equal(table.Defaults[i]) {
			continue
		}
		cells = append(cells, entry{c.Name, written(rules, given[i], c.Type)})
	}
	return inline(cells)
}
