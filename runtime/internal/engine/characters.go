package engine

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// MaxCharacters is the most characters at a table.
const MaxCharacters = 10_000

// ErrCrowd says that there would be more than MaxCharacters.
var ErrCrowd = fmt.Errorf("that is over the limit of %d characters; remove some first", MaxCharacters)

// CheckName says why a name cannot be given to a character or group. self is the character being renamed, or 0.
func (m *Machine) CheckName(name string, self int64) error {
	const longest = 80
	key := words.Fold(name)
	switch other, taken := m.Roster.Find(name); {
	case strings.ContainsFunc(name, words.Unprintable):
		return errors.New("a name cannot hold control characters; type it again without them")
	case utf8.RuneCountInString(name) > longest || strings.Count(key, " ") > 10:
		return fmt.Errorf("a name is over the limit of %d characters or 11 words; shorten it", longest)
	case !strings.ContainsFunc(key, func(r rune) bool { return unicode.In(r, unicode.Letter, unicode.Number, unicode.So) }), strings.ContainsAny(key, `"*`):
		return fmt.Errorf(`%s cannot be a name; it needs a letter or digit, and no " or *`, words.Quote(name))
	case key == "all":
		return errors.New("all already means everyone; choose another name")
	case taken && other.ID != self:
		return fmt.Errorf("there is already a character named %s; choose another name (add with a count numbers them)", other.Name)
	case m.Roster.Group(name) >= 0:
		return fmt.Errorf("there is already a group named %s; choose another name", name)
	}
	return nil
}

// Add brings in a character with the given base values, and a template's or the defaults for the rest. template
// may be nil.
func (m *Machine) Add(name string, template *model.Template, values []Given) {
	if m.Roster.Len() >= MaxCharacters {
		m.Abort(ErrCrowd)
	}
	if m.Abort(m.CheckName(name, 0)); !m.Spend(50 + 4*len(m.stats) + m.Roster.Len()/8) {
		return
	}
	c := &state.Character{ID: int64(len(m.Characters)), Name: name, Owner: m.owner}
	c.Base, c.Fired = make([]formula.Value, len(m.stats)), make([]bool, len(m.thresholds))
	m.put(c.ID, m.edit(c))
	m.Roster = m.Roster.With(c.ID, name)
	given := make([]bool, len(m.stats))
	for _, v := range values {
		c.Base[v.Index], given[v.Index] = v.Value, true
	}
	if template == nil {
		template = &model.Template{About: &model.About{}}
	}
	frame := m.about(c.ID, template.Slots)
	defer m.pop(frame)
	m.applyTemplate(c, template, given, frame)
	tracing := m.tracing
	m.tracing = false // a newcomer's values are shown whole, not as changes
	m.fillDefaults(c, given)
	for i, isGiven := range given {
		if isGiven {
			c.Base[i] = m.clamp(c, &m.stats[i], c.Base[i])
		}
	}
	if m.tracing = tracing; tracing {
		m.note(Event{Kind: Added, Who: c.ID, Text: m.introduce(c, given)})
	}
	for _, entry := range template.Items {
		m.Give(c.ID, entry.Index, m.evalFor(template.About, entry.Value, frame).N)
	}
	for _, item := range template.Equips {
		if _, carried := c.Stack(item); !carried {
			m.Give(c.ID, item, 1)
		}
		m.Equip(c.ID, item, true)
	}
	for _, condition := range template.Conditions {
		m.Gain(c.ID, Grant{Condition: condition})
	}
	m.Settle()
}

// applyTemplate fills in the stats that were not typed. A pool's value is its maximum too, unless that is given.
func (m *Machine) applyTemplate(c *state.Character, template *model.Template, given []bool, frame formula.Vars) {
	typed := slices.Clone(given)
	for _, entry := range template.Stats {
		half := m.stats[entry.Index].Maximum
		if typed[entry.Index] || half >= 0 && typed[half] {
			continue
		}
		c.Base[entry.Index], given[entry.Index] = m.evalFor(template.About, entry.Value, frame), true
		if half >= 0 && !given[half] {
			c.Base[half], given[half] = c.Base[entry.Index], true
		}
	}
}

