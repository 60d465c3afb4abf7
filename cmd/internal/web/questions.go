package web

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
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
	// Action is where its answers are sent, and Token tells it from the next question.
	Action, Token string
	Buttons       []string
	// Remark is a field for words that some of the buttons' answers may be given.
	Remark *field
	Open   []openAnswer
}

type openAnswer struct {
	Offer, Label string
	Fields       []field
}

// tokenSalt keeps a question's ID, which counts the GM's steps, from the players.
var tokenSalt = rand.Text()

func tokenOf(choice runtime.Choice) string {
	sum := sha256.Sum256([]byte(tokenSalt + choice.ID + choice.Text))
	return hex.EncodeToString(sum[:8])
}

func (f forms) questions(path string) (questions []question) {
	for _, choice := range f.view.Choices {
		q := question{Choice: choice, Token: tokenOf(choice)}
		q.Action = path + "?" + url.Values{"form": {"answer"}, "who": {choice.Who}, "question": {q.Token}}.Encode()
		for _, offer := range choice.Offers {
			if offer.Open {
				q.Open = append(q.Open, openAnswer{offer.Text, wordsOf(offer.Phrase), f.answerFields(offer.Phrase)})
				continue
			}
			q.Buttons = append(q.Buttons, offer.Text)
			if q.Remark == nil {
				q.Remark = f.remarkField(offer.Phrase)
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

func (f forms) answerFields(phrase *command.Phrase) (fields []field) {
	for _, slot := range slotsOf(phrase) {
		fields = append(fields, f.fieldFor(slot))
	}
	return fields
}

// remarkField gives the field for an optional text that ends a phrase, or nil.
func (f forms) remarkField(phrase *command.Phrase) *field {
	slots := slotsOf(phrase)
	if slots == nil {
		return nil
	}
	final := slots[len(slots)-1]
	if !final.Optional || !final.Type.Is(formula.Text) || !strings.HasSuffix(phrase.Text, "[{"+final.Name+"}]") {
		return nil
	}
	return new(f.fieldFor(final))
}

var errAnswered = errors.New("that question has been answered or dropped already, so this answer has lapsed")

// answerOf spells the answer that a question's form was sent with.
func (f forms) answerOf(who string, entered url.Values) (string, error) {
	at := slices.IndexFunc(f.view.Choices, func(c runtime.Choice) bool { return c.Who == who && tokenOf(c) == f.query.Get("question") })
	if at < 0 {
		return "", errAnswered
	}
	offers := f.view.Choices[at].Offers
	at = slices.IndexFunc(offers, func(o runtime.Offer) bool { return o.Text == entered.Get("the-offer") })
	if at < 0 {
		return "", errAnswered
	}
	offer := offers[at]
	if offer.Open {
		return phraseSpeller([]*command.Phrase{offer.Phrase}, f.answerFields(offer.Phrase))(entered)
	}
	remark := f.remarkField(offer.Phrase)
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
		answer, err := f.answerOf(f.who[0], entered)
		return "choose " + answer + " for " + spellWho(f.who...), err
	}}
}
