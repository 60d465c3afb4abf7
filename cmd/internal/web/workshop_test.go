package web

import (
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/runtime"
)

// A GM who has read nothing makes four house rules by mouse, and the file then plays the same with no browser.
func TestTheWorkshopInABrowser(t *testing.T) {
	party := []string{"add Ana hp 5/60 ac 15", "arm Ana with sword to hit 5 damage 1d8+3 slashing", "group party Ana", "add Ogre as ogre"}
	f := serve(t, "srd5e", party...)
	w := openWindow(t, startBrowser(t), f.gm, 1366, 768)
	w.click("a", "Workshop")
	w.sees("#problems", "No mistakes")
	w.sees("#found", "Items")
	for _, task := range []func(window){strongerPotions, ownWeapon, featOnceATurn, mistakeMended} {
		task(w)
	}

	w.click("button", "In a fight")
	w.click("#sides button", "Forecast")
	w.sees("#chart", "Your side wins")
	w.wait(`document.querySelector("#chart [data-final]")`)
	if _, err := os.Stat(filepath.Join(f.folder, "srd5e_house_rules.hcl")); err == nil || f.hub.table.Commands() != len(party) {
		t.Fatal("the draft has reached the folder or the table before it was adopted")
	}
	w.do(chromedp.Reload())
	w.sees("#changes", "frostbrand")
	w.click("#adopt", "")
	w.sees("#notice", "Adopted")

	path := filepath.Join(f.folder, "srd5e_house_rules.hcl")
	text, err := os.ReadFile(path)
	must(t, err)
	formatted, err := lang.Format(path, text)
	must(t, err)
	if string(formatted) != string(text) {
		t.Errorf("fmt would change:\n%s", text)
	}
	rules, err := lang.Load(path)
	must(t, err)
	prompt := runtime.New(rules, runtime.Options{})
	lines := []string{
		"set Ogre hp 100/100", "dice 10 9 8 7", "use potion on Ana", "expect Ana.hp == 5 + 34",
		"grant fury to Ana", "initiative Ana 20, Ogre 1", "start fight",
		"dice 15 4 5 6", "Ana attacks Ogre with frostbrand", "expect Ogre.hp == 100 - (4 + 5 + 3) - 6",
		"dice 15 1 1", "Ana attacks Ogre with frostbrand", "expect Ogre.hp == 82 - (1 + 1 + 3)",
		"next round", "dice 15 2 3", "Ana attacks Ogre with sword", "expect Ogre.hp == 77 - (2 + 3) - 3",
		"set Ana hp 1", "use salve on Ana", "expect Ana.hp == 1 + 3",
	}
	for _, line := range append(party, lines...) {
		_, err := prompt.Do(context.Background(), line)
		must(t, err)
	}
	f.play(lines...)

	w.click("a", "‹ The table")
	w.wait(`document.readyState == "complete" && document.querySelector("#log")`)
	w.click("#log > li:nth-last-child(2) > details > summary", "why")
	w.click(".why summary", "Step by step")
	time.Sleep(200 * time.Millisecond) // the fold must stay open
	w.click(".why a.indented", "item.salve")
	w.sees("#work h2", "Salve")
	w.click("a", "‹ The table")
	w.wait(`document.readyState == "complete" && document.querySelector("#log")`)
	w.click(".card .name", "Ana")
	w.click("#sheet a", "Fury")
	w.sees("#work h2", "Fury")
}

func strongerPotions(w window) {
	w.click("#words", "")
	w.types("potions")
	w.click("#found a", "Potion of healing")
	w.click("#work input.figure", "")
	w.types("4d10" + kb.Enter)
	w.sees("#changes", "Heals 4d10.")
	w.click("button", "Try it")
	w.sees("#tried td:first-child", "2d4")
	w.sees("#tried td:last-child", "4d10")
	w.click("button", "Keep as a test")
	w.sees("#notice", "Kept as the test")
}

func ownWeapon(w window) {
	w.click(".makers a", "weapon")
	w.enters("name", "Frostbrand")
	w.enters("cell-to_hit", "+7")
	w.enters("cell-damage", "2d6+3")
	w.enters("cell-type", "cold")
	w.click("#work button", "Add it")
	w.sees("#work th", "frostbrand")
	w.sees("#tried td:last-child", "with frostbrand")
}

