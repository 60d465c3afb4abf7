package web

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base32"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/houserule-dev/houserule/lang/words"
)

const (
	gmPath      = "/gm/"
	playersPath = "/play/"
	uploadPath  = "/upload"

	policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
		"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)

// keys are the unguessable parts of the links. Neither says anything of the other.
type keys struct{ gm, players string }

func keysFor(secret []byte, folder string) keys {
	key := func(role string) string {
		mac := hmac.New(sha256.New, secret)
		mac.Write([]byte(role + "\x00" + absolute(folder)))
		return strings.ToLower(base32.StdEncoding.EncodeToString(mac.Sum(nil)[:20]))
	}
	return keys{key("gm"), key("players")}
}

// An allowance is what one address may ask for with one key.
type allowance struct {
	perSecond, burst, streams int
	body                      int64
}

// A whole party may be behind one address. A wrong key is counted as the players'.
var (
	gmAllowance      = allowance{perSecond: 500, burst: 1000, streams: 32, body: 4 * words.MaxLine}
	playersAllowance = allowance{perSecond: 20, burst: 400, streams: 64, body: 8 << 10}
)

// handler lets a request through to the routes that its key opens, if it comes from one of our own pages.
func (s *Server) handler() http.Handler {
	gm, players := gmPath+s.keys.gm, playersPath+s.keys.players
	gmRoutes, playersRoutes := http.StripPrefix(gm, s.gmRoutes()), http.StripPrefix(players, s.playersRoutes())
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		setHeaders(w.Header())
		origin, isGM := r.Header.Get("Origin"), hasKey(r.URL.Path, gm)
		allowed := playersAllowance
		if isGM {
			allowed = gmAllowance
		}
		body := allowed.body
		if r.URL.Path == gm+uploadPath || strings.HasPrefix(r.URL.Path, gm+workshopPath+"/") {
			body += words.MaxFile
		}
		r.Body = http.MaxBytesReader(w, r.Body, body)
		done, admitted := s.limiter.admit(r, allowed)
		defer done()
		switch {
		case !admitted:
			w.Header().Set("Retry-After", "1")
			http.Error(w, "That is too many requests at once. Wait a moment, and try again.", http.StatusTooManyRequests)
		case !s.listener.answersTo(r.Host), origin != "" && origin != "http://"+r.Host:
			http.Error(w, "This table answers only its own pages, at the links that houserule serve printed.", http.StatusForbidden)
		case r.ContentLength > body:
			http.Error(w, "That is too much to send at once. A sheet can have up to 8 MiB.", http.StatusRequestEntityTooLarge)
		case isGM && r.URL.Path == gm, hasKey(r.URL.Path, players) && r.URL.Path == players:
			http.Redirect(w, r, r.URL.Path+"/", http.StatusFound) //nolint:gosec // it is one of our two links
		case isGM:
			gmRoutes.ServeHTTP(w, r)
		case hasKey(r.URL.Path, players):
			playersRoutes.ServeHTTP(w, r)
		default:
			http.Error(w, "This link does not open a table. Ask the GM for the whole link.", http.StatusNotFound)
		}
	})
}

// hasKey takes the same time however much of the key is right.
func hasKey(path, link string) bool {
	return len(path) >= len(link) && hmac.Equal([]byte(path[:len(link)]), []byte(link)) && (len(path) == len(link) || path[len(link)] == '/')
}

func setHeaders(h http.Header) {
	h.Set("Content-Security-Policy", policy)
	h.Set("X-Content-Type-Options", "nosniff")
	h.Set("Referrer-Policy", "same-origin") // the address holds the key
	h.Set("Cross-Origin-Opener-Policy", "same-origin")
	h.Set("Cross-Origin-Resource-Policy", "same-origin")
	h.Set("Cache-Control", "no-store")
}

// A limiter counts what each visitor asks for.
type limiter struct {
	mu       sync.Mutex
	visitors map[visitorKey]*visitor
}

type visitorKey struct {
	address string
	allowed allowance
}

type visitor struct {
	rate *rate.Limiter
	open int
}

func newLimiter() *limiter { return &limiter{visitors: map[visitorKey]*visitor{}} }

// admit reports whether a request is within its visitor's allowance. done must be called when it has been answered.
func (l *limiter) admit(r *http.Request, allowed allowance) (done func(), admitted bool) {
	const mostVisitors, besideStreams = 1000, 64
	address, _, _ := net.SplitHostPort(r.RemoteAddr)
	key := visitorKey{address, allowed}
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.visitors) >= mostVisitors {
		l.forgetIdle()
	}
	v := l.visitors[key]
	if v == nil {
		v = &visitor{rate: rate.NewLimiter(rate.Limit(allowed.perSecond), allowed.burst)}
		l.visitors[key] = v
	}
	v.open++
	most := allowed.streams
	if !strings.HasSuffix(r.URL.Path, "/events") {
		most += besideStreams
	}
	return func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		v.open--
	}, v.open <= most && v.rate.Allow()
}

func (l *limiter) forgetIdle() {
	for key, v := range l.visitors {
		if v.open == 0 {
			delete(l.visitors, key)
		}
	}
}

// patience is how long a browser may take to send a request or to take an answer.
const patience = 30 * time.Second
