package workshop

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"github.com/houserule-dev/houserule/lang/disk"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime"
)

// A prepared fight is a script in the table's folder that adds the party's foes. This file serves the page that
// writes one, forecasts it on a copy of the table, and saves it.

const scriptEnding = ".play"

// A fightsPage is what there is to prepare a fight from.
type fightsPage struct {
	Game, Party string
	// CanRest is set if the rules say what rested means, and CanForecast if they have tactics.
	CanRest, CanForecast, HasTemplates bool
	Saved                              []savedFight
}

// A savedFight is a script, or the Problem with reading it. Its Summary is the lines that are no comments.
type savedFight struct{ Name, Script, Summary, Problem string }

func (s *Workshop) fights(w http.ResponseWriter, _ *http.Request) {
	shown := fightsPage{Saved: s.savedFights()}
	err := s.host.Do(func(table *runtime.Table, _ player) error {
		rules := table.Ruleset().Model()
		shown.Game, shown.Party = rules.Title, words.And(table.View().Groups[runtime.Party])
		shown.CanRest, shown.CanForecast, shown.HasTemplates = rules.Rests != nil, rules.Tactics != nil, rules.Templates != nil
		return nil
	})
	writePage(w, "fights", shown, err)
}

func (s *Workshop) savedFights() (fights []savedFight) {
	entries, _ := os.ReadDir(s.host.Folder) // with no folder there is nothing to offer
	for _, entry := range entries {
		name, isScript := strings.CutSuffix(entry.Name(), scriptEnding)
		path, err := s.fightPath(name)
		if !isScript || err != nil {
			continue
		}
		fight := savedFight{Name: name}
		fight.Script, err = readFight(path)
		fight.Summary = summaryOf(fight.Script)
		if err != nil {
			fight.Problem = err.Error()
		}
		fights = append(fights, fight)
	}
	return fights
}

func summaryOf(script string) string {
	var lines []string
	for line := range strings.Lines(script) {
		line = strings.TrimSpace(line)
		if line != "" && !strings.HasPrefix(line, "#") {
			lines = append(lines, line)
		}
	}
	return words.Clip(strings.Join(lines, "; "), 160)
}

// fightPath finds the file of a fight, whose name must also be one that import can be given in quotes.
func (s *Workshop) fightPath(name string) (string, error) {
	if name == "" || strings.HasPrefix(name, ".") || strings.ContainsAny(name, `/\:"“”`) || words.Line(name) != name {
		return "", fmt.Errorf("%s cannot be the name of a fight; leave out slashes, colons, quotes and any dot at the start", words.Quote(name))
	}
	path := filepath.Join(s.host.Folder, name+scriptEnding)
	return path, s.host.Allow(path)
}

// readFight gives a script as a page's text area holds it.
func readFight(path string) (string, error) {
	data, err := disk.Read(path)
	if err != nil {
		return "", err
	}
	text, err := words.Decode(data)
	return strings.ReplaceAll(text, "\r\n", "\n"), err
}

// saveFight answers with the list of saved fights. If the file holds anything but what the GM has seen and means to
// replace, it is left alone, and the answer is a conflict with its text.
func (s *Workshop) saveFight(w http.ResponseWriter, r *http.Request) {
	script := r.PostFormValue("script")
	path, err := s.fightPath(r.PostFormValue("name"))
	if summaryOf(script) == "" {
		err = errors.New("there is nothing to save yet; pick some foes first")
	}
	var old string
	if err == nil {
		old, err = readFight(path)
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err = disk.Create(path, []byte(script))
	case err != nil, old == script:
	case old != r.PostFormValue("replaced"):
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		w.WriteHeader(http.StatusConflict)
		_, _ = io.WriteString(w, old) // if this fails, nobody is listening
		return
	default:
		err = disk.Write(path, []byte(script))
	}
	writePage(w, "saved-fights", s.savedFights(), err)
}

// bringFight plays a saved fight at the live table, as one step that the players see nothing of.
func (s *Workshop) bringFight(w http.ResponseWriter, r *http.Request) {
	path, err := s.fightPath(r.PostFormValue("name"))
	if err == nil {
		err = s.host.Do(func(_ *runtime.Table, play player) error {
			_, err := play(`secretly import "` + filepath.Base(path) + `"`)
			return err
		})
	}
	writeHTML(w, "", err)
}

func (s *Workshop) forecastFight(w http.ResponseWriter, r *http.Request) {
	table, err := s.copyUnder(nil, 0)
	if err != nil {
		sendChart(w, chart{IsFinal: true, Failures: []string{err.Error()}})
		return
	}
	label, rested := "as they are", r.FormValue("rested") == "true"
	if rested {
		label = "rested"
	}
	s.streamForecast(w, r, []contender{{label, table, runtime.SimulationQuery{Script: r.FormValue("script"), Rested: rested}}})
}
