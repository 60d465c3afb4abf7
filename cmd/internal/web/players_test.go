package web

import (
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"testing"
)

func (f *fixture) propose(who, line string) outcome {
	f.t.Helper()
	return f.post(f.players+"do?as="+who, url.Values{"line": {line}})
}

// verdicts gives what a player is told of their proposals, newest first.
func (f *fixture) verdicts(who string) string {
	var all []string
	for _, match := range regexp.MustCompile(`id="proposal:\d+" class="(\w+)"`).FindAllStringSubmatch(f.get(f.players+"?as="+who), -1) {
		all = append(all, match[1])
	}
	return strings.Join(all, " ")
}

func (f *fixture) hasVerdicts(who, want string) {
	f.t.Helper()
	if got := f.verdicts(who); got != want {
		f.t.Errorf("%s is told %q, want %q", who, got, want)
	}
}

func TestAProposalIsPlayedAsItsSender(t *testing.T) {
	f := serve(t, "ffviii", "add Ana hp 1/90 weapon sword av 5; add Bo hp 1/90; give 2 potion to all; group party all",
		"add Gull; secretly add Ghost weapon knife av 5; secretly add Gull 2", "initiative Ghost 9, Bo 8", "start fight")
	for i, c := range []struct{ typed, want string }{
		{"drinks potion", "Ana drinks potion"},
		{"use potion on Bo", "Ana uses potion on Bo"},
		{"I attack G", "Ana attacks Gull"},
		{"apply 1 to Gull *", "apply 1 to Gull"},
	} {
		if got := f.propose("Ana", c.typed); got.Line != c.want {
			t.Errorf("%s became %q %s, want %q", c.typed, got.Line, got.Error, c.want)
		}
		f.submit(fmt.Sprint("accept/", i+1), "")
	}
	f.expect("carried(Ana, 'potion') == 0 && carried(Bo, 'potion') == 2")
}

func TestWhatNamesSomeoneHiddenIsOnlyWords(t *testing.T) {
	f := serve(t, "nova", "add Ana; group party Ana; secretly add Ghost")
	for i, line := range []string{"apply 1 to Ghost", "force remove Ana", "undo", "I climb the wall; remove Ana"} {
		if o := f.propose("Ana", line); o.Error != "" {
			f.post(f.players+"do?as=Ana", url.Values{wordsField: {o.Words}})
		}
		contains(t, f.get(f.gm), "says “"+line)
		f.submit(fmt.Sprint("accept/", i+1), "")
	}
	f.expect("Ghost.health == 3 && Ana.health == 3")
}

func TestALateEndOfTurnLapses(t *testing.T) {
	f := serve(t, "nova", "add Ana; add Bo; group party all; add Ogre", "start fight")
	turn := f.attribute(f.players+"?as=Ana", `data-turn="(.*?)"`)
	f.propose("Bo", "end turn")
	f.propose("Ana", "end turn")
	f.propose("Ana", "next")
	f.submit("accept/2", "")
	contains(t, f.post(f.gm+"accept/3", nil).Error, "lapsed")
	contains(t, f.post(f.gm+"do", url.Values{"click": {"next turn"}, turnField: {turn}}).Error, "ended already")
	contains(t, f.get(f.gm), "Bo’s turn")
	f.play("next round")
	f.post(f.players+"do?as=Ana", url.Values{"click": {"end turn"}, turnField: {turn}})
	f.hasVerdicts("Ana", "lapsed lapsed accepted")
	f.hasVerdicts("Bo", "lapsed")
}

func TestALateAnswerLapses(t *testing.T) {
	f := serve(t, "fate", "add Ana; group party Ana", "apply 1 to Ana", "apply 1 to Ana")
	const action = `data-post="(\w+\?form=answer.*?)"`
	gms, players := f.attribute(f.gm, action), f.attribute(f.players+"?as=Ana", action)
	f.submit(gms, "the-offer=box+1")
	contains(t, f.post(f.gm+gms, url.Values{"the-offer": {"box 2"}}).Error, "lapsed")
	contains(t, f.post(f.players+players+"&as=Ana", url.Values{"the-offer": {"box 2"}}).Error, "lapsed")
	f.propose("Ana", "choose box 2")
	f.post(f.gm+"accept/1", nil)
	if o := f.post(f.players+f.attribute(f.players+"?as=Ana", action)+"&as=Ana", url.Values{"the-offer": {"box 2"}}); o.Error != "" {
		t.Errorf("the second question is not there to answer: %s", o.Error)
	}
}

func TestAHiddenFightersTurnIsNoPlayers(t *testing.T) {
	f := serve(t, "nova", "add Ana; group party Ana; secretly add Ghost", "start fight")
	contains(t, f.get(f.players+"?as=Ana"), "It is your turn")
	f.play("next turn")
	lacks(t, f.get(f.players+"?as=Ana"), "your turn", "Ana’s turn", "Ghost")
}

