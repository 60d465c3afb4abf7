package web

import (
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestAFightIsSavedOnlyInTheFolderAndReplacesNothingUnasked(t *testing.T) {
	f := serve(t, "nova", "add Spice", "group party Spice")
	save := func(link, name, script, replaced string) (int, string) {
		return f.request("POST", link+"workshop/fights/save", url.Values{"name": {name}, "script": {script}, "replaced": {replaced}}.Encode())
	}
	const byHand, edited = "# at the café\nadd 2 Pirate npc\n", "add 3 Pirate npc\n"
	f.write("dock.play", "\ufeff"+strings.ReplaceAll(byHand, "\n", "\r\n"))
	f.write("../outside.play", byHand)
	must(t, os.Symlink("../outside.play", filepath.Join(f.folder, "link.play")))
	for _, c := range []struct {
		link, name, replaced string
		want                 int
	}{
		{f.gm, "dock", "", http.StatusConflict},
		{f.gm, "dock", "an older text", http.StatusConflict},
		{f.gm, "../outside", byHand, http.StatusUnprocessableEntity},
		{f.gm, "link", byHand, http.StatusUnprocessableEntity},
		{f.gm, "", "", http.StatusUnprocessableEntity},
		{f.players, "dock", byHand, http.StatusNotFound},
	} {
		if status, text := save(c.link, c.name, edited, c.replaced); status != c.want {
			t.Errorf("%+v: got %d %s", c, status, text)
		}
	}
	for _, name := range []string{"dock.play", "../outside.play"} {
		data, err := os.ReadFile(filepath.Join(f.folder, name))
		must(t, err)
		contains(t, string(data), "add 2 Pirate")
	}
	_, list := save(f.gm, "dock", edited, byHand)
	contains(t, list, "add 3 Pirate npc")

	for _, name := range []string{"<b>Bo's den & dock #2", "the end; undo", "how to update"} {
		_, list = save(f.gm, name, edited, "")
		status, text := f.request("POST", f.gm+"workshop/fights/bring", url.Values{"name": {name}}.Encode())
		if status != http.StatusOK || strings.Contains(list, "<b><b>") {
			t.Errorf("%s: got %d %s, and the list %s", name, status, text, list)
		}
	}
	f.expect("len(everyone) == 10")
}

func TestPreparingAFightInABrowser(t *testing.T) {
	f := serve(t, "srd5e", "add Brenna as fighter level 5", "group party Brenna", "set Brenna hp 1", "add 1 Goblin as goblin")
	browser := startBrowser(t)
	gm := openWindow(t, browser, f.gm, 1280, 800)
	gm.click(`a[href="workshop/fights"]`, "")
	gm.click("#search", "")
	gm.types("ogres")
	gm.wait(`document.querySelector("#monsters b")?.innerText === "Ogre"`)
	gm.click("#monsters button", "Ogre")
	// wins waits until all of the interval on the chart lies in a range of percentages.
	wins := func(least, most int) {
		t.Helper()
		gm.wait(`(([chance, margin]) => chance - margin > %d && +chance + +margin < %d)(
			document.querySelector("#forecast td:last-child").innerText.match(/[\d.]+/g))`, least, most)
	}
	wins(-100, 60)
	gm.click("#rested", "")
	wins(70, 200)
	gm.click(`#foes [data-by="1"]`, "")
	gm.click(`#foes [data-by="1"]`, "")
	gm.sees("#foes b", "3")
	wins(-100, 20)
	gm.click("#name", "")
	gm.types("The bridge" + kb.Enter)
	gm.sees("#saved", "The bridge")
	f.expect("len(everyone) == 2 and Brenna.hp == 1")

	// The draft outlives its tab, and a file that was edited meanwhile is replaced only on request.
	f.write("The bridge.play", "add 9 Ogre as ogre\n")
	gm = openWindow(t, browser, f.gm+"workshop/fights", 1280, 800)
	gm.click(`#foes [data-by="-1"]`, "")
	gm.click("#saving button", "Save")
	gm.sees("#notice", "add 9 Ogre")
	gm.click("#notice button", "Replace it")
	gm.sees("#saved", "add 2")

	gm.click("#saved button", "Bring in")
	gm.sees(".card .name", "Ogre 2")
	f.expect("len(everyone) == 4")
	if page := f.get(f.players); strings.Contains(page, "Ogre") || strings.Contains(page, "bridge") {
		t.Errorf("the players are sent:\n%s", page)
	}
}
