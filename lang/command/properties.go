package command

import (
	"fmt"
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
)

// A Sheet describes named values, such as what follows a name in "add Ana hp 12/30 armor 2 undead": each name is a member of
// Names, and its value fits the slot at the same position. A flag needs no value.
type Sheet struct {
	Names *formula.Set
	Slots []Slot
	// Gained lists the names and aliases, folded, that a built-in game was released without.
	Gained []string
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
	for at := 0; at < len(s.Tokens); {
		names := m.members(sheet.nameSlot(), at)
		if names == nil {
			m.expect(at, expectation{slot: sheet.nameSlot()})
			return nil, m.failure(nil)
		}
		name := longest(names)
		index := name.arg.Value.Index()
		if slices.ContainsFunc(properties, func(p Property) bool { return p.Index == index }) {
			return nil, fmt.Errorf("%s is given twice; give it once", sheet.Slots[index].Name)
		}
		value, err := m.propertyValue(sheet, &sheet.Slots[index], name.end)
		if err != nil {
			return nil, err
		}
		value.arg.Given = true
		properties = append(properties, Property{index, value.arg})
		at = m.separator(value.end)
	}
	return properties, nil
}

// propertyValue reads what follows a property's name. Text takes one token, as nothing would show where it ends.
func (m *matcher) propertyValue(sheet Sheet, slot *Slot, at int) (reading, error) {
	values := m.read(slot, at)
	switch {
	case values != nil && slot.Type.Is(formula.Text):
		return values[0], nil
	case values != nil && longest(values).objection != nil:
		return reading{}, fmt.Errorf("%s: %w", slot.Name, longest(values).objection)
	case values != nil && (slot.Type.Elem().Numeric() || slot.Type.Kind == formula.Dice):
		return m.beforeNextProperty(values, sheet), nil
	case values != nil:
		return longest(values), nil
	case slot.Type.Is(formula.Flag):
		return reading{end: at, arg: Arg{Value: formula.Bool(true)}}, nil
	case at == len(m.Tokens) || m.members(sheet.nameSlot(), at) != nil:
		return reading{}, fmt.Errorf("%s needs %s after it; if it is part of a name, put the name in quotes", slot.Name, slot.Type)
	}
	m.expect(at, expectation{slot: slot})
	return reading{}, fmt.Errorf("%s: %w", slot.Name, m.failure(nil))
}

// beforeNextProperty chooses among the readings of an amount. A property may be called x or advantage.
func (m *matcher) beforeNextProperty(values []reading, sheet Sheet) reading {
	for i, value := range values[:len(values)-1] {
		if values[i+1].guesses > value.guesses && m.members(sheet.nameSlot(), m.separator(value.end)) != nil {
			return value
		}
	}
	return longest(values)
}
