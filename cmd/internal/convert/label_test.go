package convert_test

import (
	"testing"

	"github.com/houserule-dev/houserule/cmd/internal/convert"
)

func TestALabelKeepsEveryLetterOfAName(t *testing.T) {
	for name, want := range map[string]string{"Bog Rat": "bog_rat", "Will-o'-Wisp": "will_o_wisp", "Géant": "geant", "ゴブリン": "ゴブリン"} {
		if got := convert.LabelFor(name); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}
