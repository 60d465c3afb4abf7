package web

import (
	"cmp"
	"context"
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
	f, own, err := h.playersForms(url.Values{"as": {who}})
	if err != nil {
		return p
	}
	p.Sheet = &sheet{Card: own, Buttons: f.abilities(own)}
	p.Questions = where(f.questions("answer"), func(q question) bool { return q.Who == own.Name })
	p.Proposals = h.proposals.of(own.ID)
	slices.Reverse(p.Proposals)
	if own.Acting {
		p.Turn = turnOf(p.Round, own.Name)
	}
	return p
}

// playersForms gives the forms and the sheet of the character that a request is made as, which may have been renamed since.
func (h *hub) playersForms(query url.Values) (f forms, own runtime.Card, err error) {
	players, v, name := h.table.Players(), h.playersView().View, query.Get("as")
	named := first(v.Cards, func(c runtime.Card) bool { return c.Name == name })
	renamed := first(v.Cards, func(c runtime.Card) bool { return c.ID == h.picked[name] })
	own, found := players.Sheet(cmp.Or(named.Name, renamed.Name))
	if !found {
		return f, own, errors.New("pick your character first")
	}
	h.picked[own.Name] = own.ID
	f = formsFor(h.rules(), v, query)
	f.by, f.atOnce, f.isSecret = own.Name, h.trustsPlayers && own.Acting, players.NamesSecret
	f.sheet = func(name string) (runtime.Card, bool) {
		if name != own.Name {
			return runtime.Card{}, false
		}
		return own, true
	}
	return f, own, nil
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

func (h *hub) showPlayersDialog(r *http.Request) (pages.Answer, error) {
	f, _, err := h.playersForms(r.Form)
	if err != nil {
		return pages.Answer{}, err
	}
	return f.dialog()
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
func (h *hub) answer(r *http.Request) (outcome, error) {
	f, own, err := h.playersForms(r.URL.Query())
	if err != nil {
		return outcome{}, err
	}
	answer, err := f.answerOf(own.Name, r.PostForm)
	if err != nil {
		return outcome{}, err
	}
	before := h.progress()
	line, reply, err := h.table.Players().Answer(r.Context(), own.Name, answer)
	if err == nil {
		h.record(line, own.Name, reply, before)
	}
	return outcome{}, err
}

// A proposal is what a player would like to do. It is read with only what the players know, and is not tried until it
// is played, since a refusal could give away what is hidden.
type proposal struct {
	ID        int
	Who, Line string
	// IsWords is set if the Line is no command, and is only for the GM to read.
	IsWords bool
	// Rolled is the result of an accepted line that only rolled the player's dice.
	Rolled string

	character int64
	verdict   verdict
	// turn is set for one that lapses with the turn in which it was sent. played is its entry in the log.
	turn   string
	played *entry
}

type verdict string

const (
	waiting  verdict = "waiting"
	accepted verdict = "accepted"
	declined verdict = "declined"
	lapsed   verdict = "lapsed"
	undone   verdict = "undone"
)

// Verdict follows undo and redo.
func (p *proposal) Verdict() verdict {
	if p.played != nil && p.played.Undone {
		return undone
	}
	return p.verdict
}

func (p *proposal) waits() bool { return p.verdict == waiting }

// proposals has each character's latest few.
type proposals struct {
	all    []*proposal
	lastID int
}

func (ps *proposals) of(character int64) []*proposal {
	return where(ps.all, func(p *proposal) bool { return p.character == character })
}

// add makes room by forgetting the character's oldest that has been dealt with.
func (ps *proposals) add(p *proposal) error {
	const mostEach, most = 3, 200
	if own := ps.of(p.character); len(own) == mostEach {
		oldest := first(own, func(other *proposal) bool { return !other.waits() })
		if oldest == nil {
			return errors.New("the GM has yet to answer your last three proposals")
		}
		ps.all = where(ps.all, func(other *proposal) bool { return other != oldest })
	}
	ps.lastID++
	p.ID = ps.lastID
	ps.all = append(ps.all[max(0, len(ps.all)+1-most):], p)
	return nil
}

// lapse ends those that were for any turn but this one.
func (ps *proposals) lapse(turn string) {
	for _, p := range ps.all {
		if p.waits() && p.turn != "" && p.turn != turn {
			p.verdict = lapsed
		}
	}
}

// waiting finds the one that a request is about, or gives nil.
func (ps *proposals) waiting(r *http.Request) *proposal {
	return first(ps.all, func(p *proposal) bool { return p.ID == idOf(r) && p.waits() })
}

// wordsField is sent in place of a line by a player who wants it passed on as it is.
const wordsField = "words"

func (h *hub) propose(r *http.Request) (outcome, error) {
	const longest = 300
	f, own, err := h.playersForms(r.URL.Query())
	if err != nil {
		return outcome{}, err
	}
	line, err := f.line(r.PostForm)
	isTyped := f.kind == ""
	switch {
	case err != nil:
		return outcome{}, err
	case line == "" || len(line) > longest && isTyped || words.Line(line) != line:
		return outcome{}, errors.New("write what you do as one short line, such as: roll 2d6")
	case isTyped && !r.PostForm.Has(wordsField):
		if meant := h.table.Players().Suggest(own.Name, line); meant != nil {
			return outcome{Suggestions: meant, Words: line}, errors.New("the table cannot play that as it stands; you may have meant")
		}
	}
	read, unread := h.table.Players().Read(own.Name, line)
	if unread != nil && !isTyped {
		return outcome{}, errors.New("the table cannot read that; look over what you filled in")
	}
	p := &proposal{Who: own.Name, Line: cmp.Or(read.Line, line), IsWords: unread != nil, character: own.ID, verdict: waiting}
	if read.EndsTurn {
		p.turn = cmp.Or(r.PostFormValue(turnField), turnOf(f.view.Round, own.Name))
		if !own.Acting || p.turn != h.turn() {
			p.verdict = lapsed
		}
	}
	err = h.proposals.add(p)
	if err == nil && p.waits() && read.Own && f.atOnce {
		_ = h.playProposal(r.Context(), p, p.Line) // one that the rules refuse waits for the GM, who alone may learn why
	}
	return outcome{Line: p.Line}, err
}

var errSettled = errors.New("that proposal has lapsed, or has been dealt with already")

func (h *hub) accept(r *http.Request) (outcome, error) {
	p := h.proposals.waiting(r)
	if p == nil {
		return outcome{}, errSettled
	}
	line := p.Line
	if p.IsWords {
		line = "note from " + p.Who + ": " + line
	}
	return outcome{Line: line}, h.playProposal(r.Context(), p, line)
}

func (h *hub) playProposal(ctx context.Context, p *proposal, line string) error {
	reply, err := h.play(ctx, line, p.Who)
	if err != nil {
		return err
	}
	p.verdict, p.played = accepted, h.log.Entries[len(h.log.Entries)-1]
	isOnlyARoll := len(reply.Events) == 1 && reply.Events[0].Type == "roll" && reply.Value != nil
	if isOnlyARoll && reply.Rules == nil { // one that a rule had a part in may hold a foe's number
		p.Rolled = reply.Events[0].Text
	}
	return nil
}

func (h *hub) decline(r *http.Request) (outcome, error) {
	p := h.proposals.waiting(r)
	if p == nil {
		return outcome{}, errSettled
	}
	p.verdict = declined
	return outcome{}, nil
}

// setTrust lets the players act on their own turns without approval, or stops that.
func (h *hub) setTrust(r *http.Request) (outcome, error) {
	h.trustsPlayers = r.PostForm.Has("trusted")
	return outcome{}, nil
}
