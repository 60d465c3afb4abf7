package web

import (
	"cmp"
	"context"
	"errors"
	"net/http"

	"github.com/houserule-dev/houserule/lang/words"
)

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

func (h *hub) propose(f forms, r *http.Request) (outcome, error) {
	const longest = 300
	line, err := f.line(r.PostForm)
	isTyped := f.kind == ""
	switch {
	case err != nil:
		return outcome{}, err
	case line == "" || len(line) > longest && isTyped || words.Line(line) != line:
		return outcome{}, errors.New("write what you do as one short line, such as: roll 2d6")
	case isTyped && !r.PostForm.Has(wordsField):
		if meant := h.table.Players().Suggest(f.by, line); meant != nil {
			return outcome{Suggestions: meant, Words: line}, errors.New("the table cannot play that as it stands; you may have meant")
		}
	}
	read, unread := h.table.Players().Read(f.by, line)
	if unread != nil && !isTyped {
		return outcome{}, errors.New("the table cannot read that; look over what you filled in")
	}
	p := &proposal{Who: f.by, Line: cmp.Or(read.Line, line), IsWords: unread != nil, character: f.own.ID, verdict: waiting}
	if read.EndsTurn {
		p.turn = cmp.Or(r.PostFormValue(turnField), turnOf(f.view.Round, f.by))
		if !f.own.Acting || p.turn != h.turn() {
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
