package suggest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/english"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
)

// readNewcomers finds the count, the name and the stats of those who arrive, and puts them in the order that add reads. They
// join the fight as what they are called.
func readNewcomers(r *reading) bool {
	isAdded := r.takeMaking()
	start, end, name := r.takeNewName()
	if start == none || r.steps != nil {
		return false
	}
	count, isMore := r.takeCount(start, end)
	kind := name
	if own := r.take(func(c *chunk) bool { return c.prev.is(english.Renaming) && c.at > end.at && !c.isLittle() }); own != none {
		name = own.tokens[0].text
	}
	isArriving := r.takeAll(english.Entering) || r.finds(english.Fight)
	score := r.takeScore()
	stats, isStatBlock, isWhole := r.takeSheet()
	isStatBlock = isStatBlock && start.at <= 1 && !start.prev.says("the")
	if isIndefinite := start.prev.says("a", "an") || count > 1; isIndefinite && first(r.clause, r.isHealth) != none && stats != "" && !r.has(isPeople) && !isAdded {
		isArriving = true // whatever the verb, as in "a rat drops from the roof, 3 hp"
	}
	isAnyWord := start.family == nil && !start.isIn(r.Rules.TemplateNames) && !start.tokens[0].isCapitalised() && stats == ""
	switch {
	case !isWhole, !isAdded && !isArriving && !isMore && !isStatBlock:
		return false
	case isAnyWord && (r.clause[0].says("new", "+") || start.prev.says("the")): // the water is rising
		return false
	case isAnyWord:
		r.doubt += doubtful + slight
	}
	r.takeDescription()
	who := r.addArrival(count, name, kind, stats, start.family)
	if r.State.Fight.Acting() != 0 && (isArriving || !isAdded || score != "") {
		r.addJoining(who, score)
	}
	return true
}

// takeMaking takes the words that start a clause by bringing someone in, and reports whether there are any.
func (r *reading) takeMaking() bool {
	opening := first(r.clause, func(c *chunk) bool { return !c.isLittle() && !c.is(english.Supposing) })
	if opening == r.find(isPeople) && opening.next.is(english.Creating) { // Ana summons a wolf
		r.use(opening, opening.next)
		return true
	}
	return opening.is(english.Creating) && r.takeAll(english.Creating) || opening.says("+") && opening.at == 0 || r.clause[0].says("new")
}

// takeDescription takes the rest of a clause about newcomers, as far as it only describes them.
func (r *reading) takeDescription() {
	r.use(where(r.clause, func(c *chunk) bool {
		return c.who == nil && !isAmount(c) && !c.is(english.Supposing, english.Denial, english.Conditional, english.Before, english.After)
	})...)
	r.take(func(c *chunk) bool { return c.prev.says("as", "like") })
	r.take(func(c *chunk) bool { return c.isCrowd && c.before().prev.amount == "" })
}

func (r *reading) addJoining(who, score string) {
	r.say(strings.TrimSuffix(who+" joins at "+score, " at "))
	if side := r.find(ofClass(english.Before, english.After)); len(side.after().who) == 1 {
		r.use(side, side.after())
		r.addMove(who, side)
	}
}

// takeNewName takes what could name a newcomer: some words with capitals or in quotes, a family, a template, or unknown words.
func (r *reading) takeNewName() (start, end *chunk, name string) {
	for _, passes := range []test{func(c *chunk) bool { return c.tokens[0].key == quotation }, r.isMoreOfAFamily, r.isProperName, inSet(r.Rules.TemplateNames), r.isCommonName} {
		if start = r.find(func(c *chunk) bool { return passes(c) && !c.before().is(english.Preposition) }); start != none {
			break
		}
	}
	end = start
	switch template := start.in(r.Rules.TemplateNames); {
	case start == none:
		return none, none, ""
	case start.family != nil:
		name = start.family.name
	case start.tokens[0].key == quotation:
		name = start.tokens[0].text
	case template.set != nil && !r.isProperName(start.next) && !start.tokens[0].isGuess:
		name = template.text
	default:
		start, end = r.wholeName(start)
		name = r.typed(start, end)
	}
	r.use(r.chunks[start.at : end.at+1]...)
	return start, end, name
}

