package study_test

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/lab/sim"
	"houserules/runtime/lab/study"
	"houserules/runtime/play/bot"
	"houserules/runtime/play/match"
	"houserules/runtime/play/match/matchtest"
)

var oneCore = sim.Pool{Jobs: 1}

func arms(games ...match.Game) []sim.Arm {
	arms := make([]sim.Arm, len(games))
	for i, game := range games {
		arms[i] = sim.Arm{Name: fmt.Sprint("arm", i), Game: game}
	}
	return arms
}

func compare(t *testing.T, c study.Compare) *study.Comparison {
	t.Helper()
	comparison, err := c.Run(t.Context(), oneCore)
	require.NoError(t, err)
	return comparison
}

// restreamed plays like a game, but wastes some random numbers first, so pairing gains nothing.
func restreamed(game matchtest.Game, wasted int) matchtest.Game {
	turn := game.Turn
	game.Turn = func(m *match.Match) error {
		for range wasted {
			m.Table.Random(2)
		}
		return turn(m)
	}
	return game
}

// race has three seats roll for points until one has 4, so its length, scores and wins all vary.
var race = matchtest.Game{Players: 3, Turn: func(m *match.Match) error {
	if matchtest.Gain(m, float64(m.Table.Random(4))); m.Table.Points(m.Seat) >= 4 {
		m.Finish(0)
	}
	return nil
}}

func TestRulesThatPlayAlikeSeldomGetAFalseVerdict(t *testing.T) {
	const runs = 400
	falseRuns, uncorrected := 0, 0
	for seed := range uint64(runs) {
		comparison := compare(t, study.Compare{
			Arms: arms(race, restreamed(race, 1), restreamed(race, 2)), Seed: seed, Games: 200,
		})
		var moved, movedAlone bool
		for _, candidate := range comparison.Candidates {
			for _, metric := range candidate.Metrics {
				moved = moved || metric.Verdict.Moved()
				alone := comparison.Result.Difference(candidate.Arm, metric.Measure).Estimate()
				movedAlone = movedAlone || !alone.Covers(0)
			}
		}
		falseRuns, uncorrected = falseRuns+count(moved), uncorrected+count(movedAlone)
	}
	t.Logf("a false verdict in %d of %d runs; without the correction, %d", falseRuns, runs, uncorrected)
	assert.LessOrEqual(t, falseRuns, runs*5/100)
	assert.Greater(t, uncorrected, runs*20/100, "the test must be one that needs the correction")
}

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

func TestAPlantedEdgeOfThreePointsIsFound(t *testing.T) {
	const runs = 20
	for name, planted := range map[string]matchtest.Game{
		"on the same stream": matchtest.Coin(0.53), "on another": restreamed(matchtest.Coin(0.53), 1),
	} {
		found := 0
		for seed := range uint64(runs) {
			candidate := compare(t, study.Compare{
				Arms: arms(matchtest.Coin(0.5), planted), Seed: seed, Games: 10_000,
			}).Candidates[0]
			found += count(candidate.Metric(sim.SeatWins(0)).Verdict == study.Higher)
			assert.Equal(t, study.Same, candidate.Metric(sim.Turns).Verdict)
		}
		t.Logf("%s: found in %d of %d runs", name, found, runs)
		assert.GreaterOrEqual(t, found, runs*8/10, name)
	}
}

func TestTheGamesNeededSettleAnUnclearVerdict(t *testing.T) {
	settled := 0
	for seed := range uint64(10) {
		c := study.Compare{Arms: arms(matchtest.Coin(0.5), restreamed(matchtest.Coin(0.51), 1)), Seed: seed, Games: 300}
		first := compare(t, c).Candidates[0].Metric(sim.SeatWins(0))
		require.Equal(t, study.Unclear, first.Verdict)
		c.Games = first.GamesNeeded
		second := compare(t, c).Candidates[0].Metric(sim.SeatWins(0))
		settled += count(second.Verdict != study.Unclear)
		assert.InEpsilon(t, study.ShareMargin, second.Difference.High-second.Difference.Low, 0.15)
	}
	assert.GreaterOrEqual(t, settled, 9)
}

