package cli

import (
	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/words"
)

// load reads a ruleset, and prints its notes.
func (c console) load(from sources) (*lang.Ruleset, error) {
	rules, err := from.loadBy(lang.Loader{})
	if err != nil {
		return nil, err
	}
	c.printNotes(rules)
	return rules, nil
}

func (c console) printNotes(rules *lang.Ruleset) {
	for _, note := range rules.Notes() {
		c.err.Println(note.String())
	}
}

// noteEncoding says so if a file is read as Windows-1252.
func (c console) noteEncoding(name string, data []byte) {
	if line, guessed := words.Guessed(data); guessed {
		c.err.Printf("%s: note: %s", placeIn(name, line), words.GuessedEncoding)
	}
}
