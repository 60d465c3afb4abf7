package command

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/english"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
)

// A Newcomer is what follows add: [N] NAME [as TEMPLATE] and then the stats.
type Newcomer struct {
	Count      Arg
	Name       string
	Template   formula.Value
	Properties []Property
}

// A newcomerReader finds where the count, the name and the template end in what follows add.
type newcomerReader struct {
	*matcher
	stats     Sheet
	templates *formula.Set
}

// Newcomer reads what follows add. The name runs to the first "as" or stat; a later word of it that looks like a
// misspelt stat is refused, since it would otherwise become part of the name unnoticed.
func (b Binder) Newcomer(s Sentence, stats Sheet, templates *formula.Set) (n Newcomer, err error) {
	const mostTokens = 200 // each is tried as the start of the stats
	b.Everyday = b.Everyday && len(s.Tokens) <= mostTokens
	m := newcomerReader{&matcher{Binder: b, Sentence: s}, stats, templates}
	if b.Everyday {
		m.Sentence, err = m.withPlainCount()
		if err != nil {
			return n, err
		}
	}
	count := m.newcomerCount()
	name, end, err := m.newName(count.end)
	if err != nil {
		return n, err
	}
	n.Count, n.Name = count.arg, name.Text()
	if m.Is(end, "as") {
		slot := &Slot{Field: formula.Field{Type: templates.Type()}}
		found := m.members(slot, end+1)
		if found == nil {
			m.expect(end+1, expectation{slot: slot})
			return n, m.noSuchTemplate(end + 1)
		}
		n.Template, end = longest(found).arg.Value, longest(found).end
	}
	rest := m.From(m.separator(end))
	n.Properties, err = b.Properties(rest, stats)
	if err != nil && b.Everyday {
		n.Properties, err = b.Properties(rest.plainStats(), stats)
	}
	return n, err
}

func (m newcomerReader) newName(at int) (name Sentence, end int, err error) {
	if m.Everyday && m.Is(at, "a", "an") && m.Tokens[at].isLowerCase() && m.startsName(at+1) && !m.Tokens[at+1].startsWithDigit() {
		at++
	}
	for end = at + 1; !m.Tokens[at].Quoted && end < len(m.Tokens) && !m.Is(end, "as"); end++ {
		next := m.separator(end)
		if m.endsName(next) || m.startsEverydayStats(next) {
			break
		}
		err := m.checkNameWord(end)
		if err != nil {
			return name, end, err
		}
	}
	name = m.Slice(at, end)
	if m.Everyday {
		err = m.checkName(name)
	}
	return name, end, err
}

// endsName reports whether the stats start at a position. The name of a stat that is typed as the words before it are
// may be part of the name, as in Ultima Weapon and young gold dragon, and so it takes a value to make it a stat.
func (m newcomerReader) endsName(at int) bool {
	return slices.ContainsFunc(m.members(m.stats.nameSlot(), at), func(r reading) bool {
		t := m.stats.Slots[r.arg.Value.Index()].Type
		isLowerCase := m.Tokens[at].isLowerCase()
		switch {
		case !m.isTypedLikeName(at), m.isNotation(r.end), isLowerCase && t.Numeric() && r.end == len(m.Tokens):
			return true
		case t.Is(formula.Flag) && !isLowerCase:
			return false
		}
		_, err := m.Properties(m.From(at), m.stats)
		return err == nil
	})
}

// isTypedLikeName reports whether a word has one capital, or has none in a name that has none.
func (m newcomerReader) isTypedLikeName(at int) bool {
	token := m.Tokens[at]
	if token.isLowerCase() {
		return at > 0 && m.Slice(0, at).String() == strings.ToLower(m.Slice(0, at).String())
	}
	return token.Text == words.Capital(strings.ToLower(token.Text))
}

// newcomerCount reads the count before a name, if there is one. D20 is a name, and so is a number by itself.
func (m newcomerReader) newcomerCount() reading {
	found := m.amount(0, false)
	if found == nil || found[0].end == len(m.Tokens) || m.Is(found[0].end, "as") {
		return reading{}
	}
	count := found[0]
	count.arg.Given = m.Tokens[0].startsWithDigit() || m.Tokens[0].isNegative() && !m.isStat(count.end, m.stats)
	if !count.arg.Given {
		return reading{}
	}
	return count
}

