package layers

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
)

type disputeKind uint8

const (
	setDifferently disputeKind = iota
	declaredTwice
	disabledAndChanged // the first disables, and the second changes
	replacedAndChanged // the first gives a do, and the second adds or changes a rule
)

// A dispute is two edits that cannot both hold, in layers of which neither extends the other.
type dispute struct {
	kind          disputeKind
	first, second edit
}

// unrelated reports whether neither file extends the other.
func unrelated(a, b *syntax.File) bool { return !a.Sees(b) && !b.Sees(a) }

// reportDisputes reports each disagreement that no later file settles.
func (l *loader) reportDisputes() {
	if !l.combined {
		return
	}
	before := l.report.Errors
	l.findDisputes()
	reported := map[[3]string]bool{} // a block and two files, of which one error says enough unless values differ
	for _, d := range l.disputes {
		pair := [3]string{d.first.address(), d.first.at.File.Name, d.second.at.File.Name}
		if l.report.Full() || reported[pair] || slices.ContainsFunc(l.edits, d.isEndedBy) {
			continue
		}
		reported[pair] = d.kind != setDifferently
		problem, remedy := d.explain()
		l.reportDispute(d.first.at, d.second.at, problem, remedy, d.sides()...)
	}
	l.reportSharedNames()
	l.reportShiftedParams()
	if l.report.Errors > before {
		l.report.Mute()
	}
}

func (l *loader) findDisputes() {
	rivalsIn := map[string][]edit{}
	var removals []edit
	for _, e := range l.edits {
		if e.kind == disables || e.kind == sets && e.path[0] == "do" {
			removals = append(removals, e)
		}
		if e.kind != sets {
			continue
		}
		for _, other := range rivalsIn[e.slot()] {
			if unrelated(e.at.File, other.at.File) && (e.path[0] != other.path[0] || !sameValues(e.value, other.value)) {
				l.disputes = append(l.disputes, dispute{setDifferently, other, e})
			}
		}
		rivalsIn[e.slot()] = append(rivalsIn[e.slot()], e)
	}
	for _, removal := range removals {
		for _, e := range l.edits {
			switch {
			case e.kind != sets && e.kind != adds, !unrelated(removal.at.File, e.at.File):
			case removal.replaces(e):
				l.disputes = append(l.disputes, dispute{replacedAndChanged, removal, e})
			case removal.kind == disables && e.touches(removal.address()):
				l.disputes = append(l.disputes, dispute{disabledAndChanged, removal, e})
			}
		}
	}
}

// isEndedBy reports whether a later edit takes back either side, or decides between them.
func (d dispute) isEndedBy(e edit) bool {
	if e.undoes(d.first) || e.undoes(d.second) {
		return true
	}
	if e.kind != keeps || !e.follows(d.first) || !e.follows(d.second) {
		return false
	}
	switch d.kind {
	case setDifferently: // whoever settles what a rule does need not settle its description too
		return isProse(d.first.path[0]) && e.address() == d.first.address()
	case declaredTwice, disabledAndChanged:
		return e.touches(d.first.address())
	case replacedAndChanged:
		return e.address() == d.second.address()
	}
	return false
}

// explain words a dispute, and what settles it.
func (d dispute) explain() (problem, remedy string) {
	subject, address := d.first.address(), d.first.address()
	switch d.kind {
	case setDifferently:
		subject, remedy = d.first.setting()
		problem = "one has " + d.first.written() + ", and the other " + d.second.written()
	case declaredTwice:
		problem = "each declares its own"
		remedy = fmt.Sprintf("override %q { … } to keep the second with any changes, or disable = [%[1]q] to have neither", address)
	case disabledAndChanged:
		problem = "the first disables it, and the second " + d.second.deed()
		remedy = fmt.Sprintf("disable = [%q] to drop it, or override %[1]q {} to keep it", address)
	case replacedAndChanged:
		problem = "the first replaces all that it does, and the second " + d.second.deed()
		remedy = fmt.Sprintf("disable = [%q] to drop that rule, override %[1]q {} to keep it after the new do, or override %q { do = … }", d.second.address(), address)
	}
	return fmt.Sprintf("%s and %s disagree on %s: %s", d.first.at.Position(), d.second.at.Position(), subject, problem), remedy
}

