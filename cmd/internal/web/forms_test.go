package web

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/rulesets"
	"github.com/houserule-dev/houserule/runtime"
)

func TestFormsSpellTheirSentences(t *testing.T) {
	f := serve(t, "srd5e", `add "Bow and Arrow" hp 30`, "add Ana hp 30")
	for _, c := range []struct{ query, entered, want string }{
		{"quick&who=Ana", "amount=7&flavor=fire&way=harm", "apply 7 fire damage to Ana"},
		{"quick&who=Ana&who=Bow+and+Arrow", "amount=%2B2d4&flavor=fire&way=harm", `heal "Bow and Arrow" and Ana for 2d4`},
		{"quick&who=Ana", "amount=1&way=heal", "heal Ana for 1"},
		{"action&name=damage", "amount=2&target=Ana&critical=true", "apply 2 damage to Ana critical"},
		{"add&name=goblin", "count=2&name=Goblin&unseen=true", `secretly add 2 "Goblin" as goblin`},
		{"add", "name=Old+Speed&stat-hp=12&party=true", `for the party add "Old Speed" hp 12`},
		{"add&name=wolf", "name=Wolf", `add "Wolf" as wolf`},
		{"add&name=wolf", "name=Wolf", `add "Wolf 2" as wolf`},
		{"add&name=wolf", "name=Wolf&count=1", `add "Wolf 3" as wolf`},
		{"action&name=attack&by=Wolf&given-weapon=bite", "target=%22Ana%22&target=%22Ana%22&with_disadvantage=true&dealt=0", "Wolf attacks Ana with bite with disadvantage dealing 0"},
		{"inflict&name=poisoned", "who=Ana&lasting=3+rounds", "inflict poisoned on Ana for 3 rounds"},
		{"inflict", "name=lucky&who=Ana&lasting=until+end+of+scene", `inflict "lucky" on Ana until end of scene`},
		{"give", "count=50&thing=shells&who=Ana", `give 50 "shells" to Ana`},
		{"set&name=hp&who=Ana", "value=12/40", "set Ana hp to 12/40"},
		{"initiative", "of-Ana=12&of-Goblin+1=d20", `initiative "Ana" 12, "Goblin 1" d20`},
		{"fight", "who=Ana&who=Goblin+2&first=true", "roll initiative; start fight with Ana and Goblin 2"},
		{"note&who=Ana", "note=owes+5%3B+remove+all", `note on "Ana": owes 5; remove all`},
		{"inflict&name=exhaustion", "who=Ana&level=2&label=cold&lasting=1+day", `inflict exhaustion 2 "cold" on Ana for 1 day`},
		{"option&name=players_roll_death_saves", "value=true", "option players_roll_death_saves true"},
		{"rename&who=Ana", "name=Ana+the+Bold", `rename Ana to "Ana the Bold"`},
	} {
		entered, _ := url.ParseQuery(c.entered)
		if got := f.post(f.gm+"do?form="+c.query, entered); got.Line != c.want || got.Error != "" {
			t.Errorf("%s: got %q %s, want %q", c.query, got.Line, got.Error, c.want)
		}
	}
	f.expect("Ana_the_Bold.hp == 12")
	contains(t, f.get(f.gm+"panel?who=Ana+the+Bold"), "owes 5; remove all")
	contains(t, f.get(f.players), `href="?as=Old%20Speed"`)
}

func TestNoClickDependsOnHowANameParses(t *testing.T) {
	names := []string{"Rat", "Rat 2", "Fire", "Fire Damage", "Bo to Cy", "Bo", "Cy", "Critical", "Bo Critical", "For", "Force", "Rat #3", "d20 Man"}
	f := serve(t, "srd5e")
	for _, name := range names {
		f.play("add " + quoted(name) + " hp 50")
	}
	for _, name := range names {
		who := "&who=" + url.QueryEscape(name)
		f.submit("do?form=quick"+who, "amount=5&way=harm")
		f.submit("do?form=quick"+who, "amount=2&way=heal")
		f.submit("do?form=note"+who, "note=mine")
		f.submit("do?form=initiative", url.Values{"of-" + name: {"2"}}.Encode())
	}
	for _, name := range names {
		sheet, _ := f.hub.table.Sheet(name)
		if got := fmt.Sprint(sheet.Stats[0].Text, sheet.Notes, sheet.Initiative); got != "HP 47/50[mine]2" {
			t.Errorf("%s has %s", name, got)
		}
	}
}

