package suggest

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/english"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
)

// A mention is one thing that some tokens may stand for. Mentions overlap freely; a candidate picks among them.
type mention struct {
	span
	text  string // as a command spells it
	doubt cost

	who    []int64 // for characters
	role   role
	index  int  // for a member of a set, or -1 for a marker or a thing
	sign   int  // -1 for a condition that is spoken of by its opposite
	isName bool // for a keyword that stands for all its command's verb
}

// A line is what was typed, or a clause of it, with everything that can be found there.
type line struct {
	*vocabulary
	sentence
	// earlier is what the clause before this one was read as, or nil.
	earlier *candidate

	people, amounts, durations []mention
	// cast is the likeliest of people in their order, and names the tokens that are surely part of a name.
	cast  []mention
	names span
	// quoted is the text in quotes, and unknown the runs of words that nothing here knows.
	quoted, unknown []mention
	members         map[*formula.Set][]mention
	keywords        map[*pattern][]mention
	// less and more are the tokens that say so, and asides those that change nothing: a distance, a roll, a remark.
	less, more, asides span
	// weights has the cost of leaving each token out. A command that leaves out one that is required is never offered first.
	weights  []cost
	required span
}

var (
	quotation = words.Pattern(`["“„]([^"“”]+)["”]|(?:^|[\s(=])'([^']+)'`)
)

func (v *vocabulary) read(text string) *line {
	s := sentence{text: text}
	for _, t := range scan(text) {
		if !isSpoken(text, t) {
			s.tokens = append(s.tokens, v.split(t)...)
		}
	}
	if len(s.tokens) > mostTokens {
		s.tokens = nil
	}
	for _, t := range s.tokens {
		t.like = v.candidates(t)
	}
	return v.readClause(s, nil)
}

// isSpoken reports whether a token is in quotes with too many others to be a name.
func isSpoken(text string, t *token) bool {
	const longestName = 4
	return slices.ContainsFunc(quotation().FindAllStringIndex(text, -1), func(at []int) bool {
		return at[0] < t.from && t.to < at[1] && len(strings.Fields(text[at[0]:at[1]])) > longestName
	})
}

// readClause finds all that there is in some tokens. Each finder goes by what those before it have found.
func (v *vocabulary) readClause(s sentence, earlier *candidate) *line {
	l := &line{vocabulary: v, sentence: s, earlier: earlier, members: map[*formula.Set][]mention{}, keywords: map[*pattern][]mention{}}
	l.findPeople()
	l.findTerms()
	l.findAmounts()
	l.findDurations()
	l.findRemarks()
	l.findSigns()
	l.findUnknown()
	l.weigh()
	return l
}

// unless lists the values that fail a test, or gives nil if all pass it.
func unless[T any](all []T, test func(T) bool) (kept []T) {
	for _, one := range all {
		if !test(one) {
			kept = append(kept, one)
		}
	}
	return kept
}

func union(mentions []mention, most cost) (all span) {
	for _, m := range mentions {
		if m.doubt <= most {
			all |= m.span
		}
	}
	return all
}

func (l *line) stats() []mention      { return l.members[l.Rules.Schema.Stats] }
func (l *line) conditions() []mention { return l.members[l.Rules.Schema.Conditions] }
func (l *line) items() []mention      { return l.members[l.Rules.Schema.Items] }

