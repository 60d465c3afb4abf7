package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/disk"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/lang/words"
)

// These ticks of a form bring characters in out of the players' sight, into the party, or up to date.
const (
	unseenField = "unseen"
	partyField  = "party"
	updateField = "update"
)

// secretly starts a line that hides its newcomers in the same step, so that not even an undo shows them.
const secretly = "secretly "

// lead starts an add or an import as its form's ticks say.
func lead(verb string, entered url.Values) string {
	if entered.Has(partyField) {
		verb = "for the party " + verb
	}
	if entered.Has(unseenField) {
		verb = secretly + verb
	}
	return verb + " "
}

// addForm is for a template, or with no name for a character with the game's own defaults.
func (f forms) addForm() form {
	name, count := typed("name", "", ""), countField()
	ticks := []field{
		{Name: partyField, Label: "in the party", Control: checkbox, Ticked: f.query.Has(partyField)},
		{Name: unseenField, Label: "hidden from the players", Control: checkbox, Ticked: f.query.Has(unseenField)},
	}
	made := form{Title: "A new character", Submit: "Add", Doc: "What you leave empty takes the game's default, and can be set later."}
	var stats []field
	as := ""
	template, ok := named(f.rules.Templates, f.name, func(t *model.Template) *model.About { return t.About })
	if ok {
		name.Value, as = titled(words.Spaced(template.Name)), " as "+words.Spaced(template.Name)
		made.Title, made.Doc, made.Fields = name.Value, template.Doc, append([]field{count, name}, ticks...)
	} else {
		stats = f.statFields()
		made.Fields = slices.Concat([]field{name}, stats, ticks)
	}
	made.spell = func(entered url.Values) (string, error) {
		who := count.text(entered) + " " + quoted(name.text(entered))
		if cmp.Or(count.text(entered), "1") == "1" {
			who = quoted(f.freeName(name.text(entered)))
		}
		return lead("add", entered) + who + as + spellFields(stats, entered), nil
	}
	return made
}

// freeName numbers a second Wolf.
func (f forms) freeName(name string) string {
	var people []roster.Person
	for _, card := range f.view.Cards {
		people = append(people, roster.Person{ID: card.ID, Name: card.Name})
	}
	present := roster.New(people, nil)
	_, isTaken := present.Find(name)
	if !isTaken && present.Highest(name) == 0 {
		return name
	}
	return fmt.Sprint(name, " ", max(1, present.Highest(name))+1)
}

func titled(text string) string {
	parts := strings.Fields(text)
	for i, part := range parts {
		parts[i] = words.Capital(part)
	}
	return strings.Join(parts, " ")
}

// statFields are for a newcomer's pools and numbers.
func (f forms) statFields() (fields []field) {
	const most = 32
	for _, stat := range f.rules.Stats {
		isPlain := stat.Type.Is(formula.Number) && stat.Family == nil && !stat.IsMaximum
		if isSettable(stat) && isPlain && !stat.Shared && len(fields) < most {
			fields = append(fields, field{Name: "stat-" + stat.Name, Label: stat.Label, Control: typing, Short: true, lead: words.Spoken(stat.Name)})
		}
	}
	return fields
}

// upload keeps a sheet in the table's folder, and imports it from there.
func (s *Server) upload(ctx context.Context, r *http.Request) (outcome, error) {
	file, header, err := r.FormFile("sheet")
	if err != nil {
		return outcome{}, errors.New("choose a .csv or .xlsx file first")
	}
	defer file.Close()
	data, err := io.ReadAll(file)
	if err != nil {
		return outcome{}, err
	}
	name, created, err := s.hub.fence.keepSheet(header.Filename, data)
	if err != nil {
		return outcome{}, err
	}
	line := lead("import", r.PostForm) + quoted(name)
	if r.PostForm.Has(updateField) {
		line += " to update"
	}
	_, err = s.hub.play(ctx, line, "")
	if err != nil && created {
		_ = os.Remove(filepath.Join(s.hub.fence.Folder, name)) // the import's error is the one to report
		return outcome{}, errors.New(err.Error())              // with the file gone, there is nothing to suggest or to force
	}
	return outcome{Line: line}, err
}

// download sends a sheet from the table's folder.
func (s *Server) download(w http.ResponseWriter, r *http.Request) {
	name := r.FormValue("file")
	path, err := s.hub.fence.path(name)
	var data []byte
	if err == nil && isSheet(name) {
		data, err = disk.Read(path)
	}
	if err != nil || data == nil {
		http.Error(w, "The table's folder has no such sheet.", http.StatusNotFound)
		return
	}
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	w.Header().Set("Content-Type", "application/octet-stream")
	_, _ = w.Write(data) // if this fails, nobody is listening
}
