package workshop

import (
	"cmp"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/cmd/internal/handout"
	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
)

type wholePage struct {
	Game, File string
	Files      []string
	// Weapons is the address of the table that holds them, if the game has one.
	Weapons string
}

func (b *bench) wholePage(*http.Request) (page, error) {
	p := wholePage{Game: b.live.Model().Layers[0].Title, File: b.name, Files: []string{b.name}}
	entries, _ := os.ReadDir(b.host.Folder) // with no folder there is nothing to offer
	for _, entry := range entries {
		name := entry.Name()
		if stem, isDraft := strings.CutSuffix(name, draftEnding); isDraft {
			name = strings.TrimPrefix(stem, ".")
		}
		if isRuleFileName(name) {
			p.Files = append(p.Files, name)
		}
	}
	p.Files = slices.Compact(slices.Sorted(slices.Values(p.Files)))
	if weapons := weaponsOf(b.live.Model()); weapons != nil {
		p.Weapons = "table." + weapons.Name
	}
	return p, nil
}

func weaponsOf(rules *model.Ruleset) *formula.Set {
	return cmp.Or(rules.Schema.Tables["weapon"], rules.Schema.Tables["attack"])
}

// readable gives the draft's rules, or while it has a mistake those in force.
func (b *bench) readable() (rules *lang.Ruleset, isSound bool) {
	rules, err := b.rules()
	if err != nil {
		return b.live, false
	}
	return rules, true
}

// titleAt names the rule at an address.
func titleAt(address string) string {
	return words.Capital(words.Spaced(address[strings.LastIndexByte(address, '.')+1:]))
}

// inWords words the readable rules.
func (b *bench) inWords() []handout.Rule {
	rules, _ := b.readable()
	if b.worded == nil {
		b.worded = handout.Rules(rules)
	}
	return b.worded
}

// A find is a rule in a list.
type find struct {
	Address, Title, Summary string
	IsHouseRule, IsOff      bool
	rank                    int
}

type section struct {
	Heading string
	Finds   []find
}

type found struct {
	Sections   []section
	IsSearched bool
}

// search lists the rules that have all the words of a query, with the likeliest first. With no words, it lists them all.
func (b *bench) search(r *http.Request) (page, error) {
	rules, _ := b.readable()
	query := strings.Fields(words.Fold(r.FormValue("words")))
	var all []section
	note := func(heading string, f find, names, text string) {
		names, text = " "+words.Fold(f.Title+" "+names), " "+words.Fold(text)
		for _, word := range query {
			word = " " + cmp.Or(strings.TrimSuffix(word, "s"), word)
			switch {
			case strings.HasPrefix(names, word):
			case strings.Contains(names, word):
				f.rank++
			case strings.Contains(text, word):
				f.rank += 10
			default:
				return
			}
			heading = "Found"
		}
		if all == nil || all[len(all)-1].Heading != heading {
			all = append(all, section{Heading: heading})
		}
		all[len(all)-1].Finds = append(all[len(all)-1].Finds, f)
	}
	for _, about := range rules.Model().Disabled {
		note("Switched off", find{Address: about.Address, Title: words.Capital(about.Label), Summary: about.Doc, IsOff: true}, about.Address, about.Doc)
	}
	for _, rule := range b.inWords() {
		f := find{Address: rule.Address, Title: rule.Title, Summary: cmp.Or(rule.Doc, wordsOf(rule)), IsHouseRule: rule.Layer > 0}
		names := rule.Aliases
		if rule.Kind == "table" {
			names = rules.Model().Schema.Tables[rule.Name].Names()
		}
		note(rule.Section, f, strings.Join(names, " "), wordsOf(rule)+" "+rule.Address)
	}
	if query != nil && all != nil {
		slices.SortStableFunc(all[0].Finds, func(a, b find) int { return a.rank - b.rank })
	}
	return found{all, len(query) > 0}, nil
}

// wordsOf is all that a rule and its parts say.
func wordsOf(rule handout.Rule) string {
	var text strings.Builder
	for _, sentence := range rule.Sentences {
		for _, piece := range sentence {
			text.WriteString(piece.Text)
		}
		text.WriteString(" ")
	}
	text.WriteString(rule.Doc + " " + rule.Book + " ")
	for _, part := range rule.Parts {
		text.WriteString(wordsOf(part))
	}
	return text.String()
}

type rulePage struct {
	handout.Rule
	// Wanted is the part that was asked for. IsSound is unset while the draft has a mistake, when nothing can be changed.
	Wanted           string
	IsSound, IsOwned bool
	// Off lists the rule, or those of its parts, that are switched off.
	Off    []*model.About
	Option *field
	Table  *grid
	// Example is some commands that use it.
	Example string
}

type grid struct {
	Columns []field
	Rows    []gridRow
}

type gridRow struct {
	Name, Range string
	Cells       []field
}

// rule shows the rule at an address, or the one that it is a part of.
func (b *bench) rule(r *http.Request) (page, error) {
	rules, isSound := b.readable()
	m, p := rules.Model(), rulePage{Wanted: r.FormValue("address"), IsSound: isSound}
	about := aboutOf(m.Index, p.Wanted)
	all := b.inWords()
	at := slices.IndexFunc(all, func(rule handout.Rule) bool { return holds(rule, p.Wanted) })
	if at < 0 {
		at = slices.IndexFunc(all, func(rule handout.Rule) bool {
			return isWithin(cmp.Or(about, &model.About{Address: p.Wanted}), rule.Address)
		})
	}
	off := aboutOf(m.Disabled, p.Wanted)
	switch {
	case at >= 0:
		p.Rule = all[at]
	case about != nil || off != nil:
		p.Rule = handout.Rule{About: cmp.Or(about, off), Title: words.Capital(cmp.Or(about, off).Label)}
	case !isSound:
		return nil, errMistakes
	default:
		return nil, fmt.Errorf("there is no rule %s here; look for it on the left", words.Quote(p.Wanted))
	}
	for _, other := range slices.Concat(m.Index, m.Disabled) {
		if isWithin(other, p.Address) {
			p.IsOwned = p.IsOwned || b.isOwn(other.At.File)
			if slices.Contains(m.Disabled, other) {
				p.Off = append(p.Off, other)
			}
		}
	}
	for _, option := range m.Options {
		if option.About == p.About {
			p.Option, p.Sentences = new(fieldOf(m, formula.Field{Name: option.Name, Type: option.Type}, &option.Value)), nil
		}
	}
	if at >= 0 && p.Kind == "table" {
		p.Table = gridOf(m, m.Schema.Tables[p.Name])
	}
	p.Example = b.example(m, p.About)
	return p, nil
}

func holds(rule handout.Rule, address string) bool {
	return rule.Address == address || slices.ContainsFunc(rule.Parts, func(part handout.Rule) bool { return holds(part, address) })
}

func gridOf(rules *model.Ruleset, table *formula.Set) *grid {
	g := &grid{}
	for _, column := range table.Columns {
		g.Columns = append(g.Columns, fieldOf(rules, column, nil))
	}
	for _, member := range table.Members {
		row := gridRow{Name: member.Name}
		if table.Ranged {
			row.Range = member.Range()
		}
		for i, column := range table.Columns {
			row.Cells = append(row.Cells, fieldOf(rules, column, &member.Cells[i]))
		}
		g.Rows = append(g.Rows, row)
	}
	return g
}
