package statblock

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/words"
)

// An Effect is what a power does to each target, or what a hit does besides its damage.
type Effect struct {
	// Ability and DC are those of the saving throw, if there is one.
	Ability string
	DC      int
	Damage  []Damage
	// Half is set if a save only halves the damage.
	Half       bool
	Conditions []string
	// Rounds is how long those last, as a number or dice. Or Until is the next turn that ends them: "target_starts",
	// "target_ends", "user_starts" or "user_ends".
	Rounds, Until string
	// Repeats is set if the save is made again as each turn ends.
	Repeats bool
	// Drains is set if the target's most hit points fall by the damage of the hit.
	Drains bool
	// Escape is the DC to get out of a grapple or a web.
	Escape int
	// Provided is set if it needs something that only the GM knows, such as a run-up or a charmed target.
	Provided bool
	// Whole is set if the words say no more than that.
	Whole bool
}

// DoesSomething reports whether there is a save to roll or a condition to give.
func (e Effect) DoesSomething() bool { return e.DC > 0 || len(e.Conditions) > 0 }

const ability = `(str|dex|con|int|wis|cha)(?:ength|terity|stitution|elligence|dom|risma)?\b`

var (
	// A save is written "DC 12 Wisdom saving throw", "(DC 12 Wis negates)" or "Wisdom Saving Throw: DC 12".
	save = words.Pattern(`(?:dc ?|make a )(\d{1,2}) ` + ability + `(?: or \w+)?(?: sav(?:ing throw|e)s?|\)|,? (?:negates|half|halves))|` +
		ability + ` sav(?:ing throw|e)[:.]? \(?dc ?(\d{1,2})\b`)
	onFailure = words.Pattern(`^(?:on a fail\w*|(?:first )?fail(?:ure)?\b[: ]|(?:\w+ ){1,3}(?:that|who) fails?\b|if (?:\w+ ){1,3}fails?\b|.* on a fail)`)
	// What follows one of these is not what every failure brings.
	pastFailure = words.Pattern(`\bor half|\bon a success|\bsuccess:|\bsuccessful|\bif\b|\bunless\b|\bwhile\b|\bwhen(?:ever)?\b|\bfails? by\b|\binstead\b|\brepeats?\b|\brepeating\b|\bor pushed`)
	anyDamage   = words.Pattern(`(?:\d+ ?\( ?\d+ ?d|\b\d+d\d|\b\d+ (?:` + damageTypes + `))`)
	later       = words.Pattern(`^(?:each|every|per|for e(?:ach|very)|at (?:the )?(?:start|end|beginning))\b`)
	halved      = words.Pattern(`half (?:as much|(?:of )?(?:the |that |this )?(?:\w+ )?damage|on a)|halves (?:the )?damage|damage (?:to|by) half|dc \d+ \w+,? (?:for )?hal[fv]|(?:save|throw) for half`)
	negated     = words.Pattern(`(?:\bnot|n'?t|immune to|immunity to|against|already|longer|that is|ends?|or)(?: \w+)? $`)
	lasts       = words.Pattern(`(?:for |(?:` + conditionNames + `) )(?:up to )?(\d{1,3}(?:d\d{1,2}(?: ?\+ ?\d)?)?|one) (round|min|h(?:ou)?r|day)\w*|` +
		`until (?:the )?(start|end|beginning) of (?:the )?([\w' -]+?) next turn`)
	saveAgain = words.Pattern(`(?:repeat(?:s|ing)? th\w+ sav\w+(?: throw)?|re-save|(?:another|new|can make a) (?:dc \d+ )?(?:\w+ )?sav\w+(?: throw)?) at (?:the )?end of (?:each of )?(?:its|their|the \w+'?s) turns?|` +
		`at the end of each of its turns,? (?:\w+ ){1,4}repeats? the sav\w+`)
	drains = words.Pattern(`(?:hit point|hp) max\w* (?:is )?(?:reduced|decreases) by (?:an )?amount equal to (?:the )?damage`)
	escape = words.Pattern(`escape dc ?(\d{1,2})|dc (\d{1,2}) (?:to escape|str\w* (?:\(athletics\) )?check)`)
	// One condition may bring another for as long as it lasts.
	alongWith = words.Pattern(`^(?:until th\w+ (?:grapple|poison) ends|while (?:grappled|poisoned|charmed)(?: in this way)?),? (?:\w+ ){1,3}(?:is|has the) (?:also )?(` + conditionNames + `)\b`)
	// These provisos hold for most heroes, so the effect is applied, and they are read out.
	usualProviso = words.Pattern(`\b(?:if|provided that) (?:(?:the |a )?target|it|the creature) (?:is (?:an? )?(?:(?:living )?creature(?: other than [\w ]+?(?:,|  | it\b))?|humanoid|non-?\w+ creature|(?:up to )?\w+ or smaller(?: creature)?)|can (?:see|hear))|` +
		`\bif (?:\w+ ){1,3}(?:isn'?t|is not|doesn'?t|has no)\b[^,.]*|\bif (?:the )?\w+ has half[^,.]* or fewer|\bthat (?:\w+ ){0,3}can (?:see|hear)\b|\bcan (?:see|hear)\b`)
	proviso = words.Pattern(`\b(?:if|when(?:ever)?|while|instead|after|as an action|(?:starts?|ends?) (?:its|their) turn|enters?|(?:start|end) of each|every \d+|moved?s?|reduced|dropped|or fewer|has advantage|` +
		`(?:` + conditionNames + `|grappling|swallowed|sleeping|willing|attached|engulfed|cursed|dead|object|corpse))\b`)
	wholeWords = words.Pattern(`\b(?:can'?t [^.]* (?:another|different|other) targets?|succeed|successful|success|fail(?:ed|ure|s)?|sav(?:e|ing throw)|one|or|half|as much|only|plus|fall(?:s|ing)?|knocked|magic(?:ally)?|against|can|ending|ends|effect|` +
		`isn'?t|not|until|grapple|each|in|area|negates)\b|` + damageText)
)

