package workshop

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/houserule-dev/houserule/cmd/internal/pages"
	"github.com/houserule-dev/houserule/lang/disk"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime"
)

// This file forecasts fights on copies of the table, for a draft or for next week. A prepared fight is a script in the
// table's folder that adds the party's foes.

const scriptEnding = ".play"

// A fightsPage is what there is to prepare a fight from.
type fightsPage struct {
	Rules *model.Ruleset
	Party string
	Saved []savedFight
}

// A savedFight is a script, or the Problem with reading it. Its Summary is the lines that are no comments.
type savedFight struct {
	Name, Script, Summary string
	Problem               error
}

func (h Host) fights(*http.Request) (pages.Answer, error) {
	return templates.Page("fights", fightsPage{h.rulesInForce().Model(), words.And(h.view().Groups[runtime.Party]), h.savedFights()})
}

func (h Host) savedFights() (fights []savedFight) {
	for _, file := range h.Fence.List(scriptEnding) {
		script, err := h.readText(filepath.Join(h.Fence.Folder, file))
		fights = append(fights, savedFight{strings.TrimSuffix(file, scriptEnding), script, summaryOf(script), err})
	}
	return fights
}

func summaryOf(script string) string {
	var lines []string
	for line := range strings.Lines(script) {
		if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, "#") {
			lines = append(lines, line)
		}
	}
	return words.Clip(strings.Join(lines, "; "), 160)
}

// saveFight answers with the list of saved fights. If the file holds anything but what the GM has seen and means to
// replace, it is left alone, and the answer is a conflict with its text.
func (h Host) saveFight(r *http.Request) (pages.Answer, error) {
	path, err := h.Fence.Path(r.PostFormValue("name") + scriptEnding)
	if err != nil {
		return pages.Answer{}, err
	}
	old, err := h.readText(path)
	switch script := r.PostFormValue("script"); {
	case summaryOf(script) == "":
		err = errors.New("there is nothing to save yet; pick some foes first")
	case err != nil, old == script:
	case old == "", old == r.PostFormValue("replaced"):
		err = disk.Write(path, []byte(script))
	default:
		return pages.Answer{Status: http.StatusConflict, Type: "text/plain; charset=utf-8", Body: old}, nil
	}
	if err != nil {
		return pages.Answer{}, err
	}
	return templates.Page("saved-fights", h.savedFights())
}

// bringFight plays a saved fight at the live table, as one step that the players see nothing of.
func (h Host) bringFight(r *http.Request) (pages.Answer, error) {
	h.Lock.Lock()
	defer h.Lock.Unlock()
	path, err := h.Fence.Path(r.PostFormValue("name") + scriptEnding)
	if err == nil {
		_, err = h.Play(`secretly import "` + filepath.Base(path) + `"`)
	}
	return pages.Answer{}, err
}

// A contender is one of the fights on a chart. Its table is a copy that nobody else uses.
type contender struct {
	label string
	table *runtime.Table
	query runtime.SimulationQuery
}

func (h Host) preparedFight(r *http.Request) ([]contender, error) {
	table, err := h.copyUnder(nil, 0)
	fight := contender{"as they are", table, runtime.SimulationQuery{Script: r.FormValue("script")}}
	if r.FormValue("rested") == "true" {
		fight.label, fight.query.Rested = "rested", true
	}
	return []contender{fight}, err
}

// A sidesPage is what there is to pick a draft's fight from.
type sidesPage struct {
	Ours, Others []runtime.Card
	Templates    []*model.Template
	Scripts      []string
}

func (b *bench) sides(*http.Request) (pages.Answer, error) {
	rules, _, _ := b.readable()
	p, cards := sidesPage{Templates: rules.Templates, Scripts: b.Fence.List(scriptEnding)}, b.view().Cards
	hasParty := slices.ContainsFunc(cards, func(c runtime.Card) bool { return c.InParty })
	for i, card := range cards {
		if card.InParty || !hasParty && i == 0 {
			p.Ours = append(p.Ours, card)
		} else {
			p.Others = append(p.Others, card)
		}
	}
	return templates.Page("sides", p)
}

