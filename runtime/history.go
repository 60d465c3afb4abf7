package runtime

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/journal"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// head is where the table stands in its journal. Its fields are part of the campaign format.
type head struct {
	At     int64   `json:"at"`     // the entry that led here, or 0
	Number int     `json:"number"` // of steps so far
	Last   int64   `json:"last"`   // the highest ID in use
	Redo   []int64 `json:"redo,omitzero"`
}

// commit stores a change, and only then makes it the table's.
func (t *Table) commit(after position, h head, changed state.Parts, entries ...*journal.Entry) error {
	changed = maps.Clone(changed)
	changed[headPart] = state.Marshal(h)
	before, changed := difference(t.parts, changed)
	patch(t.parts, changed)
	if len(changed)+len(entries) > 0 {
		if err := t.store.Commit(entries, changed, len(t.parts)); err != nil {
			patch(t.parts, before)
			return err
		}
	}
	t.position, t.head = after, h
	return nil
}

func patch(parts, changed state.Parts) {
	for name, data := range changed {
		if parts[name] = data; state.Absent(data) {
			delete(parts, name)
		}
	}
}

// difference keeps the parts that really changed, and gives what they were.
func difference(parts, changed state.Parts) (before, after state.Parts) {
	before, after = state.Parts{}, state.Parts{}
	for name, data := range changed {
		if !bytes.Equal(parts[name], data) {
			before[name], after[name] = parts[name], data
		}
	}
	return before, after
}

// record makes the entry of a step that led from one position, stored as parts, to an outcome.
func (h *head) record(line string, from *position, parts state.Parts, o *outcome) *journal.Entry {
	e := o.entry
	h.Last, h.Number = h.Last+1, h.Number+1
	e.ID, e.Kind, e.Number, e.Previous, e.Basis, e.Place = h.Last, journal.Step, h.Number, h.At, h.At, h.Last
	e.Line, e.Reply = command.BareAmong(line, from.state.Roster), o.reply.Text
	for _, f := range o.dice.Thrown {
		e.Faces = append(e.Faces, [3]int64{f.Die.Low, f.Die.High, f.Face})
	}
	o.dice.Thrown, o.dice.Replay = nil, nil
	e.Before, e.After = difference(parts, o.encode(from))
	h.At, h.Redo = e.ID, nil
	return &e
}

// step plays a line that changes the game.
func (t *Table) step(ctx context.Context, line string, steps []*command.Step) (Reply, error) {
	o, err := t.newRun(ctx).perform(t.position, steps, nil)
	if err != nil {
		return Reply{}, err
	}
	h := t.head
	e := h.record(line, &t.position, t.parts, o)
	return o.reply, t.commit(o.position, h, e.After, e)
}

func (t *Table) remark(after position, line, reply string) error {
	h := t.head
	h.Last++
	return t.commit(after, h, after.encode(&t.position), &journal.Entry{ID: h.Last, Kind: journal.Remark, Place: h.Last, Line: line, Reply: reply})
}

// count reads how many commands to undo, redo or list.
func count(arg command.Arg, absent int) (int, error) {
	if !arg.Given {
		return absent, nil
	}
	n, err := strconv.Atoi(arg.Words.String())
	if err != nil || n < 1 {
		return 0, fmt.Errorf("%s is not a number of commands; give 1 or more", words.Quote(arg.Words.String()))
	}
	return n, nil
}

func (t *Table) undo(r request) (Reply, error) {
	return t.travel(r, "undo", "took back", func(h *head) (*journal.Entry, state.Parts, error) {
		if h.At == 0 {
			return nil, nil, nil
		}
		e, err := t.store.Entry(h.At)
		if err != nil {
			return nil, nil, err
		}
		if h.At, h.Redo = e.Previous, append(h.Redo, e.ID); e.Kind == journal.Step {
			h.Number--
		}
		return e, e.Before, nil
	})
}

func (t *Table) redo(r request) (Reply, error) {
	return t.travel(r, "redo", "put back", func(h *head) (*journal.Entry, state.Parts, error) {
		if len(h.Redo) == 0 {
			return nil, nil, nil
		}
		e, err := t.store.Entry(h.Redo[len(h.Redo)-1])
		if err != nil {
			return nil, nil, err
		}
		h.At, h.Number, h.Redo = e.ID, e.Number, h.Redo[:len(h.Redo)-1]
		return e, e.After, nil
	})
}

// travel moves the head by some entries, and the table with it. move gives no entry if there is none left.
func (t *Table) travel(r request, verb, did string, move func(*head) (*journal.Entry, state.Parts, error)) (Reply, error) {
	n, err := count(r.Arg("n"), 1)
	if err != nil {
		return Reply{}, err
	}
	h, changed := t.head, state.Parts{}
	h.Redo = slices.Clone(h.Redo)
	var lines []string
	for done := range n {
		e, parts, err := move(&h)
		switch {
		case err != nil:
			return Reply{}, err
		case r.ctx.Err() != nil:
			return Reply{}, engine.ErrCancelled
		case e == nil && done == 0:
			return Reply{}, errors.New("there is nothing to " + verb)
		case e == nil:
			return Reply{}, fmt.Errorf("you can %s only %s; give %d or fewer", verb, words.Count(done, "command"), done)
		case done < 10:
			lines = append(lines, did+" "+heading(e))
		case done == 10:
			lines = append(lines, "… and "+words.Count(n-done, "more command"))
		}
		maps.Copy(changed, parts)
	}
	after, err := t.restore(changed)
	if err != nil {
		return Reply{}, err
	}
	reply := Reply{Text: strings.Join(append(lines, after.since(t.position)...), "\n"), Questions: questionsOf(after.view().Machine)}
	return reply, t.commit(after, h, changed)
}

