package session

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/runtime/internal/commands"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/journal"
	"github.com/houserule-dev/houserule/runtime/internal/render"
	"github.com/houserule-dev/houserule/runtime/internal/state"
	"github.com/houserule-dev/houserule/runtime/internal/suggest"
	"github.com/houserule-dev/houserule/runtime/internal/view"
)

// A Result is a command's answer, in words and as data.
type Result struct {
	Text   render.Text
	Record event.Record
	// Rules lists the address of each rule that ran.
	Rules []string
	// Characters is not nil after show.
	Characters []view.Character
	Shared     map[string]view.Value
	Questions  []event.Question
	Value      *event.Value
	Odds       *view.Odds
	Simulation *view.Simulation
	Quit       bool

	// change is nil if the command only looks.
	change *change
}

// Do carries out one line, and tells the subscribers if it changes anything. A blank line or a comment gives the zero Result.
func (s *Session) Do(ctx context.Context, text string) (Result, error) {
	result, err := s.workOut(ctx, text)
	if err != nil || result.change == nil {
		return result, err
	}
	err = s.commit(result.change)
	if err != nil {
		return result, err
	}
	if !result.change.isAside {
		result.Questions = view.Questions(s.Position().Read())
	}
	for _, tell := range s.subscribers {
		(*tell)(Commit{result.change.line, result.Record})
	}
	return result, nil
}

// A call is a line that is being worked out.
type call struct {
	*Session
	commands.Line
	ctx   context.Context //nolint:containedctx // it lives as long as the call
	draft *commands.Draft
	// text is the line without its comment, and step the first of its Steps.
	text string
	step *command.Step
}

// These answer the commands that, alone on a line, are no step of the game.
var (
	verbs = map[command.Verb]func(call) (Result, error){
		command.Show:     call.show,
		command.Time:     func(c call) (Result, error) { return Result{Text: render.Clock(c.Position().Table())}, nil },
		command.Help:     call.help,
		command.Why:      call.why,
		command.Log:      call.log,
		command.Undo:     call.travel,
		command.Redo:     call.travel,
		command.Roll:     call.roll,
		command.Dice:     call.queue,
		command.Simulate: call.simulate,
		command.Rules:    func(c call) (Result, error) { return Result{Text: render.Rules(c.rules())}, nil },
		command.Option:   call.options,
		command.Reload:   call.reload,
		command.Export:   func(c call) (Result, error) { return saying(c.settings.Folder.Export(c.Position(), c.Line)) },
		command.Save:     call.save,
		command.Quit:     func(call) (Result, error) { return Result{Text: render.Plain("goodbye"), Quit: true}, nil },
	}
	forms = map[command.Form]func(call) (Result, error){
		command.Note:    call.note,
		command.Eval:    call.eval,
		command.Expect:  call.expect,
		command.Refused: call.expectRefusal,
		command.Said:    call.expectSaid,
		command.Chance:  call.expectChance,
		command.WhatIf:  call.whatIf,
		command.Odds:    call.odds,
	}
)

// saying is a result that is only words.
func saying(text string, err error) (Result, error) { return Result{Text: render.Plain(text)}, err }

func (c call) rules() *model.Ruleset { return c.Position().Rules.Model() }

// workOut gives the result of a line, and leaves the table as it is.
func (s *Session) workOut(ctx context.Context, text string) (Result, error) {
	at, draft := s.Position(), commands.NewDraft(ctx, s.settings)
	line, err := draft.Read(at, text)
	if err != nil || line.Steps == nil {
		return Result{}, err
	}
	c := call{s, line, ctx, draft, command.BareAmong(text, at.State.Roster), line.Steps[0]}
	switch {
	case at.Rules.GameAlone && !c.worksUnmended():
		return Result{}, fmt.Errorf("%w\nnothing can be played until that is mended; then type reload. To play without the house rules, type rules %s", at.Rules.Problem, at.Rules.Name())
	case s.settings.DryRun && c.worksOutOdds():
		return Result{}, errors.New("odds cannot be tried out")
	case s.Waiting != nil && !c.worksWhileWaiting():
		return c.answer(line.Steps)
	case verbs[line.Verb] != nil && !line.Loads():
		return verbs[line.Verb](c)
	case forms[line.Form] != nil:
		return forms[line.Form](c)
	}
	return c.play(line.Steps, journal.Pending{Line: c.text})
}

