package web

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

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
	fence := &Fence{Folder: filepath.Join(t.TempDir(), "table")}
	must(t, os.Mkdir(fence.Folder, 0o700))
	options := fence.Options()
	options.Seed = 1
	f := serveTable(t, runtime.New(rules, options), fence, "127.0.0.1:0")
	f.play(lines...)
	return f
}

func serveTable(t *testing.T, table *runtime.Table, fence *Fence, address string) *fixture {
	t.Helper()
	listener, err := Listen(address, false)
	must(t, err)
	fence.Close(table.Ruleset())
	server := New(Config{Table: table, Fence: fence, Listener: listener, Secret: []byte("a secret for tests")})
	ctx, cancel := context.WithCancel(t.Context())
	stopped := make(chan error)
	go func() { stopped <- server.Serve(ctx) }()
	stop := sync.OnceFunc(func() {
		cancel()
		must(t, <-stopped)
	})
	t.Cleanup(stop)
	return &fixture{server, t, fence.Folder, server.Links().GM, server.Links().Players, stop}
}

// restart stops the server, and starts another on its port with one of its campaigns.
func (f *fixture) restart(campaign string) *fixture {
	f.stop()
	http.DefaultClient.CloseIdleConnections()
	fence := &Fence{Folder: f.folder}
	table, err := runtime.Open(filepath.Join(f.folder, campaign), fence.Options())
	must(f.t, err)
	return serveTable(f.t, table, fence, f.listener.near)
}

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
	contains(t, f.get(f.gm+"why/4"), "action.damage")
	contains(t, f.get(f.players+"handout"), "<h1>Final Fantasy VIII")
}

func TestACommandSentTwiceHappensOnce(t *testing.T) {
	f := serve(t, "srd5e", "add Ana hp 30", "save a.campaign")
	key := []string{"Idempotency-Key", f.run + " 1"}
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
	contains(t, gm.until("<caption>"), "16.7%", "2.8%", "exact")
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
	if o := f.post(f.gm+"do?form=game", url.Values{"file": {"mine.hcl"}}); o.Error != "" {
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
	contains(t, f.get(f.gm+"dialog?form=players"), f.players, "<svg")
}

func TestAnUploadReplacesNoFile(t *testing.T) {
	fence := &Fence{Folder: t.TempDir(), closed: true}
	for _, c := range []struct{ sent, data, want string }{{"a.csv", "1", "a.csv"}, {"a.csv", "2", "a 2.csv"}, {"a.csv", "1", "a.csv"}, {"a.hcl", "1", ""}, {"../b.csv", "1", ""}} {
		if got, _, err := fence.keepSheet(c.sent, []byte(c.data)); got != c.want {
			t.Errorf("%s holding %s was kept as %q (%v), want %q", c.sent, c.data, got, err, c.want)
		}
	}
}

func TestAnUploadCanComeInUnseen(t *testing.T) {
	f := serve(t, "srd5e")
	var body strings.Builder
	parts := multipart.NewWriter(&body)
	sheet, err := parts.CreateFormFile("sheet", "ambush.csv")
	must(t, err)
	fmt.Fprint(sheet, "name,template,count\nLurker,goblin,40\n")
	must(t, errors.Join(parts.WriteField(unseenField, "true"), parts.Close()))
	f.request(http.MethodPost, f.gm+"upload", body.String(), "Content-Type", parts.FormDataContentType())
	contains(t, f.get(f.gm), "card:Lurker 40")
	if page := f.get(f.players); strings.Contains(page, "Lurker") {
		t.Errorf("the players can find a Lurker in:\n%s", page)
	}
}

func TestARolledNumberOfNewcomersAreAllUnseen(t *testing.T) {
	f := serve(t, "srd5e")
	for _, name := range []string{"Lurker", "Lurkerling", "Lurkerkin", "Lurkerlord"} {
		got := f.post(f.gm+"do?form=add&name=goblin", url.Values{"name": {name}, countField: {"2d20"}, unseenField: {"true"}})
		if got.Error != "" || strings.Contains(f.get(f.players), "Lurker") {
			t.Fatalf("%s failed, or the players saw it: %s", got.Line, got.Error)
		}
	}
	contains(t, f.get(f.gm), "card:Lurkerlord 2")
}

func TestUntitledHouseRulesAreShownWithTheirGame(t *testing.T) {
	f := serve(t, "nova")
	f.write("slow_healing.hcl", `ruleset "slow_healing" { extends = "nova" }`)
	f.play("rules slow_healing.hcl")
	contains(t, f.get(f.players), "Nova: Health Levels, with slow healing")
}

func TestARefusedProposalCanBeForced(t *testing.T) {
	f := serve(t, "ffviii", "add Ana hp 5", "add Bo", "group party all", "inflict dead on Ana")
	f.post(f.players+"do?as=Bo", url.Values{"line": {"heal Ana 1"}})
	f.play(f.post(f.gm+"accept/1", nil).Force)
	f.post(f.players+"do?as=Bo", url.Values{"line": {"roll 1d1+6"}})
	f.post(f.gm+"accept/2", nil)
	contains(t, f.post(f.gm+"accept/2", nil).Error, "already")
	page := f.get(f.players + "?as=Bo")
	contains(t, page, "= 7")
	if strings.Count(page, ">accepted<") != 2 {
		t.Errorf("both should be accepted:\n%s", page)
	}
}
