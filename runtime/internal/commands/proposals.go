package commands

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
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
	if err != nil || meant.Phrase.Verb != "" && verbs[meant.Phrase.Verb].Play == nil {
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
	const steps = 1_000_000 // a few milliseconds
	known := position.Position{Rules: p.at.Rules, State: p.Known, Dice: engine.NewGenerator(0, 2)}
	proposal, err := p.Read(line)
	if err != nil || !proposal.Own || proposal.EndsTurn {
		return proposal.Line, known.Read(), err
	}
	parsed, _ := command.ParseBare(proposal.Line) // Read wrote it
	o, err := NewDraft(context.Background(), Settings{Steps: steps}).Perform(known, parsed, nil)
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
