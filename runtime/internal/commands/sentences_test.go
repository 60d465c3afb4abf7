package commands

import (
	"slices"
	"testing"

	"github.com/houserule-dev/houserule/lang/command"
)

// The session's own test sees that it answers the rest.
func TestEverySentenceOfTheGameIsPlayed(t *testing.T) {
	elsewhere := append([]command.Verb{command.Choose, command.Undo, command.Redo, command.Reload, command.Save}, lookingVerbs...)
	for _, b := range command.Builtins {
		isElsewhere := slices.Contains(elsewhere, b.Verb) || Line{Verb: b.Verb}.Loads()
		if b.Verb != "" && (sentences[b.Verb] != nil) == isElsewhere {
			t.Errorf("%s must either be played or stand alone", b.Name())
		}
	}
}
