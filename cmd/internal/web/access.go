package web

import (
	"cmp"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base32"
	"fmt"
	"maps"
	"net"
	"net/http"
	"net/netip"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/time/rate"

	"github.com/houserule-dev/houserule/cmd/internal/fence"
	"github.com/houserule-dev/houserule/lang/words"
)

// This file decides who gets through to the routes: from which network, under which name, with which key, and how often.

const (
	// usualPort is tried first, so that open pages find a restarted server.
	usualPort = "7320"

	gmPath, playersPath = "/gm/", "/play/"
)

// A Listener is where a server listens, and the names that it answers to.
type Listener struct {
	net.Listener
	// near is the host and port for this computer, and far for other devices. They differ only if it is shared.
	near, far string
	names     []string
	shared    bool
}

// Listen listens at an address, which may be empty, or only a port. Unless share is set, it must be on loopback.
func Listen(address string, share bool) (*Listener, error) {
	if strings.Trim(address, "0123456789") == "" {
		address = ":" + address
	}
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, fmt.Errorf("%q is not an address; write a host and a port, as in --listen 127.0.0.1:8080", address)
	}
	if host == "" && !share {
		host = "127.0.0.1"
	}
	ip, _ := netip.ParseAddr(host) // a name is not loopback
	if !share && host != "localhost" && !ip.IsLoopback() {
		return nil, fmt.Errorf("other devices could reach %s; add --share to allow that, or listen on 127.0.0.1", address)
	}
	socket, err := net.Listen("tcp", net.JoinHostPort(host, cmp.Or(port, usualPort)))
	if err != nil && port == "" {
		socket, err = net.Listen("tcp", net.JoinHostPort(host, "0"))
	}
	if err != nil {
		return nil, fmt.Errorf("%w; give another address with --listen", err)
	}
	bound := socket.Addr().(*net.TCPAddr)
	listener := &Listener{Listener: socket, near: bound.String(), far: bound.String(), names: []string{"localhost", strings.ToLower(host)}, shared: share}
	if bound.IP.IsUnspecified() {
		port = strconv.Itoa(bound.Port)
		listener.near, listener.far = net.JoinHostPort("127.0.0.1", port), net.JoinHostPort(networkAddress(), port)
	}
	if share {
		computer, _ := os.Hostname() // without it, the address still works
		computer = strings.TrimSuffix(strings.ToLower(computer), ".local")
		listener.names = append(listener.names, computer, computer+".local")
	}
	return listener, nil
}

// networkAddress is this computer's likeliest address on a home network.
func networkAddress() string {
	addresses, _ := net.InterfaceAddrs() // with none, only this computer can connect
	// Containers and VPNs mostly take the other private ranges.
	for _, start := range []string{"192.168.", "10.", ""} {
		for _, address := range addresses {
			network, ok := address.(*net.IPNet)
			if ok && network.IP.To4() != nil && network.IP.IsGlobalUnicast() && strings.HasPrefix(network.IP.String(), start) {
				return network.IP.String()
			}
		}
	}
	return "127.0.0.1"
}

// answersTo reports whether a Host header is ours. A strange site can point its own name at this computer, but it
// cannot make a browser send a bare address.
func (l *Listener) answersTo(header string) bool {
	host, _, err := net.SplitHostPort(header)
	if err != nil {
		host = strings.Trim(header, "[]")
	}
	ip, err := netip.ParseAddr(host)
	if err == nil {
		return l.shared || ip.IsLoopback()
	}
	return host != "" && slices.Contains(l.names, strings.ToLower(host))
}

// keyFor gives the unguessable part of a link. One role's says nothing of the other's.
func (c Config) keyFor(role string) string {
	mac := hmac.New(sha256.New, c.Secret)
	mac.Write([]byte(role + "\x00" + fence.Absolute(c.Fence.Folder)))
	return strings.ToLower(base32.StdEncoding.EncodeToString(mac.Sum(nil)[:20]))
}

