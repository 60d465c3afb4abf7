package session

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/commands"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/journal"
	"github.com/houserule-dev/houserule/runtime/internal/odds"
	"github.com/houserule-dev/houserule/runtime/internal/position"
	"github.com/houserule-dev/houserule/runtime/internal/render"
	"github.com/houserule-dev/houserule/runtime/internal/view"
)

// These commands change nothing.

func (c call) show() (Result, error) {
	at, shown := c.Position(), c.Arg("who").Who()
	r := at.Read()
	result := Result{Characters: []view.Character{}, Questions: view.Questions(r)}
	for _, id := range shown {
		result.Text = append(result.Text, render.Sheet(view.SheetOf(r, id), view.QuestionsFor(r, id))...)
	}
	if !c.Arg("who").Given {
		result.Text, shown = render.Table(at.Table()), at.State.Everyone()
		if c.rules().Schema.SharedStats() != nil || at.Rules.GameAlone && at.State.Shared != nil {
			result.Shared = withKept(at, formula.Shared, view.Character{Stats: view.ValuesOf(r, formula.Shared)}).Stats
		}
	}
	for _, id := range shown {
		result.Characters = append(result.Characters, withKept(at, id, view.CharacterOf(r, id)))
	}
	return result, nil
}

// withKept adds to a sheet what its owner has under house rules that do not load.
func withKept(at position.Position, id int64, sheet view.Character) view.Character {
	if !at.Rules.GameAlone {
		return sheet
	}
	for _, left := range at.State.Character(id).Undeclared() {
		switch {
		case left.Stat != nil:
			sheet.Stats[left.Name] = view.ValueOf(event.Value{Text: string(left.Stat), JSON: string(left.Stat)})
		case left.IsCondition:
			sheet.Conditions = append(sheet.Conditions, view.Condition{Name: left.Name})
		case left.Count != 0:
			sheet.Items[left.Name] = left.Count
		}
	}
	return sheet
}

func (c call) help() (Result, error) {
	return saying(render.Help(c.rules(), c.Arg("topic").Words.Text()))
}

func (c call) options() (Result, error) {
	name, _, err := commands.Setting(c.rules(), c.Binding)
	return Result{Text: render.Options(c.rules(), name)}, err
}

// look starts an execution that only reads, and so needs no dice.
func (c call) look() *engine.Execution {
	at := c.Position()
	return at.Rules.Program.Begin(at.State, engine.Setup{Context: c.ctx})
}

func (c call) eval() (Result, error) {
	x := c.look()
	v, query := new(commands.Player).Eval(x, c.step.Expr, formula.Type{})
	_, err := x.End()
	if err != nil {
		return Result{}, err
	}
	value := x.Value(v, query.Node.Type)
	return Result{Text: render.Plain(cmp.Or(words.Clip(value.Text, 2000), `""`)), Value: &value}, nil
}

const asExpected = "as expected"

func (c call) expect() (Result, error) {
	x := c.look()
	new(commands.Player).Play(x, commands.PlanOf(c.Steps))
	_, err := x.End()
	return saying(asExpected, err)
}

func oneLine(reply render.Text) string { return strings.ReplaceAll(reply.String(), "\n", "; ") }

func (c call) expectSaid() (Result, error) {
	entry, err := c.Latest()
	said, wanted := "nothing", c.step.Words.Text()
	if entry != nil {
		said = oneLine(render.ReplyTo(entry))
	}
	if err == nil && !strings.Contains(strings.ToLower(said), strings.ToLower(wanted)) {
		err = fmt.Errorf("expected %s to be said, but the reply was: %s", words.Quote(wanted), said)
	}
	return saying(asExpected, err)
}

func (c call) expectRefusal() (Result, error) {
	result, err := c.suppose()
	switch {
	case err == nil:
		return Result{}, fmt.Errorf("expected a refusal, but the command goes through: %s", oneLine(result.Text))
	case !errors.Is(err, engine.ErrRefused):
		return Result{}, err
	}
	return Result{Text: render.Plain("refused, as expected: " + err.Error()), Rules: result.Rules}, nil
}

// suppose plays the body of an expect with the table's own dice.
func (c call) suppose() (Result, error) {
	if c.Waiting != nil {
		return c.answer(c.step.Body)
	}
	o, err := c.draft.Perform(c.at, c.step.Body, journal.Entry{})
	return Result{Text: o.Text(), Rules: o.Rules}, err
}

func (c call) whatIf() (Result, error) {
	supposed := c.Position()
	supposed.Dice.Source = engine.NewGenerator(c.spareSeed(), 1).Source
	o, err := c.draft.Perform(supposed, c.step.Body, journal.Entry{})
	return Result{Text: render.Join(o.Text(), render.Plain("(only supposing; the table is as it was)")), Record: o.Entry.Record}, err
}

// question asks about the table as it stands.
func (c call) question() odds.Question {
	at := c.Position()
	return odds.Question{Program: at.Rules.Program, From: at.State, Seed: c.spareSeed(), Progress: c.Progress}
}