func (m newcomerReader) checkNameWord(at int) error {
	token := m.Tokens[at]
	if token.Quoted || token.key == "," || token.key == "and" {
		return errors.New(`add takes one name at a time; if this is one name, put all of it in quotes, as in add "Bow and Arrow"`)
	}
	if m.Everyday && valueThenName().MatchString(token.Text) {
		if _, isStat := m.stats.Names.Find(strings.TrimLeft(token.Text, "0123456789/")); isStat {
			return fmt.Errorf("%s looks like a stat; end the line with the stats (if it is part of the name, put the name in quotes)", token.Text)
		}
	}
	if err := m.missingRow(m.Sentence, at); err != nil && (m.amount(at+1, true) != nil || m.amount(at+2, true) != nil) && token.isLowerCase() {
		return err
	}
	var known []string
	for i, member := range m.stats.Names.Members {
		known = append(known, m.stats.Slots[i].Name) // which for a row's stat is as it is typed
		known = append(known, member.Aliases...)
	}
	near, ok := words.Misspelt(token.Text, known)
	if at+1 < len(m.Tokens) && !ok {
		near, ok = words.Misspelt(m.Slice(at, at+2).String(), slices.DeleteFunc(slices.Clone(known), func(name string) bool { return words.Spaced(name) == name }))
	}
	if ok && m.isTypedLikeName(at) && !m.isNotation(at+len(strings.Fields(words.Spaced(near)))) {
		stat, _ := m.stats.Names.Find(near)
		ok = token.isLowerCase() && m.stats.Slots[stat].Type.Is(formula.Flag) && !m.isStat(at, m.stats)
	}
	ok = ok && (!m.isStat(at, m.stats) || !m.isTypedLikeName(at))
	if !ok && m.amount(at+1, true) != nil && !token.isNumbering() && !token.startsWithDigit() && token.Text == token.key {
		if m.isStat(at, m.stats) {
			_, err := m.Properties(m.From(at), m.stats)
			return err
		}
		// A lower-case word before a number is a stat far more often than it is part of a name.
		return fmt.Errorf("no stat called %s%s (if it is part of the name, put the name in quotes)", words.Clip(token.Text, 60), words.Suggest(token.Text, known))
	}
	if ok {
		return fmt.Errorf("no stat called %s; did you mean %s? (if it is part of the name, put the name in quotes)", token.Text, near)
	}
	return nil
}

// noSuchTemplate names the templates that have the typed words in them, which in a large bestiary say more than
// the nearest spelling does.
func (m newcomerReader) noSuchTemplate(at int) error {
	end := at
	for end < len(m.Tokens) && !m.isStat(end, m.stats) {
		end++
	}
	typed := m.Slice(at, end).Text()
	var holding []string
	for _, name := range m.templates.Names() {
		if strings.Contains(" "+words.Fold(name)+" ", " "+words.Fold(typed)+" ") {
			holding = append(holding, words.Spaced(name))
		}
	}
	if len(holding) < 2 {
		return m.failure(nil)
	}
	return fmt.Errorf("no template called %s; use %s", words.Clip(typed, 60), words.Or(holding))
}

// Any words can be a name, so add takes almost any line. What follows finds the words that were plainly meant as
// something else, and reads them so or refuses them.

var (
	timesMark       = words.Pattern(`^\(?(?:[xX×*](\d*d?\d+)|(\d*d?\d+)[xX×*])\)?$`)
	bracketedNumber = words.Pattern(`^[(\[](\d{1,4})[)\]]$`)
	joinedCount     = words.Pattern(`.[×*]\d+$|^1[-–—]\d+$`)
)

// withPlainCount rewrites "Wolf x3", "3x Wolf" and "three wolves" to start with their number.
func (m newcomerReader) withPlainCount() (Sentence, error) {
	from := 0
	count, to := m.countInWords()
	if count == "" {
		count, from, to = m.countWithMark()
	}
	switch {
	case count == "":
		return m.Sentence, nil
	case from > 0 && m.isNotation(from-1):
		return m.Sentence, fmt.Errorf("%s could multiply the number before it; for several characters put the count first, as in add %s NAME", m.Slice(from, to), count)
	case from > 0 && m.newcomerCount().arg.Given:
		return m.Sentence, errors.New("the count is given twice; write add N NAME")
	}
	return Split(count + " " + m.Slice(0, from).String() + " " + m.From(to).String()), nil
}

