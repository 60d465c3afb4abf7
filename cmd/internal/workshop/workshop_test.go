package workshop

import (
	"bytes"
	"encoding/json"
	"html"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/houserule-dev/houserule/cmd/internal/fence"
	"github.com/houserule-dev/houserule/cmd/internal/ruletest"
	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/rulesets"
	"github.com/houserule-dev/houserule/runtime"
)

// A gm is someone at a workshop's page, with a table and a folder of their own.
type gm struct {
	testing.TB
	state
	folder  string
	table   *runtime.Table
	handler http.Handler
}

func sitDown(tb testing.TB, game string, lines ...string) *gm {
	tb.Helper()
	g := &gm{TB: tb, folder: tb.TempDir()}
	rules, err := lang.Load(game)
	g.must(err)
	g.table = runtime.New(rules, runtime.Options{Seed: 1, Folder: g.folder})
	g.handler = New(Host{
		Fence: &fence.Fence{Folder: g.folder}, Lock: &sync.Mutex{}, Table: func() *runtime.Table { return g.table },
		Play: func(line string) (runtime.Reply, error) { return g.table.Do(tb.Context(), line) },
	}).Handler()
	g.play(lines...)
	g.does("look")
	return g
}

func (g *gm) must(err error) {
	g.Helper()
	if err != nil {
		g.Fatal(err)
	}
}

func (g *gm) play(lines ...string) {
	g.Helper()
	for _, line := range lines {
		_, err := g.table.Do(g.Context(), line)
		g.must(err)
	}
}

func (g *gm) write(name, text string) {
	g.must(os.WriteFile(filepath.Join(g.folder, name), []byte(text), 0o600))
}

func (g *gm) read(name string) string {
	data, _ := os.ReadFile(filepath.Join(g.folder, name))
	return string(data)
}

// ask takes names and values in turn.
func (g *gm) ask(method, path string, pairs ...string) (text string, ok bool) {
	values := url.Values{"file": {g.File}, "revision": {g.Revision}}
	for pair := range slices.Chunk(pairs, 2) {
		values.Add(pair[0], pair[1])
	}
	w := httptest.NewRecorder()
	g.handler.ServeHTTP(w, httptest.NewRequestWithContext(g.Context(), method, "/"+path+"?"+values.Encode(), http.NoBody))
	return w.Body.String(), w.Code == http.StatusOK
}

func (g *gm) sees(path string, pairs ...string) string {
	g.Helper()
	text, ok := g.ask(map[bool]string{true: "POST", false: "GET"}[path == "try"], path, pairs...)
	if !ok {
		g.Fatalf("%s %v: %s", path, pairs, text)
	}
	return text
}

func (g *gm) does(how string, pairs ...string) {
	g.Helper()
	text, ok := g.ask("POST", "edit/"+how, pairs...)
	if !ok {
		g.Fatalf("%s %v: %s\n%s", how, pairs, text, g.Text)
	}
	g.must(json.Unmarshal([]byte(text), &g.state))
}

func (g *gm) cannot(why, how string, pairs ...string) {
	g.Helper()
	text, ok := g.ask("POST", "edit/"+how, pairs...)
	if ok || !strings.Contains(text, why) {
		g.Fatalf("%s %v should be refused with %q: %s", how, pairs, why, text)
	}
}

// holds takes a text that starts with ! as one that must not be there.
func (g *gm) holds(text string, wanted ...string) {
	g.Helper()
	for _, want := range wanted {
		unwanted, isUnwanted := strings.CutPrefix(want, "!")
		if strings.Contains(html.UnescapeString(text), unwanted) == isUnwanted {
			g.Errorf("wanted %q of:\n%.4000s", want, text)
		}
	}
}

var figureInput = regexp.MustCompile(`<input class="figure" value="([^"]*)"[^>]*data-change="figure\?([^"]*)"`)

