package web

import (
	"net/http"
	"net/url"
	"slices"

	"github.com/houserule-dev/houserule/runtime"
)

// A playersPage is what the players' view shows.
type playersPage struct {
	runtime.View
	Title string
	// Recent is newest first.
	Recent [][]runtime.Span
	Player player
	// Run is only for the whole page.
	Run string
}

// A player is one player's own part of the page. It has no Sheet until they pick one of the Party.
type player struct {
	Party     []string
	Sheet     *runtime.Card
	Questions []question
	Proposals []*proposal
}

// playersPage reads the view and the log once for each change, however many characters are being played.
func (h *hub) playersPage(who string) playersPage {
	const mostSteps = 8
	if h.playersShared == nil {
		players := h.table.Players()
		recent, _ := players.Recent() // the table is worth showing without its log, and the reason is not for players
		slices.Reverse(recent)
		h.playersShared = &playersPage{View: players.View(), Title: titleOf(h.table.Ruleset().Model()), Recent: recent[:min(mostSteps, len(recent))]}
	}
	p := *h.playersShared
	p.Player = h.playerOf(who, p.View)
	return p
}

func (h *hub) playerOf(who string, v runtime.View) (s player) {
	for _, card := range v.Cards {
		if card.InParty && card.Sight == "numbers" {
			s.Party = append(s.Party, card.Name)
		}
	}
	slices.Sort(s.Party)
	sheet, found := h.table.Players().Sheet(who)
	if !found {
		return s
	}
	s.Sheet = &sheet
	s.Questions = slices.DeleteFunc(questionsOf(v, "answer"), func(q question) bool { return q.Who != sheet.Name })
	s.Proposals = h.proposals.where(func(p *proposal) bool { return p.Who == sheet.Name })
	slices.Reverse(s.Proposals)
	return s
}

func (s *Server) playersPage(w http.ResponseWriter, r *http.Request) {
	s.hub.serve(w, func() (string, page, error) {
		p := s.hub.playersPage(r.FormValue("as"))
		p.Run = s.run
		return "players", p, nil
	})
}

func (s *Server) playersEvents(w http.ResponseWriter, r *http.Request) {
	const longestName = 400
	who := r.FormValue("as")
	if len(who) > longestName {
		who = ""
	}
	s.stream(w, r, screen{
		keys: []regionKey{{name: "players-status"}, {name: "players-order"}, {name: "players-recent"}, {"players-asked", who}, {"players-player", who}},
		read: func() page { return s.hub.playersPage(who) },
	})
}

// playersForms gives the forms of the character that a request is made as.
func (h *hub) playersForms(query url.Values) (forms, error) {
	players := h.table.Players()
	sheet, found := players.Sheet(query.Get("as"))
	if !found {
		return forms{}, errNotPlaying
	}
	f := formsFor(h.table.Ruleset().Model(), players.View(), query)
	f.actor, f.sheet = sheet.Name, players.Sheet
	return f, nil
}

func (s *Server) playersDialog(w http.ResponseWriter, r *http.Request) {
	s.hub.serve(w, func() (string, page, error) {
		f, err := s.hub.playersForms(r.URL.Query())
		if err != nil {
			return "", nil, err
		}
		return f.dialog()
	})
}
