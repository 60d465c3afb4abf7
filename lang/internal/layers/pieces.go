package layers

import (
	"strings"

	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/words"
)

// A piece is the least of a file that can be left out by itself.
type piece struct {
	at   syntax.Range
	what string // as a message names it
	// owner is the address of the block that it is or belongs to, and row that of a table's.
	owner, row string
	claims     []claim
	isAlias    bool
	// per is the table of a stat that is declared per row, or of its alias.
	per string
	// isLeaf is set if no rule can refer to it.
	isLeaf bool
	// mayMerge is set for a row or a cell in an override, which may be new or may change one of that name.
	mayMerge bool
}

// A cutter divides a file into pieces.
type cutter struct {
	pieces []piece
	// old holds the claims of the game beneath, which tell a new row from a change to one.
	old map[claim]bool
}

func piecesOf(root *syntax.Block, old map[claim]bool) []piece {
	c := &cutter{old: old}
	for _, b := range root.Blocks {
		switch b.Kind {
		case "test":
		case "ruleset":
			for _, a := range b.Attrs {
				c.add(piece{at: a.Whole(), what: "ruleset." + a.Name, owner: "ruleset", isLeaf: true})
			}
		case "override":
			c.cutOverride(b)
		default:
			c.cutDeclaration("", b)
		}
	}
	return c.pieces
}

func (c *cutter) add(p piece) { c.pieces = append(c.pieces, p) }

// cutDeclaration keeps a block whole with the blocks in it, since half an action is worse than none.
func (c *cutter) cutDeclaration(parent string, b *syntax.Block) {
	if len(b.Labels) == 0 {
		return
	}
	name := b.Labels[len(b.Labels)-1]
	p := piece{at: b.Whole, owner: addressIn(parent, b.Kind, name), isLeaf: b.Kind == "template" || b.Kind == "invariant"}
	p.what, p.per = p.owner, perOf(b)
	if !isUnnamed(b) {
		p.claims = claimsOf(parent, b.Kind, name)
	}
	if b.Kind == "table" {
		p.claims = append(p.claims, columnsOf(p.owner, b)...)
	}
	c.add(p)
	for _, a := range b.Attrs {
		c.cutAttribute(p.owner, b, a)
	}
}

func (c *cutter) cutOverride(o *syntax.Block) {
	for _, a := range o.Attrs {
		divided := c.cutAttribute(o.Name, o, a)
		if !divided {
			c.add(piece{at: a.Whole(), what: "a new " + a.Name + " for " + o.Name, owner: o.Name, isLeaf: isProse(a.Name)})
		}
	}
	for _, b := range o.Blocks {
		c.cutDeclaration(o.Name, b)
	}
}

// cutAttribute makes a piece of each part of a list or map that can do without some. It reports whether a is one.
func (c *cutter) cutAttribute(owner string, b *syntax.Block, a *syntax.Attr) (divided bool) {
	kind, _, _ := strings.Cut(owner, ".")
	parent := ""
	if strings.Count(owner, ".") > 1 { // only an answer has aliases and phrases inside another block
		kind, parent = "answer", owner[:strings.LastIndexByte(owner, '.')]
	}
	switch a.Name {
	case "aliases":
		for _, alias := range a.Value.List() {
			c.add(piece{at: alias.At, what: describe("alias", alias.Text(), owner), owner: owner, claims: wordsOf(parent, kind, alias.Text()), isAlias: true, per: perOf(b)})
		}
	case "phrases":
		for _, phrase := range a.Value.List() {
			claims := []claim{{"phrase", parent, words.Fold(phrase.Text())}, {"phrase", parent, words.Fold(withTypes(phrase.Text(), b))}}
			c.add(piece{at: phrase.At, what: describe("phrase", phrase.Text(), owner), owner: owner, claims: claims, isLeaf: true})
		}
	case "rows":
		for _, row := range a.Value.Entries {
			c.cutRow(owner, row, b.Kind == "override")
		}
	case "facts":
		for _, fact := range a.Value.Entries {
			c.add(piece{at: fact.Whole(), what: describe("fact", fact.Name, owner), owner: owner, claims: []claim{{columnSpace, kind, fact.Name}}})
		}
	case "stats", "items":
		if !a.At.File.Addition { // these claim no name, and only an addition's are ever left out
			return true
		}
		for _, e := range a.Value.Entries {
			c.add(piece{at: e.Whole(), what: e.Name + " in " + owner, owner: owner, isLeaf: true})
			if hasParts([]string{a.Name, e.Name}, e.Value) {
				for _, row := range e.Value.Entries {
					c.add(piece{at: row.Whole(), what: e.Name + " " + row.Name + " in " + owner, owner: owner, isLeaf: true})
				}
			}
		}
	case "equips", "conditions":
		for _, item := range a.Value.List() {
			c.add(piece{at: item.At, what: item.Text() + " in " + owner, owner: owner, isLeaf: true})
		}
	default:
		return false
	}
	return true
}

func (c *cutter) cutRow(table string, row *syntax.Attr, inOverride bool) {
	name := claim{rowSpace, table, words.Fold(row.Name)}
	what := describe("row", row.Name, table)
	if !c.old[name] {
		c.add(piece{at: row.Whole(), what: what, owner: table, row: row.Name, claims: []claim{name}, mayMerge: inOverride})
	}
	for _, cell := range row.Value.Entries {
		switch {
		case cell.Name == "aliases":
			for _, alias := range cell.Value.List() {
				claims := []claim{{rowSpace, table, words.Fold(alias.Text())}}
				c.add(piece{at: alias.At, what: describe("alias", alias.Text(), what), owner: table, row: row.Name, claims: claims, isAlias: true})
			}
		case c.old[name]:
			claims := []claim{{columnSpace, table, cell.Name}}
			c.add(piece{at: cell.Whole(), what: cell.Name + " in " + what, owner: table, row: row.Name, claims: claims, mayMerge: true})
		}
	}
}

func describe(kind, name, owner string) string {
	return "the " + kind + " " + words.Quote(name) + " of " + owner
}

func perOf(b *syntax.Block) string {
	if per := b.Get("per"); per != nil {
		return per.Text()
	}
	return ""
}
