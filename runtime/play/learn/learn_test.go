package learn

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/play/bot"
	"houserules/runtime/play/match"
)

func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("trains to the end of a default budget")
	}
}

func TestKuhnPokerIsHardToExploit(t *testing.T) {
	skipIfShort(t)
	game := open(t, "kuhn.lua", 2)
	assert.InDelta(t, 11.0/24, kuhnExploitability(t, game, bot.Kind{Watches: true, New: bot.Random.New}), 0.03,
		"the published figure for random play")
	policy := trained(t, game, TrainDecisions)
	assert.Less(t, kuhnExploitability(t, game, policy.Bot()), 0.1)
	assert.Less(t, policy.Decisions(), TrainDecisions/10, "a small game stops early")
}

func TestSimultaneousThrowsAreMixed(t *testing.T) {
	game := open(t, "throw.lua", 2)
	learner := trained(t, game, TrainDecisions).Bot()
	for throw := range match.Choice(3) {
		always := simple(func(*match.Match, *match.Decision) match.Choice { return throw })
		assert.Less(t, contest(t, game, always, learner, 2000).wins, 0.58)
	}
}

func TestACooperativeGameIsLearntWithoutAScore(t *testing.T) {
	game := open(t, "signal.lua", 2)
	learner := trained(t, game, TrainDecisions).Bot()
	assert.Greater(t, contest(t, game, learner, learner, 200).wins, 0.95)
}

func TestPartnersPlayForTheirTeam(t *testing.T) {
	game := open(t, "partners.lua", 4)
	learner := trained(t, game, 20_000).Bot()
	partner := match.Observer{Chose: func(_ *match.Match, d *match.Decision, choice match.Choice) {
		assert.Equal(t, (d.Seat+2)%4, int(choice))
	}}
	contest(t, game, learner, learner, 10, partner)
}

func TestALowScoreIsSoughtWhereItWins(t *testing.T) {
	game := open(t, "golf.lua", 2)
	assert.InDelta(t, 10.5, contest(t, game, trained(t, game, 20_000).Bot(), bot.Random, 300).score, 0.5)
}

func TestPigIsPlayedAsWellAsHoldingAtTwenty(t *testing.T) {
	skipIfShort(t)
	game := open(t, "pig", 2)
	assert.Greater(t, contest(t, game, trained(t, game, TrainDecisions).Bot(), holdAt20, 2000).wins, 0.48)
}

// Gambling every turn scores 18, and saving up for the Sceptre its worth plus 4.
func TestAPlanIsFoundDroppedAndFoundAgain(t *testing.T) {
	skipIfShort(t)
	dear, worthless := open(t, "saver.lua", 1), open(t, "saver.lua", 1, "worth=0")
	score := func(policy *Policy, game match.Game) float64 {
		return contest(t, game, policy.Bot(), policy.Bot(), 200).score
	}
	policy := trained(t, dear, TrainDecisions)
	assert.InDelta(t, 44, score(policy, dear), 1)
	assert.InDelta(t, 4, score(policy, worthless), 1, "a bot that has not adapted keeps to its plan")
	policy = adapted(t, policy, worthless)
	assert.InDelta(t, 18, score(policy, worthless), 1)
	assert.InDelta(t, 44, score(adapted(t, policy, dear), dear), 1)
}

func TestAHabitThatIsOnlyALittleWrongIsLost(t *testing.T) {
	policy := trained(t, open(t, "prize.lua", 2), TrainDecisions)
	game := open(t, "prize.lua", 2, "prize=1")
	assert.InDelta(t, 1, contest(t, game, policy.Bot(), policy.Bot(), 400).score, 0.02)
	policy = adapted(t, policy, game)
	assert.InDelta(t, 1.5, contest(t, game, policy.Bot(), policy.Bot(), 400).score, 0.1)
}

func TestJobsDoNotChangeTheWeightsButTheSeedDoes(t *testing.T) {
	game := open(t, "hubert", 3)
	digest := func(seed uint64, jobs int) string {
		policy, err := Train(context.Background(), game, Training{Seed: seed, Decisions: 2000, Jobs: jobs})
		require.NoError(t, err)
		return policy.Digest()
	}
	one := digest(1, 1)
	assert.Equal(t, one, digest(1, 3))
	assert.NotEqual(t, one, digest(2, 1))
}

func TestAdaptingLeavesThePolicyAloneAndSuitsAnyRuleSet(t *testing.T) {
	policy := trained(t, open(t, "ushers", 2), 1000)
	before := policy.Digest()
	other := open(t, "noblemen", 3)
	changed, err := policy.Adapt(context.Background(), other, Training{Decisions: 500})
	require.NoError(t, err)
	assert.Equal(t, before, policy.Digest())
	assert.NotEqual(t, before, changed.Digest())
	assert.InDelta(t, 1, contest(t, other, policy.Bot(), changed.Bot(), 2).finished, 1e-9)
}

func TestTrainingSkipsFailedGamesAndKeepsOne(t *testing.T) {
	game := open(t, "trouble.lua", 2, "trouble=rare_error")
	policy := trained(t, game, 5000)
	count, failure := policy.Failures()
	assert.InDelta(t, 0.18, float64(count)/float64(policy.Games()), 0.05)
	assert.ErrorContains(t, failure.Fault(game), "oops")
}

func TestTrainingThatCanTeachNothingStopsSoon(t *testing.T) {
	for _, trouble := range []string{"always_error", "endless", "no_choices"} {
		policy := trained(t, open(t, "trouble.lua", 2, "trouble="+trouble), TrainDecisions)
		assert.Less(t, policy.Decisions(), TrainDecisions/20, trouble)
	}
}

func TestABotLeavesALoopThatItLikes(t *testing.T) {
	game := open(t, "trouble.lua", 2, "trouble=free_loop")
	learner := trained(t, game, 10_000).Bot()
	assert.InDelta(t, 1, contest(t, game, learner, learner, 2).finished, 1e-9)
}

func TestHugeScoresDoNotSpoilTheWeights(t *testing.T) {
	game := open(t, "trouble.lua", 2, "trouble=huge_scores")
	assert.Greater(t, contest(t, game, trained(t, game, 10_000).Bot(), bot.Random, 100).wins, 0.8)
}

func TestAScoreThatExistsOnlyAtTheEndIsNoFailure(t *testing.T) {
	game := open(t, "trouble.lua", 2, "trouble=late_score")
	policy := trained(t, game, 10_000)
	count, _ := policy.Failures()
	assert.Zero(t, count)
	assert.InDelta(t, 3, contest(t, game, policy.Bot(), bot.Random, 20).score, 0.2)
}

func TestTrainingReportsProgressAndStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	calls := 0
	_, err := Train(ctx, open(t, "pig", 2), Training{Decisions: TrainDecisions, Progress: func(done, total int) {
		assert.True(t, 0 < done && done < total)
		calls++
		cancel()
	}})
	require.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, 1, calls)
}

func TestTrainingCanBeCancelledBeforeItsFirstGame(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	_, err := Train(ctx, open(t, "pig", 2), Training{Seed: 1, Decisions: TrainDecisions})
	assert.ErrorIs(t, err, context.Canceled)
}
