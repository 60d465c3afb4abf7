package formula

import (
	"maps"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/houserule-dev/houserule/lang/words"
)

// identifier resolves a bare name. What a ruleset declares comes before what the language provides, so a
// word added to the language never changes the meaning of a rule file.
func (c *Checker) identifier(name string, hint Type, at Span) *Node {
	if v, ok := c.Scope.Find(name); ok {
		if v.forbidden != "" {
			return c.fail(at, "%s", v.forbidden)
		}
		c.record(Use{At: at, Kind: "variable", Name: name, Type: v.Type, Declared: v.Declared})
		return v.Node(at)
	}
	if table, ok := c.Schema.Tables[name]; ok {
		c.record(Use{At: at, Kind: "table", Name: name})
		return constant(List(table.Values()), table.Type().ListOf(), at)
	}
	switch name {
	case "null":
		return constant(Value{}, Of(Nothing), at)
	case "nobody":
		return constant(Value{}, Of(Character), at)
	case "everyone":
		return &Node{Op: OpEveryone, Type: Of(Character).ListOf(), At: at}
	case "in_fight":
		return &Node{Op: OpInFight, Type: Of(Flag), At: at}
	}
	character := c.character(name, at)
	if character != nil {
		return character
	}
	switch {
	case name == "acting":
		return &Node{Op: OpActing, Type: Of(Character), Name: name, At: at}
	case name == "round_number":
		return &Node{Op: OpRoundNumber, Type: Of(Number), Name: name, At: at}
	case name == "by_tactics" && c.Scope.InUnasked:
		return &Node{Op: OpByTactics, Type: Of(Flag), At: at}
	case name == "by_tactics":
		return c.fail(at, "by_tactics can only be read in an unasked, since the rest of the rules must not depend on who plays")
	case c.Character == nil || c.isSharedStat(name):
		return c.fail(at, "%s", c.unknown(name, hint))
	}
	_, err := c.Character(name)
	return c.fail(at, "%v", err)
}

// character gives the character of that name, or nil.
func (c *Checker) character(name string, at Span) *Node {
	if c.Character == nil {
		return nil
	}
	id, err := c.Character(name)
	if err != nil {
		return nil
	}
	return constant(Int(id), Of(Character), at)
}

func (c *Checker) isSharedStat(name string) bool {
	i, ok := c.Schema.Stats.Find(name)
	return ok && c.Schema.StatSigns[i].Shared
}

func (c *Checker) unknown(name string, hint Type) *words.Hint {
	known, characters := []string{}, []string{}
	for _, v := range c.Scope.Variables() {
		known = append(known, v.Name)
		if v.Type.Is(Character) {
			characters = append(characters, v.Name)
		}
	}
	_, isStat := c.Schema.Stats.Find(name)
	_, isCondition := c.Schema.Conditions.Find(name)
	name = words.Clip(name, 60)
	rewrite := func(why, right string) *words.Hint {
		return &words.Hint{Text: why + right, Typed: name, Likely: []string{right}}
	}
	switch {
	case Reserved(strings.ToLower(name)):
		return rewrite("", strings.ToLower(name)).Saying("write " + strings.ToLower(name) + " in small letters")
	case hint.Kind == Name && slices.Contains(hint.Set.Names(), name):
		return rewrite(name+" needs quotes here; write ", `"`+name+`"`)
	case c.isSharedStat(name):
		return rewrite(name+" belongs to the table; write ", "shared."+name)
	case name == "shared":
		return &words.Hint{Text: "shared needs the name of a stat; write shared.NAME"}
	case name == "self" && len(characters) == 0 && c.Scope.Slots > 0:
		return &words.Hint{Text: "there is no self here, as this is about no one character; go through everyone, or use acting"}
	case (isStat || isCondition || c.Schema.Family(name) != nil) && len(characters) > 0:
		return rewrite("whose "+name+"? write ", characters[0]+"."+name)
	case c.Schema.Options[name] != nil:
		return rewrite(name+" is an option; write ", "options."+name)
	case c.Schema.Formulas[name] != nil || c.Schema.Actions[name] != nil:
		return &words.Hint{Text: name + " must be called; write " + name + "(…)"}
	case diceWord().FindString(name) == name:
		return rewrite("dice must be rolled; write ", `roll("`+name+`")`)
	case slices.Contains([]string{"self", "target", "user", "source"}, name) && len(characters) > 0:
		return &words.Hint{Text: "there is no " + name + " here; use " + words.Or(characters), Typed: name, Likely: characters}
	}
	known = append(known, slices.Sorted(maps.Keys(c.Schema.Tables))...)
	near := words.Among(name, append(known, "options", "everyone", "nobody", "in_fight", "acting", "round_number", "shared"))
	return near.Saying("nothing here is called " + name + near.Text)
}

