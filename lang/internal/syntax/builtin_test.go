package syntax

import (
	"io/fs"
	"reflect"
	"testing"

	"github.com/houserule-dev/houserule/rulesets"
)

func TestBuiltinFilesAreReadAsHCLReadsThem(t *testing.T) {
	games, _ := fs.Glob(rulesets.Files(), "*.hcl")
	additions, _ := fs.Glob(rulesets.Additions(), "*/*.hcl")
	if games == nil || additions == nil {
		t.Fatalf("found the games %v and the additions %v", games, additions)
	}
	for _, name := range games {
		compareReadings(t, rulesets.Files(), name)
	}
	for _, name := range additions {
		compareReadings(t, rulesets.Additions(), name)
	}
}

func compareReadings(t *testing.T, folder fs.FS, name string) {
	t.Helper()
	data, err := fs.ReadFile(folder, name)
	if err != nil {
		t.Fatal(err)
	}
	file := Read(name, data, &Report{})
	s := &scanner{file: file, work: []byte(file.Text)}
	want, diagnostics := s.parse(Range{file, 0, len(file.Text)})
	got := readBuiltin(file)
	switch {
	case diagnostics.HasErrors():
		t.Errorf("%s: %v", name, diagnostics)
	case got == nil:
		t.Errorf("%s has HCL that readBuiltin does not know, which slows every start", name)
	case !reflect.DeepEqual(got, want):
		at := 0
		for at < min(len(got.Blocks), len(want.Blocks))-1 && reflect.DeepEqual(got.Blocks[at], want.Blocks[at]) {
			at++
		}
		t.Errorf("%s: HCL reads this otherwise:\n%s", name, want.Blocks[at].Whole.Text())
	}
}
