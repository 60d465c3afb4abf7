package command

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/lang/words"
)

func (b Binder) completeExpression(line string) (lines []string) {
	from := lastName(line)
	candidates, spell := b.Roster.Names(), roster.Identifier
	if b.Schema.SharedStats() != nil {
		candidates = append(candidates, "shared")
	}
	if from > 0 && line[from-1] == '.' {
		spell = func(name string) string { return strings.ReplaceAll(name, " ", "_") }
		before := line[:from-1]
		candidates = b.afterDot(before[lastName(before):], strings.HasSuffix(before[:lastName(before)], "."))
	}
	for _, candidate := range candidates {
		if strings.HasPrefix(words.Fold(candidate), words.Fold(line[from:])) {
			lines = append(lines, line[:from]+spell(candidate))
		}
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

// lastName is where the name that ends an expression starts.
func lastName(expression string) int { return strings.LastIndexAny(expression, " .([!,+-*/<>=&|") + 1 }

// afterDot lists what can follow a name and a dot. isOwned says whether that name follows a dot itself.
func (b Binder) afterDot(name string, isOwned bool) (names []string) {
	if family := b.Schema.Family(name); family != nil && isOwned {
		return family.Table.Names()
	}
	shared := b.Schema.SharedStats()
	isTable := name == "shared" && shared != nil
	for i, stat := range b.Schema.Stats.Names() {
		if slices.Contains(shared, i) == isTable {
			family, _, _ := strings.Cut(stat, ".")
			names = append(names, family)
		}
	}
	if isTable {
		return names
	}
	return append(names, b.Schema.Conditions.Names()...)
}
