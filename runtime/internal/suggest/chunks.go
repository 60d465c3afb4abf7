package suggest

import (
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/english"
	"github.com/houserule-dev/houserule/lang/formula"
)

// A chunk is some tokens that are one thing: some characters, an amount, a duration, a name in the rules, or a word.
type chunk struct {
	tokens []*token
	// at is its position in the line, and segment counts the marks and conjunctions up to it.
	at, segment int
	prev, next  *chunk

	classes  []english.Class
	meanings []meaning
	amount   string
	duration string
	// series has each number of "8, 9 and 12", whose amount is their sum.
	series []string
	// rank is the number of "level 3" or "third", or 0.
	rank int64
	// isAside is set for a number that changes nothing, as a distance does not, and isRoll for one that dice showed.
	isAside, isRoll bool

	who    []int64
	family *family
	// isVague is set if it is only one of who, and the line does not say which. isCrowd is set for a word that takes in several.
	isVague, isCrowd bool
	// excepted is who an "except" has taken out of a crowd.
	excepted []int64
}

// none stands for a chunk that is not there, so that any question about one can be asked.
var none = func() *chunk {
	c := &chunk{tokens: []*token{{}}, at: -1, segment: -1}
	c.prev, c.next = c, c
	return c
}()

func (c *chunk) is(classes ...english.Class) bool {
	return slices.ContainsFunc(c.classes, func(class english.Class) bool { return slices.Contains(classes, class) })
}

// says reports whether it is just one of some words.
func (c *chunk) says(keys ...string) bool {
	return len(c.tokens) == 1 && slices.Contains(keys, c.tokens[0].key)
}

// in gives the member of a set that it names. Its set is nil if there is none.
func (c *chunk) in(set *formula.Set) meaning {
	for _, m := range c.meanings {
		if m.set == set {
			return m
		}
	}
	return meaning{}
}

func (c *chunk) isIn(set *formula.Set) bool { return c.in(set).set != nil }

// number is its amount, if that is a whole number.
func (c *chunk) number() (n int64, isNumber bool) {
	n, err := strconv.ParseInt(c.amount, 10, 48)
	return n, err == nil
}

func (c *chunk) isDice() bool { return strings.ContainsAny(c.amount, "dD") }

// isUnknown reports whether it is a word that nothing here knows.
func (c *chunk) isUnknown() bool {
	return c.tokens[0].isWord && c.classes == nil && c.meanings == nil && c.who == nil && c.amount+c.duration == "" && c.rank == 0
}

// isVerbOfSomeone reports whether it follows a name and ends as a verb would: Ana blinds.
func (c *chunk) isVerbOfSomeone() bool { return c.prev.who != nil && c.tokens[0].isPlural() }

// before is the chunk before it, not counting articles and the like.
func (c *chunk) before() *chunk {
	c = c.prev
	for c.is(english.Article, english.Possessive) && c.who == nil || c.says("whole", "entire") {
		c = c.prev
	}
	return c
}

// after is the first chunk after it that is not a little word.
func (c *chunk) after() *chunk {
	c = c.next
	for c.isLittle() && !c.is(english.Conjunction) {
		c = c.next
	}
	return c
}

func (c *chunk) isLittle() bool { return c.is(english.Little) && c.who == nil && c.amount == "" }

// A line is what was typed, with all that can be found in it.
type line struct {
	*vocabulary
	text   string
	chunks []*chunk
}

// mostChunks is the longest line that is read, so that a set of its chunks fits a span.
const mostChunks = 60

// read cuts a line into chunks. Each step goes by what those before it have found.
func (v *vocabulary) read(text string) *line {
	l := &line{vocabulary: v, text: text}
	for tokens := v.withMoney(v.understand(text)); len(tokens) > 0; {
		c := l.firstChunk(tokens)
		l.chunks, tokens = append(l.chunks, c), tokens[len(c.tokens):]
	}
	if len(l.chunks) > mostChunks {
		l.chunks = nil
	}
	l.link()
	for _, step := range []func(*chunk){l.findRelatives, l.findLetter, l.findBareTags, l.findDuration, l.findAmount, l.findSeries, l.findCrowd, l.findList, l.findException} {
		for at := 0; at < len(l.chunks); at++ {
			c := l.chunks[at]
			step(c)
			at = c.at
		}
	}
	return l
}

func (l *line) link() {
	prev, segment := none, 0
	for at, c := range l.chunks {
		if c.is(english.Conjunction) && !prev.is(english.Conjunction) && at > 0 {
			segment++
		}
		c.at, c.segment, c.prev, c.next = at, segment, prev, none
		if prev != none {
			prev.next = c
		}
		prev = c
	}
}

// absorb makes one chunk of those from first to last, which keeps the meaning of c among them.
func (l *line) absorb(c, first, last *chunk) {
	var tokens []*token
	for _, part := range l.chunks[first.at : last.at+1] {
		tokens = append(tokens, part.tokens...)
	}
	c.tokens, c.classes, c.meanings = tokens, nil, nil
	l.chunks = slices.Replace(l.chunks, first.at, last.at+1, c)
	l.link()
}

