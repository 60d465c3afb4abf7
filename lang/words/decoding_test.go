package words_test

import (
	"testing"

	"github.com/houserule-dev/houserule/lang/words"
)

func TestGuessedNamesTheFirstLineThatIsNotUTF8(t *testing.T) {
	for data, want := range map[string]int{
		"":                        0,
		"Épée\n":                  0,
		"\xff\xfeZ\x00\xeb\x00":   0, // UTF-16
		"\xeb\x00":                0, // not text at all
		"Zo\xeb":                  1,
		"Épée\r\n\r\n\x92\n\x92":  3,
		"\ufeffa\rb\rZo\xeb\rend": 3,
	} {
		line, guessed := words.Guessed([]byte(data))
		if line != want || guessed != (want > 0) {
			t.Errorf("%q: got line %d, %v; want line %d", data, line, guessed, want)
		}
	}
}
