package commands

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/journal"
	"github.com/houserule-dev/houserule/runtime/internal/position"
	"github.com/houserule-dev/houserule/runtime/internal/render"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// A Waiting is a command that has stopped at a question. Nothing of it is the table's yet: each answer plays it
// again From where it began, with the same dice, and so brings it to the next question or to its end.
type Waiting struct {
	journal.Pending
	From position.Position
	// SoFar is the table at the question, and Record what has happened up to it.
	SoFar  position.Position
	Record event.Record
	// told counts the events before the question, which the GM has had in replies.
	told int
}

// Question is what the command waits for.
func (w *Waiting) Question() event.Question { return w.SoFar.Read().Question(*w.SoFar.State.Waiting) }

// stillWaiting refuses a line that would change the table under a command that waits.
type stillWaiting struct{ *Waiting }

func (e stillWaiting) Is(target error) bool { return target == engine.ErrRefused }

func (e stillWaiting) Error() string {
	return fmt.Sprintf("%s is waiting for an answer: %s Choose one first, or undo to drop that command", words.Quote(e.Line), e.Question().Wording())
}

// IsStillWaiting reports whether a line was refused only because another command waits.
func IsStillWaiting(err error) bool {
	_, is := errors.AsType[stillWaiting](err)
	return is
}

// answers is where a draft finds the answers that its command needs, in the order in which it looks.
type answers struct {
	// earlier is those that a step was given the first time, if it is being amended. Each is for one question only.
	earlier []journal.Answer
	// script is what is left of an import, whose lines answer as they would at the prompt.
	script []line
	// typed is those given while the command waited, in order.
	typed []journal.Answer
	// used is all but the script's, for the step's entry.
	used []journal.Answer
}

// ask is the draft's engine.Asker, for an execution that rolls the dice of at.
func (d *Draft) ask(at *position.Position, x *engine.Execution, q state.Question) (*model.Answer, []engine.Given) {
	asked, who := x.Program.Asking(q).Address, x.Name(q.Who)
	i := slices.IndexFunc(d.answers.earlier, func(a journal.Answer) bool { return a.Asked == asked && a.Who == who })
	if i >= 0 {
		answer := d.answers.earlier[i]
		d.answers.earlier = slices.Delete(slices.Clone(d.answers.earlier), i, i+1)
		a, given, err := readAnswer(x, q, answer)
		if err == nil { // and otherwise it is no longer on offer, so the question is put again
			d.answers.used = append(d.answers.used, answer)
			return a, given
		}
	}
	answer, found := d.answerInScript(at.Rules, x)
	if !found && len(d.answers.typed) == 0 {
		return nil, nil
	}
	if !found {
		answer = d.answers.typed[0]
		d.answers.typed = d.answers.typed[1:]
		if answer.Dice != nil {
			at.Dice.Queue = answer.Dice
		}
		d.answers.used = append(d.answers.used, journal.Answer{Asked: asked, Who: who, Text: answer.Text, Forced: answer.Forced})
	}
	a, given, err := readAnswer(x, q, answer)
	switch {
	case errors.Is(err, errNotOnOffer):
		x.Reject("%s", err)
	case err != nil:
		x.Abort(notAnAnswer{err})
	}
	return a, given
}

var errNotOnOffer = errors.New("that is not on offer")

// notAnAnswer is a refusal that no rule made, and that force cannot overrule.
type notAnAnswer struct{ error }

func (notAnAnswer) Is(target error) bool { return target == engine.ErrRefused }

// readAnswer finds which of a question's answers was meant. One that is forced forces the rest of the command too.
func readAnswer(x *engine.Execution, q state.Question, answer journal.Answer) (*model.Answer, []engine.Given, error) {
	text := command.Split(answer.Text)
	for i := range text.Tokens {
		if i > 0 && text.Is(i, "for") && characterIn(binderOf(x), text.From(i+1)) == q.Who {
			text = text.Slice(0, i)
			break
		}
	}
	a, given, err := bindAnswer(x, q, text)
	if err != nil {
		return nil, nil, err
	}
	if !x.Decisions.Allows(q, a, given) {
		refusal := fmt.Errorf("%w for %s; choose %s", errNotOnOffer, x.Name(q.Who), words.Or(x.Read().Question(q).Answers))
		if !answer.Forced {
			return nil, nil, refusal
		}
		x.Tell(0, event.Overruled{Text: refusal.Error()})
	}
	x.Decisions.Forced = x.Decisions.Forced || answer.Forced
	x.Forcing = x.Forcing || answer.Forced
	return a, given, nil
}

// answerInScript plays an import's next lines, for as long as they would work while a command waits, up to an answer.
func (d *Draft) answerInScript(rules position.Rules, x *engine.Execution) (answer journal.Answer, found bool) {
	for len(d.answers.script) > 0 && x.OK() {
		c, steps, _, err := d.read(&Outcome{Position: position.Position{Rules: rules, State: x.State}}, d.answers.script[0])
		answer, found = journal.Answer{}, false
		if err == nil && len(steps) == 1 {
			answer, found = d.answerIn(x.Program, &x.State, steps[0])
		}
		switch {
		case err != nil:
			return answer, false
		case c.Verb == command.Dice || c.Form == command.Expect:
			PlanOf(steps).moves[0].do(&d.player, x)
		case !found && !c.Looks:
			return answer, false
		}
		d.answers.script = d.answers.script[1:]
		if found {
			break
		}
	}
	return answer, found
}

