package web

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	chrome "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// startBrowser skips the test if there is no Chromium, unless one was promised.
func startBrowser(t *testing.T) context.Context {
	t.Helper()
	var program string
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil && program == "" {
			program = path
		}
	}
	switch {
	case program == "" && os.Getenv("HOUSERULE_NEED_BROWSER") != "":
		t.Fatal("there is no chromium on the PATH")
	case program == "":
		sayAloud("cmd/internal/web: skipping the tests in a browser, since there is no chromium on the PATH")
		t.Skip("there is no chromium on the PATH")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("blink-settings", "primaryPointerType=4,primaryHoverType=2"), chromedp.StartTimeout(time.Minute))
	ctx, stop := chromedp.NewExecAllocator(context.Background(), options...) // the test's own would end before it is stopped cleanly
	t.Cleanup(stop)
	browser, closeBrowser := chromedp.NewContext(ctx)
	t.Cleanup(closeBrowser)
	must(t, chromedp.Do(browser))
	return browser
}

// sayAloud writes to the terminal, since go test shows nothing of a package that passes.
func sayAloud(text string) {
	terminal, err := os.OpenFile("/dev/tty", os.O_WRONLY, 0)
	if err != nil {
		fmt.Println(text)
		return
	}
	defer terminal.Close()
	fmt.Fprintln(terminal, text)
}

// A window is one person's browser. Each has its own, as a tab out of sight is not kept live.
type window struct {
	t   *testing.T
	ctx context.Context //nolint:containedctx // it is how chromedp names a window
}

func openWindow(t *testing.T, browser context.Context, address string, width, height int64) window { //nolint:revive // t comes first in a helper
	t.Helper()
	ctx, closeWindow := chromedp.NewContext(browser, chromedp.WithNewWindow(true))
	t.Cleanup(closeWindow)
	must(t, chromedp.Do(ctx))
	w := window{t, ctx}
	w.do(chromedp.EmulateViewport(width, height), chromedp.Navigate(address))
	return w
}

func (w window) do(steps ...chromedp.Action[chromedp.Void]) {
	w.t.Helper()
	ctx, cancel := context.WithTimeout(w.ctx, time.Minute)
	defer cancel()
	err := chromedp.Do(ctx, steps...)
	if err != nil {
		text, _ := chromedp.Run(w.ctx, chromedp.Evaluate[string]("document.body.innerText"))
		w.t.Fatalf("%v; the page says:\n%s", err, text)
	}
}

// wait returns once a script's test is true.
func (w window) wait(test string, args ...any) {
	w.t.Helper()
	w.do(chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		for ctx.Err() == nil {
			// Asking fails while a new page loads.
			if done, _ := chromedp.Run(ctx, chromedp.Evaluate[bool]("!!("+fmt.Sprintf(test, args...)+")")); done {
				return nil
			}
			time.Sleep(20 * time.Millisecond)
		}
		return fmt.Errorf("never true: "+test, args...)
	}))
}

func (w window) sees(selector, text string) {
	w.t.Helper()
	w.wait(`[...document.querySelectorAll(%q)].some(e => e.checkVisibility() && e.innerText.includes(%q))`, selector, text)
}

// click presses the mouse on the first element that fits a selector and whose text starts as given.
func (w window) click(selector, text string) {
	w.t.Helper()
	w.wait(`(window.aimed = [...document.querySelectorAll(%q)].find(e => e.checkVisibility() && e.innerText.trim().startsWith(%q)))`, selector, text)
	point, err := chromedp.Run(w.ctx, chromedp.Evaluate[[2]float64](`(() => {
		aimed.scrollIntoView({block: "center"});
		const box = aimed.getBoundingClientRect();
		return [box.x + box.width / 2, box.y + box.height / 2];
	})()`))
	must(w.t, err)
	w.do(chromedp.MouseClickXY(point[0], point[1]))
}

func (w window) types(keys string) {
	w.t.Helper()
	w.do(chromedp.KeyEvent(keys))
}

// fills clicks in a field of the dialog, and types.
func (w window) fills(name, keys string) {
	w.t.Helper()
	w.click(fmt.Sprintf("dialog [name=%q]", name), "")
	w.types(keys)
}

func (w window) savesDownloadsIn(folder string) {
	w.t.Helper()
	_, err := chromedp.Call(w.ctx, chrome.SetDownloadBehavior, chrome.SetDownloadBehaviorParams{Behavior: chrome.SetDownloadBehaviorBehaviorAllow, DownloadPath: folder})
	must(w.t, err)
}

