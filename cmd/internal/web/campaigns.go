package web

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/cmd/internal/fence"
	"github.com/houserule-dev/houserule/cmd/internal/pages"
	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/disk"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime"
)

// This file has what the GM keeps in the table's folder: campaigns, and sheets of characters.

const campaignEnding = ".campaign"

func campaignFile(name string) string {
	return strings.TrimSuffix(strings.TrimSpace(name), campaignEnding) + campaignEnding
}

// campaign is the name of the table's file, or "" if it has none of its own.
func (h *hub) campaign() string {
	if h.table.Path() == "" || h.isUnnamed(h.table.Path()) {
		return ""
	}
	return strings.TrimSuffix(filepath.Base(h.table.Path()), campaignEnding)
}

func (h *hub) isOpen(path string) bool { return fence.Absolute(path) == fence.Absolute(h.table.Path()) }

func (h *hub) isUnnamed(path string) bool {
	return h.Unnamed != "" && filepath.Dir(fence.Absolute(path)) == fence.Absolute(h.Unnamed)
}

// dropUnnamed clears away the file of a table that has moved to a name of its own, or that was never played on.
func (h *hub) dropUnnamed(path string) {
	if h.isUnnamed(path) {
		_ = os.Remove(path) // it does no harm if it stays
	}
}

func (h *hub) markPlayed() {
	if h.Played != nil && h.table.Path() != "" && h.table.Commands() > 0 {
		h.Played(h.table.Path())
	}
}

type campaignsPage struct {
	Folder, Current string
	Others          []string
	// Unnamed has the latest few that were never given a name.
	Unnamed []fs.FileInfo
	// Games and RuleFiles are what a new one can be played by.
	Games     []option
	RuleFiles []string
}

func (h *hub) campaignsPage() campaignsPage {
	const mostUnnamed = 8
	p := campaignsPage{Folder: fence.Absolute(h.Fence.Folder), Current: h.campaign(), Games: h.games(), RuleFiles: h.Fence.RuleFiles()}
	for _, file := range h.Fence.List(campaignEnding) {
		if !h.isOpen(filepath.Join(h.Fence.Folder, file)) {
			p.Others = append(p.Others, strings.TrimSuffix(file, campaignEnding))
		}
	}
	for _, file := range h.unnamedFolder().List(campaignEnding) {
		info, err := os.Stat(filepath.Join(h.Unnamed, file))
		if err == nil && !h.isOpen(filepath.Join(h.Unnamed, file)) {
			p.Unnamed = append(p.Unnamed, info)
		}
	}
	slices.SortFunc(p.Unnamed, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	p.Unnamed = p.Unnamed[:min(mostUnnamed, len(p.Unnamed))]
	return p
}

func (h *hub) unnamedFolder() *fence.Fence { return &fence.Fence{Folder: h.Unnamed, Closed: true} }

func (h *hub) openCampaign(r *http.Request) (outcome, error) {
	path, err := h.Fence.Path(campaignFile(r.PostFormValue("name")))
	if r.PostForm.Has("unnamed") {
		path, err = h.unnamedFolder().Path(campaignFile(r.PostFormValue("unnamed")))
	}
	if err != nil || h.isOpen(path) {
		return outcome{}, err
	}
	table, err := runtime.Open(path, h.Fence.Options())
	if err != nil {
		return outcome{}, err
	}
	return outcome{}, h.replace(table)
}

func (h *hub) newCampaign(r *http.Request) (outcome, error) {
	path, err := h.Fence.Path(campaignFile(r.PostFormValue("name")))
	if err != nil {
		return outcome{}, err
	}
	if _, err = os.Stat(path); err == nil {
		return outcome{}, errors.New("give the campaign a name that no other here has")
	}
	rules, err := lang.Loader{Allow: h.Fence.Allow}.Load(h.Fence.Source(r.PostFormValue("rules")))
	if err != nil {
		return outcome{}, err
	}
	table := runtime.New(rules, h.Fence.Options())
	err = table.Save(path)
	if err != nil {
		return outcome{}, err
	}
	return outcome{}, h.replace(table)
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

func isSheet(name string) bool {
	return slices.Contains([]string{".csv", ".tsv", ".xlsx"}, strings.ToLower(filepath.Ext(name)))
}

// updateField is the tick that has an upload bring those who are at the table up to date.
const updateField = "update"

// upload keeps a sheet in the table's folder, in place of no file, and imports it from there.
func (h *hub) upload(r *http.Request) (outcome, error) {
	file, header, err := r.FormFile("sheet")
	if err != nil {
		return outcome{}, errors.New("choose a .csv or .xlsx file first")
	}
	defer file.Close()
	if !isSheet(header.Filename) {
		return outcome{}, fmt.Errorf("%s is not a sheet that can be read; save it as .csv or .xlsx", words.Quote(header.Filename))
	}
	data, unread := io.ReadAll(file)
	name, err := h.Fence.FreeName(header.Filename, data)
	if unread != nil || err != nil {
		return outcome{}, errors.Join(unread, err)
	}
	err = disk.Create(filepath.Join(h.Fence.Folder, name), data)
	created := err == nil
	if !created && !errors.Is(err, fs.ErrExist) { // the very same may have been uploaded before
		return outcome{}, err
	}
	line := arrival(r.PostForm.Has(unseenField), r.PostForm.Has(partyField)) + "import " + quoted(name)
	if r.PostForm.Has(updateField) {
		line += " to update"
	}
	_, err = h.play(r.Context(), line, "")
	if err != nil && created {
		_ = os.Remove(filepath.Join(h.Fence.Folder, name)) // the import's error is the one to report
		return outcome{}, errors.New(err.Error())          // with the file gone, there is nothing to suggest or to force
	}
	return outcome{Line: line}, err
}

// download sends a sheet from the table's folder.
func (h *hub) download(r *http.Request) (pages.Answer, error) {
	name := r.FormValue("file")
	if !isSheet(name) || !slices.Contains(h.Fence.List(name), name) {
		return pages.Answer{Status: http.StatusNotFound, Body: "The table's folder has no such sheet."}, nil
	}
	data, err := disk.Read(filepath.Join(h.Fence.Folder, name))
	return pages.Download(name, string(data)), err
}
