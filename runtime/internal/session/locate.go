package session

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"

	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// locate finds a campaign's rule file. Folders get copied and moved whole, so the place that it had relative to the
// campaign comes first; then the place that it had on the disk; then its name beside the campaign.
// notedIn is the campaign's folder when Path was noted, or "".
func (r sourceRecord) locate(campaign, notedIn string) string {
	if r.Path == "" {
		return r.Source
	}
	folder := filepath.Dir(campaign)
	places := []string{r.Path}
	relative, err := filepath.Rel(local(cmp.Or(notedIn, r.likelyFolder(campaign))), local(r.Path))
	if err == nil {
		places = []string{filepath.Join(folder, relative), r.Path}
	}
	for _, path := range places {
		if !exists(path) {
			continue
		}
		if absolute(path) == absolute(r.Source) {
			return r.Source // as the GM spelt it
		}
		return path
	}
	return filepath.Join(folder, r.Path[strings.LastIndexAny(r.Path, `/\`)+1:]) // it may come from another system
}

// local lets this system take apart a full path that was noted on Windows.
func local(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return strings.ReplaceAll(path, `\`, "/")
}

// likelyFolder stands in for a Folder that was not noted: the nearest one around the rule file that holds a
// campaign of this name, or "".
func (r sourceRecord) likelyFolder(campaign string) string {
	for path := r.Path; path != filepath.Dir(path); path = filepath.Dir(path) {
		if exists(filepath.Join(filepath.Dir(path), filepath.Base(campaign))) {
			return filepath.Dir(path)
		}
	}
	return ""
}

// savedIn gives the rules part of a campaign that is being saved in another folder.
func savedIn(part json.RawMessage, folder string) json.RawMessage {
	var record rulesRecord
	err := json.Unmarshal(part, &record)
	if err != nil || len(record.Files) == 0 {
		return part
	}
	record.Folder = folder
	return state.Marshal(record)
}

func folderOf(path string) string { return filepath.Dir(absolute(path)) }

func absolute(path string) string {
	full, _ := filepath.Abs(path) // it fails only if the working folder is gone, and then nothing is found
	return full
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
