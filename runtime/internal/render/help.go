package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/view"
)

// A page collects wrapped lines.
type page struct{ lines []string }

func (p *page) add(indent int, text string) {
	pad := strings.Repeat(" ", indent)
	if text != "" {
		p.lines = append(p.lines, pad+strings.ReplaceAll(words.Wrap(text, width-indent, "  "), "\n", "\n"+pad))
	}
}

func (p *page) String() string { return strings.Join(p.lines, "\n") }

// lists are the topics that list everything of a kind.
var lists = map[string][]string{
	"items": {"item"}, "conditions": {"condition"}, "features": {"feature"}, "stats": {"pool", "stat"}, "tables": {"table"},
	"templates": {"template"}, "thresholds": {"threshold"}, "tactics": {"tactic"}, "options": {"option"},
}

const whoHelp = `WHO is a name or part of one, a "quoted name", a list (Ana, Bo and Cy), numbers (Wolf 1-3, Wolf 1 and 4), a family (Wolf *), a group, all, or all but WHO.`

// Help lists the commands, or explains everything that goes by a name.
func Help(rules *model.Ruleset, topic string) (string, error) {
	p, key := &page{}, words.Fold(topic)
	if key == "" {
		return overview(rules), nil
	}
	sought, ok := templateSearch(key)
	if ok && !slices.ContainsFunc(rules.Index, func(a *model.About) bool { return goesBy(rules, a, key) }) {
		return templateHelp(rules, sought)
	}
	isNamed := func(a *model.About) bool { return a.Kind == "action" && words.Fold(a.Name) == key }
	hasAction := slices.ContainsFunc(rules.Index, isNamed)
	for _, about := range rules.Index {
		if hasAction && about.Kind == "action" && !isNamed(about) && slices.Contains(about.Aliases, key) {
			continue // attack is an everyday verb for damage too
		}
		if slices.Contains(lists[key], about.Kind) {
			p.add(0, strings.TrimSuffix(words.Spaced(about.Name)+": "+about.Doc, ": "))
		} else if goesBy(rules, about, key) {
			describe(p, rules, about)
		}
	}
	if i, ok := rules.Schema.Features.Find(topic); ok && i >= len(rules.Features) {
		describeCopy(p, rules, i)
	}
	for _, table := range rules.Tables {
		i, ok := table.Set.Find(topic)
		if ok {
			p.add(0, words.Spaced(table.Name)+" "+tableRow(rules, table.Set, i))
		}
	}
	for _, b := range command.Builtins {
		if key == words.Fold(b.Topic) || strings.Contains(" "+b.Name()+" ", " "+key+" ") || singular(b.Name()) == singular(key) {
			usages := builtinUsages(rules, b)
			for _, usage := range usages {
				p.add(0, usage)
			}
			if usages != nil {
				p.add(2, b.Doc)
			}
		}
	}
	switch {
	case key == "who":
		p.add(0, whoHelp)
	case p.lines == nil && lists[key] != nil:
		p.add(0, "these rules have no "+key)
	case p.lines == nil:
		return "", fmt.Errorf("there is no help on %s%s", words.Quote(topic), cmp.Or(words.Suggest(topic, Topics(rules)), "; type help for the list"))
	}
	return p.String(), nil
}

func singular(verb string) string { return strings.TrimSuffix(verb, "s") }

// Topics lists what help knows about.
func Topics(rules *model.Ruleset) []string {
	topics := append(command.Keywords(), "who")
	for name := range lists {
		topics = append(topics, name)
	}
	for _, about := range rules.Index {
		if about.Parent == nil && about.Kind != "test" && about.Kind != "invariant" {
			topics = append(topics, words.Spaced(about.Name))
		}
	}
	for _, phrase := range rules.Phrases {
		topics = append(topics, cmp.Or(string(phrase.Verb), phrase.Keyword()))
	}
	slices.Sort(topics)
	return slices.Compact(topics)
}

