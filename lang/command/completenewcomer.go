package command

import (
	"strings"

	"github.com/houserule-dev/houserule/lang/words"
)

// completeNewcomer completes what follows add, which starts at a position. Of the stats and templates on offer, it
// gives templates only where one can stand, since there may be a thousand.
func (c completer) completeNewcomer(first int, offered []string, e expectation) (lines []string) {
	var stats, templates []string
	for _, name := range offered {
		if _, isStat := c.Schema.Stats.Find(name); isStat || c.Schema.Family(name) != nil {
			stats = append(stats, name)
		} else {
			templates = append(templates, strings.TrimSpace(words.Spaced(name)))
		}
	}
	name := first
	if first < len(c.Tokens) && c.Tokens[first].startsWithDigit() {
		name++
	}
	for at := name; at < len(c.Tokens); at++ {
		if c.Is(at, "as") && (at+1 < len(c.Tokens) || strings.HasSuffix(c.line, " ")) {
			return c.completeTemplate(at+1, stats, templates, e)
		}
	}
	for _, line := range c.extendTemplate(name, templates, e) { // a name alone would use no template
		lines = append(lines, line+"as "+Split(line).From(name).String()+" ")
	}
	return append(lines, c.completeStat(first, stats, e)...)
}

// completeTemplate completes the template at a position, and once that is whole, the stats after it.
func (c completer) completeTemplate(at int, stats, templates []string, e expectation) []string {
	lines := c.extendTemplate(at, templates, e)
	if lines != nil || at == len(c.Tokens) {
		return lines
	}
	return c.completeStat(at+1, stats, e)
}

// A template's name has none of its source's punctuation, which may be typed all the same.
var punctuation = strings.NewReplacer(",", "", "'", "", "(", "", ")", "", "/", " ")

func (c completer) extendTemplate(at int, templates []string, e expectation) []string {
	if at >= len(c.Tokens) {
		return c.extend(at, templates, e)
	}
	from := c.Tokens[at].from
	return Split(c.line[:from]+punctuation.Replace(c.line[from:])).extend(at, templates, e)
}

// completeStat completes the last word, or the next, if that is at or after a position.
func (c completer) completeStat(first int, stats []string, e expectation) (lines []string) {
	for at := max(first, len(c.Tokens)-1); at <= len(c.Tokens); at++ {
		lines = append(lines, c.extend(at, stats, e)...)
	}
	return lines
}
