package suggest

import (
	"maps"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/lang/words"
)

// This file makes commands that keep the line's own wording, and so serve for any command however it is built.

// mended is the line with its slips put right, and without the mark that a chat bot wants before a command.
func (l *line) mended() []reading {
	text, sum := l.text, doubtful
	for _, t := range slices.Backward(l.tokens) {
		known, doubt := l.meant(t)
		if known != "" && !l.isQuoted(t) {
			text = text[:t.from] + known + text[t.to:]
			sum += doubt
		}
	}
	text = strings.TrimLeft(text, "!/. ")
	if text == l.text {
		return nil
	}
	return []reading{{text: text, cost: sum}}
}

func (l *line) isQuoted(t *token) bool { return strings.Count(l.text[:t.from], `"`)%2 == 1 }

// meant gives the known word that a token is a slip for, spelt as it was declared if it is a character's.
func (l *line) meant(t *token) (known string, doubt cost) {
	if isAmong(t.key, l.lexicon[stem(t.key)]) {
		return "", 0
	}
	doubt = shortened + 1
	for _, key := range slices.Sorted(maps.Keys(t.like)) {
		if c := t.like[key]; c > 0 && c < doubt && key != "-" && key != "+" {
			known, doubt = key, c
		}
	}
	for _, f := range l.families {
		for word := range strings.FieldsSeq(f.name) {
			if words.Fold(word) == known {
				return word, doubt
			}
		}
	}
	if doubt == inflected {
		return "", 0
	}
	return known, doubt
}

var (
	// wrapper is the start of a command that holds another.
	wrapper = words.Pattern(`(?i)^(what if|force|repeat \d+ times|amend \d+) `)
	joint   = words.Pattern(`(?i)&&|,? (and )?then |,? and |, |\. `)
)

// inParts reads a line as several commands.
func (l *line) inParts() (found []reading) {
	const mostParts = 6
	if parts := strings.Split(strings.TrimRight(l.text, "; "), ";"); len(parts) > 1 {
		if len(parts) > mostParts {
			return nil
		}
		return l.inTurn(parts...)
	}
	joints := joint().FindAllStringIndex(l.text, mostParts)
	if len(joints) == mostParts {
		return nil
	}
	const mostCuts = 3 // each is read afresh
	for _, at := range joints[:min(len(joints), mostCuts)] {
		found = append(found, l.inTurn(l.text[:at[0]], l.text[at[1]:])...)
	}
	if len(joints) > 1 {
		found = append(found, l.inTurn(joint().Split(l.text, mostParts)...)...)
	}
	return found
}

// inTurn joins the best reading of each part. A part that names nobody is about the one named last before it, and one
// with no verb has the verb of the first.
func (l *line) inTurn(parts ...string) []reading {
	var whole reading
	var commands []string
	var subject, verb string
	for i, text := range parts {
		part := l.read(text)
		best := part.readings()
		if len(part.people) == 0 && subject != "" {
			part = l.read(subject + " " + text)
			best = cheapest(slices.Concat(part.readings(), best), 1)
		}
		if verb != "" {
			best = cheapest(slices.Concat(best, l.read(verb+" "+part.text).readings()), 1)
		}
		if len(best) == 0 || slices.Contains([]command.Verb{command.Show, command.Help}, best[0].pattern.verb) {
			return nil
		}
		if people := part.inOrder(part.people); people != nil {
			subject = people[len(people)-1].text
		}
		if cues := part.inOrder(part.cued[best[0].pattern]); i == 0 && cues != nil {
			verb = part.typed(cues[0].span)
		}
		commands = append(commands, best[0].text)
		whole.cost += best[0].cost + light
	}
	whole.text = strings.Join(commands, "; ")
	return []reading{whole}
}

// withoutUnable rewrites a refused sentence about several characters to leave out those for whom it is refused.
func (v *vocabulary) withoutUnable(text string) string {
	bound := v.bind(text)
	if bound == nil {
		return ""
	}
	at := slices.IndexFunc(bound.Args, func(arg command.Arg) bool { return len(arg.Who()) > 1 })
	if at < 0 {
		return ""
	}
	who, typed := bound.Args[at].Who(), bound.Args[at].Words
	with := func(names string) string {
		return text[:typed.Start()] + names + text[typed.Start()+len(typed.String()):]
	}
	const mostTries = 64
	tries := 0
	unable := refusedAmong(who, func(some []int64) bool {
		tries++
		if tries > mostTries {
			return true // which ends the search
		}
		_, err := v.Try(with(v.listed(some)))
		return err == nil
	})
	able := slices.DeleteFunc(slices.Clone(who), func(id int64) bool { return slices.Contains(unable, id) })
	if len(able) == 0 || len(unable) == 0 || tries > mostTries {
		return ""
	}
	if allBut := with("all but " + v.listed(unable)); len(who) == v.State.Roster.Len() && len(able) > 1 && v.bind(allBut) != nil {
		return allBut
	}
	return with(v.listed(able))
}

// refusedAmong finds who a command does not work for, by halves, since they are mostly few among many.
func refusedAmong(who []int64, works func([]int64) bool) (unable []int64) {
	if len(who) == 1 {
		return who
	}
	for _, half := range [][]int64{who[:len(who)/2], who[len(who)/2:]} {
		if !works(half) {
			unable = append(unable, refusedAmong(half, works)...)
		}
	}
	return unable
}

func (v *vocabulary) listed(who []int64) string {
	var names []string
	for _, id := range who {
		names = append(names, roster.Spelt(v.State.Name(id)))
	}
	return joined(names)
}
