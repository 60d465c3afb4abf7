package handout

import (
	"html"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/rulesets"
)

const game = `
ruleset "game" {
  title  = "The Game"
  credit = "By its authors."
}
option "death_at" { default = -20 }
option "bleed_minutes" { default = 5 }
pool "hp" { default = 10 }
stat "armor" { default = 0 }
stat "undead" { default = false }
stat "tally" { hidden = true }
table "weapon" {
  rows = {
    club = { bonus = 1, doc = "Adds 1." }
    bow  = { bonus = 2 }
  }
}
formula "limit" { value = options.death_at }
action "damage" {
  doc     = "Deal damage."
  phrases = ["apply {amount} to {target} [critical]"]
  param "target" { type = "character" }
  param "amount" { type = "number" }
  param "critical" { type = "flag" }
  rule "soak" {
    doc = "Armor soaks."
    do  = set(amount, max(0, amount - target.armor))
  }
  rule "wound" { do = add(target.hp, -amount) }
}
threshold "death" {
  doc  = "Twenty below kills."
  when = self.hp <= options.death_at
  do   = gain(self, "dead")
}
threshold "warning" {
  doc  = "At -20, say so."
  when = self.hp <= limit()
  do   = say("gone")
}
condition "dead" {}
condition "bleeding" {
  doc = "Loses 1 every 5 minutes."
  every "{options.bleed_minutes} minutes" { do = add(self.hp, -1) }
}
item "potion" {
  doc = "Heals a little."
  do  = add(target.hp, 5)
}
`

var tag = regexp.MustCompile(`<[^>]*>`)

// render gives the handout of the last of some layers, each of which extends the one before.
func render(t *testing.T, base string, layers ...string) string {
	t.Helper()
	name := "game.hcl"
	files := map[string][]byte{name: []byte(base)}
	for _, layer := range layers {
		head, rest, _ := strings.Cut(layer, "|")
		files["x"+name] = []byte("ruleset \"house\" {\nextends = \"" + name + "\"\n" + head + "\n}\n" + rest + "\n")
		name = "x" + name
	}
	rules, err := lang.Loader{Files: files}.Load(name)
	if err != nil {
		t.Fatal(err)
	}
	page, err := HTML(rules)
	if err != nil {
		t.Fatal(err)
	}
	return page
}

// expect looks in the text of a page for each phrase, or for its absence if it starts with "!".
func expect(t *testing.T, page string, phrases ...string) {
	t.Helper()
	_, body, _ := strings.Cut(page, "<body>")
	text := strings.Join(strings.Fields(html.UnescapeString(tag.ReplaceAllString(body, " "))), " ")
	for _, phrase := range phrases {
		if sought, absent := strings.CutPrefix(phrase, "!"); strings.Contains(text, sought) == absent {
			t.Errorf("want %q in:\n%s", phrase, text)
		}
	}
}

func TestBaseGame(t *testing.T) {
	expect(t, render(t, game), "apply N to WHO [critical]", "Deal damage.", "Armor soaks.", "Twenty below kills.",
		"Death at: −20", "By its authors.", "!House rules", "!changed", "!added", "!Tally")
}

// Each layer is written as what goes in its ruleset block, a bar, and its other blocks.
func TestHouseRules(t *testing.T) {
	const potion = `|override "item.potion" { do = add(target.hp, roll("1d4")) }`
	for name, c := range map[string]struct{ layers, want []string }{
		"none": {[]string{"|"}, []string{"Nothing on this page differs from The Game."}},
		"an option": {[]string{"options = { death_at = -5 }|"}, []string{
			"Now −5 (was −20).", "When HP is at most −5: gains dead.", "!Twenty below", "!At -20, say so.", "Heals a little.",
			"The option “death at” is −5 (was −20)."}},
		"an option in a part": {[]string{"options = { bleed_minutes = 1 }|"}, []string{
			"Every minute: HP goes down by 1.", "!Loses 1 every 5 minutes."}},
		"a new do": {[]string{potion}, []string{
			"changed Potion item The target’s HP goes up by 1d4.", "Was: The target’s HP goes up by 5.", "!Heals a little."}},
		"a new doc": {[]string{"|override \"item.potion\" {\ndoc = \"Heals a lot.\"\ndo = add(target.hp, 50)\n}"}, []string{
			"Potion changed Heals a lot."}},
		"a doc from the layer between": {[]string{`|override "item.potion" { doc = "Heals five." }`, potion}, []string{"!Heals five."}},
		"a changed rule": {[]string{`|override "action.damage.soak" { when = !critical }`}, []string{
			"changed If “critical” does not apply: the amount becomes", "!Armor soaks."}},
		"an added rule": {[]string{"|override \"action.damage\" {\nrule \"dent\" { do = add(target.armor, -1) }\n}"}, []string{
			"Deal damage.", "added The target’s Armor goes down by 1."}},
		"disabled": {[]string{`disable = ["threshold.death", "action.damage.soak"]|`}, []string{
			"disabled Death threshold", "disabled The rule “soak” is not used.", "!Twenty below", "!Armor soaks."}},
		"rows": {[]string{`|override "table.weapon" { rows = { club = { bonus = 3 }, axe = { bonus = 4 } } }`}, []string{
			"Club: bonus 3 (was 1).", "New row axe.", "club changed 3 (was 1) bow 2 axe added 4", "!Adds 1."}},
		"a label": {[]string{`|override "pool.hp" { label = "Vigor" }`}, []string{"Vigor changed", "Twenty below kills.", "!Death changed"}},
	} {
		t.Run(name, func(t *testing.T) { expect(t, render(t, game, c.layers...), c.want...) })
	}
}

