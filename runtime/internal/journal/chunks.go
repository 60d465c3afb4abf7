package journal

import (
	"cmp"
	"crypto/sha256"
	"maps"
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
func cut(data []byte, g grain) (pieces [][]byte) {
	var recent uint64 // a byte is shifted out of it 64 bytes later
	start := 0
	for i, b := range data {
		recent = recent<<1 + (uint64(b)+1)*0x9e3779b97f4a7c15
		length := i + 1 - start
		atBoundary := length >= shortestChunk && recent>>(57-g) == 0 // if fine, one byte in 128
		if atBoundary || length == longestChunk<<g || i == len(data)-1 {
			pieces = append(pieces, data[start:i+1])
			start = i + 1
		}
	}
	return pieces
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
func (t *transaction) takeLong(parts state.Parts) (short state.Parts, long map[string]tree) {
	short, long = maps.Clone(parts), map[string]tree{}
	for name, data := range parts {
		switch {
		case len(data) < longPart:
			continue
		case name == RulesPart:
			long[name] = t.writeTree(data, coarse)
		default:
			long[name] = t.writeTree(data, fine)
		}
		delete(short, name)
	}
	return short, long
}

func (t *transaction) writeTree(data []byte, g grain) tree {
	depth := 0
	for ; len(data) > hashSize; depth++ {
		var hashes []byte
		for _, chunk := range cut(data, g) {
			h := hashOf(chunk)
			hashes = append(hashes, h[:]...)
			if t.chunks[h] == nil {
				t.chunks.remember(h, chunk)
				// A stored chunk that differs is damaged, and a new entry must not be built on it.
				t.exec("INSERT INTO chunk VALUES (?1, ?2) ON CONFLICT DO UPDATE SET data = ?2 WHERE data IS NOT ?2", h[:], chunk)
			}
		}
		data = hashes
	}
	return tree{Root: data, Depth: depth}
}

// restoreLong undoes takeLong.
func (d *database) restoreLong(parts *state.Parts, long map[string]tree) (err error) {
	if *parts == nil && long != nil {
		*parts = state.Parts{}
	}
	for name, t := range long {
		(*parts)[name], err = d.readTree(t)
		if err != nil {
			return err
		}
	}
	return nil
}

func (d *database) readTree(t tree) ([]byte, error) {
	data := t.Root
	for range t.Depth {
		if len(data) == 0 || len(data)%hashSize != 0 {
			return nil, ErrLost
		}
		var below []byte
		for h := range slices.Chunk(data, hashSize) {
			chunk, err := d.readChunk(hash(h))
			if err != nil {
				return nil, err
			}
			below = append(below, chunk...)
		}
		data = below
	}
	return data, nil
}

func (d *database) readChunk(h hash) ([]byte, error) {
	chunk := d.chunks[h]
	if chunk != nil {
		return chunk, nil
	}
	err := d.db.QueryRow("SELECT data FROM chunk WHERE hash = ?", h[:]).Scan(&chunk)
	if err != nil || hashOf(chunk) != h {
		return nil, cmp.Or(err, ErrLost)
	}
	d.chunks.remember(h, chunk)
	return chunk, nil
}
