package suggest

import (
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/lang/english"
	"github.com/houserule-dev/houserule/lang/words"
)

// A token is a word, an amount or a mark that means something. Other punctuation is dropped, which is how
// ana.luck, /next and show(ana) come down to their words.
type token struct {
	text     string // as typed
	key      string // as it is understood: folded, put plainly and respelt
	stem     string
	from, to int  // offsets in the line
	isGlued  bool // to the token before it
	isWord   bool
	isGuess  bool   // it has been respelt
	amount   string // how to write it, if it is a number, dice or a pair
}

const (
	die      = `\d*d(?:\d+|%|f\b)(?:!+|(?:k[hl]?|d[hl])\d*|(?:ro|rr|mi|ma|cs)?[<>=]+\d+|(?:ro|rr|mi|ma)\d+)*`
	notation = die + `(?: ?[+*-] ?(?:` + die + `|\d+\b))*`
)

var (
	// The groups are a quotation, an amount, a word, and a mark that parts clauses. The rest are other marks.
	pieces = words.Pattern(`(?i)["“„]([^"“”]+)["”]|(` + notation + `|\d+(?:\+\d+\b)+|\d+/\d+|\d+\.\d+|\d{1,3}(?:,\d00)+\b|\d+)|([\pL\pM]+(?:['’][\pL\pM]+)*)|` +
		`([.:!)](?: |$)| \(|\.\.\. ?|[—…,]| [-–/] +\b|\b/\b)|&&|\[\]|\.\.|>>|->|=>|[+-]=|\+\+|--|[-−–+=;&*?>@$]`)
	marks = map[string]string{
		"->": "to", "=>": "to", ">": "to", "@": "at", "$": "cash", "..": "through", "[]": "none", ">>": "next", "&": "and", "&&": ";", "+=": "+", "++": "+", "-=": "-",
	}
	contraction = words.Pattern(`'(s|re|ve|ll|d|m)$|'`)
	// A dash before one of these is a hyphen or the start of a flag: half-orc, --hp, -t.
	hyphen = words.Pattern(`^(\S-\pL|.--\pL| -\pL\b|.-- +\pL)`)
)

// quotation is the key of a token that is some text in quotes.
const quotation = `"`

// scan cuts a line into tokens.
func scan(text string) (tokens []*token) {
	for _, m := range pieces().FindAllStringSubmatchIndex(text, -1) {
		t := &token{text: text[m[0]:m[1]], from: m[0], to: m[1]}
		t.key = strings.ToLower(t.text)
		t.isGlued = len(tokens) > 0 && tokens[len(tokens)-1].to == t.from
		switch {
		case m[2] >= 0:
			t.key, t.text = quotation, text[m[2]:m[3]]
		case m[4] >= 0:
			t.amount = strings.ReplaceAll(t.text, ",", "")
			if _, err := dice.Parse(t.amount); err != nil && !strings.Contains(t.text, ".") {
				t.amount = ""
			}
		case m[6] >= 0:
			t.isWord, t.key = true, contraction().ReplaceAllString(words.Fold(t.text), "")
			if strings.HasSuffix(words.Fold(t.text), "'ll") { // what is to come matters more than who does it
				t.key = "will"
			}
		case m[8] >= 0:
			t.key = ","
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
		if t.isGlued && english.Ordinal(last.key+t.key) > 0 && (t.key != "rd" || strings.HasSuffix(last.key, "3")) {
			last.key, last.to, last.amount = last.key+t.key, t.to, ""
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

// keysOf gives the words of a name, as tokens would have them.
func keysOf(name string) (keys []string) {
	partsWords := func(r rune) bool { return r == ' ' || r == '_' || r == '.' || r == '-' && len(name) > 1 }
	if plain := strings.ToLower(name); len(name) == 1 || !strings.ContainsFunc(plain, func(r rune) bool { return !partsWords(r) && (r < 'a' || r > 'z') }) {
		return strings.FieldsFunc(plain, partsWords) // as most are, and far quicker
	}
	for _, t := range scan(name) {
		if t.isWord || t.amount != "" || english.Ordinal(t.key) > 0 {
			keys = append(keys, t.key)
		}
	}
	return keys
}

func stemsOf(keys []string) []string {
	stems := make([]string, len(keys))
	for i, key := range keys {
		stems[i] = english.Stem(key)
	}
	return stems
}

// isPlural reports whether a name was typed with an s that it does not have.
func (t *token) isPlural() bool {
	return english.IsSaidOfSubject(words.Fold(t.text)) && !strings.HasSuffix(t.key, "s'") && !strings.ContainsAny(t.text, "'’")
}

func (t *token) isCapitalised() bool { return t.text != strings.ToLower(t.text) }

// split cuts a word in two.
func (t *token) split(at int) (parts []*token) {
	for _, key := range []string{t.key[:at], t.key[at:]} {
		parts = append(parts, &token{text: key, key: key, from: t.from, to: t.to, isWord: true, isGlued: parts != nil})
	}
	return parts
}
