package formula

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/words"
)

// recordOpenBrace fills in Info for what follows a { that is not closed yet.
func (c *Checker) recordOpenBrace(text string, at Span) {
	if c.Info != nil {
		problems := c.problems
		c.embedded(text, at, Type{})
		c.problems = problems
	}
}

var (
	looseDot = words.Pattern(`\.([\s,)\]}]|$)`)
	marks    = words.Pattern(`"(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'?|\?[?.]|[\pL\d_]+|\S`)
)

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
	for _, mark := range marks().FindAllString(text, -1) {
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
