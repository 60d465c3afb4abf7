package play

import (
	"errors"
	"fmt"
	"regexp"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
)

// A Query is an expression typed at the prompt.
type Query struct {
	Node *formula.Node
	code formula.Code
	vars formula.Vars
	cost int
}

var apostrophe = regexp.MustCompile(`(\w)['’](\w)`)

// Query checks an expression against the characters now at the table. If it has a mistake, the command fails
// and the result is nil.
func (p *Player) Query(text string, want formula.Type) *Query {
	if p.refresh(); p.queries[text] != nil && (want.Kind == formula.Invalid || p.queries[text].Node.Type == want) {
		return p.queries[text]
	}
	scope := &formula.Scope{}
	checker := formula.Checker{Schema: p.Rules.Schema, Scope: scope, Character: p.character}
	node, problems := checker.Check(text, want)
	if problems != nil && apostrophe.MatchString(text) { // as in O'Hara.level, which expr takes for an open quote
		node, problems = checker.Check(apostrophe.ReplaceAllString(text, "${1}_$2"), want)
	}
	if problems != nil {
		p.Abort(errors.New(problems[0].Message))
		return nil
	}
	p.Spend(bindCost)
	p.queries[text] = &Query{node, p.Compile(node), make(formula.Vars, scope.Slots), node.Size()}
	return p.queries[text]
}

// character resolves a name in an expression, where _ stands for any space or punctuation.
func (p *Player) character(name string) (int64, error) {
	if person, ok := p.Roster.Find(name); ok {
		return person.ID, nil
	}
	var found []int64
	var spellings []string
	for _, id := range p.Everyone() {
		spelling := command.Identifier(p.Name(id))
		if spellings = append(spellings, spelling); words.Fold(spelling) == words.Fold(name) {
			found = append(found, id)
		}
	}
	switch len(found) {
	case 0:
		return 0, fmt.Errorf("no character named %s%s", words.Clip(name, 60), words.Suggest(name, spellings))
	case 1:
		return found[0], nil
	}
	return 0, fmt.Errorf("%s could be %s or %s; rename one of them", name, p.Name(found[0]), p.Name(found[1]))
}

// Value works out a query, which may be nil if the command has failed.
func (p *Player) Value(q *Query) formula.Value {
	if q == nil || !p.Spend(q.cost) {
		return formula.Value{}
	}
	return q.code(q.vars)
}

func (p *Player) expect(text string) {
	if q := p.Query(text, formula.Of(formula.Flag)); !p.Value(q).True() && p.OK() {
		p.Abort(fmt.Errorf("expected %s, but it is false%s", words.Clip(text, 300), p.Readings(q.Node, q.vars)))
	}
}

// CheckInvariants fails the command if an invariant of the ruleset is false for anyone, or if one of their
// stats cannot be worked out.
func (p *Player) CheckInvariants() {
	for _, id := range p.Everyone() {
		for stat := range p.Rules.Stats {
			p.Stat(id, stat)
		}
		for _, invariant := range p.Rules.Invariants {
			if !p.Formula(invariant, id).True() && p.OK() {
				vars := make(formula.Vars, invariant.Slots)
				vars[0] = formula.Int(id)
				p.Break(invariant.About, fmt.Errorf("an invariant is broken for %s%s", p.Name(id), p.Readings(invariant.Value, vars)))
			}
		}
	}
}
