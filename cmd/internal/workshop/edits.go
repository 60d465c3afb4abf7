package workshop

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/cmd/internal/convert"
	"github.com/houserule-dev/houserule/cmd/internal/handout"
	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/rulesets"
)

// A state is what the page is told after each edit.
type state struct {
	File     string `json:"file"`
	Text     string `json:"text"`
	Revision string `json:"revision"`
	Marks    []mark `json:"marks"`
	// Regions is the parts of the page that tell how the draft stands, as HTML.
	Regions []string `json:"regions"`
	Opens   string   `json:"opens"`
	Told    string   `json:"told"`
}

// A mark is a stretch of the draft that has a mistake.
type mark struct {
	Severity string
	At       lang.Range
}

// A standing is how a draft stands to the disk and the table.
type standing struct {
	// IsOvertaken is set if the file has changed on the disk since the draft began.
	IsDraft, IsOvertaken, IsAdoptable bool
	Name, Failure                     string
	Problems                          []problem
}

type problem struct {
	lang.Diagnostic
	IsOwn bool
	Fixes []lang.Edit
	Sides []side
}

// A side is one of two house rules that disagree, under the name that the GM knows it by.
type side struct {
	model.Side
	Name string
}

// revision changes with the draft, and with the file that a draft with no changes follows.
func (b *bench) revision() string { return strconv.Itoa(b.Revision) + "-" + hashOf(b.Text)[:8] }

func (b *bench) problems() (problems []problem) {
	analysis := b.analyse()
	for _, d := range analysis.Diagnostics() {
		p := problem{Diagnostic: d, IsOwn: b.isOwn(d.File)}
		p.Fixes = slices.DeleteFunc(analysis.Fixes(d), func(fix lang.Edit) bool { return !b.isOwn(fix.At.File) })
		for _, s := range analysis.Sides(d) {
			p.Sides = append(p.Sides, side{s, b.spelt(s.Source)})
		}
		if p.IsOwn || d.Severity == "error" {
			problems = append(problems, p)
		}
	}
	return problems
}

func (b *bench) state() (state, error) {
	s := state{File: b.name, Text: b.Text, Revision: b.revision(), Marks: []mark{}, Opens: b.opens, Told: b.told}
	now := standing{Name: b.name, IsDraft: b.Text != cmp.Or(b.onDisk, b.starter()), IsOvertaken: b.Base != b.onDisk, Problems: b.problems()}
	_, err := b.rules()
	now.IsAdoptable = err == nil && !now.IsOvertaken && b.Text != cmp.Or(textIn(b.live, b.path), b.starter())
	if err != nil && !errors.Is(err, errMistakes) {
		now.Failure = err.Error()
	}
	for _, p := range now.Problems {
		if p.IsOwn {
			s.Marks = append(s.Marks, mark{p.Severity, lang.Range{Start: lang.Position{Line: p.Line, Column: p.Column}, End: lang.Position{Line: p.EndLine, Column: p.EndColumn}}})
		}
	}
	for _, name := range []string{"standing", "problems"} {
		html, err := draw(name, now)
		if err != nil {
			return s, err
		}
		s.Regions = append(s.Regions, html)
	}
	return s, nil
}

// byMouse has the edits that need the draft to be sound, and must leave it so.
var byMouse = map[string]func(*bench, *lang.Ruleset, url.Values) error{
	"figure": (*bench).setFigure, "value": (*bench).setValue, "switch": (*bench).switchRule, "revert": (*bench).revert,
	"make": (*bench).makeBlock, "paste": (*bench).paste, "keep": (*bench).keepTest,
}

// edit changes the draft, unless the page that asks has missed a change, and answers with how it then stands.
func (s *Workshop) edit(w http.ResponseWriter, r *http.Request) {
	var now state
	err := s.withBench(r, func(b *bench) (err error) {
		how := r.PathValue("how")
		if how != "look" {
			if r.FormValue("revision") != b.revision() {
				return errors.New("the draft was changed in another tab or on the disk, so this change was not made; load this page again")
			}
			err = b.change(how, r.Form)
			if err != nil {
				return err
			}
			err = b.save()
			if err != nil {
				return err
			}
		}
		now, err = b.state()
		return err
	})
	writeJSON(w, now, err)
}

func (b *bench) change(how string, form url.Values) (err error) {
	switch how {
	case "type":
		if !form.Has("text") {
			return errors.New("that was too long, or did not arrive whole")
		}
		b.Text, err = words.Decode([]byte(form.Get("text")))
		return err
	case "mend":
		return b.mend(number(form, "problem"), number(form, "choice"))
	case "with":
		source := form.Get("source")
		if !rulesets.Has(source) {
			source = filepath.Join(b.host.Folder, source)
		}
		return errors.Join(b.extend(source), b.tidy())
	case "merge":
		return b.merge()
	case "discard":
		b.Text, b.Base, b.Beside = cmp.Or(b.onDisk, b.starter()), b.onDisk, nil
		return nil
	case "adopt":
		return b.adopt()
	}
	do, ok := byMouse[how]
	if !ok {
		return errors.New("there is no such edit")
	}
	rules, err := b.rules()
	if err != nil {
		return err
	}
	err = do(b, rules, form)
	if err != nil {
		return err
	}
	for _, p := range b.problems() {
		switch {
		case p.Severity != "error" || p.Sides != nil:
		case how == "switch":
			return errors.New("another rule needs this one, so it cannot be switched off alone: " + p.Message)
		default:
			return errors.New("that would not work: " + p.Message)
		}
	}
	return b.tidy()
}

