package commands

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/journal"
	"github.com/houserule-dev/houserule/runtime/internal/position"
	"github.com/houserule-dev/houserule/runtime/internal/state"
	"github.com/houserule-dev/houserule/runtime/internal/view"
)

// A Proposal is a player's line, as the GM's table would play it.
type Proposal struct {
	// Line has whole names, and the player's character wherever the subject was left out.
	Line string
	// Own is set if it is nothing but what that character does: an action, an item, a roll, or ending the turn.
	Own bool
	// EndsTurn is set if it makes sense only in the turn in which it was sent.
	EndsTurn bool
}

// ErrUnread is all that a player is told of a line that is no command.
var ErrUnread = errors.New("the table does not know that as a command")

// A Proposer reads lines as one player's character, knowing only what the players do.
type Proposer struct {
	at      position.Position
	players view.Players
	id      int64
	// Known is the table as the players know it.
	Known state.State
}

// NewProposer gives nil unless name is a character that a player may play.
func NewProposer(at position.Position, name string) *Proposer {
	players := view.PlayersOf(at.Read())
	id, plays := players.Playing(name)
	if !plays {
		return nil
	}
	return &Proposer{at, players, id, players.Known(id)}
}

func (p *Proposer) binder() command.Binder { return binderAt(p.at.Rules.Program, &p.Known) }

// Read takes only sentences of the game. An answer is no proposal, since it belongs to one question.
func (p *Proposer) Read(line string) (Proposal, error) {
	steps, err := command.ParseAmong(line, p.Known.Roster)
	if err != nil || steps == nil {
		return Proposal{}, ErrUnread
	}
	proposal := Proposal{Own: true}
	var texts []string
	for _, step := range steps {
		text, bound := p.sentence(step)
		if bound == nil {
			return Proposal{}, ErrUnread
		}
		texts = append(texts, text)
		proposal.Own = proposal.Own && !proposal.EndsTurn && p.isOwn(bound)
		proposal.EndsTurn = proposal.EndsTurn || slices.Contains([]command.Verb{command.NextTurn, command.NextRound, command.Delay, command.PlayTurn}, bound.Phrase.Verb)
	}
	proposal.Line = strings.Join(texts, "; ")
	return proposal, nil
}

func (p *Proposer) sentence(step *command.Step) (string, *command.Binding) {
	s, name, phrases := step.Words, p.at.State.Name(p.id), p.at.Rules.Model().Phrases
	if step.Form != command.Plain {
		return "", nil
	}
	if s.Is(0, "i") && len(s.Tokens) > 1 {
		s = s.From(1)
	}
	meant, err := p.binder().Bind(s, phrases)
	if err == nil && meant.Phrase.Verb == command.Use && !meant.Arg("one").Given { // only the GM has items for free
		s = command.Split(`"` + name + `" uses ` + s.From(1).String())
		meant, err = p.binder().Bind(s, phrases)
	}
	if err != nil || sentences[meant.Phrase.Verb] == nil {
		return "", nil
	}
	if !meant.Implied {
		name = ""
	}
	return respell(p.at, s, meant, name)
}

func (p *Proposer) isOwn(bound *command.Binding) bool {
	switch bound.Phrase.Verb {
	case command.Roll, command.NextTurn:
		return true
	case "", command.Use, command.UseFeature, command.Equip, command.Unequip, command.HandOver, command.Delay:
	default:
		return false
	}
	if passesTime(p.at.Rules.Model(), bound.Phrase) || bound.Phrase.Verb != "" && bound.Arg("details").Given {
		return false
	}
	for i, slot := range bound.Phrase.Slots {
		arg := bound.Args[i]
		if slot.Type.Kind == formula.Character && arg.Given && arg.Words.Start() == 0 {
			return slices.Equal(arg.Who(), []int64{p.id})
		}
	}
	return false
}

// Try plays what the character does itself on the Known table, and gives the line as it was read and the table after it. Whether a
// line works there can depend on no secret.
func (p *Proposer) Try(line string) (read string, after *engine.Reader, err error) {
	known := position.Position{Rules: p.at.Rules, State: p.Known, Dice: engine.NewGenerator(0, 2)}
	proposal, err := p.Read(line)
	if err != nil || !proposal.Own || proposal.EndsTurn {
		return proposal.Line, known.Read(), err
	}
	parsed, _ := command.ParseBare(proposal.Line) // Read wrote it
	o, err := NewDraft(context.Background(), Settings{Steps: TrialSteps}).Perform(known, parsed, journal.Entry{})
	if err != nil && !errors.Is(err, engine.ErrRefused) && !errors.Is(err, engine.ErrFault) { // those may come of the blank foes
		return "", nil, err
	}
	return proposal.Line, o.Read(), nil
}

// Complete extends a half-typed line with the names that the player knows.
func (p *Proposer) Complete(line string) []string {
	offered := []command.Verb{"", command.Use, command.UseFeature, command.Equip, command.Unequip, command.HandOver, command.Delay, command.Roll, command.NextTurn}
	phrases := slices.DeleteFunc(slices.Clone(p.at.Rules.Model().Phrases), func(phrase *command.Phrase) bool { return !slices.Contains(offered, phrase.Verb) })
	sheet, _ := p.players.Sheet(p.at.State.Name(p.id)) // NewProposer found it
	lines := p.binder().Complete(line, phrases, func(verb command.Verb) (rows []string) {
		for _, stat := range sheet.Stats {
			if verb == "" {
				rows = append(rows, stat.Rows...)
			}
		}
		return rows
	})
	return slices.DeleteFunc(lines, func(line string) bool {
		return command.Split(line).Is(0, command.Keywords()...) || view.NamesSecret(p.at.Rules.Model(), line)
	})
}

