package engine

import (
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
)

// An operand is where compiled code will find a value. If it is constant, the value is there already.
type operand struct {
	at         *formula.Value
	isConstant bool
	// isFew is set if it can have only a few values, as the cells of a table have.
	isFew bool
}

// smallNumbers are the commonest constants. Code that shares them stays in the processor's cache.
var smallNumbers = func() (numbers [128]formula.Value) {
	for n := range numbers {
		numbers[n] = formula.Int(int64(n))
	}
	return numbers
}()

func constant(v formula.Value) operand {
	if n := uint64(v.N); n < uint64(len(smallNumbers)) && v == smallNumbers[n] { //nolint:gosec // a negative number comes out too large
		return operand{&smallNumbers[n], true, true}
	}
	return operand{new(v), true, true}
}

func variable() operand { return operand{at: new(formula.Value)} }

var zero = constant(formula.Value{})

func zeros(count int) []operand { return slices.Repeat([]operand{zero}, count) }

func variables(count int) (all []operand) {
	for range count {
		all = append(all, variable())
	}
	return all
}

func (o operand) isSameAs(other operand) bool {
	return o == other || o.isConstant && other.isConstant && *o.at == *other.at
}

func areConstant(operands ...operand) bool {
	return !slices.ContainsFunc(operands, func(o operand) bool { return !o.isConstant })
}

// A path is a place that the code so far can reach, with what is known there. The zero path cannot be reached.
type path struct {
	// exits are the links that are to lead to the next instruction.
	exits []**instruction
	// vars has the block's params and lets. It is replaced, never changed, so that paths can share it.
	vars []operand
	// isSettled is set if nothing has acted since the thresholds were looked at.
	isSettled bool
}

// A compiler makes code in one pass, front to back. Setting a variable emits nothing: the variable only comes to stand for
// another operand, and is copied where paths join that disagree on it. That is static single assignment.
type compiler struct {
	*codeCache
	path
	// locals has the variables that cannot be set: the entries of loops, the lets of expressions and a formula's params.
	locals []operand
	// stops is the paths on which the block at hand has been stopped.
	stops []path
	rule  *model.About
	depth int // of the calls that are being compiled in place
	// last is the instruction that was emitted last.
	last *instruction
}

// begin starts on a block, with what its variables stand for.
func (c *compiler) begin(block *model.About, frame []operand) {
	c.vars, c.locals, c.stops, c.rule = frame, make([]operand, len(frame)), nil, block
}

func (c *compiler) isReachable() bool { return c.exits != nil }

// emit appends an instruction, and goes on from its next.
func (c *compiler) emit(made instruction) *instruction {
	if len(c.instructions) == cap(c.instructions) {
		c.instructions = make([]instruction, 0, 256)
	}
	c.instructions = append(c.instructions, made)
	in := &c.instructions[len(c.instructions)-1]
	in.rule = c.rule
	c.linkTo(in)
	c.last = in
	if c.isReachable() {
		c.exits = []**instruction{&in.next}
	}
	return in
}

func (c *compiler) linkTo(in *instruction) {
	for _, exit := range c.exits {
		*exit = in
	}
}

// result emits an instruction for its value.
func (c *compiler) result(in instruction) operand { return operand{at: &c.emit(in).value} }

// branch emits a test.
func (c *compiler) branch(in instruction) (yes, no path) {
	if !c.isReachable() {
		return yes, no
	}
	test := c.emit(in)
	yes, no = c.path, c.path
	no.exits = []**instruction{&test.otherwise}
	return yes, no
}

// known is branch for a test whose answer is a constant.
func (c *compiler) known(isTrue bool) (yes, no path) {
	if isTrue {
		return c.path, no
	}
	return yes, c.path
}

// call emits a call of a function that only works out a value.
func (c *compiler) call(f func() formula.Value) operand {
	return c.result(instruction{op: opCall, slow: f})
}

// do is call for a function that only keeps something for later.
func (c *compiler) do(f func()) {
	c.call(func() formula.Value {
		f()
		return done
	})
}

// act is call for a function that may change the table, or stop the block.
func (c *compiler) act(f func() formula.Value) operand {
	c.isSettled = false
	goesOn, isStopped := c.branch(instruction{op: opCall, slow: f})
	result := zero
	if goesOn.exits != nil {
		result = operand{at: &c.last.value}
	}
	c.path, c.stops = goesOn, append(c.stops, isStopped)
	return result
}

func (c *compiler) copy(to, from operand) {
	if to != from {
		c.emit(instruction{op: opCopy, a: from.at, b: to.at})
	}
}

func (c *compiler) read(slot int) operand {
	if c.locals[slot].at != nil {
		return c.locals[slot]
	}
	return c.vars[slot]
}

func (c *compiler) set(slot int, to operand) {
	if c.isReachable() {
		c.vars = slices.Clone(c.vars)
		c.vars[slot] = to
	}
}

// bind gives a local a value, until the function that it returns is called.
func (c *compiler) bind(slot int, to operand) (unbind func()) {
	outer := c.locals[slot]
	c.locals[slot] = to
	return func() { c.locals[slot] = outer }
}

// join makes one path of several. The caller gives up the slice.
func (c *compiler) join(paths ...path) (joined path) {
	paths = slices.DeleteFunc(paths, func(p path) bool { return p.exits == nil })
	switch len(paths) {
	case 0:
		return joined
	case 1:
		return paths[0]
	}
	joined = path{vars: slices.Clone(paths[0].vars), isSettled: true}
	var differing []int
	for slot, first := range joined.vars {
		if slices.ContainsFunc(paths[1:], func(p path) bool { return !p.vars[slot].isSameAs(first) }) {
			joined.vars[slot], differing = variable(), append(differing, slot)
			joined.vars[slot].isFew = !slices.ContainsFunc(paths, func(p path) bool { return !p.vars[slot].isFew })
		}
	}
	at := c.path
	for _, c.path = range paths {
		for _, slot := range differing {
			c.copy(joined.vars[slot], c.vars[slot])
		}
		joined.exits = append(joined.exits, c.exits...)
		joined.isSettled = joined.isSettled && c.isSettled
	}
	c.path = at
	return joined
}