// firstChunk takes the longest run of tokens that is a name or an entry of the lexicon. A character's name wins a tie.
func (l *line) firstChunk(tokens []*token) *chunk {
	lexicon, _ := everydayEnglish()
	c, stems := &chunk{tokens: tokens[:1], amount: tokens[0].amount, rank: english.Ordinal(tokens[0].key)}, ""
	for size := 1; size <= min(longestTerm, len(tokens)); size++ {
		t := tokens[size-1]
		if size > 1 && isFiller(stems, tokens[size-1:]) {
			continue
		}
		if size > 1 && (t.amount != "" && !t.isWord || l.standingOf(t.key) == nameWord) && l.terms[stems+" "+t.stem] == nil {
			break
		}
		stems = strings.TrimSpace(stems + " " + t.stem)
		meanings := l.likeliest(l.terms[stems], lexicon[stems])
		if size > 2 && tokens[size-2].key == "the" {
			meanings = where(meanings, func(m meaning) bool { return m.set != l.Rules.Schema.Stats })
		}
		if lexicon[stems] != nil || meanings != nil {
			c.tokens, c.classes, c.meanings = tokens[:size], lexicon[stems], meanings
		}
	}
	named := l.familyAt(tokens)
	isPart := named.family != nil && len(named.tokens) < len(named.family.stems)
	if len(named.tokens) > len(c.tokens) || len(named.tokens) == len(c.tokens) && (!isPart || !c.says("dead")) {
		return named
	}
	if len(c.tokens) > 1 {
		c.amount, c.rank = "", 0
	}
	return c
}

// isFiller reports whether the first of some tokens can stand inside an entry that starts with some stems: "end the fight",
// "the scene is over", "knock him out".
func isFiller(stems string, tokens []*token) bool {
	lexicon, _ := everydayEnglish()
	switch t := tokens[0]; {
	case len(tokens) == 1:
		return false
	case english.Object.Has(t.key):
		isOwnEntry := lexicon[stems+" "+t.stem+" "+tokens[1].stem] != nil
		return english.Particle.Has(tokens[1].key) && !isOwnEntry && (len(tokens) == 2 || tokens[2].key != "of")
	default:
		return t.key == "the" || t.key == "is" && lexicon[stems+" is"] == nil
	}
}

// likeliest keeps one meaning of each set: what someone has before what nobody has, and then a whole name before a part.
// A part is only kept if someone has it, and it is no word that does other work.
func (l *line) likeliest(all []meaning, classes []english.Class) (kept []meaning) {
	rankOf := func(m meaning) int {
		word := &chunk{classes: classes}
		switch isHeld := len(l.holders(m)) > 0; {
		case isHeld && !m.isPart:
			return 0
		case m.isPart && m.set == l.Rules.Schema.Features && (classes != nil || len(all) > 1),
			m.isPart && (!isHeld || word.is(english.Changing, english.Element, english.Little) || word.is(english.Affliction) && m.set == l.Rules.Schema.Items):
			return 3
		case m.isPart:
			return 2
		}
		return 1
	}
	for _, m := range slices.SortedStableFunc(slices.Values(all), func(a, b meaning) int { return rankOf(a) - rankOf(b) }) {
		if rankOf(m) < 3 && !slices.ContainsFunc(kept, func(other meaning) bool { return other.set == m.set }) {
			kept = append(kept, m)
		}
	}
	return kept
}

// or gives another chunk in place of none.
func (c *chunk) or(other *chunk) *chunk {
	if c == none {
		return other
	}
	return c
}

// typed is the text of the line from one chunk to another.
func (l *line) typed(first, last *chunk) string {
	return l.text[first.tokens[0].from:last.tokens[len(last.tokens)-1].to]
}

// A test picks out chunks.
type test func(*chunk) bool

func ofClass(classes ...english.Class) test { return func(c *chunk) bool { return c.is(classes...) } }
func saying(keys ...string) test            { return func(c *chunk) bool { return c.says(keys...) } }
func inSet(set *formula.Set) test           { return func(c *chunk) bool { return c.isIn(set) } }

func isPeople(c *chunk) bool    { return c.who != nil && !c.isVague }
func isAmount(c *chunk) bool    { return c.amount != "" && !c.isAside && !c.isRoll }
func isDuration(c *chunk) bool  { return c.duration != "" }
func isException(c *chunk) bool { return c.excepted != nil }

// first gives the first of some chunks that passes a test, or none.
func first(chunks []*chunk, passes test) *chunk {
	if at := slices.IndexFunc(chunks, passes); at >= 0 {
		return chunks[at]
	}
	return none
}

func (l *line) has(passes test) bool { return slices.ContainsFunc(l.chunks, passes) }

// where lists the values that pass a test, or gives nil if none does.
func where[T any, F ~func(T) bool](all []T, passes F) (kept []T) {
	for _, one := range all {
		if passes(one) {
			kept = append(kept, one)
		}
	}
	return kept
}

func without[T comparable](all, out []T) []T {
	return where(all, func(one T) bool { return !slices.Contains(out, one) })
}
