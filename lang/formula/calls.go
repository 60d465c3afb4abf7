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
			return &Node{Op: OpFormula, Type: formula.Type(), Index: formula.Index, Name: call.name, Args: c.arguments(formula, call, "formula"), At: call.at}
		}
		if action, ok := c.Schema.Actions[call.name]; ok {
			c.record(Use{At: call.at, Kind: "action", Name: call.name})
			node := &Node{Op: OpCall, Type: action.Type(), Index: action.Index, Name: call.name, Args: c.arguments(action, call, "action"), At: call.at}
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

// arguments types what a call gives: values in order, then perhaps a map of values by name. The result has one for
// each param up to the last that is given, and nil for those that are left out.
func (c *Checker) arguments(callee *Signature, call call, kind string) []*Node {
	inOrder := slices.DeleteFunc(slices.Clone(callee.Params), func(param Field) bool { return param.ByName })
	usage := func() string { return call.name + "(" + strings.Join(FieldNames(inOrder), ", ") + ")" }
	values, named := splitNamed(call.args, inOrder)
	if len(values) > len(inOrder) {
		c.recordOnly(values...)
		if i := slices.IndexFunc(callee.Params, func(param Field) bool { return param.ByName }); i >= 0 {
			return []*Node{c.fail(call.at, "%s is given too many values; write it as %s, and give a param with words by name, as in { %s = … }", call.name, usage(), callee.Params[i].Name)}
		}
		return []*Node{c.fail(call.at, "%s is given too many values; write it as %s", call.name, usage())}
	}
	args := make([]*Node, len(callee.Params))
	for i, param := range callee.Params {
		if !param.ByName && len(values) > 0 {
			args[i], values = c.argument(values[0], param), values[1:]
		}
	}
	for _, entry := range named {
		pair, _ := entry.(*ast.PairNode)
		name, ok := c.quoted(pair.Key, "the name of the param")
		if !ok {
			return []*Node{{At: call.at}}
		}
		param := c.field(&Node{Op: OpGiven, At: c.span(pair.Key)}, callee.Params, name, call.name)
		switch {
		case param.Op != OpGiven:
			return []*Node{param}
		case args[param.Index] != nil:
			return []*Node{c.fail(param.At, "%s is given its %s twice; keep one of the two", call.name, name)}
		}
		c.record(Use{At: param.At, Kind: "param", Name: name, Type: param.Type, Owner: kind + "." + call.name})
		args[param.Index] = c.argument(pair.Value, callee.Params[param.Index])
	}
	for i, param := range callee.Params {
		if args[i] == nil && !param.Optional {
			return []*Node{c.fail(call.at, "%s is missing its %s; write it as %s", call.name, param.Name, usage())}
		}
	}
	for len(args) > 0 && args[len(args)-1] == nil {
		args = args[:len(args)-1]
	}
	return args
}

// splitNamed takes the map of values by name off the end of a call. A map with a name, where a row can stand, is a row.
func splitNamed(args []ast.Node, inOrder []Field) (values, named []ast.Node) {
	if len(args) == 0 {
		return nil, nil
	}
	last := len(args) - 1
	closing, isMap := args[last].(*ast.MapNode)
	if !isMap {
		return args, nil
	}
	hasName := slices.ContainsFunc(closing.Pairs, func(entry ast.Node) bool {
		key, ok := entry.(*ast.PairNode).Key.(*ast.StringNode)
		return ok && key.Value == "name"
	})
	if hasName && last < len(inOrder) && inOrder[last].Type.Kind == Name {
		return args, nil
	}
	return args[:last], closing.Pairs
}

func (c *Checker) argument(tree ast.Node, param Field) *Node {
	arg := c.expect(tree, param.Type)
	if arg.Op == OpConst && arg.Type.Is(Name) && arg.Value.N != 0 && param.Among != nil && !slices.Contains(param.Among, arg.Value.Index()) {
		return c.fail(arg.At, "%s must be %s", param.Name, words.Or(arg.Type.Set.Names(param.Among...)))
	}
	return arg
}
