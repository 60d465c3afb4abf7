package journal

import (
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"github.com/houserule-dev/houserule/lang/disk"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

var (
	errForeign  = errors.New("it is not a houserule campaign; give another file name (this file has been left as it is)")
	errReplaced = errors.New("another program has moved, removed or replaced the file; the table is safe: type save FILE, with a new name, to go on")
)

// A Campaign is a Store in one SQLite file, which it guards against crashes and other programs, and keeps locked until it
// is closed. It uses a rollback journal rather than a write-ahead log, so that the file alone is whole after every command.
type Campaign struct {
	*database
	path     string // as it was given, for messages
	absolute string
	release  func()

	// file and contents are as the last commit left them.
	file     fs.FileInfo
	contents fingerprint

	// If another program writes over the file, its entries may be another game's. What is known of this game's is
	// then the last two that it had when it was opened, in case one is damaged, and the latest of those written since.
	overwritten   bool
	lastAtOpening []row
	latest        Memory
}

// latestKept is more commands than an evening has.
const latestKept = 1000

// Open opens a campaign file, creating it if need be, and returns its parts: none if it is new.
func Open(path string) (*Campaign, state.Parts, error) {
	c := &Campaign{path: path, latest: Memory{}}
	parts, err := c.open()
	if err != nil {
		return nil, nil, words.CannotOpen(path, explain(err))
	}
	c.contents = c.fingerprint()
	c.lastAtOpening = []row{c.contents.entry, c.entryRow(c.contents.entry.id - 1)}
	c.release = disk.KeepClosed(c.file)
	return c, parts, nil
}

func (c *Campaign) open() (parts state.Parts, err error) {
	c.absolute, err = checkPath(c.path)
	if err == nil && hasForeignJournal(c.absolute) {
		err = os.Remove(c.absolute + "-journal")
	}
	if err != nil {
		return nil, err
	}
	// Without fullfsync, macOS leaves a commit in the drive's cache.
	c.database = connect(c.absolute, "_pragma=locking_mode(exclusive)&_pragma=fullfsync(on)")
	parts, err = c.readParts()
	if err == nil {
		_, err = c.db.Exec("BEGIN EXCLUSIVE; ROLLBACK") // which takes the lock
	}
	if err == nil {
		c.file, err = os.Stat(c.absolute)
	}
	if err != nil {
		_ = c.db.Close() // the first error is the one to report
	}
	return parts, err
}

func checkPath(path string) (absolute string, err error) {
	absolute, err = filepath.Abs(path)
	if err != nil {
		return "", err
	}
	_, err = os.Stat(filepath.Dir(absolute))
	if err != nil {
		return "", errors.New("its folder does not exist")
	}
	switch info, err := os.Stat(absolute); {
	case err != nil: // it is yet to be made
	case !info.Mode().IsRegular():
		return "", errors.New("it is not an ordinary file")
	case info.Size() > 0 && info.Size() < 512: // SQLite would take a one-byte file for a new one
		return "", errForeign
	}
	return absolute, nil
}

// hasForeignJournal reports whether a crash has left a rollback journal that the file does not need. SQLite would play
// it into whatever has the campaign's name, and so ruin a backup that had been put there since.
func hasForeignJournal(absolute string) bool {
	_, err := os.Stat(absolute + "-journal")
	if err != nil {
		return false
	}
	reader := connect(absolute, "mode=ro")
	_, err = reader.db.Exec("PRAGMA user_version")
	_ = reader.db.Close() // it has written nothing
	failure, fromSQLite := errors.AsType[*sqlite.Error](err)
	wouldRollBack := fromSQLite && failure.Code() == codes.SQLITE_READONLY_ROLLBACK // and not if its program is still running
	return wouldRollBack && isWhole(absolute)
}

// isWhole reports whether a file, without its journal, is as some commit left it. In one that a commit had half
// written, the parts disagree with their index, or with the log about which entry is its last.
func isWhole(absolute string) bool {
	alone := connect(absolute, "immutable=1")
	defer alone.db.Close()
	var verdict string
	var last, lastInLog int64
	err := alone.db.QueryRow(`SELECT (SELECT * FROM pragma_integrity_check), data ->> 'last', (SELECT ifnull(max(id), 0) FROM entry)
		FROM part WHERE name = ?`, HeadPart).Scan(&verdict, &last, &lastInLog)
	if err != nil || verdict != "ok" || last != lastInLog {
		return false
	}
	_, err = alone.readParts()
	if err == nil && last > 0 {
		_, err = alone.readEntry(last)
	}
	return err == nil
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
	if err != nil || !os.SameFile(info, c.file) {
		return false
	}
	c.noticeOverwriting()
	c.overwritten = c.overwritten || info.Size() != c.file.Size()
	return !c.overwritten
}

// noticeOverwriting looks at the open file, under whatever name it now has.
func (c *Campaign) noticeOverwriting() {
	_, _ = c.db.Exec("PRAGMA shrink_memory") // so as to see the disk, and not what SQLite remembers of it
	c.overwritten = c.overwritten || c.fingerprint() != c.contents
}

// isOurs reports whether what the file has under an ID is this game's entry. If it has been written over by a copy of
// the same campaign, it still has the past.
func (c *Campaign) isOurs(id int64) bool {
	c.noticeOverwriting()
	return !c.overwritten || slices.ContainsFunc(c.lastAtOpening, func(known row) bool { return id <= known.id && c.entryRow(known.id) == known })
}

// Commit implements Store.
func (c *Campaign) Commit(entries []*Entry, parts state.Parts, total int) error {
	err := explain(c.writeInPlace(entries, parts, total))
	if errors.Is(err, state.ErrDamaged) {
		err = errors.New("the file is damaged; the table is safe: type save FILE, with a new name, to go on")
	}
	if err != nil {
		return fmt.Errorf("cannot save to %s, so nothing was changed: %w", c.path, err)
	}
	for _, e := range entries {
		c.latest[e.ID] = e
		delete(c.latest, e.ID-latestKept)
	}
	return nil
}

func (c *Campaign) writeInPlace(entries []*Entry, parts state.Parts, total int) error {
	if !c.inPlace() {
		return errReplaced
	}
	failure := c.write(entries, parts, total)
	info, err := os.Stat(c.absolute)
	if err != nil || !os.SameFile(info, c.file) {
		return errReplaced // it now holds a command that the table does not, so it will not match if it comes back
	}
	c.file, c.contents = info, c.fingerprint()
	return failure
}

// Entry implements Store.
func (c *Campaign) Entry(id int64) (e *Entry, err error) {
	switch {
	case c.latest[id] != nil:
		return c.latest[id], nil
	case c.isOurs(id):
		e, err = c.readEntry(id)
	default:
		err = ErrLost
	}
	return e, c.explainReading(err)
}

// Remarks implements Store.
func (c *Campaign) Remarks(after int64) (remarks []*Entry, _ error) {
	ids, listErr := c.remarkIDs(after)
	for _, id := range ids {
		if c.latest[id] != nil || !c.isOurs(id) {
			continue
		}
		e, err := c.readEntry(id)
		err = c.explainReading(err)
		if errors.Is(err, ErrLost) {
			e = standIn(id, Remark)
		} else if err != nil {
			return nil, err
		}
		remarks = append(remarks, e)
	}
	for _, e := range c.latest {
		if e.Kind == Remark && e.ID > after {
			remarks = append(remarks, e)
		}
	}
	listErr = c.explainReading(listErr)
	if errors.Is(listErr, ErrLost) {
		return append(remarks, standIn(slices.Max(append(ids, after))+1, Remark)), nil
	}
	return remarks, listErr
}

// Close implements Store.
func (c *Campaign) Close() error {
	defer c.release()
	if !c.inPlace() {
		// Closing would delete the rollback journal by name, and that name may now be another campaign's.
		_, _ = c.db.Exec("PRAGMA journal_mode = off")
	}
	return c.db.Close()
}

// explainReading tells damage to the log, which costs only some entries, from a disk that fails.
func (c *Campaign) explainReading(err error) error {
	err = explain(err)
	switch {
	case err == nil:
		return nil
	case errors.Is(err, sql.ErrNoRows), errors.Is(err, state.ErrDamaged), errors.Is(err, errForeign):
		err = ErrLost
	}
	return fmt.Errorf("cannot read the log in %s: %w", c.path, err)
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
