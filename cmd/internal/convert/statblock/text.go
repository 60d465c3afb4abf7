package statblock

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/words"
)

var (
	armorLine = words.Pattern(`(?i)^(?:armou?r class|AC):? (\d{1,3})\b`)
	sizeLine  = words.Pattern(`(?i)^(tiny|small|medium|large|huge|gargantuan) .`)
	margin    = words.Pattern(`^[>#\-•|: ]+`)
	// What Homebrewery adds to Markdown: the edges of a box, a column or page break, and the sign after a label.
	layout  = words.Pattern(`^[> ]*(?:\{\{\S*|\\\w+|` + "```" + `.*)|\}\}\s*$|::|\|`)
	heading = words.Pattern(`^[> ]*#{1,3} `)
	bullet  = words.Pattern(`^[> ]*[-•*] `)

	fence      = words.Pattern("^(?:```|~~~|---\\s*$)")
	yamlFields = words.Pattern(`(?ms)^[- ]*"?name"?:.*^[- ]*"?(?:ac|armor_class)"?:|^[- ]*"?(?:ac|armor_class)"?:.*^[- ]*"?name"?:`)
)

// IsText reports whether some text holds a stat block.
func IsText(text string) bool {
	blocks, rest := yamlBlocks(text)
	return blocks != nil || slices.ContainsFunc(linesOf(rest), armorLine().MatchString)
}

// yamlBlocks reads the YAML among some Markdown, whether fenced, at the head of a note or alone. rest has blank lines in
// its place.
func yamlBlocks(text string) (monsters []*Monster, rest string) {
	lines := strings.Split(text, "\n")
	start := 0
	for end := 0; end <= len(lines); end++ {
		if end < len(lines) && !fence().MatchString(lines[end]) {
			continue
		}
		block := strings.Join(lines[start:end], "\n")
		if yamlFields().MatchString(block) || start > 0 && strings.Trim(lines[start-1], "`~ ") == "statblock" {
			monsters = append(monsters, fromYAML(block, start+1)...)
			clear(lines[start:end])
		}
		start = end + 1
	}
	return monsters, strings.Join(lines, "\n")
}

// linesOf strips each line of Markdown, in which stat blocks are often passed around.
func linesOf(text string) (lines []string) {
	for line := range strings.SplitSeq(text, "\n") {
		lines = append(lines, margin().ReplaceAllString(plain(layout().ReplaceAllString(line, " ")), ""))
	}
	rejoin(lines)
	return lines
}

var (
	loneArmor  = words.Pattern(`(?i)^(?:armou?r class|AC):?$`)
	brokenWord = words.Pattern(`\pL-$`)
	wordEnd    = words.Pattern(`^\p{Ll}`)
)

// rejoin mends what a page has split over two lines: an Armor Class under its label, and a hyphenated word. Each line
// keeps its number.
func rejoin(lines []string) {
	for i := range len(lines) - 1 {
		line, next := lines[i], lines[i+1]
		switch {
		case loneArmor().MatchString(line):
			lines[i], lines[i+1] = "", line+" "+next
		case brokenWord().MatchString(line) && wordEnd().MatchString(next):
			start := strings.LastIndexByte(line, ' ') + 1
			lines[i], lines[i+1] = strings.TrimSpace(line[:start]), strings.TrimSuffix(line[start:], "-")+next
		}
	}
}

// FromText reads stat blocks as they come out of a book, a web page or Markdown, in the layout of 2014 or of 2024.
func FromText(text string) ([]*Monster, error) {
	monsters, text := yamlBlocks(text)
	lines, marked := linesOf(text), strings.Split(text, "\n")
	var armors, starts []int
	floor := 0
	for i, line := range lines {
		if armorLine().MatchString(line) && !continuesSentence(lines, i) {
			armors, starts = append(armors, i), append(starts, nameAbove(lines, floor, i))
			floor = i + 1
		}
	}
	starts = append(starts, len(lines))
	for i, armor := range armors {
		m := &Monster{where: fmt.Sprintf("line %d", starts[i]+1)}
		m.fault = m.readBlock(lines[starts[i]:armor], lines[armor:starts[i+1]], marked[armor:starts[i+1]])
		monsters = append(monsters, m)
	}
	return monsters, faults(monsters)
}

