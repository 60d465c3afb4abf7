package session

import (
	"testing"

	"github.com/houserule-dev/houserule/lang/command"
)

func TestEveryCommandThatIsNoStepIsAnswered(t *testing.T) {
	for _, b := range command.Builtins {
		isStep := b.Form == command.Repeat || b.Form == command.Force || b.Form == command.Amend
		if b.Verb == "" && (forms[b.Form] != nil) == isStep {
			t.Errorf("%s must either be a step or have an answer", b.Name())
		}
	}
	for _, verb := range []command.Verb{
		command.Show, command.Why, command.Help, command.Time, command.Log, command.Export, command.Simulate, command.Quit,
		command.Undo, command.Redo, command.Reload, command.Save, command.Rules, command.Option, command.Roll, command.Dice,
	} {
		if verbs[verb] == nil {
			t.Errorf("%s has no answer", verb)
		}
	}
}