// retypes changes the first figure on a rule's page that reads as given.
func (g *gm) retypes(address, old, typed string) {
	g.Helper()
	page := g.sees("rule", "address", address)
	for _, match := range figureInput.FindAllStringSubmatch(page, -1) {
		if html.UnescapeString(match[1]) == old {
			query, _ := url.ParseQuery(html.UnescapeString(match[2]))
			g.does("figure", "address", query.Get("address"), "at", query.Get("at"), "value", typed)
			return
		}
	}
	g.Fatalf("there is no %s to change in:\n%s", old, page)
}

func TestEditsKeepWhatWasWrittenByHand(t *testing.T) {
	g := sitDown(t, "ffviii", "add Zell hp 1/200 strength 5", "add Grat hp 100 toughness 0")
	const byHand = "# Friday's rules\nruleset \"mine\" { extends = \"ffviii\" } # not the book's\n\n" +
		"item \"tonic\" {\n  # brewed by Zell\n  do = heal(target, 12) # was 10\n}\n"
	g.does("type", "text", byHand)
	g.retypes("item.potion", "30", "4d10")
	g.retypes("item.tonic", "12", "15")
	g.retypes("item.tonic", "15", "16")
	g.does("value", "address", "table.weapon", "row", "gunblade", "column", "1", "value", "9")
	g.does("value", "address", "table.weapon", "row", "gunblade", "column", "0", "value", "spirit")
	g.does("value", "address", "option.death_at", "value", "−30")
	g.does("switch", "address", "threshold.scarring")
	g.does("switch", "address", "item.phoenix_pinion")
	g.does("switch", "address", "item.tonic")
	g.does("switch", "address", "item.tonic")
	g.does("switch", "address", "item.phoenix_pinion")
	g.cannot("needs this one", "switch", "address", "action.damage")
	g.cannot("would not work", "value", "address", "table.weapon", "row", "gunblade", "column", "1", "value", "lots")
	g.holds(g.Text, "# Friday's rules", "# not the book's", "# brewed by Zell", "heal(target, 16) # was 10", `disable = ["threshold.scarring"]`,
		`gunblade = { bonus = 9, uses = "spirit" }`, "death_at = -30", `dose(target, roll("4d10"), 30)`, "!Heals 30")
	g.holds(g.sees("changes"), "Scarring", "Tonic", "4d10", "(was 5)")
	g.holds(g.sees("rule", "address", "threshold.scarring"), "is switched off", "Switch on")
	g.holds(g.sees("tests"), "now fails", "potion, on the living and the undead")
	g.play("use potion on Zell", "expect Zell.hp == 31")
	g.does("adopt")
	g.play("dice 1 2 3 4", "use potion on Zell", "expect Zell.hp == 41", "use tonic on Zell", "expect Zell.hp == 57")
	formatted, err := lang.Format(g.File, []byte(g.read(g.File)))
	g.must(err)
	if string(formatted) != g.Text {
		t.Errorf("the file is not the draft as fmt has it:\n%s", g.read(g.File))
	}
	g.does("revert", "address", "item.potion")
	g.holds(g.Text, "!item.potion", "# was 10")
}

// A figure of some pages of every game can be changed, and is then in its place.
func TestFiguresChangeWhereTheyStand(t *testing.T) {
	for _, game := range rulesets.Names() {
		g := sitDown(t, game)
		addresses := regexp.MustCompile(`href="#([^"]*)"`).FindAllStringSubmatch(g.sees("search"), -1)
		for i := 0; i < len(addresses); i += 1 + len(addresses)/pagesPerGame {
			page := g.sees("rule", "address", addresses[i][1])
			g.holds(page, "!\x00", "!\ufffd")
			for _, match := range figureInput.FindAllStringSubmatch(page, 1) {
				old := html.UnescapeString(match[1])
				typed := regexp.MustCompile(`^-?\d+`).ReplaceAllString(old, "${0}1")
				query, _ := url.ParseQuery(html.UnescapeString(match[2]))
				text, ok := g.ask("POST", "edit/figure", "address", query.Get("address"), "at", query.Get("at"), "value", typed)
				if !ok {
					t.Fatal(game, addresses[i][1], typed, text)
				}
				g.does("look")
				g.holds(g.sees("rule", "address", addresses[i][1]), `value="`+typed+`"`)
				g.does("discard")
			}
		}
	}
}

