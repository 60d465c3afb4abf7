package statblock

import (
	"regexp"
	"strings"

	"github.com/houserule-dev/houserule/lang/words"
)

// A Common is a trait or a reaction that many monsters have in the same words, but for a figure.
type Common struct {
	// Kind is its usual name, such as "pack tactics".
	Kind       string
	Number     int
	Damage     Damage
	Conditions []string
	// Whole is unset if it has more sentences than usual.
	Whole bool
}

const someDice = `\(?(` + diceText + `)\)?`

// commons are told by their words, and by their name if they have one here, since books give one name to different rules.
var commons = []struct {
	kind, name string
	wording    func() *regexp.Regexp
	sentences  int
}{
	{"magic resistance", "magic resistance", words.Pattern(`^`), 1},
	{"magic weapons", "magic weapons", words.Pattern(`magical`), 1},
	{"legendary resistance", "legendary resistance", words.Pattern(`^`), 1},
	{"pack tactics", "pack tactics", words.Pattern(`advantage on`), 1},
	{"blood frenzy", "blood frenzy", words.Pattern(`advantage on melee`), 1},
	{"sunlight sensitivity", "sunlight sensitivity", words.Pattern(`disadvantage on attack`), 1},
	{"undead fortitude", "undead fortitude", words.Pattern(`5 ?(?:\+|plus) ?(?:the )?damage.*radiant.*crit`), 2},
	{"relentless", "relentless", words.Pattern(`takes (\d{1,3}) damage or less`), 1},
	{"evasion", "evasion", words.Pattern(`no damage`), 1},
	{"uncanny dodge", "uncanny dodge", words.Pattern(`hal[fv]`), 2},
	{"reckless attack", "reckless", words.Pattern(`advantage on`), 1},
	{"sneak attack", "sneak attack", words.Pattern(someDice), 1},
	{"martial advantage", "martial advantage", words.Pattern(someDice), 1},
	{"surprise attack", "surprise attack", words.Pattern(someDice), 1},
	{"parry", "parry", words.Pattern(`adds \+?(\d) to (?:\w+ )?ac`), 2},
	{"heated body", "", words.Pattern(`\b(?:a|any) creature that touches [^.]* or hits \w+ with a melee attack [^.]*takes \d+ ` + someDice + ` (` + damageTypes + `)`), 1},
	{"steadfast", "", words.Pattern(`^(?:[\w'-]+ ){0,4}advantage on sav(?:es|ing throws) (?:against|vs) being ((?:(?:` + conditionNames + `)(?:,? (?:or|and) |, )?)+)(?:\.|,? and magic can't|$)`), 1},
}

// Common reads a feature as a common one, if it is.
func (f Feature) Common() (Common, bool) {
	text := strings.TrimSuffix(strings.Join(sentences(f.Text), ". "), ". ")
	for _, c := range commons {
		if c.name != "" && c.name != strings.ToLower(f.Title()) || c.name == "" && f.Section != Trait {
			continue
		}
		parts := c.wording().FindStringSubmatch(text)
		if parts == nil {
			continue
		}
		figures := append(parts, "", "")[1:]
		read := Common{Kind: c.kind, Number: number(figures[0]), Conditions: conditionName().FindAllString(figures[0], -1)}
		if amount := notation(figures[0]); strings.Contains(amount, "d") && isDice(amount) {
			read.Damage = Damage{amount, figures[1]}
		}
		read.Whole = strings.Count(text, ". ") < c.sentences && !strings.Contains(text, "magic can't")
		return read, true
	}
	return Common{}, false
}
