package engine

import (
	"errors"
	"fmt"
	"slices"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// ErrWaits ends a command that has come to a question with no answer yet. The state's Waiting is that question.
// There is no going on from there: the command is played again from its start, with one more answer.
var ErrWaits = errors.New("the command waits for an answer")

// An Asker gives the answer to a question that a command cannot go on without, or nil if there is none yet.
type Asker func(*Execution, state.Question) (*model.Answer, []Given)

// mostAsked is how often one command may put the same question to the same character.
const mostAsked = 100

// offerChoice has the answers to every offer.
var offerChoice = func() *model.Choice {
	choice := &model.Choice{About: &model.About{Kind: "choice", Name: "offer", Label: "offer"}}
	for i, name := range []string{"yes", "no", "always", "never"} {
		phrase, _ := command.NewPhrase(name, nil) // one word is a sound phrase
		phrase.Owner = i
		choice.Phrases = append(choice.Phrases, phrase)
		choice.Answers = append(choice.Answers, &model.Answer{About: &model.About{Kind: "answer", Name: name}, Phrases: []*command.Phrase{phrase}})
	}
	return choice
}()

// ChoiceOf gives the choice that has a question's answers.
func (p *Program) ChoiceOf(q state.Question) *model.Choice {
	if q.Offer != nil {
		return offerChoice
	}
	return p.Rules.Choices[q.Choice]
}

// Asking gives the block that asks a question.
func (p *Program) Asking(q state.Question) *model.About {
	if q.Offer != nil {
		return q.Offer.Block
	}
	return p.Rules.Choices[q.Choice].About
}

// decisions settles the questions that a command cannot go on without: offers, and choices that wait.
type decisions struct {
	x     *Execution
	asker Asker
	// Unattended is set while the game runs by itself, and so asks nobody.
	Unattended bool
	// Forced is set once an answer has been forced, which forces what follows it.
	Forced bool
	asked  map[decision]int
}

type decision struct {
	block *model.About
	who   int64
}

func (d *decisions) attended() bool { return d.asker != nil && !d.Unattended }

// offer reports whether a character takes what a block offers. eval works out text, or any part of it.
func (d *decisions) offer(block *model.About, self int64, text *formula.Node, eval func(*formula.Node) formula.Value, unasked func() bool) bool {
	x := d.x
	standing := slices.IndexFunc(x.Standing, func(s state.Standing) bool { return s.Who == self && s.Offer == block.Address })
	if standing < 0 && d.attended() {
		return d.askOffer(state.Question{Who: self, Offer: &state.Offer{Block: block, Text: eval(text).Text(), Parts: partsOf(text, eval)}})
	}
	var taken bool
	answers := [2]string{"no, unasked", "yes, unasked"}
	if standing >= 0 {
		taken, answers = x.Standing[standing].Taken, [2]string{"never", "always"}
	} else {
		taken = unasked()
	}
	if x.tracing {
		x.recorder.note(self, event.Answered{Choice: SourceOf(block), Question: eval(text).Text(), Answer: answers[formula.Bool(taken).N]})
	}
	return taken && x.OK()
}

func (d *decisions) askOffer(q state.Question) bool {
	x := d.x
	a, _ := d.ask(q)
	if a == nil {
		return false
	}
	taken := a.Name == "yes" || a.Name == "always"
	if a.Name == "always" || a.Name == "never" {
		x.Standing = append(slices.Clip(x.Standing), state.Standing{Who: q.Who, Offer: q.Offer.Block.Address, Taken: taken})
	}
	return taken
}

// partsOf works out each run of words in a text, and each value between them.
func partsOf(text *formula.Node, eval func(*formula.Node) formula.Value) (parts []state.Part) {
	nodes := []*formula.Node{text}
	if text.Op == formula.OpFill {
		nodes = text.Args
	}
	for _, n := range nodes {
		parts = append(parts, state.Part{Node: n, Value: eval(n)})
	}
	return parts
}

// choose gives the answer to a choice that waits. It is nil if the command goes no further.
func (d *decisions) choose(q state.Question) (*model.Answer, []Given) {
	x := d.x
	if x.need(q.Who) == nil {
		return nil, nil
	}
	fallback := x.Choices.onlyFallback(q)
	switch {
	case fallback != nil:
		return fallback, nil
	case d.attended():
		return d.ask(q)
	}
	a, given := x.Choices.defaultFor(q)
	if a == nil {
		x.Fail(fmt.Errorf("nobody is there to answer %s for %s, and it has no default on offer; give it one", x.Program.Asking(q).Address, x.Name(q.Who)))
		return nil, nil
	}
	d.tell(q, a, given, ", unasked")
	return a, given
}

func (d *decisions) ask(q state.Question) (*model.Answer, []Given) {
	x, block := d.x, d.x.Program.Asking(q)
	if d.asked == nil {
		d.asked = map[decision]int{}
	}
	d.asked[decision{block, q.Who}]++
	if d.asked[decision{block, q.Who}] > mostAsked {
		x.Fail(fmt.Errorf("%s asks %s more than the limit of %d times in one command; give it a when or a spends that stops it", block.Address, x.Name(q.Who), mostAsked))
	}
	if !x.OK() {
		return nil, nil
	}
	a, given := d.asker(x, q)
	if a == nil && x.OK() {
		x.Tell(q.Who, event.Asked{Choice: SourceOf(block), Name: block.Name})
		q.Waits = true
		x.Waiting = &q
		x.Abort(ErrWaits)
	}
	if !x.OK() {
		return nil, nil
	}
	d.tell(q, a, given, "")
	return a, given
}

// tell records an answer.
func (d *decisions) tell(q state.Question, a *model.Answer, given []Given, remark string) {
	x := d.x
	if !x.tracing {
		return
	}
	answer := a.Name
	if len(a.Phrases) > 0 {
		at := func(s command.Slot) int {
			return slices.IndexFunc(given, func(g Given) bool { return a.Params[g.Index].Name == s.Name })
		}
		anyGiven := func(slots []command.Slot) bool {
			return slices.ContainsFunc(slots, func(s command.Slot) bool { return at(s) >= 0 })
		}
		answer = a.Phrases[0].Spell(func(s command.Slot) string {
			if at(s) < 0 {
				return "…"
			}
			return x.Show(given[at(s)].Value, s.Type)
		}, anyGiven)
	}
	posed := x.Read().Question(q)
	if posed.Text == "" {
		posed.Text = posed.Who.Name + ": " + posed.Label + "?"
	}
	x.recorder.note(q.Who, event.Answered{Choice: SourceOf(x.Program.Asking(q)), Question: posed.Text, Answer: answer + remark})
}

// Allows reports whether an answer to a question is on offer.
func (d *decisions) Allows(q state.Question, a *model.Answer, given []Given) bool {
	return d.x.Choices.allows(q, a, given)
}

// Identity tells a character's oldest question from every other that has been or will be asked at the table.
func (r *Reader) Identity(q state.Question) string {
	askedTogether := 0
	for _, other := range r.x.OpenQuestions() {
		if other.Who == q.Who && other.Step == q.Step && other.Waits == q.Waits {
			askedTogether++
		}
	}
	return fmt.Sprintf("%d-%d-%d-%d", formula.Bool(q.Waits).N, q.Step, q.Who, askedTogether)
}

// Wording gives the text of a question in parts, so that those which are secret can be left out.
func (r *Reader) Wording(q state.Question) (parts []state.Part) {
	x, choice := r.x, r.x.Program.ChoiceOf(q)
	if q.Offer != nil {
		return q.Offer.Parts
	}
	if choice.Question != nil {
		_ = r.try(func() { // Question is what reports a failure
			frame := x.Choices.frame(q, choice.Slots)
			parts = partsOf(choice.Question, func(n *formula.Node) formula.Value { return x.eval(choice.About, n, frame) })
		})
	}
	return parts
}
