// Package suggest owns what to offer for a line that was refused. It would rather ask than be wrong: a change comes first
// only if it accounts for every name, number, negation and clause of the line. It knows no game.
//
// A line goes through these in turn:
//
//   - tokens.go cuts it into tokens, each with the known words that it may be.
//   - line.go and people.go find its mentions of all that vocabulary.go knows of. They overlap freely.
//   - clauses.go cuts it into clauses. fit.go puts the mentions of each in the slots of every phrase, or readers.go reads a
//     command that takes free text, and score.go gives each such candidate a cost. history.go reads a line about earlier steps.
//   - This file tries the cheapest candidates on a copy of the table. Unless one is sure, questions.go gives a look.
package suggest

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

const (
	mostOffered = 3
	mostTried   = 12
	longestLine = 400
)

// A Table is the game as it stood when the line was refused.
type Table struct {
	Rules  *model.Ruleset
	State  *state.State
	Reader *engine.Reader
	// Log is the last steps, oldest first.
	Log []Step
	// Try plays a line on a copy of the table.
	Try func(line string) (Trial, error)
}

// A Trial is what a line would do.
type Trial struct {
	// Preview words the changes, and is empty if the line only looks.
	Preview string
	After   *engine.Reader
}

// An Offer is a command that would work.
type Offer struct {
	Line, Preview string
	// Unread lists the words of the refused line that the command does not account for.
	Unread []string
}

// For lists up to three commands that would work in place of a line, best first. refusal is why it did not.
func For(t *Table, typed string, refusal error) []Offer {
	typed = command.BareAmong(typed, t.State.Roster)
	o := &offers{}
	if choice, ok := errors.AsType[*command.ChoiceError](refusal); ok {
		o.vocabulary = &vocabulary{Table: t}
		for _, instead := range choice.Instead {
			line := strings.Replace(typed, cmp.Or(choice.Typed, typed), instead, 1)
			trial, _ := t.Try(line) // one that the rules would refuse still shows what is meant
			o.list = append(o.list, Offer{Line: line, Preview: trial.Preview})
		}
		return o.list
	}
	if len(typed) > longestLine || !t.isWorthMending(typed, refusal) {
		return nil
	}
	o.vocabulary = vocabularyOf(t)
	l := o.read(typed)
	if errors.Is(refusal, engine.ErrRefused) {
		o.limit, o.isSure = doubtful, true
		o.addAround(candidate{text: typed})
	}
	o.addCandidates(l.parse())
	if o.forced != nil {
		o.list = append(o.list[:min(len(o.list), mostOffered-1)], *o.forced)
	}
	if o.isSure && o.list != nil {
		return o.list
	}
	changes := o.list
	o.list = nil
	for _, look := range l.looks() {
		if o.list == nil || changes == nil && l.isQuestion() {
			_, _ = o.addIfItWorks(candidate{text: look})
		}
	}
	return append(o.list, changes...)[:min(len(o.list)+len(changes), mostOffered)]
}

// isWorthMending reports whether other words could help. They cannot if the rules are broken, the disk is full or a
// test has failed.
func (t *Table) isWorthMending(typed string, refusal error) bool {
	switch {
	case errors.Is(refusal, engine.ErrRefused):
		return true
	case errors.Is(refusal, engine.ErrFault), errors.Is(refusal, engine.ErrBudget), errors.Is(refusal, engine.ErrCancelled), command.Split(typed).Is(0, "expect"):
		return false
	}
	_, err := t.Try(typed)
	return err != nil
}

// offers collects the commands that work.
type offers struct {
	*vocabulary
	list []Offer
	// forced is the best candidate with force before it, if only the rules stand in its way.
	forced *Offer
	// limit is the cost past which candidates are too much worse than the best one, or 0 before there is one.
	limit cost
	// isSure is set if the first of the list accounts for the whole line, and no other does so as well.
	isSure bool
}

