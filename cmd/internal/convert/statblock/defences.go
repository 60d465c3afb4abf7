package statblock

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/words"
)

// A Limit says which hits a defence holds against.
type Limit int

// The limits. Silvered and Adamantine are Nonmagical, except that such weapons get through as well.
const (
	Always Limit = iota
	Nonmagical
	Silvered
	Adamantine
)

// Defences is one line of resistances, immunities or vulnerabilities.
type Defences struct {
	Types      map[Limit][]string
	Conditions []string
	// Others holds the clauses that are none of those, such as "damage from spells".
	Others []string
}

const conditionNames = `blinded|charmed|deafened|exhaustion|frightened|grappled|incapacitated|invisible|paralyzed|petrified|poisoned|prone|restrained|stunned|unconscious`

var (
	conditionName = words.Pattern(`\b(?:` + conditionNames + `)\b`)
	typeName      = words.Pattern(`\b(?:` + damageTypes + `)\b`)
	physical      = words.Pattern(`bludgeoning|piercing|slashing`)
	otherSpelling = strings.NewReplacer(
		"non-magical", "nonmagical", "non magical", "nonmagical", "nonmagic ", "nonmagical ", "b/p/s", "bludgeoning, piercing, slashing", "w/", "with ", "&", "and",
		"exhausted", "exhaustion", "fatigued", "exhaustion", "fatigue", "exhaustion", "paralysed", "paralyzed", "paralysis", "paralyzed",
		"; and ", ", and ", "from; ", "from ",
	)
	separator = words.Pattern(`(?:, ?| )(?:and|or) |, ?`)
	// The weapons that a defence is limited to, with the types just before them. A comma ends it, unless more about them follows.
	limited = words.Pattern(`(?:nonmagical |damage from |(?:(?:bludgeoning|piercing|slashing)(?:[, ]|and|or)*)+ (?:damage )?(?:from|that|with|weapons|attacks)\b)` +
		`(?:[^,]|, ?(?:non|and |or |piercing|slashing|bludgeoning))*`)
	mundane = words.Pattern(`^(?:(?:damage|from|nonmagical|weapons?|attacks?|that|is|are|aren't|isn't|not|made|with|non-?|silver(?:ed)?|adamantine|` +
		`bludgeoning|piercing|slashing|and|or)[ ,/]*)+$`)
	crossReference = words.Pattern(` ?\(see [^)]*\)`)
	// Nothing says how far back one of these reaches, so no defence of its clause is certain.
	qualifier = words.Pattern(`\(|\b(?:while|when|if|in|during|except|only|against|unless|either|one of|from|by|but|are|is)\b`)
)

// ReadDefences reads a line such as "cold; bludgeoning, piercing, and slashing from nonmagical attacks".
func ReadDefences(line string) Defences {
	d := Defences{Types: map[Limit][]string{}}
	for clause := range strings.SplitSeq(otherSpelling.Replace(strings.ToLower(plain(line))), ";") {
		clause = strings.Trim(clause, " .")
		rest, weapons := crossReference().ReplaceAllString(clause, ""), ""
		if at := limited().FindStringIndex(rest); at != nil {
			// The limit binds each physical type before it, even where another type stands between.
			weapons = strings.Join(append(physical().FindAllString(rest[:at[0]], -1), rest[at[0]:at[1]]), ", ")
			rest = physical().ReplaceAllString(rest[:at[0]], "") + rest[at[1]:]
		}
		if qualifier().MatchString(rest) {
			d.Others = append(d.Others, clause)
			continue
		}
		d.readList(rest)
		if weapons != "" {
			d.readLimited(weapons)
		}
	}
	return d
}

