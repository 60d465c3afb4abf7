package commands

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/effects"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/journal"
	"github.com/houserule-dev/houserule/runtime/internal/render"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// A Plan is commands laid out as a flat list of moves, a repeat being jumps among them. Play runs them all in one
// execution. Odds run them one at a time on many states, and merge those that reach the same Cursor alike.
type Plan struct {
	// IsExpectation is set if a chance will be held to a range, for which odds must find the games that were not settled.
	IsExpectation bool

	moves   []move
	forcing bool // while the body of a force is being laid
}

// A move either does something and goes on to the next, or jumps.
type move struct {
	do     func(*Player, *engine.Execution)
	jump   func(*Player, *engine.Execution, Cursor) Cursor
	text   string
	forced bool
	// after is the move that follows the whole command, if this one is refused.
	after int
	// lap marks the end of a pass of a repeat.
	lap bool
}

// A Cursor is how far a game has got through a Plan. The zero Cursor is the start.
type Cursor struct {
	move int
	// passes is what is left of each repeat that is under way, or uncounted. It is replaced, never changed.
	passes []int64
	wait   engine.Wait
	// playout is the fight that is being played out.
	playout *engine.Playout
}

const uncounted = -1

// PlanOf lays out some commands.
func PlanOf(steps []*command.Step) *Plan {
	plan := &Plan{}
	plan.lay(steps)
	return plan
}

func (plan *Plan) layLine(line Line) *Plan {
	plan.lay(line.Steps)
	if line.cell != nil {
		plan.add(*line.cell)
	}
	return plan
}

func (plan *Plan) lay(steps []*command.Step) {
	for _, step := range steps {
		switch step.Form {
		case command.Repeat:
			layRepeat(plan, step)
		case command.Force:
			outer := plan.forcing
			plan.forcing = true
			plan.lay(step.Body)
			plan.forcing = outer
		default:
			plan.add(move{text: step.Text, do: func(p *Player, x *engine.Execution) { p.step(x, step) }})
		}
	}
}

// add appends a move, and returns its position.
func (plan *Plan) add(m move) int {
	m.forced = plan.forcing
	m.after = len(plan.moves) + 1
	plan.moves = append(plan.moves, m)
	return len(plan.moves) - 1
}

// notAloneError is the error for a command that cannot be part of another.
func notAloneError(step *command.Step) error {
	return fmt.Errorf("%s cannot be part of another command; type it on a line of its own", words.Quote(step.Text))
}

// Done reports whether a game has reached the end.
func (plan *Plan) Done(at Cursor) bool { return at.move == len(plan.moves) }

// Skip gives the cursor after a command that was refused.
func (plan *Plan) Skip(at Cursor) Cursor {
	return Cursor{move: plan.moves[at.move].after, passes: at.passes}
}

// IsOpenLap reports whether a game is about to go round a repeat again which only its until can end.
func (plan *Plan) IsOpenLap(at Cursor) bool {
	return plan.moves[at.move].lap && at.passes[len(at.passes)-1] == uncounted
}

// LowersCount reports whether the next move takes one off the cursor's Count.
func (plan *Plan) LowersCount(at Cursor) bool {
	return at.Count() > 0 && len(at.passes) == 1 && plan.moves[at.move].lap
}

// Blame names the command at which an error came about, if there is more than one.
func (plan *Plan) Blame(at Cursor, err error) error {
	if len(plan.moves) == 1 {
		return err
	}
	return fmt.Errorf("%s: %w", words.Quote(plan.moves[at.move].text), err)
}

// Count gives the passes that are left of the outermost repeat, or 0 if none is under way or it has no count.
func (c Cursor) Count() int64 {
	if len(c.passes) == 0 {
		return 0
	}
	return max(0, c.passes[0])
}

// WithCount gives the same place in the plan, with another Count if it has one.
func (c Cursor) WithCount(left int64) Cursor {
	if c.Count() > 0 && c.Count() != left {
		c.passes = slices.Concat([]int64{left}, c.passes[1:])
	}
	return c
}

