package prompt

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"iter"
	"strings"

	"github.com/houserule-dev/houserule/lang/words"
)

// A Line is one line of a script, or the reason why it cannot be read.
type Line struct {
	Number int
	Text   string
	Err    error
}

// Lines reads a script as it arrives, in any encoding that a rule file may have. A line that is over the limit is
// skipped without being held.
func Lines(r io.Reader) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		in, number := bufio.NewReaderSize(words.Unmarked(r), words.MaxLine+2), 0
		for more := true; more; {
			data, err := in.ReadSlice('\n')
			text, problem := words.Decode(bytes.TrimSuffix(bytes.TrimSuffix(data, []byte("\n")), []byte("\r")))
			for errors.Is(err, bufio.ErrBufferFull) {
				text, problem = "", words.ErrLongLine
				_, err = in.ReadSlice('\n')
			}
			if more = err == nil; !more && !errors.Is(err, io.EOF) {
				problem = err
			}
			for line := range strings.SplitSeq(text, "\n") { // old Macs end lines with a bare CR
				if number++; !yield(Line{number, line, problem}) {
					return
				}
			}
		}
	}
}
