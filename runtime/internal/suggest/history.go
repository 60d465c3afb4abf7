package suggest

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/english"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/runtime/internal/event"
)

// A Step is a command of the log.
type Step struct {
	Number int
	Line   string
	Record event.Record
}

// turn is the fighter whose turn the step began, or 0.
func (s Step) turn() int64 {
	for _, e := range slices.Backward(s.Record.Events) {
		if _, isTurn := e.What.(event.Turn); isTurn {
			return e.Who.ID
		}
	}
	return 0
}

func (s Step) concerns(id int64) bool {
	return slices.ContainsFunc(slices.Concat(s.Record.Net, s.Record.Events), func(e event.Event) bool { return e.Who.ID == id })
}

// correctable is the position of the step that "that was 9" is about, or -1: the last that did more than pass the turn.
func (l *line) correctable() int {
	for i, step := range slices.Backward(l.Log) {
		if step.turn() == 0 || strings.Contains(step.Line, ";") {
			return i
		}
	}
	return -1
}

// corrections reads a line that gives the last step another number, character or kind, as an amendment of it. One that
// only denies the step is an undo.
func (l *line) corrections() []candidate {
	at, said := l.correctable(), l.where(english.Corrections...)|l.where("no")&run(0, 2)
	refersBack := l.isExactly(l.skip(0, ",", "no", "wait", "sorry", "oops", "actually", "oh"), "that", "thats", "it", "make") || l.isExactly(len(l.tokens)-2, "to", "double", "halve", "half") && l.isExactly(len(l.tokens)-1, "that", "it")
	if refersBack {
		said |= l.where("was", "were", "is", "that")
	}
	if at < 0 || said|l.denials() == 0 || l.where(english.Additions...) != 0 && !refersBack {
		return nil
	}
	c := correction{line: l, was: l.read(l.Log[at].Line), rejections: l.where(english.Rejections...)}
	c.used = said | c.rejections
	c.amend(l.people, c.was.people, true)
	c.amend(c.relativeAmounts(), c.was.amounts, false)
	c.amendWords()
	text := c.was.text
	slices.SortStableFunc(c.edits, func(a, b edit) int { return b.from - a.from })
	for _, e := range c.edits {
		text = text[:e.from] + e.text + text[e.to:]
	}
	if denied := l.denials() &^ c.rejections; denied != 0 && text == c.was.text && at == len(l.Log)-1 && !strings.Contains(text, ";") {
		c.used, text = c.used|denied&^l.where("miss"), "undo"
		c.isLost = c.isLost || !c.hasVerb || l.people == nil
	} else {
		// A whole sentence with several new values is more likely the next thing to happen.
		c.isLost = c.isLost || text == c.was.text || !c.hasRejected && (said == 0 || len(c.edits) > 1 && !refersBack)
		text = fmt.Sprintf("amend %d %s", l.Log[at].Number, text)
	}
	if c.isLost || l.required&^c.used != 0 || l.weight(^c.used) > mostForStory {
		return nil
	}
	return []candidate{{text: text}}
}

// amendWords corrects the slots of whatever the old step did, and accounts for the words that only say it again.
func (c *correction) amendWords() {
	l := c.line
	for _, p := range l.patterns {
		if c.was.keywords[p] == nil || p.action == nil && !p.isOneOf(command.Inflict, command.Clear, command.Give, command.Take, command.Use) {
			continue
		}
		if !slices.ContainsFunc(c.was.keywords[p], func(m mention) bool { return m.doubt <= light && m.text == p.Keyword() || m.isName && m.doubt < light }) {
			continue
		}
		c.used |= union(l.keywords[p], tooFar+misspelt)
		c.hasVerb = c.hasVerb || union(l.keywords[p], light+inflected) != 0
		for _, s := range p.slots {
			c.amendSlot(s)
		}
	}
	for _, m := range l.stats() {
		if m.index == l.Rules.Health || slices.ContainsFunc(c.was.stats(), func(old mention) bool { return old.index == m.index }) {
			c.used |= m.span
		}
	}
	if c.was.durations != nil {
		c.used |= union(l.durations, slight)
	}
}

// relativeAmounts is the line's amounts, with "add 3 to that", "double it" and "half" worked out from the step's.
func (c *correction) relativeAmounts() []mention {
	then := unless(c.was.amounts, func(m mention) bool { return m.doubt > 0 })
	now := unless(c.amounts, func(m mention) bool { return m.doubt > 0 })
	if len(then) != 1 || len(now) > 1 {
		return c.amounts
	}
	n, err := strconv.Atoi(then[0].text)
	double, half, more := c.where("double"), c.where(english.Halves...), c.where("add", "plus", "+", "more")
	less := c.less | c.where("less", "fewer")
	switch {
	case err != nil:
	case double != 0 && now == nil:
		return []mention{{span: double, text: strconv.Itoa(2 * n)}}
	case half != 0 && now == nil:
		return []mention{{span: half, text: strconv.Itoa(n / 2)}}
	case more|less != 0 && now != nil:
		c.used |= more | less
		return []mention{{span: now[0].span, text: then[0].text + map[bool]string{true: "+", false: "-"}[more != 0] + now[0].text}}
	}
	return c.amounts
}

// A correction is the edits that a line asks for in the one that it corrects.
type correction struct {
	*line
	was              *line
	rejections, used span
	edits            []edit
	// isLost is set if the line rejects what the step did not say, or does not tell which of several values it corrects.
	isLost bool
	// hasRejected is set if it rejects a value of the step, and hasVerb if it has the step's verb.
	hasRejected, hasVerb bool
}

type edit struct {
	from, to int
	text     string
}

