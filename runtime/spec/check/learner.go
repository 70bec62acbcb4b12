package check

import (
	"context"

	"houserules/runtime/play/bot"
	"houserules/runtime/play/heap"
	"houserules/runtime/play/learn"
	"houserules/runtime/play/match"
	"houserules/runtime/rules/script"
)

const (
	// decisionsPerGame is the learner's training for each game of the first pass, up to a study's budget.
	decisionsPerGame = 250
	// The learner plays one game for each learnerShare of the first pass.
	learnerShare = 4
)

// playWithLearner trains one learner on the first rule set, and has it play them all. It loads the
// game to train on with the given options.
func playWithLearner(ctx context.Context, loading script.Options, sets []*ruleSet, options Options, all *tally) error {
	game, err := script.Open(sets[0].game.RuleSet(), loading)
	if err != nil {
		return err
	}
	policy, err := trainLearner(ctx, game, min(all.games*decisionsPerGame, learn.TrainDecisions), options)
	if err != nil {
		return err
	}
	_, failure := policy.Failures()
	if failure != nil {
		err = replayFailure(sets[0], failure, all)
	}
	if err != nil {
		return err
	}
	var seated []*ruleSet
	for _, set := range sets {
		own := *set
		own.bots, own.games = []bot.Kind{policy.Bot()}, (set.games+learnerShare-1)/learnerShare
		seated = append(seated, &own)
	}
	return playBlocks(ctx, seated, options, all)
}

func trainLearner(ctx context.Context, game *script.Game, decisions int, options Options) (*learn.Policy, error) {
	stage, shown := options.Progress.Begin("Training a bot", decisions), 0
	defer stage.End()
	training := learn.Training{Seed: options.Seed, Decisions: decisions, Progress: func(done, total int) {
		reached := max(done*decisions/max(total, 1), shown)
		stage.Advance(reached - shown)
		shown = reached
	}}
	var policy *learn.Policy
	err := heap.Share(max(options.Jobs, 0), func(jobs int, _ func() bool) (err error) {
		training.Jobs = jobs
		policy, err = learn.Train(ctx, game, training)
		return err
	})
	return policy, err
}

// replayFailure checks a training game in which the rules failed. Training skips such games, so the
// learner itself may never come to that fault again.
func replayFailure(set *ruleSet, failure *learn.Failure, all *tally) error {
	rules, err := set.game.Rules()
	if err != nil {
		return err
	}
	m, played := match.New(rules), &game{seed: failure.Seed}
	m.Quiet = true
	m.SeatAll(failure)
	m.Begin(failure.Seed, 0)
	err = played.play(m, rules)
	all.games++
	all.noteGame(set, played, m, err)
	return nil
}
