package journal

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

const (
	applicationID = 0x48524c45 // "HRLE"
	formatVersion = 1
)

// Each row carries a checksum, and the parts are counted, because a check of the whole file would make opening as
// slow as the campaign is long.
var schema = fmt.Sprintf(`
	CREATE TABLE part (name TEXT PRIMARY KEY, data TEXT NOT NULL, checksum INTEGER NOT NULL);
	CREATE TABLE entry (id INTEGER PRIMARY KEY, remark INTEGER NOT NULL, data TEXT NOT NULL, checksum INTEGER NOT NULL);
	CREATE TABLE tally (parts INTEGER NOT NULL);
	INSERT INTO tally VALUES (0);
	CREATE INDEX remarks ON entry (id) WHERE remark;
	PRAGMA application_id = %d;
	PRAGMA user_version = %d;`, applicationID, formatVersion)

var errForeign = errors.New("it is not a houserule campaign; give another file name (this file has been left as it is)")

// A Campaign is a Store in one SQLite file, which it keeps locked until it is closed. It uses a rollback journal
// rather than a write-ahead log, so that the file alone is whole after every command.
type Campaign struct {
	path  string
	db    *sql.DB
	blank bool
}

// Open opens a campaign file, creating it if need be, and returns its parts: none if it is new.
func Open(path string) (*Campaign, state.Parts, error) {
	c := &Campaign{path: path}
	parts, err := c.open()
	if err != nil {
		if c.db != nil {
			_ = c.db.Close() // the first error is the one to report
		}
		return nil, nil, words.CannotOpen(path, explain(err))
	}
	return c, parts, nil
}

func (c *Campaign) open() (state.Parts, error) {
	absolute, err := filepath.Abs(c.path)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(absolute); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is not an ordinary file")
	} else if err == nil && info.Size() > 0 && info.Size() < 512 { // SQLite would take a one-byte file for a new one
		return nil, errForeign
	} else if _, err := os.Stat(filepath.Dir(absolute)); err != nil {
		return nil, errors.New("its folder does not exist")
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/"), RawQuery: "_pragma=locking_mode(exclusive)"}
	if c.db, err = sql.Open("sqlite", address.String()); err != nil {
		return nil, err
	}
	c.db.SetMaxOpenConns(1)
	var id, version, pages int
	ctx := context.Background()
	err = c.db.QueryRowContext(ctx, "SELECT * FROM pragma_application_id, pragma_user_version, pragma_page_count").Scan(&id, &version, &pages)
	switch c.blank = pages == 0; {
	case err != nil:
		return nil, err
	case !c.blank && id != applicationID:
		return nil, errForeign
	case version > formatVersion:
		return nil, fmt.Errorf("it was saved by a newer houserule (format %d; this one reads up to %d); upgrade to open it", version, formatVersion)
	}
	if _, err := c.db.ExecContext(ctx, "BEGIN EXCLUSIVE; ROLLBACK"); err != nil || c.blank {
		return nil, err
	}
	return c.parts(ctx)
}

func (c *Campaign) parts(ctx context.Context) (state.Parts, error) {
	parts := state.Parts{}
	err := c.rows(ctx, func(name string, data []byte) error { parts[name] = data; return nil }, "SELECT name, data, checksum FROM part")
	var count int
	if err == nil && (c.db.QueryRowContext(ctx, "SELECT parts FROM tally").Scan(&count) != nil || count != len(parts) || count == 0) {
		err = state.ErrDamaged
	}
	return parts, err
}

func checksum(key string, data []byte) int64 {
	return int64(crc32.Update(crc32.ChecksumIEEE([]byte(key)), crc32.IEEETable, data))
}

// rows runs a query for a key, data and their checksum. bound is the value of its one parameter, if it has one.
func (c *Campaign) rows(ctx context.Context, visit func(key string, data []byte) error, query string, bound ...int64) error {
	var rows *sql.Rows
	var err error
	if bound == nil {
		rows, err = c.db.QueryContext(ctx, query)
	} else {
		rows, err = c.db.QueryContext(ctx, query, bound[0])
	}
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		var key string
		var data []byte
		var sum int64
		if rows.Scan(&key, &data, &sum) != nil || sum != checksum(key, data) {
			return state.ErrDamaged
		}
		if err := visit(key, data); err != nil {
			return err
		}
	}
	return rows.Err()
}

func (c *Campaign) entries(where string, bound int64) (entries []*Entry, err error) {
	err = c.rows(context.Background(), func(_ string, data []byte) error {
		entries = append(entries, &Entry{})
		return json.Unmarshal(data, entries[len(entries)-1])
	}, "SELECT '', data, checksum FROM entry WHERE "+where, bound)
	if err != nil {
		return nil, fmt.Errorf("cannot read the log in %s: %w", c.path, explain(err))
	}
	return entries, nil
}

// Entry implements Store.
func (c *Campaign) Entry(id int64) (*Entry, error) {
	entries, err := c.entries("id = ?", id)
	if err == nil && (len(entries) != 1 || entries[0].ID != id) {
		err = fmt.Errorf("cannot read the log in %s: %w", c.path, state.ErrDamaged)
	}
	if err != nil {
		return nil, err
	}
	return entries[0], nil
}

// Remarks implements Store.
func (c *Campaign) Remarks(after int64) ([]*Entry, error) {
	return c.entries("remark AND id > ? ORDER BY id", after)
}

// Commit implements Store.
func (c *Campaign) Commit(entries []*Entry, parts state.Parts, total int) error {
	if err := c.commit(context.Background(), entries, parts, total); err != nil {
		return fmt.Errorf("cannot save to %s, so nothing was changed: %w", c.path, explain(err))
	}
	c.blank = false
	return nil
}

func (c *Campaign) commit(ctx context.Context, entries []*Entry, parts state.Parts, total int) error {
	tx, err := c.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // it fails only if the transaction is over already
	if c.blank {
		if _, err := tx.ExecContext(ctx, schema); err != nil {
			return err
		}
	}
	for _, e := range entries {
		data, err := json.Marshal(e)
		if err == nil {
			_, err = tx.ExecContext(ctx, "INSERT INTO entry VALUES (?, ?, ?, ?)", e.ID, e.Kind == Remark, string(data), checksum("", data))
		}
		if err != nil {
			return err
		}
	}
	for name, data := range parts {
		if state.Absent(data) {
			_, err = tx.ExecContext(ctx, "DELETE FROM part WHERE name = ?", name)
		} else {
			_, err = tx.ExecContext(ctx, "INSERT OR REPLACE INTO part VALUES (?, ?, ?)", name, string(data), checksum(name, data))
		}
		if err != nil {
			return err
		}
	}
	if _, err := tx.ExecContext(ctx, "UPDATE tally SET parts = ?1 WHERE parts != ?1", total); err != nil {
		return err
	}
	return tx.Commit()
}

// Close implements Store.
func (c *Campaign) Close() error { return c.db.Close() }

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
		return errors.New("it cannot be written; check that it is still there, and the permissions of the file and its folder")
	case codes.SQLITE_IOERR:
		return errors.New("the disk failed or is full; free some space, or type save FILE to go on elsewhere")
	}
	return err
}