// InPlayout reports whether a fight is being played out.
func (c Cursor) InPlayout() bool { return c.playout != nil }

// Unlimited gives the cursor with no last round to its fight, for a caller that counts the rounds itself.
func (c Cursor) Unlimited() Cursor {
	playout := *c.playout
	playout.LastRound = math.MaxInt64
	c.playout = &playout
	return c
}

// Key appends bytes that are equal for two cursors when they are, but for which round it is.
func (c Cursor) Key(key []byte, round int64) []byte {
	key = binary.AppendVarint(key, int64(c.move))
	for _, left := range c.passes {
		key = binary.AppendVarint(key, left)
	}
	key = binary.AppendVarint(key, c.wait.Left)
	if c.wait.Left > 0 {
		key = binary.AppendVarint(key, int64(cmp.Compare(round, c.wait.Round)))
		key = binary.AppendVarint(key, int64(c.wait.Turn))
	}
	if c.playout == nil {
		return append(key, 0)
	}
	return c.playout.Key(append(key, 1))
}

// What the work outside the engine is charged, in steps.
const (
	moveCost   = 80
	bindCost   = 4000
	targetCost = 16
)

// ErrEndless says that a repeat cannot end.
var ErrEndless = errors.New("this repeat never ends: its commands no longer change anything, and its until is still false")

// A Player makes the moves of plans. What a sentence or an expression means depends only on the rules and the names
// at the table, so it remembers that for as long as they stay the same. The zero Player is ready, for one goroutine.
type Player struct {
	program  *engine.Program
	bindings map[bindingKey]remembered[command.Binding]
	queries  map[queryKey]remembered[engine.Query]
	// ReadRound is set once an expression that it works out has the number of the round in it.
	ReadRound bool

	// If recording, settled lists the questions that choose has answered. settledBefore is that list from the first
	// time, for a step that is played again.
	recording              bool
	settled, settledBefore []journal.Settled
}

// remembered is a meaning with the names that it was found among. Each has its own, since a sample that adds a character
// goes from fewer names to more in every game.
type remembered[T any] struct {
	meaning *T
	names   *roster.Roster
}

func (a remembered[T]) holds(names *roster.Roster) bool {
	return a.meaning != nil && names.Same(a.names)
}

// A bindingKey has a subject only for a sentence that names none.
type bindingKey struct {
	step    *command.Step
	subject int64
}

type queryKey struct {
	text string
	want formula.Type
}

// Play makes all the moves of a plan.
func (p *Player) Play(x *engine.Execution, plan *Plan) {
	laps := map[int]engine.Progress{}
	for at := (Cursor{}); !plan.Done(at) && x.OK(); at = p.Move(x, plan, at) {
		if !plan.IsOpenLap(at) {
			continue
		}
		last, lapped := laps[at.move]
		if lapped && last == x.Progress() {
			x.Abort(ErrEndless)
		}
		laps[at.move] = x.Progress()
	}
}

// Move makes one move, and gives the cursor after it. The time or the fight that a sentence asks for
// passes in moves of its own.
func (p *Player) Move(x *engine.Execution, plan *Plan, at Cursor) Cursor {
	m := &plan.moves[at.move]
	x.Forcing = m.forced || x.Decisions.Forced
	x.Decisions.Unattended = len(at.passes) > 0 || at.wait.Left > 0 || at.playout != nil
	x.Tactics.ArePlaying = at.playout != nil
	switch {
	case m.jump != nil:
		return m.jump(p, x, at)
	case at.wait.Left > 0:
		at.wait = x.Time.Continue(at.wait)
	case at.playout != nil:
		at.playout = x.Tactics.Continue(at.playout)
	default:
		x.Spend(moveCost)
		if x.OK() {
			m.do(p, x)
		}
	}
	x.Settle()
	if at.wait.Left == 0 {
		at.wait = x.Time.Begin()
	}
	if at.playout == nil {
		at.playout = x.Tactics.Begin()
	}
	if at.wait.Left == 0 && at.playout == nil {
		at.move++
	}
	return at
}