// readEffect reads the first saving throw in some words. Those of a hit may give a condition with none.
func (m *Monster) readEffect(text string, isHit bool) (e Effect) {
	all := sentences(text)
	at := slices.IndexFunc(all, func(s string) bool {
		return save().MatchString(s) || isHit && conditionsIn(usualProviso().ReplaceAllString(s, "")) != nil
	})
	if at < 0 || m.makesOwnSave(all[at]) {
		return Effect{}
	}
	skipped := 0
	if isHit && at > 0 && !strings.HasSuffix(all[at-1], "following effect") {
		skipped = at // what a hit says first is about its damage
	}
	lead, outcome := e.splitAtSave(all[skipped:], at-skipped)
	lead = usualProviso().ReplaceAllString(lead, "")
	e.Provided = proviso().MatchString(lead) || e.DC == 0 && !m.isSpent(lead, inAddition) || isHit && bystanders().MatchString(lead)
	e.readOutcome(outcome)
	e.Drains = isHit && drains().MatchString(outcome)
	e.readSequel(all[at:])
	said := strings.Join(all[at:], ". ")
	if !isHit {
		said = withoutReach(said, outcome)
	}
	e.Whole = !e.Provided && (at == 0 || !isHit) && len(anyDamage().FindAllString(strings.ToLower(text), -1)) == len(e.Damage) && m.isAllRead(said, e)
	return e
}

// readSequel reads what the sentences from the save on say of a success, and of how the conditions end.
func (e *Effect) readSequel(all []string) {
	for _, sentence := range all[1:] {
		if with := alongWith().FindStringSubmatch(sentence); with != nil && len(e.Conditions) == 1 && with[1] != e.Conditions[0] {
			e.Conditions = append(e.Conditions, with[1])
		}
	}
	said := strings.Join(all, ". ")
	e.Half = e.Damage != nil && halved().MatchString(said)
	e.Repeats = e.DC > 0 && e.Conditions != nil && saveAgain().MatchString(said)
	if parts := escape().FindStringSubmatch(said); parts != nil && (slices.Contains(e.Conditions, "grappled") || slices.Contains(e.Conditions, "restrained")) {
		e.Escape = number(parts[1] + parts[2])
	}
	if e.Rounds+e.Until == "" && !e.Repeats && e.Escape == 0 {
		// These end in some way that was not read. To give one for good would be worse than to read it out.
		e.Conditions = slices.DeleteFunc(e.Conditions, disabling().MatchString)
	}
}

// withoutReach takes out whom a power reaches, which the GM says by naming them.
func withoutReach(said, outcome string) string {
	at := save().FindStringIndex(said)
	if first := strings.Index(said[:at[0]], outcome); first >= 0 && outcome != "" {
		return said[first:]
	}
	return reach().ReplaceAllString(said[at[1]:], "")
}

func (m *Monster) isAllRead(said string, e Effect) bool {
	isUnread := func(condition string) bool { return !slices.Contains(e.Conditions, condition) }
	return m.isSpent(said, save, escape, saveAgain, lasts, plainProviso, wholeWords, conditionName) &&
		(e.Rounds+e.Until != "" || !lasts().MatchString(said)) && !slices.ContainsFunc(conditionName().FindAllString(said, -1), isUnread)
}

var (
	plainProviso = words.Pattern(`if the target is a creature`)
	disabling    = words.Pattern(`grappled|incapacitated|paralyzed|restrained|stunned|unconscious`)
	bystanders   = words.Pattern(`\b(?:each|every|all|any|other) (?:\w+ )?creatures?\b`)
	saver        = words.Pattern(`(\w+) (?:must|makes|can make) (?:\w+ ){0,3}dc ?\d`)
	inAddition   = words.Pattern(`in addition|additionally`)
	reach        = words.Pattern(`^,[^:]*\. (?:failure:)`)
	outcomeStart = words.Pattern(`: | takes? | (?:is |are |becomes? |has the |falls? |knocked )(?:also |magically )?(?:knocked )?(?:` + conditionNames + `)`)
)