// pickedFight gives the script of the fight that was picked there.
func (h Host) pickedFight(r *http.Request) (script string, err error) {
	if name := r.FormValue("script"); name != "" {
		return h.readText(filepath.Join(h.Fence.Folder, name))
	}
	var sides [2][]string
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

// nowAndDraft is one fight under the rules in force and under the draft.
func (h Host) nowAndDraft(r *http.Request) ([]contender, error) {
	b, err := h.open(r.FormValue("file"), &memo{})
	if err != nil {
		return nil, err
	}
	before, after, err := b.copies(r.Form)
	for line := range strings.SplitSeq(r.FormValue("first"), ";") {
		if err == nil {
			_, _ = before.Do(r.Context(), line) // the rules in force go without what only the draft has
			_, err = after.Do(r.Context(), line)
		}
	}
	script, unpicked := h.pickedFight(r)
	query := runtime.SimulationQuery{Script: script}
	return []contender{{"Now", before, query}, {"Draft", after, query}}, cmp.Or(err, unpicked)
}

// forecast answers an EventSource with a chart of larger and larger samples, until it is sharp or has taken long.
// Only the last one gives a verdict, since one of many looks is more often beyond the noise by chance.
func forecast(contendersOf func(*http.Request) ([]contender, error)) http.HandlerFunc {
	const firstTrials, mostTrials, longestRound = 25, 20_000, 4 * time.Second
	return func(w http.ResponseWriter, r *http.Request) {
		contenders, err := contendersOf(r)
		if err != nil {
			chart{IsFinal: true, Failures: []string{err.Error()}}.send(w)
			return
		}
		seed := rand.Uint64() //nolint:gosec // for dice
		for trials, isFinal := firstTrials, false; !isFinal && r.Context().Err() == nil; trials *= 2 {
			began, c := time.Now(), chart{Trials: trials}
			for _, one := range contenders {
				one.query.Trials, one.query.Seed = trials, seed
				simulation, err := one.table.Simulate(r.Context(), one.query)
				c.add(one.label, simulation, err)
			}
			isFinal = c.Results == nil || 2*trials > mostTrials || time.Since(began) > longestRound
			c.IsFinal = isFinal
			c.send(w)
		}
	}
}

// A chart has a group of bars for each chance, with a bar for each contender.
type chart struct {
	Groups  []group
	Results []result
	// Warnings is what the figures leave out, and Failures why a contender has none.
	Warnings, Failures []string
	Trials             int
	IsFinal            bool
	// Comparison is set if there are two Results.
	Comparison *runtime.Comparison
}

type group struct {
	Title string
	Bars  []bar
}

type bar struct {
	Label string
	runtime.Estimate
}

type result struct {
	Label string
	runtime.Simulation
	Notes []string
}

func (c *chart) add(label string, s runtime.Simulation, err error) {
	if err != nil {
		c.Failures = append(c.Failures, label+": "+err.Error())
		return
	}
	c.addBar("Your side wins", bar{label, s.Sides[0].Wins})
	for _, fighter := range s.Sides[0].Fighters {
		c.addBar(fighter.Name+" is defeated", bar{label, fighter.Defeated})
	}
	if c.Results != nil {
		c.Comparison = new(runtime.Compare(c.Results[0].Simulation, s))
	}
	plot := runtime.Plots(runtime.Reply{Simulation: &s})[0]
	c.Results = append(c.Results, result{label, s, plot.Notes})
	c.Warnings = append(c.Warnings, slices.DeleteFunc(plot.Warnings, func(warning string) bool { return slices.Contains(c.Warnings, warning) })...)
}

func (c *chart) addBar(title string, added bar) {
	at := slices.IndexFunc(c.Groups, func(g group) bool { return g.Title == title })
	if at < 0 {
		at, c.Groups = len(c.Groups), append(c.Groups, group{Title: title})
	}
	c.Groups[at].Bars = append(c.Groups[at].Bars, added)
}

// send leaves it to the page to say so if the stream ends with no final chart.
func (c chart) send(w http.ResponseWriter) {
	if event, err := templates.Region("chart", c); err == nil {
		_ = pages.Send(w, event) // a page that has gone cancels the request
	}
}
