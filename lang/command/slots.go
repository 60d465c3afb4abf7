package command

import (
	"iter"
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
	// Coined names a marker or a thing, where a built-in command takes a condition or an item.
	Coined string
	// A list of characters is kept in two parts, so that its shorter readings share their start.
	first, last []int64
}

// Who lists the characters named, each once.
func (a Arg) Who() []int64 {
	all := slices.Concat(a.first, a.last)
	if a.first == nil { // one name, group or family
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
	guesses int // names that were only prefixes, and amounts that are a last resort
	// objection is why this reading cannot stand. It is reported only if the rest of the sentence fits, so that
	// "party dances" is told about dances and not about the party.
	objection error
}

func (r reading) isGuess() bool { return r.guesses > 0 }

func longest(readings []reading) reading { return readings[len(readings)-1] }

// longestName is the most words in a name.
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
	case t.Kind == formula.Name && t.Set.Open:
		return m.rows(slot, at)
	case t.Kind == formula.Dice:
		return m.notation(slot, at)
	case t.Kind == formula.Name:
		return m.members(slot, at)
	case t.Kind == formula.Duration:
		return m.duration(at)
	case t.Kind == formula.Flag:
		return m.flag(at)
	case t.Kind == formula.Text:
		return m.text(slot, at)
	case t.Kind == formula.Fraction:
		if v, ok := formula.Decimal(m.Tokens[at].Text); ok {
			return append([]reading{{end: at + 1, arg: Arg{Value: v}}}, m.richerAmounts(at, false, false)...)
		}
	}
	return m.amounts(at, slot.Mode == Pair, false)
}

func (m *matcher) flag(at int) []reading {
	on, off := m.Is(at, "true", "yes", "on"), m.Is(at, "false", "no", "off")
	if !on && !off {
		return nil
	}
	return []reading{{end: at + 1, arg: Arg{Value: formula.Bool(on)}}}
}

// nameRuns yields the end and the text of each run of tokens from a position that could be one name.
func (s Sentence) nameRuns(at int, withCommas bool) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		if at < len(s.Tokens) && s.Tokens[at].Quoted {
			yield(at+1, s.Tokens[at].Text)
			return
		}
		limit := at + longestName
		for last := at; last < min(len(s.Tokens), limit); last++ {
			token := s.Tokens[last]
			if token.Quoted || token.isNegative() {
				return
			}
			if token.key == "," {
				if !withCommas || last == at || s.Is(last-1, ",") {
					return
				}
				limit++
			}
			if !yield(last+1, s.Slice(at, last+1).String()) {
				return
			}
		}
	}
}

// text reads a name that is being given, which stops short of "and" and of the phrase's own words.
func (m *matcher) text(slot *Slot, at int) (readings []reading) {
	if slot.Mode == Label && !m.Tokens[at].Quoted {
		return nil
	}
	for end, text := range m.nameRuns(at, false) {
		isStopWord := m.Is(end-1, "and") || m.phrase != nil && m.Is(end-1, m.phrase.words...)
		if isStopWord && end > at+1 {
			break
		}
		readings = append(readings, reading{end: end, arg: Arg{Value: formula.String(text)}})
	}
	return readings
}

// members reads the name of a stat, an item, a table's row or the like. An item may be "a potion" or "potions".
func (m *matcher) members(slot *Slot, at int) (readings []reading) {
	set := slot.Type.Set
	isItem := set == m.Schema.Items
	for end, text := range m.nameRuns(at, true) {
		i, found := set.Find(text)
		if !found && isItem {
			i, found = set.Find(strings.TrimSuffix(strings.ToLower(text), "s"))
		}
		if found && (slot.Among == nil || slices.Contains(slot.Among, i)) {
			readings = append(readings, reading{end: end, arg: Arg{Value: formula.Nth(i)}})
		}
	}
	switch {
	case readings != nil:
		return readings
	case isItem && m.Is(at, "a", "an"):
		return m.members(slot, at+1)
	case slot.Mode == Clearable && m.Is(at, "none"):
		return []reading{{end: at + 1}}
	}
	return m.coined(set, at)
}

// entry is read for one entry of a list.
func (m *matcher) entry(slot *Slot, at int) []reading {
	switch {
	case slot.Type.Is(formula.Number):
		return m.amounts(at, false, true)
	case slot.Type.Is(formula.Fraction):
		return slices.DeleteFunc(m.read(slot, at), reading.isGuess)
	}
	return m.read(slot, at)
}

func (m *matcher) list(slot *Slot, at int) (readings []reading) {
	if m.Is(at, "none") {
		return []reading{{end: at + 1}}
	}
	entry := *slot
	entry.Type, entry.Mode = slot.Type.Elem(), Typed
	var values []formula.Value
	var amounts []*dice.Expr
	for guesses := 0; ; {
		found := m.entry(&entry, at)
		if found == nil {
			m.expect(at, expectation{slot: slot})
			return readings
		}
		last := longest(found)
		if last.objection != nil {
			return append(readings, last)
		}
		if plain := found[0]; plain.guesses < last.guesses { // the list may stop before an x that is the phrase's
			arg := Arg{Value: formula.List(append(slices.Clip(values), plain.arg.Value)), Amounts: slices.Concat(amounts, plain.arg.Amounts)}
			readings = append(readings, reading{end: plain.end, arg: arg, guesses: guesses})
		}
		guesses += last.guesses
		values = append(values, last.arg.Value)
		amounts = append(amounts, last.arg.Amounts...)
		readings = append(readings, reading{end: last.end, arg: Arg{Value: formula.List(values), Amounts: amounts}, guesses: guesses})
		at = m.separator(last.end)
		if at == last.end {
			return readings
		}
	}
}
