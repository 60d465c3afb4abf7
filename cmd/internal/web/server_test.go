package web

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/houserule-dev/houserule/cmd/internal/fence"
	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/runtime"
)

// A fixture is a server on a port and in a folder of its own.
type fixture struct {
	*Server
	t                   *testing.T
	folder, gm, players string
	stop                func()
}

func serve(t *testing.T, game string, lines ...string) *fixture {
	t.Helper()
	rules, err := lang.Load(game)
	must(t, err)
	files := &fence.Fence{Folder: filepath.Join(t.TempDir(), "table")}
	must(t, os.Mkdir(files.Folder, 0o700))
	options := files.Options()
	options.Seed = 1
	f := serveTable(t, runtime.New(rules, options), files, "127.0.0.1:0")
	f.play(lines...)
	return f
}

func serveTable(t *testing.T, table *runtime.Table, files *fence.Fence, address string) *fixture {
	t.Helper()
	listener, err := Listen(address, false)
	must(t, err)
	files.Close(table.Ruleset())
	server := New(Config{First: table, Fence: files, Listener: listener, Secret: []byte("a secret for tests"), Unnamed: filepath.Join(files.Folder, "unnamed")})
	ctx, cancel := context.WithCancel(t.Context())
	stopped := make(chan error)
	go func() { stopped <- server.Serve(ctx) }()
	stop := sync.OnceFunc(func() {
		cancel()
		must(t, <-stopped)
	})
	t.Cleanup(stop)
	return &fixture{server, t, files.Folder, server.Links().GM, server.Links().Players, stop}
}

// restart stops the server, and starts another on its port with one of its campaigns.
func (f *fixture) restart(campaign string) *fixture {
	f.stop()
	http.DefaultClient.CloseIdleConnections()
	files := &fence.Fence{Folder: f.folder}
	table, err := runtime.Open(filepath.Join(f.folder, campaign), files.Options())
	must(f.t, err)
	return serveTable(f.t, table, files, f.listener.near)
}

var draw = templates.Draw

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func contains(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in:\n%.3000s", want, text)
		}
	}
}

// request takes headers as names and values in turn.
func (f *fixture) request(method, address, body string, headers ...string) (status int, text string) {
	f.t.Helper()
	r, err := http.NewRequestWithContext(f.t.Context(), method, address, strings.NewReader(body))
	must(f.t, err)
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	for i := 1; i < len(headers); i += 2 {
		r.Header.Set(headers[i-1], headers[i])
	}
	r.Host = r.Header.Get("Host")
	response, err := http.DefaultClient.Do(r)
	must(f.t, err)
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	must(f.t, err)
	return response.StatusCode, string(data)
}

func (f *fixture) get(address string) string {
	f.t.Helper()
	status, text := f.request("GET", address, "")
	if status != http.StatusOK {
		f.t.Fatalf("%s: %d %s", address, status, text)
	}
	return text
}

func (f *fixture) post(address string, values url.Values, headers ...string) (o outcome) {
	f.t.Helper()
	_, text := f.request("POST", address, values.Encode(), headers...)
	if json.Unmarshal([]byte(text), &o) != nil {
		f.t.Fatalf("%s: %s", address, text)
	}
	return o
}

func (f *fixture) try(line string, headers ...string) outcome {
	f.t.Helper()
	return f.post(f.gm+"do", url.Values{"line": {line}}, headers...)
}

func (f *fixture) play(lines ...string) {
	f.t.Helper()
	for _, line := range lines {
		if o := f.try(line); o.Error != "" {
			f.t.Fatalf("%s: %s", line, o.Error)
		}
	}
}

// submit sends one of the GM's forms, which must work.
func (f *fixture) submit(path, entered string) outcome {
	f.t.Helper()
	values, err := url.ParseQuery(entered)
	must(f.t, err)
	o := f.post(f.gm+path, values)
	if o.Error != "" {
		f.t.Fatalf("%s with %s: %s: %s", path, entered, o.Line, o.Error)
	}
	return o
}

