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
	properties, err = m.properties(sheet)
	if err != nil && b.Everyday {
		return b.everydayMatcher(s).properties(sheet)
	}
	return properties, err
}

func (m *matcher) properties(sheet Sheet) (properties []Property, err error) {
	for at := 0; at < len(m.Tokens); {
		next, end, err := m.property(sheet, at)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(properties, func(p Property) bool { return p.Index == next.Index }) {
			return nil, fmt.Errorf("%s is given twice; give it once", sheet.Slots[next.Index].Name)
		}
		next.Given = true
		properties = append(properties, next)
		at = m.separator(end)
	}
	return properties, nil
}

func (m *matcher) property(sheet Sheet, at int) (p Property, end int, err error) {
	names := m.members(sheet.nameSlot(), at)
	if names == nil {
		return m.valueThenName(sheet, at)
	}
	index := longest(names).arg.Value.Index()
	value, err := m.propertyValue(sheet, &sheet.Slots[index], longest(names).end)
	return Property{index, value.arg}, value.end, err
}

// valueThenName is the everyday reading of "28 hp".
func (m *matcher) valueThenName(sheet Sheet, at int) (p Property, end int, err error) {
	amounts := m.amounts(at, true, false)
	if m.everyday && amounts != nil && longest(amounts).end < len(m.Tokens) {
		afterValue := longest(amounts).end
		for _, name := range slices.Backward(m.members(sheet.nameSlot(), afterValue)) {
			index := name.arg.Value.Index()
			values := m.read(&sheet.Slots[index], at)
			if sheet.Slots[index].Type.Numeric() && values != nil && longest(values).end == afterValue {
				return Property{index, longest(values).arg}, name.end, nil
			}
		}
		if !m.isStat(afterValue, sheet) {
			at = afterValue
		}
	}
	m.expect(at, expectation{slot: sheet.nameSlot()})
	return p, at, m.failure(nil)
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

func (m *matcher) isStat(at int, stats Sheet) bool { return m.members(stats.nameSlot(), at) != nil }

func (m *matcher) isStatName(at int) bool { return m.isStat(at, Sheet{Names: m.Schema.Stats}) }
