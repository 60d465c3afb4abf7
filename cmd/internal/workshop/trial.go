package workshop

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/houserule-dev/houserule/cmd/internal/convert"
	"github.com/houserule-dev/houserule/cmd/internal/pages"
	"github.com/houserule-dev/houserule/cmd/internal/ruletest"
	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime"
)

// This file plays lines and tests under the rules in force and under the draft, and keeps a try as a test.

// copies gives the live table under the rules in force, and under the draft. Both have the same dice.
func (b *bench) copies(form url.Values) (before, after *runtime.Table, err error) {
	seed := uint64(max(0, number(form, "seed")))
	rules, err := b.rules()
	if err == nil {
		before, err = b.copyUnder(nil, seed)
	}
	if err == nil {
		after, err = before.Under(rules, seed)
	}
	return before, after, err
}

// A step is a line that was tried, and what came of it. Under the draft, it has the same under the rules in force as Before.
type step struct {
	Line   string
	Reply  runtime.Reply
	Err    error
	Before *step
	thrown []runtime.Throw
}

// IsSame reports whether the draft made no difference.
func (s step) IsSame() bool {
	return s.Reply.Text == s.Before.Reply.Text && (s.Err == nil) == (s.Before.Err == nil)
}

// playAll plays some lines. If they have been played under other rules, each gets the dice that it had there.
func playAll(ctx context.Context, table *runtime.Table, script string, earlier []step) (steps []step) {
	began := 0 // the line of the command in hand, which may wait over several
	for line := range strings.Lines(script) {
		s, commands := step{Line: strings.TrimSpace(line)}, table.Commands()
		if s.Line == "" {
			continue
		}
		if earlier != nil {
			s.Before = &earlier[len(steps)]
		}
		if table.Waiting() == "" {
			began = len(steps)
			if earlier != nil {
				table.ThrowAgain(s.Before.thrown)
			}
		}
		s.Reply, s.Err = table.Do(ctx, s.Line)
		steps = append(steps, s)
		if table.Commands() > commands {
			steps[began].thrown = table.Thrown()
		}
	}
	return steps
}

type tried struct {
	Steps []step
	// Lines and Seed make the same try again.
	Lines, Seed string
}

// try plays some lines on two copies of the table.
func (b *bench) try(r *http.Request) (pages.Answer, error) {
	before, after, err := b.copies(r.Form)
	if err != nil {
		return pages.Answer{}, err
	}
	lines := r.FormValue("lines")
	steps := playAll(r.Context(), after, lines, playAll(r.Context(), before, lines, nil))
	return templates.Page("tried", tried{steps, lines, r.FormValue("seed")})
}

// keepTest adds a try's test to the draft.
func (b *bench) keepTest(rules *lang.Ruleset, form url.Values) error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	before, after, err := b.copies(form)
	if err != nil {
		return err
	}
	start, err := after.Under(rules, 0)
	if err != nil {
		return err
	}
	steps := playAll(ctx, after, form.Get("lines"), playAll(ctx, before, form.Get("lines"), nil))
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

// testOf writes a test that plays some steps again, and expects what they did. It has as few of the characters as will do.
func testOf(ctx context.Context, start *runtime.Table, steps []step) (script string, err error) {
	var played, named, everyone []string
	told := ""
	for _, s := range steps {
		if s.Err != nil && !errors.Is(s.Err, runtime.ErrRefused) {
			return "", fmt.Errorf("%s did not work, so this cannot be kept as a test", words.Quote(s.Line))
		}
		played, told = append(played, s.asTest()...), told+" "+words.Fold(s.Line+" "+s.Reply.Text)
	}
	if played == nil {
		return "", errGone
	}
	for _, card := range start.View().Cards {
		everyone = append(everyone, card.Name)
		if strings.Contains(told, words.Fold(card.Name)) {
			named = append(named, card.Name)
		}
	}
	for _, cast := range [][]string{named, everyone} {
		lines := start.Script(ctx, cast)
		if len(cast) == len(everyone) {
			lines = append(lines, fightOf(start.View())...)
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

// fightOf gives the commands that start a table's fight, if it has one, and bring it to the same turn.
func fightOf(v runtime.View) []string {
	if v.Round == 0 {
		return nil
	}
	var scores []string
	for _, card := range v.Cards {
		if card.Fighting && card.Initiative != "" {
			scores = append(scores, roster.Spelt(card.Name)+" "+card.Initiative)
		}
	}
	turns := max(0, slices.IndexFunc(v.Cards, func(c runtime.Card) bool { return c.Acting }))
	return append([]string{"initiative " + strings.Join(scores, ", "), "start fight"}, slices.Repeat([]string{"next turn"}, turns)...)
}

// asTest gives a step with its dice, and expects its rolls and the stats that it left, or else its last words.
func (s step) asTest() (lines []string) {
	if s.Err != nil {
		return []string{"expect refused " + s.Line}
	}
	if s.thrown != nil {
		lines = []string{"dice"}
		for _, throw := range s.thrown {
			lines[0] += fmt.Sprint(" ", throw[2])
		}
	}
	var stats []string
	for _, e := range s.Reply.Events {
		if e.Type == "stat" && !e.Hidden && !e.Shared && plainFraction().MatchString(e.To.String()) {
			start := "expect " + roster.Identifier(e.Who) + "." + e.Stat + " == "
			stats = slices.DeleteFunc(stats, func(earlier string) bool { return strings.HasPrefix(earlier, start) })
			stats = append(stats, start+e.To.String())
		}
	}
	lines = slices.Concat(lines, []string{s.Line}, stats)
	said := strings.Split(s.Reply.Text, "\n")
	for i, line := range said {
		isRoll, isLast := s.thrown != nil && strings.Contains(line, "="), i == len(said)-1
		if (isRoll || isLast && stats == nil) && s.Reply.Events != nil && !strings.Contains(line, `"`) {
			lines = append(lines, `expect said "`+strings.TrimSpace(line)+`"`)
		}
	}
	return lines
}

type testsPage struct {
	Count   int
	Changed []changedTest
}

type changedTest struct {
	ruletest.Result
	IsNew bool
}

// tests plays the tests of the game and of each house rule under the rules in force and under the draft.
func (b *bench) tests(r *http.Request) (pages.Answer, error) {
	// None of these has the campaign's options, since tests are written for those that the files give.
	source, live := b.live.Source()
	loader, sources := b.loader(), b.sources()
	live.Options, loader.Tests = nil, true
	before, beforeErr := live.Load(source)
	game, gameErr := loader.Load(b.game())
	loader.With = sources[1:]
	after, afterErr := loader.Load(sources[0])
	_, mistakes := b.rules()
	if err := cmp.Or(mistakes, beforeErr, gameErr, afterErr); err != nil {
		return pages.Answer{}, err
	}
	tests := slices.Concat(after.Model().Tests, game.Model().Tests)
	p := testsPage{Count: len(tests)}
	for _, test := range tests {
		old, now := ruletest.Run(r.Context(), before, test), ruletest.Run(r.Context(), after, test)
		isNew := b.isOwn(test.At.File) && aboutOf(before.Model().Index, test.Address) == nil
		if old.OK != now.OK || isNew {
			p.Changed = append(p.Changed, changedTest{now, isNew})
		}
	}
	return templates.Page("tests", p)
}