func (f *fixture) click(link, line string) {
	f.t.Helper()
	if o := f.post(link+"do", url.Values{"click": {line}}); o.Error != "" {
		f.t.Fatalf("%s: %s", line, o.Error)
	}
}

// attribute gives what the group of a pattern matches in a page.
func (f *fixture) attribute(address, pattern string) string {
	f.t.Helper()
	page := f.get(address)
	match := regexp.MustCompile(pattern).FindStringSubmatch(page)
	if match == nil {
		f.t.Fatalf("%s is not in:\n%.6000s", pattern, page)
	}
	return html.UnescapeString(match[1])
}

func lacks(t *testing.T, text string, secrets ...string) {
	t.Helper()
	for _, secret := range secrets {
		if at := strings.Index(strings.ToLower(text), strings.ToLower(secret)); at >= 0 {
			t.Errorf("%q is in: %s", secret, text[max(0, at-200):min(len(text), at+200)])
		}
	}
}

// expect checks the table with a test of the rules' language.
func (f *fixture) expect(test string) {
	f.t.Helper()
	f.hub.mu.Lock()
	defer f.hub.mu.Unlock()
	_, err := f.hub.table.Do(f.t.Context(), "expect "+test)
	must(f.t, err)
}

func (f *fixture) write(name, text string) {
	must(f.t, os.WriteFile(filepath.Join(f.folder, name), []byte(text), 0o600))
}

// A watcher reads a stream of events.
type watcher struct {
	t     *testing.T
	lines *bufio.Reader
}

func (f *fixture) watch(address string) watcher {
	ctx, cancel := context.WithTimeout(f.t.Context(), 2*time.Minute)
	f.t.Cleanup(cancel)
	r, err := http.NewRequestWithContext(ctx, "GET", address, nil)
	must(f.t, err)
	response, err := http.DefaultClient.Do(r)
	must(f.t, err)
	f.t.Cleanup(func() { _ = response.Body.Close() })
	return watcher{f.t, bufio.NewReader(response.Body)}
}

// until gives all that comes up to the first line with some text.
func (w watcher) until(text string) (read string) {
	w.t.Helper()
	for {
		line, err := w.lines.ReadString('\n')
		if err != nil {
			w.t.Fatalf("waiting for %q: %v", text, err)
		}
		read += line
		if strings.Contains(line, text) {
			return read
		}
	}
}

func TestPagesArriveWithTheTable(t *testing.T) {
	f := serve(t, "ffviii", "add Ehlric hp 30 toughness 10", "group party Ehlric", "start fight", "apply 14 piercing to Ehlric", "inflict blind on Ehlric for 3 rounds")
	contains(t, f.get(f.gm), "Ehlric’s turn", "<b>26</b>/30", "14 piercing − 10 Toughness", "blind <small>3 rounds")
	contains(t, f.get(f.players), "Ehlric’s turn", "<b>26</b>/30", "→ 26")
	contains(t, f.get(f.gm+"why/4"), "<cite>Health &amp; Dying", "with the code</summary>", "action.damage")
	contains(t, f.get(f.players+"handout"), "<h1>Final Fantasy VIII")
}

func TestACommandSentTwiceHappensOnce(t *testing.T) {
	f := serve(t, "srd5e", "add Ana hp 30", "save a.campaign")
	key := []string{"Idempotency-Key", f.hub.run + " 1"}
	var senders sync.WaitGroup
	for range 5 {
		senders.Go(func() { f.try("apply 1 to Ana", key...) })
	}
	senders.Wait()
	f.expect("Ana.hp == 29")
	f = f.restart("a.campaign")
	contains(t, f.try("apply 1 to Ana", key...).Error, "restarted")
	f.expect("Ana.hp == 29")
	contains(t, f.get(f.gm), "apply 1 to Ana")
}

