package spec

import (
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// TestBuiltInGamesPassTheirLuaTests replays them with the rules compiled.
func TestBuiltInPlaythroughsReplayOnTheInterpreter(t *testing.T) {
	if testing.Short() {
		t.Skip("replays every playthrough again")
	}
	suite, err := BuiltIn()
	require.NoError(t, err)
	report := suite.Run(t.Context(), Options{Interpret: true, Run: regexp.MustCompile("replays as recorded$")})
	assert.True(t, report.Passed(), report.Text(false))
	assert.Contains(t, report.Text(true), "games/ushers/game_test.record")
}
