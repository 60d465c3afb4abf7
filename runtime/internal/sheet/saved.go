package sheet

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/json"
	"errors"
	"hash/crc32"
	"io"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// Saved is what export puts at the end of a row: the character exactly, and a checksum of each cell before it. The
// character is restored from it, so that no rule runs twice, and then the cells that were edited since are applied.
//
// People keep their sheets. A field can be added; changing one needs a new savedVersion.
type Saved struct {
	Name      string       `json:"name"`
	Character state.Parcel `json:"character"`
	Groups    []Membership `json:"groups,omitempty"`
	// Sums is by squeezed heading, and leaves out the empty cells.
	Sums map[string]uint32 `json:"sums"`
}

// A Membership puts a character in a group. Rank orders the groups, and Place the members of one.
type Membership struct {
	Name  string `json:"name"`
	Rank  int    `json:"rank,omitzero"`
	Place int    `json:"place,omitzero"`
}

const (
	savedHeading = "houserule data"
	savedVersion = "v1:"
)

var errSaved = errors.New("this is not as export wrote it, or is from a newer version; empty the cell to import the rest of the row without it")

// sum is 0 for an empty cell. It passes over what a spreadsheet or an encoding may change: spaces, and the
// apostrophe that marks text.
func sum(cell string) uint32 {
	plain, _ := words.Decode([]byte(cell)) // cells are text already
	return crc32.ChecksumIEEE([]byte(strings.TrimLeft(oneLine(plain), "'")))
}

// unchanged reports whether a cell is as export wrote it. s may be nil.
func (s *Saved) unchanged(c column, cell string) bool {
	return s != nil && s.Sums[squeezed(c.heading)] == sum(cell)
}

// pack makes one word of a Saved. A compressor is costly to make, so the rows share one.
func (s *Saved) pack(compressor *zlib.Writer) string {
	var packed bytes.Buffer
	compressor.Reset(&packed)
	_, _ = compressor.Write(state.Marshal(s)) // to memory
	_ = compressor.Close()
	return savedVersion + base64.StdEncoding.EncodeToString(packed.Bytes())
}

// saved unpacks what a row has under savedHeading, or gives nil. A long one goes on through several columns.
func (r *reader) saved(row Row) (*Saved, error) {
	var whole strings.Builder
	for i, c := range r.columns {
		if c.kind == savedColumn && i < len(row.Cells) {
			whole.WriteString(strings.TrimPrefix(row.Cells[i], "'"))
		}
	}
	if whole.Len() == 0 {
		return nil, nil //nolint:nilnil // most rows have none
	}
	packed, known := strings.CutPrefix(whole.String(), savedVersion)
	unpacker, err := zlib.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(packed)))
	if !known || err != nil {
		return nil, errSaved
	}
	data, err := io.ReadAll(io.LimitReader(unpacker, int64(mostSaved-r.unpacked)))
	r.unpacked += len(data)
	if r.unpacked == mostSaved {
		return nil, errBigSaved
	}
	var saved Saved
	err = errors.Join(err, json.Unmarshal(data, &saved))
	if err != nil {
		return nil, errSaved
	}
	return &saved, nil
}

// exportedRows gives the rows of an open table, with their figures, for an unedited cell in which export wrote only
// their names. s may be nil.
func (r *reader) exportedRows(s *Saved, c column, cell string) (rows formula.Value, found bool) {
	if c.kind != statColumn || blank(cell) || !s.unchanged(c, cell) {
		return rows, false
	}
	t := r.rules.Stats[c.index].Type
	if t.Kind != formula.Name || !t.Set.Open {
		return rows, false
	}
	character, arrival, err := s.Character.Open(0, 0, nil, r.rules)
	if err != nil {
		return rows, false
	}
	return character.Base[c.index], arrival.Given[c.index]
}

const mostSaved = 64 << 20

var errBigSaved = errors.New("the sheet unpacks to over the limit of 64 MiB; split it up")
