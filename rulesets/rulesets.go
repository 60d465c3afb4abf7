// Package rulesets holds the built-in games, and the shelf of house rules that come with them. Load either by giving
// its name to lang.Load.
package rulesets

import (
	"embed"
	"io/fs"
	"slices"
	"strings"
)

//go:embed *
var files embed.FS

// Files holds GAME.hcl for each game, its chapters as GAME/NAME.hcl, and its house rules as shelf/GAME/NAME.hcl. The
// tests of each file are beside it, with _test after its name.
func Files() fs.FS { return files }

var games, shelf = namesOf("*.hcl"), namesOf("shelf/*/*.hcl")

func namesOf(pattern string) (names []string) {
	paths, _ := fs.Glob(files, pattern) // the pattern is sound
	for _, path := range paths {
		if !strings.HasSuffix(path, "_test.hcl") {
			names = append(names, NameOf(path))
		}
	}
	return names
}

// Names lists the games in alphabetical order.
func Names() []string { return slices.Clone(games) }

// Shelf lists the house rules in alphabetical order, each as GAME:NAME.
func Shelf() []string { return slices.Clone(shelf) }

// Has reports whether name is a built-in game, or a house rule on the shelf.
func Has(name string) bool { return slices.Contains(games, name) || slices.Contains(shelf, name) }

// FileOf gives the path in Files of a game or house rule, if there is one of that name.
func FileOf(name string) (path string, ok bool) {
	if game, rule, isHouseRule := strings.Cut(name, ":"); isHouseRule {
		return "shelf/" + game + "/" + rule + ".hcl", Has(name)
	}
	return name + ".hcl", Has(name)
}

// NameOf gives the game or house rule that a path in Files belongs to.
func NameOf(path string) string {
	parts := strings.Split(strings.TrimSuffix(strings.TrimSuffix(path, ".hcl"), "_test"), "/")
	if parts[0] == "shelf" && len(parts) > 2 {
		return parts[1] + ":" + parts[2]
	}
	return parts[0]
}
