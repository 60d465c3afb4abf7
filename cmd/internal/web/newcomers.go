package web

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime"
)

// These fields of a form bring characters in out of the players' sight, and say how many.
const (
	unseenField = "unseen"
	countField  = "count"
)

// hideLine has the long form, which still hides where a game has taken hide WHO for an action of its own.
func hideLine(who string) string { return "hide " + who + " from the players" }

// addUnseen hides whoever a line adds in the same step, so that not even an undo shows them. If their count is dice,
// nobody can name them beforehand, and it takes a second step.
func (h *hub) addUnseen(ctx context.Context, line, count string) (played string, err error) {
	isRolled := strings.Trim(count, " 0123456789") != ""
	var reply runtime.Reply
	if isRolled {
		reply, err = h.play(ctx, line, "")
	} else {
		reply, err = h.table.Do(ctx, "what if "+line)
	}
	if err != nil {
		return "", errors.New(err.Error()) // only the words, since a suggestion or force would add them in sight
	}
	if isRolled {
		return line, h.hideNewcomers(ctx, reply)
	}
	line += "; " + hideLine(spellWho(addedBy(reply)...))
	_, err = h.play(ctx, line, "")
	return line, err
}

// hideNewcomers hides those whom a command has just added. The hub is still locked, so no page has shown them.
func (h *hub) hideNewcomers(ctx context.Context, reply runtime.Reply) error {
	const mostOnALine = 150
	for names := range slices.Chunk(addedBy(reply), mostOnALine) {
		_, err := h.play(ctx, hideLine(spellWho(names...)), "")
		if err != nil {
			return err
		}
	}
	return nil
}

func addedBy(reply runtime.Reply) (names []string) {
	for _, e := range reply.Events {
		if e.Type == "added" {
			names = append(names, e.Who)
		}
	}
	return names
}

// isOneWord matches a name that add cannot take for a count, a stat or a template.
var isOneWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\p{Lu}\pL*$`) })

// addForm is for a template, or with no name for a character with the game's own defaults.
func (f forms) addForm() form {
	name := typed("name", "", "")
	count := field{Name: countField, Label: "how many", Control: typing, Example: "1"}
	unseen := field{Name: unseenField, Label: "hidden from the players", Control: checkbox}
	joins := field{Name: runtime.Party, Label: "in the party", Control: checkbox}
	made := form{Title: "A new character", Submit: "Add", Doc: "What you leave empty takes the game's default, and can be set later."}
	var stats []field
	as := ""
	template, ok := named(f.rules.Templates, f.name, func(t *model.Template) *model.About { return t.About })
	if ok {
		name.Value, as = titled(words.Spaced(template.Name)), " as "+words.Spaced(template.Name)
		made.Title, made.Doc, made.Fields = name.Value, template.Doc, []field{count, name, unseen}
	} else {
		stats = f.statFields()
		made.Fields = slices.Concat([]field{name}, stats, []field{joins, unseen})
	}
	made.spell = func(entered url.Values) (string, error) {
		who := name.text(entered)
		_, isStat := f.rules.Schema.Stats.Find(who)
		if isStat || !isOneWord().MatchString(who) {
			who = quoted(who)
		}
		line := "add" + spellFields([]field{count}, entered) + " " + who + as + spellFields(stats, entered)
		if joins.text(entered) != "" {
			line += "; " + f.partyLine(append(f.partyMembers(), strings.Trim(who, `"`)))
		}
		return line, nil
	}
	return made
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
	name, created, err := s.hub.fence.keepSheet(header.Filename, data)
	if err != nil {
		return "", err
	}
	line := "import " + quoted(name)
	reply, err := s.hub.play(ctx, line, "")
	if err != nil && created {
		_ = os.Remove(filepath.Join(s.hub.fence.Folder, name)) // the import's error is the one to report
	}
	if err == nil && r.PostForm.Has(unseenField) {
		err = s.hub.hideNewcomers(ctx, reply)
	}
	return line, err
}
