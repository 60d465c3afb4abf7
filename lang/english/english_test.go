package english_test

import (
	"strings"
	"testing"

	"github.com/houserule-dev/houserule/lang/english"
)

func TestTheFormsOfAWordShareAStem(t *testing.T) {
	for _, forms := range []string{"take takes took taken taking", "stab stabs stabbed", "wolf wolves", "ally allies", "bless blesses blessed", "half halved"} {
		words := strings.Fields(forms)
		for _, word := range words {
			if english.Stem(word) != english.Stem(words[0]) {
				t.Errorf("%s is not a form of %s", word, words[0])
			}
		}
	}
	if english.Stem("its") == english.Stem("it") {
		t.Error("its is taken for it")
	}
}

func TestNumbersInWords(t *testing.T) {
	for text, want := range map[string][2]int64{
		"zero": {0, 1}, "nineteen,wolves": {19, 1}, "twenty,one": {21, 2}, "forty two": {42, 1}, "ninety,zero": {90, 1},
		"two,hundred": {200, 2}, "a,hundred": {100, 2}, "a,wolf": {0, 0}, "one eye": {1, 0},
	} {
		if n, size := english.Number(strings.Split(text, ",")...); int64(size) != want[1] || size > 0 && n != want[0] {
			t.Errorf("%s: got %d from %d words, want %v", text, n, size, want)
		}
	}
	for word, want := range map[string]int64{"third": 3, "2nd": 2, "11th": 11, "3": 0, "north": 0} {
		if got := english.Ordinal(word); got != want {
			t.Errorf("%s: got %d, want %d", word, got, want)
		}
	}
}
