package statblock

import (
	"cmp"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/words"
)

// Uses says how often something can be used. The zero value is at will.
type Uses struct {
	// Recharge is the least that a d6 must show to bring it back.
	Recharge int
	PerDay   int
	// ShortRest is set if that brings it back too.
	ShortRest bool
}

var (
	recharge = words.Pattern(`recharges? (?:on )?([2-6])\b`)
	perDay   = words.Pattern(`\b(\d{1,2}) ?/ ?(?:day|(?:short|long)\b)`)
	perRest  = words.Pattern(`recharge.*\brest`)
	cost     = words.Pattern(`costs? (\d) (?:legendary )?action|\((\d)(?: actions?)?\)`)
)

// Uses reads the limit in a feature's name.
func (f Feature) Uses() (u Uses) {
	name := strings.ToLower(f.Name)
	if parts := recharge().FindStringSubmatch(name); parts != nil {
		return Uses{Recharge: number(parts[1])}
	}
	if parts := perDay().FindStringSubmatch(name); parts != nil {
		u.PerDay = number(parts[1])
	} else if perRest().MatchString(name) {
		u.PerDay = 1
	}
	u.ShortRest = u.PerDay > 0 && strings.Contains(name, "short")
	return u
}

// Title is the feature's name without what it has in brackets.
func (f Feature) Title() string { return strings.TrimSpace(brackets().ReplaceAllString(f.Name, "")) }

// A Power is something other than an attack that has a saving throw, or a limit on its use.
type Power struct {
	Effect
	Uses
	// Cost is in legendary actions.
	Cost int
	// Area is "cone", "line", "cube" or "sphere", and Feet is its length or radius.
	Area string
	Feet int
	// Targets is how many it is aimed at, where that is not an area.
	Targets int
	// Attack names one of the monster's own that it makes, and Heals is the dice that it restores.
	Attack, Heals string
}

var (
	area = words.Pattern(`(\d+)[- ]*(?:foot|feet|ft|')\.?[- ]*(?:long|radius)?(?:[, ]+\d+[- ]*(?:foot|ft|')\.?[- ]*(?:wide|high|tall))?[, ]*(cone|line|cube|sphere|radius|emanation|cylinder)|` +
		`(line|cone) (?:of \w+ )?(?:that is )?(\d+)`)
	around      = words.Pattern(`\b(?:each|all|every|any|creatures) [^.:]*?within (?:a )?(\d+)`)
	upTo        = words.Pattern(`up to (\w+) (?:\w+ ){0,2}(?:creatures|targets)`)
	heals       = words.Pattern(`^(?:[^.]*touch[^.]*\. )?[^.]*\bregains \d+ \((` + diceText + `)\) (?:hit points|hp)`)
	plainAttack = words.Pattern(`\b(?:one|melee|weapon|uses?)\b`)
)

// Power reads a feature as a power, if it is one.
func (m *Monster) Power(f Feature, attacks []Attack) (Power, bool) {
	f.Text = m.followUse(f.Text)
	text := strings.ToLower(f.Text)
	p := Power{Effect: m.readEffect(f.Text, false), Uses: f.Uses()}
	if f.Section == LegendaryAction {
		p.Cost = 1
		if parts := cost().FindStringSubmatch(strings.ToLower(f.Name)); parts != nil {
			p.Cost = max(1, number(parts[1]+parts[2]))
		}
	}
	switch healing := heals().FindStringSubmatch(text); {
	case p.DC > 0:
		p.readReach(text)
	case healing != nil && isDice(notation(healing[1])) && !anyDamage().MatchString(text[len(healing[0]):]):
		p.Heals, p.Provided = notation(healing[1]), proviso().MatchString(healing[0])
		if strings.Contains(healing[0], "touch") {
			p.Targets = 1
		}
	case f.Section != Trait && f.Section != Action:
		m.readStrike(&p, f.Text, attacks)
	}
	if f.Section == Trait || f.Section == Reaction || f.Section == MythicAction || onlyAtTimes().MatchString(f.Name) {
		p.Provided, p.Whole = true, false
	}
	return p, f.Title() != "" && (p.DC > 0 || p.Attack != "" || p.Cost > 0 || p.Uses != Uses{} || f.Section == LairAction)
}

// followUse gives the words of an ordinary action, where a legendary one is no more than the use of that.
func (m *Monster) followUse(text string) string {
	for _, f := range m.Features {
		before, after, found := strings.Cut(text, f.Title())
		if found && f.Section == Action && f.Uses() == (Uses{}) && save().MatchString(strings.ToLower(f.Text)) && m.isSpent(before+after, plainAttack) {
			return f.Text
		}
	}
	return text
}