func featOnceATurn(w window) {
	w.click(".makers a", "feature")
	w.sees("#work h2", "A new feature")
	w.enters("name", "Fury")
	w.enters("more", "1d6")
	w.click("#work label", "once a turn")
	w.click("#work button", "Add it")
	w.sees("#work h2", "Fury")
	w.sees("#tried", "grant fury to Ana")
}

func mistakeMended(w window) {
	w.click("#text", "")
	w.do(chromedp.KeyEvent(kb.End, chromedp.KeyModifiers(2)))
	w.types("\nitem \"salve\" { do = hael(targ")
	w.sees("#offers", "target")
	w.types(kb.Tab + ", 3) }")
	w.sees("#problems", "hael")
	w.wait(`document.querySelector("#marks .error")?.textContent === "hael" && document.querySelector("#adopt").disabled`)
	w.click("#problems button", "Change to heal")
	w.sees("#problems", "No mistakes")
}

// enters types in a field of the workshop's form.
func (w window) enters(name, keys string) {
	w.t.Helper()
	if strings.HasSuffix(name, "type") { // a list, which a click would open
		w.do(chromedp.Focus(`#work [name="` + name + `"]`))
	} else {
		w.click(`#work [name="`+name+`"]`, "")
	}
	w.types(keys)
}

// draft has the workshop make an edit of its usual file, and gives what it says if it refuses.
func (f *fixture) draft(how string, values url.Values) (refusal string) {
	f.t.Helper()
	var state struct{ Revision string }
	_, text := f.request("POST", f.gm+"workshop/edit/look?"+values.Encode(), "")
	must(f.t, json.Unmarshal([]byte(text), &state))
	values.Set("revision", state.Revision)
	status, text := f.request("POST", f.gm+"workshop/edit/"+how+"?"+values.Encode(), "")
	if status == http.StatusOK {
		return ""
	}
	return text
}

func TestAdoptingIsUndoneForGood(t *testing.T) {
	f := serve(t, "ffviii", "save friday.campaign", "add Zell hp 1/200")
	heals := func(amount string) {
		t.Helper()
		f.hub.mu.Lock()
		defer f.hub.mu.Unlock()
		if edited := f.hub.table.RulesEdited(); edited != nil {
			t.Errorf("%v is not as the table has it", edited)
		}
		reply, err := f.hub.table.Do(t.Context(), "what if use potion on Zell")
		must(t, err)
		contains(t, reply.Text, "HP 1 → "+amount)
	}
	for _, amount := range []string{"10", "20"} {
		text := "ruleset \"mine\" { extends = \"ffviii\" }\noverride \"item.potion\" { do = heal(target, " + amount + ") }\n"
		if refusal := f.draft("type", url.Values{"text": {text}}) + f.draft("adopt", url.Values{}); refusal != "" {
			t.Fatal(refusal)
		}
	}
	heals("21")
	f.play("undo")
	heals("11")
	f = f.restart("friday.campaign")
	heals("11")
	contains(t, f.get(f.gm+"workshop/changes"), "20")
	f.play("redo")
	heals("21")
	f.play("undo 2")
	heals("31")
}

func TestUndoingSeveralAdoptionsPutsEveryFileBack(t *testing.T) {
	f := serve(t, "ffviii")
	for _, amount := range []string{"10", "20"} {
		for _, name := range []string{"herb", "root"} {
			text := "ruleset \"" + name + "\" { extends = \"ffviii\" }\nitem \"" + name + "\" { do = heal(target, " + amount + ") }\n"
			file := []string{name + ".hcl"}
			if refusal := f.draft("type", url.Values{"file": file, "text": {text}}) + f.draft("adopt", url.Values{"file": file}); refusal != "" {
				t.Fatal(refusal)
			}
		}
	}
	f.play("undo 2")
	for _, name := range []string{"herb.hcl", "root.hcl"} {
		text, err := os.ReadFile(filepath.Join(f.folder, name))
		must(t, err)
		contains(t, string(text), "heal(target, 10)")
	}
}

