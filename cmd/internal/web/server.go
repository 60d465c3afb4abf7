// Package web owns the table in a browser: the GM's screen and the players' view.
//
// It holds no rule and no game. A page is drawn from runtime's views, in regions that a stream of server-sent events
// keeps up to date. A form is made from the ruleset's phrases, and all that it does is spell a line for the prompt.
// What the players see comes only from runtime.Players.
package web

import (
	"context"
	"errors"
	"net"
	"net/http"
	"time"

	"github.com/houserule-dev/houserule/cmd/internal/workshop"
	"github.com/houserule-dev/houserule/runtime"
)

// Config is what a Server is made from.
type Config struct {
	// Table is the first to be played. The server closes it if the GM opens another.
	Table    *runtime.Table
	Fence    *Fence
	Listener *Listener
	// Secret decides the keys of the links, together with the table's folder.
	Secret []byte
	// Played is told the campaign file after each command.
	Played func(path string)
	// Unnamed is the folder of the campaigns that have no name yet.
	Unnamed string
}

// A Server serves one table at a time, to any number of GM's screens and players.
type Server struct {
	listener *Listener
	keys     keys
	hub      *hub
	limiter  *limiter
	workshop *workshop.Workshop
}

// New readies a server.
func New(config Config) *Server {
	hub := newHub(config)
	return &Server{listener: config.Listener, keys: keysFor(config.Secret, config.Fence.Folder), hub: hub, limiter: newLimiter(), workshop: hub.workshop()}
}

// Links are the two addresses of a table. Whoever has one has its powers.
type Links struct {
	GM      string `json:"gm"`
	Players string `json:"players"`
}

// Links gives the addresses to open.
func (s *Server) Links() Links {
	return Links{GM: "http://" + s.listener.near + gmPath + s.keys.gm + "/", Players: "http://" + s.listener.far + playersPath + s.keys.players + "/"}
}

// Serve answers requests until ctx is cancelled, and then closes the table.
func (s *Server) Serve(ctx context.Context) error {
	server := &http.Server{
		Handler: s.handler(), BaseContext: func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: 10 * time.Second, IdleTimeout: time.Minute, MaxHeaderBytes: 64 << 10,
	}
	stop := context.AfterFunc(ctx, func() { _ = server.Close() }) // all that was answered is stored already
	defer stop()
	go s.hub.watchRules(ctx)
	err := server.Serve(s.listener)
	if errors.Is(err, http.ErrServerClosed) {
		err = nil
	}
	return errors.Join(err, s.hub.close())
}

func (s *Server) gmRoutes() http.Handler {
	routes := commonRoutes(s.hub)
	routes.HandleFunc("GET /{$}", s.gmPage)
	routes.HandleFunc("GET /events", s.gmEvents)
	routes.HandleFunc("GET /panel", s.panel)
	routes.HandleFunc("GET /dialog", s.gmDialog)
	routes.HandleFunc("GET /why/{id}", s.why)
	routes.HandleFunc("GET /complete", s.completer(func(_ *http.Request, line string) []string { return s.hub.table.Complete(line) }))
	routes.HandleFunc("GET /download", s.download)
	routes.HandleFunc("POST /do", s.once(s.commandWithFiles))
	routes.HandleFunc("POST /cancel/{id}", s.once(s.cancel))
	routes.HandleFunc("POST /accept/{id}", s.once(s.accept))
	routes.HandleFunc("POST /decline/{id}", s.once(s.decline))
	routes.HandleFunc("POST /older", s.once(s.showOlder))
	routes.HandleFunc("POST /trust", s.once(s.setTrust))
	routes.HandleFunc("POST /open", s.once(s.openCampaign))
	routes.HandleFunc("POST /new", s.once(s.newCampaign))
	routes.HandleFunc("POST "+uploadPath, s.once(s.upload))
	routes.Handle(workshopPath+"/", http.StripPrefix(workshopPath, s.workshop.Handler()))
	routes.HandleFunc("GET /web/static/{file}", serveStatic) // where the workshop's scripts find ours, as in the source
	return routes
}

func (s *Server) playersRoutes() http.Handler {
	routes := commonRoutes(s.hub)
	routes.HandleFunc("GET /{$}", s.playersPage)
	routes.HandleFunc("GET /events", s.playersEvents)
	routes.HandleFunc("GET /dialog", s.playersDialog)
	routes.HandleFunc("GET /complete", s.completer(func(r *http.Request, line string) []string {
		return s.hub.table.Players().Complete(r.FormValue("as"), line)
	}))
	routes.HandleFunc("POST /do", s.once(s.propose))
	routes.HandleFunc("POST /answer", s.once(s.playersAnswer))
	return routes
}

func commonRoutes(h *hub) *http.ServeMux {
	routes := http.NewServeMux()
	routes.HandleFunc("GET /static/{file}", serveStatic)
	routes.HandleFunc("GET /handout", h.serveHandout)
	return routes
}
