package runtime

import (
	"context"

	"github.com/houserule-dev/houserule/runtime/internal/commands"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/journal"
	"github.com/houserule-dev/houserule/runtime/internal/render"
	"github.com/houserule-dev/houserule/runtime/internal/view"
)

// Players is the players' side of a Table, and is for the same goroutine. Nothing that it shows holds a hidden
// character, a note, or a number of anyone outside the group party, unless the GM has revealed it.
type Players struct{ table *Table }

// Players gives the table as its players may see it.
func (t *Table) Players() Players { return Players{t} }

func (p Players) read() view.Players { return view.PlayersOf(p.table.session.Position().Read()) }

// View is everyone who is not hidden, and the party's questions.
func (p Players) View() View { return p.read().View() }

// Sheet is all of one of the party, but for its notes.
func (p Players) Sheet(name string) (sheet Card, found bool) { return p.read().Sheet(name) }

// Recent tells what the last few steps did, oldest first. A step with nothing for the players is left out.
func (p Players) Recent() (steps [][]Span, err error) {
	const looked = 12
	entries, err := p.table.session.Log(looked)
	if err != nil {
		return nil, present(err)
	}
	var records []event.Record
	for _, e := range entries {
		switch {
		case e.Lost: // it may be the one that revealed someone
			records = nil
		case e.Kind == journal.Step:
			records = append(records, e.Record)
		}
	}
	for _, happening := range p.read().Happenings(records) {
		steps = append(steps, spansOf(render.Happening(happening)))
	}
	return steps, nil
}

// Answer answers the oldest question of one of the party, and can do nothing else. The line and its reply are the
// GM's to see. The error is the player's, and gives no reason.
func (p Players) Answer(ctx context.Context, who, answer string) (line string, reply Reply, err error) {
	line, err = commands.AnswerLine(p.table.session.Position(), who, answer)
	if err != nil {
		return "", Reply{}, err
	}
	reply, err = p.table.Do(ctx, line)
	if err != nil {
		return "", Reply{}, commands.ErrNoAnswer
	}
	return line, reply, nil
}
