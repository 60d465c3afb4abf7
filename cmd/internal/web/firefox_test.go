package web

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// A firefox is driven by Marionette, its own protocol of JSON messages that each start with their length.
type firefox struct {
	t      *testing.T
	socket net.Conn
	lines  *bufio.Reader
	sent   int
}

// startFirefox skips the test if there is no Firefox, unless a browser was promised.
func startFirefox(t *testing.T) *firefox {
	t.Helper()
	program, err := exec.LookPath("firefox-esr")
	if err != nil {
		program, err = exec.LookPath("firefox")
	}
	if err != nil && os.Getenv("HOUSERULE_NEED_BROWSER") == "" {
		t.Skip("there is no firefox on the PATH")
	}
	must(t, err)
	profile := t.TempDir()
	must(t, os.WriteFile(filepath.Join(profile, "user.js"), []byte(`user_pref("marionette.port", 0);`), 0o600))
	browser := exec.CommandContext(context.Background(), program, "--headless", "--marionette", "--no-remote", "--profile", profile)
	browser.Env = append(os.Environ(), "HOME="+profile)
	must(t, browser.Start())
	f := &firefox{t: t}
	t.Cleanup(func() {
		stop := time.AfterFunc(10*time.Second, func() { _ = browser.Process.Kill() })
		defer stop.Stop()
		if f.socket != nil {
			_, _ = f.call("Marionette:Quit", struct{}{}) // if it does not hear, it is killed
		}
		_ = browser.Wait()
	})
	f.until("Firefox listening", func() bool {
		port, _ := os.ReadFile(filepath.Join(profile, "MarionetteActivePort")) // it is not there at first
		socket, err := net.Dial("tcp", "127.0.0.1:"+strings.TrimSpace(string(port)))
		if err == nil {
			f.socket, f.lines = socket, bufio.NewReader(socket)
		}
		return err == nil
	})
	_, err = f.read()
	must(t, err)
	f.do("WebDriver:NewSession", struct{}{})
	return f
}

func (f *firefox) read() ([]byte, error) {
	_ = f.socket.SetDeadline(time.Now().Add(time.Minute)) // reading reports a socket that is closed
	var length int
	_, err := fmt.Fscanf(f.lines, "%d:", &length)
	if err != nil {
		return nil, err
	}
	message := make([]byte, length)
	_, err = io.ReadFull(f.lines, message)
	return message, err
}

func (f *firefox) call(command string, params any) (result json.RawMessage, err error) {
	f.sent++
	message, err := json.Marshal([]any{0, f.sent, command, params})
	must(f.t, err)
	fmt.Fprintf(f.socket, "%d:%s", len(message), message)
	message, err = f.read()
	var answer [4]json.RawMessage // its kind, its number, an error and a result
	if err == nil {
		err = json.Unmarshal(message, &answer)
	}
	if err == nil && string(answer[2]) != "null" {
		err = fmt.Errorf("%s: %.300s", command, answer[2])
	}
	return answer[3], err
}

func (f *firefox) do(command string, params any) {
	f.t.Helper()
	_, err := f.call(command, params)
	must(f.t, err)
}

func (f *firefox) until(what string, done func() bool) {
	f.t.Helper()
	for deadline := time.Now().Add(40 * time.Second); !done(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			f.t.Fatalf("never saw %s", what)
		}
	}
}

// sees waits for an element in sight that fits a selector and holds some text, and gives its id.
func (f *firefox) sees(selector, text string) (id string) {
	f.t.Helper()
	const script = "return [...document.querySelectorAll(arguments[0])].find(e => e.checkVisibility() && e.innerText.includes(arguments[1]))"
	f.until(selector+" with "+text, func() bool {
		var found struct{ Value map[string]string }
		result, _ := f.call("WebDriver:ExecuteScript", map[string]any{"script": script, "args": []string{selector, text}}) // it fails while a page loads
		_ = json.Unmarshal(result, &found)
		for _, id = range found.Value {
			return true
		}
		return false
	})
	return id
}

func (f *firefox) click(selector, text string) {
	f.t.Helper()
	f.do("WebDriver:ElementClick", map[string]string{"id": f.sees(selector, text)})
}

func (f *firefox) enter(selector, text string) {
	f.t.Helper()
	const enterKey = "\uE007"
	f.do("WebDriver:ElementSendKeys", map[string]string{"id": f.sees(selector, ""), "text": text + enterKey})
}

func TestTheMainPathInFirefox(t *testing.T) {
	browser := startFirefox(t)
	f := serve(t, "srd5e", "add Ana as veteran hp 50; group party Ana")
	browser.do("WebDriver:Navigate", map[string]string{"url": f.gm})
	browser.click("#add", "")
	browser.enter("dialog [type=search]", "trolls")
	browser.click("dialog .ending button", "Add")
	browser.sees(".card", "Troll")
	browser.enter("#line", "initiative Troll 20; start fight")
	browser.click("#abilities button", "Bite")
	browser.click("dialog .targets button", "Ana")
	browser.sees("#log", "Troll attacks Ana with bite")
	browser.click("#undo", "")
	browser.sees("#log .undone", "Troll attacks")
	browser.click(".card .name", "Ana")
	browser.sees("#panel h2", "Ana")
	browser.enter("#amount", "7")
	browser.sees("#log", "HP 50 → 43")
	browser.click("#advance", "")
	browser.sees("#status", "Ana’s turn")
	f.submit("trust", "trusted=true")

	browser.do("WebDriver:Navigate", map[string]string{"url": f.players})
	browser.click("#seat a", "Ana")
	f.play("dice 20")
	browser.click("#dock button", "Longsword")
	browser.click("dialog .targets button", "Troll")
	browser.sees("#recent", "Ana critically hits Troll")
	browser.click("#end-turn", "")
	browser.sees("#status", "Troll’s turn")
}
