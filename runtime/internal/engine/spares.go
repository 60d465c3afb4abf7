package engine

import "github.com/houserule-dev/houserule/runtime/internal/state"

// spares is the memory that an execution has used for its states, kept to be used again.
type spares struct {
	characters spare[state.Character]
	lists      spare[[]*state.Character]
	queues     spare[[]state.Question]
	owners     spare[int]
}

// A spare hands out values that hold whatever they last did. The zero spare keeps none.
type spare[T any] struct {
	made       []*T
	used, room int
}

func (s *spare[T]) take() *T {
	if s.used == s.room {
		return new(T)
	}
	if s.used == len(s.made) {
		s.made = append(s.made, new(T))
	}
	s.used++
	return s.made[s.used-1]
}

func (s *spare[T]) recycle() {
	const mostKept = 200
	s.used, s.room = 0, mostKept
}

// copyInto copies a slice into the memory of a spare one.
func copyInto[T any](s *spare[[]T], entries []T) []T {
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
	s := x.draft.spares
	s.characters.recycle()
	s.lists.recycle()
	s.queues.recycle()
	s.owners.recycle()
}
