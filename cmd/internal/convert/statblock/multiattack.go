package statblock

import (
	"cmp"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/words"
)

// IsMultiattack reports whether a feature is an action of several attacks.
func (f Feature) IsMultiattack() bool {
	return strings.HasPrefix(strings.Join(wordsOf(f.Name), ""), "multiattack")
}

// A Routine is how many times a multiattack makes each attack, by the attack's name.
type Routine map[string]int

var (
	// A sentence with one of these changes a routine, or holds only at times. It gives none of its own.
	aside = words.Pattern(`^(?:for each|each|on|after|only)\b|\b(?:substitute|forgo|can'?t|cannot|in place of|instead of|as many|a number of|\dd\d+)\b`)
	// The words from one of these on are such an aside too.
	trailingAside = words.Pattern(`\b(?:only one of|one of which|no more than|but|if|when|while|unless|(?:and |or )?(?:it )?(?:can |may )?replac\w+|against|each of which)\b.*`)
	ifAble        = words.Pattern(`,? if (?:it (?:can|is)|it's)? ?(?:able|available|possible|it can)\b`)
	asMany        = words.Pattern(`as many ([\w ]+ attacks) as it has (\w+)`)
	presence      = words.Pattern(`(?:can use|uses) its Frightful Presence`)
	ifDrawn       = words.Pattern(`^if it has [^,]* drawn,`)
	goesOn        = words.Pattern(`^ ?(?:\w+ ){0,3}(?:then|also)\b`)
	different     = words.Pattern(`only one of which|each (?:one )?with a different`)
	plainRoutine  = words.Pattern(`\b(?:one|two|three|four|five|six|seven|eight|once|twice|times|\d|melee|weapon|can)\b`)
)

// Routine reads a Multiattack, and gives the strongest of its routines. whole is set if the action says no more than that.
func (m *Monster) Routine(f Feature, attacks []Attack) (best Routine, whole bool) {
	var routines [][]share
	for _, sentence := range sentences(ifAble().ReplaceAllString(m.countHeads(f.Text), "")) {
		p := routineParser{attacks: attacks, once: different().MatchString(sentence)}
		sentence = trailingAside().ReplaceAllString(ifDrawn().ReplaceAllString(sentence, ""), "")
		if before, after, found := strings.Cut(sentence, "any combination of"); found {
			sentence = before + strings.ReplaceAll(after, " and ", " or ")
		}
		if aside().MatchString(sentence) {
			continue
		}
		read := p.parse(m.tokens(sentence, attacks))
		if len(read) == 1 && len(routines) == 1 && goesOn().MatchString(sentence) && (!strings.Contains(sentence, "can also") || len(read[0]) == 1 && read[0][0].count == 1) {
			routines[0] = append(routines[0], read[0]...)
		} else {
			routines = append(routines, read...)
		}
	}
	most := -1.0
	for _, shares := range routines {
		routine, total := Routine{}, 0.0
		for _, s := range shares {
			strongest := slices.MaxFunc(s.choices, func(a, b Attack) int { return cmp.Compare(a.strength(), b.strength()) })
			routine[strongest.Name] += s.count
			total += float64(s.count) * strongest.strength()
		}
		if total > most {
			best, most = routine, total
		}
	}
	unread := slices.DeleteFunc(m.tokens(presence().ReplaceAllString(f.Text, ""), attacks), func(t token) bool { return t.attacks != nil || m.isSpent(t.word, plainRoutine) })
	return best, len(routines) == 1 && len(unread) == 0 && !strings.Contains(f.Name, "(") && routines[0][0].named
}

// countHeads puts a number in "as many bite attacks as it has heads", from the trait that says how many it starts with.
func (m *Monster) countHeads(text string) string {
	parts := asMany().FindStringSubmatch(text)
	for _, f := range m.Features {
		all := wordsOf(f.Text)
		for i := 2; parts != nil && i < len(all); i++ {
			if all[i-2] == "has" && counts[all[i-1]] > 0 && all[i] == parts[2] {
				return strings.Replace(text, parts[0], all[i-1]+" "+parts[1], 1)
			}
		}
	}
	return text
}

