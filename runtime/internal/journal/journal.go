// Package journal owns what a table remembers: the current state as parts, and an entry for every command. It
// is kept in memory or in a campaign file.
//
// Entries are only ever added. They hold outcomes, so taking one back never depends on the rules.
package journal

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// The parts that the journal knows by name. The head's field "last" is the highest ID in use.
const (
	HeadPart  = "head"
	RulesPart = "rules"
)

// Kind tells what an Entry records.
type Kind string

// The kinds.
const (
	// A Step is a command that changed the game. Steps are what the log numbers.
	Step Kind = "step"
	// An Amendment moves the table from one chain of steps to a corrected one.
	Amendment Kind = "amendment"
	// A Remark is a note or a roll: it is in the log, but undo passes it by.
	Remark Kind = "remark"
)

// An Entry is one command. Its fields are the campaign format.
type Entry struct {
	ID   int64 `json:"id"`
	Kind Kind  `json:"kind"`
	// Number is the step's number, or for an amendment that of the last step.
	Number int `json:"number,omitzero"`
	// Previous is where undo goes from here. Basis is the entry before it in the log, which differs only for an
	// amendment. Place is the ID of the entry whose place it has among the remarks.
	Previous int64 `json:"previous,omitzero"`
	Basis    int64 `json:"basis,omitzero"`
	Place    int64 `json:"place"`

	Line string `json:"line"`
	// Record is what the command did. Reply and Why are set only where they cannot be told from it, as in every
	// entry of format 1.
	Record event.Record `json:"record,omitzero"`
	Reply  string       `json:"reply,omitzero"`
	Why    string       `json:"why,omitzero"`
	Forced bool         `json:"forced,omitzero"`
	// Script or Roster is what an import held, and Faces the dice as low, high and face. An amendment replays them.
	Script []Line     `json:"script,omitzero"`
	Roster string     `json:"roster,omitzero"`
	Faces  [][3]int64 `json:"faces,omitzero"`
	// Answers is what the command waited for, and Settled the open questions that it answered. An amendment keeps both.
	Answers []Answer  `json:"answers,omitzero"`
	Settled []Settled `json:"settled,omitzero"`
	// Rules is the rules part that a step was played by. It is nil in an entry from before format 3.
	Rules json.RawMessage `json:"-"`
	// Lost marks the stand-in for a damaged entry.
	Lost bool `json:"-"`

	Before state.Parts `json:"before,omitzero"`
	After  state.Parts `json:"after,omitzero"`
}

// A Line is a command from a file, and where in the file it came from.
type Line struct {
	Where string `json:"where"`
	Text  string `json:"text"`
}

// An Answer is one that a command waited for, as it was typed after choose.
type Answer struct {
	// Asked is the address of the block that asked Who.
	Asked  string `json:"asked,omitzero"`
	Who    string `json:"who,omitzero"`
	Text   string `json:"text"`
	Forced bool   `json:"forced,omitzero"`
	// Dice is the faces that were typed just before it, if any were. An entry has those among its Faces.
	Dice []int64 `json:"dice,omitzero"`
}

// Settled is an open question that has been answered. Step is the Place of the step that asked, or 0 if that is unknown.
type Settled struct {
	Who    string `json:"who"`
	Choice string `json:"choice"`
	Step   int64  `json:"step,omitzero"`
}

// Is reports whether another question may be the same one.
func (s Settled) Is(other Settled) bool {
	return s.Who == other.Who && s.Choice == other.Choice && (s.Step == 0 || s.Step == other.Step)
}

// Pending is all that is stored of a command that waits. The rest comes of playing it again.
type Pending struct {
	Line    string   `json:"line"`
	Script  []Line   `json:"script,omitzero"`
	Roster  string   `json:"roster,omitzero"`
	Answers []Answer `json:"answers,omitzero"`
	// Dice is the faces that have been typed since the last answer, if any have.
	Dice []int64 `json:"dice,omitzero"`
}

// A Store keeps entries and parts.
type Store interface {
	// Entry reads an entry. The error for a damaged one is ErrLost.
	Entry(id int64) (*Entry, error)
	// Remarks lists the remarks that come after an ID, in no order, with a stand-in for each that is damaged.
	Remarks(after int64) ([]*Entry, error)
	// Commit adds entries and changes parts, all or not at all. total is how many parts there then are.
	Commit(entries []*Entry, parts state.Parts, total int) error
	// IsAt reports whether commits are being kept in the file at a path.
	IsAt(path string) bool
	Close() error
}

// Memory is the Store of a table that is not saved. It has no use for parts, since the table holds them too.
type Memory map[int64]*Entry

// Entry implements Store.
func (m Memory) Entry(id int64) (*Entry, error) {
	if m[id] == nil {
		return nil, fmt.Errorf("the log has no entry %d", id)
	}
	return m[id], nil
}

// Remarks implements Store.
func (m Memory) Remarks(after int64) (remarks []*Entry, _ error) {
	for id := after + 1; m[id] != nil; id++ {
		if m[id].Kind == Remark {
			remarks = append(remarks, m[id])
		}
	}
	return remarks, nil
}

// Commit implements Store.
func (m Memory) Commit(entries []*Entry, _ state.Parts, _ int) error {
	for _, e := range entries {
		m[e.ID] = e
	}
	return nil
}

// IsAt implements Store.
func (Memory) IsAt(string) bool { return false }

// Close implements Store.
func (Memory) Close() error { return nil }

// ErrLost says that an entry is damaged or missing. The rest of the campaign does not depend on it.
var ErrLost = errors.New("an entry that this needs is damaged; the table and the other entries are sound, and save FILE copies them to a new file")

func standIn(id int64, kind Kind) *Entry {
	return &Entry{ID: id, Kind: kind, Place: id, Line: "(this entry is damaged)", Lost: true}
}

// EntryOrStandIn reads the entry that ends with step number. In place of a lost one it gives one that is fit only
// for listing, and whose Basis is a guess: the latest sound entry before it with a lower number.
func EntryOrStandIn(s Store, id int64, number int) (*Entry, error) {
	e, err := s.Entry(id)
	if !errors.Is(err, ErrLost) {
		return e, err
	}
	e = standIn(id, Step)
	e.Number = number
	for earlier := id - 1; earlier > 0 && e.Basis == 0; earlier-- {
		candidate, err := s.Entry(earlier)
		switch {
		case errors.Is(err, ErrLost):
		case err != nil:
			return nil, err
		case candidate.Kind != Remark && candidate.Number < number:
			e.Basis = earlier
		}
	}
	return e, nil
}

// Copy fills a new store with some parts and the entries of another up to last. It leaves out and counts those that
// cannot be read, for whatever reason, since this is how a table is rescued from a failing file.
func Copy(to, from Store, last int64, parts state.Parts) (lost int, err error) {
	var entries []*Entry
	for id := int64(1); id <= last; id++ {
		e, err := from.Entry(id)
		if err != nil {
			lost++
			continue
		}
		entries = append(entries, e)
	}
	return lost, to.Commit(entries, parts, len(parts))
}
