package commands

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/runtime/internal/position"
)

// A line that was not typed at the GM's prompt must mean there what it meant where it was made: on a button, or on
// the phone of a player who knows only some of the names. So its characters are written out again, and it is read back.

// Unquoted takes the quotes off the names in a line wherever it means the same without them.
func Unquoted(at position.Position, line string) string {
	steps, err := command.ParseBare(line)
	if err != nil || !strings.Contains(line, `"`) || slices.ContainsFunc(steps, func(s *command.Step) bool { return s.Form != command.Plain }) {
		return line
	}
	binder := binderAt(at.Rules.Program, &at.State)
	texts := make([]string, len(steps))
	for i, step := range steps {
		texts[i] = step.Text
		meant, err := binder.Bind(step.Words, at.Rules.Model().Phrases)
		if err != nil { // it may be about someone whom an earlier step adds
			continue
		}
		text, bound := respell(at, step.Words, meant, "")
		if bound != nil {
			texts[i] = text
		}
	}
	return strings.Join(texts, "; ")
}

// respell writes a sentence so that it is read as meant at the whole table, whoever is acting. With a subject, that
// goes before it. The binding is nil if there is no such spelling.
func respell(at position.Position, s command.Sentence, meant *command.Binding, subject string) (string, *command.Binding) {
	binder := binderAt(at.Rules.Program, &at.State)
	binder.Acting = 0
	for _, spell := range []func(string) string{roster.Spelt, func(name string) string { return `"` + name + `"` }} {
		text := withWholeNames(at, s, meant, spell)
		candidates := []string{text}
		if subject != "" {
			verb, rest, _ := strings.Cut(text, " ")
			candidates = []string{spell(subject) + " " + strings.TrimSuffix(verb, "s") + "s " + rest, spell(subject) + " " + text}
		}
		for _, candidate := range candidates {
			steps, err := command.ParseAmong(candidate, at.State.Roster)
			if err != nil || len(steps) != 1 || steps[0].Form != command.Plain {
				continue
			}
			bound, err := binder.Bind(steps[0].Words, at.Rules.Model().Phrases)
			if err == nil && meansTheSame(meant, bound) {
				return steps[0].Text, bound
			}
		}
	}
	return "", nil
}

func withWholeNames(at position.Position, s command.Sentence, bound *command.Binding, spell func(string) string) string {
	var typed []command.Arg
	for i, slot := range bound.Phrase.Slots {
		if slot.Type.Kind == formula.Character && len(bound.Args[i].Words.Tokens) > 0 && bound.Args[i].Who() != nil {
			typed = append(typed, bound.Args[i])
		}
	}
	slices.SortFunc(typed, func(a, b command.Arg) int { return b.Words.Start() - a.Words.Start() })
	text := s.String()
	for _, arg := range typed {
		var names []string
		for _, id := range arg.Who() {
			names = append(names, spell(at.State.Name(id)))
		}
		last, from := len(names)-1, arg.Words.Start()-s.Start()
		list := strings.TrimPrefix(strings.Join(names[:last], ", ")+" and "+names[last], " and ")
		text = text[:from] + list + text[from+len(arg.Words.String()):]
	}
	return text
}

// meansTheSame reports whether a reading has all that was meant, in the same places.
func meansTheSame(meant, read *command.Binding) bool {
	if meant.Phrase.Verb != read.Phrase.Verb || meant.Phrase.Owner != read.Phrase.Owner {
		return false
	}
	for i, slot := range meant.Phrase.Slots {
		a, b := meant.Args[i], read.Arg(slot.Name)
		isSame := a.Given == b.Given && a.Words.String() == b.Words.String()
		if slot.Type.Kind == formula.Character {
			isSame = slices.Equal(a.Who(), b.Who())
		}
		if !isSame {
			return false
		}
	}
	return true
}
