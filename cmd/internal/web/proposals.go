package web

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"

	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime"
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

// proposals has each character's latest few.
type proposals struct {
	all    []*proposal
	lastID int
}

var (
	errNotPlaying = errors.New("pick your character first")
	errSettled    = errors.New("that proposal has lapsed, or has been dealt with already")
)

func (ps *proposals) add(p *proposal) error {
	const mostEach, most = 3, 200
	own := ps.where(func(other *proposal) bool { return other.character == p.character })
	settled := slices.IndexFunc(own, func(other *proposal) bool { return other.verdict != waiting })
	switch {
	case len(own) == mostEach && settled < 0:
		return errors.New("the GM has yet to answer your last three proposals")
	case len(own) == mostEach:
		ps.all = ps.where(func(other *proposal) bool { return other != own[settled] })
	case len(ps.all) == most:
		ps.all = ps.all[1:]
	}
	ps.lastID++
	p.ID = ps.lastID
	ps.all = append(ps.all, p)
	return nil
}

func (ps *proposals) where(wanted func(*proposal) bool) []*proposal {
	return slices.DeleteFunc(slices.Clone(ps.all), func(p *proposal) bool { return !wanted(p) })
}

func (ps *proposals) waiting(id int) (*proposal, error) {
	found := ps.where(func(p *proposal) bool { return p.ID == id && p.verdict == waiting })
	if len(found) == 0 {
		return nil, errSettled
	}
	return found[0], nil
}

// lapse ends those that were for any turn but this one.
func (ps *proposals) lapse(turn string) {
	for _, p := range ps.all {
		if p.verdict == waiting && p.turn != "" && p.turn != turn {
			p.verdict = lapsed
		}
	}
}

// forcedBy finds the proposal that the rules refused, if line is the GM overruling them.
func (ps *proposals) forcedBy(line string) *proposal {
	at := slices.IndexFunc(ps.all, func(p *proposal) bool { return p.verdict == waiting && !p.IsWords && "force "+p.Line == line })
	if at < 0 {
		return nil
	}
	return ps.all[at]
}

// wordsField is sent in place of a line by a player who wants it passed on as it is.
const wordsField = "words"

func (s *Server) propose(ctx context.Context, r *http.Request) (outcome, error) {
	const longest = 300
	h := s.hub
	forms, err := h.playersForms(r.URL.Query())
	if err != nil {
		return outcome{}, err
	}
	line, err := lineOf(r, forms)
	switch {
	case err != nil:
		return outcome{}, err
	case line == "" || len(line) > longest && forms.kind == "" || words.Line(line) != line:
		return outcome{}, errors.New("write what you do as one short line, such as: roll 2d6")
	}
	sheet, _ := forms.sheet(forms.by) // playersForms found it
	p := &proposal{Who: sheet.Name, Line: line, IsWords: true, character: sheet.ID, verdict: waiting}
	if forms.kind == "" && !r.PostForm.Has(wordsField) {
		suggestions := h.table.Players().Suggest(sheet.Name, line)
		if len(suggestions) > 0 {
			return outcome{Suggestions: suggestions, Words: line}, errors.New("the table cannot play that as it stands; you may have meant")
		}
	}
	read, err := h.table.Players().Read(sheet.Name, line)
	switch {
	case err == nil:
		p.Line, p.IsWords = read.Line, false
	case forms.kind != "":
		return outcome{}, errors.New("the table cannot read that; look over what you filled in")
	}
	if read.EndsTurn {
		p.turn = cmp.Or(r.PostFormValue(turnField), turnOf(h.view().Round, sheet.Name))
		if !sheet.Acting || p.turn != h.turn() {
			p.verdict = lapsed
		}
	}
	err = h.proposals.add(p)
	if err == nil && p.verdict == waiting && read.Own && forms.atOnce {
		_ = h.accept(ctx, p, p.Line) // one that the rules refuse waits for the GM, who alone may learn why
	}
	h.announce()
	return outcome{Line: p.Line}, err
}

func (s *Server) accept(ctx context.Context, r *http.Request) (outcome, error) {
	p, err := s.hub.proposals.waiting(idOf(r))
	if err != nil {
		return outcome{}, err
	}
	line := p.Line
	if p.IsWords {
		line = "note from " + p.Who + ": " + line
	}
	return outcome{Line: line}, s.hub.accept(ctx, p, line)
}

// accept plays a proposal as a line.
func (h *hub) accept(ctx context.Context, p *proposal, line string) error {
	reply, err := h.play(ctx, line, p.Who)
	if err != nil {
		return err
	}
	p.verdict, p.Rolled, p.played = accepted, rolledAlone(reply), h.log.entries[len(h.log.entries)-1]
	h.announce()
	return nil
}

// rolledAlone words a roll that no rule had a part in.
func rolledAlone(reply runtime.Reply) string {
	if len(reply.Events) != 1 || reply.Events[0].Type != "roll" || reply.Rules != nil || reply.Value == nil {
		return ""
	}
	return reply.Events[0].Text
}

func (s *Server) decline(_ context.Context, r *http.Request) (outcome, error) {
	p, err := s.hub.proposals.waiting(idOf(r))
	if err != nil {
		return outcome{}, err
	}
	p.verdict = declined
	s.hub.announce()
	return outcome{}, nil
}

// setTrust lets the players act on their own turns without approval, or stops that.
func (s *Server) setTrust(_ context.Context, r *http.Request) (outcome, error) {
	s.hub.trustsPlayers = r.PostForm.Has("trusted")
	s.hub.announce()
	return outcome{}, nil
}
