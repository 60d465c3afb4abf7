package commands

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/render"
)

var correctionCommands = []Command{
	{Verb: command.Undo, Answer: func(c Call) (Result, error) { return travel(c, "took back") }},
	{Verb: command.Redo, Answer: func(c Call) (Result, error) { return travel(c, "put back") }},
	{Form: command.Amend, Answer: amend},
	{Form: command.Force, Lay: layForce},
}

// howMany reads how many commands to undo, redo or list.
func howMany(arg command.Arg, absent int) (int, error) {
	if !arg.Given {
		return absent, nil
	}
	n, err := strconv.Atoi(arg.Words.String())
	if err != nil || n < 1 {
		return 0, fmt.Errorf("%s is not a number of commands; give 1 or more", words.Quote(arg.Words.String()))
	}
	return n, nil
}

func travel(c Call, did string) (Result, error) {
	steps, err := howMany(c.Arg("n"), 1)
	if err != nil {
		return Result{}, err
	}
	entries, record, err := c.Session.Travel(c.Context, c.Phrase.Verb, steps)
	if err != nil {
		return Result{}, err
	}
	now, differences := c.Session.Position(), render.Differences(record)
	if event.Has[event.RulesChanged](record.Net) {
		differences = render.Rules(now.Rules.Model())
	}
	return resultOf(render.Join(render.Travelled(did, entries), differences), record, now), nil
}

func amend(c Call) (Result, error) {
	number, err := strconv.Atoi(c.Step.Words.String())
	if err != nil {
		return Result{}, NoSuchStep(c.Step.Words.String())
	}
	var corrected []string
	for _, step := range c.Step.Body {
		corrected = append(corrected, step.Text)
	}
	replayed, record, err := c.Session.Amend(c.Draft, number, strings.Join(corrected, "; "), c.Step.Text)
	if err != nil {
		return Result{}, err
	}
	return resultOf(render.Amended(replayed, record), record, c.Session.Position()), nil
}

// NoSuchStep is the error for amending a command that is not in the log.
func NoSuchStep(number string) error {
	return fmt.Errorf("the log has no command numbered %s; type log to see the numbers", words.Quote(number))
}

func layForce(plan *Plan, step *command.Step) {
	outer := plan.forcing
	plan.forcing = true
	plan.lay(step.Body)
	plan.forcing = outer
}
