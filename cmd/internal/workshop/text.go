package workshop

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"

	"github.com/houserule-dev/houserule/cmd/internal/convert"
	"github.com/houserule-dev/houserule/lang"
)

// These edits replace only the bytes that must change, so comments and whatever was written by hand stay as they are.
// The first failure sticks: those after it do nothing, and the tidy that ends them all reports it.

// head is the address of the ruleset block.
const head = "ruleset"

// tidy lays the draft out as fmt would.
func (b *bench) tidy() error {
	formatted, err := lang.Format(b.name, []byte(b.Text))
	if err != nil {
		b.failure = cmp.Or(b.failure, errMistakes)
	} else {
		b.Text = string(formatted)
	}
	return b.failure
}

func (b *bench) splice(from, to int, text string) { b.Text = b.Text[:from] + text + b.Text[to:] }

func (b *bench) textOf(e hclsyntax.Expression) string {
	return b.Text[e.Range().Start.Byte:e.Range().End.Byte]
}

// nameIn gives the key, address or path that an expression spells.
func (b *bench) nameIn(e hclsyntax.Expression) string {
	return strings.TrimPrefix(strings.Trim(b.textOf(e), `"`), "./")
}

// block finds the draft's declaration or override of an address, or gives nil.
func (b *bench) block(address string) *hclsyntax.Block {
	if b.tidy() != nil { // which also refuses what is too deep for HCL's parser
		return nil
	}
	file, _ := hclsyntax.ParseConfig([]byte(b.Text), b.name, hcl.InitialPos) // tidy has parsed it
	for _, block := range file.Body.(*hclsyntax.Body).Blocks {
		name := strings.Join(block.Labels, " ")
		isNumbered := block.Type == "on" || block.Type == "every" // whose address depends on the layers beneath
		if block.Type == address || block.Type == "override" && name == address || block.Type+"."+name == address && !isNumbered {
			return block
		}
	}
	if address == head {
		b.failure = errors.New("the draft has no ruleset block")
	}
	return nil
}

// add writes some blocks at the end.
func (b *bench) add(blocks string) {
	b.Text = strings.TrimRight(b.Text, "\n") + "\n\n" + strings.TrimSpace(blocks) + "\n"
}

// set gives a value to an attribute of a block, or to an entry of a map in one. With no path it only makes an override.
func (b *bench) set(address string, path []string, value string) {
	if name, isOption := strings.CutPrefix(address, "option."); isOption && (path == nil || path[0] == "default") && value != "" {
		address, path = head, []string{"options", name}
	}
	block := b.block(address)
	if block == nil {
		b.add(fmt.Sprintf("override %s {\n}", convert.Quote(address)))
		block = b.block(address)
	}
	if block == nil || path == nil {
		return
	}
	open, end := block.OpenBraceRange.End, block.CloseBraceRange.Start
	switch attribute := block.Body.Attributes[path[0]]; {
	case attribute != nil:
		b.setWithin(attribute.Expr, path[1:], value)
	case open.Line == end.Line: // a block on one line can hold only one attribute
		b.splice(open.Byte, end.Byte, "\n"+strings.TrimLeft(b.Text[open.Byte:end.Byte]+"\n", " \n")+nested(path, value)+"\n")
	default:
		b.splice(end.Byte, end.Byte, nested(path, value)+"\n")
	}
}

func (b *bench) setWithin(old hclsyntax.Expression, path []string, value string) {
	from, end := old.Range().Start, old.Range().End
	var entries []hclsyntax.ObjectConsItem
	if object, isMap := old.(*hclsyntax.ObjectConsExpr); isMap {
		entries = object.Items
	}
	at := slices.IndexFunc(entries, func(entry hclsyntax.ObjectConsItem) bool { return len(path) > 0 && b.nameIn(entry.KeyExpr) == path[0] })
	switch {
	case len(path) == 0:
		b.splice(from.Byte, end.Byte, value)
	case len(entries) == 0:
		b.splice(from.Byte, end.Byte, "{ "+nested(path, value)+" }")
	case at >= 0:
		b.setWithin(entries[at].ValueExpr, path[1:], value)
	case entries[len(entries)-1].ValueExpr.Range().End.Line == end.Line:
		last := entries[len(entries)-1].ValueExpr.Range().End
		b.splice(last.Byte, last.Byte, ", "+nested(path, value))
	default:
		b.splice(end.Byte-1, end.Byte-1, nested(path, value)+"\n")
	}
}

