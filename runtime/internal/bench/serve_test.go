//go:build linux

package bench

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// A served is a houserule serve with a saved campaign of 50 characters in a fight, and some players watching.
type served struct {
	b           *testing.B
	GM, Players string
	process     *os.Process
	viewers     []*bufio.Reader
	commands    int
}

func startServing(b *testing.B, program string, viewers int) *served {
	b.Helper()
	cmd := exec.CommandContext(b.Context(), program, "serve", "--json", "--listen", "127.0.0.1:0", "--rules", "ffviii", "--campaign", "a.campaign")
	cmd.Dir = b.TempDir()
	cmd.Env, cmd.Stderr = append(os.Environ(), "XDG_STATE_HOME="+cmd.Dir), os.Stderr
	out, err := cmd.StdoutPipe()
	s := &served{b: b}
	s.must(err)
	s.must(cmd.Start())
	b.Cleanup(func() { _ = cmd.Wait() }) // it is killed when the benchmark ends
	s.process = cmd.Process
	s.must(json.NewDecoder(out).Decode(s))
	for _, line := range []string{"add 6 Hero hp 900000", "group party all", "add 44 Soldier as soldier", "start fight"} {
		s.send(line)
	}
	for i := range viewers {
		request, err := http.NewRequestWithContext(b.Context(), "GET", fmt.Sprintf("%sevents?as=Hero+%d", s.Players, 1+i%6), nil)
		s.must(err)
		response, err := http.DefaultClient.Do(request)
		s.must(err)
		s.viewers = append(s.viewers, bufio.NewReaderSize(response.Body, 1<<20))
	}
	return s
}

func (s *served) must(err error) {
	if err != nil {
		s.b.Fatal(err)
	}
}

func (s *served) send(line string) {
	response, err := http.PostForm(s.GM+"do", url.Values{"line": {line}})
	s.must(err)
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	s.must(err)
	if response.StatusCode != http.StatusOK || bytes.Contains(answer, []byte(`"error"`)) {
		s.b.Fatalf("%s: %s", line, answer)
	}
}

// command returns once every viewer has been told of one more blow.
func (s *served) command() {
	s.commands++
	s.send("apply 1 to Hero 1")
	news := fmt.Appendf(nil, "→ %d<", 900000-s.commands)
	for _, viewer := range s.viewers {
		for told := false; !told; {
			line, err := viewer.ReadSlice('\n')
			s.must(err)
			told = bytes.Contains(line, news)
		}
	}
}

func (s *served) megabytes() float64 {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.process.Pid))
	s.must(err)
	_, rest, _ := strings.Cut(string(status), "VmRSS:")
	var kilobytes float64
	_, err = fmt.Sscan(rest, &kilobytes)
	s.must(err)
	return kilobytes / 1024
}

func BenchmarkServingViewers(b *testing.B) {
	program := buildHouserule(b)
	one, thirty := startServing(b, program, 1), startServing(b, program, 30)
	times := race(b, one.command, thirty.command)
	b.ReportMetric(times[1]/times[0], "x-one-viewer")
	b.ReportMetric(times[1]/1e6, "ms")
}

// The most that the server holds during its last thousand commands, against its second thousand.
func BenchmarkServingMemory(b *testing.B) {
	program := buildHouserule(b)
	for b.Loop() {
		s := startServing(b, program, 30)
		var samples []float64
		for s.commands < 10_000 {
			s.command()
			samples = append(samples, s.megabytes())
		}
		early, late := slices.Max(samples[1000:2000]), slices.Max(samples[9000:])
		b.ReportMetric(late/early, "x-memory")
		b.ReportMetric(late, "MB")
	}
	b.ReportMetric(0, "ns/op")
}
