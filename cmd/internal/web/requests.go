package web

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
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
	// Previews tells the GM what each of those would do.
	Previews []string `json:"previews,omitzero"`
	// Force is the line that overrules a refusal, and Words a player's line that can still be sent as it is.
	Force string `json:"force,omitzero"`
	Words string `json:"words,omitzero"`
	// Download is the address of a file that the request wrote.
	Download string `json:"download,omitzero"`
}

// A change carries out a request with the hub locked.
type change func(ctx context.Context, r *http.Request) (outcome, error)

var (
	errRestarted = errors.New("the table was restarted or another was opened, so this may or may not have happened; look at the log, and send it again if need be")
	errTurnOver  = errors.New("that turn had ended already")
)

// once makes a change happen once, however often a request with the same Idempotency-Key is sent. A page's keys start
// with the run that it last heard from, since what it sends is meant for that table alone.
func (s *Server) once(do change) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(patience)) // it fails only if the connection has
		err := parseBody(r)
		if err != nil {
			http.Error(w, "That was too long, or did not arrive whole.", http.StatusBadRequest)
			return
		}
		writeJSON(w, withError(s.hub.apply(r, do)))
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
func (h *hub) apply(r *http.Request, do change) (outcome, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	key := words.Clip(r.Header.Get("Idempotency-Key"), 200)
	// The same key under the other link is another request, or a player could ask for the GM's receipt.
	link, _, _ := strings.Cut(strings.TrimPrefix(r.RequestURI, "/"), "/")
	earlier, found := h.receipts.find(link, key)
	if found {
		return earlier.outcome, nil
	}
	run, _, fromPage := strings.Cut(key, " ")
	if fromPage && run != h.run {
		return outcome{}, errRestarted
	}
	o, err := do(context.WithoutCancel(r.Context()), r)
	if err == nil && key != "" {
		h.receipts.keep(receipt{link, key, outcome{Line: words.Clip(o.Line, 1000), Download: o.Download}})
	}
	return o, err
}

// withError takes some milliseconds over suggestions, and so is called without the lock.
func withError(o outcome, err error) outcome {
	if err == nil {
		return o
	}
	o.Error = err.Error()
	if errors.Is(err, runtime.ErrRefused) {
		o.Force = "force " + o.Line
	}
	lines, previews := runtime.SuggestionsWithPreviews(err)
	for i, line := range lines {
		wouldShow := strings.HasPrefix(o.Line, secretly) && !strings.HasPrefix(line, secretly)
		if line != o.Force && !wouldShow {
			o.Suggestions, o.Previews = append(o.Suggestions, line), append(o.Previews, previews[i])
		}
	}
	return o
}

// receipts remembers the latest requests that changed something.
type receipts struct{ latest []receipt }

type receipt struct {
	link, key string
	outcome   outcome
}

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

// forceField is sent with a form that the GM wants played whatever the rules say.
const forceField = "the-force"

// command plays what the GM typed or clicked.
func (s *Server) command(ctx context.Context, r *http.Request) (outcome, error) {
	h, forms := s.hub, s.hub.gmForms(r.URL.Query())
	if r.PostForm.Has(turnField) && r.PostFormValue(turnField) != h.turn() {
		return outcome{}, errTurnOver
	}
	var o outcome
	if forms.kind == "export" {
		file, err := h.fence.freeName(r.PostFormValue("file"))
		if err != nil {
			return outcome{}, err
		}
		r.PostForm.Set("file", file)
		o.Download = "download?" + url.Values{"file": {file}}.Encode()
	}
	line, err := lineOf(r, forms)
	if err != nil {
		return outcome{}, err
	}
	o.Line = line
	if !r.PostForm.Has("line") {
		o.Line = h.table.Unquoted(line)
	}
	if r.PostForm.Has(forceField) {
		o.Line = "force " + o.Line
	}
	forced := h.proposals.forcedBy(o.Line)
	if forced != nil {
		return o, h.accept(ctx, forced, o.Line)
	}
	_, err = h.play(ctx, o.Line, "")
	return o, err
}

// lineOf gives the line that was typed or clicked, or that a form spells.
func lineOf(r *http.Request, f forms) (string, error) {
	if f.kind != "" {
		return f.line(r.PostForm)
	}
	line, err := words.Decode([]byte(r.PostFormValue("line") + r.PostFormValue("click") + r.PostFormValue(wordsField)))
	return strings.TrimSpace(strings.ReplaceAll(line, "\n", " ")), err
}

func (s *Server) cancel(_ context.Context, r *http.Request) (outcome, error) {
	e := s.hub.log.find(idOf(r))
	if e != nil && e.Running() {
		e.cancel()
	}
	return outcome{}, nil
}

func (s *Server) showOlder(context.Context, *http.Request) (outcome, error) {
	defer s.hub.announce()
	return outcome{}, s.hub.log.showOlder(s.hub.table)
}

// completer answers with the lines that complete gives, which is called with the hub locked.
func (s *Server) completer(complete func(r *http.Request, line string) []string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		const most, longest = 40, 1000
		s.hub.mu.Lock()
		lines := complete(r, words.Clip(r.FormValue("line"), longest))
		s.hub.mu.Unlock()
		writeJSON(w, append([]string{}, lines[:min(most, len(lines))]...))
	}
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
