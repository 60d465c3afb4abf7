package check

import (
	"math"
	"slices"
	"strconv"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
)

func (b *builder) nameFeature(block *syntax.Block) {
	f := &model.Feature{About: b.abouts[block]}
	b.addMember(b.Schema.Features, formula.Member{Name: f.Name, Aliases: f.Aliases}, block.NameAt)
	b.Schema.FeatureLike = append(b.Schema.FeatureLike, len(b.Features))
	b.Schema.FeatureDetails = append(b.Schema.FeatureDetails, formula.UsesFields())
	b.Features = append(b.Features, f)
}

func (b *builder) feature(block *syntax.Block) {
	i := slices.IndexFunc(b.Features, func(f *model.Feature) bool { return f.About == b.abouts[block] })
	f := b.Features[i]
	f.Details = make([]formula.Value, formula.OwnDetails)
	b.Schema.FeatureDetails[i] = b.borne(block, &f.Borne, b.featureAsOwner(i))
	f.Targets = b.targets(block, math.MaxInt64)
	f.RestoredBy = b.restoringEvents(block)
	f.SpendsItself = slices.ContainsFunc(block.Blocks, func(child *syntax.Block) bool { return child.Get("spends") != nil })
	owner := b.featureAsOwner(i)
	b.afterNames(func() {
		f.Uses, f.Cost = b.usesOf(f, block.Get("uses")), b.usesOf(f, block.Get("spends"))
		f.Reads = b.framed(f.About, b.checker(owner.scope(&formula.Scope{}), false), block.Get("reads"), text)
		use := owner.scope(&formula.Scope{})
		f.TargetSlot = use.Slots
		declareUnlessTaken(use, "target", character)
		declareUnlessTaken(use, "targets", character.ListOf())
		f.Body = b.body(block, use, false)
	})
}

func (b *builder) featureAsOwner(i int) owner {
	return owner{model.OfFeature, i, b.Features[i].About, b.Schema.FeatureDetails[i]}
}

// declareUnlessTaken takes the next slot for a variable, whose name gives way to a param.
func declareUnlessTaken(scope *formula.Scope, name string, t formula.Type) {
	if _, taken := scope.Find(name); taken {
		scope.Reserve()
	} else {
		scope.Declare(name, t, false)
	}
}

// usesOf types a number of a feature's uses, which can read its bearer and its params.
func (b *builder) usesOf(f *model.Feature, v *syntax.Value) *model.Formula {
	scope := selfScope()
	scope.Slots += formula.OwnDetails
	for _, p := range f.Params {
		scope.Declare(p.Name, p.Type, false)
	}
	return b.framed(f.About, b.checker(scope, false), v, number)
}

func (b *builder) restoringEvents(block *syntax.Block) (events []model.Event) {
	valid := slices.Concat(clockEvents, b.Schema.Events)
	for _, v := range block.Get("restored_by").List() {
		name := b.prose(v)
		switch {
		case slices.Contains(valid, name):
			events = append(events, b.eventNamed(name, v.At))
		case v.Form == syntax.Quoted && !b.game.Took(name, v.At.File):
			b.report.Errorf(v.At, "there is no event called %s that can restore a feature%s", words.Quote(name), oneOf(name, valid))
		}
	}
	return events
}

// gate types what stands between the when and the rules of an on, an every or a during.
func (b *builder) gate(block *syntax.Block, scope *formula.Scope) model.Gate {
	if block.Kind == "feature" { // its spends is for all of its targets at once
		return model.Gate{}
	}
	gate := model.Gate{Spends: b.read(scope, block.Get("spends"), number)}
	gate.Offer = b.read(scope, block.Get("offer"), text)
	scope.InUnasked = true
	gate.Unasked = b.read(scope, block.Get("unasked"), flag)
	scope.InUnasked = false
	switch owner := b.abouts[block].Parent; {
	case gate.Spends != nil && (owner == nil || owner.Kind != "feature"):
		b.report.Errorf(block.Get("spends").At, "spends takes uses of a feature, and this block is in none; move it into a feature, or take spends out")
	case gate.Unasked != nil && gate.Offer == nil:
		b.report.Errorf(block.Get("unasked").At, `unasked answers an offer, and there is none here; add offer = "QUESTION", or write this as when`)
	case gate.Offer != nil && b.flag(block, "shared"):
		b.report.Errorf(block.Get("offer").At, "an offer is made to self, and a shared block has none; take one of the two out")
	}
	return gate
}

// nameCopies gives the copies that a template names a place among the features, so that they can be typed and read.
func (b *builder) nameCopies(features *syntax.Value) {
	for _, e := range features.Map() {
		like, label := syntax.ValueOf(e.Value.Entries, "like"), syntax.ValueOf(e.Value.Entries, "label")
		original := e.Name
		if like != nil {
			original = like.Text()
			b.nameCopy(e.Name, e.At, original)
		}
		if label != nil && label.Form == syntax.Quoted { // what replies show can be typed
			b.nameCopy(label.Text(), label.At, original)
		}
	}
}

