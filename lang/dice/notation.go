package dice

import (
	"strconv"
	"strings"
)

// String writes the roll in one standard way, which Parse reads back: 2d6+9.
func (e *Expr) String() string {
	var out strings.Builder
	e.write(&out, 0)
	return out.String()
}

// bindings says how tightly each operator holds. A number or a pool has no operator and holds tightest.
var bindings = map[byte]int{'+': 1, '-': 1, '*': 2, '/': 2, 0: 3}

func (e *Expr) write(out *strings.Builder, needed int) {
	binding := bindings[e.op]
	if binding < needed {
		out.WriteByte('(')
		defer out.WriteByte(')')
	}
	switch {
	case e.pool != nil:
		out.WriteString(e.pool.text)
	case e.op == 0:
		out.WriteString(strconv.FormatInt(e.number, 10))
	default:
		e.left.write(out, binding)
		right := e.right
		if e.op == '+' && right.number < 0 {
			out.WriteString(strconv.FormatInt(right.number, 10))
			return
		}
		out.WriteByte(e.op)
		right.write(out, binding+1)
	}
}