func (c call) worksOutOdds() bool {
	return c.Verb == command.Simulate || c.Form == command.Odds || c.Form == command.Chance
}

// worksUnmended reports whether a command can do without the house rules.
func (c call) worksUnmended() bool {
	supposes := c.worksOutOdds() || c.Form == command.WhatIf || c.Form == command.Refused
	return c.Looks && !supposes || c.Form == command.Expect || c.Is(command.Save, command.Reload, command.Rules)
}

func (c call) worksWhileWaiting() bool {
	return c.Looks || c.Form == command.Expect || c.Is(command.Dice, command.Save, command.Undo)
}

// answer takes a line that is typed while a command waits.
func (c call) answer(steps []*command.Step) (Result, error) {
	pending, err := c.draft.AddAnswers(c.Waiting, steps)
	if err != nil {
		return Result{}, err
	}
	return c.resume(pending)
}

// resume plays a command that was waiting, from its start.
func (c call) resume(pending journal.Pending) (Result, error) {
	steps, err := command.ParseBare(pending.Line)
	if err != nil || len(steps) == 0 {
		return Result{}, errors.Join(err, state.ErrDamaged)
	}
	return c.play(steps, pending)
}

// play works out a step or an amendment, either of which may come to a question and be left waiting.
func (c call) play(steps []*command.Step, pending journal.Pending) (result Result, err error) {
	if !c.settings.DryRun || pending.Answers != nil {
		c.draft.Attend(pending.Answers)
	}
	amends := len(steps) == 1 && steps[0].Form == command.Amend
	if amends {
		result, err = c.amend(steps[0])
	} else {
		result, err = c.playStep(steps, pending)
	}
	switch {
	case c.draft.Waiting != nil && amends:
		return c.wait(pending, render.Plain("played again, a command asks what it did not before:")), nil
	case c.draft.Waiting != nil:
		return c.wait(pending, nil), nil
	case err == nil && c.draft.HasAnswersLeft():
		return Result{}, errors.New("that is more answers than there are questions; give one at a time")
	}
	return result, err
}

func (c call) playStep(steps []*command.Step, pending journal.Pending) (Result, error) {
	o, err := c.draft.Perform(c.at, steps, journal.Entry{Place: c.head.Last + 1, Line: pending.Line, Script: pending.Script, Roster: pending.Roster})
	if err != nil {
		return Result{}, err
	}
	result := Result{Text: o.Text(), Record: o.Entry.Record, Rules: o.Rules, change: &change{standing: c.standing, line: pending.Line}}
	var touched state.Parts
	if !c.settings.DryRun { // which is never stored
		touched = c.codec.encode(o.Position, &c.at)
	}
	result.change.parts = result.change.addStep(o, c.parts, touched)
	if c.Waiting != nil && !event.Has[event.Imported](result.Record.Events) {
		result.Record = c.Waiting.News(result.Record, o.Position)
		result.Text, result.change.line = render.Reply(result.Record), c.text
	}
	for _, e := range o.Entry.Record.Events {
		gave, ok := e.What.(event.Result)
		if ok {
			result.Value = &gave.Value
		}
	}
	return result, nil
}

// wait leaves the table waiting at the question that the draft has come to. lead goes before the reply.
func (c call) wait(pending journal.Pending, lead render.Text) Result {
	w, next := c.draft.Waiting, &change{standing: c.standing, line: c.text}
	next.Waiting = w
	next.head.Waits++
	w.Line, w.Answers, w.SoFar.State.Waiting.Step = pending.Line, pending.Answers, next.head.Waits
	record := w.Record
	if c.Waiting != nil && w.OneLine {
		record = c.Waiting.News(record, w.SoFar)
	}
	return Result{Text: render.Join(lead, render.Reply(record)), Record: record, Rules: w.Rules, change: next}
}

