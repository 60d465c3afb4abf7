package roster

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/houserule-dev/houserule/lang/words"
)

// Resolve lists who a name, a group, all, a family (Wolf *) or a range (Wolf 2-4) stands for. Text that is
// none of these stands for nobody, which is no error.
func (r *Roster) Resolve(text string) (ids []int64, err error) {
	if p, ok := r.Find(text); ok {
		return []int64{p.ID}, nil
	}
	if g := r.Group(text); g >= 0 {
		return r.Groups[g].Members, nil
	}
	if strings.EqualFold(text, "all") || strings.EqualFold(text, "everyone") {
		for _, p := range r.people {
			ids = append(ids, p.ID)
		}
		slices.Sort(ids)
		return ids, nil
	}
	if name, ok := strings.CutSuffix(text, "*"); ok {
		if p, ok := r.Find(name); ok {
			ids = append(ids, p.ID)
		}
		for _, member := range r.family(name) {
			ids = append(ids, member.id)
		}
		return ids, nil
	}
	return r.inRange(text)
}

var numberRange = words.Pattern(`^(.+) (\d{1,9}) ?[-–—] ?(\d{1,9})$`)

func (r *Roster) inRange(text string) (ids []int64, err error) {
	if !strings.ContainsAny(text, "-–—") {
		return nil, nil
	}
	match := numberRange().FindStringSubmatch(text)
	if match == nil {
		return nil, nil
	}
	family := r.family(match[1])
	if family == nil {
		return nil, nil
	}
	from, _ := strconv.ParseInt(match[2], 10, 64)
	to, _ := strconv.ParseInt(match[3], 10, 64)
	for _, member := range family {
		if from <= member.number && member.number <= to {
			ids = append(ids, member.id)
		}
	}
	lowest, highest := family[0].number, family[len(family)-1].number
	if ids == nil || to > highest {
		return nil, fmt.Errorf("%s is not a range at this table; the numbers run from %d to %d", text, lowest, highest)
	}
	return ids, nil
}

// Prefixed lists those whose name starts with text. Part of a number is no prefix: Soldier 1 is never Soldier 10.
// The caller must not change the list.
func (r *Roster) Prefixed(text string) []*Person {
	key := words.Fold(text)
	if key == "" {
		return nil
	}
	people := r.withKeyPrefix(key)
	if !isDigit(key[len(key)-1]) {
		return people
	}
	return slices.DeleteFunc(slices.Clone(people), func(p *Person) bool { return len(p.key) > len(key) && isDigit(p.key[len(key)]) })
}

func (r *Roster) withKeyPrefix(prefix string) []*Person {
	from, _ := r.search(prefix)
	to, _ := r.search(prefix + string(unicode.MaxRune))
	return r.people[from:to]
}

type numbered struct{ number, id int64 }

// family lists Soldier 1, Soldier 2 and so on, in order.
func (r *Roster) family(name string) (members []numbered) {
	prefix := words.Fold(name) + " "
	for _, p := range r.withKeyPrefix(prefix) {
		number, err := strconv.ParseInt(p.key[len(prefix):], 10, 48)
		if err == nil {
			members = append(members, numbered{number, p.ID})
		}
	}
	slices.SortFunc(members, func(a, b numbered) int { return cmp.Compare(a.number, b.number) })
	return members
}

var numberAfterName = words.Pattern(`^ ?#\d|^ \d+$`)

// HasNamesakes reports whether a character or group has this name with a number after it: Wolf 2 or Wolf #2.
func (r *Roster) HasNamesakes(name string) bool {
	key := words.Fold(name)
	isNamesake := func(other string) bool {
		rest, found := strings.CutPrefix(other, key)
		return found && numberAfterName().MatchString(rest)
	}
	return slices.ContainsFunc(r.withKeyPrefix(key), func(p *Person) bool { return isNamesake(p.key) }) ||
		slices.ContainsFunc(r.Groups, func(g Group) bool { return isNamesake(words.Fold(g.Name)) })
}

// Highest is the highest number in use in a family, or 0.
func (r *Roster) Highest(family string) int64 {
	members := r.family(family)
	if members == nil {
		return 0
	}
	return members[len(members)-1].number
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
