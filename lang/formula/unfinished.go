package formula

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/houserule-dev/houserule/lang/words"
)

// This file reads expressions that need not parse, such as the one that is being typed.

// A Token is a word, a number, a quoted text or a sign.
type Token struct {
	Text string
	At   Span
	// Depth is how many more brackets have been opened than closed, up to and with this token.
	Depth int
}

var (
	nextToken = words.Pattern(`"(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'?|\?[?.]|\d+\.\d+|[\pL\d_]+|\S`)
	brackets  = map[string]int{"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}
)

// Tokens splits any text. A quote that is never closed runs to its end.
func Tokens(text string) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		var t Token
		for rest := text; ; {
			found := nextToken().FindStringIndex(rest)
			if found == nil {
				return
			}
			t.Text = rest[found[0]:found[1]]
			t.At.From = t.At.To + utf8.RuneCountInString(rest[:found[0]])
			t.At.To = t.At.From + utf8.RuneCountInString(t.Text)
			t.Depth += brackets[t.Text]
			rest = rest[found[1]:]
			if !yield(t) {
				return
			}
		}
	}
}

var looseDot = words.Pattern(`\.([\s,)\]}]|$)`)

// An awaited is a mark that must still come, and the least that can be written for it.
type awaited struct{ mark, filler string }

// awaits lists what each mark calls for, the first last.
var awaits = map[string][]awaited{
	"(":   {{")", ")"}},
	"[":   {{"]", "]"}},
	"{":   {{"}", "}"}},
	"?":   {{":", " : []"}},
	"let": {{";", "; []"}},
	"if":  {{"else", " else {[]}"}, {"{", " {[]}"}},
}

// secondPart is what expr's parser wants of a function that goes through a list.
var secondPart = awaited{",", ", true"}

// finish drops loose dots and operators and closes what is open, without moving anything.
func finish(text string) string {
	text = strings.TrimRight(looseDot().ReplaceAllString(text, " $1"), " \t\n+-*/%<>=!&|?:,)]}")
	var open []awaited
	previous := ""
	for token := range Tokens(text) {
		mark := token.Text
		if mark == ")" && len(open) > 0 && open[len(open)-1] == secondPart { // as in sum(list)
			open = open[:len(open)-1]
		}
		if last := len(open) - 1; last >= 0 && open[last].mark == mark {
			open = open[:last]
		}
		open = append(open, awaits[mark]...)
		if mark == "(" && (slices.Contains(listFunctions, previous) || slices.Contains(ourListFunctions, previous)) {
			open = append(open, secondPart)
		}
		previous = mark
		if quote := mark[:1]; strings.ContainsAny(quote, `"'`) && !strings.HasSuffix(mark[1:], quote) {
			open = append(open, awaited{quote, quote})
		}
	}
	var finished strings.Builder
	finished.WriteString(text)
	for _, a := range slices.Backward(open) {
		finished.WriteString(a.filler)
	}
	return finished.String()
}
