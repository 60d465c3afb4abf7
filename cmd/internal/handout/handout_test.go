package handout

import (
	"html"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/model"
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
option "gritty" { default = false }
stat "guard" { type = "character" }
stat "elf" { default = false }
condition "curse" { tags = ["bad"] }
formula "is_hurt" {
  doc   = "Below full health."
  value = who.hp < who.max_hp
  param "who" { type = "character" }
}
action "must_be_alive" {
  do = who.dead ? refuse("{who} is dead") : []
  param "who" { type = "character" }
}
item "potion" {
  doc = "Heals a little."
  ruling = "It works down to death_at."
  do  = add(target.hp, 5)
}
`

var tag = regexp.MustCompile(`<[^>]*>`)

// handoutOf gives the handout of the last of some layers, each of which extends the one before.
func handoutOf(t *testing.T, base string, layers ...string) string {
	t.Helper()
	page, err := HTML(load(t, base, layers...))
	if err != nil {
		t.Fatal(err)
	}
	return page
}

func load(t *testing.T, base string, layers ...string) *lang.Ruleset {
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
	return rules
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
	expect(t, handoutOf(t, game), "apply N to WHO [critical]", "Deal damage.", "Armor soaks.", "Twenty below kills.",
		"Ruling: It works down to “death at” (−20).", "Death at: −20", "By its authors.", "!House rules", "!changed", "!added", "!Tally")
}

// Each layer is written as what goes in its ruleset block, a bar, and its other blocks.
func TestHouseRules(t *testing.T) {
	const potion = `|override "item.potion" { do = add(target.hp, roll("1d4")) }`
	for name, c := range map[string]struct{ layers, want []string }{
		"none": {[]string{"|"}, []string{"Nothing on this page differs from The Game."}},
		"an option": {[]string{"options = { death_at = -5 }|"}, []string{
			"Death at: −5 (was −20)", "When HP is at most −5, the character gains Dead.", "!Twenty below", "!At -20, say so.", "Heals a little.",
			"The option “death at” is −5 (was −20)."}},
		"an option in a part": {[]string{"options = { bleed_minutes = 1 }|"}, []string{
			"Every minute, HP goes down by 1.", "!Loses 1 every 5 minutes."}},
		"a new do": {[]string{potion}, []string{
			"Potion changed item The target’s HP goes up by 1d4.", "Was: The target’s HP goes up by 5.", "!Heals a little.", "!Ruling"}},
		"a new doc": {[]string{"|override \"item.potion\" {\ndoc = \"Heals a lot.\"\ndo = add(target.hp, 50)\n}"}, []string{
			"Potion changed Heals a lot.", "Was: Heals a little.", "!goes up by 5."}},
		"a doc from the layer between": {[]string{`|override "item.potion" { doc = "Heals five." }`, potion}, []string{"!Heals five."}},
		"a changed rule": {[]string{`|override "action.damage.soak" { when = !critical }`}, []string{
			"changed If “critical” does not apply, “amount” goes down by the target’s Armor, but not below 0.", "!Armor soaks."}},
		"an added rule": {[]string{"|override \"action.damage\" {\nrule \"dent\" { do = add(target.armor, -1) }\n}"}, []string{
			"Deal damage.", "added The target’s Armor goes down by 1."}},
		"disabled": {[]string{`disable = ["threshold.death", "action.damage.soak"]|`}, []string{
			"Death disabled threshold", "disabled The rule “soak” is not used.", "!Twenty below", "!Armor soaks."}},
		"rows": {[]string{`|override "table.weapon" { rows = { club = { bonus = 3 }, axe = { bonus = 4 } } }`}, []string{
			"club changed 3 (was 1) axe added 4", "club changed 3 (was 1) bow 2 axe added 4", "!Adds 1."}},
		"a label": {[]string{`|override "pool.hp" { label = "Vigor" }`}, []string{"Vigor changed", "Twenty below kills.", "!Death changed"}},
	} {
		t.Run(name, func(t *testing.T) { expect(t, handoutOf(t, game, c.layers...), c.want...) })
	}
}

func TestChanges(t *testing.T) {
	page, err := Changes(load(t, game, `options = { death_at = -5 }
disable = ["action.damage.soak"]|
override "table.weapon" { rows = { axe = { bonus = 4 } } }
override "action.damage" {
  rule "weak" {
    before = "wound"
    when   = is_hurt(target)
    do     = set(amount, amount * 2)
  }
}`))
	if err != nil {
		t.Fatal(err)
	}
	expect(t, page, "Death at: −5 (was −20)", "When HP is at most −5", "axe added 4", "Was: Armor soaks.", "By its authors.",
		"If “is hurt” applies to the target, “amount” is doubled. This comes before the other steps.", "Terms used above Is hurt Below full health.",
		"!club", "!Potion", "!apply N", "!Must be alive")
	if _, err := Changes(load(t, game)); err == nil {
		t.Error("a game that extends nothing gave a page of changes")
	}
}

func TestBaseThatDoesNotLoadAlone(t *testing.T) {
	page := handoutOf(t, game+`item "hex" { do = gain(target, "cursed") }`,
		"disable = [\"threshold.death\"]|condition \"cursed\" {}\noverride \"item.potion\" { do = add(target.hp, 1) }")
	expect(t, page, "Cursed added", "Potion changed", "Death disabled", "!Heals a little.")
}

func TestWording(t *testing.T) {
	for do, want := range map[string]string{
		`set(target.hp, (target.hp - 1) * 2 - (3 - target.armor))`:          "The target’s HP becomes (the target’s HP − 1) × 2 − (3 − the target’s Armor).",
		`add(target.hp, 1 + ceil(target.max_hp / 2))`:                       "goes up by 1 + (the target’s max HP ÷ 2, rounded up).",
		`set(target.hp, floor(target.hp / 2))`:                              "The target’s HP is halved, rounded down.",
		`set(target.hp, target.hp > 3 ? target.hp : 3)`:                     "If the target’s HP is at most 3, the target’s HP becomes 3.",
		`!(target.dead && target.hp < 0) ? say("a") : []`:                   "If the target does not have Dead or the target’s HP is at least 0, announce “a”.",
		`user.undead && (target.dead || in_fight) ? stop() : refuse("b")`:   "If the user is marked “Undead” and (the target has Dead or a fight is on), nothing more happens; otherwise this is not allowed (“b”).",
		`user != nobody ? must_be_alive(user) : []`:                         "If there is a user, apply “Must be alive” to the user.",
		`target.guard == nobody && target.elf ? gain(target, "curse") : []`: "If the target has nothing under “Guard” and the target is marked “Elf”, the target gains Curse.",
		`is_hurt(target) ? [] : lose(target, "bleeding")`:                   "If “is hurt” does not apply to the target, the target loses Bleeding.",
		`user.hp > target.hp ? add(user.hp, -1) : []`:                       "If the user’s HP is above the target’s HP, the user’s HP goes down by 1.",
		`options.gritty ? add(target.hp, 1) : add(target.hp, 2)`:            "Probe The target’s HP goes up by 2.",
		`!options.gritty && target.dead ? say("a") : []`:                    "If the target has Dead, announce “a”.",
		`damage(target, weapon.bow.bonus, true)`:                            "Apply 2 to the target (with “critical” on).",
		`damage(target, target.armor * 5)`:                                  "Apply N to the target, where N is the target’s Armor × 5.",
		`gain(target, "bleeding", "1d4 hours")`:                             "The target gains Bleeding for 1d4 hours.",
		`gain(target, "dead", "until end of {user}'s next turn")`:           "gains Dead until the end of the user’s next turn.",
		`[give(target, "potion", 2), pass("1 day")]`:                        "The target receives 2 × Potion and time moves on by 1 day.",
		`"set(target.hp, count(everyone, .hp > 0))"`:                        "the number of characters whose HP is above 0.",
	} {
		expect(t, handoutOf(t, game+"item \"probe\" {\ndo = "+do+"\n}"), want)
	}
}

func TestColumnsOfAnyName(t *testing.T) {
	expect(t, handoutOf(t, game+`
table "kind" {
  column "soaked_by" { type = "stat" }
  rows = { blunt = { soaked_by = "armor", pierces = false, crushes = true } }
}
action "hit" {
  param "target" { type = "character" }
  param "kind" { type = "kind" }
  rule "a" {
    when = kind.soaked_by != nil && kind.pierces && !kind.crushes
    do   = add(target.hp, target[kind.soaked_by])
  }
  rule "b" { do = kind.soaked_by == "armor" ? stop() : [] }
}`), "If the kind has something under “soaked by”, the kind is marked “pierces”, and the kind is not marked “crushes”:",
		"goes up by the target’s stat named by the kind’s “soaked by”.", "If the kind’s “soaked by” is Armor, nothing more happens.")
}

func TestHiddenThingsStayOffThePage(t *testing.T) {
	rules := load(t, game, `disable = ["stat.tally"]|
condition "lycanthropy" {
  doc    = "Turns at the full moon."
  ruling = "Silver cures it."
  hidden = true
}
override "condition.curse" { hidden = true }
item "fang" { do = gain(target, "lycanthropy") }`)
	for _, write := range []func(*lang.Ruleset) (string, error){HTML, Changes} {
		page, err := write(rules)
		if err != nil {
			t.Fatal(err)
		}
		expect(t, page, "The target gains (something hidden).", "!ycanthropy", "!full moon", "!Silver", "!Curse", "!Tally")
	}
}

func TestWordsEventsAndValuesByName(t *testing.T) {
	expect(t, handoutOf(t, game, `|
override "action.damage" {
  param "height" {
    doc     = "Adds the height."
    default = 0
    words   = "from {height} up"
  }
}
event "rested" { doc = "A night's sleep." }
on "rested" { do = add(self.hp, 1) }
item "bed" { do = [announce(target, "rested"), must_be_alive({ who = user }), damage(target, 1, { height = 2 })] }`),
		"apply N to WHO [critical] [from N up]", "With “from {height} up”: Adds the height.", "A night's sleep.",
		"On the event “rested”, HP goes up by 1.", "The event “rested” happens to the target", "apply “Must be alive” to the user",
		"apply 1 to the target from 2 up")
}

func TestFeaturesAndTheirSteps(t *testing.T) {
	const features = `
event "rested" {}
feature "tough" {
  uses        = 2
  restored_by = ["rested"]
  during "damage" {
    as      = "target"
    after   = "soak"
    when    = amount > 3
    spends  = 1
    offer   = "Shrug it off?"
    unasked = self.hp < 5
    do      = add(amount, -3)
  }
}
feature "spy" {
  hidden = true
  during "damage" { do = say("canary") }
  tactic "snoop" { do = say("canary") }
}
item "medal" { do = target.features.tough ? add(target.features.tough.uses_left, 1) : grant(target, "tough", { uses = 1 }) }`
	expect(t, handoutOf(t, game+features), "Has 2 uses, regained on the event “rested”.",
		"During “Damage”, after “soak”, as the target, if “amount” is above 3, and if the character says yes to “Shrug it off?”, "+
			"at the cost of 1 use: “amount” goes down by 3. With nobody to ask, the answer is yes only if HP is below 5.",
		"If the target has Tough, the target’s Tough uses left goes up by 1; otherwise the target is granted Tough (with uses 1).", "!canary", "!Spy")
	page, err := Changes(load(t, game+features, `|override "feature.tough.during.damage" { do = add(amount, -4) }`))
	if err != nil {
		t.Fatal(err)
	}
	expect(t, page, "Tough changed feature", "goes down by 4.", "Was: During “Damage”", "!Medal")
}

func TestTextStaysText(t *testing.T) {
	const hostile = `</title></style><script>alert(1)</script><img src=x onerror='x'>{{.}}&amp;`
	page := handoutOf(t, game, strings.ReplaceAll(`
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

// inOneFile joins a built-in game and its chapters.
func inOneFile(t *testing.T, game string) string {
	t.Helper()
	heads := regexp.MustCompile(`(?ms)^chapter ".*?^}$|^  chapters += \[.*?\]$`)
	rules, err := lang.Load(game)
	if err != nil {
		t.Fatal(err)
	}
	paths := []string{game + ".hcl"}
	for _, about := range rules.Model().Index { // in the order that they apply
		if about.Kind == "chapter" {
			paths = append(paths, game+"/"+about.Name+".hcl")
		}
	}
	var whole []byte
	for _, path := range paths {
		text, err := fs.ReadFile(rulesets.Files(), path)
		if err != nil {
			t.Fatal(err)
		}
		whole = append(whole, heads.ReplaceAll(text, nil)...)
	}
	return string(whole)
}

// Without their docs, the built-in games put nearly every kind of expression into words.
func TestBuiltInGames(t *testing.T) {
	docs := regexp.MustCompile(`(?m)^\s*doc += ".*"$`)
	links := regexp.MustCompile(`(?:href|src)="#?([^"]*)"`)
	for _, name := range rulesets.Names() {
		source := inOneFile(t, name)
		expect(t, handoutOf(t, docs.ReplaceAllString(source, "")), "!self.", "!target.hp", "!options.", "!&&", "!nobody:", "!not nobody", "!the rules work out")
		page := handoutOf(t, source, "|")
		expect(t, page, "Nothing on this page differs")
		rules := load(t, source).Model()
		speaker := speaker{Ruleset: rules, labels: labelsOf(rules, false)}
		for _, about := range rules.Index {
			isHidden := func(a *model.About) bool {
				return a != nil && a.Source != nil && a.Source.Attributes()["hidden"] == "true"
			}
			if about.Ruling != "" && !isHidden(about) && !isHidden(about.Parent) {
				expect(t, page, "Ruling: "+speaker.withOptions(about.Ruling))
			}
		}
		if strings.Contains(source, "creativecommons.org") {
			expect(t, page, "The material has been changed")
		}
		for _, link := range links.FindAllStringSubmatch(page, -1) {
			if !strings.Contains(page, `id="`+link[1]+`"`) {
				t.Errorf("%s: %s leads off the page", name, link[0])
			}
		}
	}
}

func TestADocIsSetAsideWhenAnActionThatItCallsIsReplaced(t *testing.T) {
	const game = `ruleset "game" {}
pool "hp" {}
action "heal" {
  do = add(target.hp, amount)
  param "target" { type = "character" }
  param "amount" { type = "number" }
}
item "potion" {
  doc = "Gives back 30."
  do  = heal(target, 30)
}`
	expect(t, handoutOf(t, game, `|override "action.heal" { aliases = ["mend"] }`), "Gives back 30")
	expect(t, handoutOf(t, game, `|override "action.heal" { do = add(target.hp, 2 * amount) }`), "!Gives back 30")
}