func (c *correction) amendSlot(s *slot) {
	switch set := s.Type.Set; {
	case s.Type.Is(formula.Flag):
		for _, m := range c.flags(s) {
			if c.where("double") != 0 {
				c.used |= m.span // as the reason for it
			}
			if m.span&c.used == 0 && c.was.flags(s) == nil && !c.rejections.has(c.before(m.span)) {
				c.edits = append(c.edits, edit{len(c.was.text), len(c.was.text), " " + strings.Join(s.labels, " ")})
				c.used |= m.span
			}
		}
	case set == nil || union(c.members[set], contracted)&^c.used == 0:
	case c.was.members[set] == nil && c.was.amounts != nil:
		end := c.was.tokens[c.was.amounts[0].end()-1].to
		c.edits = append(c.edits, edit{end, end, " " + c.members[set][0].text})
		c.used |= c.members[set][0].span
	default:
		c.amend(c.members[set], c.was.members[set], false)
	}
}

// amend puts the new one of some mentions in the place of the old one that the line rejects, or else of the only one
// that it does not repeat. Of several characters, that is the target.
func (c *correction) amend(now, then []mention, arePeople bool) {
	isVague := func(m mention) bool { return m.doubt > contracted }
	then = unless(c.was.inOrder(then), isVague)
	var fresh, rejected []mention
	for _, m := range unless(c.inOrder(now), isVague) {
		old := slices.IndexFunc(then, func(o mention) bool { return o.text == m.text })
		before := c.before(m.span)
		switch {
		case m.span&c.used != 0:
			continue
		case c.rejections.has(before) || c.rejections.has(before-1) && c.isExactly(before, english.Prepositions...), old >= 0 && c.isExactly(m.end(), "to", "should"):
			c.isLost, c.hasRejected = c.isLost || old < 0, true
			rejected = append(rejected, then[max(old, 0):old+1]...)
		case old >= 0:
			then = slices.Delete(then, old, old+1)
		default:
			fresh = append(fresh, m)
		}
		c.used |= m.span
	}
	if rejected == nil && len(then) > 1 && arePeople {
		then = unless(then, func(m mention) bool { return m.role != doneTo })
	}
	if rejected != nil {
		then = rejected
	}
	switch {
	case fresh == nil && rejected == nil:
	case len(fresh) != 1 || len(then) != 1:
		c.isLost = true
	default:
		c.edits = append(c.edits, edit{c.was.tokens[then[0].first()].from, c.was.tokens[then[0].end()-1].to, fresh[0].text})
	}
}

// turns reads a line about whose turn it is to be: going on to it with next, or back to it with undo.
func (l *line) turns() []candidate {
	fighters, acting := l.State.Fight.Fighters(), l.State.Fight.Acting()
	said, back := l.where(english.Turns...), l.where(english.Earlier...)
	if acting == 0 || said|back == 0 {
		return nil
	}
	who, used := l.whoseTurn(fighters, acting)
	used |= said | back | l.where(english.Finished...) | l.where("is", "one", "wait", "sorry", "oops", "hold", "forgot")
	c := candidate{cost: slight + l.weight(^used), unread: l.unread(&pattern{}, used, 0)}
	c.worst = c.cost + 3*l.weight(^used&l.segment(used.first()))
	ahead := (slices.Index(fighters, who) - slices.Index(fighters, acting) + len(fighters)) % len(fighters)
	switch {
	case back != 0 && (l.where("turn") != 0 || who != 0 && l.isExactly(back.end(), "to")) && l.earlier == nil && l.stepsBackTo(who) > 0:
		c.text = strings.TrimSuffix(fmt.Sprint("undo ", l.stepsBackTo(who)), " 1")
	case who == acting && l.where(english.Finished...) != 0:
		c.text = "next"
	case who == 0 || ahead == 0 || !slices.Contains(fighters, who) || ahead > 1 && (back != 0 || said == l.where("go") && l.where("go_to") == 0):
		return nil
	default:
		c.text = l.turnsUntil(who)
		if slices.Index(fighters, who) < slices.Index(fighters, acting) && ahead > 2 && l.where("skip", "jump") == 0 {
			c.worst += sure // they have had their turn, so it may mean going back
		}
		if c.text == "" {
			return nil
		}
	}
	return []candidate{c}
}

// whoseTurn finds the fighter that a line about turns names, or 0, and the words that do.
func (l *line) whoseTurn(fighters []int64, acting int64) (who int64, used span) {
	for _, m := range l.cast {
		if next := fighters[(slices.Index(fighters, acting)+1)%len(fighters)]; slices.Contains(m.who, next) && len(m.who) > 1 {
			m.who = []int64{next}
		}
		if len(m.who) == 1 && m.doubt <= contracted && (who == 0 || who == acting || l.isExactly(l.before(m.span), "to")) {
			used, who = used|m.span, m.who[0]
		}
	}
	return who, used
}

// turnsUntil gives the commands that lead to someone's turn, or past it if the line skips them. It is empty if that is too far.
func (l *line) turnsUntil(who int64) string {
	const most = 8
	text := "next"
	for ; strings.Count(text, ";") < most; text += "; next" { // some may lose their turns
		if trial, err := l.Try(text); err != nil || trial.After.State().Fight.Acting() == who {
			break
		}
	}
	if l.where("skip") != 0 && l.where("to") == 0 {
		text += "; next"
	}
	if strings.Count(text, ";") >= most {
		return ""
	}
	return text
}

// stepsBackTo counts the steps since a fighter's turn was last in hand, or with no fighter the turn before this one.
func (l *line) stepsBackTo(who int64) (steps int) {
	for i, step := range slices.Backward(l.Log) {
		if step.turn() != 0 && steps > 0 && cmp.Or(who, step.turn()) == step.turn() {
			return steps
		}
		if step.turn() != 0 {
			steps = len(l.Log) - i
		}
	}
	return 0
}
