//go:build unix

package main

import (
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"testing"
)

type links struct{ GM, Players string }

func startServing(t *testing.T, dir string, args ...string) (*exec.Cmd, links) {
	t.Helper()
	cmd := program(t, dir, append([]string{"serve", "--json", "--listen", "127.0.0.1:0"}, args...)...)
	cmd.Stderr = os.Stderr
	out, err := cmd.StdoutPipe()
	if err != nil || cmd.Start() != nil {
		t.Fatal("it does not start", err)
	}
	var printed links
	err = json.NewDecoder(out).Decode(&printed)
	if err != nil {
		t.Fatal(err)
	}
	return cmd, printed
}

func bodyOf(response *http.Response, err error) string {
	if err != nil {
		return err.Error()
	}
	defer response.Body.Close()
	data, _ := io.ReadAll(response.Body)
	return string(data)
}

func TestServeStoresEachCommandAndKeepsItsKeys(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	first, before := startServing(t, dir, "--rules", "nova")
	answer := bodyOf(http.PostForm(before.GM+"do", url.Values{"line": {"add Spice; add Lurker; hide Lurker"}}))
	_ = first.Process.Kill()
	_ = first.Wait() // it was killed

	second, after := startServing(t, dir, "--resume")
	page := bodyOf(http.Get(after.Players))
	if !strings.Contains(page, "Spice") || strings.Contains(page, "Lurker") {
		t.Errorf("after %s and a restart, the players see:\n%s", answer, page)
	}
	_, keyBefore, _ := strings.Cut(before.Players, "/play/")
	if !strings.HasSuffix(after.Players, keyBefore) {
		t.Errorf("the link %s became %s", before.Players, after.Players)
	}
	_ = second.Process.Signal(os.Interrupt)
	err := second.Wait()
	if err != nil {
		t.Errorf("Ctrl-C ends it with %v", err)
	}
	if out, _ := houserule(t, dir, "show", "--resume"); !strings.Contains(out, "hidden from the players") {
		t.Errorf("the prompt then shows:\n%s", out)
	}
}

func TestSimulateReadsACampaignThatIsOpenElsewhere(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	server, served := startServing(t, dir, "--rules", "nova", "--campaign", "friday.campaign")
	answer := bodyOf(http.PostForm(served.GM+"do", url.Values{"line": {"add Spice; group party Spice; apply 2 to Spice"}}))
	for flag, want := range map[string]string{"--rested=false": "party wins   50.00%", "--rested": "party wins   94.44%"} {
		out, _ := houserule(t, dir, "add 1 Pirate npc health 1", "simulate", "-", "--campaign", "friday.campaign", flag)
		if !strings.Contains(out, want) {
			t.Errorf("after %s, %s gives:\n%s", answer, flag, out)
		}
	}
	answer = bodyOf(http.PostForm(served.GM+"do", url.Values{"line": {"heal Spice 1"}}))
	if strings.Contains(answer, "error") {
		t.Errorf("the table cannot go on: %s", answer)
	}
	_ = server.Process.Signal(os.Interrupt)
	_ = server.Wait() // another test looks at how it ends
}

func TestServeLeavesNoEmptyTableBehind(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	cmd, _ := startServing(t, dir)
	_ = cmd.Process.Signal(os.Interrupt)
	err := cmd.Wait()
	left, _ := os.ReadDir(dir + "/.state/houserule")
	if err != nil || len(left) != 1 || left[0].Name() != "secret" {
		t.Errorf("got %v, and the state folder holds %v", err, left)
	}
}
