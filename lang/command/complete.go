package command

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/lang/words"
)

// Complete lists the lines that extend a half-typed one by its next word or name. more supplies the candidates
// for the slots of built-in commands that take free text and, given no verb, the rows that characters have of their own.
func (b Binder) Complete(line string, phrases []*Phrase, more func(Verb) []string) (lines []string) {
	s := Split(line)
	last := s.lastClause()
	if last.isExpression {
		return b.completeExpression(line)
	}
	s = s.From(last.start)
	if len(s.Tokens) < 2 {
		lines = s.extend(0, Keywords(), expectation{})
	}
	m := &matcher{Binder: b, Sentence: s}
	m.onExpect = func(at int, e expectation) { lines = append(lines, m.completions(at, e, more)...) }
	m.run(phrases)
	if lines == nil && b.Everyday { // or every list would be drowned in synonyms
		m = b.everydayMatcher(s)
		m.onExpect = func(at int, e expectation) { lines = append(lines, m.completions(at, e, more)...) }
		m.runEveryday(phrases)
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

// completions lists the lines that would meet an expectation.
func (m *matcher) completions(at int, e expectation, more func(Verb) []string) (lines []string) {
	lines = append(lines, m.extend(at, m.choices(e), e)...)
	if lines == nil && m.everyday && e.wants(formula.Character) {
		lines = m.extend(at, m.partsOfNames(at), e)
	}
	if e.wants(formula.Name) {
		lines = append(lines, m.extend(at, m.coinedFor(e.phrase.Verb, e.slot.Type.Set), e)...)
	}
	if e.wants(formula.Name) && e.slot.Type.Set.Open {
		lines = append(lines, m.extend(at, more(""), e)...)
	}
	if !e.wants(formula.Text) || e.phrase.Verb == "" {
		return lines
	}
	verb := e.phrase.Verb
	if verb == Initiative || verb == Ungroup {
		e.slot = &Slot{Field: formula.Field{Type: formula.Of(formula.Character)}}
	}
	if verb == Add || verb == Initiative { // these take many words, of which only the last is completed
		lines = append(lines, m.extend(len(m.Tokens), more(verb), e)...)
		at = max(at, len(m.Tokens)-1)
	}
	if verb == Rules {
		lines = append(lines, m.extendList(at, more(verb), e)...)
	}
	lines = append(lines, m.extend(at, more(verb), e)...)
	return lines
}

// partsOfNames lists the names that hold what is typed from a position on, each as it could be typed to the end:
// from its later word, or as the words so far and its number.
func (m *matcher) partsOfNames(at int) (parts []string) {
	typed := m.From(at).String()
	for _, p := range m.Roster.Containing(typed) {
		name := strings.Fields(p.Name)
		for i := range name {
			parts = append(parts, strings.Join(name[i:], " "))
		}
		switch number := name[len(name)-1]; {
		case m.Tokens[len(m.Tokens)-1].isNumbering():
			parts = append(parts, typed)
		case numbering.MatchString(number) && strings.HasSuffix(m.line, " "):
			parts = append(parts, typed+" "+number)
		}
	}
	return parts
}

// extend gives the line with each of the candidates that starts as it does from a position on.
func (s Sentence) extend(at int, candidates []string, e expectation) (lines []string) {
	from := len(s.line)
	if at < len(s.Tokens) {
		from = s.Tokens[at].from
	} else if s.line != "" && !strings.HasSuffix(s.line, " ") {
		return nil
	}
	typed := words.Fold(strings.TrimLeft(s.line[from:], `"`))
	if strings.HasSuffix(s.line[from:], " ") {
		typed += " "
	}
	for _, candidate := range candidates {
		if strings.HasPrefix(words.Fold(candidate), typed) {
			lines = append(lines, s.line[:from]+e.spelt(candidate)+" ")
		}
	}
	return lines
}

// extendList completes a later one of some names that are joined by "and" or commas, and the "and" after a name.
func (s Sentence) extendList(first int, candidates []string, e expectation) (lines []string) {
	start := first
	for at := first; at < len(s.Tokens); at++ {
		if s.Is(at, ",", "and") {
			lines = append(lines, s.extend(at+1, candidates, e)...)
			start = at + 1
		} else if slices.Contains(candidates, s.Slice(start, at+1).Text()) {
			lines = append(lines, s.extend(at+1, []string{"and"}, e)...)
		}
	}
	return lines
}

func (b Binder) completeExpression(line string) (lines []string) {
	from := strings.LastIndexAny(line, " .([!,+-*/<>=&|") + 1
	candidates, spell := b.Roster.Names(), roster.Identifier
	if b.Schema.SharedStats() != nil {
		candidates = append(candidates, "shared")
	}
	if from > 0 && line[from-1] == '.' {
		spell = func(name string) string { return strings.ReplaceAll(name, " ", "_") }
		candidates = append(b.Schema.Stats.Names(), b.Schema.Conditions.Names()...)
	}
	for _, candidate := range candidates {
		if strings.HasPrefix(words.Fold(candidate), words.Fold(line[from:])) {
			lines = append(lines, line[:from]+spell(candidate))
		}
	}
	slices.Sort(lines)
	return lines
}
