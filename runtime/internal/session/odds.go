package session

import (
	"context"

	"github.com/houserule-dev/houserule/runtime/internal/commands"
	"github.com/houserule-dev/houserule/runtime/internal/odds"
	"github.com/houserule-dev/houserule/runtime/internal/view"
)

// SpareSeed implements commands.Session.
func (s *Session) SpareSeed() uint64 {
	source := s.at.Dice.Source
	s.spareSeeds++
	return source.Uint64() + s.spareSeeds
}

// Odds implements commands.Session.
func (s *Session) Odds(ctx context.Context, plan *commands.Plan, of string) (view.Odds, error) {
	answers, err := odds.Solve(ctx, odds.Question{Program: s.at.Rules.Program, From: s.at.State, Plan: plan, Of: []string{of}, Seed: s.SpareSeed(), Progress: s.progress})
	if err != nil {
		return view.Odds{}, err
	}
	return answers[0], nil
}

// OddsOfDice implements commands.Session.
func (s *Session) OddsOfDice(ctx context.Context, notation string) (view.Odds, error) {
	return odds.OfDice(ctx, notation, s.at.Rules.Name(), s.SpareSeed())
}

// Simulate implements commands.Session.
func (s *Session) Simulate(ctx context.Context, contest *commands.Contest) (view.Simulation, error) {
	return odds.Simulate(ctx, odds.Question{Program: s.at.Rules.Program, From: s.at.State, Contest: contest, Seed: s.SpareSeed(), Progress: s.progress})
}

// OnProgress sets who is told how far a sample has got.
func (s *Session) OnProgress(tell func(done, total int)) { s.progress = tell }
