package study

import (
	"cmp"
	"context"
	"slices"

	"houserules/runtime/lab/sim"
	"houserules/runtime/play/bot"
)

// surveyBotGames is how many games a survey plays with each line-up of bots, which may be slow.
const surveyBotGames = 10

// survey plays a few games, to find out how a game is won.
type survey struct {
	base sim.Arm
	seed uint64
	// played has an arm for each line-up so far.
	played sim.Result
}

func (s *survey) play(ctx context.Context, games int, lineUps ...[]bot.Kind) error {
	experiment := &sim.Experiment{Seed: s.seed, Games: games}
	for _, bots := range lineUps {
		arm := s.base
		arm.Bots = bots
		experiment.Arms = append(experiment.Arms, arm)
	}
	result, err := sim.Pool{Jobs: 1}.Run(ctx, experiment)
	err = cmp.Or(err, ctx.Err())
	if err != nil {
		return err
	}
	s.played.Plan.Arms = append(s.played.Plan.Arms, result.Plan.Arms...)
	s.played.Tallies = append(s.played.Tallies, result.Tallies...)
	return nil
}

// winTogether reports whether the seats win or lose together. While all games end alike they may be
// draws between rivals, so it plays more: at random, and then with each of the base's bots.
func (s *survey) winTogether(ctx context.Context) (bool, error) {
	var err error
	if s.undecided() {
		err = s.play(ctx, 10*dryRunGames, nil)
	}
	for _, kind := range s.base.Bots {
		if err == nil && s.undecided() && kind.Name != bot.Random.Name {
			err = s.play(ctx, surveyBotGames, []bot.Kind{kind}, []bot.Kind{kind, bot.Random})
		}
	}
	return s.played.Winning() == sim.Together || neverWon(&s.played) && s.shareOneScore(), err
}

// undecided reports whether several seats all lost every game so far, or all won every game.
func (s *survey) undecided() bool {
	alwaysWon := s.played.Winning() == sim.Together && !s.happened(sim.NoWinner)
	return s.played.Plan.Arms[0].Players() > 1 && (alwaysWon || neverWon(&s.played))
}

// shareOneScore reports whether the score varied between games, but never between seats.
func (s *survey) shareOneScore() bool { return scoresVary(&s.played) && !s.happened(sim.Spread) }

func (s *survey) happened(measure sim.Measure) bool {
	return slices.ContainsFunc(allArms(&s.played), func(arm int) bool { return s.played.Figure(arm, measure).Mean > 0 })
}