func TestAnItemThatOnlyJoinsAnActionCanBeEquipped(t *testing.T) {
	f := serve(t, "srd5e", "add Ana")
	if refusal := f.draft("make", url.Values{"kind": {"item"}, "name": {"cloak"}, "less": {"2"}}) + f.draft("adopt", url.Values{}); refusal != "" {
		t.Fatal(refusal)
	}
	f.play("give cloak to Ana", "give potion to Ana", "give 3 \"shells\" to Ana")
	page := f.get(f.gm + "panel?who=Ana")
	contains(t, page, "equips cloak")
	lacks(t, page, "equips potion", "equips shells")
}

// One GM downloads a house rule with the one that it builds on, and another uploads and adopts that.
func TestSharingAHouseRuleInABrowser(t *testing.T) {
	f, other, downloads := serve(t, "ffviii"), serve(t, "ffviii", "add Zell hp 1/200"), t.TempDir()
	f.write("herbs.hcl", "ruleset \"herbs\" { extends = \"ffviii\" }\nitem \"herb\" { do = heal(target, 3) }\n")
	f.play("rules herbs.hcl")
	w := openWindow(t, startBrowser(t), f.gm+"workshop/#item.herb", 1366, 768)
	w.savesDownloadsIn(downloads)
	w.click("#work input.figure", "")
	w.types("7" + kb.Enter)
	w.sees("#changes", "7")
	w.click("#file a", "Download")
	bundle := filepath.Join(downloads, "ffviii_house_rules.zip")
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if _, err := os.Stat(bundle); err == nil {
			break
		}
	}

	f.write("notes.hcl", "Dear diary")
	w.do(chromedp.Navigate(other.gm + "workshop/"))
	w.sees("#problems", "No mistakes")
	w.do(chromedp.SetUploadFiles(chromedp.CSS("#upload"), []string{filepath.Join(f.folder, "notes.hcl")}))
	w.sees("#notice", "is not a house rule")
	w.wait(`document.querySelector("#upload").value === ""`)
	w.do(chromedp.SetUploadFiles(chromedp.CSS("#upload"), []string{bundle}))
	w.sees("#changes", "Herb")
	w.click("#adopt", "")
	w.sees("#notice", "Adopted")
	other.play("use herb on Zell", "expect Zell.hp == 8")
}

func TestTheWorkshopStaysInTheFolderAndFromThePlayers(t *testing.T) {
	f := serve(t, "ffviii")
	outside := filepath.Join(filepath.Dir(f.folder), "outside.hcl")
	must(t, os.WriteFile(outside, []byte(`ruleset "canary" { extends = "ffviii" }`), 0o600))
	must(t, os.Symlink(outside, filepath.Join(f.folder, "link.hcl")))
	for _, name := range []string{"../outside.hcl", outside, "link.hcl", "friday.campaign"} {
		if status, text := f.request("POST", f.gm+"workshop/edit/look?file="+url.QueryEscape(name), ""); status == http.StatusOK {
			t.Errorf("%s was opened: %s", name, text)
		}
	}
	f.draft("type", url.Values{"text": {`ruleset "mine" { extends = "../outside.hcl" }`}})
	contains(t, f.draft("adopt", url.Values{}), "what is marked")
	for _, path := range []string{"workshop/edit/look", "workshop/upload", "do?form=house&name=ffviii:katana&ticked=true"} {
		_, text := f.request("POST", f.players+path, "")
		if strings.Contains(text, "revision") || len(f.hub.table.Ruleset().Model().Layers) > 1 {
			t.Errorf("a player reached %s: %s", path, text)
		}
	}
}

func TestTheShelfIsTickBoxes(t *testing.T) {
	f := serve(t, "srd5e", "add Ana")
	w := openWindow(t, startBrowser(t), f.gm, 1366, 768)
	w.click("#rules", "")
	w.click(".house-rules label", "Flanking")
	w.sees(".house-rules .setting", "What flanking adds")
	w.sees("#log", "flanking")
	w.click(".house-rules label", "Minions")
	w.sees("#log", "minions")
	f.expect("options.flanking_bonus == 2")
	w.click(".house-rules label", "Flanking")
	w.wait(`document.querySelectorAll("#log .said").length == 4`)
	if layers := f.hub.table.Ruleset().Model().Layers; len(layers) != 2 || layers[1].Source != "srd5e:minions" {
		t.Errorf("the table plays by %v", layers)
	}
}