// findTerms finds the members of sets, and the keywords of patterns.
func (l *line) findTerms() {
	for at, t := range l.tokens {
		for _, key := range slices.Sorted(maps.Keys(t.like)) {
			for _, term := range l.terms[key] {
				found, ok := l.match(term.keys, at)
				m := term.mention
				m.span, m.doubt = found.span, m.doubt+found.doubt
				switch {
				case !ok, term.doubt > 0 && found.doubt > misspelt: // a word that only hints must be plain
				case term.set == l.Rules.Schema.Stats && l.isExactly(at+1, "the", "his", "her", "its", "their"): // a verb: fails the save
				case found.doubt > inflected*cost(len(term.keys)) && found.span&l.names != 0: // a name is no slip for anything else
				case term.set != nil:
					l.members[term.set] = append(l.members[term.set], m)
				default:
					l.keywords[term.pattern] = append(l.keywords[term.pattern], m)
				}
			}
		}
	}
	for set, found := range l.members {
		slices.SortStableFunc(found, func(a, b mention) int { return int(a.doubt - b.doubt) })
		l.members[set] = nil
		for _, m := range found {
			isOutdone := func(other mention) bool {
				return m.span&^other.span == 0 && (other.doubt < m.doubt || other.doubt <= m.doubt+slight && other.span != m.span)
			}
			isRepeated := func(other mention) bool { return other.span == m.span && other.text == m.text }
			if !slices.ContainsFunc(found, isOutdone) && !slices.ContainsFunc(l.members[set], isRepeated) {
				l.members[set] = append(l.members[set], m)
			}
		}
	}
	for _, set := range l.sets[:sheetSets] {
		l.members[set] = unless(l.members[set], func(m mention) bool { return l.isInsideName(m, l.sets[sheetSets:]...) })
	}
	for p, found := range l.keywords {
		l.keywords[p] = unless(found, func(m mention) bool {
			isCondition := p.needsDoer() && m.doubt > 0 && m.span&^union(l.conditions(), 0) == 0 // is grappled by
			return isCondition || m.isName && l.isInsideName(m, l.sets[:sheetSets]...)
		})
		for i, m := range l.keywords[p] {
			if l.isInsideName(m, l.sets[sheetSets:]...) && m.doubt < light {
				l.keywords[p][i].doubt += noun // healing word is a spell before it is healing
			}
		}
	}
}

// isInsideName reports whether a mention is only part of a longer name from some sets, as hit is of hit points.
func (l *line) isInsideName(part mention, sets ...*formula.Set) bool {
	return slices.ContainsFunc(sets, func(set *formula.Set) bool {
		return slices.ContainsFunc(l.members[set], func(m mention) bool {
			return m.doubt <= inflected && m.end()-m.first() > 1 && part.span&^m.span == 0 && (part.isName || part.span != m.span)
		})
	})
}

// findAmounts finds the numbers and dice, but for those that only number a name or measure a distance.
func (l *line) findAmounts() {
	for at, t := range l.tokens {
		m := mention{span: only(at), text: t.amount}
		isNumbering := slices.ContainsFunc(l.people, func(p mention) bool { return p.has(at) && p.doubt <= doubtful }) &&
			!slices.ContainsFunc(l.people, func(p mention) bool { return p.end() == at && p.doubt <= contracted })
		switch {
		case l.is(at, english.Halves...):
			m = l.halfAt(at)
		case l.isExactly(at, "a", "an"), l.isExactly(at, "one") && !isNumbering && (at+1 == len(l.tokens) || l.isExactly(at+1, "of", ",") || l.isExactly(at-1, "that", "this", "last", "the")):
			m.text, m.doubt = "1", doubtful
		case t.text == "++" || t.text == "--":
			m = mention{text: "1"}
		case t.amount == "" || isNumbering || union(l.amounts, slight).has(at):
			continue
		case l.is(at+1, english.Measures...), l.isExactly(at+1, "m") && l.isExactly(at-1, "from", "at", "back", "falls"):
			l.asides |= run(at, at+2)
			m.span, m.doubt = run(at, at+2), unlikely
		case l.isRoll(at) && slices.ContainsFunc(l.tokens[at+1:], func(t *token) bool { return t.amount != "" }):
			l.asides |= only(at) | l.where(english.Rolls...)&run(0, at) | l.where("to_hit", "hits")&run(at, at+3)
			m.doubt = doubtful + slight
		default:
			m = l.diceAt(at)
		}
		if m.text != "" {
			l.amounts = append(l.amounts, m)
		}
	}
	l.share()
}

