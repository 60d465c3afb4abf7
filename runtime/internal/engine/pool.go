package engine

import "github.com/houserule-dev/houserule/runtime/internal/state"

// pools holds the memory that an execution has used for its states, kept to be used again.
type pools struct {
	characters pool[state.Character]
	lists      pool[[]*state.Character]
	queues     pool[[]state.Question]
	owners     pool[int]
}

// A pool hands out values that hold whatever they last did. The zero pool keeps none.
type pool[T any] struct {
	made       []*T
	used, room int
}

func (s *pool[T]) take() *T {
	if s.used == s.room {
		return new(T)
	}
	if s.used == len(s.made) {
		s.made = append(s.made, new(T))
	}
	s.used++
	return s.made[s.used-1]
}

func (s *pool[T]) recycle() {
	const mostKept = 200
	s.used, s.room = 0, mostKept
}

// copyInto copies a slice into the memory of one from a pool.
func copyInto[T any](s *pool[[]T], entries []T) []T {
	if s.used == s.room {
		return append(make([]T, 0, len(entries)+2), entries...)
	}
	kept := s.take()
	if cap(*kept) < len(entries)+2 {
		*kept = make([]T, 0, len(entries)+2)
	}
	return append(*kept, entries...)
}

// Recycle says that nothing will look again at any state that the execution has made, as when a trial has been
// counted. The commands that follow make theirs in the same memory.
func (x *Execution) Recycle() {
	s := x.draft.pools
	s.characters.recycle()
	s.lists.recycle()
	s.queues.recycle()
	s.owners.recycle()
}
