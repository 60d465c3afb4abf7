package roster

import "strings"

// Spelt is a name as it must be typed: in quotes if it holds what would otherwise end it.
func Spelt(name string) string {
	if strings.ContainsAny(name, ",;#") {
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