// nested writes a = { b = value }.
func nested(path []string, value string) string {
	key := path[0]
	if !hclsyntax.ValidIdentifier(key) {
		key = convert.Quote(key)
	}
	switch {
	case len(path) == 1:
		return key + " = " + value
	case key == "rows":
		return key + " = {\n" + nested(path[1:], value) + "\n}"
	}
	return key + " = { " + nested(path[1:], value) + " }"
}

// items gives the entries of a list in the ruleset block, where one text can stand for a list of it.
func (b *bench) items(attribute string) (items []hclsyntax.Expression, isList bool) {
	block := b.block(head)
	if block == nil || block.Body.Attributes[attribute] == nil {
		return nil, false
	}
	if list, isList := block.Body.Attributes[attribute].Expr.(*hclsyntax.TupleConsExpr); isList {
		return list.Exprs, true
	}
	return []hclsyntax.Expression{block.Body.Attributes[attribute].Expr}, false
}

// list puts a name in one of the ruleset block's lists, or takes it out.
func (b *bench) list(attribute, name string, wanted bool) {
	items, isList := b.items(attribute)
	at := slices.IndexFunc(items, func(item hclsyntax.Expression) bool { return b.nameIn(item) == name })
	switch {
	case wanted == (at >= 0):
	case len(items) == 0:
		b.set(head, []string{attribute}, "["+convert.Quote(name)+"]")
	case wanted && !isList:
		b.set(head, []string{attribute}, "["+b.textOf(items[0])+", "+convert.Quote(name)+"]")
	case wanted:
		end := items[len(items)-1].Range().End.Byte
		b.splice(end, end, ", "+convert.Quote(name))
	case len(items) == 1:
		b.rewrite(head, func(_ *hclwrite.Body, block *hclwrite.Block) { block.Body().RemoveAttribute(attribute) })
	default:
		before, after := b.Text[:items[at].Range().Start.Byte], strings.TrimPrefix(b.Text[items[at].Range().End.Byte:], ",")
		if strings.HasPrefix(after, "]") {
			before = strings.TrimSuffix(before, ", ")
		}
		b.Text = before + after
	}
}

// drop takes out all that the draft says of an address.
func (b *bench) drop(address string) {
	b.rewrite(address, func(file *hclwrite.Body, block *hclwrite.Block) { file.RemoveBlock(block) })
	b.Text = strings.Replace(b.Text, "}\n\n\n", "}\n\n", 1)
	b.list("disable", address, false)
}

// rewrite has hclwrite change a block, which knows the comments that belong to it.
func (b *bench) rewrite(address string, change func(file *hclwrite.Body, block *hclwrite.Block)) {
	if found := b.block(address); found != nil {
		file, _ := hclwrite.ParseConfig([]byte(b.Text), b.name, hcl.InitialPos) // block has parsed it
		change(file.Body(), file.Body().FirstMatchingBlock(found.Type, found.Labels))
		b.Text = string(file.Bytes())
	}
}

// extend has the draft build on some other house rules.
func (b *bench) extend(sources ...string) {
	for _, source := range sources {
		if !b.isOwn(source) && source != b.game() {
			b.list("extends", b.Fence.Name(source), true)
		}
	}
}

func offsetOf(text string, p lang.Position) int {
	at := lang.Position{Line: 1, Column: 1}
	for offset, r := range text {
		if at == p || at.Line > p.Line {
			return offset
		}
		at.Column++
		if r == '\n' {
			at = lang.Position{Line: at.Line + 1, Column: 1}
		}
	}
	return len(text)
}