// answerIn reads a choose, which may be forced.
func (d *Draft) answerIn(program *engine.Program, game *state.State, step *command.Step) (answer journal.Answer, isAnswer bool) {
	if step.Form == command.Force && len(step.Body) == 1 {
		answer, isAnswer = d.answerIn(program, game, step.Body[0])
		answer.Forced = true
		return answer, isAnswer
	}
	if step.Form != command.Plain {
		return answer, false
	}
	bound, _, err := d.player.bind(program, game, step)
	if err != nil || bound.Phrase.Verb != command.Choose {
		return answer, false
	}
	return journal.Answer{Text: bound.Arg("answer").Words.String()}, true
}

// pause keeps what there is to show of an execution that has stopped at a question.
func (d *Draft) pause(o *Outcome, x *engine.Execution) error {
	w := &Waiting{told: max(0, len(x.Events())-1), Record: x.Record()}
	w.Script, w.Roster = o.Entry.Script, o.Entry.Roster
	// The stored form has none of the marks that the engine leaves on a state in the middle of a command.
	soFar, err := o.With(x.Encode(o.Position.Rules.Model(), &o.State))
	if err != nil {
		return err
	}
	soFar.State.Waiting = x.Waiting
	soFar.Dice.Thrown, soFar.Dice.Replay = nil, nil
	w.SoFar = soFar
	w.Record.Open = &event.Backlog{First: []event.Question{w.Question()}, Total: 1}
	d.waiting = w
	d.budget = 0 // so that no further line of an import is played
	return engine.ErrWaits
}

// goOn takes a line that is typed while a command waits: an answer, perhaps after dice, or several.
func (d *Draft) goOn(s Session, w *Waiting, steps []*command.Step, line string) (Result, error) {
	pending := w.Pending
	for _, step := range steps {
		answer, isAnswer := d.answerIn(w.SoFar.Rules.Program, &w.SoFar.State, step)
		if isAnswer {
			answer.Dice, pending.Dice = pending.Dice, nil
			pending.Answers = append(slices.Clip(pending.Answers), answer)
			continue
		}
		c, bound, err := d.route(w.SoFar, []*command.Step{step})
		if err != nil || c.Verb != command.Dice {
			return Result{}, stillWaiting{w}
		}
		pending.Dice, err = facesIn(bound)
		if err != nil {
			return Result{}, err
		}
	}
	if pending.Dice != nil {
		return Result{}, errors.New("dice must come before the answer that rolls them; put it first, or on a line of its own")
	}
	return d.resume(s, w.From, pending, &resumption{w, line})
}

// A resumption is a command that was waiting, and the line that has set it going again.
type resumption struct {
	*Waiting
	line string
}

// news is the part of a command's record that came after the last question.
func (r *resumption) news(record event.Record, now position.Position) event.Record {
	record.Events = record.Events[min(r.told, len(record.Events)):]
	record.Net = now.Since(r.SoFar).Net
	return record
}

// resume plays a command that was waiting, from its start.
func (d *Draft) resume(s Session, from position.Position, pending journal.Pending, resumed *resumption) (Result, error) {
	steps, err := command.ParseBare(pending.Line)
	if err != nil || len(steps) == 0 {
		return Result{}, errors.Join(err, state.ErrDamaged)
	}
	c, bound, err := d.route(from, steps)
	if err != nil {
		return Result{}, err
	}
	d.answers.typed = pending.Answers
	return carryOut(c, Call{d.ctx, s, d, steps, steps[0], bound}, from, pending, resumed)
}

// leaveWaiting leaves the table waiting at the question that a draft has come to.
func leaveWaiting(c Call, from position.Position, pending journal.Pending, resumed *resumption) (Result, error) {
	w := c.Draft.waiting
	w.From, w.Line, w.Answers = from, pending.Line, pending.Answers
	err := c.Draft.Finish()
	if err != nil {
		return Result{}, err
	}
	line, record := pending.Line, w.Record
	if resumed != nil {
		line = resumed.line
	}
	if resumed != nil && c.Draft.executions == 1 {
		record = resumed.news(record, w.SoFar)
	}
	text := render.Reply(record)
	if c.Step.Form == command.Amend {
		text = render.Join(render.Plain("played again, a command asks what it did not before:"), text)
	}
	result := resultOf(text, record, w.SoFar)
	result.Rules = c.Draft.ran
	return result, c.Session.Wait(line, record, w)
}

// errOnlyTried stops a draft that is trying, just short of storing its command.
var errOnlyTried = errors.New("expected a refusal, but the answer goes through")

// Finish fails unless a draft's command may now be stored.
func (d *Draft) Finish() error {
	switch {
	case len(d.answers.typed) > 0:
		return errors.New("that is more answers than there are questions; give one at a time")
	case d.trying:
		return errOnlyTried
	}
	return nil
}

// Restore brings back the command that a campaign was left waiting on, or gives nil if that comes to no question. It
// stores nothing.
func Restore(ctx context.Context, s Session, pending journal.Pending) *Waiting {
	d := NewDraft(ctx, s.Settings())
	d.trying = true
	_, _ = d.resume(s, s.Position(), pending, nil) // why it fails is no help to the GM
	if d.waiting != nil {
		d.waiting.Pending = pending
		if pending.Dice != nil {
			d.waiting.SoFar.Dice.Queue = pending.Dice
		}
	}
	return d.waiting
}
