package runtime

import (
	"context"
	"slices"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/sheet"
)

// Under gives a copy of the table as it stands, under some rules and with dice of its own. It has no log and no files,
// and can go to another goroutine.
func (t *Table) Under(rules *lang.Ruleset, seed uint64) (*Table, error) {
	copied, err := t.session.Under(rules, seed)
	if err != nil {
		return nil, present(err)
	}
	return &Table{session: copied}, nil
}

// A Throw is one die: its lowest and highest faces, and the one that it showed.
type Throw = [3]int64

// Thrown lists the dice of the last step.
func (t *Table) Thrown() []Throw {
	last, _ := t.session.Latest() // a damaged entry has none
	if last == nil {
		return nil
	}
	return last.Faces
}

// ThrowAgain has the next dice fall as those did, for as long as they are of the same kinds.
func (t *Table) ThrowAgain(throws []Throw) { t.session.ThrowAgain(throws) }

// Script gives the commands that bring some of the characters to an empty table, with their stats, features, items and
// conditions. Each starts from the template that leaves the least to say. It has no clock, and no time left on anything.
func (t *Table) Script(ctx context.Context, names []string) (script []string) {
	at := t.session.Position()
	rules := at.Rules.Model()
	for _, name := range names {
		person, _ := at.State.Roster.Find(name)
		var shortest []string
		for _, template := range append([]string{""}, rules.TemplateNames.Names()...) {
			lines := []string{"add " + roster.Spelt(name)}
			if template != "" {
				lines[0] += " as " + words.Spaced(template)
			}
			scratch := New(at.Rules.Ruleset, Options{Seed: 1})
			_, err := scratch.Do(ctx, lines[0])
			have := scratch.session.Position().State
			if err != nil || len(have.Everyone()) != 1 {
				continue
			}
			lines = slices.Concat(lines, sheet.Commands(&at.State, rules, have.Character(have.Everyone()[0]), at.State.Character(person.ID)))
			if shortest == nil || len(lines) < len(shortest) {
				shortest = lines
			}
		}
		script = append(script, shortest...)
	}
	return script
}
