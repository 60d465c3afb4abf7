package journal

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"database/sql"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io"
	"net/url"
	"path/filepath"
	"strings"
	"sync"

	"modernc.org/sqlite"

	"github.com/houserule-dev/houserule/runtime/internal/state"
)

const applicationID = 0x48524c45 // "HRLE"

// migrations[n] turns format n into format n+1, where 0 is an empty file. They run with the first commit, so a
// file that is only read stays as it is. None of them takes longer for a longer log.
var migrations = [...]string{
	// Each row carries a checksum, and the parts are counted, because a check of the whole file would make opening
	// as slow as the campaign is long.
	fmt.Sprintf(`
	CREATE TABLE part (name TEXT PRIMARY KEY, data TEXT NOT NULL, checksum INTEGER NOT NULL);
	CREATE TABLE entry (id INTEGER PRIMARY KEY, remark INTEGER NOT NULL, data TEXT NOT NULL, checksum INTEGER NOT NULL);
	CREATE TABLE tally (parts INTEGER NOT NULL);
	INSERT INTO tally VALUES (0);
	CREATE INDEX remarks ON entry (id) WHERE remark;
	PRAGMA application_id = %d;
	PRAGMA user_version = 1;`, applicationID),

	// Entries may keep their long parts in chunks. Those of format 1 hold theirs whole, which is still right.
	`CREATE TABLE chunk (hash BLOB PRIMARY KEY, data BLOB NOT NULL) WITHOUT ROWID;
	PRAGMA user_version = 2;`,

	// The records hold more, which an older houserule would drop: features, a command that waits, the text of the game.
	// Entries may be compressed, and the rules part may be in chunks.
	`PRAGMA user_version = 3;`,
}

const formatVersion = len(migrations)

// A database reads and writes the rows of a campaign file.
type database struct {
	db      *sql.DB
	version int
	chunks  chunks
	// rules is the last that were read or written, which are nearly always the next entry's too.
	rules storedRules
	// compressor and lastRows are costly to make, so they are kept.
	compressor *zlib.Writer
	lastRows   *sql.Stmt
}

type storedRules struct {
	text json.RawMessage
	tree tree
}

// Linux has locks that outlive a careless read of the file elsewhere in the process, as by a program that embeds
// this one. Where they are not to be had, disk.KeepClosed covers houserule's own reads.
var useLastingLocks = sync.OnceFunc(func() { _, _ = sqlite.OFDLocking(true) })

// connect touches no file until the database is first used.
func connect(absolute, settings string) *database {
	useLastingLocks()
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/"), RawQuery: settings}
	db, _ := sql.Open("sqlite", address.String()) // it fails only for a driver that is not linked in
	db.SetMaxOpenConns(1)
	return &database{db: db, chunks: chunks{}}
}

// A fingerprint tells one state of a file from another: its last entry, and the part that was written last.
type (
	fingerprint struct{ entry, part row }
	row         struct{ id, checksum int64 }
)

// fingerprint is zero for a file that cannot be read.
func (d *database) fingerprint() (f fingerprint) {
	if d.lastRows == nil { // it cannot be prepared until the file has its tables
		d.lastRows, _ = d.db.Prepare("SELECT * FROM (SELECT max(rowid), checksum FROM part), (SELECT ifnull(max(id), 0), ifnull(checksum, 0) FROM entry)")
	}
	if d.lastRows != nil {
		_ = d.lastRows.QueryRow().Scan(&f.part.id, &f.part.checksum, &f.entry.id, &f.entry.checksum)
	}
	return f
}

// entryRow is zero for an entry that cannot be read.
func (d *database) entryRow(id int64) (r row) {
	err := d.db.QueryRow("SELECT id, checksum FROM entry WHERE id = ?", id).Scan(&r.id, &r.checksum)
	if err != nil {
		return row{}
	}
	return r
}

func checksum(key string, data []byte) int64 {
	return int64(crc32.Update(crc32.ChecksumIEEE([]byte(key)), crc32.IEEETable, data))
}

// eachRow scans the rows of a query into the same columns, and calls take after each. One that does not fit them is damage.
func (d *database) eachRow(query string, columns []any, take func()) error {
	rows, err := d.db.Query(query)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if rows.Scan(columns...) != nil {
			return state.ErrDamaged
		}
		take()
	}
	return rows.Err()
}

// readParts checks what the file is, and gives its parts: none if it is new.
func (d *database) readParts() (state.Parts, error) {
	var id, pages int
	err := d.db.QueryRow("SELECT * FROM pragma_application_id, pragma_user_version, pragma_page_count").Scan(&id, &d.version, &pages)
	switch {
	case err != nil || pages == 0:
		return nil, err
	case id != applicationID:
		return nil, errForeign
	case d.version > formatVersion:
		return nil, fmt.Errorf("it was saved by a newer houserule (format %d; this one reads up to %d); upgrade to open it", d.version, formatVersion)
	}
	var name, data string
	var sum, total int64
	parts, isSound := state.Parts{}, d.version > 0
	err = d.eachRow("SELECT name, data, checksum, (SELECT parts FROM tally) FROM part", []any{&name, &data, &sum, &total}, func() {
		parts[name] = []byte(data)
		isSound = isSound && sum == checksum(name, parts[name])
	})
	var rules tree
	if bytes.HasPrefix(parts[RulesPart], []byte(`{"root"`)) && json.Unmarshal(parts[RulesPart], &rules) == nil {
		parts[RulesPart] = d.readRules(rules)
		isSound = isSound && parts[RulesPart] != nil
	}
	if err != nil || !isSound || total == 0 || total != int64(len(parts)) {
		return nil, cmp.Or(err, state.ErrDamaged)
	}
	return parts, nil
}

