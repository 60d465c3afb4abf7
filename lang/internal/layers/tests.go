package layers

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/words"
)

// isOnlyTested reports whether a block only says what should hold, so that two of one name do not disagree.
func isOnlyTested(b *syntax.Block) bool {
	return b.Kind == "test" || b.Kind == "invariant" && b.At.File.Tests
}

// StandsInTestFile reports whether a NAME_test.hcl can hold a kind of block.
func StandsInTestFile(kind string) bool {
	return kind == "test" || kind == "invariant" || kind == "template"
}

// chooseTested marks the layers whose tests are to run: those named, and those that they list.
func (l *loader) chooseTested(named []*layer) {
	for _, a := range named {
		a.tested = true
	}
	for _, a := range slices.Backward(l.layers) {
		for _, base := range a.bases {
			base.tested = base.tested || a.tested && a.lists
		}
	}
	l.layers[0].tested = len(l.layers) == 1
}

// openTestFiles reads the NAME_test.hcl beside each file of a tested layer. It reports whether loading can go on.
func (l *loader) openTestFiles() bool {
	for _, a := range l.layers {
		if !l.Tests || !a.tested {
			continue
		}
		files := []*syntax.File{a.file()}
		for _, c := range a.chapters {
			if c.disabledAt == nil {
				files = append(files, c.file())
			}
		}
		for _, beside := range files {
			root, err := l.parse(strings.TrimSuffix(beside.Name, filepath.Ext(beside.Name))+"_test.hcl", beside.Builtin)
			if errors.Is(err, fs.ErrNotExist) {
				continue
			}
			if err != nil {
				l.report.Errorf(syntax.Range{File: beside}, "%v", err)
			}
			if root == nil {
				return false
			}
			l.prepareTestFile(root, beside)
			a.testFiles = append(a.testFiles, root)
		}
	}
	return true
}

func (l *loader) prepareTestFile(root *syntax.Block, beside *syntax.File) {
	file := root.At.File
	file.Layer, file.Beneath, file.Tests = beside.Layer, beside.Beneath, true
	trimmer{l.report}.trim(root, "")
	root.Blocks = slices.DeleteFunc(root.Blocks, func(b *syntax.Block) bool {
		allowed := StandsInTestFile(b.Kind)
		if !allowed {
			l.report.Errorf(b.At, "a test file holds only test, invariant and template blocks; move this to %s", beside.Name)
		}
		return !allowed
	})
}

// knows reports whether the file in hand was written with a block in view. No layer knows another's tests.
func (l *loader) knows(b *syntax.Block) bool {
	file := b.At.File
	return file.Layer == l.file.Layer || l.file.Sees(file) && !file.Tests && b.Kind != "test"
}

func (l *loader) adoptTestFiles() {
	for _, a := range l.layers {
		for _, root := range a.testFiles {
			l.file = root.At.File
			for _, b := range root.Blocks {
				l.adoptFromTestFile(b)
			}
		}
	}
}

func (l *loader) adoptFromTestFile(b *syntax.Block) {
	rival, taken := l.index["template."+b.Name]
	if b.Kind == "template" && taken && !l.knows(rival.block) {
		l.Contested = l.Contested || !sameBlocks(rival.block.Written, b.Written)
		if l.file.Layer != l.TestsOf {
			return
		}
		l.discard(rival)
	}
	l.adopt(l.Root, []*syntax.Block{b})
}

// waive takes out the tests and invariants that a layer overrules on purpose.
func (l *loader) waive() {
	for i, head := range l.Heads {
		for _, name := range head.Get("waive").List() {
			l.waiveNamed(l.layers[i], name)
		}
	}
}

func (l *loader) waiveNamed(by *layer, name *syntax.Value) {
	var names []string
	found := false
	for _, b := range slices.Concat(l.Waived, l.Root.Children("test", "invariant")) {
		layer := b.At.File.Layer
		switch {
		case layer == 0 || !slices.Contains(by.file().Beneath, layer):
		case name.Text() != b.Name && name.Text() != l.Heads[layer].Name+": "+b.Name:
			names = append(names, b.Name)
		default:
			found = true
			if !slices.Contains(l.Waived, b) {
				b.Changed = &name.At
				l.Waived = append(l.Waived, b)
				l.detach(entry{b, l.Root})
			}
		}
	}
	switch {
	case found:
	case !by.lists:
		l.report.Errorf(name.At, "waive sets aside a test of a file listed in extends = […], and this file lists none; take it out")
	case l.Tests && by.tested:
		l.report.Errorf(name.At, "no file listed in extends has a test called %s%s", words.Quote(name.Text()), words.Among(name.Text(), names))
	}
}
