package session

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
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
	"github.com/houserule-dev/houserule/runtime/internal/render"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// Latest is the entry that led to the table as it stands, or nil.
func (s *Session) Latest() (*journal.Entry, error) {
	switch {
	case s.Waiting != nil:
		return s.waitingEntry(), nil
	case s.head.At == 0:
		return nil, nil
	}
	return s.store.Entry(s.head.At)
}

// waitingEntry is the step that the waiting command has made so far.
func (s *Session) waitingEntry() *journal.Entry {
	return &journal.Entry{Kind: journal.Step, Number: s.head.Number + 1, Line: s.Waiting.Line + "  [waiting]", Record: s.Waiting.Record}
}

// Log lists the last steps, with the remarks among them. A damaged entry is listed as such.
func (s *Session) Log(steps int) ([]*journal.Entry, error) {
	entries, err := s.chain(s.head.Number - min(steps, s.head.Number) + 1)
	if err != nil {
		return nil, err
	}
	after := int64(0)
	if steps < s.head.Number && entries != nil {
		after = entries[0].Place
	}
	remarks, err := s.store.Remarks(after)
	entries = append(entries, remarks...)
	slices.SortStableFunc(entries, func(a, b *journal.Entry) int { return cmp.Compare(a.Place, b.Place) })
	if s.Waiting != nil {
		entries = append(entries, s.waitingEntry())
	}
	return entries, err
}

// chain lists the steps and amendments from step number first on, oldest first.
func (s *Session) chain(first int) (entries []*journal.Entry, err error) {
	for id, number := s.head.At, s.head.Number; id != 0 && number >= first; {
		e, err := journal.EntryOrStandIn(s.store, id, number)
		if err != nil {
			return nil, err
		}
		entries = append(entries, e)
		id, number = e.Basis, e.Number
		if e.Kind == journal.Step {
			number--
		}
	}
	slices.Reverse(entries)
	return entries, nil
}

func noSuchStep(number string) error {
	return fmt.Errorf("the log has no command numbered %s; type log to see the numbers", words.Quote(number))
}

func (c call) why() (Result, error) {
	entry, err := c.Latest()
	if c.Arg("n").Given {
		entry, err = c.numbered(c.Arg("n").Words.String())
	}
	text, _ := render.Why(entry)
	return Result{Text: text}, err
}

// numbered finds a step of the log, which may be the one that is waiting.
func (s *Session) numbered(typed string) (*journal.Entry, error) {
	number, _ := strconv.Atoi(typed) // no step is numbered 0
	entries, err := s.Log(max(1, s.head.Number-number+1))
	at := slices.IndexFunc(entries, func(e *journal.Entry) bool { return e.Kind == journal.Step && e.Number == number })
	if at < 0 {
		return nil, cmp.Or(err, noSuchStep(typed))
	}
	return entries[at], nil
}

// howMany reads how many commands to undo, redo or list.
func howMany(arg command.Arg, absent int) (int, error) {
	if !arg.Given {
		return absent, nil
	}
	n, err := strconv.Atoi(arg.Words.String())
	if err != nil || n < 1 {
		return 0, fmt.Errorf("%s is not a number of commands; give 1 or more", words.Quote(arg.Words.String()))
	}
	return n, nil
}

func (c call) log() (Result, error) {
	steps, err := howMany(c.Arg("n"), math.MaxInt)
	if err != nil {
		return Result{}, err
	}
	entries, err := c.Log(steps)
	if err != nil || !c.Arg("file").Given {
		return Result{Text: render.Log(entries)}, err
	}
	name := c.Arg("file").Words.Text()
	return saying("wrote the log to "+name, c.settings.Folder.WriteRecap(name, render.Recap(c.rules().Title, entries)))
}

// next is the entry that undo or redo would go through, or 0.
func (h *head) next(verb command.Verb) int64 {
	switch {
	case verb == command.Undo:
		return h.At
	case len(h.Redo) > 0:
		return h.Redo[len(h.Redo)-1]
	}
	return 0
}

// cross moves the head over that entry, and gives the parts that the table then has.
func (h *head) cross(verb command.Verb, e *journal.Entry) state.Parts {
	if verb == command.Redo {
		h.At, h.Number, h.Redo = e.ID, e.Number, h.Redo[:len(h.Redo)-1]
		return e.After
	}
	h.At, h.Redo = e.Previous, append(h.Redo, e.ID)
	if e.Kind == journal.Step {
		h.Number--
	}
	return e.Before
}

