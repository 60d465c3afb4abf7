package commands

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/render"
	"github.com/houserule-dev/houserule/runtime/internal/view"
)

var simulationCommands = []Command{
	{Verb: command.Simulate, Looks: true, Slow: true, Answer: simulate},
	{Form: command.Chance, Looks: true, Answer: expectChance},
}

// A Contest is a fight to simulate. Its Plan sets the table, and then plays the fight out as its last command.
type Contest struct {
	Plan *Plan
	// step is the sentence that names the sides. With none, the party fights the others from the ID firstFoe on.
	step     *command.Step
	firstFoe int64
}

func contestAfter(setUp []move, step *command.Step) *Contest {
	c := &Contest{Plan: &Plan{moves: slices.Clone(setUp)}, step: step}
	text := string(command.Simulate)
	if step != nil {
		text = step.Text
	}
	c.Plan.add(move{text: text, do: func(p *Player, x *engine.Execution) { x.Tactics.TossAndPlayOut(p.Sides(x, c)) }})
	return c
}

// StartsAtOnce reports whether the fight begins from the same table in every game.
func (c *Contest) StartsAtOnce() bool { return len(c.Plan.moves) == 1 }

// Reached reports whether a game has got as far as the fight.
func (c *Contest) Reached(at Cursor) bool { return at.move == len(c.Plan.moves)-1 }

// Sides finds who fights in a contest, among those who are now at the table.
func (p *Player) Sides(x *engine.Execution, c *Contest) engine.Sides {
	if c.step == nil {
		party := x.Roster.Members(view.Party)
		foes := slices.DeleteFunc(slices.Clone(x.Everyone()), func(id int64) bool { return id < c.firstFoe || slices.Contains(party, id) })
		if len(foes) == 0 {
			x.Abort(errors.New("the script adds nobody for the party to fight; add some foes, or end it with simulate WHO against WHO"))
		}
		return engine.Sides{party, foes}
	}
	bound, _, err := p.bind(x.Program, &x.State, c.step)
	if err != nil {
		x.Abort(err)
		return engine.Sides{}
	}
	return sidesIn(bound)
}

// SideNames gives each side of a contest as it was typed or, if it is one character, that character's name.
func (p *Player) SideNames(x *engine.Execution, c *Contest) (names [2]string) {
	if c.step == nil {
		return [2]string{view.Party, "the other side"}
	}
	bound, _, err := p.bind(x.Program, &x.State, c.step)
	if err != nil {
		x.Abort(err)
		return names
	}
	for side, arg := range []command.Arg{bound.Arg("who"), bound.Arg("foes")} {
		names[side] = arg.Words.Text()
		if len(arg.Who()) == 1 {
			names[side] = x.Name(arg.Who()[0])
		}
	}
	return names
}

// restParty ends any fight, and does to each of the party what the ruleset means by rested.
func restParty(x *engine.Execution) {
	rules, party := x.Program.Rules, x.Roster.Members(view.Party)
	switch {
	case rules.Rests == nil:
		x.Abort(errors.New(`these rules do not say what rested means; give the ruleset block rests = "ACTION"`))
	case party == nil:
		x.Abort(errors.New("the table has no party to rest; name the players' characters with group party WHO"))
	case x.Fight.Round > 0:
		x.Time.EndScene()
	}
	for i, id := range party {
		if x.OK() {
			x.Act(slices.Index(rules.Actions, rules.Rests), []engine.Given{{Value: formula.Int(id)}}, i > 0)
		}
	}
}

func simulate(c Call) (Result, error) {
	simulation, err := c.Session.Simulate(c.Context, contestAfter(nil, c.Step))
	if err != nil {
		return Result{}, err
	}
	return Result{Text: render.Simulations([]view.Simulation{simulation}), Simulation: &simulation}, nil
}

// expectChance holds a simulation's first side, or the odds of a test, to a range.
func expectChance(c Call) (Result, error) {
	wanted := c.Step.Words.String()
	least, most, err := percentRange(wanted)
	if err != nil {
		return Result{}, err
	}
	result, chance, doubt, err := chanceOf(c)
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

// chanceOf works out the simulation or the odds that follow from.
func chanceOf(c Call) (result Result, chance view.Estimate, doubt view.Doubt, err error) {
	step := c.Step.Body[0]
	asked, _, err := c.Draft.route(c.Session.Position(), c.Step.Body)
	switch {
	case err != nil:
		return result, chance, doubt, err
	case asked.Verb == command.Simulate:
		contest := contestAfter(nil, step)
		contest.Plan.IsExpectation = true
		simulation, err := c.Session.Simulate(c.Context, contest)
		return Result{Simulation: &simulation}, simulation.Sides[0].Wins, simulation.Doubt, err
	case asked.Form != command.Odds || step.Body == nil:
		return result, chance, doubt, errNoChance
	}
	plan := PlanOf(step.Body)
	plan.IsExpectation = true
	odds, err := c.Session.Odds(c.Context, plan, step.Expr)
	if err == nil {
		chance, err = chanceOfTrue(odds)
	}
	return Result{Odds: &odds}, chance, odds.Doubt, err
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
