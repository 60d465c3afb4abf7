package check

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
)

// inferLazily works out a type when it is first needed, and reports a declaration that needs its own.
func (b *builder) inferLazily(sign *formula.Signature, block *syntax.Block, infer func() formula.Type) {
	sign.Result = formula.Type{}
	sign.Infer = func() {
		start := slices.Index(b.inferring, block.Address)
		switch {
		case block.Suspect:
		case start >= 0:
			b.reportCircle(block, b.inferring[start:])
		case len(b.inferring) > words.MaxNesting:
			b.reportChain(block)
		default:
			b.inferring = append(b.inferring, block.Address)
			sign.Result = infer()
			b.inferring = b.inferring[:len(b.inferring)-1]
		}
		sign.Infer = nil
	}
}

// inferFromDefault is inferLazily for a stat's default. A table that names the stat asks for its type before any
// formula is declared, so a failure is final only once everything is.
func (b *builder) inferFromDefault(sign *formula.Signature, block *syntax.Block, scope *formula.Scope) {
	b.inferLazily(sign, block, func() formula.Type { return b.typeOfDefault(block.Get("default"), scope) })
	infer := sign.Infer
	sign.Infer = func() {
		errors := b.report.Errors
		infer()
		if !b.allNamed && sign.Result.Kind == formula.Invalid && b.report.Errors == errors {
			b.inferFromDefault(sign, block, scope)
		}
	}
}

func (b *builder) reportCircle(block *syntax.Block, addresses []string) {
	var names []string
	for _, address := range append(slices.Clone(addresses), addresses[0]) {
		_, name, _ := strings.Cut(address, ".")
		names = append(names, name)
	}
	b.report.Errorf(firstOf(block, "value", "default", "max", "min"), "%s is worked out from itself (%s); base it on something else", block.Name, strings.Join(names, " → "))
}

// findCircles reports stats that depend on themselves by way of limits or modifiers.
func (b *builder) findCircles(sources [][]*formula.Node) {
	done := make([]bool, len(b.Stats))
	var path []string
	var visit func(i int)
	visit = func(i int) {
		name := "stat." + b.Stats[i].Name
		if start := slices.Index(path, name); start >= 0 {
			b.reportCircle(blockOf(b.Stats[i].About), path[start:])
		}
		if done[i] || len(path) > words.MaxNesting {
			return
		}
		done[i], path = true, append(path, name)
		for _, source := range sources[i] {
			for n := range source.All() {
				if n.Op == formula.OpStat && n.Args[0].Op == formula.OpVar && n.Args[0].Index == 0 {
					visit(n.Index)
				}
			}
		}
		path = path[:len(path)-1]
	}
	for i := range b.Stats {
		visit(i)
	}
}

// orderDefaults lists the stats with a default so that each can be worked out from those before it.
func (b *builder) orderDefaults() {
	seen := make([]bool, len(b.Stats)+len(b.Formulas))
	var visit func(link, depth int)
	visit = func(link, depth int) {
		if link < len(b.Stats) && depth > 0 {
			b.Stats[link].Leads = true
		}
		if seen[link] || depth > deepestChain {
			return
		}
		seen[link] = true
		for _, next := range b.linksIn(b.sourcesOfDefault(link)) {
			visit(next, depth+1)
		}
		if link < len(b.Stats) && b.Stats[link].Default != nil {
			b.Defaults = append(b.Defaults, link)
		}
	}
	// Fixed ones go first, for a default that picks the stat to read as it runs.
	for _, fixed := range []bool{true, false} {
		for i, stat := range b.Stats {
			if stat.Default != nil && stat.Default.Op.Fixed() == fixed {
				visit(i, 0)
			}
		}
	}
}

// sourcesOfDefault gives what a new character's stat is worked out from; or a formula, numbered as by linksIn.
func (b *builder) sourcesOfDefault(link int) []*formula.Node {
	if link < len(b.Stats) {
		return []*formula.Node{b.Stats[link].Default, b.Stats[link].Value}
	}
	f := b.Formulas[link-len(b.Stats)]
	sources := []*formula.Node{f.Value}
	for _, p := range f.Params {
		sources = append(sources, p.Default)
	}
	return sources
}

// deepestChain is how many stats and formulas play can be working out at once. The manual promises half of it,
// which leaves the rest for the actions that read them.
const deepestChain = 2 * words.MaxNesting

func (b *builder) reportChain(block *syntax.Block) {
	if !b.tooDeep {
		b.report.Errorf(block.NameAt, "%s is in a chain of stats and formulas, each worked out from the next, that is over the limit of %d; shorten the chain", block.Name, words.MaxNesting)
	}
	b.tooDeep = true
}

