package bench

import (
	"fmt"
	"testing"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/vm"
	"github.com/hyperjumptech/grule-rule-engine/ast"
	"github.com/hyperjumptech/grule-rule-engine/builder"
	"github.com/hyperjumptech/grule-rule-engine/engine"
	"github.com/hyperjumptech/grule-rule-engine/pkg"
)

// The thresholds' tests, in a form that expr and grule both read. T is the target, and O the options.
var thresholds = [7]string{
	"T.HP <= 0 && !T.KO", "T.HP + T.Uncounted <= O.ScarAt", "T.HP + T.Uncounted <= O.MinorAt", "T.HP + T.Uncounted <= O.SeriousAt",
	"T.HP <= O.DeathAt", "T.Trauma && T.HP >= 0", "T.Junctioned && T.Guardians == 0",
}

type exprEnv struct {
	T *Fighter
	A *Attack
	O *Options
}

// onExprVM has each when and each value compiled once against a typed struct, and run on one reused VM. The
// effects are plain Go, which is to its advantage.
type onExprVM struct {
	plain
	vm         vm.VM
	env        *exprEnv
	attack     Attack
	rules      [][2]*vm.Program
	thresholds [7]*vm.Program
	fired      [7]bool
	dead, low  *vm.Program
}

func newOnExprVM(tb testing.TB) *onExprVM {
	tb.Helper()
	e := &onExprVM{plain: newPlain()}
	e.env = &exprEnv{&e.Fighter, &e.attack, &e.options}
	compile := func(text string) *vm.Program {
		program, err := expr.Compile(text, expr.Env(e.env))
		if err != nil {
			tb.Fatal(err)
		}
		return program
	}
	for _, rule := range [][2]string{
		{"A.Critical", "int(ceil(A.Amount * O.CriticalMultiplier))"},
		{"A.Margin > 0", "int(A.Amount + A.Margin)"},
		{"A.Soaked", "int(max(0, A.Amount - floor((A.BySpirit ? T.Spirit : T.Toughness) * (A.Pierces ? O.PiercingShare : 1))))"},
		{"A.Amount > T.HP && !(T.KO && T.HP <= 0)", "int(min(A.Amount, max(0, T.HP)))"},
	} {
		e.rules = append(e.rules, [2]*vm.Program{compile(rule[0]), compile(rule[1])})
	}
	for i, text := range thresholds {
		e.thresholds[i] = compile(text)
	}
	e.dead, e.low = compile("T.Dead"), compile("A.Amount > 0 && T.HP < 0")
	return e
}

func run[T any](e *onExprVM, program *vm.Program) T {
	out, err := e.vm.Run(program, e.env)
	if err != nil {
		panic(err)
	}
	return out.(T)
}

func (e *onExprVM) strike(i int) {
	e.attack = e.attacks[i]
	if run[bool](e, e.dead) {
		return
	}
	for _, rule := range e.rules {
		if run[bool](e, rule[0]) {
			e.attack.Amount = int64(run[int](e, rule[1]))
		}
	}
	e.HP -= e.attack.Amount
	if run[bool](e, e.low) {
		e.Bleeding, e.Trauma, e.DaysRested = true, true, 0
	}
	for again := e.attack.Amount > 0; again; {
		var on [7]bool
		for i, program := range e.thresholds {
			on[i] = run[bool](e, program)
		}
		again = e.examine(&on)
	}
}

// examine fires the first armed threshold that is true, re-arms those that are false, and reports whether one fired.
func (e *onExprVM) examine(on *[7]bool) bool {
	first := -1
	for i := range on {
		if !on[i] {
			e.fired[i] = false
		} else if !e.fired[i] && first < 0 {
			first = i
		}
	}
	if first >= 0 {
		e.fired[first] = true
		e.Fire(int64(first))
	}
	return first >= 0
}

// Fire does what a threshold does, by its position in the ruleset.
func (f *Fighter) Fire(threshold int64) {
	switch threshold {
	case 0:
		f.knockOut()
	case 1:
		f.Scarred = true
	case 2:
		f.Minor, f.Questions = true, f.Questions+1
	case 3:
		f.Serious, f.Questions = true, f.Questions+1
	case 4:
		f.Dead, f.Bleeding, f.AutoLife, f.Questions = true, false, false, 0
	case 5:
		f.Bleeding, f.Uncounted = false, 0
	case 6:
		f.Junctioned = false
	}
}

