// Package handout owns the players' handout: the rules in force as one HTML page, in plain words, with house
// rules marked against the base game.
//
// Each layer of a ruleset is worded into an outline of blocks. Comparing outlines tells what house rules changed
// and which docs still hold, and the result is a page for the template to fill in.
package handout

import (
	_ "embed" // for the template and its styles
	"fmt"
	"html/template"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
)

var (
	//go:embed page.html
	layout string
	//go:embed page.css
	styles string
)

// HTML gives the handout for a ruleset. The page has no scripts and refers to nothing outside itself.
func HTML(rules *lang.Ruleset) (string, error) {
	return render("page", newHistory(rules.Model(), beneath(rules)).wholePage())
}

// ForPlayers is HTML for a table in play, where what a file of house rules is called can give the plot away.
func ForPlayers(rules *lang.Ruleset) (string, error) {
	unnamed := *rules.Model()
	unnamed.Layers = slices.Clone(unnamed.Layers)
	for i := 1; i < len(unnamed.Layers); i++ {
		unnamed.Layers[i].Title, unnamed.Layers[i].Top = "House rules", i == len(unnamed.Layers)-1
	}
	return render("page", newHistory(&unnamed, beneath(rules)).wholePage())
}

// Changes gives a page like HTML's, with only what house rules change.
func Changes(rules *lang.Ruleset) (string, error) {
	p := newHistory(rules.Model(), beneath(rules)).changesPage()
	if p.Base == "" {
		return "", fmt.Errorf("%s extends no game, so it changes nothing; name a file of house rules, or leave out --changes", p.Title)
	}
	return render("page", p)
}

func render[T page | []entry](name string, shown T) (string, error) {
	// Parsed here and not at start-up, which every other command would pay for.
	t, err := template.New("page").Parse(layout + `{{define "styles"}}` + styles + `{{end}}`)
	if err != nil {
		return "", err
	}
	var out strings.Builder
	err = t.ExecuteTemplate(&out, name, shown)
	if err != nil {
		return "", err
	}
	return words.Printable(out.String()), nil
}

// beneath loads the base game, and then each layer that is not the whole of the rules. A layer that needs something
// from a later one does not load alone, and is nil.
func beneath(rules *lang.Ruleset) (earlier []*model.Ruleset) {
	_, loader := rules.Source()
	layers := rules.Model().Layers
	if loader.With == nil || len(layers) == 1 {
		layers = layers[:len(layers)-1]
	}
	earlier = make([]*model.Ruleset, len(layers))
	for i, layer := range layers {
		load := rules.Base
		if i > 0 {
			load = func() (*lang.Ruleset, error) {
				return lang.Loader{Files: loader.Files, Games: loader.Games}.Load(layer.Source)
			}
		}
		loaded, err := load()
		if err == nil {
			earlier[i] = loaded.Model()
		}
	}
	return earlier
}
