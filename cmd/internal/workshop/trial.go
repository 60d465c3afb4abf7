package workshop

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/houserule-dev/houserule/cmd/internal/convert"
	"github.com/houserule-dev/houserule/cmd/internal/ruletest"
	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime"
)

// copyUnder gives a copy of the live table as it stands, under some rules.
func (s *Workshop) copyUnder(rules *lang.Ruleset, seed uint64) (copied *runtime.Table, err error) {
	err = s.host.Do(func(table *runtime.Table, _ player) error {
		copied, err = table.Under(cmp.Or(rules, table.Ruleset()), seed)
		return err
	})
	return copied, err
}

// copies gives the live table under the rules in force, and under the draft. Both have the same dice.
func (b *bench) copies(form url.Values) (before, after *runtime.Table, err error) {
	rules, err := b.ownRules()
	if err != nil {
		return nil, nil, err
	}
	seed := uint64(max(0, number(form, "seed")))
	before, err = b.copyUnder(nil, seed)
	if err != nil {
		return nil, nil, err
	}
	after, err = before.Under(rules, seed)
	return before, after, err
}

// copies is the bench's, for use once the workshop is free again.
func (s *Workshop) copies(r *http.Request) (before, after *runtime.Table, err error) {
	err = s.withBench(r, func(b *bench) error {
		before, after, err = b.copies(r.Form)
		return err
	})
	return before, after, err
}

func (s *Workshop) cards() (cards []runtime.Card) {
	_ = s.host.Do(func(table *runtime.Table, _ player) error { // it gives only our own error
		cards = table.View().Cards
		return nil
	})
	return cards
}

