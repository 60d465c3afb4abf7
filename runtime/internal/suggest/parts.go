package suggest

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/words"
)

var (
	// wrapper is the start of a command that holds another.
	wrapper = words.Pattern(`(?i)^(what if|force|repeat \d+ times|amend \d+) `)
	// trade has the goods with their verb, that verb if it is to buy, and the price.
	trade = words.Pattern(`(?i)^(.*\b(?:(buys?|bought)|sells?|sold)\b.*) for (\d.*)$`)
	joint = words.Pattern(`(?i)&&|,? (and )?then |,? and |, |\. `)
)

// candidates lists all that a line may mean, cheapest first. One that starts with a word of the grammar is that command.
func candidates(l *line) []reading {
	opening := wrapper().FindString(l.text)
	if opening != "" {
		inner := candidates(l.read(l.text[len(opening):]))
		for i, r := range inner {
			inner[i].text, inner[i].quoted = opening+r.text, ""
		}
		return inner
	}
	if command.Split(l.text).Is(0, command.Keywords()...) {
		return mended(l)
	}
	if strings.Contains(strings.TrimRight(l.text, "; "), ";") {
		return cheapest(slices.Concat(mended(l), inParts(l)), mostTried)
	}
	return cheapest(slices.Concat(mended(l), readings(l), inParts(l)), mostTried)
}

// inParts reads a line as several commands.
func inParts(l *line) (found []reading) {
	const mostParts = 6
	parts := strings.Split(strings.TrimRight(l.text, "; "), ";")
	if len(parts) > 1 {
		if len(parts) > mostParts {
			return nil
		}
		return inTurn(l, parts...)
	}
	sale := trade().FindStringSubmatch(l.text)
	if sale != nil {
		found = inTurn(l, sale[1], paying(sale[2])+sale[3])
	}
	joints := joint().FindAllStringIndex(l.text, mostParts)
	if len(joints) == mostParts {
		return nil
	}
	const mostCuts = 3 // each is read afresh
	for _, at := range joints[:min(len(joints), mostCuts)] {
		found = append(found, inTurn(l, l.text[:at[0]], l.text[at[1]:])...)
	}
	if len(joints) > 1 {
		found = append(found, inTurn(l, joint().Split(l.text, mostParts)...)...)
	}
	return found
}

func paying(buys string) string {
	if buys == "" {
		return "receives "
	}
	return "pays "
}

// inTurn joins the best reading of each part. A part that names nobody is about the one named last before it, and one
// with no verb has the verb of the first.
func inTurn(l *line, parts ...string) []reading {
	var whole reading
	var commands []string
	var subject, verb string
	for i, text := range parts {
		part := l.read(text)
		best := readings(part)
		if len(part.people) == 0 && subject != "" {
			part = l.read(subject + " " + text)
			best = cheapest(slices.Concat(readings(part), best), 1)
		}
		if verb != "" {
			best = cheapest(slices.Concat(best, readings(l.read(verb+" "+part.text))), 1)
		}
		if len(best) == 0 || slices.Contains([]command.Verb{command.Show, command.Help}, best[0].pattern.verb) {
			return nil
		}
		people := part.inOrder(part.people)
		if people != nil {
			subject = people[len(people)-1].text
		}
		cues := part.inOrder(part.cued[best[0].pattern])
		if i == 0 && cues != nil {
			verb = part.typed(cues[0].span)
		}
		commands = append(commands, best[0].text)
		whole.cost += best[0].cost + light
	}
	whole.text = strings.Join(commands, "; ")
	return []reading{whole}
}
