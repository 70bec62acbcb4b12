package study_test

import (
	"context"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/lab/sim"
	"houserules/runtime/lab/study"
	"houserules/runtime/play/match"
	"houserules/runtime/play/match/matchtest"
	"houserules/runtime/rules/script"
)

var dials = []*script.Param{
	{Name: "length", Type: script.WholeParam, Min: 1, Max: 40},
	{Name: "komi", Type: script.DecimalParam, Min: math.Inf(-1), Max: math.Inf(1)},
	{Name: "open", Type: script.BooleanParam},
}

// loadDials makes a game that lasts length + 1 turns on average, and is fair only if komi is
// 4 more than half the length. Each unit of komi moves 4 points.
func loadDials(sets []string) (sim.Arm, error) {
	var length, komi float64
	_, err := fmt.Sscanf(strings.Join(sets, " "), "length=%g komi=%g", &length, &komi)
	return sim.Arm{Name: strings.Join(sets, "+"), Game: matchtest.Game{Players: 2, Turn: func(m *match.Match) error {
		if m.Turns >= int(length) && m.Table.Random(2) == 0 {
			m.Table.SetPoints(count(!matchtest.Chance(m, 0.5+0.04*(4+length/2-komi))), 1)
			m.Finish(0)
		}
		return nil
	}}}, err
}

func newTune(t *testing.T, axes string, targets ...string) *study.Tune {
	t.Helper()
	tune := &study.Tune{Load: loadDials, Games: 5000}
	var err error
	tune.Axes, err = study.ParseAxes(strings.Fields(axes), dials)
	require.NoError(t, err)
	tune.Base, _ = loadDials([]string{"length=2", "komi=0"})
	for _, text := range targets {
		target, err := study.ParseTarget(text)
		require.NoError(t, err)
		tune.Targets = append(tune.Targets, target)
	}
	return tune
}

func TestTuneFindsAPlantedOptimum(t *testing.T) {
	for _, axes := range []string{"length=5..10 komi=3..12", "length komi=0..24"} {
		for seed := range uint64(3) {
			tune := newTune(t, axes, "turns=9", "seats=even")
			tune.Seed = seed
			tuned, err := tune.Run(t.Context(), oneCore)
			require.NoError(t, err)
			assert.Equal(t, []string{"length=8", "komi=8"}, tuned.Trials[0].Sets, "%s, seed %d", axes, seed)
			assert.Equal(t, study.Met, tuned.Checks[0].Attainment)
			assert.Greater(t, tuned.Trials[0].Games, 30*tuned.Trials[len(tuned.Trials)-1].Games,
				"games go to the promising settings")
			for _, round := range tuned.Rounds {
				assert.LessOrEqual(t, round.Plan.FirstDeal+round.Plan.Deals, tuned.Confirmation.Plan.FirstDeal,
					"the confirmation's deals are fresh")
			}
		}
	}
}

func TestTuneAdmitsAMissedTarget(t *testing.T) {
	tuned, err := newTune(t, "length=1..4 komi=5", "turns=20..").Run(t.Context(), oneCore)
	require.NoError(t, err)
	assert.Equal(t, []string{"length=4", "komi=5"}, tuned.Trials[0].Sets)
	assert.Equal(t, study.Missed, tuned.Checks[0].Attainment)
	assert.Equal(t, []string{"length"}, tuned.Edges)
}

func TestAnInterruptedTuneConfirmsNothing(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	tune := newTune(t, "length komi=0..24", "turns=9")
	tuned, err := tune.Run(ctx, sim.Pool{Advanced: func(*sim.Result, []sim.Row) error {
		stop()
		return nil
	}})
	require.NoError(t, err)
	assert.Empty(t, tuned.Checks)
	assert.True(t, tuned.Confirmation.Partial())
}

func TestWrongTargetsAreRefused(t *testing.T) {
	for _, text := range []string{"turns", "=3", "turns=", "turns=..", "turns=many", "turns=1..x", "turns=NaN"} {
		_, err := study.ParseTarget(text)
		assert.ErrorContains(t, err, "a target is like", text)
	}
	for text, message := range map[string]string{
		"turn=3": `"turns"`, "turns=5%": "not a share",
		"shared_wins=5": "write a percentage", "turns=9..3": "lower number to a higher",
	} {
		_, err := newTune(t, "length=1,2 komi=1", text).Run(t.Context(), oneCore)
		assert.ErrorContains(t, err, message)
	}
}

func TestAxes(t *testing.T) {
	for text, values := range map[string]string{
		"length=3,5..7,5": "3 5 6 7", "length=1..10:4": "1 5 9", "komi=-0.3..0.1:0.1": "-0.3 -0.2 -0.1 0 0.1",
		"open": "false true", "card.Old King.cost=1..2": "1 2",
		"komi=0.9..1.8:0.3": "0.9 1.2 1.5 1.8", "komi=-0.9..0:0.3": "-0.9 -0.6 -0.3 0",
	} {
		axes, err := study.ParseAxes([]string{text}, dials)
		require.NoError(t, err)
		assert.Equal(t, values, strings.Join(axes[0].Values, " "))
	}
	for text, message := range map[string]string{
		"lenght=1": `"length"`, "komi": "say which values", "length=0..3": "from 1 to 40", "length=5..1": "a range is",
		"length=1..5:0": "a range is", "komi=0..1e9": "longer step", "length=1 length=2": "named twice",
	} {
		_, err := study.ParseAxes(strings.Fields(text), dials)
		assert.ErrorContains(t, err, message)
	}
}

func TestSweepPlaysEverySetting(t *testing.T) {
	tune := newTune(t, "length=2,6 komi=0,9")
	sweep := study.Sweep{Base: tune.Base, Load: loadDials, Games: 2000}
	sweep.Axes = tune.Axes
	experiment, err := sweep.Experiment()
	require.NoError(t, err)
	result, err := oneCore.Run(t.Context(), experiment)
	require.NoError(t, err)
	swept, err := sweep.Analyse(result)
	require.NoError(t, err)

	var rows []string
	for i, setting := range swept.Candidates {
		turns, seat := setting.Metric(sim.Turns), setting.Metric(sim.SeatWins(0))
		rows = append(rows, fmt.Sprint(swept.Values[i], turns.Verdict, " ", seat.Verdict))
	}
	assert.Equal(t, []string{"[2 0]same same", "[2 9]same lower", "[6 0]higher higher", "[6 9]higher lower"}, rows)
}