func TestTrustedPlayersActOnTheirOwnTurn(t *testing.T) {
	f := serve(t, "ffviii", "add Ana hp 1/90; add Bo hp 1/90; give potion to all; group party all", "start fight")
	f.submit("trust", "trusted=true")
	f.propose("Bo", "drinks potion")
	f.propose("Ana", "drinks potion")
	f.hasVerdicts("Ana", "accepted")
	f.play("undo")
	f.hasVerdicts("Ana", "undone")
	f.play("redo")
	f.hasVerdicts("Ana", "accepted")
	for i, line := range []string{"Bo drinks potion", "set Ana hp 90", "Ana rests for 1 day", "drinks potion", "end turn; end turn", "end turn; Ana reloads"} {
		f.propose("Ana", line)
		if !strings.HasPrefix(f.verdicts("Ana"), "waiting") {
			t.Errorf("%s did not wait for the GM", line)
		}
		f.submit(fmt.Sprint("decline/", i+3), "")
	}
	f.propose("Ana", "end turn")
	f.hasVerdicts("Ana", "accepted declined declined")
	f.hasVerdicts("Bo", "waiting")
	contains(t, f.get(f.gm), "Bo’s turn")
	f.expect("Bo.hp == 1 && Ana.hp > 1 && Ana.hp < 90")
}

func TestARefusedProposalCanBeForced(t *testing.T) {
	f := serve(t, "ffviii", "add Ana hp 5", "add Bo", "group party all", "inflict dead on Ana")
	f.propose("Bo", "heal Ana 1")
	f.play(f.post(f.gm+"accept/1", nil).Force)
	f.propose("Bo", "roll 1d1+6")
	f.submit("accept/2", "")
	contains(t, f.post(f.gm+"accept/2", nil).Error, "already")
	contains(t, f.get(f.players+"?as=Bo"), "= 7")
	f.hasVerdicts("Bo", "accepted accepted")
}

func TestAPlayerGetsSuggestionsAndCompletions(t *testing.T) {
	f := serve(t, "srd5e", "add Ana as veteran; group party Ana; add Goblin as goblin; secretly add Goblin King as troll")
	contains(t, fmt.Sprint(f.propose("Ana", "atack goblin with shortsword").Suggestions), "attacks Goblin with shortsword")
	completions := f.get(f.players+"complete?as=Ana&line=attacks+G") + f.get(f.players+"complete?as=Ana&line=Ana+attacks+Goblin+with+")
	contains(t, completions, "attacks Goblin", "longsword")
	lacks(t, completions, "King", "claw", "scimitar")
}

func TestARenamedCharacterKeepsItsPhone(t *testing.T) {
	f := serve(t, "nova", "add Ana; group party Ana")
	phone := f.watch(f.players + "events?as=Ana")
	phone.until(`data-playing=\"Ana`)
	f.propose("Ana", "roll d6")
	f.play("rename Ana to Queen")
	phone.until(`data-playing=\"Queen`)
	f.hasVerdicts("Queen", "waiting")
}

func TestWhatTheRulesHideIsInNoPageOfThePlayers(t *testing.T) {
	f := serve(t, "srd5e", "add Ana; group party Ana")
	f.write("strahd.hcl", `ruleset "strahd" { extends = "srd5e" }
condition "doomed" {
  doc    = "A canary."
  ruling = "Another canary."
  hidden = true
}
action "hex" {
  phrases = ["{witch} hexes {target} with {curse}"]
  param "witch" { type = "character" }
  param "target" { type = "character" }
  param "curse" { type = "condition" }
  do = gain(target, curse)
}`)
	f.play("rules strahd.hcl", "inflict doomed on Ana")
	contains(t, f.get(f.gm+"dialog?form=action&name=hex"), "doomed")
	seen := fmt.Sprint(f.propose("Ana", "hexes Ana with domed"))
	for _, path := range []string{"?as=Ana", "handout", "dialog?as=Ana&form=actions", "dialog?as=Ana&form=action&name=hex", "complete?as=Ana&line=Ana+hexes+Ana+with+"} {
		seen += f.get(f.players + path)
	}
	contains(t, seen, "poisoned")
	lacks(t, seen, "doomed", "canary", "strahd")
}

