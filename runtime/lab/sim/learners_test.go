package sim

import (
	"encoding/json"
	"errors"
	"math/rand/v2"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/play/bot"
	"houserules/runtime/play/heap"
	"houserules/runtime/play/match"
	"houserules/runtime/play/match/matchtest"
	"houserules/runtime/play/table"
)

// skilled is a bot that begins each game with some points, and never decides.
type skilled struct {
	match.Decider
	points float64
}

func (s skilled) Sit(m *match.Match, seat int, _ uint64) {
	m.Table.Track("skill", seat, table.NumberValue(s.points))
}

// learnersOf returns a kind whose learners each have a skill that luck drew, with a mean of 0.
func learnersOf(luck *rand.Rand, count int, deviation float64) bot.Kind {
	kind := bot.Kind{Name: "learned"}
	for range count {
		player := skilled{points: deviation * luck.NormFloat64()}
		kind.Learners = append(kind.Learners, bot.Kind{New: func(match.Game) (bot.Bot, error) { return player, nil }})
	}
	return kind
}

// skillAndDie scores a seat's skill plus a roll, which has a mean of 0.
var skillAndDie = matchtest.Game{Players: 1, Turns: 1, Turn: func(m *match.Match) error {
	matchtest.Gain(m, m.Table.Metrics()[0].Value.Number+float64(m.Table.Random(7))-3)
	return nil
}}

func TestIntervalsIncludeTheLuckOfTraining(t *testing.T) {
	const runs = 200
	luck := rand.New(rand.NewPCG(1, 2))
	for _, deviation := range []float64{0, 0.3, 3} {
		var levels, differences, differing int
		for seed := range uint64(runs) {
			arms := []Arm{
				{Game: skillAndDie, Bots: []bot.Kind{learnersOf(luck, 6, deviation)}},
				{Game: skillAndDie, Bots: []bot.Kind{learnersOf(luck, 6, deviation)}},
			}
			result, err := Pool{Jobs: 1}.Run(t.Context(), &Experiment{Arms: arms, Seed: seed, Games: 300, Paired: true})
			require.NoError(t, err)
			levels += int(oneIf(result.Figure(0, Score).Estimate().Covers(0)))
			differences += int(oneIf(result.Difference(1, Score).Estimate().Covers(0)))
			differing += int(oneIf(result.Figure(0, Score).LearnersDiffer()))
		}
		assert.GreaterOrEqual(t, levels, runs*92/100, "deviation %v", deviation)
		assert.GreaterOrEqual(t, differences, runs*92/100, "deviation %v", deviation)
		switch deviation {
		case 0:
			assert.Less(t, differing, runs/10)
		case 3:
			assert.Greater(t, differing, runs*95/100)
			assert.Less(t, levels, runs, "the intervals are wider than they need be")
		}
	}
}

func TestLearnersThatAreAlikeInBothArmsCancelOut(t *testing.T) {
	bots := []bot.Kind{learnersOf(rand.New(rand.NewPCG(1, 2)), 6, 100)}
	richer := skillAndDie
	richer.Turn = func(m *match.Match) error {
		matchtest.Gain(m, 1)
		return skillAndDie.Turn(m)
	}
	experiment := &Experiment{Arms: []Arm{{Game: skillAndDie, Bots: bots}, {Game: richer, Bots: bots}}, Games: 300,
		Paired: true}
	var encoded []string
	for _, jobs := range []int{1, 5} {
		result, err := Pool{Jobs: jobs}.Run(t.Context(), experiment)
		require.NoError(t, err)
		assert.InDelta(t, 0, result.Difference(1, Score).Learners.Error, 1e-9)
		assert.Greater(t, result.Figure(1, Score).Learners.Error, 10.0)
		data, err := json.Marshal(result)
		require.NoError(t, err)
		encoded = append(encoded, string(data))
	}
	assert.Equal(t, encoded[0], encoded[1])
}

func TestJobsThatDoNotFitInMemoryChangeNothing(t *testing.T) {
	var turns atomic.Int32
	game := matchtest.Game{Players: 1, Turns: 1, Turn: func(m *match.Match) error {
		matchtest.Gain(m, float64(m.Table.Random(6)))
		if turns.Add(1) == 50 && !heap.Fits(1, 0) {
			return errors.New("out of memory")
		}
		return nil
	}}
	run := func(jobs int, turnsSoFar int32) *Result {
		turns.Store(turnsSoFar)
		result, err := Pool{Jobs: jobs}.Run(t.Context(), &Experiment{Arms: []Arm{{Game: game}}, Games: 200})
		require.NoError(t, err)
		return result
	}
	roomy, crowded := run(1, 50), run(8, 0)
	assert.Equal(t, 200, crowded.Finished(0))
	assert.Equal(t, roomy.Figure(0, Score), crowded.Figure(0, Score))
	assert.Equal(t, 1, run(1, 0).Count(0, Failed), "one job that does not fit is a fault of the game")
}

func TestPlayingLearnerByLearnerLeavesGamesInTheOrderOfTheDeals(t *testing.T) {
	game := matchtest.Game{Players: 1, Turns: 1, Turn: func(m *match.Match) error {
		if m.Table.Random(3) == 0 {
			return errors.New("a fault of the rules")
		}
		return nil
	}}
	play := func(learners int) ([]Row, *Tally) {
		bots := []bot.Kind{learnersOf(rand.New(rand.NewPCG(1, 2)), learners, 0)}
		experiment := &Experiment{Arms: []Arm{{Game: game, Bots: bots}}, Games: 100}
		result := NewResult(experiment.Plan())
		w := worker{experiment: experiment, plan: &result.Plan, stopped: new(atomic.Bool), keepsRows: true}
		rows, err := w.play(Span{0, 100}, result)
		require.NoError(t, err)
		return rows, result.Tallies[0]
	}
	wantedRows, wanted := play(1)
	rows, tally := play(6)
	assert.Equal(t, wantedRows, rows)
	assert.Len(t, tally.Failed, keptTroubles)
	assert.Equal(t, wanted.Failed, tally.Failed)
	assert.Equal(t, wanted.Longest, tally.Longest)
	assert.Equal(t, wanted.Shortest, tally.Shortest)
}
