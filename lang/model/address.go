package model

import (
	"fmt"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/words"
)

// NoSuchAddress is the error for an address that is not among the known ones, with the likeliest of those.
func NoSuchAddress(address string, known []string) error {
	hint := &words.Hint{Text: "; houserule rules lists the addresses", Typed: address, Known: known}
	if near := nearestAddresses(words.Clip(address, 300), known); len(near) > 0 {
		hint = hint.Offering(near...)
	}
	return fmt.Errorf("nothing has the address %s%w", words.Quote(address), hint)
}

func nearestAddresses(address string, known []string) []string {
	last := address[strings.LastIndexByte(address, '.')+1:]
	ending := func(suffix string) []string {
		return slices.DeleteFunc(slices.Clone(known), func(a string) bool { return !strings.HasSuffix(a, "."+suffix) || strings.Contains(a, ".param.") })
	}
	if unfinished := ending(address); len(unfinished) > 0 {
		return unfinished
	}
	// Compare only what follows the part that is right, or every long address would resemble every other.
	for stem := address; stem != ""; {
		stem = stem[:strings.LastIndexByte(strings.TrimSuffix(stem, "."), '.')+1]
		var tails []string
		for _, other := range known {
			if tail, ok := strings.CutPrefix(other, stem); ok {
				tails = append(tails, tail)
			}
		}
		if near, ok := words.Nearest(address[len(stem):], tails); ok {
			return []string{stem + near}
		}
	}
	return ending(last)
}
