package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
)

// TestDocs runs the fenced blocks of the manual. Each page has a folder of its own, with a copy of examples/.
//
//	hcl                 with a ruleset block, the file NAME.hcl; without, more of the page's latest file.
//	                    The file must pass check, and its tests if it has any.
//	hcl broken          likewise a file, but one that must fail check
//	hcl from FILE       blocks quoted from a file, each of which must stand there word for word
//	play R [continued]  a transcript of the prompt with seed 1. R is a game, a file or demo; continued goes on
//	                    from the page's last transcript
//	console             lines that start with "$ houserule" are run, and must print what follows them. Each must
//	                    exit with 0, unless the next command is "$ echo $?" and gives its code
//	KIND NAME.EXT       a file for later blocks to use, such as: csv party.csv
//
// In expected output, a line of "…" stands for any lines. With -update, output that does not match is rewritten.
func TestDocs(t *testing.T) {
	for _, path := range glob(t, "README.md", "docs/*.md", "docs/*/*.md") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			p := &page{t: t, dir: t.TempDir()}
			if err := os.CopyFS(filepath.Join(p.dir, "examples"), os.DirFS(filepath.Join(root, "examples"))); err != nil {
				t.Fatal(err)
			}
			text := read(t, path)
			checkLinks(t, path, text)
			rewritten := fence.ReplaceAllStringFunc(text, func(block string) string {
				m := fence.FindStringSubmatch(block)
				return "```" + m[1] + "\n" + p.block(strings.Fields(m[1]), m[2]) + "```"
			})
			if *update && rewritten != text {
				write(t, path, rewritten)
			} else if rewritten != text {
				t.Error(udiff.Unified(path, "now", text, rewritten))
			}
		})
	}
}

var (
	fence       = regexp.MustCompile("(?ms)^```([^\n]*)\n(.*?)^```")
	link        = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor = regexp.MustCompile(`[^\w -]`)
	rulesetName = regexp.MustCompile(`(?m)^ruleset "(\w+)"`)
	blockStart  = regexp.MustCompile(`(?m)^\w`)
	typedLine   = regexp.MustCompile(`(?m)^(?:round \d+[^>\n]* )?> (.*)\n`)
	shellLine   = regexp.MustCompile(`(?m)^\$ houserule(.*)\n`)
	shellWord   = regexp.MustCompile(`"[^"]*"|'[^']*'|\S+`)
)

func checkLinks(t *testing.T, path, text string) {
	t.Helper()
	for _, m := range link.FindAllStringSubmatch(fence.ReplaceAllString(text, ""), -1) {
		target := filepath.Join(filepath.Dir(path), cmp.Or(m[1], filepath.Base(path)))
		_, err := os.Stat(target)
		if err != nil || m[2] != "" && !slices.Contains(anchors(read(t, target)), m[2]) {
			t.Errorf("broken link: %s", m[0])
		}
	}
}

// anchors names a page's headings as GitHub does.
func anchors(text string) (names []string) {
	for _, m := range heading.FindAllStringSubmatch(fence.ReplaceAllString(text, ""), -1) {
		names = append(names, strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(m[1]), ""), " ", "-"))
	}
	return names
}

type page struct {
	t     *testing.T
	dir   string
	file  string
	typed []string
}

// block runs a block, and returns it as it should read.
func (p *page) block(info []string, body string) string {
	switch {
	case len(info) == 0:
		p.t.Errorf("this block does not say what it is:\n%s", body)
	case len(info) == 3 && info[0] == "hcl" && info[1] == "from":
		p.quotation(info[2], body)
	case info[0] == "hcl":
		p.rules(body, slices.Contains(info, "broken"))
	case info[0] == "play":
		return p.transcript(info, body)
	case info[0] == "console":
		return p.console(body)
	case len(info) == 2:
		write(p.t, filepath.Join(p.dir, info[1]), body)
	}
	return body
}

