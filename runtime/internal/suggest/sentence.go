package suggest

import (
	"slices"
	"strings"
)

// A sentence is what was typed, as tokens. It answers for words and their places, and knows nothing of the table.
type sentence struct {
	text   string
	tokens []*token
}

func sentenceOf(text string, v *vocabulary) sentence {
	s := sentence{text: text, tokens: v.separateInitials(v.lexicon.separate(scan(text)))}
	if len(s.tokens) > mostTokens {
		s.tokens = nil
	}
	for _, t := range s.tokens {
		t.like = v.lexicon.likenesses(t)
	}
	return s
}

// is reports whether the token at a position is one of some words, in any of their forms or with a slip.
func (s sentence) is(at int, keys ...string) bool {
	if at < 0 || at >= len(s.tokens) {
		return false
	}
	return slices.ContainsFunc(keys, s.tokens[at].resembles)
}

// isExactly is is for the little words, which are each other's slips.
func (s sentence) isExactly(at int, keys ...string) bool {
	return at >= 0 && at < len(s.tokens) && isAmong(s.tokens[at].key, keys)
}

// before is the position of the token before some others, not counting articles.
func (s sentence) before(some span) int {
	at := some.first() - 1
	for s.isExactly(at, articles...) {
		at--
	}
	return at
}

func (s sentence) afterSeparator(at int) int {
	for s.isExactly(at, ",", "and") {
		at++
	}
	return at
}

// typed is the text of the line from the first of some tokens to the last.
func (s sentence) typed(some span) string {
	return s.text[s.tokens[some.first()].from:s.tokens[some.end()-1].to]
}

// find lists the places where some words stand in a row.
func (s sentence) find(keys []string) (found []mention) {
	for at := 0; len(keys) > 0 && at+len(keys) <= len(s.tokens); at++ {
		m, ok := s.match(keys, at)
		if ok {
			found = append(found, m)
		}
	}
	return found
}

// match fits some words to the tokens from a position. An article between them is passed over: end the fight.
func (s sentence) match(keys []string, at int) (m mention, ok bool) {
	for i, key := range keys {
		if i > 0 && !s.isExactly(at, key) && s.isExactly(at, articles...) {
			at++
		}
		if at >= len(s.tokens) {
			return m, false
		}
		doubt, like := s.tokens[at].like[key]
		if !like {
			return m, false
		}
		m.span |= run(at, at+1)
		m.doubt += doubt
		at++
	}
	return m, true
}

// continuesName reports whether no more than a space or a hyphen parts a token from the one before it.
func (s sentence) continuesName(at int) bool {
	return isAmong(s.text[s.tokens[at-1].to:s.tokens[at].from], []string{"", " ", "-", "_"})
}

func (s sentence) isQuoted(t *token) bool { return strings.Count(s.text[:t.from], `"`)%2 == 1 }

// isAsking reports whether the line is a question, which no command that changes the table answers.
func (s sentence) isAsking() bool {
	return s.isExactly(0, asking...) || s.isExactly(0, askingWhether...) && s.isExactly(len(s.tokens)-1, "?")
}

func (s sentence) hasSignMark() bool {
	return slices.ContainsFunc(s.tokens, func(t *token) bool { return t.key == "-" || t.key == "+" })
}

func (s sentence) isOnlySigns(some span) bool {
	for at := range s.tokens {
		if some.has(at) && !s.is(at, "-", "+") {
			return false
		}
	}
	return true
}

// weight is the cost of leaving some tokens out.
func (s sentence) weight(some span) (sum cost) {
	const mostStrange = 2 * strange // past which it is only a longer story
	var unknown cost
	for at, t := range s.tokens {
		switch {
		case !some.has(at):
		case t.weight == strange:
			unknown += strange
		default:
			sum += t.weight
		}
	}
	return sum + min(unknown, mostStrange)
}

// weighAtLeast makes it cost something to leave a mention out: the less, the more doubtful it is.
func (s sentence) weighAtLeast(m mention, weight cost) {
	for at := m.first(); at < m.end(); at++ {
		t := s.tokens[at]
		if m.has(at) && !isAmong(t.key, filler) {
			t.weight = max(t.weight, (weight-m.doubt)/cost(m.end()-m.first()))
		}
	}
}

// inOrder picks mentions that do not overlap, the weightiest first, and lists them as they stand in the line.
func (s sentence) inOrder(all []mention) (picked []mention) {
	all = slices.Clone(all)
	slices.SortStableFunc(all, func(a, b mention) int { return int(s.weight(b.span) - b.doubt - s.weight(a.span) + a.doubt) })
	var used span
	for _, m := range all {
		if m.span&used == 0 && m.span != 0 && m.doubt < unlikely {
			used |= m.span
			picked = append(picked, m)
		}
	}
	slices.SortFunc(picked, func(a, b mention) int { return a.first() - b.first() })
	return picked
}
