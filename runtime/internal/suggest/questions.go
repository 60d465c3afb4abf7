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
	first := l.skip(0, ",", "so", "ok", "okay", "wait", "and", "hey", "um", "uh", "hmm")
	isRequest := l.isExactly(first, english.Auxiliaries...) && l.isExactly(first+1, "you", "we")
	isInverted := l.isExactly(first, english.Auxiliaries...) && l.names.has(l.skip(first+1, "the")) && !l.isExactly(first, "have", "do")
	return l.isExactly(first, english.Asking...) || !isRequest && (isInverted || l.isExactly(first, "does", "did", "would", "will", "can") || l.isExactly(len(l.tokens)-1, "?"))
}

// looks lists the commands that only look and bear on the line, likeliest first: a step's reasons, a sheet, a rule.
func (l *line) looks() (lines []string) {
	var who []int64
	for _, m := range l.people {
		if m.doubt <= unlikely {
			who = append(without(who, m.who), m.who...)
		}
	}
	sheet := strings.TrimSpace("show " + strings.TrimPrefix(l.person(0, 0, who...).text, "everyone"))
	topic := strings.TrimSpace("help " + l.topic().text)
	isAboutRule := l.where("how_do", "how_does", "how_to", "what_does", "rule", "work", "mean") != 0 && topic != "help"
	switch {
	case !l.isQuestion() && (who == nil || l.isExactly(0, command.Keywords()...) || l.tokens[0].key == l.topic().text):
		return []string{topic, "help"}
	case l.where("why", "how_come") != 0 || l.isExactly(l.where("how").end(), "did") && who != nil:
		lines = append(lines, l.why(who))
	case l.isExactly(0, "who", "whos", "whose") && l.where("after", "before") != 0:
		lines = append(lines, "show")
	case who == nil && l.isExactly(0, "who", "whos") && union(l.items(), misspelt) != 0:
		lines = append(lines, "show all")
	case isAboutRule && who == nil:
		lines = append(lines, topic)
	case who == nil && l.where("what_time", "much_time", "how_long") != 0 && l.conditions() == nil:
		lines = append(lines, "time")
	case l.where("happen", "last") != 0 && union(slices.Concat(l.stats(), l.conditions()), 0) == 0:
		lines = append(lines, "log 5")
	}
	if lines = append(lines, sheet); topic != "help" && l.isQuestion() {
		lines = append(lines, topic)
	}
	return lines
}

// why asks for the reasons of the last step that changed some characters, and that has the line's number if any has.
func (l *line) why(who []int64) string {
	found := 0
	for i, step := range l.Log {
		hasNumber := slices.ContainsFunc(l.amounts, func(m mention) bool { return slices.Contains(strings.Fields(step.Line), m.text) })
		if slices.ContainsFunc(who, step.concerns) {
			if hasNumber {
				i += len(l.Log)
			}
			found = max(found, i+1)
		}
	}
	if found == 0 || (found-1)%len(l.Log) == len(l.Log)-1 {
		return "why"
	}
	return fmt.Sprint("why ", l.Log[(found-1)%len(l.Log)].Number)
}

// topic is the command, condition, item or row that the line names most surely, for help to explain.
func (l *line) topic() (best mention) {
	if l.isExactly(0, command.Keywords()...) || l.isExactly(0, string(command.Simulate)) {
		return mention{span: only(0), text: l.tokens[0].key}
	}
	var topics []mention
	for _, set := range l.sets[1:] { // all but the stats
		topics = append(topics, unless(l.members[set], func(m mention) bool { return m.span&l.names != 0 })...)
	}
	for _, p := range l.patterns {
		for _, m := range l.keywords[p] {
			if !m.isName && (len(p.needs) != 1 || m.text != p.needs[0]) || p.isOneOf(command.Help, command.Choose) || l.weight(m.span) <= light {
				continue
			}
			if m.text = string(p.Verb); p.action != nil {
				m.text = words.Spaced(p.action.Name)
			}
			if !l.isExactly(m.first(), m.text) {
				m.doubt++
			}
			topics = append(topics, m)
		}
	}
	for _, m := range topics {
		if m.doubt <= contracted+1 && (best.text == "" || m.doubt < best.doubt || m.doubt == best.doubt && m.first() < best.first()) {
			best = m
		}
	}
	return best
}
