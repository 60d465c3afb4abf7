package layers

import (
	"fmt"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/words"
)

// A name is some words that only one thing in a game can have, among the things of one space.
type name struct{ space, words string }

// nameOf gives what a block's name or alias takes. Some kinds share a space, since who.NAME and NAME(…) must each mean
// one thing.
func nameOf(kind, spelling string) name {
	switch kind {
	case "stat", "pool", "condition":
		return name{"trait", words.Fold(spelling)}
	case "action", "formula":
		return name{"call", spelling}
	case "item", "feature", "template":
		return name{kind, words.Fold(spelling)}
	}
	return name{kind, spelling}
}

// namesOf is nameOf, with the name of a pool's maximum too.
func namesOf(kind, spelling string) []name {
	if kind == "pool" {
		return []name{nameOf(kind, spelling), nameOf(kind, "max "+spelling)}
	}
	return []name{nameOf(kind, spelling)}
}

// dropTakenNames reports and takes out each block of a house rule whose name a block beneath it has at another
// address: one of another kind, or spelt another way.
func (l *loader) dropTakenNames() {
	holders := map[name]*syntax.Block{}
	l.Root.Blocks = slices.DeleteFunc(l.Root.Blocks, func(b *syntax.Block) bool {
		if isHook(b) || isOnlyTested(b) || b.Kind == "template" {
			return false
		}
		for _, n := range namesOf(b.Kind, b.Name) {
			first := holders[n]
			if first == nil {
				holders[n] = b
			} else if b.At.File.Extends(first.At.File) {
				l.reportTaken(b, first)
				return true
			}
		}
		return false
	})
}

// reportTaken is for a house rule's block whose name belongs to one beneath it. It gives the three ways to mend that.
func (l *loader) reportTaken(own, holder *syntax.Block) {
	problem := fmt.Sprintf("%s is already declared at %s", holder.Address, holder.At.Position())
	if own.Address != holder.Address {
		problem = fmt.Sprintf("the name %s is taken by %s, at %s", own.Name, holder.Address, holder.At.Position())
	}
	unwanted := holder.Address
	if chapter := holder.At.File.Chapter; chapter != "" {
		unwanted = "chapter." + chapter
	}
	l.report.Mendable(own.OwnNameAt(), []syntax.Fix{
		{At: own.Whole.WithLineEnd(), Title: "Delete this, and use " + holder.Address + " as it is"},
		asOverride(own, holder.Address),
		disabling(l.Heads[own.At.File.Layer], unwanted),
	}, "%s; delete yours, or write override %q { … } to change that one, or put disable = [%q] in the ruleset block to keep yours in its place",
		problem, holder.Address, unwanted)
}

// asOverride rewrites a block as an override of another. One that stands in an override itself is moved out, to follow it.
func asOverride(b *syntax.Block, address string) syntax.Fix {
	file, title := b.At.File, "Make this an override of "+address
	head := syntax.Range{File: file, From: b.At.From, To: b.OwnNameAt().To}
	override := fmt.Sprintf("override %q", address)
	for _, outer := range file.Written.Blocks {
		if outer.Whole.Holds(b.Whole) && outer.Whole != b.Whole {
			rest := file.Text[outer.Whole.From:b.Whole.From] + file.Text[b.Whole.WithLineEnd().To:outer.Whole.To]
			return syntax.Fix{At: outer.Whole, Text: syntax.LayOut(rest + "\n\n" + override + file.Text[head.To:b.Whole.To]), Title: title}
		}
	}
	return syntax.Fix{At: head, Text: override, Title: title}
}