func (p *page) rules(body string, broken bool) {
	if m := rulesetName.FindStringSubmatch(body); m != nil {
		p.file = m[1] + ".hcl"
	} else {
		body = read(p.t, filepath.Join(p.dir, p.file)) + "\n" + body
	}
	write(p.t, filepath.Join(p.dir, p.file), body)
	out, code := houserule(p.t, p.dir, "", "check", p.file)
	if code == 0 && strings.Contains(body, "\ntest \"") {
		out, code = houserule(p.t, p.dir, "", "test", p.file)
	}
	if (code != 0) != broken {
		p.t.Errorf("%s: exit code %d\n%s", p.file, code, out)
	}
}

func (p *page) quotation(path, body string) {
	source := read(p.t, filepath.Join(p.dir, path))
	for _, block := range split(body, blockStart) {
		if !strings.Contains(source, strings.TrimSpace(block)) {
			p.t.Errorf("%s does not have:\n%s", path, block)
		}
	}
}

func (p *page) transcript(info []string, body string) string {
	if !slices.Contains(info, "continued") {
		p.typed = nil
	}
	earlier := len(p.typed)
	for _, m := range typedLine.FindAllStringSubmatch(body, -1) {
		p.typed = append(p.typed, m[1])
	}
	args := []string{"--seed", "1", "--rules", info[1]}
	if info[1] == "demo" {
		args = []string{"--seed", "1", "--demo"}
	}
	out, code := houserule(p.t, p.dir, strings.Join(p.typed, "\n"), args...)
	got := typedLine.FindAllStringIndex(out, -1)
	if code != 0 || len(got) != len(p.typed) || len(got) == earlier {
		p.t.Errorf("the transcript did not run:\n%s", out)
		return body
	}
	var settled strings.Builder
	wanted := split(body, typedLine)
	for i, exchange := range split(out[got[earlier][0]:], typedLine) {
		settled.WriteString(settle(wanted[i], exchange))
	}
	return settled.String()
}

func (p *page) console(body string) string {
	exchanges := split(body, shellLine)
	if strings.Join(exchanges, "") != body || body == "" {
		p.t.Errorf("a console block must start with $ houserule:\n%s", body)
		return body
	}
	var settled strings.Builder
	for _, exchange := range exchanges {
		m := shellLine.FindStringSubmatch(exchange)
		args := shellWord.FindAllString(m[1], -1)
		for i, arg := range args {
			args[i] = strings.Trim(arg, `"'`)
		}
		out, code := houserule(p.t, p.dir, "", args...)
		shown, _, showsCode := strings.Cut(exchange, echoCode)
		settled.WriteString(settle(shown, m[0]+out))
		if code != 0 || showsCode {
			fmt.Fprintf(&settled, "%s%d\n", echoCode, code)
		}
	}
	return settled.String()
}

const echoCode = "$ echo $?\n"

// split cuts text before each line that matches.
func split(text string, start *regexp.Regexp) (parts []string) {
	for _, at := range slices.Backward(start.FindAllStringIndex(text, -1)) {
		parts, text = slices.Insert(parts, 0, text[at[0]:]), text[:at[0]]
	}
	return parts
}

var (
	ellipsis   = regexp.MustCompile(`(?m)^ *…\n`)
	lineNumber = regexp.MustCompile(`(\w+\.hcl):\d+`)
)

// settle keeps what the page says if it is true, and otherwise gives what the program said. Line numbers in rule
// files are refreshed by -update, but do not fail a page.
func settle(want, got string) string {
	loose := func(text string) string { return lineNumber.ReplaceAllString(text, "$1") }
	pattern := ellipsis.ReplaceAllLiteralString(regexp.QuoteMeta(loose(want)), `(?:.*\n)*`)
	if regexp.MustCompile(`\A`+pattern+`\z`).MatchString(loose(got)) && (!*update || ellipsis.MatchString(want)) {
		return want
	}
	return got
}
