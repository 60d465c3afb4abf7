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
	c := completer{&matcher{Binder: b, Sentence: s}, more}
	collect := func(at int, e expectation) { lines = append(lines, c.completions(at, e)...) }
	c.onExpect = collect
	c.run(phrases)
	if lines == nil && b.Everyday { // or every list would be drowned in synonyms
		c.matcher = b.everydayMatcher(s)
		c.onExpect = collect
		c.runEveryday(phrases)
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

// A completer answers what a matcher expects with the lines that would give it that.
type completer struct {
	*matcher
	more func(Verb) []string // as given to Complete
}

// completions lists the lines that would meet an expectation.
func (c completer) completions(at int, e expectation) (lines []string) {
	lines = append(lines, c.extend(at, c.choices(e), e)...)
	if lines == nil && c.everyday && e.wants(formula.Character) {
		lines = c.extend(at, c.partsOfNames(at), e)
	}
	if e.wants(formula.Name) {
		lines = append(lines, c.extend(at, c.coinedFor(e.phrase.Verb, e.slot.Type.Set), e)...)
	}
	if e.wants(formula.Name) && e.slot.Type.Set.Open {
		lines = append(lines, c.extend(at, c.more(""), e)...)
	}
	if !e.wants(formula.Text) || e.phrase.Verb == "" {
		return lines
	}
	verb := e.phrase.Verb
	if slices.Contains([]Verb{Inflict, Clear, Grant, UseFeature}, verb) && e.slot.Name == "details" {
		return c.completeDetails(at)
	}
	rows := c.completeRow(at + 1)
	if verb == Add && rows != nil {
		return rows
	}
	if verb == Add {
		return append(lines, c.completeNewcomer(at, c.more(verb), e)...)
	}
	if verb == Initiative || verb == Ungroup {
		e.slot = &Slot{Field: formula.Field{Type: formula.Of(formula.Character)}}
	}
	if verb == Initiative { // this takes many words, of which only the last is completed
		lines = append(lines, c.extend(len(c.Tokens), c.more(verb), e)...)
		at = max(at, len(c.Tokens)-1)
	}
	if verb == Rules {
		lines = append(lines, c.extendList(at, c.more(verb), e)...)
	}
	lines = append(lines, c.extend(at, c.more(verb), e)...)
	return lines
}

// completeDetails completes the names and the values of the details of the condition or feature in hand.
func (c completer) completeDetails(at int) (lines []string) {
	bound := &Binding{Phrase: c.phrase, Args: c.args}
	var fields []formula.Field
	if condition := bound.Arg("condition").Value.Index(); condition >= 0 {
		fields = c.Schema.Details[condition][formula.OwnDetails:]
	} else if feature := bound.Arg("feature").Value.Index(); feature >= 0 {
		fields = c.detailsOfFeature(feature)[formula.OwnDetails:]
	}
	sheet := SheetOf("detail", fields)
	name := expectation{slot: sheet.nameSlot()}
	left := c.choices(name)
	reader := &matcher{Binder: c.Binder, Sentence: c.Sentence} // which expects nothing aloud
	for {
		lines = append(lines, c.extend(at, left, name)...)
		found := reader.members(name.slot, at)
		if found == nil {
			return lines
		}
		slot := &sheet.Slots[longest(found).arg.Value.Index()]
		lines = append(lines, c.completions(longest(found).end, expectation{phrase: &Phrase{}, slot: slot})...)
		value, err := reader.propertyValue(sheet, slot, longest(found).end)
		if err != nil {
			return lines
		}
		left = slices.DeleteFunc(left, func(name string) bool { return name == words.Spaced(slot.Name) })
		at = c.separator(value.end)
	}
}

// completeRow completes the row after the name of a family of stats that stands at or after a position.
func (c completer) completeRow(first int) (lines []string) {
	for at := first; at < len(c.Tokens); at++ {
		for end, name := range c.nameRuns(at, false) {
			if family := c.Schema.Family(name); family != nil {
				row := expectation{slot: &Slot{Field: formula.Field{Type: family.Table.Type()}}}
				lines = append(lines, c.extend(end, c.choices(row), row)...)
			}
		}
	}
	return lines
}

// partsOfNames lists the names that hold what is typed from a position on, each as it could be typed to the end:
// from its later word, or as the words so far and its number.
func (c completer) partsOfNames(at int) (parts []string) {
	typed := c.From(at).String()
	for _, p := range c.Roster.Containing(typed) {
		name := strings.Fields(p.Name)
		for i := range name {
			parts = append(parts, strings.Join(name[i:], " "))
		}
		switch number := name[len(name)-1]; {
		case c.Tokens[len(c.Tokens)-1].isNumbering():
			parts = append(parts, typed)
		case roster.Numbering().MatchString(number) && strings.HasSuffix(c.line, " "):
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

// completeNewcomer completes what follows add, which starts at a position. Of the stats and templates on offer, it
// gives templates only where one can stand, since there may be a thousand.
func (c completer) completeNewcomer(first int, offered []string, e expectation) (lines []string) {
	var stats, templates []string
	for _, name := range offered {
		if _, isStat := c.Schema.Stats.Find(name); isStat || c.Schema.Family(name) != nil {
			stats = append(stats, name)
		} else {
			templates = append(templates, strings.TrimSpace(words.Spaced(name)))
		}
	}
	name := first
	if first < len(c.Tokens) && c.Tokens[first].startsWithDigit() {
		name++
	}
	for at := name; at < len(c.Tokens); at++ {
		if c.Is(at, "as") && (at+1 < len(c.Tokens) || strings.HasSuffix(c.line, " ")) {
			return c.completeTemplate(at+1, stats, templates, e)
		}
	}
	for _, line := range c.extendTemplate(name, templates, e) { // a name alone would use no template
		lines = append(lines, line+"as "+Split(line).From(name).String()+" ")
	}
	return append(lines, c.completeStat(first, stats, e)...)
}

// completeTemplate completes the template at a position, and once that is whole, the stats after it.
func (c completer) completeTemplate(at int, stats, templates []string, e expectation) []string {
	lines := c.extendTemplate(at, templates, e)
	if lines != nil || at == len(c.Tokens) {
		return lines
	}
	return c.completeStat(at+1, stats, e)
}

// A template's name has none of its source's punctuation, which may be typed all the same.
var punctuation = strings.NewReplacer(",", "", "'", "", "(", "", ")", "", "/", " ")

func (c completer) extendTemplate(at int, templates []string, e expectation) []string {
	if at >= len(c.Tokens) {
		return c.extend(at, templates, e)
	}
	from := c.Tokens[at].from
	return Split(c.line[:from]+punctuation.Replace(c.line[from:])).extend(at, templates, e)
}

// completeStat completes the last word, or the next, if that is at or after a position.
func (c completer) completeStat(first int, stats []string, e expectation) (lines []string) {
	for at := max(first, len(c.Tokens)-1); at <= len(c.Tokens); at++ {
		lines = append(lines, c.extend(at, stats, e)...)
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
	if name == "features" && isOwned {
		return b.Schema.Features.Names()
	}
	if feature, ok := b.Schema.Features.Find(name); ok && isOwned {
		return formula.FieldNames(b.detailsOfFeature(feature))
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
	if b.Schema.FeatureLike != nil {
		names = append(names, "features")
	}
	return append(names, b.Schema.Conditions.Names()...)
}

func (b Binder) detailsOfFeature(member int) []formula.Field {
	return b.Schema.DetailsOfFeature(&formula.Node{Op: formula.OpConst, Value: formula.Nth(member)})
}