const pagesPerGame = 8

func TestTheFormsWorkInEveryGame(t *testing.T) {
	for _, game := range rulesets.Names() {
		g := sitDown(t, game)
		for _, kind := range []string{"item", "feature", "condition", "template"} {
			page := g.sees("form", "kind", kind)
			pairs := []string{"kind", kind, "name", "Ælf's ${" + kind + "}", "doc", `Says "hello" {to} %{all}.`}
			for _, match := range regexp.MustCompile(`name="(heals|harms|more|less|by|bleeds|mends|once|stat-\w+)"( value="" placeholder=""| placeholder| value="true")`).FindAllStringSubmatch(page, -1) {
				pairs = append(pairs, match[1], "2")
			}
			for _, match := range regexp.MustCompile(`<select name="(stat|inflicts|cures)"><option value=""></option><option value="(\w+)"`).FindAllStringSubmatch(page, -1) {
				pairs = append(pairs, match[1], match[2])
			}
			g.does("make", pairs...)
			g.holds(g.sees("rule", "address", g.Opens), `Says "hello" {to} %{all}.`)
			g.holds(g.Regions[1], "No mistakes")
		}
		g.does("adopt")
	}
}

func TestOnceATurnInAGameWithNoRuleForIt(t *testing.T) {
	g := sitDown(t, "ffviii", "add Zell", "add Grat hp 100 toughness 0")
	g.does("make", "kind", "feature", "name", "Fury", "more", "3", "once", "true")
	g.does("adopt")
	const hit = "apply 10 to Grat from Zell"
	g.play("grant fury to Zell", hit, hit, "expect Grat.hp == 74", "initiative Zell 9, Grat 1", "start fight",
		hit, hit, "expect Grat.hp == 51", "next round", hit, "expect Grat.hp == 38")
}

func TestMonstersAndTheirForecast(t *testing.T) {
	g := sitDown(t, "srd5e", "add Ana hp 30 ac 14", "arm Ana with sword to hit 5 damage 1d8+3 slashing")
	g.cannot("Armor Class", "paste", "text", "Dear diary")
	g.does("paste", "text", "Bog Hound\nMedium beast, unaligned\nArmor Class 13\nHit Points 22 (4d8 + 4)\nSpeed 40 ft.\nSTR DEX CON INT WIS CHA\n"+
		"14 (+2) 12 (+1) 12 (+1) 3 (-4) 12 (+1) 6 (-2)\nChallenge 1 (200 XP)\nActions\n"+
		"Bite. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 9 (2d6 + 2) piercing damage.")
	g.holds(g.sees("rule", "address", g.Opens), "Bog hound", `value="2d6+2"`)
	g.does("make", "kind", "template", "name", "Mud Man", "stat-hp", "2d8", "stat-ac", "9", "stat-monster", "true", "row", "slam", "cell-to_hit", "+3", "cell-damage", "1d6")
	g.does("adopt")
	g.play("add Rex as bog hound", "expect Rex.ac == 13 && Rex.hp == 22", "dice 3 4", "add Mud as mud man", "expect Mud.hp == 7 && Mud.attacks[0].to_hit == 3")
	g.retypes("template.bog_hound", "2d6+2", "9d6")
	stream := g.sees("forecast", "ours", "Ana", "template", "bog_hound")
	last := stream[strings.LastIndex(stream, "<figure"):]
	g.holds(last, "data-final", "The difference is real", "changes by -")
	if strings.Count(stream, "<figure") < 3 {
		t.Errorf("the chart did not sharpen:\n%s", stream)
	}
}