func TestAStalledViewerHoldsUpNobody(t *testing.T) {
	f := serve(t, "nova", "add 300 Pirate", "add Ana", "group party all")
	f.watch(f.gm + "events") // never read, and soon past what the connection can hold
	live := f.watch(f.players + "events")
	for i := range 50 {
		name := "Ana" + strings.Repeat("a", i+1)
		f.play("rename " + name[:len(name)-1] + " to " + name)
		live.until(name)
	}
}

func TestChartsAreWorkedOutInTheBackgroundAndCanBeCancelled(t *testing.T) {
	f := serve(t, "srd5e", "add Ana hp 900000")
	gm := f.watch(f.gm + "events")
	f.play("odds of 2d6")
	contains(t, gm.until("<caption>"), "16.67%", "2.78%", "exact")
	f.play("odds of Ana.hp after repeat 9000 times apply 1d100 to Ana")
	gm.until("cancel/3")
	f.play("apply 5 to Ana")
	contains(t, f.get(f.gm), "899995", "cancel/3")
	f.post(f.gm+"cancel/3", nil)
	gm.until("cancelled")
}

func TestAnEditedRuleFileIsOfferedWithItsErrors(t *testing.T) {
	const head = "ruleset \"mine\" { extends = \"nova\" }\n"
	f := serve(t, "nova")
	f.write("mine.hcl", head)
	if o := f.post(f.gm+"do?form=house&name=mine.hcl", url.Values{"ticked": {"true"}}); o.Error != "" {
		t.Fatal(o.Error)
	}
	gm := f.watch(f.gm + "events")
	f.write("mine.hcl", head+"stat \"grit\" { defalt = 2 }\n")
	contains(t, gm.until("has mistakes"), "mine.hcl:2:", "defalt")
	f.write("mine.hcl", head+"stat \"grit\" { default = 2 }\n")
	gm.until("Reload")
	f.play("reload", "add Ana")
	f.expect("Ana.grit == 2")
	if strings.Contains(f.get(f.gm), "has changed") {
		t.Error("the offer stays after reload")
	}
	must(t, os.Remove(filepath.Join(f.folder, "mine.hcl")))
	gm.until("mine.hcl is gone")
}

func TestCampaignsAreStartedAndReopened(t *testing.T) {
	f := serve(t, "nova", "add Spice")
	f.post(f.gm+"do?form=save", url.Values{"name": {"Old game"}})
	players := f.watch(f.players + "events")
	f.post(f.gm+"new", url.Values{"name": {"Friday"}, "rules": {"fate"}})
	players.until("Fate Core")
	contains(t, f.post(f.gm+"new", url.Values{"name": {"Old game"}, "rules": {"fate"}}).Error, "no other here has")
	contains(t, f.get(f.gm+"dialog?form=campaigns"), `value="Old game"`)
	f.post(f.gm+"open", url.Values{"name": {"Old game"}})
	players.until("Spice")
	contains(t, f.get(f.gm), "add Spice")
	contains(t, f.get(f.gm+"invitation"), f.players, "<svg")
}

func TestAnUploadReplacesNoFile(t *testing.T) {
	f := serve(t, "ffviii")
	const ana, bo = "name,hp\nAna,5\n", "name,hp\nBo,6\n"
	for _, c := range []struct{ data, want string }{{ana, "a.csv"}, {bo, "a 2.csv"}, {ana, "a.csv"}} {
		contains(t, f.upload("a.csv", c.data, updateField).Line, c.want)
		kept, err := os.ReadFile(filepath.Join(f.folder, c.want))
		must(t, err)
		contains(t, string(kept), c.data)
	}
	contains(t, f.upload("a.hcl", ana).Error, "is not a sheet")
}