// FinishPlayout makes all the moves that are left of the fight which is being played out.
func (p *Player) FinishPlayout(x *engine.Execution, plan *Plan, at Cursor) Cursor {
	x.Forcing = plan.moves[at.move].forced
	x.Tactics.Finish(*at.playout)
	at.playout = nil
	at.move++
	return at
}

// step plays a command that is a single move.
func (p *Player) step(x *engine.Execution, step *command.Step) {
	switch step.Form {
	case command.Plain:
		p.sentence(x, step)
	case command.Note:
		writeNote(x, step)
	case command.Expect:
		v, query := p.Eval(x, step.Expr, formula.Of(formula.Flag))
		if x.OK() && !v.True() {
			x.Abort(fmt.Errorf("expected %s, but it is false%s", words.Clip(step.Expr, 300), render.Readings(" (", x.Read().Readings(query), ")")))
		}
	default:
		x.Abort(notAloneError(step))
	}
}

func (p *Player) sentence(x *engine.Execution, step *command.Step) {
	bound, fresh, err := p.bind(x.Program, &x.State, step)
	if fresh {
		x.Spend(bindCost)
	}
	switch {
	case err != nil:
		x.Abort(err)
	case bound.Phrase.Verb == command.Choose:
		p.choose(x, bound)
	case sentences[bound.Phrase.Verb] == nil:
		x.Abort(notAloneError(step))
	default:
		for i, each := range bound.BySubject() {
			if i > 0 {
				x.Settle()
			}
			if x.OK() {
				sentences[bound.Phrase.Verb](x, each)
			}
		}
	}
}

// forgetUnless drops what was remembered under other rules.
func (p *Player) forgetUnless(program *engine.Program) {
	const mostKept = 1000
	if p.program != program || len(p.bindings)+len(p.queries) > mostKept {
		p.program = program
		p.bindings = map[bindingKey]remembered[command.Binding]{}
		p.queries = map[queryKey]remembered[engine.Query]{}
	}
}

// bind fits a sentence to a phrase, and reports whether it had to do the work.
func (p *Player) bind(program *engine.Program, game *state.State, step *command.Step) (bound *command.Binding, fresh bool, err error) {
	p.forgetUnless(program)
	for _, subject := range [...]int64{0, game.Fight.Acting()} {
		known := p.bindings[bindingKey{step, subject}]
		if known.holds(game.Roster) {
			return known.meaning, false, nil
		}
	}
	bound, err = command.NewBinder(program.Rules.Schema, game.Roster).Bind(step.Words, program.Phrases.Candidates(step.Words))
	if err != nil { // everyday wording, or what was probably meant, may be any phrase
		bound, err = binderAt(program, game).Bind(step.Words, program.Rules.Phrases)
	}
	key := bindingKey{step: step}
	if err == nil && bound.Implied {
		if passesTime(program.Rules, bound.Phrase) {
			return nil, true, errors.New("that time would pass for everyone, so say who does it")
		}
		key.subject = game.Fight.Acting()
	}
	p.bindings[key] = remembered[command.Binding]{bound, game.Roster}
	return bound, true, err
}

// passesTime reports whether a phrase moves the clock, and so is no part of one fighter's turn.
func passesTime(rules *model.Ruleset, phrase *command.Phrase) bool {
	return phrase.Verb == "" && effects.Of(rules, rules.Actions[phrase.Owner]).PassesTime
}

func binderAt(program *engine.Program, game *state.State) command.Binder {
	binder := command.NewBinder(program.Rules.Schema, game.Roster)
	binder.Everyday, binder.Acting = true, game.Fight.Acting()
	return binder
}

// binderOf reads sentences against the characters that are now at the table.
func binderOf(x *engine.Execution) command.Binder {
	return binderAt(x.Program, &x.State)
}

