// Package convert owns the turning of a bestiary into a rule file of templates.
package convert

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/cmd/internal/convert/statblock"
	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/disk"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
)

// A Job is one bestiary to convert, which may come in several files.
type Job struct {
	Paths []string
	// Pasted, if not nil, is the text of the one path, and the disk is not read.
	Pasted []byte
	Rules  *lang.Ruleset
	// Name is that of the new ruleset, and Extends is Rules as its file must spell them.
	Name    string
	Extends []string
	// Roll asks for the dice that a source lists beside an average.
	Roll bool
}

// A Result is a rule file that is known to load, and what to tell of it.
type Result struct {
	Text []byte
	// Blocks is the templates alone.
	Blocks string
	// Names lists the templates as the source names them.
	Names []string
	// Replaced counts the built-in templates that give way, and AsText the traits and actions that have no rule.
	Replaced, AsText int
	Notes            []string
}

type converter struct {
	Job
	Result
	// doubts names, for each kind of doubt, the monsters that the GM should compare with the source.
	doubts map[string][]string
	// paged counts the monsters of an API that were read, and total those that it has.
	paged, total int
}

// Convert reads sheets, or for fifth edition JSON, YAML or stat blocks as text. It writes nothing. Each line of its error
// starts with the file at fault.
func Convert(job Job) (Result, error) {
	c := &converter{Job: job, doubts: map[string][]string{}}
	var templates []*template
	var faults []error
	for _, path := range job.Paths {
		read, err := c.read(path)
		if err == nil && len(read) == 0 {
			err = errors.New("there are no monsters in it")
		}
		templates, faults = append(templates, read...), append(faults, within(path, err))
	}
	err := errors.Join(faults...)
	if err != nil {
		return Result{}, err
	}
	if c.paged < c.total {
		c.notef("this is one page of several; give all the pages as files, or ask the API for one with ?limit=%d", max(c.total, 5000))
	}
	for _, doubt := range slices.Sorted(maps.Keys(c.doubts)) {
		c.notef("%s: %s", doubt, strings.Join(c.doubts[doubt], ", "))
	}
	err = c.write(templates)
	return c.Result, within(strings.Join(job.Paths, ", "), err)
}

func within(path string, err error) error {
	if err == nil {
		return nil
	}
	prefix := words.Line(path) + ": "
	return errors.New(prefix + strings.ReplaceAll(err.Error(), "\n", "\n"+prefix))
}

func (c *converter) write(templates []*template) (err error) {
	var blocks strings.Builder
	for _, t := range c.label(templates) {
		t.write(&blocks)
		c.Names = append(c.Names, t.name)
	}
	if c.Names == nil {
		return errors.New("the house rules already have a template of each name in it; convert it for their game alone")
	}
	c.Blocks = blocks.String()
	c.Text, err = lang.Format(c.Name+".hcl", c.file(c.Extends, blocks.String()))
	if err == nil {
		err = c.check(blocks.String())
	}
	return unplayable(err)
}

// biggestSource has room for the whole of Open5e in one page.
const biggestSource = 128 << 20

