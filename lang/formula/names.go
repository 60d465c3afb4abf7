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
		c.record(Use{At: at, Kind: "variable", Name: name, Type: v.Type, Declared: v.Declared})
		return v.Node(at)
	}
	if table, ok := c.Schema.Tables[name]; ok {
		c.record(Use{At: at, Kind: "table", Name: name})
		rows := make([]Value, len(table.Members))
		for i := range rows {
			rows[i] = Nth(i)
		}
		return constant(List(rows), table.Type().ListOf(), at)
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
	for _, v := range c.Scope.visible {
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
	stat := c.familyMember(n)
	if stat != nil {
		return stat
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
