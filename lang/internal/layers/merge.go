package layers

import (
	"maps"
	"slices"

	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
)

type entry struct{ block, parent *syntax.Block }

// adopt adds blocks to a parent: each before or after the sibling it names, else last.
func (l *loader) adopt(parent *syntax.Block, blocks []*syntax.Block) {
	prefix := ""
	if parent.Address != "" {
		prefix = parent.Address + "."
	}
	for _, b := range blocks {
		if !l.report.Full() && l.register(b, prefix) {
			l.place(parent, b)
		}
	}
}

func (l *loader) place(parent, b *syntax.Block) {
	at := len(parent.Blocks)
	before, after := b.Get("before"), b.Get("after")
	switch {
	case before != nil && after != nil:
		l.report.Errorf(after.At, "give either before or after, not both")
	case before != nil:
		at, _ = l.sibling(parent, b, before)
	case after != nil:
		var found bool
		// Several blocks after the same one keep the order in which they are written.
		for at, found = l.sibling(parent, b, after); found; {
			at++
			found = at < len(parent.Blocks) && parent.Blocks[at].Get("after") != nil && parent.Blocks[at].Get("after").Text() == after.Text()
		}
	}
	parent.Blocks = slices.Insert(parent.Blocks, at, b)
}

func (l *loader) sibling(parent, b *syntax.Block, anchor *syntax.Value) (at int, found bool) {
	var names []string
	for i, other := range parent.Blocks {
		if other.Kind == b.Kind || isStep(other) && isStep(b) {
			if other.Name == anchor.Text() || other.Address == anchor.Text() {
				return i, true
			}
			names = append(names, other.Name)
		}
	}
	l.report.Errorf(anchor.At, "there is no %s called %s to stand beside%s", b.Kind, words.Quote(anchor.Text()), words.Suggest(anchor.Text(), names))
	return len(parent.Blocks), false
}

func isStep(b *syntax.Block) bool { return b.Kind == "rule" || b.Kind == "let" }

func (l *loader) find(address string, at syntax.Range) (entry, bool) {
	e, ok := l.index[address]
	if ok || l.report.Full() {
		return e, ok
	}
	if i := slices.IndexFunc(l.Disabled, func(b *syntax.Block) bool { return b.Address == address }); i >= 0 {
		l.report.Errorf(at, "%s was disabled at %s; to have it back, declare it again", address, l.Disabled[i].Changed.Position())
		return entry{}, false
	}
	l.report.Errorf(at, "%v", model.NoSuchAddress(address, slices.Sorted(maps.Keys(l.index))))
	return entry{}, false
}

// Giving one of these attributes takes away the other.
var rivals = map[string]string{"value": "default", "default": "value", "by": "to", "to": "by", "before": "after", "after": "before"}

func (l *loader) override(o *syntax.Block) {
	e, ok := l.find(o.Name, o.NameAt)
	if !ok {
		return
	}
	target := e.block
	l.trim(o, target.Kind)
	for _, a := range o.Attrs {
		old := syntax.Find(target.Attrs, a.Name)
		switch {
		case old != nil && old.Value.Form == a.Value.Form && slices.Contains([]string{"rows", "phrases", "stats", "items", "facts"}, a.Name):
			merge(old.Value, a.Value)
			continue
		case old != nil && old.At.File == a.At.File && target.At.File != a.At.File:
			l.report.Errorf(a.At, "%s of %s is already overridden at %s; keep one of the two", a.Name, o.Name, old.At.Position())
		case a.Name == "do":
			for _, step := range target.Children("rule") {
				l.drop(entry{step, target})
			}
		case a.Name == "default":
			target.Setting = nil
		}
		target.Attrs = slices.DeleteFunc(target.Attrs, func(t *syntax.Attr) bool {
			return t.Name == a.Name || t.Name == rivals[a.Name] && o.Get(t.Name) == nil
		})
		target.Attrs = append(target.Attrs, a)
	}
	if o.Get("before") != nil || o.Get("after") != nil {
		l.place(l.detach(e), target)
	}
	if o.Attrs != nil {
		target.Changed = &o.At
	}
	l.adopt(target, o.Blocks)
	l.reshape(target)
}

// merge adds to a list, and to a map entry by entry, so that a house rule can change one cell of one row.
func merge(old, given *syntax.Value) {
	old.Merged = old.Form == syntax.List || old.Form == syntax.Map
	old.Items = append(old.Items, given.Items...)
	for _, e := range given.Entries {
		switch have := syntax.Find(old.Entries, e.Name); {
		case have == nil || have.At.File == e.At.File: // a duplicate within one file is reported later
			old.Entries = append(old.Entries, e)
		case have.Value.Form == syntax.Map && e.Value.Form == syntax.Map:
			merge(have.Value, e.Value)
		default:
			*have = *e
		}
	}
}

func (l *loader) reshape(b *syntax.Block) {
	for ; b != nil; b = l.index[b.Address].parent {
		b.Reshaped = true
	}
}

func (l *loader) detach(e entry) (parent *syntax.Block) {
	if parent = e.parent; parent == nil {
		parent = l.Root
	}
	parent.Blocks = slices.DeleteFunc(parent.Blocks, func(b *syntax.Block) bool { return b == e.block })
	return parent
}

func (l *loader) drop(e entry) {
	l.reshape(l.detach(e))
	l.forget(e.block)
}

func (l *loader) forget(b *syntax.Block) {
	delete(l.index, b.Address)
	for _, child := range b.Blocks {
		l.forget(child)
	}
}

func (l *loader) disable(list *syntax.Value) {
	items := list.Items
	if list.Form != syntax.List {
		items = []*syntax.Value{list}
	}
	for _, item := range items {
		if l.omits(item.At) {
			continue
		}
		if e, ok := l.find(item.Text(), item.At); ok {
			l.drop(e)
			e.block.Changed = &item.At
			l.Disabled = append(l.Disabled, e.block)
		}
	}
}

func (l *loader) setOptions(options *syntax.Value) {
	if options.Form != syntax.Map {
		l.report.Errorf(options.At, "write options = { name = value }")
	}
	for _, given := range options.Entries {
		option := l.index["option."+given.Name].block
		switch {
		case l.omits(given.At):
		case option == nil:
			var names []string
			for _, b := range l.Root.Children("option") {
				names = append(names, b.Name)
			}
			l.report.Errorf(given.At, "there is no option called %s%s", words.Quote(given.Name), words.Suggest(given.Name, names))
		case option.Setting != nil && option.Setting.At.File == given.At.File:
			l.report.Errorf(given.At, "%s is set twice; keep one of the two", given.Name)
		default:
			option.Setting, option.Changed, option.Reshaped = given.Value, &given.At, true
		}
	}
}