// travel is undo and redo.
func (c call) travel() (Result, error) {
	steps, err := howMany(c.Arg("n"), 1)
	if err != nil {
		return Result{}, err
	}
	next := &change{standing: standing{head: c.head}, line: c.text, parts: state.Parts{}}
	entries, err := c.cross(next, steps)
	if err != nil {
		return Result{}, err
	}
	load := c.codec.load
	if slices.ContainsFunc(entries, rereadAFile) { // the disk has only one of the two texts
		load = rulesRecord.loadCopy
	}
	next.at, err = restore(c.at, c.parts, next.parts, load)
	if err != nil {
		return Result{}, err
	}
	record := next.at.Since(c.Position())
	differences := render.Differences(record)
	if event.Has[event.RulesChanged](record.Net) {
		differences = render.Rules(next.at.Rules.Model())
	}
	return Result{Text: render.Join(render.Travelled(c.Verb == command.Undo, entries), differences), Record: record, change: next}, nil
}

// cross moves a change's head and parts over some entries, and lists those. A command that waits counts as the first.
func (c call) cross(next *change, steps int) (entries []*journal.Entry, err error) {
	next.head.Redo = slices.Clone(next.head.Redo)
	if c.Waiting != nil {
		entries = append(entries, c.waitingEntry())
	}
	for len(entries) < steps {
		id := next.head.next(c.Verb)
		switch {
		case c.ctx.Err() != nil:
			return nil, engine.ErrCancelled
		case id == 0 && entries == nil:
			return nil, fmt.Errorf("there is nothing to %s", c.Verb)
		case id == 0:
			return nil, fmt.Errorf("you can %s only %s; give %d or fewer", c.Verb, words.Count(len(entries), "command"), len(entries))
		}
		e, err := c.store.Entry(id)
		if err != nil {
			return nil, err
		}
		maps.Copy(next.parts, next.head.cross(c.Verb, e))
		entries = append(entries, e)
	}
	return entries, nil
}

// rereadAFile reports whether a step brought in a new text of a rule file that was in force already.
func rereadAFile(e *journal.Entry) bool {
	var before, after rulesRecord
	if json.Unmarshal(e.Before[rulesPart], &before) != nil || json.Unmarshal(e.After[rulesPart], &after) != nil {
		return false
	}
	for path, text := range before.Files {
		if after.Files[path] != nil && !bytes.Equal(text, after.Files[path]) {
			return true
		}
	}
	return false
}

// amend plays a corrected chain of steps beside the one that it is to replace, and then moves the table over to it in
// one entry, which undo takes back like any other.
func (c call) amend(step *command.Step) (Result, error) {
	old, err := c.stepsFrom(step.Words.String())
	if err != nil {
		return Result{}, err
	}
	var corrected []string
	for _, part := range step.Body {
		corrected = append(corrected, part.Text)
	}
	b := &branch{change: change{line: step.Text, parts: maps.Clone(c.parts)}, draft: c.draft, codec: c.codec}
	err = c.replay(b, old, strings.Join(corrected, "; "))
	if err != nil {
		return Result{}, err
	}
	for name := range c.parts {
		if b.parts[name] == nil {
			b.parts[name] = nil // a change must list what is gone
		}
	}
	id, first, record := b.head.Last+1, b.entries[0], b.at.Since(c.at)
	e := &journal.Entry{
		ID: id, Kind: journal.Amendment, Number: b.head.Number, Previous: c.head.At, Basis: b.head.At, Place: id,
		Line: step.Text, Reply: "it was: " + old[0].Line, Record: first.Record, Why: first.Why,
	}
	e.Before, e.After = c.parts.Difference(b.parts)
	text := render.Amended(b.entries, record)
	b.moveTo(b.at, e)
	return Result{Text: text, Record: record, change: &b.change}, nil
}

// stepsFrom lists the step with a number and those after it, if they are all sound.
func (s *Session) stepsFrom(typed string) ([]*journal.Entry, error) {
	number, _ := strconv.Atoi(typed) // no step is numbered 0
	if number < 1 || number > s.head.Number {
		return nil, noSuchStep(typed)
	}
	entries, err := s.chain(number)
	if slices.ContainsFunc(entries, func(e *journal.Entry) bool { return e.Lost }) {
		return nil, journal.ErrLost
	}
	return slices.DeleteFunc(entries, func(e *journal.Entry) bool { return e.Kind != journal.Step }), err
}

// A branch is a change that plays old steps again. It has all the parts, and not only those that differ.
type branch struct {
	change
	draft *commands.Draft
	codec codec
}

