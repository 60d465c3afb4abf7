package layers

import (
	"strings"

	"github.com/houserule-dev/houserule/lang/internal/syntax"
)

// Restated gives the braces of an override that copies a block and changes nothing, for a GM to edit. What cannot be
// copied harmlessly is in comments. The last line is empty unless it is a setting.
func Restated(b *syntax.Block) string {
	var settings, notes []string
	for _, a := range b.Attrs {
		switch {
		case a.Name == "before", a.Name == "after", b.Kind == "chapter" && !isProse(a.Name):
		case merges(a) && a.Value.Form == syntax.Map:
			notes = append(notes, a.Name+" = {", "# Add your own, or take the # off one to change it.")
			for _, entry := range a.Value.Entries {
				notes = append(notes, commented(entry))
			}
			notes = append(notes, "}")
		case merges(a), a.Name == "aliases": // a copy would keep out any that the game gives later
			notes = append(notes, commented(a))
		case a.Name == "do" && b.Children("rule") != nil, a.Name == "default" && b.Setting != nil:
			notes = append(notes, commented(a))
		default:
			settings = append(settings, a.Source())
		}
	}
	for i, step := range b.Children("rule", "let", "answer") {
		if i == 0 {
			notes = append(notes, "# A block written here is added. To change one of these, override it instead:")
		}
		notes = append(notes, "#   "+step.Address)
	}
	if notes != nil || settings == nil {
		notes = append(notes, "")
	}
	return syntax.LayOut("{\n" + strings.Join(append(settings, notes...), "\n") + "\n}")
}

func commented(a *syntax.Attr) string {
	return "# " + strings.ReplaceAll(syntax.LayOut(a.Source()), "\n", "\n# ")
}
