// Package convert owns the turning of a bestiary into a rule file of templates.
package convert

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/houserule-dev/houserule/cmd/internal/convert/statblock"
	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/words"
)

// A Job is one bestiary to convert.
type Job struct {
	Path  string
	Rules *lang.Ruleset
	// Name is that of the new ruleset, and Extends is Rules as its file must spell them.
	Name    string
	Extends []string
	// Roll asks for the dice that a source lists beside an average.
	Roll bool
}

// A Result is a rule file that is known to load, and what to tell of it.
type Result struct {
	Text []byte
	// Names lists the templates as the source names them.
	Names []string
	// Replaced counts the built-in templates that give way, and AsText the traits and actions that have no rule.
	Replaced, AsText int
	Notes            []string
}

type converter struct {
	Job
	Result
	// preamble stands before the templates.
	preamble string
	// doubts names the monsters that may have come out wrong.
	doubts []string
}

// Convert reads a sheet, or for fifth edition JSON or stat blocks as text. It writes nothing.
func Convert(job Job) (Result, error) {
	c := &converter{Job: job}
	templates, err := c.read()
	if err != nil {
		return Result{}, err
	}
	if len(templates) == 0 {
		return Result{}, errors.New("there are no monsters in it")
	}
	var blocks strings.Builder
	blocks.WriteString(c.preamble)
	for _, t := range c.label(templates) {
		t.write(&blocks)
		c.Names = append(c.Names, t.name)
	}
	if c.Names == nil {
		return Result{}, errors.New("the house rules already have a template of each name in it; convert it for their game alone")
	}
	c.Text, err = lang.Format(c.Name+".hcl", c.file(c.Extends, blocks.String()))
	if err == nil {
		err = c.check(blocks.String())
	}
	return c.Result, unplayable(err)
}

func (c *converter) read() ([]*template, error) {
	data, err := words.ReadFile(c.Path)
	if err != nil {
		return nil, err
	}
	text, err := words.Decode(data)
	kind := strings.ToLower(filepath.Ext(c.Path))
	isJSON := kind == ".json" || kind != ".csv" && startsLikeJSON(text)
	isText := kind != ".csv" && kind != ".tsv" && statblock.IsText(text)
	switch {
	case !isJSON && !isText && kind != ".txt" && kind != ".md":
		return c.fromSheet()
	case !isJSON && !isText:
		return c.fromUnknown()
	case err != nil:
		return nil, err
	}
	err = c.requireFifth()
	if err != nil {
		return nil, err
	}
	if line, guessed := words.Guessed(data); guessed {
		c.notef("line %d: %s", line, words.GuessedEncoding)
	}
	monsters, err := c.readMonsters(text, isJSON)
	if err != nil {
		return nil, err
	}
	c.preamble = needsAttacks
	var templates []*template
	for _, m := range monsters {
		templates = append(templates, c.fromMonster(m))
	}
	if c.doubts != nil {
		c.notef("check these against the source: %s", some(c.doubts))
	}
	return templates, nil
}

// fromUnknown reads text that has no stat block, and may be a sheet.
func (c *converter) fromUnknown() ([]*template, error) {
	templates, err := c.fromSheet()
	if err != nil && c.isFifth() {
		return nil, fmt.Errorf("it is no stat block, since no line starts with Armor Class or AC and a number; nor is it a sheet:\n%w", err)
	}
	return templates, err
}

func startsLikeJSON(text string) bool {
	text = strings.TrimSpace(text)
	return strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]")
}

func (c *converter) readMonsters(text string, isJSON bool) ([]*statblock.Monster, error) {
	if !isJSON {
		return statblock.FromText(text)
	}
	monsters, more, err := statblock.FromJSON(text)
	if more {
		c.notef("this is one page of several; ask the API for them all at once, with ?limit=5000")
	}
	return monsters, err
}

func (c *converter) notef(format string, args ...any) {
	c.Notes = append(c.Notes, fmt.Sprintf(format, args...))
}

// A name cannot hold the marks that quote names at the prompt.
var singleQuotes = strings.NewReplacer(`"`, "'", "“", "'", "”", "'", "„", "'")

// label gives each template a label of its own, and drops those that the house rules have.
func (c *converter) label(all []*template) (kept []*template) {
	rules, seen := c.Rules.Model(), map[string]int{}
	var repeated, theirs []string
	for _, t := range all {
		t.name = singleQuotes.Replace(words.Line(t.name))
		t.label = labelFor(t.name)
		for name, first := t.name, t.label; seen[t.label] > 0; {
			seen[first]++
			t.name, t.label = fmt.Sprintf("%s %d", name, seen[first]), fmt.Sprintf("%s_%d", first, seen[first])
			repeated = append(repeated, words.Quote(t.name))
		}
		seen[t.label]++
		i, taken := rules.TemplateNames.Find(t.label)
		switch {
		case !taken:
		case !rules.Layers[rules.Templates[i].Layer].Builtin:
			theirs = append(theirs, words.Quote(t.name))
			continue
		case words.Fold(rules.Templates[i].Name) == words.Fold(t.label):
			c.Replaced++
		}
		kept = append(kept, t)
	}
	if repeated != nil {
		c.notef("names that repeat are numbered: %s", some(repeated))
	}
	if theirs != nil {
		c.notef("left out, since your own rules have templates of these names: %s", some(theirs))
	}
	return kept
}

func some(names []string) string {
	const most = 6
	if len(names) <= most {
		return words.And(names)
	}
	return strings.Join(names[:most-1], ", ") + " and " + words.Count(len(names)-most+1, "other")
}

func (c *converter) file(extends []string, blocks string) []byte {
	bases := names(extends)
	if len(extends) == 1 {
		bases = quote(extends[0])
	}
	doc := quote("Templates converted from " + filepath.Base(c.Path) + ".")
	return fmt.Appendf(nil, "ruleset %s {\ndoc = %s\nextends = %s\n}\n%s", quote(c.Name), doc, bases, blocks)
}

// check loads the templates over the rules as those were read, since the new file is not on the disk yet.
func (c *converter) check(blocks string) error {
	const path = "converted templates.hcl"
	if len(c.Text) > words.MaxFile {
		return errors.New("its templates would be over the limit of 8 MiB for a rule file; split it up")
	}
	first, loader := c.Rules.Source()
	files := map[string][]byte{path: c.file(append([]string{first}, loader.With...), blocks)}
	for name, data := range loader.Files {
		files[name], files[filepath.Clean(name)] = data, data
	}
	_, err := lang.Loader{Files: files}.Load(path)
	return err
}

// unplayable words the mistakes of a file that will not be written, and so has no lines to point at.
func unplayable(err error) error {
	diagnostics, ok := errors.AsType[lang.Diagnostics](err)
	if !ok {
		return err
	}
	var faults []error
	told := map[string]bool{}
	for _, d := range diagnostics {
		if d.Severity == "error" && !told[d.Message] {
			faults = append(faults, errors.New("its templates do not fit these rules: "+d.Message))
		}
		told[d.Message] = true
	}
	return errors.Join(faults...)
}
