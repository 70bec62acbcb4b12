//go:build linux || darwin

package main

import (
	"os"
	"os/exec"
	"reflect"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/term"
)

// terminalUser types at a real pseudo-terminal.
type terminalUser struct {
	t        *testing.T
	keys     *os.File
	tty      *os.File
	program  *exec.Cmd
	original *term.State

	lock   sync.Mutex
	unread string
}

func startAtTerminal(t *testing.T, dir string, args ...string) *terminalUser {
	keys, tty, err := pty.Open()
	require.NoError(t, err)
	require.NoError(t, pty.Setsize(keys, &pty.Winsize{Rows: 40, Cols: 100}))
	u := &terminalUser{t: t, keys: keys, tty: tty, program: exec.Command("houserules", args...)}
	u.original, err = term.GetState(int(tty.Fd()))
	require.NoError(t, err)
	u.program.Dir, u.program.Env = dir, append(os.Environ(), "TERM=xterm", "NO_COLOR=", "HOUSERULES_STATE="+dir)
	u.program.Stdin, u.program.Stdout, u.program.Stderr = tty, tty, tty
	u.program.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	require.NoError(t, u.program.Start())
	t.Cleanup(func() { _ = u.program.Process.Kill(); _ = u.program.Wait(); keys.Close(); tty.Close() })
	go func() {
		for buffer := make([]byte, 4096); ; {
			n, err := keys.Read(buffer)
			if err != nil {
				return
			}
			u.lock.Lock()
			u.unread += string(buffer[:n])
			u.lock.Unlock()
		}
	}()
	return u
}

// press types keys, and waits for some texts in turn.
func (u *terminalUser) press(keys string, awaited ...string) {
	u.t.Helper()
	_, err := u.keys.WriteString(keys)
	require.NoError(u.t, err)
	for _, text := range awaited {
		for deadline := time.Now().Add(time.Minute); ; time.Sleep(5 * time.Millisecond) {
			u.lock.Lock()
			screen := u.unread
			_, rest, found := strings.Cut(screen, text)
			if found {
				u.unread = rest
			}
			u.lock.Unlock()
			if found {
				break
			}
			require.True(u.t, time.Now().Before(deadline), "no %q in %q", text, screen)
		}
	}
}

func (u *terminalUser) isAsFound() bool {
	now, err := term.GetState(int(u.keys.Fd()))
	require.NoError(u.t, err)
	return reflect.DeepEqual(u.original, now)
}

func TestAtATerminal(t *testing.T) {
	dir := t.TempDir()
	u := startAtTerminal(t, dir, "repl", "ushers", "--seed", "1")
	u.press("", "\x1b[1mTurn 1: P1 to choose", "ushers> ")
	assert.False(t, u.isAsFound())
	u.press("sta\t\r", "P1 chooses: start a row", "ushers> ")
	u.press(":sour\trow_s\t\r", "function rules.row_score(row)", "ushers> ")

	u.press("function rules.row_score(row)\r\tlocal\tn = 41\r\treturn n + 1\rend\r", "Changed: rules.row_score",
		"ushers> ")
	u.press("rules.row_score()\r", "\n42\r", "ushers> ")

	u.press("if true then\r", "...> ")
	u.press("half a li", "half a li")
	u.press("\x03", "^C", "ushers> ")
	u.press(":sim 100000000 --bots random\r", " of 100,000,000 games")
	u.press("\x03", "Stopped.", "ushers> ")
	u.press("#deck\r", "\n47\r", "ushers> ")

	u.press("\x04", "edits are kept")
	require.NoError(t, u.program.Wait())
	assert.True(t, u.isAsFound(), "echo is back on")

	u = startAtTerminal(t, dir, "repl", "ushers")
	u.press("", ":recover", "ushers> ")
	u.press("\x1b[A\r", "\n48\r", "ushers> ")
	require.NoError(t, u.program.Process.Signal(syscall.SIGTERM))
	require.Error(t, u.program.Wait())
	assert.True(t, u.isAsFound(), "echo is back on after a signal")
}

func TestASaveIsTakenInWhileTyping(t *testing.T) {
	dir := t.TempDir()
	save := func(body string) {
		text := `local variant = require("variant"); variant.about { of = "ushers", summary = "" }; ` + body
		require.NoError(t, os.WriteFile(dir+"/mine.new", []byte(text), 0o600))
		require.NoError(t, os.Rename(dir+"/mine.new", dir+"/mine.lua"))
	}
	save("")
	u := startAtTerminal(t, dir, "repl", "ushers", "-v", "mine.lua")
	u.press("", "ushers> ")
	u.press("params.row", "params.row")
	save("variant.set { row_size = 4 }")
	// The news goes on a new line above the one being typed, which stays on the screen with its cursor.
	const saveCursor, insertLine, restoreCursor = "\x1b7", "\x1b[1L", "\x1b8"
	u.press("", saveCursor+insertLine+"\rChanged: reloaded mine.lua. The position is kept."+restoreCursor)
	u.press("_size\r", "\n4\r")
}

func TestWorkSurvivesAKillOrAClosedTerminal(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGHUP} {
		dir := t.TempDir()
		u := startAtTerminal(t, dir, "repl", "ushers")
		u.press("", "ushers> ")
		u.press("1\r:set row_size 3\r", "Changed", "ushers> ")
		require.NoError(t, u.program.Process.Signal(signal))
		require.Error(t, u.program.Wait())

		u = startAtTerminal(t, dir, "repl", "ushers")
		u.press("", "unsaved work: ushers with row_size=3, at turn 2", "ushers> ")
		u.press(":recover\r", "Turn 2: P2 to choose")
	}
}
