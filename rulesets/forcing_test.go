package rulesets_test

import (
	"strings"
	"testing"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/rulesets"
	"github.com/houserule-dev/houserule/runtime"
)

// Under force a rule goes on past its refusal, and must not then trip over what it refused. The games' own tests
// reach every rule, so forcing each command that they expect to be refused tries every refusal.
func TestEveryRefusalCanBeForced(t *testing.T) {
	for _, game := range rulesets.Names() {
		rules, err := lang.Loader{Tests: true}.Load(game)
		if err != nil {
			t.Fatal(err)
		}
		for _, test := range rules.Model().Tests {
			if strings.Contains(test.Script, "expect refused ") {
				forceRefusals(t, runtime.New(rules, runtime.Options{Seed: 1}), test.Script)
			}
		}
	}
}

func forceRefusals(t *testing.T, table *runtime.Table, script string) {
	t.Helper()
	for line := range strings.Lines(script) {
		line = strings.TrimSpace(line)
		command, isRefused := strings.CutPrefix(line, "expect refused ")
		_, refusal := table.Do(t.Context(), command)
		if !isRefused || refusal == nil {
			continue
		}
		_, err := table.Do(t.Context(), "force "+command)
		if err == nil {
			_, err = table.Do(t.Context(), "undo")
		}
		// What the language itself rejects, such as a name that it does not know, is rejected again in the same words.
		if err != nil && firstLine(err) != firstLine(refusal) {
			t.Errorf("force %s: %v", command, err)
		}
	}
}

func firstLine(err error) string {
	line, _, _ := strings.Cut(err.Error(), "\n")
	return line
}