func builtinUsages(rules *model.Ruleset, b command.Builtin) (usages []string) {
	if b.Verb == "" {
		return strings.Split(b.Phrases, " | ")
	}
	for _, phrase := range rules.Phrases {
		if phrase.Verb == b.Verb {
			usages = append(usages, phrase.Usage())
		}
	}
	return usages
}

func overview(rules *model.Ruleset) string {
	p := &page{}
	p.add(0, rules.Title)
	for _, action := range rules.Actions {
		if action.Phrases != nil {
			p.add(2, action.Phrases[0].Usage())
		}
	}
	p.add(0, "Every game")
	for at := 0; at < len(command.Builtins); {
		topic := command.Builtins[at].Topic
		var names []string
		for ; at < len(command.Builtins) && command.Builtins[at].Topic == topic; at++ {
			names = append(names, command.Builtins[at].Name())
		}
		if topic != "Features" || rules.Features != nil {
			p.add(2, topic+": "+strings.Join(names, ", "))
		}
	}
	p.add(0, whoHelp)
	p.add(0, "Type help and a command or a name for more, or help items, conditions, features, stats, tables, templates, thresholds, tactics or options.")
	return p.String()
}

func goesBy(rules *model.Ruleset, about *model.About, key string) bool {
	if key == words.Fold(about.Address) {
		return true
	}
	if about.Parent != nil || about.Kind == "test" {
		return false
	}
	names := append([]string{about.Name}, about.Aliases...)
	i, isStat := rules.Schema.Stats.Find(key)
	if isStat && rules.Stats[i].Family != nil {
		return rules.Stats[i].Address == about.Address
	}
	if about.Kind == "action" {
		for _, phrase := range rules.Actions[rules.Schema.Actions[about.Name].Index].Phrases {
			names = append(names, phrase.Keyword(), singular(phrase.Keyword()))
		}
	}
	return slices.ContainsFunc(names, func(name string) bool { return words.Fold(name) == key })
}

func describe(p *page, rules *model.Ruleset, about *model.About) {
	p.add(0, cite(engine.SourceOf(about)).String())
	if about.Kind == "action" {
		describeAction(p, rules.Actions[rules.Schema.Actions[about.Name].Index])
	}
	p.add(2, about.Doc)
	p.add(2, listed("also called ", about.Aliases))
	if about.Ruling != "" {
		p.add(2, "ruling: "+about.Ruling)
	}
	switch about.Kind {
	case "stat", "pool":
		describeStat(p, rules.Stats[slices.IndexFunc(rules.Stats, func(s *model.Stat) bool { return s.Address == about.Address })])
	case "condition":
		i, _ := rules.Schema.Conditions.Find(about.Name)
		describeCondition(p, rules.Conditions[i])
	case "feature":
		i, _ := rules.Schema.Features.Find(about.Name)
		describeFeature(p, rules, rules.Features[i])
	case "table":
		set := rules.Schema.Tables[about.Name]
		for i := range set.Members {
			p.add(2, tableRow(rules, set, i))
		}
		if set.Open {
			p.add(2, "or a character's own: NAME"+withUsage(set.Columns))
		}
	case "option":
		i := slices.IndexFunc(rules.Options, func(o *model.Option) bool { return o.About == about })
		p.add(2, optionValue(view.Option(rules, i)))
	}
	explained := about.Doc != ""
	for _, inner := range rules.Index {
		if inner.Parent == about && inner.Doc+inner.Ruling != "" && inner.Kind != "param" {
			bullet := "· "
			if inner.Kind == "let" || inner.Kind == "column" { // their docs say what they hold, and need the name
				bullet += words.Spaced(inner.Name) + ": "
			}
			p.add(2, bullet+strings.TrimSuffix(strings.TrimSpace(inner.Doc+" Ruling: "+inner.Ruling), " Ruling:"))
			explained = true
		}
	}
	if (!explained || about.Kind == "template") && about.Kind != "table" && about.Kind != "option" { // with no doc, the rule speaks for itself
		for line := range strings.Lines(about.Source.Text()) {
			p.lines = append(p.lines, "  "+words.Clip(strings.TrimRight(line, "\n"), 200))
		}
	}
}