const knacks = `ruleset "knacks" { defeated = self.hp <= 0 }
pool "hp" { default = 20 }
stat "power" { default = 1 }
action "strike" {
  phrases = ["{attacker} strikes {target}"]
  param "attacker" { type = "character" }
  param "target" { type = "character" }
  let "total" { value = attacker.power }
  rule "wound" { do = add(target.hp, -3) }
}
feature "parry" {
  uses = 2
  during "strike" {
    as     = "target"
    before = "wound"
    spends = 1
    offer  = "{attacker} has {total}, or {attacker.power}. Does {self} parry?"
    do     = add(self.hp, 3)
  }
}
feature "breath" {
  uses = 1
  do   = add(target.hp, -5)
}
feature "second_wind" {
  uses = 1
  do   = add(self.hp, 2)
  param "mark" { default = 0 }
}
feature "canary_curse" {
  hidden = true
  modify "power" { by = 0 }
}`

func knackTable(t *testing.T) *fixture {
	t.Helper()
	f := serve(t, "nova")
	f.write("knacks.hcl", knacks)
	f.play("rules knacks.hcl", "add Ana hp 10/20; add Bo; group party all; add Ogre power 77001; secretly add Canary power 77002",
		"grant parry to all; grant breath to Ana; grant second wind to Ana with mark 77003; grant canary curse to Ana")
	return f
}

func TestADecisionGoesToItsPlayerAndGivesNothingAway(t *testing.T) {
	f := knackTable(t)
	const action = `data-post="(\w+\?form=answer.*?)"`
	for attacker, want := range map[string]string{"Ogre": "Ogre has …, or … Does Ana parry?", "Canary": "someone has …, or … Does Ana parry?"} {
		f.play(attacker + " strikes Ana")
		contains(t, f.get(f.gm), attacker+" strikes Ana</code> waits", "has 7700", `value="always"`)
		phone := f.get(f.players + "?as=Ana")
		contains(t, strings.ToLower(phone), strings.ToLower(want), "parry")
		f.checkSecrets("asked", phone)
		lacks(t, f.get(f.players+"?as=Bo"), "parry?")
		answer := f.attribute(f.players+"?as=Ana", action)
		contains(t, f.post(f.players+answer+"&as=Bo", url.Values{"the-offer": {"no"}}).Error, "lapsed")
		f.checkSecrets("answering", fmt.Sprint(f.post(f.players+answer+"&as=Ana", url.Values{"the-offer": {"yes"}})))
		f.checkSecrets("answered", f.get(f.players+"?as=Ana"))
	}
	f.expect("Ana.features.parry.uses_left == 0 && Ana.hp == 10")
}

func TestAProposalThatWaitsIsUndoneIfItIsDropped(t *testing.T) {
	f := knackTable(t)
	f.propose("Ana", "strikes Ogre")
	f.submit("accept/1", "")
	lacks(t, f.get(f.players+"?as=Ana"), "parry?")
	f.hasVerdicts("Ana", "accepted")
	f.play("undo")
	f.hasVerdicts("Ana", "undone")
	f.propose("Ana", "strikes Ogre")
	f.submit("accept/2", "")
	f.submit(f.attribute(f.gm, `data-post="(do\?form=answer.*?)"`), "the-offer=no")
	f.hasVerdicts("Ana", "accepted undone")
	f.play("undo")
	f.hasVerdicts("Ana", "undone undone")
	f.play("redo")
	f.hasVerdicts("Ana", "accepted undone")
	f.expect("Ogre.hp == 17")
}

func TestFeaturesAreButtonsOnTheSheet(t *testing.T) {
	f := knackTable(t)
	f.submit("do"+f.attribute(f.gm+"panel?who=Ana", `data-dialog="dialog([^"]*)"><b>Second wind`), "")
	contains(t, f.get(f.gm+"panel?who=Ana"), `Second wind</b> <span class="uses">0/1`, "mark 77003")
	f.submit("do?form=uses&name=second_wind&who=Ana", "left=1")
	f.submit("do?form=grant&name=breath", "who=Bo")
	breath := f.attribute(f.players+"?as=Bo", `data-dialog="dialog([^"]*)"><b>Breath`)
	f.checkSecrets("a feature's form", f.get(f.players+"dialog"+breath+"&as=Bo")+f.get(f.players+"complete?as=Ana&line=Ana+uses+"))
	f.post(f.players+"do"+breath+"&as=Bo", url.Values{"who": {`"Ogre"`}})
	f.submit("accept/1", "")
	f.expect("Ogre.hp == 15 && Ana.hp == 12 && Ana.features.second_wind.uses_left == 1 && Bo.features.breath.uses_left == 0")
}

func TestAPublicQuestionHasItsNumbersButNoHiddenName(t *testing.T) {
	f := knackTable(t)
	f.write("knacks.hcl", strings.Replace(knacks, "spends = 1", "public = true", 1))
	f.play("reload", "set Canary power 4", "Canary strikes Ana")
	phone := f.get(f.players + "?as=Ana")
	contains(t, phone, "someone has 4, or 4. Does Ana parry?")
	f.checkSecrets("asked", phone)
}
