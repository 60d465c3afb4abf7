package position

import (
	"runtime"
	"sync"
	"weak"

	"github.com/houserule-dev/houserule/lang"
)

// A Memo keeps one value for each ruleset, for as long as the ruleset is in use. It is safe for concurrent use.
type Memo[T any] struct {
	values sync.Map // of func() T, by weak.Pointer[lang.Ruleset]
}

// Of gives a ruleset's value, which the first caller works out. A value that refers to its Ruleset is never freed.
func (m *Memo[T]) Of(ruleset *lang.Ruleset, workOut func() T) T {
	key := weak.Make(ruleset)
	value, known := m.values.LoadOrStore(key, sync.OnceValue(workOut))
	if !known {
		runtime.AddCleanup(ruleset, func(key weak.Pointer[lang.Ruleset]) { m.values.Delete(key) }, key)
	}
	return value.(func() T)()
}
