package cli

import (
	"regexp"
	"strings"
	"testing"
)

func TestEveryCommandHasExamplesThatParse(t *testing.T) {
	for _, command := range newParser().Model.Children {
		examples := regexp.MustCompile(`(?m)^    .*?houserule ([^|>)\n]*)`).FindAllStringSubmatch(command.Detail, -1)
		if examples == nil {
			t.Errorf("%s has no example", command.Name)
		}
		for _, example := range examples {
			parsed, err := newParser().Parse(strings.Fields(example[1]))
			if err != nil || parsed.Selected().Name != command.Name {
				t.Errorf("%s is no example of %s: %v", example[1], command.Name, err)
			}
		}
	}
}
