package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/houserule-dev/houserule/cmd/internal/prompt"
	"github.com/houserule-dev/houserule/lang/words"
)

func openScript(name string) (io.ReadCloser, error) {
	if name == "-" {
		return io.NopCloser(os.Stdin), nil
	}
	if isFolder(name) {
		return nil, words.CannotOpen(name, errors.New("it is a folder"))
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, words.CannotOpen(name, err)
	}
	return file, nil
}

// readScript gives the whole text of a script.
func (c console) readScript(path string) (text string, err error) {
	script, err := openScript(path)
	if err != nil {
		return "", err
	}
	defer script.Close()
	data, err := io.ReadAll(io.LimitReader(script, words.MaxFile+1))
	if err == nil {
		c.noteEncoding(path, data)
		text, err = words.Decode(data)
	}
	if err != nil {
		return "", words.CannotOpen(path, err)
	}
	return text, nil
}

// interruptible gives up waiting for a line when ctx ends, which a read of standard input cannot do by itself.
func interruptible(ctx context.Context, script io.Reader) func(func(prompt.Line) bool) {
	lines := make(chan prompt.Line, 16)
	go func() {
		defer close(lines)
		for line := range prompt.Lines(script) {
			select {
			case lines <- line:
			case <-ctx.Done():
				return
			}
		}
	}()
	return func(yield func(prompt.Line) bool) {
		for ctx.Err() == nil {
			select {
			case line, more := <-lines:
				if !more || !yield(line) {
					return
				}
			case <-ctx.Done():
			}
		}
	}
}

// placeIn names a line of a file, or of standard input.
func placeIn(name string, line int) string {
	if name == "-" {
		return fmt.Sprintf("line %d", line)
	}
	return fmt.Sprintf("%s:%d", name, line)
}

// noteEncoding says so if a file is read as Windows-1252.
func (c console) noteEncoding(name string, data []byte) {
	if line, guessed := words.Guessed(data); guessed {
		c.err.Printf("%s: note: %s", placeIn(name, line), words.GuessedEncoding)
	}
}
