package study

import (
	"context"
	"fmt"
	"strconv"

	"houserules/runtime/lab/lineup"
	"houserules/runtime/lab/sim"
	"houserules/runtime/lab/stats"
	"houserules/runtime/play/bot"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/script"
)

const (
	// guidedWork bounds the work of a guided search over one game, unless that leaves it fewer
	// than fewestIterations.
	guidedWork  = 600_000
	guidedPrior = 0.2
	// opponentGames is the length of the match that picks an opponent.
	opponentGames = 40
)

// Opponent is a bot for people to play against.
type Opponent struct {
	bot.Kind
	// Guidance is the help that its learner gives to any search.
	Guidance bot.Guidance
}

// TrainOpponent trains one learner, and sets it against a search that it guides. It returns
// whichever does better in a short match: a search sees tactics, but can drop a plan that pays late.
func TrainOpponent(ctx context.Context, trainer *lineup.Trainer, game *script.Game) (Opponent, error) {
	policy, err := trainer.One(ctx, game, lineup.Learned{Budget: 1})
	if err != nil {
		return Opponent{}, err
	}
	matches := &tournament{trainer: trainer, game: game, seed: table.Derive(trainer.Seed, table.NameKey("opponent"))}
	length, _ := workOf(ctx, game, bot.Random, matches.seed, mostSearchWork)
	iterations := min(max(guidedWork/max(length*length/4, 1), fewestIterations), mostIterations)
	guidance, learner := policy.Guidance(guidedPrior, true), policy.Bot()
	search := bot.Guided("mcts:"+strconv.Itoa(iterations)+" guided by a learner", iterations, guidance)

	key := fmt.Sprintf("opponent %s %s", game.Fingerprint(), policy.Digest())
	winner, err := trainer.Cache.Remember(ctx, key, func() ([]byte, error) {
		matches.edge = EdgeSettings{Margin: ShareMargin}
		err := matches.edge.Survey(ctx, sim.Arm{Game: game, Bots: []bot.Kind{learner, search}}, matches.seed)
		if err != nil {
			return nil, err
		}
		result, err := matches.match(ctx, entrant{kind: search}, entrant{kind: learner}, []int{opponentGames},
			stats.Level)
		if result.Mean < result.OtherMean {
			return []byte(learner.Name), err
		}
		return []byte(search.Name), err
	})
	if string(winner) == learner.Name {
		return Opponent{learner, guidance}, err
	}
	return Opponent{search, guidance}, err
}
