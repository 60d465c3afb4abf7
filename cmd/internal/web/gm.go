package web

import (
	"errors"
	"net/http"
	"net/url"
	"slices"

	"github.com/houserule-dev/houserule/runtime"
)

// A gmPage is what the GM's screen shows.
type gmPage struct {
	runtime.View
	Title, Campaign   string
	Saved, HasTactics bool
	Questions         []question
	Proposals         []*proposal
	Edits             ruleEdits
	Entries           []*entry
	// Harm and Heal name the game's quickest actions, if it has them.
	Harm, Heal string

	// Run and Panel are only for the whole page.
	Run   string
	Panel panel
}

// Acting is whose turn it is, or "".
func (p gmPage) Acting() string { return actingIn(p.View) }

// Everyone names all the characters.
func (p gmPage) Everyone() []string { return namesIn(p.View) }

func namesIn(v runtime.View) (names []string) {
	for _, card := range v.Cards {
		names = append(names, card.Name)
	}
	return names
}

func actingIn(v runtime.View) string {
	at := slices.IndexFunc(v.Cards, func(c runtime.Card) bool { return c.Acting })
	if at < 0 {
		return ""
	}
	return v.Cards[at].Name
}

func (d *desk) gmPage() gmPage {
	p := gmPage{
		View: d.table.View(), Title: titleOf(d.table.Ruleset().Model()), Campaign: d.campaign(), Saved: d.table.Path() != "", Edits: d.edits,
		Entries: d.transcript.entries, Proposals: d.proposals.where(func(p *proposal) bool { return p.Verdict == waiting }),
	}
	p.Questions = questionsOf(p.View, "do")
	p.HasTactics = len(d.table.Ruleset().Model().Tactics) > 0
	harm, heal := quickActions(d.table.Ruleset().Model())
	if harm != nil {
		p.Harm = harm.Label
	}
	if heal != nil {
		p.Heal = heal.Label
	}
	return p
}

func (s *Server) gmPage(w http.ResponseWriter, _ *http.Request) {
	s.desk.serve(w, func() (string, page, error) {
		p := s.desk.gmPage()
		p.Run, p.Panel = s.run, s.desk.gmForms(nil).panel(s.desk.table)
		return "gm", p, nil
	})
}

func (s *Server) gmEvents(w http.ResponseWriter, r *http.Request) {
	s.stream(w, r, screen{
		keys: []regionKey{{name: "gm-status"}, {name: "gm-alerts"}, {name: "gm-roster"}, {name: "gm-log"}},
		read: func() page { return s.desk.gmPage() },
	})
}

func (s *Server) panel(w http.ResponseWriter, r *http.Request) {
	s.desk.serve(w, func() (string, page, error) {
		return "panel", s.desk.gmForms(r.URL.Query()).panel(s.desk.table), nil
	})
}

func (s *Server) why(w http.ResponseWriter, r *http.Request) {
	s.desk.serve(w, func() (string, page, error) {
		e := s.desk.transcript.find(idOf(r))
		if e == nil {
			return "", nil, errors.New("that command is no longer on the screen")
		}
		return "indented", e.Why, nil
	})
}

func (d *desk) gmForms(query url.Values) forms {
	f := formsFor(d.table.Ruleset().Model(), d.table.View(), query)
	f.actor, f.sheet, f.isGM = actingIn(f.view), d.table.Sheet, true
	return f
}

func (s *Server) gmDialog(w http.ResponseWriter, r *http.Request) {
	s.desk.serve(w, func() (string, page, error) {
		switch r.FormValue("form") {
		case "campaigns":
			return "campaigns", s.desk.campaignsPage(), nil
		case "rules":
			return "rules", s.desk.rulesPage(), nil
		case "players":
			shown, err := s.invitation()
			return "invitation", shown, err
		}
		return s.desk.gmForms(r.URL.Query()).dialog()
	})
}