// continuesSentence tells the "AC 10" of a web or a wall, which a line break has put first, from a monster's own.
func continuesSentence(lines []string, armor int) bool {
	next := lines[armor:min(armor+6, len(lines))]
	return strings.HasPrefix(lines[armor], "AC") && !slices.ContainsFunc(next, hitPointsLine().MatchString)
}

// nameAbove finds the line of a monster's name, which has at most its size and type between it and its armor.
func nameAbove(lines []string, floor, armor int) int {
	var filled []int
	for i := armor - 1; i >= floor && len(filled) < 2; i-- {
		if lines[i] != "" {
			filled = append(filled, i)
		}
	}
	switch {
	case filled == nil:
		return armor
	case len(filled) == 2 && sizeLine().MatchString(lines[filled[0]]):
		return filled[1]
	}
	return filled[0]
}

// otherFormat finds the Armor Class of another edition, and a title that is a field of some other program's file.
var otherFormat = words.Pattern(`(?m)^(?:AC|Armor Class).*(?:\btouch \d|\bFort(?:itude)? \+?\d)|\A"?[a-z]+"? ?[:=]`)

// readBlock reads a stat block. marked has the lines of its body with their Markdown.
func (m *Monster) readBlock(title, body, marked []string) error {
	if len(title) > 0 {
		m.Name = title[0]
		m.Kind, _, _ = strings.Cut(plain(strings.Join(title[1:], " ")), ",")
	}
	if otherFormat().MatchString(m.Name + "\n" + body[0]) {
		return ErrFormat
	}
	end := slices.IndexFunc(body, func(line string) bool {
		return headings[strings.ToLower(line)] != "" || featureStart().MatchString(line) && !labelled().MatchString(line)
	})
	if end < 0 {
		end = len(body)
	}
	if holdsAnother(body) {
		return errors.New("the stat block after it has no Armor Class line; give it one, as in Armor Class 12")
	}
	m.Features = readFeatures(body[end:], marked[end:])
	return m.readFigures(body[:end])
}

var ownHitPoints = words.Pattern(`^(?:Hit Points|HP):?(?:$| \d+ ?\(\d+d\d)`)

// holdsAnother reports whether the lines under one Armor Class give hit points twice.
func holdsAnother(body []string) bool {
	first := slices.IndexFunc(body, ownHitPoints().MatchString)
	return first >= 0 && slices.ContainsFunc(body[first+1:], ownHitPoints().MatchString)
}

var (
	labelled = words.Pattern(`(?i)^(armou?r class|AC|hit points|HP|speed|initiative|str|saving throws|saves|skills|gear|senses|languages|` +
		`(?:damage )?(?:resistances?|immunities|vulnerabilit(?:y|ies))|damage immunity|condition immunit(?:y|ies)|challenge(?: rating)?|CR|proficiency bonus)(?::? |:?$)(.*)`)
	hitPointsLine = words.Pattern(`(?i)^(?:hit points|HP):? (\d[\d,]{0,6})(?: ?\(([^)]*)\))?`)
	initiative    = words.Pattern(`(?i)\binitiative:? ([-+] ?\d{1,3})`)
	rating        = words.Pattern(`^\d+(/\d+)?`)
)

// readFigures reads the lines above the traits. One that starts with no label goes on from the line before.
func (m *Monster) readFigures(lines []string) error {
	fields, label := map[string]string{}, ""
	for _, line := range lines {
		if parts := labelled().FindStringSubmatch(line); parts != nil {
			label, line = strings.TrimPrefix(strings.ToLower(parts[1]), "damage "), parts[2]
		}
		fields[label] = strings.TrimSpace(fields[label] + " " + line)
	}
	m.ArmorClass = number(armorLine().FindStringSubmatch(lines[0])[1])
	if parts := hitPointsLine().FindStringSubmatch("HP " + cmp.Or(fields["hit points"], fields["hp"])); parts != nil {
		m.HitPoints, m.HitDice = number(strings.ReplaceAll(parts[1], ",", "")), parts[2]
	}
	m.Speed = cmp.Or(speeds().FindString(fields["speed"]), fields["speed"])
	m.Challenge = rating().FindString(cmp.Or(fields["challenge"], fields["challenge rating"], fields["cr"]))
	m.Resistances = cmp.Or(fields["resistances"], fields["resistance"])
	m.Immunities = cmp.Or(fields["immunities"], fields["immunity"])
	m.Vulnerabilities = cmp.Or(fields["vulnerabilities"], fields["vulnerability"])
	m.ConditionImmunities = cmp.Or(fields["condition immunities"], fields["condition immunity"])
	if bonus := initiative().FindStringSubmatch(strings.Join(lines, " ")); bonus != nil {
		m.Initiative = new(number(bonus[1]))
	}
	m.readBonuses(fields["saving throws"] + fields["saves"] + ", " + fields["skills"])
	return m.readScores(fields["str"])
}