func TestNoRequestDefaultsToHarm(t *testing.T) {
	f := serve(t, "srd5e", "add Ana hp 20/30")
	for _, entered := range []url.Values{{"amount": {"5"}}, {"amount": {"-5"}, "way": {"heal"}}, {"amount": {"5"}, "way": {"mend"}}} {
		contains(t, f.post(f.gm+"do?form=quick&who=Ana", entered).Error, "harm or heal")
	}
	f.expect("Ana.hp == 20")
}

func TestACountIsWhole(t *testing.T) {
	f := serve(t, "srd5e", "add Ana")
	for _, count := range []string{"1.5", "1,5", "3/2", "-1", "two big"} {
		contains(t, f.post(f.gm+"do?form=add&name=wolf", url.Values{"name": {"Wolf"}, "count": {count}}).Error, "not a count")
		contains(t, f.post(f.gm+"do?form=give", url.Values{"thing": {"rope"}, "who": {"Ana"}, "count": {count}}).Error, "not a count")
	}
}

func TestClearTakesOffOneCopy(t *testing.T) {
	f := serve(t, "ffviii", "add Ana strength 9", "infect Ana in strength by 1 for 2 days", "infect Ana in strength by 1 for 5 days", "infect Ana in strength by 3 for 9 days")
	f.click(f.gm, f.attribute(f.gm+"panel?who=Ana", `5 days.*\s*<button type="button" data-line="([^"]*)"`))
	f.expect("Ana.strength == 5")
	f.play("wait 3 days")
	f.expect("Ana.strength == 6")
}

func TestTheStatFormShowsTheBase(t *testing.T) {
	f := serve(t, "ffviii", "add Ana strength 9", "infect Ana in strength by 3 for 2 days")
	contains(t, f.get(f.gm+"dialog?form=set&name=strength&who=Ana"), `value="9"`, "6 with disease")
}

func TestAnItemComesFromTheActor(t *testing.T) {
	f := serve(t, "ffviii", "add Ana; add Bo hp 1/90; give potion to all")
	const user = `<select name="user">.*<option value="([^"]*)" selected`
	if got := f.attribute(f.gm+"dialog?form=item&name=potion&who=Bo", user); got != `"Bo"` {
		t.Errorf("with nobody acting it is %s's", got)
	}
	f.play("start fight")
	if got := f.attribute(f.gm+"dialog?form=item&name=potion&who=Bo", user); got != `"Ana"` {
		t.Errorf("in Ana's turn it is %s's", got)
	}
	if got := f.submit("do?form=item&name=potion&by=Bo", "who=Ana&user=Ana").Line; got != "Bo uses potion on Ana" {
		t.Errorf("from Bo's sheet it is %s", got)
	}
}

func TestAFeatureTakesItsParamsFromItsForm(t *testing.T) {
	f := serve(t, "srd5e", "add Pal as paladin level 5", "add Bo hp 1/30")
	const form = "form=feature&name=lay_on_hands&by=Pal"
	contains(t, f.get(f.gm+"dialog?"+form), `name="with-amount"`)
	f.submit("do?"+form, "who=Bo&with-amount=5")
	f.expect("Bo.hp == 6")
	f.submit("do?"+form, "who=Bo")
	f.expect("Bo.hp == 26")
	f.play("add Cy as fighter level 5")
	f.submit(f.attribute(f.gm+"panel?who=Cy", `data-post="([^"]*)"><b>Second wind`), "") // one with none is one click
	f.expect("Cy.features.second_wind.uses_left == 0")
}

