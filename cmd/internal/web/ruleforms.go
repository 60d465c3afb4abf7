package web

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime"
)

// This file has the forms of what a ruleset declares: actions, items, features, conditions, stats and questions.

// declared finds a condition, an item, a feature or a stat, which stands at its name's place in a set. It may give nil.
func declared[T any](all []*T, names *formula.Set, name string) *T {
	if at, found := names.Find(name); found {
		return all[at]
	}
	return nil
}

// givenPrefix starts the name of a param that an ability settles.
const givenPrefix = "given-"

// actionForm has a field for each slot of any of an action's phrases. What is needed and the first few flags are in
// sight, and the rest is folded away.
func (f forms) actionForm() form {
	const mostFlags = 3
	action := first(f.rules.Actions, func(a *model.Action) bool { return a.Name == f.name && len(a.Phrases) > 0 })
	if action == nil {
		return form{}
	}
	slots, usual := slotsOf(action.Phrases...), slotsOf(action.Phrases[0])
	subject, aimed := rolesIn(action.Phrases[0], slots)
	made, flags := form{Title: words.Capital(action.Label), Doc: action.Doc, spell: inPhrases(action.Phrases...)}, 0
	for _, slot := range slots {
		next := f.paramField(slot, action.Params)
		switch given := f.query.Get(givenPrefix + slot.Name); {
		case given != "":
			next.Value, next.place = roster.Spelt(given), settled
			made.Title += ": " + given
		case slot.Name == subject && f.by != "":
			next.Value, next.place = quoted(f.by), settled
		case slot.Name == aimed && (aimed != subject && subject != "" || f.by != ""):
			next = f.targetField(next, false)
		case slot.Name == aimed:
			next.choose(f.who...)
		case slot.Type.Kind == formula.Character && !slot.Optional:
			next.Control = oneOf
			next.choose(f.actor())
		case next.Control == checkbox && flags < mostFlags:
			flags++
		case !slices.ContainsFunc(usual, func(s command.Slot) bool { return s.Name == slot.Name && !s.Optional }):
			next.place = folded
		}
		made.Fields = append(made.Fields, next)
	}
	return made
}

// rolesIn names the slot of whoever does an action, if its phrase starts with one, and that of whom it is aimed at:
// another that takes several or needs one, or else the same.
func rolesIn(phrase *command.Phrase, slots []command.Slot) (subject, aimed string) {
	for _, slot := range slots {
		switch {
		case slot.Type.Kind != formula.Character:
		case strings.HasPrefix(phrase.Text, "{"+slot.Name+"}"):
			subject = slot.Name
		case aimed == "" && (!slot.Optional || slot.Mode == command.Several || slot.Name == "targets"):
			aimed = slot.Name
		}
	}
	return subject, cmp.Or(aimed, subject)
}

// targetField makes a button of each character, with the actor's foes or friends first and the defeated last. Those
// who are selected are marked already, unless that is only the actor.
func (f forms) targetField(made field, friendsFirst bool) field {
	actor := first(f.view.Cards, func(c runtime.Card) bool { return c.Name == f.actor() })
	rank := func(c runtime.Card) int {
		switch isFriend := actor.Name != "" && c.InParty == actor.InParty; {
		case c.Name == actor.Name && friendsFirst:
			return 0
		case c.Name == actor.Name, c.Defeated && !friendsFirst:
			return 3
		case isFriend == friendsFirst:
			return 1
		}
		return 2
	}
	cards := slices.SortedStableFunc(slices.Values(f.view.Cards), func(a, b runtime.Card) int { return rank(a) - rank(b) })
	made.Options, made.place = characterOptions(cards), last
	made.Control = map[control]control{oneOf: oneTarget, someOf: someTargets}[made.Control]
	if friendsFirst || !slices.Equal(f.who, []string{actor.Name}) {
		made.choose(f.who...)
	}
	return made
}

// paramField is fieldFor with what the rules say of the param, and the rows that the characters at hand have.
func (f forms) paramField(slot command.Slot, params []*model.Param) field {
	made := f.fieldFor(slot)
	if param := first(params, func(p *model.Param) bool { return p.Name == slot.Name }); param != nil {
		made.Label, made.Doc = param.Heading, param.Doc
	}
	if slot.Type.Kind == formula.Name && slot.Type.Set.Open {
		made.Options = append(nameOptions(f.ownRows(slot.Type.Set)...), made.Options...)
	}
	return made
}

