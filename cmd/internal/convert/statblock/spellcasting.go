package statblock

import (
	"strings"

	"github.com/houserule-dev/houserule/lang/words"
)

// Spellcasting is what a trait or an action says of a monster's spells.
type Spellcasting struct {
	// Level is the caster's, and Ability the one that it casts by. Each figure is 0 or empty if it is not given.
	Level, DC, Attack int
	Ability           string
	Lists             []SpellList
	// Raised is set if some spell is cast at a level above its own, which the lists do not say.
	Raised bool
}

// A SpellList is the spells of one level, or those that are cast equally often.
type SpellList struct {
	// Level and Slots are 0 for cantrips and innate spells. PerDay is how often each of those is cast, or 0 for at will.
	Level, Slots, PerDay int
	Innate               bool
	// Names holds them in lower case.
	Names []string
}

var (
	spellHeading = words.Pattern(`(?:cantrips? \(at will\)|cantrips?|at[- ]will|constant|(\d) ?/ ?day(?: ea(?:ch)?)?|(?:(\d)(?:st|nd|rd|th)[- ]level|level (\d)) \((\d) (?:\S+ )?slots?\)) ?:`)
	raised       = words.Pattern(`level(?: \d)? version|\(as an? \d`)
	castsByName  = words.Pattern(`can (?:innately )?cast ([\w /]+?)(?: \(| at will|, requiring)`)
	casterLevel  = words.Pattern(`(\d{1,2})(?:st|nd|rd|th)[- ]level (?:spellcaster|\w+\.)`)
	spellDC      = words.Pattern(`\bdc (\d{1,2})`)
	spellAttack  = words.Pattern(`\+(\d{1,2}) to hit`)
	spellAbility = words.Pattern(`\b` + ability)
)

// IsSpellcasting reports whether a feature lists spells.
func (f Feature) IsSpellcasting() bool {
	if onlyAtTimes().MatchString(f.Name) || strings.HasPrefix(f.Name, "Shared") { // as a coven's is
		return false
	}
	return strings.Contains(strings.ToLower(f.Name), "spellcasting") || spellHeading().MatchString(strings.ToLower(f.Text))
}

// Spellcasting reads a feature that lists spells.
func (f Feature) Spellcasting() (s Spellcasting) {
	text := strings.ToLower(f.Text)
	group := func(found []string) string { return append(found, "", "")[1] }
	s.Level, s.Ability = number(group(casterLevel().FindStringSubmatch(text))), group(spellAbility().FindStringSubmatch(text))
	s.DC, s.Attack = number(group(spellDC().FindStringSubmatch(text))), number(group(spellAttack().FindStringSubmatch(text)))
	s.Raised = raised().MatchString(text)
	lists := spellHeading().Split(text, -1)
	if named := group(castsByName().FindStringSubmatch(lists[0])); named != "" && !strings.Contains(named, "spell") {
		s.Lists = []SpellList{{PerDay: f.Uses().PerDay, Innate: true, Names: []string{named}}}
	}
	for i, parts := range spellHeading().FindAllStringSubmatch(text, -1) {
		names, _, _ := strings.Cut(lists[i+1], ". ")
		list := SpellList{Level: number(parts[2] + parts[3]), Slots: number(parts[4]), PerDay: number(parts[1])}
		list.Innate = list.Level == 0 && !strings.HasPrefix(parts[0], "cantrip")
		for name := range strings.SplitSeq(brackets().ReplaceAllString(names, ""), ",") {
			if name = strings.Trim(name, " .;-•"); name != "" {
				list.Names = append(list.Names, name)
			}
		}
		s.Lists = append(s.Lists, list)
	}
	return s
}
