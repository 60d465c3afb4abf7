// Package engine owns what rules do to a state: stats, conditions, actions, thresholds, questions and the clock.
//
// A Program is a ruleset compiled once. An Execution is one command's transaction on a state, and tells what it
// does as events. A Reader looks at a state and changes nothing. None of them reads a file, the wall clock, or
// any random source but the Roller that it is given.
//
// Work is charged to a budget with Spend. Running out is a failure like any other: it sticks, and OK reports it.
//
// Most of the speed comes from these:
//
//   - Play walks the rules' trees (evaluate.go), which is simple and can tell of every step. Odds, which play millions of
//     commands and tell of none, compile them (compiler.go) and follow the code (instructions.go). Both call the same
//     functions for every effect. odds/compiled_test.go plays fights both ways, which must agree.
//   - In a sample of fights, the code takes for constants all that no fight has changed (assumptions.go), and is compiled
//     anew for each character, weapon and spell that it meets (codecache.go). So most rules come to no code at all.
//   - A change makes stale only the thresholds that rest on it (watchers.go), and one that compares a stat with a fixed
//     number only when that number is reached. If a rule of a sheet or threshold reads another
//     character or the fight, or a threshold is shared, every change makes them all stale. watchers_test.go plays random
//     commands both ways, which must agree.
//   - One test passes over all the steps at a place in an action that nobody bears (during.go).
//   - Who stands on each side is kept, and a character is asked again only after a change that being defeated rests on
//     (tactics.go).
//   - A sample makes each trial's states in the memory of the last one's (pool.go). A sampled fight is one
//     transaction, and is played again a turn at a time only if it is refused.
//
// Derived and modified stats are worked out on each reading; nothing keeps their values.
package engine
