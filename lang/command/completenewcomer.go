package command

import (
	"strings"

	"github.com/houserule-dev/houserule/lang/words"
)

// completeNewcomer completes what follows add, which starts at a position. Of the stats and templates on offer, it
// gives templates only where one can stand, since there may be a thousand.
func (m *matcher) completeNewcomer(first int, offered []string, e expectation) (lines []string) {
	var stats, templates []string
	for _, name := range offered {
		if _, isStat := m.Schema.Stats.Find(name); isStat || m.Schema.Family(name) != nil {
			stats = append(stats, name)
		} else {
			templates = append(templates, strings.TrimSpace(words.Spaced(name)))
		}
	}
	name := first
	if first < len(m.Tokens) && m.Tokens[first].startsWithDigit() {
		name++
	}
	for at := name; at < len(m.Tokens); at++ {
		if m.Is(at, "as") && (at+1 < len(m.Tokens) || strings.HasSuffix(m.line, " ")) {
			return m.completeTemplate(at+1, stats, templates, e)
		}
	}
	for _, line := range m.extendTemplate(name, templates, e) { // a name alone would use no template
		lines = append(lines, line+"as "+Split(line).From(name).String()+" ")
	}
	return append(lines, m.completeStat(first, stats, e)...)
}

// completeTemplate completes the template at a position, and once that is whole, the stats after it.
func (m *matcher) completeTemplate(at int, stats, templates []string, e expectation) []string {
	lines := m.extendTemplate(at, templates, e)
	if lines != nil || at == len(m.Tokens) {
		return lines
	}
	return m.completeStat(at+1, stats, e)
}

// A template's name has none of its source's punctuation, which may be typed all the same.
var punctuation = strings.NewReplacer(",", "", "'", "", "(", "", ")", "", "/", " ")

func (m *matcher) extendTemplate(at int, templates []string, e expectation) []string {
	if at >= len(m.Tokens) {
		return m.extend(at, templates, e)
	}
	from := m.Tokens[at].from
	return Split(m.line[:from]+punctuation.Replace(m.line[from:])).extend(at, templates, e)
}

// completeStat completes the last word, or the next, if that is at or after a position.
func (m *matcher) completeStat(first int, stats []string, e expectation) (lines []string) {
	for at := max(first, len(m.Tokens)-1); at <= len(m.Tokens); at++ {
		lines = append(lines, m.extend(at, stats, e)...)
	}
	return lines
}
