package commands

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/disk"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/journal"
	"github.com/houserule-dev/houserule/runtime/internal/sheet"
)

// A line is a piece of a file: the text of a command, or what a roster's cell does.
type line struct {
	where, text string
	do          func(*engine.Execution)
}

// importFile plays a roster or a script as one step. What the file held goes in the entry, for amend.
func importFile(d *Draft, o *Outcome, bound *command.Binding) error {
	typed := bound.Arg("file").Words
	end := len(typed.Tokens) - 2
	updates := end > 0 && typed.Is(end, "to") && typed.Is(end+1, "update")
	if updates {
		typed = typed.Slice(0, end)
	}
	name := typed.Text()
	var notices []string
	var err error
	if o.Entry.Script == nil && o.Entry.Roster == "" {
		notices, err = readImport(d.settings.Folder, name, &o.Entry)
		if err != nil {
			return err
		}
	}
	before := o.Position
	played, err := playImport(d, o, updates)
	if err != nil {
		return notImported(name, err, notices)
	}
	o.Entry.Record = o.Since(before)
	o.Entry.Record.Events = slices.Concat([]event.Event{{What: event.Imported{File: name}}}, noted(notices), played)
	return nil
}

// notImported has the notices too, since garbled letters or the wrong sheet may be why.
func notImported(name string, err error, notices []string) error {
	var notes strings.Builder
	for _, notice := range notices {
		notes.WriteString("\nnote: " + notice)
	}
	problems, ok := errors.AsType[sheet.Problems](err)
	if ok && len(problems) > 1 {
		return fmt.Errorf("nothing was imported from %s; %w%s", name, err, notes.String())
	}
	return fmt.Errorf("%s, %w; nothing was imported%s", name, err, notes.String())
}

func noted(notices []string) (events []event.Event) {
	for _, notice := range notices {
		events = append(events, event.Event{What: event.Noted{Text: notice}})
	}
	return events
}

// readImport puts what a file holds into an entry, and gives what the user should know of how it was read.
func readImport(folder Folder, name string, entry *journal.Entry) (notices []string, err error) {
	path, err := folder.path(name)
	if err != nil {
		return nil, err
	}
	data, err := disk.Read(path)
	if err != nil {
		return nil, err
	}
	text, notices, err := sheet.Text(name, data)
	switch ending := strings.ToLower(filepath.Ext(name)); {
	case ending == ".hcl":
		return nil, notImported(name, errors.New("this is a rule file; to play by it, type rules "+name), nil)
	case err != nil:
		return nil, notImported(name, err, nil)
	case ending == ".play":
		entry.Script = scriptOf(text)
	default:
		entry.Roster = text
	}
	for i, notice := range notices {
		notices[i] = name + ", " + notice
	}
	return notices, nil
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

func linesOf(script []journal.Line) (lines []line) {
	for _, l := range script {
		lines = append(lines, line{where: l.Where, text: l.Text})
	}
	return lines
}

// playImport plays what an entry holds, and returns the events that are worth telling of a whole file.
func playImport(d *Draft, o *Outcome, updates bool) (told []event.Event, err error) {
	const mostTold = 2000
	o.imported = linesOf(o.Entry.Script)
	if o.Entry.Script == nil {
		entries, notices, err := sheet.Read(o.Entry.Roster, o.Position.Rules.Model(), o.State.Roster, updates)
		if err != nil {
			return nil, err
		}
		o.imported = rosterLines(entries)
		told = noted(notices)
	}
	var problems sheet.Problems
	defer func() { d.answers.script = nil }()
	for d.answers.script = o.imported; len(d.answers.script) > 0; {
		l := d.answers.script[0]
		d.answers.script = d.answers.script[1:]
		events, err := playImported(d, o, l)
		if err != nil {
			problems = append(problems, fmt.Errorf("%s: %w", l.where, err))
		}
		// A script's later lines rest on this one, and a roster's seldom do.
		if err != nil && (l.do == nil || d.budget <= 0 || d.ctx.Err() != nil || len(problems) == sheet.MostProblems) {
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

func playImported(d *Draft, o *Outcome, l line) ([]event.Event, error) {
	plan := &Plan{}
	c, steps, bound, err := d.read(o, l)
	switch {
	case err != nil:
		return nil, err
	case c.Form == command.Note:
		return []event.Event{{What: event.Noted{Text: steps[0].Words.String()}}}, nil
	case c.Looks:
		return nil, nil
	case c.Verb == command.Import:
		return nil, errors.New("a script that is imported cannot import another; import each in turn")
	case c.Prepare != nil:
		inner := &Outcome{Position: o.Position}
		err := c.Prepare(d, inner, bound)
		o.Position = inner.Position
		return nil, err
	}
	plan.layLine(l, steps)
	x, err := d.play(o, plan)
	return highlights(x.Events()), err
}

// read finds the command on a line of a file. A blank line only looks.
func (d *Draft) read(o *Outcome, l line) (*Command, []*command.Step, *command.Binding, error) {
	if l.do != nil {
		return ordinary, nil, nil, nil
	}
	steps, err := command.ParseAmong(l.text, o.State.Roster)
	if len(steps) == 0 {
		return &Command{Looks: true}, nil, nil, err
	}
	c, bound, err := d.route(o.Position, steps)
	return c, steps, bound, err
}

func (plan *Plan) layLine(l line, steps []*command.Step) {
	plan.lay(steps)
	if l.do != nil {
		plan.add(move{text: l.where, do: func(_ *Player, x *engine.Execution) { l.do(x) }})
	}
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