// isRoll reports whether a number is what some dice showed, and so no amount of harm: rolls a 17, 17 to hit.
func (l *line) isRoll(at int) bool {
	_, isNumber := l.tokens[at].number()
	next := l.skip(at+1, ",")
	return isNumber && l.diceAt(at).span == only(at) && (l.is(l.before(only(at)), english.Rolls...) || l.isExactly(at+1, "to") && l.isExactly(at+2, "hit") || l.isExactly(next, "hit", "hits", "vs") && !l.is(next+1, "point", "dice", "die"))
}

// diceAt reads the amount at a position with the words that belong to it: 2 d6, two six-sided dice, d20 plus 5, d20 with advantage.
func (l *line) diceAt(at int) mention {
	m := mention{span: only(at), text: l.tokens[at].amount}
	_, isCount := l.tokens[at].number()
	switch next := at + 1; {
	case !isCount || next == len(l.tokens):
	case strings.HasPrefix(l.tokens[next].amount, "d"):
		m = mention{span: run(at, next+1), text: m.text + l.tokens[next].amount}
	case l.isExactly(next+1, "sided"):
		m = mention{span: run(at, l.skip(next+2, "dice")), text: m.text + "d" + l.tokens[next].amount}
	}
	if !strings.ContainsAny(m.text, "dD") {
		return m
	}
	sign := l.skip(m.end(), "and", "with", "a")
	if l.isExactly(sign, "plus", "add", "minus") && sign+1 < len(l.tokens) && l.tokens[sign+1].amount != "" && sign+2 == len(l.tokens) {
		m.text += map[bool]string{false: "+", true: "-"}[l.isExactly(sign, "minus")] + l.tokens[sign+1].amount
		m.span |= run(m.end(), sign+2)
	}
	if edge := l.where(english.Advantages...); edge != 0 && strings.Contains(m.text, "d20") {
		m.text += " " + l.tokens[edge.first()].key
		m.span |= only(edge.first())
	}
	return m
}

// halfAt works out half of a number, or half of a stat of the one character in the line.
func (l *line) halfAt(at int) mention {
	next := l.skip(at+1, "of", "his", "her", "its", "their", "the", "remaining", "current")
	whole, m := int64(0), mention{}
	stat := slices.IndexFunc(l.stats(), func(m mention) bool { return m.first() == next && m.doubt <= contracted })
	people := l.cast
	switch {
	case l.isExactly(at+1, "of") && next < len(l.tokens) && l.tokens[next].amount != "":
		whole, _ = l.tokens[next].number()
		m.span = run(at, next+1)
	case stat >= 0 && len(people) > 0 && len(people[len(people)-1].who) == 1:
		value, _ := l.Reader.Stat(people[len(people)-1].who[0], l.stats()[stat].index) // one that cannot be worked out has no half
		whole, m.span = value.N, run(at, next)
		if l.Rules.Stats[l.stats()[stat].index].IsMaximum {
			m.span |= l.stats()[stat].span
		}
	}
	if whole == 0 && len(people) == 1 && len(people[0].who) == 1 && l.is(at-1, english.Less...) && l.Rules.Health >= 0 {
		value, _ := l.Reader.Stat(people[0].who[0], l.Rules.Health)
		whole, m.span = value.N, only(at)
	}
	if whole > 0 {
		m.text = strconv.FormatInt(whole/2, 10)
	}
	return m
}

// share divides the amount of a line such as "90 gold between them", if it comes out even.
func (l *line) share() {
	said, people := l.where(english.Shares...), l.cast
	l.required |= said
	if said == 0 || len(people) == 0 || len(people[len(people)-1].who) < 2 {
		return
	}
	count := int64(len(people[len(people)-1].who))
	if ways := l.where("ways"); ways > 1 && l.tokens[ways.first()-1].amount == strconv.FormatInt(count, 10) {
		said |= ways | ways>>1
	}
	for i, m := range l.amounts {
		if n, err := strconv.ParseInt(m.text, 10, 48); err == nil && m.doubt == 0 && n%count == 0 {
			l.amounts[i] = mention{span: m.span | said, text: strconv.FormatInt(n/count, 10)}
		}
	}
}