// addIfItWorks keeps a command, unless it fails or comes to the same as an earlier one.
func (o *offers) addIfItWorks(c candidate) (isAdded bool, err error) {
	trial, err := o.Try(c.text)
	if err != nil && c.values != nil && o.bind(c.text) == nil && !strings.Contains(c.text, ";") {
		c.text = o.withQuotes(c) // as it may be read in two ways too
		trial, err = o.Try(c.text)
	}
	isSame := func(other Offer) bool {
		return other.Line == c.text || trial.Preview != "" && other.Preview == trial.Preview && slices.Equal(o.targets(other.Line), o.targets(c.text))
	}
	if err != nil || len(o.list) == mostOffered || slices.ContainsFunc(o.list, isSame) {
		return false, err
	}
	o.list = append(o.list, Offer{c.text, trial.Preview, c.unread})
	return true, nil
}

func (v *vocabulary) withQuotes(c candidate) string {
	values := slices.Clone(c.values)
	for i, m := range values {
		if len(m.who) == 1 {
			values[i].text = `"` + v.State.Name(m.who[0]) + `"`
		}
	}
	return c.pattern.write(values)
}

func (o *offers) addCandidates(all []candidate) {
	var best *candidate
	for _, c := range all {
		if len(o.list) == mostOffered || o.limit > 0 && c.cost > o.limit {
			return
		}
		isFirst := o.list == nil && o.forced == nil
		isAdded, err := o.addIfItWorks(c)
		if errors.Is(err, engine.ErrRefused) && isFirst && c.worst < doubtful+slight {
			o.addAround(c)
			isAdded = o.list != nil || o.forced != nil
		}
		// A candidate that the table cannot do just now is still what was meant, and a far worse one is not.
		if o.limit == 0 && (err == nil || c.pattern != nil) {
			o.limit = c.cost + margin
			if err != nil {
				o.limit = c.cost + light
			}
		}
		switch {
		case isAdded && isFirst:
			best, o.isSure = &c, c.unread == nil && c.worst <= sure
		case isAdded && best != nil && c.cost == best.cost && c.unread == nil && c.pattern != nil && best.pattern != nil:
			o.isSure = false
		}
	}
}

// addAround offers the ways round a refusal: without those who cannot take part, or forced.
func (o *offers) addAround(refused candidate) {
	if fewer := o.withoutUnable(refused.text); fewer != "" {
		_, _ = o.addIfItWorks(candidate{text: fewer, unread: refused.unread})
	}
	if trial, err := o.Try("force " + refused.text); err == nil {
		o.forced = &Offer{"force " + refused.text, trial.Preview, refused.unread}
	}
}

// bind fits a sentence to its phrase as play would, or gives nil.
func (v *vocabulary) bind(text string) *command.Binding {
	binder := command.NewBinder(v.Rules.Schema, v.State.Roster)
	binder.Everyday, binder.Acting = true, v.State.Fight.Acting()
	bound, _ := binder.Bind(command.Split(text), v.Rules.Phrases)
	return bound
}

// targets tells two blows apart that both do nothing.
func (v *vocabulary) targets(text string) []int64 {
	if bound := v.bind(text); bound != nil {
		return bound.Arg("target").Who()
	}
	return nil
}

// withoutUnable rewrites a refused sentence about several characters to leave out those for whom it is refused.
func (v *vocabulary) withoutUnable(text string) string {
	bound := v.bind(text)
	if bound == nil {
		return ""
	}
	at := slices.IndexFunc(bound.Args, func(arg command.Arg) bool { return len(arg.Who()) > 1 })
	if at < 0 {
		return ""
	}
	who, typed := bound.Args[at].Who(), bound.Args[at].Words
	with := func(names string) string {
		return text[:typed.Start()] + names + text[typed.Start()+len(typed.String()):]
	}
	const mostTries = 64
	tries := 0
	// They are mostly few among many, so they are found by halves.
	var refusedAmong func(some []int64) []int64
	refusedAmong = func(some []int64) []int64 {
		tries++
		if tries > mostTries {
			return nil
		}
		_, err := v.Try(with(v.person(0, 0, some...).text))
		switch {
		case err == nil:
			return nil
		case len(some) == 1:
			return some
		}
		return slices.Concat(refusedAmong(some[:len(some)/2]), refusedAmong(some[len(some)/2:]))
	}
	unable := refusedAmong(who)
	switch able := without(who, unable); {
	case len(able) == 0 || len(unable) == 0 || tries > mostTries:
		return ""
	case len(who) == v.State.Roster.Len() && len(able) > 1:
		return with("all but " + v.person(0, 0, unable...).text)
	default:
		return with(v.person(0, 0, able...).text)
	}
}
