package web

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/disk"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/rulesets"
	"github.com/houserule-dev/houserule/runtime"
)

const campaignEnding = ".campaign"

func campaignFile(name string) string {
	return strings.TrimSuffix(strings.TrimSpace(name), campaignEnding) + campaignEnding
}

func (s *Server) openCampaign(_ context.Context, r *http.Request) (string, error) {
	path, err := s.desk.fence.path(campaignFile(r.PostFormValue("name")))
	if err != nil || absolute(path) == absolute(s.desk.table.Path()) {
		return "", err
	}
	table, err := runtime.Open(path, s.desk.fence.Options())
	if err != nil {
		return "", err
	}
	return "", s.desk.replace(table)
}

func (s *Server) newCampaign(_ context.Context, r *http.Request) (string, error) {
	name := campaignFile(r.PostFormValue("name"))
	path, err := s.desk.fence.path(name)
	if err != nil {
		return "", err
	}
	_, err = os.Stat(path)
	if err == nil || name == campaignEnding {
		return "", errors.New("give the campaign a name that no other here has")
	}
	rules, err := s.desk.fence.load(r.PostFormValue("rules"))
	if err != nil {
		return "", err
	}
	table := runtime.New(rules, s.desk.fence.Options())
	err = table.Save(path)
	if err != nil {
		return "", err
	}
	return "", s.desk.replace(table)
}

// load reads a built-in game, or a rule file in the folder.
func (f *Fence) load(source string) (*lang.Ruleset, error) {
	if !rulesets.Has(source) {
		source = filepath.Join(f.Folder, source)
	}
	return lang.Loader{Allow: f.Allow}.Load(source)
}

func (d *desk) replace(table *runtime.Table) error {
	old := d.table
	d.setTable(table)
	d.markPlayed()
	return old.Close()
}

// upload keeps a sheet in the table's folder, and imports it from there.
func (s *Server) upload(ctx context.Context, r *http.Request) (string, error) {
	file, header, err := r.FormFile("sheet")
	if err != nil {
		return "", errors.New("choose a .csv or .xlsx file first")
	}
	defer file.Close()
	data, err := io.ReadAll(file)
	if err != nil {
		return "", err
	}
	name, created, err := s.desk.fence.keepSheet(header.Filename, data)
	if err != nil {
		return "", err
	}
	line := "import " + quoted(name)
	reply, err := s.desk.play(ctx, line, "")
	if err != nil && created {
		_ = os.Remove(filepath.Join(s.desk.fence.Folder, name)) // the import's error is the one to report
	}
	if err == nil && r.PostForm.Has(unseenField) {
		err = s.desk.hideNewcomers(ctx, reply)
	}
	return line, err
}

// keepSheet never replaces a file: if the name is taken by other contents, it gets a number.
func (f *Fence) keepSheet(wanted string, data []byte) (name string, created bool, err error) {
	const mostNamesakes = 100
	ending := filepath.Ext(wanted)
	if !slices.Contains([]string{".csv", ".tsv", ".xlsx"}, strings.ToLower(ending)) {
		return "", false, fmt.Errorf("%s is not a sheet that can be read; save it as .csv or .xlsx", words.Quote(wanted))
	}
	name = wanted
	for number := 2; number < mostNamesakes; number++ {
		path, err := f.path(name)
		if err != nil {
			return "", false, err
		}
		err = disk.Create(path, data)
		if !errors.Is(err, fs.ErrExist) {
			return name, err == nil, err
		}
		old, err := words.ReadFile(path)
		if err == nil && bytes.Equal(old, data) {
			return name, false, nil
		}
		name = fmt.Sprintf("%s %d%s", strings.TrimSuffix(wanted, ending), number, ending)
	}
	return "", false, fmt.Errorf("the table's folder has too many sheets called %s; rename this one", words.Quote(wanted))
}
