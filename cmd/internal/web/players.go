package web

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"sync"

	"github.com/houserule-dev/houserule/cmd/internal/handout"
	"github.com/houserule-dev/houserule/cmd/internal/pages"
	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime"
)

// A playersPage is what the players' view shows.
type playersPage struct {
	runtime.View
	Title, Run string
	// Recent is newest first.
	Recent [][]runtime.Span
	Party  []string

	// The rest is one player's own, and is empty until they pick one of the Party. Turn is set during theirs.
	Sheet     *sheet
	Questions []question
	Proposals []*proposal
	Turn      string
}

// InReach is the abilities that fit beside Roll and End turn on a phone.
func (p playersPage) InReach() []pick {
	const most = 6
	return p.Sheet.Buttons[:min(most, len(p.Sheet.Buttons))]
}

// readForPlayers gives the part of the page that is the same for them all.
func (h *hub) readForPlayers() playersPage {
	const mostSteps = 8
	recent, _ := h.table.Players().Recent() // the table is worth showing without its log, and the reason is not for players
	slices.Reverse(recent)
	game := h.rules().Layers[0].Title // the name of a house rule can give the plot away
	p := playersPage{View: h.table.Players().View(), Title: game, Run: h.run, Recent: recent[:min(mostSteps, len(recent))]}
	p.Party = namesIn(where(p.Cards, func(c runtime.Card) bool { return c.InParty && c.Sight == "numbers" }))
	slices.Sort(p.Party)
	return p
}

func (h *hub) playersPage(who string) playersPage {
	p := h.playersView()
	f, err := h.playersForms(url.Values{"as": {who}})
	if err != nil {
		return p
	}
	own := f.own
	p.Sheet = &sheet{Card: own, Buttons: f.abilities(own)}
	p.Questions = where(f.questions("answer"), func(q question) bool { return q.Who == own.Name })
	p.Proposals = h.proposals.of(own.ID)
	slices.Reverse(p.Proposals)
	if own.Acting {
		p.Turn = turnOf(p.Round, own.Name)
	}
	return p
}

// playersForms gives the forms of the character that a request is made as, which may have been renamed since.
func (h *hub) playersForms(query url.Values) (forms, error) {
	players, v, name := h.table.Players(), h.playersView().View, query.Get("as")
	named := first(v.Cards, func(c runtime.Card) bool { return c.Name == name })
	renamed := first(v.Cards, func(c runtime.Card) bool { return c.ID == h.picked[name] })
	own, found := players.Sheet(cmp.Or(named.Name, renamed.Name))
	if !found {
		return forms{}, errors.New("pick your character first")
	}
	h.picked[own.Name] = own.ID
	f := formsFor(h.rules(), v, query)
	f.own, f.by, f.atOnce, f.isSecret = own, own.Name, h.trustsPlayers && own.Acting, players.NamesSecret
	return f, nil
}

// asPlayer gives a handler the forms of whoever makes the request.
func asPlayer[T any](h *hub, handle func(forms, *http.Request) (T, error)) func(*http.Request) (T, error) {
	return func(r *http.Request) (nothing T, err error) {
		f, err := h.playersForms(r.URL.Query())
		if err != nil {
			return nothing, err
		}
		return handle(f, r)
	}
}

func (h *hub) showPlayers(r *http.Request) (pages.Answer, error) {
	return templates.Page("players", h.playersPage(r.FormValue("as")))
}

func (h *hub) streamPlayers(w http.ResponseWriter, r *http.Request) {
	const longestName = 400
	who := words.Clip(r.FormValue("as"), longestName)
	h.stream(w, r, func() any { return h.playersPage(who) },
		region{"players-status", ""}, region{"players-order", ""}, region{"players-recent", ""},
		region{"players-asked", who}, region{"players-dock", who}, region{"players-seat", who})
}

// A handoutOf is written once for some rules, and without the lock, since that is slow and any player can ask.
type handoutOf struct {
	rules *lang.Ruleset
	write func() (string, error)
}

// showHandout lets the page have its own styles, and still no script.
func (h *hub) showHandout(*http.Request) (pages.Answer, error) {
	const policy = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
	h.mu.Lock()
	if rules := h.table.Ruleset(); h.handout.rules != rules {
		h.handout = handoutOf{rules, sync.OnceValues(func() (string, error) { return handout.ForPlayers(rules) })}
	}
	write := h.handout.write
	h.mu.Unlock()
	html, err := write()
	return pages.Answer{Body: html, Headers: map[string]string{"Content-Security-Policy": policy}}, err
}

// answer tells the player nothing of the reply, which is the GM's to see.
func (h *hub) answer(f forms, r *http.Request) (outcome, error) {
	answer, err := f.answerOf(f.by, r.PostForm)
	if err != nil {
		return outcome{}, err
	}
	before := h.progress()
	line, reply, err := h.table.Players().Answer(r.Context(), f.by, answer)
	if err == nil {
		h.record(line, f.by, reply, before)
	}
	return outcome{}, err
}