// setting words what an edit sets, and how another file would set it.
func (e edit) setting() (what, how string) {
	how = strings.Join(e.path, " = { ") + " = …" + strings.Repeat(" }", len(e.path)-1)
	switch {
	case e.block.Kind == "ruleset":
		return e.address() + "." + e.path[0], how + " in the ruleset block"
	case e.block.Kind == "option" && e.path[0] == "default":
		return e.address(), "options = { " + e.block.Name + " = … }"
	}
	return strings.Join(e.path, ".") + " of " + e.address(), fmt.Sprintf("override %q { %s }", e.address(), how)
}

func (e edit) written() string {
	value := words.Clip(strings.Join(strings.Fields(e.value.At.Text()), " "), 40)
	if e.block.Kind == "option" && e.path[0] == "default" {
		return value
	}
	return e.path[len(e.path)-1] + " = " + value
}

func (e edit) deed() string {
	if e.kind == adds {
		return "adds " + e.address()
	}
	return "changes " + e.address()
}

func (d dispute) sides() (sides []model.Side) {
	for i, e := range []edit{d.first, d.second} {
		side := model.Side{Source: e.at.File.Source(), Address: e.address()}
		switch {
		case d.kind == setDifferently:
			side.Says, side.Override, side.Path, side.Value = e.written(), true, e.path, e.value.At.Text()
		case d.kind == declaredTwice:
			side.Says, side.Disable, side.Block = "has its own "+e.address(), e.address(), e.block.Written.Whole.Text()
		case i == 1:
			side.Says, side.Override = e.deed(), true
		case d.kind == disabledAndChanged:
			side.Says, side.Disable = "switches off "+e.address(), e.address()
		default:
			side.Says, side.Disable = "replaces all that "+e.address()+" does", d.second.address()
		}
		sides = append(sides, side)
	}
	return sides
}

// reportDispute puts the error where it is to be mended: on the first file that extends both sides, if there is one.
func (l *loader) reportDispute(first, second syntax.Range, problem, remedy string, sides ...model.Side) {
	for i, a := range l.layers {
		if a.file().Sees(first.File) && a.file().Sees(second.File) {
			l.report.Disputef(l.Heads[i].NameAt, sides, "%s; settle it in this file, with %s", problem, remedy)
			return
		}
	}
	l.report.Disputef(second, sides, "%s; settle it in a file that lists both in extends = […], with %s", problem, remedy)
}

// Values are given to params by position. So where two files each add a param to one action, a call in the second
// would fill the first one's, and no type need say so.

// reportShiftedParams finds the calls that would give a value to a param that their file has never heard of.
func (l *loader) reportShiftedParams() {
	for _, callee := range l.Root.Children("action", "formula") {
		params := slices.DeleteFunc(callee.Children("param"), func(p *syntax.Block) bool { return p.Get("words") != nil })
		if !slices.ContainsFunc(params, func(p *syntax.Block) bool { return p.At.File.Layer != callee.At.File.Layer }) {
			continue
		}
		for _, b := range l.Root.All() {
			for _, a := range b.Attrs {
				at := a.Value.At
				unknown := slices.IndexFunc(params, func(p *syntax.Block) bool { return !at.File.Sees(p.At.File) })
				if unknown < 0 || !unrelated(at.File, params[unknown].At.File) || mostArguments(a.Value.Text(), callee.Name) <= unknown {
					continue
				}
				param := params[unknown]
				problem := fmt.Sprintf("%s and %s disagree on %s: the first adds the param %s, where the second gives a value for one of its own", param.At.Position(), at.Position(), callee.Address, param.Name)
				l.reportDispute(param.At, at, problem, fmt.Sprintf("override %q { %s = … } that gives it by name", b.Address, a.Name))
			}
		}
	}
}

// mostArguments gives the most values that any call in an expression gives to a name.
func mostArguments(expression, name string) (most int) {
	for before, rest, found := strings.Cut(expression, name); found; before, rest, found = strings.Cut(rest, name) {
		previous, _ := utf8.DecodeLastRuneInString(before)
		arguments, isCall := strings.CutPrefix(strings.TrimSpace(rest), "(")
		if isCall && !syntax.InName(previous) {
			most = max(most, countArguments(arguments))
		}
	}
	return most
}

// countArguments reads up to the bracket that closes a call. A closing map gives values by name, and does not count.
func countArguments(text string) (count int) {
	between, isMap := true, false
	for token := range formula.Tokens(text) {
		if token.Depth < 0 {
			break
		}
		if between {
			count++
			isMap = token.Text == "{"
		}
		between = token.Text == "," && token.Depth == 0
	}
	if isMap {
		return count - 1
	}
	return count
}
