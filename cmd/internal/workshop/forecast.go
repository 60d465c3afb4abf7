package workshop

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime"
)

// A sidesPage is what there is to pick a fight from.
type sidesPage struct {
	Ours, Others []runtime.Card
	Templates    []*model.Template
	Scripts      []string
}

func (b *bench) sides(*http.Request) (page, error) {
	rules, _ := b.readable()
	cards := b.cards()
	p := sidesPage{Templates: rules.Model().Templates}
	hasParty := slices.ContainsFunc(cards, func(c runtime.Card) bool { return c.InParty })
	for i, card := range cards {
		if card.InParty || !hasParty && i == 0 {
			p.Ours = append(p.Ours, card)
		} else {
			p.Others = append(p.Others, card)
		}
	}
	entries, _ := os.ReadDir(b.host.Folder) // with no folder there is nothing to offer
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == ".play" {
			p.Scripts = append(p.Scripts, entry.Name())
		}
	}
	return p, nil
}

// fightOf gives the script of the fight that was picked.
func (s *Workshop) fightOf(r *http.Request) (string, error) {
	if name := r.FormValue("script"); name != "" {
		return s.readText(filepath.Join(s.host.Folder, name))
	}
	script, sides := "", [2][]string{}
	for i, side := range []string{"ours", "theirs"} {
		for _, name := range r.Form[side] {
			sides[i] = append(sides[i], roster.Spelt(name))
		}
	}
	if name := words.Spaced(r.FormValue("template")); name != "" {
		script = fmt.Sprintf("add %d New %s as %[2]s\n", max(1, number(r.Form, "count")), name)
		sides[1] = append(sides[1], "New "+name+" *")
	}
	if sides[0] == nil || sides[1] == nil {
		return "", errors.New("pick someone for each side")
	}
	return script + "simulate " + strings.Join(sides[0], ", ") + " against " + strings.Join(sides[1], ", "), nil
}

// forecast streams one fight under the rules in force and under the draft.
func (s *Workshop) forecast(w http.ResponseWriter, r *http.Request) {
	before, after, err := s.copies(r)
	script, unpicked := s.fightOf(r)
	err = cmp.Or(err, unpicked)
	for line := range strings.SplitSeq(r.FormValue("first"), ";") {
		if err == nil {
			_, _ = before.Do(r.Context(), line) // the rules in force go without what only the draft has
			_, err = after.Do(r.Context(), line)
		}
	}
	if err != nil {
		sendChart(w, chart{IsFinal: true, Failures: []string{err.Error()}})
		return
	}
	s.streamForecast(w, r, []contender{
		{"Now", before, runtime.SimulationQuery{Script: script}},
		{"Draft", after, runtime.SimulationQuery{Script: script}},
	})
}

// A contender is one of the fights on a chart. Its Table is a copy that nobody else uses.
type contender struct {
	Label string
	Table *runtime.Table
	Query runtime.SimulationQuery
}

// A chart has a group of bars for each chance, with a bar for each contender.
type chart struct {
	Groups []group
	Notes  []notes
	// Warnings is what the figures leave out, and Failures why a contender has none.
	Warnings, Failures []string
	Trials             int
	IsFinal            bool
	// Comparison is set if there are two contenders.
	Comparison *runtime.Comparison
}

type group struct {
	Title string
	Bars  []bar
}

type notes struct {
	Label  string
	Rounds float64
	Lines  []string
}

type bar struct {
	Label string
	runtime.Estimate
}

func percent(chance float64) float64 { return 100 * chance }

// streamForecast answers an EventSource with a chart of larger and larger samples, until it is sharp or has taken long.
// Only the last one gives a verdict, since one of many looks is more often beyond the noise by chance.
func (s *Workshop) streamForecast(w http.ResponseWriter, r *http.Request, contenders []contender) {
	const firstTrials, mostTrials, longestRound = 25, 20_000, 4 * time.Second
	done, err := s.takeTurn(r.Context())
	if err != nil {
		return
	}
	defer done()
	seed := rand.Uint64() //nolint:gosec // for dice
	for trials := firstTrials; r.Context().Err() == nil; trials *= 2 {
		began, c := time.Now(), chart{Trials: trials}
		var simulations []runtime.Simulation
		for _, one := range contenders {
			one.Query.Trials, one.Query.Seed = trials, seed
			simulation, err := one.Table.Simulate(r.Context(), one.Query)
			if err != nil {
				c.Failures = append(c.Failures, one.Label+": "+err.Error())
				continue
			}
			simulations = append(simulations, simulation)
			c.add(one.Label, simulation)
		}
		if len(simulations) == 2 {
			c.Comparison = new(runtime.Compare(simulations[0], simulations[1]))
		}
		c.IsFinal = simulations == nil || 2*trials > mostTrials || time.Since(began) > longestRound
		sendChart(w, c)
		if c.IsFinal {
			return
		}
	}
}

func (c *chart) add(label string, s runtime.Simulation) {
	place := func(title string, chance runtime.Estimate) {
		at := slices.IndexFunc(c.Groups, func(g group) bool { return g.Title == title })
		if at < 0 {
			at, c.Groups = len(c.Groups), append(c.Groups, group{Title: title})
		}
		c.Groups[at].Bars = append(c.Groups[at].Bars, bar{label, chance})
	}
	place("Your side wins", s.Sides[0].Wins)
	for _, fighter := range s.Sides[0].Fighters {
		place(fighter.Name+" is defeated", fighter.Defeated)
	}
	plot := runtime.Plots(runtime.Reply{Simulation: &s})[0]
	c.Notes = append(c.Notes, notes{label, s.MeanRounds.Value, plot.Notes})
	for _, warning := range plot.Warnings {
		if !slices.Contains(c.Warnings, warning) {
			c.Warnings = append(c.Warnings, warning)
		}
	}
}

func sendChart(w http.ResponseWriter, c chart) {
	html, err := draw("chart", c)
	if err != nil {
		html = err.Error()
	}
	w.Header().Set("Content-Type", "text/event-stream")
	controller := http.NewResponseController(w)
	_ = controller.SetWriteDeadline(time.Now().Add(30 * time.Second)) // these fail only if the connection has
	_, _ = fmt.Fprintf(w, "data: %s\n\n", strings.NewReplacer("\r", "", "\n", "\ndata: ").Replace(html))
	_ = controller.Flush()
}
