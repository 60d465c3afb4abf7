package check

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/model"
)

// A linter looks over a game that has no errors.
type linter struct {
	*model.Ruleset
	*reader
}

// lint warns of what is legal but surely wrong. It speaks only of the last layer: a house rule is not to blame
// for what it leaves unused in the game beneath it.
func (l linter) lint(builtins []*command.Phrase) {
	l.warnUnused()
	l.warnNeverTrue()
	l.warnNeverRefilled()
	l.warnNoDefault()
	l.warnFlagsNeverSet()
	l.warnPhrases(builtins)
}

func (l linter) inLastLayer(at syntax.Range) bool { return l.Layers[at.File.Layer].Top }

// A use is a declaration that something refers to.
type use struct{ kind, name string }

func (l linter) warnUnused() {
	used := l.uses()
	for _, about := range l.Index {
		block := blockOf(about)
		if !l.inLastLayer(block.At) || used[use{about.Kind, about.Name}] || l.flag(block, "manual") {
			continue
		}
		switch about.Kind {
		case "option", "table", "formula", "choice":
			l.report.Warnf(block.NameAt, "the %s %s is unused; use it in a rule, or take it out", about.Kind, about.Name)
		case "event":
			l.report.Warnf(block.NameAt, "nothing announces the event %s; add announce(who, %[1]q) to a rule, or take it out", about.Name)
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
			if about.Parent.Kind != "condition" && about.Parent.Kind != "feature" && about.Doc == "" && !l.namedInPhrase(about) && !l.isRead(about) {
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
			if l.Schema.NamesStats(t.Set) && member.N != 0 {
				used[use{"stat", familyName(t.Set.NameOf(member))}] = true
			}
		}
	}
	named := map[formula.Op]string{formula.OpOption: "option", formula.OpStat: "stat", formula.OpFormula: "formula", formula.OpCall: "action", formula.OpAsk: "choice", formula.OpAnnounce: "event"}
	for n := range l.nodes {
		used[use{named[n.Op], familyName(n.Name)}] = true
		note(n.Type, n.Value)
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
			if slot.Type.Set == l.Schema.DiceStats {
				for _, i := range slot.Among {
					note(slot.Type, formula.Nth(i))
				}
			}
		}
	}
	return used
}

// warnNeverRefilled finds the features whose uses, once spent, no event and no rule gives back.
func (l linter) warnNeverRefilled() {
	refilled := map[int]bool{} // by feature, and -1 for one that is chosen in play
	for n := range l.nodes {
		if n.Op.Changes() && n.Args[0].Op == formula.OpFeatureDetail && n.Args[0].Index == formula.DetailUsesLeft {
			n = n.Args[0]
		} else if n.Op != formula.OpGrant {
			continue
		}
		if member := n.Args[1].Value.Index(); n.Args[1].Op == formula.OpConst && member >= 0 {
			refilled[l.Schema.FeatureLike[member]] = true
		} else {
			refilled[-1] = true
		}
	}
	for i, f := range l.Features {
		block := blockOf(f.About)
		uses := block.Get("uses")
		if uses != nil && l.inLastLayer(uses.At) && block.Get("restored_by") == nil && !refilled[i] && !refilled[-1] && !l.anyWithin(block, setsUsesLeft) && !l.flag(block, "manual") {
			l.report.Warnf(block.NameAt, `nothing refills the feature %s; add restored_by = ["EVENT"] or, if its uses never come back by themselves, manual = true`, f.Name)
		}
	}
}

func setsUsesLeft(n *formula.Node) bool {
	return n.Op.Changes() && n.Args[0].Op == formula.OpVar && n.Args[0].Name == "uses_left"
}

func (l linter) warnNoDefault() {
	for _, choice := range l.Choices {
		waits := blockOf(choice.About).Get("waits")
		if choice.Waits && choice.Defaults == nil && l.inLastLayer(waits.At) {
			l.report.Warnf(waits.At, `with nobody to ask, as in odds or a fight that is played out, this choice would stop the game; give it default = "ANSWER"`)
		}
	}
}

// namedInPhrase reports whether a param is a character that its action's phrases name, which is a use in itself.
func (l linter) namedInPhrase(param *model.About) bool {
	phrases, t := blockOf(param.Parent).Get("phrases"), blockOf(param).Get("type")
	names := func(phrase *syntax.Value) bool { return strings.Contains(phrase.At.Text(), "{"+param.Name+"}") }
	return t != nil && t.Text() == "character" && slices.ContainsFunc(phrases.List(), names)
}

// isRead reports whether a param or a let is mentioned in its block, or in a step that joins that.
func (l linter) isRead(variable *model.About) bool {
	reads := func(d *model.During) bool {
		as := blockOf(d.About).Get("as")
		return as != nil && as.Text() == variable.Name || l.readWithin(blockOf(d.About), variable.Name)
	}
	isJoined := func(a *model.Action) bool { return a.About == variable.Parent && slices.ContainsFunc(a.During, reads) }
	return l.readWithin(blockOf(variable.Parent), variable.Name) || slices.ContainsFunc(l.Actions, isJoined)
}

// readWithin reports whether any expression inside a block mentions a variable.
func (l linter) readWithin(block *syntax.Block, name string) bool {
	return l.anyWithin(block, func(n *formula.Node) bool { return n.Op == formula.OpVar && n.Name == name })
}

