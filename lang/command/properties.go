package command

import (
	"errors"
	"fmt"
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
)

// A Sheet describes named values, such as what follows a name in "add Ana hp 12/30 armor 2 undead": each name is a member of
// Names, and its value fits the slot at the same position. A flag needs no value.
type Sheet struct {
	Names *formula.Set
	Slots []Slot
}

// A Property is the value given for the slot at Index.
type Property struct {
	Index int
	Arg
}

// SheetOf makes a Sheet of some fields.
func SheetOf(noun string, fields []formula.Field) Sheet {
	sheet := Sheet{Names: &formula.Set{Name: noun}}
	for _, f := range fields {
		sheet.Names.Add(formula.Member{Name: f.Name})
		sheet.Slots = append(sheet.Slots, Slot{Field: f})
	}
	return sheet
}

func (sheet Sheet) nameSlot() *Slot { return &Slot{Field: formula.Field{Type: sheet.Names.Type()}} }

// Properties reads a whole sentence as names and values.
func (b Binder) Properties(s Sentence, sheet Sheet) (properties []Property, err error) {
	m := &matcher{Binder: b, Sentence: s}
	for at := 0; at < len(s.Tokens); at = m.separator(at) {
		names := m.members(sheet.nameSlot(), at)
		if names == nil {
			m.expect(at, expectation{slot: sheet.nameSlot()})
			return nil, m.failure(nil)
		}
		name := names[len(names)-1]
		p := Property{Index: name.arg.Value.Index()}
		slot := &sheet.Slots[p.Index]
		values := m.read(slot, name.end)
		switch {
		case slices.ContainsFunc(properties, func(o Property) bool { return o.Index == p.Index }):
			return nil, fmt.Errorf("%s is given twice; give it once", slot.Name)
		case values != nil && slot.Type.Is(formula.Text):
			p.Arg, at = values[0].arg, values[0].end
		case values != nil:
			p.Arg, at = values[len(values)-1].arg, values[len(values)-1].end
		case slot.Type.Is(formula.Flag):
			p.Value, at = formula.Bool(true), name.end
		case name.end == len(s.Tokens) || m.members(sheet.nameSlot(), name.end) != nil:
			return nil, fmt.Errorf("%s needs %s after it; if it is part of a name, put the name in quotes", slot.Name, slot.Type)
		default:
			m.expect(name.end, expectation{slot: slot})
			return nil, fmt.Errorf("%s: %w", slot.Name, m.failure(nil))
		}
		p.Given = true
		properties = append(properties, p)
	}
	return properties, nil
}

// A Newcomer is what follows add: [N] NAME [as TEMPLATE] and then the stats.
type Newcomer struct {
	Count      Arg
	Name       string
	Template   formula.Value
	Properties []Property
}

// Newcomer reads what follows add. The name runs to the first "as" or stat; a later word of it that looks like a
// misspelt stat is refused, since it would otherwise become part of the name unnoticed.
func (b Binder) Newcomer(s Sentence, stats Sheet, templates *formula.Set) (n Newcomer, err error) {
	m, at := &matcher{Binder: b, Sentence: s}, 0
	isStat := func(at int) bool { return m.members(stats.nameSlot(), at) != nil }
	if count := m.amount(0, false); count != nil && count[0].end < len(s.Tokens) && !s.Is(count[0].end, "as") {
		if first := s.Tokens[0].Text[0]; isDigit(first) || !isStat(count[0].end) && first == '-' {
			n.Count, at = count[0].arg, count[0].end
			n.Count.Given = true
		}
	}
	end := at + 1
	for ; !s.Tokens[at].Quoted && end < len(s.Tokens) && !s.Is(end, "as") && !isStat(m.separator(end)); end++ {
		if err := m.checkNameWord(end, stats); err != nil {
			return n, err
		}
	}
	n.Name = s.Slice(at, end).Text()
	if s.Is(end, "as") {
		slot := &Slot{Field: formula.Field{Type: templates.Type()}}
		found := m.members(slot, end+1)
		if found == nil {
			m.expect(end+1, expectation{slot: slot})
			return n, m.failure(nil)
		}
		n.Template, end = found[len(found)-1].arg.Value, found[len(found)-1].end
	}
	n.Properties, err = b.Properties(s.From(m.separator(end)), stats)
	return n, err
}

func (m *matcher) checkNameWord(at int, stats Sheet) error {
	token := m.Tokens[at]
	if token.Quoted || token.key == "," || token.key == "and" {
		return errors.New(`add takes one name at a time; if this is one name, put all of it in quotes, as in add "Bow and Arrow"`)
	}
	known := stats.Names.Names()
	for _, member := range stats.Names.Members {
		known = append(known, member.Aliases...)
	}
	near, ok := words.Misspelt(token.Text, known)
	if at+1 < len(m.Tokens) && !ok {
		near, ok = words.Misspelt(m.Slice(at, at+2).String(), slices.DeleteFunc(slices.Clone(known), func(name string) bool { return words.Spaced(name) == name }))
	}
	if !ok && m.amount(at+1, true) != nil && !isDigit(token.Text[0]) && token.Text == token.key {
		// A lower-case word before a number is a stat far more often than it is part of a name.
		return fmt.Errorf("no stat called %s%s (if it is part of the name, put the name in quotes)", words.Clip(token.Text, 60), words.Suggest(token.Text, known))
	}
	if ok {
		return fmt.Errorf("no stat called %s; did you mean %s? (if it is part of the name, put the name in quotes)", token.Text, near)
	}
	return nil
}

// Scores reads what follows initiative: Mira 17, Goblin * 12. Each binding has the slots who and n.
func (b Binder) Scores(s Sentence) (scores []*Binding, err error) {
	phrase, err := NewPhrase("{who} {n}", []Slot{several("who"), number("n")})
	for from, at := 0, 0; at <= len(s.Tokens) && err == nil; at++ {
		if at < len(s.Tokens) && (!s.Is(at, ",", "and") || at == from || !isDigit(lastByte(s.Tokens[at-1].Text))) {
			continue
		}
		var score *Binding
		if score, err = b.Bind(s.Slice(from, at), []*Phrase{phrase}); err == nil {
			scores, from = append(scores, score), s.separator(at)
			at = max(at, from)
		} else if at < len(s.Tokens) && at-from < 100 {
			err = nil // the number ended a name, as in Soldier 1, Soldier 2 15
		}
	}
	return scores, err
}

func lastByte(text string) byte { return (" " + text)[len(text)] }
