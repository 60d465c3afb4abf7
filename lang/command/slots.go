package command

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/lang/formula"
)

// An Arg is what a sentence put in a slot. Dice in it are not rolled yet.
type Arg struct {
	Given bool
	Words Sentence
	Value formula.Value
	// Amounts holds a number, both halves of a pair, the entries of a list of numbers, or the counts of Units.
	Amounts []*dice.Expr
	Units   []formula.Value
	// A list of characters is kept in two parts, so that its shorter readings share their start.
	first, last []int64
}

// Who lists the characters named, each once.
func (a Arg) Who() []int64 {
	all := slices.Concat(a.first, a.last)
	if len(all) < 2 {
		return all
	}
	seen := make(map[int64]bool, len(all))
	return slices.DeleteFunc(all, func(id int64) bool {
		again := seen[id]
		seen[id] = true
		return again
	})
}

// A reading is one way to fill a slot, up to a position.
type reading struct {
	end     int
	arg     Arg
	guesses int // names that were only prefixes
}

// longestName is the most tokens in a name.
const longestName = 12

// read lists every way to fill a slot from a position, shortest first.
func (m *matcher) read(slot *Slot, at int) []reading {
	size := len(m.Tokens)
	switch t := slot.Type; {
	case at == size:
		return nil
	case slot.Mode == Rest:
		return []reading{{end: size}}
	case t.Kind == formula.Character:
		return m.characters(slot, at)
	case t.List:
		return m.list(slot, at)
	case t.Kind == formula.Name:
		return m.members(slot, at)
	case t.Kind == formula.Duration:
		return m.duration(at)
	case t.Kind == formula.Flag:
		if on := m.Is(at, "true", "yes", "on"); on || m.Is(at, "false", "no", "off") {
			return []reading{{end: at + 1, arg: Arg{Value: formula.Bool(on)}}}
		}
		return nil
	case t.Kind == formula.Text:
		return m.text(slot, at)
	case t.Kind == formula.Fraction:
		if v, ok := formula.Decimal(m.Tokens[at].Text); ok {
			return []reading{{end: at + 1, arg: Arg{Value: v}}}
		}
	}
	return m.amount(at, slot.Mode == Pair)
}

// names yields each run of tokens from a position that could be one name.
func (m *matcher) names(at int, yield func(end int, text string)) {
	if at < len(m.Tokens) && m.Tokens[at].Quoted {
		yield(at+1, m.Tokens[at].Text)
		return
	}
	for end := at + 1; end <= min(len(m.Tokens), at+longestName); end++ {
		last := m.Tokens[end-1]
		if last.Quoted || last.key == "," || len(last.Text) > 1 && last.Text[0] == '-' {
			return
		}
		yield(end, m.Slice(at, end).String())
	}
}

func (m *matcher) text(slot *Slot, at int) (readings []reading) {
	if slot.Mode == Label && !m.Tokens[at].Quoted {
		return nil
	}
	stopped := false
	m.names(at, func(end int, text string) {
		if stopped = stopped || end > at+1 && (m.Is(end-1, "and") || m.phrase != nil && m.Is(end-1, m.phrase.words...)); !stopped {
			readings = append(readings, reading{end: end, arg: Arg{Value: formula.String(text)}})
		}
	})
	return readings
}

func (m *matcher) members(slot *Slot, at int) (readings []reading) {
	m.names(at, func(end int, text string) {
		i, ok := slot.Type.Set.Find(text)
		if singular, plural := strings.CutSuffix(strings.ToLower(text), "s"); !ok && plural && slot.Type.Set == m.Schema.Items {
			i, ok = slot.Type.Set.Find(singular)
		}
		if ok && (slot.Among == nil || slices.Contains(slot.Among, i)) {
			readings = append(readings, reading{end: end, arg: Arg{Value: formula.Nth(i)}})
		}
	})
	if readings == nil && slot.Type.Set == m.Schema.Items && m.Is(at, "a", "an") {
		return m.members(slot, at+1)
	}
	if readings == nil && slot.Mode == Clearable && m.Is(at, "none") {
		return []reading{{end: at + 1}}
	}
	return readings
}

func (m *matcher) list(slot *Slot, at int) (readings []reading) {
	if m.Is(at, "none") {
		return []reading{{end: at + 1}}
	}
	entry := *slot
	entry.Type, entry.Mode = slot.Type.Elem(), Typed
	var values []formula.Value
	var amounts []*dice.Expr
	for {
		found := m.read(&entry, at)
		if found == nil {
			m.expect(at, expectation{slot: slot})
			return readings
		}
		longest := found[len(found)-1]
		values, amounts = append(values, longest.arg.Value), append(amounts, longest.arg.Amounts...)
		readings = append(readings, reading{end: longest.end, arg: Arg{Value: formula.List(values), Amounts: amounts}})
		if at = m.separator(longest.end); at == longest.end {
			return readings
		}
	}
}