func TestATryIsKeptAsATestThatPasses(t *testing.T) {
	party := []string{"add Ana as rogue level 5", "add Bo hp 12/30 ac 9", `arm Bo with "old axe" to hit 4 damage 1d12+1 slashing`, "add 2 Orc as orc", "inflict prone on Orc 2", "give 2 potions to Bo"}
	for _, lines := range []string{"Bo uses potion", "Bo attacks Orc 2\nAna attacks Orc 1 with advantage", "Orc 1 attacks Bo\napply 500 to Bo\nheal Bo for 1"} {
		for _, fight := range [][]string{nil, {"initiative Ana 20, Bo 10, Orc 1 5, Orc 2 4", "start fight", "next turn"}} {
			g := sitDown(t, "srd5e", append(party, fight...)...)
			g.retypes("item.potion_of_healing", "2d4+2", "2d4+9")
			before := g.table.Commands()
			page := g.sees("try", "lines", lines, "seed", "3")
			if g.table.Commands() != before {
				t.Fatalf("%q reached the table", lines)
			}
			g.holds(page, map[bool]string{true: "differs", false: "!differs"}[lines == "Bo uses potion"])
			g.does("keep", "lines", lines, "seed", "3")
			g.holds(g.Text, "expect ")
			g.does("adopt")
			if result := ruletest.Run(t.Context(), g.table.Ruleset(), g.table.Ruleset().Model().Tests[0]); !result.OK {
				t.Errorf("%+v\n%s", result.Failure, g.Text)
			}
		}
	}
}

func TestAFileThatChangedOnDiskIsNeverOverwritten(t *testing.T) {
	g := sitDown(t, "ffviii")
	g.retypes("item.potion", "30", "10")
	g.does("adopt")
	g.retypes("item.high_potion", "80", "40")
	edited := "# by hand\n" + g.read(g.File)
	g.write(g.File, edited)
	g.cannot("changed on the disk", "adopt")
	if g.read(g.File) != edited {
		t.Fatal("it was overwritten")
	}
	g.does("merge")
	g.does("adopt")
	g.holds(g.read(g.File), "# by hand", "dose(target, 10, 30)", "dose(target, 40, 80)")

	stale := g.Revision
	g.does("type", "text", g.Text+"# from one tab\n")
	g.Revision = stale
	g.cannot("another tab", "type", "text", "from the other")
	g.does("look")
	g.holds(g.Text, "# from one tab")

	g.File = "fresh.hcl"
	g.does("look")
	g.does("type", "text", "")
	g.does("type", "text", "r")
	g.does("discard")
	if g.read(".fresh.hcl.draft")+g.read("fresh.hcl") != "" {
		t.Error("a discarded draft has left a file")
	}
}

func TestTwoRulesThatDisagreeAreSettledByChoosing(t *testing.T) {
	const small, large = `override "item.potion" { do = heal(target, 5) }`, `override "item.potion" { do = heal(target, 50) }`
	const weak, strong = `item "tonic" { do = heal(target, 5) }`, `item "tonic" { do = heal(target, 50) }`
	file := func(name, head, body string) string {
		return "ruleset \"" + name + "\" {\n extends = \"ffviii\"\n" + head + "\n}\n" + body + "\n"
	}
	for _, c := range []struct {
		first, second, item string
		healed              [2]string // if each wins
	}{
		{file("a", "", small), file("b", "", large), "potion", [2]string{"5", "50"}},
		{file("a", "", weak), file("b", "", strong), "tonic", [2]string{"5", "50"}},
		{file("a", `disable = ["item.phoenix_pinion"]`, ""), file("b", "", strings.Replace(large, "potion", "phoenix_pinion", 1)), "phoenix pinion", [2]string{"", "50"}},
	} {
		for i := range 6 { // the draft is the second, or the first, or a third
			g, choice := sitDown(t, "ffviii", "add Zell hp 1/200"), i%2
			g.write("a.hcl", c.first)
			g.write("b.hcl", c.second)
			inForce, draft := [3]string{"a.hcl", "b.hcl", "a.hcl"}[i/2], [3]string{"b.hcl", "a.hcl", ""}[i/2]
			g.play("rules " + inForce)
			g.File = draft
			g.does("look")
			if draft == "" {
				g.does("with", "source", "b.hcl")
			}
			g.holds(g.Regions[1], "Two house rules disagree")
			button := regexp.MustCompile(`choice=(\d)">` + []string{"a", "b"}[choice] + `\.hcl`).FindStringSubmatch(g.Regions[1])
			g.does("mend", "problem", "0", "choice", button[1])
			g.does("adopt")
			_, err := g.table.Do(t.Context(), "use "+c.item+" on Zell")
			if (err != nil) != (c.healed[choice] == "") {
				t.Fatalf("%v, by:\n%s", err, g.Text)
			}
			if err == nil {
				g.play("expect Zell.hp == 1 + " + c.healed[choice])
			}
		}
	}
}

