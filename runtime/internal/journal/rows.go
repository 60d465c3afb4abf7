package journal

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"

	"github.com/houserule-dev/houserule/runtime/internal/state"
)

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
	return parts, nil
}

func writeParts(ctx context.Context, tx *sql.Tx, parts state.Parts, total int) (err error) {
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
	_, err = tx.ExecContext(ctx, "UPDATE tally SET parts = ?1 WHERE parts != ?1", total)
	return err
}

// An entryRecord is an Entry as it is stored, with its long parts taken out of Before and After.
type entryRecord struct {
	Entry
	LongBefore map[string]tree `json:"long_before,omitempty"`
	LongAfter  map[string]tree `json:"long_after,omitempty"`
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
	data, err := json.Marshal(record)
	if err != nil {
		return err
	}
	_, err = tx.ExecContext(ctx, "INSERT INTO entry VALUES (?, ?, ?, ?)", e.ID, e.Kind == Remark, string(data), checksum("", data))
	return err
}

// Entry implements Store.
func (c *Campaign) Entry(id int64) (*Entry, error) {
	e, err := c.readEntry(context.Background(), id)
	if err != nil {
		return nil, fmt.Errorf("cannot read the log in %s: %w", c.path, explainReading(err))
	}
	return e, nil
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
	err = json.Unmarshal(data, &record)
	if err != nil || sum != checksum("", data) || record.ID != id {
		return nil, ErrLost
	}
	record.Before, err = c.chunks.restoreLong(ctx, c.db, record.Before, record.LongBefore)
	if err != nil {
		return nil, err
	}
	record.After, err = c.chunks.restoreLong(ctx, c.db, record.After, record.LongAfter)
	return &record.Entry, err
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
