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
	// Note is something to tell the user that does not stop the line from being played.
	Note string
}

// Lines reads a script as it arrives, in any encoding that a rule file may have. A line that is over the limit is
// skipped without being held.
func Lines(r io.Reader) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		in := bufio.NewReaderSize(words.Unmarked(r), words.MaxLine+2)
		number, noted := 0, false
		for more := true; more; {
			data, err := in.ReadSlice('\n')
			data = bytes.TrimSuffix(bytes.TrimSuffix(data, []byte("\n")), []byte("\r"))
			text, problem := words.Decode(data)
			guessedLine, _ := words.Guessed(data)
			for errors.Is(err, bufio.ErrBufferFull) {
				text, problem, guessedLine = "", words.ErrLongLine, 0
				_, err = in.ReadSlice('\n')
			}
			more = err == nil
			if !more && !errors.Is(err, io.EOF) {
				problem = err
			}
			for i, text := range strings.Split(text, "\n") { // old Macs end lines with a bare CR
				number++
				line := Line{Number: number, Text: text, Err: problem}
				if i+1 == guessedLine && !noted {
					line.Note, noted = words.GuessedEncoding, true
				}
				if !yield(line) {
					return
				}
			}
		}
	}
}
