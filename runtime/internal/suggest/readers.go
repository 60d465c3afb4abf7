package suggest

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/english"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
)

// readers are for the built-in commands whose phrases do not tell all that they take.
var readers = map[command.Verb]func(*line, *pattern) []candidate{
	command.Add:        (*line).newcomers,
	command.Set:        (*line).settings,
	command.Show:       (*line).sheets,
	command.Initiative: (*line).scores,
	command.Help:       func(l *line, p *pattern) []candidate { return []candidate{l.compose(p, "help", l.topic())} },
}

// compose makes a candidate of some words and mentions.
func (l *line) compose(p *pattern, text string, values ...mention) candidate {
	var used span
	var sum cost
	for _, m := range values {
		if m.span&used != 0 {
			return candidate{cost: tooFar}
		}
		used, sum = used|m.span, sum+m.doubt
		text = strings.TrimSpace(text + " " + m.text)
	}
	c := l.score(p, values, used, sum)
	c.text = text
	return c
}

// sheets reads show, whatever it is to show of someone.
func (l *line) sheets(p *pattern) (found []candidate) {
	topics := union(slices.Concat(l.stats(), l.conditions(), l.items()), contracted)
	for _, who := range append(slices.Clone(l.people), mention{doubt: inflected}) {
		who.text = strings.TrimPrefix(who.text, "everyone")
		found = append(found, l.compose(p, "show", who, mention{span: topics &^ who.span, doubt: min(l.weight(topics), doubtful)}))
	}
	return found
}

// scores pairs each character with the number after them, or else the one before.
func (l *line) scores(p *pattern) []candidate {
	var values []mention
	numbers := unless(l.inOrder(l.amounts), func(m mention) bool { return m.doubt > 0 })
	for _, who := range l.inOrder(unless(l.people, func(m mention) bool { return m.span&union(numbers, 0) != 0 })) {
		if len(values) == len(numbers) {
			return nil
		}
		n := numbers[len(values)]
		values = append(values, mention{span: who.span | n.span, text: who.text + " " + n.text + ",", doubt: who.doubt})
	}
	if values == nil {
		return nil
	}
	c := l.compose(p, "initiative", values...)
	c.text = strings.TrimSuffix(c.text, ",")
	return []candidate{c}
}

// settings reads a stat being given a value, or being moved by an amount.
func (l *line) settings(p *pattern) (found []candidate) {
	stats := l.stats()
	if l.Rules.Health >= 0 {
		stats = append(slices.Clip(stats), mention{text: words.Spoken(l.Rules.Stats[l.Rules.Health].Name), index: l.Rules.Health, doubt: light})
	}
	for _, stat := range stats {
		owners := l.people
		if l.Rules.Stats[stat.index].Shared {
			owners = []mention{{who: []int64{formula.Shared}}}
		} else if owners == nil && l.earlier != nil && l.earlier.object != nil {
			owners = []mention{l.antecedent(p, anyRole)}
		}
		for _, who := range owners {
			for _, value := range l.valuesFor(who, stat) {
				found = append(found, l.compose(p, "set", who, stat, value))
			}
		}
	}
	return found
}

// valuesFor lists what the line may be setting a stat to.
func (l *line) valuesFor(who, stat mention) []mention {
	declared, emptied := l.Rules.Stats[stat.index], l.where(english.Empty...)
	switch {
	case declared.Type.List && emptied|l.where("0") != 0:
		return []mention{{span: emptied | l.where("0"), text: "none"}}
	case declared.Type.List:
		return nil
	case declared.Type.Is(formula.Flag):
		off := l.less | l.denials() | l.where("false")
		return []mention{{span: off, text: strconv.FormatBool(off == 0), doubt: light}}
	case !declared.Type.Numeric():
		return l.members[declared.Type.Set]
	case emptied != 0 && stat.span != 0 && l.amounts == nil:
		return []mention{{span: emptied, text: "0"}}
	}
	values := l.numbersFor(who, stat)
	if full := l.where(english.Full...); full != 0 && declared.Maximum >= 0 && len(who.who) == 1 {
		if most, err := l.Reader.Stat(who.who[0], declared.Maximum); err == nil {
			full |= l.healing() | l.more | union(l.stats(), 0)&^stat.span
			values = append(values, mention{span: full, text: strconv.FormatInt(most.N, 10)})
		}
	}
	return values
}