func TestASearchFindsPluralsAndStats(t *testing.T) {
	f := serve(t, "srd5e")
	for search, want := range map[string]string{"trolls": "Troll", "wolves": "Wolf", "WOLF": "Wolf", "troll CR 5": "Troll", "wounds close": "Troll", "goblin cr 1/4": "Goblin"} {
		if got := f.attribute(f.gm+"dialog?form=newcomers&search="+url.QueryEscape(search), `<li><button.*?<b>(.*?)</b>`); got != want {
			t.Errorf("%s finds %s first, want %s", search, got, want)
		}
	}
	if page := f.get(f.gm + "dialog?form=newcomers&search=cr+5"); !strings.Contains(page, "Troll") || strings.Contains(page, "Goblin") {
		t.Errorf("cr 5 finds:\n%s", page)
	}
}

func TestTheOrderCanBeSetBeforeAFight(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6)) //nolint:gosec // a seeded test
	f := serve(t, "nova")
	for range 40 {
		f.play("add Ana; add Bo; add Cy; add Di")
		for _, name := range []string{"Ana", "Bo", "Cy", "Di"} {
			if score := random.IntN(6) - 3; score >= -1 {
				f.play(fmt.Sprint("initiative ", name, " ", score))
			}
		}
		want := namesIn(inOrder(f.hub.table.View()))
		for range 3 {
			from, to := random.IntN(4), random.IntN(3)
			mover := want[from]
			want = slices.Delete(want, from, from+1)
			f.submit("do?form=before&who="+mover+"&name="+want[to], "")
			want = slices.Insert(want, to, mover)
		}
		f.play("start fight")
		if got := namesIn(f.hub.table.View().Cards); !slices.Equal(got, want) {
			t.Fatalf("the fight goes %v, want %v", got, want)
		}
		f.play("end fight; remove all")
	}
}

func TestACrowdIsSpeltWhole(t *testing.T) {
	f := serve(t, "srd5e", "add 40 Rat hp 9")
	everyone := url.Values{}
	for n := range 40 {
		everyone.Add("who", fmt.Sprint("Rat ", n+1))
	}
	harmed := f.post(f.gm+"do?form=quick&"+everyone.Encode(), url.Values{"amount": {"2"}, "way": {"harm"}})
	started := f.post(f.gm+"do?form=fight", everyone)
	if harmed.Error != "" || started.Error != "" {
		t.Fatal(harmed.Error, started.Error)
	}
	f.expect("count(everyone, .hp == 7) == 40")
}

// everyForm gives the query of each form that a game's lists lead to.
func everyForm(h *hub, who ...string) (queries []url.Values) {
	for _, kind := range []string{"actions", "conditions", "gifts", "stats", "newcomers", "table", "chances"} {
		listed, _ := h.gmForms(url.Values{"form": {kind}, "who": who}).list()
		for _, pick := range listed.Picks {
			query, _ := url.ParseQuery(strings.TrimPrefix(pick.Dialog, "dialog?"))
			if _, err := h.gmForms(query).form(); err == nil {
				queries = append(queries, query)
			}
		}
	}
	return queries
}

// fillIn gives each field a value of its kind: those that are needed, and by chance the rest.
func fillIn(made form, random *rand.Rand, chance float64) url.Values {
	entered := url.Values{}
	for _, f := range made.Fields {
		switch {
		case f.place == settled, !f.Required && random.Float64() >= chance:
		case f.Control == checkbox:
			entered.Set(f.Name, "true")
		case f.Options != nil:
			entered.Set(f.Name, f.Options[random.IntN(len(f.Options))].Value)
		case f.isText:
			entered.Set(f.Name, "some words")
		default:
			entered.Set(f.Name, fmt.Sprint(1+random.IntN(3)))
		}
	}
	return entered
}

