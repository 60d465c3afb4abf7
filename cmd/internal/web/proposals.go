package web

import (
	"context"
	"errors"
	"net/http"
	"slices"

	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime"
)

// A proposal is a line that a player would like played. It is not even read until the GM accepts it, since an error
// or a suggestion could give away what is hidden.
type proposal struct {
	ID        int
	Who, Line string
	Verdict   verdict
	// Rolled is the result of an accepted line that only rolled the player's dice.
	Rolled string
}

type verdict string

const (
	waiting  verdict = "waiting"
	accepted verdict = "accepted"
	declined verdict = "declined"
)

// proposals has each character's latest few.
type proposals struct {
	all    []*proposal
	lastID int
}

var (
	errNotPlaying = errors.New("pick your character first")
	errSettled    = errors.New("that proposal has been dealt with already")
)

func (ps *proposals) clear() { ps.all = nil }

func (ps *proposals) add(who, line string) error {
	const mostEach, most = 3, 200
	own := ps.where(func(p *proposal) bool { return p.Who == who })
	settled := slices.IndexFunc(own, func(p *proposal) bool { return p.Verdict != waiting })
	switch {
	case len(own) == mostEach && settled < 0:
		return errors.New("the GM has yet to answer your last three proposals")
	case len(own) == mostEach:
		ps.all = ps.where(func(p *proposal) bool { return p != own[settled] })
	case len(ps.all) == most:
		ps.all = ps.all[1:]
	}
	ps.lastID++
	ps.all = append(ps.all, &proposal{ID: ps.lastID, Who: who, Line: line, Verdict: waiting})
	return nil
}

func (ps *proposals) where(wanted func(*proposal) bool) []*proposal {
	return slices.DeleteFunc(slices.Clone(ps.all), func(p *proposal) bool { return !wanted(p) })
}

func (ps *proposals) waiting(id int) (*proposal, error) {
	found := ps.where(func(p *proposal) bool { return p.ID == id && p.Verdict == waiting })
	if len(found) == 0 {
		return nil, errSettled
	}
	return found[0], nil
}

// acceptForced settles a proposal that the rules refused, if line is the GM overruling them.
func (ps *proposals) acceptForced(line string) {
	forced := ps.where(func(p *proposal) bool { return p.Verdict == waiting && "force "+p.Line == line })
	if len(forced) > 0 {
		forced[0].Verdict = accepted
	}
}

func (s *Server) propose(_ context.Context, r *http.Request) (string, error) {
	const longest = 300
	forms, err := s.hub.playersForms(r.URL.Query())
	if err != nil {
		return "", err
	}
	line, err := typedLine(r)
	if r.URL.Query().Has("form") {
		line, err = forms.line(r.PostForm)
	}
	switch {
	case err != nil:
		return "", err
	case line == "" || len(line) > longest || words.Line(line) != line:
		return "", errors.New("write what you do as one short line, such as: roll 2d6")
	}
	err = s.hub.proposals.add(forms.actor, line)
	s.hub.announce()
	return line, err
}

func (s *Server) accept(ctx context.Context, r *http.Request) (string, error) {
	p, err := s.hub.proposals.waiting(idOf(r))
	if err != nil {
		return "", err
	}
	reply, err := s.hub.play(ctx, p.Line, p.Who)
	if err != nil {
		return p.Line, err
	}
	p.Verdict, p.Rolled = accepted, rolledAlone(reply)
	s.hub.announce()
	return p.Line, nil
}

// rolledAlone words a roll that no rule had a part in.
func rolledAlone(reply runtime.Reply) string {
	if len(reply.Events) != 1 || reply.Events[0].Type != "roll" || reply.Rules != nil || reply.Value == nil {
		return ""
	}
	return reply.Events[0].Text
}

func (s *Server) decline(_ context.Context, r *http.Request) (string, error) {
	p, err := s.hub.proposals.waiting(idOf(r))
	if err != nil {
		return "", err
	}
	p.Verdict = declined
	s.hub.announce()
	return "", nil
}

// playersAnswer tells the player nothing of the reply, which is the GM's to see.
func (s *Server) playersAnswer(ctx context.Context, r *http.Request) (string, error) {
	forms, err := s.hub.playersForms(r.URL.Query())
	if err != nil {
		return "", err
	}
	answer, err := answerOf(forms.view, forms.actor, r.PostForm)
	if err != nil {
		return "", err
	}
	before := s.hub.table.Commands()
	line, reply, err := s.hub.table.Players().Answer(ctx, forms.actor, answer)
	if err != nil {
		return "", err
	}
	s.hub.record(line, forms.actor, reply, before)
	return "", nil
}
