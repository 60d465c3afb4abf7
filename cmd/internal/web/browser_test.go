package web

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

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

func (w window) logs(text string) {
	w.t.Helper()
	w.sees("#log > li:last-child", text)
}

func TestInABrowser(t *testing.T) {
	browser := startBrowser(t)
	t.Run("an evening by mouse", func(t *testing.T) { eveningByMouse(t, browser) })
	t.Run("an evening by keyboard", func(t *testing.T) { eveningByKeyboard(t, browser) })
	t.Run("a GM and a player", func(t *testing.T) { gmAndPlayer(t, browser) })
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
	gm.click("dialog [value=srd5e]", "")
	gm.logs("rules srd5e")

	gm.click("#welcome button", "Add characters")
	gm.do(chromedp.SetUploadFiles(chromedp.CSS("dialog [type=file]"), []string{filepath.Join(f.folder, "../party.csv")}))
	gm.logs(`import "party.csv"`)
	gm.click("#add", "")
	gm.click("dialog [type=search]", "")
	gm.types("goblin" + kb.Enter)
	gm.fills("count", "2"+kb.Enter)
	gm.logs("add 2 Goblin as goblin")

	gm.click("#scores", "")
	gm.fills("of-Ana", "20\t15\t10\t5"+kb.Enter)
	gm.logs("initiative Ana 20, Bo 15, Goblin 1 10, Goblin 2 5")
	gm.click("#advance", "Start")
	gm.click("dialog button", "Start")
	gm.sees("#status", "Ana’s turn")

	gm.click(".card .name", "Bo")
	gm.types("7" + kb.Enter)
	gm.logs("HP 20 → 13")
	gm.wait(`document.querySelector("#amount").value === ""`)
	gm.click(`[id="card:Bo"] [data-sign="+"]`, "")
	gm.types("2" + kb.Enter)
	gm.logs("heal Bo for 2")
	gm.click("#log > li:last-child summary", "why")
	gm.logs("action.heal")
	gm.click("#moves button", "Later")
	gm.sees(".card:nth-child(3)", "Bo")
	gm.click("#sheet .stat", "Speed")
	gm.wait(`document.activeElement.name === "value"`)
	gm.types("25" + kb.Enter)
	gm.logs("set Bo speed to 25")

	gm.click(".card .name", "Goblin 1")
	gm.click(`.tick [value="Goblin 2"]`, "")
	gm.sees("#panel h2", "Goblin 1 and Goblin 2")
	gm.click("#doings button", "Action")
	gm.click("dialog button", "Damage")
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
	gm.sees(".chart", "Who wins")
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
	player.click("#player a", "Ana")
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
