package engine

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/event"
)

// cast keeps track of who is at the table, and what they are called.
type cast struct{ x *Execution }

// needFreeName fails the command if a name cannot be given to a character or group. self is the character being
// renamed, or 0.
func (cs cast) needFreeName(name string, self int64) {
	err := checkName(cs.x.Roster, name, self)
	if err != nil {
		cs.x.Abort(err)
	}
}

func checkName(names *roster.Roster, name string, self int64) error {
	const longest = 80
	key := words.Fold(name)
	other, taken := names.Find(name)
	legible := func(r rune) bool { return unicode.In(r, unicode.Letter, unicode.Number, unicode.So) }
	switch {
	case strings.ContainsFunc(name, words.Unprintable):
		return errors.New("a name cannot hold control characters; type it again without them")
	case utf8.RuneCountInString(name) > longest || strings.Count(key, " ") > 10:
		return fmt.Errorf("a name is over the limit of %d characters or 11 words; shorten it", longest)
	case !strings.ContainsFunc(key, legible), strings.ContainsAny(key, `"*`):
		return fmt.Errorf(`%s cannot be a name; it needs a letter or digit, and no " or *`, words.Quote(name))
	case key == "all":
		return errors.New("all already means everyone; choose another name")
	case taken && other.ID != self:
		return fmt.Errorf("there is already a character named %s; choose another name (add with a count numbers them)", other.Name)
	case names.Group(name) >= 0:
		return fmt.Errorf("there is already a group named %s; choose another name", name)
	}
	return nil
}

// Rename gives a character another name.
func (cs cast) Rename(id int64, name string) {
	x := cs.x
	cs.needFreeName(name, id)
	c := x.need(id)
	if c == nil {
		return
	}
	old := c.Name
	x.Roster = x.Roster.Without(old).With(id, name)
	x.draft.edit(c).Name = name
	x.Tell(id, event.Renamed{From: old})
}

// Group names some characters, replacing any group of that name. With no members it forgets the group.
func (cs cast) Group(name string, members []int64) {
	x := cs.x
	groups := slices.Clone(x.Roster.Groups)
	at := x.Roster.Group(name)
	if at >= 0 {
		groups = slices.Delete(groups, at, at+1)
	} else {
		cs.needFreeName(name, 0)
	}
	if members != nil {
		groups = append(groups, roster.Group{Name: name, Members: members})
	}
	x.Roster = x.Roster.Grouped(groups)
	x.draft.changes++
	x.Spend(40*len(groups) + len(members))
	x.Tell(0, event.Grouped{Name: name, Members: people(x, members)})
}

// Remove takes characters off the table, with their questions and every link to them.
func (cs cast) Remove(ids []int64) {
	x := cs.x
	gone := map[int64]bool{}
	for _, id := range ids {
		if x.tracing {
			x.recorder.note(id, event.Removed{})
		}
		x.Turns.vacate(id)
		x.Choices.dismiss(id, -1)
		x.Roster = x.Roster.Without(x.Name(id))
		x.draft.put(id, nil)
		x.Spend(len(x.Characters) / 4)
		gone[id] = true
	}
	x.draft.changes++
	x.draft.defeatChanges++
	var groups []roster.Group
	for _, g := range x.Roster.Groups {
		g.Members = slices.DeleteFunc(slices.Clone(g.Members), func(id int64) bool { return gone[id] })
		if len(g.Members) > 0 {
			groups = append(groups, g)
		}
	}
	x.Roster = x.Roster.Grouped(groups)
	cs.unlink(gone)
	if x.tracing {
		x.recorder.elsewhere()
	}
}

func (cs cast) unlink(gone map[int64]bool) {
	x, declared := cs.x, cs.x.Program.Rules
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
	x.Spend(2 * len(x.Characters) * len(declared.Stats))
	for _, id := range x.Holders() {
		for _, i := range x.Program.StatsOf(id) {
			c, stat := x.Character(id), declared.Stats[i]
			if stat.Type.Kind == formula.Character && stat.Value == nil {
				x.Stats.write(c, i, cut(c.Base[i], stat.Type))
			}
		}
		for at, h := range x.Character(id).Held {
			for i, field := range declared.Schema.Details[h.Condition] {
				x.Conditions.setDetail(x.Character(id), at, i, cut(h.Details[i], field.Type))
			}
		}
	}
	questions := x.draft.questions()
	for n, q := range questions {
		questions[n].Args = slices.Clone(q.Args)
		for i, p := range declared.Choices[q.Choice].Params {
			questions[n].Args[i] = cut(q.Args[i], p.Type)
		}
	}
}
