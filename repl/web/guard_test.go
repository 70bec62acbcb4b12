package web

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/session/host"
	"houserules/runtime/text/fault"
)

// fetch makes a request of a test's own server, with some headers. "Host" is one of them.
func fetch(t *testing.T, method, link string, headers ...string) (int, http.Header) {
	t.Helper()
	asked, err := http.NewRequestWithContext(t.Context(), method, link, strings.NewReader("{}"))
	require.NoError(t, err)
	for i := 0; i < len(headers); i += 2 {
		asked.Header.Set(headers[i], headers[i+1])
	}
	asked.Host = asked.Header.Get("Host")
	response, err := http.DefaultClient.Do(asked)
	require.NoError(t, err)
	defer response.Body.Close()
	_, _ = io.Copy(io.Discard, response.Body)
	return response.StatusCode, response.Header
}

func statusOf(t *testing.T, method, link string, headers ...string) int {
	t.Helper()
	status, _ := fetch(t, method, link, headers...)
	return status
}

func TestLinksAreLocalAndUnguessable(t *testing.T) {
	useOwnState(t)
	first, second := serveGame(t, duel, 1, Options{}), serveGame(t, duel, 1, Options{})
	assert.False(t, first.address.isExposed())
	tokens := map[string]bool{}
	for _, table := range []*testTable{first, second} {
		for seat := host.Designer; seat < 2; seat++ {
			assert.Regexp(t, `^http://127\.0\.0\.1:\d+/[a-z2-7]{32}/$`, table.Link(seat))
			tokens[table.host.Token(seat)] = true
		}
	}
	assert.Len(t, tokens, 6)

	base := first.address.forDesigner
	for _, path := range []string{"/", "/main.js", "/x/main.js", "/x/updates", "/" + second.host.Token(0) + "/"} {
		assert.Equal(t, http.StatusNotFound, statusOf(t, "GET", base+path), path)
	}
	for _, name := range []string{"types.d.ts", "..%2fserver.go", "page/main.js"} {
		assert.Equal(t, http.StatusNotFound, statusOf(t, "GET", first.Link(0)+name), name)
	}
	status, headers := fetch(t, "GET", strings.TrimSuffix(first.Link(0), "/"))
	assert.Equal(t, http.StatusOK, status)
	assert.Contains(t, headers.Get("Content-Security-Policy"), "default-src 'none'")
}

func TestOtherHostsAndOriginsAreRefused(t *testing.T) {
	useOwnState(t)
	table := serveGame(t, duel, 1, Options{URL: "https://table.test/"})
	link := table.Link(host.Designer)
	assert.Equal(t, "https://table.test/"+table.host.Token(0)+"/", table.Link(0))
	for name, want := range map[string]int{
		"localhost:1": http.StatusOK, "table.test": http.StatusOK,
		"other.test": http.StatusForbidden, "localhost.other.test": http.StatusForbidden, "192.0.2.1": http.StatusForbidden,
	} {
		assert.Equal(t, want, statusOf(t, "GET", link, "Host", name), name)
	}
	for origin, want := range map[string]int{
		table.address.forDesigner: http.StatusOK, "https://table.test": http.StatusOK,
		"https://other.test": http.StatusForbidden, "null": http.StatusForbidden,
		"http://127.0.0.1:1": http.StatusForbidden,
	} {
		assert.Equal(t, want, statusOf(t, "POST", link+"ready", "Origin", origin), origin)
		options := &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {origin}}}
		socket, _, err := websocket.Dial(t.Context(), link+"updates", options) //nolint:bodyclose // Dial closes it.
		assert.Equal(t, want == http.StatusOK, err == nil, origin)
		if err == nil {
			_ = socket.CloseNow()
		}
	}
}