func (c *Checker) member(n *ast.MemberNode) *Node {
	property, named := n.Property.(*ast.StringNode)
	at := c.span(n.Property)
	for _, special := range []func(*ast.MemberNode) *Node{c.familyMember, c.featureMember, c.actionVariable} {
		if node := special(n); node != nil {
			return node
		}
	}
	if named && c.isShared(n.Node) {
		return c.sharedStat(n.Node, property.Value, at)
	}
	if root, ok := n.Node.(*ast.IdentifierNode); ok {
		_, hidden := c.Scope.Find(root.Value)
		table := c.Schema.Tables[root.Value]
		c.extent = c.extent.join(c.span(root))
		if table != nil && !hidden {
			c.record(Use{At: c.span(root), Kind: "table", Name: root.Value})
		}
		switch {
		case hidden:
		case table != nil && named:
			return c.literal(property.Value, table.Type(), at)
		case table != nil && table.Ranged:
			return &Node{Op: OpLookup, Type: table.Type(), Args: []*Node{c.expect(n.Property, Of(Number))}, At: at}
		case table != nil:
			return c.fail(at, "the rows of %s have no from and to, so they cannot be looked up by number", root.Value)
		case root.Value == "options" && named:
			return c.option(property.Value, at)
		}
	}
	owner := c.expect(n.Node, Type{})
	switch {
	case owner.Type.Kind == Invalid:
		return owner
	case owner.Type.List && !named:
		return &Node{Op: OpEntry, Type: owner.Type.Elem(), Args: []*Node{owner, c.expect(n.Property, Of(Number))}, At: at}
	case owner.Type.Is(Character) && named:
		return c.trait(owner, property.Value, at)
	case owner.Type.Is(Character):
		return c.chosenTrait(owner, c.expect(n.Property, Type{}))
	case owner.Type.Is(Name) && named:
		c.record(Use{At: at, Kind: "column", Name: property.Value, Set: owner.Type.Set})
		return c.field(&Node{Op: OpCell, Args: []*Node{owner}, At: at}, owner.Type.Set.Columns, property.Value, owner.Type.String())
	case owner.Op == OpHasFeature && named:
		return c.featureDetail(owner, property.Value, at)
	case owner.Op == OpHas && owner.Args[1].Op == OpConst && owner.Args[1].Value.N != 0 && named:
		return c.detail(owner, property.Value, at)
	default:
		return c.fail(at, "this picks a part of %s, which has no such parts", owner.Type)
	}
}

// detail types who.condition.name.
func (c *Checker) detail(has *Node, name string, at Span) *Node {
	condition := has.Args[1].Value.Index()
	node := c.field(&Node{Op: OpDetail, Args: has.Args, At: at}, c.Schema.Details[condition], name, has.Name)
	if node.Op == OpDetail {
		c.record(Use{At: at, Kind: "detail", Name: name, Type: node.Type, Owner: c.Schema.Conditions.Members[condition].Name})
	}
	return node
}

func (c *Checker) option(name string, at Span) *Node {
	option, ok := c.Schema.Options[name]
	if !ok {
		return c.fail(at, "there is no option called %s%s", words.Quote(name), words.Among(name, slices.Sorted(maps.Keys(c.Schema.Options))))
	}
	c.record(Use{At: at, Kind: "option", Name: name})
	return &Node{Op: OpOption, Type: option.Type, Value: option.Value, Name: name, At: at}
}

func (c *Checker) field(node *Node, fields []Field, name, owner string) *Node {
	i := slices.IndexFunc(fields, func(f Field) bool { return f.Name == name })
	if i < 0 {
		return c.fail(node.At, "%s has no %s%s", owner, words.Quote(name), words.Among(name, FieldNames(fields)))
	}
	node.Index, node.Name, node.Type = i, name, fields[i].Type
	return node
}

