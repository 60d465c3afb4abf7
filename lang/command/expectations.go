package command

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/lang/words"
)

// An expectation is what a phrase wanted at a position: a word, a slot's value, a unit of time, or the end of
// the sentence if none of these. With err, the tokens were of the right sort and wrong all the same.
type expectation struct {
	phrase *Phrase
	word   string
	slot   *Slot
	units  bool
	err    error
}

func (e expectation) wants(kind formula.Kind) bool { return e.slot != nil && e.slot.Type.Kind == kind }

// spelt is one of an expectation's choices as it must be typed.
func (e expectation) spelt(choice string) string {
	if e.wants(formula.Character) || strings.ContainsAny(choice, ";#") {
		return roster.Spelt(choice)
	}
	return choice
}

func (m *matcher) expect(at int, e expectation) {
	e.phrase = m.phrase
	if m.onExpect != nil {
		m.onExpect(at, e)
	}
	if at > m.furthest {
		m.furthest, m.wanted = at, m.wanted[:0]
	}
	// At the start every phrase wants its first word; failure lists those without help.
	if at == m.furthest && (at > 0 || e.word == "") {
		m.wanted = append(m.wanted, e)
	}
}

// choices lists what would have met an expectation.
func (b Binder) choices(e expectation) (names []string) {
	switch {
	case e.word != "":
		return []string{e.word}
	case e.units:
		return b.Schema.UnitNames()
	case e.wants(formula.Character):
		return b.Roster.Names()
	case e.wants(formula.Flag):
		return []string{"true", "false"}
	case e.wants(formula.Name):
		set, shared := e.slot.Type.Set, b.Schema.SharedStats()
		for i, name := range set.Names(e.slot.Among...) {
			isAnyStat := set == b.Schema.Stats && e.slot.Among == nil
			switch {
			case isAnyStat && slices.Contains(shared, i): // a slot that wants those lists them
			case set == b.Schema.Stats:
				names = append(names, words.Spoken(name))
			default:
				names = append(names, words.Spaced(name))
			}
		}
	}
	return names
}