// oddsOf answers an odds of, which may be inside an expect.
func (c call) oddsOf(step *command.Step) (view.Odds, error) {
	q := c.question()
	if step.Body == nil {
		return odds.OfDice(c.ctx, step.Expr, c.at.Rules.Name(), q.Seed)
	}
	q.Plan, q.Of = commands.PlanOf(step.Body), []string{step.Expr}
	q.Plan.IsExpectation = c.Form == command.Chance
	answers, err := odds.Solve(c.ctx, q)
	if err != nil {
		return view.Odds{}, err
	}
	return answers[0], nil
}

// simulationOf answers a simulate, which may be inside an expect.
func (c call) simulationOf(step *command.Step) (view.Simulation, error) {
	q := c.question()
	q.Contest = new(commands.Plan).After(step)
	q.Contest.Plan.IsExpectation = c.Form == command.Chance
	return odds.Simulate(c.ctx, q)
}

func (c call) odds() (Result, error) {
	answer, err := c.oddsOf(c.step)
	if err != nil {
		return Result{}, err
	}
	return Result{Text: render.Plain(render.Histogram([]view.Odds{answer})), Odds: &answer}, nil
}

func (c call) simulate() (Result, error) {
	simulation, err := c.simulationOf(c.step)
	if err != nil {
		return Result{}, err
	}
	return Result{Text: render.Simulations([]view.Simulation{simulation}), Simulation: &simulation}, nil
}

// expectChance holds a simulation's first side, or the odds of a test, to a range.
func (c call) expectChance() (Result, error) {
	wanted := c.step.Words.String()
	least, most, err := percentRange(wanted)
	if err != nil {
		return Result{}, err
	}
	result, chance, doubt, err := c.chance()
	if err != nil {
		return Result{}, err
	}
	// The games that were not settled could have gone either way.
	lowest := chance.Value - doubt.Held
	highest := lowest + doubt.Endless + doubt.Unanswered
	switch {
	case lowest >= least-rounding && highest <= most+rounding:
		result.Text = render.Plain("as expected: " + render.Chance(chance))
		return result, nil
	case highest < least-rounding || lowest > most+rounding:
		return Result{}, fmt.Errorf("expected %s, but the chance is %s", wanted, render.Chance(chance))
	}
	return Result{}, fmt.Errorf("expected %s, but %s", wanted, render.Doubt(doubt, lowest, highest))
}

// rounding is as fine as an exact answer is.
const rounding = 1e-9

var (
	errNoChance   = errors.New("this gives no one chance; after from, write simulate WHO against WHO, or odds of a test that is true or false")
	errAllRefused = errors.New("the rules refused one of these commands in every game, so the chance shows nothing; try them with what if to see why")
)

// chance works out the simulation or the odds that follow from.
func (c call) chance() (result Result, chance view.Estimate, doubt view.Doubt, err error) {
	step := c.step.Body[0]
	asked, err := c.draft.Route(c.Position(), c.step.Body)
	switch {
	case asked.Verb == command.Simulate:
		simulation, err := c.simulationOf(step)
		return Result{Simulation: &simulation}, simulation.Sides[0].Wins, simulation.Doubt, err
	case asked.Form != command.Odds || step.Body == nil:
		return result, chance, doubt, cmp.Or(err, errNoChance)
	}
	answer, err := c.oddsOf(step)
	if err == nil {
		chance, err = chanceOfTrue(answer)
	}
	return Result{Odds: &answer}, chance, answer.Doubt, err
}

func chanceOfTrue(odds view.Odds) (chance view.Estimate, err error) {
	for _, outcome := range odds.Outcomes {
		isTrue, isFlag := outcome.Value.Flag()
		if !isFlag {
			return chance, errNoChance
		}
		if isTrue {
			chance.Value = outcome.P
		}
	}
	if odds.Refused > 1-rounding && odds.Doubt.Endless == 0 {
		return chance, errAllRefused
	}
	chance.Low, chance.High = odds.Interval(chance.Value)
	return chance, nil
}

// percentRange reads "60% to 80%", "at least 60%" or "at most 5%".
func percentRange(text string) (least, most float64, err error) {
	const figure = `(\d+(?:\.\d+)?) ?%?`
	parts := regexp.MustCompile(`^(?:` + figure + ` to |at (least|most) )` + figure + `$`).FindStringSubmatch(strings.ToLower(text))
	if parts == nil || !strings.HasSuffix(text, "%") {
		return 0, 0, fmt.Errorf("%s is not a range of chances; write 60%% to 80%%, at least 60%% or at most 5%%", words.Quote(text))
	}
	least, _ = strconv.ParseFloat(parts[1], 64) // 0 if there is none
	most, _ = strconv.ParseFloat(parts[3], 64)
	if parts[2] == "least" {
		least, most = most, 100
	}
	if least > most || most > 100 {
		return 0, 0, fmt.Errorf("no chance can be %s; give percentages up to 100, the lower first", text)
	}
	return least / 100, most / 100, nil
}
