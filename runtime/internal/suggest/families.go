package suggest

import (
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/view"
)

// A family is those who share a name but for its number. Most are one character, and a group is one too.
type family struct {
	name    string
	keys    []string
	members []relative
}

type relative struct {
	name   string
	number int64 // or -1
	who    []int64
}

// familiesAt sorts the characters and groups at a table by name.
func familiesAt(t *Table) (families []*family) {
	byName := map[string]*family{}
	add := func(name string, who []int64) {
		stem := strings.TrimRight(name, "0123456789")
		number, err := strconv.ParseInt(name[len(stem):], 10, 48)
		stem = strings.TrimRight(stem, " #")
		if err != nil || stem == "" {
			stem, number = name, -1
		}
		if byName[stem] == nil {
			byName[stem] = &family{name: stem, keys: keysOf(stem)}
			families = append(families, byName[stem])
		}
		byName[stem].members = append(byName[stem].members, relative{name, number, who})
	}
	for _, id := range t.State.Everyone() {
		add(t.State.Name(id), []int64{id})
	}
	for _, g := range t.State.Roster.Groups {
		add(g.Name, g.Members)
	}
	return families
}

// isShortenedTo reports whether some letters start a word of the name, and follow each other in it: gs, bc, s.
func (f *family) isShortenedTo(letters string) bool {
	for i, key := range f.keys {
		if key[0] == letters[0] && holdsInOrder(strings.Join(f.keys[i:], ""), letters) {
			return true
		}
	}
	return false
}

func (f *family) numbered(low, high int64) (members []relative) {
	for _, r := range f.members {
		if low <= r.number && r.number <= high {
			members = append(members, r)
		}
	}
	return members
}

// A side is the party, or everyone else.
type side struct {
	words []string
	text  string // as a command spells it
	who   []int64
}

// findSides gives the party and then its foes, or nil. Until there is such a group, those who have no number are
// taken to be in it, if they are few.
func (v *vocabulary) findSides() []side {
	const largestParty = 8
	party := side{words: friends}
	group := v.State.Roster.Group(view.Party)
	if group >= 0 {
		party.text, party.who = view.Party, v.State.Roster.Groups[group].Members
	} else {
		party.who = slices.DeleteFunc(slices.Clone(v.State.Everyone()), func(id int64) bool { return endsWithDigit(v.State.Name(id)) })
		if len(party.who) > largestParty {
			return nil
		}
		party.text = v.listed(party.who)
	}
	others := slices.DeleteFunc(slices.Clone(v.State.Everyone()), func(id int64) bool { return slices.Contains(party.who, id) })
	if len(party.who) == 0 || len(others) == 0 {
		return nil
	}
	return []side{party, {foes, "all but " + party.text, others}}
}

func (v *vocabulary) isFriend(id int64) bool { return slices.Contains(v.sides[0].who, id) }

// noSuchDie starts what looks like dice, though none is made with so few faces.
var noSuchDie = words.Pattern(`^d[123]\b`)

// separateInitials takes d2 for Drone 2, where there is one.
func (v *vocabulary) separateInitials(tokens []*token) (separated []*token) {
	for _, t := range tokens {
		isMeant := func(f *family) bool { return f.isShortenedTo("d") && f.numbered(1, 3) != nil }
		if !noSuchDie().MatchString(t.key) || !slices.ContainsFunc(v.families, isMeant) {
			separated = append(separated, t)
			continue
		}
		separated = append(separated, &token{text: t.text[:1], key: "d", from: t.from, to: t.from + 1, glued: t.glued, isWord: true})
		for _, rest := range scan(t.text[1:]) {
			rest.glued = rest.glued || rest.from == 0
			rest.from += t.from + 1
			rest.to += t.from + 1
			separated = append(separated, rest)
		}
	}
	return separated
}