func (b *builder) nameCopy(name string, at syntax.Range, like string) {
	set, likes := b.Schema.Features, &b.Schema.FeatureLike
	original, declared := set.Find(like)
	member, known := set.Find(name)
	switch {
	case !declared || original >= len(b.Features) || words.Fold(name) == "":
	case !known:
		b.addMember(set, formula.Member{Name: words.Line(name), Cells: set.Members[original].Cells}, at)
		*likes = append(*likes, original)
	case member >= len(b.Features) && (*likes)[member] != original:
		(*likes)[member] = -1
	}
}

// grants reads a template's features.
func (b *builder) grants(features *syntax.Value, scope *formula.Scope) (grants []model.Grant) {
	for _, e := range b.entries(features) {
		given := b.entries(e.Value)
		grant, name, at := model.Grant{}, e.Name, e.At
		if like := syntax.Find(given, "like"); like != nil {
			grant.Name, name, at = words.Line(e.Name), like.Value.Text(), like.Value.At
		}
		i, ok := b.Schema.Features.Find(name)
		if !ok || i >= len(b.Features) {
			b.reportUnlessTaken(at, "feature", name, b.Schema.Features.Names()[:len(b.Features)])
			continue
		}
		b.info.referToMember(at, b.Schema.Features, i)
		grant.Feature = i
		if grant.Name == b.Features[i].Name {
			grant.Name = ""
		}
		b.readGrant(&grant, e, given, scope)
		grants = append(grants, grant)
	}
	return grants
}

func (b *builder) readGrant(grant *model.Grant, entry *syntax.Attr, given []*syntax.Attr, scope *formula.Scope) {
	f, fields := b.Features[grant.Feature], b.Schema.FeatureDetails[grant.Feature]
	for _, e := range given {
		i := slices.IndexFunc(fields, func(field formula.Field) bool { return field.Name == e.Name })
		switch {
		case e.Name == "like":
		case i >= 0:
			b.info.refer(e.At, formula.Use{Kind: "param", Name: e.Name, Type: fields[i].Type, Owner: f.Address})
			grant.Details = append(grant.Details, model.Entry{Index: i, Value: b.templateValue(e.Value, fields[i].Type, scope)})
		case e.Name == "label":
			grant.Label = b.prose(e.Value)
		case e.Name == "when":
			grant.When = b.read(scope, e.Value, flag)
		default:
			known := append(formula.FieldNames(fields), "like", "label", "when")
			b.report.Errorf(e.At, "%s has no %s%s", f.Name, words.Quote(e.Name), words.Among(e.Name, known))
		}
	}
	for _, field := range fields {
		if field.Needed && syntax.Find(given, field.Name) == nil {
			b.report.Errorf(entry.At, "%s needs its %s; give it here, as in { %[2]s = … }", f.Name, field.Name)
		}
	}
}

// templateValue types a value in a template. Most of a bestiary is whole numbers, which need no checker unless an
// editor wants to know of them.
func (b *builder) templateValue(v *syntax.Value, t formula.Type, scope *formula.Scope) *formula.Node {
	n, err := strconv.ParseUint(v.At.Text(), 10, 31)
	if err == nil && t == number && b.info == nil && !v.Merged {
		return &formula.Node{Op: formula.OpConst, Type: number, Value: formula.Int(int64(n))}
	}
	return b.act(scope, v, t)
}

// featureTactics puts the tactics of features among the game's own: beside the one that they name, or else ahead of all.
func (b *builder) featureTactics() {
	ahead := 0
	for i, f := range b.Features {
		for _, block := range blockOf(f.About).Children("tactic") {
			tactic := b.newTactic(block, i)
			at := b.placeOfTactic(block)
			if at < 0 {
				at = ahead
			}
			if at <= ahead {
				ahead++
			}
			b.Tactics = slices.Insert(b.Tactics, at, tactic)
		}
	}
}

// placeOfTactic gives the position that a feature's tactic asks for, or -1.
func (b *builder) placeOfTactic(block *syntax.Block) int {
	anchor, offset := block.Get("before"), 0
	if anchor == nil {
		anchor, offset = block.Get("after"), 1
	}
	if anchor == nil {
		return -1
	}
	var names []string
	for i, other := range b.Tactics {
		if other.Address == anchor.Text() || other.Feature < 0 && other.Name == anchor.Text() {
			return i + offset
		}
		if other.Feature < 0 {
			names = append(names, other.Name)
		}
	}
	if !b.game.Took(anchor.Text(), anchor.At.File) {
		b.report.Errorf(anchor.At, "there is no tactic called %s to stand beside%s", words.Quote(anchor.Text()), words.Among(anchor.Text(), names))
	}
	return -1
}
