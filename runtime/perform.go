package runtime

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/journal"
	"github.com/houserule-dev/houserule/runtime/internal/report"
	"github.com/houserule-dev/houserule/runtime/internal/roster"
)

// A run is the work of one command, which may take many lines: an import, or the replay after an amend. It
// changes nothing at the table; it only works out where the lines lead.
type run struct {
	*Table
	ctx    context.Context //nolint:containedctx // it lives as long as the call
	budget int
	quiet  bool // no trace is wanted
}

func (t *Table) newRun(ctx context.Context) *run {
	return &run{Table: t, ctx: ctx, budget: engine.Budget}
}

// An outcome is where a line led, and what there is to say and to store about it.
type outcome struct {
	position
	reply Reply
	entry journal.Entry
}

// perform works out one line. script is what the line imported when it was first played, if it is being replayed.
// The outcome is never nil, though after an error it tells only which rules ran.
func (r *run) perform(from position, steps []*command.Step, script []journal.Line) (*outcome, error) {
	o := &outcome{position: from}
	if len(steps) == 1 && steps[0].Form == command.Plain {
		bound, err := from.view().Bind(steps[0])
		switch {
		case err != nil:
			return o, err
		case bound.Phrase.Verb == command.Import:
			return o, r.load(o, bound.Arg("file").Words.Text(), script)
		case changesRules(bound):
			return o, r.changeRules(o, bound)
		}
	}
	return o, r.play(o, steps)
}

func (r *run) play(o *outcome, steps []*command.Step) (err error) {
	p, before := o.player, o.state
	var trace *engine.Trace
	if !r.quiet {
		trace = &engine.Trace{}
	}
	o.dice.Recording = true
	p.Begin(before, engine.Setup{Context: r.ctx, Dice: &o.dice, Trace: trace, Steps: r.budget})
	if p.Play(steps...); r.options.Invariants {
		p.CheckInvariants()
	}
	r.budget = p.Left()
	if o.state, err = p.End(); r.quiet {
		return err
	}
	for _, rule := range trace.Ran {
		o.reply.Rules = append(o.reply.Rules, rule.Address)
	}
	if err != nil {
		return err
	}
	o.reply.Text, o.reply.Questions = report.Reply(p.Machine, before, trace), questionsOf(p.Machine)
	o.entry.Why = report.Why(p.Machine, trace)
	o.entry.Forced = slices.ContainsFunc(trace.Events, func(e engine.Event) bool { return e.Kind == engine.Forced })
	return nil
}

// load carries out an import.
func (r *run) load(o *outcome, name string, script []journal.Line) (err error) {
	var notes []string
	if script == nil {
		script, notes, err = r.read(o.position, name)
		if notes != nil { // garbled letters may be why the import fails
			defer func(note string) {
				if err != nil {
					err = fmt.Errorf("%w\n%s", err, note)
				}
			}(notes[0])
		}
		if err != nil {
			return err
		}
	}
	before, quiet := o.position, r.quiet
	defer func() { r.quiet = quiet }()
	r.quiet = true
	for _, line := range script {
		steps, err := command.Parse(line.Text)
		switch verb := o.verbOf(steps); {
		case err != nil || len(steps) == 0:
		case steps[0].Form == command.Note:
			notes = append(notes, "note: "+steps[0].Words.String())
		case verb == command.Import:
			err = errors.New("a script that is imported cannot import another; import each in turn")
		case !onlyLooks(steps[0].Form, verb):
			var next *outcome
			next, err = r.perform(o.position, steps, nil)
			o.position = next.position
		}
		if err != nil {
			return fmt.Errorf("%s, %s: %w; nothing was imported", name, line.Where, err)
		}
	}
	o.entry.Script, o.entry.Why = script, "imported "+name+", as "+words.Count(len(script), "command")
	o.reply.Text, o.reply.Questions = strings.Join(slices.Concat([]string{"imported " + name}, notes, o.since(before)), "\n"), questionsOf(o.view().Machine)
	return nil
}

// verbOf gives the built-in command that a line consists of, if it does.
func (p *position) verbOf(steps []*command.Step) command.Verb {
	if len(steps) == 1 && steps[0].Form == command.Plain {
		if bound, err := p.view().Bind(steps[0]); err == nil && (changesRules(bound) || bound.Phrase.Verb != command.Rules && bound.Phrase.Verb != command.Option) {
			return bound.Phrase.Verb
		} else if err == nil {
			return command.Show
		}
	}
	return ""
}

// onlyLooks reports whether a command is there for its reply alone, and so has no part in a script that is played unseen.
func onlyLooks(form command.Form, verb command.Verb) bool {
	return slices.Contains([]command.Form{command.Eval, command.WhatIf, command.Odds, command.Refused, command.Said, command.Note}, form) ||
		slices.Contains([]command.Verb{command.Show, command.Why, command.Log, command.Help, command.Quit}, verb)
}

func (r *run) read(at position, name string) (script []journal.Line, notes []string, err error) {
	path, err := r.reach(name)
	if err != nil {
		return nil, nil, err
	}
	data, err := words.ReadFile(path)
	if err != nil {
		return nil, nil, err
	}
	if line, guessed := words.Guessed(data); guessed {
		notes = []string{fmt.Sprintf("note: %s, line %d: %s", name, line, words.GuessedEncoding)}
	}
	text, err := words.Decode(data)
	switch kind := strings.ToLower(filepath.Ext(name)); {
	case slices.Contains([]string{".xlsx", ".xls", ".ods", ".numbers"}, kind):
		err = errors.New("a spreadsheet's own format cannot be read; save it as CSV")
	case kind == ".hcl":
		err = errors.New("this is a rule file; to play by it, type rules " + name)
	case err != nil:
	case kind != ".play":
		script, err = roster.Read(text, at.rules.Model(), at.state.Roster)
	default:
		script = []journal.Line{}
		for n, line := range strings.Split(text, "\n") {
			if strings.TrimSpace(line) != "" {
				script = append(script, journal.Line{Where: "line " + strconv.Itoa(n+1), Text: line})
			}
		}
	}
	if err != nil {
		return nil, notes, fmt.Errorf("%s, %w; nothing was imported", name, err)
	}
	return script, notes, nil
}

// since words how a position differs from an earlier one.
func (p *position) since(before position) (lines []string) {
	m := p.view().Machine
	if !p.declaresLike(before.book) {
		return []string{report.Rules(m.Rules)}
	}
	for i, option := range m.Rules.Options {
		if !option.Value.Equal(before.rules.Model().Options[i].Value) {
			lines = append(lines, report.Options(m.Rules, option.Name))
		}
	}
	lines = append(lines, report.Differences(m, before.state)...)
	if f, was := p.state.Fight, before.state.Fight; f.Round > 0 && (f.Round != was.Round || f.Turn != was.Turn) {
		lines = append(lines, report.Turn(m))
	}
	if len(p.state.Questions) != len(before.state.Questions) {
		lines = append(lines, report.Questions(m, 3)...)
	}
	return lines
}
