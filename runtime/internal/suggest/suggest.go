// Package suggest owns what to offer for a line that was refused. It finds the characters, amounts, names and verbs
// in the line, in any order and with slips; fits them to every phrase; ranks the fits by how little of the line they
// leave out; and keeps those that a dry run accepts. It knows no game.
//
// A refused line goes through these in turn:
//
//   - A vocabulary is all that could be spoken of at the table, with a pattern for each phrase.
//   - A sentence is the line as tokens, each with the known words that it may be.
//   - The finders of people, amounts, durations, names, signs and cues make a line of it: mentions, which overlap freely.
//   - For each pattern, a slotFiller lists the mentions that could stand in a slot, and a fitting tries them together.
//     A few built-in commands have a reader of their own instead. A judge prices each reading, by costs.go.
//   - The offers take the cheapest readings that work.
package suggest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/event"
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
	After  *engine.Reader
}

// For lists up to three commands that would work in place of a line, best first. refusal is why it did not.
func For(t *Table, typed string, refusal error) (offers []Offer) {
	for _, line := range linesFor(t, typed, refusal) {
		trial, _ := t.Try(line)
		offers = append(offers, Offer{Line: line, Preview: trial.Preview})
	}
	return offers
}

// An Offer is a command that would work.
type Offer struct {
	Line, Preview string
	// Unread lists the words of the refused line that the command does not account for.
	Unread []string
}

// A Step is a command of the log.
type Step struct {
	Number int
	Line   string
	Record event.Record
}

func linesFor(t *Table, typed string, refusal error) []string {
	typed = command.BareAmong(typed, t.State.Roster)
	if len(typed) > longestLine || !t.isWorthMending(typed, refusal) {
		return nil
	}
	if choice, ok := errors.AsType[*command.ChoiceError](refusal); ok {
		var lines []string
		for _, instead := range choice.Instead {
			lines = append(lines, strings.Replace(typed, cmp.Or(choice.Typed, typed), instead, 1))
		}
		return lines
	}
	v := vocabularyOf(t)
	o := &offers{vocabulary: v}
	if errors.Is(refusal, engine.ErrRefused) {
		o.limit = doubtful
		o.addAround(typed)
	}
	l := v.read(typed)
	o.addReadings(l)
	if o.forced != "" {
		o.lines = append(o.lines[:min(len(o.lines), mostOffered-1)], o.forced)
	}
	if o.lines == nil {
		o.addHelp(l)
	}
	return o.lines
}

// isWorthMending reports whether other words could help. They cannot if the rules are broken, the disk is full or a
// test has failed.
func (t *Table) isWorthMending(typed string, refusal error) bool {
	switch {
	case errors.Is(refusal, engine.ErrRefused):
		return true
	case errors.Is(refusal, engine.ErrFault), errors.Is(refusal, engine.ErrBudget), errors.Is(refusal, engine.ErrCancelled):
		return false
	case command.Split(typed).Is(0, "expect"):
		return false
	}
	_, err := t.Try(typed)
	return err != nil
}

// offers collects the commands that work.
type offers struct {
	*vocabulary
	lines, effects []string
	// forced is the best reading with force before it, if only the rules stand in its way.
	forced string
	// limit is the cost past which readings are too much worse than the best one, or 0 before there is one.
	limit cost
}

// add keeps a command, unless it comes to the same as an earlier one.
func (o *offers) add(text string, trial Trial) {
	effect := fmt.Sprint(cmp.Or(trial.Preview, text), o.targets(text)) // a blow that does nothing names nobody
	if len(o.lines) < mostOffered && !slices.Contains(o.effects, effect) {
		o.lines = append(o.lines, text)
		o.effects = append(o.effects, effect)
	}
}

func (v *vocabulary) targets(text string) []int64 {
	bound := v.bind(text)
	if bound != nil {
		return bound.Arg("target").Who()
	}
	return nil
}

func (o *offers) addIfItWorks(text string) {
	trial, err := o.Try(text)
	if err == nil {
		o.add(text, trial)
	}
}

// addAround offers the ways round a refusal: without those who cannot take part, or forced.
func (o *offers) addAround(refused string) {
	fewer := o.withoutUnable(refused)
	if fewer != "" {
		o.addIfItWorks(fewer)
	}
	_, err := o.Try("force " + refused)
	if err == nil && o.forced == "" {
		o.forced = "force " + refused
	}
}

func (o *offers) addReadings(l *line) {
	for _, r := range candidates(l) {
		if len(o.lines) == mostOffered || o.limit > 0 && r.cost > o.limit {
			return
		}
		text, trial, err := o.try(r)
		isRefused := errors.Is(err, engine.ErrRefused)
		if err == nil && goesAgainst(l, r, trial) {
			continue
		}
		// A reading that the table cannot do just now is still what was meant, and a far worse one is not.
		if o.limit == 0 && (err == nil || r.pattern != nil) {
			o.limit = r.cost + margin
		}
		switch {
		case err == nil:
			o.add(text, trial)
		case isRefused && o.lines == nil && o.forced == "":
			o.limit = min(o.limit, r.cost+doubtful)
			o.addAround(text)
		}
	}
}

func (o *offers) try(r reading) (text string, trial Trial, err error) {
	trial, err = o.Try(r.text)
	if err == nil || r.quoted == "" || r.quoted == r.text || o.bind(r.text) != nil {
		return r.text, trial, err
	}
	trial, err = o.Try(r.quoted)
	return r.quoted, trial, err
}

// bind fits a sentence to its phrase as play would, or gives nil.
func (v *vocabulary) bind(text string) *command.Binding {
	binder := command.NewBinder(v.Rules.Schema, v.State.Roster)
	binder.Everyday, binder.Acting = true, v.State.Fight.Acting()
	bound, _ := binder.Bind(command.Split(text), v.Rules.Phrases)
	return bound
}

// addHelp is the last resort: help on the command that the line seems to be, or on all of them.
func (o *offers) addHelp(l *line) {
	topics := helpTopics(l)
	for _, m := range topics[:min(len(topics), mostOffered)] {
		if o.lines == nil {
			o.addIfItWorks("help " + m.text)
		}
	}
	if o.lines == nil && !strings.EqualFold(l.text, "help") {
		o.addIfItWorks("help")
	}
}

// goesAgainst reports whether an action moved a stat that the line names the other way from what the line says.
func goesAgainst(l *line, r reading, trial Trial) bool {
	if l.sign == 0 || r.pattern == nil || r.pattern.action == nil || r.pattern.sign != 0 {
		return false
	}
	for _, stat := range l.members[l.Rules.Schema.Stats] {
		for _, id := range state.Changed(l.State, trial.After.State()) {
			if l.State.Character(id) == nil || trial.After.State().Character(id) == nil || stat.span&r.used == 0 {
				continue
			}
			before, _ := l.Reader.Stat(id, stat.index) // one that cannot be worked out has not moved
			after, _ := trial.After.Stat(id, stat.index)
			if (after.N-before.N)*int64(l.sign) < 0 {
				return true
			}
		}
	}
	return false
}
