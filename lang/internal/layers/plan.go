package layers

import (
	"maps"
	"slices"
	"sort"

	"github.com/houserule-dev/houserule/lang/internal/syntax"
)

// A Plan says how to fit a built-in game's additions around some house rules, beyond leaving out those whose
// names are taken. The zero Plan serves unless Reconcile gives another.
type Plan struct {
	without map[place]bool
	// merged holds the rows and columns that a house rule means to change, and not to have its own of.
	merged map[claim]bool
}

// Followed gives a Plan that leaves out what was left out of the game.
func (g *Game) Followed() Plan { return Plan{without: g.additions.without} }

// A trial is one load, checked.
type trial struct {
	*Game
	errors, faults []syntax.Finding // the faults are the errors and the warnings
}

// A reconciler finds what additions need by loading without things and seeing what fails. So it knows nothing of
// expressions, and stays right as the language grows.
type reconciler struct {
	source Source
	check  func(*Game, *syntax.Report)
}

// Reconcile is given a game as loaded by the zero Plan and checked. If more must be left out for the house rules to
// mean what they would without any additions, it gives the Plan for that. check types a game, without lint
// and without the options that were changed at the table; hasOptions is set if the game was checked with some.
func Reconcile(source Source, game *Game, report *syntax.Report, hasOptions bool, check func(*Game, *syntax.Report)) (plan Plan, needed bool) {
	if game.additions.pieces == nil || report.Muted() || report.Faults() == nil && !game.additions.mayBeNeeded() {
		return Plan{}, false
	}
	r := reconciler{source, check}
	plan = Plan{without: map[place]bool{}, merged: map[claim]bool{}}
	t := trial{game, report.ErrorsBelow(len(game.Heads)), report.Faults()}
	for {
		merged := plan.mergeWhatFails(t)
		if !merged {
			break
		}
		t = r.try(plan)
	}
	maps.Copy(plan.without, t.additions.without)
	if t.additions.mayBeNeeded() {
		// What needs a name that was taken would find the house rule's thing of that name, so it is tried without.
		alone := reconciler{Source{Names: []string{t.additions.game}, Read: source.Read, Builtins: source.Builtins, Parsed: source.Parsed}, check}
		alone.dropFaulty(plan)
	}
	if t.faults != nil {
		// After an error there is no lint, so a trial of the same plan would only say the same again.
		if t.errors == nil || hasOptions || len(plan.without) > len(t.additions.without) {
			t = r.try(plan)
		}
		r.leaveOutWhatBreaks(plan, t)
	}
	return plan, len(plan.merged) > 0 || len(plan.without) > len(game.additions.without)
}

// mayBeNeeded reports whether other additions could refer to one whose name was taken.
func (a additions) mayBeNeeded() bool {
	var leaf piece
	for _, p := range a.pieces {
		switch {
		case !a.without[placeOf(p.at)], leaf.at.Holds(p.at):
		case p.isLeaf:
			leaf = p
		default:
			return true
		}
	}
	return false
}

// mergeWhatFails finds the house rows and cells that took an addition's name but cannot stand alone. They were
// written with the addition in view. It reports whether there are any.
func (p Plan) mergeWhatFails(t trial) bool {
	before := len(p.merged)
	for _, taker := range t.additions.takers {
		if taker.mayMerge && slices.ContainsFunc(t.errors, func(f syntax.Finding) bool { return taker.at.Holds(f.At) }) {
			p.merged[taker.claims[0]] = true
		}
	}
	return len(p.merged) > before
}

func (r reconciler) try(plan Plan) trial {
	var report syntax.Report
	r.source.Plan = plan
	game, _ := Load(r.source, &report) // a file that has gone since is for the last load to report
	if game == nil {
		return trial{Game: &Game{}}
	}
	r.check(game, &report)
	return trial{game, report.ErrorsBelow(len(game.Heads)), report.Faults()}
}

// dropFaulty adds to a plan each addition that has a fault, and then those that needed these, until none has.
func (r reconciler) dropFaulty(plan Plan) trial { return r.dropFaultyAfter(plan, r.try(plan)) }

// dropFaultyAfter is dropFaulty, given the plan's first trial.
func (r reconciler) dropFaultyAfter(plan Plan, t trial) trial {
	for {
		before := len(plan.without)
		for _, fault := range t.faults {
			if p, ok := t.additions.around(fault.At); ok {
				plan.without[placeOf(p.at)] = true
			}
		}
		if len(plan.without) == before {
			return t
		}
		t = r.try(plan)
	}
}

// around gives the smallest piece that holds a place.
func (a additions) around(at syntax.Range) (piece, bool) {
	for _, p := range slices.Backward(a.pieces) {
		if p.at.Holds(at) {
			return p, true
		}
	}
	return piece{}, false
}

// leaveOutWhatBreaks adds to a plan the additions that have faults under the house rules, or cause faults in them.
func (r reconciler) leaveOutWhatBreaks(plan Plan, first trial) {
	t := r.dropFaultyAfter(plan, first)
	if t.faults == nil {
		return
	}
	pieces := t.additions.pieces
	bare := r.try(plan.lacking(pieces))
	if bare.errors != nil {
		return // the house rules have a mistake of their own, or count on additions
	}
	isWorse := func(t trial) bool { return t.errors != nil || len(t.faults) > len(bare.faults) }
	for isWorse(t) {
		culprit := sort.Search(len(pieces), func(last int) bool { return isWorse(r.dropFaulty(plan.lacking(pieces[last+1:]))) })
		if culprit == len(pieces) || plan.without[placeOf(pieces[culprit].at)] {
			return
		}
		plan.without[placeOf(pieces[culprit].at)] = true
		t = r.dropFaulty(plan)
	}
}

// lacking gives a plan that also leaves out some pieces.
func (p Plan) lacking(pieces []piece) Plan {
	p.without = maps.Clone(p.without)
	for _, piece := range pieces {
		p.without[placeOf(piece.at)] = true
	}
	return p
}
