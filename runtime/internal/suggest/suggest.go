// Package suggest owns what to offer for a line that was refused. It would rather ask than be wrong: a change comes first
// only if it accounts for every name, number, negation and clause of the line. It knows no game.
//
// A line goes through these in turn:
//
//   - tokens.go cuts it into tokens, and spelling.go takes each for a word that vocabulary.go knows.
//   - chunks.go, people.go and amounts.go group the tokens into chunks: characters, amounts, names in the rules, and words.
//   - history.go reads a line about earlier steps. For any other, parse.go tries each way to cut it into clauses, and has
//     a reader for each kind of command try each clause: actions.go for the game's own phrases (patterns.go), and harm.go,
//     healing.go, again.go, goods.go, settings.go, conditions.go, turns.go and newcomers.go.
//   - A parse costs what it assumes, and what it leaves out (unread.go).
//   - This file tries the cheapest on a copy of the table. Unless one is sure, questions.go gives a look first.
package suggest

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/english"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

const (
	mostOffered = 3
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
	// Rolls is set if it rolls any dice.
	Rolls bool
	After *engine.Reader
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
	choice, isChoice := errors.AsType[*command.ChoiceError](refusal)
	if !isChoice && (len(typed) > longestLine || !t.isWorthMending(typed, refusal)) {
		return nil
	}
	o := &offers{vocabulary: vocabularyOf(t)}
	l := o.read(typed)
	switch {
	case isChoice:
		for _, instead := range choice.Instead {
			line := strings.Replace(typed, cmp.Or(choice.Typed, typed), instead, 1)
			trial, _ := o.try(line) // one that the rules would refuse still shows what is meant
			o.list = append(o.list, Offer{Line: line, Preview: trial.Preview})
		}
		o.isSure = !choice.IsEven
	case errors.Is(refusal, engine.ErrRefused):
		o.addAround(candidate{text: typed}, l.candidates())
	default:
		o.addCandidates(l.candidates())
	}
	if o.isSure && o.list != nil {
		return o.list
	}
	changes := o.list
	o.list = nil
	for _, look := range l.looks() {
		if o.list == nil || changes == nil && l.isQuestion() {
			_ = o.add(candidate{text: look})
		}
	}
	return append(o.list, changes...)[:min(len(o.list)+len(changes), mostOffered)]
}

// A candidate is some commands that a line may mean.
type candidate struct {
	text        string
	doubt, cost cost
	// unread is what it does not account for, as typed.
	unread      []string
	forbidsDice bool
}

// wrapper is the start of a command that holds another.
var wrapper = words.Pattern(`(?i)^(what if|force|repeat \d+ times|amend \d+) `)

// candidates lists all that a line may mean, cheapest first.
func (l *line) candidates() (all []candidate) {
	if opening := wrapper().FindString(l.text); opening != "" {
		all = l.read(l.text[len(opening):]).candidates()
		for i := range all {
			all[i].text = opening + all[i].text
		}
		return all
	}
	opening := first(l.chunks, func(c *chunk) bool { return !c.isLittle() })
	switch {
	case l.chunks == nil:
		return nil
	case command.Split(l.text).Is(0, command.Keywords()...):
		return l.respelt()
	case opening.is(english.Noting) && opening.next != none && !opening.next.says("when", "me", "how"):
		rest := first(l.chunks[opening.at+1:], func(c *chunk) bool { return !c.says(",", "that", "to", "self") }).or(opening.next)
		return []candidate{{text: "note " + l.text[rest.tokens[0].from:]}}
	case l.isQuestion():
		return nil
	}
	if text := l.aboutEarlierSteps(); text != "" {
		return []candidate{{text: text}}
	}
	for _, p := range l.parses() {
		all = append(all, candidate{l.textOf(p), p.doubt, p.total, l.unread(p), p.forbidsDice})
	}
	if all == nil || all[0].unread != nil || all[0].doubt > sure {
		return slices.Concat(l.respelt(), l.forEachRelative(), all)
	}
	return all
}

