package statblock

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/words"
)

// An Attack is what an action's words say of its attack roll and of the damage that every hit does.
type Attack struct {
	Name                   string
	Bonus                  int
	Ranged, Magical, Spell bool
	// Damage has at most two parts.
	Damage []Damage
	// Rest is whatever else the action says of a hit, and Rider is what of that could be read.
	Rest  string
	Rider Effect
	Uses
}

var (
	unreadDamage = words.Pattern(`(?i)^[^.]*(?:\d ?d ?\d|\bdamage\b)`)
	savingThrow  = words.Pattern(`(?i)\bDC ?\d`)
	addsDamage   = words.Pattern(`(?i)^(?:plus|\+) \d`)
)

// LacksDamage reports whether a hit seems to do damage that could not be read.
func (a Attack) LacksDamage() bool {
	unread := unreadDamage().FindString(a.Rest)
	return a.Damage == nil && unread != "" && !savingThrow().MatchString(unread) || addsDamage().MatchString(a.Rest)
}

// strength is what to compare attacks by: the mean damage against Armor Class 15, where half of all saves fail.
func (a Attack) strength() float64 {
	if a.Uses != (Uses{}) {
		return 0 // it cannot be counted on every turn
	}
	return (mean(a.Damage) + mean(a.Rider.Damage)/2) * float64(min(max(a.Bonus+6, 1), 19)) / 20
}

// Damage is some dice, or a number, of one type.
type Damage struct{ Dice, Type string }

var term = words.Pattern(`([-+]?\d+)(?:d(\d+))?`)

func mean(parts []Damage) (total float64) {
	for _, damage := range parts {
		for _, t := range term().FindAllStringSubmatch(damage.Dice, -1) {
			total += float64(number(t[1])) * float64(max(number(t[2]), 1)+1) / 2
		}
	}
	return total
}

const (
	damageTypes = `acid|bludgeoning|cold|fire|force|lightning|necrotic|piercing|poison|psychic|radiant|slashing|thunder`
	diceText    = `\d+ ?d ?\d+(?: ?[-+] ?\d+(?:d\d+)?)*`
	// The groups are the dice after an average, dice or a number alone, the type, a choice of other types, and the word damage.
	damageText = `(?:(?:\d+ ?)?\( ?(` + diceText + `) ?\)|(` + diceText + `|\d+)(?: \(\d+\))?)(?: ?(?:points of |(?:non)?magical )?(` + damageTypes + `)\b` +
		`((?:,? (?:` + damageTypes + `))*,? or (?:` + damageTypes + `)\b)?)?( damage)?`
)

var (
	attackRoll = words.Pattern(`(?i)^(?:(?:(melee(?: weapon)? or ranged|melee|ranged) )?(?:(weapon|spell|magic(?:al)?|melee|ranged) )?(?:attack|damage)(?: roll)? ?[:.,]? ?([-+]? ?\d{1,3})\b|` +
		`([-+]\d{1,3}) to hit)`)
	hitLabel = words.Pattern(`(?i)\bhit ?: ?|\. hit[.,]? `)
	// Without that label, a hit starts at its damage, or after its target.
	unlabelled  = words.Pattern(`(?i)^[^:]*?[ ,.](\d+ ?\( ?\d+ ?d|\d+d\d|\d+ (?:` + damageTypes + `))`)
	afterTarget = words.Pattern(`(?i)^[^:]*?\b(?:targets?|creatures?)[,.]+ (.)`)
	firstDamage = words.Pattern(`(?i)^(?:(?:the )?(?:target|creature) takes )?` + damageText + `()`)
	// Damage that is added may come after another choice for the first, as with a weapon in two hands.
	otherGrip   = words.Pattern(`(?i)^,? or ` + damageText + ` (?:if|when) (?:used|wielded) (?:with|in) (?:two|both) hands(?: to make a melee attack)?`)
	addedDamage = words.Pattern(`(?i)^,? ?(?:plus|and|\+) ?(?:an (?:additional|extra) )?` + damageText + `( (?:if|when|while|against|to|on|at|each|per|for)\b)?`)
	halvesLast  = words.Pattern(`^or half (?:as much )?(?:` + damageTypes + `) damage`)
	brackets    = words.Pattern(` ?\([^)]*\)`)
	allMagical  = words.Pattern(`(?i)(?:weapon attacks|attacks|weapons) are magical`)
)