func TestAGuestCanActOnlyForTheirOwnSeat(t *testing.T) {
	useOwnState(t)
	table := serveGame(t, duel, 1, keptFor(0, 1))
	one, two := table.connect(0), table.connect(1)
	before := table.savedText()
	for _, action := range strings.Fields("undo redo jump look bots step finish hint seat variant set reload deal open") {
		status, _ := two.post(action, request{Name: "prize", Text: "5", On: true})
		assert.Equal(t, http.StatusForbidden, status, action)
	}
	status, _ := two.post("choose", one.answer("do strike"))
	assert.Equal(t, http.StatusConflict, status)
	status, _ = one.post("choose", one.answer("strike"))
	assert.Equal(t, http.StatusConflict, status)
	assert.Equal(t, before, table.savedText())

	spy := connect(t, table.Link(1), "?view=-1")
	assert.Equal(t, 1, spy.page.Table.Viewer)
	assert.Nil(t, spy.page.Dashboard)
	assert.NotContains(t, spy.received[0], table.host.Token(0))
}

func TestRequestsAreBounded(t *testing.T) {
	useOwnState(t)
	table := serveGame(t, duel, 1, Options{})
	guest := table.connect(0)
	for _, c := range []struct {
		action string
		body   any
		status int
	}{
		{"note", bytes.Repeat([]byte(" "), maxBodyBytes+1), http.StatusRequestEntityTooLarge},
		{"open", bytes.Repeat([]byte(" "), maxBodyBytes+1), http.StatusRequestEntityTooLarge},
		{"note", []byte("{"), http.StatusBadRequest},
		{"note", request{Text: strings.Repeat("é", 1001)}, http.StatusConflict},
		{"note", request{Text: strings.Repeat("é", 1000)}, http.StatusOK},
		{"name", request{Text: strings.Repeat("n", 25)}, http.StatusConflict},
		{"rate", request{Number: 3}, http.StatusConflict},
	} {
		status, text := guest.post(c.action, c.body)
		assert.Equal(t, c.status, status, "%s: %s", c.action, text)
	}
	assert.Equal(t, http.StatusRequestHeaderFieldsTooLarge,
		statusOf(t, "GET", table.Link(0), "Cookie", strings.Repeat("x", 2*maxHeaderBytes)))

	allowed := 0
	for table.guard.allow(0) {
		allowed++
	}
	assert.Less(t, allowed, 2*requestBurst)
	table.guard.limiters[0].SetLimit(0)
	table.guard.limiters[0].SetBurst(0)
	assert.Equal(t, http.StatusTooManyRequests, statusOf(t, "GET", table.Link(0)))
	assert.Equal(t, http.StatusOK, statusOf(t, "GET", table.Link(1)), "one link must not use up another's rate")
}

func TestALinksOldestPageGivesWay(t *testing.T) {
	useOwnState(t)
	table := serveGame(t, duel, 1, keptFor(0))
	oldest := table.connect(0)
	for range maxStreams {
		table.connect(0)
	}
	ctx, cancel := context.WithTimeout(t.Context(), testTimeout)
	defer cancel()
	var err error
	for err == nil {
		_, _, err = oldest.socket.Read(ctx)
	}
	assert.Equal(t, statusReplaced, websocket.CloseStatus(err))
}

func TestAddressesAreReadAsPeopleWriteThem(t *testing.T) {
	for asked, want := range map[string]struct {
		name string
		port int
	}{
		"": {loopback, 0}, "8000": {loopback, 8000}, ":8000": {"", 8000}, "0.0.0.0": {"0.0.0.0", 0},
		"localhost:81": {"localhost", 81}, "[::1]:81": {"::1", 81}, "::1": {"::1", 0},
	} {
		name, port, err := splitAddress(asked)
		require.NoError(t, err, asked)
		assert.Equal(t, want.name, name, asked)
		assert.Equal(t, want.port, port, asked)
	}
	var usage *fault.Usage
	for _, asked := range []string{"localhost:http", "70000", "http://localhost"} {
		_, _, err := splitAddress(asked)
		assert.ErrorAs(t, err, &usage, asked)
	}
	_, err := parsePublic("table.test")
	assert.ErrorAs(t, err, &usage)
}