// trait types who.name, which is a stat or whether a condition is on.
func (c *Checker) trait(who *Node, name string, at Span) *Node {
	if i, ok := c.Schema.Stats.Find(name); ok {
		c.recordMember(at, c.Schema.Stats, i)
		if c.Schema.StatSigns[i].Shared {
			return c.notOwn(name, at)
		}
		return c.stat(who, i, at)
	}
	if c.Schema.Family(name) != nil {
		return c.whichRow(name, at)
	}
	if i, ok := c.Schema.Conditions.Find(name); ok {
		c.recordMember(at, c.Schema.Conditions, i)
		return &Node{Op: OpHas, Type: Of(Flag), Name: name, Args: []*Node{who, constant(Nth(i), c.Schema.Conditions.Type(), at)}, At: at}
	}
	if _, ok := c.Schema.Items.Find(name); ok {
		return c.fail(at, `%s is an item; to count them write carried(who, "%s")`, name, name)
	}
	if _, ok := c.Schema.Features.Find(name); ok {
		return c.fail(at, "%s is a feature; %s", name, &words.Hint{Text: "write features." + name, Typed: name, Likely: []string{"features." + name}})
	}
	if name == "features" {
		return c.fail(at, "say which feature, as in features.NAME")
	}
	known := append(c.Schema.Stats.Names(), c.Schema.Conditions.Names()...)
	return c.fail(at, "there is no stat or condition called %s%s", words.Quote(strings.TrimSpace(name)), words.Among(name, known))
}

// stat reads one stat. In a modify block, the stat being modified is its value so far.
func (c *Checker) stat(who *Node, index int, at Span) *Node {
	name := c.Schema.Stats.Members[index].Name
	if name == c.Modifying && who.Op == OpVar && who.Name == "self" {
		soFar, _ := c.Scope.Find(name)
		return soFar.Node(at)
	}
	return &Node{Op: OpStat, Type: c.Schema.StatSigns[index].Type(), Index: index, Name: name, Args: []*Node{who}, At: at}
}

// chosenTrait types who[key], where a table row or a parameter chooses the stat or condition.
func (c *Checker) chosenTrait(who, key *Node) *Node {
	switch {
	case key.Type.Kind == Invalid:
		return key
	case key.Type == c.Schema.Stats.Type():
		return &Node{Op: OpStatNamed, Type: Of(Number), Args: []*Node{who, key}, At: key.At}
	case key.Type == c.Schema.DiceStats.Type():
		return &Node{Op: OpStatNamed, Type: Of(Dice), Args: []*Node{who, key}, At: key.At}
	case key.Type == c.Schema.Conditions.Type():
		return &Node{Op: OpHas, Type: Of(Flag), Args: []*Node{who, key}, At: key.At}
	}
	return c.fail(key.At, `this is %s, but who[…] needs a stat or a condition; declare it with type = "stat" or type = "condition"`, key.Type)
}

// base types base(who.stat) and base(who[stat]).
func (c *Checker) base(n *Node, args []ast.Node) *Node {
	modifying := c.Modifying
	c.Modifying = "" // in a modify block too, this is the stat itself and not its value so far
	stat := c.expect(args[0], Type{})
	c.Modifying = modifying
	switch {
	case stat.Type.Kind == Invalid:
		return stat
	case stat.Op == OpStat:
		n.Args = []*Node{stat.Args[0], constant(Nth(stat.Index), c.Schema.Stats.Type(), stat.At)}
	case stat.Op == OpStatNamed:
		n.Args = stat.Args
	default:
		return c.fail(stat.At, "base takes a stat, as in base(self.x)")
	}
	n.Type = stat.Type
	return n
}

// A Family is one stat for each row of a table.
type Family struct {
	Name  string
	Table *Set
	// Stats has the position of each row's stat.
	Stats []int
}

// Family finds a family of stats by its name or an alias.
func (s *Schema) Family(name string) *Family { return s.Families[words.Fold(name)] }

