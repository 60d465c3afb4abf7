package command

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
)

// Usage is the phrase as help shows it: apply N [KIND] to WHO.
func (p *Phrase) Usage() string {
	return p.Spell(func(s Slot) string {
		switch {
		case s.Type.Kind == formula.Character:
			return "WHO"
		case s.Type.Kind == formula.Dice:
			return "DICE"
		case s.Type.Numeric():
			return "N"
		case s.Type.Is(formula.Duration):
			return "DURATION"
		case s.Name == "shared_stat" && p.Verb == Set:
			return "SHARED-STAT"
		case s.Mode == Label:
			return `"label"`
		}
		return strings.ToUpper(s.Name)
	}, nil)
}

// Spell writes the phrase out with fill's text in each slot. include decides on each optional part, given the
// slots in it; if include is nil they all appear, in brackets.
func (p *Phrase) Spell(fill func(Slot) string, include func([]Slot) bool) string {
	return p.spell(slices.Concat(p.parts, p.trailing), fill, include)
}

func (p *Phrase) spell(parts []*part, fill func(Slot) string, include func([]Slot) bool) string {
	var out []string
	for _, q := range parts {
		switch {
		case q.group != nil && include == nil:
			out = append(out, "["+p.spell(q.group, fill, nil)+"]")
		case q.group != nil:
			if include(p.slotsIn(q)) {
				out = append(out, p.spell(q.group, fill, include))
			}
		case q.slot >= 0:
			out = append(out, fill(p.Slots[q.slot]))
		case len(q.choices) > 0:
			out = append(out, p.spell(q.choices[0], fill, include))
		default:
			out = append(out, q.word+q.sign)
		}
	}
	return strings.Join(out, " ")
}

func (p *Phrase) slotsIn(q *part) (slots []Slot) {
	if q.slot >= 0 {
		slots = append(slots, p.Slots[q.slot])
	}
	for _, inner := range q.group {
		slots = append(slots, p.slotsIn(inner)...)
	}
	return slots
}

// usageOfPhrases ends a message with how to write the phrases, if they are few.
func usageOfPhrases(phrases []*Phrase) string {
	var usages []string
	for _, p := range phrases {
		if p == nil || p.Text == "" {
			continue
		}
		// What a game has gained is mostly another way to say the same, which would crowd out the rest.
		isPlainer := func(other *Phrase) bool {
			return other != nil && other.Verb == "" && other.Owner == p.Owner && !other.declared().Gained
		}
		if p.declared().Gained && slices.ContainsFunc(phrases, isPlainer) {
			continue
		}
		usage := p.declared().Usage()
		if !slices.Contains(usages, usage) {
			usages = append(usages, usage)
		}
	}
	switch {
	case usages == nil:
		return ""
	case len(usages) > 4:
		return "; help lists the commands"
	}
	return "; write " + strings.Join(usages, ", or ")
}