func TestTheMarginOfAMeanIsATenthOfTheBasesDeviation(t *testing.T) {
	c := study.Compare{Arms: arms(matchtest.Dice(1, 1, 6), restreamed(matchtest.Dice(1, 1, 6), 1)), Games: 20_000}
	score := compare(t, c).Candidates[0].Metric(sim.Score)
	assert.InDelta(t, 0.1708, float64(score.Margin), 0.002)
	assert.Equal(t, study.Same, score.Verdict)

	c.Margins = study.Margins{"score": {Value: 0.001}}
	assert.Equal(t, study.Unclear, compare(t, c).Candidates[0].Metric(sim.Score).Verdict)
}

func TestAFewGamesThatHappenToAgreeProveNothing(t *testing.T) {
	c := study.Compare{Arms: arms(matchtest.Dice(1, 1, 1), matchtest.Dice(1, 2, 1)), Games: 3}
	assert.Equal(t, study.Unclear, compare(t, c).Candidates[0].Metric(sim.Turns).Verdict)
	c.Games = 30
	assert.Equal(t, study.Higher, compare(t, c).Candidates[0].Metric(sim.Turns).Verdict)
}

func TestUnfinishedAndFailedGamesAreCompared(t *testing.T) {
	broken := matchtest.Game{Players: 3, MaxTurns: 4, Turn: func(m *match.Match) error {
		if matchtest.Chance(m, 0.05) {
			return errors.New("broken")
		}
		return race.Turn(m)
	}}
	comparison := compare(t, study.Compare{Arms: arms(race, broken, race), Games: 500})
	assert.Equal(t, study.Higher, comparison.Candidates[0].Metric(sim.Unfinished).Verdict)
	assert.Equal(t, study.Higher, comparison.Candidates[0].Metric(sim.Failed).Verdict)
	assert.False(t, comparison.Candidates[0].Identical)
	assert.True(t, comparison.Candidates[1].Identical)
}

// picking scores the points of the option picked.
func picking(points ...float64) matchtest.Game {
	return matchtest.Game{Players: 1, Turns: 1, Turn: func(m *match.Match) error {
		pick, err := matchtest.Choose(m, []string{"a", "b", "c"})
		matchtest.Gain(m, points[pick]+float64(m.Table.Random(3)))
		return err
	}}
}

// picker takes the last option with a probability, and otherwise the first.
func picker(name string, last float64) bot.Kind {
	return bot.Kind{Name: name, New: func(match.Game) (bot.Bot, error) { return &pickerBot{last: last}, nil }}
}

func TestConfirmationFlagsFindingsThatVanishOrReverse(t *testing.T) {
	c := study.Compare{Games: 2000, ConfirmGames: 2000}
	c.Arms = arms(picking(0, 0, 5), picking(4, 4, 5), picking(4, 4, 3), picking(1, 1, 6), picking(1, 1, 3))
	for _, arm := range c.Arms {
		arm.Bots = []bot.Kind{picker("best", 1)}
		c.Confirm = append(c.Confirm, arm)
	}
	c.Margins = study.Margins{"score": {Value: 0.3}}
	comparison := compare(t, c)
	var fates []study.Fate
	for i, candidate := range comparison.Candidates {
		second := comparison.Confirmation.Candidates[i].Metric(sim.Score)
		fates = append(fates, study.FateOf(candidate.Metric(sim.Score).Change, second.Change))
	}
	assert.Equal(t, []study.Fate{study.Vanishes, study.Reverses, study.Holds, study.Appears}, fates)
	assert.Equal(t, 2000, comparison.Confirmation.Result.Plan.FirstDeal, "fresh deals")
}

func TestAMisspeltMetricIsRefusedBeforeTheRun(t *testing.T) {
	c := study.Compare{Arms: arms(race, race), Games: 1 << 39}
	c.Metrics = []string{"turn"}
	assert.ErrorContains(t, c.Check(context.Background(), c.Experiments()[0]), `"turns"`)
	c.Metrics = []string{"turns", "over"}
	assert.NoError(t, c.Check(context.Background(), c.Experiments()[0]))
}
