package check

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/model"
)

// A use is a declaration that something refers to.
type use struct{ kind, name string }

func (l linter) warnUnused() {
	used := l.uses()
	for _, about := range l.Index {
		block := blockOf(about)
		if !l.inLastLayer(block.At) || used[use{about.Kind, about.Name}] {
			continue
		}
		manual := l.flag(block, "manual")
		if manual {
			continue
		}
		switch about.Kind {
		case "option", "table", "formula", "choice":
			l.report.Warnf(block.NameAt, "the %s %s is unused; use it in a rule, or take it out", about.Kind, about.Name)
		case "stat", "pool":
			if block.Get("value") == nil && !used[use{"stat", about.Name}] && !used[use{"stat", "max_" + about.Name}] {
				l.report.Warnf(block.NameAt, "the %s %s is unused by any rule; if the GM keeps it by hand, add manual = true", about.Kind, about.Name)
			}
		case "action":
			if block.Get("phrases") == nil {
				l.report.Warnf(block.NameAt, "the action %s is unused: it has no phrases and no rule calls it; give it phrases, or take it out", about.Name)
			}
		case "condition":
			l.report.Warnf(block.NameAt, "nothing gives the condition %s; gain it in a rule or, if the GM inflicts it by hand, add manual = true", about.Name)
		case "let", "param":
			if about.Parent.Kind != "condition" && about.Doc == "" && !l.namedInPhrase(about) && !l.readWithin(blockOf(about.Parent), about.Name) {
				l.report.Warnf(block.NameAt, "the %s %s is unused; use it in a rule, take it out, or if it is there for house rules say so in a doc", about.Kind, about.Name)
			}
		}
	}
}

func (l linter) uses() map[use]bool {
	used := map[use]bool{}
	note := func(t formula.Type, v formula.Value) {
		if t.Kind != formula.Name {
			return
		}
		used[use{"table", t.Set.Name}] = true
		for _, member := range append([]formula.Value{v}, v.List()...) {
			if t.Set == l.Schema.Stats && member.N != 0 {
				used[use{"stat", familyName(t.Set.NameOf(member))}] = true
			}
		}
	}
	named := map[formula.Op]string{formula.OpOption: "option", formula.OpStat: "stat", formula.OpFormula: "formula", formula.OpCall: "action", formula.OpAsk: "choice"}
	for _, root := range l.typed {
		for n := range root.All() {
			used[use{named[n.Op], familyName(n.Name)}] = true
			note(n.Type, n.Value)
		}
	}
	for _, c := range l.Conditions {
		used[use{"condition", c.Name}] = !c.ByHand
	}
	for _, stat := range l.Stats {
		note(stat.Type, formula.Value{})
		if stat.Family != nil {
			note(stat.Family.Table.Type(), formula.Value{})
		}
	}
	for _, t := range l.Thresholds {
		if t.Table != nil {
			note(t.Table.Type(), formula.Value{})
		}
	}
	for _, m := range allModifiers(l.Ruleset) {
		if m.Stat >= 0 {
			used[use{"stat", familyName(l.Stats[m.Stat].Name)}] = true
		}
	}
	for _, t := range l.Templates {
		for _, c := range t.Conditions {
			used[use{"condition", l.Conditions[c].Name}] = true
		}
	}
	for _, phrase := range l.Phrases {
		for _, slot := range phrase.Slots {
			note(slot.Type, formula.Value{})
		}
	}
	return used
}

// namedInPhrase reports whether a param is a character that its action's phrases name, which is a use in itself.
func (l linter) namedInPhrase(param *model.About) bool {
	phrases, t := blockOf(param.Parent).Get("phrases"), blockOf(param).Get("type")
	names := func(phrase *syntax.Value) bool { return strings.Contains(phrase.At.Text(), "{"+param.Name+"}") }
	return t != nil && t.Text() == "character" && slices.ContainsFunc(phrases.List(), names)
}

// readWithin reports whether any expression inside a block mentions a variable.
func (l linter) readWithin(block *syntax.Block, name string) bool {
	for _, attr := range block.Attrs {
		for _, entry := range append([]*syntax.Attr{attr}, attr.Value.Entries...) {
			for n := range l.typed[entry.Value].All() {
				if n.Op == formula.OpVar && n.Name == name {
					return true
				}
			}
		}
	}
	return slices.ContainsFunc(block.Blocks, func(child *syntax.Block) bool { return l.readWithin(child, name) })
}
