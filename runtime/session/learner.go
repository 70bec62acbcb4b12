package session

import (
	"context"
	"runtime"

	"houserules/runtime/lab/lineup"
	"houserules/runtime/lab/study"
	"houserules/runtime/play/learn"
	"houserules/runtime/rules/script"
	"houserules/runtime/session/timeline"
)

// backgroundLearner trains an opponent on the rules as they were loaded, while people play.
type backgroundLearner struct {
	enabled bool
	// game is the rule set that it is learning, or nil. cancel stops that.
	game   *script.Game
	cancel context.CancelFunc
	// trained delivers the opponent, or is closed if training fails. It is nil once it has done either.
	trained  chan *study.Opponent
	opponent *study.Opponent
}

// start begins to learn a rule set for some players, unless that is under way or done.
func (l *backgroundLearner) start(baseline *script.Game, players int) {
	name := baseline.RuleSet()
	name.Players = players
	if !l.enabled || l.game != nil && l.game.RuleSet().Equal(name) {
		return
	}
	l.stop()
	if players > timeline.LargeTableSeats {
		return
	}
	// A copy of its own keeps what the rules print off the screen.
	game, err := script.Open(name, script.Options{Limits: baseline.Options().Limits, Files: baseline.Snapshot()})
	if err != nil {
		return // Play goes on with no learner.
	}
	ctx, cancel := context.WithCancel(context.Background())
	trained := make(chan *study.Opponent, 1)
	l.game, l.cancel, l.trained = game, cancel, trained
	// It leaves a core for play. The learner is a study's first, so the cache serves both.
	trainer := &lineup.Trainer{Seed: lineup.DefaultSeed, Jobs: max(runtime.GOMAXPROCS(0)-1, 1),
		Cache: learn.UserCache()}
	go func() {
		opponent, err := study.TrainOpponent(ctx, trainer, game)
		if err != nil {
			close(trained)
			return
		}
		trained <- &opponent
	}()
}

// stop gives up the training, and forgets its result.
func (l *backgroundLearner) stop() {
	if l.cancel != nil {
		l.cancel()
	}
	*l = backgroundLearner{enabled: l.enabled}
}

// ready returns the opponent, or nil if there is none yet.
func (l *backgroundLearner) ready() *study.Opponent {
	select {
	case l.opponent = <-l.trained:
		l.trained = nil
	default:
	}
	return l.opponent
}
