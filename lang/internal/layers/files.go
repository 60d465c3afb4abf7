package layers

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/rulesets"
)

// Builtins is where the built-in games are. The zero Builtins has the real ones; tests give others.
type Builtins struct{ Games, Additions fs.FS }

func (b Builtins) games() fs.FS {
	if b.Games == nil {
		return rulesets.Files()
	}
	return b.Games
}

func (b Builtins) additions() fs.FS {
	if b.Games == nil {
		return rulesets.Additions()
	}
	return b.Additions
}

func (b Builtins) has(name string) bool {
	_, err := fs.Stat(b.games(), name+".hcl")
	return err == nil && !strings.HasSuffix(name, "_test") && !strings.Contains(name, "/")
}

// Parsed keeps the built-in files for loads that are tried again and again, since parsing is most of a load. A file
// is kept only from its second parse on, so that a single load copies nothing.
type Parsed map[string]*syntax.Block

func (l *loader) parse(name string, builtin bool) (*syntax.Block, error) {
	if builtin {
		return l.parseBuiltin(l.Builtins.games(), filepath.ToSlash(name))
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
