package command

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
)

// Complete lists the lines that extend a half-typed one by its next word or name. more supplies the candidates
// for the slots of built-in commands that take free text.
func (b Binder) Complete(line string, phrases []*Phrase, more func(Verb) []string) (lines []string) {
	s := Split(line)
	offer := func(at int, candidates []string) {
		from := len(line)
		if at < len(s.Tokens) {
			from = s.Tokens[at].from
		} else if line != "" && !strings.HasSuffix(line, " ") {
			return
		}
		typed := words.Fold(strings.TrimLeft(line[from:], `"`))
		if strings.HasSuffix(line[from:], " ") {
			typed += " "
		}
		for _, candidate := range candidates {
			if strings.HasPrefix(words.Fold(candidate), typed) {
				lines = append(lines, line[:from]+Spelt(candidate)+" ")
			}
		}
	}
	last := s.lastClause()
	if last.isExpression {
		return b.completeExpression(line)
	}
	s = s.From(last.start)
	if len(s.Tokens) < 2 {
		offer(0, Keywords())
	}
	m := &matcher{Binder: b, Sentence: s}
	m.watch = func(at int, e expectation) {
		offer(at, b.choices(e))
		if e.slot != nil && e.slot.Type.Is(formula.Text) && e.phrase.Verb != "" {
			if e.phrase.Verb == Add || e.phrase.Verb == Initiative {
				at = max(at, len(s.Tokens)-1)
				offer(len(s.Tokens), more(e.phrase.Verb))
			}
			offer(at, more(e.phrase.Verb))
		}
	}
	m.run(phrases)
	slices.Sort(lines)
	return slices.Compact(lines)
}

func (b Binder) completeExpression(line string) (lines []string) {
	from := strings.LastIndexAny(line, " .([!,+-*/<>=&|") + 1
	candidates := b.Roster.Names()
	if from > 0 && line[from-1] == '.' {
		candidates = append(b.Schema.Stats.Names(), b.Schema.Conditions.Names()...)
	}
	for _, candidate := range candidates {
		if strings.HasPrefix(words.Fold(candidate), words.Fold(line[from:])) {
			lines = append(lines, line[:from]+Identifier(candidate))
		}
	}
	slices.Sort(lines)
	return lines
}