// disabling adds an address to the disable of a ruleset block.
func disabling(head *syntax.Block, address string) syntax.Fix {
	fix := syntax.Fix{Title: "Disable " + address + ", and keep this"}
	switch list := head.Get("disable"); {
	case list == nil:
		start, settings, _ := strings.Cut(strings.TrimSuffix(head.Whole.Text(), "}"), "{")
		fix.At, fix.Text = head.Whole, syntax.LayOut(fmt.Sprintf("%s{\n%s\ndisable = [%q]\n}", start, strings.TrimSpace(settings), address))
	case list.Form == syntax.List:
		fix.At = syntax.Range{File: list.At.File, From: list.At.From, To: list.At.From + len("[")}
		fix.Text = fmt.Sprintf("[%q, ", address)
	default:
		fix.At, fix.Text = list.At, fmt.Sprintf("[%s, %q]", list.At.Text(), address)
	}
	return fix
}

// A naming is one place where a block takes a name: its own, or that of an alias, a phrase or a row.
type naming struct {
	name
	at    syntax.Range
	block *syntax.Block
	// named is the block or row that gets the name, and what is the naming as a message words it.
	named, what string
	isAlias     bool
}

func namingsOf(b *syntax.Block) (all []naming) {
	add := func(n name, at syntax.Range, named, sort, spelling string) {
		what := named
		if sort != "" {
			what = "the " + sort + " " + words.Quote(spelling) + " of " + named
		}
		all = append(all, naming{n, at, b, named, what, sort == "alias"})
	}
	for _, n := range namesOf(b.Kind, b.Name) {
		add(n, b.Whole, b.Address, "", "")
	}
	for _, alias := range b.Get("aliases").List() {
		for _, n := range namesOf(b.Kind, alias.Text()) {
			add(n, alias.At, b.Address, "alias", alias.Text())
		}
	}
	for _, phrase := range b.Get("phrases").List() {
		add(name{"phrase", words.Fold(phrase.Text())}, phrase.At, b.Address, "phrase", phrase.Text())
		add(name{"phrase", words.Fold(withTypes(phrase.Text(), b))}, phrase.At, b.Address, "phrase", phrase.Text())
	}
	for _, row := range b.Get("rows").Map() {
		named := "the row " + words.Quote(row.Name) + " of " + b.Address
		add(name{b.Address, words.Fold(row.Name)}, row.At, named, "", "")
		for _, alias := range syntax.ValueOf(row.Value.Entries, "aliases").List() {
			add(name{b.Address, words.Fold(alias.Text())}, alias.At, named, "alias", alias.Text())
		}
	}
	return all
}

var bracedParam = words.Pattern(`\{[^{}]*\}`)

// withTypes spells a phrase as the prompt hears it: with each param's type for its name, where the block says.
func withTypes(phrase string, b *syntax.Block) string {
	return bracedParam().ReplaceAllStringFunc(phrase, func(braced string) string {
		for _, param := range b.Children("param") {
			if braced == "{"+param.Name+"}" && param.Get("type") != nil && param.Get("values") == nil {
				return "<" + param.Get("type").Text() + ">"
			}
		}
		return braced
	})
}

// reportSharedNames finds the names, aliases and phrases that two layers give to different things, when neither
// extends the other.
func (l *loader) reportSharedNames() {
	holders := map[name]naming{}
	reported := map[[2]string]bool{}
	for _, b := range l.Root.Blocks {
		if isHook(b) || b.Kind == "test" {
			continue
		}
		for _, n := range namingsOf(b) {
			first, taken := holders[n.name]
			if !taken {
				holders[n.name] = n
				continue
			}
			pair := [2]string{first.what, n.what}
			if first.named == n.named || reported[pair] || !unrelated(first.at.File, n.at.File) {
				continue
			}
			reported[pair] = true
			problem := fmt.Sprintf("%s and %s disagree: %s and %s take the same words", first.at.Position(), n.at.Position(), first.what, n.what)
			remedy := fmt.Sprintf("disable = [%q] or disable = [%q]", first.block.Address, b.Address)
			if first.isAlias || n.isAlias {
				remedy = "an override that gives other aliases, or " + remedy
			}
			l.reportDispute(first.at, n.at, problem, remedy)
		}
	}
}