// Eval works out an expression typed at the prompt. If it has a mistake, the command fails and the query is nil.
func (p *Player) Eval(x *engine.Execution, text string, want formula.Type) (formula.Value, *engine.Query) {
	p.forgetUnless(x.Program)
	key := queryKey{text, want}
	if !p.queries[key].holds(x.Roster) {
		query, err := compileQuery(x, text, want)
		if err != nil {
			x.Abort(err)
			return formula.Value{}, nil
		}
		x.Spend(bindCost)
		p.queries[key] = remembered[engine.Query]{query, x.Roster}
	}
	query := p.queries[key].meaning
	p.ReadRound = p.ReadRound || query.ReadsRound
	return x.Answer(query), query
}

var apostrophe = regexp.MustCompile(`(\w)['’](\w)`)

func compileQuery(x *engine.Execution, text string, want formula.Type) (*engine.Query, error) {
	scope := &formula.Scope{}
	checker := formula.Checker{Schema: x.Program.Rules.Schema, Scope: scope, Character: func(name string) (int64, error) { return characterSpelt(x, name) }}
	node, problems := checker.Check(text, want)
	if problems != nil && apostrophe.MatchString(text) { // as in O'Hara.level, which expr takes for an open quote
		node, problems = checker.Check(apostrophe.ReplaceAllString(text, "${1}_$2"), want)
	}
	if problems != nil {
		return nil, problems[0].Err()
	}
	return x.Program.Query(node, scope.Slots), nil
}

// characterSpelt resolves a name in an expression, where _ stands for any space or punctuation.
func characterSpelt(x *engine.Execution, name string) (int64, error) {
	person, ok := x.Roster.Find(name)
	if ok {
		return person.ID, nil
	}
	var found []int64
	var spellings []string
	for _, id := range x.Everyone() {
		spelling := roster.Identifier(x.Name(id))
		spellings = append(spellings, spelling)
		if words.Fold(spelling) == words.Fold(name) {
			found = append(found, id)
		}
	}
	switch len(found) {
	case 0:
		return 0, fmt.Errorf("no character named %s%w", words.Clip(name, 60), words.Among(name, spellings))
	case 1:
		return found[0], nil
	}
	return 0, fmt.Errorf("%s could be %s or %s; rename one of them", name, x.Name(found[0]), x.Name(found[1]))
}

// layRepeat lays two moves around the body: one rolls the count, and one counts a pass. Each then tests for the end.
func layRepeat(plan *Plan, step *command.Step) {
	enter := len(plan.moves)
	nextPass := func(p *Player, x *engine.Execution, outer []int64, left int64) Cursor {
		if left == 0 || reached(p, x, step) {
			return Cursor{move: plan.moves[enter].after, passes: outer}
		}
		return Cursor{move: enter + 1, passes: append(slices.Clip(outer), left)}
	}
	plan.add(move{text: step.Text, jump: func(p *Player, x *engine.Execution, at Cursor) Cursor {
		return nextPass(p, x, at.passes, passesOf(x, step))
	}})
	plan.lay(step.Body)
	again := plan.add(move{text: step.Text, lap: true, jump: func(p *Player, x *engine.Execution, at Cursor) Cursor {
		last := len(at.passes) - 1
		left := at.passes[last]
		if left != uncounted {
			left--
		}
		return nextPass(p, x, at.passes[:last], left)
	}})
	plan.moves[enter].after = again + 1
}

// passesOf rolls how many times a repeat runs.
func passesOf(x *engine.Execution, step *command.Step) int64 {
	if len(step.Words.Tokens) == 0 {
		return uncounted
	}
	x.Spend(moveCost)
	arg, err := binderOf(x).Value(command.Slot{Field: formula.Field{Type: formula.Of(formula.Number)}}, step.Words)
	if err != nil {
		x.Abort(err)
		return 0
	}
	return countOf(x, arg, 0)
}

// reached reports whether a repeat's until is true.
func reached(p *Player, x *engine.Execution, step *command.Step) bool {
	if step.Expr == "" {
		return false
	}
	v, _ := p.Eval(x, step.Expr, formula.Of(formula.Flag))
	return v.True()
}
