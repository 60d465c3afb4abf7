package suggest

import (
	"strconv"
	"strings"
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
