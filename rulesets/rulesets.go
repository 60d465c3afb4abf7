// Package rulesets holds the built-in games. Load one by giving its name to lang.Load.
package rulesets

import (
	"embed"
	"io/fs"
	"slices"
	"strings"
)

//go:embed *
var files embed.FS

// Additions holds, as NAME/*.hcl, what each game has gained since it was released. lang.Load applies these too.
func Additions() fs.FS {
	folder, _ := fs.Sub(files, "additions") // the name is a valid one
	return folder
}

// Files holds NAME.hcl and NAME_test.hcl for each game, and its chapters and their tests in the folder NAME.
func Files() fs.FS { return files }

// Names lists the games in alphabetical order.
func Names() (names []string) {
	entries, _ := files.ReadDir(".") // an embedded folder is always readable
	for _, entry := range entries {
		if name, isRules := strings.CutSuffix(entry.Name(), ".hcl"); isRules && !strings.HasSuffix(name, "_test") {
			names = append(names, name)
		}
	}
	return names
}

// Has reports whether name is a built-in game.
func Has(name string) bool { return slices.Contains(Names(), name) }
