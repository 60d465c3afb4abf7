package syntax

import (
	"io/fs"
	"reflect"
	"strings"
	"testing"

	"github.com/houserule-dev/houserule/rulesets"
)

func TestPiecesGiveTheSameTreeAsTheWhole(t *testing.T) {
	texts := []string{strings.Repeat(`stat "x" {
  # a comment
  doc  = "plain"
  book = ""
  when = self.x == "word"
  do = <<-EOT
    # not a comment
    doc = "not a setting"
  EOT
  /* # a
  # b */ max = 1
  rows = {
    a = "one"
    b = "t\"wo" # c
  }
}
`, 20)}
	names, _ := fs.Glob(rulesets.Files(), "*.hcl")
	for _, name := range names {
		data, _ := fs.ReadFile(rulesets.Files(), name)
		texts = append(texts, string(data))
	}
	for _, text := range texts {
		f := &File{Text: text}
		if whole, diagnostics := f.parse([]byte(text), 0); diagnostics != nil || !reflect.DeepEqual(f.inPieces(), whole) {
			t.Errorf("the trees differ (%v) for the file that starts %.40q", diagnostics, text)
		}
	}
}
