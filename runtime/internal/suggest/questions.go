package suggest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/english"
	"github.com/houserule-dev/houserule/lang/words"
)

// isQuestion reports whether the line asks something, which no command that changes the table answers.
func (l *line) isQuestion() bool {
	opening := first(l.chunks, func(c *chunk) bool { return !c.says(",", "so", "ok", "okay", "wait", "and", "hey", "um", "uh", "hmm") })
	isAuxiliary := english.Auxiliary.Has(opening.tokens[0].key)
	isRequest := isAuxiliary && opening.next.says("you", "we")
	isInverted := isAuxiliary && (opening.after().who != nil && !opening.says("have", "do") || opening.says("does", "did", "would", "will", "can", "could"))
	isAsked := english.Asking.Has(opening.tokens[0].key) || l.has(func(c *chunk) bool { return c.says("?") && c.next == none })
	isAsked = isAsked || l.has(saying("any")) && l.has(func(c *chunk) bool { return c.says("left") && c.next == none })
	return !isRequest && (isAsked || isInverted)
}

// looks lists the commands that only look and bear on the line, likeliest first: a step's reasons, a sheet, a rule.
func (l *line) looks() (lines []string) {
	var who []int64
	for _, c := range l.chunks {
		who = append(without(who, c.who), c.who...)
	}
	if who == nil && len(l.Log) > 0 && l.has(ofClass(english.Object)) && l.has(saying("that")) {
		who = l.lastTarget()
	}
	sheet, topic := joined("show", strings.TrimPrefix(l.spell(who), "everyone")), joined("help", l.topic())
	isLook := l.isQuestion() || l.has(ofClass(english.OfCommand("show"))) || len(l.chunks) == 1 && l.has(ofClass(english.Initiative, english.State))
	switch {
	case l.has(ofClass(english.OfCommand("log"))) && who == nil:
		lines = []string{"log"}
	case !isLook && (who == nil || !l.has(func(c *chunk) bool { return c.isVague }) && l.chunks[0].says(append(command.Keywords(), l.topic())...)):
		return []string{topic, "help"}
	default:
		lines = l.answers(who, topic)
	}
	if lines = append(lines, sheet); topic != "help" && l.isQuestion() {
		lines = append(lines, topic)
	}
	return lines
}

// answers gives the look that a question asks for, unless that is a sheet. topic is the help that bears on it.
func (l *line) answers(who []int64, topic string) []string {
	has := func(keys ...string) bool { return l.has(saying(keys...)) }
	switch {
	case has("why", "explain") || has("how") && has("come", "did"):
		return []string{l.why(who)}
	case has("who", "whose") && l.has(ofClass(english.Before, english.After)):
		return []string{"show"}
	case who == nil && l.has(inSet(l.Rules.Schema.Items)) && (!has("does", "do") || has("many", "much")):
		return []string{"show all"}
	case who == nil && (has("how", "what") && has("do", "does", "to") || has("rule", "rules", "work", "works", "mean")) && topic != "help":
		return []string{topic}
	case who == nil && has("time", "clock", "late", "long") && !l.has(inSet(l.Rules.Schema.Conditions)):
		return []string{"time"}
	case has("happened", "last", "enter", "entered") && !l.has(l.isStat):
		return []string{"log 5"}
	}
	return nil
}

// why asks for the reasons of the last step that changed some characters, and that has the line's number if any has.
func (l *line) why(who []int64) string {
	steps := where(l.Log, func(s Step) bool { return slices.ContainsFunc(who, s.concerns) })
	numbered := where(steps, func(s Step) bool {
		return l.has(func(c *chunk) bool { return slices.Contains(strings.Fields(s.Line), c.amount) })
	})
	if steps = append(steps, numbered...); steps == nil || steps[len(steps)-1].Number == l.Log[len(l.Log)-1].Number {
		return "why"
	}
	return fmt.Sprint("why ", steps[len(steps)-1].Number)
}

// topic is the first command, condition, item or row that the line names, for help to explain, or "".
func (l *line) topic() string {
	for _, c := range l.chunks {
		alone := reading{line: l, clause: []*chunk{c}}
		isBuiltIn := slices.ContainsFunc(command.Builtins, func(b command.Builtin) bool { return c.says(b.Name()) })
		for _, p := range where(append([]*pattern{l.harms, l.heals}, l.patterns...), func(p *pattern) bool { return p != nil && p.action != nil }) {
			if c.says(p.action.Name) {
				return p.action.Name
			}
		}
		switch {
		case isBuiltIn && !c.says("help") && (c.at == 0 || !c.is(english.Light, english.Common)):
			return c.tokens[0].key
		case c.meanings != nil && c.meanings[0].set != l.Rules.Schema.Stats && !c.isLittle():
			return c.meanings[0].text
		case c.isLittle() || c.is(english.Light):
			continue
		}
		for _, p := range where(append([]*pattern{l.harms, l.heals}, l.patterns...), func(p *pattern) bool { return p != nil && p.action != nil }) {
			if alone.takeName(p) || len(p.needs) == 1 && alone.takeWords(p.needs) {
				return words.Spaced(p.action.Name)
			}
		}
	}
	return ""
}
