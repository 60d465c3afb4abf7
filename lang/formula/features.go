package formula

import (
	"slices"

	"github.com/expr-lang/expr/ast"

	"github.com/houserule-dev/houserule/lang/words"
)

// The first two details of every feature. Its params follow, from OwnDetails.
const (
	DetailUsesLeft = iota
	DetailUses
)

// DetailName is read like a detail, but is not stored: it is the copy itself, as a feature.
const DetailName = -1

// UsesFields gives the details that every feature has.
func UsesFields() []Field {
	return []Field{{Name: "uses_left", Type: Of(Number), Optional: true}, {Name: "uses", Type: Of(Number), Optional: true}}
}

// DetailsOfFeature lists the details of the member of Features that an expression gives, as far as they are known.
func (s *Schema) DetailsOfFeature(feature *Node) []Field {
	if i := feature.Value.Index(); feature.Op == OpConst && i >= 0 && s.FeatureLike[i] >= 0 {
		return s.FeatureDetails[s.FeatureLike[i]]
	}
	return UsesFields()
}

// featureMember types who.features.name and who.features[feature]. It gives nil if the tree is something else.
func (c *Checker) featureMember(n *ast.MemberNode) *Node {
	holder, name := dotted(n.Node)
	if name == nil || name.Value != "features" || c.Schema.Family(name.Value) != nil || !c.hasSheet(holder) {
		return nil
	}
	// A game may have a list of its own that is called features, which takes a number.
	_, isStat := c.Schema.Stats.Find(name.Value)
	_, isCondition := c.Schema.Conditions.Find(name.Value)
	if key, named := n.Property.(*ast.StringNode); isStat || isCondition {
		if !named {
			return nil
		}
		if _, isFeature := c.Schema.Features.Find(key.Value); !isFeature {
			return nil
		}
	}
	c.extent = c.extent.join(c.span(name))
	who, feature := c.expect(holder, Of(Character)), c.expect(n.Property, c.Schema.Features.Type())
	if who.Type.Kind == Invalid || feature.Type.Kind == Invalid {
		return &Node{At: feature.At}
	}
	return &Node{Op: OpHasFeature, Type: Of(Flag), Name: c.featureName(feature), Args: []*Node{who, feature}, At: feature.At}
}

func (c *Checker) featureName(feature *Node) string {
	if feature.Op != OpConst || feature.Value.N == 0 {
		return "a feature chosen during play"
	}
	return c.Schema.Features.NameOf(feature.Value)
}

// featureDetail types who.features.feature.name. Within that feature, self's is the copy at hand.
func (c *Checker) featureDetail(has *Node, name string, at Span) *Node {
	fields := c.Schema.DetailsOfFeature(has.Args[1])
	if name == "name" && !slices.Contains(FieldNames(fields), name) {
		return &Node{Op: OpFeatureDetail, Type: has.Args[1].Type, Index: DetailName, Name: name, Args: has.Args, At: at}
	}
	node := c.field(&Node{Op: OpFeatureDetail, Args: has.Args, At: at}, fields, name, has.Name)
	if node.Op != OpFeatureDetail {
		return node
	}
	c.record(Use{At: at, Kind: "param", Name: name, Type: node.Type, Owner: "feature." + has.Name})
	own, isOwn := c.Scope.Find(FeaturePath(has.Name, name))
	if who := has.Args[0]; isOwn && who.Op == OpVar && who.Name == "self" {
		return own.Node(at)
	}
	return node
}

// FeaturePath is the name under which a scope has a detail of its own feature, whatever the bare name means there.
func FeaturePath(feature, detail string) string { return "self.features." + feature + "." + detail }

// ActionPath is the name under which a during has a variable of its action, whatever the bare name means there.
func ActionPath(name string) string { return "action." + name }

// actionVariable types action.name. It gives nil if the tree is something else.
func (c *Checker) actionVariable(n *ast.MemberNode) *Node {
	root, isName := n.Node.(*ast.IdentifierNode)
	name, named := n.Property.(*ast.StringNode)
	if !isName || !named || root.Value != "action" {
		return nil
	}
	var known []string
	for _, v := range c.Scope.Variables() {
		if _, isActions := c.Scope.Find(ActionPath(v.Name)); isActions {
			known = append(known, v.Name)
		}
	}
	if _, hidden := c.Scope.Find(root.Value); known == nil || hidden {
		return nil
	}
	v, ok := c.Scope.Find(ActionPath(name.Value))
	if !ok {
		return c.fail(c.span(name), "the action has no param or let called %s here%s", words.Quote(name.Value), words.Among(name.Value, known))
	}
	c.extent = c.extent.join(c.span(root))
	c.record(Use{At: c.span(name), Kind: "joined", Name: name.Value, Type: v.Type})
	return v.Node(c.span(name))
}

// grant types both grant and revoke.
func (c *Checker) grant(n *Node, args []ast.Node) *Node {
	feature := c.expect(args[1], c.Schema.Features.Type())
	n.Args = []*Node{c.expect(args[0], Of(Character)), feature}
	if feature.Type.Kind == Invalid || n.Op == OpRevoke {
		return n
	}
	fields, owner := c.Schema.DetailsOfFeature(feature), c.featureName(feature)
	given := &ast.MapNode{}
	if len(args) > 2 {
		var isMap bool
		given, isMap = args[2].(*ast.MapNode)
		if !isMap {
			return c.fail(c.span(args[2]), "after the feature come its params, as in { uses = 2 }")
		}
	}
	return c.withDetails(n, given.Pairs, fields, owner, Use{Kind: "param", Owner: "feature." + owner})
}

// use types the use of an item or a feature, and leaves the target nil if it is the user. A name that both have is the
// item's, except within that feature.
func (c *Checker) use(n *Node, args []ast.Node) *Node {
	items, features := c.Schema.Items.Type(), c.Schema.Features.Type()
	want := items
	if name, ok := args[1].(*ast.StringNode); ok {
		_, isItem := c.Schema.Items.Find(name.Value)
		_, isFeature := c.Schema.Features.Find(name.Value)
		_, isOwn := c.Scope.Find(FeaturePath(name.Value, "uses"))
		switch {
		case isOwn || isFeature && !isItem:
			want = features
		case !isItem && c.Schema.Features.Members != nil:
			known := append(c.Schema.Items.Names(), c.Schema.Features.Names()...)
			return c.fail(c.span(name), "there is no item or feature called %s%s", words.Quote(name.Value), words.Among(name.Value, known))
		}
	} else if c.typeOf(args[1], features) == features {
		want = features
	}
	n.Args = []*Node{c.expect(args[0], Of(Character)), c.expect(args[1], want), nil}
	target := Of(Character)
	if want == features {
		n.Op, target = OpUseFeature, target.ListOf()
	}
	if len(args) > 2 {
		target.List = target.List || c.typeOf(args[2], target).List
		n.Args[2] = c.expect(args[2], target)
	}
	return n
}

// typeOf types a tree on trial, and reports nothing.
func (c *Checker) typeOf(tree ast.Node, hint Type) Type {
	trial := &Checker{Schema: c.Schema, Scope: c.Scope.Branch(), Acting: true, Character: c.Character, source: c.source, visits: c.visits}
	t := trial.infer(tree, hint).Type
	c.visits = trial.visits
	return t
}
