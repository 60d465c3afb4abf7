package runtime

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/rulesets"
	"github.com/houserule-dev/houserule/runtime/internal/play"
	"github.com/houserule-dev/houserule/runtime/internal/report"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// A book is the rules in force, with a Player for them.
type book struct {
	rules  *lang.Ruleset
	player *play.Player
	// settings is the options changed at the table, including any that these rules do not take.
	settings map[string]string
}

func newBook(rules *lang.Ruleset) book {
	_, loader := rules.Source()
	return book{rules, play.New(rules.Model()), loader.Options}
}

// loadBook loads rules with as many of the settings as fit them.
func loadBook(source string, loader lang.Loader, settings map[string]string) (book, error) {
	loader.Options = settings
	rules, err := loader.Load(source)
	if err != nil && len(settings) > 0 {
		loader.Options = map[string]string{}
		rules, err = loader.Load(source)
		for _, name := range slices.Sorted(maps.Keys(settings)) {
			loader.Options[name] = settings[name]
			if with, err := loader.Load(source); err == nil {
				rules = with
			} else {
				delete(loader.Options, name)
			}
		}
	}
	if err != nil {
		return book{}, err
	}
	return book{rules, play.New(rules.Model()), settings}, nil
}

// declaresLike reports whether two books differ at most in their options, so that states under them can be compared.
func (b book) declaresLike(other book) bool {
	source, loader := b.rules.Source()
	otherSource, otherLoader := other.rules.Source()
	return source == otherSource && maps.EqualFunc(loader.Files, otherLoader.Files, bytes.Equal)
}

// under moves a position to other rules, by way of its stored form.
func (p *position) under(b book) (position, error) {
	moved := position{b, state.New(), p.dice, p.folder}
	return moved, moved.decode(p.state.Encode(p.rules.Model(), nil))
}

// leftovers warns of whatever the table holds that the rules do not declare.
func (p *position) leftovers() (warnings []string) {
	var names []string
	for _, id := range p.state.Everyone() {
		names = append(names, p.state.Characters[id].Undeclared()...)
	}
	_, loader := p.rules.Source()
	for name := range p.settings {
		if _, ok := loader.Options[name]; !ok {
			names = append(names, "option "+name)
		}
	}
	slices.Sort(names)
	if names = slices.Compact(names); len(p.state.KeptQuestions) > 0 {
		names = append(names, words.Count(len(p.state.KeptQuestions), "open question"))
	}
	if names != nil {
		warnings = append(warnings, "warning: these rules have no place for "+words.And(names)+"; the values are kept, and come back if the rules declare them again")
	}
	for _, d := range slices.Concat(p.rules.Warnings(), p.rules.Notes()) {
		warnings = append(warnings, d.String())
	}
	return warnings
}

func changesRules(bound *command.Binding) bool {
	return bound.Phrase.Verb == command.Rules && bound.Arg("name").Given || bound.Phrase.Verb == command.Option && bound.Arg("setting").Given
}

func (t *Table) showOrChangeRules(r request) (Reply, error) {
	if r.Phrase.Verb == command.Option {
		if name, value, err := t.setting(r.Arg("setting").Words); err == nil && value == "" {
			return Reply{Text: report.Options(t.rules.Model(), name)}, nil
		}
	} else if !changesRules(r.Binding) {
		return Reply{Text: report.Rules(t.rules.Model())}, nil
	}
	return t.step(r.ctx, r.Text, []*command.Step{r.Step})
}

// setting splits what follows option into a name and a value, either of which may be absent.
func (p *position) setting(s command.Sentence) (name, value string, err error) {
	options := &formula.Set{}
	for _, option := range p.rules.Model().Options {
		options.Add(formula.Member{Name: option.Name, Aliases: option.Aliases})
	}
	for end := min(len(s.Tokens), 12); end > 0; end-- {
		if i, ok := options.Find(s.Slice(0, end).Text()); ok {
			if s.Is(end, "=", "to") {
				end++
			}
			return options.Members[i].Name, s.From(end).Text(), nil
		}
	}
	if len(s.Tokens) > 0 {
		err = fmt.Errorf("there is no option called %s%s", words.Quote(s.Tokens[0].Text), words.Suggest(s.Tokens[0].Text, options.Names()))
	}
	return "", "", err
}

