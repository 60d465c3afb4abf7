package commands

import (
	"errors"
	"fmt"
	"slices"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/journal"
	"github.com/houserule-dev/houserule/runtime/internal/position"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// choose answers the oldest question of whoever is named, or of anyone. In a step that is played again, it answers
// the question that it did the first time.
func (p *Player) choose(x *engine.Execution, bound *command.Binding) {
	if x.Waiting != nil {
		x.Abort(errors.New("an answer to a command that waits cannot be supposed; give it, and undo if need be"))
	}
	answer, whose := splitAnswer(x, bound.Arg("answer").Words)
	at := slices.IndexFunc(x.Questions, func(q state.Question) bool { return whose == 0 || q.Who == whose })
	if len(p.settledBefore) > 0 {
		was := p.settledBefore[0]
		p.settledBefore = p.settledBefore[1:]
		at = slices.IndexFunc(x.Questions, func(q state.Question) bool { return was.Is(settled(x, q)) })
		if at < 0 {
			x.Reject("the question that it answered for %s would not be open", was.Who)
		}
	}
	switch {
	case at < 0 && whose != 0:
		x.Reject("there is no open question for %s", x.Name(whose))
	case at < 0:
		x.Reject("there is no open question")
	}
	x.Spend(bindCost)
	if !x.OK() {
		return
	}
	a, given, err := bindAnswer(x, x.Questions[at], answer)
	if err != nil {
		x.Reject("%s", err)
		return
	}
	if p.recording {
		p.settled = append(p.settled, settled(x, x.Questions[at]))
	}
	x.Choices.Choose(at, a, given)
}

func settled(x *engine.Execution, q state.Question) journal.Settled {
	return journal.Settled{Who: x.Name(q.Who), Choice: x.Program.ChoiceOf(q).Name, Step: q.Step}
}

// bindAnswer finds which of a question's answers some words give, and rolls its values.
func bindAnswer(x *engine.Execution, q state.Question, answer command.Sentence) (*model.Answer, []engine.Given, error) {
	choice := x.Program.ChoiceOf(q)
	chosen, err := binderOf(x).Bind(answer, choice.Phrases)
	if err != nil {
		posed := x.Read().Question(q)
		return nil, nil, fmt.Errorf("%s is not an answer to: %s Choose %s", words.Quote(answer.String()), posed.Wording(), words.Or(posed.Answers))
	}
	a := choice.Answers[chosen.Phrase.Owner]
	owners := ownersIn([]int64{q.Who}, actorsIn(chosen))
	return a, owners.findIn(x, a.Params, arguments(x, a.Params, chosen.Args)), nil
}

var (
	oneCharacter      = command.Slot{Field: formula.Field{Type: formula.Of(formula.Character)}}
	severalCharacters = command.Slot{Field: oneCharacter.Field, Mode: command.Several}
)

// characterIn gives the character that some words name, or 0.
func characterIn(binder command.Binder, s command.Sentence) int64 {
	named, err := binder.Value(oneCharacter, s)
	if err != nil {
		return 0
	}
	return named.Who()[0]
}

// charactersIn lists those whom some words name, or gives nil.
func charactersIn(binder command.Binder, s command.Sentence) []int64 {
	named, err := binder.Value(severalCharacters, s)
	if err != nil {
		return nil
	}
	return named.Who()
}

// splitAnswer takes "for WHO" off the end of an answer, unless those words are part of the answer itself.
func splitAnswer(x *engine.Execution, s command.Sentence) (answer command.Sentence, whose int64) {
	at := len(s.Tokens) - 2
	for at > 0 && !s.Is(at, "for") {
		at--
	}
	if at <= 0 {
		return s, 0
	}
	binder := binderOf(x)
	whose = characterIn(binder, s.From(at+1))
	if slices.ContainsFunc(x.Questions, func(q state.Question) bool { return q.Who == whose }) {
		return s.Slice(0, at), whose
	}
	isWholeAnswer := answersOldest(x, s)
	binder.Everyday = !isWholeAnswer // a mere word of somebody's name does not end an answer such as "Out for Blood"
	named, err := binder.Value(oneCharacter, s.From(at+1))
	if err == nil {
		return s.Slice(0, at), named.Who()[0]
	}
	if !isWholeAnswer {
		x.Abort(err)
	}
	return s, 0
}

func answersOldest(x *engine.Execution, s command.Sentence) bool {
	if len(x.Questions) == 0 {
		return false
	}
	_, err := binderOf(x).Bind(s, x.Program.Rules.Choices[x.Questions[0].Choice].Phrases)
	return err == nil
}

// A Waiting is a command that has stopped at a question. Nothing of it is the table's yet: each answer plays it
// again from where it began, with the same dice, and so brings it to the next question or to its end.
type Waiting struct {
	journal.Pending
	// SoFar is the table at the question, and Rules lists those that ran up to it.
	SoFar position.Position
	Rules []string
	// Record is what has happened up to it: in the whole command if that is OneLine, and otherwise in its last line.
	Record  event.Record
	OneLine bool
	// told counts the events before the question, which the GM has had in replies.
	told int
}

// Question is what the command waits for.
func (w *Waiting) Question() event.Question { return w.SoFar.Read().Question(*w.SoFar.State.Waiting) }

// WithDice is the same command, with some faces typed for the rolls that follow its next answer.
func (w Waiting) WithDice(faces []int64) *Waiting {
	w.SoFar.Dice.Queue = faces
	w.Dice = append([]int64{}, faces...) // not nil, since dice alone forgets the faces
	return &w
}

// News is the part of the command's record that came after this question, once it has gone on to another position.
func (w *Waiting) News(record event.Record, now position.Position) event.Record {
	record.Events = record.Events[min(w.told, len(record.Events)):]
	record.Net = now.Since(w.SoFar).Net
	return record
}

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
	script []piece
	// typed is those given while the command waited, in order.
	typed []journal.Answer
	// used is all but the script's, for the step's entry.
	used []journal.Answer
}

