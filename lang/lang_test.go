package lang_test

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/internal/layers"
	"github.com/houserule-dev/houserule/lang/model"
)

func diagnose(files map[string]string) lang.Diagnostics {
	loader := lang.Loader{Files: map[string][]byte{}, Lint: true}
	for name, text := range files {
		loader.Files[name] = []byte(text)
	}
	rules, err := loader.Load("a.hcl")
	if err == nil {
		return rules.Warnings()
	}
	diagnostics, _ := errors.AsType[lang.Diagnostics](err)
	return diagnostics
}

var mark = regexp.MustCompile(` # (error|warning): `)

// Each diagnostic is written on its line as "# error: part of the message". One too few or too many fails.
func TestDiagnostics(t *testing.T) {
	paths, err := filepath.Glob("testdata/diagnostics/*.hcl")
	if len(paths) == 0 {
		t.Fatalf("no files to test (%v)", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			data, err := os.ReadFile(path)
			if err != nil || !mark.Match(data) {
				t.Fatalf("the file expects nothing (%v)", err)
			}
			var wanted []lang.Diagnostic
			lines := strings.Split(strings.ReplaceAll(string(data), "\r\n", "\n"), "\n")
			for n, line := range lines {
				parts, kinds := mark.Split(line, -1), mark.FindAllStringSubmatch(line, -1)
				for i, kind := range kinds {
					wanted = append(wanted, lang.Diagnostic{Severity: kind[1], Line: n + 1, Message: parts[i+1]})
				}
				lines[n] = parts[0]
			}
			for _, d := range diagnose(map[string]string{"a.hcl": strings.Join(lines, "\n")}) {
				if d.Severity == "note" { // these change whenever a game gains something
					continue
				}
				i := slices.IndexFunc(wanted, func(w lang.Diagnostic) bool {
					return w.Line == d.Line && w.Severity == d.Severity && strings.Contains(d.Message, w.Message)
				})
				if i < 0 {
					t.Errorf("unexpected: %v", d)
				} else {
					wanted = slices.Delete(wanted, i, i+1)
				}
			}
			for _, w := range wanted {
				t.Errorf("line %d: no %s with %q", w.Line, w.Severity, w.Message)
			}
		})
	}
}

func TestColumnsCountCharactersThroughEscapes(t *testing.T) {
	line := `item "é" { do = "[say(\"héé\"), say(\"\u00e9\"), nope()]" }`
	got := diagnose(map[string]string{"a.hcl": "ruleset \"a\" {}\n" + line})
	before, _, _ := strings.Cut(line, "nope")
	if want := len([]rune(before)) + 1; len(got) != 1 || got[0].Column != want {
		t.Errorf("want one error at column %d, got %v", want, got)
	}
}

