package suggest

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/english"
)

// A cost is how far some commands are from saying just what a line says. The cheapest come first.
type cost int

const (
	// What a reading assumes is slight, doubtful or unlikely. More than sure, and it is never offered first.
	slight   cost = 5
	doubtful cost = 20
	unlikely cost = 50
	sure     cost = 45

	// Leaving out a word costs one of these.
	storyCost    cost = 2
	verbCost     cost = 12
	requiredCost cost = 100
)

// A span is a set of a line's chunks, with a bit for each.
type span uint64

func (s span) has(c *chunk) bool { return c != none && s>>c.at&1 != 0 }

// A step is one command, in a form that a later clause can change or do again: "and 4 to Bo", "half for Ana".
type step struct {
	who    []int64
	amount string
	write  func(who, amount string) string
	kind   stepKind
	// spending is set if the step uses an item. It only takes the item away, for a line that goes on to say what it did.
	spending string
}

func (s step) with(who []int64, amount string) step {
	s.who, s.amount = who, amount
	return s
}

type stepKind int

const (
	otherStep stepKind = iota
	harmStep
	healStep
	goodsStep
	inflictStep
	clearStep
	departureStep
	// An actionStep has rules of its own, which may bring about what the next clause tells of.
	actionStep
)

// A parse is what a line, or its first clauses, may come to.
type parse struct {
	steps []step
	used  span
	doubt cost
	// total is the doubt, with the cost of all that is left out so far.
	total cost
	// subject and object are who a later clause is about if it names nobody.
	subject, object []int64
	// last is the latest step, even if it has been taken apart since, and way is where the latest goods went.
	last step
	way  transfer
	// forbidsDice is set if the line tells how the dice fell, so that no command may roll them again.
	forbidsDice bool
}

func (l *line) textOf(p *parse) string {
	var commands []string
	for _, s := range p.steps {
		commands = append(commands, s.write(l.spell(s.who), s.amount))
	}
	return strings.Join(commands, "; ")
}

// A reading is a parse that is being taken through one more clause.
type reading struct {
	*line
	parse
	clause []*chunk
}

// A reader reads a clause as one kind of command, and reports whether it can be that.
type reader func(*reading) bool

// find gives the first chunk of the clause that passes a test and is not used yet, or none.
func (r *reading) find(passes test) *chunk {
	return first(r.clause, func(c *chunk) bool { return !r.used.has(c) && passes(c) })
}

func (r *reading) finds(classes ...english.Class) bool { return r.find(ofClass(classes...)) != none }

// use marks some chunks as accounted for.
func (r *reading) use(chunks ...*chunk) {
	for _, c := range chunks {
		if c != none {
			r.used |= 1 << c.at
		}
	}
}

// take is find and use.
func (r *reading) take(passes test) *chunk {
	c := r.find(passes)
	r.use(c)
	return c
}

// takeAll uses the clause's words of some classes, and reports whether there were any.
func (r *reading) takeAll(classes ...english.Class) (found bool) {
	for r.take(ofClass(classes...)) != none {
		found = true
	}
	return found
}

// add ends a reading with a step, and reports that it succeeded.
func (r *reading) add(s step) bool {
	r.steps, r.last = append(slices.Clip(r.steps), s), s
	if s.who != nil {
		r.object = s.who
	}
	return true
}

// say is add for a command that is only text.
func (r *reading) say(parts ...string) bool {
	return r.add(step{write: func(string, string) string { return joined(parts...) }})
}

func joined(parts ...string) string { return strings.Join(without(parts, []string{""}), " ") }

// cast takes who does something and to whom, by the words before their names, or else by their order. One who stands
// alone is the target. Either may be none.
func (r *reading) cast() (doer, target *chunk) {
	after := func(class english.Class) test {
		return func(c *chunk) bool { return isPeople(c) && c.before().is(class) }
	}
	target, doer = r.take(after(english.Towards)), r.take(after(english.Source))
	one := r.find(isPeople)
	switch other := r.find(func(c *chunk) bool { return isPeople(c) && !slices.Equal(c.who, one.who) }); {
	case target == none && doer == none && other != none:
		doer, target = one, other
	case target == none:
		target = one
	case doer == none && !one.before().is(english.Towards):
		doer = one
	}
	r.use(doer, target)
	if doer != none && doer.at > target.at && doer.prev.is(english.Conjunction) {
		r.doubt += unlikely // it may say more of who is meant
	}
	if doer != none {
		r.subject = doer.who
	} else if target != none && !target.before().is(english.Towards) && (r.subject == nil || target.next.is(english.Verb)) {
		r.subject = target.who
	}
	return doer, target
}

// antecedent is who a clause that names nobody is about. In "hits Bo and falls" that is the earlier subject, but in
// "hits Bo and he falls", "hits Bo, prone" and "hits Bo and trips him" it is Bo.
func (r *reading) antecedent() []int64 {
	opening := first(r.clause, func(c *chunk) bool { return !c.is(english.Conjunction) && !c.says("also") })
	startsWithVerb := english.IsSaidOfSubject(strings.ToLower(opening.tokens[0].text)) && !opening.is(english.Pronoun)
	hasObject := r.finds(english.Object) || slices.ContainsFunc(opening.tokens, func(t *token) bool { return english.Object.Has(t.key) })
	if r.subject != nil && (r.object == nil || startsWithVerb && !hasObject) {
		return r.subject
	}
	return r.object
}

