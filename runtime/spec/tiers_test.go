package spec

import (
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Another test replays them with the rules compiled.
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

func TestATestCannotChangeTheRules(t *testing.T) {
	for _, change := range []string{`t.params.extra = 5`, `t.rules.turn = function() end`, `rawset(t.rules, "turn", print)`} {
		t.Run(change, func(t *testing.T) {
			parlour(t, map[string]string{"change_test.lua": `it("changes", function() local t = scenario {} ` + change + ` end)`})
			report := run(t, Options{}, "change_test.lua")
			assert.False(t, report.Passed())
			assert.Regexp(t, "cannot change|cannot be changed|read-only", report.Text(false))
		})
	}
}
