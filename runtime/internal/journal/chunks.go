package journal

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"iter"
	"slices"

	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// An entry holds each part that it changed, before and after. A part that grows a little with every command would
// so fill the disk as the square of its length. Long parts are therefore cut into chunks, and each chunk is stored
// once, under its hash. The list of hashes is cut up in turn, until one is left. A small change to a part then adds
// a chunk or two at each level, whatever came before it, and no entry depends on another.
//
// Only hashSize and the tree are the campaign format. Where the cuts fall can change freely.
const (
	hashSize = 12

	longPart      = 8192 // an ordinary character is shorter, and stays in its entry
	shortestChunk = 4 * hashSize
	longestChunk  = 512
	cacheLimit    = 1 << 16
)

// A grain makes chunks longer by that power of two. Rules are long and seldom change, so they are cut coarsely.
type grain uint

const (
	fine   grain = 0
	coarse grain = 6
)

// A tree is a stored part. Reading the chunks that Root names, Depth times over, gives it back.
type tree struct {
	Root  []byte `json:"root"`
	Depth int    `json:"depth"`
}

type hash [hashSize]byte

func hashOf(chunk []byte) hash {
	sum := sha256.Sum256(chunk)
	return hash(sum[:hashSize])
}

// cut ends chunks where the last few bytes say so, not at fixed lengths, so that an insertion moves no later cut.
func cut(data []byte, g grain) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		var recent uint64 // a byte is shifted out of it 64 bytes later
		start := 0
		for i, b := range data {
			recent = recent<<1 + (uint64(b)+1)*0x9e3779b97f4a7c15
			length := i + 1 - start
			atBoundary := length >= shortestChunk && recent>>(57-g) == 0 // if fine, one byte in 128
			if !atBoundary && length < longestChunk<<g && i < len(data)-1 {
				continue
			}
			if !yield(data[start : i+1]) {
				return
			}
			start = i + 1
		}
	}
}

// chunks caches some of those that the file is known to hold. Neighbouring entries share nearly all of theirs.
type chunks map[hash][]byte

func (c chunks) remember(h hash, chunk []byte) {
	if len(c) >= cacheLimit {
		clear(c)
	}
	c[h] = slices.Clone(chunk)
}

// takeLong stores the long ones of some parts, and gives the rest.
func (c chunks) takeLong(ctx context.Context, tx *sql.Tx, parts state.Parts) (short state.Parts, long map[string]tree, err error) {
	if parts == nil {
		return nil, nil, nil
	}
	short, long = state.Parts{}, map[string]tree{}
	for name, data := range parts {
		if len(data) < longPart {
			short[name] = data
			continue
		}
		g := fine
		if name == RulesPart {
			g = coarse
		}
		long[name], err = c.writeTree(ctx, tx, data, g)
		if err != nil {
			return nil, nil, err
		}
	}
	return short, long, nil
}

func (c chunks) writeTree(ctx context.Context, tx *sql.Tx, data []byte, g grain) (tree, error) {
	depth := 0
	for ; len(data) > hashSize; depth++ {
		var hashes []byte
		for chunk := range cut(data, g) {
			h := hashOf(chunk)
			err := c.write(ctx, tx, h, chunk)
			if err != nil {
				return tree{}, err
			}
			hashes = append(hashes, h[:]...)
		}
		data = hashes
	}
	return tree{Root: data, Depth: depth}, nil
}

func (c chunks) write(ctx context.Context, tx *sql.Tx, h hash, chunk []byte) error {
	if c[h] != nil {
		return nil
	}
	c.remember(h, chunk)
	// A stored chunk that differs is damaged, and a new entry must not be built on it.
	_, err := tx.ExecContext(ctx, "INSERT INTO chunk VALUES (?1, ?2) ON CONFLICT DO UPDATE SET data = ?2 WHERE data IS NOT ?2", h[:], chunk)
	return err
}

// restoreLong undoes takeLong.
func (c chunks) restoreLong(ctx context.Context, db *sql.DB, parts state.Parts, long map[string]tree) (_ state.Parts, err error) {
	if parts == nil && long != nil {
		parts = state.Parts{}
	}
	for name, t := range long {
		parts[name], err = c.readTree(ctx, db, t)
		if err != nil {
			return nil, err
		}
	}
	return parts, nil
}

func (c chunks) readTree(ctx context.Context, db *sql.DB, t tree) ([]byte, error) {
	data := t.Root
	for range t.Depth {
		if len(data) == 0 || len(data)%hashSize != 0 {
			return nil, ErrLost
		}
		var below []byte
		for h := range slices.Chunk(data, hashSize) {
			chunk, err := c.read(ctx, db, hash(h))
			if err != nil {
				return nil, err
			}
			below = append(below, chunk...)
		}
		data = below
	}
	return data, nil
}

func (c chunks) read(ctx context.Context, db *sql.DB, h hash) ([]byte, error) {
	if chunk := c[h]; chunk != nil {
		return chunk, nil
	}
	var chunk []byte
	err := db.QueryRowContext(ctx, "SELECT data FROM chunk WHERE hash = ?", h[:]).Scan(&chunk)
	if err != nil {
		return nil, err
	}
	if hashOf(chunk) != h {
		return nil, ErrLost
	}
	c.remember(h, chunk)
	return chunk, nil
}