// Attacks parts a monster's attacks from its other features. Each attack has a name of its own.
func (m *Monster) Attacks() (attacks []Attack, others []Feature) {
	for _, f := range m.Separated() {
		roll := attackRoll().FindStringSubmatch(f.Text)
		a := Attack{Name: f.Title(), Uses: f.Uses()}
		isTaken := func(other Attack) bool { return words.Fold(other.Name) == words.Fold(a.Name) }
		if slices.ContainsFunc(attacks, isTaken) {
			a.Name = strings.NewReplacer("(", "", ")", "").Replace(f.Name)
		}
		if roll == nil || f.Section != Action && f.Section != BonusAction && f.Section != Trait || a.Name == "" || slices.ContainsFunc(attacks, isTaken) {
			others = append(others, f)
			continue
		}
		a.Bonus, a.Ranged = number(roll[3]+roll[4]), strings.EqualFold(roll[1], "ranged")
		a.Magical = slices.Contains([]string{"spell", "magic", "magical"}, strings.ToLower(roll[2])) || m.hasMagicWeapons()
		a.Spell = strings.EqualFold(roll[2], "spell")
		a.Damage, a.Rest = readDamage(afterHit(f.Text[len(roll[0]):]))
		if rider := m.readEffect(a.Rest, true); !rider.Provided {
			a.Rider = rider
		}
		if len(a.Damage) == 2 && a.Rider.DC > 0 && a.Rider.Damage == nil && halvesLast().MatchString(a.Rest) {
			a.Damage, a.Rider.Damage, a.Rider.Half = a.Damage[:1], a.Damage[1:], true
		}
		if a.Uses == (Uses{}) {
			a.Rest = strings.TrimSpace(a.Rest + brackets().FindString(f.Name))
		}
		attacks = append(attacks, a)
	}
	return attacks, others
}

func (m *Monster) hasMagicWeapons() bool {
	return slices.ContainsFunc(m.Features, func(f Feature) bool {
		return f.Section == Trait && (allMagical().MatchString(f.Text) || f.Name == "Magic Weapons")
	})
}

// afterHit gives what a hit does, from the words after the attack's bonus.
func afterHit(text string) string {
	if at := hitLabel().FindStringIndex(text); at != nil && !unreadDamage().MatchString(strings.ReplaceAll(text[:at[0]], ".", "")) {
		return text[at[1]:]
	}
	if at := unlabelled().FindStringSubmatchIndex(text); at != nil && !savingThrow().MatchString(text[:at[1]]) && !strings.Contains(text[:at[1]], "takes") {
		return text[at[2]:]
	}
	if at := afterTarget().FindStringSubmatchIndex(text); at != nil {
		return text[at[2]:]
	}
	return text
}

// readDamage reads the damage at the start of some text, and gives the rest.
func readDamage(text string) (all []Damage, rest string) {
	const mostTypes = 2
	var choices string
	for parts := firstDamage().FindStringSubmatch(text); parts != nil && len(all) < mostTypes; parts = addedDamage().FindStringSubmatch(text) {
		amount := notation(parts[1] + parts[2])
		isOther := parts[3]+parts[5] == "" && (parts[1] == "" || otherNoun().MatchString(text[len(parts[0]):]))
		if isConditional := parts[6] != ""; isConditional || isOther || !isDice(amount) {
			break
		}
		all = append(all, Damage{amount, strings.ToLower(parts[3])})
		text = text[len(parts[0]):]
		grip := otherGrip().FindString(text)
		text = text[len(grip):]
		choices += parts[4] + grip
	}
	return all, strings.TrimPrefix(strings.TrimLeft(choices+text, ",. "), "and ")
}

// otherNoun tells dice of something else, such as "3 (1d6) rounds" or damage that comes later, from damage whose type is left out.
var otherNoun = words.Pattern(`(?i)^ (?:ongoing|rounds|minutes|hours|days|feet|hit points|hp|temp|levels|strength|dexterity|constitution|intelligence|wisdom|charisma)`)

var anyAttackRoll = words.Pattern(`(?i)attack(?: roll)?[:.] ?[-+]\d|[-+]\d+ to hit, (?:reach|range|\d)`)

// HasAttackRoll reports whether a feature's words hold an attack's figures anywhere.
func (f Feature) HasAttackRoll() bool { return anyAttackRoll().MatchString(f.Text) }
