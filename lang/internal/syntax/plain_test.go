package syntax

import (
	"fmt"
	"reflect"
	"testing"
)

const plainSample = `# A comment.
template "bat" {
  doc = "50% \"é\" {{x}}"

  stats = {
    hp = roll("2d6+1"), ac = -1
    save = { dex = 9 }
    attacks = [
      { name = "bite", ranged = true },
    ]
    traits = ["a", null]
  }
  features = { a = {}, b = { like = "c", dc = 9 } }
}
override "x.y" {}
`

// readsAlike compares a file's tree, with every position, and its diagnostics, with those that HCL alone gives.
func readsAlike(t *testing.T, text string) {
	t.Helper()
	read := func(readAhead shortcut) (*Block, *Report) {
		report := &Report{}
		file := Read("a.hcl", []byte(text), report)
		if file == nil {
			return nil, report
		}
		return parseWith(readAhead, file, report), report
	}
	got, gotReport := read(readPlain)
	want, wantReport := read(func(_ *File, from int, _ *Block) int { return from })
	if !reflect.DeepEqual(messages(gotReport), messages(wantReport)) {
		t.Fatalf("%q\n got %v\nwant %v", text, messages(gotReport), messages(wantReport))
	}
	if wantReport.Errors == 0 && !reflect.DeepEqual(got, want) {
		t.Fatalf("HCL reads this otherwise: %q", text)
	}
}

func TestPlainBlocksAreReadAsHCLReadsThem(t *testing.T) {
	if readPlain(&File{Text: plainSample}, 0, &Block{}) < len(plainSample) {
		t.Fatal("the sample was left to HCL")
	}
	for at := range plainSample {
		before, after := plainSample[:at], plainSample[at:]
		for _, mark := range []string{"", " ", "\n", ",", `"`, `\`, "$", "%", "{", "}", "[", "]", "=", "-", "#", "1", "d", ".", "//"} {
			readsAlike(t, before+mark+after)
			readsAlike(t, before+mark+string([]rune(after)[1:]))
		}
	}
}

func FuzzPlainBlocks(f *testing.F) {
	f.Add(plainSample)
	f.Add("a \"b\" {\nc = \"d\"\n}\ne \"f\" { g = h + 1 }\n" + plainSample)
	f.Add("a \"b\" {\nc = [1, -2, { d = \"e\\\\\" }]\n}\n")
	f.Fuzz(readsAlike)
}

func messages(report *Report) (list []string) {
	for _, f := range report.Findings() {
		list = append(list, fmt.Sprint(f.At.From, f.At.To, f.Severity, f.Message))
	}
	return list
}