func (d *Defences) readLimited(clause string) {
	silver, adamantine := strings.Contains(clause, "silver"), strings.Contains(clause, "adamantine")
	if !mundane().MatchString(clause) || !strings.Contains(clause, "nonmagical") || silver && adamantine {
		d.Others = append(d.Others, clause)
		return
	}
	limit := Nonmagical
	if silver {
		limit = Silvered
	} else if adamantine {
		limit = Adamantine
	}
	types := physical().FindAllString(clause, -1)
	if types == nil {
		types = []string{"bludgeoning", "piercing", "slashing"}
	}
	d.add(limit, types...)
}

func (d *Defences) readList(list string) {
	for _, entry := range separator().Split(list, -1) {
		entry = strings.TrimSuffix(strings.TrimSpace(entry), " damage")
		switch {
		case slices.Contains([]string{"", "-", "—", "none", "and"}, entry):
		case typeName().FindString(entry) == entry:
			d.add(Always, entry)
		case conditionName().FindString(entry) == entry:
			d.Conditions = append(d.Conditions, entry)
		default:
			d.Others = append(d.Others, entry)
		}
	}
}

func (d *Defences) add(limit Limit, types ...string) {
	for _, name := range types {
		if !slices.Contains(d.Types[limit], name) {
			d.Types[limit] = append(d.Types[limit], name)
		}
	}
}

var (
	regains  = words.Pattern(`\b(?:re)?gains (\d{1,6}) (?:hit points?|hp) at (?:the )?(?:start|beginning) of (?:each of )?(?:its|his|her|their) turns?`)
	ifAlive  = words.Pattern(`(?:if|as long as|provided) \w+ has (?:at least (?:1|one)|1\+) (?:hit\.? points?|hp)`)
	unless   = words.Pattern(`(?:\b(?:if|and) (?:\w+ )?(?:isn'?t|hasn'?t|is not|has not)|\bunless) .*`)
	fromZero = words.Pattern(`(?:only )?(?:dies|destroyed) (?:only )?if \w+ starts (?:\w+ )?turn (?:with|at) 0 (?:hit points|hp)(?: and (?:it )?does(?:n'?t| not) regenerate)?`)
	// The words in which damage is said to stop it for a turn.
	stopping = words.Pattern(`\b(?:does(?:n'?t| not)|has(?:n'?t| not)|` + damageTypes + `|if|or|took|taken|trait|regeneration|ability|function|work|stops working|` +
		`at|for|since|start|end|next|last|previous|turn)\b`)
	lessened = words.Pattern(`regains|\bboth\b|at least \d\d`)
)

// Regeneration is what a monster regains at the start of its turn.
type Regeneration struct {
	// Amount is 0 if it regenerates only in some place or state, which is for the GM to judge.
	Amount    int
	StoppedBy []string
	// FromZero is set if it dies only by starting a turn at 0 hit points and regaining none.
	FromZero bool
	// Whole is set if the trait says no more than that.
	Whole bool
}

// Regeneration reads a trait as regeneration, if it is that.
func (m *Monster) Regeneration(f Feature) (Regeneration, bool) {
	text := strings.ToLower(f.Text)
	amount := regains().FindStringSubmatch(text)
	if amount == nil || f.Section != Trait {
		return Regeneration{}, strings.Contains(f.Name, "Regeneration")
	}
	first, rest, _ := strings.Cut(strings.ReplaceAll(text, "hit. point", "hit point"), ". ")
	_, proviso, _ := strings.Cut(first, amount[0])
	opensPlainly := strings.Contains(first, amount[0]) && !qualifier().MatchString(f.Name+" "+first[:strings.Index(first, amount[0])+1]) && !strings.HasPrefix(first, "as long")
	if !opensPlainly || !m.isSpent(proviso, ifAlive, unless) || lessened().MatchString(rest) {
		return Regeneration{}, true
	}
	return Regeneration{
		Amount:    number(amount[1]),
		StoppedBy: slices.Compact(slices.Sorted(slices.Values(typeName().FindAllString(proviso+" "+rest, -1)))),
		FromZero:  fromZero().MatchString(text),
		Whole:     m.isSpent(proviso+" "+rest, ifAlive, fromZero, stopping),
	}, true
}