// wholeName gives the first and the last word of the name that one word is in.
func (r *reading) wholeName(word *chunk) (start, end *chunk) {
	start, end = word, word
	for !r.isProperName(start) && start.prev.is(english.Open) && !r.used.has(start.prev) && !start.prev.is(english.Foes) && r.mayBeInName(start.prev) {
		start = start.prev
	}
	for start.prev.tokens[0].isWord && strings.HasSuffix(r.text[:start.tokens[0].from], start.prev.tokens[0].text+"-") {
		start = start.prev
	}
	goesOn := func(next *chunk) bool {
		if r.isProperName(start) {
			return next.tokens[0].isGlued && !next.is(english.Conjunction)
		}
		isVerb := next.tokens[0].isPlural() && start.prev.says("a", "an")
		return r.isCommonName(next) && !isVerb && !next.prev.tokens[0].isPlural()
	}
	for r.isProperName(end.next) || goesOn(end.next) {
		end = end.next
	}
	return start, end
}

func (r *reading) isProperName(c *chunk) bool {
	return r.mayBeInName(c) && c.tokens[0].isCapitalised() && (c.at > 0 || !c.is(english.Verb)) && !c.prev.is(english.Renaming)
}

func (r *reading) isCommonName(c *chunk) bool {
	return r.mayBeInName(c) && (c.isUnknown() || c.tokens[0].isGuess || c.is(english.Open) && !c.is(english.Verb))
}

func (r *reading) isMoreOfAFamily(c *chunk) bool {
	return c.family != nil && (c.isVague || c.prev.is(english.VagueCount) || c.prev.says("new"))
}

func (r *reading) mayBeInName(c *chunk) bool {
	doesOtherWork := c.is(english.Little, english.Entering, english.Creating, english.VagueCount, english.Initiative) || r.isStat(c)
	return c.tokens[0].isWord && c.who == nil && c.amount == "" && !doesOtherWork
}

// takeCount takes how many newcomers there are. isMore is set if the words say that there are more of some kind.
func (r *reading) takeCount(start, end *chunk) (count int64, isMore bool) {
	lead := start.prev
	for lead.is(english.VagueCount, english.Open) && lead.amount == "" || lead.says("new", "of") {
		isMore, lead = isMore || lead.is(english.VagueCount), lead.prev
	}
	if end.next.says("x", "*") {
		lead, isMore = end.next.next, r.finds(english.VagueCount)
	}
	isMore = isMore || lead.rank > 0
	r.use(where([]*chunk{lead, end.next}, func(c *chunk) bool {
		return c.rank > 0 || c == end.next && start.family != nil && c.amount == fmt.Sprint(r.State.Roster.Highest(start.family.name)+1)
	})...)
	count, isNumber := lead.number()
	if !isNumber {
		return 1, isMore && start.family != nil
	}
	r.use(lead)
	return count, start.family != nil && isMore || lead.at == 0 && start.isIn(r.Rules.TemplateNames) && start.next == none
}

func (r *reading) takeScore() string {
	label := r.take(ofClass(english.Initiative))
	return r.take(func(c *chunk) bool {
		return isAmount(c) && label != none && (label.after() == c || c.next == label && label.after().amount == "")
	}).amount
}

