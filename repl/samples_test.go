package repl

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/play/record"
	"houserules/runtime/rules/savefile"
)

// The files in testdata/version1 and version2 stand for what users have stored, and must never be edited.

// piped runs a whole session on some lines, and returns all that it printed.
func piped(t *testing.T, game string, lines ...string) string {
	var out strings.Builder
	o := options(game)
	o.In, o.Out, o.Err = strings.NewReader(strings.Join(lines, "\n")), &out, &out
	require.NoError(t, Run(t.Context(), o), out.String())
	return strings.Join(strings.Fields(out.String()), " ")
}

// assertSameGame compares the turns, moves and outcome of two records.
func assertSameGame(t *testing.T, wantPath, gotPath string) {
	var games [2][]any
	for i, path := range []string{wantPath, gotPath} {
		saved, err := savefile.Read(path)
		require.NoError(t, err)
		for _, event := range saved.Events {
			if event.Kind != record.RuleChange {
				games[i] = append(games[i], event)
			}
		}
		games[i] = append(games[i], saved.Outcome)
	}
	assert.Equal(t, games[0], games[1])
}

func TestReleasedSavedGamesOpenWhole(t *testing.T) {
	inWorkshop(t)
	paths, err := filepath.Glob(filepath.Join(testdata, "version1", "*.record"))
	require.NoError(t, err)
	require.Len(t, paths, 15)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			assert.NotContains(t, piped(t, path, ":save! again.record"), "diverges")
			assertSameGame(t, path, "again.record")
			assert.NotContains(t, piped(t, "again.record", ":save! again.record"), "diverges")
			assertSameGame(t, path, "again.record")
		})
	}
}

func TestASavedGameOfVersion2OpensWholeWithoutItsFiles(t *testing.T) {
	inWorkshop(t)
	path := filepath.Join(testdata, "version2", "bag.record")
	said := piped(t, path, ":save again.record", ":jump end", ":save end.record")
	assert.Contains(t, said, "Turn 4: P2 to choose")
	assert.NotRegexp(t, "diverges|stops|differently", said)
	assertSameGame(t, path, "again.record")
	assertSameGame(t, path, "end.record")
}

func TestAReleasedRecoveryFolderIsOffered(t *testing.T) {
	inWorkshop(t)
	sample := filepath.Join(testdata, "version1", "recovery")
	folder := filepath.Join(os.Getenv("HOUSERULES_STATE"), "recovery")
	require.NoError(t, os.CopyFS(folder, os.DirFS(sample)))
	paths, err := filepath.Glob(filepath.Join(sample, "*", "*.record"))
	require.NoError(t, err)

	said := piped(t, "ushers", ":recover", ":save again.record", "print('score', rules.row_score(discard))")
	assert.Contains(t, said, "ushers with 1 edit, rearranged by hand, at turn 8")
	assert.Contains(t, said, "score 40")
	assertSameGame(t, paths[0], "again.record")
}