// findDurations finds the lengths of time, and what is said to last until something.
func (l *line) findDurations() {
	for at, t := range slices.Backward(l.tokens) { // so that 1 hour finds the 30 minutes after it
		count, unitAt := t.amount, l.skip(at+1, "more", "of")
		switch {
		case l.isExactly(at, english.Until...):
			l.findUntil(at)
		case l.isExactly(at, "half") && l.isExactly(at+1, "a", "an"):
			count, unitAt = "0.5", at+2
		case l.isExactly(at, "a", "an") && !l.isExactly(at-1, "half"):
			count = "1"
		case l.isExactly(at, english.Pairs...):
			count = "2"
		case l.isExactly(at, english.Nights...):
			l.durations = append(l.durations, mention{span: only(at), text: "8 hours", doubt: doubtful})
		}
		if at+1 == len(l.tokens) && at > 0 && strings.HasSuffix(l.text[:l.tokens[at-1].from], "--") {
			unitAt = at - 1
		}
		unit, doubt := l.unitAt(unitAt)
		if count == "" || unit == "" || l.names.has(at) {
			continue
		}
		if count != "1" {
			unit += "s"
		}
		m := mention{span: run(min(at, unitAt), max(at, unitAt)+1), text: count + " " + unit, doubt: doubt}
		for _, rest := range l.durations {
			if rest.first() == l.skip(m.end(), "and") && !strings.HasPrefix(rest.text, "until") {
				l.durations = append(l.durations, mention{span: run(at, rest.end()), text: m.text + " " + rest.text, doubt: m.doubt + rest.doubt})
			}
		}
		l.durations = append(l.durations, m)
	}
}

func (l *line) unitAt(at int) (name string, doubt cost) {
	if at >= len(l.tokens) {
		return "", 0
	}
	t := l.tokens[at]
	if unit, found := l.Rules.Schema.Unit(t.key); found {
		return words.Spaced(unit.Name), 0
	}
	for _, unit := range l.Rules.Schema.Units {
		if doubt, like := t.like[unit.Name]; like {
			return unit.Name, doubt
		}
	}
	return english.Units[english.Stem(t.key)], slight
}

// findUntil reads the ways to say until the end of the scene, or the start of someone's next turn.
func (l *line) findUntil(from int) {
	edge, whose := "end", ""
	for at := from + 1; at < l.segment(from).end(); at++ {
		m := mention{span: run(from, l.skip(at+1, "end", "ends", "is", "over"))}
		named := slices.IndexFunc(l.people, func(m mention) bool { return m.first() == at && len(m.who) == 1 })
		switch {
		case l.is(at, "start", "beginning"):
			edge = "start"
		case named >= 0:
			whose = l.people[named].text + "'s"
		case l.is(at, "turn") && (whose != "" || l.is(at-1, "next")):
			m.text = "until " + edge + " of " + cmp.Or(whose, "their") + " next turn"
		case l.isExactly(at, "scene", "round", "turn") && !l.isExactly(at-1, "next"):
			m.text = "until end of " + l.tokens[at].key
		case l.is(at, english.Fights...):
			m.text = "until end of fight"
		}
		if m.text != "" {
			l.durations = append(l.durations, m)
			return
		}
	}
	l.required |= only(from)
}

