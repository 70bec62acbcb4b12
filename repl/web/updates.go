package web

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/coder/websocket"

	"houserules/runtime/session/host"
)

const (
	// heartbeat is the longest that a page goes without a message, so that it can tell a dead connection.
	heartbeat    = 20 * time.Second
	writeTimeout = 20 * time.Second
	// statusReplaced tells a page that a later one has taken its place, and that it should not come back.
	statusReplaced websocket.StatusCode = 4000
)

var errReplaced = errors.New("the link is open in too many pages")

// message is what a page is sent. An empty one is a heartbeat.
type message struct {
	host.Update
	// Links holds the seats' links, for the designer.
	Links []string `json:"links,omitempty"`
}

// serveUpdates sends a page the game as it stands, and again whenever that page would look different.
func (s *Server) serveUpdates(w http.ResponseWriter, r *http.Request, seat int) {
	viewer, err := strconv.Atoi(r.URL.Query().Get("view"))
	if err != nil {
		viewer = seat
	}
	// The guard has checked the origin, and knows that of a tunnel too.
	socket, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err != nil {
		return
	}
	defer func() { _ = socket.CloseNow() }()

	ctx, leave := s.streams.admit(socket.CloseRead(r.Context()), seat)
	defer leave()
	feed := s.host.Follow(seat, viewer)
	defer feed.Close()
	for ctx.Err() == nil {
		err = s.sendNext(ctx, socket, feed)
		if err != nil {
			break
		}
	}
	if errors.Is(context.Cause(ctx), errReplaced) {
		_ = socket.Close(statusReplaced, errReplaced.Error())
	}
}

func (s *Server) sendNext(ctx context.Context, socket *websocket.Conn, feed *host.Feed) error {
	waiting, cancelWaiting := context.WithTimeout(ctx, heartbeat)
	defer cancelWaiting()
	next := message{Update: feed.Next(waiting)}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if next.Page != nil && next.Page.Dashboard != nil {
		for seat := range next.Page.Players {
			next.Links = append(next.Links, s.Link(seat))
		}
	}
	data, err := json.Marshal(next)
	if err != nil {
		return err
	}
	// Cancelling a write would drop the connection, and the page would not learn that it has been replaced.
	writing, cancelWriting := context.WithTimeout(context.WithoutCancel(ctx), writeTimeout)
	defer cancelWriting()
	return socket.Write(writing, websocket.MessageText, data)
}

// streams keeps each link to maxStreams pages. The oldest gives way, so that connections which died
// unnoticed never keep a guest out.
type streams struct {
	mutex sync.Mutex
	open  map[int][]*context.CancelCauseFunc
}

// admit returns a context that ends when the stream must give way, and a function to call when it is over.
func (s *streams) admit(ctx context.Context, seat int) (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.open == nil {
		s.open = map[int][]*context.CancelCauseFunc{}
	}
	if len(s.open[seat]) == maxStreams {
		(*s.open[seat][0])(errReplaced)
		s.open[seat] = s.open[seat][1:]
	}
	s.open[seat] = append(s.open[seat], &cancel)
	return ctx, func() {
		cancel(nil)
		s.mutex.Lock()
		defer s.mutex.Unlock()
		s.open[seat] = slices.DeleteFunc(s.open[seat], func(each *context.CancelCauseFunc) bool {
			return each == &cancel
		})
	}
}