// replay plays old steps again, the first as corrected, each with its own dice, answers and rules. Only the first may
// use faces that the GM has queued. A correction that changes the rule files holds until a later step changes them.
func (s *Session) replay(b *branch, old []*journal.Entry, corrected string) error {
	rules := s.playedBy(old)
	err := s.rewind(b, old, rules[0])
	if err != nil {
		return cannotReplay(old[0], err)
	}
	err = b.play(journal.Entry{Line: corrected, Place: old[0].Place, Faces: old[0].Faces, Answers: old[0].Answers}, true)
	if err != nil {
		return err
	}
	otherRules := old[0].After[rulesPart] != nil || b.entries[0].After[rulesPart] != nil
	for i := 1; i < len(old); i++ {
		if !otherRules {
			err = b.moveUnder(rules[i], rulesRecord.loadCopy)
		}
		if err != nil {
			return cannotReplay(old[i], err)
		}
		err = b.playLater(*old[i])
		if err != nil {
			return fmt.Errorf("with that change, command %d (%s) would fail, so nothing was amended: %w", old[i].Number, words.Clip(old[i].Line, 80), err)
		}
		otherRules = otherRules && old[i].After[rulesPart] == nil
	}
	if otherRules {
		return nil
	}
	return b.moveUnder(s.parts[rulesPart], func(_ rulesRecord, settings map[string]string) (position.Rules, error) {
		return s.at.Rules.WithSettings(settings)
	})
}

func cannotReplay(e *journal.Entry, err error) error {
	return fmt.Errorf("command %d was played by rules that this version cannot load, so nothing was amended: %s", e.Number, words.Clip(err.Error(), 300))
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

// rewind starts a branch before some steps, under the rules of the first. The dice stay as they are now.
func (s *Session) rewind(b *branch, steps []*journal.Entry, rules json.RawMessage) (err error) {
	rewound := state.Parts{}
	for _, e := range slices.Backward(steps) {
		maps.Copy(rewound, e.Before)
	}
	delete(rewound, dicePart)
	rewound[rulesPart] = rules
	if bytes.Equal(rules, s.parts[rulesPart]) {
		delete(rewound, rulesPart)
	}
	b.head = head{At: steps[0].Basis, Number: steps[0].Number - 1, Last: s.head.Last, Waits: s.head.Waits}
	b.parts.Patch(rewound)
	b.at, err = restore(s.at, s.parts, rewound, rulesRecord.loadCopy)
	return err
}

// playLater is for a step after the corrected one.
func (b *branch) playLater(was journal.Entry) error {
	b.draft.RulesAsBefore = func(settings map[string]string) (position.Rules, error) {
		if was.After[rulesPart] == nil {
			return b.at.Rules, nil
		}
		return loadPart(was.After[rulesPart], settings, rulesRecord.loadCopy)
	}
	if was.Rules == nil && strings.HasPrefix(strings.ToLower(was.Line), "choose") && !strings.Contains(was.Line, " for ") {
		// Before format 3 a step did not say which question it answered, but it was the oldest.
		who, choice := state.OldestQuestion(was.Before)
		was.Settled = []journal.Settled{{Who: b.at.State.Name(who), Choice: choice}}
	}
	return b.play(was, false)
}

// play adds a step in the place of an old one. Unless it usesQueue, the faces that the GM has queued are left for later.
func (b *branch) play(was journal.Entry, usesQueue bool) error {
	steps, err := command.ParseBare(was.Line)
	if err != nil {
		return err
	}
	from := b.at
	from.Dice.Replay = replayOf(was.Faces)
	if !usesQueue {
		from.Dice.Queue = nil
	}
	o, err := b.draft.Perform(from, steps, was)
	if err != nil {
		return err
	}
	if !usesQueue {
		o.Dice.Queue = b.at.Dice.Queue
	}
	o.Dice.Replay = nil
	b.parts.Patch(b.addStep(o, b.parts, b.codec.encode(o.Position, &b.at)))
	return nil
}

func replayOf(faces [][3]int64) (replay []engine.Face) {
	for _, f := range faces {
		replay = append(replay, engine.Face{Die: dice.Die{Low: f[0], High: f[1]}, Face: f[2]})
	}
	return replay
}

// moveUnder has a branch go on under a rules part, as the table did when its rule files were edited.
func (b *branch) moveUnder(part json.RawMessage, load rulesLoader) error {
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
	b.parts.Patch(b.codec.encode(b.at, &before))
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