// A token is a word of a multiattack, or the name of an action, which may be several.
type token struct {
	word string
	// attacks holds those that go by that name, and isOther is set for an action that is no attack.
	attacks []Attack
	isOther bool
}

var irregular = strings.NewReplacer("hooves", "hoof", "knives", "knife", "teeth", "tooth", "staves", "staff", "feet", "foot")

// stem makes the singular and the plural of a word alike.
func stem(word string) string {
	return strings.TrimRight(strings.TrimSuffix(irregular.Replace(word), "ies"), "esy")
}

func (m *Monster) tokens(text string, attacks []Attack) (all []token) {
	for rest := wordsOf(text); len(rest) > 0; {
		t, length := token{word: rest[0]}, 0
		for _, f := range m.Features {
			if n := startsWith(rest, brackets().ReplaceAllString(f.Name, "")); n > length && f.Section == Action && !f.IsMultiattack() {
				t.isOther, length = true, n
			}
		}
		for _, a := range attacks {
			if n := startsWith(rest, a.Name); n > 0 && n >= length {
				t, length = token{word: rest[0], attacks: []Attack{a}}, n
			}
		}
		if length == 0 && !m.isSpent(t.word, routineWord) {
			// A part of a name will do: "two sword attacks" for a Flaming Sword or a Longsword.
			t.attacks = slices.DeleteFunc(slices.Clone(attacks), func(a Attack) bool {
				return !slices.ContainsFunc(wordsOf(a.Name), func(part string) bool {
					return len(t.word) > 2 && strings.HasSuffix(stem(part), cmp.Or(stem(t.word), t.word))
				})
			})
		}
		if len(t.attacks) == 0 {
			t.attacks = nil
		}
		all, rest = append(all, t), rest[max(length, 1):]
	}
	return all
}

// startsWith gives the number of words in a name, if some text starts with them.
func startsWith(text []string, name string) int {
	parts := wordsOf(name)
	if len(parts) > len(text) || !slices.EqualFunc(parts, text[:len(parts)], func(a, b string) bool { return stem(a) == stem(b) }) {
		return 0
	}
	return len(parts)
}

var (
	counts = map[string]int{
		"a": 1, "an": 1, "one": 1, "two": 2, "both": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10,
		"1": 1, "2": 2, "3": 3, "4": 4, "5": 5, "6": 6, "once": 1, "twice": 2, "thrice": 3,
	}
	routineWord = words.Pattern(`\b(?:one|two|three|four|five|six|ten|once|twice|times|melee|ranged|weapon|spell|can|may|uses?|using|either|each|any|form|or|in)\b`)
)

// A share is a part of a routine, such as "two with its claws or its tail".
type share struct {
	count   int
	choices []Attack
	// named is unset where "two melee attacks" leaves a choice.
	named bool
}

// A routineParser reads one sentence of a multiattack.
type routineParser struct {
	attacks []Attack
	// once is set if no attack may be made twice.
	once     bool
	routines [][]share
	shares   []share
	// total is the "three attacks" that the shares may go on to name, and kind says whether those are melee or ranged.
	total int
	kind  string
	// count is a number whose attack is yet to come.
	count int
}

