package commands

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/journal"
	"github.com/houserule-dev/houserule/runtime/internal/position"
	"github.com/houserule-dev/houserule/runtime/internal/sheet"
	"github.com/houserule-dev/houserule/runtime/internal/view"
)

// A piece is a part of a file: the text of a command, or what a roster's cell does.
type piece struct {
	where, text string
	do          func(*engine.Execution)
}

func (d *Draft) readPiece(at position.Position, p piece) (Line, error) {
	if p.do == nil {
		return d.Read(at, p.text)
	}
	return Line{cell: &move{text: p.where, do: func(_ *Player, x *engine.Execution) { p.do(x) }}}, nil
}

func scriptOf(text string) []journal.Line {
	script := []journal.Line{}
	for n, text := range strings.Split(text, "\n") {
		if strings.TrimSpace(text) != "" {
			script = append(script, journal.Line{Where: "line " + strconv.Itoa(n+1), Text: text})
		}
	}
	return script
}

func piecesOf(script []journal.Line) (pieces []piece) {
	for _, line := range script {
		pieces = append(pieces, piece{where: line.Where, text: line.Text})
	}
	return pieces
}

// importFile plays a roster or a script as one step. What the file held goes in the entry, for amend.
func (d *Draft) importFile(o *Outcome, bound *command.Binding) (err error) {
	typed := bound.Arg("file").Words
	end := len(typed.Tokens) - 2
	updates := end > 0 && typed.Is(end, "to") && typed.Is(end+1, "update")
	if updates {
		typed = typed.Slice(0, end)
	}
	name, before := typed.Text(), o.Position
	var notices, skipped []string
	if o.Entry.Script == nil && o.Entry.Roster == "" {
		notices, err = d.settings.Folder.readImport(name, &o.Entry)
		if err != nil {
			return err
		}
	}
	o.imported = piecesOf(o.Entry.Script)
	if o.Entry.Script == nil {
		var entries []sheet.Entry
		entries, skipped, err = sheet.Read(o.Entry.Roster, before.Rules.Model(), before.State.Roster, updates)
		if err != nil {
			return notImported(name, err, notices)
		}
		o.imported = rosterPieces(entries)
	}
	o.imported = append(o.imported, piece{where: "its newcomers", do: func(x *engine.Execution) { admit(x, bound, len(before.State.Characters)) }})
	played, err := d.playImport(o)
	if err != nil {
		return notImported(name, err, notices)
	}
	o.Entry.Record = o.Since(before)
	told := []event.Event{{What: event.Imported{File: name}}}
	for _, notice := range append(notices, skipped...) {
		told = append(told, event.Event{What: event.Noted{Text: notice}})
	}
	o.Entry.Record.Events = slices.Concat(told, played)
	return nil
}

// notImported has the notices too, since garbled letters or the wrong sheet may be why.
func notImported(name string, err error, notices []string) error {
	notes := strings.Join(append([]string{""}, notices...), "\nnote: ")
	problems, ok := errors.AsType[sheet.Problems](err)
	if ok && len(problems) > 1 {
		return fmt.Errorf("nothing was imported from %s; %w%s", name, err, notes)
	}
	return fmt.Errorf("%s, %w; nothing was imported%s", name, err, notes)
}

// playImport plays an outcome's pieces, and returns the events that are worth telling of a whole file.
func (d *Draft) playImport(o *Outcome) (told []event.Event, _ error) {
	const mostTold = 2000
	var problems sheet.Problems
	defer func() { d.answers.script = nil }()
	for d.answers.script = o.imported; len(d.answers.script) > 0; {
		p := d.answers.script[0]
		d.answers.script = d.answers.script[1:]
		events, err := d.playImported(o, p)
		if err != nil {
			problems = append(problems, fmt.Errorf("%s: %w", p.where, err))
		}
		// A script's later lines rest on this one, and a roster's seldom do.
		if err != nil && (p.do == nil || d.budget <= 0 || d.ctx.Err() != nil || len(problems) == sheet.MostProblems) {
			break
		}
		if len(told) < mostTold {
			told = append(told, events...)
		}
	}
	if problems != nil {
		return nil, problems
	}
	return told, nil
}

func (d *Draft) playImported(o *Outcome, p piece) ([]event.Event, error) {
	line, err := d.readPiece(o.Position, p)
	switch {
	case line.Form == command.Note:
		return []event.Event{{What: event.Noted{Text: line.Steps[0].Words.String()}}}, nil
	case err != nil || line.Looks:
		return nil, err
	case line.Verb == command.Import:
		return nil, errors.New("a script that is imported cannot import another; import each in turn")
	case line.Loads():
		inner := &Outcome{Position: o.Position} // its reply is not the import's
		_, err := d.advance(inner, line)
		o.Position = inner.Position
		return nil, err
	}
	x, err := d.advance(o, line)
	return highlights(x.Events()), err
}

