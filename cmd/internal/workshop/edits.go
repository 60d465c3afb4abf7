package workshop

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/cmd/internal/convert"
	"github.com/houserule-dev/houserule/cmd/internal/pages"
	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
)

// A state is what the page is told after each edit.
type state struct {
	File     string `json:"file"`
	Text     string `json:"text"`
	Revision string `json:"revision"`
	Marks    []mark `json:"marks"`
	// Regions is the parts of the page that tell how the draft stands, as HTML.
	Regions [2]string `json:"regions"`
	Opens   string    `json:"opens"`
	Told    string    `json:"told"`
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
	// NameOf gives what the GM knows a house rule as.
	NameOf func(source string) string
}

// A problem has Sides if it is that two house rules disagree.
type problem struct {
	lang.Diagnostic
	IsOwn bool
	Fixes []lang.Edit
	Sides []model.Side
}

// revision changes with the draft, and with the file that a draft with no changes follows.
func (b *bench) revision() string { return strconv.Itoa(b.Revision) + "-" + hashOf(b.Text)[:8] }

func (b *bench) problems() (problems []problem) {
	for _, d := range b.analyse().Diagnostics() {
		if b.isOwn(d.File) || d.Severity == "error" {
			fixes := slices.DeleteFunc(b.analysis.Fixes(d), func(fix lang.Edit) bool { return !b.isOwn(fix.At.File) })
			problems = append(problems, problem{d, b.isOwn(d.File), fixes, b.analysis.Sides(d)})
		}
	}
	return problems
}

// state answers with how the draft stands.
func (b *bench) state() (pages.Answer, error) {
	now := standing{Name: b.name, IsDraft: b.Text != b.unchanged(), IsOvertaken: b.Base != b.onDisk, Problems: b.problems(), NameOf: b.Fence.Name}
	_, err := b.rules()
	now.IsAdoptable = err == nil && !now.IsOvertaken && b.Text != cmp.Or(textIn(b.live, b.path), b.starter())
	if err != nil && !errors.Is(err, errMistakes) {
		now.Failure = err.Error()
	}
	s := state{File: b.name, Text: b.Text, Revision: b.revision(), Marks: []mark{}, Opens: b.opens, Told: b.told}
	for _, p := range now.Problems {
		if p.IsOwn {
			start, end := lang.Position{Line: p.Line, Column: p.Column}, lang.Position{Line: p.EndLine, Column: p.EndColumn}
			s.Marks = append(s.Marks, mark{p.Severity, lang.Range{Start: start, End: end}})
		}
	}
	for i, name := range []string{"standing", "problems"} {
		s.Regions[i], err = templates.Draw(name, now)
		if err != nil {
			return pages.Answer{}, err
		}
	}
	return pages.JSON(s)
}

// edit changes the draft, unless the page that asks has missed a change, and answers with how it then stands.
func (b *bench) edit(r *http.Request) (pages.Answer, error) {
	b.analysed = version{} // the other files may have changed on the disk
	how := r.PathValue("how")
	if how == "look" {
		return b.state()
	}
	if r.FormValue("revision") != b.revision() {
		return pages.Answer{}, errors.New("the draft was changed in another tab or on the disk, so this change was not made; load this page again")
	}
	err := b.change(how, r.Form)
	if err == nil {
		err = b.save()
	}
	if err != nil {
		return pages.Answer{}, err
	}
	return b.state()
}

// byMouse has the edits that need the draft to be sound, and must leave it so.
var byMouse = map[string]func(*bench, *lang.Ruleset, url.Values) error{
	"figure": (*bench).setFigure, "value": (*bench).setValue, "switch": (*bench).switchRule, "revert": (*bench).revert,
	"make": (*bench).makeBlock, "paste": (*bench).paste, "keep": (*bench).keepTest, "adopt": (*bench).adopt,
}

func (b *bench) change(how string, form url.Values) (err error) {
	switch {
	case how == "type" && form.Has("text"):
		b.Text, err = words.Decode([]byte(form.Get("text")))
	case how == "mend":
		err = b.mend(number(form, "problem"), number(form, "choice"))
	case how == "with":
		b.extend(b.Fence.Source(form.Get("source")))
		err = b.tidy()
	case how == "merge":
		err = b.merge()
	case how == "discard":
		b.Text, b.Base, b.Beside = b.unchanged(), b.onDisk, nil
	case byMouse[how] != nil:
		err = b.changeByMouse(how, form)
	default:
		err = errors.New("there is no such edit")
	}
	return err
}