// anyWithin reports whether any part of any expression inside a block passes a test.
func (l linter) anyWithin(block *syntax.Block, test func(*formula.Node) bool) bool {
	for _, attr := range block.Attrs {
		for _, entry := range append([]*syntax.Attr{attr}, attr.Value.Entries...) {
			if slices.ContainsFunc(slices.Collect(l.typed[entry.Value].All()), test) {
				return true
			}
		}
	}
	return slices.ContainsFunc(block.Blocks, func(child *syntax.Block) bool { return l.anyWithin(child, test) })
}

func (l linter) warnNeverTrue() {
	for _, about := range l.Index {
		v := blockOf(about).Get("when")
		if v == nil || !l.inLastLayer(v.At) {
			continue
		}
		canHold := l.possible(l.typed[v], true, facts{})
		if !canHold {
			l.report.Warnf(v.At, "this when is always false, so %s never happens; mend the test, or take the %s out", about.Address, about.Kind)
		}
	}
}

// facts holds the range that each value is known to lie in, given the parts of a test seen so far.
type facts map[string][2]int64

// possible reports whether a test could come out as want. It errs towards yes, and treats options as unknown,
// since another table may set them otherwise.
func (l linter) possible(n *formula.Node, want bool, known facts) bool {
	switch {
	case n == nil:
		return true
	case n.Op == formula.OpConst:
		return n.Value.True() == want
	case n.Op == formula.OpNot:
		return l.possible(n.Args[0], !want, known)
	case n.Op == formula.OpAnd && want, n.Op == formula.OpOr && !want:
		return l.possible(n.Args[0], want, known) && l.possible(n.Args[1], want, known)
	case n.Op == formula.OpAnd, n.Op == formula.OpOr:
		return l.possible(n.Args[0], want, facts{}) || l.possible(n.Args[1], want, facts{})
	case n.Op.Compares() && want:
		return l.canCompare(n.Op, n.Args[0], n.Args[1], known)
	case n.Op.Compares():
		return l.canCompare(opposites[n.Op], n.Args[0], n.Args[1], known)
	}
	return l.narrow(n, formula.Bool(want).N, formula.Bool(want).N, known)
}

var (
	opposites = map[formula.Op]formula.Op{
		formula.OpEq: formula.OpNe, formula.OpNe: formula.OpEq, formula.OpLt: formula.OpGe,
		formula.OpGe: formula.OpLt, formula.OpGt: formula.OpLe, formula.OpLe: formula.OpGt,
	}
	mirrors = map[formula.Op]formula.Op{
		formula.OpEq: formula.OpEq, formula.OpNe: formula.OpNe, formula.OpLt: formula.OpGt,
		formula.OpGt: formula.OpLt, formula.OpLe: formula.OpGe, formula.OpGe: formula.OpLe,
	}
)

func (l linter) canCompare(op formula.Op, left, right *formula.Node, known facts) bool {
	if left.Op == formula.OpConst || op == formula.OpLt && right.Op != formula.OpConst {
		op, left, right = mirrors[op], right, left
	}
	switch k, t := right.Value.N, left.Type; {
	case fingerprint(left) == fingerprint(right):
		return op == formula.OpEq || op == formula.OpLe || op == formula.OpGe
	case op == formula.OpGt && left.Op == formula.OpStat && right.Op == formula.OpStat && l.Stats[left.Index].Maximum == right.Index:
		return fingerprint(left.Args[0]) != fingerprint(right.Args[0])
	case right.Op != formula.OpConst || right.Type != t || !t.Is(formula.Number) && !t.Is(formula.Name) && !t.Is(formula.Flag) || op == formula.OpNe:
		return true
	case op == formula.OpEq:
		return l.narrow(left, k, k, known)
	case op == formula.OpLt:
		return l.narrow(left, math.MinInt64, k-1, known)
	case op == formula.OpLe:
		return l.narrow(left, math.MinInt64, k, known)
	case op == formula.OpGt:
		return k < math.MaxInt64 && l.narrow(left, k+1, math.MaxInt64, known)
	default:
		return l.narrow(left, k, math.MaxInt64, known)
	}
}

// narrow records that n lies between low and high, and reports whether it still can.
func (l linter) narrow(n *formula.Node, low, high int64, known facts) bool {
	key := fingerprint(n)
	if before, ok := known[key]; ok {
		low, high = max(low, before[0]), min(high, before[1])
	}
	floor, ceiling := n, n
	switch {
	case n.Op == formula.OpStat:
		floor, ceiling = l.Stats[n.Index].Min, l.Stats[n.Index].Max
	case n.Op == formula.OpStatNamed && n.Args[1].Op == formula.OpRowStat: // a fixed limit is the same for every row
		first := l.Stats[n.Args[1].Value.List()[0].Index()]
		floor, ceiling = first.Min, first.Max
	}
	if floor != nil && floor.Op == formula.OpConst {
		low = max(low, floor.Value.N)
	}
	if ceiling != nil && ceiling.Op == formula.OpConst {
		high = min(high, ceiling.Value.N)
	}
	known[key] = [2]int64{low, high}
	return low <= high
}

// fingerprint is the same for expressions that are written the same.
func fingerprint(n *formula.Node) string {
	var key strings.Builder
	for part := range n.All() {
		fmt.Fprint(&key, part.Op, part.Index, len(part.Args), part.Value.N, part.Value.Denominator(), part.Value.List(), " ", part.Name, part.Value.Text(), ";")
	}
	return key.String()
}
