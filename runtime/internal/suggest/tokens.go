package suggest

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/lang/words"
)

// mostTokens is the longest line that is read, so that a set of tokens fits a span.
const mostTokens = 60

// A span is a set of tokens, with a bit for each.
type span uint64

// run is the tokens from one position up to another.
func run(from, to int) span { return 1<<to - 1<<from }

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
	// weight is the cost of leaving the token out.
	weight cost
}

// resembles reports whether the token is a word, in any of its forms or with a slip.
func (t *token) resembles(key string) bool {
	doubt, ok := t.like[key]
	return ok && doubt <= misspelt
}

// isSurelyMisspelt reports whether the token is a known word with two letters swapped, or a long one with any slip.
func (t *token) isSurelyMisspelt() bool {
	const long = 9
	letters := slices.Sorted(slices.Values([]rune(t.key)))
	for known, doubt := range t.like {
		if doubt == misspelt && (len(letters) >= long || slices.Equal(letters, slices.Sorted(slices.Values([]rune(known))))) {
			return true
		}
	}
	return false
}

// number gives the token's value if it is a whole number.
func (t *token) number() (n int64, ok bool) {
	n, err := strconv.ParseInt(t.amount, 10, 48)
	return n, err == nil
}

const (
	die      = `\d*d(?:\d+|%|f\b)(?:!+|(?:k[hl]?|d[hl])\d*|(?:ro|rr|mi|ma|cs)?[<>=]+\d+|(?:ro|rr|mi|ma)\d+)*`
	notation = die + `(?: ?[+*-] ?(?:` + die + `|\d+))*`
)

var (
	// Its groups are an amount that is more than a number, an ordinal, a number and a word. The rest are marks.
	pieces = words.Pattern(`(?i)(` + notation + `|\d+/\d+|\d+\.\d+|\d{1,3}(?:,000)+)|(\d*1st|\d*2nd|\d*3rd|\d+th)\b|(\d+)|` +
		`([\pL\pM]+(?:['’][\pL\pM]+)*)|\[\]|\.\.|>>|->|=>|[+-]=|\+\+|--|[-−–+=,&*?]`)
	quotation = words.Pattern(`["“„]([^"“”]+)["”]|(?:^|[\s(=])'([^']+)'`)
	ending    = words.Pattern(`'(s|re|ve|ll|d|m)$`)
)

// scan cuts a line into tokens.
func scan(text string) (tokens []*token) {
	for _, m := range pieces().FindAllStringSubmatchIndex(text, mostTokens+1) {
		t := &token{text: text[m[0]:m[1]], from: m[0], to: m[1]}
		t.key = strings.ToLower(t.text)
		t.glued = len(tokens) > 0 && tokens[len(tokens)-1].to == t.from
		switch {
		case m[2] >= 0, m[6] >= 0:
			t.amount = amountOf(t.text)
		case m[4] >= 0:
			t.key = t.text[:len(t.text)-2] + "th"
		case m[8] >= 0:
			t.isWord = true
			t.key = ending().ReplaceAllString(words.Fold(t.text), "")
			t.amount = numberWord(t.key)
		default:
			t.key = markOf(text, t)
		}
		isFlag := t.isWord && len(t.text) == 1 && strings.HasSuffix(text[:t.from], " -")
		if t.key != "" && !isFlag {
			tokens = append(tokens, t)
		}
	}
	return tokens
}

func amountOf(text string) string {
	text = strings.ReplaceAll(text, ",", "")
	_, err := dice.Parse(text)
	if err != nil && !strings.Contains(text, ".") {
		return ""
	}
	return text
}

func numberWord(key string) string {
	if n := slices.Index(cardinals, key); n >= 0 {
		return strconv.Itoa(n)
	}
	n := slices.Index(tens, key)
	if n >= 0 {
		return strconv.Itoa(30 + 10*n)
	}
	return ""
}

// ordinal gives the number of third or 3rd.
func (t *token) ordinal() (n int64, ok bool) {
	at := slices.Index(ordinals, t.key)
	if at >= 0 {
		return int64(at + 1), true
	}
	digits, found := strings.CutSuffix(t.key, "th")
	n, err := strconv.ParseInt(digits, 10, 48)
	return n, found && err == nil
}

// markOf tells a sign from a hyphen, a dash and the start of a --flag, which mean nothing.
func markOf(line string, t *token) string {
	before, after := line[:t.from], line[t.to:]
	opensWord := words.Fold(after) != "" && isLetter(after[0])
	switch t.text {
	case "->", "=>":
		return "to"
	case "..":
		if !startsWithDigit(after) {
			return ""
		}
		return "to"
	case "[]":
		return "none"
	case ">>":
		return "next"
	case "&":
		return "and"
	case "+=", "++":
		return "+"
	case "-=":
		return "-"
	case "--":
		if opensWord || after != "" && strings.HasSuffix(before, " ") {
			return ""
		}
		return "-"
	case "-", "−", "–":
		isHyphen := opensWord && before != "" && !strings.HasSuffix(before, " ")
		isFlag := opensWord && (len(after) == 1 || !isLetter(after[1]))
		isDash := strings.HasPrefix(after, " ") && !startsWithDigit(strings.TrimSpace(after))
		if isHyphen || isFlag || isDash {
			return ""
		}
		return "-"
	}
	return t.text
}

func isLetter(c byte) bool             { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }
func endsWithDigit(text string) bool   { return startsWithDigit(text[max(0, len(text)-1):]) }
func startsWithDigit(text string) bool { return text != "" && '0' <= text[0] && text[0] <= '9' }

// keysOf gives a name as the keys of its tokens.
func keysOf(name string) (keys []string) {
	if name == "-" || name == "+" || name == "?" || name == "=" {
		return []string{name}
	}
	if !strings.ContainsFunc(name, func(r rune) bool { return r != ' ' && r != '_' && (r < 'a' || r > 'z') }) {
		return strings.Fields(words.Spaced(name)) // as most are, and far quicker
	}
	for _, t := range scan(name) {
		if t.isWord || startsWithDigit(t.key) {
			keys = append(keys, t.key)
		}
	}
	return keys
}
