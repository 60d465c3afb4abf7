package layers

import (
	"slices"

	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/words"
)

// A claim is a name that only one thing in a game can have, among the names of some space.
type claim struct {
	space string
	// in is the address of the block that the space belongs to, or "" if it is the whole game's.
	in   string
	name string
}

const (
	columnSpace = "column"
	rowSpace    = "row"
	// Whoever adds a param to a block counts on its position, so only one side can add any.
	paramSpace = "positions"
)

// isShareable reports whether two house rules may both make a claim: that is, fill in one column, or add params.
func (c claim) isShareable() bool { return c.space == columnSpace || c.space == paramSpace }

// claimsOf lists what a block's own name takes.
func claimsOf(parent, kind, name string) []claim {
	claims := wordsOf(parent, kind, name)
	switch kind {
	case "action", "formula":
		claims = append(claims, claim{"call", "", name})
	case "rule":
		claims = []claim{{"step", parent, name}}
	case "let":
		claims = []claim{{"step", parent, name}, {"variable", parent, name}}
	case "param":
		claims = []claim{{"variable", parent, name}, {paramSpace, parent, ""}}
	case "column":
		claims = []claim{{columnSpace, parent, name}}
	}
	return claims
}

// wordsOf lists what a name or an alias takes.
func wordsOf(parent, kind, name string) []claim {
	name = words.Fold(name)
	switch kind {
	case "pool":
		return []claim{{"trait", "", name}, {"trait", "", "max " + name}}
	case "stat", "condition":
		return []claim{{"trait", "", name}}
	}
	return []claim{{kind, parent, name}}
}

// claimsByRow lists the words by which a stat that is declared per row is typed, given all the claims of the game.
func (p piece) claimsByRow(all []claim) (claims []claim) {
	for _, own := range p.claims {
		if p.per == "" || own.space != "trait" {
			continue
		}
		for _, row := range all {
			if row.space == rowSpace && row.in == "table."+p.per {
				claims = append(claims, claim{"trait", "", own.name + " " + row.name}, claim{"trait", "", row.name + " " + own.name})
			}
		}
	}
	return claims
}

func columnsOf(address string, table *syntax.Block) (claims []claim) {
	for _, column := range table.Children("column") {
		claims = append(claims, claim{columnSpace, address, column.Name})
	}
	if rows := table.Get("rows"); rows != nil {
		for _, row := range rows.Entries {
			for _, cell := range row.Value.Entries {
				if column := (claim{columnSpace, address, cell.Name}); !slices.Contains(claims, column) {
					claims = append(claims, column)
				}
			}
		}
	}
	return claims
}

var bracedParam = words.Pattern(`\{[^{}]*\}`)

// withTypes spells a phrase as the prompt hears it: with each param's type for its name, where the block says.
func withTypes(phrase string, b *syntax.Block) string {
	return bracedParam().ReplaceAllStringFunc(phrase, func(braced string) string {
		for _, param := range b.Children("param") {
			if braced == "{"+param.Name+"}" && param.Get("type") != nil && param.Get("values") == nil {
				return "<" + param.Get("type").Text() + ">"
			}
		}
		return braced
	})
}
