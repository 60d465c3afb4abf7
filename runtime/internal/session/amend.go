package session

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/commands"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/journal"
	"github.com/houserule-dev/houserule/runtime/internal/position"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// A branch is a corrected chain of steps, played beside the one that it is to replace.
type branch struct {
	at      position.Position
	head    head
	parts   state.Parts
	entries []*journal.Entry
}

// Amend implements commands.Session. It plays a branch, and then moves the table over to it in one entry, which undo
// takes back like any other.
func (s *Session) Amend(draft *commands.Draft, number int, corrected, line string) (replayed []*journal.Entry, record event.Record, err error) {
	if number < 1 || number > s.head.Number {
		return nil, record, commands.NoSuchStep(strconv.Itoa(number))
	}
	old, err := s.chain(number, func(id int64, _ int) (*journal.Entry, error) { return s.store.Entry(id) })
	if err != nil {
		return nil, record, err
	}
	old = slices.DeleteFunc(old, func(e *journal.Entry) bool { return e.Kind != journal.Step })
	b, err := s.replay(draft, old, corrected)
	if err != nil {
		return nil, record, err
	}
	for name := range s.parts {
		if b.parts[name] == nil {
			b.parts[name] = nil // a change must list what is gone
		}
	}
	id, first := b.head.Last+1, b.entries[0]
	e := &journal.Entry{
		ID: id, Kind: journal.Amendment, Number: b.head.Number, Previous: s.head.At, Basis: b.head.At, Place: id,
		Line: line, Reply: "it was: " + old[0].Line, Record: first.Record, Why: first.Why,
	}
	e.Before, e.After = s.parts.Difference(b.parts)
	record = b.at.Since(s.at)
	h := head{At: id, Number: b.head.Number, Last: id, Waits: s.head.Waits}
	return b.entries, record, s.commit(Commit{line, record}, b.at, nil, h, e.After, append(slices.Clip(b.entries), e)...)
}

// playedBy gives the rules part that each of the last steps was played by.
func (s *Session) playedBy(steps []*journal.Entry) []json.RawMessage {
	rules, guess := make([]json.RawMessage, len(steps)), s.parts[rulesPart]
	if s.parts[earlierRulesPart] != nil {
		guess = s.parts[earlierRulesPart]
	}
	for i, e := range slices.Backward(steps) {
		if e.Before[rulesPart] != nil && (e.Rules == nil || s.parts[earlierRulesPart] == nil) {
			guess = e.Before[rulesPart]
		}
		rules[i] = e.Rules
		if e.Rules == nil {
			rules[i] = guess
		}
	}
	return rules
}

// branchBefore goes back to before some steps, and to the rules of the first. The dice stay as they are now.
func (s *Session) branchBefore(steps []*journal.Entry, rules json.RawMessage) (*branch, error) {
	rewound := state.Parts{}
	for _, e := range slices.Backward(steps) {
		maps.Copy(rewound, e.Before)
	}
	delete(rewound, dicePart)
	rewound[rulesPart] = rules
	if bytes.Equal(rules, s.parts[rulesPart]) {
		delete(rewound, rulesPart)
	}
	at, err := restore(s.at, s.parts, rewound, rulesRecord.loadCopy)
	if err != nil {
		return nil, cannotReplay(steps[0], err)
	}
	b := &branch{at: at, head: head{At: steps[0].Basis, Number: steps[0].Number - 1, Last: s.head.Last}, parts: maps.Clone(s.parts)}
	b.parts.Patch(rewound)
	return b, nil
}

func cannotReplay(e *journal.Entry, err error) error {
	return fmt.Errorf("command %d was played by rules that this version cannot load, so nothing was amended: %s", e.Number, words.Clip(err.Error(), 300))
}