func (c *converter) read(path string) ([]*template, error) {
	kind := strings.ToLower(filepath.Ext(path))
	if slices.Contains([]string{".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods"}, kind) {
		return c.fromSheet(path)
	}
	data, err := c.Pasted, error(nil)
	if data == nil {
		data, err = disk.ReadUpTo(path, biggestSource)
	}
	if err != nil {
		return nil, err
	}
	if len(data) > biggestSource {
		return nil, errors.New("the file is over the limit of 128 MiB; split it up, and give all the parts")
	}
	text, err := words.DecodeAny(data)
	isJSON := err == nil && (kind == ".json" || startsLikeJSON(text))
	if !isJSON && !statblock.IsText(text) {
		return c.fromUnknown(path)
	}
	if !c.isFifth() {
		return nil, errors.New("JSON, YAML and stat blocks are read as fifth edition monsters; give --rules srd5e, or for this game a .csv or .xlsx sheet")
	}
	if !slices.ContainsFunc(c.Rules.Model().Stats, isCalled("traits")) {
		return nil, errors.New("these monsters need srd5e's chapters attacks and powers, which your rules leave out; convert them with --rules srd5e")
	}
	if line, guessed := words.Guessed(data); guessed {
		c.notef("line %d: %s", line, words.GuessedEncoding)
	}
	monsters, err := c.readMonsters(text, isJSON)
	if err != nil {
		return nil, err
	}
	var templates []*template
	for _, m := range monsters {
		if m.LeftOut == "" {
			templates = append(templates, c.fromMonster(m))
			continue
		}
		why := "left out, " + m.LeftOut
		c.doubts[why] = append(c.doubts[why], words.Quote(m.Name))
	}
	if templates == nil && monsters != nil {
		return nil, fmt.Errorf("no monster in it can be played: the first is left out, %s", monsters[0].LeftOut)
	}
	return templates, nil
}

// fromUnknown reads a file that has no stat block, and may be a sheet under another name.
func (c *converter) fromUnknown(path string) ([]*template, error) {
	if c.Pasted != nil {
		return nil, errors.New("no line starts with Armor Class or AC and a number; paste all of it, from the name down")
	}
	templates, err := c.fromSheet(path)
	if err == nil && len(templates) > 0 {
		return templates, nil
	}
	if kind := strings.ToLower(filepath.Ext(path)); err == nil || kind != ".txt" && kind != ".md" && kind != "" {
		return nil, statblock.ErrFormat
	}
	return nil, fmt.Errorf("%w\nit is no stat block, since no line starts with Armor Class or AC and a number; nor is it a sheet:\n%w", statblock.ErrFormat, err)
}

func startsLikeJSON(text string) bool {
	text = strings.TrimSpace(text)
	return strings.HasPrefix(text, "{") && !strings.HasPrefix(text, "{{") || strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]")
}

func (c *converter) readMonsters(text string, isJSON bool) ([]*statblock.Monster, error) {
	if !isJSON {
		return statblock.FromText(text)
	}
	monsters, total, err := statblock.FromJSON(text)
	if total > 0 {
		c.paged, c.total = c.paged+len(monsters), max(c.total, total)
	}
	return monsters, err
}

func (c *converter) notef(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(c.Notes, note) {
		c.Notes = append(c.Notes, note)
	}
}

// A name cannot hold the marks that quote names at the prompt.
var singleQuotes = strings.NewReplacer(`"`, "'", "“", "'", "”", "'", "„", "'")

// label gives each template a label of its own, and drops those that the house rules have.
func (c *converter) label(all []*template) (kept []*template) {
	rules, seen := c.Rules.Model(), map[string]int{}
	var repeated, theirs []string
	for _, t := range all {
		t.name = singleQuotes.Replace(words.Line(t.name))
		t.label = LabelFor(t.name)
		if c.isHeroClass(t.label) {
			c.notef("%s is a class of hero, so the monster is %s", words.Quote(t.name), words.Quote(t.name+" NPC"))
			t.name, t.label = t.name+" NPC", t.label+"_npc"
		}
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
		bases = Quote(extends[0])
	}
	var sources []string
	for _, path := range c.Paths {
		sources = append(sources, filepath.Base(path))
	}
	doc := Quote("Templates converted from " + some(sources) + ".")
	return fmt.Appendf(nil, "ruleset %s {\ndoc = %s\nextends = %s\n}\n%s", Quote(c.Name), doc, bases, blocks)
}

// check loads the templates over the rules as those were read, since the new file is not on the disk yet.
func (c *converter) check(blocks string) error {
	const path = "converted templates.hcl"
	if len(c.Text) > words.MaxFile {
		return errors.New("its templates would be over the limit of 8 MiB for a rule file; convert it in parts, and play with --rules for each")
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

func isCalled(name string) func(*model.Stat) bool {
	return func(s *model.Stat) bool { return s.Name == name }
}
