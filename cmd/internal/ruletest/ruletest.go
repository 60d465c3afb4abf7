// Package ruletest owns the running of a ruleset's test blocks, and what they cover.
package ruletest

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/runtime"
)

// A Result is how one test went.
type Result struct {
	Name string `json:"name"`
	File string `json:"file"`
	Line int    `json:"line"`
	// Layer is the file whose promise the test is, where house rules are combined.
	Layer   string   `json:"layer,omitzero"`
	OK      bool     `json:"ok"`
	Failure *Failure `json:"failure,omitzero"`
	// Ran lists the addresses of the rules that ran.
	Ran []string `json:"-"`
}

// A Failure is the line at which a test stopped.
type Failure struct {
	At      model.Position `json:"-"`
	Line    int            `json:"line"`
	Command string         `json:"command"`
	Message string         `json:"message"`
	// Trace is why for the last command that changed anything.
	Trace string `json:"trace"`
	// Err is what Message words.
	Err error `json:"-"`
}

// NewTable sets the table of a test: fixed dice, invariants enforced, and no files within reach.
func NewTable(rules *lang.Ruleset) *runtime.Table {
	return runtime.New(rules, runtime.Options{Seed: 1, Invariants: true})
}

// Run plays a test, which need not be one of the ruleset's own.
func Run(ctx context.Context, rules *lang.Ruleset, test *model.Test) Result {
	table, played := NewTable(rules), false
	result := Result{Name: test.Name, File: test.At.File, Line: test.At.Line}
	fail := func(line int, command string, err error) Result {
		why, _ := table.Do(ctx, "why") // without a trace, the failure is reported all the same
		at := model.Position{File: test.Start.File, Line: test.Start.Line + line}
		result.Failure = &Failure{at, at.Line, strings.TrimSpace(command), err.Error(), why.Text, err}
		return result
	}
	for n, line := range strings.Split(test.Script, "\n") {
		reply, err := table.Do(ctx, line)
		if err != nil {
			return fail(n, line, err)
		}
		result.Ran, played = append(result.Ran, reply.Rules...), played || reply.Text != ""
	}
	if !played {
		return fail(0, "", errors.New("the script is empty; write some commands and an expect"))
	}
	result.OK = true
	return result
}

// RunOwn plays one of the ruleset's tests, which may have come with a layer that it combines.
func RunOwn(ctx context.Context, rules *lang.Ruleset, test *model.Test) Result {
	own, err := rules.ForTest(test)
	if err != nil {
		return Result{Name: test.Name, File: test.At.File, Line: test.At.Line, Failure: &Failure{At: test.At, Line: test.At.Line, Message: err.Error()}}
	}
	result := Run(ctx, own, test)
	layers := rules.Model().Layers
	if slices.ContainsFunc(layers, func(l model.Layer) bool { return l.Top && l != layers[test.Layer] }) {
		result.Layer = layers[test.Layer].File
	}
	return result
}

// A Waiver is a test or an invariant that a combination sets aside, and where that is written.
type Waiver struct {
	Name string `json:"name"`
	File string `json:"file"`
	Line int    `json:"line"`
}

// Waivers lists what a ruleset sets aside.
func Waivers(rules *model.Ruleset) (waivers []Waiver) {
	for _, about := range rules.Waived {
		waivers = append(waivers, Waiver{about.Name, about.Replaces.File, about.Replaces.Line})
	}
	return waivers
}

// Coverage is how many of a ruleset's own rules its tests ran. What it inherits is for its base's tests to cover.
type Coverage struct {
	Rules   int     `json:"rules"`
	Fired   int     `json:"fired"`
	Percent float64 `json:"percent"`
	// Never lists the rules that did not run.
	Never []Unfired `json:"never"`
}

// Unfired is a rule that no test ran.
type Unfired struct {
	Address string `json:"address"`
	File    string `json:"file"`
	Line    int    `json:"line"`
}

// Cover works out the coverage of some results.
func Cover(rules *model.Ruleset, results []Result) *Coverage {
	ran := map[string]bool{}
	for _, result := range results {
		for _, address := range result.Ran {
			ran[address] = true
		}
	}
	own := map[*model.About]bool{}
	for _, rule := range rules.Rules {
		own[rule.About] = rules.Layers[rule.Layer].Top
	}
	c := &Coverage{Percent: 100, Never: []Unfired{}}
	for _, about := range rules.Index {
		if own[about] && !ran[about.Address] {
			c.Never = append(c.Never, Unfired{about.Address, about.At.File, about.At.Line})
		} else if own[about] {
			c.Fired++
		}
	}
	c.Rules = c.Fired + len(c.Never)
	if c.Rules > 0 {
		c.Percent = float64(1000*c.Fired/c.Rules) / 10 // rounded down, so that 100 means all
	}
	return c
}
