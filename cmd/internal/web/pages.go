package web

import (
	"embed"
	"html/template"
	"io"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/houserule-dev/houserule/cmd/internal/handout"
	"github.com/houserule-dev/houserule/lang"
)

//go:embed templates static
var files embed.FS

// templates are parsed when first needed, so that no other command pays for them.
var templates = sync.OnceValue(func() *template.Template {
	functions := template.FuncMap{
		"dialog":   dialogAddress,
		"fullness": fullness, "stats": groupStats, "value": shownValue, "indented": indentedLines,
		"join": strings.Join,
	}
	return template.Must(template.New("").Funcs(functions).ParseFS(files, "templates/*.html"))
})

// A page is the data of a template. Those for the players are made only from runtime.Players.
type page any

func draw(name string, shown page) (template.HTML, error) {
	var html strings.Builder
	err := templates().ExecuteTemplate(&html, name, shown)
	return template.HTML(html.String()), err //nolint:gosec // the template has escaped it
}

// serve draws a template with the hub locked, and sends it once the hub is free again.
func (h *hub) serve(w http.ResponseWriter, read func() (name string, shown page, err error)) {
	html, err := func() (template.HTML, error) {
		h.mu.Lock()
		defer h.mu.Unlock()
		name, shown, err := read()
		if err != nil {
			return "", err
		}
		return draw(name, shown)
	}()
	writeHTML(w, string(html), err)
}

func writeHTML(w http.ResponseWriter, html string, err error) {
	if err != nil {
		http.Error(w, err.Error(), http.StatusUnprocessableEntity)
		return
	}
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(patience)) // it fails only if the connection has
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = io.WriteString(w, html) // if this fails, nobody is listening
}

func serveStatic(w http.ResponseWriter, r *http.Request) {
	if strings.HasSuffix(r.URL.Path, ".js") { // Windows may have been told that scripts are plain text
		w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
	}
	http.ServeFileFS(w, r, files, "static/"+r.PathValue("file"))
}

// A handoutOf is written once for some rules, and without the lock, since that is slow and any player can ask.
type handoutOf struct {
	rules *lang.Ruleset
	write func() (string, error)
}

// serveHandout lets the page have its own styles, and still no script.
func (h *hub) serveHandout(w http.ResponseWriter, _ *http.Request) {
	h.mu.Lock()
	rules := h.table.Ruleset()
	if h.handout.rules != rules {
		h.handout = handoutOf{rules, sync.OnceValues(func() (string, error) { return handout.ForPlayers(rules) })}
	}
	write := h.handout.write
	h.mu.Unlock()
	html, err := write()
	w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'")
	writeHTML(w, html, err)
}

// dialogAddress is where a page gets a form, a list or another dialog, about one of the rules' names and some characters.
func dialogAddress(kind, name string, who []string) string {
	query := url.Values{"form": {kind}, "who": who}
	if name != "" {
		query.Set("name", name)
	}
	return "dialog?" + query.Encode()
}

// postAddress is where the form at dialogAddress is sent.
func postAddress(kind, name string, who []string) string {
	return "do" + strings.TrimPrefix(dialogAddress(kind, name, who), "dialog")
}
