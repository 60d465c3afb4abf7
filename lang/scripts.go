package lang

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/words"
)

// What a script's words mean is settled only as it is played. Until then, a word is taken for a name if just one
// thing that can be typed has that name, and no phrase has that word.

var (
	typedKinds = []string{"stat", "pool", "condition", "item", "template", "option", "unit", "row", "word", "answer"}
	// readKinds are typed only in an expression, before a dot or a bracket.
	readKinds    = []string{"formula", "table"}
	scriptWord   = words.Pattern(`[\pL\d_]+|"[^"\n]*"|#.*`)
	wordOfPhrase = words.Pattern(`\{[^}]*\}|[\pL\d_]+`)
)

func (x *index) usesInScripts() {
	named, inPhrases := map[string][]*Symbol{}, map[string]bool{}
	for _, symbol := range x.symbols {
		key := words.Fold(symbol.Name)
		named[key] = append(named[key], symbol)
		if block := x.blockOf[symbol]; block != nil {
			for _, phrase := range block.Get("phrases").List() {
				for _, word := range wordOfPhrase().FindAllString(phrase.Text(), -1) {
					inPhrases[words.Fold(word)] = true
				}
			}
		}
	}
	meant := func(at syntax.Range) *Symbol {
		key, after := words.Fold(at.Text()), at.File.Text[at.To:]
		afterDot, isRead := strings.HasSuffix(at.File.Text[:at.From], "."), strings.IndexAny(after, "(.[") == 0
		fitting := slices.DeleteFunc(slices.Clone(named[key]), func(s *Symbol) bool {
			fits := slices.Contains(typedKinds, s.Kind) || isRead && slices.Contains(readKinds, s.Kind)
			return !fits
		})
		if len(fitting) != 1 || inPhrases[key] && !afterDot && !isRead {
			return nil
		}
		return fitting[0]
	}
	for _, test := range x.symbolsWithin(nil, "test") {
		if script := x.blockOf[test].Get("script"); script != nil && script.Form == syntax.Quoted {
			x.usesInScript(script.Inside(), meant)
		}
	}
}

// usesInScript takes the longest run of words that is a name.
func (x *index) usesInScript(script syntax.Range, meant func(syntax.Range) *Symbol) {
	const mostWords = 4
	found := scriptWord().FindAllStringIndex(script.Text(), -1)
	for first := 0; first < len(found); first++ {
		for last := min(first+mostWords, len(found)) - 1; last >= first; last-- {
			at := syntax.Range{File: script.File, From: script.From + found[first][0], To: script.From + found[last][1]}
			if strings.ContainsAny(at.Text(), "\n\"#.") {
				continue
			}
			if symbol := meant(at); symbol != nil {
				x.use(at, symbol)
				first = last
			}
		}
	}
}

// scriptBefore gives the lines of a test's script up to a place, or nil if the place is in none.
func scriptBefore(s syntax.Surroundings, here syntax.Range) []string {
	if s.Setting != "script" || !s.InQuotes() {
		return nil
	}
	value := strings.TrimLeft(here.File.Text[s.ValueFrom:here.From], " \t")
	if line, ok := strings.CutPrefix(value, `"`); ok {
		return strings.Split(line, `\n`)
	}
	return strings.Split(value, "\n")[1:]
}
