package engine

import (
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
)

// A codeCache is the code that one Execution has compiled. The walker enters it wherever it would run a block or an
// expression of the ruleset, and the code calls the walker back for whatever is seldom done.
type codeCache struct {
	x *Execution
	// assumptions is nil for code that is good for any table.
	*assumptions
	// reader works out constants.
	reader *Reader
	// workLeft counts down the nodes that are compiled. Past 0 the rest is left to the walker, so that no rules can make
	// compiling cost much time or memory.
	workLeft int
	// instructions is the block of memory in which the next ones are put, so that code which runs together lies together.
	instructions []instruction
	// Under the assumptions, sources has what may modify each stat that code has read, and steps what may join at each junction.
	sources [][]source
	steps   map[*junction][]*joinedStep

	routines    []*entryPoint // by number
	expressions map[*formula.Node]*entryPoint
	characters  [64]*characterCode // by id
}

func newCodeCache(x *Execution, a *assumptions) *codeCache {
	const mostWork = 1_000_000
	b := &codeCache{
		x: x, assumptions: a, reader: x.Read(), workLeft: mostWork, sources: make([][]source, len(x.Program.stats)), steps: map[*junction][]*joinedStep{},
		routines: make([]*entryPoint, len(x.Program.routines)), expressions: map[*formula.Node]*entryPoint{},
	}
	if a != nil {
		b.reader.Reread(a.start)
	}
	return b
}

// Compile has the commands that follow run as compiled code. That pays for a caller that plays thousands and records none.
func (x *Execution) Compile() {
	if x.generalCode == nil {
		x.generalCode = newCodeCache(x, nil)
	}
	x.code, x.assumed = x.generalCode, nil
}

func (b *codeCache) compilerAt(start **instruction) *compiler {
	return &compiler{codeCache: b, path: path{exits: []**instruction{start}}}
}

// A callSite compiles its code when play first comes to it, once for each set of values that its keys have. Those are the
// arguments that decide most of what follows: who acts, on whom, and with what.
type callSite struct {
	cache *codeCache
	// general is for any values, if there are no keys or too many variants.
	general *variant
	// keyValues is where the values of the keys are, and keys their positions among args.
	keyValues []*formula.Value
	keys      []int
	args      []operand
	compile   func(c *compiler, args []operand) operand
	// variants are chained by a hash of their keys.
	variants [64]*variant
	count    int
}

const mostKeys = 4

type variant struct {
	key    [mostKeys]formula.Value
	next   *variant
	start  *instruction
	result *formula.Value
}

// newCallSite makes one whose arguments are a frame, of which some variables are read.
func (b *codeCache) newCallSite(frame []operand, read []*formula.Node, compile func(*compiler, []operand) operand) *callSite {
	s := &callSite{cache: b, args: frame, compile: compile}
	for _, v := range read {
		arg := frame[v.Index]
		isTelling := v.Type.Is(formula.Name) || v.Type.Is(formula.Dice) || v.Type.Is(formula.Character) || v.Type.Is(formula.Number) && arg.isFew
		if isTelling && b.assumptions != nil && !arg.isConstant && len(s.keys) < mostKeys {
			s.keys, s.keyValues = append(s.keys, v.Index), append(s.keyValues, arg.at)
		}
	}
	return s
}

func (s *callSite) run() formula.Value {
	x := s.cache.x
	if !x.OK() {
		return done
	}
	v := s.find()
	isStopped := x.follow(v.start)
	if isStopped {
		x.flow = stopped
	}
	return *v.result
}

func (s *callSite) find() *variant {
	const mostVariants = 40
	if s.keys == nil && s.general != nil {
		return s.general
	}
	var hash int64
	for _, key := range s.keyValues {
		hash = 11*hash + key.N
	}
	chain := &s.variants[hash&int64(len(s.variants)-1)]
search:
	for v := *chain; v != nil; v = v.next {
		for i, key := range s.keyValues {
			if !key.Equal(v.key[i]) {
				continue search
			}
		}
		return v
	}
	if s.keys != nil && s.count < mostVariants {
		s.count++
		*chain = s.newVariant(s.keys, *chain)
		return *chain
	}
	if s.general == nil {
		s.general = s.newVariant(nil, nil)
	}
	return s.general
}

func (s *callSite) newVariant(keys []int, next *variant) *variant {
	v, args := &variant{next: next}, slices.Clone(s.args)
	for i, key := range keys {
		args[key] = constant(*args[key].at)
		v.key[i] = *args[key].at
	}
	c := s.cache.compilerAt(&v.start)
	v.result = s.compile(c, args).at
	for _, c.path = range c.stops {
		c.linkTo(markedEnd)
	}
	return v
}

// An entryPoint is a call site that the walker enters, with the arguments in one of its frames.
type entryPoint struct {
	*callSite
	inputs, outputs []link
	// isBusy is set while its code runs. That has room for only one run's values, so any within it is left to the walker.
	isBusy bool
}

