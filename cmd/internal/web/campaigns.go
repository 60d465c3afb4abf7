package web

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"rsc.io/qr"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/rulesets"
	"github.com/houserule-dev/houserule/runtime"
)

const campaignEnding = ".campaign"

func campaignFile(name string) string {
	return strings.TrimSuffix(strings.TrimSpace(name), campaignEnding) + campaignEnding
}

func (s *Server) openCampaign(_ context.Context, r *http.Request) (outcome, error) {
	path, err := s.hub.fence.path(campaignFile(r.PostFormValue("name")))
	if r.PostForm.Has("unnamed") {
		path, err = (&Fence{Folder: s.hub.unnamed, closed: true}).path(campaignFile(r.PostFormValue("unnamed")))
	}
	if err != nil || absolute(path) == absolute(s.hub.table.Path()) {
		return outcome{}, err
	}
	table, err := runtime.Open(path, s.hub.fence.Options())
	if err != nil {
		return outcome{}, err
	}
	return outcome{}, s.hub.replace(table)
}

func (s *Server) newCampaign(_ context.Context, r *http.Request) (outcome, error) {
	name := campaignFile(r.PostFormValue("name"))
	path, err := s.hub.fence.path(name)
	if err != nil {
		return outcome{}, err
	}
	_, err = os.Stat(path)
	if err == nil || name == campaignEnding {
		return outcome{}, errors.New("give the campaign a name that no other here has")
	}
	rules, err := s.hub.fence.load(r.PostFormValue("rules"))
	if err != nil {
		return outcome{}, err
	}
	table := runtime.New(rules, s.hub.fence.Options())
	err = table.Save(path)
	if err != nil {
		return outcome{}, err
	}
	return outcome{}, s.hub.replace(table)
}

func (h *hub) replace(table *runtime.Table) error {
	old, oldPath := h.table, h.table.Path()
	h.setTable(table)
	h.markPlayed()
	err := old.Close()
	if old.Commands() == 0 {
		h.dropUnnamed(oldPath)
	}
	return err
}

// gameTitles loads every built-in game, so it waits until a dialog needs it.
var gameTitles = sync.OnceValue(func() (games []option) {
	for _, name := range rulesets.Names() {
		rules, err := lang.Load(name)
		if err == nil {
			games = append(games, option{Value: name, Label: rules.Title()})
		}
	}
	return games
})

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

// ruleChoices is the rules that can be chosen, with those in force marked.
type ruleChoices struct{ Games, Files []option }

func (h *hub) ruleChoices() ruleChoices {
	layers := h.table.Ruleset().Model().Layers
	s := ruleChoices{Games: slices.Clone(gameTitles())}
	for i, game := range s.Games {
		s.Games[i].Chosen = layers[0].Builtin && layers[0].Name == game.Value
	}
	for _, name := range h.fence.list(".hcl") {
		if !strings.HasSuffix(name, "_test.hcl") {
			s.Files = append(s.Files, option{Value: name, Label: name})
		}
	}
	return s
}

type campaignsPage struct {
	ruleChoices
	Folder, Current string
	Others          []string
	Unnamed         []option
}

func (h *hub) campaignsPage() campaignsPage {
	p := campaignsPage{ruleChoices: h.ruleChoices(), Folder: absolute(h.fence.Folder), Current: h.campaign()}
	for _, file := range h.fence.list(campaignEnding) {
		if absolute(filepath.Join(h.fence.Folder, file)) != absolute(h.table.Path()) {
			p.Others = append(p.Others, strings.TrimSuffix(file, campaignEnding))
		}
	}
	p.Unnamed = h.unnamedTables()
	return p
}

// unnamedTables lists the latest few that were never given a name, by when they were last played.
func (h *hub) unnamedTables() (tables []option) {
	const most = 8
	entries, _ := os.ReadDir(h.unnamed) // with no folder there is nothing to offer
	var files []fs.FileInfo
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil && filepath.Ext(entry.Name()) == campaignEnding && absolute(filepath.Join(h.unnamed, entry.Name())) != absolute(h.table.Path()) {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, file := range files[:min(most, len(files))] {
		tables = append(tables, option{Value: file.Name(), Label: file.ModTime().Format("Monday 2 January 2006, 15:04")})
	}
	return tables
}

type rulesPage struct {
	ruleChoices
	Title, Folder string
	IsEmpty       bool
	// Options has a form for each, since each is a command of its own.
	Options    []form
	HouseRules []houseRule
}

func (h *hub) rulesPage() rulesPage {
	rules := h.table.Ruleset().Model()
	p := rulesPage{ruleChoices: h.ruleChoices(), IsEmpty: h.view().Cards == nil, Title: titleOf(rules), Folder: absolute(h.fence.Folder)}
	p.HouseRules, p.Options = h.houseRules()
	return p
}

func optionSetting(rules *model.Ruleset, declared *model.Option) form {
	value := field{Name: "value", Label: words.Spaced(declared.Name), Doc: declared.Doc, Control: typing, Required: true}
	value.Value = rules.Schema.Show(declared.Value, declared.Type, nil)
	switch {
	case declared.Type.Is(formula.Flag):
		value.Control, value.Options = oneOf, flagOptions(declared.Value.True())
	case declared.Type.Is(formula.Name):
		value.Control, value.Options = oneOf, nameOptions(declared.Type.Set.Names()...)
		value.choose(words.Spaced(value.Value))
	}
	return form{Action: "do?" + url.Values{"form": {"option"}, "name": {declared.Name}}.Encode(), Fields: []field{value}}
}

// An invitation is the players' link, with its QR code as the path of an SVG image.
type invitation struct {
	Link            string
	Shared, Trusted bool
	Size            int
	Path            string
}

func (s *Server) invitation() (invitation, error) {
	const margin = 4 // which a scanner needs
	link := s.Links().Players
	code, err := qr.Encode(link, qr.M)
	if err != nil {
		return invitation{}, err
	}
	var path strings.Builder
	for y := range code.Size {
		for x := range code.Size {
			if code.Black(x, y) {
				fmt.Fprintf(&path, "M%d %dh1v1h-1z", x+margin, y+margin)
			}
		}
	}
	return invitation{link, s.listener.shared, s.hub.trustsPlayers, code.Size + 2*margin, path.String()}, nil
}
