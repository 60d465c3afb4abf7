package lang

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/internal/layers"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/words"
)

// Outline lists the blocks of one of Files as they are written, each before those in it. Its symbols have only a
// Kind, a Name, their places and a Parent.
func (a *Analysis) Outline(file string) []*Symbol {
	start, ok := a.place(file, Position{})
	if !ok {
		return nil
	}
	return outline(start.File.Written, nil)
}

func outline(block *syntax.Block, parent *Symbol) (symbols []*Symbol) {
	for _, child := range block.Blocks {
		symbol := &Symbol{Kind: child.Kind, Name: strings.Join(child.Labels, " "), At: rangeOf(child.NameAt.Unquoted()), Whole: rangeOf(child.Whole), Parent: parent}
		symbols = append(append(symbols, symbol), outline(child, symbol)...)
	}
	return symbols
}

var head = words.Pattern(`(?m)^[ \t]*(ruleset|chapter)[ \t]+["“]`)

var chapterList = words.Pattern(`\bchapters\s*=\s*(\[[^\]]*|".*)`)

// RulesetOf gives the rule file that loads a file: the one beside a file of tests, or the one that lists a chapter.
// Any other file is its own.
func RulesetOf(path string, read func(path string) ([]byte, error)) string {
	if stem, isTest := strings.CutSuffix(path, "_test.hcl"); isTest {
		_, err := read(stem + ".hcl")
		if err == nil {
			path = stem + ".hcl"
		}
	}
	game := layers.GameOf(path)
	data, _ := read(game)         // most folders are no game's
	text, _ := words.Decode(data) // what is not text lists nothing
	if strings.Contains(chapterList().FindString(text), `"`+strings.TrimSuffix(filepath.Base(path), ".hcl")+`"`) {
		return game
	}
	return path
}

// IsRuleFile tells a rule file, however unfinished, from the HCL of other programs.
func IsRuleFile(data []byte) bool {
	text, _ := words.Decode(data) // what is not text has no blocks
	if head().MatchString(text) {
		return true
	}
	var report syntax.Report
	root := syntax.Parse(syntax.Read("", []byte(text), &report), &report)
	if root.Attrs != nil || root.Blocks == nil {
		return false
	}
	_, isHead := words.Misspelt(root.Blocks[0].Kind, []string{"ruleset"})
	return isHead && root.Blocks[0].Get("extends") != nil || !slices.ContainsFunc(root.Blocks, func(b *syntax.Block) bool { return !layers.Fits(b, "") })
}
