package layers

import (
	"fmt"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/internal/syntax"
)

// Giving one of these attributes takes away the other.
var rivals = map[string]string{"value": "default", "default": "value", "by": "to", "to": "by", "before": "after", "after": "before"}

// merges reports whether an override's attribute adds to what is there.
func merges(a *syntax.Attr) bool {
	return slices.Contains([]string{"rows", "phrases", "stats", "items", "features", "facts"}, a.Name) || addsAliases(a)
}

// addsAliases reports whether a chapter gives aliases, which stand beside those of the core and of other chapters.
func addsAliases(a *syntax.Attr) bool {
	return a.Name == "aliases" && a.At.File.Chapter != ""
}

func (l *loader) override(o *syntax.Block) {
	e, ok := l.lookUp(o.Name)
	if !ok {
		l.overrideMissing(o)
		return
	}
	target := e.block
	if target.Kind == "chapter" && (o.Blocks != nil || slices.ContainsFunc(o.Attrs, func(a *syntax.Attr) bool { return !isProse(a.Name) })) {
		l.report.Errorf(o.NameAt, "a chapter can only be kept or disabled; override the blocks in it by their own addresses, and give settings in your ruleset block")
		return
	}
	if l.Lacks(l.file, target.At.File) {
		l.report.Errorf(o.NameAt, "%s is in the chapter %s; add that to this chapter's needs = […]", o.Name, target.At.File.Chapter)
	}
	trimmer{l.report}.trim(o, target.Kind)
	l.keep(target, o.NameAt)
	for _, a := range o.Attrs {
		l.recordAttribute(target, a)
		l.set(target, a, o)
	}
	if o.Anchor() != nil {
		l.detach(e)
		l.settle(e.parent, target)
	}
	if o.Attrs != nil && (l.file.Chapter == "" || l.file.Layer != target.At.File.Layer) {
		target.Changed = &o.At
	}
	l.adopt(target, o.Blocks)
	l.joinActions()
	l.reshape(target)
}

// overrideMissing deals with an override of nothing. That is no mistake of its file's, if it is of something in a
// chapter that another file leaves out.
func (l *loader) overrideMissing(o *syntax.Block) {
	c := l.leftOutWith(o.Name)
	if c == nil || l.file.Sees(c.disabledAt.File) {
		l.reportMissing(o.Name, o.NameAt)
		return
	}
	unwanted := c.disabledAt.Unquoted().Text()
	settles := func(head *syntax.Block) bool {
		return head.At.File.Extends(l.file) && slices.ContainsFunc(head.Get("disable").List(), func(address *syntax.Value) bool {
			return address.Text() == unwanted || address.Text() == c.head.Address || within(o.Name, address.Text())
		})
	}
	if !slices.ContainsFunc(l.Heads, settles) {
		problem := fmt.Sprintf("%s and %s disagree on %s: the first disables it, and the second changes %s", c.disabledAt.Position(), o.At.Position(), unwanted, o.Name)
		l.reportDispute(*c.disabledAt, o.NameAt, problem, fmt.Sprintf("disable = [%q] to drop it, or override %[1]q {} to keep it", unwanted))
	}
}

// set gives a block one attribute of an override.
func (l *loader) set(target *syntax.Block, a *syntax.Attr, o *syntax.Block) {
	old := syntax.Find(target.Attrs, a.Name)
	switch {
	case old != nil && old.Value.Form == a.Value.Form && merges(a):
		merge([]string{a.Name}, old.Value, a.Value)
		return
	case old != nil && old.At.File == a.At.File && target.At.File != a.At.File:
		l.report.Errorf(a.At, "%s of %s is already overridden at %s; keep one of the two", a.Name, o.Name, old.At.Position())
	case a.Name == "do":
		for _, step := range target.Children("rule", "during") {
			if isReplacedByDo(step, target) {
				l.remove(step, a.At)
			}
		}
	case a.Name == "default":
		target.Setting = nil
	}
	target.Attrs = slices.DeleteFunc(target.Attrs, func(t *syntax.Attr) bool {
		givesWay := t.Name == rivals[a.Name] || t.Name == "group" && a.Name == "to" // a group goes with its by
		return t.Name == a.Name || givesWay && o.Get(t.Name) == nil
	})
	target.Attrs = append(target.Attrs, a)
}

// isReplacedByDo reports whether a new do for a block takes the place of one of its steps. A during that has an address
// among an action's rules goes with them, but one that stands beside an action's own do stays beside the new one.
func isReplacedByDo(step, of *syntax.Block) bool {
	return step.Kind == "rule" || isDuring(step) && !isUnnamed(step) && of.Kind == "action" && of.Written.Get("do") == nil
}

// merge adds to a list, and to a map entry by entry, so that a house rule can change one cell of one row.
func merge(path []string, old, given *syntax.Value) {
	old.Merged = old.Form == syntax.List || old.Form == syntax.Map
	for _, item := range given.Items {
		if !slices.ContainsFunc(old.Items, func(have *syntax.Value) bool { return sameValues(have, item) }) {
			old.Items = append(old.Items, item)
		}
	}
	for _, e := range given.Entries {
		have, inner := syntax.Find(old.Entries, e.Name), append(slices.Clip(path), e.Name)
		switch {
		case have == nil || have.At.File == e.At.File: // a duplicate within one file is reported later
			old.Entries = append(old.Entries, e)
		case have.Value.Form == e.Value.Form && (hasParts(inner, have.Value) && hasParts(inner, e.Value) || addsAliases(e)):
			merge(inner, have.Value, e.Value)
		default:
			*have = *e
		}
	}
}