func (g *gm) uploads(name, data string) (text string, ok bool) {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	part, _ := form.CreateFormFile("upload", name)
	_, _ = part.Write([]byte(data))
	g.must(form.Close())
	w, r := httptest.NewRecorder(), httptest.NewRequestWithContext(g.Context(), "POST", "/upload", &body)
	r.Header.Set("Content-Type", form.FormDataContentType())
	g.handler.ServeHTTP(w, r)
	return w.Body.String(), json.Unmarshal(w.Body.Bytes(), &g.state) == nil
}

func TestADownloadHasAllItNeedsAndAnUploadReplacesNothing(t *testing.T) {
	g := sitDown(t, "ffviii")
	g.write("herbs.hcl", "ruleset \"herbs\" { extends = \"ffviii\" }\nitem \"herb\" { do = heal(target, 3) }\n")
	g.play("rules herbs.hcl and ffviii:katana")
	g.holds(g.sees("download"), `extends = "ffviii"`, "!PK")
	g.retypes("item.herb", "3", "7")
	bundle := g.sees("download")

	other := sitDown(t, "ffviii", "add Zell hp 1/200")
	other.write("herbs.hcl", "mine")
	other.write(g.File, "mine too")
	for name, data := range map[string]string{"notes.hcl": "Dear diary", "empty.hcl": "", "cut.zip": bundle[:len(bundle)/2]} {
		text, _ := other.uploads(name, data)
		other.holds(text, "is not a house rule")
	}
	if text, ok := other.uploads("rules.zip", bundle); !ok {
		t.Fatal(text)
	}
	other.holds(other.sees("changes"), "Herb", "7")
	if other.read(other.File) != "" {
		t.Error("the upload was written before it was adopted")
	}
	other.does("adopt")
	other.play("use herb on Zell", "expect Zell.hp == 8")
	if other.read("herbs.hcl") != "mine" || other.read(g.File) != "mine too" {
		t.Error("the upload replaced a file")
	}
	if _, ok := other.uploads("plain (1).hcl", "\ufeffruleset \"plain\" { extends = \"ffviii\" }\r\nitem \"leaf\" {}\r\n"); !ok {
		t.Fatal("a file from Windows was refused")
	}
	other.does("adopt")
	other.play("give leaf to Zell", "give herb to Zell")
}

// BenchmarkKeystroke sets all that the server does for a key, the saving of the draft too, against a check from nothing.
// The target is at most half.
func BenchmarkKeystroke(b *testing.B) {
	g := sitDown(b, "srd5e")
	text := g.Text + "item \"salve\" { do = hael(target, 3) }\n#"
	path := filepath.Join(g.folder, "cold.hcl")
	var warm, cold time.Duration
	for b.Loop() {
		text += "x"
		g.write("cold.hcl", text)
		began := time.Now()
		g.does("type", "text", text)
		typed := time.Now()
		_, err := lang.Loader{Lint: true, Tests: true}.Load(path)
		warm, cold = warm+typed.Sub(began), cold+time.Since(typed)
		if err == nil || len(g.Marks) != 1 {
			b.Fatal("the mistake was missed")
		}
	}
	b.ReportMetric(float64(warm.Milliseconds())/float64(b.N), "ms/key")
	b.ReportMetric(float64(warm)/float64(cold), "x-cold-check")
}
