package statblock

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/words"
)

// An Attack is what an action's words say of its attack roll and of the damage that every hit does.
type Attack struct {
	Name            string
	Bonus           int
	Ranged, Magical bool
	// Damage has at most two parts.
	Damage []Damage
	// Effect is whatever else the action says of a hit.
	Effect string
}

var unreadDamage = words.Pattern(`^[^.]*\d+ ?d ?\d+[^.]*damage`)

// LacksDamage reports whether a hit seems to do damage that could not be read.
func (a Attack) LacksDamage() bool {
	return a.Damage == nil && unreadDamage().MatchString(a.Effect) && !strings.Contains(strings.ToLower(a.Effect), "saving throw")
}

// Damage is some dice, or a number, of one type.
type Damage struct{ Dice, Type string }

const (
	damageTypes = `acid|bludgeoning|cold|fire|force|lightning|necrotic|piercing|poison|psychic|radiant|slashing|thunder`
	diceText    = `\d+ ?d ?\d+(?: ?[-+] ?\d+(?:d\d+)?)*`
	// The groups are the dice after an average, dice or a number alone, the type, and a choice of other types.
	damageText = `(?:\d+ ?\( ?(` + diceText + `) ?\)|(` + diceText + `|\d+)(?: \(\d+\))?) ?(?:magical )?(?:(` + damageTypes + `)((?:,? (?:or )?(?:` + damageTypes + `))*)(?: damage)?|damage)`
)

var (
	attackRoll  = words.Pattern(`(?i)^(melee or ranged|melee|ranged)(?: (weapon|spell|magical))? attack(?: roll)? ?[:.,]? ?([-+]? ?\d{1,3})\b`)
	hit         = words.Pattern(`(?i)\bhit ?: ?|\.,? (?:hit\.? )?\d+ (?:\(|` + damageTypes + `)`)
	firstDamage = words.Pattern(`(?i)^(?:the (?:target|creature) takes )?` + damageText)
	// Damage that is added may come after another choice for the first, as with a weapon in two hands.
	otherGrip   = words.Pattern(`(?i)^,? or ` + damageText + ` (?:if|when) (?:used|wielded) [^,.]*,`)
	addedDamage = words.Pattern(`(?i)^,? (?:plus|and|\+) ` + damageText + `( (?:if|when|while|against|to|on|at|each|per|for)\b)?`)
	brackets    = words.Pattern(` ?\([^)]*\)`)
	allMagical  = words.Pattern(`(?i)(?:weapon attacks|attacks|weapons) are magical`)
)

// Attacks parts a monster's attacks from its other features. Each attack has a name of its own.
func (m *Monster) Attacks() (attacks []Attack, others []Feature) {
	for _, f := range m.Features {
		roll := attackRoll().FindStringSubmatch(f.Text)
		a := Attack{Name: strings.TrimSpace(brackets().ReplaceAllString(f.Name, ""))}
		isTaken := func(other Attack) bool { return words.Fold(other.Name) == words.Fold(a.Name) }
		if slices.ContainsFunc(attacks, isTaken) {
			a.Name = strings.NewReplacer("(", "", ")", "").Replace(f.Name)
		}
		if roll == nil || f.Section == LegendaryAction || f.Section == Reaction || a.Name == "" || slices.ContainsFunc(attacks, isTaken) {
			others = append(others, f)
			continue
		}
		a.Bonus, a.Ranged = number(roll[3]), strings.EqualFold(roll[1], "ranged")
		a.Magical = roll[2] != "" && !strings.EqualFold(roll[2], "weapon") || m.hasMagicWeapons()
		a.readHit(afterHit(f.Text))
		a.Effect = strings.TrimSpace(a.Effect + brackets().FindString(f.Name))
		attacks = append(attacks, a)
	}
	return attacks, others
}

func (m *Monster) hasMagicWeapons() bool {
	for _, f := range m.Features {
		if f.Section == Trait && allMagical().MatchString(f.Text) {
			return true
		}
	}
	return false
}

// afterHit gives what a hit does. Some sources leave out the word "Hit".
func afterHit(text string) string {
	at := hit().FindStringIndex(text)
	switch {
	case at == nil:
		return text
	case text[at[0]] == '.':
		return text[at[0]+strings.IndexAny(text[at[0]:], "0123456789"):]
	}
	return text[at[1]:]
}

func (a *Attack) readHit(text string) {
	const mostTypes = 2
	var choices string
	for parts := firstDamage().FindStringSubmatch(text); parts != nil && len(a.Damage) < mostTypes; parts = addedDamage().FindStringSubmatch(text) {
		amount := notation(parts[1] + parts[2])
		isConditional := len(parts) > 5 && parts[5] != ""
		if isConditional || !isDice(amount) {
			break
		}
		a.Damage = append(a.Damage, Damage{amount, strings.ToLower(parts[3])})
		text = text[len(parts[0]):]
		grip := otherGrip().FindString(text)
		text = text[len(grip):]
		choices += parts[4] + strings.TrimSuffix(grip, ",")
	}
	a.Effect = strings.TrimPrefix(strings.TrimLeft(choices+text, ",. "), "and ")
}

var (
	regains           = words.Pattern(`(?i)regains (\d{1,6}) (?:hit points|hp) at the start of (?:each of )?its turns?`)
	stoppedBy         = words.Pattern(`(?i)(?:takes|taken) ([^.]*?)damage`)
	plainRegeneration = words.Pattern(`(?i)^[^.]* turns?(?: if it has at least 1 hit\.? point)?\.` +
		`(?: If [^.]* takes (?:(?:` + damageTypes + `),? (?:or )?)+damage, this trait doesn't function[^.]*\.)?(?: [^.]* dies only if it starts[^.]*\.)?$`)
	typeName = words.Pattern(`(?i)\b(?:` + damageTypes + `)\b`)
)

// Regeneration is what a monster regains at the start of its turn.
type Regeneration struct {
	Amount    int
	StoppedBy []string
	// FromZero is set if it dies only by starting a turn at 0 hit points and regaining none.
	FromZero bool
	// Whole is set if the trait says no more than that.
	Whole bool
}

// Regeneration reads a trait as regeneration, if it is that.
func (f Feature) Regeneration() (Regeneration, bool) {
	amount := regains().FindStringSubmatch(f.Text)
	if amount == nil || !strings.HasPrefix(strings.ToLower(f.Name), "regenerat") {
		return Regeneration{}, false
	}
	return Regeneration{
		Amount:    number(amount[1]),
		StoppedBy: typeName().FindAllString(strings.ToLower(stoppedBy().FindString(f.Text)), -1),
		FromZero:  strings.Contains(f.Text, "only if it starts its turn with 0"),
		Whole:     plainRegeneration().MatchString(f.Text),
	}, true
}