// checkChains finds stats and formulas that rest on too many others to be worked out in play. Both are numbered as by
// linksIn.
func (b *builder) checkChains() {
	lengths := map[int]int{} // of the longest chain that starts at each
	var measure func(link int) int
	measure = func(link int) int {
		if length, measured := lengths[link]; measured { // or still being measured: a circle is not this check's to report
			return length
		}
		lengths[link] = 0
		sources, longest := b.sourcesOfDefault(link), 0
		if link < len(b.Stats) {
			sources = []*formula.Node{b.Stats[link].Value, b.Stats[link].Min, b.Stats[link].Max}
		}
		for _, next := range b.linksIn(sources) {
			longest = max(longest, measure(next))
		}
		if slices.ContainsFunc(sources, func(n *formula.Node) bool { return n != nil && !n.Op.Fixed() }) {
			lengths[link] = longest + 1
		}
		return lengths[link]
	}
	for i, stat := range b.Stats {
		if measure(i) > deepestChain {
			b.reportChain(blockOf(stat.About))
		}
	}
	for i, f := range b.Formulas {
		if measure(len(b.Stats)+i) > deepestChain {
			b.reportChain(blockOf(f.About))
		}
	}
}

// linksIn lists the stats that some expressions read, and the formulas, which are numbered after the stats.
func (b *builder) linksIn(sources []*formula.Node) (positions []int) {
	for _, source := range sources {
		for n := range source.All() {
			if n.Op == formula.OpStat {
				positions = append(positions, n.Index)
			}
			if n.Op == formula.OpStatNamed && n.Args[1].Op == formula.OpCell {
				positions = append(positions, b.couldBe(n.Args[1])...)
			}
			if n.Op == formula.OpFormula {
				positions = append(positions, len(b.Stats)+n.Index)
			}
		}
	}
	return positions
}

// isWatchful reports whether a change to one character can matter to another: through the expressions behind the
// stats, which are given, or through a modifier or a threshold.
func isWatchful(rules *model.Ruleset, watched []*formula.Node) bool {
	for _, m := range allModifiers(rules) {
		watched = append(watched, m.When, m.By, m.To)
	}
	for _, f := range rules.Features {
		if f.Uses != nil {
			watched = append(watched, f.Uses.Value)
		}
	}
	for _, t := range rules.Thresholds {
		watched = append(watched, t.When)
	}
	l := locality{rules.Formulas, map[int]bool{}}
	return slices.ContainsFunc(watched, func(n *formula.Node) bool { return !l.readsOnly(n, 1) })
}

// locality tells whose sheets an expression reads.
type locality struct {
	formulas []*model.Formula
	known    map[int]bool // the answers of readsOnlyParams
}

// readsOnly reports whether n reads no character but those in its first slots, and not the fight.
func (l locality) readsOnly(n *formula.Node, slots int) bool {
	for part := range n.All() {
		if slices.Contains(readsTable, part.Op) {
			return false
		}
		if part.Op == formula.OpFormula && !l.readsOnlyParams(part.Index) {
			return false
		}
		readsAnother := slices.ContainsFunc(part.Args, func(arg *formula.Node) bool {
			return arg != nil && arg.Type.Kind == formula.Character && (arg.Op != formula.OpVar || arg.Index >= slots)
		})
		if readsAnother && slices.Contains(readsCharacter, part.Op) {
			return false
		}
	}
	return true
}

var readsTable = []formula.Op{formula.OpEveryone, formula.OpInFight, formula.OpActing, formula.OpRoundNumber, formula.OpInitiative, formula.OpHasInitiative}

var readsCharacter = []formula.Op{
	formula.OpFormula, formula.OpStat, formula.OpStatNamed, formula.OpBase, formula.OpHas, formula.OpDetail, formula.OpCarried, formula.OpEquipped,
	formula.OpHasFeature, formula.OpFeatureDetail,
}

// readsOnlyParams reports whether a formula reads no character but those that it is given.
func (l locality) readsOnlyParams(index int) bool {
	if answer, known := l.known[index]; known {
		return answer
	}
	f := l.formulas[index]
	defaultReadsAnother := func(p *model.Param) bool {
		return p.Default != nil && (p.Type.Kind == formula.Character || !l.readsOnly(p.Default, len(f.Params)))
	}
	l.known[index] = false // until known, since a default can call the formula that it belongs to
	l.known[index] = l.readsOnly(f.Value, len(f.Params)) && !slices.ContainsFunc(f.Params, defaultReadsAnother)
	return l.known[index]
}

// markOwners notes which stats and conditions are the rules' to change, and which the GM's.
func (b *builder) markOwners() {
	for _, c := range b.Conditions {
		c.ByHand = true
	}
	for n := range b.nodes {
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
	for _, c := range b.Conditions {
		c.ByHand = b.flag(blockOf(c.About), "manual") || c.ByHand
	}
	for i, stat := range b.Stats {
		_, isAlsoItem := b.Schema.Items.Find(stat.Name)
		isPlainNumber := stat.Type == number && stat.Value == nil && !stat.Shared && !stat.Hidden && !isAlsoItem
		b.Schema.StatSigns[i].ByHand = isPlainNumber && (!stat.Written || b.flag(blockOf(stat.About), "manual"))
	}
}

// couldBe lists the conditions that an expression might give, or whatever a column names.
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