// fillDefaults gives a character that this command owns the stats that it lacks, within their limits.
func (m *Machine) fillDefaults(c *state.Character, given []bool) {
	// Fixed defaults go first, so that one worked out from them can stand anywhere; a pool needs its maximum.
	for _, fixed := range []bool{true, false} {
		for i := range m.stats {
			if plan := &m.stats[i]; !given[i] && plan.Default != nil && (plan.Default.Op == formula.OpConst) == fixed {
				c.Base[i] = m.ofSelf(plan, plan.Default, c.ID)
			}
		}
	}
	for _, pools := range []bool{false, true} {
		for i := range m.stats {
			plan := &m.stats[i]
			if given[i] || plan.Value != nil || (plan.Maximum >= 0) != pools {
				continue
			}
			if pools && plan.Default == nil {
				c.Base[i] = m.Stat(c.ID, plan.Maximum)
			}
			if v := m.clamp(c, plan, c.Base[i]); m.flow == running {
				c.Base[i] = v
			}
		}
	}
}

// Remove takes characters off the table, with their questions and every link to them.
func (m *Machine) Remove(ids []int64) {
	gone := map[int64]bool{}
	for _, id := range ids {
		m.note(Event{Kind: Said, Text: m.Name(id) + " leaves the table"})
		m.vacate(id)
		m.dismiss(id, -1)
		m.Roster, gone[id] = m.Roster.Without(m.Name(id)), true
		m.put(id, nil)
		m.Spend(len(m.Characters) / 4)
	}
	m.changes++
	var groups []command.Group
	for _, g := range m.Roster.Groups {
		if g.Members = slices.DeleteFunc(slices.Clone(g.Members), func(id int64) bool { return gone[id] }); len(g.Members) > 0 {
			groups = append(groups, g)
		}
	}
	m.Roster = m.Roster.Grouped(groups)
	m.unlink(gone)
}

func (m *Machine) unlink(gone map[int64]bool) {
	cut := func(v formula.Value, t formula.Type) formula.Value {
		switch {
		case t.Kind != formula.Character:
		case t.List:
			return formula.List(slices.DeleteFunc(slices.Clone(v.List()), func(who formula.Value) bool { return gone[who.N] }))
		case gone[v.N]:
			return formula.Value{}
		}
		return v
	}
	tracing := m.tracing
	m.tracing = false
	m.Spend(2 * len(m.Characters) * len(m.stats))
	for _, id := range m.Everyone() {
		for i := range m.stats {
			if plan := &m.stats[i]; plan.Type.Kind == formula.Character && plan.Value == nil {
				m.Set(id, i, cut(m.Characters[id].Base[i], plan.Type))
			}
		}
		for at, h := range m.Characters[id].Held {
			for i, field := range m.Rules.Schema.Details[h.Condition] {
				m.setDetail(m.Characters[id], at, i, cut(h.Details[i], field.Type))
			}
		}
	}
	m.tracing = tracing
	for n, q := range m.questions() {
		m.Questions[n].Args = slices.Clone(q.Args)
		for i, p := range m.Rules.Choices[q.Choice].Params {
			m.Questions[n].Args[i] = cut(q.Args[i], p.Type)
		}
	}
}

// Rename gives a character another name.
func (m *Machine) Rename(id int64, name string) {
	m.Abort(m.CheckName(name, id))
	if c := m.get(id); c != nil {
		m.Say(c.Name + " is now " + name)
		m.Roster = m.Roster.Without(c.Name).With(id, name)
		m.edit(c).Name = name
	}
}

// Group names some characters, replacing any group of that name. With no members it forgets the group.
func (m *Machine) Group(name string, members []int64) {
	groups := slices.Clone(m.Roster.Groups)
	if at := m.Roster.Group(name); at >= 0 {
		groups = slices.Delete(groups, at, at+1)
	} else {
		m.Abort(m.CheckName(name, 0))
	}
	if members != nil {
		groups = append(groups, command.Group{Name: name, Members: members})
	}
	m.Roster = m.Roster.Grouped(groups)
	m.changes++
}
