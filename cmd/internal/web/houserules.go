package web

import (
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/rulesets"
)

// A houseRule is a tick box under Rules: a file in the table's folder, or one from the shelf.
type houseRule struct {
	Source, Title, Doc string
	// IsNeeded is set if it is in force because another extends it.
	InForce, IsNeeded bool
	Options           []form
}

// shelves has each game's house rules, loaded alone when a dialog first needs them.
var shelves = func() map[string]func() []*model.Ruleset {
	all := map[string]func() []*model.Ruleset{}
	for _, game := range rulesets.Names() {
		all[game] = sync.OnceValue(func() (shelf []*model.Ruleset) {
			loader := lang.Loader{Cache: &lang.Cache{}}
			for _, name := range rulesets.Shelf() {
				if !strings.HasPrefix(name, game+":") {
					continue
				}
				rules, err := loader.Load(name)
				if err == nil {
					m := rules.Model()
					shelf = append(shelf, &model.Ruleset{Title: m.Title, Doc: m.Doc, Layers: m.Layers, Options: m.Options, Schema: m.Schema})
				}
			}
			return shelf
		})
	}
	return all
}()

// sourceOf names a layer as a command at the table does.
func (f *Fence) sourceOf(layer model.Layer) string {
	if layer.Builtin {
		return layer.Source
	}
	within, err := filepath.Rel(absolute(f.Folder), absolute(layer.File))
	if err != nil || !filepath.IsLocal(within) {
		return absolute(layer.File)
	}
	return within
}

// houseRules lists the folder's rule files and then the game's shelf, and gives the options that belong to none on the shelf.
func (h *hub) houseRules() (all []houseRule, otherOptions []form) {
	rules := h.table.Ruleset().Model()
	for _, name := range h.fence.list(".hcl") {
		if !strings.HasSuffix(name, "_test.hcl") && name != h.fence.sourceOf(rules.Layers[0]) {
			all = append(all, houseRule{Source: name, Title: name})
		}
	}
	options := slices.Clone(rules.Options)
	if shelf := shelves[rules.Layers[0].Source]; shelf != nil {
		for _, alone := range shelf() {
			top := alone.Layers[len(alone.Layers)-1]
			rule := houseRule{Source: top.Source, Title: alone.Title, Doc: alone.Doc}
			for _, option := range alone.Options {
				at := slices.IndexFunc(options, func(o *model.Option) bool { return o.Name == option.Name })
				switch {
				case option.At.File != top.File:
				case at < 0:
					rule.Options = append(rule.Options, optionSetting(alone, option))
				default:
					rule.Options, options = append(rule.Options, optionSetting(rules, options[at])), slices.Delete(options, at, at+1)
				}
			}
			all = append(all, rule)
		}
	}
	for _, layer := range rules.Layers[1:] {
		at := slices.IndexFunc(all, func(rule houseRule) bool { return rule.Source == h.fence.sourceOf(layer) })
		if at < 0 {
			at, all = 0, slices.Insert(all, 0, houseRule{Source: h.fence.sourceOf(layer), Title: filepath.Base(layer.File)})
		}
		all[at].InForce, all[at].IsNeeded = true, !layer.Top
	}
	for _, option := range options {
		otherOptions = append(otherOptions, optionSetting(rules, option))
	}
	return all, otherOptions
}

// houseRuleForm puts one house rule beside those in force, or takes it out.
func (f forms) houseRuleForm() form {
	return form{spell: func(entered url.Values) (string, error) {
		var sources []string
		for _, layer := range f.rules.Layers[1:] {
			if source := f.fence.sourceOf(layer); layer.Top && source != f.name {
				sources = append(sources, quoted(source))
			}
		}
		if entered.Has("ticked") {
			sources = append(sources, quoted(f.name))
		}
		if sources == nil {
			sources = []string{quoted(f.fence.sourceOf(f.rules.Layers[0]))}
		}
		return "rules " + strings.Join(sources, " and "), nil
	}}
}
