// Package help owns what an editor says of the language's own words, and the forms that it fills in for them. Which
// words there are is for layers and formula to say; one without an entry here is offered all the same.
package help

import (
	"slices"
	"strings"
)

// An Entry describes one word.
type Entry struct {
	Name string
	// In lists the kinds of block in which a setting has this meaning. If it is empty, that is in all the others.
	In   string
	Text string
	// Form is a snippet for what follows a block's kind, or a setting's =. A stop with no text in it is for
	// something that can be picked from a list.
	Form string
}

// Block describes a kind of block.
func Block(kind string) Entry { return find(blocks, kind, "", "\"${1:name}\" {\n  $0\n}") }

// Setting describes a setting of some kind of block.
func Setting(kind, name string) Entry { return find(settings, name, kind, "$0") }

// Word describes a function, or a name that expressions are given.
func Word(name string) Entry { return find(expressionWords, name, "", "") }

func find(entries []Entry, name, in, form string) Entry {
	i := slices.IndexFunc(entries, func(e Entry) bool {
		return e.Name == name && (e.In == "" || slices.Contains(strings.Fields(e.In), in))
	})
	if i < 0 {
		return Entry{Name: name, Form: form}
	}
	return entries[i]
}
