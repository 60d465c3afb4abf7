package handout

import (
	"cmp"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/words"
)

// This file guesses the grammar of names that authors chose. Where it cannot tell, it says no, and the caller
// uses a wording that suits any name.

var (
	adjectiveEndings = strings.Fields("ed ing less ous ible able ical thal tant")
	// Words that those endings would mistake, and common adjectives that have none of them.
	notAdjectives = strings.Fields("bless blessing bleed breed creed greed seed speed steed need shed ring king sting wing " +
		"string thing lightning healing warning feeling table cable fable bible")
	notVerbs        = strings.Fields("dice species series")
	plainAdjectives = strings.Fields("alive angry asleep awake berserk blind bound broken dead deaf down drunk frozen heavy hidden holy " +
		"hungry lucky out prone ready shaken sick slow stuck undead weary")
)

// isAdjective reports whether a name reads well after "is": poisoned, taken out.
func isAdjective(name string) bool {
	first, rest, _ := strings.Cut(strings.ToLower(name), " ")
	switch {
	case rest != "":
		return slices.Contains([]string{"out", "down", "up"}, rest) && (strings.HasSuffix(first, "ed") || strings.HasSuffix(first, "en"))
	case slices.Contains(notAdjectives, first):
		return false
	}
	return slices.Contains(plainAdjectives, first) ||
		slices.ContainsFunc(adjectiveEndings, func(ending string) bool { return strings.HasSuffix(first, ending) })
}

func isParticiple(name string) bool {
	return strings.HasSuffix(name, "ed") && isAdjective(name) || slices.Contains(strings.Fields("dealt left lost paid spent taken"), name)
}

func isPlural(name string) bool {
	return name == "dice" || strings.HasSuffix(name, "s") && !strings.HasSuffix(name, "ss") && !strings.HasSuffix(name, "us")
}

var negations = map[string]string{"is": "is not", "was": "was not", "has": "does not have", "can": "cannot", "cannot": "can"}

// predicate words a name such as "is guarded", "can kill" or "ranged" as a claim about something, or its denial.
func predicate(name string, holds bool) (text string, ok bool) {
	if isAdjective(name) {
		name = "is " + strings.ToLower(name)
	}
	first, rest, _ := strings.Cut(name, " ")
	first = strings.ToLower(first)
	if negations[first] == "" || rest == "" {
		return "", false
	}
	return either(holds, first, negations[first]) + " " + rest, true
}

// asVerb words a name such as "uses" or "soaked by" as something that a subject does, or does not do.
func asVerb(name string, holds bool) (text string, ok bool) {
	first, rest, _ := strings.Cut(name, " ")
	switch {
	case strings.HasSuffix(first, "ed") && slices.Contains([]string{"by", "with"}, rest):
		return either(holds, "is ", "is not ") + name, true
	case rest != "" || !isPlural(name) || slices.Contains(notVerbs, name) || strings.HasSuffix(name, "is"):
		return "", false
	}
	return either(holds, name, "does not "+pluralVerb(name)), true
}

var irregularVerbs = map[string]string{"is": "are", "was": "were", "has": "have", "does": "do", "goes": "go"}

// pluralVerb changes the verb that starts a predicate: "loses 1" becomes "lose 1".
func pluralVerb(predicate string) string {
	first, _, _ := strings.Cut(predicate, " ")
	plural := strings.TrimSuffix(first, "s")
	switch {
	case strings.HasSuffix(first, "ies"):
		plural = strings.TrimSuffix(first, "ies") + "y"
	case strings.HasSuffix(first, "shes"), strings.HasSuffix(first, "ches"), strings.HasSuffix(first, "sses"), strings.HasSuffix(first, "xes"):
		plural = strings.TrimSuffix(first, "es")
	}
	return cmp.Or(irregularVerbs[first], plural) + predicate[len(first):]
}

// withArticle is words.A for a label, which may have capitals or be said letter by letter: an Elf, an NPC.
func withArticle(label string) string {
	vowelSounds := "AEIOaeio"
	if label == strings.ToUpper(label) {
		vowelSounds = "AEFHILMNORSX"
	}
	if strings.IndexAny(label, vowelSounds) == 0 {
		return "an " + label
	}
	return "a " + label
}

func either(first bool, yes, no string) string {
	if first {
		return yes
	}
	return no
}

// series is words.And without its limit: a handout cannot leave part of a rule out.
func series(items []string, last string) string {
	if end := len(items) - 1; end > 0 {
		return strings.Join(items[:end], ", ") + last + items[end]
	}
	return strings.Join(items, "")
}

// statements is a series of whole clauses. A run of those about "they" says it once.
func statements(all []string, last string) string {
	items := slices.Clone(all)
	for i := len(all) - 1; i > 0 && strings.HasPrefix(all[i], "they ") && strings.HasPrefix(all[i-1], "they "); i-- {
		items[i] = strings.TrimPrefix(all[i], "they ")
	}
	return series(items, either(len(items) > 2, ",", "")+last)
}

func clauses(between string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), between)
}

// then joins a condition to what follows from it, with a colon where a comma would be lost among others.
func then(lead, effect string) string {
	plain := !strings.Contains(lead, ",") && !strings.Contains(effect, ";") && !strings.Contains(effect, ", and ") && !strings.HasPrefix(effect, "if ")
	return clauses(either(plain, ", ", ": "), lead, effect)
}

func sentences(lines []string) (all []string) {
	for _, line := range lines {
		closed := strings.HasSuffix(line, ":") || strings.HasSuffix(line, "?”") || strings.HasSuffix(line, ".”")
		all = append(all, words.Capital(line)+either(closed, "", "."))
	}
	return all
}