// weighGap doubts a reading for each word between two chunks that it does not account for, since that may be the true verb.
func (r *reading) weighGap(a, b *chunk) {
	for c := r.chunks[max(0, min(a.at, b.at))]; a != none && b != none && c.at < max(a.at, b.at); c = c.next {
		if !r.used.has(c) && !c.isLittle() && !c.is(english.Light, english.Conjunction) && c.segment == max(a.segment, b.segment) {
			r.doubt += doubtful + slight
		}
	}
}

// parses lists what a line may mean, cheapest first. It tries every reader on every run of chunks that could be a clause, in the
// light of the best few parses of all that comes before.
func (l *line) parses() []*parse {
	const mostKept, mostSegments = 4, 6
	readers, best := l.readers(), make([][]*parse, len(l.chunks)+1)
	best[0] = []*parse{{}}
	for end := 1; end <= len(l.chunks); end++ {
		if end < len(l.chunks) && l.cutCost(l.chunks[end]) >= unlikely {
			continue
		}
		for start := range end {
			clause := l.chunks[start:end]
			for _, earlier := range best[start][:min(len(best[start]), 2)] {
				if clause[len(clause)-1].segment-clause[0].segment < mostSegments && !slices.ContainsFunc(clause[1:], saying(";")) {
					best[end] = append(best[end], l.continued(earlier, clause, readers)...)
				}
			}
		}
		slices.SortStableFunc(best[end], func(a, b *parse) int { return int(a.total - b.total) })
		best[end] = l.distinct(best[end], mostKept)
	}
	return where(best[len(l.chunks)], func(p *parse) bool {
		isDenied := l.has(func(c *chunk) bool {
			return c.says("not", "never") && !p.used.has(c) && p.used.has(c.next) && c.next.is(english.Verb)
		})
		excepted := first(l.chunks, isException).excepted
		isDenied = isDenied || len(p.steps) == 1 && excepted != nil && without(excepted, p.steps[0].who) == nil
		return p.steps != nil && !isDenied && !slices.ContainsFunc(p.steps, func(s step) bool { return s.kind == harmStep && s.who == nil })
	})
}

func (l *line) distinct(all []*parse, most int) (kept []*parse) {
	var texts []string
	for i := 0; i < len(all) && len(kept) < most; i++ {
		if text := l.textOf(all[i]); !slices.Contains(texts, text) {
			kept, texts = append(kept, all[i]), append(texts, text)
		}
	}
	return kept
}

// cutCost is the cost of starting a clause at a chunk. People leave out commas, but not just anywhere.
func (l *line) cutCost(c *chunk) cost {
	switch {
	case c.prev == none:
		return 0
	case c.segment != c.prev.segment:
		return 1
	case c.prev.is(english.Conjunction, english.Preposition, english.Article, english.Possessive, english.Light),
		c.prev.is(english.Object) && c.amount != "",
		c.prev.says("+", "-"),
		c.says("+", "-") && c.prev.meanings != nil && c.next.amount != "" && c.next.next.meanings == nil:
		return unlikely
	case isPeople(c), c.amount != "", c.is(english.Changing, english.Healing, english.Subject, english.Ending), c.isIn(l.Rules.Schema.Conditions):
		return doubtful - slight
	}
	return unlikely
}

// continued reads one more clause in every way that it can be. A whole segment may also be only a story.
func (l *line) continued(earlier *parse, clause []*chunk, readers []reader) (found []*parse) {
	last := clause[len(clause)-1]
	if clause[0].segment == last.segment && clause[0].prev.segment != last.segment && last.next.segment != last.segment {
		readers = append(slices.Clip(readers), readStory)
	}
	for _, read := range readers {
		r := reading{l, *earlier, clause}
		if read(&r) {
			r.doubt += l.cutCost(clause[0])
			if r.hasSecondDeed() {
				r.doubt += unlikely
			}
			r.total = r.doubt + l.leftOver(&r.parse, last.at+1)
			found = append(found, new(r.parse))
		}
	}
	return found
}

// hasSecondDeed reports whether a clause goes on to something that its step does not do: "and hands it over", or after the
// amount of a blow, "and drops her staff".
func (r *reading) hasSecondDeed() bool {
	amount := first(r.clause, isAmount)
	return slices.ContainsFunc(r.clause[1:], func(c *chunk) bool {
		switch {
		case !c.prev.says("and", "then") || c.segment == r.clause[0].segment:
			return false
		case r.last.kind == harmStep:
			return amount != none && amount.at < c.at && c.is(english.Changing, english.Harming) && c.tokens[0].isPlural()
		}
		return r.last.kind == goodsStep && (r.way.from == nil || !c.next.next.says("to")) && c.is(english.Changing) && c.next.is(english.Object)
	})
}

// readStory accepts a segment that asks for nothing. Whoever it is about is who the next clause may be about.
func readStory(r *reading) bool {
	isLast := r.clause[len(r.clause)-1].next == none
	if subject := r.find(isPeople); subject != none && !isLast && !subject.before().is(english.Towards) && subject.next.segment == subject.segment {
		r.use(subject)
		r.subject, r.object = subject.who, subject.who
	}
	return true
}

// readers lists those that are worth trying on the line. Of two that fit as well, the earlier wins.
func (l *line) readers() []reader {
	var all []reader
	for _, p := range l.patterns {
		if l.mayBe(p) {
			all = append(all, p.read)
		}
	}
	return append(all, readSaver, readAgain, readHarm, readHalving, readHealing, readFelling, readFeature, readGoods, readSetting, readCondition, readNewcomers,
		readPlainCommand, readTurn, readInitiative, readPlace, readDeparture, readRenaming, readWait, readRoll)
}