// An outcome is a path on which an expression has some value.
type outcome struct {
	path
	value operand
}

// on compiles something on a path.
func (c *compiler) on(p path, compile func() operand) outcome {
	c.path = p
	if !c.isReachable() {
		return outcome{}
	}
	value := compile()
	return outcome{c.path, value}
}

// oneOf joins some outcomes, and gives the value of whichever comes about.
func (c *compiler) oneOf(outcomes ...outcome) operand {
	paths := make([]path, len(outcomes))
	for i, o := range outcomes {
		paths[i] = o.path
		paths[i].vars = append(slices.Clip(o.vars), o.value)
	}
	c.path = c.join(paths...)
	if !c.isReachable() {
		return zero
	}
	last := len(c.vars) - 1
	value := c.vars[last]
	c.vars = c.vars[:last]
	return value
}

// each compiles a body for each entry of a list, which is in a slot meanwhile. A short list that is constant needs no loop.
// The body is that of some nodes, which tell what variables it sets.
func (c *compiler) each(list operand, slot int, nodes []*formula.Node, body func()) {
	const mostUnrolled = 16
	defer c.bind(slot, zero)()
	if entries := list.at.List(); list.isConstant && len(entries) <= mostUnrolled {
		for i := 0; i < len(entries) && c.isReachable(); i++ {
			c.locals[slot] = constant(entries[i])
			body()
		}
		return
	}
	if !c.isReachable() {
		return
	}
	rest, carried := variable(), slotsSetBy(nodes...)
	c.copy(rest, list)
	for _, slot := range carried {
		cell := variable()
		c.copy(cell, c.vars[slot])
		c.set(slot, cell)
	}
	c.isSettled = false
	more, finished := c.branch(instruction{op: opNext, a: rest.at})
	next := c.last
	c.path, c.locals[slot] = more, operand{at: &next.value}
	body()
	if c.isReachable() {
		// One variable may have come to stand for another's cell, so none is written until all have been read.
		staged := make([]operand, len(carried))
		for i, slot := range carried {
			staged[i] = variable()
			c.copy(staged[i], c.vars[slot])
		}
		for i, slot := range carried {
			c.copy(more.vars[slot], staged[i])
		}
		c.linkTo(next)
	}
	c.path = finished
}

// inFrame is act for work that is left to the walker. That gets the variables in a frame, and may set some.
func (c *compiler) inFrame(sets []int, work func(formula.Vars)) {
	if !c.isReachable() {
		return
	}
	x, blank := c.x, make(formula.Vars, len(c.locals))
	var inputs, outputs []link
	for slot := range blank {
		if from := c.read(slot); from.isConstant {
			blank[slot] = *from.at
		} else {
			inputs = append(inputs, link{slot, from.at})
		}
	}
	for _, slot := range sets {
		c.set(slot, variable())
		outputs = append(outputs, link{slot, c.vars[slot].at})
	}
	c.act(func() formula.Value {
		frame := x.pushCopy(blank)
		store(inputs, frame)
		work(frame)
		load(outputs, frame)
		x.pop(frame)
		return done
	})
}

// A link ties a slot of one of the walker's frames to a value of compiled code.
type link struct {
	slot int
	at   *formula.Value
}

func store(links []link, frame formula.Vars) {
	for _, l := range links {
		frame[l.slot] = *l.at
	}
}

func load(links []link, frame formula.Vars) {
	for _, l := range links {
		*l.at = frame[l.slot]
	}
}

// walk leaves an expression to the walker.
func (c *compiler) walk(n *formula.Node) operand {
	x, result := c.x, variable()
	c.inFrame(slotsSetBy(n), func(frame formula.Vars) { *result.at = x.Eval(n, frame) })
	return result
}

// walking gives a function that walks one operation, once code has worked out its arguments.
func (c *compiler) walking(n *formula.Node, x *Execution) func() formula.Value {
	var inputs []link
	var withVariables func(n *formula.Node) *formula.Node
	withVariables = func(n *formula.Node) *formula.Node {
		changed := *n
		changed.Args = slices.Clone(n.Args)
		for i, arg := range n.Args {
			if arg != nil && arg.Op == formula.OpGiven {
				changed.Args[i] = withVariables(arg)
			} else if arg != nil {
				changed.Args[i] = &formula.Node{Op: formula.OpVar, Index: len(inputs), Type: arg.Type}
				inputs = append(inputs, link{len(inputs), c.value(arg).at})
			}
		}
		return &changed
	}
	n = withVariables(n)
	return func() formula.Value {
		frame := x.reserve(len(inputs))
		store(inputs, frame)
		v := x.Eval(n, frame)
		x.pop(frame)
		return v
	}
}

// needsNoCode reports whether compiling something would emit nothing, and not stop. It emits nothing either way.
func (c *compiler) needsNoCode(compile func(*compiler) operand) bool {
	var start *instruction
	trial := *c
	trial.exits, trial.stops = []**instruction{&start}, nil
	return compile(&trial).isConstant && start == nil && trial.stops == nil
}

// isConstant reports whether an expression comes to a constant with no code. n may be nil.
func (c *compiler) isConstant(n *formula.Node) bool {
	return c.needsNoCode(func(c *compiler) operand { return c.value(n) })
}