func (t *Table) optionSettings() (settings []string) {
	for _, option := range t.rules.Model().Options {
		values := []string{""}
		if option.Type.Is(formula.Name) {
			values = option.Type.Set.Names()
		} else if option.Type.Is(formula.Flag) {
			values = []string{"true", "false"}
		}
		for _, value := range values {
			settings = append(settings, strings.TrimSpace(option.Name+" "+value))
		}
	}
	return settings
}

// loadCost is what reading a ruleset is charged, so that a script cannot do it without end.
const loadCost = 1_000_000

func (r *run) changeRules(o *outcome, bound *command.Binding) (err error) {
	var b book
	var option string
	if r.budget -= loadCost; r.budget <= 0 {
		return errors.New("the rules change too often for one command's step limit")
	}
	if bound.Phrase.Verb == command.Option {
		b, option, err = o.withOption(bound.Arg("setting").Words)
	} else {
		b, err = r.openRules(bound.Arg("name").Words.Text())
	}
	if err != nil {
		return err
	}
	before := o.position
	if o.position, err = before.under(b); err != nil {
		return err
	}
	lines := []string{report.Rules(b.rules.Model())}
	if option != "" {
		lines = orElse(o.since(before), report.Options(b.rules.Model(), option))
	}
	o.reply.Text, o.entry.Why = strings.Join(append(lines, o.leftovers()...), "\n"), "the rules changed; no rule ran"
	return nil
}

func (p *position) withOption(typed command.Sentence) (b book, name string, err error) {
	name, value, err := p.setting(typed)
	if err != nil {
		return b, "", err
	}
	source, loader := p.rules.Source()
	loader.Options[name] = value
	rules, err := loader.Load(source)
	if err != nil {
		return b, "", err
	}
	b = newBook(rules)
	b.settings = maps.Clone(p.settings)
	b.settings[name] = value
	return b, name, nil
}

func (t *Table) openRules(name string) (_ book, err error) {
	if !rulesets.Has(name) {
		if name, err = t.reach(name); err != nil {
			return book{}, err
		}
	}
	return loadBook(name, lang.Loader{}, map[string]string{})
}

func (t *Table) reload(r request) (Reply, error) {
	source, loader := t.rules.Source()
	if len(loader.Files) == 0 {
		return Reply{Text: source + " is built in, so there is no file to read again"}, nil
	}
	if _, err := t.reach(source); err != nil {
		return Reply{}, err
	}
	loader.Files = nil
	b, err := loadBook(source, loader, t.settings)
	if err != nil {
		return Reply{}, fmt.Errorf("%w\nthe rules as they were stay in force", err)
	}
	after, err := t.under(b)
	if err != nil {
		return Reply{}, err
	}
	lines := append([]string{"reloaded", report.Rules(b.rules.Model())}, after.leftovers()...)
	return Reply{Text: strings.Join(lines, "\n")}, t.remark(after, r.Text, "")
}

// RulesEdited lists the rule files that differ on disk from the rules in force.
func (t *Table) RulesEdited() (paths []string) {
	_, loader := t.rules.Source()
	for _, path := range slices.Sorted(maps.Keys(loader.Files)) {
		if data, err := words.ReadFile(path); err == nil && !bytes.Equal(data, loader.Files[path]) {
			paths = append(paths, path)
		}
	}
	return paths
}

// reach turns a file name that was typed into a path, if this table may use files at all.
func (t *Table) reach(name string) (string, error) {
	if t.options.Folder == "" {
		return "", errors.New("commands cannot read or write files here; the built-in games are " + words.And(rulesets.Names()))
	}
	if rest, ok := strings.CutPrefix(name, "~/"); ok {
		home, err := os.UserHomeDir()
		return filepath.Join(home, rest), err
	}
	if filepath.IsAbs(name) {
		return name, nil
	}
	return filepath.Join(t.options.Folder, name), nil
}

// files lists what rules or import could be given.
func (t *Table) files(verb command.Verb) (names []string) {
	kinds := []string{".csv", ".tsv", ".play"}
	if verb == command.Rules {
		names, kinds = rulesets.Names(), []string{".hcl"}
	}
	entries, _ := os.ReadDir(t.options.Folder) // with no folder there is nothing to offer
	for _, entry := range entries {
		if slices.Contains(kinds, filepath.Ext(entry.Name())) {
			names = append(names, words.Line(entry.Name()))
		}
	}
	return names
}
