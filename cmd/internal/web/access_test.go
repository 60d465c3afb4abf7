package web

import (
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"
)

func TestOnlyOurOwnPagesAreAnswered(t *testing.T) {
	f := serve(t, "nova", "add Ana", "group party Ana")
	root, remove := "http://"+f.listener.near, "line=remove+Ana"
	for _, c := range []struct {
		what, method, address, body string
		headers                     []string
		want                        int
	}{
		{"no key", "GET", root + "/", "", nil, 404},
		{"half a key", "GET", f.gm[:len(f.gm)-2] + "/", "", nil, 404},
		{"the players' key on the GM's path", "POST", root + gmPath + path.Base(f.players) + "/do", remove, nil, 404},
		{"accepting as a player", "POST", f.players + "accept/1", "", nil, 404},
		{"the panel as a player", "GET", f.players + "panel?who=Ana", "", nil, 404},
		{"a download as a player", "GET", f.players + "download?file=a.csv", "", nil, 404},
		{"a download from outside", "GET", f.gm + "download?file=../a.csv", "", nil, 404},
		{"trusting oneself", "POST", f.players + "trust", "trusted=true", nil, 404},
		{"a GM's form as a player", "GET", f.players + "dialog?as=Ana&form=newcomers", "", nil, 422},
		{"another name for this computer", "GET", f.gm, "", []string{"Host", "elsewhere.test"}, 403},
		{"another site's page", "POST", f.gm + "do", remove, []string{"Origin", "http://elsewhere.test"}, 403},
		{"a sandboxed page", "POST", f.gm + "do", remove, []string{"Origin", "null"}, 403},
		{"a change by GET", "GET", f.gm + "do?" + remove, "", nil, 405},
		{"a long proposal", "POST", f.players + "do?as=Ana", "line=" + strings.Repeat("a", 9000), nil, 413},
		{"a proposal", "POST", f.players + "do?as=Ana", remove, []string{"Origin", root}, 200},
		{"a link with no last slash", "GET", strings.TrimSuffix(f.players, "/"), "", nil, 200},
	} {
		if got, text := f.request(c.method, c.address, c.body, c.headers...); got != c.want {
			t.Errorf("%s: got %d %.200s, want %d", c.what, got, text, c.want)
		}
	}
	f.expect("Ana.health == 3")
	if strings.Contains(f.get(f.players), path.Base(f.gm)) {
		t.Error("the players' page has the GM's key")
	}
}

func TestAPlayerWhoAsksTooOftenStopsNobodyElse(t *testing.T) {
	f := serve(t, "nova")
	status := http.StatusOK
	for i := 0; i < 10*playersAllowance.burst && status == http.StatusOK; i++ {
		status, _ = f.request("GET", f.players+"static/icon.svg", "")
	}
	if status != http.StatusTooManyRequests {
		t.Errorf("got %d", status)
	}
	f.play("add Ana")
}

func TestOnlyShareListensBeyondLoopback(t *testing.T) {
	_, err := Listen("0.0.0.0:0", false)
	if err == nil || !strings.Contains(err.Error(), "--share") {
		t.Errorf("got %v", err)
	}
	listener, err := Listen("0", false)
	must(t, err)
	defer listener.Close()
	contains(t, listener.Addr().String(), "127.0.0.1:")
}

func TestASharedListenerAnswersToAddressesButNotToStrangeNames(t *testing.T) {
	listener, err := Listen("127.0.0.1:0", true)
	must(t, err)
	defer listener.Close()
	for host, want := range map[string]bool{"192.168.1.20:7320": true, "[fd00::1]:7320": true, "LOCALHOST": true, "elsewhere.test:7320": false, "": false} {
		if listener.answersTo(host) != want {
			t.Errorf("%q: want %v", host, want)
		}
	}
}

func TestNoFileOutsideTheFolder(t *testing.T) {
	f := serve(t, "nova", "add Ana")
	outside := filepath.Dir(f.folder)
	f.write("../out.hcl", `ruleset "canary" { extends = "nova" }`)
	f.write("../out.csv", "name\nCanary\n")
	f.write("climbs.hcl", `ruleset "climbs" { extends = "../out.hcl" }`)
	f.write("jumps.hcl", `ruleset "jumps" { extends = "`+filepath.ToSlash(outside)+`/out.hcl" }`)
	f.write("climbs.play", "rules ../out.hcl\n")
	f.write("mine.hcl", `ruleset "mine" { extends = "nova" }`)
	for name, target := range map[string]string{"link.csv": "../out.csv", "link.hcl": "../out.hcl", "listener": "..", "new.csv": "../new.csv", "new.md": "../new.md", "new.campaign": "../new.campaign"} {
		if os.Symlink(target, filepath.Join(f.folder, name)) != nil {
			t.Skip("this system cannot make symbolic links")
		}
	}
	for _, line := range []string{
		"import ../out.csv", `import "` + outside + `/out.csv"`, "import link.csv", "import listener/out.csv", "import ~/out.csv", "import climbs.play",
		`import "` + f.folder + `/listener/../out.csv"`,
		"export ../new.csv", "export new.csv", "force export link.csv", "export listener/new.csv", "log to ../new.md", "log to new.md",
		"save ../new.campaign", "save new.campaign", "what if import link.csv", "amend 1 import link.csv",
		"rules ../out.hcl", "rules link.hcl", "rules climbs.hcl", "rules jumps.hcl", "rules nova and listener/out.hcl",
	} {
		if got := f.try(line).Error; !strings.Contains(got, "outside the table's folder") {
			t.Errorf("%s: got %q", line, got)
		}
	}
	f.play("rules mine.hcl", "export in.csv", "log to in.md")
	f.write("mine.hcl", `ruleset "mine" { extends = "../out.hcl" }`)
	contains(t, f.try("reload").Error, "outside the table's folder")
	for _, values := range []url.Values{{"name": {"../new"}, "rules": {"nova"}}, {"name": {"new"}, "rules": {"nova"}}, {"name": {"b"}, "rules": {"../out.hcl"}}, {"name": {"b"}, "rules": {"climbs.hcl"}}} {
		if f.post(f.gm+"new", values).Error == "" || f.post(f.gm+"open", values).Error == "" {
			t.Errorf("%v was allowed", values)
		}
	}
	entries, err := os.ReadDir(outside)
	if err != nil || len(entries) != 3 {
		t.Errorf("beside the folder there is now %v, %v", entries, err)
	}
}

func TestUsersTextStaysText(t *testing.T) {
	const markup = "<img src=x onerror=alert(1)>"
	f := serve(t, "fate", "add Ana", `inflict "`+markup+`" on Ana`, `give "`+markup+`s" to Ana`, "note on Ana: "+markup, "group party Ana", "apply 2 to Ana")
	f.post(f.players+"do?as=Ana", url.Values{"line": {markup}})
	f.post(f.gm+f.attribute(f.gm, `data-post="(do\?form=answer.*?)"`), url.Values{"the-offer": {"mild"}, "aspect": {markup + `"; remove Ana`}})
	for _, address := range []string{f.gm, f.gm + "panel?who=Ana", f.gm + "why/2", f.players + "?as=Ana"} {
		page := f.get(address)
		if strings.Contains(page, "<img") || !strings.Contains(page, "&lt;img") {
			t.Errorf("%s:\n%s", address, page)
		}
	}
	f.expect("Ana.mild")
}
