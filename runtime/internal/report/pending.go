package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
)

// Turn says whose turn it is.
func Turn(m *engine.Machine) string {
	if seat := m.Fight.Seats[m.Fight.Turn]; !seat.Gone {
		return fmt.Sprintf("Round %d: %s's turn", m.Fight.Round, m.Name(seat.Who))
	}
	return fmt.Sprintf("Round %d: between turns", m.Fight.Round)
}

func order(m *engine.Machine) string {
	var names []string
	for _, seat := range m.Fight.Seats {
		if !seat.Gone && len(names) < 20 {
			names = append(names, m.Name(seat.Who))
		} else if !seat.Gone && len(names) == 20 {
			names = append(names, "…")
		}
	}
	return cmp.Or(strings.Join(names, ", "), "nobody")
}

// Questions words the question that choose answers next, then the first of each other character, up to most.
func Questions(m *engine.Machine, most int) (lines []string) {
	var asked []int64
	for _, q := range m.Questions {
		if slices.Contains(asked, q.Who) || len(asked) == most {
			continue
		}
		text, answers := m.Pose(q)
		if len(answers) > 16 {
			answers = append(answers[:15], "…")
		}
		how := "choose "
		if asked != nil {
			how = "choose … for " + m.Name(q.Who) + ": "
		}
		asked, lines = append(asked, q.Who), append(lines, "? "+text+" ("+how+strings.Join(answers, " | ")+")")
	}
	if more := len(m.Questions) - len(lines); more > 0 {
		last := &lines[len(lines)-1]
		*last = strings.TrimSuffix(*last, ")") + "; " + words.Count(more, "more question") + " waiting)"
	}
	return lines
}
