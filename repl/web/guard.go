package web

import (
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"

	"golang.org/x/time/rate"
)

// The limits on requests.
const (
	maxConnections = 512
	maxHeaderBytes = 16 << 10
	// maxBodyBytes bounds every request but the designer's upload of a saved game.
	maxBodyBytes      = 16 << 10
	maxSavedGameBytes = 32 << 20
	// Each link may make requestBurst requests at once, and then requestRate a second. Requests without a link
	// share one such allowance.
	requestRate  = 30
	requestBurst = 200
	// maxStreams is how many pages can follow the game by one link.
	maxStreams = 6
)

// noLink stands in place of a seat for whoever has no link.
const noLink = -100

// The page may run only its own files, and talk only to this server.
const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; " +
	"connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// guard refuses the requests that no page of this table would make.
type guard struct {
	address *address

	mutex    sync.Mutex
	limiters map[int]*rate.Limiter
}

func newGuard(at *address) *guard {
	return &guard{address: at, limiters: map[int]*rate.Limiter{}}
}

func (g *guard) protect(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", contentPolicy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")
		header["Date"] = nil // The same game then sends the same bytes.
		switch {
		case !g.knowsHost(r):
			http.Error(w, "This table does not answer to that name. For a tunnel, serve it with --url.",
				http.StatusForbidden)
		case !g.knowsOrigin(r):
			http.Error(w, "This request comes from another site.", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// knowsHost stops a site that points its own name at this machine. Ports are not compared, since
// forwarding changes them.
func (g *guard) knowsHost(r *http.Request) bool {
	name := strings.ToLower((&url.URL{Host: r.Host}).Hostname())
	if name != "" && slices.Contains(g.address.names, name) {
		return true
	}
	ip := net.ParseIP(name)
	local, isTCP := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	return ip.IsLoopback() || isTCP && ip.Equal(local.IP)
}

// knowsOrigin stops another site's page. Browsers name the origin of every action and WebSocket.
func (g *guard) knowsOrigin(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	return origin == "" || strings.EqualFold(origin, "http://"+r.Host) || strings.EqualFold(origin, g.address.public)
}

// allow counts one request by a seat's link, and reports whether it is within the rate.
func (g *guard) allow(seat int) bool {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if g.limiters[seat] == nil {
		g.limiters[seat] = rate.NewLimiter(requestRate, requestBurst)
	}
	return g.limiters[seat].Allow()
}
