// Package statblock owns the reading of fifth edition monsters, from JSON, YAML or pasted text. It knows how stat
// blocks are worded, and nothing of rule files.
package statblock

import (
	"errors"
	"fmt"
	"html"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/lang/words"
)

// Abilities lists the six abilities as stat blocks shorten and order them.
var Abilities = []string{"str", "dex", "con", "int", "wis", "cha"}

// AbilityNames spells the abilities out.
var AbilityNames = map[string]string{"str": "strength", "dex": "dexterity", "con": "constitution", "int": "intelligence", "wis": "wisdom", "cha": "charisma"}

// A Monster is a stat block. What a source gives as prose is still prose.
type Monster struct {
	Name string
	// Kind is its size and type.
	Kind, Challenge       string
	ArmorClass, HitPoints int
	HitDice, Speed        string
	// Scores and Saves are by ability. Saves and Skills hold only those that are listed.
	Scores, Saves, Skills map[string]int
	// Initiative is its bonus, if one is listed.
	Initiative *int

	Resistances, Immunities, Vulnerabilities, ConditionImmunities string

	Features []Feature

	// LeftOut says why the source, though correct, gives too little to play it.
	LeftOut string
	// where is its place in the file, and fault is why it could not be read.
	where string
	fault error
}

// A Feature is a trait, or an action of any kind.
type Feature struct {
	Section    Section
	Name, Text string
	// OptionOf names the action that this is one choice of.
	OptionOf string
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
	MythicAction    Section = "mythic action"
	LairAction      Section = "lair action"
)

// Modifier gives an ability's modifier, which is 0 if its score is not listed or is below 0.
func (m *Monster) Modifier(ability string) int {
	score, listed := m.Scores[ability]
	if !listed || score < 0 {
		return 0
	}
	return score/2 - 5
}

// proficiency gives the bonus that goes with its challenge rating.
func (m *Monster) proficiency() int { return 2 + max(0, number(m.Challenge)-1)/4 }

var listedBonus = words.Pattern(`(?i)\b(?:(str|dex|con|int|wis|cha)(?:ength|terity|stitution|elligence|dom|risma)?|` +
	`(acrobatics|animal ?handling|arcana|athletics|deception|history|insight|intimidation|investigation|medicine|nature|perception|` +
	`performance|persuasion|religion|sleight ?of ?hand|stealth|survival))[:.]? ([-+]? ?\d{1,3})\b`)

// readBonuses reads saving throws and skills, as in "Dex +3, Stealth +5".
func (m *Monster) readBonuses(text string) {
	m.Saves, m.Skills = map[string]int{}, map[string]int{}
	for _, parts := range listedBonus().FindAllStringSubmatch(strings.ToLower(text), -1) {
		if parts[1] != "" {
			m.Saves[parts[1]] = number(parts[3])
		} else {
			m.Skills[skillNames.Replace(parts[2])] = number(parts[3])
		}
	}
}

var (
	skillNames = strings.NewReplacer(" ", "_", "animalh", "animal_h", "sleightof", "sleight_of_")
	walking    = words.Pattern(`(?i)^(?:walk:? )?(\d{1,4}(?:[.,]\d+)?) ?(?:(m|met(?:er|re)s?)\b|f(?:ee|oo)?t\b|'|$|,)\.?`)
	otherWay   = words.Pattern(`(?i)^(?:burrow|climb|fly|swim)`)
)

// Walk gives its walking speed in feet. whole is set if its speed says no more than that.
func (m *Monster) Walk() (feet int, read, whole bool) {
	parts := walking().FindStringSubmatch(m.Speed)
	if parts == nil {
		return 0, otherWay().MatchString(m.Speed), false
	}
	distance, _ := strconv.ParseFloat(strings.ReplaceAll(parts[1], ",", "."), 64)
	if parts[2] != "" {
		distance = distance * 5 / 1.5 // as the translated books count a square
	}
	return int(math.Round(distance)), true, parts[0] == m.Speed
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

// faults tells of each monster that could not be played.
func faults(monsters []*Monster) error {
	var all []error
	for _, m := range monsters {
		fault := m.fault
		switch {
		case fault != nil:
		case m.LeftOut != "":
			continue
		case m.Name == "":
			fault = errors.New("it has no name")
		case m.HitPoints < 1:
			fault = errors.New("it has no hit points; give them as a number")
		case m.ArmorClass < 1:
			fault = errors.New("it has no armor class; give it as a number")
		default:
			continue
		}
		all = append(all, fmt.Errorf("%s: %w", strings.TrimSuffix(m.where+", "+words.Quote(m.Name), `, ""`), fault))
	}
	return errors.Join(all...)
}

var (
	typography = strings.NewReplacer("−", "-", "–", "-", " — ", " - ", "+ -", "- ", "’", "'", "\u00ad", "", "*", "", "_", "")
	markup     = words.Pattern(`</?(?:br|div|p|b|i|em|strong|span)\b[^>]*>`)
	// A link of Markdown or of a wiki, with the words that it shows.
	link = words.Pattern(`\[\[(?:[^\]|]*\|)?([^\]]*)\]\]|\[([^\]]*)\]\([^)]*\)`)
)

// plain puts prose on one line, without Markdown's emphasis and links or a typesetter's signs.
func plain(text string) string {
	text = link().ReplaceAllString(html.UnescapeString(markup().ReplaceAllString(text, " ")), "$1$2")
	return strings.Join(strings.Fields(typography.Replace(text)), " ")
}

// filler holds the words that add nothing to a rule once its figures are read.
var filler = words.Pattern(`^(?:a|an|the|it|its|itself|he|his|she|her|they|their|s|is|are|be|becomes?|has|have|and|then|also|of|on|to|with|this|that|` +
	`takes?|taking|makes?|must|target|creature|damage|condition|attacks?)$`)

// isSpent reports whether nothing that matters is left of some text, in lower case, once the phrases that were read are
// taken out. This is how a rule that says all that its source does is told from one that says a part.
func (m *Monster) isSpent(text string, read ...func() *regexp.Regexp) bool {
	for _, phrase := range read {
		text = phrase().ReplaceAllString(text, " ")
	}
	ownName := wordsOf(m.Name + " " + m.Kind)
	return !slices.ContainsFunc(wordsOf(text), func(word string) bool {
		return !filler().MatchString(word) && !slices.Contains(ownName, word) && !slices.Contains(ownName, strings.TrimSuffix(word, "s"))
	})
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

var sentenceEnd = words.Pattern(`\.(?: |$)`)

// sentences splits text, in lower case, at each full stop that does not shorten a word.
func sentences(text string) []string {
	return sentenceEnd().Split(strings.ToLower(shortened().ReplaceAllString(text, "$1$2")), -1)
}

var shortened = words.Pattern(`\b(ft|min|lb|vs)\.( [^A-Z])`)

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

var signed = words.Pattern(`^[-+]?\d{1,9}\b`)

// leadingNumber reads the 15 of "15 (natural armor)".
func leadingNumber(text string) int {
	return number(signed().FindString(strings.ReplaceAll(text, ",", "")))
}