// number gives -1 for what is no number.
func number(form url.Values, name string) int {
	n, err := strconv.Atoi(form.Get(name))
	if err != nil {
		return -1
	}
	return n
}

var errGone = errors.New("that is no longer there; load this page again")

// mend takes a quick fix, or one side of a disagreement.
func (b *bench) mend(which, choice int) error {
	problems := b.problems()
	if which < 0 || which >= len(problems) || choice < 0 || choice >= len(problems[which].Fixes)+len(problems[which].Sides) {
		return errGone
	}
	p := problems[which]
	if p.Sides == nil {
		fix := p.Fixes[choice]
		b.splice(offsetOf(b.Text, fix.At.Start), offsetOf(b.Text, fix.At.End), fix.Text)
		return nil
	}
	return errors.Join(b.settle(p.Sides[choice].Side, p.Sides[1-choice].Side), b.tidy())
}

func offsetOf(text string, p lang.Position) int {
	at := lang.Position{Line: 1, Column: 1}
	for offset, r := range text {
		if at == p || at.Line > p.Line {
			return offset
		}
		at.Column++
		if r == '\n' {
			at = lang.Position{Line: at.Line + 1, Column: 1}
		}
	}
	return len(text)
}

// settle has the draft give way to the winner if it is the loser, and otherwise gives it the last word over both.
func (b *bench) settle(winner, loser model.Side) error {
	switch {
	case b.isOwn(loser.Source) && winner.Path != nil:
		return b.set(winner.Address, winner.Path, winner.Value)
	case b.isOwn(loser.Source):
		return errors.Join(b.drop(loser.Address), b.list("disable", loser.Address, false))
	}
	err := b.extend(winner.Source, loser.Source)
	if err == nil && winner.Disable != "" {
		err = b.list("disable", winner.Disable, true)
	}
	if winner.Block != "" && !b.isOwn(winner.Source) {
		b.add(winner.Block)
	}
	if err == nil && winner.Override {
		err = b.set(winner.Address, winner.Path, winner.Value)
	}
	return err
}

// extend has the draft build on some other house rules.
func (b *bench) extend(sources ...string) (err error) {
	for _, source := range sources {
		if !b.isOwn(source) && source != b.live.Model().Layers[0].Source {
			err = errors.Join(err, b.list("extends", b.spelt(source), true))
		}
	}
	return err
}

// takeUp finds a block that the GM is about to change, and has the draft extend any house rule that has a hand in it.
func (b *bench) takeUp(rules *lang.Ruleset, address string) (*model.About, error) {
	about := aboutOf(rules.Model().Index, address)
	if about == nil {
		return nil, errGone
	}
	sources := []string{rules.Model().Layers[about.Layer].Source}
	for _, edit := range about.Edits() {
		sources = append(sources, rules.Model().Layers[edit.Layer].Source)
	}
	return about, b.extend(sources...)
}

func aboutOf(index []*model.About, address string) *model.About {
	at := slices.IndexFunc(index, func(about *model.About) bool { return about.Address == address })
	if at < 0 {
		return nil
	}
	return index[at]
}

// setFigure changes a number where it stands in a rule's sentence, and in its doc if that gives it.
func (b *bench) setFigure(rules *lang.Ruleset, form url.Values) error {
	address, typed := form.Get("address"), strings.TrimSpace(form.Get("value"))
	if strings.HasPrefix(address, "option.") {
		return b.setValue(rules, form)
	}
	about := aboutOf(rules.Model().Index, address)
	if about == nil {
		return errGone
	}
	figures := about.Figures()
	at := slices.IndexFunc(figures, func(f model.Figure) bool { return placeOf(f) == form.Get("at") })
	if at < 0 {
		return errGone
	}
	f := figures[at]
	written, err := rewritten(f, typed)
	switch {
	case err != nil:
		return err
	case b.isOwn(f.File):
		b.splice(f.At, f.At+len(f.Text), written)
	default:
		_, err = b.takeUp(rules, address)
		err = errors.Join(err, b.set(address, f.Path, f.Before+written+f.After))
	}
	mention := regexp.MustCompile(`(^|[^\w+.-])` + regexp.QuoteMeta(f.Text) + `($|[^\w+.]|\.( |$))`)
	for ; about != nil && err == nil; about = about.Parent {
		doc := mention.ReplaceAllString(about.Doc, "${1}"+typed+"${2}")
		if len(mention.FindAllString(about.Doc, 2)) > 1 {
			doc = "" // there is no telling which is meant, and the rule's own words take its place
		}
		if doc != about.Doc {
			err = b.set(about.Address, []string{"doc"}, convert.Quote(doc))
		}
	}
	return err
}

