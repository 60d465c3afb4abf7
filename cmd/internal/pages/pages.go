// Package pages owns what the table's pages and the workshop's have in common: drawing templates, answering a
// browser, and searching a list.
package pages

import (
	"cmp"
	"encoding/json"
	"errors"
	"html/template"
	"io"
	"io/fs"
	"mime"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/houserule-dev/houserule/lang/words"
)

// Patience is how long a browser may take to send a request or to take an answer.
const Patience = 30 * time.Second

// An Answer is all that a request gets back. Its Status is 0 if all is well, and Headers holds any beside the Type.
type Answer struct {
	Status     int
	Type, Body string
	Headers    map[string]string
}

// A Handler works out an answer. It is called once the whole request has arrived, and its answer is sent after it has
// returned, so it can hold a lock without waiting on a browser. An error must be fit to show.
type Handler func(*http.Request) (Answer, error)

// ServeHTTP implements http.Handler.
func (handle Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	err := cmp.Or(r.ParseForm(), r.ParseMultipartForm(2*words.MaxFile)) //nolint:gosec // the server has limited the body
	if err != nil && !errors.Is(err, http.ErrNotMultipart) {
		http.Error(w, "That was too long, or did not arrive whole.", http.StatusBadRequest)
		return
	}
	answer, err := handle(r)
	if err != nil {
		http.Error(w, words.Capital(words.Printable(err.Error())), http.StatusUnprocessableEntity)
		return
	}
	for name, value := range answer.Headers {
		w.Header().Set(name, value)
	}
	w.Header().Set("Content-Type", cmp.Or(answer.Type, "text/html; charset=utf-8"))
	w.WriteHeader(cmp.Or(answer.Status, http.StatusOK))
	_ = write(w, answer.Body) // if this fails, nobody is listening
}

// write gives up on a browser that takes nothing for too long.
func write(w http.ResponseWriter, text string) error {
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(Patience)) // it fails only if the connection has
	_, err := io.WriteString(w, text)
	return err
}

// JSON answers with a value.
func JSON(value any) (Answer, error) {
	data, err := json.Marshal(value)
	return Answer{Type: "application/json", Body: string(data)}, err
}

// Download answers with a file to keep.
func Download(name, contents string) Answer {
	disposition := mime.FormatMediaType("attachment", map[string]string{"filename": name})
	return Answer{Type: "application/octet-stream", Body: contents, Headers: map[string]string{"Content-Disposition": disposition}}
}

// Send writes to a stream of server-sent events.
func Send(w http.ResponseWriter, events string) error {
	w.Header().Set("Content-Type", "text/event-stream")
	return errors.Join(write(w, events), http.NewResponseController(w).Flush())
}

// Templates are parsed when first needed, so that no other command pays for them.
type Templates func() *template.Template

// Parse takes the HTML files in the folder called templates.
func Parse(files fs.FS, functions template.FuncMap) Templates {
	return sync.OnceValue(func() *template.Template {
		return template.Must(template.New("").Funcs(functions).ParseFS(files, "templates/*.html"))
	})
}

// Draw gives a template's HTML.
func (t Templates) Draw(name string, data any) (string, error) {
	var html strings.Builder
	err := t().ExecuteTemplate(&html, name, data)
	return html.String(), err
}

// Page answers with a template's HTML.
func (t Templates) Page(name string, data any) (Answer, error) {
	html, err := t.Draw(name, data)
	return Answer{Body: html}, err
}

// Region gives a server-sent event that carries a template's HTML. JSON keeps that to one line, whatever it holds.
func (t Templates) Region(name string, data any) (string, error) {
	html, err := t.Draw(name, data)
	var line strings.Builder
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	err = errors.Join(err, encoder.Encode(html))
	return "event: region\ndata: " + line.String() + "\n", err
}