// countInWords finds a first word that is a count. With a capital it starts a name, such as Ten Bears, unless what
// follows is a template.
func (m newcomerReader) countInWords() (count string, end int) {
	n, end := m.spelledNumber(0)
	if end == 0 || !m.startsName(end) || m.Is(end, "of") {
		return "", 0
	}
	last := end
	for m.startsName(last+1) && !m.Is(last+1, "with") && !m.Tokens[last+1].startsWithDigit() {
		last++
	}
	name := m.Slice(end, last+1).Text()
	singulars := english.Singulars(words.Fold(name))
	isTemplate := func(name string) bool {
		_, found := m.templates.Find(name)
		return found
	}
	switch {
	case n != 1 && slices.ContainsFunc(singulars, isTemplate):
	case !m.Tokens[0].isLowerCase():
		return "", 0
	case (n == 1 || singulars == nil) && m.Tokens[end].isLowerCase() && !isTemplate(name):
		return "", 0
	}
	return strconv.FormatInt(n, 10), end
}

// countWithMark finds x3, 3x, x 3 or 3 x. X3 is part of a name, such as Robot X3, unless it follows a template's.
func (m newcomerReader) countWithMark() (count string, from, to int) {
	for at, token := range m.Tokens {
		isMark := !token.Quoted && (token.Text == "x" || token.Text == "×" || token.Text == "*") && !m.isStat(at, m.stats)
		switch {
		case isMark && at == 1 && m.isNotation(0) && m.startsName(2) && !m.isNotation(2):
			return m.Tokens[0].Text, 0, 2
		case isMark && at > 0 && m.isNotation(at+1) && !m.isProduct(at):
			return m.Tokens[at+1].Text, at, at + 2
		case token.Quoted || !strings.ContainsAny(token.Text, "xX×*"), at == 0 && !m.startsName(1):
			continue
		}
		match := timesMark().FindStringSubmatch(token.Text)
		_, followsTemplate := m.templates.Find(m.Slice(0, at).Text())
		if match != nil && (token.Text[0] != 'X' || followsTemplate) && (!m.isProduct(at) || token.Text[0] == 'x') {
			return match[1] + match[2], at, at + 1
		}
	}
	return "", 0, 0
}

// isProduct reports whether the mark at a position multiplies an amount, as * does any and x does dice.
func (s Sentence) isProduct(at int) bool {
	return at > 0 && s.isNotation(at-1) && (s.Tokens[at].Text[0] != 'x' || strings.ContainsAny(s.Tokens[at-1].Text, "dD)"))
}

func (m newcomerReader) startsName(at int) bool {
	return at < len(m.Tokens) && !m.Is(at, "as", ",") && !m.endsName(at)
}

func (t Token) isLowerCase() bool { return !t.Quoted && t.Text == strings.ToLower(t.Text) }

// checkName refuses a name that is more likely a count or another command.
func (m newcomerReader) checkName(name Sentence) error {
	const inQuotes = " (if it is part of the name, put the name in quotes)"
	for at, token := range name.Tokens {
		switch {
		case token.Quoted:
		case at == 0 && len(name.Tokens) > 1 && name.startsWithVagueCount(),
			at > 0 && m.isBracketedCount(name, at),
			token.endsWithDigit() && len(name.Tokens)+len(token.Text) > 4 && joinedCount().MatchString(token.Text):
			return errors.New(words.Quote(token.Text) + " looks like a count; write add N NAME" + inQuotes)
		case at > 0 && (token.Text == "named" || token.Text == "called") && name.Tokens[at-1].isLowerCase():
			return errors.New(words.Quote(name.Slice(0, at+1).String()) + " is not needed; write add NAME" + inQuotes)
		case slices.Contains([]string{"to", "into", "on"}, token.Text) && m.isAddedTo(name.Slice(0, at), name.From(at+1)),
			at > 0 && token.isLowerCase() && m.isSomeone(name.Slice(0, at)) && m.isOnSheets(name.From(at)):
			return errors.New("add brings in a new character; to change one, use give, inflict, set, group or WHO joins" + inQuotes)
		}
	}
	return nil
}

