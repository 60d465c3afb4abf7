package suggest

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/lang/english"
	"github.com/houserule-dev/houserule/lang/words"
)

// mostTokens is the longest line that is read, so that a set of tokens fits a span.
const mostTokens = 60

// A span is a set of tokens, with a bit for each.
type span uint64

// run is the tokens from one position up to another.
func run(from, to int) span { return 1<<to - 1<<from }

func only(at int) span { return 1 << at }

func (s span) has(at int) bool { return at >= 0 && s>>at&1 != 0 }
func (s span) first() int      { return bits.TrailingZeros64(uint64(s)) }
func (s span) end() int        { return bits.Len64(uint64(s)) }

// A token is a word, an amount or a mark that means something. Other punctuation is dropped, which is how
// zell.hp, /heal and heal(zell) come down to their words.
type token struct {
	text     string // as typed
	key      string // as names are compared
	from, to int    // offsets in the line
	glued    bool   // to the token before it
	isWord   bool
	amount   string // how to write it, if it is a number, dice or a pair
	// like holds the known words that the token may be, each with the cost of taking it so.
	like map[string]cost
}

const (
	die      = `\d*d(?:\d+|%|f\b)(?:!+|(?:k[hl]?|d[hl])\d*|(?:ro|rr|mi|ma|cs)?[<>=]+\d+|(?:ro|rr|mi|ma)\d+)*`
	notation = die + `(?: ?[+*-] ?(?:` + die + `|\d+\b))*`
)

var (
	// The groups are an amount, a word, and a mark that parts clauses. The rest are other marks.
	pieces = words.Pattern(`(?i)(` + notation + `|\d+(?:\+\d+\b)+|\d+/\d+|\d+\.\d+|\d{1,3}(?:,\d00)+\b|\d+)|([\pL\pM]+(?:['’][\pL\pM]+)*)|` +
		`([.:!)] | \(|\.\.\. ?|[—…]| [-–]+ +\b|,)|&&|\[\]|\.\.|>>|->|=>|[+-]=|\+\+|--|[-−–+=;&*?]`)
	marks       = map[string]string{"->": "to", "=>": "to", "..": "to", "[]": "none", ">>": "next", "&": "and", "&&": ";", "+=": "+", "++": "+", "-=": "-"}
	contraction = words.Pattern(`'(s|re|ve|ll|d|m)$`)
	plusAsAnd   = words.Pattern(`^ \+ \pL\pL`)
	// A dash before one of these is a hyphen or the start of a flag: half-orc, --hp, -t.
	hyphen = words.Pattern(`^(\S-\pL|.--\pL| -\pL\b|.-- +\pL)`)
)

// scan cuts a line into tokens.
func scan(text string) (tokens []*token) {
	for _, m := range pieces().FindAllStringSubmatchIndex(text, 2*mostTokens) {
		t := &token{text: text[m[0]:m[1]], from: m[0], to: m[1]}
		t.key = strings.ToLower(t.text)
		t.glued = len(tokens) > 0 && tokens[len(tokens)-1].to == t.from
		switch {
		case m[2] >= 0:
			t.amount = strings.ReplaceAll(t.text, ",", "")
			if _, err := dice.Parse(t.amount); err != nil && !strings.Contains(t.text, ".") {
				t.amount = ""
			}
		case m[4] >= 0:
			t.isWord, t.key = true, contraction().ReplaceAllString(words.Fold(t.text), "")
		case m[6] >= 0:
			t.key = ","
		case plusAsAnd().MatchString((" " + text)[t.from:]):
			t.key = "and"
		case marks[t.text] != "":
			t.key = marks[t.text]
		case hyphen().MatchString((" " + text)[t.from:]):
			continue
		case strings.Trim(t.text, "-−–") == "":
			t.key = "-"
		}
		tokens = appendToken(tokens, t)
	}
	return tokens
}

