package formula

import (
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/words"
)

// A Value is immutable and means something only together with its Type. The zero Value is 0, false, empty
// text, the empty list and nil.
type Value struct {
	// N is a number or numerator, 1 for true, a character's id, a member's position from 1, or milliseconds.
	N    int64
	more *more
}

type more struct {
	denominator int64
	text        string
	list        []Value
	until       Until
}

// MaxList is the most entries in a list.
const MaxList = 100_000

// Int is a whole number.
func Int(n int64) Value { return Value{N: n} }

// Bool is a flag.
func Bool(b bool) Value {
	if b {
		return Value{N: 1}
	}
	return Value{}
}

// Nth is the member at position i of a set.
func Nth(i int) Value { return Value{N: int64(i) + 1} }

// String is a text.
func String(text string) Value {
	if text == "" {
		return Value{}
	}
	return Value{more: &more{text: text}}
}

// List is a list. The caller gives up the slice.
func List(entries []Value) Value {
	if len(entries) == 0 {
		return Value{}
	}
	return Value{more: &more{list: slices.Clip(entries)}}
}

// True reads a flag.
func (v Value) True() bool { return v.N != 0 }

// Index is a member's position in its set, or -1 for nil.
func (v Value) Index() int { return int(v.N) - 1 }

// Text reads a text.
func (v Value) Text() string {
	if v.more == nil {
		return ""
	}
	return v.more.text
}

// List reads a list, which the caller must not change.
func (v Value) List() []Value {
	if v.more == nil {
		return nil
	}
	return v.more.list
}

// Equal compares two values of one type.
func (v Value) Equal(w Value) bool {
	return v == w || v.N == w.N && v.more != nil && w.more != nil && v.more.equal(w.more)
}

func (m *more) equal(o *more) bool {
	return m.denominator == o.denominator && m.text == o.text && m.until == o.until &&
		slices.EqualFunc(m.list, o.list, Value.Equal)
}

// Contains reports whether the list v holds entry.
func (v Value) Contains(entry Value) bool { return slices.ContainsFunc(v.List(), entry.Equal) }

// Show words a value for a person. who gives the name of a character.
func (s *Schema) Show(v Value, t Type, who func(id int64) string) string {
	switch {
	case t.List:
		entries := make([]string, len(v.List()))
		for i, entry := range v.List() {
			entries[i] = s.Show(entry, t.Elem(), who)
		}
		if len(entries) == 0 {
			return "none"
		}
		return strings.Join(entries, ", ")
	case t.Kind == Flag:
		return strconv.FormatBool(v.True())
	case t.Kind == Text, t.Kind == Dice && v.Text() != "":
		return v.Text()
	case t.Kind == Duration:
		return s.showDuration(v, who)
	case t.Kind == Character && v.N == 0:
		return "nobody"
	case t.Kind == Character:
		return who(v.N)
	case t.Kind == Name && v.N == 0, t.Kind == Nothing, t.Kind == Dice:
		return "none"
	case t.Kind == Name && t.Set == s.Stats:
		return words.Spoken(t.Set.NameOf(v))
	case t.Kind == Name:
		return words.Spaced(t.Set.NameOf(v))
	case v.Denominator() == 1:
		return strconv.FormatInt(v.N, 10)
	case 1_000_000%v.Denominator() == 0:
		return strconv.FormatFloat(v.Float(), 'f', -1, 64)
	}
	return strconv.FormatInt(v.N, 10) + "/" + strconv.FormatInt(v.Denominator(), 10)
}