func (f forms) ownRows(table *formula.Set) (names []string) {
	for _, who := range append([]string{f.actor()}, f.who...) {
		for _, stat := range f.sheet(who).Stats {
			if declared(f.rules.Stats, f.rules.Schema.Stats, stat.Name).Type.Set == table {
				names = append(names, stat.Rows...)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// detailFields are those of an item's, a feature's or a condition's params.
func (f forms) detailFields(params []*model.Param) (fields []field) {
	for _, param := range where(params, func(p *model.Param) bool { return !p.Hidden }) {
		made := f.paramField(command.Slot{Field: param.Field}, params)
		made.Name, made.before, made.isDetail = "with-"+param.Name, words.Spaced(param.Name), true
		made.Required = made.Required && f.kind != "feature" // one that is used has its values already
		fields = append(fields, made)
	}
	return fields
}

// itemForm takes the item from the actor. With no actor it is that of the one who is selected, if they have one.
func (f forms) itemForm() form {
	item := declared(f.rules.Items, f.rules.Schema.Items, f.name)
	if item == nil {
		return form{}
	}
	user := field{Name: "user", Label: "out of the inventory of", Control: oneOf, Options: characterOptions(f.view.Cards, f.actor()), after: "uses", blank: "use"}
	if f.by != "" {
		user.Value, user.place = quoted(f.by), settled
	} else if f.actor() == "" && len(f.who) == 1 {
		sheet := f.sheet(f.who[0])
		if slices.ContainsFunc(sheet.Items, func(i runtime.Item) bool { return i.Name == item.Name }) {
			user.choose(sheet.Name)
		}
	}
	target := f.targetField(f.whoField("on", words.Spaced(item.Name)+" on"), true)
	return form{Title: "Use " + item.Label, Doc: item.Doc, Submit: "Use", Fields: append([]field{user, target}, f.detailFields(item.Params)...)}
}

// featureForm is for one that the actor has.
func (f forms) featureForm() form {
	sheet := f.sheet(f.actor())
	feature := first(sheet.Features, func(feature runtime.Feature) bool { return feature.Name == f.name })
	made := form{Title: words.Capital(feature.Label), Doc: feature.Doc, Submit: "Use", start: quoted(sheet.Name) + " uses " + words.Spaced(feature.Name)}
	if feature.Targeted {
		made.Fields = []field{f.targetField(f.whoField("on", "on"), false)}
	}
	// A copy, such as a monster's breath, is used as it was given.
	if own := first(f.rules.Features, func(own *model.Feature) bool { return own.Name == feature.Name }); own != nil {
		made.Fields = append(made.Fields, f.detailFields(own.Params)...)
	}
	return made
}

func (f forms) grantForm() form {
	feature := declared(f.rules.Features, f.rules.Schema.Features, f.name)
	if feature == nil {
		return form{}
	}
	fields := append([]field{f.whoField("to", "to")}, f.detailFields(feature.Params)...)
	return form{Title: "Grant " + feature.Label, Doc: feature.Doc, Submit: "Grant", start: "grant " + words.Spaced(feature.Name), Fields: fields}
}

// inflictForm makes a marker if the rules have no such condition.
func (f forms) inflictForm() form {
	ends := nameOptions("until end of turn", "until end of their next turn", "until end of fight", "until end of scene")
	fields := []field{f.whoField("on", "on"), {Name: "lasting", Label: "lasting", Example: "the usual time", Options: slices.Concat(usualSpans, ends), before: "for"}}
	condition := declared(f.rules.Conditions, f.rules.Schema.Conditions, f.name)
	if condition == nil {
		fields = slices.Insert(fields, 0, field{Name: "name", Label: "name", Required: true, isText: true})
		return form{Title: "A marker", Doc: "It has no rules, and only lasts. The players see it.", Submit: "Inflict", start: "inflict", Fields: fields}
	}
	fields = slices.Concat([]field{{Name: "label", Label: "label", isText: true, place: folded}}, fields, f.detailFields(condition.Params))
	if condition.MaxLevel > 0 {
		fields = slices.Insert(fields, 0, field{Name: "level", Label: "level", Example: "1"})
	}
	return form{Title: words.Capital(condition.Label), Doc: condition.Doc, Submit: "Inflict", start: "inflict " + words.Spaced(condition.Name), Fields: fields}
}

func isSettable(stat *model.Stat) bool { return stat != nil && stat.Value == nil && !stat.Hidden }

// setForm is for a stat of those who are selected, or of the table.
func (f forms) setForm() form {
	stat := declared(f.rules.Stats, f.rules.Schema.Stats, f.name)
	if stat == nil || !stat.Shared && f.who == nil {
		return form{}
	}
	owner, stats := "shared", f.view.Shared
	if !stat.Shared {
		owner, stats = spellWho(f.who...), f.sheet(f.who[0]).Stats
	}
	value := f.fieldFor(command.Slot{Field: formula.Field{Name: "value", Type: stat.Type, Among: stat.Among}})
	value.blank = "none"
	switch {
	case stat.Type.Is(formula.Flag):
		value.Control, value.Required, value.Options = oneOf, true, flagOptions(true)
	case stat.Maximum >= 0:
		value.Doc = "Write 12/30 to set the maximum too."
	case stat.Type.List, stat.Type.Is(formula.Character), stat.Type.Is(formula.Name):
		value.Required = false
	}
	if at := slices.IndexFunc(stats, func(now runtime.Stat) bool { return now.Name == stat.Name }); at >= 0 {
		value.startAt(stats[at])
	}
	start := "set " + owner + " " + words.Spoken(stat.Name) + " to"
	return form{Title: words.Capital(stat.Label), Doc: stat.Doc, Submit: "Set", start: start, Fields: []field{value}}
}

// startAt fills a field with a stat's base.
func (f *field) startAt(now runtime.Stat) {
	switch {
	case f.Control == listing && f.isText: // its lines are quoted as they are sent
		f.Value = strings.ReplaceAll(strings.Join(now.Typed, "\n"), `"`, "")
	case f.Control == listing:
		f.Value = strings.Join(now.Typed, "\n")
	default:
		f.Value = now.Base.String()
		f.choose(strings.Split(shownValue(runtime.Stat{Value: now.Base, Reads: f.Value}), ", ")...)
	}
	if now.Base != now.Value {
		f.Doc = strings.TrimSpace(f.Doc + " This is the base, before what changes it. " + now.Why + ".")
	}
}

// A question is an open choice, as a button for each whole answer and a form for each that needs more.
type question struct {
	runtime.Choice
	// Action is where its answers are sent, and Token tells it from the next question.
	Action, Token string
	Buttons       []string
	// Remark has a field if some of the buttons' answers may be given some words.
	Remark []field
	Open   []form
}

// tokenSalt keeps a question's ID, which counts the GM's steps, from the players.
var tokenSalt = rand.Text()

func tokenOf(choice runtime.Choice) string {
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(tokenSalt+choice.ID+choice.Text)))
}

func (f forms) questions(path string) (questions []question) {
	for _, choice := range f.view.Choices {
		q := question{Choice: choice, Token: tokenOf(choice)}
		q.Action = path + "?" + url.Values{"form": {"answer"}, "who": {choice.Who}, "question": {q.Token}}.Encode()
		for _, offer := range choice.Offers {
			made := f.answerForm(offer)
			if offer.Open {
				q.Open = append(q.Open, made)
				continue
			}
			q.Buttons = append(q.Buttons, offer.Text)
			if q.Remark == nil {
				q.Remark = made.Fields
			}
		}
		questions = append(questions, q)
	}
	return questions
}

// answerForm has a field for each slot of an open offer. Any other has at most one, for an optional text at its end.
func (f forms) answerForm(offer runtime.Offer) form {
	made := form{Title: offer.Text, Submit: wordsOf(offer.Phrase), start: offer.Text}
	for _, slot := range slotsOf(offer.Phrase) {
		if offer.Open || slot.Type.Is(formula.Text) && strings.HasSuffix(offer.Phrase.Text, "[{"+slot.Name+"}]") {
			made.Fields = append(made.Fields, f.fieldFor(slot))
		}
	}
	if offer.Open {
		made.spell = inPhrases(offer.Phrase)
	}
	return made
}

// answerOf spells the answer that a question's form was sent with.
func (f forms) answerOf(who string, entered url.Values) (string, error) {
	choice := first(f.view.Choices, func(c runtime.Choice) bool { return c.Who == who && tokenOf(c) == f.query.Get("question") })
	offer := first(choice.Offers, func(o runtime.Offer) bool { return o.Text == entered.Get("the-offer") })
	if offer.Phrase == nil {
		return "", errors.New("that question has been answered or dropped already, so this answer has lapsed")
	}
	return f.answerForm(offer).line(entered)
}
