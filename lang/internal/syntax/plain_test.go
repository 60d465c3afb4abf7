package syntax

import (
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
}
override "x.y" {}
`

// Every small change to the sample is either left to HCL, or read as it is there.
func TestPlainBlocksAreReadAsHCLReadsThem(t *testing.T) {
	taken := 0
	for at := range plainSample {
		for _, mark := range []string{"", " ", "\n", ",", `"`, `\`, "$", "%", "{", "}", "[", "]", "=", "-", "#", "1", "d", ".", "//"} {
			for _, text := range []string{plainSample[:at] + mark + plainSample[at:], plainSample[:at] + mark + string([]rune(plainSample[at:])[1:])} {
				file, got := &File{Text: text}, &Block{}
				if text[len(text)-1] != '\n' || readPlain(file, 0, got) < len(text) {
					continue
				}
				taken++
				s := &scanner{file: file, report: &Report{}, work: []byte(text), blanked: map[int]int{}}
				stretch, _ := s.lexStretch(0)
				s.lookOver()
				want, diagnostics := s.parse(stretch)
				if diagnostics.HasErrors() || s.failed() || !reflect.DeepEqual(got, want) {
					t.Fatalf("HCL reads this otherwise (%v):\n%s", diagnostics, text)
				}
			}
		}
	}
	if taken < len(plainSample) {
		t.Errorf("only %d texts were read as plain", taken)
	}
}