func TestEveryActionHasAFormThatSpellsIt(t *testing.T) {
	for _, game := range rulesets.Names() {
		f := serve(t, game, "add Ana", "add Bo", "add Goblin 1")
		if templates := f.hub.table.Ruleset().Model().Templates; templates != nil {
			f.play("remove Ana", "add Ana as "+templates[0].Name) // for rows of her own
		}
		f.stop()
		rules, random := f.hub.table.Ruleset().Model(), rand.New(rand.NewPCG(1, 2)) //nolint:gosec // a seeded test
		for _, query := range everyForm(f.hub, "Ana") {
			forms := f.hub.gmForms(query)
			made, err := forms.form()
			must(t, err)
			_, err = forms.dialog(nil)
			must(t, err)
			if forms.kind != "action" {
				continue
			}
			spelt := 0
			for try := range 40 {
				line, err := forms.line(fillIn(made, random, float64(try%5)/4))
				if err != nil {
					continue
				}
				spelt++
				bound, err := command.NewBinder(rules.Schema, rosterOf(forms.view)).Bind(command.Split(line), rules.Phrases)
				if err != nil || bound.Phrase.Verb != "" || rules.Actions[bound.Phrase.Owner].Name != forms.name {
					t.Errorf("%s: the form of %s spelt %q, which is not that action: %v", game, forms.name, line, err)
					break
				}
			}
			if spelt == 0 {
				t.Errorf("%s: the form of %s spelt nothing", game, forms.name)
			}
		}
	}
}

func TestSettingAStatToWhatItsFormShowsChangesNothing(t *testing.T) {
	for _, game := range rulesets.Names() {
		f := serve(t, game)
		f.stop()
		for _, template := range f.hub.table.Ruleset().Model().Templates {
			name := "The " + template.Name
			_, err := f.hub.play(t.Context(), "add "+quoted(name)+" as "+template.Name, "")
			must(t, err)
			sheet, _ := f.hub.table.Sheet(name)
			for _, stat := range sheet.Stats {
				forms := f.hub.gmForms(url.Values{"form": {"set"}, "name": {stat.Name}, "who": {name}})
				made, err := forms.form()
				must(t, err)
				if value := made.Fields[0]; value.Value != "" && value.Control != someOf && value.Control != oneOf && forms.panel().Sheet.Setter(stat) != "" {
					line, _ := forms.line(url.Values{"value": {value.Value}})
					reply, err := f.hub.table.Do(t.Context(), line)
					if err != nil || reply.Events != nil {
						t.Errorf("%s: %s%v", line, reply.Text, err)
					}
				}
			}
			_, err = f.hub.table.Do(t.Context(), "remove all")
			must(t, err)
		}
	}
}

// canary matches what only the GM was given: a word, and numbers that no dice come near.
var canary = regexp.MustCompile(`(?i)canary|\b7[67]\d\d\d\b`)

// The foes' numbers start at 77,000, and random commands from every form carry them wherever the rules will.
func TestNoSecretReachesThePlayers(t *testing.T) {
	for _, game := range rulesets.Names() {
		t.Run(game, func(t *testing.T) {
			f := serve(t, game, "add Ana", "add Bo", "group party all", "add Ogre", "add Canary; hide Canary", "note on all: canary", "note canary", `give 77000 "canary" to Ogre`)
			stream := f.watch(f.players + "events?as=Ana")
			streamed := make(chan string, 1)
			go func() { streamed <- stream.until("Farewell") }()
			f.play("initiative Canary 77001, Ogre 77002, Ana 2, Bo 1", "start fight")
			random, played := rand.New(rand.NewPCG(3, 4)), 0 //nolint:gosec // a seeded test
			f.hub.mu.Lock()
			queries := everyForm(f.hub, "Ana")
			f.hub.mu.Unlock()
			for step := range 400 {
				if step%50 == 0 {
					f.plantCanaries()
				}
				if f.playAtRandom(queries, random) {
					played++
				}
				if step%25 == 0 {
					f.checkPlayersRoutes()
				}
			}
			f.play("add Farewell")
			if leak := canary.FindStringIndex(<-streamed); leak != nil || played < 100 {
				t.Errorf("after %d commands, the stream leaks at %v", played, leak)
			}
		})
	}
}

