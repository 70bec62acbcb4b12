package games_test

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yuin/gopher-lua/parse"

	"houserules/games"
	"houserules/runtime/lab/sim"
	"houserules/runtime/play/record"
	"houserules/runtime/play/ruleset"
	"houserules/runtime/rules/files"
	"houserules/runtime/rules/script"
	"houserules/runtime/rules/syntax"
)

// separators are ways to lay out a script. The comments look like code that matters to a game.
var separators = map[string]string{
	"one line":     " ",
	"a line each":  "\r\n\t",
	"code in text": " --[=] game.round function rules:turn(\n--[[ setup( ]] ",
}

// respaced writes a script's tokens with a separator between them, and none of its own comments.
func respaced(t *testing.T, source []byte, separator string) []byte {
	var out bytes.Buffer
	scanner := parse.NewScanner(bytes.NewReader(source), "")
	for {
		token, err := scanner.Scan(&parse.Lexer{})
		require.NoError(t, err)
		switch token.Type {
		case parse.EOF:
			return out.Bytes()
		case parse.TString:
			token.Str = syntax.Quote(token.Str)
		case '.':
			token.Str = "."
		}
		out.WriteString(separator + token.Str)
	}
}

// randomGames plays a few seeds, and returns each one's outcome and final table.
func randomGames(t *testing.T, name string) (results []any) {
	game, err := script.Open(ruleset.Name{Game: name}, script.Options{})
	require.NoError(t, err)
	seated, err := (&sim.Arm{Game: game}).Seat()
	require.NoError(t, err)
	for seed := range uint64(2) {
		seated.Begin(seed, 0)
		outcome, err := seated.Match.Play()
		require.NoError(t, err)
		results = append(results, record.Outcome(game.Definition(), outcome), seated.Match.Table.Digest())
	}
	return append(results, len(game.Doubts()))
}

func respacedCopy(t *testing.T, id, separator string) string {
	folder, err := fs.Sub(games.Files, id)
	require.NoError(t, err)
	copied := filepath.Join(t.TempDir(), id)
	require.NoError(t, os.CopyFS(copied, folder))
	scripts, err := filepath.Glob(filepath.Join(copied, "*.lua"))
	require.NoError(t, err)
	for _, path := range scripts {
		source, err := os.ReadFile(path)
		require.NoError(t, err)
		if !strings.HasSuffix(path, "_test.lua") {
			require.NoError(t, os.WriteFile(path, respaced(t, source, separator), 0o600))
		}
	}
	return copied
}

func TestCommentsAndSpacingNeverChangeAGame(t *testing.T) {
	for _, id := range files.BuiltInGames() {
		want := randomGames(t, id)
		for name, separator := range separators {
			assert.Equal(t, want, randomGames(t, respacedCopy(t, id, separator)), "%s, %s", id, name)
		}
	}
}
