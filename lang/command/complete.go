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
	if start, inExpression := s.lastCommand(); inExpression {
		return b.completeExpression(line)
	} else if s = s.From(start); len(s.Tokens) < 2 {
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

// lastCommand finds where the sentence being typed starts, or that an expression is being typed instead.
func (s Sentence) lastCommand() (start int, inExpression bool) {
	for at := range s.Tokens {
		switch {
		case at+1 == len(s.Tokens) && s.Tokens[at].to == len(s.line) && !s.Is(at, ";"): // still being typed
		case s.Is(at, ";"), s.Is(at, "after") && inExpression, at == start+1 && s.Is(at, "times"),
			at == start && s.Is(at, "force", "repeat", "what", "if", "refused"), at == start+1 && s.Is(start, "amend"):
			start, inExpression = at+1, false
		case at == start && s.Is(at, "expect") && s.Is(at+1, "refused"):
			start = at + 1
		case at == start && s.Is(at, "eval", "expect", "odds"):
			inExpression = true
		}
	}
	return start, inExpression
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
