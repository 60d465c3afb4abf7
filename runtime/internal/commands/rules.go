package commands

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/rulesets"
	"github.com/houserule-dev/houserule/runtime/internal/journal"
	"github.com/houserule-dev/houserule/runtime/internal/position"
	"github.com/houserule-dev/houserule/runtime/internal/render"
)

var ruleCommands = []Command{
	{Verb: command.Rules, Prepare: changeRules, Instead: showRules, Offer: ruleFiles},
	{Verb: command.Option, Prepare: changeOption, Instead: showOptions, Offer: optionSettings},
	{Verb: command.Reload, Answer: reload},
}

// showing is a command that only shows some text.
func showing(text render.Text) *Command {
	return &Command{Looks: true, Answer: func(Call) (Result, error) { return Result{Text: text}, nil }}
}

func showRules(at position.Position, bound *command.Binding) *Command {
	if bound.Arg("name").Given {
		return nil
	}
	return showing(render.Rules(at.Rules.Model()))
}

func ruleFiles(s Session) []string {
	return append(rulesets.Names(), s.Settings().Folder.list(".hcl")...)
}

// changeRules keeps the options that were set at the table, if the game is the same and still takes them.
func changeRules(d *Draft, o *Outcome, bound *command.Binding) error {
	load, before := d.RulesAsBefore, o.Position.Rules
	if load == nil {
		sources, err := d.settings.Folder.ruleSources(bound.Arg("name").Words)
		if err != nil {
			return err
		}
		load = func(settings map[string]string) (position.Rules, error) {
			return position.LoadRules(sources[0], lang.Loader{With: sources[1:], Allow: d.settings.Folder.Allow}, settings)
		}
	}
	rules, err := load(before.Settings)
	if err == nil && rules.Model().Layers[0].Name != before.Model().Layers[0].Name {
		rules, err = rules.WithSettings(map[string]string{})
	}
	if err != nil {
		return err
	}
	_, loader := rules.Source()
	rules.Settings = loader.Options
	text := render.Rules(rules.Model())
	for _, name := range slices.Sorted(maps.Keys(before.Settings)) {
		if _, kept := rules.Settings[name]; !kept {
			text = render.Join(text, render.Plain("option "+name+" "+before.Settings[name]+" is not one that these rules take, so it is dropped"))
		}
	}
	return adopt(d, o, rules, func() render.Text { return text })
}

// Warnings tells what the GM must know of a table that has just come under some rules.
func Warnings(at position.Position) render.Text {
	const most = 10
	text := render.Leftovers(at.Rules.Ruleset, at.Leftovers())
	addresses, people := at.Overdue()
	for _, address := range addresses {
		names := people[address]
		if len(names) > most {
			names = append(names[:most-1:most-1], words.Count(len(names)-most+1, "other"))
		}
		text = render.Join(text, render.Warn("warning: by these rules "+address+" is already true of "+words.And(names)+"; it fires on the next change to what it reads"))
	}
	return text
}

// ruleSources reads "a.hcl, b.hcl and c.hcl" as built-in games and paths.
func (f Folder) ruleSources(s command.Sentence) (sources []string, err error) {
	for len(s.Tokens) > 0 {
		end := f.endOfName(s)
		source := s.Slice(0, end).Text()
		if !rulesets.Has(source) {
			source, err = f.path(source)
		}
		if err != nil {
			return nil, err
		}
		sources = append(sources, source)
		for s.Is(end, ",", "and") {
			end++
		}
		s = s.From(end)
	}
	return sources, nil
}

