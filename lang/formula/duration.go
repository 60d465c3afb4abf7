package formula

import (
	"maps"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/words"
)

// Until tells what ends a duration.
type Until uint8

// The endings. For the two about a turn, the duration's N is the character.
const (
	TimeIsUp Until = iota
	TurnStarts
	TurnEnds
	SceneEnds
	Never
	ThisTurnEnds
	RoundEnds
	FightEnds
)

// Bearer stands, in a duration about a turn, for whoever the condition is put on.
const Bearer = -2

var endingsInWords = [...]string{
	TurnStarts: "until start of", TurnEnds: "until end of", Never: "forever", SceneEnds: "until end of scene",
	ThisTurnEnds: "until end of turn", RoundEnds: "until end of round", FightEnds: "until end of fight",
}

var periods = map[string]Until{"turn": ThisTurnEnds, "round": RoundEnds, "fight": FightEnds, "scene": SceneEnds}

var endings = [...]more{
	TurnStarts: {until: TurnStarts}, TurnEnds: {until: TurnEnds}, SceneEnds: {until: SceneEnds}, Never: {until: Never},
	ThisTurnEnds: {until: ThisTurnEnds}, RoundEnds: {until: RoundEnds}, FightEnds: {until: FightEnds},
}

// Lasting is a duration: n milliseconds, until a turn of character n, or one that needs no n.
func Lasting(until Until, n int64) Value {
	if until == TimeIsUp {
		return Value{N: n}
	}
	return Value{n, &endings[until]}
}

// Until reads what ends a duration.
func (v Value) Until() Until {
	if v.more == nil {
		return TimeIsUp
	}
	return v.more.until
}

// A Unit is a named length of game time.
type Unit struct {
	Name    string
	Aliases []string
	Millis  int64
}

// StandardUnits are the units of every ruleset, the round among them at its default length.
func StandardUnits() []Unit {
	const second = 1000
	return []Unit{
		{"second", []string{"sec", "s"}, second},
		{"round", nil, 6 * second},
		{"minute", []string{"min"}, 60 * second},
		{"hour", []string{"hr", "h"}, 3600 * second},
		{"day", nil, 86400 * second},
		{"week", nil, 7 * 86400 * second},
	}
}

// Unit finds a unit by its name or an alias, singular or plural.
func (s *Schema) Unit(name string) (Unit, bool) {
	name = words.Fold(name)
	for _, unit := range slices.Backward(s.Units) {
		for _, spelling := range append([]string{unit.Name}, unit.Aliases...) {
			if ending, ok := strings.CutPrefix(name, words.Fold(spelling)); ok && (ending == "" || ending == "s" || ending == "es") {
				return unit, true
			}
		}
	}
	return Unit{}, false
}

// UnitNames lists the units in the plural.
func (s *Schema) UnitNames() (names []string) {
	for _, unit := range s.Units {
		names = append(names, words.Spaced(unit.Name)+"s")
	}
	return names
}

// Round is the length of a round in milliseconds.
func (s *Schema) Round() int64 { return s.Units[1].Millis }

// ShowTime words a short time in rounds, or else in a game's own part of a round, and any other by the clock.
func (s *Schema) ShowTime(millis int64) string {
	if millis <= 0 || millis/s.Round() >= 10 {
		return s.ShowClock(millis)
	}
	if millis%s.Round() == 0 {
		return words.Count(millis/s.Round(), "round")
	}
	for _, unit := range s.Units[len(StandardUnits()):] {
		if unit.Millis > 0 && unit.Millis < s.Round() && millis%unit.Millis == 0 {
			return words.Count(millis/unit.Millis, words.Spaced(unit.Name))
		}
	}
	return s.ShowClock(millis)
}

// ShowClock words a length of time in days, hours, minutes and seconds.
func (s *Schema) ShowClock(millis int64) string {
	var parts []string
	for _, unit := range []Unit{s.Units[4], s.Units[3], s.Units[2]} {
		if millis >= unit.Millis {
			parts = append(parts, words.Count(millis/unit.Millis, unit.Name))
			millis %= unit.Millis
		}
	}
	switch {
	case millis%1000 != 0:
		parts = append(parts, s.Show(Ratio(millis, 1000), Of(Fraction), nil)+" seconds")
	case millis != 0 || parts == nil:
		parts = append(parts, words.Count(millis/1000, "second"))
	}
	return strings.Join(parts, " ")
}

