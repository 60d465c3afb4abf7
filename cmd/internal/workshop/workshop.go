// Package workshop owns the page on which a GM finds a rule, changes it, sees what that does, and adopts it.
//
// All changes are to the text of one rule file, which is kept as a draft beside it until it is adopted. What the page
// says of that text comes from lang.Analysis and the handout, and what it would do from copies of the table.
package workshop

import (
	"embed"
	"encoding/json"
	"html/template"
	"io"
	"net/http"
	"strings"
	"sync"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime"
)

// A Host is the server that a Workshop is a part of.
type Host struct {
	// Folder is the table's, and Allow refuses any file that a browser may not use.
	Folder string
	Allow  func(path string) error
	// Do calls a function with the live table locked. play carries out a line there, as if the GM had typed it.
	Do func(func(table *runtime.Table, play func(line string) (runtime.Reply, error)) error) error
}

// A Workshop serves the GM alone. Whoever mounts it checks the key.
type Workshop struct {
	host Host
	// mu guards the drafts on the disk, and the cache with all that is loaded through it. It is taken before the host's lock.
	mu    sync.Mutex
	cache lang.Cache
	// last is what the latest edit left, for the requests that follow it to read.
	last *bench
	// slow has a place for each forecast or run of tests that may go on at once.
	slow chan struct{}
}

// New readies a workshop.
func New(host Host) *Workshop { return &Workshop{host: host, slow: make(chan struct{}, 2)} }

// Handler has the workshop's routes. Each takes the name of the rule file as file.
func (s *Workshop) Handler() http.Handler {
	routes := http.NewServeMux()
	routes.HandleFunc("GET /static/{file}", serveStatic)
	routes.HandleFunc("GET /{$}", s.show("workshop", (*bench).wholePage))
	routes.HandleFunc("GET /search", s.show("found", (*bench).search))
	routes.HandleFunc("GET /rule", s.show("rule", (*bench).rule))
	routes.HandleFunc("GET /form", s.show("form", (*bench).form))
	routes.HandleFunc("GET /changes", s.show("changes", (*bench).changes))
	routes.HandleFunc("GET /sides", s.show("sides", (*bench).sides))
	routes.HandleFunc("GET /complete", s.complete)
	routes.HandleFunc("GET /download", s.download)
	routes.HandleFunc("GET /forecast", s.forecast)
	routes.HandleFunc("GET /tests", s.tests)
	routes.HandleFunc("POST /try", s.try)
	routes.HandleFunc("POST /edit/{how}", s.edit)
	routes.HandleFunc("POST /upload", s.upload)
	routes.HandleFunc("GET /fights", s.fights)
	routes.HandleFunc("GET /fights/forecast", s.forecastFight)
	routes.HandleFunc("POST /fights/save", s.saveFight)
	routes.HandleFunc("POST /fights/bring", s.bringFight)
	return routes
}

//go:embed templates static
var files embed.FS

// templates are parsed when first needed, so that no other command pays for them.
var templates = sync.OnceValue(func() *template.Template {
	functions := template.FuncMap{"spaced": words.Spaced, "capital": words.Capital, "count": words.Count[int], "percent": percent, "place": placeOf, "title": titleAt}
	return template.Must(template.New("").Funcs(functions).ParseFS(files, "templates/*.html"))
})

// A page is the data of a template.
type page any

func draw(name string, shown page) (string, error) {
	var html strings.Builder
	err := templates().ExecuteTemplate(&html, name, shown)
	return html.String(), err
}

// withBench calls a function with the request's draft open, and the workshop locked.
func (s *Workshop) withBench(r *http.Request, use func(*bench) error) error {
	name := r.FormValue("file") // which reads the whole request, before anything is locked
	s.mu.Lock()
	defer s.mu.Unlock()
	b, err := s.open(name)
	if err != nil {
		return err
	}
	if l := s.last; l != nil && r.Method == http.MethodGet && l.path == b.path && l.live == b.live && l.analysed == b.Text {
		b.analysis, b.analysed, b.worded = l.analysis, l.analysed, l.worded
	}
	s.last = b
	return use(b)
}

// show answers with a template, of what is read from the draft.
func (s *Workshop) show(name string, read func(*bench, *http.Request) (page, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var html string
		err := s.withBench(r, func(b *bench) error {
			shown, err := read(b, r)
			if err == nil {
				html, err = draw(name, shown)
			}
			return err
		})
		writeHTML(w, html, err)
	}
}

func writePage(w http.ResponseWriter, name string, shown page, err error) {
	html := ""
	if err == nil {
		html, err = draw(name, shown)
	}
	writeHTML(w, html, err)
}

func writeHTML(w http.ResponseWriter, html string, err error) {
	if err != nil {
		http.Error(w, words.Capital(words.Printable(err.Error())), http.StatusUnprocessableEntity)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = io.WriteString(w, html) // if this fails, nobody is listening
}

func writeJSON[T state | []lang.Completion](w http.ResponseWriter, v T, err error) {
	if err != nil {
		writeHTML(w, "", err)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(v) //nolint:errchkjson // only the connection can fail, and then nobody is listening
}

func serveStatic(w http.ResponseWriter, r *http.Request) {
	if strings.HasSuffix(r.URL.Path, ".js") { // Windows may have been told that scripts are plain text
		w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
	}
	http.ServeFileFS(w, r, files, "static/"+r.PathValue("file"))
}
