package lang

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/internal/layers"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/words"
)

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

// Format lays a rule file out in the standard way, keeping its comments. path is used only in Diagnostics, which
// are the error if the file has syntax errors, or is in an encoding that can only be guessed.
func Format(path string, data []byte) ([]byte, error) {
	var report syntax.Report
	file := syntax.Read(path, data, &report)
	line, guessed := words.Guessed(data)
	switch {
	case file == nil:
	case guessed:
		report.Errorf(file.Line(line), "this line is not UTF-8, and formatting could garble the file's letters; retype it, or save the file as UTF-8")
	default:
		syntax.Parse(file, &report)
	}
	if report.Errors > 0 {
		return nil, diagnosticsOf(report.Findings()).only("error")
	}
	return file.Formatted(), nil
}