func TestLimits(t *testing.T) {
	head := "ruleset \"a\" {}\n"
	value := func(text string) map[string]string {
		return map[string]string{"a.hcl": head + "stat \"x\" {\n value = " + text + "\n}\n"}
	}
	chain := map[string]string{"a.hcl": `ruleset "a" { extends = "0.hcl" }`}
	for i := range 40 {
		chain[fmt.Sprint(i, ".hcl")] = fmt.Sprintf(`ruleset "a" { extends = "%d.hcl" }`, i+1)
	}
	for name, c := range map[string]struct {
		files map[string]string
		want  string
	}{
		"brackets on one line":  {value(strings.Repeat("(", 200_000)), "limit of 100"},
		"brackets over lines":   {value(strings.Repeat("[\n", 100_000)), "limit of 100"},
		"blocks":                {map[string]string{"a.hcl": strings.Repeat("a {\n", 50_000)}, "limit of 100"},
		"signs":                 {value("(" + strings.Repeat("-\n", 100_000) + "1)"), "limit of 100"},
		"conditionals":          {value("(" + strings.Repeat("true ? 1 :\n", 20_000) + "1)"), "limit of 100"},
		"splats":                {value("(a" + strings.Repeat("[*]\n", 20_000) + ")"), "limit of 100"},
		"templates":             {value(strings.Repeat("\"${\n", 20_000)), "limit of 100"},
		"quoted":                {value(`"` + strings.Repeat("(", 30_000) + `"`), "limit of 100"},
		"a dense expression":    {value("(\n" + strings.Repeat(strings.Repeat("1+", 30_000)+"\n", 130) + "1)"), "limit of 10000"},
		"a dense cell":          {value("{ a = (\n" + strings.Repeat(strings.Repeat("1+", 30_000)+"\n", 130) + "1) }"), "limit of 10000"},
		"a long line":           {value(strings.Repeat("1+", 40_000) + "1"), "64 KiB"},
		"a big file":            {map[string]string{"a.hcl": strings.Repeat("# x\n", 3<<20)}, "8 MiB"},
		"a long chain":          {chain, "limit of 32"},
		"a circle":              {map[string]string{"a.hcl": `ruleset "a" { extends = "./a.hcl" }`}, "extending itself"},
		"not a rule file":       {map[string]string{"a.hcl": `ruleset "a" { extends = "../secrets.txt" }`}, "ends in .hcl"},
		"binary":                {map[string]string{"a.hcl": "PK\x03\x04\x00\x00"}, "not plain text"},
		"a flood of mistakes":   {map[string]string{"a.hcl": head + strings.Repeat("nonsense {}\n", 5000)}, "limit of 200"},
		"an error in long line": {value(strings.Repeat("1+", 4000) + "nope"), "nope"},
	} {
		got := diagnose(c.files).Error()
		if !strings.Contains(got, c.want) || slices.ContainsFunc(strings.Split(got, "\n"), func(line string) bool { return len(line) > 1000 }) {
			t.Errorf("%s: want short lines and %q, got %.2000s", name, c.want, got)
		}
	}
}

func TestFormat(t *testing.T) {
	got, err := lang.Format("a.hcl", []byte("# why\nstat \"x\" {\ndefault=1 # one\n    min=0\n}"))
	if want := "# why\nstat \"x\" {\n  default = 1 # one\n  min     = 0\n}\n"; err != nil || string(got) != want {
		t.Errorf("got %q, %v", got, err)
	}
	if _, err := lang.Format("a.hcl", []byte("stat \"x\" {")); err == nil {
		t.Error("a file that does not parse was formatted")
	}
}

func TestTheReferenceIsComplete(t *testing.T) {
	documented := func(page string, names ...string) {
		data, err := os.ReadFile("../docs/" + page)
		features, _ := os.ReadFile("../docs/features.md") // which has the blocks and settings of its subject
		data = append(data, features...)
		for _, name := range names {
			if err != nil || !regexp.MustCompile("`"+name+"[`( ]|## "+name+`\b`).Match(data) {
				t.Errorf("%s does not mention %s", page, name)
			}
		}
	}
	for kind, attributes := range vocabulary("") {
		documented("blocks.md", append(attributes, kind)...)
	}
	documented("blocks.md", slices.DeleteFunc(slices.Clone(model.EventNames[:]), func(name string) bool { return name == "" })...)
	documented("expressions.md", formula.Functions()...)
}

func ExampleLoad() {
	rules, err := lang.Load("nova")
	if err != nil {
		panic(err)
	}
	fmt.Println(rules.Title())
	// Output: Nova: Health Levels
}

func ExampleDiagnostics() {
	_, err := lang.Loader{Files: map[string][]byte{"mine.hcl": []byte(`ruleset "mine" {
  extends = "ffviii"
  disable = ["threshold.scaring"]
}`)}}.Load("mine.hcl")
	if diagnostics, ok := errors.AsType[lang.Diagnostics](err); ok {
		fmt.Println(diagnostics[0].Line, diagnostics[0].Message)
	}
	// Output: 3 nothing has the address "threshold.scaring"; did you mean threshold.scarring?
}

// vocabulary lists every kind of block that can stand within one, however deep, with the attributes it takes.
func vocabulary(within string) map[string][]string {
	all := map[string][]string{}
	_, kinds := layers.Holds(within)
	for _, kind := range kinds {
		all[kind], _ = layers.Holds(kind)
		maps.Copy(all, vocabulary(kind))
	}
	return all
}
