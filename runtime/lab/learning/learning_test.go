package learning

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/lab/sim"
	"houserules/runtime/lab/study"
	"houserules/runtime/play/bot"
	"houserules/runtime/play/match"
	"houserules/runtime/play/ruleset"
	"houserules/runtime/rules/script"
)

func open(t *testing.T, game string, variants ...string) *script.Game {
	opened, err := script.Open(ruleset.Name{Game: game, Variants: variants}, script.Options{})
	require.NoError(t, err)
	return opened
}

// watchAll watches some bots as if they were learners.
func watchAll(t *testing.T, game *script.Game, games int, kinds ...bot.Kind) []*watched {
	var all []*watched
	for own := range kinds {
		seen, err := watchLearner(t.Context(), game, kinds, own, uint64(own), games, func() {})
		require.NoError(t, err)
		all = append(all, seen)
	}
	return all
}

func habitOf(t *testing.T, play *Behaviour, name string) Habit {
	index := slices.IndexFunc(play.Habits, func(h Habit) bool { return h.String() == name })
	require.GreaterOrEqual(t, index, 0, name)
	return play.Habits[index]
}

// In the game, sowing pays early and reaping late, and idling never. The variant pays best for idling.
func TestLearnersHabitsAndTheirShiftAreDescribed(t *testing.T) {
	spec := Spec{
		Game: open(t, "testdata/farm.lua", "testdata/idle-pays.lua"), Seed: 1, Games: 120, Budget: 1, Effort: 1,
	}
	result, err := Run(t.Context(), spec, study.Environment{})
	require.NoError(t, err)

	assert.True(t, result.Base.Strength.Better)
	assert.Greater(t, result.Curve[len(result.Curve)-1].Score.Mean, result.Curve[0].Score.Mean)
	assert.Equal(t, Early, habitOf(t, result.Base, "work sow").Timing)
	assert.Equal(t, Late, habitOf(t, result.Base, "work reap").Timing)
	idle := habitOf(t, result.Base, "work idle")
	assert.Equal(t, Shunned, idle.Leaning)
	assert.InDelta(t, 1.0/3, idle.Chance, 1e-9)
	assert.Len(t, result.Base.Habits, 3, "work itself cannot be refused")
	assert.Len(t, result.Base.Plans, 1)

	assert.Equal(t, Favoured, habitOf(t, result.Variant, "work idle").Leaning)
	shift := result.Shifts[0]
	assert.Equal(t, "work idle", shift.String())
	assert.True(t, shift.Clear)
	assert.Greater(t, shift.Difference.Low, 0.8)
}

func TestUnlikeLearnersFallIntoPlans(t *testing.T) {
	always := func(choice match.Choice) bot.Kind {
		return bot.Kind{New: func(match.Game) (bot.Bot, error) { return steady(choice), nil }}
	}
	const sow, idle = 0, 2
	game := open(t, "testdata/farm.lua")
	found := newPlay(game, watchAll(t, game, 40, always(sow), always(idle), always(sow))).Plans
	require.Len(t, found, 2)
	assert.Equal(t, [][]int{{1, 3}, {2}}, [][]int{found[0].Learners, found[1].Learners})
	assert.Contains(t, found[0].Marks, PlanMark{Option{"work", "sow"}, 6, 0})
	assert.Greater(t, found[0].Wins.Low, found[1].Wins.Mean)
}

// steady always makes one choice.
type steady match.Choice

func (steady) Sit(*match.Match, int, uint64) {}

func (s steady) Decide(*match.Match, *match.Decision) (match.Choice, error) {
	return match.Choice(s), nil
}

// Royal Wedding has options with cards, with words, with several of each, and passes.
func TestRandomPlayHasNoHabitsAndIsCountedAsInASimulation(t *testing.T) {
	const learners, games = 4, 40
	game := open(t, "wedding")
	play := newPlay(game, watchAll(t, game, games, slices.Repeat([]bot.Kind{bot.Random}, learners)...))
	assert.False(t, play.Strength.Better)
	assert.Len(t, play.Plans, 1)
	require.Greater(t, len(play.Habits), 20)
	for _, habit := range play.Habits {
		assert.Empty(t, habit.Leaning, habit.String())
	}

	simulated, err := sim.Pool{}.Run(t.Context(), &sim.Experiment{
		Arms: []sim.Arm{{Game: game}}, Seed: 1, Games: learners * games, Gauge: sim.NewDetail, Sample: learners * games,
	})
	require.NoError(t, err)
	for name, measure := range map[string]sim.Measure{
		"end turn": sim.Taken("end turn"), "move forward": sim.WordTaken("move", "forward"),
	} {
		want, habit := simulated.Figure(0, measure).Mean, habitOf(t, play, name)
		assert.InDelta(t, want, habit.Taken.Mean, 0.03, name)
		assert.InDelta(t, want, habit.Chance, 0.03, name)
	}
}
