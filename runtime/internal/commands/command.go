// Package commands owns what each built-in command does. A command is defined once, as a Command beside its
// handler; routing, scripts, completion and odds all follow from that. Its phrase is in lang/command, where rule
// files are checked against it.
package commands

import (
	"context"
	"slices"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/journal"
	"github.com/houserule-dev/houserule/runtime/internal/position"
	"github.com/houserule-dev/houserule/runtime/internal/render"
	"github.com/houserule-dev/houserule/runtime/internal/view"
)

// A Command is a sentence with a Verb, or else a Form of the grammar. Which handlers it has says what it is.
type Command struct {
	Verb command.Verb
	Form command.Form

	// Play carries out a sentence of the game, and Lay puts a form's moves into a plan. A command with either can be
	// part of a longer line, of a script, and of odds.
	Play func(*engine.Execution, *command.Binding)
	Lay  func(*Plan, *command.Step)
	// Prepare is for a numbered step that is more than the engine can do, and so has a line to itself.
	Prepare func(*Draft, *Outcome, *command.Binding) error
	// Answer takes the command when it is alone on its line. It is then no step of the game.
	Answer func(Call) (Result, error)

	// Looks marks a command that is there for its reply alone, and so has no part in a script that is played unseen.
	Looks bool
	// Slow marks one that may look for seconds, and needs neither the log nor a file.
	Slow bool
	// Instead, if set, may find that the words are another command's: option lists the options, or changes one.
	Instead func(position.Position, *command.Binding) *Command
	// Offer lists what Tab offers where the phrase takes free text.
	Offer func(Session) []string
}

var (
	verbs = map[command.Verb]*Command{}
	forms = map[command.Form]*Command{}
)

func definitions() []Command {
	return slices.Concat(characterCommands, noteCommands, itemCommands, featureCommands, timeCommands, questionCommands, diceCommands, repeatCommands, tacticCommands, simulationCommands, lookingCommands, correctionCommands, fileCommands, ruleCommands)
}

// The commands are indexed here and not where they are declared, since some of them play others.
func init() {
	for _, c := range definitions() {
		if c.Verb != "" {
			verbs[c.Verb] = &c
		} else {
			forms[c.Form] = &c
		}
	}
}

// A Call is a command that stands alone on its line. Only a sentence has a Binding.
type Call struct {
	Context context.Context //nolint:containedctx // it lives as long as the call
	Session Session
	Draft   *Draft
	// Step is the first of Steps, and for a command that has an Answer the only one.
	Steps []*command.Step
	Step  *command.Step
	*command.Binding
}

// A Result is a command's answer, in words and as data.
type Result struct {
	Text   render.Text
	Record event.Record
	// Rules lists the address of each rule that ran.
	Rules []string
	// Characters is not nil after show.
	Characters []view.Character
	Shared     map[string]view.Value
	Questions  []event.Question
	Value      *event.Value
	Odds       *view.Odds
	Simulation *view.Simulation
	Quit       bool
}

// Settings is what a table allows its commands.
type Settings struct {
	Folder Folder
	// Invariants makes a command fail if it breaks an invariant of the ruleset.
	Invariants bool
	// Steps is the budget of a command, if not the whole engine.Budget.
	Steps int
	// DryRun has a command ask nobody, and refuses odds, which can take seconds.
	DryRun bool
}

// A Session is the game in progress that commands are typed at. It replays them too, for amend and odds, so it
// stands above this package. Each method that changes it stores the change first, or fails and changes nothing.
type Session interface {
	// Position is the table as it stands or, while a command is Waiting, as it stands so far.
	Position() position.Position
	Waiting() *Waiting
	Settings() Settings

	// Step makes an outcome the table's, as a numbered step.
	// Subscribers are told of it as the line and the record of its last part, which follow its last question.
	Step(o *Outcome, line string, record event.Record) error
	// NextID is the ID that the next step will have.
	NextID() int64
	// Wait keeps a command until it has its answer.
	Wait(line string, record event.Record, w *Waiting) error
	// Remark moves the table on with an entry in the log that undo passes by.
	Remark(after position.Position, entry journal.Entry) error
	// Queue sets the faces of the next dice.
	Queue(faces []int64, line string, record event.Record) error
	// Travel, which is undo or redo, and Amend return the entries that they went through, and how the table then differs.
	Travel(ctx context.Context, verb command.Verb, steps int) ([]*journal.Entry, event.Record, error)
	Amend(d *Draft, number int, corrected, line string) ([]*journal.Entry, event.Record, error)

	// Latest is the entry that led to the table as it stands, or nil.
	Latest() (*journal.Entry, error)
	// Log lists the last steps, with the remarks among them.
	Log(steps int) ([]*journal.Entry, error)
	// Reread loads the rule files as they are now.
	Reread() (position.Rules, error)
	// Save moves the game to a new campaign file, and counts the damaged entries that it had to leave out.
	Save(path string) (lost int, err error)

	// Odds gives the chances of an expression after a plan, changing nothing.
	Odds(ctx context.Context, plan *Plan, of string) (view.Odds, error)
	OddsOfDice(ctx context.Context, notation string) (view.Odds, error)
	Simulate(ctx context.Context, contest *Contest) (view.Simulation, error)
	// SpareSeed is a fresh seed that neither uses up nor gives away the table's next rolls.
	SpareSeed() uint64
}
