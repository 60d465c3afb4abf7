package engine

import (
	"fmt"
	"slices"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

const mostQuestions = 50_000

var errQuestions = fmt.Errorf("that is over the limit of %d open questions; answer some first", mostQuestions)

// choices keeps the queue of open questions.
type choices struct {
	x *Execution
	// behind is how many questions a new one goes ahead of.
	behind int
	step   int64
}

func (cs *choices) ask(q state.Question) {
	x := cs.x
	if len(x.Questions) >= mostQuestions {
		x.Fail(errQuestions)
	}
	x.need(q.Who)
	x.Spend(20 + cs.behind)
	if !x.OK() {
		return
	}
	fallback := cs.onlyFallback(q)
	if fallback != nil {
		cs.answer(q, fallback, nil)
		return
	}
	q.Step = cs.step
	x.Questions = slices.Insert(x.draft.questions(), max(0, len(x.Questions)-cs.behind), q)
	if x.tracing {
		choice := x.Program.Rules.Choices[q.Choice]
		x.recorder.note(q.Who, event.Asked{Choice: SourceOf(choice.About), Name: choice.Name})
	}
}

// dismiss drops a character's questions of one choice, or of every choice if it is -1.
func (cs *choices) dismiss(id int64, choice int) {
	x := cs.x
	matches := func(q state.Question) bool { return q.Who == id && (choice < 0 || q.Choice == choice) }
	x.Spend(len(x.Questions))
	if x.OK() && slices.ContainsFunc(x.Questions, matches) {
		x.Questions = slices.DeleteFunc(x.draft.questions(), matches)
	}
}

// Choose answers the question at a position. A question that the answer asks takes its place in the queue.
func (cs *choices) Choose(at int, a *model.Answer, given []Given) {
	x, q := cs.x, cs.x.Questions[at]
	if !cs.allows(q, a, given) {
		x.Refuse("that is not on offer for " + x.Name(q.Who) + "; choose " + words.Or(x.Read().Question(q).Answers))
	}
	cs.resolve(at, a, given)
	// The answer may have used up what later questions could offer.
	for i := 0; i < len(x.Questions) && x.Spend(1); i++ {
		if x.Questions[i].Who != q.Who {
			continue
		}
		fallback := cs.onlyFallback(x.Questions[i])
		if fallback != nil {
			cs.resolve(i, fallback, nil)
			i = -1
		}
	}
}

// answerByDefault answers each open question whose choice says how, and those that the answers ask.
func (cs *choices) answerByDefault() {
	x := cs.x
	for i := 0; i < len(x.Questions) && x.Spend(4); i++ {
		a, given := cs.defaultFor(x.Questions[i])
		if a == nil {
			continue
		}
		x.rules.automatic = true
		cs.Choose(i, a, given)
		x.rules.automatic = false
		i = -1 // an answer can dismiss any question
	}
}

// TryAnswers answers every open question, and those that the answers ask, each with the nth of its offers, counting
// round. It gives the most offers that one had. A question whose answers cannot be listed is left open.
func (cs *choices) TryAnswers(n int) (mostOffers int) {
	type offer struct {
		answer *model.Answer
		given  []Given
	}
	x := cs.x
	for len(x.Questions) > 0 && x.Spend(100) {
		var offers []offer
		q := x.Questions[0]
		for _, a := range x.Program.Rules.Choices[q.Choice].Answers {
			for _, v := range x.Program.fewValues[a] {
				offers = append(offers, offer{a, []Given{{0, v}}})
			}
			if !slices.ContainsFunc(a.Params, func(p *model.Param) bool { return !p.Field.Optional }) {
				offers = append(offers, offer{answer: a})
			}
		}
		offers = slices.DeleteFunc(offers, func(o offer) bool { return !cs.allows(q, o.answer, o.given) })
		if len(offers) == 0 {
			break
		}
		mostOffers = max(mostOffers, len(offers))
		chosen := offers[n%len(offers)]
		cs.Choose(0, chosen.answer, chosen.given)
	}
	return mostOffers
}

// defaultFor gives the first of a choice's defaults that is on offer, or nil. A param with no default of its own
// takes the first of its values that is.
func (cs *choices) defaultFor(q state.Question) (*model.Answer, []Given) {
	for _, a := range cs.x.Program.Rules.Choices[q.Choice].Defaults {
		values := cs.x.Program.fewValues[a]
		if values == nil || a.Params[0].Field.Optional {
			if cs.allows(q, a, nil) {
				return a, nil
			}
			continue
		}
		for _, v := range values {
			given := []Given{{0, v}}
			if cs.allows(q, a, given) {
				return a, given
			}
		}
	}
	return nil, nil
}

func (cs *choices) resolve(at int, a *model.Answer, given []Given) {
	x, q := cs.x, cs.x.Questions[at]
	x.Questions = slices.Delete(x.draft.questions(), at, at+1)
	cs.behind = len(x.Questions) - at
	cs.answer(q, a, given)
	cs.behind = 0
}

// await asks a question that the command waits for, runs the answer there and then, and gives its result.
func (cs *choices) await(q state.Question) formula.Value {
	a, given := cs.x.Decisions.choose(q)
	if a == nil {
		return formula.Value{}
	}
	return cs.answer(q, a, given)
}

func (cs *choices) answer(q state.Question, a *model.Answer, given []Given) (result formula.Value) {
	x := cs.x
	frame := cs.frame(q, a.Slots)
	x.rules.give(frame, a.Params, given)
	x.rules.perform(x.Program.routines[&a.Body], frame)
	if a.Result != nil {
		result = x.eval(a.About, a.Result, frame)
	}
	x.pop(frame)
	x.Settle()
	return result
}

func (cs *choices) frame(q state.Question, slots int) formula.Vars {
	frame := cs.x.frameOf(q.Who, slots)
	copy(frame[1:], q.Args)
	return frame
}

func (cs *choices) allows(q state.Question, a *model.Answer, given []Given) bool {
	frame := cs.frame(q, a.Slots)
	defer cs.x.pop(frame)
	cs.x.rules.give(frame, a.Params, given)
	return a.When == nil || cs.x.eval(a.About, a.When, frame).True()
}

// onlyFallback returns a choice's fallback answer if no other is on offer.
func (cs *choices) onlyFallback(q state.Question) *model.Answer {
	answers := cs.x.Program.Rules.Choices[q.Choice].Answers
	i := slices.IndexFunc(answers, func(a *model.Answer) bool { return a.Fallback })
	if i < 0 || slices.ContainsFunc(answers, func(a *model.Answer) bool { return !a.Fallback && cs.isOnOffer(q, a) }) {
		return nil
	}
	return answers[i]
}

// isOnOffer reports whether an answer can be given now. If all it needs is one parameter with few values, each is
// tried; other parameters are left to the GM.
func (cs *choices) isOnOffer(q state.Question, a *model.Answer) bool {
	values := cs.x.Program.fewValues[a]
	switch {
	case len(a.Phrases) == 0:
		return false
	case values == nil:
		return dependsOn(a.When, a.Params) || cs.allows(q, a, nil)
	}
	return slices.ContainsFunc(values, func(v formula.Value) bool { return cs.allows(q, a, []Given{{0, v}}) })
}

// offers spells the ways in which an answer can be given now.
func (cs *choices) offers(q state.Question, a *model.Answer) (spellings []string) {
	values := cs.x.Program.fewValues[a]
	switch {
	case !cs.isOnOffer(q, a):
		return nil
	case values == nil:
		return []string{a.Phrases[0].Usage()}
	}
	needed := func(slots []command.Slot) bool {
		return slices.ContainsFunc(slots, func(s command.Slot) bool { return s.Name == a.Params[0].Name })
	}
	for _, v := range values {
		if cs.allows(q, a, []Given{{0, v}}) {
			spellings = append(spellings, a.Phrases[0].Spell(func(s command.Slot) string { return cs.x.Show(v, s.Type) }, needed))
		}
	}
	return spellings
}

func dependsOn(test *formula.Node, params []*model.Param) bool {
	for n := range test.All() {
		if n.Op == formula.OpVar && slices.ContainsFunc(params, func(p *model.Param) bool { return p.Slot == n.Index }) {
			return true
		}
	}
	return false
}
