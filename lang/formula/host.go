package formula

// A Host is a Compiler and its only Run in one. It suits a caller that has no closures to share.
type Host interface {
	// Compile compiles any node. For an operation on values alone it calls Pure.
	Compile(*Node) Code
	Run
}

// Code is a Closure that belongs to one Host.
type Code func(Vars) Value

// Pure is Compiler.Pure for a Host.
func Pure(h Host, n *Node) Code {
	compile := Compiler[Host](func(arg *Node) Closure[Host] {
		code := h.Compile(arg)
		return func(_ Host, vars Vars) Value { return code(vars) }
	})
	closure := compile.Pure(n)
	return func(vars Vars) Value { return closure(h, vars) }
}
