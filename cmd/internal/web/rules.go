package web

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/rulesets"
)

// This file has the Rules dialog, and the watch that is kept on the rule files in force.

// titleOf names the game too where house rules have no title of their own, since theirs is then only an identifier.
func titleOf(rules *model.Ruleset) string {
	var untitled []string
	for _, layer := range rules.Layers[1:] {
		if layer.Top && layer.Title == layer.Name {
			untitled = append(untitled, words.Spaced(layer.Name))
		}
	}
	if untitled == nil {
		return rules.Title
	}
	return rules.Layers[0].Title + ", with " + words.And(untitled)
}

// gameTitles loads every built-in game, so it waits until a dialog needs it.
var gameTitles = sync.OnceValue(func() map[string]string {
	titles := map[string]string{}
	for _, name := range rulesets.Names() {
		if rules, err := lang.Load(name); err == nil {
			titles[name] = rules.Title()
		}
	}
	return titles
})

// games has the one in force chosen.
func (h *hub) games() (games []option) {
	for _, name := range rulesets.Names() {
		games = append(games, option{Value: name, Label: gameTitles()[name], Chosen: h.rules().Layers[0].Source == name})
	}
	return games
}

type rulesPage struct {
	Title      string
	IsEmpty    bool
	Games      []option
	HouseRules []houseRule
	// Options are those that belong to no house rule on the shelf.
	Options []setting
}

// A houseRule is a tick box: a file in the table's folder, or one from the shelf.
type houseRule struct {
	Name, Title, Doc string
	// IsNeeded is set if it is in force because another extends it.
	InForce, IsNeeded bool
	Options           []setting
}

// A setting is the field for the option of that name.
type setting struct {
	Option string
	Field  field
}

func settingOf(rules *model.Ruleset, declared *model.Option) setting {
	value := field{Name: "value", Label: words.Spaced(declared.Name), Doc: declared.Doc, Required: true, Value: rules.Schema.Show(declared.Value, declared.Type, nil)}
	switch {
	case declared.Type.Is(formula.Flag):
		value.Control, value.Options = oneOf, flagOptions(declared.Value.True())
	case declared.Type.Is(formula.Name):
		value.Control, value.Options = oneOf, nameOptions(declared.Type.Set.Names()...)
		value.choose(words.Spaced(value.Value))
	}
	return setting{declared.Name, value}
}

// rulesPage lists the folder's rule files, and then the game's shelf.
func (h *hub) rulesPage() rulesPage {
	rules, game := h.rules(), h.rules().Layers[0].Source
	p := rulesPage{Title: titleOf(rules), IsEmpty: h.gmView().Cards == nil, Games: h.games()}
	for _, declared := range rules.Options {
		p.Options = append(p.Options, settingOf(rules, declared))
	}
	for _, name := range where(h.Fence.RuleFiles(), func(name string) bool { return name != h.Fence.Name(game) }) {
		p.HouseRules = append(p.HouseRules, houseRule{Name: name, Title: name})
	}
	if h.shelves[game] == nil {
		h.shelves[game] = shelfOf(game)
	}
	for _, rule := range h.shelves[game] {
		rule.Options = slices.Clone(rule.Options)
		for i, usual := range rule.Options { // each is shown here instead, as it now stands
			if at := slices.IndexFunc(p.Options, func(s setting) bool { return s.Option == usual.Option }); at >= 0 {
				rule.Options[i] = p.Options[at]
				p.Options = slices.Delete(p.Options, at, at+1)
			}
		}
		p.HouseRules = append(p.HouseRules, rule)
	}
	for _, layer := range rules.Layers[1:] {
		name := h.Fence.Name(layer.Source)
		at := slices.IndexFunc(p.HouseRules, func(rule houseRule) bool { return rule.Name == name })
		if at < 0 {
			at, p.HouseRules = 0, slices.Insert(p.HouseRules, 0, houseRule{Name: name, Title: filepath.Base(layer.File)})
		}
		p.HouseRules[at].InForce, p.HouseRules[at].IsNeeded = true, !layer.Top
	}
	return p
}

// shelfOf loads each of the house rules that come with a game, alone.
func shelfOf(game string) (shelf []houseRule) {
	loader := lang.Loader{Cache: &lang.Cache{}}
	for _, name := range where(rulesets.Shelf(), func(name string) bool { return strings.HasPrefix(name, game+":") }) {
		loaded, err := loader.Load(name)
		if err != nil {
			continue
		}
		alone := loaded.Model()
		rule := houseRule{Name: name, Title: alone.Title, Doc: alone.Doc}
		for _, declared := range alone.Options {
			if declared.At.File == alone.Layers[len(alone.Layers)-1].File {
				rule.Options = append(rule.Options, settingOf(alone, declared))
			}
		}
		shelf = append(shelf, rule)
	}
	return shelf
}

// houseRulesLine puts one house rule beside those in force, or takes it out.
func (h *hub) houseRulesLine(name string, isWanted bool) string {
	var names []string
	for _, layer := range h.rules().Layers[1:] {
		if layer.Top && h.Fence.Name(layer.Source) != name {
			names = append(names, quoted(h.Fence.Name(layer.Source)))
		}
	}
	if isWanted {
		names = append(names, quoted(name))
	}
	if names == nil {
		return "rules " + quoted(h.Fence.Name(h.rules().Layers[0].Source))
	}
	return "rules " + strings.Join(names, " and ")
}

// ruleEdits is how the rule files on disk differ from the rules in force.
type ruleEdits struct {
	// Files names those that were edited, and Problems is why they could not be reloaded. Gone names those that were deleted.
	Files, Problems, Gone string
	// stamp changes whenever one of them is saved again.
	stamp string
}

// watchRules looks at the rule files every second. They are few and small, and editors have too many ways of saving
// for anything less plain to catch them all.
func (h *hub) watchRules(ctx context.Context) {
	for ctx.Err() == nil {
		h.mu.Lock()
		h.noteEdits()
		h.mu.Unlock()
		time.Sleep(time.Second)
	}
}

// noteEdits brings h.edits up to date.
func (h *hub) noteEdits() {
	source, loader := h.table.Ruleset().Source()
	differing, stamp := h.table.RulesEdited(), ""
	var edited, gone []string
	for _, path := range slices.Sorted(maps.Keys(loader.Files)) {
		info, err := os.Stat(path)
		if errors.Is(err, fs.ErrNotExist) {
			gone, stamp = append(gone, filepath.Base(path)), stamp+path
		} else if err == nil && slices.Contains(differing, path) {
			edited, stamp = append(edited, filepath.Base(path)), stamp+fmt.Sprintln(path, info.Size(), info.ModTime())
		}
	}
	if stamp == h.edits.stamp {
		return
	}
	h.edits = ruleEdits{Files: words.And(edited), Gone: words.And(gone), stamp: stamp}
	if edited != nil {
		loader.Files, loader.Options, loader.Allow = nil, nil, h.Fence.Allow
		if _, err := loader.Load(source); err != nil {
			h.edits.Problems = words.Printable(err.Error())
		}
	}
	h.announce()
}
