package sim_test

import (
	"errors"
	"math"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/lab/sim"
	"houserules/runtime/play/bot"
	"houserules/runtime/play/match"
	"houserules/runtime/play/match/matchtest"
	"houserules/runtime/play/table"
)

// scripted gives the seats, in turn, these points.
func scripted(players int, points ...float64) matchtest.Game {
	return matchtest.Game{Players: players, Turns: len(points), Turn: func(m *match.Match) error {
		matchtest.Gain(m, points[m.Turns-1])
		return nil
	}}
}

func inDetail(game match.Game, games int, bots ...bot.Kind) *sim.Experiment {
	return &sim.Experiment{Arms: []sim.Arm{{Game: game, Bots: bots}}, Games: games, Gauge: sim.NewDetail, Sample: games}
}

func assertMeans(t *testing.T, result *sim.Result, tolerance float64, want map[sim.Measure]float64) {
	t.Helper()
	for measure, mean := range want {
		assert.InDelta(t, mean, result.Figure(0, measure).Mean, tolerance, measure.String())
	}
}

func TestAComebackIsMeasured(t *testing.T) {
	// After each turn: 3-0, 3-3, 4-3, 4-3, 4-3, 4-8, 9-8, 9-12.
	assertMeans(t, run(t, inDetail(scripted(2, 3, 3, 1, 0, 0, 5, 5, 4), 3)), 0, map[sim.Measure]float64{
		sim.LeadChanges: 3, sim.Comebacks: 1, sim.LeaderWins(0): math.NaN(), sim.LeaderWins(1): 0, sim.LeaderWins(2): 1,
		sim.Margin: 3, sim.Spread: 3, sim.Score: 10.5, sim.SeatWins(1): 1, sim.SharedWins: 0,
	})
}

func TestASharedWinIsSplit(t *testing.T) {
	assertMeans(t, run(t, inDetail(scripted(3, 5, 1, 5), 3)), 0, map[sim.Measure]float64{
		sim.SeatWins(0): 0.5, sim.SeatWins(1): 0, sim.SharedWins: 1, sim.Margin: 0, sim.Spread: 4, sim.Ending("over"): 1,
	})
}

func TestUnlikeBotsTakeEverySeatOnEachDeal(t *testing.T) {
	game := matchtest.Game{Players: 3, Turns: 3, Turn: func(m *match.Match) error {
		pick, err := matchtest.Choose(m, picks)
		matchtest.Gain(m, float64(pick))
		m.Table.Track("picked", m.Seat, table.NumberValue(float64(pick)))
		m.Table.Track("pick", m.Seat, table.TextValue(picks[pick]))
		return err
	}}
	experiment := inDetail(game, 8999, highest, bot.Random)
	experiment.By = "pick"
	result := run(t, experiment)

	assert.Equal(t, []int{3000, 9000}, []int{result.Played, result.Games(0)})
	assert.Equal(t, []string{"random", "highest", "random"}, result.Plan.Arms[0].SeatedBots(1))
	assertMeans(t, result, 0.02, map[sim.Measure]float64{
		sim.BotWins(0): 19.0 / 27, sim.BotWins(1): 4.0 / 27, sim.BotEdge(0, 1): 15.0 / 27, sim.SeatWins(2): 1.0 / 3,
		sim.BotMetric(0, "picked"): 2, sim.BotMetric(1, "picked"): 1, sim.PlayerMetric("picked"): 4.0 / 3,
		sim.PlayerCategory("pick", "high"): 5.0 / 9, sim.WinsBy("low"): 0, sim.WinsBy("high"): 0.6, sim.Options: 3,
	})
}

func TestAMetricThatAGameLacksIsZero(t *testing.T) {
	rare := func(chance float64) matchtest.Game {
		return matchtest.Game{Players: 1, Turns: 1, Turn: func(m *match.Match) error {
			if matchtest.Chance(m, chance) {
				m.Table.Track("storms", table.NoSeat, table.NumberValue(10))
			}
			return nil
		}}
	}
	result := run(t, &sim.Experiment{Arms: []sim.Arm{{Game: rare(0.1)}, {Game: rare(0)}}, Games: 4000, Paired: true})
	storms := sim.Metric("storms")
	assert.InDelta(t, 1, result.Figure(0, storms).Mean, 0.15)
	assert.Equal(t, -result.Figure(0, storms).Mean, result.Difference(1, storms).Mean)
	assert.InDelta(t, result.Figure(0, storms).Error, result.Difference(1, storms).Error, 1e-12)
	assert.Empty(t, result.Measures(1, storms))
}

// fussy is a gauge that makes every game fail.
type fussy struct{}

func (fussy) Begin(m *match.Match, _ []int) {
	m.SeatAll(match.DeciderFunc(func(*match.Match, *match.Decision) (match.Choice, error) {
		return 0, errors.New("fuss")
	}))
}

func (fussy) End(*match.Match, *match.Outcome, *sim.Accumulator) {}

func TestAGaugeChangesNoGame(t *testing.T) {
	plain := run(t, untidyExperiment())
	for _, gauge := range []func(int) sim.Gauge{sim.NewDetail, func(int) sim.Gauge { return fussy{} }} {
		experiment := untidyExperiment()
		experiment.Gauge, experiment.Sample = gauge, 300
		gauged := run(t, experiment)
		for _, measure := range plain.Measures(0) {
			assert.Equal(t, plain.Count(0, measure), gauged.Count(0, measure), measure.String())
		}
		assert.Equal(t, plain.Tallies[0].Failed, gauged.Tallies[0].Failed)
	}
}

func TestRunsThatCannotBeTalliedAreRefused(t *testing.T) {
	for want, turn := range map[string]func(m *match.Match) error{
		"seat 1's score is +Inf": func(m *match.Match) error {
			matchtest.Gain(m,
				math.Inf(1))
			return nil
		},
		"Every game of the first 20 deals":    func(*match.Match) error { return errors.New("broken") },
		"a fault in Houserules itself, in de": func(*match.Match) error { panic("bug") },
		"too many different names or values": func(m *match.Match) error {
			m.Table.Track("id", table.NoSeat, table.TextValue(strconv.FormatUint(m.Table.Seed(), 10)))
			return nil
		},
	} {
		game := matchtest.Game{Players: 1, Turns: 1, Turn: turn}
		_, err := sim.Pool{Jobs: 2}.Run(t.Context(), &sim.Experiment{Arms: []sim.Arm{{Game: game}}, Games: 25_000})
		assert.ErrorContains(t, err, want)
	}
}

// Saved games and printed commands depend on these.
func TestDealSeedsArePinned(t *testing.T) {
	require.Equal(t, []uint64{3316356330981164, 8232782446381918, 3532771828038384},
		[]uint64{sim.DealSeed(1, 0), sim.DealSeed(1, 1), sim.DealSeed(2, 0)})
}

func TestAProbeTellsApartWhatPlaysDifferently(t *testing.T) {
	probes := map[string]bool{}
	for _, arm := range []sim.Arm{{Game: untidy(1)}, {Game: untidy(1)}, {Game: untidy(2)},
		{Game: untidy(1), Bots: []bot.Kind{{Name: "random", New: highest.New}}}} {
		probe, err := (&sim.Experiment{Arms: []sim.Arm{arm}}).Probe()
		require.NoError(t, err)
		probes[probe] = true
	}
	assert.Len(t, probes, 3)
}
