package sim_test

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/lab/sim"
	"houserules/runtime/play/bot"
	"houserules/runtime/play/match"
	"houserules/runtime/play/match/matchtest"
	"houserules/runtime/play/table"
)

var picks = []string{"low", "middle", "high"}

// highest always takes the last option.
var highest = bot.Kind{Name: "highest", New: func(match.Game) (bot.Bot, error) { return highestBot{}, nil }}

type highestBot struct{}

func (highestBot) Sit(*match.Match, int, uint64) {}

func (highestBot) Decide(_ *match.Match, decision *match.Decision) (match.Choice, error) {
	return match.Choice(decision.Candidates() - 1), nil
}

// untidy has fractional and huge scores, rare metrics, failures and unfinished games.
func untidy(unit float64) matchtest.Game {
	return matchtest.Game{Players: 3, MaxTurns: 12, Turn: func(m *match.Match) error {
		pick, err := matchtest.Choose(m, picks)
		if err != nil {
			return err
		}
		matchtest.Gain(m, unit*float64(pick+m.Table.Random(4))/7)
		m.Table.Track("pick", m.Seat, table.TextValue(picks[pick]))
		switch {
		case matchtest.Chance(m, 0.004):
			return errors.New("a rare fault")
		case matchtest.Chance(m, 0.01):
			m.Table.Track("luck\xff", table.NoSeat, table.NumberValue(0.1))
			matchtest.Gain(m, 1e17)
		case matchtest.Chance(m, 0.2):
			m.Finish(0)
		}
		return nil
	}}
}

func untidyExperiment() *sim.Experiment {
	bots := []bot.Kind{highest, bot.Random}
	return &sim.Experiment{
		Arms: []sim.Arm{{Game: untidy(1), Bots: bots}, {Game: untidy(0.3), Bots: bots}},
		Seed: 5, Games: 1500, Paired: true, By: "pick",
	}
}

func run(t testing.TB, experiment *sim.Experiment) *sim.Result {
	t.Helper()
	result, err := sim.Pool{Jobs: 1}.Run(context.Background(), experiment)
	require.NoError(t, err)
	return result
}

func stored(t *testing.T, result *sim.Result) string {
	t.Helper()
	data, err := json.Marshal(result)
	require.NoError(t, err)
	return string(data)
}

func TestResultIsTheSameForAnyJobs(t *testing.T) {
	want := stored(t, run(t, untidyExperiment()))
	for _, jobs := range []int{2, 7} {
		result, err := sim.Pool{Jobs: jobs}.Run(t.Context(), untidyExperiment())
		require.NoError(t, err)
		assert.Equal(t, want, stored(t, result))
	}
	other := untidyExperiment()
	other.Seed++
	assert.NotEqual(t, run(t, untidyExperiment()).Figure(0, sim.Turns), run(t, other).Figure(0, sim.Turns))
}

func TestStoredSpansMergeInAnyOrder(t *testing.T) {
	experiment := untidyExperiment()
	merged := sim.NewResult(experiment.Plan())
	for _, span := range []sim.Span{{From: 333, To: 500}, {From: 0, To: 1}, {From: 1, To: 1}, {From: 1, To: 333}} {
		part, loaded := sim.NewResult(experiment.Plan()), &sim.Result{}
		require.NoError(t, sim.Pool{Jobs: 2}.Extend(t.Context(), experiment, part, span))
		require.NoError(t, json.Unmarshal([]byte(stored(t, part)), loaded))
		require.NoError(t, merged.Merge(loaded))
	}
	assert.Equal(t, stored(t, run(t, experiment)), stored(t, merged))
}

func TestFiguresAgreeWithTheRows(t *testing.T) {
	var games, finished, failed, turns, squares, wins float64
	lastDeal := 0
	experiment := untidyExperiment()
	pool := sim.Pool{Jobs: 3, KeepRows: true, Advanced: func(_ *sim.Result, rows []sim.Row) error {
		for _, row := range rows {
			require.GreaterOrEqual(t, row.Deal, lastDeal)
			if lastDeal = row.Deal; row.Arm != 1 {
				continue
			}
			if games++; row.Outcome == nil {
				failed++
			} else if row.Outcome.Finished() {
				length := float64(row.Outcome.Turns)
				finished, turns, squares = finished+1, turns+length, squares+length*length
				wins += row.Outcome.Shares[row.Rotation]
			}
		}
		return nil
	}}
	result, err := pool.Run(t.Context(), experiment)
	require.NoError(t, err)

	require.Positive(t, failed)
	require.Less(t, finished+failed, games)
	assert.Equal(t, 1500, result.Games(1))
	assert.EqualValues(t, failed, result.Count(1, sim.Failed))
	assert.EqualValues(t, games-finished-failed, result.Count(1, sim.Unfinished))
	assert.InDelta(t, turns/finished, result.Figure(1, sim.Turns).Mean, 1e-12)
	assert.InDelta(t, wins/finished, result.Figure(1, sim.BotWins(0)).Mean, 1e-12)
	assert.InDelta(t, math.Sqrt((squares-turns*turns/finished)/(finished-1)), result.Deviation(1, sim.Turns), 1e-9)
	assert.Zero(t, result.Difference(1, sim.Turns).Error, "both arms last equally long on each deal")
	assert.ErrorContains(t, result.Fault(), "a rare fault\n  in the game with seed ")
}

func TestAnInterruptedRunKeepsTheFirstDeals(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	experiment := untidyExperiment()
	experiment.Games = 1 << 30
	partial, err := sim.Pool{Jobs: 3, Advanced: func(result *sim.Result, _ []sim.Row) error {
		if result.Played > 100 {
			interrupt()
		}
		return nil
	}}.Run(ctx, experiment)
	require.NoError(t, err)
	require.True(t, partial.Partial())

	experiment.Games = partial.Games(0)
	partial.Plan = experiment.Plan()
	assert.Equal(t, stored(t, run(t, experiment)), stored(t, partial))
}
