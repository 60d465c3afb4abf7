package words

import (
	"regexp"
	"sync"
)

// Pattern compiles a regular expression when it is first needed, so that starting the program does not pay for it.
func Pattern(text string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(text) })
}