// numbersFor takes each amount for where a stat ends up or, if the line speaks of less or more, for how far it moves.
func (l *line) numbersFor(who, stat mention) (values []mention) {
	declared, sign, amounts := l.Rules.Stats[stat.index], l.sign(), l.amounts
	if amounts == nil && sign > 0 && declared.Tracked && declared.Maximum < 0 {
		amounts = []mention{{text: "1", doubt: doubtful}}
	}
	isNamed, hasAction := stat.span != 0, stat.index == l.Rules.Health && l.Rules.Harms != nil
	for _, m := range amounts {
		n, err := strconv.ParseInt(m.text, 10, 48)
		isArrival := l.isExactly(m.first()-1, "to", "at") || l.isExactly(m.end(), "left") || isNamed && l.isExactly(m.first()-1, "=")
		isValue := sign == 0 && isNamed && m.doubt == 0 && (m.first() > stat.first() || l.where("is", "has", "set") != 0)
		switch {
		case isArrival || isValue:
			m.span |= l.less | l.more | l.healing()
		case sign == 0 || !isNamed || hasAction || err != nil || len(who.who) != 1:
			continue
		default: // an action that does the same comes first, since it has rules
			m.text = strconv.FormatInt(l.State.Character(who.who[0]).Base[stat.index].N+int64(sign)*n, 10)
			m.doubt += light
		}
		values = append(values, m)
	}
	return values
}

// healing finds the verbs of healing, which "to full" and "to 20" make a setting of.
func (l *line) healing() (s span) {
	for p, found := range l.keywords {
		if p.heals {
			s |= union(found, noun+inflected) &^ l.where(english.Light...)
		}
	}
	return s &^ union(l.stats(), contracted)
}

// newcomers reads a name that is new, with a count and stats on either side of it. Those who arrive join the fight.
func (l *line) newcomers(p *pattern) (found []candidate) {
	for _, name := range l.newNames() {
		count, before := mention{}, name.first()-1
		for before > 0 && (l.isExactly(before, "more", "new", "x", "of") || union(l.unknown, 0).has(before)) {
			before--
		}
		for _, m := range l.amounts {
			if m.doubt == 0 && m.span&name.span == 0 && (m.end() == before+1 || l.isExactly(m.first()-1, "x", "*", "count")) {
				count = m
			}
		}
		if l.isExactly(before, english.Pairs...) {
			count = mention{span: only(before), text: "2"}
		}
		kind := name
		for _, m := range slices.Concat(l.unknown, l.quoted) {
			if l.isExactly(m.first()-1, "called", "named") && m.first() > name.end() {
				name = mention{span: name.span | m.span, text: m.text}
			}
		}
		stats, score := l.sheetOf(name.span | count.span)
		isSaid := slices.ContainsFunc(l.keywords[p], func(m mention) bool { return m.doubt < tooFar })
		isCounted := count.span == only(0) && l.people == nil && union(l.members[l.Rules.TemplateNames], inflected)&name.span != 0
		if !isSaid && !isCounted && (stats.text == "" || stats.doubt > 0 || l.sign() != 0 || l.people != nil || l.isExactly(name.first()-1, "the")) {
			continue // with no verb, it takes a new name with stats
		}
		c := l.compose(p, "", count, name, stats, score)
		if name.doubt >= slight && !l.isCapitalised(name.first()) && name.span&union(l.people, unlikely) == 0 {
			c.worst += doubtful // any word could be a name, so it takes a plainer line
		}
		if c.cost < tooFar {
			c.text = l.arrival(count.text, name.text, kind.text, stats.text, score.text)
			found = append(found, c)
		}
	}
	return found
}

// newNames lists what could be the name of a newcomer: quoted or unknown words, a template or a family.
func (l *line) newNames() []mention {
	names := slices.Clone(l.quoted)
	for _, m := range l.unknown {
		if m.doubt = slight; !l.isCapitalised(m.first()) && !l.isExactly(m.first()-1, "a", "an", "more", "another") && !union(l.amounts, 0).has(m.first()-1) {
			m.doubt = doubtful
		}
		if len(l.members[l.Rules.TemplateNames]) == 0 && l.names == 0 || l.isCapitalised(m.first()) {
			names = append(names, m)
		}
	}
	for _, m := range l.members[l.Rules.TemplateNames] {
		if !l.names.has(m.first()) {
			names = append(names, m)
		}
	}
	for _, kin := range l.families {
		for at := range l.tokens {
			m, ok := l.familyAt(kin, at)
			isNew := l.isExactly(at-1, english.VagueCounts...) || l.isExactly(at-1, "new")
			if !ok || m.doubt > shortened || union(l.unknown, 0).has(at-1) && l.isCapitalised(at-1) || kin.members[len(kin.members)-1].number < 0 && (!isNew || l.State.Roster.Group(kin.name) >= 0) {
				continue
			}
			m.text = kin.name
			if n := l.State.Roster.Highest(kin.name) + 1; at > 0 && english.Ordinal(l.tokens[at-1].key) == n {
				m.span |= only(at - 1)
			} else if l.isExactly(m.end(), strconv.FormatInt(n, 10)) {
				m.span |= only(m.end())
			}
			names = append(names, m)
		}
	}
	return names
}

