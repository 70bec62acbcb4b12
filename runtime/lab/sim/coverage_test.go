package sim_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"houserules/runtime/lab/sim"
	"houserules/runtime/lab/stats"
	"houserules/runtime/play/bot"
	"houserules/runtime/play/match"
	"houserules/runtime/play/match/matchtest"
)

// untilOne lasts until a die shows one, so its length has a long tail.
func untilOne(sides, maxTurns int) matchtest.Game {
	return matchtest.Game{Players: 2, MaxTurns: maxTurns, Turn: func(m *match.Match) error {
		if m.Table.Random(sides) == 0 {
			matchtest.Gain(m, 1)
			m.Finish(0)
		}
		return nil
	}}
}

// jackpot scores 20 in one game of 100, and otherwise nothing.
var jackpot = matchtest.Game{Players: 1, Turns: 1, Turn: func(m *match.Match) error {
	if matchtest.Chance(m, 0.01) {
		matchtest.Gain(m, 20)
	}
	return nil
}}

// lucky is decided by the deal four times in five, whoever sits where, so a deal's rotations are
// far from independent. Otherwise the first seat wins by taking the highest option.
var lucky = matchtest.Game{Players: 2, Turns: 1, Turn: func(m *match.Match) error {
	pick, err := matchtest.Choose(m, picks)
	winner := m.Table.Random(2)
	if m.Table.Random(5) == 0 {
		winner = 1 - pick/2
	}
	m.Table.SetPoints(winner, 1)
	return err
}}

func TestIntervalsCoverTheTruth(t *testing.T) {
	if testing.Short() {
		t.Skip("plays some ten million tiny games")
	}
	const runs = 2000
	alone := func(game match.Game, bots ...bot.Kind) []sim.Arm { return []sim.Arm{{Game: game, Bots: bots}} }
	pair := func(base, other match.Game) []sim.Arm { return []sim.Arm{{Game: base}, {Game: other}} }
	miss := math.Pow(5.0/6, 8)
	for _, c := range []struct {
		name    string
		arms    []sim.Arm
		games   int
		measure sim.Measure
		truth   float64
		rare    bool
	}{
		{"a share", alone(matchtest.Coin(0.3)), 200, sim.SeatWins(0), 0.3, false},
		{"a share with split wins", alone(matchtest.Dice(3, 1, 2)), 200, sim.SeatWins(0), 1.0 / 3, false},
		{"a score", alone(matchtest.Dice(1, 1, 6)), 20, sim.Score, 3.5, false},
		{"a length with a long tail", alone(untilOne(6, 0)), 200, sim.Turns, 6, false},
		{"a length among finished games", alone(untilOne(6, 8)), 150, sim.Turns, 6 - 8*miss/(1-miss), false},
		{"a seat over rotations", alone(lucky, highest, bot.Random), 300, sim.SeatWins(0), 0.4 + 0.2*2/3, false},
		{"a bot's edge", alone(lucky, highest, bot.Random), 1000, sim.BotEdge(0, 1), 0.2 * 2 / 3, false},
		{"a paired share", pair(matchtest.Coin(0.4), matchtest.Coin(0.55)), 500, sim.SeatWins(0), 0.15, false},
		{"a paired score", pair(matchtest.Dice(1, 1, 6), matchtest.Dice(1, 2, 4)), 100, sim.Score, 1.5, false},
		{"a pair with unfinished games", pair(untilOne(6, 8), untilOne(3, 3)), 400, sim.SeatWins(0), 13.0/19 - 6.0/11,
			false},
		{"an event seen about once", alone(matchtest.Coin(0.01)), 100, sim.SeatWins(0), 0.01, true},
		{"an event seen about six times", alone(matchtest.Coin(0.03)), 200, sim.SeatWins(0), 0.03, true},
		{"a rare score", alone(jackpot), 500, sim.Score, 0.2, true},
		{"a rare difference", pair(matchtest.Coin(0.5), matchtest.Coin(0.53)), 200, sim.SeatWins(0), 0.03, true},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			covered := 0
			for seed := range uint64(runs) {
				result := run(t, &sim.Experiment{Arms: c.arms, Seed: seed, Games: c.games, Paired: true})
				var figure stats.Figure
				if len(c.arms) > 1 {
					figure = result.Difference(1, c.measure)
				} else {
					figure = result.Figure(0, c.measure)
				}
				if figure.Estimate().Covers(c.truth) {
					covered++
				}
			}
			coverage := float64(covered) / runs
			t.Logf("covered in %.1f%% of runs", 100*coverage)
			assert.GreaterOrEqual(t, coverage, 0.93)
			if !c.rare {
				assert.LessOrEqual(t, coverage, 0.97)
			}
		})
	}
}
