package check

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/play/ruleset"
)

func checkLadder(t *testing.T, learn bool, sets ...string) *Report {
	settings, err := ruleset.ParseSettings(sets)
	require.NoError(t, err)
	name := ruleset.Name{Game: "testdata/ladder.lua", Sets: settings}
	found, err := Run(t.Context(), name, tightLimits(), Options{Games: 100, Seed: 1, Learn: learn})
	require.NoError(t, err)
	return found
}

func TestTheLearnerReachesWhatRandomPlayDoesNot(t *testing.T) {
	assert.Contains(t, checkLadder(t, false).Text(), "1 ending never reached: top")
	found := checkLadder(t, true)
	assert.Empty(t, found.Findings, found.Text())
	assert.Contains(t, found.Text(), "125 games in 1 rule set, seed 1, bots random, then learned")
}

func TestAFaultThatOnlyTrainingMeetsIsReported(t *testing.T) {
	assert.False(t, checkLadder(t, false, "faulty=true").Broken)
	found := checkLadder(t, true, "faulty=true")
	require.Len(t, found.Findings, 1, found.Text())
	assert.Contains(t, found.Findings[0].Message, "the top rung broke")
	showsTheFault(t, found.Findings[0])
}
