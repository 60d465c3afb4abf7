package words

import "errors"

// A Hint is the remedy in a message about an unknown word, with what it says kept as data for editors. It is an
// error so that %w can carry it.
type Hint struct {
	Text  string
	Typed string
	// Known lists all that could stand in Typed's place, and Likely what was probably meant.
	Known, Likely []string
}

func (h *Hint) Error() string { return h.Text }

// HintIn gives the Hint among the arguments of a format, or in an error among them, or nil.
func HintIn(args []any) *Hint {
	for _, arg := range args {
		err, _ := arg.(error)
		if hint, ok := errors.AsType[*Hint](err); ok {
			return hint
		}
	}
	return nil
}

// Among is Suggest as a Hint.
func Among(word string, known []string) *Hint {
	hint := &Hint{Typed: word, Known: known}
	name, isNear := Nearest(word, known)
	switch {
	case isNear:
		return hint.Offering(name)
	case len(known) > 0 && len(known) <= 14:
		hint.Text = "; use " + Or(known)
	}
	return hint
}

// Offering gives a copy that asks whether one of some names was meant.
func (h *Hint) Offering(likely ...string) *Hint {
	return &Hint{Text: "; did you mean " + Or(likely) + "?", Typed: h.Typed, Known: h.Known, Likely: likely}
}

// Saying gives a copy with other words.
func (h *Hint) Saying(text string) *Hint {
	return &Hint{Text: text, Typed: h.Typed, Known: h.Known, Likely: h.Likely}
}
