package build

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/model"
)

// lint warns of what is legal but surely wrong. It speaks only of the last layer: a house rule is not to blame
// for what it leaves unused in the game beneath it.
func (b *builder) lint(builtins []*command.Phrase) {
	b.warnUnused()
	b.warnNeverTrue()
	b.warnPhrases(builtins)
}

func (b *builder) inLastLayer(at syntax.Range) bool { return b.Layers[at.File.Layer].Top }

// A use is a declaration that something refers to.
type use struct{ kind, name string }

func (b *builder) warnUnused() {
	used := b.uses()
	for _, about := range b.Index {
		block := blockOf(about)
		if !b.inLastLayer(block.At) || used[use{about.Kind, about.Name}] {
			continue
		}
		manual := b.flag(block, "manual")
		if manual {
			continue
		}
		switch about.Kind {
		case "option", "table", "formula", "choice":
			b.report.Warnf(block.NameAt, "the %s %s is unused; use it in a rule, or take it out", about.Kind, about.Name)
		case "stat", "pool":
			if block.Get("value") == nil && !used[use{"stat", about.Name}] && !used[use{"stat", "max_" + about.Name}] {
				b.report.Warnf(block.NameAt, "the %s %s is unused by any rule; if the GM keeps it by hand, add manual = true", about.Kind, about.Name)
			}
		case "action":
			if block.Get("phrases") == nil {
				b.report.Warnf(block.NameAt, "the action %s is unused: it has no phrases and no rule calls it; give it phrases, or take it out", about.Name)
			}
		case "condition":
			b.report.Warnf(block.NameAt, "nothing gives the condition %s; gain it in a rule or, if the GM inflicts it by hand, add manual = true", about.Name)
		case "let", "param":
			if about.Parent.Kind != "condition" && about.Doc == "" && !b.namedInPhrase(about) && !b.readWithin(about.Parent, about.Name) {
				b.report.Warnf(block.NameAt, "the %s %s is unused; use it in a rule, take it out, or if it is there for house rules say so in a doc", about.Kind, about.Name)
			}
		}
	}
}

// markOwners notes which stats and conditions are the rules' to change, and which the GM's.
func (b *builder) markOwners() {
	for _, c := range b.Conditions {
		c.ByHand = true
	}
	for _, root := range b.typed {
		for n := range root.All() {
			switch {
			case n.Op == formula.OpGain:
				for _, i := range b.couldBe(n.Args[1]) {
					b.Conditions[i].ByHand = false
				}
			case n.Op.Changes() && n.Args[0].Op == formula.OpStat:
				b.Stats[n.Args[0].Index].Written = true
			case n.Op.Changes() && n.Args[0].Op == formula.OpStatNamed:
				for _, stat := range n.Args[0].Args[1].Value.List() {
					b.Stats[stat.Index()].Written = true
				}
			}
		}
	}
	for _, c := range b.Conditions {
		c.ByHand = b.flag(blockOf(c.About), "manual") || c.ByHand
	}
}

func (b *builder) uses() map[use]bool {
	used := map[use]bool{}
	note := func(t formula.Type, v formula.Value) {
		if t.Kind != formula.Name {
			return
		}
		used[use{"table", t.Set.Name}] = true
		for _, member := range append([]formula.Value{v}, v.List()...) {
			if t.Set == b.Schema.Stats && member.N != 0 {
				used[use{"stat", familyName(t.Set.NameOf(member))}] = true
			}
		}
	}
	named := map[formula.Op]string{formula.OpOption: "option", formula.OpStat: "stat", formula.OpFormula: "formula", formula.OpCall: "action", formula.OpAsk: "choice"}
	for _, root := range b.typed {
		for n := range root.All() {
			used[use{named[n.Op], familyName(n.Name)}] = true
			note(n.Type, n.Value)
		}
	}
	for _, c := range b.Conditions {
		used[use{"condition", c.Name}] = !c.ByHand
	}
	for _, stat := range b.Stats {
		note(stat.Type, formula.Value{})
		if stat.Family != nil {
			note(stat.Family.Table.Type(), formula.Value{})
		}
	}
	for _, t := range b.Thresholds {
		if t.Table != nil {
			note(t.Table.Type(), formula.Value{})
		}
	}
	for _, m := range b.modifiers() {
		if m.Stat >= 0 {
			used[use{"stat", familyName(b.Stats[m.Stat].Name)}] = true
		}
	}
	for _, t := range b.Templates {
		for _, c := range t.Conditions {
			used[use{"condition", b.Conditions[c].Name}] = true
		}
	}
	for _, phrase := range b.Phrases {
		for _, slot := range phrase.Slots {
			note(slot.Type, formula.Value{})
		}
	}
	return used
}

// couldBe lists the conditions that an expression might give.
func (b *builder) couldBe(n *formula.Node) (conditions []int) {
	switch n.Op {
	case formula.OpConst:
		conditions = []int{n.Value.Index()}
	case formula.OpIf:
		conditions = append(b.couldBe(n.Args[1]), b.couldBe(n.Args[2])...)
	case formula.OpCell:
		for _, row := range n.Args[0].Type.Set.Members {
			conditions = append(conditions, row.Cells[n.Index].Index())
		}
	default:
		for i := range b.Conditions {
			conditions = append(conditions, i)
		}
	}
	return slices.DeleteFunc(conditions, func(i int) bool { return i < 0 })
}

// namedInPhrase reports whether a param is a character that its action's phrases name, which is a use in itself.
func (b *builder) namedInPhrase(param *model.About) bool {
	phrases, t := blockOf(param.Parent).Get("phrases"), blockOf(param).Get("type")
	names := func(phrase *syntax.Value) bool { return strings.Contains(phrase.At.Text(), "{"+param.Name+"}") }
	return t != nil && t.Text() == "character" && slices.ContainsFunc(phrases.List(), names)
}

// readWithin reports whether any expression inside a block mentions a variable.
func (b *builder) readWithin(owner *model.About, name string) bool {
	block := blockOf(owner)
	for _, attr := range block.Attrs {
		for _, entry := range append([]*syntax.Attr{attr}, attr.Value.Entries...) {
			for n := range b.typed[entry.Value].All() {
				if n.Op == formula.OpVar && n.Name == name {
					return true
				}
			}
		}
	}
	return slices.ContainsFunc(block.Blocks, func(child *syntax.Block) bool { return b.readWithin(b.abouts[child], name) })
}
