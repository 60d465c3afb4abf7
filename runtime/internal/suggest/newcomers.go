package suggest

import (
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/lang/words"
)

// A newcomerReader reads a line as add.
type newcomerReader struct{ judge }

// newcomers reads a name that is new, with a count, a template and stats on either side of it.
func (r newcomerReader) newcomers() (found []reading) {
	for _, name := range r.newNames() {
		stats := r.sheetOf(name.span)
		taken := name.span | stats.span
		count := mention{}
		for _, m := range r.amounts {
			isBeside := m.end() == name.first() || r.isExactly(m.end(), "x", "more", "new") || r.isExactly(m.first()-1, "x", "*", "count")
			if m.span != 0 && m.span&taken == 0 && m.doubt == 0 && isBeside {
				count = m
			}
		}
		if !r.isSaid(r.pattern) && (stats.text == "" || len(r.people) > 0) {
			continue // with no verb, it takes a new name with stats
		}
		stats = r.withBareNumber(stats, name, taken|count.span)
		if count.text == "1" {
			count.text = ""
		}
		if count.text != "" {
			name.text = singular(name.text)
		}
		template := r.templateFor(name, taken)
		if template.text == "" && stats.text == "" {
			stats.text = r.likeTheOthers(name.text)
		}
		name.text = r.asNewName(name.text, count.text != "")
		found = append(found, r.compose("add", count, name, template, stats))
	}
	return found
}

// newNames lists what could be the name of a newcomer: quoted or unknown words, capitals, a template or a family.
func (r newcomerReader) newNames() (names []mention) {
	names = slices.Concat(r.quoted, r.capitalised)
	for _, m := range r.strangers {
		if m.text == strings.ToLower(m.text) && r.text[1:] != strings.ToLower(r.text[1:]) {
			m.doubt += telling // whoever typed this gives names their capitals
		}
		names = append(names, m)
	}
	for _, m := range r.members[r.Rules.TemplateNames] {
		if !r.isPartOfName(m.span) {
			names = append(names, m)
		}
	}
	finder := peopleFinder{vocabulary: r.vocabulary, sentence: r.sentence}
	for _, kin := range r.families {
		for at := range r.tokens {
			m, ok := finder.familyAt(kin, at)
			if ok && m.doubt <= misspelt && kin.members[len(kin.members)-1].number >= 0 {
				_, isOrdinal := r.tokens[max(0, at-1)].ordinal()
				if isOrdinal {
					m.span |= run(max(0, at-1), at)
				}
				names = append(names, mention{span: m.span, text: kin.name, doubt: m.doubt + doubtful})
			}
		}
	}
	for _, name := range names {
		if r.State.Roster.Highest(name.text) > 0 && name.end() < len(r.tokens) && startsWithDigit(r.tokens[name.end()].key) {
			number := run(name.end(), name.end()+1)
			names = append(names, mention{span: name.span | number, text: name.text + " " + r.typed(number), doubt: name.doubt + slight})
		}
	}
	return names
}

// asNewName capitalises a name that was typed without, and numbers one that joins a family.
func (r newcomerReader) asNewName(name string, counted bool) string {
	if name == strings.ToLower(name) {
		parts := strings.Fields(name)
		for i, part := range parts {
			parts[i] = words.Capital(part)
		}
		name = strings.Join(parts, " ")
	}
	if !counted && r.State.Roster.Highest(name) > 0 {
		return "1 " + roster.Spelt(name)
	}
	return roster.Spelt(name)
}

func (r newcomerReader) templateFor(name mention, taken span) mention {
	for _, m := range r.members[r.Rules.TemplateNames] {
		isItsName := m.span == name.span && len(keysOf(m.text)) == len(keysOf(name.text))
		if m.doubt <= misspelt && (isItsName || m.span&taken == 0) {
			return mention{span: m.span &^ name.span, text: "as " + m.text}
		}
	}
	return mention{}
}

// sheetOf pairs each stat outside a name with the number beside it, on the side that the first one has it.
func (r newcomerReader) sheetOf(name span) (sheet mention) {
	var entries []string
	for _, stat := range r.inOrder(r.members[r.Rules.Schema.Stats]) {
		if stat.span&name != 0 {
			continue
		}
		after := stat.end()
		if r.isExactly(after, "=", "of", "is") {
			after++
		}
		value := slices.IndexFunc(r.amounts, func(m mention) bool {
			isCount := m.end() == name.first() || r.isExactly(m.first()-1, "x")
			return m.span&(sheet.span|name) == 0 && m.doubt == 0 && !isCount && (m.end() == stat.first() && !r.followsStranger(m, name) || m.first() == after)
		})
		switch {
		case r.Rules.Stats[stat.index].Type.Is(formula.Flag):
			entries = append(entries, stat.text)
		case value >= 0:
			entries = append(entries, stat.text+" "+r.amounts[value].text)
			sheet.span |= r.amounts[value].span
		default:
			continue
		}
		sheet.span |= stat.span
		sheet.doubt += stat.doubt
	}
	for _, m := range r.amounts {
		if m.span != 0 && m.span&sheet.span == 0 && r.followsStranger(m, name) {
			sheet.span |= m.span
		}
	}
	sheet.text = strings.Join(entries, " ")
	return sheet
}

// followsStranger reports whether a number belongs to a stat that the rules lack: ac 15 hp 7.
func (r newcomerReader) followsStranger(number mention, name span) bool {
	return slices.ContainsFunc(r.strangers, func(m mention) bool { return m.end() == number.first() && !name.has(m.end()-1) })
}

// withBareNumber takes a number after the name for the first pool, if the line gives no stat: add Zombie 22.
func (r newcomerReader) withBareNumber(sheet, name mention, taken span) mention {
	pool := r.firstPool()
	at := slices.IndexFunc(r.amounts, func(m mention) bool { return m.span&taken == 0 && m.doubt == 0 && m.end() > name.end() })
	if pool < 0 || at < 0 || strings.ContainsAny(sheet.text, "0123456789") {
		return sheet
	}
	text := words.Spaced(r.Rules.Stats[pool].Name) + " " + r.amounts[at].text + " " + sheet.text
	return mention{span: sheet.span | r.amounts[at].span, text: strings.TrimSpace(text), doubt: sheet.doubt + light}
}

// likeTheOthers gives one more of a family the numbers and flags that its last member was added with.
func (r newcomerReader) likeTheOthers(family string) string {
	members := r.resolve(family + " *")
	if len(members) == 0 {
		return ""
	}
	var entries []string
	base := r.State.Character(members[len(members)-1]).Base
	for i, stat := range r.Rules.Stats {
		given, value := stat, base[i]
		if stat.Maximum >= 0 {
			given, value = r.Rules.Stats[stat.Maximum], base[stat.Maximum]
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

func singular(name string) string {
	for _, ending := range [][2]string{{"lves", "lf"}, {"rves", "rf"}, {"ieves", "ief"}, {"ss", "ss"}, {"us", "us"}, {"ches", "ch"}, {"xes", "x"}, {"s", ""}} {
		rest, found := strings.CutSuffix(name, ending[0])
		if found {
			return rest + ending[1]
		}
	}
	return name
}
