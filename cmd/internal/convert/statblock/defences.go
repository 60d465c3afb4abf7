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

var (
	conditionName = words.Pattern(`^(?:blinded|charmed|deafened|exhaustion|frightened|grappled|incapacitated|invisible|paralyzed|petrified|poisoned|prone|restrained|stunned|unconscious)$`)
	otherSpelling = strings.NewReplacer("non-magical", "nonmagical", "non magical", "nonmagical", "exhausted", "exhaustion", "paralysed", "paralyzed")
	separator     = words.Pattern(`,? and |, ?| or `)
	// A limit binds the physical types just before it, even where only a comma parts those from the rest.
	limited = words.Pattern(`((?:(?:bludgeoning|piercing|slashing)(?:,? and |,? or |,? ?))+)(?:damage )?((?:from|that) .*)$|(?:damage from )?(nonmagical.*)$`)
	mundane = words.Pattern(`^(?:(?:damage|from|nonmagical|weapons?|attacks?|that|is|are|aren't|isn't|not|made|with|non-?|silver(?:ed)?|adamantine|` +
		`bludgeoning|piercing|slashing|and|or)[ ,/]*)+$`)
)

// ReadDefences reads a line such as "cold; bludgeoning, piercing, and slashing from nonmagical attacks".
func ReadDefences(line string) Defences {
	d := Defences{Types: map[Limit][]string{}}
	for clause := range strings.SplitSeq(otherSpelling.Replace(strings.ToLower(plain(line))), ";") {
		clause = strings.Trim(clause, " .")
		if at := limited().FindStringIndex(clause); at != nil {
			d.readLimited(clause[at[0]:])
			clause = clause[:at[0]]
		}
		d.readList(clause)
	}
	return d
}

func (d *Defences) readLimited(clause string) {
	if !mundane().MatchString(clause) || !strings.Contains(clause, "nonmagical") {
		d.Others = append(d.Others, clause)
		return
	}
	limit := Nonmagical
	switch {
	case strings.Contains(clause, "silver"):
		limit = Silvered
	case strings.Contains(clause, "adamantine"):
		limit = Adamantine
	}
	types := typeName().FindAllString(clause, -1)
	if types == nil {
		types = []string{"bludgeoning", "piercing", "slashing"}
	}
	d.add(limit, types...)
}

func (d *Defences) readList(list string) {
	entries := separator().Split(list, -1)
	for i, entry := range entries {
		entry = strings.TrimSuffix(strings.TrimSpace(entry), " damage")
		switch {
		case slices.Contains([]string{"", "-", "—", "none"}, entry):
		case typeName().FindString(entry) == entry:
			d.add(Always, entry)
		case conditionName().MatchString(entry):
			d.Conditions = append(d.Conditions, entry)
		case strings.Count(entry, "(") > strings.Count(entry, ")"): // what follows is an aside, and no defence
			d.Others = append(d.Others, strings.Join(entries[i:], ", "))
			return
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
