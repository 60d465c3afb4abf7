package words_test

import (
	"testing"

	"github.com/houserule-dev/houserule/lang/words"
)

func TestFold(t *testing.T) {
	for a, b := range map[string]string{"Zoë": "zoe", "Kith’uk": "kith'uk", "X-Potion": "x_potion", "Jean–Luc": " jean  luc", "BJØRN": "bjorn", "Ｄａｎ": "dan"} {
		if words.Fold(a) != words.Fold(b) {
			t.Errorf("%q and %q should be the same name", a, b)
		}
	}
	for a, b := range map[string]string{"か": "が", "कम": "काम", "Dan": "Daniel"} {
		if words.Fold(a) == words.Fold(b) {
			t.Errorf("%q and %q should be different names", a, b)
		}
	}
}

func TestSuggest(t *testing.T) {
	known := []string{"soak", "toughness", "phoenix_down"}
	for word, want := range map[string]string{
		"saok": "; did you mean soak?", "Toughnes": "; did you mean toughness?", "phoenix": "; did you mean phoenix_down?",
		"zebra": "; use soak, toughness or phoenix_down",
	} {
		if got := words.Suggest(word, known); got != want {
			t.Errorf("%s: got %q, want %q", word, got, want)
		}
	}
}

func TestDecode(t *testing.T) {
	for name, data := range map[string]string{
		"UTF-8":        "Zoë\n1 2",
		"BOM and CRLF": "\xef\xbb\xbfZoë\r\n1\u00a02",
		"Windows-1252": "Zo\xeb\r1\xa02",
		"UTF-16LE":     "\xff\xfeZ\x00o\x00\xeb\x00\r\x00\n\x001\x00 \x002\x00",
		"UTF-16BE":     "\xfe\xff\x00Z\x00o\x00\xeb\x00\n\x001\x00 \x002",
	} {
		if got, err := words.Decode([]byte(data)); got != "Zoë\n1 2" || err != nil {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestPrintable(t *testing.T) {
	if got, want := words.Printable("a\x1b[2J\r\u009b\u202eb\n"), "a␛[2J␍��b\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
