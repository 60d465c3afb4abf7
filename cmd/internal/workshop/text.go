package workshop

import (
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

// head is the address of the ruleset block.
const head = "ruleset"

// tidy lays the draft out as fmt would.
func (b *bench) tidy() error {
	formatted, err := lang.Format(b.name, []byte(b.Text))
	if err != nil {
		return errMistakes
	}
	b.Text = string(formatted)
	return nil
}

func (b *bench) splice(from, to int, text string) { b.Text = b.Text[:from] + text + b.Text[to:] }

// block finds the draft's declaration or override of an address, or gives nil.
func (b *bench) block(address string) (*hclsyntax.Block, error) {
	err := b.tidy() // which also refuses what is too deep for HCL's parser
	if err != nil {
		return nil, err
	}
	file, problems := hclsyntax.ParseConfig([]byte(b.Text), b.name, hcl.InitialPos)
	body, ok := file.Body.(*hclsyntax.Body)
	if problems.HasErrors() || !ok {
		return nil, errMistakes
	}
	for _, block := range body.Blocks {
		name := strings.Join(block.Labels, " ")
		isNumbered := block.Type == "on" || block.Type == "every" // whose address depends on the layers beneath
		if block.Type == address || block.Type == "override" && name == address || block.Type+"."+name == address && !isNumbered {
			return block, nil
		}
	}
	if address == head {
		return nil, errors.New("the draft has no ruleset block")
	}
	return nil, nil
}

// add writes some blocks at the end.
func (b *bench) add(blocks string) {
	b.Text = strings.TrimRight(b.Text, "\n") + "\n\n" + strings.TrimSpace(blocks) + "\n"
}

// set gives a value to an attribute of a block, or to an entry of a map in one. With no path it only makes an override.
func (b *bench) set(address string, path []string, value string) error {
	if name, isOption := strings.CutPrefix(address, "option."); isOption && (path == nil || path[0] == "default") && value != "" {
		address, path = head, []string{"options", name}
	}
	block, err := b.block(address)
	switch {
	case err != nil:
		return err
	case block == nil:
		b.add(fmt.Sprintf("override %s {\n}", convert.Quote(address)))
		return b.set(address, path, value)
	case path == nil:
		return nil
	}
	attribute := block.Body.Attributes[path[0]]
	if attribute != nil {
		b.setWithin(attribute.Expr, path[1:], value)
		return nil
	}
	open, end := block.OpenBraceRange.End, block.CloseBraceRange.Start
	if open.Line == end.Line {
		b.splice(open.Byte, end.Byte, "\n"+strings.TrimLeft(b.Text[open.Byte:end.Byte]+"\n", " \n")+nested(path, value)+"\n")
	} else {
		b.splice(end.Byte, end.Byte, nested(path, value)+"\n")
	}
	return nil
}

func (b *bench) setWithin(old hclsyntax.Expression, path []string, value string) {
	from, end := old.Range().Start, old.Range().End
	entries, isMap := old.(*hclsyntax.ObjectConsExpr)
	switch {
	case len(path) == 0:
		b.splice(from.Byte, end.Byte, value)
		return
	case !isMap || len(entries.Items) == 0:
		b.splice(from.Byte, end.Byte, "{ "+nested(path, value)+" }")
		return
	}
	for _, entry := range entries.Items {
		if strings.Trim(string(entry.KeyExpr.Range().SliceBytes([]byte(b.Text))), `"`) == path[0] {
			b.setWithin(entry.ValueExpr, path[1:], value)
			return
		}
	}
	if last := entries.Items[len(entries.Items)-1].ValueExpr.Range().End; last.Line == end.Line {
		b.splice(last.Byte, last.Byte, ", "+nested(path, value))
	} else {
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
func (b *bench) items(attribute string) (list hclsyntax.Expression, items []hclsyntax.Expression, err error) {
	block, err := b.block(head)
	if err != nil || block.Body.Attributes[attribute] == nil {
		return nil, nil, err
	}
	list = block.Body.Attributes[attribute].Expr
	if tuple, ok := list.(*hclsyntax.TupleConsExpr); ok {
		return list, tuple.Exprs, nil
	}
	return list, []hclsyntax.Expression{list}, nil
}

func (b *bench) textOf(e hclsyntax.Expression) string {
	return strings.TrimPrefix(strings.Trim(b.Text[e.Range().Start.Byte:e.Range().End.Byte], `"`), "./")
}

// list puts a name in one of the ruleset block's lists, or takes it out.
func (b *bench) list(attribute, name string, wanted bool) error {
	list, items, err := b.items(attribute)
	at := slices.IndexFunc(items, func(item hclsyntax.Expression) bool { return b.textOf(item) == name })
	switch {
	case err != nil || wanted == (at >= 0):
		return err
	case len(items) == 0:
		return b.set(head, []string{attribute}, "["+convert.Quote(name)+"]")
	case wanted && list == items[0]:
		return b.set(head, []string{attribute}, "["+string(list.Range().SliceBytes([]byte(b.Text)))+", "+convert.Quote(name)+"]")
	case wanted:
		end := items[len(items)-1].Range().End.Byte
		b.splice(end, end, ", "+convert.Quote(name))
	case len(items) == 1:
		return b.rewrite(head, func(_ *hclwrite.Body, block *hclwrite.Block) { block.Body().RemoveAttribute(attribute) })
	default:
		item := items[at].Range()
		before, after := b.Text[:item.Start.Byte], strings.TrimPrefix(b.Text[item.End.Byte:], ",")
		if strings.HasPrefix(after, "]") {
			before = strings.TrimSuffix(before, ", ")
		}
		b.Text = before + after
	}
	return nil
}

// drop takes out the draft's declaration or override of an address, if it has one.
func (b *bench) drop(address string) error {
	err := b.rewrite(address, func(file *hclwrite.Body, block *hclwrite.Block) { file.RemoveBlock(block) })
	b.Text = strings.Replace(b.Text, "}\n\n\n", "}\n\n", 1)
	return err
}

// rewrite has hclwrite change a block, which knows the comments that belong to it.
func (b *bench) rewrite(address string, change func(file *hclwrite.Body, block *hclwrite.Block)) error {
	found, err := b.block(address)
	if err != nil || found == nil {
		return err
	}
	file, problems := hclwrite.ParseConfig([]byte(b.Text), b.name, hcl.InitialPos)
	if problems.HasErrors() {
		return errMistakes
	}
	change(file.Body(), file.Body().FirstMatchingBlock(found.Type, found.Labels))
	b.Text = string(file.Bytes())
	return nil
}