// appendToken adds a token, or joins it to the one before to make 3rd or twenty one.
func appendToken(tokens []*token, t *token) []*token {
	if len(tokens) > 0 {
		last := tokens[len(tokens)-1]
		if t.key == "n" {
			t.key = "and"
		}
		if t.glued && english.Ordinal(last.key+t.key) > 0 && (t.key != "rd" || strings.HasSuffix(last.key, "3")) {
			last.key, last.to, last.amount, last.isWord = last.key+t.key, t.to, "", true
			return tokens
		}
		if n, size := english.Number(last.key, t.key); size == 2 {
			last.amount, last.to = strconv.FormatInt(n, 10), t.to
			return tokens
		}
	}
	if n, size := english.Number(t.key); size > 0 {
		t.amount = strconv.FormatInt(n, 10)
	}
	return append(tokens, t)
}

// keysOf gives a name as the keys of its tokens.
func keysOf(name string) (keys []string) {
	partsWords := func(r rune) bool { return r == ' ' || r == '_' || r == '.' || r == '-' && len(name) > 1 }
	if plain := strings.ToLower(name); len(name) == 1 || !strings.ContainsFunc(plain, func(r rune) bool { return !partsWords(r) && (r < 'a' || r > 'z') }) {
		return strings.FieldsFunc(plain, partsWords) // as most are, and far quicker
	}
	for _, t := range scan(name) {
		if t.isWord || t.amount != "" {
			keys = append(keys, t.key)
		}
	}
	return keys
}

// number gives the token's value if it is a whole number.
func (t *token) number() (n int64, ok bool) {
	n, err := strconv.ParseInt(t.amount, 10, 48)
	return n, err == nil
}

// A speller is the words that a line could be made of, by their stems.
type speller map[string][]string

func (s speller) add(keys ...string) {
	for _, key := range keys {
		if stem := english.Stem(key); !slices.Contains(s[stem], key) {
			s[stem] = append(s[stem], key)
		}
	}
}

func (s speller) knows(key string) bool { return s[english.Stem(key)] != nil }

// split makes two tokens of two known words that are run together: unpoison, endscene, takeDamage.
func (s speller) split(t *token) []*token {
	for at := 2; at < len(t.key)-1 && t.isWord && len(t.text) == len(t.key) && !s.knows(t.key); at++ {
		first, second := t.key[:at], t.key[at:]
		isLittle := english.Filler.Has(first) || english.Prepositions.Has(first) || english.Filler.Has(second) || len(first) < 3 && first != "un"
		if !isLittle && slices.Contains(s[english.Stem(first)], first) && s.knows(second) {
			return []*token{
				{text: t.text[:at], key: first, from: t.from, to: t.from + at, glued: t.glued, isWord: true},
				{text: t.text[at:], key: second, from: t.from + at, to: t.to, glued: true, isWord: true},
			}
		}
	}
	return []*token{t}
}

// candidates lists the known words that a token may be. A known word is never taken for a slip.
func (s speller) candidates(t *token) map[string]cost {
	like := map[string]cost{}
	for _, form := range s[english.Stem(t.key)] {
		like[form] = inflected
	}
	if len(like) == 0 && t.isWord && t.amount == "" {
		for _, forms := range s {
			for _, known := range forms {
				if doubt := resemblance(t.key, known); doubt > 0 {
					like[known] = doubt
				}
			}
		}
	}
	like[t.key] = 0
	return like
}

// resemblance is the cost of taking an unknown word for a known one, or 0 if it cannot be. The first letter must be
// right, or swapped with the second: deal is no slip for heal.
func resemblance(typed, known string) cost {
	isSlip := func(typed, known string) bool {
		_, near := words.Misspelt(typed, []string{known})
		return near
	}
	switch {
	case len(typed) < 2 || len(known) < 3 || typed[0] != known[0] && (typed[0] != known[1] || typed[1] != known[0]):
		return 0
	case isSlip(typed, known), len(typed) > 4 && isSlip(english.Stem(typed), english.Stem(known)), isSlip(typed, known+"s"):
		return misspelt
	case len(typed) >= 3 && strings.HasPrefix(known, typed), len(typed) == 4 && strings.HasPrefix(known, english.Singular(typed)),
		len(typed) > 6 && strings.HasPrefix(known, typed[:6]):
		return shortened
	case len(typed) >= 3 && (!strings.ContainsAny(typed[1:], "aeiou") || len(typed) == 3 && len(known) == 4) && holdsInOrder(known, typed):
		return contracted
	}
	return 0
}