// findRemarks sets aside the clauses that only say how things stand: "who is already down", "but she is not blinded".
func (l *line) findRemarks() {
	isHeld := func(condition mention) bool {
		return slices.ContainsFunc(l.State.Everyone(), func(id int64) bool {
			isNamed := slices.ContainsFunc(l.people, func(m mention) bool { return slices.Contains(m.who, id) })
			return (isNamed || l.people == nil) && l.State.Character(id).Find(condition.index) >= 0
		})
	}
	for at := 1; at < len(l.tokens); at++ {
		rest := run(at, l.segment(at).end())
		condition := slices.IndexFunc(l.conditions(), func(m mention) bool { return m.span&rest != 0 && m.doubt <= inflected })
		if condition < 0 || rest&(l.names|union(l.amounts, 0)) != 0 {
			continue
		}
		isDenied := l.startsClause(at) && rest&l.denials() != 0
		if held := isHeld(l.conditions()[condition]); isDenied && !held || held && l.isExactly(at, "who", "whos") {
			l.asides |= rest
		}
	}
}

// findSigns finds the words for less and for more, and lets them stand for the keywords - and +.
func (l *line) findSigns() {
	hasStat := slices.ContainsFunc(l.stats(), func(m mention) bool { return m.doubt <= contracted && l.Rules.Stats[m.index].Type.Numeric() })
	hasPool := slices.ContainsFunc(l.stats(), func(m mention) bool { return m.doubt <= contracted && l.Rules.Stats[m.index].Maximum >= 0 })
	amounts, taken := union(l.amounts, 0), l.names|union(l.items(), inflected)
	for at := range l.tokens {
		// A word of direction needs something to measure: Zell gets 5 back, but not Zell picks up 3.
		isMeasured := hasStat || amounts.has(at-1) || amounts.has(l.skip(at+1, "by")) && (l.names.has(at-1) || l.is(at-1, "is", "go", "back"))
		mark := "+"
		switch {
		case taken.has(at), l.isExactly(l.skip(at+1, "up"), "to") && l.isExactly(at, english.Particles...):
			continue
		case l.is(at, "-") || l.is(at, english.Less...), isMeasured && l.isExactly(at, english.Downwards...),
			hasStat && l.is(at, english.LessOfStat...), hasPool && l.is(at, english.LessOfPool...):
			l.less |= only(at)
			mark = "-"
		case l.is(at, "+") || l.is(at, english.More...), isMeasured && l.isExactly(at, english.Upwards...), hasStat && l.is(at, english.MoreOfStat...):
			l.more |= only(at)
		default:
			continue
		}
		for _, term := range l.terms[mark] {
			m := term.mention
			m.span, m.doubt = only(at), m.doubt+slight
			l.keywords[term.pattern] = append(l.keywords[term.pattern], m)
		}
	}
}

// sign is -1 if the line speaks of less, 1 if of more, and otherwise 0. A mark counts before a word, and then the first.
func (l *line) sign() int {
	said := l.less | l.more
	if marked := said & l.where("-", "+"); marked != 0 {
		said = marked
	}
	switch {
	case said == 0:
		return 0
	case l.less.has(said.first()):
		return -1
	}
	return 1
}

// findUnknown finds the words that could name something new.
func (l *line) findUnknown() {
	for _, at := range quotation().FindAllStringSubmatchIndex(l.text, -1) {
		from, to := max(at[2], at[4]), max(at[3], at[5])
		m := mention{text: l.text[from:to]}
		for i, t := range l.tokens {
			if t.from >= from && t.to <= to {
				m.span |= only(i)
			}
		}
		if m.span != 0 {
			l.quoted = append(l.quoted, m)
		}
	}
	taken := l.names | union(slices.Concat(l.stats(), l.conditions(), l.items()), misspelt)
	isNew := func(at int) bool {
		t := l.tokens[at]
		const long = 9 // and so no other word, if it is one slip from a known one
		isSlip := len(t.key) >= long && slices.Contains(slices.Collect(maps.Values(t.like)), misspelt)
		return t.isWord && t.amount == "" && !taken.has(at) && !isSlip && !english.Filler.Has(t.key) && (!l.knows(t.key) || at > 0 && l.isCapitalised(at))
	}
	for at := 0; at < len(l.tokens); at++ {
		end := at
		for end < len(l.tokens) && isNew(end) && (end == at || l.tokens[end].from-l.tokens[end-1].to <= 1 && l.isCapitalised(end) == l.isCapitalised(at)) {
			end++
		}
		if end > at {
			l.unknown = append(l.unknown, mention{span: run(at, end), text: l.typed(run(at, end))})
			at = end - 1
		}
	}
}

