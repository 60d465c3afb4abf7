package command

import (
	"errors"

	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/lang/english"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
)

var (
	errUntil   = errors.New("write until start of WHO's next turn, until end of WHO's next turn, or until end of turn, round, fight or scene")
	errHowLong = errors.New("the clock has no time of day, so say how long, as in wait 8 hours")
)

// duration reads a length of time, such as 1 hour 30 minutes or 1d4 rounds, or an until.
func (m *matcher) duration(at int) (readings []reading) {
	if m.Is(at, "until") {
		return m.until(at + 1)
	}
	var arg Arg
	for at < len(m.Tokens) {
		count, scale, end := m.count(at)
		if count == nil {
			break
		}
		unit, after := m.unit(end)
		if after == end {
			m.expect(end, expectation{units: true})
			break
		}
		arg.Amounts = append(arg.Amounts, count)
		arg.Units = append(arg.Units, formula.Ratio(unit.Millis, scale))
		readings = append(readings, reading{end: after, arg: arg})
		at = m.separator(after)
	}
	return readings
}

// count reads how many of a unit, as a numerator and a denominator.
func (m *matcher) count(at int) (count *dice.Expr, scale int64, end int) {
	if m.Is(at, "a", "an") {
		return dice.Number(1), 1, at + 1
	}
	for _, richer := range m.richerAmounts(at, false, false) {
		_, after := m.unit(richer.end)
		if after > richer.end {
			return richer.arg.Amounts[0], 1, richer.end
		}
	}
	if v, ok := formula.Decimal(m.Tokens[at].Text); ok {
		return dice.Number(v.N), v.Denominator(), at + 1
	}
	found := m.amount(at, false)
	if found != nil {
		return found[0].arg.Amounts[0], 1, found[0].end
	}
	return nil, 0, at
}

func (m *matcher) unit(at int) (unit formula.Unit, end int) {
	end = at
	for after, text := range m.nameRuns(at, false) {
		if found, ok := m.Schema.Unit(text); ok {
			unit, end = found, after
		}
	}
	return unit, end
}

var possessive = words.Pattern(`['’][sS]?$`)

func (m *matcher) until(at int) []reading {
	until := formula.TurnStarts
	if m.Is(at, "the") {
		at++
	}
	if m.Is(at, "start", "end") && m.Is(at+1, "of") {
		if m.Is(at, "end") {
			until = formula.TurnEnds
		}
		at += 2
		if m.Is(at, "the") && m.Is(at+1, "scene") {
			at++
		}
		if m.Is(at, "scene") && until == formula.TurnEnds {
			return []reading{{end: at + 1, arg: Arg{Value: formula.Lasting(formula.SceneEnds, 0)}}}
		}
		found := m.period(at)
		if found != nil && until == formula.TurnEnds {
			return found
		}
	}
	for end := at + 1; end < min(len(m.Tokens), at+longestName+2); end++ {
		if !m.Is(end, "next") || !m.Is(end+1, "turn") {
			continue
		}
		owner := possessive().ReplaceAllString(m.Slice(at, end).String(), "")
		who, err := m.turnOwner(Split(owner))
		if err != nil {
			m.expect(end, expectation{err: err})
			return nil
		}
		return []reading{{end: end + 2, arg: Arg{Value: formula.Lasting(until, who)}}}
	}
	if m.phrase != nil && m.phrase.Verb == Wait {
		m.expect(at, expectation{err: errHowLong})
	} else {
		m.expect(at, expectation{err: errUntil})
	}
	return nil
}

// period reads what "until end of" can wait for, besides a scene or someone's next turn.
func (m *matcher) period(at int) []reading {
	if m.Is(at, "the", "this") {
		at++
	}
	until := formula.FightEnds
	switch {
	case !m.everyday || !m.Is(at, "turn", "round") && !m.isIn(at, english.Fight):
		return nil
	case m.Is(at, "turn"):
		until = formula.ThisTurnEnds
	case m.Is(at, "round"):
		until = formula.RoundEnds
	}
	return []reading{{end: at + 1, arg: Arg{Value: formula.Lasting(until, 0)}}}
}

// turnOwner reads whose next turn is meant. A pronoun is the bearer, unless it starts someone's name.
func (m *matcher) turnOwner(owner Sentence) (int64, error) {
	isPronoun := len(owner.Tokens) == 1 && owner.Is(0, "his", "her", "its", "their")
	binder := m.Binder
	binder.Everyday = m.Everyday && !isPronoun
	who, err := binder.Value(Slot{Field: formula.Field{Type: formula.Of(formula.Character)}}, owner)
	switch {
	case err == nil:
		return who.Who()[0], nil
	case isPronoun && m.everyday:
		return formula.Bearer, nil
	}
	return 0, err
}
