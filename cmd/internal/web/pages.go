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
	"github.com/houserule-dev/houserule/runtime"
)

//go:embed templates static
var files embed.FS

// templates are parsed when first needed, so that no other command pays for them.
var templates = sync.OnceValue(func() *template.Template {
	functions := template.FuncMap{
		"who": spellWho, "dialog": dialogAddress,
		"fullness": fullness, "stats": groupStats, "value": shownValue, "indented": indentedLines,
		"one":   func(name string) []string { return []string{name} },
		"lines": func(names []string) string { return strings.Join(names, "\n") },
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
		h.handout = handoutOf{rules, sync.OnceValues(func() (string, error) { return handout.HTML(rules) })}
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

// statGroups is stats by how they are drawn.
type statGroups struct{ Pools, Short, Long []runtime.Stat }

func groupStats(stats []runtime.Stat) (groups statGroups) {
	const longestShort = 12
	for _, stat := range stats {
		switch {
		case stat.Pool:
			groups.Pools = append(groups.Pools, stat)
		case len(stat.Value.String()) > longestShort || stat.Entries != nil:
			groups.Long = append(groups.Long, stat)
		default:
			groups.Short = append(groups.Short, stat)
		}
	}
	return groups
}

// fullness is how much of a bar to fill, of 100. It looks full only at the maximum, and empty only at 0 or below.
func fullness(pool runtime.Stat) int {
	now, _ := pool.Value.Number()
	switch {
	case now <= 0:
		return 0
	case now >= float64(pool.Max):
		return 100
	}
	return min(97, max(3, int(100*now/float64(pool.Max))))
}

// shownValue words a value for a sheet.
func shownValue(stat runtime.Stat) string {
	on, isFlag := stat.Value.Flag()
	if !isFlag {
		return stat.Value.String()
	}
	if on {
		return "yes"
	}
	return "no"
}
