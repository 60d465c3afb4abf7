package dice

import (
	"math"
	"strconv"
	"strings"
)

// String writes the roll in one standard way, which Parse reads back: 2d6+9.
func (e *Expr) String() string {
	var out strings.Builder
	e.write(&out, 0)
	return out.String()
}

// How tightly each operator holds. A number or a pool has no operator.
const tightest = 3

var bindings = map[byte]int{'+': 1, '-': 1, '*': 2, '/': 2, 0: tightest}

func (e *Expr) write(out *strings.Builder, needed int) {
	if e.label != "" {
		needed = tightest
		defer out.WriteString("[" + e.label + "]")
	}
	binding := bindings[e.op]
	if binding < needed {
		out.WriteByte('(')
		defer out.WriteByte(')')
	}
	switch {
	case e.pool != nil:
		out.WriteString(e.pool.String())
	case e.op == 0:
		out.WriteString(digits(e.number))
	default:
		e.left.write(out, binding)
		if e.op != '+' || e.right.number >= 0 {
			out.WriteByte(e.op)
		}
		e.right.write(out, binding+1)
	}
}

func digits(n int64) string { return strconv.FormatInt(n, 10) }

func (p *pool) String() string {
	text := strconv.Itoa(p.count) + p.die.String()
	for _, s := range p.steps {
		text += string(s.kind)
		switch s.kind {
		case atLeast:
			text += digits(s.on.low)
		case atMost:
			text += digits(s.on.high)
		case rerollOnce, rerollAll:
			text += s.on.String()
		case explode, compound:
			if s.on != exactly(p.die.High) {
				text += s.on.String()
			}
		}
	}
	text += p.selections
	if p.success != nil {
		text += "cs" + p.success.String()
	}
	return text
}

func (i interval) String() string {
	switch {
	case i.high == math.MaxInt64:
		return ">=" + digits(i.low)
	case i.low == math.MinInt64:
		return "<=" + digits(i.high)
	case i.low < 0: // a bare minus would be a subtraction
		return "==" + digits(i.low)
	}
	return digits(i.low)
}

func (i interval) inWords() string {
	switch {
	case i.high == math.MaxInt64:
		return digits(i.low) + " or more"
	case i.low == math.MinInt64:
		return digits(i.high) + " or less"
	}
	return digits(i.low)
}

// comparisons says in words how the pool's comparisons were read, since other tools take > to mean "or more".
func (p *pool) comparisons() []string {
	var said []string
	for _, s := range p.steps {
		switch s.kind {
		case rerollOnce:
			said = append(said, "rerolling "+s.on.inWords()+" once")
		case rerollAll:
			said = append(said, "rerolling every "+s.on.inWords())
		case explode, compound:
			if s.on != exactly(p.die.High) {
				said = append(said, "exploding on "+s.on.inWords())
			}
		case atLeast, atMost:
		}
	}
	if p.success != nil {
		said = append(said, "counting each "+p.success.inWords())
	}
	return said
}