var (
	speeds = words.Pattern(`^.*(ft\.?|feet|\d ?m\b|\))|^[\d.]+`)
	// A score may have its modifier after it, in brackets or not, and since 2024 its saving throw.
	score = words.Pattern(`(?:^|\s)(\d{1,2})\b(?: ?\([-+]? ?\d+\)| [-+]\d+(?: ([-+]\d{1,2}))?)?`)
)

// readScores reads what follows STR, whether the six names come first or each stands by its score.
func (m *Monster) readScores(text string) error {
	scores := score().FindAllStringSubmatch(text, -1)
	if text != "" && len(scores) < len(Abilities) {
		return fmt.Errorf("it has %d ability scores; give all six, as in 15 (+2)", len(scores))
	}
	m.Scores = map[string]int{}
	for i, parts := range scores[:min(len(scores), len(Abilities))] {
		m.Scores[Abilities[i]] = number(parts[1])
		if parts[2] != "" {
			m.Saves[Abilities[i]] = number(parts[2])
		}
	}
	return nil
}

var (
	headings = map[string]Section{
		"traits": Trait, "actions": Action, "bonus actions": BonusAction, "reactions": Reaction, "legendary actions": LegendaryAction,
		"mythic actions": MythicAction, "lair actions": LairAction,
	}
	// A feature's name is in title case, and may have a limit in brackets.
	featureStart = words.Pattern(`^(\p{Lu}[\pL'/-]*(?:,? (?:[\p{Lu}\d+][\pL\d'/-]*|of|the|and|or|to|in|a|an|with|from|on|for|by)){0,6}(?: \([^)]*\))?)(?:\.(?: |$)|: ((?:Melee|Ranged) ))(.*)`)
	finished     = words.Pattern(`(?i)^$|[.!)"”]$|(?:will|day|each|slots?)\)?:`)
)

// endsInSpells reports whether the last feature has reached its lists of spells, which end in no full stop.
func endsInSpells(all []Feature) bool {
	return len(all) > 0 && spellHeading().MatchString(strings.ToLower(all[len(all)-1].Text))
}

// readFeatures passes over what a page has outside the stat block: after the end of its box, or under another heading.
func readFeatures(lines, marked []string) (all []Feature) {
	const outside Section = ""
	section, before, boxes := Trait, "", 0
	for i, line := range lines {
		named := headings[strings.ToLower(line)]
		start := featureStart().FindStringSubmatch(line)
		switch {
		case named != "":
			section, line = named, ""
		case start == nil && heading().MatchString(marked[i]), strings.EqualFold(line, "regional effects"):
			section = outside
		case line == "", section == outside:
		case start != nil && (finished().MatchString(before) || endsInSpells(all) || attackRoll().MatchString(start[2]+start[3])):
			all = append(all, Feature{Section: section, Name: start[1], Text: start[2] + start[3]})
		case len(all) == 0 || all[len(all)-1].Section != section, section == LairAction && bullet().MatchString(marked[i]):
			all = append(all, Feature{Section: section, Text: line})
		default:
			last := &all[len(all)-1]
			last.Text = strings.TrimSpace(last.Text + " " + line)
		}
		before = line
		boxes += strings.Count(marked[i], "{{") - strings.Count(marked[i], "}}")
		if boxes < 0 {
			section, boxes = outside, 0
		}
	}
	return all
}