// An allowance is what one address may ask for by one link.
type allowance struct {
	perSecond, burst int
	streams, body    int64
}

// A whole party may be behind one address.
var (
	gmAllowance      = allowance{perSecond: 500, burst: 1000, streams: 32, body: 4 * words.MaxLine}
	playersAllowance = allowance{perSecond: 20, burst: 400, streams: 64, body: 8 << 10}
)

// A link is a path that ends in a key, the routes beneath it, and a count of what each address asks of them.
type link struct {
	allowance
	path   string
	routes http.Handler

	mu       sync.Mutex
	visitors map[string]*visitor
}

type visitor struct {
	rate *rate.Limiter
	// open counts the requests that are yet to be answered.
	open atomic.Int64
}

func newLink(path string, allowed allowance, routes http.Handler) *link {
	return &link{allowance: allowed, path: path, routes: http.StripPrefix(path, routes), visitors: map[string]*visitor{}}
}

// opens reports whether a path is beneath the link. It takes the same time however much of the key is right.
func (l *link) opens(path string) bool {
	path += "/"
	return len(path) > len(l.path) && hmac.Equal([]byte(path[:len(l.path)+1]), []byte(l.path+"/"))
}

func (l *link) visitorOf(r *http.Request) *visitor {
	const mostVisitors = 1000
	address, _, _ := net.SplitHostPort(r.RemoteAddr)
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.visitors) >= mostVisitors {
		maps.DeleteFunc(l.visitors, func(_ string, v *visitor) bool { return v.open.Load() == 0 })
	}
	if l.visitors[address] == nil {
		l.visitors[address] = &visitor{rate: rate.NewLimiter(rate.Limit(l.perSecond), l.burst)}
	}
	return l.visitors[address]
}

// admit lets a request through to the routes that its key opens, if it comes from one of our own pages.
func (s *Server) admit(w http.ResponseWriter, r *http.Request) {
	const besideStreams = 64
	setHeaders(w.Header())
	l, path, origin := s.playersLink, r.URL.Path, r.Header.Get("Origin")
	if s.gmLink.opens(path) { // a wrong key is counted as the players'
		l = s.gmLink
	}
	mostOpen, mostBytes := l.streams, l.body
	if !strings.HasSuffix(path, "/events") {
		mostOpen += besideStreams
	}
	if l == s.gmLink && (path == l.path+"/upload" || strings.HasPrefix(path, l.path+"/workshop/")) {
		mostBytes += words.MaxFile
	}
	v := l.visitorOf(r)
	open := v.open.Add(1)
	defer v.open.Add(-1)
	switch {
	case open > mostOpen || !v.rate.Allow():
		w.Header().Set("Retry-After", "1")
		http.Error(w, "That is too many requests at once. Wait a moment, and try again.", http.StatusTooManyRequests)
	case !s.listener.answersTo(r.Host), origin != "" && origin != "http://"+r.Host:
		http.Error(w, "This table answers only its own pages, at the links that houserule serve printed.", http.StatusForbidden)
	case r.ContentLength > mostBytes:
		http.Error(w, "That is too much to send at once. A sheet can have up to 8 MiB.", http.StatusRequestEntityTooLarge)
	case !l.opens(path):
		http.Error(w, "This link does not open a table. Ask the GM for the whole link.", http.StatusNotFound)
	case path == l.path:
		http.Redirect(w, r, l.path+"/", http.StatusFound)
	default:
		http.MaxBytesHandler(l.routes, mostBytes).ServeHTTP(w, r)
	}
}

func setHeaders(h http.Header) {
	h.Set("Content-Security-Policy", "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "+
		"form-action 'self'; base-uri 'none'; frame-ancestors 'none'")
	h.Set("X-Content-Type-Options", "nosniff")
	h.Set("Referrer-Policy", "same-origin") // the address holds the key
	h.Set("Cross-Origin-Opener-Policy", "same-origin")
	h.Set("Cross-Origin-Resource-Policy", "same-origin")
	h.Set("Cache-Control", "no-store")
}
