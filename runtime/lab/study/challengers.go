package study

import (
	"context"
	"errors"

	"houserules/runtime/lab/sim"
	"houserules/runtime/play/bot"
	"houserules/runtime/play/match"
	"houserules/runtime/rules/script"
)

// What a bot costs is counted in work, never in time, so that auto chooses alike on every machine.
// A unit of work is one step or one decision of the rules, in a real game or an imagined one.
const (
	// mostGreedyWork and mostSearchWork bound one game at a table of that bot.
	mostGreedyWork = 400_000
	mostSearchWork = 60_000
	// trialWork bounds a round of a match, and studyWork the default games of one rule set.
	trialWork = 10_000_000
	studyWork = 10_000_000

	// A search with fewer iterations is too weak to try, and one with more gains little for its cost.
	fewestIterations, mostIterations = 25, 200
)

// entrant is a bot in a match. Its work is that of one game at a table of it.
type entrant struct {
	kind bot.Kind
	work int
}

// slowness returns the number by which the bot's cost divides a study's default games.
func (e entrant) slowness() int {
	return min(max(e.work*KindCompare.DefaultGames()/studyWork, 1), thinkingShare)
}

// affordableChallengers lists the bots that may be stronger than a learner, and that a study can afford.
// Length is the work of a random game.
func affordableChallengers(ctx context.Context, game *script.Game, seed uint64, length int) []entrant {
	var challengers []entrant
	consider := func(kind bot.Kind, mostWork int) {
		work, affordable := workOf(ctx, game, kind, seed, mostWork)
		if affordable {
			challengers = append(challengers, entrant{kind, work})
		}
	}
	consider(bot.Greedy, mostGreedyWork)
	// An iteration plays out half a game on average, and about half of a game's work is decisions.
	iterations := min(mostSearchWork/2/max(length*length/4, 1), mostIterations)
	if iterations >= fewestIterations {
		consider(bot.MCTS(iterations), mostSearchWork)
	}
	return challengers
}

// workOf returns the work of one game at a table of a bot, and whether its games ended within a bound.
func workOf(ctx context.Context, game *script.Game, kind bot.Kind, seed uint64, mostWork int) (work int, ok bool) {
	const games = 3
	meter := &meter{ctx: ctx, game: game, limit: games * mostWork}
	arm := sim.Arm{Game: meter, Bots: []bot.Kind{kind}}
	seated, err := arm.Seat()
	for deal := 0; deal < games && err == nil; deal++ {
		seated.Begin(sim.DealSeed(seed, deal), 0)
		_, err = seated.Match.Play()
	}
	return meter.work / games, err == nil
}

// meter is a game that counts the work of all its copies of the rules, and fails past a limit.
// It serves one goroutine.
type meter struct {
	ctx         context.Context
	game        *script.Game
	work, limit int
}

var errTooMuchWork = errors.New("the bot is too slow for a study")

func (m *meter) Definition() *match.Definition { return m.game.Definition() }

func (m *meter) NewRules() (match.Rules, error) {
	rules, err := m.game.Rules()
	return meteredRules{rules, m}, err
}

type meteredRules struct {
	*script.Rules
	meter *meter
}

func (r meteredRules) Run(m *match.Match) error {
	if r.meter.work > r.meter.limit || r.meter.ctx.Err() != nil {
		return errTooMuchWork
	}
	before := m.Turns + m.Decisions
	err := r.Rules.Run(m)
	r.meter.work += 1 + max(m.Turns+m.Decisions-before, 0)
	return err
}