// placeOf tells a figure from the others of its block.
func placeOf(f model.Figure) string { return fmt.Sprint(f.File, ":", f.At) }

var (
	plainNumber = words.Pattern(`^-?\d+(\.\d+)?$`)
	plainWords  = words.Pattern(`^[\pL\d +*/()<>=!%.-]+$`)
)

// rewritten gives what to write in place of a figure, so that dice can stand where a number did.
func rewritten(f model.Figure, typed string) (string, error) {
	typed = strings.ReplaceAll(typed, "−", "-")
	_, notDice := dice.Parse(typed)
	quote := `"`
	if strings.HasPrefix(f.Before, `"`) || strings.HasPrefix(f.Before, "<<") {
		quote = "'"
	}
	switch {
	case !plainWords().MatchString(typed), !f.Quoted && notDice != nil && !plainNumber().MatchString(typed):
		return "", fmt.Errorf("%s is not a number or dice; write one like 3 or 2d6+1", words.Quote(typed))
	case f.Quoted, plainNumber().MatchString(typed):
		return typed, nil
	case f.Node != nil && f.Node.Type.Is(formula.Dice):
		return quote + typed + quote, nil
	}
	return "roll(" + quote + typed + quote + ")", nil
}

// setValue changes an option, a cell of a table, or a doc.
func (b *bench) setValue(rules *lang.Ruleset, form url.Values) error {
	about, err := b.takeUp(rules, form.Get("address"))
	if err != nil {
		return err
	}
	typed, m := form.Get("value"), rules.Model()
	if form.Has("doc") {
		return b.set(about.Address, []string{"doc"}, convert.Quote(typed))
	}
	if at := slices.IndexFunc(m.Options, func(o *model.Option) bool { return o.About == about }); at >= 0 {
		_, live := b.live.Source()
		if _, isSet := live.Options[about.Name]; isSet {
			return errors.New("this option is set for this campaign, which wins over any file; change it under Rules on the table’s screen")
		}
		return b.set(about.Address, []string{"default"}, written(typed, m.Options[at].Type))
	}
	table, column := m.Schema.Tables[about.Name], number(form, "column")
	if table == nil || column < 0 || column >= len(table.Columns) {
		return errGone
	}
	return b.set(about.Address, []string{"rows", form.Get("row"), table.Columns[column].Name}, written(typed, table.Columns[column].Type))
}

func (b *bench) switchRule(rules *lang.Ruleset, form url.Values) error {
	address := form.Get("address")
	if aboutOf(rules.Model().Index, address) != nil {
		_, err := b.takeUp(rules, address)
		return errors.Join(err, b.list("disable", address, true))
	}
	about := aboutOf(rules.Model().Disabled, address)
	switch {
	case about == nil:
		return errGone
	case b.isOwn(about.At.File):
		return b.list("disable", address, false)
	}
	return errors.Join(b.extend(rules.Model().Layers[about.Layer].Source), b.set(address, nil, ""))
}

// revert takes out what the draft says of a rule and its parts.
func (b *bench) revert(rules *lang.Ruleset, form url.Values) (err error) {
	for _, about := range slices.Concat(rules.Model().Index, rules.Model().Disabled) {
		if isWithin(about, form.Get("address")) {
			err = errors.Join(err, b.drop(about.Address), b.list("disable", about.Address, false))
		}
	}
	return err
}

func isWithin(about *model.About, address string) bool {
	return about != nil && (strings.HasPrefix(about.Address+".", address+".") || isWithin(about.Parent, address))
}

// paste adds the monsters of a stat block.
func (b *bench) paste(rules *lang.Ruleset, form url.Values) error {
	result, err := convert.Convert(convert.Job{Paths: []string{"the stat block"}, Pasted: []byte(form.Get("text") + "\n"), Rules: rules, Name: "pasted", Extends: []string{b.name}})
	if err != nil {
		return err
	}
	b.add(result.Blocks)
	b.opens, b.told = "template."+convert.LabelFor(result.Names[0]), strings.Join(result.Notes, "\n")
	if result.AsText > 0 {
		b.told = strings.TrimSpace(b.told + "\n" + words.Count(result.AsText, "trait") + " with no rule kept as text, for you to play by hand.")
	}
	return nil
}

// complete answers with what could be written at a place in the draft.
func (s *Workshop) complete(w http.ResponseWriter, r *http.Request) {
	list := []lang.Completion{}
	err := s.withBench(r, func(b *bench) error {
		for file := range b.analyse().Files() {
			if b.isOwn(file) {
				list = append(list, b.analyse().Complete(file, lang.Position{Line: number(r.Form, "line"), Column: number(r.Form, "column")})...)
			}
		}
		return nil
	})
	writeJSON(w, list, err)
}

// changes tells what adopting the draft would change.
func (b *bench) changes(*http.Request) (page, error) {
	rules, err := b.rules()
	if err != nil {
		return nil, err
	}
	return handout.Differences(b.live, rules)
}
