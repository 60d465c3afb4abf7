package check

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
)

// This file builds what is typed to run an action: its phrases, the words of its params, and those that it borrows.

// words reads a param's words. One that only stands in another's, as kind does in "plus {extra} {kind}", is given by
// name too.
func (b *builder) words(p *model.Param, block, owner *syntax.Block) {
	p.Words = b.text(block, "words")
	p.Field.ByName = p.Words != "" || slices.ContainsFunc(owner.Children("param"), func(other *syntax.Block) bool {
		v := other.Get("words")
		return v != nil && v.At.File.Layer == block.At.File.Layer && strings.Contains(v.Text(), "{"+p.Name+"}")
	})
	switch {
	case p.Words != "" && owner.Kind != "action":
		b.report.Errorf(block.Get("words").At, "only the params of an action have words; take this out")
	case p.Field.ByName && !p.Field.Optional:
		b.report.Errorf(block.NameAt, "words can be left out, so %s needs a default; add one", p.Name)
	}
}

// lowestTyped is a param's min if it gives none. An amount that is the whole of its words has a sign.
func lowestTyped(p *model.Param) int64 {
	if strings.TrimPrefix(p.Words, "+") == "{"+p.Name+"}" {
		return math.MinInt64
	}
	return 0
}

func (b *builder) actionNamed(name string) *model.Action {
	sign := b.Schema.Actions[name]
	if sign == nil {
		return nil
	}
	return b.Actions[sign.Index]
}

// borrowWords gives an action the params with words of those that its words_of leads to.
func (b *builder) borrowWords(block *syntax.Block) {
	for _, v := range block.Get("words_of").List() {
		name := b.prose(v)
		b.info.refer(v.At, formula.Use{Kind: "action", Name: name})
		if b.actionNamed(name) == nil {
			b.report.Unknown(v.At, "action", name, slices.Sorted(maps.Keys(b.Schema.Actions)))
		}
	}
	action := b.actionNamed(block.Name)
	reached := []*model.Action{action}
	for i := 0; i < len(reached); i++ {
		for _, v := range blockOf(reached[i].About).Get("words_of").List() {
			if next := b.actionNamed(v.Text()); next != nil && !slices.Contains(reached, next) {
				reached = append(reached, next)
			}
		}
	}
	for _, lender := range reached[1:] {
		for _, p := range lender.Params {
			if p.Field.ByName && !lender.Borrows(p) {
				b.borrow(action, p)
			}
		}
	}
	b.Schema.Actions[action.Name].Params = fieldsOf(action.Params)
}

// borrow adds another action's param to an action. Its rules can read it, unless they have a let of that name or the
// default can only be worked out in the other action.
func (b *builder) borrow(action *model.Action, original *model.Param) {
	block, scope := blockOf(action.About), b.actionScopes[action]
	if i := slices.IndexFunc(action.Params, func(p *model.Param) bool { return p.Name == original.Name }); i >= 0 {
		b.report.Errorf(block.Get("words_of").At, "%s and %s have the same name, and this brings them together; rename one of them", action.Params[i].Address, original.Address)
		return
	}
	p, trial := new(*original), b.reader
	trial.report, trial.info, trial.typed = &syntax.Report{}, nil, map[*syntax.Value]*formula.Node{}
	alone := &formula.Scope{}
	p.Default = trial.read(alone, blockOf(p.About).Get("default"), p.Type)
	isHidden := slices.ContainsFunc(block.Children("let"), func(let *syntax.Block) bool { return let.Name == p.Name })
	if isHidden || p.Default.Broken() || alone.Slots > 0 {
		p.Slot, p.Default = scope.Reserve(), nil
	} else {
		p.Slot = scope.Declare(p.Name, p.Type, false).Slot
	}
	action.Params = append(action.Params, p)
}

// phrases builds an action's phrases, each ending in the words of its params.
func (b *builder) phrases(block *syntax.Block) {
	action, index := b.actionNamed(block.Name), b.Schema.Actions[block.Name].Index
	for _, v := range block.Get("phrases").List() {
		action.Phrases = b.phrase(action.Phrases, b.prose(v), v.At, action.Params, index)
	}
	for slot, p := range action.Params {
		if p.Words == "" {
			continue
		}
		at := blockOf(p.About).Get("words").At
		err := (&command.Phrase{Slots: slotsOf(action.Params)}).AddWords(slot, p.Words) // there may be no phrase to try
		for _, phrase := range action.Phrases {
			err = cmp.Or(err, phrase.AddWords(slot, p.Words))
		}
		twin := slices.IndexFunc(action.Params[:slot], func(other *model.Param) bool { return sameWords(other, p) })
		switch {
		case err != nil:
			b.report.Errorf(at, "%v", err)
		case twin >= 0:
			b.report.Errorf(at, "%s is typed in the same way, so a sentence could mean either; reword one of them", action.Params[twin].Address)
		}
	}
	command.AddVerbs(action.Phrases, action.Name, action.Aliases)
	b.Phrases = append(b.Phrases, action.Phrases...)
}

// sameWords reports whether two params are typed alike, as two amounts with only a sign are.
func sameWords(p, q *model.Param) bool {
	shape := func(p *model.Param) string {
		value := p.Type.String()
		if p.Type.Numeric() || p.Type.Is(formula.Dice) {
			value = "an amount"
		}
		return words.Fold(strings.ReplaceAll(strings.TrimPrefix(p.Words, "+"), "{"+p.Name+"}", "{"+value+"}"))
	}
	return shape(p) == shape(q)
}

// warnFlagsNeverSet finds the flags of actions that are always off: no phrase, call or rule turns them on.
func (l linter) warnFlagsNeverSet() {
	given, assigned := map[*model.About]bool{}, map[string]bool{}
	for n := range l.nodes {
		for i, arg := range n.Args {
			if n.Op == formula.OpCall && arg != nil {
				given[l.Actions[n.Index].Params[i].About] = true
			}
		}
		if n.Op == formula.OpSet {
			assigned[n.Args[0].Name] = true
		}
	}
	for _, action := range l.Actions {
		for _, p := range action.Params {
			block := blockOf(p.About)
			isTyped := p.Field.ByName || slices.ContainsFunc(action.Phrases, func(phrase *command.Phrase) bool { return phrase.Gives(p.Name) })
			isForHouseRules := action.Phrases == nil && p.Doc != ""
			isWorkedOut := p.Default != nil && !p.Default.Op.Fixed() || assigned[p.Name]
			if p.Type == flag && l.inLastLayer(block.At) && !isTyped && !given[p.About] && !isWorkedOut && !isForHouseRules && l.isRead(p.About) {
				l.report.Warnf(block.NameAt, "no phrase can set the flag %s, and no rule does; add words = %q to it", p.Name, words.Spaced(p.Name))
			}
		}
	}
}
