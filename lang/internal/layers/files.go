package layers

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/rulesets"
)

// Parsed keeps the built-in games' files from one load to the next, since parsing is most of a load.
type Parsed map[string]*syntax.Block

// builtinNames lists what a name that is no file's might have been meant for.
func builtinNames(typed string) []string {
	if strings.Contains(typed, ":") {
		return rulesets.Shelf()
	}
	return rulesets.Names()
}

// parse reads one file. It gives neither a tree nor an error for one that is not text, which is reported.
func (l *loader) parse(name string, builtin bool) (*syntax.Block, error) {
	if builtin {
		return l.parseBuiltin(filepath.ToSlash(name))
	}
	data, err := l.Read(name)
	if errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(name, `./\`) {
		err = fmt.Errorf("there is no built-in game or file called %s%w", words.Quote(name), words.Among(name, builtinNames(name)))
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

func (l *loader) parseBuiltin(name string) (root *syntax.Block, err error) {
	data, isCopy := l.Copies[name]
	if !isCopy {
		data, err = fs.ReadFile(rulesets.Files(), name)
	}
	if err != nil {
		return nil, err
	}
	l.Builtins[name] = data
	// A file knows its layer, which for a house rule on the shelf differs from load to load.
	isKept := l.Parsed != nil && !isCopy && slices.Contains(rulesets.Names(), rulesets.NameOf(name))
	if root = l.Parsed[name]; isKept && root != nil {
		l.report.Files = append(l.report.Files, root.At.File)
		return root.Clone(), nil
	}
	file := syntax.Read(name, data, l.report)
	if file == nil {
		return nil, nil
	}
	file.Builtin = true
	root = syntax.Parse(file, l.report)
	if isKept {
		l.Parsed[name], file.Trees = root.Clone(), &formula.Trees{}
	}
	return root, nil
}
