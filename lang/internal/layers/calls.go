package layers

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/houserule-dev/houserule/lang/internal/syntax"
)

// Values are given to params by position. So where two files each add a param to one action, a call in the second
// would fill the first one's, and no type need say so.

// reportShiftedParams finds the calls that would give a value to a param that their file has never heard of.
func (l *loader) reportShiftedParams() {
	for _, callee := range l.Root.Children("action", "formula") {
		params := slices.DeleteFunc(callee.Children("param"), func(p *syntax.Block) bool { return p.Get("words") != nil })
		if !slices.ContainsFunc(params, func(p *syntax.Block) bool { return p.At.File.Layer != callee.At.File.Layer }) {
			continue
		}
		eachValue(l.Root, func(b *syntax.Block, attribute string, v *syntax.Value) {
			unknown := slices.IndexFunc(params, func(p *syntax.Block) bool { return !v.At.File.Sees(p.At.File) })
			if unknown < 0 || !unrelated(v.At.File, params[unknown].At.File) || mostArguments(v.Text(), callee.Name) <= unknown {
				return
			}
			param := params[unknown]
			problem := fmt.Sprintf("%s and %s disagree on %s: the first adds the param %s, where the second gives a value for one of its own", param.At.Position(), v.At.Position(), callee.Address, param.Name)
			l.reportDispute(param.At, v.At, problem, fmt.Sprintf("override %q { %s = … } that gives it by name", b.Address, attribute))
		})
	}
}

func eachValue(b *syntax.Block, visit func(b *syntax.Block, attribute string, v *syntax.Value)) {
	for _, a := range b.Attrs {
		visit(b, a.Name, a.Value)
	}
	for _, child := range b.Blocks {
		eachValue(child, visit)
	}
}

// mostArguments gives the most values that any call in an expression gives to a name.
func mostArguments(expression, name string) (most int) {
	for before, rest, found := strings.Cut(expression, name); found; before, rest, found = strings.Cut(rest, name) {
		previous, _ := utf8.DecodeLastRuneInString(before)
		arguments, isCall := strings.CutPrefix(strings.TrimSpace(rest), "(")
		if isCall && !syntax.InName(previous) {
			most = max(most, countArguments(arguments))
		}
	}
	return most
}

// countArguments reads up to the bracket that closes a call. A closing map gives values by name, and does not count.
func countArguments(text string) (count int) {
	depth, quote, between, isMap := 0, rune(0), true, false
	for _, r := range text {
		switch {
		case quote != 0:
			if r == quote {
				quote = 0
			}
			continue
		case unicode.IsSpace(r):
			continue
		case r == ')' && depth == 0 && isMap:
			return count - 1
		case r == ')' && depth == 0:
			return count
		case r == ',' && depth == 0:
			between = true
			continue
		case r == '"' || r == '\'':
			quote = r
		case strings.ContainsRune("([{", r):
			depth++
		case strings.ContainsRune(")]}", r):
			depth--
		}
		if between {
			count++
			isMap = r == '{'
		}
		between = false
	}
	return count
}
