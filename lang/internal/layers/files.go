package layers

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/rulesets"
)

// A Shelf stands in for the built-in games in tests. The zero Shelf is the real one.
type Shelf struct{ Games, Additions fs.FS }

func (s Shelf) games() fs.FS {
	if s.Games == nil {
		return rulesets.Files()
	}
	return s.Games
}

func (s Shelf) additions() fs.FS {
	if s.Games == nil {
		return rulesets.Additions()
	}
	return s.Additions
}

func (s Shelf) has(name string) bool {
	_, err := fs.Stat(s.games(), name+".hcl")
	return err == nil && !strings.HasSuffix(name, "_test")
}

// Parsed keeps the built-in files for loads that are tried again and again, since parsing is most of a load. A file
// is kept only from its second parse on, so that a single load copies nothing.
type Parsed map[string]*syntax.Block

func (l *loader) parse(name string, builtin bool) (*syntax.Block, error) {
	if builtin {
		return l.parseBuiltin(l.Shelf.games(), name+".hcl")
	}
	data, err := l.Read(name)
	if errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(name, `./\`) {
		err = fmt.Errorf("there is no built-in game or file called %s%w", words.Quote(name), words.Among(name, rulesets.Names()))
	}
	if err != nil {
		return nil, err
	}
	l.Files[name] = data
	file := syntax.Read(name, data, l.report)
	if file == nil {
		return nil, nil
	}
	return syntax.Parse(file, l.report), nil
}

func (l *loader) parseBuiltin(folder fs.FS, name string) (*syntax.Block, error) {
	kept, again := l.Parsed[name]
	if kept != nil {
		l.report.Files = append(l.report.Files, kept.At.File)
		return kept.Clone(), nil
	}
	data, err := fs.ReadFile(folder, name)
	if err != nil {
		return nil, err
	}
	file := syntax.Read(name, data, l.report)
	if file == nil {
		return nil, nil
	}
	file.Builtin = true
	root := syntax.Parse(file, l.report)
	l.Parsed[name] = nil
	if again && !l.report.Muted() {
		l.Parsed[name], file.Trees = root, &formula.Trees{}
		root = root.Clone()
	}
	return root, nil
}
