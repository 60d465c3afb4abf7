package words

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The limits that every reader of text shares.
const (
	MaxFile    = 8 << 20
	MaxLine    = 64 << 10
	MaxNesting = 100
)

// Errors for text past a limit.
var (
	ErrBigFile  = errors.New("the file is over the limit of 8 MiB; split it up")
	ErrLongLine = errors.New("the line is over the limit of 64 KiB; split it up")
	ErrDeep     = fmt.Errorf("this is nested past the limit of %d levels; break it into smaller parts", MaxNesting)
	ErrNotText  = errors.New("this is not plain text (it holds NUL bytes); save it as UTF-8 text")
)

var plainSpacing = []string{"\r\n", "\n", "\r", "\n", "\u00a0", " ", "\u202f", " ", "\u200b", "", "\ufeff", ""}

// CannotOpen words a file error without the name of the system call.
func CannotOpen(path string, err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return fmt.Errorf("cannot open %s: %w", Line(Clip(path, 300)), err)
}

// Unmarked reads r as UTF-8 or UTF-16 if it starts with a byte order mark, and as it is otherwise.
func Unmarked(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// Decode turns a file as editors save it (UTF-8, UTF-16 or Windows-1252, with any line ending and with
// non-breaking spaces) into clean text.
func Decode(data []byte) (string, error) {
	if len(data) > MaxFile {
		return "", ErrBigFile
	}
	return DecodeAny(data)
}

// DecodeAny is Decode for a reader that has a limit of its own on size.
func DecodeAny(data []byte) (string, error) {
	data, err := io.ReadAll(Unmarked(bytes.NewReader(data)))
	if err == nil && !utf8.Valid(data) {
		data, err = charmap.Windows1252.NewDecoder().Bytes(data)
	}
	if err != nil || bytes.IndexByte(data, 0) >= 0 {
		return "", ErrNotText
	}
	text := string(data)
	for i := 0; i < len(plainSpacing); i += 2 {
		text = strings.ReplaceAll(text, plainSpacing[i], plainSpacing[i+1])
	}
	return text, nil
}

// GuessedEncoding is what to tell the user about the line that Guessed gives.
const GuessedEncoding = "this is not UTF-8, so it was read as Windows-1252 (Western European); if letters look wrong, save it as UTF-8"

// Guessed reports whether Decode reads data as Windows-1252, and gives the first line that is not UTF-8.
func Guessed(data []byte) (line int, guessed bool) {
	data, err := io.ReadAll(Unmarked(bytes.NewReader(data)))
	if err != nil || utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0 {
		return 0, false
	}
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data)), "\n")
	return 1 + slices.IndexFunc(lines, func(text string) bool { return !utf8.ValidString(text) }), true
}

// TooDeep reports whether text opens more brackets at once than a parser may be given.
func TooDeep(text string) bool {
	depth := 0
	for _, c := range []byte(text) {
		switch c {
		case '(', '[', '{':
			depth++
			if depth > MaxNesting {
				return true
			}
		case ')', ']', '}':
			depth = max(0, depth-1)
		}
	}
	return false
}
