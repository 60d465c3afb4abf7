package state

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/roster"
)

// Parts is a state, or a change to one, as separately stored pieces, so that storing a command costs as much as
// the command changed. In a change, a piece that is Absent has been removed.
type Parts map[string]json.RawMessage

// Absent reports whether a piece stands for one that does not exist.
func Absent(piece json.RawMessage) bool { return len(piece) == 0 || string(piece) == "null" }

// Patch applies a change.
func (p Parts) Patch(change Parts) {
	for name, data := range change {
		if Absent(data) {
			delete(p, name)
		} else {
			p[name] = data
		}
	}
}

// Difference keeps the pieces of a change that really change something, and gives what they were.
func (p Parts) Difference(change Parts) (before, after Parts) {
	before, after = Parts{}, Parts{}
	for name, data := range change {
		if !bytes.Equal(p[name], data) {
			before[name] = p[name]
			after[name] = data
		}
	}
	return before, after
}

// ErrDamaged says that stored parts do not make a state.
var ErrDamaged = errors.New("the campaign is damaged; restore it from a copy (this file has been left as it is)")

const (
	characterPart = "character "
	sharedPart    = "shared"
	coinedPart    = "coined"
	standingPart  = "standing"
)

type clockRecord struct {
	Clock      int64 `json:"clock"`
	RoundsFrom int64 `json:"rounds_from"`
	Round      int64 `json:"round"`
	Turn       int   `json:"turn"`
	NextID     int   `json:"next_id"`
}

func (s *State) clock() clockRecord {
	return clockRecord{s.Clock, s.RoundsFrom, s.Fight.Round, s.Fight.Turn, len(s.Characters)}
}

// Encode gives the parts of s that may differ from those of since, or all of them if since is nil.
func (s *State) Encode(rules *model.Ruleset, since *State) Parts {
	parts, all := Parts{}, since == nil
	if all {
		since = new(New())
	}
	if all || s.clock() != since.clock() {
		parts["clock"] = Marshal(s.clock())
	}
	if all || !same(s.Fight.Order, since.Fight.Order) {
		parts["order"] = Marshal(append([]Place{}, s.Fight.Order...))
	}
	if all || !same(s.Roster.Groups, since.Roster.Groups) {
		parts["groups"] = Marshal(append([]roster.Group{}, s.Roster.Groups...))
	}
	coined := s.Roster.Coined
	if !coined.Equal(since.Roster.Coined) {
		parts[coinedPart] = Marshal(coined)
	}
	if all || !same(s.Questions, since.Questions) {
		parts["questions"] = s.encodeQuestions(rules)
	}
	if !same(s.Standing, since.Standing) {
		parts[standingPart] = nil
		if s.Standing != nil {
			parts[standingPart] = Marshal(s.Standing)
		}
	}
	if s.Shared != since.Shared && s.Shared != nil {
		parts[sharedPart] = encodeCharacter(s.Shared, rules)
	}
	for _, id := range Changed(s, since) {
		name := characterPart + strconv.FormatInt(id, 10)
		parts[name] = nil
		if s.Character(id) != nil {
			parts[name] = encodeCharacter(s.Character(id), rules)
		}
	}
	return parts
}

func same[T any](a, b []T) bool { return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0]) }

// An Arrival is a character just decoded, with the stats for which it had a value. The engine makes it whole.
type Arrival struct {
	ID    int64
	Given []bool
	// Fired names the thresholds that had fired. If it is nil, all that are true count as having done so.
	Fired []string
}

// Decode returns s with some parts replaced. Parts that are not a State's are ignored.
func (s State) Decode(rules *model.Ruleset, parts Parts) (_ State, arrivals []Arrival, err error) {
	clock, groups, coined := s.clock(), s.Roster.Groups, s.Roster.Coined
	err = errors.Join(
		decodePart(parts, "order", &s.Fight.Order), decodePart(parts, "groups", &groups), decodePart(parts, "clock", &clock),
		decodePart(parts, coinedPart, &coined), decodePart(parts, standingPart, &s.Standing),
	)
	if err != nil || clock.NextID < 1 || clock.NextID > 1<<26 || clock.Round != 0 && (clock.Turn < 0 || clock.Turn >= len(s.Fight.Order)) {
		return s, nil, ErrDamaged
	}
	s.Clock, s.RoundsFrom, s.Fight.Round, s.Fight.Turn = clock.Clock, clock.RoundsFrom, clock.Round, clock.Turn
	old := s
	s.Characters = make([]*Character, clock.NextID)
	copy(s.Characters, old.Characters)
	arrivals, err = s.decodeCharacters(rules, parts)
	if err != nil {
		return s, nil, err
	}
	s.Roster = s.Roster.Grouped(groups)
	if slices.ContainsFunc(Changed(&s, &old), func(id int64) bool {
		return s.Character(id) == nil || old.Character(id) == nil || s.Name(id) != old.Name(id)
	}) {
		var people []roster.Person
		for _, id := range s.Everyone() {
			people = append(people, roster.Person{ID: id, Name: s.Name(id)})
		}
		s.Roster = roster.New(people, groups)
	}
	s.Roster = s.Roster.Coining(coined)
	data, ok := parts["questions"]
	if ok {
		err = s.decodeQuestions(data, rules)
	}
	if err != nil {
		return s, nil, ErrDamaged
	}
	return s, arrivals, nil
}

// decodePart replaces a value, if the parts have anything to say of it. It writes into no memory of the old one.
func decodePart[T any](parts Parts, name string, value *T) error {
	data, changed := parts[name]
	if changed {
		*value = *new(T)
	}
	if Absent(data) {
		return nil
	}
	return json.Unmarshal(data, value)
}

// decodeShared also gives a table its shared values for the first time, if the rules have any.
func (s *State) decodeShared(rules *model.Ruleset, parts Parts) (arrivals []Arrival, err error) {
	data, changed := parts[sharedPart]
	if !changed && s.Shared != nil {
		return nil, nil
	}
	s.Shared = nil
	if Absent(data) {
		isShared := func(t *model.Threshold) bool { return t.Shared }
		if rules.Schema.SharedStats() == nil && !slices.ContainsFunc(rules.Thresholds, isShared) {
			return nil, nil
		}
		data = Marshal(characterRecord{Name: sharedPart, Fired: []string{}})
	}
	var arrival Arrival
	s.Shared, arrival, err = decodeCharacter(formula.Shared, data, rules)
	return []Arrival{arrival}, err
}

func (s *State) decodeCharacters(rules *model.Ruleset, parts Parts) (arrivals []Arrival, err error) {
	arrivals, err = s.decodeShared(rules, parts)
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		digits, isCharacter := strings.CutPrefix(name, characterPart)
		id, _ := strconv.ParseInt(digits, 10, 64)
		known := id > 0 && id < int64(len(s.Characters))
		switch {
		case !isCharacter, Absent(parts[name]) && !known:
		case !known:
			return nil, ErrDamaged
		case Absent(parts[name]):
			s.Characters[id] = nil
		default:
			var arrival Arrival
			s.Characters[id], arrival, err = decodeCharacter(id, parts[name], rules)
			if err != nil {
				return nil, err
			}
			arrivals = append(arrivals, arrival)
		}
	}
	return arrivals, nil
}