// sheetOf gathers the stats and numbers outside some tokens, in their order, for add to pair as it does in everyday
// wording. It sets an initiative apart, and takes a number with no stat for health: add Zombie 22.
func (l *line) sheetOf(taken span) (sheet, score mention) {
	label := l.where("initiative", "init")
	for _, m := range l.inOrder(slices.Concat(l.stats(), l.amounts)) {
		switch {
		case m.span&(taken|label) != 0 || m.doubt > contracted:
		case label.has(m.end()) && score.span == 0, label != 0 && m.first() == l.skip(label.end(), "=", "of"):
			score = mention{span: m.span | label, text: m.text}
		default:
			sheet = mention{span: sheet.span | m.span, text: sheet.text + " " + m.text}
		}
	}
	if sheet.span != 0 && sheet.span&union(l.stats(), contracted) == 0 && l.Rules.Health >= 0 {
		sheet.text, sheet.doubt = " "+words.Spoken(l.Rules.Stats[l.Rules.Health].Name)+sheet.text, light
	}
	if sheet.span != 0 && l.tokens[sheet.first()].amount != "" && sheet.doubt == 0 {
		sheet.text = " with" + sheet.text
	}
	return sheet, score
}

var firstLetter = words.Pattern(`(^| )\pL`)

// arrival spells the commands that bring in some newcomers as what they are called.
func (l *line) arrival(count, name, kind, stats, score string) string {
	n, _ := strconv.ParseInt(count, 10, 48) // dice leave 0, and nobody who can be named
	last := l.State.Roster.Highest(name)
	kin, _ := l.State.Roster.Resolve(name + " *")
	if name == strings.ToLower(name) {
		name = firstLetter().ReplaceAllStringFunc(name, strings.ToUpper)
	}
	if count != "" && count != "1" && kin == nil {
		name = english.Singular(name)
	}
	who := roster.Spelt(name)
	switch {
	case count != "" && count != "1":
		who, name = fmt.Sprintf("%s %d-%d", name, last+1, last+n), count+" "+roster.Spelt(name)
	case kin != nil:
		who = roster.Spelt(fmt.Sprintf("%s %d", name, max(last, 1)+1))
		name = who
	default:
		name = who
	}
	text := "add " + name + l.likeTheOthers(kind, kin, stats)
	isArriving := l.verbsOf(command.Add)|l.where("ad") == 0 || l.where(english.Fights...) != 0 || score != ""
	if l.State.Fight.Acting() == 0 || !isArriving || n == 0 && count != "" {
		return text
	}
	return text + "; " + who + " joins" + strings.TrimSuffix(" at "+score, " at ")
}

// likeTheOthers spells the template that has a newcomer's name, and the stats that the last of their family was added
// with. Of a family that was made without the template, it leaves that out.
func (l *line) likeTheOthers(kind string, kin []int64, typed string) string {
	template := ""
	if i, found := l.Rules.TemplateNames.Find(kind); found {
		template = " as " + words.Spaced(l.Rules.Templates[i].Name)
	}
	if kin == nil || typed != "" {
		return template + typed
	}
	best := ""
	for i, opening := range slices.Compact([]string{template, ""}) {
		if trial, err := l.Try("add 1 X" + opening); err == nil {
			if text := opening + l.differences(kin, trial.After); i == 0 || len(text)-len(opening) < len(best)-len(template) {
				best = text
			}
		}
	}
	return best
}

// differences spells the stats that a family had in common when fresh, and the newest at another table has not.
func (l *line) differences(kin []int64, after *engine.Reader) (text string) {
	everyone := after.State().Everyone()
	fresh, first, last := after.State().Character(everyone[len(everyone)-1]).Base, l.State.Character(kin[0]).Base, l.State.Character(kin[len(kin)-1]).Base
	for i, stat := range l.Rules.Stats {
		if stat.Maximum >= 0 {
			i = stat.Maximum
		}
		switch {
		case last[i].Equal(fresh[i]), !last[i].Equal(first[i]), stat.Shared, stat.IsMaximum, l.Rules.Stats[i].Value != nil, stat.Written && stat.Maximum < 0:
		case stat.Type.Is(formula.Number), stat.Type.Is(formula.Name) && !stat.Type.Set.Open:
			text += " " + words.Spoken(stat.Name) + " " + l.Reader.Value(last[i], stat.Type).Text
		case stat.Type.Is(formula.Flag) && last[i].True():
			text += " " + words.Spoken(stat.Name)
		}
	}
	return text
}
