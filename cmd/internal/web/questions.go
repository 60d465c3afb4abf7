package web

import (
	"errors"
	"net/url"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/runtime"
)

// A question is an open choice, as a button for each whole answer and a form for each that needs more.
type question struct {
	runtime.Choice
	// Action is where its answers are sent.
	Action  string
	Buttons []string
	// Remark is a field for words that some of the buttons' answers may be given.
	Remark *field
	Open   []openAnswer
}

type openAnswer struct {
	Offer, Label string
	Fields       []field
}

func questionsOf(v runtime.View, path string) (questions []question) {
	for _, choice := range v.Choices {
		q := question{Choice: choice, Action: path + "?" + url.Values{"form": {"answer"}, "who": {choice.Who}}.Encode()}
		for _, offer := range choice.Offers {
			if offer.Open {
				q.Open = append(q.Open, openAnswer{offer.Text, wordsOf(offer.Phrase), answerFields(offer.Phrase, v)})
				continue
			}
			q.Buttons = append(q.Buttons, offer.Text)
			if q.Remark == nil {
				q.Remark = remarkField(offer.Phrase, v)
			}
		}
		questions = append(questions, q)
	}
	return questions
}

// wordsOf is a phrase without its slots.
func wordsOf(phrase *command.Phrase) string {
	return strings.TrimSpace(phrase.Spell(func(command.Slot) string { return "" }, func([]command.Slot) bool { return false }))
}

func answerFields(phrase *command.Phrase, v runtime.View) (fields []field) {
	for _, slot := range slotsOf(phrase) {
		fields = append(fields, fieldFor(slot, v))
	}
	return fields
}

// remarkField gives the field for an optional text that ends a phrase, or nil.
func remarkField(phrase *command.Phrase, v runtime.View) *field {
	slots := slotsOf(phrase)
	if slots == nil {
		return nil
	}
	last := slots[len(slots)-1]
	if !last.Optional || !last.Type.Is(formula.Text) || !strings.HasSuffix(phrase.Text, "[{"+last.Name+"}]") {
		return nil
	}
	return new(fieldFor(last, v))
}

var errAnswered = errors.New("that question has been answered already")

// answerOf spells the answer that a question's form was sent with.
func answerOf(v runtime.View, who string, entered url.Values) (string, error) {
	at := slices.IndexFunc(v.Choices, func(c runtime.Choice) bool { return c.Who == who })
	if at < 0 {
		return "", errAnswered
	}
	offers := v.Choices[at].Offers
	at = slices.IndexFunc(offers, func(o runtime.Offer) bool { return o.Text == entered.Get("the-offer") })
	if at < 0 {
		return "", errAnswered
	}
	offer := offers[at]
	if offer.Open {
		return phraseSpeller([]*command.Phrase{offer.Phrase}, answerFields(offer.Phrase, v))(entered)
	}
	remark := remarkField(offer.Phrase, v)
	if remark == nil {
		return offer.Text, nil
	}
	return offer.Text + spellFields([]field{*remark}, entered), nil
}

func (f forms) answerForm() form {
	return form{spell: func(entered url.Values) (string, error) {
		if len(f.who) != 1 {
			return "", errAnswered
		}
		answer, err := answerOf(f.view, f.who[0], entered)
		return "choose " + answer + " for " + spellWho(f.who...), err
	}}
}
