package suggest

import (
	"slices"
	"strings"
)

// write spells the pattern with a value in each slot that has one. It fails if a part is only half filled.
func write(parts []*part, values []mention) (text []string, ok bool) {
	for _, q := range parts {
		switch {
		case q.group != nil && !q.isWanted(values):
		case q.slot != nil && q.slot.before == "for" && strings.HasPrefix(values[q.slot.at].text, "until "):
			text = append(text[:len(text)-1], values[q.slot.at].text)
		case q.group != nil:
			inner, whole := write(q.group, values)
			if !whole {
				return nil, false
			}
			text = append(text, inner...)
		case q.slot == nil:
			text = append(text, q.word)
		case values[q.slot.at].text == "":
			return nil, false
		default:
			text = append(text, values[q.slot.at].text)
		}
	}
	return text, true
}

// isWanted reports whether a part has a value, or is an optional for or to, which makes a command easier to read.
func (q *part) isWanted(values []mention) bool {
	if q.slot != nil {
		return values[q.slot.at].text != ""
	}
	if len(q.group) == 1 && isAmong(q.group[0].word, filler) {
		return true
	}
	return slices.ContainsFunc(q.group, func(inner *part) bool { return len(inner.group) != 1 && inner.isWanted(values) })
}
