package suggest

import (
	"slices"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/roster"
)

// A mention is one thing that some tokens may stand for. Mentions overlap freely; a reading picks among them.
type mention struct {
	span
	text  string // as a command spells it
	doubt cost

	who   []int64 // for characters
	role  role
	index int // for a member of a set
}

// A line is what was typed, with everything that can be found in it.
type line struct {
	*vocabulary
	sentence

	people, amounts, durations []mention
	// quoted is the text in quotes, strangers the runs of words that nothing here knows, and capitalised those with capitals.
	quoted, strangers, capitalised []mention
	members                        map[*formula.Set][]mention
	// cued has, for each pattern, where the line holds its words.
	cued map[*pattern][]mention
	// sign is -1 if the line speaks of less, 1 if of more, and otherwise 0.
	sign int
}

// read finds all that there is in a line. Each finder goes by what those before it have found.
func (v *vocabulary) read(text string) *line {
	if v.linesRead[text] != nil {
		return v.linesRead[text] // a long line is cut in several ways, which share parts
	}
	s := sentenceOf(text, v)
	l := &line{vocabulary: v, sentence: s, members: map[*formula.Set][]mention{}, cued: map[*pattern][]mention{}}
	l.people = findPeople(v, s)
	l.amounts = findAmounts(s, l.people)
	l.durations = findDurations(s, v.Rules.Schema, l.people)
	names := nameFinder{l}
	for _, set := range v.sets {
		names.findMembers(set)
	}
	signFinder{l}.findAll()
	cueFinder{l}.findAll()
	weigh(l)
	names.findQuoted()
	names.findStrangers()
	names.findCapitalised()
	v.linesRead[text] = l
	return l
}

// findAroundNames is find, and also lets a name part a verb from its particle: take Zell out.
func (l *line) findAroundNames(keys []string) []mention {
	found := l.find(keys)
	if len(keys) != 2 || !isAmong(keys[1], particles) {
		return found
	}
	for _, verb := range l.find(keys[:1]) {
		for _, who := range l.people {
			if l.before(who.span) == verb.first() && l.isExactly(who.end(), keys[1]) {
				found = append(found, mention{span: verb.span | run(who.end(), who.end()+1), doubt: verb.doubt})
			}
		}
	}
	return found
}

func (l *line) isPartOfName(s span) bool {
	return slices.ContainsFunc(l.people, func(m mention) bool { return m.span&s != 0 })
}

// hasAmount reports whether the line has a number or dice that is no part of a name.
func (l *line) hasAmount() bool {
	return slices.ContainsFunc(l.amounts, func(m mention) bool { return m.doubt == 0 && !l.isPartOfName(m.span) })
}

func (l *line) namesStat(s span) bool {
	return slices.ContainsFunc(l.members[l.Rules.Schema.Stats], func(m mention) bool { return m.span&s != 0 && m.doubt <= misspelt })
}

// namedNumber reports whether some tokens hold the whole name of a stat that is a number.
func (l *line) namedNumber(within span) bool {
	return slices.ContainsFunc(l.members[l.Rules.Schema.Stats], func(m mention) bool {
		return m.span&^within == 0 && m.doubt <= contracted && l.Rules.Stats[m.index].Type.Numeric()
	})
}

// isNoun reports whether a word follows an amount or an article, and so is not the verb of its line.
func (l *line) isNoun(at int) bool {
	if at == 0 || !l.isExactly(at-1, "of", "the") && l.tokens[at-1].amount == "" {
		return false
	}
	return !l.endsName(at - 1)
}

// endsName reports whether a token is the last of someone's name.
func (l *line) endsName(at int) bool {
	return slices.ContainsFunc(l.people, func(m mention) bool { return m.end() == at+1 && m.doubt <= contracted })
}

// isPlain reports whether a cue leaves no doubt of what is meant.
func (l *line) isPlain(c mention, asNoun bool) bool {
	if c.text == "-" || c.text == "+" {
		return !l.tokens[c.first()].isWord
	}
	return c.doubt < light && (asNoun || !l.isNoun(c.first()))
}

// isSaid reports whether the line has a word of the command.
func (l *line) isSaid(p *pattern) bool {
	return slices.ContainsFunc(l.cued[p], func(c mention) bool { return c.doubt < tooFar })
}

// says reports whether the line has a sure word for a built-in command.
func (l *line) says(verb command.Verb) bool {
	return slices.ContainsFunc(l.patterns, func(p *pattern) bool {
		return p.verb == verb && slices.ContainsFunc(l.cued[p], func(c mention) bool { return l.isPlain(c, false) })
	})
}

// reversed finds the words that take away what a harmful action gives: remove 5 damage.
func (l *line) reversed(p *pattern) span {
	verb := slices.IndexFunc(l.tokens, func(t *token) bool { return isAmong(t.key, reversals) || isAmong(t.key, lessenings) })
	if p.sign >= 0 || verb < 0 {
		return 0
	}
	said := run(verb, verb+1)
	if l.isExactly(verb, "away", "back", "less", "off") {
		taking := slices.IndexFunc(l.tokens[:verb], func(t *token) bool { return t.resembles("take") })
		if taking < 0 || verb-taking > 2 && taking > 0 {
			return 0 // Zell hits back for 5 damage
		}
		said |= run(taking, taking+1)
	}
	for _, c := range l.cued[p] {
		isNoun := l.isNoun(c.first()) || c.first() == verb+1 && l.isNoun(verb)
		if c.text != "-" && c.span&said == 0 && isNoun && !l.namesStat(c.span) {
			return c.span | said
		}
	}
	return 0
}

// actor is whoever's turn it is, for a line that names nobody.
func (l *line) actor() []mention {
	acting := l.State.Fight.Acting()
	// An unknown word where a name would stand is somebody who is not at the table.
	isName := func(m mention) bool { return m.first() <= 1 || l.isExactly(l.before(m.span), towards...) }
	if acting == 0 || slices.ContainsFunc(l.strangers, isName) || l.capitalised != nil {
		return nil
	}
	return []mention{{text: roster.Spelt(l.State.Name(acting)), who: []int64{acting}, doubt: unlikely}}
}

// statsMovedBy finds the stats that a line names and an action can change, as hp is in "hp Zell -4".
func (l *line) statsMovedBy(p *pattern, used span) (named span) {
	if p.action == nil {
		return 0
	}
	for _, m := range l.members[l.Rules.Schema.Stats] {
		if m.span&^used != 0 && m.doubt < partial && l.effectsOf(p.action).Stats[m.index] {
			named |= m.span
		}
	}
	return named
}
