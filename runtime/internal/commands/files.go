package commands

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/disk"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/rulesets"
	"github.com/houserule-dev/houserule/runtime/internal/journal"
	"github.com/houserule-dev/houserule/runtime/internal/position"
	"github.com/houserule-dev/houserule/runtime/internal/render"
	"github.com/houserule-dev/houserule/runtime/internal/sheet"
	"github.com/houserule-dev/houserule/runtime/internal/state"
	"github.com/houserule-dev/houserule/runtime/internal/view"
)

// A Folder is where the file names in commands start from. With no Path, commands cannot use files at all.
type Folder struct {
	Path string
	// Allow, if set, may refuse a file.
	Allow func(path string) error
}

// ErrNoFiles refuses a command that needs a file, where there is no Folder.
var ErrNoFiles = errors.New("commands cannot read or write files here; the built-in games are " + words.And(rulesets.Names()))

// Find gives the path of a file that was named in a command, if it may be used.
func (f Folder) Find(name string) (path string, err error) {
	switch {
	case f.Path == "":
		return "", ErrNoFiles
	case strings.HasPrefix(name, "~/"):
		path, err = os.UserHomeDir()
		path = filepath.Join(path, name[2:])
	case filepath.IsAbs(name):
		path = name
	default:
		path = filepath.Join(f.Path, name)
	}
	if err == nil && f.Allow != nil {
		err = f.Allow(path)
	}
	return path, err
}

// list names the files that have one of some endings.
func (f Folder) list(endings ...string) (names []string) {
	entries, _ := os.ReadDir(f.Path) // with no folder there is nothing to offer
	for _, entry := range entries {
		if slices.Contains(endings, filepath.Ext(entry.Name())) {
			names = append(names, words.Line(entry.Name()))
		}
	}
	return names
}

// ruleSources reads "a.hcl, b.hcl and c.hcl" as built-in games and paths.
func (f Folder) ruleSources(s command.Sentence) (sources []string, err error) {
	for len(s.Tokens) > 0 {
		end := f.endOfName(s)
		source := s.Slice(0, end).Text()
		if !rulesets.Has(source) {
			source, err = f.Find(source)
		}
		if err != nil {
			return nil, err
		}
		sources = append(sources, source)
		for s.Is(end, ",", "and") {
			end++
		}
		s = s.From(end)
	}
	return sources, nil
}

// endOfName finds where the first of some names ends. A file's own name may hold an "and" or a comma, so the
// longest that exists is taken, and failing that the shortest that could be whole.
func (f Folder) endOfName(s command.Sentence) int {
	const longestName = 30
	found := len(s.Tokens)
	for end := min(len(s.Tokens), longestName); end > 0; end-- {
		if end < len(s.Tokens) && !s.Is(end, ",", "and") {
			continue
		}
		name := s.Slice(0, end).Text()
		if f.holds(name) {
			return end
		}
		if rulesets.Has(name) || s.Tokens[end-1].Quoted || strings.EqualFold(filepath.Ext(name), ".hcl") {
			found = end
		}
	}
	return found
}

