package host

import (
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/play/ruleset"
	"houserules/runtime/session"
	"houserules/runtime/session/statedir"
)

// The tests in repl/web play at a host as its pages do.

func open(t *testing.T, game string) (h *Host, lastPort int, err error) {
	s := session.New(session.Options{})
	s.Lock()
	defer s.Unlock()
	var options Options
	_, err = Opening{Rules: ruleset.Name{Game: game}, Seed: 1}.Open(s, &options)
	require.NoError(t, err)
	h, err = Open(s, options, func(port int) (int, error) {
		lastPort = port
		return port, nil
	})
	if err == nil {
		t.Cleanup(h.Close)
	}
	return h, lastPort, err
}

func TestATableOfVersion1KeepsItsLinksAndSeats(t *testing.T) {
	t.Setenv("HOUSERULES_STATE", t.TempDir())
	folder := t.TempDir()
	require.NoError(t, os.CopyFS(folder, os.DirFS("../playtest/testdata/v1")))
	saved := filepath.Join(folder, "game.record")
	sample, err := os.ReadFile("testdata/table1.json")
	require.NoError(t, err)
	path, _ := json.Marshal(saved)
	text := strings.Replace(string(sample), `"game.record"`, string(path), 1)
	require.NoError(t, statedir.Write(statedir.Path("tables", "sample.json"), text))

	h, port, err := open(t, saved)
	require.NoError(t, err)
	assert.Equal(t, 8000, port)
	assert.Equal(t, "o5elr2rwerd5xw4hosfpkcaax35p4ver", h.Token(0))
	page := h.Follow(0, 0).Next(t.Context()).Page
	assert.Equal(t, []Player{{Name: "Ann", Person: true}, {}}, page.Players)
	assert.Equal(t, 4, page.Rating)

	_, _, err = open(t, saved)
	assert.ErrorContains(t, err, "being served by another")
}

func TestTheSecretOfTheLinksIsForItsOwnerOnly(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no file modes")
	}
	t.Setenv("HOUSERULES_STATE", t.TempDir())
	h, _, err := open(t, "pig")
	require.NoError(t, err)
	require.NoError(t, h.SetName(0, "Ann"))
	info, err := os.Stat(h.state.path)
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o600), info.Mode().Perm())
}

func TestATableThatCannotBeSavedIsNotServed(t *testing.T) {
	blocked := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(blocked, nil, 0o600))
	t.Setenv("HOUSERULES_STATE", blocked)
	_, _, err := open(t, "pig")
	assert.ErrorContains(t, err, "HOUSERULES_STATE")
}