func (e *onExprVM) reset() {
	e.plain.reset()
	e.fired = [7]bool{}
}

// Salience puts the rules in order, and each retracts itself once it has had its turn.
const damageInGRL = `
rule Dead salience 100 { when T.Dead && A.Amount > 0 && !S.Wounded then Complete(); }
rule Critical salience 99 { when A.Critical then A.Amount = S.Up(A.Amount * O.CriticalMultiplier); Retract("Critical"); }
rule Margin salience 98 { when A.Margin > 0 then A.Amount = A.Amount + A.Margin; Retract("Margin"); }
rule Spirit salience 97 { when A.BySpirit then A.Amount = S.Max(0, A.Amount - T.Spirit); Retract("Spirit"); }
rule Pierce salience 97 { when A.Pierces then A.Amount = S.Max(0, A.Amount - S.Down(T.Toughness * O.PiercingShare)); Retract("Pierce"); }
rule Soak salience 97 { when A.Soaked && !A.BySpirit && !A.Pierces then A.Amount = S.Max(0, A.Amount - T.Toughness); Retract("Soak"); }
rule FirstBlow salience 96 { when !S.Wounded && A.Amount > T.HP && !(T.KO && T.HP <= 0) then A.Amount = S.Max(0, T.HP); Retract("FirstBlow"); }
rule Wound salience 95 { when !S.Wounded then T.HP = T.HP - A.Amount; S.Wounded = true; }
rule BelowZero salience 94 { when A.Amount > 0 && T.HP < 0 then T.Bleeding = true; T.Trauma = true; T.DaysRested = 0; Retract("BelowZero"); }
`

// Scratch is what the GRL needs beside the facts: arithmetic, and the armed state of the thresholds.
type Scratch struct {
	Wounded                    bool
	F0, F1, F2, F3, F4, F5, F6 bool
}

func (*Scratch) Max(a, b int64) int64 { return max(a, b) }
func (*Scratch) Down(x float64) int64 { return int64(x) }
func (*Scratch) Up(x float64) int64   { return int64(x + 0.999) }

type onGrule struct {
	plain
	attack    Attack
	scratch   Scratch
	engine    *engine.GruleEngine
	knowledge *ast.KnowledgeBase
	facts     ast.IDataContext
	tb        testing.TB
}

func newOnGrule(tb testing.TB) *onGrule {
	tb.Helper()
	g, text := &onGrule{plain: newPlain(), engine: engine.NewGruleEngine(), tb: tb}, damageInGRL
	for i, test := range thresholds {
		text += fmt.Sprintf("rule Fire%[1]d salience %[3]d { when !S.F%[1]d && %[2]s then S.F%[1]d = true; T.Fire(%[1]d); Changed(\"T.KO\"); }\n", i, test, 10-i)
		text += fmt.Sprintf("rule Arm%[1]d salience 20 { when S.F%[1]d && !(%[2]s) then S.F%[1]d = false; }\n", i, test)
	}
	library := ast.NewKnowledgeLibrary()
	err := builder.NewRuleBuilder(library).BuildRuleFromResource("damage", "1", pkg.NewBytesResource([]byte(text)))
	if err == nil {
		g.knowledge, err = library.NewKnowledgeBaseInstance("damage", "1")
	}
	if err != nil {
		tb.Fatal(err)
	}
	return g
}

func (g *onGrule) reset() {
	g.plain.reset()
	g.scratch, g.facts = Scratch{}, ast.NewDataContext()
	_, _, _, _ = g.facts.Add("T", &g.Fighter), g.facts.Add("A", &g.attack), g.facts.Add("O", &g.options), g.facts.Add("S", &g.scratch)
}

func (g *onGrule) strike(i int) {
	g.attack, g.scratch.Wounded = g.attacks[i], false
	if err := g.engine.Execute(g.facts, g.knowledge); err != nil {
		g.tb.Fatal(err)
	}
}