// ErrNoAnswer is all that a player is told of an answer that fails, since the reason may hold a secret.
var ErrNoAnswer = errors.New("that answer cannot be given now; try another, or ask the GM")

// AnswerLine gives the line by which a player answers the oldest question of one of the party. Whatever the answer
// holds, the line can do nothing else, and can name nobody who is hidden.
func AnswerLine(at position.Position, name, answer string) (string, error) {
	players := view.PlayersOf(at.Read())
	id, plays := players.Playing(name)
	open := at.State.OpenQuestions()
	oldest := slices.IndexFunc(open, func(q state.Question) bool { return q.Who == id })
	if !plays || oldest < 0 || at.State.Waiting != nil && oldest > 0 || strings.ContainsAny(answer, "#;\r\n") {
		return "", ErrNoAnswer
	}
	rules := at.Rules.Model()
	phrases := at.Rules.Program.ChoiceOf(open[oldest]).Phrases
	seen := roster.New(players.Seen(), nil)
	_, err := command.NewBinder(rules.Schema, seen).Bind(command.Split(answer), phrases)
	if err != nil {
		return "", ErrNoAnswer
	}
	// An open quote in the answer would swallow the name, and the oldest question of all would be the one answered.
	line := "choose " + answer + ` for "` + at.State.Name(id) + `"`
	tokens := command.Split(line).Tokens
	last := tokens[len(tokens)-1]
	if len(tokens) != len(command.Split(answer).Tokens)+3 || !last.Quoted || last.Text != at.State.Name(id) {
		return "", ErrNoAnswer
	}
	return line, nil
}

// A line that was not typed at the GM's prompt must mean there what it meant where it was made: on a button, or on
// the phone of a player who knows only some of the names. So its characters are written out again, and it is read back.

// Unquoted takes the quotes off the names in a line wherever it means the same without them.
func Unquoted(at position.Position, line string) string {
	steps, err := command.ParseBare(line)
	if err != nil || !strings.Contains(line, `"`) || slices.ContainsFunc(steps, func(s *command.Step) bool { return s.Form != command.Plain }) {
		return line
	}
	binder := binderAt(at.Rules.Program, &at.State)
	texts := make([]string, len(steps))
	for i, step := range steps {
		texts[i] = step.Text
		meant, err := binder.Bind(step.Words, at.Rules.Model().Phrases)
		if err != nil { // it may be about someone whom an earlier step adds
			continue
		}
		text, bound := respell(at, step.Words, meant, "")
		if bound != nil {
			texts[i] = text
		}
	}
	return strings.Join(texts, "; ")
}

// respell writes a sentence so that it is read as meant at the whole table, whoever is acting. With a subject, that
// goes before it. The binding is nil if there is no such spelling.
func respell(at position.Position, s command.Sentence, meant *command.Binding, subject string) (string, *command.Binding) {
	binder := binderAt(at.Rules.Program, &at.State)
	binder.Acting = 0
	for _, spell := range []func(string) string{roster.Spelt, func(name string) string { return `"` + name + `"` }} {
		text := withWholeNames(at, s, meant, spell)
		candidates := []string{text}
		if subject != "" {
			verb, rest, _ := strings.Cut(text, " ")
			candidates = []string{spell(subject) + " " + strings.TrimSuffix(verb, "s") + "s " + rest, spell(subject) + " " + text}
		}
		for _, candidate := range candidates {
			steps, err := command.ParseAmong(candidate, at.State.Roster)
			if err != nil || len(steps) != 1 || steps[0].Form != command.Plain {
				continue
			}
			bound, err := binder.Bind(steps[0].Words, at.Rules.Model().Phrases)
			if err == nil && meansTheSame(meant, bound) {
				return steps[0].Text, bound
			}
		}
	}
	return "", nil
}

func withWholeNames(at position.Position, s command.Sentence, bound *command.Binding, spell func(string) string) string {
	var typed []command.Arg
	for i, slot := range bound.Phrase.Slots {
		if slot.Type.Kind == formula.Character && len(bound.Args[i].Words.Tokens) > 0 && bound.Args[i].Who() != nil {
			typed = append(typed, bound.Args[i])
		}
	}
	slices.SortFunc(typed, func(a, b command.Arg) int { return b.Words.Start() - a.Words.Start() })
	text := s.String()
	for _, arg := range typed {
		var names []string
		for _, id := range arg.Who() {
			names = append(names, spell(at.State.Name(id)))
		}
		last, from := len(names)-1, arg.Words.Start()-s.Start()
		list := strings.TrimPrefix(strings.Join(names[:last], ", ")+" and "+names[last], " and ")
		text = text[:from] + list + text[from+len(arg.Words.String()):]
	}
	return text
}

// meansTheSame reports whether a reading has all that was meant, in the same places.
func meansTheSame(meant, read *command.Binding) bool {
	if meant.Phrase.Verb != read.Phrase.Verb || meant.Phrase.Owner != read.Phrase.Owner {
		return false
	}
	for i, slot := range meant.Phrase.Slots {
		a, b := meant.Args[i], read.Arg(slot.Name)
		isSame := a.Given == b.Given && a.Words.String() == b.Words.String()
		if slot.Type.Kind == formula.Character {
			isSame = slices.Equal(a.Who(), b.Who())
		}
		if !isSame {
			return false
		}
	}
	return true
}
