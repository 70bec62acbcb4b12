package sim_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/lab/sim"
	"houserules/runtime/play/bot"
	"houserules/runtime/play/match"
	"houserules/runtime/play/match/matchtest"
)

func TestALineUpIsReversedOnlyIfThatChangesIt(t *testing.T) {
	for lineUp, want := range map[string][2]string{
		"aaa":  {"aaa", "aaa"},
		"abb":  {"abb bab bba", "abb bab bba"},
		"abab": {"abab baba", "abab baba"},
		"abc":  {"abc cab bca", "cba acb bac"},
		"abcc": {"abcc cabc ccab bcca", "ccba accb bacc cbac"},
	} {
		plan := sim.ArmPlan{Bots: []string{"a", "b", "c"}}
		for _, name := range lineUp {
			plan.LineUp = append(plan.LineUp, int(name-'a'))
		}
		for seed := range uint64(2) {
			var seatings []string
			for _, rotation := range plan.RotationsOf(seed) {
				seatings = append(seatings, strings.Join(plan.SeatedBots(rotation), ""))
			}
			assert.Equal(t, want[seed], strings.Join(seatings, " "))
		}
	}
}

func TestTwinBotsWinAlikeWhereTheLastWordWins(t *testing.T) {
	lastWord := matchtest.Game{Players: 3, Turns: 3, Turn: func(m *match.Match) error {
		pick, err := matchtest.Choose(m, picks)
		if picks[pick] == "high" {
			matchtest.Gain(m, float64(m.Turns))
		}
		return err
	}}
	twin := highest
	twin.Name = "twin"
	arms := []sim.Arm{{Game: lastWord, Bots: []bot.Kind{highest, twin, bot.Random}}}
	result, err := sim.Pool{}.Run(t.Context(), &sim.Experiment{Arms: arms, Seed: 1, Games: 6000})
	require.NoError(t, err)
	// In one fixed order round the table, the twin would be ahead by 2/9.
	assert.InDelta(t, 0, result.Figure(0, sim.BotEdge(0, 1)).Estimate().Mean, 0.03)
}
