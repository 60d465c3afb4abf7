package web

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime"
)

// An outcome is what the page that sent a request is told. What it did reaches every page by the stream.
type outcome struct {
	Line        string   `json:"line,omitzero"`
	Error       string   `json:"error,omitzero"`
	Suggestions []string `json:"suggestions,omitzero"`
	// Force is the line that overrules a refusal.
	Force string `json:"force,omitzero"`
}

// A change carries out a request with the hub locked. It gives the line that it played, if it played one.
type change func(ctx context.Context, r *http.Request) (line string, err error)

var errRestarted = errors.New("the table was restarted, so this may or may not have happened; look at the log, and send it again if need be")

// once makes a change happen once, however often a request with the same Idempotency-Key is sent. A page's keys start
// with the run of the server that it last heard from, since an earlier run's receipts are gone.
func (s *Server) once(do change) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(patience)) // it fails only if the connection has
		err := parseBody(r)
		if err != nil {
			http.Error(w, "That was too long, or did not arrive whole.", http.StatusBadRequest)
			return
		}
		key := words.Clip(r.Header.Get("Idempotency-Key"), 200)
		run, _, fromPage := strings.Cut(key, " ")
		if fromPage && run != s.run {
			writeJSON(w, outcome{Error: errRestarted.Error()})
			return
		}
		writeJSON(w, outcomeOf(s.hub.apply(r, key, do)))
	}
}

// parseBody reads all of a request before the hub is locked for it.
func parseBody(r *http.Request) error {
	err := r.ParseForm()
	if err != nil {
		return err
	}
	err = r.ParseMultipartForm(2 * words.MaxFile) //nolint:gosec // handler has limited the body
	if errors.Is(err, http.ErrNotMultipart) {
		return nil
	}
	return err
}

// apply goes through with a change even if its sender hangs up, as they will ask again what became of it.
func (h *hub) apply(r *http.Request, key string, do change) (line string, err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	// The same key under the other link is another request, or a player could ask for the GM's receipt.
	link, _, _ := strings.Cut(strings.TrimPrefix(r.RequestURI, "/"), "/")
	earlier, found := h.receipts.find(link, key)
	if found {
		return earlier.line, nil
	}
	line, err = do(context.WithoutCancel(r.Context()), r)
	if err == nil && key != "" {
		h.receipts.keep(receipt{link, key, words.Clip(line, 1000)})
	}
	return line, err
}

// outcomeOf takes some milliseconds over suggestions, and so is called without the lock.
func outcomeOf(line string, err error) outcome {
	if err == nil {
		return outcome{Line: line}
	}
	o := outcome{Line: line, Error: err.Error(), Suggestions: runtime.Suggestions(err)}
	if errors.Is(err, runtime.ErrRefused) {
		o.Force = "force " + line
		o.Suggestions = slices.DeleteFunc(o.Suggestions, func(other string) bool { return other == o.Force })
	}
	return o
}

// receipts remembers the latest requests that changed something.
type receipts struct{ latest []receipt }

type receipt struct{ link, key, line string }

func (rs *receipts) find(link, key string) (receipt, bool) {
	at := slices.IndexFunc(rs.latest, func(r receipt) bool { return r.key == key && r.link == link })
	if at < 0 {
		return receipt{}, false
	}
	return rs.latest[at], true
}

func (rs *receipts) keep(r receipt) {
	const most = 2000
	if len(rs.latest) == most {
		rs.latest = slices.Delete(rs.latest, 0, most/2)
	}
	rs.latest = append(rs.latest, r)
}

func (s *Server) command(ctx context.Context, r *http.Request) (string, error) {
	line, err := s.hub.lineOf(r)
	if err != nil {
		return "", err
	}
	if r.PostForm.Has(unseenField) {
		return s.hub.addUnseen(ctx, line, r.PostFormValue(countField))
	}
	_, err = s.hub.play(ctx, line, "")
	if err == nil {
		s.hub.proposals.acceptForced(line)
	}
	return line, err
}

// lineOf gives the line that the GM typed, or that their form spells.
func (h *hub) lineOf(r *http.Request) (string, error) {
	if !r.URL.Query().Has("form") {
		return typedLine(r)
	}
	return h.gmForms(r.URL.Query()).line(r.PostForm)
}

func typedLine(r *http.Request) (string, error) {
	line, err := words.Decode([]byte(r.PostFormValue("line")))
	return strings.TrimSpace(strings.ReplaceAll(line, "\n", " ")), err
}

func (s *Server) cancel(_ context.Context, r *http.Request) (string, error) {
	e := s.hub.transcript.find(idOf(r))
	if e != nil && e.Running() {
		e.cancel()
	}
	return "", nil
}

func (s *Server) complete(w http.ResponseWriter, r *http.Request) {
	const most = 40
	s.hub.mu.Lock()
	lines := s.hub.table.Complete(r.FormValue("line"))
	s.hub.mu.Unlock()
	writeJSON(w, append([]string{}, lines[:min(most, len(lines))]...))
}

// idOf gives 0, which nothing has, for an id that is no number.
func idOf(r *http.Request) int {
	id, _ := strconv.Atoi(r.PathValue("id"))
	return id
}

func writeJSON[T outcome | []string](w http.ResponseWriter, v T) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(v) //nolint:errchkjson // only the connection can fail, and then nobody is listening
}