func (w window) logs(text string) {
	w.t.Helper()
	w.sees("#log > li:last-child", text)
}

func TestInABrowser(t *testing.T) {
	browser := startBrowser(t)
	t.Run("an evening by mouse", func(t *testing.T) { eveningByMouse(t, browser) })
	t.Run("an evening by keyboard", func(t *testing.T) { eveningByKeyboard(t, browser) })
	t.Run("a GM and a player", func(t *testing.T) { gmAndPlayer(t, browser) })
	t.Run("a fight with two phones", func(t *testing.T) { fightWithTwoPhones(t, browser) })
	t.Run("slips that must do nothing", func(t *testing.T) { slips(t, browser) })
}

func eveningByMouse(t *testing.T, browser context.Context) { //nolint:revive,thelper // it is a test's body
	f := serve(t, "nova")
	f.write("../party.csv", "name,hp,group\nAna,30,party\nBo,20,party\n")
	gm := openWindow(t, browser, f.gm, 1366, 768)
	gm.click("#campaigns", "")
	gm.click("form[data-post=new] input", "")
	gm.types("Friday" + kb.Enter)
	gm.sees("h1", "Friday")
	gm.click("#rules", "")
	gm.click(`dialog [data-line="rules srd5e"]`, "")
	gm.logs("rules srd5e")

	gm.click("#welcome button", "Add characters")
	gm.do(chromedp.SetUploadFiles(chromedp.CSS("dialog [type=file]"), []string{filepath.Join(f.folder, "../party.csv")}))
	gm.click("dialog button", "Upload")
	gm.logs(`import "party.csv"`)
	gm.click("#add", "")
	gm.click("dialog [type=search]", "")
	gm.types("goblins" + kb.Enter)
	gm.fills("count", "2"+kb.Enter)
	gm.logs(`add 2 "Goblin" as goblin`)

	gm.click("#scores", "")
	gm.fills("of-Ana", "20\t15\t10\t5"+kb.Enter)
	gm.logs(`"Goblin 2" 5`)
	gm.click("#advance", "Start")
	gm.click("dialog .ending button", "Start")
	gm.sees("#status", "Ana’s turn")

	gm.click(".card .name", "Bo")
	gm.types("7" + kb.Enter)
	gm.logs("HP 20 → 13")
	gm.wait(`document.querySelector("#amount").value === ""`)
	gm.click(`[id="card:Bo"] [data-sign="+"]`, "")
	gm.types("2" + kb.Enter)
	gm.logs("heal Bo for 2")
	gm.click("#log > li:last-child summary", "why")
	gm.click("#log > li:last-child .why summary", "Step by step")
	gm.logs("action.heal")
	gm.click("#moves button", "Later")
	gm.sees(".card:nth-child(3)", "Bo")
	gm.click("#sheet .stat", "Speed")
	gm.wait(`document.activeElement.name === "value"`)
	gm.types("25" + kb.Enter)
	gm.logs("set Bo speed to 25")

	gm.click(".card .name", "Goblin 1")
	gm.click(`.tick [value="Goblin 2"]`, "")
	gm.types("1" + kb.Enter)
	gm.logs("apply 1 damage to Goblin 1 and Goblin 2")
	gm.sees("#panel h2", "Goblin 1 and Goblin 2")
	gm.click("#doings button", "Action")
	gm.click("dialog .picks button", "Damage")
	gm.fills("amount", "99"+kb.Enter)
	gm.logs("apply 99 damage to Goblin 1 and Goblin 2")
	gm.click("#amount", "")
	gm.types("+1" + kb.Enter)
	gm.click("#notice button", "Force it")
	gm.logs("overruled")
	gm.click("#undo", "")
	gm.logs("took back")
	gm.click("#redo", "")
	gm.logs("put back")
	gm.click("#advance", "Next turn")
	gm.logs("next turn")

	gm.click("#chances", "")
	gm.click("dialog button", "Simulate")
	gm.click("dialog .ending button", "Simulate")
	gm.sees(".chart", " wins")
	f.expect("Bo.hp == 15 and Bo.speed == 25")
}