// forEachRelative reads a line once for each of those whom a name without its number could mean. None of them is sure.
func (l *line) forEachRelative() (all []candidate) {
	name := first(l.chunks, func(c *chunk) bool { return c.isVague })
	if name == none {
		return nil
	}
	who := name.who
	defer func() { name.who, name.isVague = who, true }()
	for _, id := range who[:min(len(who), mostOffered-1)] {
		name.who, name.isVague = []int64{id}, false
		if found := l.parses(); found != nil && l.unread(found[0]) == nil {
			all = append(all, candidate{text: l.textOf(found[0]), doubt: unlikely, cost: unlikely, forbidsDice: found[0].forbidsDice})
		}
	}
	return all
}

// respelt is the line with its slips put right, and without the mark that a chat bot wants before a command. It keeps
// the line's own wording, and so serves for any command however it is built.
func (l *line) respelt() []candidate {
	text := l.text
	for _, c := range slices.Backward(l.chunks) {
		for _, t := range slices.Backward(c.tokens) {
			if word := t.key; t.isGuess && t.to <= len(text) && text[t.from:t.to] == t.text {
				if t.isCapitalised() {
					word = words.Capital(word)
				}
				text = text[:t.from] + word + text[t.to:]
			}
		}
	}
	text = strings.TrimLeft(text, "!/. ")
	if _, err := l.try(text); text == l.text || err != nil || command.Split(text).Is(0, "add") {
		return nil
	}
	return []candidate{{text: text, doubt: doubtful, cost: doubtful}}
}

type tried struct {
	Trial
	err error
}

// try is Try for lines that several parses have in common.
func (v *vocabulary) try(line string) (Trial, error) {
	known, isKnown := v.tried[line]
	if !isKnown {
		known.Trial, known.err = v.Try(line)
		v.tried[line] = known
	}
	return known.Trial, known.err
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
	// isSure is set if the first of the list accounts for the whole line, and assumes little.
	isSure bool
}

var errRollsAgain = errors.New("it would roll dice whose outcome the line gives")

// add keeps a command, unless it fails or comes to the same as an earlier one.
func (o *offers) add(c candidate) error {
	trial, err := o.try(c.text)
	if err == nil && c.forbidsDice && trial.Rolls {
		return errRollsAgain
	}
	isSame := func(other Offer) bool {
		return other.Line == c.text || trial.Preview != "" && other.Preview == trial.Preview
	}
	if err == nil && len(o.list) < mostOffered && !slices.ContainsFunc(o.list, isSame) {
		o.list = append(o.list, Offer{c.text, trial.Preview, c.unread})
	}
	return err
}

// addCandidates adds those that are not much worse than the best. One that the table cannot do just now is still what was
// meant, so a far worse one is not sure for being the first that works.
func (o *offers) addCandidates(all []candidate) {
	for i, c := range all {
		if c.cost > all[0].cost+requiredCost || o.isSure && c.unread != nil {
			return
		}
		isFirst := o.list == nil
		err := o.add(c)
		if isFirst && errors.Is(err, engine.ErrRefused) && c.unread == nil {
			o.addAround(c, all[i+1:])
			o.isSure = c.doubt <= 2*slight && c.cost <= c.doubt+verbCost
			return
		}
		if isFirst && err == nil {
			o.isSure = c.unread == nil && c.doubt <= sure && c.cost <= all[0].cost+unlikely
		}
	}
}

// addAround offers the ways round a refusal: without those who cannot take part, or another reading that is as good, or forced.
func (o *offers) addAround(refused candidate, others []candidate) {
	if fewer := o.withoutUnable(refused.text); fewer != "" {
		_ = o.add(candidate{text: fewer})
	}
	for _, c := range others {
		if c.unread == nil && c.doubt <= sure && c.cost <= refused.cost+2*slight && len(o.list) < mostOffered-1 {
			_ = o.add(c)
		}
	}
	_ = o.add(candidate{text: "force " + refused.text, forbidsDice: refused.forbidsDice})
	o.isSure = true
}

// bind fits a sentence to its phrase as play would, or gives nil.
func (v *vocabulary) bind(text string) *command.Binding {
	binder := command.NewBinder(v.Rules.Schema, v.State.Roster)
	binder.Everyday, binder.Acting = true, v.State.Fight.Acting()
	bound, _ := binder.Bind(command.Split(text), v.Rules.Phrases)
	return bound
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
		_, err := v.try(with(v.spell(some)))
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
		return with("all but " + v.spell(unable))
	default:
		return with(v.spell(able))
	}
}
