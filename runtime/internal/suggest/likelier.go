package suggest

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/roster"
)

// InsteadOfAdding is for a line that has added a character of some name. Any words can be a name, so "add 5 damage to
// Zell" must go on making five characters. If the line reads better as a change to someone who was already there, this
// gives that command, and otherwise "".
func InsteadOfAdding(t *Table, typed, name string) string {
	if len(typed) > longestLine || !holdsOtherName(name, t.State.Roster) {
		return ""
	}
	l := vocabularyOf(t).read(command.BareAmong(typed, t.State.Roster))
	for _, r := range readings(l) {
		if r.pattern.verb == command.Add || r.pattern.verb == command.Show || l.weight(^r.used&^run(0, 1)) > 0 {
			continue
		}
		trial, err := t.Try(r.text)
		if err == nil && !goesAgainst(l, r, trial) && !strings.Contains(r.text, `"`) {
			return r.text
		}
	}
	return ""
}

// holdsOtherName reports whether a name has a word with no capital, and someone's whole name beside other words.
// Nearly every add fails this, and so pays for no more.
func holdsOtherName(name string, names *roster.Roster) bool {
	const longest = 12
	parts := strings.Fields(name)
	if len(parts) > longest || !slices.ContainsFunc(parts, func(word string) bool { return 'a' <= word[0] && word[0] <= 'z' }) {
		return false
	}
	for from := range parts {
		for to := from + 1; to <= len(parts); to++ {
			_, found := names.Find(strings.Join(parts[from:to], " "))
			if found && slices.ContainsFunc(slices.Concat(parts[:from], parts[to:]), func(word string) bool { return !startsWithDigit(word) }) {
				return true
			}
		}
	}
	return false
}
