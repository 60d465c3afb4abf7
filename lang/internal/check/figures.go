package check

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
)

var (
	plainNumber = words.Pattern(`^-?\d+(\.\d+)?$`)
	likeDice    = words.Pattern(`^\(?\d*d[\dF%]`)
	plainLength = words.Pattern(`^\d+ \pL+$`)
)

// figuresOf finds the numbers, dice and lengths of time in a block's own attributes, given what each value was typed as.
func figuresOf(block *syntax.Block, typed map[*syntax.Value]*formula.Node) (figures []model.Figure) {
	var inAttribute func(path []string, v *syntax.Value)
	inAttribute = func(path []string, v *syntax.Value) {
		if v.Form == syntax.Map && typed[v] == nil { // an override can give one entry of such a map
			for _, entry := range v.Entries {
				inAttribute(append(slices.Clip(path), entry.Name), entry.Value)
			}
			return
		}
		note := func(label []string, at syntax.Range, node *formula.Node) {
			inner := at.Unquoted()
			isQuoted := inner != at
			isFigure := plainNumber().MatchString(inner.Text()) || isQuoted && (plainLength().MatchString(inner.Text()) || isDice(inner.Text()))
			if isFigure && v.At.Holds(at) && !slices.ContainsFunc(figures, func(f model.Figure) bool { return f.File == at.File.Name && f.At == inner.From }) {
				text := at.File.Text
				figures = append(figures, model.Figure{
					Address: block.Address, Path: path, Label: words.Spaced(strings.Join(label[min(1, len(path)-1):], " ")), Node: node, File: at.File.Name, At: inner.From,
					Before: text[v.At.From:inner.From], Text: inner.Text(), After: text[inner.To:v.At.To], Quoted: isQuoted,
				})
			}
		}
		eachLeaf(path, v, func(label []string, leaf *syntax.Value) {
			if typed[leaf] == nil {
				note(label, leaf.At, nil)
				return
			}
			locate := leaf.Locator()
			for n := range typed[leaf].All() {
				if n.Op == formula.OpConst {
					note(label, locate(n.At), n)
				}
			}
		})
	}
	for _, a := range block.Attrs {
		switch {
		case slices.Contains([]string{"doc", "book", "ruling", "label", "aliases", "phrases", "script", "values", "interval"}, a.Name):
		case a.Name == "default" && block.Setting != nil:
			inAttribute([]string{a.Name}, block.Setting)
		default:
			inAttribute([]string{a.Name}, a.Value)
		}
	}
	return figures
}

func isDice(text string) bool {
	if !likeDice().MatchString(text) { // which is many times quicker to tell
		return false
	}
	_, err := dice.Parse(text)
	return err == nil
}

// eachLeaf visits the cells of a list of rows, each with the names that lead to it, and then the value itself.
func eachLeaf(label []string, v *syntax.Value, visit func(label []string, v *syntax.Value)) {
	if v.Merged {
		return
	}
	if v.Form == syntax.List && slices.ContainsFunc(v.Items, func(item *syntax.Value) bool { return item.Form == syntax.Map }) {
		for _, row := range v.Items {
			named := slices.Clip(label)
			if name := syntax.Find(row.Entries, "name"); name != nil {
				named = append(named, name.Value.Text())
			}
			for _, cell := range row.Entries {
				eachLeaf(append(slices.Clip(named), cell.Name), cell.Value, visit)
			}
		}
	}
	visit(label, v)
}
