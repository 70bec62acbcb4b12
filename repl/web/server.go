// Package web is the browser front end: it serves a [host.Host] to the designer and to a guest in each seat.
//
// Every address begins with a link's token, and nothing is served without one. Under it are the page's
// files (page/), a WebSocket that brings updates (updates.go), and the actions (actions.go). guard.go
// refuses requests from other sites, and too many requests. The package never sees the game itself, only
// the pages that the host makes for each seat.
package web

import (
	"context"
	"embed"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"path"
	"runtime"
	"strconv"
	"time"

	"github.com/pkg/browser"
	"github.com/spf13/pflag"
	"golang.org/x/net/netutil"

	"houserules/runtime/session"
	"houserules/runtime/session/host"
)

//go:embed page/*.html page/*.css page/*.js page/*.svg
var pageFiles embed.FS

// Options say how a table is served.
type Options struct {
	host.Options
	// Listen is an address such as "0.0.0.0:8000". Its host is 127.0.0.1 unless it is given, or the address
	// begins with a colon. Its port is that of the table's last time if that is free, or else any.
	Listen string
	// URL, if given, is where guests reach the table through a tunnel.
	URL string
	// NoBrowser keeps the designer's page from being opened.
	NoBrowser bool
}

// AddFlags declares the options as flags.
func (o *Options) AddFlags(flags *pflag.FlagSet) {
	flags.StringVar(&o.Listen, "listen", "",
		"listen on `ADDRESS`, such as 0.0.0.0:8000 (default: a free port on 127.0.0.1)")
	flags.StringVar(&o.URL, "url", "", "the `URL` by which guests reach the table through a tunnel")
	flags.BoolVar(&o.Fresh, "new", false, "begin another playtest with new links, even if this one is unfinished")
	flags.BoolVar(&o.NoBrowser, "no-open", false, "do not start a browser")
	flags.DurationVar(&o.Pace, "pace", host.DefaultPace, "the least `TIME` that a bot's turn takes")
}

// Server serves one table.
type Server struct {
	host    *host.Host
	address *address
	guard   *guard
	streams streams
	http    *http.Server
	stop    context.CancelFunc
}

// Serve starts to serve a session's open game. The caller must hold the session's lock.
func Serve(game *session.Session, options Options) (*Server, error) {
	var at *address
	table, err := host.Open(game, options.Options, func(lastPort int) (port int, err error) {
		at, err = listen(options.Listen, options.URL, lastPort)
		if err != nil {
			return 0, err
		}
		return at.port(), nil
	})
	if err != nil {
		if at != nil {
			_ = at.listener.Close()
		}
		return nil, err
	}

	ctx, stop := context.WithCancel(context.Background())
	s := &Server{host: table, address: at, guard: newGuard(at), stop: stop}
	s.http = &http.Server{
		Handler:           s.routes(),
		BaseContext:       func(net.Listener) context.Context { return ctx },
		MaxHeaderBytes:    maxHeaderBytes,
		ReadHeaderTimeout: 5 * time.Second,
		ReadTimeout:       30 * time.Second,
		IdleTimeout:       10 * time.Second,
		// A visitor's broken request is nothing to print in the middle of the designer's prompt.
		ErrorLog: log.New(io.Discard, "", 0),
	}
	go func() { _ = s.http.Serve(netutil.LimitListener(at.listener, maxConnections)) }()
	if !options.NoBrowser {
		s.openInBrowser()
	}
	return s, nil
}

// Close drops every connection, and saves the game. The caller must not hold the session's lock.
func (s *Server) Close() {
	s.stop()
	_ = s.http.Close()
	_ = s.address.listener.Close()
	s.host.Close()
}

// Host returns the table that is served.
func (s *Server) Host() *host.Host { return s.host }

// Links returns a line for each link, as in "designer URL" and "P1 URL".
func (s *Server) Links(players int) []string {
	lines := []string{"designer " + s.Link(host.Designer)}
	for seat := range players {
		lines = append(lines, fmt.Sprintf("P%d %s", seat+1, s.Link(seat)))
	}
	return lines
}

// Advice returns sentences on who can reach the table, and where its game is kept. The caller must hold the
// session's lock.
func (s *Server) Advice() []string {
	kept := "Every move is saved in " + s.host.SavedGame()
	if s.host.Resumed() {
		kept = "This carries on with the game in " + s.host.SavedGame() +
			". For new links and another playtest, add --new."
	}
	return []string{s.reach(), kept}
}

func (s *Server) reach() string {
	switch {
	case s.address.public != "":
		return "The seats' links work while your tunnel leads to port " + strconv.Itoa(s.address.port()) + "."
	case s.address.isExposed():
		return "The links work on your network. They are not encrypted, so use them only on one that you trust."
	}
	return "The links work only on this computer. For friends on your network, add --listen 0.0.0.0."
}

// openInBrowser shows the designer's page, if this computer has a desktop. It does not wait.
func (s *Server) openInBrowser() {
	desktop := runtime.GOOS == "darwin" || runtime.GOOS == "windows" ||
		os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != ""
	if desktop {
		browser.Stdout, browser.Stderr = nil, nil // Its output would break into the prompt.
		go func() { _ = browser.OpenURL(s.Link(host.Designer)) }()
	}
}

// Link returns the link of a seat, from 0, or of [host.Designer].
func (s *Server) Link(seat int) string {
	base := s.address.forGuests
	if seat == host.Designer {
		base = s.address.forDesigner
	}
	return base + "/" + s.host.Token(seat) + "/"
}

// seatHandler answers a request that came by the link of a seat, or of the designer.
type seatHandler func(w http.ResponseWriter, r *http.Request, seat int)

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /{token}/{$}", s.byLink(serveFile))
	mux.Handle("GET /{token}/{file}", s.byLink(serveFile))
	mux.Handle("GET /{token}/updates", s.byLink(s.serveUpdates))
	mux.Handle("POST /{token}/{action}", s.byLink(s.serveAction))
	mux.Handle("GET /{token}", s.byLink(addSlash))
	mux.Handle("/", s.byLink(nil))
	return s.guard.protect(mux)
}

// byLink finds whose link a request came by, and holds it to that link's rate.
func (s *Server) byLink(next seatHandler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		seat, known := s.host.SeatOf(r.PathValue("token"))
		if !known {
			seat = noLink
		}
		switch {
		case !s.guard.allow(seat):
			w.Header().Set("Retry-After", "1")
			http.Error(w, "That is too many requests. Wait a moment.", http.StatusTooManyRequests)
		case !known:
			w.Header().Set("Connection", "close")
			http.Error(w, "This link is not one of this table's. Ask the designer for yours.", http.StatusNotFound)
		default:
			next(w, r, seat)
		}
	})
}

// addSlash mends a link whose last slash was lost, as chat programs tend to do.
func addSlash(w http.ResponseWriter, r *http.Request, _ int) {
	w.Header().Set("Location", r.PathValue("token")+"/")
	w.WriteHeader(http.StatusFound)
}

func serveFile(w http.ResponseWriter, r *http.Request, _ int) {
	name := r.PathValue("file")
	if name == "" {
		name = "index.html"
	}
	data, err := pageFiles.ReadFile("page/" + name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", contentTypes[path.Ext(name)])
	_, _ = w.Write(data)
}

// contentTypes does not come from the system, since Windows often has a wrong type for scripts.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".svg":  "image/svg+xml",
}
