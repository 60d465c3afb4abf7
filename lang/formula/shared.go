package formula

import (
	"github.com/expr-lang/expr/ast"

	"github.com/houserule-dev/houserule/lang/words"
)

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