func (f *fixture) upload(name, text string, ticks ...string) (o outcome) {
	f.t.Helper()
	var body strings.Builder
	parts := multipart.NewWriter(&body)
	sheet, err := parts.CreateFormFile("sheet", name)
	must(f.t, err)
	fmt.Fprint(sheet, text)
	for _, tick := range ticks {
		must(f.t, parts.WriteField(tick, "true"))
	}
	must(f.t, parts.Close())
	_, answer := f.request(http.MethodPost, f.gm+"upload", body.String(), "Content-Type", parts.FormDataContentType())
	must(f.t, json.Unmarshal([]byte(answer), &o))
	return o
}

func TestAnUploadCanComeInUnseen(t *testing.T) {
	f := serve(t, "srd5e", "add Ana")
	f.upload("ambush.csv", "name,template,count\nLurker,goblin,40\n", unseenField)
	contains(t, f.get(f.gm), "card:Lurker 40")
	for _, line := range []string{"show", "undo", "redo", "amend 1 add Bo; add Ana", "undo 2"} {
		f.play(line)
		page := f.get(f.players)
		contains(t, page, "card:Ana")
		lacks(t, page, "Lurker")
	}
}

func TestAnUploadCanJoinThePartyOrUpdateIt(t *testing.T) {
	f := serve(t, "srd5e", "add Ogre; add Cy; group party Cy")
	f.upload("party.csv", "name,hp\nAna,30\nBo,20\n", partyField)
	if o := f.upload("party.csv", "name,hp\nAna,38\n", updateField); o.Error != "" {
		t.Fatal(o.Error)
	}
	f.expect("Ana.max_hp == 38")
	if got := fmt.Sprint(f.hub.table.View().Groups); got != "map[party:[Cy Ana Bo]]" {
		t.Errorf("got %s", got)
	}
	f.submit("do?form=add&name=wolf", "name=Wolf&count=2&party=true")
	contains(t, fmt.Sprint(f.hub.table.View().Groups), "Bo Wolf 1 Wolf 2")
	f.play("undo 3")
	f.expect("len(everyone) == 2")
}

func TestAnExportOfSomeHasNoSecretsAndDownloads(t *testing.T) {
	f := serve(t, "srd5e", "add Ana; add Bo; group party all", "secretly add Canary", "note on Ana: canary", "start fight", "inflict poisoned on Ana until end of Canary's next turn",
		`inflict charmed "by Canary" on Ana`, `inflict "Canary's brand" on Ana`, `give "Canary's ring" to Ana`, `give "rope" to Ana`)
	contains(t, f.get(f.gm+"dialog?form=table&who=Ana"), "form=export&amp;who=Ana")
	contains(t, f.get(f.gm+"dialog?form=export&who=Ana"), `&#34;Ana&#34;" checked`)
	f.write("all.csv", "precious")
	sheet := f.get(f.gm + f.submit("do?form=export", "file=all.csv&who=Ana&who=Bo").Download)
	contains(t, sheet, "Ana", "Bo", "party", "poisoned", "charmed", "rope")
	lacks(t, sheet, "canary")
	contains(t, f.get(f.gm+f.submit("do?form=export", "file=all.csv").Download), "Canary", "canary")
	contains(t, f.get(f.gm+"download?file=all.csv"), "precious")
	f.play("remove all", `import "all 2.csv"`)
	f.expect("Ana.poisoned")
	lacks(t, f.get(f.gm+"panel?who=Ana"), "canary") // nor in the packed column
}

func TestAPageOfAnotherTableChangesNothing(t *testing.T) {
	f := serve(t, "nova", "add Ana")
	stream, old := f.watch(f.gm+"events"), f.hub.run
	f.submit("new", "name=Friday&rules=nova")
	f.play("add Ana")
	stream.until("data: " + f.attribute(f.gm, `data-run="(\w+)"`))
	contains(t, f.try("apply 1 to Ana", "Idempotency-Key", old+" 1").Error, "another was opened")
	f.expect("Ana.health == 3")
}

