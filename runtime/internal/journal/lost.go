package journal

import (
	"errors"

	"github.com/houserule-dev/houserule/runtime/internal/state"
)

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
