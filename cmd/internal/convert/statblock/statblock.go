// Package statblock owns the reading of fifth edition monsters, from JSON or from pasted text. It knows how stat
// blocks are worded, and nothing of rule files.
package statblock

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/lang/words"
)

// Abilities lists the six abilities as stat blocks shorten and order them.
var Abilities = []string{"str", "dex", "con", "int", "wis", "cha"}

// A Monster is a stat block. What a source gives as prose is still prose.
type Monster struct {
	// Where is its place in the file, for a message.
	Where string
	Name  string
	// Kind is its size and type.
	Kind, Challenge       string
	ArmorClass, HitPoints int
	HitDice, Speed        string
	// Scores and Saves are by ability. Saves holds only those that are listed.
	Scores, Saves map[string]int

	Resistances, Immunities, Vulnerabilities, ConditionImmunities string

	Features []Feature
}

// A Feature is a trait, or an action of any kind.
type Feature struct {
	Section    Section
	Name, Text string
}

// Heading is the feature's name, and its section unless that goes without saying.
func (f Feature) Heading() string {
	if f.Section == Trait || f.IsMultiattack() {
		return f.Name
	}
	return strings.TrimSpace(f.Name + " (" + string(f.Section) + ")")
}

// A Section is a part of a stat block, named as one feature of it would be.
type Section string

// The sections.
const (
	Trait           Section = "trait"
	Action          Section = "action"
	BonusAction     Section = "bonus action"
	Reaction        Section = "reaction"
	LegendaryAction Section = "legendary action"
)

// Modifier gives an ability's modifier, which is 0 if its score is not listed or is below 0.
func (m *Monster) Modifier(ability string) int {
	score, listed := m.Scores[ability]
	if !listed || score < 0 {
		return 0
	}
	return score/2 - 5
}

var hitDice = words.Pattern(`^(\d{1,4})d(\d{1,4})([-+]\d{1,6})?$`)

// Dice gives the number of Hit Dice and their sides, or zeros.
func (m *Monster) Dice() (count, sides int) {
	parts := hitDice().FindStringSubmatch(notation(m.HitDice))
	if parts == nil {
		return 0, 0
	}
	return number(parts[1]), number(parts[2])
}

// HitPointRoll gives the dice for its hit points, or "" if it has none. Some sources list them without the bonus.
func (m *Monster) HitPointRoll() string {
	count, sides := m.Dice()
	if count == 0 || sides == 0 {
		return ""
	}
	roll := notation(m.HitDice)
	bonus := m.HitPoints - count*(sides+1)/2
	if strings.ContainsAny(roll, "+-") || bonus == 0 {
		return roll
	}
	return fmt.Sprintf("%s%+d", roll, bonus)
}

// check refuses a monster that could not be played.
func (m *Monster) check() error {
	switch {
	case m.Name == "":
		return errors.New("it has no name")
	case m.HitPoints < 1:
		return errors.New("it has no hit points")
	case m.ArmorClass < 1:
		return errors.New("it has no armor class")
	}
	return nil
}

func (m *Monster) fault(err error) error {
	if m.Name == "" {
		return fmt.Errorf("%s: %w", m.Where, err)
	}
	return fmt.Errorf("%s, %s: %w", m.Where, words.Quote(m.Name), err)
}

var typography = strings.NewReplacer("−", "-", "–", "-", "’", "'", "\u00ad", "", "*", "", "_", "")

// plain puts prose on one line, without Markdown's emphasis or a typesetter's signs.
func plain(text string) string { return strings.Join(strings.Fields(typography.Replace(text)), " ") }

func notation(text string) string { return strings.ToLower(strings.ReplaceAll(plain(text), " ", "")) }

func isDice(text string) bool {
	_, err := dice.Parse(text)
	return err == nil
}

// number reads digits that a pattern has matched, and gives 0 for none.
func number(digits string) int {
	n, _ := strconv.Atoi(strings.ReplaceAll(digits, " ", ""))
	return n
}