// example gives some commands that use a rule, on whoever is at the table.
func (b *bench) example(rules *model.Ruleset, about *model.About) string {
	var lines []string
	who, cards := []string{"Ana", "Bo"}, b.cards()
	for i := range who {
		switch foe := slices.IndexFunc(cards, func(c runtime.Card) bool { return c.InParty != cards[0].InParty }); {
		case i == 1 && foe > 0:
			who[i] = roster.Spelt(cards[foe].Name)
		case i < len(cards):
			who[i] = roster.Spelt(cards[i].Name)
		default:
			lines = append(lines, "add "+who[i])
		}
	}
	name, weapons := words.Spaced(about.Name), weaponsOf(rules)
	attack := func() string { return exampleOf(actionTaking(rules, weapons), who, nil) }
	switch about.Kind {
	case "item":
		i, _ := rules.Schema.Items.Find(about.Name)
		if i >= 0 && rules.Items[i].Rules == nil {
			lines = append(lines, "give "+name+" to "+who[0], who[0]+" equips "+name, attack())
		} else {
			lines = append(lines, "use "+name+" on "+who[0])
		}
	case "condition":
		lines = append(lines, "inflict "+name+" on "+who[0], attack())
	case "feature":
		lines = append(lines, "grant "+name+" to "+who[0], attack())
		if i, ok := rules.Schema.Features.Find(about.Name); ok && rules.Features[i].Rules != nil {
			lines[len(lines)-1] = who[0] + " uses " + name + " on " + who[1]
		}
	case "template":
		lines = []string{"add Foe as " + name, "show Foe"}
	case "table":
		table := rules.Schema.Tables[about.Name]
		lines = append(lines, exampleOf(actionTaking(rules, table), who, table))
	case "action":
		at := slices.IndexFunc(rules.Actions, func(a *model.Action) bool { return a.About == about })
		if at < 0 || rules.Actions[at].Phrases == nil {
			return ""
		}
		lines = append(lines, exampleOf(rules.Actions[at], who, nil))
	default:
		return ""
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

// actionTaking finds the first action that is typed with one of a table's rows.
func actionTaking(rules *model.Ruleset, table *formula.Set) *model.Action {
	for _, action := range rules.Actions {
		if table != nil && action.Phrases != nil && slices.ContainsFunc(action.Phrases[0].Slots, func(s command.Slot) bool { return s.Type.Set == table }) {
			return action
		}
	}
	return nil
}

// exampleOf spells an action with some characters, and with the last row of a table if that is not nil.
func exampleOf(action *model.Action, who []string, table *formula.Set) string {
	if action == nil {
		return ""
	}
	return action.Phrases[0].Spell(func(slot command.Slot) string {
		switch set := slot.Type.Set; {
		case slot.Type.Kind == formula.Character:
			who = append(who[1:2:2], who[0])
			return who[1]
		case set != nil && len(set.Members) > 0:
			return words.Spaced(set.Members[len(set.Members)-1].Name)
		}
		return "10"
	}, func(part []command.Slot) bool {
		return table != nil && len(table.Members) > 0 && len(part) == 1 && part[0].Type.Set == table
	})
}

// A step is a line that was tried, and what came of it.
type step struct {
	Line   string
	Reply  runtime.Reply
	Err    error
	thrown []runtime.Throw
}

// playAll plays some lines. If they have been played under other rules, each gets the dice that it had there.
func playAll(ctx context.Context, table *runtime.Table, script string, earlier []step) (steps []step) {
	began := 0 // the line of the command in hand, which may wait over several
	for line := range strings.Lines(script) {
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		if table.Waiting() == "" {
			began = len(steps)
		}
		if began == len(steps) && earlier != nil {
			table.ThrowAgain(earlier[began].thrown)
		}
		before := table.Commands()
		reply, err := table.Do(ctx, line)
		steps = append(steps, step{Line: line, Reply: reply, Err: err})
		if table.Commands() > before {
			steps[began].thrown = table.Thrown()
		}
	}
	return steps
}

type tried struct {
	Steps []triedStep
	// Lines and Seed make the same try again.
	Lines, Seed string
}

type triedStep struct {
	Before, After step
	IsSame        bool
}

// try plays some lines on two copies of the table.
func (s *Workshop) try(w http.ResponseWriter, r *http.Request) {
	before, after, err := s.copies(r)
	if err != nil {
		writeHTML(w, "", err)
		return
	}
	p := tried{Lines: r.FormValue("lines"), Seed: r.FormValue("seed")}
	old := playAll(r.Context(), before, p.Lines, nil)
	for i, now := range playAll(r.Context(), after, p.Lines, old) {
		p.Steps = append(p.Steps, triedStep{old[i], now, old[i].Reply.Text == now.Reply.Text && (old[i].Err == nil) == (now.Err == nil)})
	}
	writePage(w, "tried", p, nil)
}

// testOf writes a test that plays some steps again, and expects what they did. It has as few of the characters as will do.
func testOf(ctx context.Context, start *runtime.Table, steps []step) (script string, err error) {
	var played, named, everyone []string
	told := ""
	for _, s := range steps {
		if s.Err != nil && !errors.Is(s.Err, runtime.ErrRefused) {
			return "", fmt.Errorf("%s did not work, so this cannot be kept as a test", words.Quote(s.Line))
		}
		played, told = append(played, s.asTest()...), told+" "+s.Line+" "+s.Reply.Text
	}
	view := start.View()
	var scores []string
	for _, card := range view.Cards {
		everyone = append(everyone, card.Name)
		if strings.Contains(words.Fold(told), words.Fold(card.Name)) {
			named = append(named, card.Name)
		}
		if card.Fighting && card.Initiative != "" {
			scores = append(scores, roster.Spelt(card.Name)+" "+card.Initiative)
		}
	}
	var fight []string
	if view.Round > 0 {
		fight = []string{"initiative " + strings.Join(scores, ", "), "start fight"}
		fight = append(fight, slices.Repeat([]string{"next turn"}, max(0, slices.IndexFunc(view.Cards, func(c runtime.Card) bool { return c.Acting })))...)
	}
	for _, cast := range [][]string{named, everyone} {
		lines := start.Script(ctx, cast)
		if len(cast) == len(everyone) {
			lines = append(lines, fight...)
		}
		script = strings.Join(append(lines, played...), "\n")
		result := ruletest.Run(ctx, start.Ruleset(), &model.Test{About: &model.About{}, Script: script})
		if result.OK {
			return script, nil
		}
		err = fmt.Errorf("this cannot be kept as a test, which starts from an empty table: there, %s gives: %w", words.Quote(result.Failure.Command), result.Failure.Err)
	}
	return "", err
}

// asTest gives a step with its dice, and expects the stats and conditions that it left, or else its last words.
func (s step) asTest() (lines []string) {
	if s.Err != nil {
		return []string{"expect refused " + s.Line}
	}
	if s.thrown != nil {
		lines = []string{"dice"}
		for _, throw := range s.thrown {
			lines[0] += " " + strconv.FormatInt(throw[2], 10)
		}
	}
	lines = append(lines, s.Line)
	played, at := len(lines), map[string]int{}
	for _, e := range s.Reply.Events {
		subject := roster.Identifier(e.Who) + "." + e.Stat
		if e.Type != "stat" || e.Hidden || e.Shared || !plainFraction().MatchString(e.To.String()) {
			continue
		}
		if _, known := at[subject]; !known {
			at[subject], lines = len(lines), append(lines, "")
		}
		lines[at[subject]] = "expect " + subject + " == " + e.To.String()
	}
	said, changedNoStat := strings.Split(s.Reply.Text, "\n"), len(lines) == played
	for _, line := range said {
		isRoll := s.thrown != nil && strings.Contains(line, "=")
		if (isRoll || changedNoStat && line == said[len(said)-1]) && s.Reply.Events != nil && !strings.Contains(line, `"`) {
			lines = append(lines, `expect said "`+strings.TrimSpace(line)+`"`)
		}
	}
	return lines
}

// keepTest adds a try's test to the draft.
func (b *bench) keepTest(rules *lang.Ruleset, form url.Values) error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	before, after, err := b.copies(form)
	if err != nil {
		return err
	}
	start, err := after.Under(after.Ruleset(), 0)
	steps := playAll(ctx, after, form.Get("lines"), playAll(ctx, before, form.Get("lines"), nil))
	if err != nil || steps == nil {
		return cmp.Or(err, errGone)
	}
	script, err := testOf(ctx, start, steps)
	if err != nil {
		return err
	}
	name := words.Clip(steps[len(steps)-1].Line, 80)
	for n, first := 2, name; aboutOf(rules.Model().Index, "test."+name) != nil; n++ {
		name = fmt.Sprint(first, " ", n)
	}
	script = strings.NewReplacer("${", "$${", "%{", "%%{", "\n", "\n    ").Replace(script)
	b.add(fmt.Sprintf("test %s {\nscript = <<-EOT\n    %s\n  EOT\n}", convert.Quote(name), script))
	b.told = "Kept as the test " + words.Quote(name) + "."
	return nil
}

type testsPage struct {
	Count   int
	Changed []changedTest
}

type changedTest struct {
	ruletest.Result
	IsNew bool
}

// takeTurn waits for a place for slow work, which done gives back.
func (s *Workshop) takeTurn(ctx context.Context) (done func(), err error) {
	select {
	case s.slow <- struct{}{}:
		return func() { <-s.slow }, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// tests plays the tests of the game and of each house rule under the rules in force and under the draft.
func (s *Workshop) tests(w http.ResponseWriter, r *http.Request) {
	var before, after, game *lang.Ruleset
	err := s.withBench(r, func(b *bench) (err error) {
		_, err = b.rules()
		if err != nil {
			return err
		}
		loader, sources := b.loader(), b.sources()
		loader.Tests = true
		game, err = loader.Load(b.live.Model().Layers[0].Source)
		if err != nil {
			return err
		}
		loader.With = sources[1:]
		after, err = loader.Load(sources[0])
		before = b.live
		return err
	})
	var p testsPage
	if err == nil {
		p, err = s.compareTests(r.Context(), game, before, after)
	}
	writePage(w, "tests", p, err)
}

func (s *Workshop) compareTests(ctx context.Context, game, before, after *lang.Ruleset) (p testsPage, err error) {
	done, err := s.takeTurn(ctx)
	if err != nil {
		return p, err
	}
	defer done()
	source, loader := before.Source()
	loader.Options = nil // tests are written for the options that the files give
	before, err = loader.Load(source)
	if err != nil {
		return p, err
	}
	for _, test := range slices.Concat(after.Model().Tests, game.Model().Tests) {
		old, now := ruletest.Run(ctx, before, test), ruletest.Run(ctx, after, test)
		isNew := test.Layer > 0 && !after.Model().Layers[test.Layer].Builtin && aboutOf(before.Model().Index, test.Address) == nil && !strings.HasSuffix(test.At.File, "_test.hcl")
		if old.OK != now.OK || isNew {
			p.Changed = append(p.Changed, changedTest{now, isNew})
		}
		p.Count++
	}
	return p, ctx.Err()
}