// makesOwnSave reports whether the save in a sentence is the monster's, as when it must keep down what it has swallowed.
func (m *Monster) makesOwnSave(sentence string) bool {
	at := saver().FindStringSubmatchIndex(sentence)
	return at != nil && slices.Contains(wordsOf(m.Name), sentence[at[2]:at[3]]) && ownClause().MatchString(sentence[:at[2]])
}

var ownClause = words.Pattern(`(?:^|, |  )the (?:[\w-]+[ -]){0,2}$`)

// splitAtSave reads the saving throw of one sentence. It gives the words that say who must make it, and those that say
// what a failure brings, which follow it in most books and come first in some.
func (e *Effect) splitAtSave(all []string, at int) (lead, outcome string) {
	sentence := all[at]
	before, after := sentence, ""
	if parts := save().FindStringSubmatch(sentence); parts != nil {
		e.DC, e.Ability = number(parts[1]+parts[4]), parts[2]+parts[3]
		before, after, _ = strings.Cut(sentence, parts[0])
		if parts[3] != "" && strings.HasPrefix(after, ",") {
			before, after = before+after, ""
		}
	}
	outcomes := []string{failurePart(after)}
	for _, next := range all[at+1 : min(at+3, len(all))] {
		if e.DC > 0 && onFailure().MatchString(next) && !failsBadly().MatchString(next) {
			outcomes = append(outcomes, failurePart(strings.TrimPrefix(next, "if ")))
		}
	}
	lead, outcome = strings.Join(append(slices.Clone(all[:at]), before), ". "), strings.Join(outcomes, ". ")
	comesFirst := e.DC == 0 || savesAfter().MatchString(before)
	if !comesFirst {
		return lead, outcome
	}
	for i := at; i >= max(0, at-1); i-- {
		sentence = usualProviso().ReplaceAllString(" "+before, "")
		if start := outcomeStart().FindStringIndex(sentence); start != nil {
			return strings.Join(all[:i], ". ") + sentence[:start[0]], failurePart(sentence[start[0]:])
		}
		before = all[max(0, i-1)]
	}
	return lead, ""
}

var (
	failsBadly = words.Pattern(`fails? (?:\w+ ){0,3}by \d|\brepeat`)
	savesAfter = words.Pattern(`(?:\([^)]*|(?:with|on|[;.] ?|^|but )a successful |with a successful |unless .*)$`)
)

func failurePart(text string) string {
	text = usualProviso().ReplaceAllString(text, "")
	if at := pastFailure().FindStringIndex(text); at != nil {
		return text[:at[0]]
	}
	return text
}

func (e *Effect) readOutcome(text string) {
	if at := anyDamage().FindStringIndex(text); at != nil && e.DC > 0 && !strings.Contains(text[:at[0]], "regain") {
		damage, rest := readDamage(strings.Replace(text[at[0]:], " on a fail", ", on a fail", 1))
		if !later().MatchString(rest) && !slices.ContainsFunc(damage, func(d Damage) bool { return d.Type == "" }) {
			e.Damage = damage
		}
	}
	e.Conditions = conditionsIn(text)
	parts := lasts().FindStringSubmatch(text)
	switch {
	case parts == nil || e.Conditions == nil:
	case parts[3] == "":
		count, each := strings.Replace(notation(parts[1]), "one", "1", 1), roundsIn[parts[2]]
		e.Rounds = cmp.Or(strings.TrimPrefix(strconv.Itoa(number(count)*each), "0"), count)
		if number(count) == 0 && each > 1 {
			e.Rounds = fmt.Sprintf("(%s)*%d", count, each)
		}
		if !isDice(e.Rounds) {
			e.Rounds = ""
		}
	case slices.Contains([]string{"its", "their", "target's", "targets", "creature's"}, parts[4]):
		e.Until = "target_" + turnEdges[parts[3]]
	default:
		e.Until = "user_" + turnEdges[parts[3]]
	}
}

var (
	roundsIn  = map[string]int{"round": 1, "min": 10, "hour": 600, "hr": 600, "day": 14400}
	turnEdges = map[string]string{"start": "starts", "beginning": "starts", "end": "ends"}
)

// conditionsIn lists the first two conditions that some words give.
func conditionsIn(text string) (names []string) {
	for _, at := range conditionName().FindAllStringIndex(text, -1) {
		name := text[at[0]:at[1]]
		// Invisibility is what a monster gains, and exhaustion comes in levels.
		isGiven := !negated().MatchString(strings.Replace(text[:at[0]], " or ", " ", 1)) && name != "invisible" && name != "exhaustion"
		if isGiven && !slices.Contains(names, name) && len(names) < 2 {
			names = append(names, name)
		}
	}
	return names
}
