package web

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net/url"
	"regexp"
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
		{"quick&who=Ana", "amount=7&flavor=fire", "apply 7 fire damage to Ana"},
		{"quick&who=Ana&who=Bow+and+Arrow", "amount=%2B2d4&flavor=fire", `heal "Bow and Arrow" and Ana for 2d4`},
		{"quick&who=Ana", "amount=1&way=heal", "heal Ana for 1"},
		{"action&name=damage", "amount=2&target=Ana&critical=true", "apply 2 damage to Ana critical"},
		{"add&name=goblin", "count=2&name=Goblin&unseen=true", "add 2 Goblin as goblin; hide Goblin 1 and Goblin 2 from the players"},
		{"add", "name=Old+Speed&stat-hp=12&party=true", `add "Old Speed" hp 12; group party Old Speed`},
		{"inflict&name=poisoned", "who=Ana&lasting=3+rounds", "inflict poisoned on Ana for 3 rounds"},
		{"inflict", "name=lucky&who=Ana&lasting=until+end+of+scene", `inflict "lucky" on Ana until end of scene`},
		{"give", "count=50&thing=gold&who=Ana", `give 50 "gold" to Ana`},
		{"set&name=hp&who=Ana", "value=12/40", "set Ana hp to 12/40"},
		{"initiative", "of-Ana=12&of-Goblin+1=d20", "initiative Ana 12, Goblin 1 d20"},
		{"fight", "who=Ana&who=Goblin+2&first=true", "roll initiative; start fight with Ana and Goblin 2"},
		{"note&who=Ana", "note=owes+5%3B+remove+all", "note on Ana: owes 5; remove all"},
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
}

func TestACrowdIsSpeltWhole(t *testing.T) {
	f := serve(t, "srd5e", "add 40 Rat hp 9")
	everyone := url.Values{}
	for n := range 40 {
		everyone.Add("who", fmt.Sprint("Rat ", n+1))
	}
	harmed := f.post(f.gm+"do?form=quick&"+everyone.Encode(), url.Values{"amount": {"2"}})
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
		case !f.Required && random.Float64() >= chance:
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
			name, shown, err := forms.dialog()
			must(t, err)
			_, err = draw(name, shown)
			must(t, err)
			if forms.kind != "action" {
				continue
			}
			spelt := 0
			for try := range 40 {
				line, err := forms.line(fillIn(shown.(form), random, float64(try%5)/4))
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
			_, err := f.hub.table.Do(t.Context(), "add "+quoted(name)+" as "+template.Name)
			must(t, err)
			sheet, _ := f.hub.table.Sheet(name)
			for _, stat := range sheet.Stats {
				forms := f.hub.gmForms(url.Values{"form": {"set"}, "name": {stat.Name}, "who": {name}})
				made, err := forms.form()
				must(t, err)
				if value := made.Fields[0]; value.Value != "" && value.Control != someOf && value.Control != oneOf && forms.panel(f.hub.table).CanSet(stat.Name) {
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
	for try := 0; try < 20 && forms.kind != "action" && forms.kind != "inflict" && forms.kind != "use"; try++ {
		forms = f.hub.gmForms(queries[random.IntN(len(queries))])
	}
	made, _ := forms.form()
	spelt, err := forms.line(fillIn(made, random, 0.3))
	if err == nil && random.IntN(5) > 0 && (forms.kind == "action" || forms.kind == "inflict" || forms.kind == "use") {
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
	f.checkSecrets("after "+line, string(html))
	return err == nil
}

func (f *fixture) checkSecrets(where, text string) {
	f.t.Helper()
	if at := canary.FindStringIndex(text); at != nil {
		f.t.Fatalf("%s, the players get: %s", where, text[max(0, at[0]-200):min(len(text), at[1]+100)])
	}
}

func (f *fixture) checkPlayersRoutes() {
	for _, path := range []string{"", "?as=Bo", "?as=Ogre", "?as=Can", "dialog?as=Ana&form=actions&who=Ogre", "dialog?as=Ogre&form=actions"} {
		_, text := f.request("GET", f.players+path, "")
		f.checkSecrets(path, text)
	}
	_, text := f.request("GET", f.players+"dialog?as=Ana&form=action&who=Canary&name="+f.hub.table.Ruleset().Model().Actions[0].Name, "")
	f.checkSecrets("a form", text)
	for _, path := range []string{"do?as=Ana", "answer?as=Ana", "answer?as=Canary"} {
		_, text := f.request("POST", f.players+path, "line=show+C&the-offer=C")
		f.checkSecrets(path, text)
	}
}

func rosterOf(v runtime.View) *roster.Roster {
	var people []roster.Person
	for i, card := range v.Cards {
		people = append(people, roster.Person{ID: int64(i + 1), Name: card.Name})
	}
	return roster.New(people, nil)
}