func (s *Schema) showDuration(v Value, who func(int64) string) string {
	wording := endingsInWords[v.Until()]
	switch {
	case v.Until() == TimeIsUp:
		return s.ShowTime(v.N)
	case v.Until() != TurnStarts && v.Until() != TurnEnds:
		return wording
	case v.N == Bearer:
		return wording + " their next turn"
	}
	return wording + " " + who(v.N) + "'s next turn"
}

var (
	untilEnd  = words.Pattern(`^until (?:the )?end of (?:the )?(turn|round|fight|scene)$`)
	untilTurn = words.Pattern(`^until (?:the )?(?:(start|end) of )?\{(.+)\}['’]s next turn$`)
	timePart  = words.Pattern(`^(\{[^{}]+\}|\d\S*|d\d\S*) +(\pL[\pL_ ]*?)(?:,? +(?:and +)?([\d{].*))?$`)
)

// duration types a duration written in a rule: "3 rounds", "1d4 hours", "{days} days", "1 hour 30 minutes",
// "until end of scene", "until start of {self}'s next turn" or "forever".
func (c *Checker) duration(text string, at Span) *Node {
	text = strings.TrimSpace(text)
	if text == "forever" {
		return constant(Lasting(Never, 0), Of(Duration), at)
	}
	if m := untilEnd().FindStringSubmatch(text); m != nil {
		return constant(Lasting(periods[m[1]], 0), Of(Duration), at)
	}
	if m := untilTurn().FindStringSubmatch(text); m != nil {
		until := TurnStarts
		if m[1] == "end" {
			until = TurnEnds
		}
		who := c.embedded(m[2], at, Of(Character))
		return &Node{Op: OpUntil, Type: Of(Duration), Index: int(until), Args: []*Node{who}, At: at}
	}
	m := timePart().FindStringSubmatch(text)
	if m == nil {
		if _, rest, opens := strings.Cut(text, "{"); opens {
			c.recordOpenBrace(rest, at)
		}
		remedy := `; write "3 rounds", "until end of scene" or "until end of {target}'s next turn"`
		return c.fail(at, "%s is not a duration%s", words.Quote(text), &words.Hint{Text: remedy, Typed: text, Known: c.sampleDurations()})
	}
	unit, ok := c.Schema.Unit(m[2])
	if !ok {
		return c.fail(at, "there is no unit of time called %s%s", words.Quote(m[2]), words.Among(m[2], c.Schema.UnitNames()))
	}
	c.record(Use{At: at, Kind: "unit", Name: unit.Name})
	product := &Node{Op: OpMul, Type: Of(Fraction), At: at, Args: []*Node{c.quantity(m[1], at), constant(Int(unit.Millis), Of(Number), at)}}
	length := &Node{Op: OpRound, Type: Of(Duration), At: at, Args: []*Node{product}}
	if m[3] == "" {
		return length
	}
	return &Node{Op: OpAdd, Type: Of(Duration), At: at, Args: []*Node{length, c.duration(m[3], at)}}
}

func (c *Checker) sampleDurations() []string {
	samples := []string{"1 round", "3 rounds", "1 minute", "1 hour", "1 day", "forever"}
	for _, period := range slices.Sorted(maps.Keys(periods)) {
		samples = append(samples, "until end of "+period)
	}
	for _, v := range c.Scope.visible {
		if v.Type.Is(Character) {
			samples = append(samples, "until start of {"+v.Name+"}'s next turn", "until end of {"+v.Name+"}'s next turn")
		}
	}
	return samples
}

func (c *Checker) quantity(text string, at Span) *Node {
	if n, ok := Decimal(text); ok {
		return constant(n, Of(Fraction), at)
	}
	if text[0] == '{' {
		return c.embedded(text[1:len(text)-1], at, Of(Fraction))
	}
	return c.dice(OpRoll, text, at)
}