// startsWithVagueCount is also true of a number that countInWords left, as in "three wolf".
func (s Sentence) startsWithVagueCount() bool {
	n, _ := english.Number(s.Tokens[0].Text)
	return english.VagueCount.Has(s.Tokens[0].Text) || n > 1 && !s.Is(1, "of")
}

// isBracketedCount reports whether a token is like the (3) of Wolf (3), and is not the next in a row of such names.
func (m newcomerReader) isBracketedCount(name Sentence, at int) bool {
	match := bracketedNumber().FindStringSubmatch(name.Tokens[at].Text)
	if match == nil {
		return false
	}
	n, _ := strconv.Atoi(match[1])
	family := name.Slice(0, at).String()
	_, followsFirst := m.Roster.Find(family)
	_, followsLast := m.Roster.Find(fmt.Sprintf("%s (%d)", family, n-1))
	return n > 1 && !followsLast && (n > 2 || !followsFirst)
}

// isAddedTo reports whether the words around a "to" are a thing that the table knows, a place for a character, or
// anything in lower case for someone who is already there.
func (m newcomerReader) isAddedTo(thing, place Sentence) bool {
	if len(place.Tokens) == 0 {
		return false
	}
	last := place.Tokens[len(place.Tokens)-1]
	if len(thing.Tokens) == 0 || english.Place.Has(last.Text) || m.Roster.Group(last.Text) >= 0 {
		return true
	}
	return m.isOnSheets(thing) || thing.Tokens[0].isLowerCase() && m.isSomeone(place)
}

func (m newcomerReader) isSomeone(name Sentence) bool {
	ids, _ := m.Roster.LookUp(name.Text()) // one of several is nobody for certain
	return ids != nil
}

// isOnSheets reports whether some words are an item, a condition or a stat.
func (m newcomerReader) isOnSheets(thing Sentence) bool {
	for _, name := range append(english.Singulars(words.Fold(thing.String())), thing.String()) {
		for _, set := range []*formula.Set{m.Schema.Items, m.Schema.Conditions, m.Schema.Stats} {
			if _, known := set.Find(name); known {
				return true
			}
		}
	}
	return false
}

var (
	nameThenValue = words.Pattern(`^(\pL[\pL_]*)[:=](.*)$`)
	joinedValue   = words.Pattern(`^(\p{Ll}{2,})(\d+(?:/\d+)?)$`)
	valueThenName = words.Pattern(`^(\d+(?:/\d+)?)(\pL{2,})$`)
)

// plainStats rewrites "with hp:28", "(28hp ac12)" and the like as words that Properties reads.
func (s Sentence) plainStats() Sentence {
	if s.Is(0, "with", "at", "has") && len(s.Tokens) > 1 {
		s = s.From(1)
	}
	text := s.String()
	if strings.HasPrefix(text, "(") && strings.HasSuffix(text, ")") {
		s = Split(text[1 : len(text)-1])
	}
	var plain []string
	for at, token := range s.Tokens {
		text := s.Slice(at, at+1).String()
		switch {
		case token.Quoted:
		case text == "=" || text == ":":
			continue
		default:
			text = nameThenValue().ReplaceAllString(text, "$1 $2")
			if !s.isNotation(at) {
				text = valueThenName().ReplaceAllString(text, "$1 $2")
				text = joinedValue().ReplaceAllString(text, "$1 $2")
			}
		}
		plain = append(plain, text)
	}
	return Split(strings.Join(plain, " "))
}

// startsEverydayStats reports whether the stats start at a position, in a form that plainStats or a value before
// its name gives them.
func (m newcomerReader) startsEverydayStats(at int) bool {
	if !m.Everyday || at >= len(m.Tokens) || m.Tokens[at].Quoted {
		return false
	}
	token := m.Tokens[at]
	_, afterNumber := m.spelledNumber(at)
	switch {
	case token.Text == "with" && (m.isNotation(at+1) || m.endsName(at+1)):
		return true
	case m.Is(at, "with", "at", "has"), token.startsWithDigit(), afterNumber > at, strings.ContainsAny(token.Text, ":=("):
		properties, err := m.Properties(m.From(at).plainStats(), m.stats)
		return err == nil && len(properties) > 0 && !m.stats.Slots[properties[0].Index].Type.Is(formula.Flag)
	}
	return false
}