func (f *fixture) plantCanaries() {
	f.hub.mu.Lock()
	defer f.hub.mu.Unlock()
	for i, stat := range f.hub.table.Ruleset().Model().Stats {
		if stat.Type.Numeric() && stat.Family == nil {
			value := fmt.Sprint(77100 + i)
			if stat.Maximum >= 0 {
				value += "/77999"
			}
			_, _ = f.hub.play(f.t.Context(), "set Ogre and Canary "+stat.Name+" to "+value, "") // some cannot be set, or not so high
		}
	}
}

// playAtRandom draws the players' page after each command, since the stream skips what is soon replaced.
func (f *fixture) playAtRandom(queries []url.Values, random *rand.Rand) (played bool) {
	f.hub.mu.Lock()
	defer f.hub.mu.Unlock()
	line := []string{"next turn", "next turn", "undo", "play turn", "inflict \"marked\" on Ana until end of Canary's next turn"}[random.IntN(5)]
	forms := f.hub.gmForms(queries[random.IntN(len(queries))])
	for try := 0; try < 20 && forms.kind != "action" && forms.kind != "inflict" && forms.kind != "item"; try++ {
		forms = f.hub.gmForms(queries[random.IntN(len(queries))])
	}
	made, _ := forms.form()
	spelt, err := forms.line(fillIn(made, random, 0.3))
	if err == nil && random.IntN(5) > 0 && (forms.kind == "action" || forms.kind == "inflict" || forms.kind == "item") {
		line = spelt
	}
	if line == "undo" && f.hub.table.Commands() < 20 {
		return false
	}
	_, err = f.hub.play(f.t.Context(), line, "")
	if errors.Is(err, runtime.ErrRefused) {
		_, err = f.hub.play(f.t.Context(), "force "+line, "")
	}
	html, drawErr := draw("players", f.hub.playersPage("Ana"))
	must(f.t, drawErr)
	f.checkSecrets("after "+line, html)
	return err == nil
}

func (f *fixture) checkSecrets(where, text string) {
	f.t.Helper()
	if at := canary.FindStringIndex(text); at != nil {
		f.t.Fatalf("%s, the players get: %s", where, text[max(0, at[0]-200):min(len(text), at[1]+100)])
	}
}

func (f *fixture) checkPlayersRoutes() {
	for _, path := range []string{"", "?as=Bo", "?as=Ogre", "?as=Can", "dialog?as=Ana&form=actions&who=Ogre", "dialog?as=Ogre&form=actions",
		"dialog?as=Ana&form=actions&search=can", "complete?as=Ana&line=Ana+", "complete?as=Ana&line=apply+1+to+", "complete?as=Ana&line=give+1+", "complete?as=Ana&line=C"} {
		_, text := f.request("GET", f.players+path, "")
		f.checkSecrets(path, text)
	}
	_, text := f.request("GET", f.players+"dialog?as=Ana&form=action&who=Canary&name="+f.hub.table.Ruleset().Model().Actions[0].Name, "")
	f.checkSecrets("a form", text)
	for _, path := range []string{"do?as=Ana", "answer?as=Ana", "answer?as=Canary"} {
		_, text := f.request("POST", f.players+path, "line=show+C&the-offer=C")
		f.checkSecrets(path, text)
	}
	for _, line := range []string{"aply 1 to Can", "apply 1 to all", "atack C", "heal Ogre fully", "give can to Bo"} {
		_, text := f.request("POST", f.players+"do?as=Bo", url.Values{"line": {line}}.Encode())
		f.checkSecrets(line, text)
	}
	f.hub.mu.Lock()
	defer f.hub.mu.Unlock()
	f.hub.proposals.all = nil
}

func rosterOf(v runtime.View) *roster.Roster {
	var people []roster.Person
	for i, card := range v.Cards {
		people = append(people, roster.Person{ID: int64(i + 1), Name: card.Name})
	}
	return roster.New(people, nil)
}