func describeStat(p *page, stat *model.Stat) {
	family := stat.Family
	if family != nil {
		p.add(2, "one for each "+words.Spaced(family.Table.Name+": "+words.And(family.Table.Names()))+"; typed as "+words.Spoken(stat.Name))
	}
	if stat.Shared && stat.Value == nil {
		p.add(2, "belongs to the table: set "+words.Spoken(stat.Name)+" VALUE")
	} else if stat.Shared {
		p.add(2, "belongs to the table")
	}
}

func describeCondition(p *page, condition *model.Condition) {
	var needed []formula.Field
	for _, param := range condition.Params {
		if param.Field.Needed {
			needed = append(needed, param.Field)
		}
	}
	if needed != nil {
		p.add(2, "inflict "+words.Spaced(condition.Name)+" on WHO"+withUsage(needed))
	}
}

func describeFeature(p *page, rules *model.Ruleset, f *model.Feature) {
	name := words.Spaced(f.Name)
	var fields []formula.Field
	for _, param := range f.Params {
		fields = append(fields, param.Field)
	}
	p.add(2, "grant "+name+" to WHO"+withUsage(fields))
	if f.ReadsTarget() {
		p.add(2, "WHO uses "+name+" on WHO")
	} else if f.Rules != nil {
		p.add(2, "WHO uses "+name)
	}
	if f.Uses != nil {
		var events []string
		for _, event := range f.RestoredBy {
			events = append(events, words.Spaced(rules.EventName(event)))
		}
		p.add(2, "uses: "+f.Uses.Text+listed("; restored by ", events))
	}
}

// describeCopy is for a name that templates give to their own copies of a feature.
func describeCopy(p *page, rules *model.Ruleset, member int) {
	name := words.Spaced(rules.Schema.Features.Members[member].Name)
	p.add(0, name+": a feature that templates give; show WHO has its figures")
	if like := rules.Schema.FeatureLike[member]; like >= 0 {
		describe(p, rules, rules.Features[like].About)
	}
}

func withUsage(fields []formula.Field) string {
	if fields == nil {
		return ""
	}
	return " with " + words.Spaced(strings.Join(formula.FieldNames(fields), " … ")) + " …"
}

func describeAction(p *page, action *model.Action) {
	for _, phrase := range action.Phrases {
		p.add(2, phrase.Usage())
	}
	for _, param := range action.Params {
		var notes []string
		if param.Doc != "" {
			notes = append(notes, param.Doc)
		}
		if param.Type.Kind == formula.Name {
			names := param.Type.Set.Names(param.Field.Among...)
			for i, name := range names {
				names[i] = words.Spoken(name)
			}
			if param.Type.Set.Open {
				names = append(names, "one of a character's own")
			}
			notes = append(notes, words.Or(names))
		}
		if notes != nil {
			p.add(4, words.Spaced(param.Name)+": "+strings.Join(notes, " "))
		}
	}
	var owners []string
	for _, step := range action.During {
		if !slices.Contains(owners, step.Parent.Label) {
			owners = append(owners, step.Parent.Label)
		}
	}
	p.add(2, listed("joined by ", owners))
}

func tableRow(rules *model.Ruleset, set *formula.Set, i int) string {
	member := set.Members[i]
	var cells []string
	if set.Ranged {
		cells = append(cells, member.Range())
	}
	for c, column := range set.Columns {
		v := member.Cells[c]
		if set.Open && column.Optional && v.Equal(set.Defaults[c]) {
			continue // as it would be typed: an open table can have many columns, of which a row uses few
		}
		if column.Type.Is(formula.Flag) && v.True() {
			cells = append(cells, words.Spaced(column.Name))
		} else if v != (formula.Value{}) || column.Type.Numeric() {
			cells = append(cells, words.Spaced(column.Name)+" "+rules.Schema.Show(v, column.Type, nil))
		}
	}
	return strings.TrimSpace(words.Spaced(member.Name) + listed(": ", cells) + "  " + member.Doc)
}

