package roster

import (
	"strings"

	"github.com/houserule-dev/houserule/lang/words"
)

// needsQuotes matches, in turn: what ends a name, a command or a line; a word that joins a list or ends a repeat;
// a negative amount; the full stop that a line loses; the first word of a command that holds others; and more
// words than are tried as one name.
var needsQuotes = words.Pattern(`(?i)[,;#]|(^| )(and|&|until)( |$)|(^| )-\S|\.$` +
	`|^(amend|eval|expect|force|note|odds|repeat|what if)( |$)|^(\S+ ){12}`)

// Spelt is a name as it is typed or listed: in quotes if it could otherwise be read as something else.
func Spelt(name string) string {
	if needsQuotes().MatchString(name) {
		return `"` + name + `"`
	}
	return name
}

// Identifier is a character's name as an expression spells it.
func Identifier(name string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(` -'’.,;#()/&!?:+*`, r) {
			return '_'
		}
		return r
	}, name)
}
