// Package learn holds the bot that teaches itself a game by playing against itself.
//
// [Train] returns a [Policy], which [Policy.Bot] seats like any other bot, and [Policy.Adapt] trains
// a copy further under other rules. A [Cache] keeps the results on disk.
//
// A policy looks no move ahead. An encoder describes the position and each option, from what the
// seat may know, as features named by hashes of the rules' own names. A small network then scores
// the options. Training plays a batch of games with the weights frozen, credits each decision with
// what followed it, and updates the weights by proximal policy optimisation.
//
// The same seed and budget give the same weights, bit for bit, with any number of jobs and on any
// processor: each game has its own seed, updates run in a fixed order, and no sum is fused.
package learn

import (
	"context"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
)

// The default budget.
const (
	// Learners is the number of independent learners behind a verdict.
	Learners = 6
	// TrainDecisions is one learner's budget when it starts from nothing.
	TrainDecisions = 1_000_000
	// AdaptDecisions is one learner's budget for each rule set that it adapts to.
	AdaptDecisions = 220_000
)

// Training says how to train. Only Seed and Decisions affect the result.
type Training struct {
	Seed uint64
	// Decisions is the budget. A decision counts for less than one if it is forced or late in a long
	// game, and for more if it has very many options. A game with few features stops early.
	Decisions int
	// Jobs is the most goroutines to use. Zero means one.
	Jobs int
	// Progress, if set, is called on the caller's goroutine with the decisions made and the most there will be.
	Progress func(done, total int)
}

// Train teaches a new policy a game. Games in which the rules fail are skipped, and are no error.
func Train(ctx context.Context, game match.Game, training Training) (*Policy, error) {
	stream := table.Stream(table.Derive(training.Seed, table.NameKey("weights")))
	return train(ctx, game, training, newNetwork(&stream), fromNothing)
}

// Adapt returns a copy of the policy that has trained further, under any rule set.
func (p *Policy) Adapt(ctx context.Context, game match.Game, training Training) (*Policy, error) {
	return train(ctx, game, training, p.network.clone(), adapting)
}