// weigh settles what it costs to leave out each token, and which are required.
func (l *line) weigh() {
	l.weights = make([]cost, len(l.tokens))
	raise := func(mentions []mention, weight cost, isRequired bool) {
		for _, m := range mentions {
			for at := m.first(); at < m.end(); at++ {
				if m.has(at) && !english.Filler.Has(l.tokens[at].key) {
					l.weights[at] = max(l.weights[at], (weight-m.doubt)/cost(m.end()-m.first()))
					if isRequired && m.doubt <= contracted {
						l.required |= only(at)
					}
				}
			}
		}
	}
	for p, found := range l.keywords {
		raise(unless(found, func(m mention) bool { return m.doubt >= light }), noun, false)
		for _, s := range p.slots {
			if s.Type.Is(formula.Flag) && p.action != nil {
				raise(l.flags(s), noun, true)
			}
		}
	}
	l.required |= union(l.people, inflected) & l.where(english.Reflexives...)
	isArticle := func(m mention) bool { return l.isExactly(m.first(), "one") && m.end() == m.first()+1 }
	raise(unless(slices.Concat(l.people, l.amounts, l.durations), isArticle), essential, true)
	for set, found := range l.members {
		isOnSheets := set == l.Rules.Schema.Conditions || set == l.Rules.Schema.Items
		raise(found, map[bool]cost{true: telling, false: doubtful}[isOnSheets], isOnSheets)
	}
	raise(unless(l.stats(), func(m mention) bool { return !l.Rules.Stats[m.index].Type.Elem().Numeric() }), noun, true)
	l.required |= l.denials() | l.where(english.Suppositions...) | l.where("could")&^only(0) | l.where(english.Halves...)
	for at, t := range l.tokens {
		switch {
		case l.asides.has(at):
			l.weights[at] = 0
		case t.amount != "" && !t.isWord:
			l.required |= only(at)
		case t.key == "-" || t.key == "+":
			l.weights[at] = noun
		case t.isWord && !english.Filler.Has(t.key):
			l.weights[at] = max(l.weights[at], light)
		}
	}
}

// denials finds the words that say that something is not so. The no that opens a line only answers someone.
func (l *line) denials() (found span) {
	for at := range l.tokens {
		if l.isExactly(at, english.Denials...) || at > 0 && l.isExactly(at, "no") && !l.isExactly(at+1, ",", "it", "that", "wait") {
			found |= only(at)
		}
	}
	return found
}

// weight is the cost of leaving some tokens out.
func (l *line) weight(some span) (sum cost) {
	var story cost
	for at, weight := range l.weights {
		switch {
		case !some.has(at):
		case weight <= light:
			story += weight
		default:
			sum += weight
		}
	}
	return sum + min(story, mostForStory)
}

// inOrder picks mentions that do not overlap, the longest first, and lists them as they stand in the line.
func (l *line) inOrder(all []mention) (picked []mention) {
	all = slices.Clone(all)
	slices.SortStableFunc(all, func(a, b mention) int {
		return int(essential)*(b.end()-b.first()-a.end()+a.first()) + int(a.doubt-b.doubt)
	})
	for _, m := range all {
		if m.span != 0 && m.doubt < unlikely && m.span&union(picked, tooFar) == 0 {
			picked = append(picked, m)
		}
	}
	slices.SortFunc(picked, func(a, b mention) int { return a.first() - b.first() })
	return picked
}
