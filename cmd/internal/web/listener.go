package web

import (
	"cmp"
	"fmt"
	"net"
	"net/netip"
	"os"
	"slices"
	"strconv"
	"strings"
)

// usualPort is tried first, so that open pages find a restarted server.
const usualPort = "7320"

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
	host, port, err := splitAddress(address)
	if err != nil {
		return nil, err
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
		listener.near = net.JoinHostPort("127.0.0.1", port)
		listener.far = net.JoinHostPort(networkAddress(), port)
	}
	if share {
		computer, _ := os.Hostname() // without it, the address still works
		computer = strings.TrimSuffix(strings.ToLower(computer), ".local")
		listener.names = append(listener.names, computer, computer+".local")
	}
	return listener, nil
}

func splitAddress(address string) (host, port string, err error) {
	_, err = strconv.ParseUint(address, 10, 16)
	if address == "" || err == nil {
		return "", address, nil
	}
	host, port, err = net.SplitHostPort(address)
	if err != nil {
		return "", "", fmt.Errorf("%q is not an address; write a host and a port, as in --listen 127.0.0.1:8080", address)
	}
	return host, port, nil
}

// networkAddress is this computer's likeliest address on a home network.
func networkAddress() string {
	addresses, _ := net.InterfaceAddrs() // with none, only this computer can connect
	var found []string
	for _, address := range addresses {
		network, ok := address.(*net.IPNet)
		if ok && network.IP.To4() != nil && network.IP.IsGlobalUnicast() {
			found = append(found, network.IP.String())
		}
	}
	// Containers and VPNs mostly take the other private ranges.
	for _, start := range []string{"192.168.", "10.", ""} {
		at := slices.IndexFunc(found, func(ip string) bool { return strings.HasPrefix(ip, start) })
		if at >= 0 {
			return found[at]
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
