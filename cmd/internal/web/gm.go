package web

import (
	"errors"
	"net/http"
	"net/url"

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
	// Older counts the steps before those, and Turn tells the turn from any other.
	Older int
	Turn  string
	// Harm and Heal name the game's quickest actions, if it has them.
	Harm, Heal string

	// Run and Panel are only for the whole page.
	Run   string
	Panel panel
}

// Everyone names all the characters.
func (p gmPage) Everyone() []string { return namesIn(p.View) }

func namesIn(v runtime.View) (names []string) {
	for _, card := range v.Cards {
		names = append(names, card.Name)
	}
	return names
}

func (h *hub) gmPage() gmPage {
	p := gmPage{
		View: h.view(), Title: titleOf(h.table.Ruleset().Model()), Campaign: h.campaign(), Saved: h.table.Path() != "", Edits: h.edits,
		Entries: h.log.entries, Older: h.log.missing(), Turn: h.turn(), Questions: h.gmForms(nil).questions("do"),
		Proposals: h.proposals.where(func(p *proposal) bool { return p.verdict == waiting }),
	}
	p.Cards = inOrder(p.View)
	p.HasTactics = len(h.table.Ruleset().Model().Tactics) > 0
	harm, heal := quickActions(h.table.Ruleset().Model())
	if harm != nil {
		p.Harm = harm.Label
	}
	if heal != nil {
		p.Heal = heal.Label
	}
	return p
}

func (s *Server) gmPage(w http.ResponseWriter, _ *http.Request) {
	s.hub.serve(w, func() (string, page, error) {
		p := s.hub.gmPage()
		p.Run, p.Panel = s.hub.run, s.hub.gmForms(nil).panel()
		return "gm", p, nil
	})
}

func (s *Server) gmEvents(w http.ResponseWriter, r *http.Request) {
	s.stream(w, r, screen{
		keys: []regionKey{{name: "gm-status"}, {name: "gm-alerts"}, {name: "gm-roster"}, {name: "gm-log"}},
		read: func() page { return s.hub.gmPage() },
	})
}

func (s *Server) panel(w http.ResponseWriter, r *http.Request) {
	s.hub.serve(w, func() (string, page, error) {
		return "panel", s.hub.gmForms(r.URL.Query()).panel(), nil
	})
}

func (s *Server) why(w http.ResponseWriter, r *http.Request) {
	s.hub.serve(w, func() (string, page, error) {
		e := s.hub.log.find(idOf(r))
		if e == nil {
			return "", nil, errors.New("that command is no longer on the screen")
		}
		return "why", e.why(s.hub.table.Ruleset().Model()), nil
	})
}

func (h *hub) gmForms(query url.Values) forms {
	f := formsFor(h.table.Ruleset().Model(), h.view(), query)
	f.sheet, f.isGM, f.atOnce = h.table.Sheet, true, true
	f.fence = h.fence
	return f
}

func (s *Server) gmDialog(w http.ResponseWriter, r *http.Request) {
	s.hub.serve(w, func() (string, page, error) {
		switch r.FormValue("form") {
		case "campaigns":
			return "campaigns", s.hub.campaignsPage(), nil
		case "rules":
			return "rules", s.hub.rulesPage(), nil
		case "players":
			shown, err := s.invitation()
			return "invitation", shown, err
		}
		return s.hub.gmForms(r.URL.Query()).dialog()
	})
}
