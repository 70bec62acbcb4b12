package web

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/require"

	"houserules/runtime/play/picture"
	"houserules/runtime/play/ruleset"
	"houserules/runtime/session"
	"houserules/runtime/session/host"
)

// testTimeout only keeps a broken test from hanging.
const testTimeout = time.Minute

// testTable is a served game, with the session that a prompt would share.
type testTable struct {
	*Server
	t       testing.TB
	session *session.Session
	close   func()
}

// useOwnState keeps a test's playtests to itself.
func useOwnState(t testing.TB) { t.Setenv("HOUSERULES_STATE", t.TempDir()) }

// serveGame does what houserules serve does, with random bots that do not wait.
func serveGame(t testing.TB, rules ruleset.Name, seed uint64, options Options) *testTable {
	t.Helper()
	game := session.New(session.Options{Bots: []string{"random"}})
	game.Lock()
	defer game.Unlock()
	options.NoBrowser = true
	_, err := host.Opening{Rules: rules, Seed: seed}.Open(game, &options.Options)
	require.NoError(t, err)
	server, err := Serve(game, options)
	require.NoError(t, err)
	table := &testTable{Server: server, t: t, session: game, close: sync.OnceFunc(server.Close)}
	t.Cleanup(table.close)
	return table
}

func keptFor(seats ...int) Options { return Options{Options: host.Options{People: seats}} }

// atPrompt uses the session as the prompt does.
func (table *testTable) atPrompt(use func(s *session.Session) error) {
	table.t.Helper()
	table.session.Lock()
	defer table.session.Unlock()
	require.NoError(table.t, use(table.session))
}

func (table *testTable) savedText() (text string) {
	table.atPrompt(func(s *session.Session) error {
		text = s.Saves.Text("saved.record")
		return nil
	})
	return text
}

// client is a page without a browser.
type client struct {
	t      testing.TB
	link   string
	socket *websocket.Conn
	page   *host.Page
	log    []picture.Line
	// received holds every update and every answer, as it came.
	received []string
}

func (table *testTable) connect(seat int) *client { return connect(table.t, table.Link(seat), "") }

func connect(t testing.TB, link, query string) *client {
	t.Helper()
	socket, _, err := websocket.Dial(t.Context(), link+"updates"+query, nil) //nolint:bodyclose // Dial closes it.
	require.NoError(t, err)
	socket.SetReadLimit(-1)
	t.Cleanup(func() { _ = socket.CloseNow() })
	c := &client{t: t, link: link, socket: socket}
	c.until(func(*host.Page) bool { return true })
	return c
}

// until reads updates until the page passes a test.
func (c *client) until(test func(page *host.Page) bool) *host.Page {
	c.t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), testTimeout)
	defer cancel()
	for c.page == nil || !test(c.page) {
		_, data, err := c.socket.Read(ctx)
		require.NoError(c.t, err)
		var update message
		require.NoError(c.t, json.Unmarshal(data, &update))
		if update.Page != nil {
			c.page, c.log = update.Page, append(c.log[:update.From], update.Lines...)
			c.received = append(c.received, string(data))
		}
	}
	return c.page
}

func (c *client) untilAsked() *host.Page {
	c.t.Helper()
	return c.until(func(page *host.Page) bool { return page.Question != nil || page.Outcome != nil })
}

func (c *client) post(action string, body any) (status int, text string) {
	c.t.Helper()
	data, isRaw := body.([]byte)
	if !isRaw {
		data, _ = json.Marshal(body)
	}
	response, err := http.Post(c.link+action, "application/json", bytes.NewReader(data))
	require.NoError(c.t, err)
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	require.NoError(c.t, err)
	c.received = append(c.received, string(answer))
	return response.StatusCode, strings.TrimSpace(string(answer))
}

func (c *client) do(action string, asked request) string {
	c.t.Helper()
	status, text := c.post(action, asked)
	require.Equal(c.t, http.StatusOK, status, text)
	return text
}

// answer returns the request that takes an option of the page's question.
func (c *client) answer(label string) request {
	return request{Question: c.page.Question.ID, Seat: c.page.Question.Seat, Option: label}
}

// choose takes an option, and waits until the page shows that it has.
func (c *client) choose(label string) {
	c.t.Helper()
	c.untilAsked()
	asked := c.answer(label)
	c.do("choose", asked)
	c.until(func(page *host.Page) bool { return page.Question == nil || page.Question.ID != asked.Question })
}

func (c *client) labels() (labels []string) {
	for _, option := range c.page.Table.Options {
		labels = append(labels, option.Label)
	}
	return labels
}

func (c *client) logText() string {
	var text strings.Builder
	for _, line := range c.log {
		text.WriteString(line.Text + "\n")
	}
	return text.String()
}