// takeSheet gathers the stats and numbers in their order, for add to pair as it does in everyday wording. A lone number is
// health. isWhole is not set if any other has no stat. isStatBlock is set if they include health, and are all that is left.
func (r *reading) takeSheet() (sheet string, isStatBlock, isWhole bool) {
	parts := where(r.clause, func(c *chunk) bool {
		isFlag := c.isIn(r.Rules.Schema.Stats) && r.Rules.Stats[c.in(r.Rules.Schema.Stats).index].Type.Is(formula.Flag)
		return !r.used.has(c) && (isAmount(c) || isFlag || r.isStat(c) && (c.prev.amount != "" || c.after().amount != ""))
	})
	r.use(parts...)
	isStatBlock = slices.ContainsFunc(parts, r.isHealth) && r.find(func(c *chunk) bool { return !c.isLittle() }) == none
	if len(parts) == 1 && parts[0].amount != "" && r.Rules.Health >= 0 {
		r.doubt += doubtful
		return " " + r.statName(r.Rules.Health) + " " + parts[0].amount, false, true
	}
	for i := 0; i < len(parts); i++ {
		c, next := parts[i], first(parts[i+1:], func(*chunk) bool { return true })
		stat := c.in(r.Rules.Schema.Stats).text
		switch {
		case c.amount != "" && (next == none || next.amount != ""):
			return "", false, false
		case c.amount != "": // 16 hp
			sheet, i = sheet+" "+next.in(r.Rules.Schema.Stats).text+" "+c.amount, i+1
		case r.isStat(c) && next.amount != "":
			sheet, i = sheet+" "+stat+" "+next.amount, i+1
		default:
			sheet += " " + stat
		}
	}
	return sheet, isStatBlock, true
}

var firstLetter = words.Pattern(`(^| )\pL`)

// addArrival adds the command that brings in some newcomers, and gives what they will be called.
func (r *reading) addArrival(count int64, name, kind, stats string, others *family) (who string) {
	last, tag := r.State.Roster.Highest(name), ""
	var kin []int64
	if others != nil && name == kind {
		kin, tag = others.all, fmt.Sprint(max(last, 1)+1)
		if letters := "ABCDEFGHIJKLMNOPQRSTUVWXYZ"; others.tagged["a"] != nil && len(kin) < len(letters) {
			tag = letters[len(kin) : len(kin)+1]
		}
	}
	if name == strings.ToLower(name) {
		name = firstLetter().ReplaceAllStringFunc(name, strings.ToUpper)
	}
	if count > 1 && kin == nil {
		name = english.Singular(name)
	}
	who = roster.Spelt(name)
	switch {
	case count > 1:
		who, name = fmt.Sprintf("%s %d-%d", name, last+1, last+count), fmt.Sprint(count, " ", roster.Spelt(name))
	case kin != nil:
		who = roster.Spelt(name + " " + tag)
		name = who
	default:
		name = who
	}
	r.say("add " + name + r.likeTheOthers(kind, kin, stats))
	return who
}

// likeTheOthers spells the template that has a newcomer's name, and the stats that the last of their family was added
// with. Of a family that was made without the template, it leaves that out.
func (l *line) likeTheOthers(kind string, kin []int64, typed string) string {
	template := ""
	if i, found := l.Rules.TemplateNames.Find(kind); found {
		template = " as " + words.Spaced(l.Rules.Templates[i].Name)
	}
	if kin == nil {
		return template + typed
	}
	best := ""
	for i, opening := range slices.Compact([]string{template, ""}) {
		if trial, err := l.try("add 1 X" + opening + typed); err == nil {
			if text := opening + typed + l.differences(kin, trial.After, typed); i == 0 || len(text)-len(opening) < len(best)-len(template) {
				best = text
			}
		}
	}
	return best
}

// differences spells the stats that a family had in common when fresh, and the newest at another table has not, but for
// those that were typed.
func (l *line) differences(kin []int64, after *engine.Reader, typed string) (text string) {
	everyone := after.State().Everyone()
	fresh, first, last := after.State().Character(everyone[len(everyone)-1]).Base, l.State.Character(kin[0]).Base, l.State.Character(kin[len(kin)-1]).Base
	for i, stat := range l.Rules.Stats {
		name := " " + words.Spoken(stat.Name)
		if stat.Maximum >= 0 {
			i = stat.Maximum
		}
		switch {
		case last[i].Equal(fresh[i]), !last[i].Equal(first[i]), strings.Contains(typed+" ", name+" "):
		case stat.Shared, stat.IsMaximum, l.Rules.Stats[i].Value != nil, stat.Written && stat.Maximum < 0:
		case stat.Type.Is(formula.Number), stat.Type.Is(formula.Name) && !stat.Type.Set.Open:
			text += name + " " + l.Reader.Value(last[i], stat.Type).Text
		case stat.Type.Is(formula.Flag) && last[i].True():
			text += name
		}
	}
	return text
}