// chain lists the entries of the log from step number first on, oldest first. read is told which number it should find.
func (t *Table) chain(first int, read func(id int64, number int) (*journal.Entry, error)) (entries []*journal.Entry, err error) {
	for id, number := t.head.At, t.head.Number; id != 0; {
		e, err := read(id, number)
		if err != nil {
			return nil, err
		}
		entries = append(entries, e)
		id, number = e.Basis, e.Number
		if e.Kind == journal.Step {
			number--
		}
		if number < first && e.Kind == journal.Step {
			break
		}
	}
	slices.Reverse(entries)
	return entries, nil
}

// amend plays a corrected chain of steps beside the old one, and then moves the table over to it in one entry,
// which undo takes back like any other.
func (t *Table) amend(r request) (Reply, error) {
	n, err := strconv.Atoi(r.Words.String())
	if err != nil || n < 1 || n > t.head.Number {
		return Reply{}, fmt.Errorf("the log has no command numbered %s; type log to see the numbers", words.Quote(r.Words.String()))
	}
	old, err := t.chain(n, func(id int64, _ int) (*journal.Entry, error) { return t.store.Entry(id) })
	if err != nil {
		return Reply{}, err
	}
	old = slices.DeleteFunc(old, func(e *journal.Entry) bool { return e.Kind != journal.Step })
	var texts []string
	for _, step := range r.Body {
		texts = append(texts, step.Text)
	}
	h, parts := head{At: old[0].Basis, Number: n - 1, Last: t.head.Last}, maps.Clone(t.parts)
	at, entries, err := t.replay(r.ctx, old, strings.Join(texts, "; "), &h, parts)
	if err != nil {
		return Reply{}, err
	}
	for name := range t.parts {
		if parts[name] == nil {
			parts[name] = nil // a change must list what is gone
		}
	}
	lines := []string{fmt.Sprintf("%d is now: %s", n, entries[0].Line), entries[0].Reply}
	if len(old) > 1 {
		lines = append(lines, "after "+words.Count(len(old)-1, "later command")+" replayed, the table differs by:")
		lines = append(lines, orElse(at.since(t.position), "nothing")...)
	}
	h.Last++
	e := &journal.Entry{ID: h.Last, Kind: journal.Amendment, Number: h.Number, Previous: t.head.At, Basis: h.At, Place: h.Last}
	e.Line, e.Reply, e.Why, h.At = r.Text, "it was: "+old[0].Line, entries[0].Why, e.ID
	e.Before, e.After = difference(t.parts, parts)
	return Reply{Text: strings.Join(lines, "\n"), Questions: questionsOf(at.view().Machine)}, t.commit(at, h, e.After, append(entries, e)...)
}

func orElse(lines []string, otherwise string) []string {
	if lines == nil {
		return []string{otherwise}
	}
	return lines
}

// replay goes back to before the old steps and plays them again with their own dice, the first as line. It
// brings h and parts along.
func (t *Table) replay(ctx context.Context, old []*journal.Entry, line string, h *head, parts state.Parts) (at position, entries []*journal.Entry, err error) {
	rewound := state.Parts{}
	for _, e := range slices.Backward(old) {
		maps.Copy(rewound, e.Before)
	}
	delete(rewound, dicePart)
	if at, err = t.restore(rewound); err != nil {
		return at, nil, err
	}
	patch(parts, rewound)
	run, queue := t.newRun(ctx), at.dice.Queue
	for i, was := range old {
		script := []journal.Line(nil)
		if i > 0 {
			line, script, at.dice.Queue = was.Line, was.Script, nil
		}
		for _, f := range was.Faces {
			at.dice.Replay = append(at.dice.Replay, engine.Face{Die: dice.Die{Low: f[0], High: f[1]}, Face: f[2]})
		}
		steps, err := command.Parse(line)
		o := &outcome{}
		if err == nil {
			o, err = run.perform(at, steps, script)
		}
		if err != nil && i > 0 {
			err = fmt.Errorf("with that change, command %d (%s) would fail, so nothing was amended: %w", was.Number, words.Clip(was.Line, 80), err)
		}
		if err != nil {
			return at, nil, err
		}
		if i == 0 {
			queue = o.dice.Queue
		}
		o.dice.Queue = queue
		e := h.record(line, &at, parts, o)
		e.Place, at, entries = was.Place, o.position, append(entries, e)
		patch(parts, e.After)
	}
	return at, entries, nil
}
