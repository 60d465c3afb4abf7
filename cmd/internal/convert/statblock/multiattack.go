package statblock

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/words"
)

var (
	counts = map[string]int{"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8}
	// A share is "two with its claws", "one to constrict" or "two claw attacks", up to the next share.
	share = words.Pattern(`\b(one|two|three|four|five|six|seven|eight|[1-8])\b`)
	// What comes after one of these is another routine, which the GM may pick instead.
	alternative = words.Pattern(`(?:,|-)? ?\bor (?:it )?(?:makes |uses |one |two |three |four )`)
	sentenceEnd = words.Pattern(`\.(?: |$)`)
	makes       = words.Pattern(`\b(?:makes?|attacks) `)
	unsure      = words.Pattern(`\b(?:or|if|can|uses?|either|only|each|alternatively|form|as many)\b|\. .`)
)

// IsMultiattack reports whether a feature is an action of several attacks.
func (f Feature) IsMultiattack() bool {
	return strings.HasPrefix(strings.ToLower(f.Name), "multiattack")
}

// Routine reads a Multiattack as the attacks that it makes, in order. Of several routines it gives the first that
// the monster has the attacks for. whole is set if the action says no more than that.
func (f Feature) Routine(attacks []Attack) (routine []Attack, whole bool) {
	text := strings.ToLower(f.Text)
	for _, sentence := range sentenceEnd().Split(text, -1) {
		verb := makes().FindStringIndex(sentence)
		if verb == nil {
			continue
		}
		for _, option := range options(sentence[verb[1]:]) {
			routine, named := readRoutine(option, attacks)
			if len(routine) > 1 {
				return routine, named && !unsure().MatchString(text) && !strings.Contains(f.Name, "(")
			}
		}
	}
	return nil, false
}

func options(sentence string) (all []string) {
	from := 0
	for _, at := range alternative().FindAllStringIndex(sentence, -1) {
		all = append(all, sentence[from:at[0]])
		from = at[0]
	}
	return append(all, sentence[from:])
}

// readRoutine reads one routine. named is set if it says which attack each one is.
func readRoutine(text string, attacks []Attack) (routine []Attack, named bool) {
	if different().MatchString(text) && len(attacks) > 1 {
		return attacks[:2], false
	}
	starts := share().FindAllStringIndex(text, -1)
	total, missing := 0, false
	for i, at := range starts {
		end := len(text)
		if i+1 < len(starts) {
			end = starts[i+1][0]
		}
		count := max(counts[text[at[0]:at[1]]], number(text[at[0]:at[1]]))
		attack, found := attackNamed(text[at[1]:end], attacks)
		switch {
		case found:
			routine = append(routine, slices.Repeat([]Attack{attack}, count)...)
		case i == 0 && anyAttacks().MatchString(text[at[1]:end]):
			total = count
		default:
			missing = true
		}
	}
	if routine != nil || missing {
		return routine, !missing && (total == 0 || total == len(routine))
	}
	return unnamedRoutine(text, total, attacks), len(attacks) == 1
}

var (
	anyAttacks = words.Pattern(`^ (?:melee |ranged |weapon )*attacks`)
	different  = words.Pattern(`^two (?:melee )?attacks, (?:only one of which|each one with a different)`)
)

// unnamedRoutine picks for "two melee attacks": the first that fits.
func unnamedRoutine(text string, count int, attacks []Attack) []Attack {
	ranged := strings.Contains(text, "ranged") && !strings.Contains(text, "melee")
	fitting := slices.DeleteFunc(slices.Clone(attacks), func(a Attack) bool { return a.Ranged != ranged })
	if len(fitting) == 0 {
		return nil
	}
	return slices.Repeat(fitting[:1], count)
}

// attackNamed finds the attack that some words name first, in the singular or the plural.
func attackNamed(text string, attacks []Attack) (named Attack, found bool) {
	first := len(text)
	for _, a := range attacks {
		at := strings.Index(text, " "+strings.TrimSuffix(strings.ToLower(a.Name), "s"))
		if at >= 0 && (at < first || at == first && len(a.Name) > len(named.Name)) {
			first, named, found = at, a, true
		}
	}
	return named, found
}