func (f Folder) holds(name string) bool {
	path, err := f.Find(name)
	if err != nil {
		return false
	}
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

// readImport puts what a file holds into an entry, and gives what the user should know of how it was read.
func (f Folder) readImport(name string, entry *journal.Entry) (notices []string, err error) {
	path, err := f.Find(name)
	if err != nil {
		return nil, err
	}
	data, err := disk.Read(path)
	if err != nil {
		return nil, err
	}
	text, notices, err := sheet.Text(name, data)
	switch ending := strings.ToLower(filepath.Ext(name)); {
	case ending == ".hcl":
		return nil, notImported(name, errors.New("this is a rule file; to play by it, type rules "+name), nil)
	case err != nil:
		return nil, notImported(name, err, nil)
	case ending == ".play":
		entry.Script = scriptOf(text)
	default:
		entry.Roster = text
	}
	for i, notice := range notices {
		notices[i] = name + ", " + notice
	}
	return notices, nil
}

// Export writes characters to a sheet, and gives the reply. Only force replaces a file.
func (f Folder) Export(at position.Position, line Line) (string, error) {
	name, table, leftOut := exported(at, line.Arg("file").Words)
	path, err := f.Find(name)
	if err != nil {
		return "", err
	}
	if table.Roster.Len() == 0 {
		return "", errors.New("there is nobody to export; add some characters first")
	}
	data, err := sheetFile(name, sheet.Export(&table, at.Rules.Model()))
	if err != nil {
		return "", err
	}
	write := disk.Create
	if line.Steps[0].Form == command.Force {
		write = disk.Write
	}
	err = write(path, data)
	if errors.Is(err, fs.ErrExist) {
		return "", fmt.Errorf("%s already exists, so it was left as it is; give another name, or replace it with: force %s", name, line.Steps[0].Text)
	}
	return "exported " + words.Count(table.Roster.Len(), "character") + " to " + name + leftOut + "\n" + notExported, err
}

// exported reads export WHO to FILE, unless all the words are a file's name. Such a sheet is for handing on, so it
// has nothing of anyone else, and none of the GM's notes.
func exported(at position.Position, s command.Sentence) (file string, table state.State, leftOut string) {
	for to := len(s.Tokens) - 2; to > 0; to-- {
		if !s.Is(to, "to") {
			continue
		}
		ids := charactersIn(binderAt(at.Rules.Program, &at.State), s.Slice(0, to))
		if ids != nil {
			return s.From(to + 1).Text(), only(at, ids), ", without the GM's notes or any label, marker or thing that names someone hidden"
		}
	}
	return s.Text(), at.State, ""
}

func only(at position.Position, ids []int64) state.State {
	whole, players := at.State, view.PlayersOf(at.Read())
	part := state.State{Characters: make([]*state.Character, len(whole.Characters)), Clock: whole.Clock}
	var people []roster.Person
	for _, id := range ids {
		part.Characters[id] = players.Censored(id)
		people = append(people, roster.Person{ID: id, Name: whole.Name(id)})
	}
	part.Roster = roster.New(people, whole.Roster.Groups)
	return part
}

const notExported = "a sheet leaves out the rules and their options, the clock, the fight, open questions, shared stats and the log; save keeps those"

// sheetFile writes rows in the format that a file's name asks for, unless import would refuse the result.
func sheetFile(name string, rows [][]string) ([]byte, error) {
	data, err := sheet.CSV(rows)
	if err != nil {
		return nil, err
	}
	if len(data) > words.MaxFile {
		return nil, errors.New("the sheet would be over the limit of 8 MiB, so import could not read it; keep a table this big with save")
	}
	switch strings.ToLower(filepath.Ext(name)) {
	case ".csv":
		return data, nil
	case ".xlsx":
		return sheet.Workbook(rows)
	}
	return nil, fmt.Errorf("%s does not end in .csv or .xlsx; give it one of those endings", words.Quote(name))
}

// WriteRecap brings a Markdown file up to a page of the log.
func (f Folder) WriteRecap(name, page string) error {
	path, err := f.Find(name)
	if err != nil {
		return err
	}
	if !strings.HasSuffix(strings.ToLower(name), ".md") {
		return errors.New("the recap is Markdown; give a file name that ends in .md")
	}
	old, err := disk.Read(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	text, err := updatedRecap(string(old), page)
	if err != nil {
		return fmt.Errorf("%s %w; give another name", name, err)
	}
	return disk.Write(path, []byte(text))
}

// recapEnd follows a page with its length and checksum, which later tell the GM's words from ours.
func recapEnd(page string) string {
	return fmt.Sprintf("<!-- end of the log: %d %08x -->", len(page), crc32.ChecksumIEEE([]byte(page)))
}

var recapEndLine = regexp.MustCompile(`(?m)^\r?\n?(<!-- end of the log: (\d+) [0-9a-f]{8} -->)`)

// updatedRecap brings the text of a file up to a new page, keeping all that the GM has written in it.
func updatedRecap(old, page string) (string, error) {
	end := "\n" + recapEnd(page)
	if len(old) > words.MaxFile {
		return "", errors.New("is over the limit of 8 MiB, so it cannot be brought up to date")
	}
	if strings.HasPrefix(page, old) { // a new file, or an untouched recap from before they had an end line
		return page + end + "\n", nil
	}
	at := recapEndLine.FindStringSubmatchIndex(old)
	if at == nil && strings.Contains(old, render.RecapTitle) {
		return "", errors.New("holds text that is not in this log, which would be lost")
	}
	if at == nil {
		return "", errors.New("already exists and is not a recap")
	}
	above, oldEnd, below := old[:at[0]], old[at[2]:at[3]], old[at[1]:]
	length, _ := strconv.Atoi(old[at[4]:at[5]]) // if it is out of range, it fits no page
	switch {
	case length <= len(page) && recapEnd(page[:length]) == oldEnd: // the log has only grown
		return above + page[length:] + end + below, nil
	case length <= len(above) && recapEnd(above[len(above)-length:]) == oldEnd: // the old page is untouched
		return above[:len(above)-length] + page + end + below, nil
	}
	return "", errors.New("has been edited, and the log is no longer the one in it, so your words would be lost")
}
