package lang

import (
	"strings"

	"github.com/houserule-dev/houserule/lang/internal/layers"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/words"
)

// warnOfMissingNeeds finds where a file counts on a chapter that could be left out without it.
func (a *Analysis) warnOfMissingNeeds(game *layers.Game, report *syntax.Report) {
	files := map[string]*syntax.File{}
	for _, file := range a.files {
		files[file.Name] = file
	}
	warned := map[[2]*syntax.File]bool{}
	for _, use := range a.index().uses {
		user, declarer := use.at.File, files[use.symbol.At.File]
		if declarer == nil || warned[[2]*syntax.File{user, declarer}] || !game.Lacks(user, declarer) {
			continue
		}
		if action := a.index().joinedAt(use.at); canDoWithout(use) || action != nil && !game.Lacks(files[action.At.File], declarer) {
			continue
		}
		warned[[2]*syntax.File{user, declarer}] = true
		remedy := "add " + words.Quote(declarer.Chapter) + " to this chapter's needs = […]"
		if user.Chapter == "" {
			remedy = "move this rule into that chapter, with an override if it is part of a block"
		}
		report.Warnf(use.at, "%s is in the chapter %s, so leaving that out would break this; %s", use.symbol.Name, declarer.Chapter, remedy)
	}
}

// joinedAt gives the action of the during that a place is in, or nil. A during is left out with its action, so it can
// count on all that the action can.
func (x *index) joinedAt(place syntax.Range) *Symbol {
	for _, b := range blocksAround(place) {
		if b.Kind == "during" && b.Labels != nil {
			return x.byAddress["action."+b.Labels[0]]
		}
	}
	return nil
}

// canDoWithout reports whether the block that holds a use is sound even if what it names is left out.
func canDoWithout(use mention) bool {
	around, kind := blocksAround(use.at), use.symbol.Kind
	if len(around) == 1 {
		return false
	}
	switch around[1].Kind {
	case "test":
		return true
	case "template":
		isEntry := strings.HasPrefix(strings.TrimSpace(use.at.File.Text[use.at.To:]), "=")
		return kind == "feature" || isEntry && (use.symbol.Parent == nil || use.symbol.Parent.Kind == "feature")
	case "feature":
		restoredBy := around[1].Get("restored_by")
		return kind == "tactic" || restoredBy != nil && restoredBy.At.Holds(use.at)
	}
	return kind == "chapter"
}