func TestATableWithNoNameCanBeReopened(t *testing.T) {
	f := serve(t, "nova", "add Spice")
	must(t, os.Mkdir(f.hub.Unnamed, 0o700))
	f.play("save unnamed/1.campaign")
	f.submit("new", "name=Friday&rules=fate")
	f.submit("open", "unnamed="+f.attribute(f.gm+"dialog?form=campaigns", `name="unnamed" value="(.*?)"`))
	contains(t, f.get(f.gm), "card:Spice", "no name yet")
	f.submit("do?form=save", "name=Monday")
	lacks(t, f.get(f.gm+"dialog?form=campaigns"), "with no name")
	contains(t, f.post(f.gm+"open", url.Values{"unnamed": {"../Friday"}}).Error, "slashes")
}

func TestChangingTheGameAsksFirst(t *testing.T) {
	f := serve(t, "nova", "add Spice")
	lacks(t, f.get(f.gm+"dialog?form=rules"), "rules fate")
	contains(t, f.get(f.gm+"dialog?form=game&name=fate"), "Change the game to Fate")
	f.submit("do?form=game&name=fate", "")
	f.expect("Spice.physique == 0")
}

func TestTheLogMarksWhatIsUndoneAndLoadsOlderSteps(t *testing.T) {
	f := serve(t, "srd5e", "add Ana hp 500")
	undone := func() (lines []string) {
		for _, match := range regexp.MustCompile(`class="undone">.*?<code>(.*?)</code>`).FindAllStringSubmatch(f.get(f.gm), -1) {
			lines = append(lines, match[1])
		}
		return lines
	}
	for _, step := range []struct{ line, want string }{
		{"apply 1 to Ana", "[]"}, {"apply 2 to Ana", "[]"}, {"undo 2", "[apply 1 to Ana apply 2 to Ana]"}, {"redo", "[apply 2 to Ana]"},
		{"apply 3 to Ana", "[apply 2 to Ana]"}, {"roll d6", "[apply 2 to Ana]"}, {"undo", "[apply 2 to Ana apply 3 to Ana]"}, {"redo", "[apply 2 to Ana]"},
		{"amend 2 apply 4 to Ana", "[apply 2 to Ana]"}, {"undo", "[apply 2 to Ana amend 2 apply 4 to Ana]"}, {"redo", "[apply 2 to Ana]"},
	} {
		f.play(step.line)
		if got := fmt.Sprint(undone()); got != step.want {
			t.Errorf("after %s, %s are marked, want %s", step.line, got, step.want)
		}
	}
	for range 2*logPage + 5 {
		f.play("heal Ana 1")
	}
	f.play("dice 17 4")
	contains(t, f.get(f.gm), "69 more", "<b>17</b> <b>4</b>")
	f.submit("older", "")
	f.submit("older", "")
	page := f.get(f.gm)
	lacks(t, page, "Older steps")
	if strings.Count(page, "<code>heal Ana 1<") != 2*logPage+5 || strings.Count(page, "<code>add Ana") != 1 {
		t.Errorf("the log is not whole:\n%s", page)
	}
}

func TestARolledNumberOfNewcomersAreAllUnseen(t *testing.T) {
	f := serve(t, "srd5e")
	for _, name := range []string{"Lurker", "Lurkerling", "Lurkerkin", "Lurkerlord"} {
		got := f.post(f.gm+"do?form=add&name=goblin", url.Values{"name": {name}, "count": {"2d20"}, unseenField: {"true"}})
		f.play("undo")
		lacks(t, f.get(f.players)+got.Error, "Lurker")
		f.play("redo")
		lacks(t, f.get(f.players), "Lurker")
	}
	contains(t, f.get(f.gm), "card:Lurkerlord 2")
}

func TestUntitledHouseRulesAreShownWithTheirGame(t *testing.T) {
	f := serve(t, "nova")
	f.write("slow_healing.hcl", `ruleset "slow_healing" { extends = "nova" }`)
	f.play("rules slow_healing.hcl")
	contains(t, f.get(f.gm), "Nova: Health Levels, with slow healing")
}
