package engine

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
)

// Caveats is what a reader of a fight's figures should know about how tactics played it.
type Caveats struct {
	// Ignored has, for each fighter, what they have that the fight makes no use of.
	Ignored map[int64][]string
	// Assumed is what the rules take for granted, each thing once.
	Assumed []string
}

// Caveats gives what the rules say that they ignore and assume, and adds each feature and item that has to be used to do
// anything, if no rule of a fight uses it.
func (t *tactics) Caveats(sides Sides) Caveats {
	x, rules := t.x, t.x.Program.Rules
	t.takeSides(sides) // what is ignored may depend on who the foes are
	caveats, used := Caveats{Ignored: map[int64][]string{}}, usedInFights(rules)
	fighters := slices.Concat(sides[0], sides[1])
	for _, text := range t.textsAbout(fighters, rules.Assumed) {
		caveats.Assumed = appendNew(caveats.Assumed, text)
	}
	for _, id := range fighters {
		var ignored []string
		for _, text := range t.textsAbout([]int64{id}, rules.Ignored) {
			name, _, _ := strings.Cut(text, ":")
			ignored = appendNew(ignored, name)
		}
		for _, f := range x.Characters[id].Features {
			if feature := rules.Features[f.Feature]; feature.Rules != nil && !feature.Hidden && !used[&feature.Body] {
				ignored = appendNew(ignored, x.Program.featureLabel(&f))
			}
		}
		for _, stack := range x.Characters[id].Items {
			if item := rules.Items[stack.Item]; item.Rules != nil && !used[&item.Body] {
				ignored = appendNew(ignored, item.Label)
			}
		}
		caveats.Ignored[id] = ignored
	}
	return caveats
}

func (t *tactics) textsAbout(ids []int64, lists []*model.Formula) (texts []string) {
	for _, list := range lists {
		for _, id := range ids {
			for _, entry := range t.x.evalFor(id, list.About, list.Value, list.Slots).List() {
				texts = append(texts, entry.Text())
			}
		}
	}
	return texts
}

func appendNew(texts []string, text string) []string {
	if text == "" || slices.ContainsFunc(texts, func(other string) bool { return strings.EqualFold(other, text) }) {
		return texts
	}
	return append(texts, text)
}

// A reach is the blocks that can run in a fight that nobody types.
type reach struct {
	rules  *model.Ruleset
	bodies map[*model.Body]bool
}

// usedInFights follows the tactics and the hooks through all that they call. A feature or an item counts as used if one
// of those names it, other than to give or take it.
func usedInFights(rules *model.Ruleset) map[*model.Body]bool {
	r := reach{rules, map[*model.Body]bool{}}
	hooks := slices.Clone(rules.On)
	for _, c := range rules.Conditions {
		hooks = append(hooks, c.On...)
	}
	for _, f := range rules.Features {
		hooks = append(hooks, f.On...)
	}
	for _, hook := range hooks {
		r.body(&hook.Body)
	}
	for _, tactic := range rules.Tactics {
		r.body(&tactic.Body)
	}
	return r.bodies
}

func (r reach) body(b *model.Body) {
	if r.bodies[b] {
		return
	}
	r.bodies[b] = true
	for _, rule := range b.Rules {
		r.expression(rule.Each)
		r.expression(rule.Do)
	}
}

func (r reach) expression(n *formula.Node) {
	if n == nil || n.Op == formula.OpGrant || n.Op == formula.OpRevoke || n.Op == formula.OpGive {
		return
	}
	switch schema := r.rules.Schema; {
	case n.Op == formula.OpFormula:
		r.expression(r.rules.Formulas[n.Index].Value)
	case n.Op == formula.OpCall:
		action := r.rules.Actions[n.Index]
		r.body(&action.Body)
		for _, step := range action.During {
			r.body(&step.Body)
		}
	case n.Op == formula.OpAsk:
		for _, answer := range r.rules.Choices[n.Index].Defaults {
			r.body(&answer.Body)
		}
	case n.Op == formula.OpConst && n.Type.Set == schema.Items:
		for _, item := range membersIn(n.Value) {
			r.body(&r.rules.Items[item].Body)
		}
	case n.Op == formula.OpConst && n.Type.Set == schema.Features:
		for _, member := range membersIn(n.Value) {
			if like := schema.FeatureLike[member]; like >= 0 {
				r.body(&r.rules.Features[like].Body)
			}
		}
	}
	for _, arg := range n.Args {
		r.expression(arg)
	}
}

// membersIn gives the positions in their set of a name, or of a list of them.
func membersIn(v formula.Value) (members []int) {
	for _, name := range append([]formula.Value{v}, v.List()...) {
		if name.List() == nil && name.Index() >= 0 {
			members = append(members, name.Index())
		}
	}
	return members
}
