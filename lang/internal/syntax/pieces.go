package syntax

import (
	"bytes"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

// inPieces is the way for a file with nothing to report: it parses a little at a time and on every core, which is
// quicker and takes far less memory. A wrong cut, like any finding, gives nil, and the file is then read whole.
func (f *File) inPieces() *Block {
	cuts := f.cuts()
	if len(cuts) < 3 && !f.Builtin {
		return nil
	}
	pieces := make([]*Block, len(cuts)-1)
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i := range pieces {
		workers.Go(func() error {
			if text := f.Text[cuts[i]:cuts[i+1]]; f.Builtin || unremarkable(text) {
				pieces[i], _ = f.parse(withoutProse(text), cuts[i])
			}
			return nil
		})
	}
	if workers.Wait() != nil || slices.Contains(pieces, nil) {
		return nil
	}
	root := &Block{}
	for _, piece := range pieces {
		root.Attrs, root.Blocks = append(root.Attrs, piece.Attrs...), append(root.Blocks, piece.Blocks...)
	}
	return root
}

// cuts divides the file where top-level blocks seem to start.
func (f *File) cuts() []int {
	const least = 1024
	cuts, at := []int{0}, 0
	for line := range strings.Lines(f.Text) {
		if at-cuts[len(cuts)-1] >= least && line[0] >= 'a' && line[0] <= 'z' && strings.Contains(line, `" {`) {
			cuts = append(cuts, at)
		}
		at += len(line)
	}
	return append(cuts, at)
}

func unremarkable(text string) bool {
	s := &scanner{file: &File{Text: text}, report: &Report{}, work: []byte(text)}
	return s.prepare() && s.report.found == nil
}

// withoutProse blanks the comments and empties the plain strings that have a line to themselves. They are half
// of a well-documented game, HCL is slow to read them, and values are taken from the file's own text anyway.
func withoutProse(text string) []byte {
	work := []byte(text)
	for line := range bytes.Lines(work) {
		line = bytes.TrimSpace(line)
		name, rest, isString := bytes.Cut(line, []byte(`= "`))
		switch {
		case bytes.HasPrefix(line, []byte("# ")) && !bytes.Contains(line, []byte("*/")):
			blank(line)
		case isString && isName(name) && bytes.HasSuffix(rest, []byte(`"`)) && bytes.IndexAny(rest, `"\$%/`) == len(rest)-1:
			blank(rest)
			rest[0] = '"'
		}
	}
	return work
}

func isName(text []byte) bool { return len(bytes.Trim(text, "abcdefghijklmnopqrstuvwxyz_ ")) == 0 }

func blank(text []byte) {
	for i := range text {
		text[i] = ' '
	}
}
