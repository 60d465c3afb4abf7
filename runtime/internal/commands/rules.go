package commands

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/position"
	"github.com/houserule-dev/houserule/runtime/internal/render"
)

// changeRules keeps the options that were set at the table, if the game is the same and still takes them.
func (d *Draft) changeRules(o *Outcome, bound *command.Binding) error {
	before := o.Position.Rules
	rules, err := d.loadRules(bound.Arg("name").Words, before.Settings)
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
	return d.adopt(o, rules, text)
}

func (d *Draft) loadRules(names command.Sentence, settings map[string]string) (position.Rules, error) {
	if d.RulesAsBefore != nil {
		return d.RulesAsBefore(settings)
	}
	sources, err := d.settings.Folder.ruleSources(names)
	if err != nil {
		return position.Rules{}, err
	}
	return position.LoadRules(sources[0], lang.Loader{With: sources[1:], Allow: d.settings.Folder.Allow}, settings)
}

func (d *Draft) changeOption(o *Outcome, bound *command.Binding) error {
	name, value, err := Setting(o.Position.Rules.Model(), bound)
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
	if rules.Model().Options[at].Value.Equal(options[at].Value) {
		return d.adopt(o, rules, render.Options(rules.Model(), name))
	}
	return d.adopt(o, rules, nil)
}

// adopt moves an outcome to other rules. With no reply, it tells how the table then differs.
func (d *Draft) adopt(o *Outcome, rules position.Rules, reply render.Text) error {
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
	if reply == nil {
		reply = render.Differences(o.Entry.Record)
	}
	o.Position, o.reply = after, render.Join(reply, render.Warnings(after))
	o.Entry.Reply, o.Entry.Why = o.reply.String(), "the rules changed; no rule ran"
	return nil
}

// Setting splits what follows option into a name and a value, either of which may be absent.
func Setting(rules *model.Ruleset, bound *command.Binding) (name, value string, err error) {
	const longestName = 12
	s, options := bound.Arg("setting").Words, &formula.Set{}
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