func eveningByKeyboard(t *testing.T, browser context.Context) { //nolint:revive,thelper // it is a test's body
	f := serve(t, "ffviii")
	gm := openWindow(t, browser, f.gm, 1366, 768)
	line := func(text string) { gm.wait(`document.activeElement.value?.trim() === %q`, text) }
	gm.wait(`document.activeElement.id === "line"`)
	gm.types("add Ehlric hp 30 toughness 10" + kb.Enter + "start fight" + kb.Enter)
	gm.sees("#status", "Ehlric’s turn")
	gm.types("apply 14 piercing to Eh\t")
	line("apply 14 piercing to Ehlric")
	gm.types(kb.Enter)
	gm.logs("HP 30 → 26")
	gm.types(kb.ArrowUp + kb.Enter)
	gm.logs("HP 26 → 22")
	gm.types("heal Elric 5" + kb.Enter)
	gm.sees("#notice", "heal Ehlric for 5")
	gm.types(kb.Enter)
	gm.logs("HP 22 → 27")

	gm.types("half typ")
	f.play("add Mira; Mira joins at 30")
	gm.sees(".card", "Mira")
	line("half typ")
	gm.click(".card .name", "Ehlric")
	gm.types("12")
	f.play("move Ehlric before Mira", "apply 11 to Ehlric")
	gm.sees("#sheet", "26/30")
	line("12")
}

func gmAndPlayer(t *testing.T, browser context.Context) { //nolint:revive,thelper // it is a test's body
	f := serve(t, "fate", "add Ana physique 1", "group party Ana", "add Thug", "add Spy; hide Spy", "save a.campaign")
	gm := openWindow(t, browser, f.gm, 1366, 768)
	player := openWindow(t, browser, f.players, 360, 740)
	player.click("#seat a", "Ana")
	player.wait(`location.search && document.readyState === "complete"`)
	player.click("#propose input", "")
	player.types("apply 1 to Thug" + kb.Enter)
	gm.click(".proposal button", "Accept")
	player.sees("#proposed", "accepted")
	gm.click(".question button", "box 1")
	player.sees(".card", "worn")

	gm.click(".card .name", "Ana")
	gm.types("2" + kb.Enter)
	player.click(".question input", "")
	player.types("Bruised ribs")
	f.play("inflict \"wet\" on Ana")
	player.sees(".card", "wet")
	player.click(".question button", "mild")
	gm.sees(".card", "Bruised ribs")
	player.wait(`document.documentElement.scrollWidth <= 360 && !document.documentElement.outerHTML.includes("Spy")`)

	gm.click(".card .name", "Spy")
	gm.sees("#panel h2", "Spy")
	gm.click("#sights button", "Health")
	player.sees(".card", "Spy")

	f.stop()
	player.sees("#offline", "Not connected")
	f = f.restart("a.campaign")
	f.play("add Latecomer")
	player.sees(".card", "Latecomer")
	gm.sees(".card", "Latecomer")
	gm.click("#undo", "")
	player.wait(`!document.body.innerText.includes("Latecomer") && document.querySelector("#offline").hidden`)
	if page := f.get(f.gm); strings.Contains(page, "card:Latecomer") {
		t.Error("undo did not reach the restarted server")
	}
}

// A wire is a network between a phone and the server, which can go dead without closing anything.
type wire struct {
	address string
	// cuts counts how often it has. A stream carries nothing once it has been cut.
	cuts atomic.Int64
}

func newWire(t *testing.T, to string) *wire {
	t.Helper()
	socket, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { _ = socket.Close() })
	w := &wire{address: socket.Addr().String()}
	go func() {
		for {
			phone, err := socket.Accept()
			if err != nil {
				return
			}
			go w.carry(phone, to)
		}
	}()
	return w
}

func (w *wire) carry(phone net.Conn, to string) {
	defer phone.Close()
	server, err := net.Dial("tcp", to)
	if err != nil {
		return
	}
	defer server.Close()
	go func() {
		_, _ = io.Copy(server, phone) // it ends when either side does
		_ = server.Close()
	}()
	cuts, isStream, data := int64(0), false, make([]byte, 1<<16)
	for {
		n, err := server.Read(data)
		if err != nil {
			return
		}
		if !isStream {
			isStream, cuts = bytes.Contains(data[:n], []byte("text/event-stream")), w.cuts.Load()
		}
		if cuts == w.cuts.Load() {
			_, _ = phone.Write(data[:n]) // the copy above notices a phone that has gone
		}
	}
}

