package runtime

import (
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/render"
	"github.com/houserule-dev/houserule/runtime/internal/session"
)

// Open opens a campaign file as it was left. From then on each command is stored in it before Do returns. The
// error for a file that does not exist is fs.ErrNotExist; to start a campaign, use New and then Save.
func Open(path string, options Options) (*Table, error) {
	return opened(session.Open(path, options.settings()))
}

// OpenCopy sets a table as a campaign stands, with no log, even while another program has that campaign open. Nothing
// that is done at the copy is stored.
func OpenCopy(path string, options Options) (*Table, error) {
	return opened(session.OpenCopy(path, options.settings()))
}

func opened(s *session.Session, err error) (*Table, error) {
	if err != nil {
		return nil, present(err)
	}
	t := &Table{session: s}
	switch rules := s.Position().Rules; {
	case rules.GameAlone:
		t.warnings = render.Join(render.Plain(rules.Problem.Error()), render.Warn("warning: "+words.And(s.Sources())+" must be mended before play goes on; then type reload. Until then the table is shown by the game alone, and every value is kept"))
	case rules.Problem != nil:
		t.warnings = render.OwnCopy(words.And(s.Sources()), rules.Problem)
	}
	if s.Dropped != "" {
		t.warnings = render.Join(t.warnings, render.Warn("warning: "+words.Quote(s.Dropped)+" was waiting for an answer, and no longer plays as it did; none of it has happened, so type it again"))
	}
	t.warnings = render.Join(t.warnings, render.Warnings(s.Position()))
	return t, nil
}

// Warnings lists what Open found that the GM should know: rule files that could not be used, and values that the
// rules no longer declare.
func (t *Table) Warnings() string { return words.Printable(t.warnings.String()) }

// Sources names the built-in games and the rule files that the table is meant to be played by. They are those of its
// Ruleset, unless Warnings says that they could not be used.
func (t *Table) Sources() []string { return t.session.Sources() }

// Recap words where the game stands: the rules, the last few commands, and the table.
func (t *Table) Recap() string {
	const steps = 3
	at := t.session.Position()
	entries, err := t.session.Log(steps)
	lately := render.LastTime(entries)
	if err != nil {
		lately = render.Warn("warning: " + err.Error())
	}
	return words.Printable(render.Join(render.Rules(at.Rules.Model()), lately, render.Table(at.Table())).String())
}

// Path is the campaign file, or "" if the table is not saved.
func (t *Table) Path() string { return t.session.Path() }

// Save writes the table and its history, but for any damaged entries, to a new campaign file, and keeps it there
// from now on.
func (t *Table) Save(path string) error {
	_, err := t.session.Save(path)
	return err
}

// Close lets go of the campaign file. Each command is stored whether or not it is called. If another program has moved
// or written over the file, Close saves the table beside it, and gives an error that says where.
func (t *Table) Close() error { return t.session.Close() }
