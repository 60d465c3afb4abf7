package play

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
)

func tidy(name string) string { return strings.Join(strings.Fields(name), " ") }

func (p *Player) add(bound *command.Binding) {
	newcomer, err := p.Binder().Newcomer(bound.Arg("name").Words, p.Rules.Sheet, p.Rules.TemplateNames)
	if p.Abort(err); !p.Spend(bindCost) {
		return
	}
	var template *model.Template
	if newcomer.Template.N != 0 {
		template = p.Rules.Templates[newcomer.Template.Index()]
	}
	name, count := tidy(newcomer.Name), p.amount(newcomer.Count, 1)
	if count > int64(engine.MaxCharacters-p.Roster.Len()) {
		p.Abort(engine.ErrCrowd)
	} else if count == 0 {
		p.Reject("that adds nobody; give a count of 1 or more")
	}
	typed := func(stat int) bool {
		return slices.ContainsFunc(newcomer.Properties, func(other command.Property) bool { return other.Index == stat })
	}
	highest := int64(0)
	if newcomer.Count.Given && p.Spend(16*p.Roster.Len()) {
		highest = p.Roster.Highest(name)
	}
	for n := int64(1); n <= count && p.OK(); n++ {
		var values []engine.Given
		for _, property := range newcomer.Properties {
			values = append(values, p.statValues(property.Index, property.Arg, !typed(p.Rules.Stats[property.Index].Maximum))...)
		}
		if newcomer.Count.Given {
			p.Add(name+" "+strconv.FormatInt(highest+n, 10), template, values)
		} else {
			p.Add(name, template, values)
		}
	}
}

// statValues rolls what was typed for a stat. For a pool, the maximum comes first if there is one to set.
func (p *Player) statValues(index int, arg command.Arg, bothHalves bool) []engine.Given {
	stat := p.Rules.Stats[index]
	if stat.Value != nil {
		p.Abort(fmt.Errorf("%s is worked out from other values, so it cannot be set; set those instead", stat.Name))
	}
	if stat.Maximum < 0 {
		return []engine.Given{{Index: index, Value: p.value(arg, stat.Type)}}
	}
	halves := p.value(arg, stat.Type.ListOf()).List()
	current, maximum := engine.Given{Index: index, Value: halves[0]}, engine.Given{Index: stat.Maximum, Value: halves[len(halves)-1]}
	switch derived := p.Rules.Stats[stat.Maximum].Value != nil; {
	case len(halves) == 1 && (derived || !bothHalves):
		return []engine.Given{current}
	case derived:
		p.Abort(fmt.Errorf("max_%s is worked out from other values; give only the current %s", stat.Name, stat.Name))
	case maximum.Value.N < 0:
		p.Abort(fmt.Errorf("the maximum of %s cannot be negative; write current/maximum, as in %s -5/10", stat.Name, stat.Name))
	case current.Value.N > maximum.Value.N:
		p.Abort(fmt.Errorf("%s %d/%d is over its maximum; write current/maximum", stat.Name, current.Value.N, maximum.Value.N))
	}
	return []engine.Given{maximum, current}
}

func (p *Player) set(bound *command.Binding) {
	stat := bound.Arg("stat").Value.Index()
	arg, err := p.Binder().Value(p.Rules.Sheet.Slots[stat], bound.Arg("value").Words)
	if p.Spend(bindCost / 8); err != nil {
		p.Abort(fmt.Errorf("%s takes %s: %w", p.Rules.Stats[stat].Name, p.Rules.Stats[stat].Type, err))
		return
	}
	values := p.statValues(stat, arg, false)
	for _, id := range bound.Arg("who").Who() {
		for _, v := range values {
			if p.Set(id, v.Index, v.Value); !p.Characters[id].Base[v.Index].Equal(v.Value) {
				p.Say(fmt.Sprintf("%s's %s stops at its limit of %d", p.Name(id), p.Rules.Stats[v.Index].Label, p.Characters[id].Base[v.Index].N))
			}
		}
	}
}

func (p *Player) inflict(bound *command.Binding) {
	index, duration := bound.Arg("condition").Value.Index(), bound.Arg("duration")
	condition := p.Rules.Conditions[index]
	grant := engine.Grant{Condition: index, Timed: duration.Given}
	if level := bound.Arg("level"); level.Given {
		n := p.amount(level, 1)
		if condition.MaxLevel == 0 {
			p.Abort(fmt.Errorf("%s has no levels; leave the number out, or for a duration write for %d rounds at the end", condition.Label, n))
		} else if n == 0 {
			p.Reject("a level is 1 or more; to take %s off, use clear", condition.Label)
		}
		grant.Given = append(grant.Given, engine.Given{Index: formula.DetailLevel, Value: formula.Int(n)})
	}
	if label := bound.Arg("label"); label.Given {
		grant.Given = append(grant.Given, engine.Given{Index: formula.DetailLabel, Value: label.Value})
	}
	grant.Duration = p.value(duration, formula.Of(formula.Duration))
	for _, detail := range p.details(condition.Label, condition.Params, bound.Arg("details")) {
		grant.Given = append(grant.Given, engine.Given{Index: formula.OwnDetails + detail.Index, Value: detail.Value})
	}
	for _, id := range bound.Arg("who").Who() {
		p.Gain(id, grant)
	}
}

func (p *Player) clear(bound *command.Binding) {
	index, label := bound.Arg("condition").Value.Index(), bound.Arg("label")
	for _, id := range bound.Arg("who").Who() {
		if !p.Clear(id, index, label.Value.Text()) && len(bound.Arg("who").Who()) == 1 {
			p.Say(strings.TrimSpace(fmt.Sprintf("%s has no %s %s", p.Name(id), p.Rules.Conditions[index].Label, label.Words)))
		}
	}
}

func (p *Player) group(bound *command.Binding) {
	name, members := tidy(bound.Arg("title").Value.Text()), bound.Arg("who").Who()
	p.Group(name, members)
	p.Say(name + " is " + p.names(members))
}

func (p *Player) ungroup(bound *command.Binding) {
	name := bound.Arg("name").Words.Text()
	if p.Roster.Group(name) < 0 {
		var groups []string
		for _, g := range p.Roster.Groups {
			groups = append(groups, g.Name)
		}
		p.Abort(errors.New("there is no group named " + words.Quote(name) + words.Suggest(name, groups)))
	}
	p.Group(name, nil)
	p.Say(name + " is no longer a group")
}

func (p *Player) names(ids []int64) string {
	names := make([]string, len(ids))
	for i, id := range ids {
		names[i] = p.Name(id)
	}
	return words.And(names)
}