func (b *bench) changeByMouse(how string, form url.Values) error {
	rules, err := b.rules()
	if err == nil {
		err = cmp.Or(byMouse[how](b, rules, form), b.failure)
	}
	if err != nil || how == "adopt" {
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
	if which < 0 || which >= len(problems) || choice < 0 || choice >= max(len(problems[which].Fixes), len(problems[which].Sides)) {
		return errGone
	}
	if sides := problems[which].Sides; choice < len(sides) {
		b.settle(sides[choice], sides[1-choice])
		return b.tidy()
	}
	fix := problems[which].Fixes[choice]
	b.splice(offsetOf(b.Text, fix.At.Start), offsetOf(b.Text, fix.At.End), fix.Text)
	return nil
}

// settle has the draft give way to the winner if it is the loser, and otherwise gives it the last word over both.
func (b *bench) settle(winner, loser model.Side) {
	switch {
	case b.isOwn(loser.Source) && winner.Path != nil:
		b.set(winner.Address, winner.Path, winner.Value)
	case b.isOwn(loser.Source):
		b.drop(loser.Address)
	default:
		b.extend(winner.Source, loser.Source)
		if winner.Disable != "" {
			b.list("disable", winner.Disable, true)
		}
		if winner.Block != "" && !b.isOwn(winner.Source) {
			b.add(winner.Block)
		}
		if winner.Override {
			b.set(winner.Address, winner.Path, winner.Value)
		}
	}
}

// takeUp has the draft extend any house rule that has a hand in a block that the GM is about to change.
func (b *bench) takeUp(rules *lang.Ruleset, about *model.About) {
	b.extend(rules.Model().Layers[about.Layer].Source)
	for _, edit := range about.Edits() {
		b.extend(rules.Model().Layers[edit.Layer].Source)
	}
}

func aboutOf(index []*model.About, address string) *model.About {
	at := slices.IndexFunc(index, func(about *model.About) bool { return about.Address == address })
	if at < 0 {
		return nil
	}
	return index[at]
}

// setFigure changes a number where it stands in a rule's sentence.
func (b *bench) setFigure(rules *lang.Ruleset, form url.Values) error {
	about, typed := aboutOf(rules.Model().Index, form.Get("address")), strings.TrimSpace(form.Get("value"))
	if about == nil || about.Kind == "option" {
		return b.setValue(rules, form)
	}
	at := slices.IndexFunc(about.Figures(), func(f model.Figure) bool { return placeOf(f) == form.Get("at") })
	if at < 0 {
		return errGone
	}
	f := about.Figures()[at]
	written, err := rewritten(f, typed)
	switch {
	case err != nil:
		return err
	case b.isOwn(f.File):
		b.splice(f.At, f.At+len(f.Text), written)
	default:
		b.takeUp(rules, about)
		b.set(about.Address, f.Path, f.Before+written+f.After)
	}
	b.correctDocs(about, f.Text, typed)
	return nil
}

// correctDocs changes a figure in the doc of a block, and of those around it.
func (b *bench) correctDocs(about *model.About, old, now string) {
	mention := regexp.MustCompile(`(^|[^\w+.-])` + regexp.QuoteMeta(old) + `($|[^\w+.]|\.( |$))`)
	for ; about != nil; about = about.Parent {
		switch len(mention.FindAllString(about.Doc, 2)) {
		case 1:
			b.set(about.Address, []string{"doc"}, convert.Quote(mention.ReplaceAllString(about.Doc, "${1}"+now+"${2}")))
		case 2: // there is no telling which is meant, and the rule's own words take its place
			b.set(about.Address, []string{"doc"}, `""`)
		}
	}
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

// setValue changes a doc, an option, or a cell of a table.
func (b *bench) setValue(rules *lang.Ruleset, form url.Values) error {
	m, typed, column := rules.Model(), form.Get("value"), number(form, "column")
	about := aboutOf(m.Index, form.Get("address"))
	if about == nil {
		return errGone
	}
	b.takeUp(rules, about)
	_, live := b.live.Source()
	option, table := slices.IndexFunc(m.Options, func(o *model.Option) bool { return o.About == about }), m.Schema.Tables[about.Name]
	switch _, isSet := live.Options[about.Name]; {
	case form.Has("doc"):
		b.set(about.Address, []string{"doc"}, convert.Quote(typed))
	case option >= 0 && isSet:
		return errors.New("this option is set for this campaign, which wins over any file; change it under Rules on the table’s screen")
	case option >= 0:
		b.set(about.Address, []string{"default"}, written(typed, m.Options[option].Type))
	case table != nil && column >= 0 && column < len(table.Columns):
		b.set(about.Address, []string{"rows", form.Get("row"), table.Columns[column].Name}, written(typed, table.Columns[column].Type))
	default:
		return errGone
	}
	return nil
}

func (b *bench) switchRule(rules *lang.Ruleset, form url.Values) error {
	address := form.Get("address")
	switch on, off := aboutOf(rules.Model().Index, address), aboutOf(rules.Model().Disabled, address); {
	case on != nil:
		b.takeUp(rules, on)
		b.list("disable", address, true)
	case off == nil:
		return errGone
	case b.isOwn(off.At.File):
		b.list("disable", address, false)
	default: // an override brings back what another house rule disabled
		b.extend(rules.Model().Layers[off.Layer].Source)
		b.set(address, nil, "")
	}
	return nil
}

// revert takes out what the draft says of a rule and its parts.
func (b *bench) revert(rules *lang.Ruleset, form url.Values) error {
	for _, about := range slices.Concat(rules.Model().Index, rules.Model().Disabled) {
		if isWithin(about, form.Get("address")) {
			b.drop(about.Address)
		}
	}
	return nil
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
func (b *bench) complete(r *http.Request) (pages.Answer, error) {
	list := []lang.Completion{}
	for file := range b.analyse().Files() {
		if b.isOwn(file) {
			list = append(list, b.analysis.Complete(file, lang.Position{Line: number(r.Form, "line"), Column: number(r.Form, "column")})...)
		}
	}
	return pages.JSON(list)
}
