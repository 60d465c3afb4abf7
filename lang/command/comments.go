package command

import (
	"slices"
	"strings"
	"unicode"

	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/lang/words"
)

// BareAmong strips a line of its comment and of a final full stop. Inside brackets # belongs to expr, and in a
// note everything belongs to the note. It belongs to a name when it is inside a word, or when digits alone
// follow it in add, in rename, or after a name that has numbered namesakes.
func BareAmong(line string, names *roster.Roster) string {
	line = strings.TrimSpace(line)
	if len(line) > 5 && strings.EqualFold(line[:5], "note ") {
		return line
	}
	if strings.Contains(line, "#") {
		finder := commentFinder{Sentence: Split(line), names: names, newWords: map[string]bool{}, newNamesakes: map[string]bool{}}
		line = strings.TrimSpace(line[:finder.find()])
	}
	return strings.TrimSuffix(line, ".")
}

// A commentFinder walks along a line to the first # that is no part of a name.
type commentFinder struct {
	Sentence
	names  *roster.Roster
	at     int // the token reached
	clause clause
	// The line's own adds and renames are not in names yet. These are their words, and those that gain a number.
	newWords, newNamesakes map[string]bool
}

// find gives the offset of the comment, or the length of the line.
func (f *commentFinder) find() int {
	depth, quoted, inName := 0, false, false
	for offset, r := range f.line {
		switch {
		case isQuote(r):
			quoted = !quoted
		case quoted:
		case r == '(' || r == '[':
			depth++
		case r == ')' || r == ']':
			depth--
		case r == '#' && depth <= 0:
			if offset < f.Tokens[f.at].to && inName {
				continue // a word is judged by its first #
			}
			f.advanceTo(offset)
			inName = f.isInName(offset)
			if !inName {
				return offset
			}
		}
	}
	return len(f.line)
}

func (f *commentFinder) advanceTo(offset int) {
	for f.Tokens[f.at].to <= offset {
		if f.givesName() {
			f.noteNewWords()
		}
		f.clause = f.clauseAfter(f.clause, f.at)
		f.at++
	}
}

func (f *commentFinder) givesName() bool { return f.Is(f.clause.start, string(Add), string(Rename)) }

// A name's number may end a sentence, own a turn or start a range.
var nameNumber = words.Pattern(`^#\d+(\.|['’][sS]?|[-–—]#?\d+)?$`)

func (f *commentFinder) noteNewWords() {
	counted := f.at > f.clause.start+1 && f.Is(f.clause.start, string(Add)) && f.Tokens[f.clause.start+1].startsWithDigit()
	previous := ""
	if f.at > 0 {
		previous = f.Tokens[f.at-1].key
	}
	for word := range strings.FieldsSeq(words.Fold(f.Tokens[f.at].Text)) {
		f.newWords[word] = true
		if counted {
			f.newNamesakes[word] = true
		}
		if roster.Numbering().MatchString(word) {
			f.newNamesakes[lastWord(previous)] = true
		}
		previous = word
	}
}

func lastWord(key string) string { return key[strings.LastIndexByte(key, ' ')+1:] }

// isInName judges the # at an offset in the token reached.
func (f *commentFinder) isInName(offset int) bool {
	token := f.Tokens[f.at]
	before, after := f.line[token.from:offset], f.line[offset+1:token.to]
	switch {
	case f.clause.isExpression, f.at == 0 && before == "":
		return false
	case before == "":
		return nameNumber().MatchString(token.Text) && (f.givesName() || f.followsNumberedName())
	case strings.Trim(after, "#") != "" && strings.ContainsFunc(before, unicode.IsLetter) && !looksLikeAmount(before):
		return true
	case f.givesName():
		return !looksLikeAmount(before) || f.at == f.clause.start+1
	}
	// What is left is C# or 7#2, which are also how a comment is written with no space before it.
	return f.newWords[lastWord(token.key)] || f.endsInKnownName()
}

// followsNumberedName reports whether the words before the token reached are a name that has numbered namesakes,
// or the start of the only name that fits, which has a # itself. The longest name decides.
func (f *commentFinder) followsNumberedName() bool {
	if f.newNamesakes[lastWord(f.Tokens[f.at-1].key)] {
		return true
	}
	for from := max(f.clause.start, f.at-longestName); from < f.at; from++ {
		name := f.Slice(from, f.at).Text()
		if f.names.HasNamesakes(name) {
			return true
		}
		if _, whole := f.names.Find(name); whole {
			return false
		}
		if people := f.names.Prefixed(name); len(people) == 1 && strings.Contains(people[0].Name, " #") {
			return true
		}
		if f.isWordOfNumberedName(name) {
			return true
		}
	}
	return false
}

// isWordOfNumberedName reports whether some name ends in these words and a number.
func (f *commentFinder) isWordOfNumberedName(name string) bool {
	return len(f.names.Prefixed(name)) == 0 && slices.ContainsFunc(f.names.Containing(name), func(p *roster.Person) bool {
		return p.FamilyName() != words.Fold(p.Name) && strings.HasSuffix(p.FamilyName(), " "+words.Fold(name))
	})
}

// endsInKnownName reports whether some name starts with the words that end at the token reached.
func (f *commentFinder) endsInKnownName() bool {
	for from := max(f.clause.start, f.at+1-longestName); from <= f.at; from++ {
		name := strings.TrimSuffix(f.Slice(from, f.at+1).String(), ".")
		if len(f.names.Prefixed(name)) > 0 || f.names.Group(name) >= 0 {
			return true
		}
	}
	return false
}

// A clause is the sentence or expression that a token belongs to. It is followed a token at a time, for the work
// that comes before the grammar or without it: finding a comment, and completing half a line.
type clause struct {
	start        int // the position of its first token
	isExpression bool
}

// clauseAfter gives the clause of the token after the one at a position, which is in c.
func (s Sentence) clauseAfter(c clause, at int) clause {
	first, second := at == c.start, at == c.start+1
	switch {
	case s.Is(at, ";"),
		c.isExpression && s.Is(at, "after"),
		first && s.Is(at, "force", "repeat", "what", "if", "refused"),
		first && s.Is(at, "expect") && s.Is(at+1, "refused"),
		second && (s.Is(at, "times", "time") || s.Is(c.start, "amend")):
		return clause{start: at + 1}
	case first && s.Is(at, "eval", "expect", "odds"):
		c.isExpression = true
	}
	return c
}

// lastClause gives the clause that is being typed.
func (s Sentence) lastClause() (c clause) {
	for at := range s.Tokens {
		if s.isFinished(at) {
			c = s.clauseAfter(c, at)
		}
	}
	return c
}

// isFinished reports whether more typing would leave a token as it is.
func (s Sentence) isFinished(at int) bool { return s.Tokens[at].to < len(s.line) || s.Is(at, ";") }