// highlights keeps the thresholds that did something and the dice that were rolled, each with whom they turned out to be for.
func highlights(events []event.Event) (kept []event.Event) {
	var next event.Person
	for i, e := range slices.Backward(events) {
		if e.Who.ID != 0 {
			next = e.Who
		}
		switch f := e.What.(type) {
		case event.Roll, event.Faces, event.Raised:
			kept = append(kept, event.Event{Who: next, Rule: e.Rule, What: f})
		case event.Entered:
			if f.Block.Kind == "threshold" && didSomething(e, events[i+1:]) {
				kept = append(kept, event.Event{Who: e.Who, Depth: 1, What: f})
			}
		default:
		}
	}
	slices.Reverse(kept)
	return kept
}

// didSomething reports whether anything came of a block being entered, given the events that follow.
func didSomething(entered event.Event, after []event.Event) bool {
	for _, e := range after {
		switch f := e.What.(type) {
		case event.Entered:
			if e.Depth <= entered.Depth {
				return false
			}
		case event.Stat:
			if !f.Hidden && !f.Indirect {
				return e.Depth >= entered.Depth
			}
		case event.Fired, event.Consulted, event.Assigned, event.Granted: // handing out features is part of making a sheet
		default:
			return e.Depth >= entered.Depth
		}
	}
	return false
}

// Rehearse splits a script for odds. The lines before the first roll or refusal come out the same in every game, so
// they are played once, to give the start; the rest are the plan.
func (d *Draft) Rehearse(from position.Position, script string) (start position.Position, plan *Plan, err error) {
	r, err := d.rehearse(from, piecesOf(scriptOf(script)))
	return r.start, r.plan, err
}

// RehearseFight is Rehearse for the last fight that a script simulates or plays out. What follows that is left out.
// If it has none, the table's party fights those whom the script adds.
func (d *Draft) RehearseFight(from position.Position, script string, rested bool) (start position.Position, contest *Contest, err error) {
	pieces := piecesOf(scriptOf(script))
	if rested {
		pieces = slices.Insert(pieces, 0, piece{where: "resting", do: restParty})
	}
	r, err := d.rehearse(from, pieces)
	switch {
	case err != nil || r.contest != nil:
		return r.contestStart, r.contest, cmp.Or(err, r.contestRefusal)
	case from.State.Roster.Members(view.Party) == nil:
		return start, nil, errors.New("there is no fight to simulate; name its sides, or end the script with simulate WHO against WHO")
	}
	contest = r.plan.After(nil)
	contest.firstFoe = int64(len(from.State.Characters))
	return r.start, contest, r.refusal
}

func (d *Draft) rehearse(from position.Position, pieces []piece) (*rehearsal, error) {
	from.Dice.Queue = nil
	r := &rehearsal{draft: d, start: from, sample: from, plan: &Plan{}}
	return r, r.takeAll(pieces)
}

type rehearsal struct {
	draft *Draft
	start position.Position
	plan  *Plan
	// sample is one game played through, which tells the names in later lines from their comments.
	sample position.Position
	// contest is the last fight so far, to be played from contestStart.
	contest      *Contest
	contestStart position.Position
	// refusal tells of the first line that the rules refused in the sample, and contestRefusal of one before the contest.
	refusal, contestRefusal error
}

func (r *rehearsal) takeAll(pieces []piece) error {
	for _, p := range pieces {
		err := r.take(p)
		if err != nil {
			return fmt.Errorf("%s: %w", p.where, err)
		}
	}
	return nil
}

func (r *rehearsal) take(p piece) error {
	varying := r.plan.moves != nil
	line, err := r.draft.readPiece(r.sample, p)
	if line.Is(command.Simulate, command.PlayOut) {
		r.contest, r.contestStart, r.contestRefusal = r.plan.After(line.Steps[0]), r.start, r.refusal
	}
	switch {
	case err != nil && varying && line.Steps != nil: // it may fit in games other than the sample
		r.plan.layLine(line)
		return nil
	case err != nil || line.Looks:
		return err
	case line.Loads() && varying:
		return fmt.Errorf("%s must come before the first command that rolls dice; move it up", line.Verb)
	}
	next := &Outcome{Position: r.sample}
	_, err = r.draft.advance(next, line)
	settled := err == nil && next.Dice.Thrown == nil && next.Dice.Queue == nil
	switch {
	case settled && !varying:
		r.start = next.Position
	case err == nil && next.imported != nil:
		return r.takeAll(next.imported)
	case err != nil && !varying && (line.Loads() || !errors.Is(err, engine.ErrRefused)):
		return err
	default:
		r.plan.layLine(line)
	}
	if err == nil {
		r.sample = next.Position
	} else if r.refusal == nil && errors.Is(err, engine.ErrRefused) {
		r.refusal = fmt.Errorf("%s: %w", p.where, err)
	}
	return nil
}