// familyMember types who.family.row and who.family[row]. It gives nil if the tree is something else.
func (c *Checker) familyMember(n *ast.MemberNode) *Node {
	holder, name := dotted(n.Node)
	if name == nil || c.Schema.Family(name.Value) == nil || !c.hasSheet(holder) {
		return nil
	}
	family, at := c.Schema.Family(name.Value), c.span(name)
	c.extent = c.extent.join(at)
	c.recordMember(at, c.Schema.Stats, family.Stats[0])
	who := c.holder(holder, family.Stats[0], family.Name, at)
	row := c.expect(n.Property, family.Table.Type())
	switch {
	case who.Type.Kind == Invalid || row.Type.Kind == Invalid:
		return &Node{At: at}
	case row.Op == OpConst && row.Value.N != 0:
		return c.stat(who, family.Stats[row.Value.Index()], at)
	case family.Name == c.Modifying && who.Op == OpVar && who.Name == "self":
		return c.fail(at, "this would be worked out from itself; write %s for the value so far", family.Name)
	}
	stats := make([]Value, len(family.Stats))
	for i, stat := range family.Stats {
		stats[i] = Nth(stat)
	}
	key := &Node{Op: OpRowStat, Type: c.Schema.Stats.Type(), Name: family.Name, Value: List(stats), Args: []*Node{row}, At: row.At}
	return &Node{Op: OpStatNamed, Type: c.Schema.StatSigns[family.Stats[0]].Type(), Args: []*Node{who, key}, At: at}
}

// dotted splits a tree of the form owner.name. For any other, name is nil.
func dotted(tree ast.Node) (owner ast.Node, name *ast.StringNode) {
	if member, ok := tree.(*ast.MemberNode); ok {
		owner = member.Node
		name, _ = member.Property.(*ast.StringNode)
	}
	return owner, name
}

// hasSheet reports whether a tree is a character or the table, and not a row with a column named like a stat.
func (c *Checker) hasSheet(tree ast.Node) bool {
	if c.isShared(tree) {
		return true
	}
	t := c.typeOf(tree, Type{})
	root, isName := tree.(*ast.IdentifierNode)
	isOptions := isName && root.Value == "options"
	return t.Is(Character) || t.Kind == Invalid && !isOptions
}

func (c *Checker) whichRow(name string, at Span) *Node {
	table := c.Schema.Family(name).Table
	return c.fail(at, "there is one %s for each %s; say which, as in %[1]s[%[2]s] or %[1]s.%[3]s", name, table.Name, table.Members[0].Name)
}

// Shared stands where a character's id would, for the table itself. Shared stats are on its sheet.
const Shared = -1

// isShared reports whether a tree is the word shared, meaning the table.
func (c *Checker) isShared(tree ast.Node) bool {
	root, ok := tree.(*ast.IdentifierNode)
	if !ok || root.Value != "shared" || c.Schema.Tables["shared"] != nil {
		return false
	}
	_, isVariable := c.Scope.Find("shared")
	return !isVariable && (c.Schema.SharedStats() != nil || c.character("shared", Span{}) == nil)
}

// SharedStats lists the stats that belong to the table.
func (s *Schema) SharedStats() (stats []int) {
	for i, sign := range s.StatSigns {
		if sign.Shared {
			stats = append(stats, i)
		}
	}
	return stats
}

// holder types whoever has a stat: the table if it is shared, and otherwise a character.
func (c *Checker) holder(tree ast.Node, stat int, name string, at Span) *Node {
	isShared, wantsShared := c.isShared(tree), c.Schema.StatSigns[stat].Shared
	switch {
	case isShared && wantsShared:
		c.extent = c.extent.join(c.span(tree))
		return constant(Int(Shared), Of(Character), c.span(tree))
	case isShared:
		return c.fail(at, "every character has its own %s; say whose, or declare it with shared = true", name)
	case wantsShared:
		return c.notOwn(name, at)
	}
	return c.expect(tree, Of(Character))
}

func (c *Checker) notOwn(name string, at Span) *Node {
	return c.fail(at, "%s belongs to the table and to no character; write shared.%[1]s", name)
}

// sharedStat types shared.name.
func (c *Checker) sharedStat(root ast.Node, name string, at Span) *Node {
	i, ok := c.Schema.Stats.Find(name)
	switch {
	case c.Schema.Family(name) != nil:
		return c.whichRow(name, at)
	case !ok && c.Schema.SharedStats() == nil:
		return c.fail(at, "there is no shared stat called %s; declare one with shared = true", words.Quote(name))
	case !ok:
		return c.fail(at, "there is no shared stat called %s%s", words.Quote(name), words.Among(name, c.Schema.Stats.Names(c.Schema.SharedStats()...)))
	}
	c.recordMember(at, c.Schema.Stats, i)
	who := c.holder(root, i, name, at)
	if who.Type.Kind == Invalid {
		return who
	}
	return c.stat(who, i, at)
}
