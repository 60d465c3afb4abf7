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
	if (verb == Inflict || verb == Clear) && e.slot.Name == "details" {
		return m.completeDetails(at, more)
	}
	if rows := m.completeRow(at + 1); verb == Add && rows != nil {
		return rows
	}
	if verb == Add {
		return append(lines, m.completeNewcomer(at, more(verb), e)...)
	}
	if verb == Initiative || verb == Ungroup {
		e.slot = &Slot{Field: formula.Field{Type: formula.Of(formula.Character)}}
	}
	if verb == Initiative { // this takes many words, of which only the last is completed
		lines = append(lines, m.extend(len(m.Tokens), more(verb), e)...)
		at = max(at, len(m.Tokens)-1)
	}
	if verb == Rules {
		lines = append(lines, m.extendList(at, more(verb), e)...)
	}
	lines = append(lines, m.extend(at, more(verb), e)...)
	return lines
}

// completeDetails completes the names and the values of the details of the condition in hand.
func (m *matcher) completeDetails(at int, more func(Verb) []string) (lines []string) {
	condition := (&Binding{Phrase: m.phrase, Args: m.args}).Arg("condition").Value.Index()
	if condition < 0 {
		return nil
	}
	sheet := SheetOf("detail", m.Schema.Details[condition][formula.OwnDetails:])
	name := expectation{slot: sheet.nameSlot()}
	left := m.choices(name)
	reader := &matcher{Binder: m.Binder, Sentence: m.Sentence} // which expects nothing aloud
	for {
		lines = append(lines, m.extend(at, left, name)...)
		found := reader.members(name.slot, at)
		if found == nil {
			return lines
		}
		slot := &sheet.Slots[longest(found).arg.Value.Index()]
		lines = append(lines, m.completions(longest(found).end, expectation{phrase: &Phrase{}, slot: slot}, more)...)
		value, err := reader.propertyValue(sheet, slot, longest(found).end)
		if err != nil {
			return lines
		}
		left = slices.DeleteFunc(left, func(name string) bool { return name == words.Spaced(slot.Name) })
		at = m.separator(value.end)
	}
}

// completeRow completes the row after the name of a family of stats that stands at or after a position.
func (m *matcher) completeRow(first int) (lines []string) {
	for at := first; at < len(m.Tokens); at++ {
		for end, name := range m.nameRuns(at, false) {
			if family := m.Schema.Family(name); family != nil {
				row := expectation{slot: &Slot{Field: formula.Field{Type: family.Table.Type()}}}
				lines = append(lines, m.extend(end, m.choices(row), row)...)
			}
		}
	}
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
		case numbering().MatchString(number) && strings.HasSuffix(m.line, " "):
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
	from := lastName(line)
	candidates, spell := b.Roster.Names(), roster.Identifier
	if b.Schema.SharedStats() != nil {
		candidates = append(candidates, "shared")
	}
	if from > 0 && line[from-1] == '.' {
		spell = func(name string) string { return strings.ReplaceAll(name, " ", "_") }
		before := line[:from-1]
		candidates = b.afterDot(before[lastName(before):], strings.HasSuffix(before[:lastName(before)], "."))
	}
	for _, candidate := range candidates {
		if strings.HasPrefix(words.Fold(candidate), words.Fold(line[from:])) {
			lines = append(lines, line[:from]+spell(candidate))
		}
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

// lastName is where the name that ends an expression starts.
func lastName(expression string) int { return strings.LastIndexAny(expression, " .([!,+-*/<>=&|") + 1 }

// afterDot lists what can follow a name and a dot. isOwned says whether that name follows a dot itself.
func (b Binder) afterDot(name string, isOwned bool) (names []string) {
	if family := b.Schema.Family(name); family != nil && isOwned {
		return family.Table.Names()
	}
	shared := b.Schema.SharedStats()
	isTable := name == "shared" && shared != nil
	for i, stat := range b.Schema.Stats.Names() {
		if slices.Contains(shared, i) == isTable {
			family, _, _ := strings.Cut(stat, ".")
			names = append(names, family)
		}
	}
	if isTable {
		return names
	}
	return append(names, b.Schema.Conditions.Names()...)
}
