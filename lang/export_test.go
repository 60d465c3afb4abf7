package lang

import (
	"io/fs"

	"github.com/houserule-dev/houserule/lang/internal/layers"
)

// WithShelf gives a Loader that has other built-in games.
func (l Loader) WithShelf(games, additions fs.FS) Loader {
	l.shelf = layers.Shelf{Games: games, Additions: additions}
	return l
}
