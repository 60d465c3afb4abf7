// Package web owns the table in a browser: the GM's screen and the players' view.
//
// It holds no rule and no game. A page is drawn from runtime's views, in regions that a stream of server-sent events
// keeps up to date. A form is made from the ruleset's phrases, and all that it does is spell a line for the prompt.
// What the players see comes only from runtime.Players.
package web

import (
	"context"
	"embed"
	"errors"
	"html/template"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/houserule-dev/houserule/cmd/internal/fence"
	"github.com/houserule-dev/houserule/cmd/internal/pages"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime"
)

var (
	//go:embed templates
	templateFiles embed.FS
	//go:embed static
	staticFiles embed.FS

	templates = pages.Parse(templateFiles, template.FuncMap{
		"dialog": dialogAddress, "post": postAddress, "who": func(names []string) string { return spellWho(names...) }, "spaced": words.Spaced, "capital": words.Capital,
		"listed": words.And, "join": strings.Join, "names": namesIn,
		"fullness": fullness, "stats": groupStats, "value": shownValue, "indented": indentedLines,
	})
)

// Config is what a Server is made from.
type Config struct {
	// First is the table to start with. The server closes it if the GM opens another.
	First    *runtime.Table
	Fence    *fence.Fence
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
	listener            *Listener
	hub                 *hub
	gmLink, playersLink *link
}

// New readies a server.
func New(config Config) *Server {
	s := &Server{listener: config.Listener, hub: newHub(config)}
	s.gmLink = newLink(gmPath+config.keyFor("gm"), gmAllowance, s.gmRoutes())
	s.playersLink = newLink(playersPath+config.keyFor("players"), playersAllowance, s.playersRoutes())
	return s
}

// Links are the two addresses of a table. Whoever has one has its powers.
type Links struct {
	GM      string `json:"gm"`
	Players string `json:"players"`
}

// Links gives the addresses to open.
func (s *Server) Links() Links {
	return Links{GM: "http://" + s.listener.near + s.gmLink.path + "/", Players: "http://" + s.listener.far + s.playersLink.path + "/"}
}

// Serve answers requests until ctx is cancelled, and then closes the table.
func (s *Server) Serve(ctx context.Context) error {
	server := &http.Server{
		Handler: http.HandlerFunc(s.admit), BaseContext: func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: pages.Patience, IdleTimeout: time.Minute, MaxHeaderBytes: 64 << 10,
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
	h, routes := s.hub, s.commonRoutes()
	routes.Handle("GET /{$}", h.locked(h.showGM))
	routes.HandleFunc("GET /events", h.streamGM)
	routes.Handle("GET /panel", h.locked(h.showPanel))
	routes.Handle("GET /dialog", h.locked(h.showDialog))
	routes.Handle("GET /invitation", h.locked(s.showInvitation))
	routes.Handle("GET /why/{id}", h.locked(h.showWhy))
	routes.Handle("GET /complete", h.completer(func(_, line string) []string { return h.table.Complete(line) }))
	routes.Handle("GET /download", pages.Handler(h.download))
	routes.Handle("POST /do", h.once(h.command))
	routes.Handle("POST /cancel/{id}", h.once(h.cancel))
	routes.Handle("POST /accept/{id}", h.once(h.accept))
	routes.Handle("POST /decline/{id}", h.once(h.decline))
	routes.Handle("POST /older", h.once(h.showOlder))
	routes.Handle("POST /trust", h.once(h.setTrust))
	routes.Handle("POST /open", h.once(h.openCampaign))
	routes.Handle("POST /new", h.once(h.newCampaign))
	routes.Handle("POST /upload", h.once(h.upload))
	routes.Handle("/workshop/", http.StripPrefix("/workshop", h.workshop.Handler()))
	routes.Handle("GET /web/static/{file}", http.StripPrefix("/web", routes)) // where the workshop's scripts find ours, as in the source
	return routes
}

func (s *Server) playersRoutes() http.Handler {
	h, routes := s.hub, s.commonRoutes()
	routes.Handle("GET /{$}", h.locked(h.showPlayers))
	routes.HandleFunc("GET /events", h.streamPlayers)
	routes.Handle("GET /dialog", h.locked(asPlayer(h, forms.dialog)))
	routes.Handle("GET /complete", h.completer(func(who, line string) []string { return h.table.Players().Complete(who, line) }))
	routes.Handle("POST /do", h.once(asPlayer(h, h.propose)))
	routes.Handle("POST /answer", h.once(asPlayer(h, h.answer)))
	return routes
}

func (s *Server) commonRoutes() *http.ServeMux {
	routes := http.NewServeMux()
	routes.Handle("GET /static/{file}", http.FileServerFS(staticFiles))
	routes.Handle("GET /handout", pages.Handler(s.hub.showHandout))
	return routes
}
