//go:build unix

package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/session/host"
)

// startServer runs serve for two players, and returns the lines that it prints.
func startServer(t *testing.T, args ...string) (*exec.Cmd, []string) {
	t.Helper()
	server := programIn("", append([]string{"serve", "--no-open", "--pace", "0", "--bots", "random"}, args...)...)
	output, err := server.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, server.Start())
	t.Cleanup(func() { _ = server.Process.Kill() })
	var lines []string
	for scanner := bufio.NewScanner(output); len(lines) < 3 && scanner.Scan(); {
		lines = append(lines, scanner.Text())
	}
	require.Len(t, lines, 3)
	return server, lines
}

// awaitQuestion opens a link, and returns its page once that has a question or an outcome.
func awaitQuestion(t *testing.T, link string) *host.Page {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	socket, _, err := websocket.Dial(ctx, link+"updates", nil) //nolint:bodyclose // Dial closes it.
	require.NoError(t, err)
	defer func() { _ = socket.CloseNow() }()
	for {
		_, data, err := socket.Read(ctx)
		require.NoError(t, err)
		var update host.Update
		require.NoError(t, json.Unmarshal(data, &update))
		if update.Page != nil && (update.Page.Question != nil || update.Page.Outcome != nil) {
			return update.Page
		}
	}
}

func post(t *testing.T, address, format string, args ...any) {
	t.Helper()
	response, err := http.Post(address, "application/json", strings.NewReader(fmt.Sprintf(format, args...)))
	require.NoError(t, err)
	require.NoError(t, response.Body.Close())
	require.Equal(t, http.StatusOK, response.StatusCode)
}

func TestAKilledServerLosesNothing(t *testing.T) {
	t.Setenv("HOUSERULES_STATE", t.TempDir())
	server, lines := startServer(t, "tictactoe")
	assert.Regexp(t, `^designer http://127\.0\.0\.1:\d+/\w+/\nP1 http\S+\nP2 http\S+$`, strings.Join(lines, "\n"))
	link := strings.TrimPrefix(lines[1], "P1 ")
	choose := func(page *host.Page) *host.Page {
		post(t, link+"choose", `{"question": %q, "option": %q}`, page.Question.ID, page.Table.Options[0].Label)
		return awaitQuestion(t, link)
	}
	before := choose(awaitQuestion(t, link))
	post(t, link+"note", `{"text": "A tense start."}`)
	require.NoError(t, server.Process.Kill())
	require.Error(t, server.Wait())

	server, again := startServer(t, "tictactoe")
	require.Equal(t, lines, again)
	page := awaitQuestion(t, link)
	assert.Equal(t, before.Table, page.Table)
	for page.Outcome == nil {
		page = choose(page)
	}
	post(t, link+"rate", `{"number": 3}`)
	require.NoError(t, server.Process.Signal(os.Interrupt))
	require.Error(t, server.Wait())
	assert.Equal(t, exitInterrupted, server.ProcessState.ExitCode())

	summary := outputOf(t, programIn("", "playtests", "tictactoe", "--bots", "random", "-n", "50"))
	for _, want := range []string{"1 game, 1 finished", "A tense start.", "50 games played by random", "small sample"} {
		assert.Contains(t, strings.Join(strings.Fields(summary), " "), want)
	}
}