// newEntryPoint makes one for a frame of which the code reads some variables, and leaves others for the walker to read.
func (b *codeCache) newEntryPoint(about *model.About, slots int, read, left []*formula.Node, compile func(*compiler) operand) *entryPoint {
	e, frame := &entryPoint{}, zeros(slots)
	for _, v := range read {
		frame[v.Index] = variable()
		e.inputs = append(e.inputs, link{v.Index, frame[v.Index].at})
	}
	for _, v := range left {
		e.outputs = append(e.outputs, link{v.Index, new(formula.Value)})
	}
	e.callSite = b.newCallSite(frame, read, func(c *compiler, frame []operand) operand {
		c.begin(about, frame)
		result := compile(c)
		c.leave(e.outputs)
		for i := range c.stops {
			c.path = c.stops[i]
			c.leave(e.outputs)
			c.stops[i] = c.path
		}
		return result
	})
	return e
}

// leave copies some variables to where the walker will look for them.
func (c *compiler) leave(outputs []link) {
	for i := 0; i < len(outputs) && c.isReachable(); i++ {
		c.copy(operand{at: outputs[i].at}, c.vars[outputs[i].slot])
	}
}

func (e *entryPoint) enter(frame formula.Vars) formula.Value {
	e.isBusy = true
	load(e.inputs, frame)
	v := e.run()
	if e.cache.x.flow != failed {
		store(e.outputs, frame)
	}
	e.isBusy = false
	return v
}

// runBlock runs a block's code if there is any to be had, and otherwise walks it.
func (x *Execution) runBlock(r *routine, frame formula.Vars) {
	b := x.code
	if b != nil && b.routines[r.number] == nil {
		b.routines[r.number] = b.newEntryPoint(r.block, max(1, r.Slots), r.inputs(), r.outputs(), func(c *compiler) operand { return c.routine(r) })
	}
	if b == nil || b.routines[r.number].isBusy {
		r.walk(x, frame)
	} else {
		b.routines[r.number].enter(frame)
	}
}

// runExpression is runBlock for an expression.
func (x *Execution) runExpression(n *formula.Node, frame formula.Vars) formula.Value {
	if x.code == nil {
		return x.Eval(n, frame)
	}
	e := x.code.expressions[n]
	if e == nil {
		e = x.code.newEntryPoint(nil, len(frame), slotsReadBy(n), nil, func(c *compiler) operand { return c.value(n) })
		x.code.expressions[n] = e
	}
	if e.isBusy {
		return x.Eval(n, frame)
	}
	return e.enter(frame)
}

// characterCode is the code that is compiled for one character. It needs no frame, and often comes to nothing.
type characterCode struct {
	prechecks []precheck  // like routines
	events    []eventCode // by event
	// tactics is those that could ever fit, once that is known.
	tactics []*tactic
}

// codeFor gives nil if what is done for a character is to be walked.
func (x *Execution) codeFor(id int64) *characterCode {
	b := x.code
	if b == nil || id < 0 || id >= int64(len(b.characters)) || !x.OK() {
		return nil
	}
	if b.characters[id] == nil {
		b.characters[id] = &characterCode{prechecks: make([]precheck, len(b.routines)), events: make([]eventCode, len(x.Program.listeners))}
	}
	return b.characters[id]
}

// A precheck is the code of a block's when.
type precheck struct {
	start *instruction
	// ifYes is the verdict if the code comes to its markedEnd. It is never wouldNot, once the code is compiled.
	ifYes verdict
}

// A verdict is the answer to whether a block would run.
type verdict int64

const (
	wouldNot verdict = iota
	would
	might
)

// wouldRun reports whether a character bears a hook, a threshold or a tactic, and its when holds. Every turn asks about many,
// and nearly always the answer is no.
func (x *Execution) wouldRun(r *routine, id int64) verdict {
	code := x.codeFor(id)
	if code == nil {
		return might
	}
	if p := x.precheckOf(code, r, id); x.follow(p.start) {
		return p.ifYes
	}
	return wouldNot
}

func (x *Execution) precheckOf(code *characterCode, r *routine, id int64) *precheck {
	p := &code.prechecks[r.number]
	if p.ifYes == wouldNot {
		p.ifYes = x.code.compilerAt(&p.start).precheck(r, constant(formula.Int(id)))
	}
	return p
}

// tacticsOf lists in order the tactics that may fit a character.
func (x *Execution) tacticsOf(id int64) []*tactic {
	code := x.codeFor(id)
	if code == nil {
		return x.Program.tactics
	}
	if code.tactics == nil {
		code.tactics = slices.DeleteFunc(slices.Clone(x.Program.tactics), func(t *tactic) bool { return x.precheckOf(code, t.routine, id).start == nil })
	}
	return code.tactics
}

// eventCode is the code of all the hooks on one event that belong to no feature, condition or item.
type eventCode struct {
	start              *instruction
	isCompiled, isBusy bool
}

// runGeneralHooks is runBlock for those. Timers, and the hooks on equipping, are left to the walker.
func (x *Execution) runGeneralHooks(event model.Event, id int64) {
	code, hooks := x.codeFor(id), x.Program.listeners[event].general
	if code == nil || code.events[event].isBusy || !x.isSettled() || event == model.Timer || event == model.Equipped || event == model.Unequipped {
		x.hooks.runDue(hooks, id)
		return
	}
	e := &code.events[event]
	if !e.isCompiled {
		x.code.compilerAt(&e.start).hooks(hooks, constant(formula.Int(id)))
		e.isCompiled = true
	}
	automatic, handed := x.rules.automatic, x.rules.handed
	e.isBusy, x.rules.automatic, x.rules.handed = true, true, nil
	x.follow(e.start)
	e.isBusy, x.rules.automatic, x.rules.handed = false, automatic, handed
}
