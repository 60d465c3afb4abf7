package lang

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/internal/layers"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/words"
)

// warnOfMissingNeeds finds where a file counts on a chapter that could be left out without it.
func (a *Analysis) warnOfMissingNeeds(game *layers.Game, report *syntax.Report) {
	files := map[string]*syntax.File{}
	hasChapters := false
	for _, file := range a.files {
		files[file.Name] = file
		hasChapters = hasChapters || file.Chapter != "" && slices.Contains(game.Tops, file.Layer)
	}
	if !hasChapters {
		return
	}
	warned := map[[2]*syntax.File]bool{}
	for _, use := range a.index().uses {
		user, declarer := files[use.at.File.Name], files[use.symbol.At.File]
		if declarer == nil || warned[[2]*syntax.File{user, declarer}] || !game.Lacks(user, declarer) || canDoWithout(use) {
			continue
		}
		warned[[2]*syntax.File{user, declarer}] = true
		remedy := "add " + words.Quote(declarer.Chapter) + " to this chapter's needs = […]"
		if user.Chapter == "" {
			remedy = "move this rule into that chapter, with an override if it is part of a block"
		}
		at := syntax.Range{File: user, From: use.at.From, To: use.at.To}
		report.Warnf(at, "%s is in the chapter %s, so leaving that out would break this; %s", use.symbol.Name, declarer.Chapter, remedy)
	}
}

// canDoWithout reports whether a use is in a block that is sound even if what it names is left out.
func canDoWithout(use mention) bool {
	for _, b := range use.at.File.Written.Blocks {
		if b.Whole.Holds(use.at) {
			isEntry := strings.HasPrefix(strings.TrimSpace(use.at.File.Text[use.at.To:]), "=") && use.symbol.Parent == nil
			return b.Kind == "ruleset" && use.symbol.Kind == "chapter" || b.Kind == "test" || b.Kind == "template" && isEntry
		}
	}
	return false
}