// Attend lets a draft put questions to someone, who has given some answers already.
func (d *Draft) Attend(given []journal.Answer) { d.attended, d.answers.typed = true, given }

// HasAnswersLeft reports whether the command came to fewer questions than that.
func (d *Draft) HasAnswersLeft() bool { return len(d.answers.typed) > 0 }

// AddAnswers reads a line that is typed while a command waits: an answer, perhaps after dice, or several.
func (d *Draft) AddAnswers(w *Waiting, steps []*command.Step) (journal.Pending, error) {
	pending := w.Pending
	for _, step := range steps {
		answer, isAnswer := d.answerIn(w.SoFar, step)
		if isAnswer {
			answer.Dice, pending.Dice = pending.Dice, nil
			pending.Answers = append(slices.Clip(pending.Answers), answer)
			continue
		}
		line, err := d.Route(w.SoFar, []*command.Step{step})
		if err != nil || line.Verb != command.Dice {
			return pending, stillWaiting{w}
		}
		faces, err := FacesIn(line.Binding)
		if err != nil {
			return pending, err
		}
		pending.Dice = w.WithDice(faces).Dice
	}
	if pending.Dice != nil {
		return pending, errors.New("dice must come before the answer that rolls them; put it first, or on a line of its own")
	}
	return pending, nil
}

// answerIn reads a choose, which may be forced.
func (d *Draft) answerIn(at position.Position, steps ...*command.Step) (answer journal.Answer, isAnswer bool) {
	for len(steps) == 1 && steps[0].Form == command.Force {
		steps, answer.Forced = steps[0].Body, true
	}
	line, _ := d.Route(at, steps) // a mistake is no answer
	if line.Verb == command.Choose {
		answer.Text = line.Arg("answer").Words.String()
	}
	return answer, line.Verb == command.Choose
}

// ask is the draft's engine.Asker, for an execution that rolls the dice of o.
func (d *Draft) ask(o *Outcome, x *engine.Execution, q state.Question) (*model.Answer, []engine.Given) {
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
	answer, found := d.answerInScript(o.Position.Rules, x)
	if !found && len(d.answers.typed) == 0 {
		return nil, nil
	}
	if !found {
		answer = d.answers.typed[0]
		d.answers.typed = d.answers.typed[1:]
		if answer.Dice != nil {
			o.Dice.Queue = answer.Dice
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
	for len(d.answers.script) > 0 && x.OK() && !found {
		at := position.Position{Rules: rules, State: x.State}
		line, err := d.readPiece(at, d.answers.script[0])
		switch {
		case err != nil || line.cell != nil:
			return answer, false
		case line.Verb == command.Dice || line.Form == command.Expect:
			d.player.step(x, line.Steps[0])
		case !line.Looks:
			answer, found = d.answerIn(at, line.Steps...)
			if !found {
				return answer, false
			}
		}
		d.answers.script = d.answers.script[1:]
	}
	return answer, found
}

// pause keeps what there is to show of an execution that has stopped at a question.
func (d *Draft) pause(o *Outcome, x *engine.Execution) error {
	w := &Waiting{told: max(0, len(x.Events())-1), Record: x.Record(), Rules: o.Rules, OneLine: d.executions == 1}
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
	d.Waiting = w
	d.budget = 0 // so that no further line of an import is played
	return engine.ErrWaits
}