func holdsInOrder(word, letters string) (found bool) {
	for _, letter := range letters {
		if _, word, found = strings.Cut(word, string(letter)); !found {
			return false
		}
	}
	return true
}

// A sentence is some tokens of a line. It answers for words and their places, and knows nothing of the table.
type sentence struct {
	text   string // the whole line
	tokens []*token
}

// is reports whether the token at a position is one of some words, in any of their forms or with a slip.
func (s sentence) is(at int, keys ...string) bool {
	return at >= 0 && at < len(s.tokens) && slices.ContainsFunc(keys, func(key string) bool {
		doubt, like := s.tokens[at].like[key]
		return like && doubt <= misspelt
	})
}

// isExactly is is for the little words, which are each other's slips.
func (s sentence) isExactly(at int, keys ...string) bool {
	return at >= 0 && at < len(s.tokens) && slices.Contains(keys, s.tokens[at].key)
}

// where finds the entries of a class, in any of their forms.
func (s sentence) where(class ...string) (found span) {
	for _, entry := range class {
		first, _, _ := strings.Cut(entry, "_")
		for at, t := range s.tokens {
			if _, like := t.like[first]; !like {
				continue
			}
			keys := strings.Split(entry, "_")
			if m, ok := s.match(keys, at); ok && (m.doubt <= inflected*cost(len(keys)) || m.doubt == misspelt && len(entry) > 4) {
				found |= m.span
			}
		}
	}
	return found
}

// match fits some words to the tokens from a position. It passes over an article between them, as in end the fight, and
// over a few words before a particle, as in take Zell out.
func (s sentence) match(keys []string, at int) (m mention, ok bool) {
	const furthest = 3
	for i, key := range keys {
		for from := at; i > 0 && at < from+furthest && !s.is(at, key); at++ {
			if !english.Particles.Has(key) && !s.isExactly(at, english.Articles...) && !s.isExactly(at, "is", "of", "on") || s.isExactly(at, ",", "and") {
				break
			}
		}
		if at >= len(s.tokens) {
			return m, false
		}
		doubt, like := s.tokens[at].like[key]
		if !like {
			return m, false
		}
		m.span |= only(at)
		m.doubt += doubt
		at++
	}
	return m, true
}

// before is the position of the token before some others, not counting articles.
func (s sentence) before(some span) int {
	at := some.first() - 1
	for s.isExactly(at, english.Articles...) {
		at--
	}
	return at
}

// skip is the first position, from one on, that has none of some words.
func (s sentence) skip(at int, keys ...string) int {
	for s.isExactly(at, keys...) {
		at++
	}
	return at
}

// typed is the text of the line from the first of some tokens to the last.
func (s sentence) typed(some span) string {
	return s.text[s.tokens[some.first()].from:s.tokens[some.end()-1].to]
}

func (s sentence) isCapitalised(at int) bool {
	return s.tokens[at].text != strings.ToLower(s.tokens[at].text)
}

// startsClause reports whether a token is a mark or a word that may part two clauses.
func (s sentence) startsClause(at int) bool {
	return s.isExactly(at, ",") || s.isExactly(at, english.Conjunctions...)
}

// segment is the tokens around a position, from one start of a clause up to the next.
func (s sentence) segment(at int) span {
	from, to := at, at+1
	for from > 0 && !s.startsClause(from) {
		from--
	}
	for to < len(s.tokens) && !s.startsClause(to) {
		to++
	}
	return run(from, to)
}