// An entryRecord is an Entry as it is stored, with its long parts taken out of Before and After.
type entryRecord struct {
	Entry
	LongBefore map[string]tree `json:"long_before,omitempty"`
	LongAfter  map[string]tree `json:"long_after,omitempty"`
	RulesTree  tree            `json:"rules,omitzero"`
}

func (d *database) readEntry(id int64) (*Entry, error) {
	var data []byte
	var sum int64
	// The cast lets a checksum of any type be read, and be wrong.
	err := d.db.QueryRow("SELECT data, ifnull(CAST(checksum AS INTEGER), -1) FROM entry WHERE id = ?", id).Scan(&data, &sum)
	if err != nil {
		return nil, err
	}
	var record entryRecord
	if sum != checksum("", data) || json.Unmarshal(unpacked(data), &record) != nil || record.ID != id {
		return nil, ErrLost
	}
	record.Rules = d.readRules(record.RulesTree)
	err = cmp.Or(d.restoreLong(&record.Before, record.LongBefore), d.restoreLong(&record.After, record.LongAfter))
	if err != nil {
		return nil, err
	}
	return &record.Entry, nil
}

// unpacked gives an entry's JSON. Before format 3 that was stored as it is.
func unpacked(data []byte) []byte {
	reader, err := zlib.NewReader(bytes.NewReader(data))
	if err != nil {
		return data
	}
	data, _ = io.ReadAll(reader) // if it stops short, it is no JSON
	return data
}

// readRules gives nil if the rules are damaged, since they are shared by many entries that are otherwise sound.
func (d *database) readRules(t tree) json.RawMessage {
	if !bytes.Equal(t.Root, d.rules.tree.Root) {
		text, err := d.readTree(t)
		if err != nil || text == nil {
			return nil
		}
		d.rules = storedRules{text, t}
	}
	return d.rules.text
}

// remarkIDs gives those that it could read even if it fails.
func (d *database) remarkIDs(after int64) (ids []int64, err error) {
	var id int64
	err = d.eachRow(fmt.Sprintf("SELECT id FROM entry WHERE remark AND id > %d ORDER BY id", after), []any{&id}, func() { ids = append(ids, id) })
	return ids, err
}

// A transaction keeps its first error, and does nothing after that.
type transaction struct {
	*database
	tx  *sql.Tx
	err error
}

func (t *transaction) exec(statement string, values ...any) {
	if t.err == nil {
		_, t.err = t.tx.Exec(statement, values...)
	}
}

// write adds entries and changes parts, all or not at all.
func (d *database) write(entries []*Entry, parts state.Parts, total int) error {
	tx, err := d.db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // it fails only if the transaction is over already
	t := &transaction{database: d, tx: tx}
	for _, migration := range migrations[d.version:] {
		t.exec(migration)
	}
	for _, e := range entries {
		t.writeEntry(e)
	}
	for name, data := range parts {
		t.writePart(name, data)
	}
	t.exec("UPDATE tally SET parts = ?1 WHERE parts != ?1", total)
	if t.err == nil {
		t.err = tx.Commit()
	}
	if t.err != nil {
		d.chunks, d.rules = chunks{}, storedRules{} // some may have been rolled back
		return t.err
	}
	d.version = formatVersion
	return nil
}

// writePart keeps the rules in chunks, where the entries have them too.
func (t *transaction) writePart(name string, data json.RawMessage) {
	if name == RulesPart {
		data = state.Marshal(t.writeRules(data))
	}
	if state.Absent(data) {
		t.exec("DELETE FROM part WHERE name = ?", name)
	} else {
		t.exec("INSERT OR REPLACE INTO part VALUES (?, ?, ?)", name, string(data), checksum(name, data))
	}
}

func (t *transaction) writeEntry(e *Entry) {
	record := entryRecord{Entry: *e, RulesTree: t.writeRules(e.Rules)}
	record.Before, record.LongBefore = t.takeLong(e.Before)
	record.After, record.LongAfter = t.takeLong(e.After)
	var packed bytes.Buffer
	if t.compressor == nil {
		t.compressor, _ = zlib.NewWriterLevel(nil, zlib.BestSpeed) // it fails only for a wrong level
	}
	t.compressor.Reset(&packed)
	t.err = cmp.Or(t.err, json.NewEncoder(t.compressor).Encode(record), t.compressor.Close())
	t.exec("INSERT INTO entry VALUES (?, ?, ?, ?)", e.ID, e.Kind == Remark, packed.Bytes(), checksum("", packed.Bytes()))
}

func (t *transaction) writeRules(text json.RawMessage) tree {
	if text == nil {
		return tree{}
	}
	if !bytes.Equal(text, t.rules.text) {
		t.rules = storedRules{text, t.writeTree(text, coarse)}
	}
	return t.rules.tree
}
