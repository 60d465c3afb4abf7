package engine

import (
	"fmt"
	"slices"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

const mostQuestions = 50_000

var errQuestions = fmt.Errorf("that is over the limit of %d open questions; answer some first", mostQuestions)

// questions returns the queue, for this command to change in place.
func (m *Machine) questions() []state.Question {
	if m.changes++; !m.ownsQuestions {
		m.Spend(len(m.Questions))
		m.Questions, m.ownsQuestions = append(make([]state.Question, 0, len(m.Questions)+2), m.Questions...), true
	}
	return m.Questions
}

// arguments works out a question's arguments. If they are the same as like, it gives that.
func (m *Machine) arguments(id int64, choice *model.Choice, args []formula.Code, caller formula.Vars, like []formula.Value) []formula.Value {
	frame := m.about(id, choice.Slots)
	defer m.pop(frame)
	for i, p := range choice.Params {
		if i < len(args) {
			frame[p.Slot] = args[i](caller)
		} else {
			m.fallBack(p, frame)
		}
	}
	if values := frame[1 : 1+len(choice.Params)]; !slices.Equal(values, like) {
		return slices.Clone(values)
	}
	return like
}

func (m *Machine) ask(q state.Question) {
	if len(m.Questions) >= mostQuestions {
		m.Fail(errQuestions)
	}
	if m.get(q.Who) == nil || !m.Spend(20+m.askAt) {
		return
	}
	if fallback := m.onlyFallback(q); fallback != nil {
		m.answer(q, fallback, nil)
		return
	}
	m.Questions = slices.Insert(m.questions(), len(m.Questions)-min(m.askAt, len(m.Questions)), q)
	m.note(Event{Kind: Asked, Who: q.Who, About: m.Rules.Choices[q.Choice].About})
}

func (m *Machine) dismiss(id int64, choice int) {
	matches := func(q state.Question) bool { return q.Who == id && (choice < 0 || q.Choice == choice) }
	if m.Spend(len(m.Questions)) && slices.ContainsFunc(m.Questions, matches) {
		m.Questions = slices.DeleteFunc(m.questions(), matches)
	}
}

// onlyFallback returns a choice's fallback answer if no other is on offer.
func (m *Machine) onlyFallback(q state.Question) *model.Answer {
	answers := m.Rules.Choices[q.Choice].Answers
	i := slices.IndexFunc(answers, func(a *model.Answer) bool { return a.Fallback })
	if i < 0 || slices.ContainsFunc(answers, func(a *model.Answer) bool { return !a.Fallback && m.offers(q, a) != nil }) {
		return nil
	}
	return answers[i]
}

func (m *Machine) questionFrame(q state.Question, slots int) formula.Vars {
	frame := m.about(q.Who, slots)
	copy(frame[1:], q.Args)
	return frame
}

func (m *Machine) allows(q state.Question, a *model.Answer, given []Given) bool {
	frame := m.questionFrame(q, a.Slots)
	defer m.pop(frame)
	m.fillFrame(frame, a.Params, given)
	return a.When == nil || m.evalFor(a.About, a.When, frame).True()
}

// offers spells the ways in which an answer can be given now. If all it needs is one parameter with few values,
// each is tried; other parameters are left to the GM.
func (m *Machine) offers(q state.Question, a *model.Answer) (spellings []string) {
	if len(a.Phrases) == 0 {
		return nil
	}
	values, few := domain(a.Params)
	if !few {
		if dependsOn(a.When, a.Params) || m.allows(q, a, nil) {
			return []string{a.Phrases[0].Usage()}
		}
		return nil
	}
	needed := func(slots []command.Slot) bool {
		return slices.ContainsFunc(slots, func(s command.Slot) bool { return s.Name == a.Params[0].Name })
	}
	for _, v := range values {
		if m.allows(q, a, []Given{{0, v}}) {
			spellings = append(spellings, a.Phrases[0].Spell(func(s command.Slot) string { return m.ShowValue(v, s.Type) }, needed))
		}
	}
	return spellings
}

func domain(params []*model.Param) (values []formula.Value, few bool) {
	if params == nil || slices.ContainsFunc(params[1:], func(p *model.Param) bool { return !p.Field.Optional }) {
		return nil, false
	}
	switch p := params[0]; {
	case p.Type.Is(formula.Number) && p.Max < p.Min+12:
		for n := p.Min; n <= p.Max; n++ {
			values = append(values, formula.Int(n))
		}
	case p.Type.Is(formula.Name) && p.Field.Among != nil:
		for _, i := range p.Field.Among {
			values = append(values, formula.Nth(i))
		}
	case p.Type.Is(formula.Name):
		for i := range p.Type.Set.Members {
			values = append(values, formula.Nth(i))
		}
	}
	return values, values != nil
}

func dependsOn(test *formula.Node, params []*model.Param) bool {
	for n := range test.All() {
		if n.Op == formula.OpVar && slices.ContainsFunc(params, func(p *model.Param) bool { return p.Slot == n.Index }) {
			return true
		}
	}
	return false
}

// Pose words a question, and lists the answers on offer.
func (m *Machine) Pose(q state.Question) (text string, answers []string) {
	choice := m.Rules.Choices[q.Choice]
	text = m.Name(q.Who) + ": " + choice.Label + "?"
	err := m.try(func() {
		if choice.Question != nil {
			frame := m.questionFrame(q, choice.Slots)
			text = m.eval(choice.Question, frame).Text()
			m.pop(frame)
		}
		for _, a := range choice.Answers {
			answers = append(answers, m.offers(q, a)...)
		}
	})
	if err != nil {
		text += " (" + err.Error() + ")"
	}
	return text, answers
}

// Choose answers the question at a position. A question that the answer asks takes its place in the queue.
func (m *Machine) Choose(at int, a *model.Answer, given []Given) {
	q := m.Questions[at]
	if !m.allows(q, a, given) {
		_, answers := m.Pose(q)
		m.Refuse("that is not on offer for " + m.Name(q.Who) + "; choose " + words.Or(answers))
	}
	m.resolve(at, a, given)
	// The answer may have used up what later questions could offer.
	for i := 0; i < len(m.Questions) && m.Spend(1); i++ {
		if m.Questions[i].Who == q.Who {
			if fallback := m.onlyFallback(m.Questions[i]); fallback != nil {
				m.resolve(i, fallback, nil)
				i = -1
			}
		}
	}
}

func (m *Machine) resolve(at int, a *model.Answer, given []Given) {
	q := m.Questions[at]
	m.Questions = slices.Delete(m.questions(), at, at+1)
	m.askAt = len(m.Questions) - at
	m.answer(q, a, given)
	m.askAt = 0
}

func (m *Machine) answer(q state.Question, a *model.Answer, given []Given) {
	frame := m.questionFrame(q, a.Slots)
	m.fillFrame(frame, a.Params, given)
	unguarded := *m.routine(&a.Body)
	unguarded.when = nil // it was tested already, and may have been overruled
	m.perform(a.About, &unguarded, frame)
	m.pop(frame)
	m.Settle()
}