func fightWithTwoPhones(t *testing.T, browser context.Context) { //nolint:revive,thelper // it is a test's body
	f := serve(t, "srd5e", "add Ana as veteran; add Bo as veteran; group party all", "add Troll as troll; secretly add Spy as goblin",
		"initiative Ana 20, Troll 15, Bo 10, Spy 5")
	f.write("duck.hcl", `ruleset "duck" { extends = "srd5e" }
feature "duck" {
  uses = 1
  during "attack" {
    as     = "target"
    before = "one"
    spends = 1
    offer  = "{attacker} has {total}. Does {self} duck?"
    do     = stop("ducked")
  }
}`)
	f.play("rules duck.hcl", "grant duck to Bo", "start fight")
	network := newWire(t, f.listener.near)
	gm := openWindow(t, browser, f.gm, 1280, 800)
	ana := openWindow(t, browser, f.players+"?as=Ana", 360, 640)
	bo := openWindow(t, browser, strings.Replace(f.players, f.listener.near, network.address, 1)+"?as=Bo", 360, 640)

	ana.sees(".yours", "your turn")
	ana.wait(`[...document.querySelectorAll("#dock button")].every(b => b.getBoundingClientRect().bottom <= innerHeight) && scrollY === 0`)
	ana.click("#abilities button", "Longsword")
	ana.click("dialog .flag", "Advantage")
	ana.click("dialog .targets button", "Troll")
	gm.sees(".proposal", "Ana attacks Troll with longsword with advantage")
	gm.click(".proposal button", "Accept")
	ana.sees("#proposed", "accepted")
	ana.sees("#recent", "Troll: rolled ")

	gm.click("#invite", "")
	gm.click("dialog .flag", "Players act")
	gm.click("dialog .close", "")
	ana.click("#roll", "")
	ana.click("dialog .targets button", "d20")
	ana.sees("#proposed", "= ")
	ana.click("#end-turn", "")
	gm.sees("#panel h2", "Troll")

	gm.click("#abilities button", "Bite")
	gm.click("dialog .targets button", "Bo")
	gm.sees("#waiting", "Troll attacks Bo with bite")
	bo.sees(".question", "Troll has … Does Bo duck?")
	bo.click(".question button", "yes")
	gm.logs("ducked")

	network.cuts.Add(1)
	gm.click("#advance", "")
	bo.sees(".yours", "your turn")
	bo.click("#line", "")
	bo.types("atack troll" + kb.Enter)
	bo.click("#notice .suggestion", "")
	gm.logs("Bo attacks Troll")
	gm.click("#undo", "")
	bo.sees("#proposed", "undone")
	f.play("rename Bo to Sir Bo")
	bo.wait(`location.search.includes("Sir")`)
	bo.click("#end-turn", "")
	gm.sees("#status", "Spy’s turn")
	bo.wait(`!/your turn|Spy/.test(document.documentElement.outerHTML)`)
}

func slips(t *testing.T, browser context.Context) { //nolint:revive,thelper // it is a test's body
	f := serve(t, "srd5e", "add Ana hp 20/30; add Bo; inflict dead on Bo", "save a.campaign")
	gm := openWindow(t, browser, f.gm, 1280, 800)
	gm.wait(`document.activeElement.id === "line"`)
	gm.types("heal Bo 1" + kb.Enter)
	gm.sees("#notice .force", "Force it")
	gm.types(kb.Enter + "note done" + kb.Enter)
	gm.logs("note done")

	gm.click(".card .name", "Bo")
	gm.types("+1" + kb.Enter)
	gm.sees("#notice .force", "Force it")
	gm.types("0")
	gm.wait(`!document.querySelector(".force")`)
	lacks(t, f.get(f.gm), "overruled")

	gm.click("#doings button", "Action")
	gm.click("dialog .picks button", "Heal")
	gm.fills("amount", "1"+kb.Enter)
	gm.sees("dialog .force", "Force it")
	gm.types("2")
	gm.click("dialog .force", "")
	gm.logs("force heal Bo for 12")

	gm.wait(`window.FormData = class extends FormData { constructor(form) { super(form); } }`) // as on older phones
	gm.click(".card .name", "Ana")
	gm.types("5")
	gm.click("#quick .heal", "")
	gm.logs("HP 20 → 25")

	f.write("../foes.csv", "name,hp\nLurker,lots\n")
	gm.click("#add", "")
	gm.click("dialog .flag", "Hidden")
	gm.do(chromedp.SetUploadFiles(chromedp.CSS("dialog [type=file]"), []string{filepath.Join(f.folder, "../foes.csv")}))
	gm.click("dialog button", "Upload")
	gm.sees("dialog .notice", "nothing was imported")
	gm.click("dialog .picks button", "Wolf")
	gm.click("dialog .ending button", "Add")
	gm.logs(`secretly add "Wolf"`)

	gm.click("#add", "")
	gm.click("dialog .picks button", "Troll")
	gm.sees("dialog h2", "Troll")
	f.submit("new", "name=b&rules=srd5e")
	gm.sees("#notice", "form has been closed")
	gm.wait(`!document.querySelector("dialog").open`)
}
