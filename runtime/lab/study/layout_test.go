package study

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/lab/lineup"
	"houserules/runtime/lab/sim"
	"houserules/runtime/play/bot"
	"houserules/runtime/play/match"
	"houserules/runtime/play/match/matchtest"
	"houserules/runtime/play/ruleset"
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

func TestAutoTakesAChallengerOnlyIfItIsClearlyStronger(t *testing.T) {
	try := func(file string, learner bot.Kind) *trials {
		game, err := script.Open(ruleset.Name{Game: file}, script.Options{})
		require.NoError(t, err)
		learner.Name, learner.Learners = "learned", slices.Repeat([]bot.Kind{learner}, 6)
		found, err := (&tournament{trainer: &lineup.Trainer{}, game: game}).run(t.Context(), learner, true)
		require.NoError(t, err)
		return found
	}
	// A learner that has learnt nothing loses its place, and the report rates the bot that took it.
	found := try("testdata/pick.lua", bot.Random)
	assert.Equal(t, "greedy", found.Winner)
	rating := found.Strength[len(found.Strength)-1]
	assert.Equal(t, []any{"greedy", "random", true}, []any{rating.Bot, rating.Against, rating.Stronger})

	assert.Empty(t, try("testdata/pick.lua", bot.Greedy).Winner)
}
