// Package workshop owns the page on which a GM finds a rule, changes it, sees what that does, and adopts it.
//
// All changes are to the text of one rule file, which is kept as a draft beside it until it is adopted. What the page
// says of that text comes from lang.Analysis and the handout, and what it would do from copies of the table.
package workshop

import (
	"cmp"
	"embed"
	"html/template"
	"net/http"
	"sync"

	"github.com/houserule-dev/houserule/cmd/internal/fence"
	"github.com/houserule-dev/houserule/cmd/internal/pages"
	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime"
)

var (
	//go:embed templates static
	files embed.FS

	templates = pages.Parse(files, template.FuncMap{
		"spaced": words.Spaced, "capital": words.Capital, "count": words.Count[int], "place": placeOf, "title": titleAt, "words": wordsOf,
		"percent": func(chance float64) float64 { return 100 * chance },
	})
)

// A Host is the server that a Workshop is a part of.
type Host struct {
	Fence *fence.Fence
	// Table gives the live table, and Play carries out a line there as if the GM had typed it. Both need the Lock.
	Table func() *runtime.Table
	Play  func(line string) (runtime.Reply, error)
	Lock  sync.Locker
}

func (h Host) rulesInForce() *lang.Ruleset {
	h.Lock.Lock()
	defer h.Lock.Unlock()
	return h.Table().Ruleset()
}

func (h Host) view() runtime.View {
	h.Lock.Lock()
	defer h.Lock.Unlock()
	return h.Table().View()
}

// copyUnder gives a copy of the live table as it stands, under some rules or, for nil, its own.
func (h Host) copyUnder(rules *lang.Ruleset, seed uint64) (*runtime.Table, error) {
	h.Lock.Lock()
	defer h.Lock.Unlock()
	return h.Table().Under(cmp.Or(rules, h.Table().Ruleset()), seed)
}

// A Workshop serves the GM alone. Whoever mounts it checks the key.
type Workshop struct {
	Host
	// mu guards the drafts on the disk, and the memo. It is taken before the host's lock.
	mu   sync.Mutex
	memo memo
	// slow has a place for each forecast or run of tests that may go on at once.
	slow chan struct{}
}

// New readies a workshop.
func New(host Host) *Workshop { return &Workshop{Host: host, slow: make(chan struct{}, 2)} }

// Handler has the workshop's routes. Each takes the name of the rule file as file.
func (s *Workshop) Handler() http.Handler {
	routes := http.NewServeMux()
	routes.Handle("GET /static/{file}", http.FileServerFS(files))
	routes.Handle("GET /{$}", s.locked((*bench).wholePage))
	routes.Handle("GET /search", s.locked((*bench).search))
	routes.Handle("GET /rule", s.locked((*bench).rule))
	routes.Handle("GET /form", s.locked((*bench).form))
	routes.Handle("GET /changes", s.locked((*bench).changes))
	routes.Handle("GET /sides", s.locked((*bench).sides))
	routes.Handle("GET /complete", s.locked((*bench).complete))
	routes.Handle("GET /download", s.locked((*bench).download))
	routes.Handle("POST /edit/{how}", s.locked((*bench).edit))
	routes.Handle("POST /upload", pages.Handler(s.upload))
	routes.Handle("POST /try", s.apart((*bench).try))
	routes.Handle("GET /tests", s.inTurn(s.apart((*bench).tests)))
	routes.Handle("GET /forecast", s.inTurn(forecast(s.nowAndDraft)))
	routes.Handle("GET /fights", pages.Handler(s.fights))
	routes.Handle("GET /fights/forecast", s.inTurn(forecast(s.preparedFight)))
	routes.Handle("POST /fights/save", pages.Handler(s.saveFight))
	routes.Handle("POST /fights/bring", pages.Handler(s.bringFight))
	return routes
}

// A task answers a request about a draft.
type task func(*bench, *http.Request) (pages.Answer, error)

func (s *Workshop) run(do task, r *http.Request, known *memo) (pages.Answer, error) {
	b, err := s.open(r.FormValue("file"), known)
	if err != nil {
		return pages.Answer{}, err
	}
	return do(b, r)
}

// locked runs a task with the workshop locked, and with what is known from the last.
func (s *Workshop) locked(do task) pages.Handler {
	return func(r *http.Request) (pages.Answer, error) {
		s.mu.Lock()
		defer s.mu.Unlock()
		return s.run(do, r, &s.memo)
	}
}

// apart runs a task that only reads, and may take long. It loads rules of its own, so that it holds up no typing.
func (s *Workshop) apart(do task) pages.Handler {
	return func(r *http.Request) (pages.Answer, error) { return s.run(do, r, &memo{}) }
}

// inTurn waits for a place for slow work.
func (s *Workshop) inTurn(work http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		select {
		case s.slow <- struct{}{}:
			defer func() { <-s.slow }()
			work.ServeHTTP(w, r)
		case <-r.Context().Done():
		}
	}
}