// The most templates that are listed with their descriptions, and by name alone.
const (
	mostDescribed = 40
	mostNamed     = 150
)

// templateSearch tells whether a folded topic is "templates", and gives the words that follow that.
func templateSearch(key string) (sought []string, ok bool) {
	first, rest, _ := strings.Cut(key, " ")
	return strings.Fields(strings.NewReplacer(",", " ", `"`, " ").Replace(rest)), singular(first) == "template"
}

// templateHelp lists the templates that have all of some words, in a page or so however many there are.
func templateHelp(rules *model.Ruleset, sought []string) (string, error) {
	p, found := &page{}, findTemplates(rules, sought)
	asked := strings.Join(sought, " ")
	switch {
	case len(rules.Templates) == 0:
		p.add(0, "these rules have no templates")
	case found == nil:
		return "", fmt.Errorf("no template has %s in its name or description%s", words.Quote(asked), words.Suggest(asked, wordsOfTemplates(rules)))
	case len(found) <= mostDescribed:
		for _, t := range found {
			p.add(0, strings.TrimSuffix(templateName(t)+": "+t.Doc, ": "))
		}
	default:
		var names []string
		for _, t := range found {
			names = append(names, words.Spaced(strings.TrimPrefix(t.Name, "_")))
		}
		if len(found) > mostNamed {
			names = append(names[:mostDescribed], "…")
		}
		p.add(0, words.Count(len(found), "template")+": "+strings.Join(names, ", "))
		p.add(0, "Type "+strings.TrimSpace("help templates "+asked)+" WORD for those with that word in their name or description.")
	}
	return p.String(), nil
}

// templateName prefers an alias that is the name with its punctuation, as a converted bestiary gives it.
func templateName(t *model.Template) string {
	for _, alias := range t.Aliases {
		if lettersOf(alias) == lettersOf(t.Name) {
			return `"` + alias + `"`
		}
	}
	return strings.TrimSpace(words.Spaced(t.Name))
}

func lettersOf(name string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(` ,.:;'’/()!?&`, r) {
			return -1
		}
		return r
	}, words.Fold(name))
}

// findTemplates puts first those that have the words in their names. A word of a description must match whole, or
// "cr 1" would find CR 1/4 and CR 10.
func findTemplates(rules *model.Ruleset, sought []string) []*model.Template {
	var byName, byDoc []*model.Template
	for _, t := range rules.Templates {
		name := words.Fold(t.Name + " " + strings.Join(t.Aliases, " "))
		doc := strings.FieldsFunc(words.Fold(t.Doc), func(r rune) bool { return strings.ContainsRune(" ,.:;()", r) })
		notInName := func(word string) bool {
			return !strings.Contains(name, word) && !strings.Contains(name+" ", singular(word)+" ")
		}
		nowhere := func(word string) bool {
			return notInName(word) && !slices.Contains(doc, word) && !slices.Contains(doc, singular(word))
		}
		switch {
		case !slices.ContainsFunc(sought, notInName):
			byName = append(byName, t)
		case !slices.ContainsFunc(sought, nowhere):
			byDoc = append(byDoc, t)
		}
	}
	slices.SortFunc(byName, func(a, b *model.Template) int { return strings.Compare(a.Name, b.Name) })
	return append(byName, byDoc...)
}

func wordsOfTemplates(rules *model.Ruleset) (all []string) {
	for _, t := range rules.Templates {
		all = append(append(all, words.Fold(t.Name)), strings.Fields(words.Fold(t.Name))...)
	}
	slices.Sort(all)
	return slices.Compact(all)
}