// readStrike reads "The dragon makes a tail attack".
func (m *Monster) readStrike(p *Power, text string, attacks []Attack) {
	first := sentences(text)[0]
	routine, _ := m.Routine(Feature{Text: strings.Replace(first, " makes ", ". makes ", 1)}, attacks)
	if len(routine) != 1 || p.Cost == 0 && !strings.Contains(first, "attack") {
		return
	}
	for name, times := range routine {
		p.Attack, p.Provided = name, times > 1 || proviso().MatchString(usualProviso().ReplaceAllString(first, ""))
	}
	p.Whole = !p.Provided && !slices.ContainsFunc(m.tokens(text, attacks), func(t token) bool { return t.attacks == nil && !m.isSpent(t.word, plainAttack) })
}

var onlyAtTimes = words.Pattern(`(?i)\(.*\b(?:only|while|if|fewer|bloodied)\b`)

func (p *Power) readReach(text string) {
	text = shortened().ReplaceAllString(text, "$1$2")
	if parts := upTo().FindStringSubmatch(text); parts != nil {
		p.Targets = counts[parts[1]]
	}
	if parts := area().FindStringSubmatch(text); parts != nil && p.Targets == 0 {
		p.Area, p.Feet = parts[2]+parts[3], number(parts[1]+parts[4])
		if !slices.Contains([]string{"cone", "line", "cube"}, p.Area) {
			p.Area = "sphere"
		}
	} else if parts := around().FindStringSubmatch(text); parts != nil && p.Targets == 0 {
		p.Area, p.Feet = "sphere", number(parts[1])
	}
}

var (
	offersChoice = words.Pattern(`(?i)^[^.:]*\b(?:one of the (?:following|se)|one of these|following (?:\w+ )?(?:weapons|options|effects))\b|\bas detailed below`)
	optionName   = words.Pattern(`[.:] ?(?:[-•] |\d\. )?((?:\p{Lu}[\pL'-]+ ){0,2}\p{Lu}[\pL'-]+)(?:[.:] | (Melee|Ranged) )`)
	bracketFirst = words.Pattern(`^(\([^)]*\))\.? (.*)`)
)

// Separated lists the monster's features with each option of one, such as a dragon's two breaths, as a feature of its
// own. Those keep its limit, which they share.
func (m *Monster) Separated() (all []Feature) {
	for rest := m.Features; len(rest) > 0; {
		f := rest[0]
		rest = rest[1:]
		if parts := bracketFirst().FindStringSubmatch(f.Text); parts != nil {
			f.Name, f.Text = f.Name+" "+parts[1], parts[2]
		}
		var options []Feature
		if offersChoice().MatchString(f.Text) && !f.IsSpellcasting() {
			options = f.optionsWithin()
			for hasOwn := options != nil; !hasOwn && len(rest) > 0 && rest[0].followsAsOption(f); rest = rest[1:] {
				options = append(options, rest[0])
			}
		}
		if options == nil {
			all = append(all, f)
		}
		for _, option := range options {
			limit := strings.Join(brackets().FindAllString(f.Name, -1), "")
			all = append(all, Feature{Section: f.Section, Name: option.Name + limit, Text: option.Text, OptionOf: f.Title()})
		}
	}
	return all
}

func (f Feature) optionsWithin() (options []Feature) {
	starts := slices.DeleteFunc(optionName().FindAllStringSubmatchIndex(f.Text, -1), func(at []int) bool { return notAnOption().MatchString(f.Text[at[2]:at[3]]) })
	if len(starts) < 2 {
		return nil
	}
	for i, at := range starts {
		from, to := cmp.Or(max(at[4], 0), at[1]), len(f.Text)
		if i+1 < len(starts) {
			to = starts[i+1][0] + 1
		}
		options = append(options, Feature{Name: f.Text[at[2]:at[3]], Text: f.Text[min(from, to):to]})
	}
	return options
}

// followsAsOption tells an option that a page sets out as a paragraph of its own from the next action.
func (f Feature) followsAsOption(parent Feature) bool {
	return f.Section == parent.Section && f.Uses() == (Uses{}) && !f.HasAttackRoll() && save().MatchString(strings.ToLower(f.Text)) &&
		(!strings.Contains(parent.Name, "Breath") || strings.Contains(f.Name, "Breath"))
}

var notAnOption = words.Pattern(`^(?:Hit|Fail\w*|Success|Melee|Ranged)\b|Saving Throw|Attack$`)

var legendaryCount = words.Pattern(`(?i)(?:take|has) (\w+) legendary actions?|legendary action uses: (\d)`)

// LegendaryActions reads the words that head its legendary actions, if the feature is those.
func (f Feature) LegendaryActions() (count int, found bool) {
	parts := legendaryCount().FindStringSubmatch(f.Name + " " + f.Text)
	if parts == nil || f.Section != LegendaryAction {
		return 0, false
	}
	return counts[strings.ToLower(parts[1]+parts[2])], true
}
