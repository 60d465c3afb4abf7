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
//   - A block or a formula runs as a flowchart of small boxes, which read variables, stats and cells themselves and call
//     closures for the rest (flowchart.go). A block has one chart for recorded commands and one that builds no text,
//     each drawn when first needed (routine.go).
//   - A change makes stale only the thresholds that rest on it (watchers.go), and one that compares a stat with a fixed
//     number only when that number is reached. If a rule of a sheet or threshold reads another
//     character or the fight, or a threshold is shared, every change makes them all stale. watchers_test.go plays random
//     commands both ways, which must agree.
//   - One test passes over all the steps at a place in an action that nobody bears, and over a call of a guard
//     that has nothing but such places (during.go). One flowchart asks the whens of all the hooks on a turn (hooks.go).
//   - Who stands on each side is kept, and a character is asked again only after a change that being defeated rests on
//     (tactics.go).
//   - A sample makes each trial's states in the memory of the last one's (pool.go). A sampled fight is one
//     transaction, and is played again a turn at a time only if it is refused.
//
// Derived and modified stats are worked out on each reading; nothing keeps their values.
package engine