// aside starts a change that is no move in the game.
func (c call) aside() *change { return &change{standing: c.standing, line: c.step.Text, isAside: true} }

func (c call) note() (Result, error) {
	next := c.aside()
	next.line = "note " + c.step.Words.String()
	next.addRemark(journal.Entry{})
	return Result{Text: render.Plain("noted"), change: next}, nil
}

// roll moves the dice on, and is in the log.
func (c call) roll() (Result, error) {
	next := c.aside()
	x := c.at.Rules.Program.Begin(c.at.State, engine.Setup{Context: c.ctx, Dice: &next.at.Dice, Recorded: true})
	total := x.Value(formula.Int(x.Dice.Roll(c.Arg("n").Amounts[0])), formula.Of(formula.Number))
	result := Result{Text: render.Roll(x.Events(), total), Record: x.Record(), Value: &total, change: next}
	next.at.Dice.Thrown = nil
	next.addRemark(journal.Entry{Record: result.Record, Reply: result.Text.String()})
	_, err := x.End()
	return result, err
}

// queue sets the faces of the next dice. They are kept, but are not in the log.
func (c call) queue() (Result, error) {
	faces, err := commands.FacesIn(c.Binding)
	next := c.aside()
	if c.Waiting == nil {
		next.at.Dice.Queue = faces
	} else {
		next.Waiting = c.Waiting.WithDice(faces)
	}
	record := event.Record{Events: []event.Event{{What: event.Queued{Faces: faces}}}}
	return Result{Text: render.Reply(record), Record: record, change: next}, err
}

// Suggest lists the commands that would have worked in place of a line that was refused. It is for a Copy, which it
// does not change.
func (s Session) Suggest(line string, refusal error) (offers []suggest.Offer) {
	s.settings.DryRun = true
	if s.Waiting == nil { // an answer plays the whole command again, with the dice that it had
		s.settings.Steps = commands.TrialSteps
		s.at.Dice.Source = engine.NewGenerator(0, 2).Source // so that a trial says nothing of the next roll
	}
	if !commands.IsStillWaiting(refusal) {
		at := s.Position()
		table := &suggest.Table{Rules: at.Rules.Model(), State: &at.State, Reader: at.Read(), Log: s.lastSteps(), Try: s.try}
		offers = suggest.For(table, line, refusal)
	}
	if s.Waiting == nil || len(offers) > 0 && !command.Split(offers[0].Line).Is(0, string(command.Help)) {
		return offers
	}
	const most = 9
	offers = nil
	for _, answer := range s.Waiting.Question().Answers {
		trial, err := s.try("choose " + answer)
		if err == nil && len(offers) < most {
			offers = append(offers, suggest.Offer{Line: "choose " + answer, Preview: trial.Preview})
		}
	}
	return offers
}

// lastSteps lists those that a Copy has, oldest first.
func (s *Session) lastSteps() (steps []suggest.Step) {
	for e, err := s.store.Entry(s.head.At); err == nil; e, err = s.store.Entry(e.Basis) {
		if e.Kind == journal.Step {
			steps = append(steps, suggest.Step{Number: e.Number, Line: e.Line, Record: e.Record})
		}
	}
	slices.Reverse(steps)
	return steps
}

func (s *Session) try(line string) (suggest.Trial, error) {
	result, err := s.workOut(context.Background(), line)
	next := result.change
	if err != nil || next == nil || next.isAside {
		return suggest.Trial{After: s.Position().Read()}, err
	}
	rolled := len(next.entries) == 1 && next.entries[0].Faces != nil
	return suggest.Trial{Preview: render.Preview(result.Text, result.Record, rolled), Rolls: rolled, After: next.Position().Read()}, nil
}