// endOfName finds where the first of some names ends. A file's own name may hold an "and" or a comma, so the
// longest that exists is taken, and failing that the shortest that could be whole.
func (f Folder) endOfName(s command.Sentence) int {
	const longestName = 30
	found := len(s.Tokens)
	for end := min(len(s.Tokens), longestName); end > 0; end-- {
		if end < len(s.Tokens) && !s.Is(end, ",", "and") {
			continue
		}
		name := s.Slice(0, end).Text()
		if f.holds(name) {
			return end
		}
		if rulesets.Has(name) || s.Tokens[end-1].Quoted || strings.EqualFold(filepath.Ext(name), ".hcl") {
			found = end
		}
	}
	return found
}

func (f Folder) holds(name string) bool {
	path, err := f.path(name)
	if err != nil {
		return false
	}
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

// adopt moves an outcome to other rules. reply is asked once it has.
func adopt(d *Draft, o *Outcome, rules position.Rules, reply func() render.Text) error {
	const loadCost = 1_000_000 // so that a script cannot load rules without end
	d.budget -= loadCost
	if d.budget <= 0 {
		return errors.New("the rules change too often for one command's step limit")
	}
	after, err := o.Under(rules)
	if err != nil {
		return err
	}
	o.Entry.Record = after.Since(o.Position)
	o.Position = after
	o.reply = render.Join(reply(), Warnings(after))
	o.Entry.Reply = o.reply.String()
	o.Entry.Why = "the rules changed; no rule ran"
	return nil
}

func showOptions(at position.Position, bound *command.Binding) *Command {
	name, value, err := setting(at.Rules.Model(), bound.Arg("setting").Words)
	if err != nil || value != "" {
		return nil
	}
	return showing(render.Options(at.Rules.Model(), name))
}

func changeOption(d *Draft, o *Outcome, bound *command.Binding) error {
	name, value, err := setting(o.Position.Rules.Model(), bound.Arg("setting").Words)
	if err != nil {
		return err
	}
	options := o.Position.Rules.Model().Options
	at := slices.IndexFunc(options, func(option *model.Option) bool { return option.Name == name })
	if n, err := strconv.ParseInt(value, 10, 48); err == nil && value[0] == '+' && options[at].Type.Is(formula.Number) && options[at].Value.N != 0 {
		return plusError(value, value[1:], []string{strconv.FormatInt(options[at].Value.N+n, 10), value[1:]})
	}
	rules, err := o.Position.Rules.WithOption(name, value)
	if err != nil {
		return err
	}
	return adopt(d, o, rules, func() render.Text {
		if o.Entry.Record.Net == nil {
			return render.Options(rules.Model(), name)
		}
		return render.Differences(o.Entry.Record)
	})
}

// setting splits what follows option into a name and a value, either of which may be absent.
func setting(rules *model.Ruleset, s command.Sentence) (name, value string, err error) {
	const longestName = 12
	options := &formula.Set{}
	for _, option := range rules.Options {
		options.Add(formula.Member{Name: option.Name, Aliases: option.Aliases})
	}
	for end := min(len(s.Tokens), longestName); end > 0; end-- {
		i, ok := options.Find(s.Slice(0, end).Text())
		if ok {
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

func optionSettings(s Session) (settings []string) {
	for _, option := range s.Position().Rules.Model().Options {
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

func reload(c Call) (Result, error) {
	before := c.Session.Position()
	source, loader := before.Rules.Source()
	if len(loader.Files) == 0 && before.Rules.Problem == nil {
		return Result{Text: render.Plain(source + " is built in, so there is no file to read again")}, nil
	}
	_, err := c.Session.Settings().Folder.locate(source)
	if err != nil {
		return Result{}, err
	}
	rules, err := c.Session.Reread()
	if err != nil {
		return Result{}, fmt.Errorf("%w\nthe rules as they were stay in force", err)
	}
	after, err := before.Under(rules)
	if err != nil {
		return Result{}, err
	}
	text := render.Join(render.Plain("reloaded"), render.Rules(rules.Model()), Warnings(after))
	record := after.Since(before)
	return Result{Text: text, Record: record}, c.Session.Remark(after, journal.Entry{Line: c.Step.Text, Record: record})
}