func (p *routineParser) parse(tokens []token) [][]share {
	// joint is the "and" or "or" since the last attack.
	joint := ""
	for i, t := range tokens {
		switch count := counts[t.word]; {
		case t.attacks != nil:
			p.name(t.attacks, joint)
			joint = ""
		case t.isOther:
			p.count, joint = 0, "and"
		case count > 0 && isAdverb(tokens[i:]) && joint == "" && len(p.shares) > 0 && !namesNext(tokens[i+1:]):
			p.shares[len(p.shares)-1].count = count // "uses its sling twice"
		case count > 0:
			isListed := joint == "" && len(p.shares) > 0 && (p.total == 0 || p.total == count) && nextJoint(tokens[i:]) == "or"
			if isListed || joint == "or" {
				p.finish()
			}
			p.count = count
		case t.word == "or":
			joint = "or"
		case t.word == "and", t.word == "then":
			joint = cmp.Or(joint, "and")
		case joint == "or" && slices.Contains([]string{"makes", "make", "uses", "attacks", "can"}, t.word) && p.count == 0:
			p.finish()
			joint = ""
		case t.word == "melee", t.word == "ranged":
			p.kind += t.word
		}
		if p.count > 0 && p.total == 0 && endsTotal(tokens[:i+1]) {
			p.total, p.count, joint = p.count, 0, ""
		}
	}
	p.finish()
	return p.routines
}

// nextJoint tells whether a list, whose commas say nothing, adds its entries together or chooses among them.
func nextJoint(tokens []token) string {
	for _, t := range tokens {
		if t.word == "and" || t.word == "or" {
			return t.word
		}
	}
	return ""
}

// isAdverb reports whether a count is one such as "twice" or "three times".
func isAdverb(tokens []token) bool {
	return strings.HasSuffix(tokens[0].word, "ce") || len(tokens) > 1 && tokens[1].word == "times"
}

func namesNext(tokens []token) bool {
	return slices.ContainsFunc(tokens[:min(2, len(tokens))], func(t token) bool { return t.word == "with" })
}

// endsTotal reports whether some tokens end by counting attacks without naming them: "two melee attacks", "attacks twice".
func endsTotal(tokens []token) bool {
	var tail []string
	for _, t := range tokens[max(0, len(tokens)-5):] {
		tail = append(tail, t.word)
	}
	return unnamedCount().MatchString(strings.Join(tail, " "))
}

var unnamedCount = words.Pattern(`\b(?:two|three|four|five|six|seven|eight|nine|ten|\d) (?:melee |ranged |or |weapon |spell )*attacks$|one (?:melee|ranged) attack$|attacks? (?:twice|\w+ times)$`)

func (p *routineParser) name(attacks []Attack, joint string) {
	if last := len(p.shares) - 1; last >= 0 && p.count == 0 && joint != "and" {
		p.shares[last].choices = slices.Concat(p.shares[last].choices, attacks)
	} else {
		p.shares = append(p.shares, share{p.count, attacks, true})
	}
	p.count = 0
}

// finish ends a routine. Attacks that have no count of their own share what is left of the total.
func (p *routineParser) finish() {
	if len(p.shares) > 1 && p.shares[0].count == 0 && p.shares[1].count > 0 {
		p.shares[0].count = max(1, p.total) // "four attacks with its tendrils and one with its bite"
	}
	left, uncounted := p.total, []int(nil)
	for i, s := range p.shares {
		left -= s.count
		if s.count == 0 {
			uncounted = append(uncounted, i)
		}
	}
	for n, i := range uncounted {
		p.shares[i].count = max(1, left/(len(uncounted)-n))
		left -= p.shares[i].count
	}
	fitting := slices.DeleteFunc(slices.Clone(p.attacks), func(a Attack) bool { return a.Ranged != (p.kind == "ranged") })
	if len(fitting) == 0 {
		fitting = slices.Clone(p.attacks)
	}
	slices.SortStableFunc(fitting, func(a, b Attack) int { return cmp.Compare(b.strength(), a.strength()) })
	switch {
	case left < 1 || len(fitting) == 0 || len(p.shares) > 0 || p.count > 1: // the last counts an attack that it lacks
	case p.once && len(fitting) > 1:
		p.shares = []share{{1, fitting[:1], false}, {left - 1, fitting[1:], false}}
	default:
		p.shares = []share{{left, fitting, len(fitting) == 1}}
	}
	if p.shares != nil {
		p.routines = append(p.routines, p.shares)
	}
	p.shares, p.total, p.kind = nil, 0, ""
}
