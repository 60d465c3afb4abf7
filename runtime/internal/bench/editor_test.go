//go:build linux

package bench

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/textproto"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
)

// A languageServer is houserule lsp, with one file open.
type languageServer struct {
	b       *testing.B
	in      io.Writer
	out     *bufio.Reader
	uri     string
	version int
}

func (s *languageServer) send(format string, args ...any) {
	body := `{"jsonrpc":"2.0",` + fmt.Sprintf(format, args...) + "}"
	fmt.Fprintf(s.in, "Content-Length: %d\r\n\r\n%s", len(body), body)
}

// diagnostics waits for those of the latest version, and counts them.
func (s *languageServer) diagnostics() int {
	for {
		header, err := textproto.NewReader(s.out).ReadMIMEHeader()
		if err != nil {
			s.b.Fatal(err)
		}
		size, _ := strconv.Atoi(header.Get("Content-Length"))
		body := make([]byte, size)
		_, _ = io.ReadFull(s.out, body) // a short one is no JSON
		var message struct {
			Params struct {
				Version     int
				Diagnostics []struct{}
			}
		}
		if err := json.Unmarshal(body, &message); err != nil {
			s.b.Fatal(err)
		}
		if message.Params.Version == s.version {
			return len(message.Params.Diagnostics)
		}
	}
}

func openInServer(b *testing.B, program, path, text string) *languageServer {
	b.Helper()
	cmd := exec.CommandContext(b.Context(), program, "lsp")
	in, _ := cmd.StdinPipe() // these fail only after Start
	out, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = cmd.Wait() }) // it has been killed
	s := &languageServer{b: b, in: in, out: bufio.NewReader(out), uri: "file://" + path, version: 1}
	s.send(`"id":1,"method":"initialize","params":{"processId":null,"rootUri":null,"capabilities":{}}`)
	s.send(`"method":"textDocument/didOpen","params":{"textDocument":{"uri":%q,"languageId":"hcl","version":1,"text":%q}}`, s.uri, text)
	s.diagnostics()
	return s
}

func (s *languageServer) edit(text string) (diagnostics int) {
	s.version++
	s.send(`"method":"textDocument/didChange","params":{"textDocument":{"uri":%q,"version":%d},"contentChanges":[{"text":%q}]}`, s.uri, s.version, text)
	return s.diagnostics()
}

// BenchmarkEditing times an edit until its diagnostics arrive, against check on the same text.
func BenchmarkEditing(b *testing.B) {
	program := buildHouserule(b)
	rule, err := os.ReadFile("../../../rulesets/shelf/ffviii/protect.hcl")
	if err != nil {
		b.Fatal(err)
	}
	for _, state := range []struct {
		name, written string
		mistakes      int
	}{{"sound", "target.protect", 0}, {"misspelt", "target.protcet", 1}, {"unfinished", "target.", 1}} {
		b.Run(state.name, func(b *testing.B) {
			text := strings.Replace(string(rule), "target.protect", state.written, 1)
			path := write(b, "protect.hcl", text)
			server := openInServer(b, program, path, text)
			cold := func() {
				cmd := exec.CommandContext(b.Context(), program, "check", path)
				if err := cmd.Run(); cmd.ProcessState.ExitCode() != state.mistakes {
					b.Fatal(err)
				}
			}
			times := race(b, cold, func() {
				found := server.edit(strings.Replace(text, "amount / 2", "amount / "+strconv.Itoa(server.version), 1))
				if found != state.mistakes {
					b.Fatalf("got %d diagnostics", found)
				}
			})
			b.ReportMetric(times[1]/1e6, "ms")
			b.ReportMetric(times[1]/times[0], "×cold-check")
		})
	}
}
