package convert

import (
	"fmt"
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

func (c *converter) fromSheet() ([]*template, error) {
	rows, notes, err := runtime.ReadSheet(c.Rules, c.Path, c.Roll)
	if err != nil {
		return nil, err
	}
	c.Notes = append(c.Notes, notes...)
	var templates []*template
	for _, row := range rows {
		t, err := c.fromRow(row)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", words.Quote(row.Name), err)
		}
		templates = append(templates, t)
	}
	return templates, nil
}

func (c *converter) fromRow(row runtime.SheetRow) (*template, error) {
	rules, t := c.Rules.Model(), &template{name: row.Name}
	if row.Template != nil {
		t.copy(rules, row.Template)
	} else if c.isFifth() {
		t.stats = []entry{{"monster", "true"}}
	}
	for _, given := range row.Stats {
		if err := t.setStat(rules, given); err != nil {
			return nil, err
		}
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
	return t, nil
}

// copy starts from another template, since one cannot extend another.
func (t *template) copy(rules *model.Ruleset, from *model.Template) {
	written := from.Source.Attributes()
	t.doc, t.stats, t.items = from.Doc, entriesIn(written["stats"]), entriesIn(written["items"])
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

func (t *template) setStat(rules *model.Ruleset, given command.Property) error {
	stat := rules.Stats[given.Index]
	if stat.Maximum >= 0 && len(given.Amounts) > 1 {
		t.stats = with(t.stats, stat.Name, amount(given.Amounts[0]))
		if maximum := rules.Stats[stat.Maximum]; maximum.Value == nil {
			t.stats = with(t.stats, maximum.Name, amount(given.Amounts[1]))
		}
		return nil
	}
	value, err := typed(rules, given.Arg, stat.Type)
	if err != nil {
		return fmt.Errorf("%s: %w", words.Spoken(stat.Name), err)
	}
	name := stat.Name
	if family, row, isRow := strings.Cut(name, "."); isRow {
		var rows []entry
		if at := slices.IndexFunc(t.stats, func(e entry) bool { return e.name == family }); at >= 0 {
			rows = entriesIn(t.stats[at].value)
		}
		name, value = family, inline(with(rows, row, value))
	}
	t.stats = with(t.stats, name, value)
	return nil
}

func amount(e *dice.Expr) string {
	n, err := e.Highest()
	if e.Dice() == 0 && err == nil {
		return strconv.FormatInt(n, 10)
	}
	return "roll(" + literal(e.String()) + ")"
}

func typed(rules *model.Ruleset, arg command.Arg, t formula.Type) (string, error) {
	if t.Kind != formula.Number || arg.Amounts == nil {
		return written(rules, arg.Value, t)
	}
	var amounts []string
	for _, e := range arg.Amounts {
		amounts = append(amounts, amount(e))
	}
	if t.List {
		return list(amounts), nil
	}
	return amounts[0], nil
}

// written gives a value as a rule file has it.
func written(rules *model.Ruleset, v formula.Value, t formula.Type) (string, error) {
	shown := func() string { return rules.Schema.Show(v, t, func(int64) string { return "" }) }
	switch {
	case t.List:
		var entries []string
		for _, entry := range v.List() {
			text, err := written(rules, entry, t.Elem())
			if err != nil {
				return "", err
			}
			entries = append(entries, text)
		}
		return list(entries), nil
	case t.Kind == formula.Number, t.Kind == formula.Fraction, t.Kind == formula.Flag:
		return shown(), nil
	case t.Kind != formula.Text && v == formula.Value{}:
		return "null", nil
	case t.Kind == formula.Name && v.IsOwnRow():
		return ownRow(rules, v, t.Set)
	case t.Kind == formula.Name:
		return quote(t.Set.NameOf(v)), nil
	}
	return literal(shown()), nil
}

func ownRow(rules *model.Ruleset, row formula.Value, table *formula.Set) (string, error) {
	given := table.CellsOf(row)
	if len(given) != len(table.Columns) {
		return "", fmt.Errorf("there is no %s called %s; give it in full, as in NAME with %s …", words.Spaced(table.Name), words.Quote(row.Text()), words.Spaced(table.Columns[0].Name))
	}
	cells := []entry{{"name", literal(row.Text())}}
	for i, c := range table.Columns {
		if c.Optional && given[i].Equal(table.Defaults[i]) {
			continue
		}
		value, err := written(rules, given[i], c.Type)
		if err != nil {
			return "", err
		}
		cells = append(cells, entry{c.Name, value})
	}
	return inline(cells), nil
}
