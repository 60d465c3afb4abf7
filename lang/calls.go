package lang

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/internal/help"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
)

// A Call is a call whose brackets a place is within.
type Call struct {
	Callee *Symbol
	// Params has a Symbol for each value that the callee takes, named as in its Usage.
	Params []*Symbol
	// Argument is the one that the place is in, counting from 0.
	Argument int
}

// callee finds what a name calls, or gives nil.
func (x *index) callee(name string) *Symbol {
	for _, kind := range []string{"formula", "action"} {
		if own := x.byMeaning[meaning{kind: kind, name: name}]; own != nil && !formula.IsCore(name) {
			return own
		}
	}
	usage, _ := formula.Usage(name)
	if usage == "" {
		return nil
	}
	return &Symbol{Kind: "function", Name: name, Usage: usage, Doc: help.Word(name).Text}
}

// callAround finds the innermost call that is open at the end of the start of a value.
func (x *index) callAround(value string) *Call {
	value = strings.TrimSpace(value)
	if quoted, ok := strings.CutPrefix(value, `"`); ok {
		value = strings.ReplaceAll(quoted, `\"`, `"`)
	}
	for _, bracket := range slices.Backward(openBrackets(value)) {
		before := value[:bracket.at]
		callee := x.callee(before[len(strings.TrimRightFunc(before, syntax.InName)):])
		if callee != nil && value[bracket.at] == '(' {
			return &Call{callee, x.paramsOf(callee), bracket.commas}
		}
	}
	return nil
}

func (x *index) paramsOf(callee *Symbol) (params []*Symbol) {
	if callee.Kind != "function" {
		return x.symbolsWithin(callee, "param")
	}
	for name := range strings.SplitSeq(callee.Usage[len(callee.Name+"("):len(callee.Usage)-len(")")], ", ") {
		params = append(params, &Symbol{Kind: "param", Name: name})
	}
	return params
}

type bracket struct{ at, commas int }

// openBrackets lists the brackets that a text leaves open, outermost first.
func openBrackets(text string) (open []bracket) {
	quote := byte(0)
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case quote != 0 && c == '\\':
			i++
		case c == quote:
			quote = 0
		case quote != 0:
		case c == '"', c == '\'':
			quote = c
		case c == '(', c == '[', c == '{':
			open = append(open, bracket{at: i})
		case len(open) == 0:
		case c == ')', c == ']', c == '}':
			open = open[:len(open)-1]
		case c == ',':
			open[len(open)-1].commas++
		}
	}
	return open
}
