package study

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/lab/sim"
	"houserules/runtime/play/match"
	"houserules/runtime/play/match/matchtest"
	"houserules/runtime/rules/script"
)

func TestALargeSweepAdaptsToEvenlySpacedSettings(t *testing.T) {
	adapted := func(settings, most int) (indexes []int) {
		arms := make([]sim.Arm, settings)
		for i := range arms {
			arms[i].Game = &script.Game{}
		}
		screened := screenedSettings(arms, most)
		for i, arm := range arms {
			if !screened[arm.Game.(*script.Game)] {
				indexes = append(indexes, i)
			}
		}
		return indexes
	}
	assert.Equal(t, []int{0, 3, 6, 9}, adapted(10, 4))
	assert.Equal(t, []int{0, 1, 2}, adapted(3, 24))
	assert.Equal(t, []int{0}, adapted(1, 24))
}

func TestLearnersThatDidNotAdaptGiveNoVerdict(t *testing.T) {
	scoring := func(points float64) match.Game {
		return matchtest.Game{Players: 1, Turns: 1, Turn: func(m *match.Match) error {
			matchtest.Gain(m, points)
			return nil
		}}
	}
	compare := Compare{Games: 50, Arms: []sim.Arm{
		{Game: scoring(1)}, {Game: scoring(2)}, {Game: scoring(2), Unadapted: true},
	}}
	comparison, err := compare.Run(t.Context(), sim.Pool{Jobs: 1})
	require.NoError(t, err)
	assert.Equal(t, Higher, comparison.Candidates[0].Metric(sim.Score).Verdict)
	screened := comparison.Candidates[1].Metric(sim.Score)
	assert.Equal(t, []any{Unclear, NotAdapted, 1.0}, []any{screened.Verdict, screened.Doubt, screened.Difference.Mean})
}
