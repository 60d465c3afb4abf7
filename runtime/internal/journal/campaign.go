package journal

import (
	"bytes"
	"compress/zlib"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"github.com/houserule-dev/houserule/lang/disk"
	"github.com/houserule-dev/houserule/lang/words"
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

var (
	errForeign  = errors.New("it is not a houserule campaign; give another file name (this file has been left as it is)")
	errReplaced = errors.New("another program has moved, removed or replaced the file; the table is safe: type save FILE, with a new name, to go on")
)

// Linux has locks that outlive a careless read of the file elsewhere in the process, as by a program that embeds
// this one. Where they are not to be had, disk.KeepClosed covers houserule's own reads.
var useLastingLocks = sync.OnceFunc(func() { _, _ = sqlite.OFDLocking(true) })

// A Campaign is a Store in one SQLite file, which it keeps locked until it is closed. It uses a rollback journal
// rather than a write-ahead log, so that the file alone is whole after every command.
type Campaign struct {
	path     string // as it was given, for messages
	absolute string
	db       *sql.DB
	version  int
	chunks   chunks
	// rules is the last that were read or written, which are nearly always the next entry's too.
	rules storedRules
	// compressor is costly to make, so the entries share one.
	compressor *zlib.Writer

	// file and contents are as the last commit left them.
	file     fs.FileInfo
	contents fingerprint
	lastRows *sql.Stmt
	replaced bool
	release  func()

	// If another program writes over the file, its entries may be another game's. What is known of this game's is
	// then the last one that it had when it was opened, and the latest of those written since.
	overwritten   bool
	lastAtOpening row
	latest        []*Entry
}

// latestKept is more commands than an evening has.
const latestKept = 1000

// A fingerprint tells one state of a file from another: its last entry, and the part that was written last.
type (
	fingerprint struct{ entry, part row }
	row         struct{ id, checksum int64 }
)

// Open opens a campaign file, creating it if need be, and returns its parts: none if it is new.
func Open(path string) (*Campaign, state.Parts, error) {
	c := &Campaign{path: path, chunks: chunks{}}
	err := c.checkPath()
	if err == nil {
		err = dropForeignJournal(context.Background(), c.absolute)
	}
	if err == nil {
		// Without fullfsync, macOS leaves a commit in the drive's cache.
		c.db, err = connect(c.absolute, "_pragma=locking_mode(exclusive)&_pragma=fullfsync(on)")
	}
	if err != nil {
		return nil, nil, words.CannotOpen(path, explain(err))
	}
	parts, err := c.load(context.Background())
	if err != nil {
		_ = c.db.Close() // the first error is the one to report
		return nil, nil, words.CannotOpen(path, explain(err))
	}
	c.release = disk.KeepClosed(c.file)
	return c, parts, nil
}

func (c *Campaign) checkPath() (err error) {
	c.absolute, err = filepath.Abs(c.path)
	if err != nil {
		return err
	}
	_, err = os.Stat(filepath.Dir(c.absolute))
	if err != nil {
		return errors.New("its folder does not exist")
	}
	info, err := os.Stat(c.absolute)
	if err == nil {
		if !info.Mode().IsRegular() {
			return errors.New("it is not an ordinary file")
		}
		if info.Size() > 0 && info.Size() < 512 { // SQLite would take a one-byte file for a new one
			return errForeign
		}
	}
	return nil
}

func connect(absolute, settings string) (*sql.DB, error) {
	useLastingLocks()
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/"), RawQuery: settings}
	db, err := sql.Open("sqlite", address.String())
	if err == nil {
		db.SetMaxOpenConns(1)
	}
	return db, err
}

// dropForeignJournal removes the rollback journal that a crash left, unless the file needs it. SQLite would play it
// into whatever has the campaign's name, and so ruin a backup that had been put there since.
func dropForeignJournal(ctx context.Context, absolute string) error {
	_, err := os.Stat(absolute + "-journal")
	if err != nil || !wouldRollBack(ctx, absolute) || !isWhole(ctx, absolute) {
		return nil //nolint:nilerr // there is no journal
	}
	return os.Remove(absolute + "-journal")
}

// wouldRollBack is false for the journal of a program that is still running.
func wouldRollBack(ctx context.Context, absolute string) bool {
	db, err := connect(absolute, "mode=ro")
	if err != nil {
		return false
	}
	defer db.Close()
	_, err = db.ExecContext(ctx, "PRAGMA user_version")
	failure, fromSQLite := errors.AsType[*sqlite.Error](err)
	return fromSQLite && failure.Code() == codes.SQLITE_READONLY_ROLLBACK
}

// isWhole reports whether a file, without its journal, is as some commit left it. In one that a commit had half
// written, the parts disagree with their index, or with the log about which entry is its last.
func isWhole(ctx context.Context, absolute string) bool {
	db, err := connect(absolute, "immutable=1")
	if err != nil {
		return false
	}
	defer db.Close()
	var verdict string
	var last, lastInLog int64
	err = db.QueryRowContext(ctx, `SELECT (SELECT * FROM pragma_integrity_check), data ->> 'last', (SELECT ifnull(max(id), 0) FROM entry)
		FROM part WHERE name = ?`, HeadPart).Scan(&verdict, &last, &lastInLog)
	if err != nil || verdict != "ok" || last != lastInLog {
		return false
	}
	alone := &Campaign{db: db, chunks: chunks{}}
	_, err = alone.readParts(ctx)
	if err == nil && last > 0 {
		_, err = alone.readEntry(ctx, last)
	}
	return err == nil
}

// identify checks what the file is. It has no pages if it is new.
func (c *Campaign) identify(ctx context.Context) (pages int, err error) {
	var id int
	err = c.db.QueryRowContext(ctx, "SELECT * FROM pragma_application_id, pragma_user_version, pragma_page_count").Scan(&id, &c.version, &pages)
	switch {
	case err != nil:
		return 0, err
	case pages > 0 && id != applicationID:
		return 0, errForeign
	case pages > 0 && c.version < 1:
		return 0, state.ErrDamaged
	case c.version > formatVersion:
		return 0, fmt.Errorf("it was saved by a newer houserule (format %d; this one reads up to %d); upgrade to open it", c.version, formatVersion)
	}
	return pages, nil
}

// load locks the file, and reads its parts.
func (c *Campaign) load(ctx context.Context) (state.Parts, error) {
	pages, err := c.identify(ctx)
	if err != nil {
		return nil, err
	}
	_, err = c.db.ExecContext(ctx, "BEGIN EXCLUSIVE; ROLLBACK")
	if err != nil {
		return nil, err
	}
	c.file, err = os.Stat(c.absolute)
	if err != nil || pages == 0 {
		return nil, err
	}
	c.contents = c.fingerprint(ctx)
	c.lastAtOpening = c.contents.entry
	return c.readParts(ctx)
}

// fingerprint is zero for a file that cannot be read.
func (c *Campaign) fingerprint(ctx context.Context) (f fingerprint) {
	if c.lastRows == nil { // it cannot be prepared until the file has its tables
		c.lastRows, _ = c.db.PrepareContext(ctx, "SELECT * FROM (SELECT max(rowid), checksum FROM part), (SELECT ifnull(max(id), 0), ifnull(checksum, 0) FROM entry)")
	}
	if c.lastRows != nil {
		_ = c.lastRows.QueryRowContext(ctx).Scan(&f.part.id, &f.part.checksum, &f.entry.id, &f.entry.checksum)
	}
	return f
}

// IsAt implements Store.
func (c *Campaign) IsAt(path string) bool {
	info, err := os.Stat(path)
	return c.inPlace() && err == nil && os.SameFile(info, c.file)
}

// inPlace reports whether the path still leads to the open file, and nobody else has written over it. SQLite looks
// only when it opens its journal, and would go on writing to a file that has no name, or that holds something else.
func (c *Campaign) inPlace() bool {
	info, err := os.Stat(c.absolute)
	if c.replaced || c.overwritten || err != nil || !os.SameFile(info, c.file) {
		return false
	}
	_, _ = c.db.ExecContext(context.Background(), "PRAGMA shrink_memory") // so as to see the disk, and not what SQLite remembers of it
	c.overwritten = info.Size() != c.file.Size() || c.fingerprint(context.Background()) != c.contents
	return !c.overwritten
}

// Commit implements Store.
func (c *Campaign) Commit(entries []*Entry, parts state.Parts, total int) error {
	err := c.commitInPlace(entries, parts, total)
	if err != nil {
		clear(c.chunks) // some may have been rolled back
		c.rules = storedRules{}
		err = explain(err)
		if errors.Is(err, state.ErrDamaged) {
			err = errors.New("the file is damaged; the table is safe: type save FILE, with a new name, to go on")
		}
		return fmt.Errorf("cannot save to %s, so nothing was changed: %w", c.path, err)
	}
	c.version = formatVersion
	c.latest = append(c.latest, entries...)
	c.latest = c.latest[max(0, len(c.latest)-latestKept):]
	return nil
}

func (c *Campaign) commitInPlace(entries []*Entry, parts state.Parts, total int) error {
	if !c.inPlace() {
		return errReplaced
	}
	failure := c.commit(context.Background(), entries, parts, total)
	info, err := os.Stat(c.absolute)
	if err != nil || !os.SameFile(info, c.file) {
		c.replaced = true // for good, since the file now holds a command that the table does not
		return errReplaced
	}
	c.file = info
	c.contents = c.fingerprint(context.Background())
	return failure
}

func (c *Campaign) commit(ctx context.Context, entries []*Entry, parts state.Parts, total int) error {
	tx, err := c.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // it fails only if the transaction is over already
	for _, migration := range migrations[c.version:] {
		_, err := tx.ExecContext(ctx, migration)
		if err != nil {
			return err
		}
	}
	for _, e := range entries {
		err := c.writeEntry(ctx, tx, e)
		if err != nil {
			return err
		}
	}
	err = c.writeParts(ctx, tx, parts, total)
	if err != nil {
		return err
	}
	return tx.Commit()
}

// Close implements Store.
func (c *Campaign) Close() error {
	defer c.release()
	if !c.inPlace() {
		// Closing would delete the rollback journal by name, and that name may now be another campaign's.
		_, _ = c.db.ExecContext(context.Background(), "PRAGMA journal_mode = off")
	}
	return c.db.Close()
}

// explain words an error of SQLite's for a GM.
func explain(err error) error {
	failure, fromSQLite := errors.AsType[*sqlite.Error](err)
	if !fromSQLite {
		return err
	}
	switch failure.Code() & 0xff {
	case codes.SQLITE_BUSY, codes.SQLITE_LOCKED:
		return errors.New("it is in use by another houserule; quit that one first")
	case codes.SQLITE_NOTADB:
		return errForeign
	case codes.SQLITE_CORRUPT, codes.SQLITE_ERROR:
		return state.ErrDamaged
	case codes.SQLITE_FULL:
		return errors.New("the disk is full; free some space, or type save FILE to go on elsewhere")
	case codes.SQLITE_READONLY, codes.SQLITE_CANTOPEN, codes.SQLITE_PERM:
		return errors.New("it cannot be written; check the permissions of the file and its folder, or type save FILE to go on elsewhere")
	case codes.SQLITE_IOERR:
		return errors.New("the disk failed or is full; free some space, or type save FILE to go on elsewhere")
	}
	return err
}

func checksum(key string, data []byte) int64 {
	return int64(crc32.Update(crc32.ChecksumIEEE([]byte(key)), crc32.IEEETable, data))
}

func (c *Campaign) readParts(ctx context.Context) (state.Parts, error) {
	var total int
	err := c.db.QueryRowContext(ctx, "SELECT parts FROM tally").Scan(&total)
	if err != nil {
		return nil, state.ErrDamaged
	}
	rows, err := c.db.QueryContext(ctx, "SELECT name, data, checksum FROM part")
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	parts := state.Parts{}
	for rows.Next() {
		var name string
		var data []byte
		var sum int64
		err := rows.Scan(&name, &data, &sum)
		if err != nil || sum != checksum(name, data) {
			return nil, state.ErrDamaged
		}
		parts[name] = data
	}
	err = rows.Err()
	if err != nil {
		return nil, err
	}
	if total == 0 || total != len(parts) {
		return nil, state.ErrDamaged
	}
	var rules tree
	if bytes.HasPrefix(parts[RulesPart], []byte(`{"root"`)) && json.Unmarshal(parts[RulesPart], &rules) == nil {
		parts[RulesPart] = c.readRules(ctx, rules)
		if parts[RulesPart] == nil {
			return nil, state.ErrDamaged
		}
	}
	return parts, nil
}

// writeParts keeps the rules in chunks, where the entries have them too.
func (c *Campaign) writeParts(ctx context.Context, tx *sql.Tx, parts state.Parts, total int) (err error) {
	for name, data := range parts {
		if name == RulesPart {
			rules, err := c.writeRules(ctx, tx, data)
			if err != nil {
				return err
			}
			data = state.Marshal(rules)
		}
		if state.Absent(data) {
			_, err = tx.ExecContext(ctx, "DELETE FROM part WHERE name = ?", name)
		} else {
			_, err = tx.ExecContext(ctx, "INSERT OR REPLACE INTO part VALUES (?, ?, ?)", name, string(data), checksum(name, data))
		}
		if err != nil {
			return err
		}
	}
	_, err = tx.ExecContext(ctx, "UPDATE tally SET parts = ?1 WHERE parts != ?1", total)
	return err
}

// An entryRecord is an Entry as it is stored, with its long parts taken out of Before and After.
type entryRecord struct {
	Entry
	LongBefore map[string]tree `json:"long_before,omitempty"`
	LongAfter  map[string]tree `json:"long_after,omitempty"`
	RulesTree  tree            `json:"rules,omitzero"`
}

type storedRules struct {
	text json.RawMessage
	tree tree
}

func (c *Campaign) writeEntry(ctx context.Context, tx *sql.Tx, e *Entry) (err error) {
	record := entryRecord{Entry: *e}
	record.Before, record.LongBefore, err = c.chunks.takeLong(ctx, tx, e.Before)
	if err != nil {
		return err
	}
	record.After, record.LongAfter, err = c.chunks.takeLong(ctx, tx, e.After)
	if err != nil {
		return err
	}
	record.RulesTree, err = c.writeRules(ctx, tx, e.Rules)
	if err != nil {
		return err
	}
	var packed bytes.Buffer
	if c.compressor == nil {
		c.compressor, _ = zlib.NewWriterLevel(nil, zlib.BestSpeed) // it fails only for a wrong level
	}
	c.compressor.Reset(&packed)
	err = errors.Join(json.NewEncoder(c.compressor).Encode(record), c.compressor.Close())
	if err != nil {
		return err
	}
	_, err = tx.ExecContext(ctx, "INSERT INTO entry VALUES (?, ?, ?, ?)", e.ID, e.Kind == Remark, packed.Bytes(), checksum("", packed.Bytes()))
	return err
}

func (c *Campaign) writeRules(ctx context.Context, tx *sql.Tx, text json.RawMessage) (_ tree, err error) {
	if text == nil {
		return tree{}, nil
	}
	if !bytes.Equal(text, c.rules.text) {
		c.rules.text = text
		c.rules.tree, err = c.chunks.writeTree(ctx, tx, text, coarse)
	}
	return c.rules.tree, err
}

// Entry implements Store.
func (c *Campaign) Entry(id int64) (*Entry, error) {
	read := c.readEntry
	if c.overwritten {
		read = c.salvageEntry
	}
	e, err := read(context.Background(), id)
	if err != nil {
		return nil, fmt.Errorf("cannot read the log in %s: %w", c.path, explainReading(err))
	}
	return e, nil
}

// salvageEntry is readEntry for a file that has been written over. A copy of the same campaign still has its past.
func (c *Campaign) salvageEntry(ctx context.Context, id int64) (*Entry, error) {
	at := slices.IndexFunc(c.latest, func(e *Entry) bool { return e.ID == id })
	if at >= 0 {
		return c.latest[at], nil
	}
	var sum int64
	err := c.db.QueryRowContext(ctx, "SELECT checksum FROM entry WHERE id = ?", c.lastAtOpening.id).Scan(&sum)
	if err != nil || sum != c.lastAtOpening.checksum || id > c.lastAtOpening.id {
		return nil, ErrLost
	}
	return c.readEntry(ctx, id)
}

func (c *Campaign) readEntry(ctx context.Context, id int64) (*Entry, error) {
	var data []byte
	var sum int64
	// The cast lets a checksum of any type be read, and be wrong.
	row := c.db.QueryRowContext(ctx, "SELECT data, ifnull(CAST(checksum AS INTEGER), -1) FROM entry WHERE id = ?", id)
	err := row.Scan(&data, &sum)
	if err != nil {
		return nil, err
	}
	var record entryRecord
	if sum != checksum("", data) || json.Unmarshal(unpacked(data), &record) != nil || record.ID != id {
		return nil, ErrLost
	}
	record.Before, err = c.chunks.restoreLong(ctx, c.db, record.Before, record.LongBefore)
	if err != nil {
		return nil, err
	}
	record.After, err = c.chunks.restoreLong(ctx, c.db, record.After, record.LongAfter)
	record.Rules = c.readRules(ctx, record.RulesTree)
	return &record.Entry, err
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
func (c *Campaign) readRules(ctx context.Context, t tree) json.RawMessage {
	if t.Root == nil {
		return nil
	}
	if !bytes.Equal(t.Root, c.rules.tree.Root) {
		text, err := c.chunks.readTree(ctx, c.db, t)
		if err != nil {
			return nil
		}
		c.rules = storedRules{text, t}
	}
	return c.rules.text
}

// explainReading tells damage to the log, which costs only some entries, from a disk that fails.
func explainReading(err error) error {
	err = explain(err)
	if errors.Is(err, sql.ErrNoRows) || errors.Is(err, state.ErrDamaged) || errors.Is(err, errForeign) {
		return ErrLost
	}
	return err
}

// Remarks implements Store.
func (c *Campaign) Remarks(after int64) (remarks []*Entry, _ error) {
	ids, listErr := c.remarkIDs(context.Background(), after)
	if listErr != nil && !errors.Is(explainReading(listErr), ErrLost) {
		return nil, fmt.Errorf("cannot read the log in %s: %w", c.path, explain(listErr))
	}
	for _, id := range ids {
		e, err := c.Entry(id)
		if errors.Is(err, ErrLost) {
			e = standIn(id, Remark)
		} else if err != nil {
			return nil, err
		}
		remarks = append(remarks, e)
		after = id
	}
	if listErr != nil {
		remarks = append(remarks, standIn(after+1, Remark))
	}
	return remarks, nil
}

// remarkIDs gives those that it could read even if it fails.
func (c *Campaign) remarkIDs(ctx context.Context, after int64) (ids []int64, _ error) {
	rows, err := c.db.QueryContext(ctx, "SELECT id FROM entry WHERE remark AND id > ? ORDER BY id", after)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var id int64
		err := rows.Scan(&id)
		if err != nil {
			return ids, ErrLost
		}
		ids = append(ids, id)
	}
	return ids, rows.Err()
}