// replay plays old steps again, the first as corrected, each with its own dice, answers and rules. Only the first may
// use faces that the GM has queued. A correction that changes the rule files holds until a later step changes them.
func (s *Session) replay(draft *commands.Draft, old []*journal.Entry, corrected string) (*branch, error) {
	rules := s.playedBy(old)
	b, err := s.branchBefore(old, rules[0])
	if err != nil {
		return nil, err
	}
	o, err := playAgain(draft, b.at, &journal.Entry{Line: corrected, Place: old[0].Place, Faces: old[0].Faces, Answers: old[0].Answers})
	if err != nil {
		return nil, err
	}
	s.extend(b, old[0], o)
	otherRules := old[0].After[rulesPart] != nil || b.entries[0].After[rulesPart] != nil
	for i := 1; i < len(old); i++ {
		if !otherRules {
			err = b.moveUnder(s.codec, rules[i], rulesRecord.loadCopy)
		}
		if err != nil {
			return nil, cannotReplay(old[i], err)
		}
		err = s.replayStep(draft, b, old[i])
		if err != nil {
			return nil, fmt.Errorf("with that change, command %d (%s) would fail, so nothing was amended: %w", old[i].Number, words.Clip(old[i].Line, 80), err)
		}
		otherRules = otherRules && old[i].After[rulesPart] == nil
	}
	if otherRules {
		return b, draft.Finish()
	}
	err = b.moveUnder(s.codec, s.parts[rulesPart], func(_ rulesRecord, settings map[string]string) (position.Rules, error) {
		return s.at.Rules.WithSettings(settings)
	})
	return b, errors.Join(err, draft.Finish())
}

func (s *Session) replayStep(draft *commands.Draft, b *branch, was *journal.Entry) error {
	from := b.at
	from.Dice.Queue = nil
	draft.RulesAsBefore = func(settings map[string]string) (position.Rules, error) {
		if was.After[rulesPart] == nil {
			return from.Rules, nil
		}
		return loadPart(was.After[rulesPart], settings, rulesRecord.loadCopy)
	}
	if was.Rules == nil && strings.HasPrefix(strings.ToLower(was.Line), "choose") && !strings.Contains(was.Line, " for ") {
		// Before format 3 a step did not say which question it answered, but it was the oldest.
		who, choice := state.OldestQuestion(was.Before)
		was = new(*was)
		was.Settled = []journal.Settled{{Who: from.State.Name(who), Choice: choice}}
	}
	o, err := playAgain(draft, from, was)
	if err != nil {
		return err
	}
	o.Dice.Queue = b.at.Dice.Queue
	s.extend(b, was, o)
	return nil
}

// moveUnder has a branch go on under a rules part, as the table did when its rule files were edited.
func (b *branch) moveUnder(c codec, part json.RawMessage, load rulesLoader) error {
	if bytes.Equal(part, b.parts[rulesPart]) {
		return nil
	}
	rules, err := loadPart(part, b.at.Rules.Settings, load)
	if err != nil {
		return err
	}
	before := b.at
	b.at, err = before.Under(rules)
	if err != nil {
		return err
	}
	b.parts.Patch(c.encode(b.at, &before))
	b.parts[rulesPart] = part
	return nil
}

func loadPart(part json.RawMessage, settings map[string]string, load rulesLoader) (position.Rules, error) {
	var record rulesRecord
	err := json.Unmarshal(part, &record)
	if err != nil {
		return position.Rules{}, state.ErrDamaged
	}
	return load(record, settings)
}

func playAgain(draft *commands.Draft, from position.Position, was *journal.Entry) (*commands.Outcome, error) {
	steps, err := command.ParseBare(was.Line)
	if err != nil {
		return nil, err
	}
	from.Dice.Replay = append(from.Dice.Replay, replayOf(was.Faces)...)
	return draft.Perform(from, steps, was)
}

func replayOf(faces [][3]int64) (replay []engine.Face) {
	for _, f := range faces {
		replay = append(replay, engine.Face{Die: dice.Die{Low: f[0], High: f[1]}, Face: f[2]})
	}
	return replay
}

// extend adds a step to a branch, in the place of an old one.
func (s *Session) extend(b *branch, was *journal.Entry, o *commands.Outcome) {
	e := s.enter(&b.head, b.at, b.parts, o)
	e.Place = was.Place
	b.entries = append(b.entries, e)
	b.parts.Patch(e.After)
	b.at = o.Position
	b.at.Dice.Thrown = nil
	b.at.Dice.Replay = nil
}
