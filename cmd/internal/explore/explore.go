// Package explore owns the search for mistakes that no test foresaw. It plays random games made of a ruleset's
// own words until one breaks an invariant or goes wrong, and then cuts that game down to what matters.
package explore

import (
	"context"
	"errors"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/cmd/internal/ruletest"
	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/runtime"
)

const commandsInGame = 40

// A Report is what came of exploring. Script is nil if nothing was found.
type Report struct {
	Games    int      `json:"games"`
	Commands int      `json:"commands"`
	Problem  string   `json:"problem,omitzero"`
	Script   []string `json:"script,omitzero"`
}

// Explore plays up to some number of games. The same seed plays the same games.
func Explore(ctx context.Context, rules *lang.Ruleset, games int, seed uint64) (report Report) {
	a := newAuthor(rules.Model())
	for report.Games < games && ctx.Err() == nil {
		a.Rand = rand.New(rand.NewPCG(seed, uint64(report.Games))) //nolint:gosec // games must repeat for a seed
		report.Games++
		table, script := ruletest.NewTable(rules), []string(nil)
		var last runtime.Reply
		for n := range commandsInGame {
			line := a.line(n, last.Questions)
			reply, err := table.Do(ctx, line)
			if errors.Is(err, runtime.ErrFault) {
				report.Script, report.Problem = shrink(ctx, rules, append(script, line), err)
				return report
			} else if err == nil {
				script, last, report.Commands = append(script, line), reply, report.Commands+1
			}
		}
	}
	return report
}

// Two faults are the same if they are worded the same but for names and numbers.
var particulars = regexp.MustCompile(`\d+|\b(Ana|Bo|Cy)\b| \([^()]* = [^()]*\)`)

var (
	digits = regexp.MustCompile(`\d+`)
	extra  = regexp.MustCompile(`, [^,]+`)
)

// shrink drops lines, drops what follows commas and lowers numbers, for as long as the same fault remains.
func shrink(ctx context.Context, rules *lang.Ruleset, script []string, fault error) ([]string, string) {
	kind := particulars.ReplaceAllString(fault.Error(), "")
	tries := 3000
	if errors.Is(fault, runtime.ErrLimit) {
		tries = 10 // each takes a whole budget
	}
	accept := func(candidate []string) bool {
		table := ruletest.NewTable(rules)
		tries--
		for n := 0; n < len(candidate) && tries >= 0; n++ {
			_, err := table.Do(ctx, candidate[n])
			if err != nil {
				same := errors.Is(err, runtime.ErrFault) && particulars.ReplaceAllString(err.Error(), "") == kind
				if same {
					script, fault = candidate[:n+1], err
				}
				return same
			}
		}
		return false
	}
	for progress := true; progress; {
		progress = false
		for size := len(script) / 2; size > 0; size /= 2 {
			for from := len(script) - 1 - size; from >= 0; from = min(from-1, len(script)-1-size) {
				progress = accept(slices.Delete(slices.Clone(script), from, from+size)) || progress
			}
		}
		for _, other := range cast { // one character can often play two parts
			progress = accept(recast(script, other)) || progress
		}
		for n := 0; n < len(script); n++ { //nolint:intrange // the script shrinks on the way
			progress = slices.ContainsFunc(simpler(script[n]), func(line string) bool {
				return accept(slices.Replace(slices.Clone(script), n, n+1, line))
			}) || progress
		}
	}
	return script, fault.Error()
}

// recast drops the line that adds a character, and gives its part to the first of the cast that remains.
func recast(script []string, name string) (lines []string) {
	mention := regexp.MustCompile(`\b` + name + `\b`)
	for _, line := range script {
		if !strings.HasPrefix(line, "add "+name) {
			lines = append(lines, line)
		}
	}
	if len(lines) == len(script) || len(lines) == 0 || !strings.HasPrefix(lines[0], "add ") {
		return nil
	}
	for i, line := range lines {
		lines[i] = mention.ReplaceAllString(line, strings.Trim(strings.Fields(lines[0])[1], ","))
	}
	return lines
}

func simpler(line string) (lines []string) {
	for _, at := range extra.FindAllStringIndex(line, -1) {
		lines = append(lines, line[:at[0]]+line[at[1]:])
	}
	for _, at := range digits.FindAllStringIndex(line, -1) {
		n, _ := strconv.Atoi(line[at[0]:at[1]])
		for _, lower := range slices.Compact([]int{0, 1, n / 2, n - 1}) {
			if lower >= 0 && lower < n {
				lines = append(lines, line[:at[0]]+strconv.Itoa(lower)+line[at[1]:])
			}
		}
	}
	return lines
}
