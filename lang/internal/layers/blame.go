package layers

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/words"
)

// A house rule can break a rule that it never mentions, by taking away or retyping something that the rule reads. The
// error is then in a file that the GM did not write. So it is moved to the house rule's edit of the nearest name: one
// in the faulty words, else in the rest of their setting, else in what those names are worked out from.

// Blame moves the errors that a house rule causes, in a layer beneath or beside it, onto the edit that does it. isOwn
// reports whether a file has an error without any house rule.
func (g *Game) Blame(report *syntax.Report, isOwn func(syntax.Finding) bool) {
	if report.Muted() {
		return
	}
	var culprits []*edit
	caused := map[*edit][]syntax.Finding{}
	for _, f := range report.ErrorsFound() {
		culprit := g.culprit(f)
		if culprit == nil || isOwn(f) {
			g.explainLeftOut(report, f)
			continue
		}
		if caused[culprit] == nil {
			culprits = append(culprits, culprit)
		}
		caused[culprit] = append(caused[culprit], f)
	}
	for _, culprit := range culprits {
		moveOnto(culprit, caused[culprit], report)
	}
}

func moveOnto(culprit *edit, errors []syntax.Finding, report *syntax.Report) {
	first, at, others := errors[0], culprit.at, ""
	if culprit.kind == sets && at.From < culprit.value.At.From {
		at.To = culprit.value.At.To
	}
	if len(errors) > 1 {
		others = " (and " + words.Count(len(errors)-1, "other place") + ")"
	}
	report.Withdraw(errors...)
	if at.File.Sees(first.At.File) {
		mend := "change that too"
		if chapter := first.At.File.Chapter; chapter != "" {
			mend += ", disable chapter." + chapter + ","
		}
		report.Because(first, at, "this breaks the rule at %s%s, so %s or take this back; there, ", first.At.Position(), others, mend)
		return
	}
	report.Because(first, at, "%s and %s%s disagree on %s: what the first does to it breaks the second; settle it in a file that lists both in extends = […], by overriding or disabling either; there, ",
		at.Position(), first.At.Position(), others, culprit.address())
}

// explainLeftOut adds to an error about an unknown name that the name is in a chapter that is left out, if it is.
func (g *Game) explainLeftOut(report *syntax.Report, f syntax.Finding) {
	if c := g.leftOutWithName(f.UnknownName()); c != nil {
		report.Withdraw(f)
		report.Because(f, f.At, "%s is in %s, so ", f.UnknownName(), c.leftOut())
	}
}

// culprit gives the edit that is nearest to an error, of those that its file was written without. It may give nil.
func (g *Game) culprit(f syntax.Finding) (nearest *edit) {
	var distances map[string]int
	var best []int
	for i := range g.edits {
		e := &g.edits[i]
		if f.At.File.Sees(e.at.File) || e.kind == keeps || e.kind == sets && isProse(e.path[0]) {
			continue
		}
		if distances == nil {
			distances = g.distancesFrom(f)
		}
		rank := g.rank(e, distances)
		if rank != nil && (nearest == nil || slices.Compare(rank, best) < 0) {
			nearest, best = e, rank
		}
	}
	return nearest
}

// The distances of names from an error. Each step from a name to those in its declaration adds one more.
const (
	inFaultyWords = iota
	inMessage
	inSameSetting
	inSameBlock
)

// distancesFrom gives the distance of each name, folded, that the words with an error depend on.
func (g *Game) distancesFrom(f syntax.Finding) map[string]int {
	distances := map[string]int{}
	var queue []string
	reach := func(text string, distance int) {
		for _, word := range namesIn(text) {
			if _, reached := distances[word]; !reached {
				distances[word], queue = distance, append(queue, word)
			}
		}
	}
	reach(f.UnknownName()+" "+f.At.Text(), inFaultyWords)
	problem, _, _ := strings.Cut(f.Message, ";") // the remedy lists names that have nothing to do with it
	reach(problem, inMessage)
	var around []string
	for _, b := range f.At.File.Written.All() {
		for _, a := range b.Attrs {
			if a.Whole().Holds(f.At) {
				reach(a.Value.At.Text(), inSameSetting)
			}
		}
		if b.Whole.Holds(f.At) {
			around = append(around, b.Labels...)
		}
	}
	reach(strings.Join(around, " "), inSameBlock)
	declared := map[string][]*syntax.Block{}
	for _, b := range g.Root.All() {
		declared[words.Fold(b.Name)] = append(declared[words.Fold(b.Name)], b)
	}
	for i := 0; i < len(queue); i++ { //nolint:intrange // the queue grows meanwhile
		for _, b := range declared[queue[i]] {
			for _, setting := range []string{"type", "default", "value", "result", "per"} {
				if v := b.Get(setting); v != nil {
					reach(v.At.Text(), max(distances[queue[i]], inSameBlock)+1)
				}
			}
		}
	}
	return distances
}

func namesIn(text string) (names []string) {
	for _, word := range strings.FieldsFunc(text, func(r rune) bool { return !syntax.InName(r) }) {
		names = append(names, words.Fold(word))
		if pool, isMaximum := strings.CutPrefix(word, "max_"); isMaximum {
			names = append(names, words.Fold(pool))
		}
	}
	return names
}

// rank orders the edits that may have caused an error, the likeliest first. It is nil for one that cannot have.
func (g *Game) rank(e *edit, distances map[string]int) []int {
	const far = 1 << 20
	distanceOf := func(name string) int {
		if distance, reached := distances[words.Fold(name)]; reached {
			return distance
		}
		return far
	}
	// An edit is within a block at the top, and perhaps of a part of it: a param, a row, a cell.
	parts := slices.Concat(strings.Split(e.address(), "."), e.path)[1:]
	tops := []string{parts[0]}
	switch e.block.Kind {
	case "modify":
		tops = append(tops, e.block.Labels[0])
	case "table":
		if e.kind == disables {
			tops = append(tops, rowNames(e.block)...)
		}
	case "chapter":
		tops = g.chapterAt(e.block).names()
	}
	top, nearParts := far, 0
	for _, name := range tops {
		top = min(top, distanceOf(name))
	}
	if top == far {
		return nil
	}
	nearest := top
	for _, part := range parts[1:] {
		if distanceOf(part) <= inSameSetting {
			nearest, nearParts = min(nearest, distanceOf(part)), nearParts+1
		}
	}
	if e.isMild() {
		nearest += far // only if nothing else can have done it
	}
	return []int{nearest, -nearParts, -slices.Index([]string{"value", "default", "type"}, e.attribute())}
}

var wholeNumber = words.Pattern(`^-?\d+$`)

// isMild reports whether an edit leaves every type as it was, as a new label does, or a new number in place of a number.
func (e edit) isMild() bool {
	switch {
	case e.kind != sets:
		return e.kind == adds && (e.block.Kind == "rule" || isDuring(e.block))
	case slices.Contains([]string{"label", "phrases", "when", "hidden", "tracked", "manual", "section", "card", "idle", "reads", "button"}, e.attribute()):
		return true
	}
	old := e.block.Written.Get(e.attribute())
	isNumber := func(v *syntax.Value) bool { return v != nil && wholeNumber().MatchString(v.At.Text()) }
	return isNumber(e.value) && (isNumber(old) || len(e.path) > 1)
}
