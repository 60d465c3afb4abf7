package journal

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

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
}

const formatVersion = len(migrations)

var (
	errForeign  = errors.New("it is not a houserule campaign; give another file name (this file has been left as it is)")
	errReplaced = errors.New("another program has moved, removed or replaced the file; the table is safe: type save FILE, with a new name, to go on")
)

// Linux has locks that outlive a careless read of the file elsewhere in the process, as by a program that embeds
// this one. Where they are not to be had, words.KeepClosed covers houserule's own reads.
var useLastingLocks = sync.OnceFunc(func() { _, _ = sqlite.OFDLocking(true) })

// A Campaign is a Store in one SQLite file, which it keeps locked until it is closed. It uses a rollback journal
// rather than a write-ahead log, so that the file alone is whole after every command.
type Campaign struct {
	path     string // as it was given, for messages
	absolute string
	db       *sql.DB
	version  int
	chunks   chunks

	file     fs.FileInfo // as the last commit left it
	replaced bool
	release  func()
}

// Open opens a campaign file, creating it if need be, and returns its parts: none if it is new.
func Open(path string) (*Campaign, state.Parts, error) {
	c := &Campaign{path: path, chunks: chunks{}}
	err := c.connect()
	if err != nil {
		return nil, nil, words.CannotOpen(path, explain(err))
	}
	parts, err := c.load(context.Background())
	if err != nil {
		_ = c.db.Close() // the first error is the one to report
		return nil, nil, words.CannotOpen(path, explain(err))
	}
	c.release = words.KeepClosed(c.file)
	return c, parts, nil
}

func (c *Campaign) connect() (err error) {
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
	useLastingLocks()
	address := url.URL{
		Scheme: "file",
		Path:   "/" + strings.TrimPrefix(filepath.ToSlash(c.absolute), "/"),
		// Without fullfsync, macOS leaves a commit in the drive's cache.
		RawQuery: "_pragma=locking_mode(exclusive)&_pragma=fullfsync(on)",
	}
	c.db, err = sql.Open("sqlite", address.String())
	if err != nil {
		return err
	}
	c.db.SetMaxOpenConns(1)
	return nil
}

// load checks what the file is, locks it, and reads its parts.
func (c *Campaign) load(ctx context.Context) (state.Parts, error) {
	var id, pages int
	err := c.db.QueryRowContext(ctx, "SELECT * FROM pragma_application_id, pragma_user_version, pragma_page_count").Scan(&id, &c.version, &pages)
	switch {
	case err != nil:
		return nil, err
	case pages > 0 && id != applicationID:
		return nil, errForeign
	case pages > 0 && c.version < 1:
		return nil, state.ErrDamaged
	case c.version > formatVersion:
		return nil, fmt.Errorf("it was saved by a newer houserule (format %d; this one reads up to %d); upgrade to open it", c.version, formatVersion)
	}
	_, err = c.db.ExecContext(ctx, "BEGIN EXCLUSIVE; ROLLBACK")
	if err != nil {
		return nil, err
	}
	c.file, err = os.Stat(c.absolute)
	if err != nil || pages == 0 {
		return nil, err
	}
	return c.readParts(ctx)
}

// IsAt implements Store.
func (c *Campaign) IsAt(path string) bool {
	info, err := os.Stat(path)
	return err == nil && os.SameFile(info, c.file) && c.inPlace()
}

// inPlace reports whether the path still leads to the open file, and nobody else has resized it. SQLite looks only
// when it opens its journal, and would go on writing to a file that has no name.
func (c *Campaign) inPlace() bool {
	info, err := os.Stat(c.absolute)
	return !c.replaced && err == nil && os.SameFile(info, c.file) && info.Size() == c.file.Size()
}

// Commit implements Store.
func (c *Campaign) Commit(entries []*Entry, parts state.Parts, total int) error {
	err := c.commitInPlace(entries, parts, total)
	if err != nil {
		clear(c.chunks) // some may have been rolled back
		err = explain(err)
		if errors.Is(err, state.ErrDamaged) {
			err = errors.New("the file is damaged; the table is safe: type save FILE, with a new name, to go on")
		}
		return fmt.Errorf("cannot save to %s, so nothing was changed: %w", c.path, err)
	}
	c.version = formatVersion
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
	err = writeParts(ctx, tx, parts, total)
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
