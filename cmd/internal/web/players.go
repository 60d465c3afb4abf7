package web

import (
	"context"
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
	Sheet     *sheet
	Questions []question
	Proposals []*proposal
	// Turn is set during their own.
	Turn string
}

// InReach is the abilities that fit beside Roll and End turn on a phone.
func (p player) InReach() []pick {
	const most = 6
	return p.Sheet.Buttons[:min(most, len(p.Sheet.Buttons))]
}

// playersShared reads the view and the log once for each change, however many characters are being played.
func (h *hub) playersShared() *playersPage {
	const mostSteps = 8
	if h.seen.players == nil {
		players := h.table.Players()
		recent, _ := players.Recent() // the table is worth showing without its log, and the reason is not for players
		slices.Reverse(recent)
		game := h.table.Ruleset().Model().Layers[0].Title // the name of a house rule can give the plot away
		h.seen.players = &playersPage{View: players.View(), Title: game, Recent: recent[:min(mostSteps, len(recent))]}
	}
	return h.seen.players
}

func (h *hub) playersPage(who string) playersPage {
	p := *h.playersShared()
	for _, card := range p.Cards {
		if card.InParty && card.Sight == "numbers" {
			p.Player.Party = append(p.Player.Party, card.Name)
		}
	}
	slices.Sort(p.Player.Party)
	f, err := h.playersForms(url.Values{"as": {who}})
	if err != nil {
		return p
	}
	own, _ := f.sheet(f.by) // playersForms found it
	p.Player.Sheet = &sheet{Card: own, Buttons: f.abilities(own)}
	p.Player.Questions = slices.DeleteFunc(f.questions("answer"), func(q question) bool { return q.Who != own.Name })
	p.Player.Proposals = h.proposals.where(func(p *proposal) bool { return p.character == own.ID })
	slices.Reverse(p.Player.Proposals)
	if own.Acting {
		p.Player.Turn = turnOf(p.Round, own.Name)
	}
	return p
}

func (s *Server) playersPage(w http.ResponseWriter, r *http.Request) {
	s.hub.serve(w, func() (string, page, error) {
		p := s.hub.playersPage(r.FormValue("as"))
		p.Run = s.hub.run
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
		keys: []regionKey{{name: "players-status"}, {name: "players-order"}, {name: "players-recent"}, {"players-asked", who}, {"players-dock", who}, {"players-seat", who}},
		read: func() page { return s.hub.playersPage(who) },
	})
}

// playersForms gives the forms of the character that a request is made as, which may have been renamed since.
func (h *hub) playersForms(query url.Values) (forms, error) {
	players, v, name := h.table.Players(), h.playersShared().View, query.Get("as")
	at := slices.IndexFunc(v.Cards, func(c runtime.Card) bool { return c.Name == name })
	if at < 0 {
		at = slices.IndexFunc(v.Cards, func(c runtime.Card) bool { return c.ID == h.picked[name] })
	}
	if at < 0 {
		return forms{}, errNotPlaying
	}
	own, found := players.Sheet(v.Cards[at].Name)
	if !found {
		return forms{}, errNotPlaying
	}
	h.picked[own.Name] = own.ID
	f := formsFor(h.table.Ruleset().Model(), v, query)
	f.by, f.atOnce, f.isSecret = own.Name, h.trustsPlayers && own.Acting, players.NamesSecret
	f.sheet = func(name string) (runtime.Card, bool) {
		if name != own.Name {
			return runtime.Card{}, false
		}
		return own, true
	}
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

// playersAnswer tells the player nothing of the reply, which is the GM's to see.
func (s *Server) playersAnswer(ctx context.Context, r *http.Request) (outcome, error) {
	f, err := s.hub.playersForms(r.URL.Query())
	if err != nil {
		return outcome{}, err
	}
	answer, err := f.answerOf(f.by, r.PostForm)
	if err != nil {
		return outcome{}, err
	}
	before := s.hub.progress()
	line, reply, err := s.hub.table.Players().Answer(ctx, f.by, answer)
	if err != nil {
		return outcome{}, err
	}
	s.hub.record(line, f.by, reply, before)
	return outcome{}, nil
}
