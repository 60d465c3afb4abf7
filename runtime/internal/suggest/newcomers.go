package suggest

import (
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/lang/words"
)

// newcomers reads a name that is new, with a count, a template and stats on either side of it.
func (l *line) newcomers(p *pattern) (found []reading) {
	for _, name := range l.newNames() {
		stats := l.sheetOf(name.span)
		taken := name.span | stats.span
		count := mention{}
		for _, m := range l.amounts {
			isBeside := m.end() == name.first() || l.isExactly(m.end(), "x", "more", "new") || l.isExactly(m.first()-1, "x", "*", "count")
			if m.span != 0 && m.span&taken == 0 && m.doubt == 0 && isBeside {
				count = m
			}
		}
		if !l.isSaid(p) && (stats.text == "" || len(l.people) > 0) {
			continue // with no verb, it takes a new name with stats
		}
		stats = l.withBareNumber(stats, name, taken|count.span)
		if count.text == "1" {
			count.text = ""
		}
		if count.text != "" {
			name.text = singular(name.text)
		}
		template := l.templateFor(name, taken)
		if template.text == "" && stats.text == "" {
			stats.text = l.likeTheOthers(name.text)
		}
		name.text = l.asNewName(name.text, count.text != "")
		found = append(found, l.compose(p, "add", count, name, template, stats))
	}
	return found
}

// newNames lists what could be the name of a newcomer: quoted or unknown words, capitals, a template or a family.
func (l *line) newNames() (names []mention) {
	names = slices.Concat(l.quoted, l.capitalised())
	for _, m := range l.strangers {
		if m.text == strings.ToLower(m.text) && l.text[1:] != strings.ToLower(l.text[1:]) {
			m.doubt += telling // whoever typed this gives names their capitals
		}
		names = append(names, m)
	}
	for _, m := range l.members[l.Rules.TemplateNames] {
		if !l.isPartOfName(m.span) {
			names = append(names, m)
		}
	}
	for _, f := range l.families {
		for at := range l.tokens {
			m, ok := l.familyAt(f, at)
			if ok && m.doubt <= slipped && f.members[len(f.members)-1].number >= 0 {
				names = append(names, mention{span: m.span, text: f.name, doubt: m.doubt + doubtful})
			}
		}
	}
	for _, name := range names {
		if l.State.Roster.Highest(name.text) > 0 && name.end() < len(l.tokens) && startsWithDigit(l.tokens[name.end()].key) {
			number := run(name.end(), name.end()+1)
			names = append(names, mention{span: name.span | number, text: name.text + " " + l.typed(number), doubt: name.doubt + slight})
		}
	}
	return names
}

// asNewName capitalises a name that was typed without, and numbers one that joins a family.
func (l *line) asNewName(name string, counted bool) string {
	if name == strings.ToLower(name) {
		parts := strings.Fields(name)
		for i, part := range parts {
			parts[i] = words.Capital(part)
		}
		name = strings.Join(parts, " ")
	}
	if !counted && l.State.Roster.Highest(name) > 0 {
		return "1 " + roster.Spelt(name)
	}
	return roster.Spelt(name)
}

func singular(name string) string {
	for _, ending := range [][2]string{{"lves", "lf"}, {"rves", "rf"}, {"ieves", "ief"}, {"ss", "ss"}, {"us", "us"}, {"ches", "ch"}, {"xes", "x"}, {"s", ""}} {
		if rest, found := strings.CutSuffix(name, ending[0]); found {
			return rest + ending[1]
		}
	}
	return name
}

func (l *line) templateFor(name mention, taken span) mention {
	for _, m := range l.members[l.Rules.TemplateNames] {
		isItsName := m.span == name.span && len(keysOf(m.text)) == len(keysOf(name.text))
		if m.doubt <= slipped && (isItsName || m.span&taken == 0) {
			return mention{span: m.span &^ name.span, text: "as " + m.text}
		}
	}
	return mention{}
}

// sheetOf pairs each stat outside a name with the number beside it, on the side that the first one has it.
func (l *line) sheetOf(name span) (sheet mention) {
	var entries []string
	for _, stat := range l.inOrder(l.members[l.Rules.Schema.Stats]) {
		if stat.span&name != 0 {
			continue
		}
		after := stat.end()
		if l.isExactly(after, "=", "of", "is") {
			after++
		}
		value := slices.IndexFunc(l.amounts, func(m mention) bool {
			isCount := m.end() == name.first() || l.isExactly(m.first()-1, "x")
			return m.span&sheet.span == 0 && m.doubt == 0 && !isCount && (m.end() == stat.first() && !l.followsStranger(m, name) || m.first() == after)
		})
		switch {
		case l.Rules.Stats[stat.index].Type.Is(formula.Flag):
			entries = append(entries, stat.text)
		case value >= 0:
			entries = append(entries, stat.text+" "+l.amounts[value].text)
			sheet.span |= l.amounts[value].span
		default:
			continue
		}
		sheet.span |= stat.span
		sheet.doubt += stat.doubt
	}
	for _, m := range l.amounts {
		if m.span != 0 && m.span&sheet.span == 0 && l.followsStranger(m, name) {
			sheet.span |= m.span
		}
	}
	sheet.text = strings.Join(entries, " ")
	return sheet
}

// followsStranger reports whether a number belongs to a stat that the rules lack: ac 15 hp 7.
func (l *line) followsStranger(number mention, name span) bool {
	return slices.ContainsFunc(l.strangers, func(m mention) bool { return m.end() == number.first() && !name.has(m.end()-1) })
}

// withBareNumber takes a number after the name for the first pool, if the line gives no stat: add Zombie 22.
func (l *line) withBareNumber(sheet, name mention, taken span) mention {
	pool := l.firstPool()
	at := slices.IndexFunc(l.amounts, func(m mention) bool { return m.span&taken == 0 && m.doubt == 0 && m.end() > name.end() })
	if pool < 0 || at < 0 || strings.ContainsAny(sheet.text, "0123456789") {
		return sheet
	}
	text := words.Spaced(l.Rules.Stats[pool].Name) + " " + l.amounts[at].text + " " + sheet.text
	return mention{span: sheet.span | l.amounts[at].span, text: strings.TrimSpace(text), doubt: sheet.doubt + light}
}

// likeTheOthers gives one more of a family the numbers and flags that its last member was added with.
func (l *line) likeTheOthers(family string) string {
	members := l.resolve(family + " *")
	if len(members) == 0 {
		return ""
	}
	var entries []string
	base := l.State.Character(members[len(members)-1]).Base
	for i, stat := range l.Rules.Stats {
		given, value := stat, base[i]
		if stat.Maximum >= 0 {
			given, value = l.Rules.Stats[stat.Maximum], base[stat.Maximum]
		}
		isUsual := given.Default == nil && value.N == 0 || given.Default != nil && (!given.Default.Op.Fixed() || given.Default.Value.N == value.N)
		switch {
		case isUsual, stat.Shared, stat.IsMaximum, given.Value != nil, given.Written && stat.Maximum < 0:
		case stat.Type.Is(formula.Number):
			entries = append(entries, words.Spoken(stat.Name)+" "+strconv.FormatInt(value.N, 10))
		case stat.Type.Is(formula.Flag) && value.True():
			entries = append(entries, words.Spoken(stat.Name))
		}
	}
	return strings.Join(entries, " ")
}