// hasParts reports whether the value at a path, in an attribute that merges, is a map whose entries stand alone: a
// table's row, or a template's values by row. Any other map is a row of somebody's own, which is one value.
func hasParts(path []string, v *syntax.Value) bool {
	isEntry := len(path) == 2
	switch {
	case v.Form != syntax.Map:
		return false
	case isEntry && path[0] == "stats":
		return syntax.Find(v.Entries, "name") == nil
	}
	return len(path) == 1 || isEntry && (path[0] == "rows" || path[0] == "features")
}

func (l *loader) reshape(b *syntax.Block) {
	for _, outer := range l.outwards(b) {
		outer.Reshaped = true
	}
}

func (l *loader) setOptions(options *syntax.Value) {
	if options.Form != syntax.Map {
		l.report.Errorf(options.At, "write options = { name = value }")
	}
	for _, given := range options.Entries {
		e, declared := l.lookUp("option." + given.Name)
		option := e.block
		switch {
		case !declared && l.leftOutWith("option."+given.Name) != nil && l.Took(given.Name, l.file):
		case !declared:
			l.report.Unknown(given.At, "option", given.Name, syntax.Names(slices.DeleteFunc(l.Root.Children("option"), l.isGone)))
		case option.Setting != nil && option.Setting.At.File == given.At.File:
			l.report.Errorf(given.At, "%s is set twice; keep one of the two", given.Name)
		default:
			l.keep(option, given.At)
			l.recordAttribute(option, &syntax.Attr{Name: "default", At: given.At, Value: given.Value})
			option.Setting, option.Changed, option.Reshaped = given.Value, &given.At, true
		}
	}
}

func (l *loader) disable(address *syntax.Value) {
	e, ok := l.lookUp(address.Text())
	switch {
	case !ok && l.leftOutWith(address.Text()) != nil:
	case !ok:
		l.reportMissing(address.Text(), address.At)
	default:
		l.record(edit{kind: disables, block: e.block, at: address.At})
		l.removed[e.block] = address.At
		l.reshape(e.parent)
		if !slices.Contains(l.Disabled, e.block) {
			l.Disabled = append(l.Disabled, e.block)
		}
	}
}

func (l *loader) remove(b *syntax.Block, by syntax.Range) {
	if _, already := l.removed[b]; !already {
		l.removed[b] = by
	}
}

// isGone reports whether the file in hand, or one that it extends, has taken a block out.
func (l *loader) isGone(b *syntax.Block) bool {
	by, removed := l.removed[b]
	return removed && l.file.Sees(by.File)
}

// keep is for a block that the file in hand changes. If a layer that the file combines took it out, it comes back.
func (l *loader) keep(b *syntax.Block, at syntax.Range) {
	l.record(edit{kind: keeps, block: b, at: at})
	for _, outer := range l.outwards(b) {
		if l.isGone(outer) {
			delete(l.removed, outer)
			l.Disabled = slices.DeleteFunc(l.Disabled, func(disabled *syntax.Block) bool { return disabled == outer })
		}
	}
}

// sweep takes what was removed out of the tree.
func (l *loader) sweep() {
	for _, b := range l.Disabled {
		b.Changed = new(l.removed[b])
	}
	l.sweepWithin(l.Root)
}

func (l *loader) sweepWithin(parent *syntax.Block) {
	var kept []*syntax.Block
	for _, b := range parent.Blocks {
		l.sweepWithin(b)
		if _, removed := l.removed[b]; removed {
			l.forget(b)
		} else {
			kept = append(kept, b)
		}
	}
	parent.Blocks = kept
}

// Restated gives the braces of an override that copies a block and changes nothing, for a GM to edit. What cannot be
// copied harmlessly is in comments. The last line is empty unless it is a setting.
func Restated(b *syntax.Block) string {
	var settings, notes []string
	for _, a := range b.Attrs {
		switch {
		case a.Name == "before", a.Name == "after", b.Kind == "chapter" && !isProse(a.Name):
		case merges(a) && a.Value.Form == syntax.Map:
			notes = append(notes, a.Name+" = {", "# Add your own, or take the # off one to change it.")
			for _, entry := range a.Value.Entries {
				notes = append(notes, commented(entry))
			}
			notes = append(notes, "}")
		case merges(a), a.Name == "aliases", // a copy would keep out any that the game gives later
			a.Name == "do" && b.Children("rule") != nil, b.InForce(a) != a.Value:
			notes = append(notes, commented(a))
		default:
			settings = append(settings, a.Source())
		}
	}
	for i, step := range b.Children("rule", "let", "answer") {
		if i == 0 {
			notes = append(notes, "# A block written here is added. To change one of these, override it instead:")
		}
		notes = append(notes, "#   "+step.Address)
	}
	if notes != nil || settings == nil {
		notes = append(notes, "")
	}
	return syntax.LayOut("{\n" + strings.Join(append(settings, notes...), "\n") + "\n}")
}

func commented(a *syntax.Attr) string {
	return "# " + strings.ReplaceAll(syntax.LayOut(a.Source()), "\n", "\n# ")
}
