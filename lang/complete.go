package lang

import (
	"strings"
	"unicode/utf8"

	"github.com/houserule-dev/houserule/lang/internal/help"
	"github.com/houserule-dev/houserule/lang/internal/layers"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/words"
)

// A Completion is something that could be written at a place.
type Completion struct {
	Label string
	// Kind is as in Symbol, or else block, setting, or game (where a rule file can stand too).
	Kind        string
	Detail, Doc string
	// Snippet replaces At. Its stops are marked as editors mark them: $1, ${2:text}, and $0 for the last.
	At      Range
	Snippet string
	// More is set if there is something to pick at the first stop.
	More bool
}

// Complete lists what could be written at a place in one of Files, however unfinished the file is, with the likeliest
// first. The list is not narrowed to the letters that are typed so far. For a test's script, see Cursor.Script.
func (a *Analysis) Complete(file string, p Position) []Completion {
	here, ok := a.place(file, p)
	if !ok {
		return nil
	}
	s := spotAt(here, p)
	switch {
	case s.InComment, s.Setting == "script":
		return nil
	case s.Setting != "":
		return a.completeValue(s)
	case s.InQuotes():
		return a.completeLabel(s)
	case len(s.Header) == 0, len(s.Header) == 1 && s.word.From < here.From:
		return a.completeStatement(s)
	}
	return nil
}

// A spot is a place at which something is being typed.
type spot struct {
	syntax.Surroundings
	// word is the name that the place is in or at the end of, which may be empty.
	word     syntax.Range
	offset   int
	position Position
}

func spotAt(here syntax.Range, p Position) spot {
	return spot{syntax.Around(here.File, here.From), wordAround(here), here.From, p}
}

func wordAround(here syntax.Range) syntax.Range {
	text := here.File.Text
	from := len(strings.TrimRightFunc(text[:here.From], syntax.InName))
	to := len(text) - len(strings.TrimLeftFunc(text[here.To:], syntax.InName))
	return syntax.Range{File: here.File, From: from, To: to}
}

func (s spot) before() string { return s.word.File.Text[:s.word.From] }

func (s spot) restOfLine() string {
	rest, _, _ := strings.Cut(s.word.File.Text[s.word.To:], "\n")
	return rest
}

// replacing gives the range of the word and some text on either side. It counts from the position that was asked
// about, which may be in the empty lines that a File leaves off.
func (s spot) replacing(before, after string) Range {
	text := s.word.File.Text
	r := Range{s.word.File.Name, s.position, s.position}
	r.Start.Column -= utf8.RuneCountInString(before + text[s.word.From:s.offset])
	r.End.Column += utf8.RuneCountInString(text[s.offset:s.word.To] + after)
	return r
}

// completeStatement lists the settings that a block lacks, and the blocks that it can hold.
func (a *Analysis) completeStatement(s spot) (list []Completion) {
	kind, written := a.index().kindOf(s.Blocks), innermostBlock(s.word)
	attrs, blocks := layers.Holds(kind)
	offer := func(entry help.Entry, kind, between string) {
		summary, _, _ := strings.Cut(entry.Text, ". ")
		c := Completion{Label: entry.Name, Kind: kind, Detail: strings.TrimSuffix(summary, "."), Doc: entry.Text, At: s.replacing("", ""), Snippet: entry.Name}
		if strings.Trim(s.restOfLine(), " \t}") == "" {
			c.Snippet += between + entry.Form
			c.More = picksFirst(entry.Form)
		}
		list = append(list, c)
	}
	for _, name := range attrs {
		given := syntax.Find(written.Attrs, name)
		if given == nil || given.At == s.word {
			offer(help.Setting(kind, name), "setting", " = ")
		}
	}
	needsHead := s.word.File.Written.Children("ruleset", "chapter") == nil && !s.word.File.Tests
	for _, name := range blocks {
		switch {
		case name == "ruleset" && (!needsHead || s.word.File.Chapter != ""):
		case name == "chapter" && (!needsHead || s.word.File.Chapter == ""):
		case s.word.File.Tests && kind == "" && !layers.StandsInTestFile(name):
		default:
			offer(help.Block(name), "block", " ")
		}
	}
	return list
}

// kindOf gives the kind of the innermost of some blocks, or of what it overrides.
func (x *index) kindOf(blocks []*syntax.Block) string {
	if len(blocks) == 0 {
		return ""
	}
	block := blocks[len(blocks)-1]
	target := x.overridden(block)
	if target != nil {
		return target.Kind
	}
	return block.Kind
}

func (x *index) overridden(block *syntax.Block) *Symbol {
	if block.Kind != "override" || len(block.Labels) == 0 {
		return nil
	}
	return x.byAddress[block.Labels[0]]
}

var bareFirstStop = words.Pattern(`^[^$]*\$[01]`)

func picksFirst(snippet string) bool { return bareFirstStop().MatchString(snippet) }

// literally writes a text as a snippet.
func literally(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, `\`, `\\`), "$", `\$`)
}

// completeLabel lists what a block's first label can be, where that names something else.
func (a *Analysis) completeLabel(s spot) []Completion {
	if len(s.Header) != 2 {
		return nil
	}
	label, rest, closed := strings.Cut(s.restOfLine(), `"`)
	hasBody := closed && strings.Contains(rest, "{")
	if !hasBody {
		rest = " {}"
	}
	p := a.probe(s, unknownWord+`"`+rest, s.word.To+len(s.restOfLine()))
	list := p.names(s)
	if hasBody || s.Header[0] != "override" {
		return list
	}
	if closed {
		label += `"`
	}
	for i, c := range list {
		list[i].At.End = s.replacing("", label).End
		list[i].Snippet = c.Snippet + `" ` + p.index.original(c.Label)
	}
	return list
}

// original gives the body of an override that restates a block, as a snippet.
func (x *index) original(address string) string {
	block := x.blockOf[x.byAddress[address]]
	if block == nil {
		return "{\n  $0\n}"
	}
	body := strings.TrimSuffix(layers.Restated(block), "\n}")
	if strings.HasSuffix(body, "\n") {
		body += "  "
	}
	return literally(body) + "$0\n}"
}
