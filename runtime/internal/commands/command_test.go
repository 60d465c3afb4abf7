package commands

import (
	"slices"
	"testing"

	"github.com/houserule-dev/houserule/lang/command"
)

func TestEveryBuiltinHasOneCommand(t *testing.T) {
	defined := definitions()
	for _, b := range command.Builtins {
		same := func(c Command) bool { return c.Verb == b.Verb && c.Form == b.Form }
		at := slices.IndexFunc(defined, same)
		if at < 0 {
			t.Errorf("%s has a phrase and no Command", b.Name())
			continue
		}
		if c := defined[at]; c.Play == nil && c.Verb != command.Choose && c.Lay == nil && c.Prepare == nil && c.Answer == nil {
			t.Errorf("%s has no handler", b.Name())
		}
		defined = slices.Delete(defined, at, at+1)
	}
	for _, c := range defined {
		t.Errorf("verb %q, form %d is defined twice, or has no phrase", c.Verb, c.Form)
	}
}