func TestBaseThatDoesNotLoadAlone(t *testing.T) {
	page := render(t, game+`item "curse" { do = gain(target, "cursed") }`,
		"disable = [\"threshold.death\"]|condition \"cursed\" {}\noverride \"item.potion\" { do = add(target.hp, 1) }")
	expect(t, page, "added Cursed", "changed Potion", "disabled Death", "!Heals a little.")
}

func TestWording(t *testing.T) {
	for do, want := range map[string]string{
		`set(target.hp, (target.hp - 1) * 2 - (3 - target.armor))`:        "becomes (the target’s HP − 1) × 2 − (3 − the target’s Armor).",
		`add(target.hp, 1 + ceil(target.max_hp / 2))`:                     "goes up by 1 + (the target’s max HP ÷ 2, rounded up).",
		`!(target.dead && target.hp < 0) ? say("a") : []`:                 "If the target does not have dead or the target’s HP is at least 0, announce “a”.",
		`user.undead && (target.dead || in_fight) ? stop() : refuse("b")`: "is Undead and (the target has dead or a fight is on), nothing more happens; otherwise not allowed (“b”).",
		`damage(target, weapon.bow.bonus, true)`:                          "Apply 2 to the target (critical: yes).",
		`gain(target, "bleeding", "1d4 hours")`:                           "gains bleeding for (1d4) hours.",
		`gain(target, "dead", "until end of {user}'s next turn")`:         "gains dead until the end of the user’s next turn.",
		`[give(target, "potion", 2), pass("1 day")]`:                      "The target receives 2 × potion; time passes (1 day).",
		`"set(target.hp, count(everyone, .hp > 0))"`:                      "the number of everyone for which that one’s HP is above 0.",
	} {
		expect(t, render(t, game+"item \"probe\" {\ndo = "+do+"\n}"), want)
	}
}

func TestTextStaysText(t *testing.T) {
	const hostile = `</title></style><script>alert(1)</script><img src=x onerror='x'>{{.}}&amp;`
	page := render(t, game, strings.ReplaceAll(`
title = "@"
doc = "@"
credit = "@"
|
item "trap" {
  label = "@"
  doc   = "@\u001b\u202e"
  book  = "@"
}
item "talker" { do = say("<script>") }
action "shout" {
  phrases = ["<script> shout"]
  do      = say("a")
}
override "table.weapon" { rows = { "@" = { bonus = 1, doc = "@" } } }`, "@", hostile))
	expect(t, page, hostile)
	ours := strings.Fields("!DOCTYPE html head meta title style body header main footer nav section article h1 h2 h3 " +
		"p a b ul li div span small mark cite code table thead tbody tr th td")
	for _, found := range tag.FindAllString(page, -1) {
		if !slices.Contains(ours, strings.Fields(strings.Trim(found, "</>"))[0]) {
			t.Errorf("the page holds %s", found)
		}
	}
	if strings.ContainsAny(page, "\x1b\u202e") {
		t.Error("the page holds a control character")
	}
}

// Without their docs, the built-in games put nearly every kind of expression into words.
func TestBuiltInGames(t *testing.T) {
	docs := regexp.MustCompile(`(?m)^\s*doc += ".*"$`)
	links := regexp.MustCompile(`(?:href|src)="#?([^"]*)"`)
	for _, name := range rulesets.Names() {
		source, err := fs.ReadFile(rulesets.Files(), name+".hcl")
		if err != nil {
			t.Fatal(err)
		}
		expect(t, render(t, docs.ReplaceAllString(string(source), "")), "!self.", "!target.hp", "!options.", "!&&")
		page := render(t, string(source), "|")
		expect(t, page, "Nothing on this page differs")
		for _, link := range links.FindAllStringSubmatch(page, -1) {
			if !strings.Contains(page, `id="`+link[1]+`"`) {
				t.Errorf("%s: %s leads off the page", name, link[0])
			}
		}
	}
}
