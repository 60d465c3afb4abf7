package handout

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
)

// authorsOf lists, for each address, the layers of house rules that have a hand in the block or in its parts.
func authorsOf(rules *model.Ruleset) map[string][]int {
	authors := map[string][]int{}
	for _, about := range slices.Concat(rules.Index, rules.Disabled) {
		layers := []int{about.Layer}
		for _, edit := range about.Edits() {
			layers = append(layers, edit.Layer)
		}
		if about.Replaces != nil {
			layers = append(layers, slices.IndexFunc(rules.Layers, func(l model.Layer) bool { return l.File == about.Replaces.File }))
		}
		layers = slices.DeleteFunc(layers, func(layer int) bool { return layer < 1 })
		for address := about.Address; strings.Contains(address, "."); address = address[:strings.LastIndexByte(address, '.')] {
			authors[address] = append(authors[address], layers...)
		}
	}
	return authors
}

// authors names the house rules that changed what is at an address, unless there is only one that could have.
func (h history) authors(address string) string {
	const baseAndOne = 2
	if len(h.now.Layers) <= baseAndOne {
		return ""
	}
	var titles []string
	for _, layer := range slices.Compact(slices.Sorted(slices.Values(h.authored[address]))) {
		titles = append(titles, titleOf(h.now.Layers[layer]))
	}
	return words.And(titles)
}

func titleOf(layer model.Layer) string {
	if layer.Title == layer.Name {
		return words.Spaced(layer.Name)
	}
	return layer.Title
}
