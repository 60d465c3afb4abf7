package render

import (
	"cmp"
	"strings"

	"github.com/houserule-dev/houserule/runtime/internal/event"
)

// Preview words on one line what a command did to a copy of the table, given its reply. Dice make it only an example.
func Preview(reply Text, record event.Record, rolled bool) string {
	changes := Differences(record).String()
	switch {
	case rolled && changes == "":
		return "rolls dice"
	case rolled:
		changes = "e.g. " + changes
	}
	lines := strings.ReplaceAll(strings.TrimSpace(cmp.Or(changes, reply.String(), "nothing changes")), "\n", "; ")
	return strings.Join(strings.Fields(lines), " ")
}
