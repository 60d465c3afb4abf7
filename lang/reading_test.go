package lang_test

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/rulesets"
)

const head = "ruleset \"a\" {}\n"

func loaderOf(text string) lang.Loader {
	return lang.Loader{Files: map[string][]byte{"a.hcl": []byte(text)}}
}

func mustLoad(t *testing.T, text string) *lang.Ruleset {
	t.Helper()
	rules, err := loaderOf(text).Load("a.hcl")
	if err != nil {
		t.Fatalf("%.2000s", err)
	}
	return rules
}

// onDisk gives a Loader with a copy of every built-in file, as a GM might have them. A game is then GAME.hcl.
func onDisk() lang.Loader {
	files := map[string][]byte{}
	_ = fs.WalkDir(rulesets.Files(), ".", func(path string, _ fs.DirEntry, _ error) error { // embedded files are always readable
		files[filepath.FromSlash(path)], _ = fs.ReadFile(rulesets.Files(), path)
		return nil
	})
	return lang.Loader{Files: files}
}

// onDiskWith is onDisk with other text in one file.
func onDiskWith(path, text string) lang.Loader {
	loader := onDisk()
	loader.Files[path] = []byte(text)
	return loader
}

func TestWindows1252IsNotedAndNeverFormatted(t *testing.T) {
	text := head + "# Épée\n# caf\xe9\n"
	rules := mustLoad(t, text)
	if notes := rules.Notes(); len(notes) != 1 || notes[0].Line != 3 || notes[0].Severity != "note" || rules.Warnings() != nil {
		t.Errorf("want only a note on line 3, got %v and %v", notes, rules.Warnings())
	}
	if _, err := lang.Format("a.hcl", []byte(text)); err == nil || !strings.HasPrefix(err.Error(), "a.hcl:3:1: error") {
		t.Errorf("want an error on line 3, got %v", err)
	}
}

func TestDoubledSignsAreReadAlikeInQuotesAndBare(t *testing.T) {
	rules := mustLoad(t, head+`
formula "bare" { value = true ? "$${1}, %%{2}" : "" }
formula "quoted" { value = "true ? '$${1}, %%{2}' : ''" }`)
	for _, f := range rules.Model().Formulas {
		pieces := f.Value.Args[1].Args
		if got := pieces[0].Value.Text() + pieces[2].Value.Text(); got != "$, %" {
			t.Errorf("%s: the text around the numbers is %q", f.Name, got)
		}
	}
}

func TestNamesThatAreSpecialToExprCanBeDeclared(t *testing.T) {
	for name := range strings.FieldsSeq("all none any one filter map count sum find findIndex findLast findLastIndex groupBy sortBy reduce len now") {
		mustLoad(t, head+fmt.Sprintf("action %q { do = say(\"x\") }\nitem \"i\" { do = %[1]s() }", name))
		mustLoad(t, head+fmt.Sprintf("formula %q {\n param \"n\" { default = 0 }\n value = n\n}\nstat \"s\" { value = %[1]s(1) }", name))
	}
}

func TestChainsTooLongForPlayGetOneError(t *testing.T) {
	for _, link := range []string{
		`stat "s%d" { value = self.s%d + 1 }`,
		`stat "s%d" { max = self.s%d }`,
		"stat \"s%d\" {\n type = \"number\"\n value = self.s%d\n}",
		`formula "s%d" { value = s%d() + 1 }`,
	} {
		chain := func(length int, backwards bool) map[string]string {
			blocks := []string{`stat "s0" { default = 1 }`, `formula "s0" { value = 1 }`}
			for i := range length {
				blocks = append(blocks, fmt.Sprintf(link, i+1, i))
			}
			if backwards {
				slices.Reverse(blocks)
			}
			return map[string]string{"a.hcl": head + strings.Join(blocks, "\n")}
		}
		for _, backwards := range []bool{false, true} {
			mustLoad(t, chain(100, backwards)["a.hcl"])
			if got := diagnose(chain(1000, backwards)); len(got) != 1 || !strings.Contains(got[0].Message, "chain of stats and formulas") {
				t.Errorf("%s, backwards %v: got %.500s", link, backwards, got.Error())
			}
		}
	}
}

// A large file is read a stretch at a time, and what looks like a block in a comment or a text must not end one.
func TestLargeFilesAreCutOnlyBetweenBlocks(t *testing.T) {
	decoys := strings.Repeat("}\nstat \"decoy\" {\n}\n\" "+strings.Repeat("x", 200)+"\n", 1000)
	rules := mustLoad(t, head+"/*\n"+decoys+"*/\nstat \"one\" {\n doc = <<EOT\n"+decoys+"EOT\n}\nstat \"two\" {}\n")
	if got := rules.Model().Schema.Stats.Names(); !slices.Equal(got, []string{"one", "two"}) {
		t.Errorf("got the stats %v", got)
	}
	var rows strings.Builder
	for i := range 15_000 {
		fmt.Fprintf(&rows, "r%d = { n = 1 }\n", i)
	}
	if got := len(mustLoad(t, head+"table \"t\" {\n rows = {\n"+rows.String()+"}\n}").Model().Tables[0].Set.Members); got != 15_000 {
		t.Errorf("got %d rows", got)
	}
}

func TestAClashIsFoundAmongThousandsOfPhrases(t *testing.T) {
	var text strings.Builder
	for i := range 1500 {
		fmt.Fprintf(&text, "action \"a%d\" {\n phrases = [\"cast spell%d\"]\n do = say(\"x\")\n}\n", i, min(i, 1498))
	}
	if got := diagnose(map[string]string{"a.hcl": head + text.String()}); len(got) != 2 || !strings.Contains(got[0].Message, "of action.a1499") {
		t.Errorf("got %.500s", got.Error())
	}
}
