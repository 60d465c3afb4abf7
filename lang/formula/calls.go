package formula

import (
	"maps"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/houserule-dev/houserule/lang/words"
)

type call struct {
	tree ast.Node
	name string
	args []ast.Node
	at   Span
}

func (c *Checker) call(call call) *Node {
	if !IsCore(call.name) {
		if formula, ok := c.Schema.Formulas[call.name]; ok {
			c.record(Use{At: call.at, Kind: "formula", Name: call.name})
			return &Node{Op: OpFormula, Type: formula.Type(), Index: formula.Index, Name: call.name, Args: c.arguments(formula, call), At: call.at}
		}
		if action, ok := c.Schema.Actions[call.name]; ok {
			c.record(Use{At: call.at, Kind: "action", Name: call.name})
			node := &Node{Op: OpCall, Type: action.Type(), Index: action.Index, Name: call.name, Args: c.arguments(action, call), At: call.at}
			return c.act(node, call)
		}
	}
	f, ok := functions[call.name]
	if !ok {
		c.recordOnly(call.args...)
		known := slices.Concat(slices.Sorted(maps.Keys(c.Schema.Actions)), slices.Sorted(maps.Keys(c.Schema.Formulas)), Functions())
		return c.fail(call.at, "there is no action, formula or function called %s%s", words.Quote(call.name), words.Among(call.name, known))
	}
	c.record(Use{At: call.at, Kind: "function", Name: call.name})
	if n := len(call.args); n < f.least || n > f.most {
		c.recordOnly(call.args...)
		return c.fail(call.at, "%s is given %s here; write it as %s", call.name, words.Count(n, "value"), f.usage)
	}
	node := f.check(c, &Node{Op: f.op, Type: Of(Effect), Name: call.name, At: call.at}, call.args)
	if node.Op.Acts() {
		return c.act(node, call)
	}
	return node
}

// act admits a call that rolls or changes something.
func (c *Checker) act(node *Node, call call) *Node {
	switch {
	case !c.Acting && c.Character != nil:
		return c.fail(call.at, "%s(…) cannot be used at the prompt; an expression here only reads", call.name)
	case !c.Acting:
		return c.fail(call.at, "%s(…) can only be used in a do or a let; tests and values must give the same answer each time", call.name)
	case c.acted[call.tree]: // expr reads a < x < b and x ?: y as if x were written twice
		return c.fail(call.at, "written this way, %s(…) would happen twice; put it in a let first", call.name)
	case c.acted == nil:
		c.acted = map[ast.Node]bool{}
	}
	c.acted[call.tree] = true
	return node
}

func (c *Checker) arguments(callee *Signature, call call) (args []*Node) {
	usage := func() string { return call.name + "(" + strings.Join(FieldNames(callee.Params), ", ") + ")" }
	if len(call.args) > len(callee.Params) {
		c.recordOnly(call.args...)
		return []*Node{c.fail(call.at, "%s is given too many values; write it as %s", call.name, usage())}
	}
	for i, param := range callee.Params {
		if i < len(call.args) {
			args = append(args, c.argument(call.args[i], param))
		} else if !param.Optional {
			return append(args, c.fail(call.at, "%s is missing its %s; write it as %s", call.name, param.Name, usage()))
		}
	}
	return args
}

func (c *Checker) argument(tree ast.Node, param Field) *Node {
	arg := c.expect(tree, param.Type)
	if arg.Op == OpConst && arg.Type.Is(Name) && arg.Value.N != 0 && param.Among != nil && !slices.Contains(param.Among, arg.Value.Index()) {
		return c.fail(arg.At, "%s must be %s", param.Name, words.Or(arg.Type.Set.Names(param.Among...)))
	}
	return arg
}
