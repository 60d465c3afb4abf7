package suggest

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
)

// A mention is one thing that some tokens may stand for. Mentions overlap freely; a reading picks among them.
type mention struct {
	span
	text  string // as a command spells it
	doubt cost

	who   []int64 // for characters
	role  role
	index int // for a member of a set
}

// A line is what was typed, with everything that can be found in it.
type line struct {
	*vocabulary
	text   string
	tokens []*token

	people, amounts, durations []mention
	// quoted is the text in quotes, and strangers is the runs of words that nothing here knows.
	quoted, strangers []mention
	members           map[*formula.Set][]mention
	// cued has, for each pattern, where the line holds its words.
	cued map[*pattern][]mention
	// sign is -1 if the line speaks of less, 1 if of more, and otherwise 0.
	sign int
}

func (v *vocabulary) read(text string) *line {
	l := &line{vocabulary: v, text: text, members: map[*formula.Set][]mention{}, cued: map[*pattern][]mention{}}
	l.tokens = v.lexicon.separate(scan(text))
	if len(l.tokens) > mostTokens {
		l.tokens = nil
	}
	for _, t := range l.tokens {
		t.like = v.lexicon.likenesses(t)
	}
	l.findPeople()
	l.findAmounts()
	l.findDurations()
	for _, set := range v.sets {
		l.findMembers(set)
	}
	l.findSigns()
	for _, p := range v.patterns {
		l.findCues(p)
	}
	l.lendCues()
	l.reverseCues()
	l.findQuoted()
	l.weigh()
	l.findStrangers()
	return l
}

// is reports whether the token at a position is one of some words, in any of their forms or with a slip.
func (l *line) is(at int, keys ...string) bool {
	if at < 0 || at >= len(l.tokens) {
		return false
	}
	return slices.ContainsFunc(keys, l.tokens[at].resembles)
}

// isExactly is is for the little words, which are each other's slips.
func (l *line) isExactly(at int, keys ...string) bool {
	return at >= 0 && at < len(l.tokens) && isAmong(l.tokens[at].key, keys)
}

// before is the position of the token before some others, not counting articles.
func (l *line) before(s span) int {
	at := s.first() - 1
	for l.isExactly(at, articles...) {
		at--
	}
	return at
}

// typed is the text of the line from the first of some tokens to the last.
func (l *line) typed(s span) string { return l.text[l.tokens[s.first()].from:l.tokens[s.end()-1].to] }

// find lists the places where some words stand in a row.
func (l *line) find(keys []string) (found []mention) {
	for at := 0; len(keys) > 0 && at+len(keys) <= len(l.tokens); at++ {
		if m, ok := l.match(keys, at); ok {
			found = append(found, m)
		}
	}
	return found
}

// match fits some words to the tokens from a position. An article between them is passed over: end the fight.
func (l *line) match(keys []string, at int) (m mention, ok bool) {
	for i, key := range keys {
		if i > 0 && !l.isExactly(at, key) && l.isExactly(at, articles...) {
			at++
		}
		if at >= len(l.tokens) {
			return m, false
		}
		doubt, like := l.tokens[at].like[key]
		if !like {
			return m, false
		}
		m.span |= run(at, at+1)
		m.doubt += doubt
		at++
	}
	return m, true
}

// findMembers finds the stats, the conditions, the items or the rows of a table.
func (l *line) findMembers(set *formula.Set) {
	var found []mention
	for _, name := range l.names[set] {
		for _, m := range l.find(name.keys) {
			m.text, m.index = name.text, name.index
			m.doubt += name.doubt
			found = append(found, m)
		}
	}
	l.members[set] = best(found)
}

// best drops each mention that lies within another that is no more doubtful, and puts the surest first.
func best(found []mention) (kept []mention) {
	slices.SortStableFunc(found, func(a, b mention) int { return int(a.doubt - b.doubt) })
	for _, m := range found {
		isOutdone := func(other mention) bool {
			within := m.span&^other.span == 0
			return within && (other.doubt < m.doubt || other.doubt == m.doubt && other.span != m.span)
		}
		isRepeated := func(other mention) bool { return other.span == m.span && other.text == m.text }
		if !slices.ContainsFunc(found, isOutdone) && !slices.ContainsFunc(kept, isRepeated) {
			kept = append(kept, m)
		}
	}
	return kept
}

func (l *line) findQuoted() {
	for _, at := range quotation().FindAllStringSubmatchIndex(l.text, -1) {
		from, to := max(at[2], at[4]), max(at[3], at[5])
		m := mention{text: l.text[from:to]}
		for i, t := range l.tokens {
			if t.from >= from && t.to <= to {
				m.span |= run(i, i+1)
			}
		}
		if m.span != 0 {
			l.quoted = append(l.quoted, m)
		}
	}
}

// findStrangers finds the words that could name something new.
func (l *line) findStrangers() {
	const longest = 4
	isStranger := func(at int) bool {
		t := l.tokens[at]
		return t.isWord && t.amount == "" && !isAmong(t.key, filler) && !l.isKnown(t) && t.weight < telling-slipped
	}
	for at := 0; at < len(l.tokens); at++ {
		end := at
		for end < min(len(l.tokens), at+longest) && isStranger(end) && (end == at || l.continuesName(end)) {
			end++
		}
		if end > at {
			l.strangers = append(l.strangers, mention{span: run(at, end), text: l.typed(run(at, end))})
			at = end - 1
		}
	}
}

// continuesName reports whether no more than a space or a hyphen parts a token from the one before it.
func (l *line) continuesName(at int) bool {
	return isAmong(l.text[l.tokens[at-1].to:l.tokens[at].from], []string{"", " ", "-", "_"})
}

// capitalised lists the runs of words with capitals, which name something new even if the words are known.
func (l *line) capitalised() (runs []mention) {
	isCapital := func(at int) bool {
		t := l.tokens[at]
		isOwn := at == 0 && l.isKnown(t) || isAmong(t.key, filler) || l.namesStat(run(at, at+1))
		return t.isWord && t.amount == "" && t.text != strings.ToLower(t.text) && !isOwn && !l.isPartOfName(run(at, at+1))
	}
	for at := 0; at < len(l.tokens); at++ {
		end := at
		for end < len(l.tokens) && isCapital(end) && (end == at || l.continuesName(end)) {
			end++
		}
		if end > at {
			runs = append(runs, mention{span: run(at, end), text: l.typed(run(at, end)), doubt: inflected})
			at = end - 1
		}
	}
	return runs
}

// isAsking reports whether the line is a question, which no command that changes the table answers.
func (l *line) isAsking() bool {
	return l.isExactly(0, asking...) || l.isExactly(0, askingWhether...) && l.isExactly(len(l.tokens)-1, "?")
}
