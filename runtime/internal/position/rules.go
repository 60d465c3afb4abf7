package position

import (
	"bytes"
	"maps"
	"runtime"
	"slices"
	"sync"
	"weak"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/disk"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
)

// Rules is the rules in force, ready to play.
type Rules struct {
	*lang.Ruleset
	Program *engine.Program
	// Settings is the options changed at the table, including any that these rules do not take.
	Settings map[string]string
	// Problem says why a campaign is not playing by its rule files as they are, but by its own copy. With GameAlone not
	// even that loads, and these are the rules of the game beneath it, which are fit only to show the table.
	Problem   error
	GameAlone bool
}

// programs holds the program of each ruleset that is still in use, so that its tables share one.
var programs Memo[*engine.Program]

// RulesOf readies a ruleset, compiling it if no table has yet.
func RulesOf(ruleset *lang.Ruleset) Rules {
	program := programs.Of(ruleset, func() *engine.Program { return engine.Compile(ruleset.Model()) })
	_, loader := ruleset.Source()
	return Rules{Ruleset: ruleset, Program: program, Settings: loader.Options}
}

// LoadRules loads rules with as many of the settings as fit them.
func LoadRules(source string, loader lang.Loader, settings map[string]string) (Rules, error) {
	loader.Options = settings
	ruleset, err := loader.Load(source)
	if err != nil && len(settings) > 0 {
		ruleset, err = loadWithWhatFits(source, loader)
	}
	if err != nil {
		return Rules{}, err
	}
	rules := RulesOf(ruleset)
	rules.Settings = settings
	return rules, nil
}

func loadWithWhatFits(source string, loader lang.Loader) (*lang.Ruleset, error) {
	settings := loader.Options
	loader.Options = map[string]string{}
	ruleset, err := loader.Load(source)
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		loader.Options[name] = settings[name]
		with, err := loader.Load(source)
		if err == nil {
			ruleset = with
		} else {
			delete(loader.Options, name)
		}
	}
	return ruleset, err
}

// WithSettings loads the same rules with as many of some other settings as fit them.
func (r Rules) WithSettings(settings map[string]string) (Rules, error) {
	if maps.Equal(settings, r.Settings) {
		return r, nil
	}
	source, loader := r.Source()
	changed, err := LoadRules(source, loader, settings)
	changed.Problem, changed.GameAlone = r.Problem, r.GameAlone
	return changed, err
}

// WithOption loads the same rules with an option changed.
func (r Rules) WithOption(name, value string) (Rules, error) {
	source, loader := r.Source()
	loader.Options[name] = value
	ruleset, err := loader.Load(source)
	if err != nil {
		return Rules{}, err
	}
	changed := RulesOf(ruleset)
	changed.Settings = maps.Clone(r.Settings)
	changed.Settings[name] = value
	changed.Problem = r.Problem
	return changed, nil
}

// Edited lists the rule files that differ on disk from these rules. allow, if set, says which may be read.
func (r Rules) Edited(allow func(path string) error) (paths []string) {
	_, loader := r.Source()
	for _, path := range slices.Sorted(maps.Keys(loader.Files)) {
		if allow != nil && allow(path) != nil {
			continue
		}
		data, err := disk.Read(path)
		if err == nil && !bytes.Equal(data, loader.Files[path]) {
			paths = append(paths, path)
		}
	}
	return paths
}

// SameFiles reports whether two sets of rules differ at most in their options. A GameAlone only stands in for other files.
func (r Rules) SameFiles(other Rules) bool {
	source, loader := r.Source()
	otherSource, otherLoader := other.Source()
	return r.GameAlone == other.GameAlone && source == otherSource && slices.Equal(loader.With, otherLoader.With) &&
		maps.EqualFunc(loader.Files, otherLoader.Files, bytes.Equal) && maps.EqualFunc(loader.Games, otherLoader.Games, bytes.Equal)
}

// A Memo keeps one value for each ruleset, for as long as the ruleset is in use. It is safe for concurrent use.
type Memo[T any] struct {
	values sync.Map // of func() T, by weak.Pointer[lang.Ruleset]
}

// Of gives a ruleset's value, which the first caller works out. A value that refers to its Ruleset is never freed.
func (m *Memo[T]) Of(ruleset *lang.Ruleset, workOut func() T) T {
	key := weak.Make(ruleset)
	value, known := m.values.LoadOrStore(key, sync.OnceValue(workOut))
	if !known {
		runtime.AddCleanup(ruleset, func(key weak.Pointer[lang.Ruleset]) { m.values.Delete(key) }, key)
	}
	return value.(func() T)()
}
